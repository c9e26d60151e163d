/* Once its data is present, a loop of regions makes no transfer: not for the
   members that they read, nor for a sum.  The profiling interface counts.
   { dg-devices sim nvidia } { dg-all-parallel }  */

#include <acc_prof.h>
#include <cassert>

static int counts[acc_ev_last];

static void
count (acc_prof_info *info, acc_event_info *event, acc_api_info *)
{
  assert (info->device_type == acc_get_device_type () && info->line_no > 0);
  if (info->event_type == acc_ev_enqueue_launch_start)
    assert (event->launch_event.vector_length > 1
            && event->launch_event.parent_construct == acc_construct_kernels);
  counts[info->event_type]++;
}

struct field
{
  int size = 5000;
  double step = 0.5;
  double *values = new double[size]();

  field ()
  {
#pragma acc enter data copyin(this[0:1], values[0:size])
  }
  ~field ()
  {
#pragma acc exit data delete(values[0:size], this[0:1])
    delete[] values;
  }
  double
  advance ()
  {
    double total = 0;
#pragma acc kernels loop independent
    for (int index = 0; index < size; index++)
      values[index] += step;
#pragma acc kernels loop independent reduction(+ : total) copy(total)
    for (int index = 0; index < size; index++)
      total += values[index];
    return total;
  }
};

int
main ()
{
  field heat;
  heat.advance ();
  const acc_event_t events[]
      = { acc_ev_enqueue_upload_start, acc_ev_enqueue_download_start,
          acc_ev_alloc, acc_ev_enqueue_launch_start,
          acc_ev_compute_construct_end };
  for (acc_event_t event : events)
    acc_prof_register (event, count, acc_reg);
  for (int turn = 2; turn < 12; turn++)
    assert (heat.advance () == 2500 * turn);
  assert (counts[acc_ev_compute_construct_end] == 20);
  assert (counts[acc_ev_enqueue_launch_start] >= 10);
  assert (counts[acc_ev_enqueue_upload_start] + counts[acc_ev_alloc] == 0);
  assert (counts[acc_ev_enqueue_download_start] == 0);

  /* The device's copy of a member counts, not the host's.  */
  heat.step = 2;
  assert (heat.advance () == 2500 * 12);
#pragma acc update device(heat.step)
  assert (heat.advance () == 2500 * 16);
  acc_prof_unregister (acc_ev_compute_construct_end, count, acc_reg);
  heat.advance ();
  assert (counts[acc_ev_compute_construct_end] == 24);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
