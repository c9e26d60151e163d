/* Memory that a region allocates outside its loops outlives it, and a later
   region's loop can free it.  */

#include <assert.h>
#include <stdlib.h>

enum
{
  N = 1000
};

int
main (void)
{
  double *blocks[2], sum = 0;
#pragma acc data create(blocks)
  {
    for (int which = 0; which < 2; which++)
#pragma acc kernels // { dg-parallel }
      {
        double *block = malloc (N * sizeof *block);
        for (int i = 0; i < N; i++)
          block[i] = which ? -1 : i;
        blocks[which] = block;
      }
#pragma acc kernels
    {
      for (int i = 0; i < N; i++)
        sum += blocks[0][i];
      for (int which = 0; which < 2; which++)
        free (blocks[which]);
    }
  }
  assert (sum == N * (N - 1.0) / 2);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
