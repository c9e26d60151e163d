/* A reduction on an absent section leaves it alone if the loop does not run.  */

#include <stdlib.h>

enum
{
  BINS = 88
};

static __attribute__ ((noipa)) void
count (int n, double *bins, int *seen)
{
#pragma acc parallel loop reduction(+:bins[0:BINS]) /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    seen[i] = 1;
}

static __attribute__ ((noipa)) void
spread (int n, double *bins, const int *places)
{
#pragma acc parallel loop reduction(+:bins[0:BINS]) /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    bins[places[i]] += 1;
}

int
main (void)
{
  static int places[1000];
  double *bins = calloc (BINS, sizeof *bins);
  bins[1] = 5;
  for (int n = 1000; n >= 0; n -= 1000)
    {
      count (n, bins, places);
      spread (n, bins, places);
    }
  int is_wrong = bins[0] != 0 || bins[1] != 1005;
  free (bins);
  return is_wrong;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
