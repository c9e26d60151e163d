/* A variable that a construct writes may have a second name.  */
/* { dg-additional-sources support/changers.cc } { dg-options -std=c++17 } */

#include "support/changers.h"

#include <cassert>
#include <cstring>
#include <vector>

static const int COUNT = 200;
static int cells[COUNT], left[COUNT], right[COUNT];
static int *const sides[] = { left, right };

static int
cell_before (int index)
{
  return cells[index - 1];
}

static void
check_globals ()
{
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 1; index < COUNT; index++) /* { dg-warning "no loop" } */
    cells[index] = cell_before (index) % COUNT + 1;
  assert (cells[COUNT - 1] == COUNT - 1);

  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int side = 0; side < 2; side++)
    for (int index = 0; index < COUNT; index++)
      sides[side][index] = index + side;
  assert (left[7] == 7 && right[7] == 8);
}

static void
check_scalars (int *values)
{
  int factor = 1, *pointer = &factor;
  auto scale = [&] (int index) { values[index] *= factor; };
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    factor = 5;
    for (int index = 0; index < COUNT; index++)
      values[index] = *pointer;
  }
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    factor = 3;
    for (int index = 0; index < COUNT; index++)
      scale (index);
  }
  assert (values[0] == 15 && values[COUNT - 1] == 15);

  counter state = { 2, nullptr };
  auto &[count, inner] = state;
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    count = 9;
    for (int index = 0; index < COUNT; index++)
      values[index] = state.count;
  }
  assert (values[0] == 9);
}

__attribute__ ((noipa)) static void
add_up (int &sum, const int *values)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    sum += values[index];
}

__attribute__ ((noipa)) static void
shift (int *__restrict values, int *next)
{
  next = values + 1;
#pragma acc kernels
  for (int index = 0; index + 1 < COUNT; index++)
    next[index] = values[index] + 1;
}

static void
check_references (int *values)
{
  int sum = 0;
  add_up (sum, values);
  assert (sum == 9 * COUNT);
  shift (values, nullptr);
  assert (values[COUNT - 1] == 9 + COUNT - 1);
}

__attribute__ ((noipa)) static void
check_members (counter *all, const counter *fresh, const counter &third, int *values)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    for (int index = 0; index < COUNT; index++)
      all[index] = fresh[index];
    for (int index = 0; index < COUNT; index++)
      values[index] = third.count;
  }
  assert (values[0] == 5);
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    std::memset (all, 0, COUNT * sizeof *all);
    for (int index = 0; index < COUNT; index++)
      values[index] = third.count;
  }
  assert (values[0] == 0);
}

__attribute__ ((noipa)) static void
check_routines (counter *outer, int *count, int *values)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  {
    set_hundred (count);
    for (int index = 0; index < outer->count; index++)
      left[index] = -1;
  }
  assert (left[99] == -1 && left[100] == 100);

  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int round = 0; round < 3; round++)
    {
      step_inner (outer);
      step_total ();
#pragma acc loop independent
      for (int index = 0; index < COUNT; index++)
        values[index] += outer->inner->count + 10 * total;
    }
  assert (values[0] == 66);

  buffers both = { left, right };
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int round = 0; round < 3; round++)
    {
#pragma acc loop independent
      for (int index = 0; index < COUNT; index++)
        both.next[index] = both.current[index] + 1;
      swap_buffers (&both);
    }
  assert (left[0] == 1 && right[0] == 2 && both.current == right);

  /* { dg-parallel .+1 } */
#pragma acc parallel loop
  for (int index = 0; index < COUNT; index++)
    {
      int value = 1;
      watcher watching (value);
      value = index;
      values[index] = *watching.watched;
    }
  assert (values[7] == 7);
}

__attribute__ ((noipa)) static void
check_distance (const int *base, const int *part, long *distances)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int index = 0; index < 50; index++)
    distances[index] = base[0] + part[index] >= 0 ? &part[index] - base : -1;
  assert (distances[1] == 151);
}

int
main ()
{
  std::vector<int> values (COUNT);
  std::vector<long> distances (COUNT);
  std::vector<counter> all (COUNT, { 1, nullptr }), fresh (COUNT, { 5, nullptr });
  counter inner = { 0, nullptr }, outer = { 10, &inner };
  check_globals ();
  check_scalars (values.data ());
  check_references (values.data ());
  check_members (all.data (), fresh.data (), all[3], values.data ());
  check_routines (&outer, &outer.count, values.data ());
  check_distance (values.data (), values.data () + 150, distances.data ());
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
