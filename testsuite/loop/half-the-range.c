/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sequential loops whose index goes through over half the range of its type, in
   a construct and in a routine.  */

#include <assert.h>

#define WALK(type, first, test, step)       \
  for (type i = (first); test; i += (step)) \
  trail = trail * 3 + (unsigned long)i

#define WALK_ALL()                            \
  WALK (int, -2000000000, i < end, 40000000); \
  WALK (int, end, i > -end, -40000000);       \
  WALK (int, -end, i <= end, 3000);           \
  WALK (unsigned, 5, i < 2U * end, 50000000); \
  WALK (long, -end * 4000000000L, i < end * 4000000000L, 1L << 56)

#pragma acc routine seq
__attribute__ ((noinline)) static unsigned long
walk (int end)
{
  unsigned long trail = 0;
  WALK_ALL ();
  return trail;
}

int
main (int argc, char **argv)
{
  (void)argv;
  int end = 2000000000 + argc;
  unsigned long trail = 0, called = 0;
#pragma acc serial copy(trail, called)
  {
    WALK_ALL ();
    called = walk (end);
  }
  assert (trail == walk (end) && called == trail);

  /* GCC rotates this one, whose body begins with a branch.  */
  long kept[5] = { 0 };
  int count = 0, total = 0;
#pragma acc parallel loop auto copy(kept, count, total)
  for (int i = -2000000000; i < end; i += 40000000)
    {
      if (i < -1800000000)
        kept[count++] = total;
      total = total / 2 + kept[0] + 100;
    }
  assert (count == 5 && kept[4] == 187 && total == 199);
  return 0;
}
