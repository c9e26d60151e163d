/* The power of M samples at each of N frequencies.  */

#include <math.h>

#include "forms.h"

void
spectrum (int n, int m, double *RESTRICT power, const double *RESTRICT samples)
{
  FLAT ()
  for (int k = 0; k < n; k++)
    {
      double real = 0, imaginary = 0;
      for (int t = 0; t < m; t++)
        {
          double angle = 6.283185307179586 * k * t / n;
          real += samples[t] * cos (angle);
          imaginary -= samples[t] * sin (angle);
        }
      power[k] = real * real + imaginary * imaginary;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
