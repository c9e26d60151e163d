/* The report gives no advice that would be wrong, claims no parallelism that is
   hardly ever used, and speaks at the user's line.
   { dg-do compile }
   { dg-options "-fplugin-arg-accplug-info" } */

#define FOR_ALL(i) for (int i = 0; i < n; i++)

void
substitute (int n, double *restrict x, const double (*restrict m)[1000])
{
#pragma acc kernels
  for (int i = 0; i < n; i++)   /* { dg-warning "conflicts with.*iteration$" } */
    for (int j = 0; j < i; j++) /* { dg-message "use a scalar in the loop$" } */
      x[i] -= m[i][j] * x[j];
}

void
clear (int n, double *p)
{
#pragma acc parallel loop copy(p) /* { dg-warning "'p' is a pointer" } */
  FOR_ALL (i)                     /* { dg-message "loop runs in parallel" } */
  p[i] = 0;
}

/* Only where the arrays overlap is the inner loop launched by itself.  */
void
columns (int n, double *out, const double *in)
{
#pragma acc kernels
  for (int i = 0; i < n; i++) /* { dg-message "loop runs in parallel" } */
    {
      out[i] = 0;
      for (int j = 1; j < 4; j++) /* { dg-bogus "in parallel" } */
        out[j * n + i] = in[j * n + i];
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
