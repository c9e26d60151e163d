/* The routine that routine.c calls.  */

#pragma acc routine seq
double
pressure (double density, double energy)
{
  return 0.4 * density * energy / (1 - 0.1 * density) - 0.2 * density * density;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
