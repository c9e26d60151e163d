/* A running truth value that each iteration stores.
   { dg-all-parallel } */

#include <assert.h>
#include <stdbool.h>

enum
{
  COUNT = 10000,
  FIRST = 7001
};

static bool marks[COUNT], seen[COUNT];

int
main (void)
{
  marks[FIRST] = true;
  bool any = false;
#pragma acc kernels
  for (int index = 0; index < COUNT; index++)
    {
      any |= marks[index];
      seen[index] = any;
    }
  for (int index = 0; index < COUNT; index++)
    assert (seen[index] == (index >= FIRST));
  assert (any);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
