/* Shares data, a queue and routines with mixed-library.c.  */

#include <assert.h>

enum
{
  N = 100
};

extern double factor;
#pragma acc routine seq
double scaled_root (double value);
#pragma acc routine vector
double row_sum (int count, const double *row);
#pragma acc routine gang
void increase (int count, double *values);
void double_rows (int count, double **rows);

int
main (void)
{
  static double cells[N][N];
  double *rows[N], **table = rows, total = 0;
  for (int row = 0; row < N; row++)
    rows[row] = cells[row];
  factor = 3;
#pragma acc update device(factor)
#pragma acc data create(cells) copyin(table[0:N][0:N])
  {
#pragma acc parallel loop collapse(2) async(1)
    for (int row = 0; row < N; row++)
      for (int column = 0; column < N; column++)
        cells[row][column] = scaled_root (row * row);
    double_rows (N, table);
#pragma acc parallel num_gangs(4) wait(1)
    increase (N * N, cells[0]);
#pragma acc parallel loop gang reduction(+:total)
    for (int row = 0; row < N; row++)
      total += row_sum (N, cells[row]);
  }
  assert (total == N * (3 * N * (N - 1) + N));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
