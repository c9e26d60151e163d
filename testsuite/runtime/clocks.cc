/* Whatever reads a clock finds the synchronous regions before it finished.  The
   profiling interface shows the waits.
   { dg-devices nvidia } { dg-all-parallel }  */

#include <acc_prof.h>
#include <cassert>
#include <chrono>
#include <ctime>
#include <sys/time.h>

extern "C" double omp_get_wtime ();

static const int COUNT = 3000, TURNS = 20;
static double values[COUNT];
static int launches, awaited;

static void
note (acc_prof_info *info, acc_event_info *, acc_api_info *)
{
  if (info->event_type == acc_ev_wait_end)
    awaited = launches;
  else
    launches++;
}

static void
check (void (*read_clock) ())
{
  for (int turn = 0; turn < TURNS; turn++)
    {
#pragma acc parallel loop present(values)
      for (int index = 0; index < COUNT; index++)
        values[index]++;
      read_clock ();
      assert (*(volatile int *)&awaited == launches);
    }
}

int
main ()
{
#pragma acc enter data copyin(values)
  acc_prof_register (acc_ev_wait_end, note, acc_reg);
  acc_prof_register (acc_ev_enqueue_launch_start, note, acc_reg);
  check ([] { std::clock (); });
  check ([] { std::chrono::steady_clock::now (); });
  check ([] { omp_get_wtime (); });
  check ([] {
    timeval now;
    gettimeofday (&now, nullptr);
  });
#ifdef __x86_64__
  check ([] { asm volatile("rdtsc"
                           :
                           :
                           : "eax", "edx"); });
#endif
#pragma acc exit data copyout(values)
  assert (launches >= 4 * TURNS && values[COUNT - 1] == launches);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
