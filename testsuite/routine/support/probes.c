#include <stdio.h>

FILE *run_log;

#pragma acc routine seq
void
note_value (FILE *const *streams, int value)
{
  fwrite (&value, sizeof value, 1, streams[value & 1]);
  if (value == 7)
    fprintf (run_log ? run_log : stdout, "seen %d", value);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
