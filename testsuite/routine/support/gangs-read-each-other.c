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

/* SPDX-License-Identifier: GPL-3.0-or-later */
