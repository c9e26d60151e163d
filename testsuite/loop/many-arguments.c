/* More scalars than a GPU takes as a kernel's parameters.
   { dg-all-parallel } */

#include <assert.h>

/* clang-format off */
#define TEN(DO, k) DO (k##0) DO (k##1) DO (k##2) DO (k##3) DO (k##4) \
                   DO (k##5) DO (k##6) DO (k##7) DO (k##8) DO (k##9)
#define FIFTY(DO, k) TEN (DO, k##0) TEN (DO, k##1) TEN (DO, k##2) TEN (DO, k##3) TEN (DO, k##4)
#define HUNDRED(DO, k) FIFTY (DO, k##0) FIFTY (DO, k##1)
#define ALL(DO) HUNDRED (DO, 1) HUNDRED (DO, 2) HUNDRED (DO, 3) \
                HUNDRED (DO, 4) HUNDRED (DO, 5) HUNDRED (DO, 6)
#define DECLARE(k) unsigned v##k = one * k;
#define USE(k) hash = hash * 31 + v##k;

int
main (void)
{
  volatile unsigned one = 1;
  unsigned found[2];
  ALL (DECLARE)
#pragma acc parallel loop async
  for (int i = 0; i < 2; i++)
    {
      unsigned hash = i;
      ALL (USE)
      found[i] = hash;
    }
#pragma acc wait
  unsigned hash = 1;
  ALL (USE)
  assert (found[1] == hash);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
