/* Elements stay in registers only where every use of their bytes knows it.
   { dg-options "-O0 -fplugin-arg-accplug-disable=thresholds" } */

#include "support/check.h"

struct pair
{
  long first, second;
};

/* The assignment of the whole starts the member afresh: this is no sum.  */
static void
whole_and_member (int n, struct pair *last, const struct pair *all)
{
#pragma acc kernels if (offload) copyin(all[ : n])
  for (int i = 0; i < n; i++)
    {
      *last = all[i];
      last->second -= all[n - 1 - i].first;
    }
}

/* Only a call touches the scratch space, whose last value stays.  */
static void
copied_by_call (int n, long *last, const long *all)
{
#pragma acc kernels if (offload) /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    memmove (last, &all[i], 3 * sizeof *last);
}

/* The first use of each element is on a path that never runs.  */
static void
first_use_skipped (int n, int on, long *restrict to, const long *restrict from)
{
#pragma acc parallel loop if (offload) /* { dg-parallel } */
  for (int i = 0; i < n / 4; i++)
    for (int k = 0; k < 4; k++)
      {
        long old = 0;
        if (on)
          old = to[4 * i + k] + from[4 * i + k];
        to[4 * i + k] += 4;
        if (on)
          to[4 * i + k] = old + from[4 * i + k];
      }
}

int
main (void)
{
  CHECK (long, 400, whole_and_member (200, (struct pair *)A, (struct pair *)B));
  CHECK (long, 400, copied_by_call (301, A, B));
  CHECK (long, 400, first_use_skipped (400, 0, A, B));
  CHECK (long, 400, first_use_skipped (400, 1, A, B));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
