/* The routines of ../gangs-read-each-other.c.  */

#pragma acc routine gang
void
tail_sums (int n, double *a, double *sums)
{
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    a[i] = i;
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
#pragma acc loop seq
      for (int j = 0; j < n - i; j++)
        sum += a[i + j];
      sums[i] = sum;
    }
}

#pragma acc routine gang
void
mirror (int n, double *a, const double *same, double *out)
{
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    a[i] = i;
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    out[i] = same[n - 1 - i];
}

#pragma acc routine gang
void
spread (int n, double *a, const double *same)
{
  double first = same[0];
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    a[i] = first + 1;
}

#pragma acc routine gang
void
windows (int n, double *restrict a, double *restrict sums)
{
#pragma acc loop gang
  for (int i = 0; i < n; i++)
#pragma acc loop seq
    for (int j = 0; j < 500; j++)
      if (sums[i] == j)
        a[i + j] = 2;
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    {
      double sum = 0;
#pragma acc loop seq
      for (int j = 0; j < 500; j++)
        sum += a[i + j];
      sums[i] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
