#include <math.h>

#pragma acc routine seq
double
twice (double value)
{
  return 2 * value;
}

void
scale (double *values, int count)
{
#pragma acc parallel loop copy(values[0:count])
  for (int index = 0; index < count; index++)
    values[index] = twice (values[index]) + cos (0 * values[index]);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
