/* Another file's routine writes to streams that it finds in a table and in a
   global, which stay the host's.
   { dg-additional-sources support/probes.c } { dg-all-parallel }  */

#include <assert.h>
#include <stdio.h>
#include <string.h>

extern FILE *run_log;

#pragma acc routine seq
void note_value (FILE *const *streams, int value);

int
main (void)
{
  char text[16] = "";
  FILE *streams[] = { tmpfile (), tmpfile () };
  run_log = fmemopen (text, sizeof text, "w");
#pragma acc parallel loop
  for (int i = 0; i < 200; i++)
    note_value (streams, i);
#pragma acc wait
  assert (fclose (run_log) == 0 && strcmp (text, "seen 7") == 0);
  int sum = 0;
  assert (fseek (streams[1], 0, SEEK_SET) == 0);
  for (int value; fread (&value, sizeof value, 1, streams[1]);)
    sum += value;
  assert (sum == 10000);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
