/* A child of fork runs regions on the CPU's devices, whatever its parent ran.
   { dg-devices sim multicore } { dg-all-parallel }  */

#include <assert.h>
#include <sys/wait.h>
#include <unistd.h>

static int values[20000];

int
main (void)
{
  for (int generation = 1; generation <= 3; generation++)
    {
      long sum = 0;
#pragma acc parallel loop reduction(+ : sum)
      for (int index = 0; index < 20000; index++)
        sum += ++values[index];
      assert (sum == 20000L * generation);
      int status;
      if (fork ())
        return wait (&status) < 0 || status;
      alarm (20);
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
