/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Write the table's modules in Fortran.

   Every argument but a string passes by descriptor, so that one interface takes
   the kinds, ranks and C pointers that nvfortran's many overloads do.  */

#include "api/cuda-fortran/table.h"
#include "common/cuda-fortran.h"

#include <stdio.h>
#include <string.h>

static const char *module_name;

static void
write_module (const char *name)
{
  module_name = lower (name);
  printf ("module %s\n", name);
}

static void
end_module (void)
{
  puts ("end module");
}

static void
write_line (const char *text)
{
  puts (text);
}

static void
write_handle (const char *name)
{
  printf ("type %s\ninteger(8) :: handle = 0\nend type\n", name);
}

static void
write_constant (const char *name, const char *value)
{
  printf ("integer(4), parameter :: %s = %s\n", name, value);
}

static void
write_property (const char *field, const char *attribute, const char *off_gpu)
{
  (void)attribute, (void)off_gpu;
  if (!field)
    puts ("end type");
  else if (*field != '-')
    printf ("integer(4) :: %s\n", field);
}

/* Null for a subroutine.  A handle's type is its own name.  */
static const char *
result_type (const struct function *function)
{
  const struct argument *returned = returned_argument (function);
  if (returned && is_class (returned, "index"))
    return "integer(4)";
  if (returned && is_class (returned, "result")
      && strchr ("cz", function->precision))
    return is_double (function) ? "complex(8)" : "complex(4)";
  if (returned)
    return is_double (function) ? "real(8)" : "real(4)";
  if (!function->result)
    return function->is_legacy ? NULL : "integer(4)";
  return strcmp (function->result, "none") == 0     ? NULL
         : strcmp (function->result, "text") == 0   ? "character(256)"
         : strcmp (function->result, "stream") == 0 ? "integer(8)"
         : strcmp (function->result, "handle") == 0 ? "type(c_ptr)"
                                                    : "type(cublasHandle)";
}

static void
write_function (const struct function *function)
{
  const char *type = result_type (function), *separator = "";
  printf ("interface %s\n%s " CUDA_FORTRAN_PREFIX "%s (", function->name,
          type ? "function" : "subroutine", function->name);
  for (size_t index = 0; index < function->count; index++)
    if (is_passed (function, index))
      {
        printf ("%s%s", separator, function->arguments[index].name);
        separator = ", ";
      }
  puts (")\nimport");
  if (type)
    printf ("%s :: " CUDA_FORTRAN_PREFIX "%s\n", type, function->name);
  for (size_t index = 0; index < function->count; index++)
    {
      const struct argument *argument = &function->arguments[index];
      if (is_class (argument, "text"))
        printf ("character(*), intent(in) :: %s\n", argument->name);
      else if (is_passed (function, index))
        printf ("type(*), %s%s :: %s(..)\n",
                argument->class->is_value ? "intent(in)" : "target",
                argument->is_optional ? ", optional" : "", argument->name);
    }
  printf ("end %s\nend interface\n", type ? "function" : "subroutine");
}

static void
write_alias (const struct function *function, const char *alias)
{
  printf ("interface %s\nprocedure " CUDA_FORTRAN_PREFIX "%s\nend interface\n",
          alias, function->name);
}

/* As the rewriter would for a generic with device dummies.  */
static void
write_device_generics (const struct function *functions, size_t count)
{
  for (const struct function *each = functions; each < functions + count;
       each++)
    {
      unsigned long positions = 0;
      for (size_t index = 1; index < each->count; index++)
        positions |= (unsigned long)is_class (&each->arguments[index], "data")
                     << (index - 1);
      char name[64];
      snprintf (name, sizeof name, DEVICE_GENERIC_NAME, positions, each->blas);
      write_alias (each, name);
      const char *type = result_type (each);
      printf ("%s%sexternal :: %s\n", type ? type : "", type ? ", " : "",
              each->blas);
    }
  printf ("character(*), parameter :: accplug_summary_%s = " SUMMARY_START,
          module_name, module_name);
  for (const struct function *each = functions; each < functions + count;
       each++)
    {
      printf ("%s %d ", lower (each->blas), SUMMARY_GENERIC_FLAG);
      for (size_t index = 0; index < each->count; index++)
        if (is_passed (each, index))
          printf ("%s,", is_class (&each->arguments[index], "data")
                             ? each->arguments[index].name
                             : "");
      putchar (';');
    }
  puts ("'");
}

const struct writer fortran_writer = { .module = write_module,
                                       .line = write_line,
                                       .handle = write_handle,
                                       .constant = write_constant,
                                       .property = write_property,
                                       .function = write_function,
                                       .alias = write_alias,
                                       .device_generics = write_device_generics,
                                       .end_module = end_module };
