/* The four forms of atomic, on each size of integer and on reals.  */
/* { dg-all-parallel } */

#include <assert.h>

#define N 100
#define ATOMIC(form) _Pragma (#form)

#define CHECK(type)                                                     \
  {                                                                     \
    type count = 0, down = N, slot = N, fixed = 5, seen[N], ticket[N],  \
         swapped[N], flipped = 1, total = 0;                            \
    ATOMIC (acc parallel loop copy (count, down, slot, fixed, flipped)) \
    for (int i = 0; i < N; i++)                                         \
      {                                                                 \
        ATOMIC (acc atomic read)                                        \
        seen[i] = fixed;                                                \
        ATOMIC (acc atomic write)                                       \
        fixed = 5;                                                      \
        ATOMIC (acc atomic update)                                      \
        down--;                                                         \
        ATOMIC (acc atomic)                                             \
        flipped = 3 - flipped;                                          \
        ATOMIC (acc atomic capture)                                     \
        ticket[i] = ++count;                                            \
        ATOMIC (acc atomic capture)                                     \
        {                                                               \
          swapped[i] = slot;                                            \
          slot = i;                                                     \
        }                                                               \
      }                                                                 \
    int tickets = 0, swaps = slot;                                      \
    for (int i = 0; i < N; i++)                                         \
      {                                                                 \
        total += seen[i] == 5;                                          \
        tickets += ticket[i];                                           \
        swaps += swapped[i];                                            \
      }                                                                 \
    assert (total == N && count == N && down == 0 && flipped == 1);     \
    assert (tickets == N * (N + 1) / 2 && swaps == N * (N + 1) / 2);    \
  }

int
main (void)
{
  CHECK (signed char)
  CHECK (short)
  CHECK (int)
  CHECK (unsigned long)
  CHECK (float)
  CHECK (double)
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
