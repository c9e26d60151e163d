/* A loop that calls a routine of another file, callee.c.  */

#include "forms.h"

#pragma acc routine seq
double pressure (double density, double energy);

void
routine (int n, int m, double *RESTRICT p, const double *RESTRICT density,
         const double *RESTRICT energy)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    p[i] = pressure (density[i], energy[i]);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
