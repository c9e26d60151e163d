/* A function behind a pointer calls one that the construct has inlined.
   { dg-options "-O0" }  { dg-all-parallel } */

#include <assert.h>

static int
twice (int value)
{
  return 2 * value;
}

static int
odd (int value)
{
  return twice (value) + 1;
}

static int
negated (int value)
{
  return -twice (value);
}

int
main (void)
{
  int found[64];
#pragma acc parallel loop copyout(found)
  for (int index = 0; index < 64; index++)
    found[index] = twice (index) + (index % 2 ? odd : negated) (index);
  for (int index = 0; index < 64; index++)
    assert (found[index] == (index % 2 ? 4 * index + 1 : 0));
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
