/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Usage: generate fortran|entries|check < modules.tab

   Read the table, and hand each entry to the writer of that output.  */

#include "api/cuda-fortran/table.h"
#include "common/allocation.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRITE(PART, ...) (writer->PART ? writer->PART (__VA_ARGS__) : (void)0)

static const struct class classes[] = {
  { "int", "int", "(int)argument_integer (%s)", true },
  { "long", "int64_t", "argument_integer (%s)", true },
  { "handle", "void *", "argument_handle (%s)", true },
  { "float", "float", "(float)argument_real (%s)", true },
  { "double", "double", "argument_real (%s)", true },
  { "int*", "int *", "argument_ints (%s, &narrowed)", false },
  { "long*", "int64_t *", "argument_place (%s, 8)", false },
  { "handle*", "void **", "argument_place (%s, 8)", false },
  { "float*", "float *", "argument_place (%s, 4)", false },
  { "data", "void *", "argument_data (%s)", false },
  { "scalar", "void *", "cublas_scalar (blas, %s)", true },
  { "result", "void *", "cublas_scalar (blas, %s)", false },
  { "norm", "void *", "cublas_scalar (blas, %s)", false },
  { "index", "int *", "cublas_scalar (blas, %s)", false },
  { "op", "int", "argument_choice (%s, \"NTC\")", true },
  { "fill", "int", "argument_choice (%s, \"LU\")", true },
  { "side", "int", "argument_choice (%s, \"LR\")", true },
  { "diag", "int", "argument_choice (%s, \"NU\")", true },
  { "raw", "const struct descriptor *", "%s", false },
  { "text", "const char *", "%s, length", true },
};

static const struct writer *writer;
static const char *library;
static bool has_module, has_properties;
static struct function *blas;
static size_t blas_count;

char *
lower (const char *text)
{
  char *copy = string_format ("%s", text);
  for (char *next = copy; *next; next++)
    *next = (char)tolower ((unsigned char)*next);
  return copy;
}

bool
is_class (const struct argument *argument, const char *name)
{
  return strcmp (argument->class->name, name) == 0;
}

const struct argument *
returned_argument (const struct function *function)
{
  if (!function->is_legacy)
    return NULL;
  const struct argument *last = &function->arguments[function->count - 1];
  return is_class (last, "result") || is_class (last, "norm")
                 || is_class (last, "index")
             ? last
             : NULL;
}

bool
is_passed (const struct function *function, size_t index)
{
  return !(function->is_legacy && index == 0)
         && &function->arguments[index] != returned_argument (function);
}

bool
is_double (const struct function *function)
{
  return function->precision == 'd' || function->precision == 'z';
}

static void
add_argument (struct function *function, char *word)
{
  struct argument argument = { .is_optional = strchr (word, '?') != NULL };
  argument.name = strtok_r (word, ":?", &word);
  const char *class = strtok_r (word, "?", &word);
  if (!class)
    class = "int";
  if (strcmp (class, "real") == 0)
    class = is_double (function) ? "double" : "float";
  for (size_t index = 0; index < sizeof classes / sizeof *classes; index++)
    if (strcmp (classes[index].name, class) == 0)
      argument.class = &classes[index];
  if (!argument.class)
    errx (EXIT_FAILURE, "%s has an unknown class, %s", function->name, class);
  ARRAY_PUSH (function->arguments, function->count, argument);
}

static void
add_function (const char *kind, char *name, char precision, const char *list)
{
  struct function function = { .precision = precision };
  function.has_counterpart = strcmp (kind, "own") != 0;
  function.library = function.has_counterpart ? library : NULL;
  function.name = strtok_r (name, "=", &name);
  if (strcmp (kind, "blas") == 0)
    {
      function.blas = function.name;
      function.name = string_format ("cublas%s_v2", function.blas);
      list = string_format ("handle:handle %s", list);
    }
  function.symbol = *name ? name : function.name;
  char *rest = string_format ("%s", list);
  for (char *word; (word = strtok_r (rest, " ", &rest));)
    if (*word == '>')
      function.result = word + 1;
    else
      add_argument (&function, word);
  WRITE (function, &function);
  if (function.blas)
    ARRAY_PUSH (blas, blas_count, function);
}

/* Add a function for each choice that NAME still has.  */
static void
expand (const char *kind, char *name, char precision, const char *list)
{
  const char *open = strchr (name, '{');
  if (!open)
    {
      add_function (kind, name, precision, list);
      return;
    }
  for (const char *choice = open; *choice != '}';)
    {
      int length = (int)strcspn (++choice, ",}");
      expand (kind,
              string_format ("%.*s%.*s%s", (int)(open - name), name, length,
                             choice, strchr (open, '}') + 1),
              precision ? precision : (char)tolower ((unsigned char)*choice),
              list);
      choice += length;
    }
}

static void
add_blas_names (bool is_legacy)
{
  struct function *all = memory_allocate (blas_count * sizeof *all);
  for (size_t index = 0; index < blas_count; index++)
    {
      all[index] = blas[index];
      all[index].name = string_format ("cublas%s", blas[index].blas);
      all[index].is_legacy = true;
      all[index].has_counterpart = false;
      if (is_legacy)
        WRITE (function, &all[index]);
      else
        WRITE (alias, &blas[index], all[index].name);
    }
  if (is_legacy)
    WRITE (device_generics, all, blas_count);
  free (all);
}

static void
add_constant (char *word)
{
  const char *name = strtok_r (word, "=", &word);
  WRITE (constant, name, word);
}

/* A property's constant must wait until its type has ended.  */
static void
add_property (char *rest)
{
  static char **constants;
  static size_t count;
  has_properties = rest != NULL;
  if (!rest)
    {
      WRITE (property, NULL, NULL, NULL);
      for (size_t index = 0; index < count; index++)
        add_constant (constants[index]);
      return;
    }
  const char *field = strtok_r (rest, " ", &rest);
  char *constant = strtok_r (rest, " ", &rest);
  WRITE (property, field, strchr (constant, '=') + 1, rest);
  ARRAY_PUSH (constants, count, constant);
}

static void
read_entry (char *rest)
{
  const char *kind = strtok_r (rest, " ", &rest);
  if (has_properties && strcmp (kind, "property") != 0)
    add_property (NULL);
  if (strcmp (kind, "module") == 0)
    {
      if (has_module && writer->end_module)
        writer->end_module ();
      const char *name = strtok_r (rest, " ", &rest);
      WRITE (module, name);
      has_module = true;
      library = *rest ? rest : NULL;
    }
  else if (strcmp (kind, "header") == 0)
    WRITE (header, rest);
  else if (strcmp (kind, "fortran") == 0)
    WRITE (line, rest);
  else if (strcmp (kind, "property") == 0)
    add_property (rest);
  else if (strcmp (kind, "legacy") == 0 || strcmp (kind, "unsuffixed") == 0)
    add_blas_names (*kind == 'l');
  else if (strcmp (kind, "constants") == 0)
    for (char *word; (word = strtok_r (rest, " ", &rest));)
      add_constant (word);
  else if (strcmp (kind, "handles") == 0)
    for (char *word; (word = strtok_r (rest, " ", &rest));)
      WRITE (handle, word);
  else
    {
      char *name = strtok_r (rest, " ", &rest);
      expand (kind, name, 0, rest);
    }
}

int
main (int count, char **arguments)
{
  if (count != 2)
    errx (EXIT_FAILURE, "name the output: fortran, entries or check");
  writer = strcmp (arguments[1], "fortran") == 0   ? &fortran_writer
           : strcmp (arguments[1], "entries") == 0 ? &entry_writer
                                                   : &check_writer;
  if (writer->start)
    writer->start ();
  char *entry = NULL, *line = NULL;
  for (size_t room = 0; getline (&line, &room, stdin) > 0;)
    {
      line[strcspn (line, "#\n")] = 0;
      if (entry && *line == ' ')
        entry = string_format ("%s%s", entry, line);
      else if (*line)
        {
          if (entry)
            read_entry (entry);
          entry = string_format ("%s", line);
        }
    }
  if (entry)
    read_entry (entry);
  if (writer->end_module)
    writer->end_module ();
  return fclose (stdout) != 0;
}
