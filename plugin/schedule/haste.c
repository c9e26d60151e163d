/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the loops that may first run without the tests for a rare case.

   C's complex product has a test and a call in it, and an inferred sum has to
   watch for overflow.  A loop that stores nothing can put all such tests off
   until it ends, and then run again if need be.  */

#include "schedule/planner.h"

static bool
may_run_twice (const struct planner *planner, int loop)
{
  for (int inner = loop; loop_is_inside (planner, inner, loop); inner++)
    {
      const struct loop_plan *planned = &planner->plan->loops[inner];
      if (planned->in_band || planned->band.size || planned->chunk)
        return false;
    }
  return planner->model->loops[loop].count && only_reads (planner, loop);
}

static void
plan_inside (struct planner *planner, int loop)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    if (planner->facts[child].has_careful_product
        && may_run_twice (planner, child))
      planner->plan->loops[child].is_hasty = true;
    else
      plan_inside (planner, child);
}

static bool
may_resum (const struct planner *planner, int loop)
{
  const struct loop_plan *planned = &planner->plan->loops[loop];
  return planned->in_band && planned->band.size == 1 && !planned->keeps_order
         && loop != planner->plan->split_loop && !planned->element_count
         && !planned->privatisation_count
         && !planner->schedule->first_child[loop]
         && !planner->facts[loop].has_last_values && only_reads (planner, loop);
}

void
haste_plan (struct planner *planner)
{
  int top = planner->plan->top;
  for (int loop = top + 1; loop_is_inside (planner, loop, top); loop++)
    planner->plan->loops[loop].may_resum = may_resum (planner, loop);
  if (planner->plan->style != STYLE_CHUNKS
      && planner->schedule->in.is_enabled ("complex"))
    plan_inside (planner, planner->plan->top);
}
