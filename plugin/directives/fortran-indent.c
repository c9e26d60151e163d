/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move a Fortran file's preprocessor directives to the first column.  */

#include "directives/fortran-indent.h"
#include "directives/fortran-syntax.h"
#include "common/allocation.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
is_preprocessor_directive (const char *text)
{
  static const char *const words[]
      = { "if",    "elif",    "else",  "endif",  "define",
          "undef", "include", "error", "warning" };
  if (!fortran_skip (&text, "#"))
    return false;
  text += strspn (text, " \t");
  for (size_t index = 0; index < sizeof words / sizeof *words; index++)
    if (fortran_skip (&text, words[index]))
      return true;
  return false;
}

char *
fortran_unindent (const char *name)
{
  FILE *file = fopen (name, "r");
  if (!file)
    return NULL;
  /* In fixed form, column 6 holds continuation marks.  */
  bool maybe_fixed = !isdigit ((unsigned char)name[strlen (name) - 1]);
  bool changed = false;
  char *text = NULL, *line = NULL;
  size_t count = 0, room = 0;
  for (ssize_t length; (length = getline (&line, &room, file)) > 0;)
    {
      size_t indent = strspn (line, " \t");
      if (!is_preprocessor_directive (line + indent)
          || (maybe_fixed && strspn (line, " ") == 5 && indent == 5))
        indent = 0;
      changed |= indent != 0;
      for (const char *next = line + indent; next < line + length; next++)
        if (*next)
          ARRAY_PUSH (text, count, *next);
    }
  ARRAY_PUSH (text, count, 0);
  free (line);
  (void)fclose (file);
  if (changed)
    return text;
  free (text);
  return NULL;
}
