/* Containers that only a member function in another file looks into.  */
/* { dg-additional-sources support/shapes.cc } */

#include "support/shapes.h"

#include <cassert>

static const int COUNT = 100;

static void
check (const shapes &all, int side)
{
  /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int shape = 0; shape < COUNT; shape++)
    all.measure (shape);
  for (long shape = 0; shape < COUNT; shape++)
    assert (all.lengths[shape] == shape * (1000 + side) + 5);
}

int
main ()
{
  shapes all = { {}, std::make_unique<long[]> (COUNT), 0, std::deque<int> (COUNT, 5) };
  for (int shape = 0; shape < COUNT; shape++)
    all.sides.emplace_back (shape, 2);
  check (all, 2);
  for (std::vector<int> &sides : all.sides)
    sides.assign (sides.size (), 3);
#pragma acc data copyin(all)
  check (all, 3);

  /* It writes through a pointer to const, so it keeps its order.  */
  const shapes &same = all;
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int shape = 0; shape < COUNT; shape++)
    same.remember (shape);
  assert (all.last == COUNT - 1);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
