/* clang-format off */
/* What a GPU cannot run is refused at the user's line.
   { dg-do compile } { dg-require nvptx }  */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local int mine;

static int own (int n) { return n < 2 ? mine : own (n - 1) * own (n - 2); } /* { dg-error "thread-local variable 'mine'" } */

static int
noise (void)
{
  return rand (); /* { dg-error "'rand' has no device code, but 'noise' calls it" } */
}

void
refused (long double *data, int (*callback) (int), FILE *file)
{
#pragma acc parallel loop copy(data[0:9])
  for (int i = 0; i < 9; i++)
    {
      data[i] += noise () + own (i);
      data[i] += callback (i); /* { dg-error "function pointer" } */
      data[i] += sinl (data[i]); /* { dg-error "wider than 'double'" } */
      char text[40];
      data[i] += snprintf (text, sizeof text, "%d", i);
      data[i] += snprintf (text, sizeof text, "%g", i / 3.); /* { dg-error "'snprintf' has no device code" } */
      fclose (file); /* { dg-error "'fclose' has no device code, but 'refused' calls it" } */
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
