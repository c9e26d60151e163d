// Regions in OpenMP threads see each thread's own variables.
// { dg-options "-fopenmp" } { dg-all-parallel }
#include <vector>

struct counter
{
  long step, totals[3];

  void
  count (int size)
  {
#pragma omp parallel for default(none) firstprivate(size) private(step)
    for (int part = 0; part < 3; part++)
      {
        step = part + 1;
        long sum = 0, scratch[2];
        int cells[size];
#pragma acc parallel loop private(scratch) reduction(+:sum) copyout(cells[0:size]) async(part)
        for (int item = 0; item < size; item++)
          {
            scratch[item % 2] = step;
            sum += cells[item] = scratch[item % 2];
          }
#pragma acc wait(part)
        totals[part] = sum + cells[7];
      }
  }
};

int
main ()
{
  counter all;
  all.count (50000);
  return all.totals[0] != 50001 || all.totals[1] != 100002
         || all.totals[2] != 150003;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
