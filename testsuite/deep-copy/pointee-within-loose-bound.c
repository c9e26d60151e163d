/* Present data lies within the bound of an absent array, and has two names: a
   pointer, and the pointers in a table.  Both lead to one copy.  */

#include <assert.h>

static struct
{
  int before[8], present[8], after[8];
} pool;

static void __attribute__ ((noipa))
relay (const int *absent, int *data, int *const *table, const int *order)
{
#pragma acc serial
  for (int i = 1; i < 8; i++)
    data[order[i]] = *table[i - 1] + absent[i % 2 * 16];
}

int
main (void)
{
  int *table[8], order[8];
  for (int i = 0; i < 8; i++)
    table[i] = &pool.present[order[i] = i];
  pool.before[0] = pool.after[0] = 1;
#pragma acc data copy(pool.present)
  relay (pool.before, pool.present, table, order);
  assert (pool.present[7] == 7);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
