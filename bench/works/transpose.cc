/* Transpose a matrix of M rows and N columns.  */

#include "forms.h"

extern "C" void
transpose (int n, int m, float *RESTRICT out, const float *RESTRICT in)
{
  NEST (2, )
  for (int row = 0; row < m; row++)
    for (int column = 0; column < n; column++)
      out[column * m + row] = in[row * n + column];
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
