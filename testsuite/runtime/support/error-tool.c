/* A tool that prints the code of each error.  */

#include "include/acc_callback.h"

#include <stdio.h>

static void
print_code (acc_callback_info *info, acc_event_info *event, acc_api_info *api)
{
  fprintf (stderr, "error code %d\n", event->error_event.error_code);
}

void
acc_register_library (acc_prof_reg add, acc_prof_reg remove,
                      acc_prof_lookup_func look_up)
{
  add (acc_ev_error, print_code, acc_reg);
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
