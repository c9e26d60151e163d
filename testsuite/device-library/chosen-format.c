/* A format that is chosen at run time says which pointers are strings, whatever
   their types.  { dg-all-parallel }  */

#include <assert.h>
#include <stdio.h>
#include <string.h>

struct element
{
  char symbol[2], name[10];
};

int
main (void)
{
  static char text[400];
  struct element table[64]
      = { [5] = { { 'H', 'e' }, "helium" }, [40] = { { 'N', 'e' }, "neon" } };
  FILE *stream = fmemopen (text, sizeof text, "w");
#pragma acc parallel loop copyin(table)
  for (int i = 0; i < 64; i++)
    if (table[i].name[0])
      fprintf (stream, i % 2 ? "%%%*d %.2s %-7s %p;" : "%4$s %3$.2s %2$*1$d %5$p;", 3, i, table[i].symbol, (const void *)table[i].name, i > 64 ? table[i].name : NULL);
#pragma acc wait
  assert (fclose (stream) == 0);
  assert (strstr (text, "%  5 He helium  (nil);"));
  assert (strstr (text, "neon Ne  40 (nil);"));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
