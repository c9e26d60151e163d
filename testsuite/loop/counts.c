/* Any trip count, step, index type and test, under each way to share a loop.  */

#include <assert.h>
#include <limits.h>
#include <stddef.h>

#define ACC(...) _Pragma (#__VA_ARGS__)

/* The loop with this header sees the same indices as it does on the host.  */
#define SAME(clauses, ...)                                     \
  {                                                            \
    unsigned long count = 0, sum = 0;                          \
    ACC (acc parallel loop clauses reduction (+ : count, sum)) \
    for (__VA_ARGS__)                                          \
      count++, sum += (unsigned long)i * (unsigned long)i;     \
    for (__VA_ARGS__)                                          \
      count--, sum -= (unsigned long)i * (unsigned long)i;     \
    assert (count == 0 && sum == 0);                           \
  }

static void __attribute__ ((noipa))
signed_loops (int from, int to, int step)
{
  SAME (, int i = from; i < to; i += step)                                                          /* { dg-parallel } */
  SAME (gang, int i = from; i <= to; i = i + step)                                                  /* { dg-parallel } */
  SAME (vector, int i = to; i > from; i -= step)                                                    /* { dg-parallel } */
  SAME (worker, int i = to; from <= i; i += -step)                                                  /* { dg-parallel } */
  SAME (gang vector, long i = from * 0x100000000L; i < to * 0x100000000L; i += step * 0x100000000L) /* { dg-parallel } */
}

static void __attribute__ ((noipa))
extremes (int top, unsigned many, size_t all)
{
  SAME (, int i = top - 99; i < top; i++)                                /* { dg-parallel } */
  SAME (, int i = -top; i < top - (1 << 24); i += 1 << 24)               /* { dg-parallel } */
  SAME (, unsigned i = many; i > 0x1000000; i -= 0x1000000)              /* { dg-parallel } */
  SAME (, unsigned i = many - 70; i != 30; i++)                          /* { dg-parallel } */
  SAME (, size_t i = all - 99; i < all; ++i)                             /* { dg-parallel } */
  SAME (, size_t i = 0; i < all - (1UL << 57); i += 1UL << 57)           /* { dg-parallel } */
  SAME (, size_t i = all; i > all / 4; i -= 1UL << 56)                   /* { dg-parallel } */
  SAME (, long i = -(long)(all / 2); i < (long)(all / 4); i += 1L << 57) /* { dg-parallel } */
  SAME (, unsigned char i = 250; i > (unsigned char)many / 8; i -= 3)    /* { dg-parallel } */
  SAME (, short i = -300; i <= (short)many + 300; i++)                   /* { dg-parallel } */
  SAME (, __int128 i = all; i < (__int128)all + 99; i++)                 /* { dg-parallel } */
  SAME (, int i = 0; i < many / 1e7; i++)                                /* { dg-parallel } */
  SAME (, int i = -9; i <= 1e2; i++)                                     /* { dg-parallel } */
  SAME (, int i = 99; i--;)                                              /* { dg-parallel } */
}

static void __attribute__ ((noipa))
nests (int n, int m)
{
  long sum = 0;
#pragma acc parallel loop collapse(3) reduction(+:sum) /* { dg-parallel } */
  for (int i = n; i > 0; i -= 2)
    for (unsigned j = 0; j < 3; j++)
      for (long k = -m; k < m; k += 3)
        sum += i * 10000 + j * 100 + k;
#pragma acc parallel loop collapse(2) reduction(+:sum) /* { dg-parallel } */
  for (int i = 0; i < n; i++)
    for (int j = i; j < m; j++)
      sum += i * j;
#pragma acc parallel loop tile(3, 5) reduction(+:sum) /* { dg-parallel } */
  for (int i = n; i >= 0; i--)
    for (int j = 0; j < m; j += 2)
      sum += i ^ j;
  for (int i = n; i > 0; i -= 2)
    for (unsigned j = 0; j < 3; j++)
      for (long k = -m; k < m; k += 3)
        sum -= i * 10000 + j * 100 + k;
  for (int i = n; i >= 0; i--)
    for (int j = 0; j < m; j++)
      sum -= (i < n && j >= i ? i * j : 0) + (j % 2 ? 0 : i ^ j);
  assert (sum == 0);
}

int
main (void)
{
  signed_loops (-70, 333, 1);
  signed_loops (5, 999, 7);
  extremes (INT_MAX, UINT_MAX, -1);
  nests (37, 41);
  signed_loops (4, 4, 2);
  signed_loops (9, -9, 1);
  nests (0, 5);
  nests (5, -5);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
