/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Write the table in C: the runtime's entry points, and the lines with which
   testsuite/fortran/support/check-modules.cc checks it against the toolkit.  */

#include "api/cuda-fortran/table.h"
#include "common/allocation.h"
#include "common/cuda-fortran.h"

#include <stdio.h>
#include <string.h>

static void
start_entries (void)
{
  puts ("#include \"api/cuda-fortran/cudafor.h\"\n"
        "#pragma GCC diagnostic ignored \"-Wmissing-prototypes\"");
}

static void
write_property (const char *field, const char *attribute, const char *off_gpu)
{
  static bool has_started;
  if (!has_started)
    puts ("const struct property cudafor_properties[] = {");
  has_started = true;
  if (field)
    printf ("  { %s, %s },\n", attribute, off_gpu);
  else
    puts ("  { 0, 0 }\n};");
}

static bool
returns (const struct function *function, const char *class)
{
  return function->result && strcmp (function->result, class) == 0;
}

static const char *
result_type (const struct function *function)
{
  const struct argument *returned = returned_argument (function);
  if (returned && !is_class (returned, "index"))
    return string_format ("%s%s", is_double (function) ? "double" : "float",
                          is_class (returned, "result")
                                  && strchr ("cz", function->precision)
                              ? " _Complex"
                              : "");
  if ((function->is_legacy && !returned) || returns (function, "none")
      || returns (function, "text"))
    return "void";
  return function->result ? "void *" : "int";
}

static void
write_types (const struct function *function)
{
  for (size_t index = 0; index < function->count; index++)
    printf ("%s%s", index ? ", " : "",
            function->arguments[index].class->c_type);
}

static void
write_heading (const struct function *function)
{
  const char *list
      = returns (function, "text") ? ", char *text, size_t room" : "";
  bool has_text = false;
  for (size_t index = 0; index < function->count; index++)
    {
      bool is_text = is_class (&function->arguments[index], "text");
      has_text |= is_text;
      if (is_passed (function, index))
        list = string_format ("%s, const %s *a%zu", list,
                              is_text ? "char" : "struct descriptor", index);
    }
  printf ("%s\n" CUDA_FORTRAN_PREFIX "%s_ (%s%s)\n{\n", result_type (function),
          lower (function->name), *list ? list + 2 : "void",
          has_text ? ", size_t length" : "");
}

/* The callee and its arguments.  */
static void
write_call (const struct function *function)
{
  printf (function->library ? "call (" : "cudafor_%s (", function->symbol);
  for (size_t index = 0; index < function->count; index++)
    {
      fputs (index ? ", " : "", stdout);
      if (is_passed (function, index))
        printf (function->arguments[index].class->reader,
                string_format ("a%zu", index));
      else
        fputs (index ? "&result" : "blas", stdout);
    }
  putchar (')');
}

static bool
has_cublas_scalar (const struct function *function)
{
  bool found = false;
  for (size_t index = 0; index < function->count; index++)
    found |= strstr (function->arguments[index].class->reader, "blas") != NULL;
  return found;
}

static void
write_library_call (const struct function *function)
{
  printf ("  static struct library_function function = { \"%s\", \"%s\", 0 };\n"
          "  int (*call) (",
          function->library, function->symbol);
  write_types (function);
  puts (") = library_enter (&function);");
  if (function->is_legacy)
    puts ("  void *blas = cublas_legacy_handle ();");
  else if (has_cublas_scalar (function))
    puts ("  void *blas = argument_handle (a0);");
  if (returned_argument (function))
    printf ("  %s result;\n", result_type (function));
  fputs (function->is_legacy ? "  cublas_require (" : "  return (", stdout);
  write_call (function);
  puts (returned_argument (function) ? ");\n  return result;" : ");");
}

static void
write_entry (const struct function *function)
{
  write_heading (function);
  printf ("  this_call.name = \"%s\";\n", function->name);
  bool has_ints = false;
  for (size_t index = 0; index < function->count; index++)
    has_ints |= is_class (&function->arguments[index], "int*");
  if (has_ints)
    puts ("  __attribute__ ((cleanup (narrowed_return)))\n"
          "  struct narrowed *narrowed = NULL;");
  if (function->library)
    write_library_call (function);
  else
    {
      fputs (returns (function, "text")   ? "  fill_string (text, room, "
             : returns (function, "none") ? "  ("
                                          : "  return (",
             stdout);
      write_call (function);
      puts (");");
    }
  puts ("}");
}

const struct writer entry_writer = { .start = start_entries,
                                     .property = write_property,
                                     .function = write_entry };

static void
write_header (const char *name)
{
  if (*name != '-')
    printf ("#include <%s>\n", name);
}

static void
check_constant (const char *name, const char *value)
{
  printf ("static_assert (%s == %s);\n", name, value);
}

static void
check_function (const struct function *function)
{
  if (!function->has_counterpart)
    return;
  printf ("static_assert (takes<");
  write_types (function);
  printf (">::as (%s));\n", function->symbol);
}

const struct writer check_writer = { .header = write_header,
                                     .constant = check_constant,
                                     .function = check_function };
