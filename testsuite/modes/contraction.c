/* With -ffp-contract=off each product is rounded, also in a matrix product.  */
/* { dg-options "-ffp-contract=off" } */
/* { dg-all-parallel } */

#include <assert.h>

enum
{
  SIDE = 256
};

static double left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];
static float singles[SIDE];

int
main (void)
{
  /* The square of 1 + 2^-30 loses its last term when it is rounded.  */
  for (int row = 0; row < SIDE; row++)
    {
      left[row][0] = -1;
      right[0][row] = 1 + 0x1p-29;
      left[row][1] = right[1][row] = 1 + 0x1p-30;
      singles[row] = 1 + 0x1p-13F;
    }
#pragma acc parallel loop collapse(2)
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      {
        double sum = 0;
#pragma acc loop seq
        for (int inner = 0; inner < SIDE; inner++)
          sum += left[row][inner] * right[inner][column];
        product[row][column] = sum;
      }
#pragma acc parallel loop
  for (int row = 0; row < SIDE; row++)
    singles[row] = singles[row] * singles[row] - (1 + 0x1p-12F);
  for (int row = 0; row < SIDE; row++)
    assert (product[row][SIDE - 1 - row] == 0 && singles[row] == 0);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
