#include <math.h>
#include <stdio.h>

/* Text that only looks like a directive: #pragma acc parallel */
const char *const text = "#pragma acc kernels";

static double
norm (const double *values, int count)
{
  double sum = 0;
#pragma omp parallel for reduction(+:sum)
  for (int index = 0; index < count; index++)
    sum += exp (values[index]) * values[index];
  return sqrt (sum);
}

void
print_norm (const double *values, int count)
{
  printf ("%s %g\n", text, norm (values, count));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
