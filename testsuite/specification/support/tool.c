/* A tool that prints each event of a construct.  */

#include <acc_prof.h>
#include <stdio.h>

static void
print_event (acc_prof_info *info, acc_event_info *event, acc_api_info *api)
{
  printf ("%d ", info->event_type);
  if (info->event_type != acc_ev_enqueue_launch_start)
    return;
  const size_t *gangs = event->launch_event.num_gangs_per_dim;
  size_t product = 1;
  for (size_t dimension = 1; dimension <= gangs[0]; dimension++)
    {
      printf ("x%zu ", gangs[dimension]);
      product *= gangs[dimension];
    }
  if (product != event->launch_event.num_gangs)
    printf ("wrong ");
}

void
acc_register_library (acc_prof_reg add, acc_prof_reg remove,
                      acc_prof_lookup_func look_up)
{
  printf ("tool ");
  acc_prof_register (acc_ev_device_init_start, print_event, acc_reg);
  for (int event = acc_ev_enter_data_start; event <= acc_ev_enqueue_launch_end;
       event++)
    add (event, print_event, acc_reg);
  add (acc_ev_wait_start, print_event, acc_reg);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
