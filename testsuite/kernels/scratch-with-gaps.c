/* A scratch matrix is private although its iterations fill only a corner, or
   read a row as soon as that is full.  One that reads a gap is not.  */

#include <assert.h>

enum
{
  N = 3000,
  SIDE = 6
};

static int in[N], out[N];

static void
corner (int used)
{
  int matrix[SIDE][SIDE];
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < N; i++)
    {
      for (int column = 0; column < used; column++)
        {
          for (int row = 0; row < used; row++)
            matrix[row][column] = in[i] + row;
          matrix[column][column] += 100;
        }
      out[i] = 0;
      for (int row = 1; row < used; row++)
        out[i] += matrix[row][row] - matrix[row - 1][row];
    }
  for (int i = 0; i < N; i++)
    assert (out[i] == 101 * (used - 1));
}

/* The next column still holds what the iteration before left.  */
static void
gap (void)
{
  int matrix[SIDE][SIDE] = { { 0 } };
#pragma acc kernels
  for (int i = 0; i < N; i++) /* { dg-warning "no loop" } */
    for (int column = 0; column < SIDE - 1; column++)
      {
        for (int row = 0; row < SIDE; row++)
          matrix[row][column] = in[i];
        if (column == 2)
          out[i] = matrix[column][column + 1];
      }
  for (int i = 1; i < N; i++)
    assert (out[i] == in[i - 1]);
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    in[i] = i * 7 % 31;
  corner (4);
  corner (SIDE);
  gap ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
