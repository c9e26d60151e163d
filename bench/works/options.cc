/* A whole program: price European options by Black and Scholes's formula.  */

#include <cmath>

#include "forms.h"

static inline double
normal (double x)
{
  return 0.5 * std::erfc (-0.7071067811865476 * x);
}

extern "C" void
options (int n, int, double *RESTRICT call, double *RESTRICT put,
         const double *RESTRICT price, const double *RESTRICT strike,
         const double *RESTRICT years)
{
#pragma acc data copyin(price[:n], strike[:n], years[:n])                      \
                                       copyout(call[:n], put[:n])
  {
    FLAT ()
    for (int i = 0; i < n; i++)
      {
        double spread = 0.3 * std::sqrt (years[i]);
        double high
            = (std::log (price[i] / strike[i]) + 0.065 * years[i]) / spread;
        double discounted = strike[i] * std::exp (-0.02 * years[i]);
        call[i]
            = price[i] * normal (high) - discounted * normal (high - spread);
        put[i] = call[i] - price[i] + discounted;
      }
  }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
