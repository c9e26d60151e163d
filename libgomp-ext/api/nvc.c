/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines that nvc adds to the standard's.  */

#include "include/acc_prof.h"
#include "device/pool.h"
#include "data/present.h"

size_t
acc_get_memory (void)
{
  return acc_get_property (0, acc_device_current, acc_property_memory);
}

size_t
acc_get_free_memory (void)
{
  return acc_get_property (0, acc_device_current, acc_property_free_memory);
}

static void
on_own_memory (void (*work) (struct action *action))
{
  struct action action;
  if (!action_begin (&action, NULL, NULL, acc_construct_runtime_api,
                     acc_async_sync))
    return;
  work (&action);
  action_end (&action);
}

void
acc_clear_freelists (void)
{
  on_own_memory (pool_trim);
}

void
acc_present_dump (void)
{
  on_own_memory (present_print);
}

static void (*_Atomic error_routine) (char *);

static void
call_error_routine (acc_prof_info *info, acc_event_info *event,
                    acc_api_info *api)
{
  (void)info;
  (void)api;
  void (*routine) (char *) = error_routine;
  if (routine)
    routine ((char *)event->error_event.error_message);
}

/* Programs declare this themselves, as they must for nvc.  */
void acc_set_error_routine (void (*routine) (char *));

void
acc_set_error_routine (void (*routine) (char *))
{
  error_routine = routine;
  acc_prof_register (acc_ev_error, call_error_routine, acc_reg);
}
