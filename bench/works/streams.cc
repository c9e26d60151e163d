/* Five streaming loops in a row: copy, scale, add, triad and dot.  */

#include "forms.h"

extern "C" void
streams (int n, int, double *result, double *RESTRICT a, double *RESTRICT b,
         double *RESTRICT c)
{
  double sum = 0;
  FLAT ()
  for (int i = 0; i < n; i++)
    c[i] = a[i];
  FLAT ()
  for (int i = 0; i < n; i++)
    b[i] = 0.4 * c[i];
  FLAT ()
  for (int i = 0; i < n; i++)
    c[i] = a[i] + b[i];
  FLAT ()
  for (int i = 0; i < n; i++)
    a[i] = b[i] + 0.4 * c[i];
  FLAT (reduction (+ : sum))
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  *result = sum;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
