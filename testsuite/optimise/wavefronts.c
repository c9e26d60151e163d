/* Nests whose loops all carry dependences run as skewed tiles, with the
   sequential bits.
   { dg-options "-fplugin-arg-accplug-info -ffp-contract=off" } */

#include "support/check.h"

#define AT(a, down, right) a[(i + (down)) * m + j + (right)]

static void
gauss_seidel (int n, int m, double *u, const double *f, double *change)
{
  double most = 0;
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int sweep = 0; sweep < 2; sweep++)
    for (int i = 1; i < n - 1; i++)   /* { dg-message "wavefronts" } */
      for (int j = 1; j < m - 1; j++) /* { dg-message "wavefronts" } */
        {
          double old = AT (u, 0, 0);
          AT (u, 0, 0) = 0.23
                         * (AT (u, -1, 0) + AT (u, 1, 0) + AT (u, 0, -1)
                            + AT (u, 0, 1) + AT (f, 0, 0));
          if (AT (u, 0, 0) - old > most)
            most = AT (u, 0, 0) - old;
        }
  *change = most;
}

/* The corners need a steeper skew; both loops go down.  */
static void
nine_points_backwards (int n, int m, float *u)
{
#pragma acc kernels if (offload)  /* { dg-parallel } */
  for (int i = n - 2; i > 0; i--) /* { dg-message "wavefronts" } */
    for (int j = m - 3; j > 1; j--)
      AT (u, 0, 0) = (AT (u, -1, -2) + AT (u, -1, 1) + AT (u, 1, -1)
                      + AT (u, 1, 2) + AT (u, 0, 1))
                     / 5;
}

/* Each read of the table is on one branch only.  */
static void
common_subsequence (int n, int m, int *table, const int *left, const int *right)
{
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int i = 1; i < n; i++)    /* { dg-message "wavefronts" } */
    for (int j = 1; j < m; j++)
      if (left[i] == right[j])
        AT (table, 0, 0) = AT (table, -1, -1) + 1;
      else if (AT (table, -1, 0) > AT (table, 0, -1))
        AT (table, 0, 0) = AT (table, -1, 0);
      else
        AT (table, 0, 0) = AT (table, 0, -1);
}

static void
cube (int n, long (*u)[n][n])
{
#pragma acc kernels if (offload)  /* { dg-parallel } */
  for (int i = 1; i < n - 1; i++) /* { dg-message "wavefronts" } */
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < n - 1; k++)
        u[i][j][k] = (u[i - 1][j + 1][k + 1] + u[i][j - 1][k + 1]
                      + u[i][j][k - 1] + 3 * u[i + 1][j][k])
                     % 1009;
}

/* The end of a row meets the start of the next, so the test fails.  */
static void
rows_touch (int n, int m, int *u)
{
#pragma acc kernels if (offload) /* { dg-sequential } */
  for (int i = 1; i < n; i++)    /* { dg-warning "no loop" } */
    for (int j = 0; j < m; j++)
      AT (u, 0, 0) = (AT (u, -1, 0) + AT (u, 0, -1)) % 1009;
}

int
main (void)
{
  CHECK (double, 150 * 211, gauss_seidel (150, 211, A, B, C));
  CHECK (double, 3 * 2000, gauss_seidel (3, 2000, A, B, C));
  CHECK (float, 131 * 77, nine_points_backwards (131, 77, A));
  CHECK (int, 200 * 90, common_subsequence (200, 90, A, B, C));
  CHECK (long, 27 * 27 * 27, cube (27, (long (*)[27][27])A));
  CHECK (int, 70 * 70, rows_touch (70, 70, A));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
