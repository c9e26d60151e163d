/* Sort samples from 0.5 to 1.5 into M bins, with atomic updates.  */

#include "forms.h"

extern "C" void
histogram (int n, int m, int *RESTRICT counts, const float *RESTRICT samples)
{
  FLAT ()
  for (int bin = 0; bin < m; bin++)
    counts[bin] = 0;
  NEST (1, )
  for (int i = 0; i < n; i++)
    {
      int bin = int ((samples[i] - 0.5f) * float (m));
      if (bin < m)
        {
          ATOMIC
          counts[bin]++;
        }
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
