/* The always and capture modifiers.  A captured copy is one on every device.
   { dg-devices sim multicore host nvidia } */

#include <assert.h>
#include <openacc.h>

enum
{
  COUNT = 64
};

static int global[COUNT];
static const int constants[COUNT] = { 1, 2 };

static void
bump_global (int index)
{
  global[index]++;
}

static void
test_always (void)
{
  int always[COUNT] = { 0 }, capture[COUNT] = { 0 }, both[COUNT] = { 0 };
  /* Without a colon, these are variables.  */
#pragma acc data copyin(always, capture, both)
  {
    always[1] = both[1] = 5;
#pragma acc parallel loop copyin(always, readonly : always) copy(always : both) copyout(alwaysout, zero : capture)
    for (int index = 0; index < COUNT; index++)
      both[index] += capture[index] = always[index];
    assert (capture[1] == 5 && both[1] == 10);

    both[2] = 7;
#pragma acc enter data copyin(alwaysin : both[2 : 1])
#pragma acc parallel loop
    for (int index = 0; index < COUNT; index++)
      both[index]++;
#pragma acc exit data copyout(always : both)
    assert (both[1] == 11 && both[2] == 8);
  }
}

static void
test_capture (void)
{
  int first[COUNT] = { 1 }, second[COUNT] = { 2 }, out[COUNT];
  int *rows[] = { first, second }, **table = rows;
#pragma acc data copy(capture : global) copyin(capture : table[0 : 2][0 : COUNT], constants) copyout(capture, zero : out)
  {
    global[0] = global[1] = first[0] = out[0] = -50;
#pragma acc update device(global[1 : 1])
#pragma acc parallel loop copy(capture : global)
    for (int index = 0; index < COUNT; index++)
      {
        bump_global (index);
        out[index] += table[0][index] + table[1][index]++ + constants[index];
      }
    assert (global[0] == -50 && global[2] == 0 && out[0] == -50);
    acc_update_self (global + 2, sizeof *global);
    assert (global[2] == 1 && global[3] == 0);
  }
  assert (global[0] == 1 && global[1] == -49 && global[3] == 1);
  assert (out[0] == 4 && out[1] == 2 && first[0] == -50 && second[0] == 2);
}

int
main (void)
{
  test_always ();
  test_capture ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
