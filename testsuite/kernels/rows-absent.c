/* A pointer that was never attached is named, where it may not be copied.
   { dg-devices sim nvidia }
   { dg-shouldfail }
   { dg-output "'blocks.*values' is used under default.present." } */

#include <stdlib.h>

int
main (void)
{
  struct
  {
    double *values;
  } blocks[9];
  for (int i = 0; i < 9; i++)
    blocks[i].values = calloc (99, sizeof (double));
#pragma acc enter data copyin(blocks)
#pragma acc parallel loop collapse(2) default(present)
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 99; j++)
      blocks[i].values[j] = 1;
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
