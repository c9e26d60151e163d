/* Feed the Fortran rewriter damaged copies of the files named after a seed and
   a count.  Each must give lines in order and sites that lie in the file.  */

#include "directives/fortran-rewrite.h"
#include "common/allocation.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **pool;
static size_t pool_size;

static size_t
below (size_t limit)
{
  return (size_t)random () % limit;
}

/* LINE, perhaps cut short, joined to another, or with a character changed.  */
static char *
damage (const char *line)
{
  static const char characters[] = "()&;!'\"=,:/*% \t10";
  const char *other = pool[below (pool_size)];
  size_t place = below (strlen (line) + 1);
  switch (below (24))
    {
    case 0:
      return string_format ("%.*s", (int)place, line);
    case 1:
      return string_format ("%.*s%s", (int)place, line,
                            other + below (strlen (other) + 1));
    case 2:
      return string_format ("%.*s%c%s", (int)place, line,
                            characters[below (sizeof characters - 1)],
                            line + place);
    case 3:
      return string_format ("%s", other);
    default:
      return string_format ("%s", line);
    }
}

static void
try_one (void)
{
  struct fortran_source source = { .fixed_form = below (4) == 0, .openmp = below (2) == 0, .openmp_target = below (2) == 0, .cuda = below (2) == 0 };
  for (size_t next = below (pool_size), left = below (80); left--; next++)
    ARRAY_PUSH (source.lines, source.line_count,
                damage (pool[next % pool_size]));
  struct fortran_rewrite rewrite
      = fortran_rewrite_source (&source, NULL, below (2) == 0);
  for (size_t index = 0; index < rewrite.line_count; index++)
    {
      const struct fortran_line *line = &rewrite.lines[index];
      assert (line->replaces < source.line_count);
      assert (line->blamed < source.line_count);
      assert (!index || line[-1].replaces <= line->replaces);
    }
  for (size_t index = 0; index < rewrite.site_count; index++)
    assert (rewrite.sites[index].position.line < source.line_count);
  fortran_rewrite_free (&rewrite);
  while (source.line_count)
    free (source.lines[--source.line_count]);
  free (source.lines);
}

int
main (int count, char **arguments)
{
  for (int index = 3; index < count; index++)
    {
      FILE *file = fopen (arguments[index], "r");
      assert (file);
      for (char line[512]; fgets (line, sizeof line, file);)
        ARRAY_PUSH (pool, pool_size,
                    string_format ("%.*s", (int)strcspn (line, "\r\n"), line));
      fclose (file);
    }
  srandom ((unsigned)atol (arguments[1]));
  for (long left = atol (arguments[2]); left > 0; left--)
    try_one ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
