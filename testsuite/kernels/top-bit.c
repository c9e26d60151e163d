/* An unsigned long with its top bit set is no negative number.  */

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

enum
{
  COUNT = 100,
  ROOM = 200
};

static void __attribute__ ((noipa))
from_hash (int *to, uint64_t hash)
{
#pragma acc kernels /* { dg-parallel } */
  for (int i = 0; i < COUNT; i++)
    to[hash % 61 + i] += 1;
}

static void __attribute__ ((noipa))
from_index (int *to, uint64_t first)
{
#pragma acc kernels
  for (uint64_t i = first; i < first + COUNT; i++)
    to[i % 101] += 2;
}

static void __attribute__ ((noipa))
by_long_steps (int *to, uint64_t count)
{
  const uint64_t step = UINT64_MAX / (COUNT + 1);
#pragma acc kernels
  for (uint64_t i = count * step; i > 0; i -= step)
    to[i / step - 1] += 4;
}

int
main (void)
{
  const uint64_t high = UINT64_MAX - 1000;
  int *got = calloc (ROOM, sizeof *got), wanted[ROOM] = { 0 };
  from_hash (got, high);
  from_index (got, high);
  by_long_steps (got, COUNT);
  for (int i = 0; i < COUNT; i++)
    {
      wanted[high % 61 + i] += 1;
      wanted[(high + i) % 101] += 2;
      wanted[i] += 4;
    }
  for (int i = 0; i < ROOM; i++)
    assert (got[i] == wanted[i]);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
