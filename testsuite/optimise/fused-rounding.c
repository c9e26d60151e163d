/* A product that one nest stores is rounded before a fused nest adds to it.
   { dg-options "-fplugin-arg-accplug-info" }
   { dg-all-parallel } */

#include <assert.h>

enum
{
  COUNT = 200000
};

static double factors[COUNT], squares[COUNT], rests[COUNT];

int
main (void)
{
  /* The square of 1 + 2^-30 loses its last term when it is rounded.  */
  for (int index = 0; index < COUNT; index++)
    factors[index] = 1 + 0x1p-30;
#pragma acc kernels create(squares)
  {
    for (int index = 0; index < COUNT; index++)
      squares[index] = factors[index] * factors[index];
    for (int index = 1; index < COUNT; index++) /* { dg-message "recomputation" } */
      rests[index] = squares[index - 1] - (1 + 0x1p-29);
  }
  for (int index = 0; index < COUNT; index++)
    assert (rests[index] == 0);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
