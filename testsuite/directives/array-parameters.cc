// An array parameter named bare means its declared extent in C++ too.

#include <cassert>
#include <openacc.h>

const int rows = 6;
typedef int row[8];

static void
fill (double fixed[rows][8], double open[][8], row whole)
{
#pragma acc data copyout(fixed, whole, open[0:2])
  {
    assert (acc_is_present (fixed, rows * sizeof *fixed));
    assert (acc_is_present (whole, sizeof (row)));
#pragma acc parallel loop // { dg-parallel }
    for (int j = 0; j < 8; j++)
      {
        whole[j] = open[0][j] = open[1][j] = j;
        for (int i = 0; i < rows; i++)
          fixed[i][j] = i + j;
      }
  }
}

int
main ()
{
  double fixed[rows][8], open[2][8];
  row whole;
  fill (fixed, open, whole);
  assert (fixed[rows - 1][7] == rows + 6 && whole[7] == 7 && open[1][7] == 7);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
