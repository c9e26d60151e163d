/* Atomic statements that nvc accepts beyond the standard's forms.  */
/* { dg-options "-Wall -Wextra" } */
/* { dg-all-parallel } */

#include <assert.h>

#define N 1000
#define ADD(target, amount) _Pragma ("acc atomic") target = (target) + 1 + amount

int
main (void)
{
  double sums[4] = { 0 };
  int next = 0, taken[N] = { 0 }, last = 0;
  unsigned three = 3;
#pragma acc parallel loop copy(sums, next, taken, last)
  for (int i = 0; i < N; i++)
    {
      int ticket;
#pragma acc atomic
      sums[0] = sums[0] - three * 2 + 1;
#pragma acc atomic update if (i >= 0)
      sums[1] = 2 + sums[1] - -1;
#pragma acc atomic
      {
        sums[2] = (sums[2] + 2);
      }
      ADD (sums[3], 3);
#pragma acc atomic capture
      {
        ticket = next;
        next = next + 2 - 1;
      }
#pragma acc atomic write
      {
        last = 7;
      }
      taken[ticket] = 1;
    }
  assert (sums[0] == -5 * N && sums[1] == 3 * N && sums[2] == 2 * N
          && sums[3] == 4 * N && next == N && last == 7);
  for (int i = 0; i < N; i++)
    assert (taken[i]);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
