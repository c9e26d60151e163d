/* Nests for inspection.sh.  Without an argument, only those that pass.  */

#include "check.h"

enum
{
  BOXES = 24,
  EACH = 40
};

static int first[BOXES + 1], count[BOXES];

static void
boxes (unsigned long *force, const unsigned long *at)
{
#pragma acc kernels copy(force[0 : part]) copyin(at[0 : part]) if (offload)
  for (int b = 0; b < BOXES; b++)
    for (int k = 0; k < count[b]; k++)
      {
        int own = first[b], other = first[(b + k) % BOXES];
        for (int i = 0; i < EACH; i++)
          for (int j = 0; j < EACH; j++)
            force[own + i] = 3 * force[own + i] + at[other + j];
      }
}

static void
rows (unsigned long *values, unsigned long *sums)
{
#pragma acc kernels copy(values[0 : part], sums[0 : part]) if (offload)
  for (int b = 0; b < BOXES; b++)
    {
      unsigned long sum = 0;
      for (int at = first[b]; at < first[b + 1]; at++)
        sum += values[at];
      for (int at = first[b]; at < first[b + 1]; at++)
        values[at] += sum;
      sums[b] = sum;
    }
}

/* Where it writes depends on what it has written.  */
static void
chained (unsigned long *values)
{
#pragma acc kernels copy(values[0 : part]) if (offload)
  for (int b = 1; b < BOXES; b++)
    {
      long own = first[b];
      if (values[own] & 1)
        own = 0;
      for (int i = 0; i < EACH; i++)
        values[own + i] = 3 * values[own + i] + b;
    }
}

static void
check_all (void)
{
  CHECK (unsigned long, 1000, boxes (A, B));
  CHECK (unsigned long, 1000, rows (A, B));
}

int
main (int argc, char **argv __attribute__ ((unused)))
{
  for (int b = 0; b < BOXES; b++)
    first[b + 1] = first[b] + EACH, count[b] = b % 5 < 2 ? 0 : b % 4 + 1;
  check_all ();
  if (argc == 1)
    return 0;
  CHECK (unsigned long, 1000, chained (A));
  /* Two boxes share one element, with only idle ones between them.  */
  first[7] = first[4] + EACH - 1;
  check_all ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
