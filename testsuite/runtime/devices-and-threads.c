/* Each OpenMP thread drives a device of its own, or shares one.
   { dg-options "-fopenmp" } { dg-devices sim nvidia } { dg-all-parallel }  */

#include <assert.h>
#include <omp.h>
#include <openacc.h>

enum
{
  THREADS = 6,
  SIZE = 2000
};

static long table[SIZE];
static long parts[THREADS][SIZE];

__attribute__ ((constructor)) static void
fill_table (void)
{
#pragma acc parallel loop
  for (int index = 0; index < SIZE; index++)
    table[index] = index;
}

int
main (void)
{
  acc_device_t type = acc_get_device_type ();
  int devices = acc_get_num_devices (type);
  for (int round = 1; round <= 2; round++)
    {
#pragma omp parallel for num_threads(THREADS)
      for (int part = 0; part < THREADS; part++)
        {
          long *mine = parts[part];
          long total = 0;
#pragma acc set device_num(part % devices)
          assert (acc_get_device_num (type) == part % devices);
#pragma acc data copy(mine[0:SIZE]) copyin(table)
          {
            for (int turn = 0; turn < 10; turn++)
#pragma acc parallel loop async(part)
              for (int index = 0; index < SIZE; index++)
                mine[index] += part * table[index];
#pragma acc parallel loop reduction(+ : total) wait(part)
            for (int index = 0; index < SIZE; index++)
              total += mine[index];
          }
          assert (total == 5L * round * part * SIZE * (SIZE - 1));
          assert (mine[7] == 70 * round * part);
        }
#pragma acc enter data create(table)
      acc_shutdown (type);
      assert (!acc_is_present (table, sizeof table));
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
