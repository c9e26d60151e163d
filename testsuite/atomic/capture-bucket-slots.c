/* Atomic capture on indexed elements, in post-increment and in v = x = expr op x
   form, hands out unique slots and accumulates bit masks. */
#define N 960
#define BUCKETS 8
#define DEPTH (N / BUCKETS)

int
main (void)
{
  int used[BUCKETS] = { 0 }, slot[BUCKETS][DEPTH], seen[N] = { 0 };
  unsigned mask[BUCKETS] = { 0 }, after[N], want[BUCKETS] = { 0 };

#pragma acc parallel loop gang vector copy(used, mask) copyout(slot, after)
  for (int i = 0; i < N; i++)
    {
      int place;
#pragma acc atomic capture
      place = used[i % BUCKETS]++;
      slot[i % BUCKETS][place] = i;
#pragma acc atomic capture
      after[i] = mask[i % BUCKETS] = (1u << i % 20) | mask[i % BUCKETS];
    }

  for (int i = 0; i < N; i++)
    {
      want[i % BUCKETS] |= 1u << i % 20;
      if (!(after[i] >> i % 20 & 1))
        return 1;
    }
  for (int b = 0; b < BUCKETS; b++)
    {
      if (used[b] != DEPTH || mask[b] != want[b])
        return 2;
      for (int d = 0; d < DEPTH; d++)
        {
          int i = slot[b][d];
          if (i < 0 || i >= N || i % BUCKETS != b || seen[i]++)
            return 3;
        }
    }
  return 0;
}

/* { dg-all-parallel } */

/* SPDX-License-Identifier: GPL-3.0-or-later */
