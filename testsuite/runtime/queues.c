/* Queues keep their order, take values when work is queued, and pipeline.
   { dg-all-parallel }  */

#include <assert.h>
#include <openacc.h>
#include <stdlib.h>

enum
{
  BLOCKS = 24,
  SIZE = 3000
};

static void
scale (double *values, int count, double factor, int queue)
{
  double terms[2] = { factor, 1 };
#pragma acc parallel loop present(values[0:count]) firstprivate(terms) async(queue)
  for (int index = 0; index < count; index++)
    values[index] = values[index] * terms[0] + terms[1];
}

int
main (void)
{
  double *values = malloc (BLOCKS * SIZE * sizeof *values);
  for (int index = 0; index < BLOCKS * SIZE; index++)
    values[index] = index;

  for (int block = 0; block < BLOCKS; block++)
    {
      double *part = values + block * SIZE;
#pragma acc enter data copyin(part[0:SIZE]) async(block % 3)
      scale (part, SIZE, block, block % 3);
#pragma acc wait(block % 3) async(3)
      scale (part, SIZE, 2, 3);
#pragma acc exit data copyout(part[0:SIZE]) async(3)
    }

  /* Absent data, chained through the host on one queue.  */
  double total = 0;
  for (int turn = 0; turn < 3; turn++)
#pragma acc parallel loop reduction(+ : total) async(3)
    for (int index = 0; index < SIZE; index++)
      total += values[index];
  if (acc_get_device_type () == acc_device_sim)
    assert (total < 9 * SIZE && !acc_async_test_all ());
#pragma acc wait(3)

  assert (acc_async_test (3) && total == 9 * SIZE);
  for (int index = 0; index < BLOCKS * SIZE; index++)
    assert (values[index] == 2.0 * index * (index / SIZE) + 3);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
