/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the loops that may first try the plain formula for complex products.

   C's own has a test and a call in it, which cut a loop into pieces.  A loop
   that stores nothing can put all its tests off until it ends.  */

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

void
haste_plan (struct planner *planner)
{
  if (planner->schedule->in.is_enabled ("complex"))
    plan_inside (planner, planner->plan->top);
}
