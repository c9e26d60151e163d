/* What an inlined callee reaches under another name counts as the loop's own.  */

#include <cassert>

static const int COUNT = 20000;
static int left[COUNT + 1], right[COUNT + 1], result[COUNT];
static int *chosen, *__restrict only;

static void
choose_right ()
{
  chosen = right;
}
static int
only_at (int index)
{
  return only[index];
}
static int
value_at (const int *place)
{
  return *place;
}

static void
check_pointers ()
{
  left[0] = 1, right[0] = 2, chosen = left;
#pragma acc kernels
  {
    choose_right ();
    for (int index = 0; index < COUNT; index++) /* { dg-warning "no loop" } */
      result[index] = chosen[index];
  }
  assert (result[0] == 2 && chosen == right);

  int *side = left;
  auto turn = [&] { side = right; };
#pragma acc kernels
  {
    turn ();
    for (int index = 0; index < COUNT; index++)
      side[index] += 1;
  }
  assert (left[0] == 1 && right[0] == 3);
}

__attribute__ ((noipa)) static void
check_restrict (int *__restrict values)
{
  only = left;
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    only[index + 1] = only_at (index) + 1;
  assert (left[COUNT] == COUNT + 1);

  auto at = [&] (int index) { return values[index]; };
  /* { dg-sequential .+1 } */
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    values[index + 1] = at (index) + 1;
  assert (values[COUNT] == COUNT + 3);
}

__attribute__ ((noipa)) static void
check_neighbours (int *first, int *second)
{
  {
    int *__restrict out = first;
#pragma acc parallel loop
    for (int index = 0; index < COUNT; index++)
      out[index] = -index;
  }
  {
    const int *__restrict in = second;
    /* { dg-parallel .+1 } */
#pragma acc parallel loop
    for (int index = 0; index < COUNT; index++)
      result[index] = in[index];
  }
}

static void
check_scalars ()
{
  int current = 0, *pointer = &current;
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    {
      current = index;
      result[index] = value_at (pointer);
    }
  assert (result[COUNT - 1] == COUNT - 1);

  /* A negative term undoes a true sum.  */
  bool any = false;
  result[1] = 1, result[2] = -1;
#pragma acc kernels
  for (int index = 0; index < 3; index++) /* { dg-warning "no loop" } */
    any += result[index];
  assert (!any);
}

/* A reference that is no element stays in a register.  */
__attribute__ ((noipa)) static void
find_largest (const int *values, const int &count, int &largest, int &place)
{
  /* { dg-parallel .+1 } */
#pragma acc kernels
  for (int index = 0; index < count; index++)
    if (values[index] > largest)
      largest = values[index], place = index;
}

int
main ()
{
  check_pointers ();
  check_restrict (right);
#pragma acc data copy(left, result)
  check_neighbours (left, left + 1);
  for (int index = 0; index < COUNT; index++)
    assert (result[index] == left[index + 1]);
  check_scalars ();
  int largest = 0, place = -1;
  find_largest (right, COUNT, largest, place);
  assert (largest == COUNT + 2 && place == COUNT - 1);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
