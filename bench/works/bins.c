/* Count keys with a reduction on an array of 256 bins.  */

#include "forms.h"

void
bins (int n, int m, int *result, const int *RESTRICT keys)
{
  int counts[256] = { 0 };
#if defined STOCK /* It has no array reductions.  */
  FLAT (copy (counts))
#elif defined FORM_OPENMP /* With "simd", each lane would get an array.  */
  OUTER (reduction (+ : counts))
#else
  FLAT (reduction (+ : counts))
#endif
  for (int i = 0; i < n; i++)
    {
#ifdef STOCK
      ATOMIC
#endif
      counts[keys[i]]++;
    }
  for (int bin = 0; bin < 256; bin++)
    result[bin] = counts[bin];
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
