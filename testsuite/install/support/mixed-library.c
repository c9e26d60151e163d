/* Declared data, a routine of each level and a region, for mixed-main.c.  */

#include <math.h>

double factor = 2;
#pragma acc declare copyin(factor)

#pragma acc routine seq
double
scaled_root (double value)
{
  return factor * sqrt (value);
}

#pragma acc routine vector
double
row_sum (int count, const double *row)
{
  double sum = 0;
#pragma acc loop vector reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += row[index];
  return sum;
}

#pragma acc routine gang
void
increase (int count, double *values)
{
#pragma acc loop gang vector
  for (int index = 0; index < count; index++)
    values[index] += 1;
}

void
double_rows (int count, double **rows)
{
#pragma acc kernels async(1)
  for (int row = 0; row < count; row++)
    for (int column = 0; column < count; column++)
      rows[row][column] *= 2;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
