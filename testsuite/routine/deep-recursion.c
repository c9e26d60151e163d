/* The default stack holds a large frame, and recursion beyond it.  */

#include <assert.h>

#pragma acc routine seq
static __attribute__ ((noinline)) long
descend (int depth, const volatile long *above)
{
  volatile long here[4] = { depth, above[0] };
  return depth ? descend (depth - 1, here) + here[0] + here[1] : 0;
}

#pragma acc routine seq
static __attribute__ ((noinline)) long
start (int depth)
{
  volatile long large[1024];
  for (int index = 0; index < 1024; index++)
    large[index] = index;
  return descend (depth, large + depth);
}

int
main (void)
{
  long sums[64];
#pragma acc parallel loop /* { dg-parallel } */
  for (int depth = 0; depth < 64; depth++)
    sums[depth] = start (depth);
  for (int depth = 0; depth < 64; depth++)
    assert (sums[depth] == start (depth));
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
