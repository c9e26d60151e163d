/* This is not for clang-tidy, which does not define _OPENACC.  */
/* accelmath.h, the __pgi_ queries and CUDA's atomics need no declaration, and a
   program's own function of such a name wins.  { dg-all-parallel } */

#include <accelmath.h>
#include <cassert>

static long
atomicAdd (long *place, long step)
{
  return __atomic_fetch_add (place, 2 * step, __ATOMIC_RELAXED);
}

template <typename number>
number
atomicXor (number *place, number bits)
{
  return atomicOr (place, bits);
}

extern "C" int
__pgi_workeridx ()
{
  return 77;
}

struct tally
{
  double sum, largest;
  float taken;
  long own;
  unsigned long long bits;
  unsigned up, down;
  int least, mask, flags, last, winners, place;
};

int
main ()
{
  const int count = 256;
  tally all = { 0, 0, 0, 0, 0, 0, 0, 5, -1, 0, -1, 0, 0 };
#pragma acc parallel loop copy(all)
  for (int index = 0; index < count; index++)
    {
      atomicAdd (&all.sum, 1);
      atomicSub (&all.taken, sqrtf (4));
      atomicAdd (&all.own, 1);
      atomicMax (&all.largest, index / 2.0);
      atomicMin (&all.least, -index);
      atomicInc (&all.up, 9);
      atomicDec (&all.down, 9);
      atomicAnd (&all.mask, ~(1 << index % 4));
      atomicXor (&all.flags, 2);
      atomicAdd (&all.winners, atomicExch (&all.last, index) == -1);
      atomicCAS (&all.bits, 0, __double_as_longlong (1.5));
      atomicMax (&all.place, __pgi_workeridx () + (__pgi_gangidx () < 0));
    }
  assert (all.sum == count && all.taken == -2 * count && all.own == 2 * count);
  assert (all.largest == 127.5 && all.least == 1 - count && all.mask == -16);
  assert (all.up == 6 && all.down == 4 && all.flags == 2 && all.winners == 1);
  assert (__longlong_as_double (all.bits) == 1.5 && all.place == 77);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
