/* Count launches and uploads, for tests in C and Fortran.  */

#include <acc_prof.h>

static int launches, uploads;

static void
note (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  (void)event, (void)api;
  ++*(info->event_type == acc_ev_enqueue_launch_start ? &launches : &uploads);
}

static void __attribute__ ((constructor))
start_counting (void)
{
  acc_prof_register (acc_ev_enqueue_launch_start, note, acc_reg);
  acc_prof_register (acc_ev_enqueue_upload_start, note, acc_reg);
}

/* Each gives those since it was last called.  */
int
new_launches (void)
{
  int count = launches;
  launches = 0;
  return count;
}

int
new_uploads (void)
{
  int count = uploads;
  uploads = 0;
  return count;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
