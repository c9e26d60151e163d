/* A directive that only the host can carry out, in a callee.
   { dg-do compile } */

static void
clear (float *value)
{
#pragma acc init /* { dg-error "only the host" } */
  *value = 0;
}

void
clear_all (float *values)
{
#pragma acc parallel loop copy(values[0:4])
  for (int index = 0; index < 4; index++)
    clear (&values[index]);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
