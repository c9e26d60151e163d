/* A loop over global data that is declared to be on the device.  */

#include <string.h>

#include "forms.h"

double field[1 << 24], gain;
#pragma acc declare create(field, gain)

void
declared_setup (int n, int m, double *y, const double *x, const double *initial)
{
  memcpy (field, initial, n * sizeof *field);
  gain = 0.4;
#pragma acc update device(field [0:n], gain)
}

void
declared (int n, int m, double *RESTRICT y, const double *RESTRICT x)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    y[i] = gain * field[i] + x[i];
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
