/* A path that ends in MPI_Abort leaves a loop parallel, as one that ends in exit
   does.  { dg-additional-sources support/abort.c }  */

#include <stdio.h>

int MPI_Abort (int group, int status);

static double depths[1000], levels[1000];

int
main (void)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < 1000; i++)
    {
      if (depths[i] < 0)
        {
          printf ("cell %d is dry\n", i);
          MPI_Abort (0, 3);
        }
      levels[i] = depths[i] + i;
    }
  return levels[999] != 999;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
