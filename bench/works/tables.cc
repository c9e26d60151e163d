/* Look each of N values up, eight times over, in a table of M entries.  */

#include "forms.h"

extern "C" void
tables (int n, int m, float *RESTRICT out, const int *RESTRICT keys,
        const float *RESTRICT table)
{
  FLAT ()
  for (int i = 0; i < n; i++)
    {
      ACC (cache (table[:m]))
      float sum = 0;
      int key = keys[i];
      for (int round = 0; round < 8; round++)
        {
          sum += table[key];
          key += 37 * round + 11;
          key = key < m ? key : key - m;
        }
      out[i] = sum;
    }
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
