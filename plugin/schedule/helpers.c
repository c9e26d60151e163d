/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each of a few heavy iterations a warp, whatever its clauses say.

   The warp shares those inner loops whose results do not depend on that: sums
   still take their terms in order, and additions of one to an array give the
   same bits in any order.  */

#include "schedule/planner.h"

bool
only_tallies (const struct planner *planner, int loop)
{
  const struct schedule_input *in = &planner->schedule->in;
  const struct model_access *all = planner->model->accesses;
  bool found = false;
  for (int store = 0; store < in->access_count; store++)
    if (all[store].is_write && access_is_in (planner, store, loop))
      {
        /* One element for all iterations is a reduction's business.  */
        if (all[store].offset
            && !expr_varies (planner->model, all[store].offset, loop))
          return false;
        found = true;
        for (int other = 0; other < in->access_count; other++)
          if (all[other].base == all[store].base
              && access_is_in (planner, other, loop)
              && !(in->accesses[other].is_tally
                   && in->bases[all[other].base].is_global
                   && all[other].bytes == all[store].bytes))
            return false;
      }
  return found;
}

/* Put LOOP on the lanes if that is safe, and its iterations are worth it.  */
static bool
share_loop (struct planner *planner, int loop)
{
  const struct schedule_input *in = &planner->schedule->in;
  const struct loop_facts *facts = &planner->facts[loop];
  struct kernel_plan *plan = planner->plan;
  if (facts->obstacle || planner->schedule->first_child[loop]
      || (facts->has_results && !facts->has_single_terms)
      || (facts->arithmetic < machine.light_statements / 2
          && in->is_enabled ("thresholds")))
    return false;
  struct verdict verdict;
  if (only_tallies (planner, loop) && keep_separate (planner))
    {
      for (int access = 0; access < in->access_count; access++)
        if (in->accesses[access].is_tally
            && access_is_in (planner, access, loop))
          plan->accesses[access]
              = (struct access_plan){ ACCESS_TALLIED, loop, 0 };
    }
  else if (!facts->is_asserted && may_run_parallel (planner, loop, &verdict)
           && !verdict.privatisation_count)
    verdict_adopt (planner, &verdict);
  else
    return false;
  plan->loops[loop].band = (struct band){ .loops = { loop }, .size = 1 };
  plan->loops[loop].in_band = true;
  plan->loops[loop].keeps_order = facts->has_results;
  band_assign (planner, loop, LEVEL_VECTOR, LEVEL_VECTOR);
  return true;
}

/* Whether the lanes may all run LOOP without waiting for each other, since none
   can see what another stores.  */
static bool
is_blind (const struct planner *planner, int loop)
{
  for (int access = 0; access < planner->plan->access_count; access++)
    if (access_is_in (planner, access, loop)
        && !planner->model->accesses[access].is_write)
      return false;
  return !planner->schedule->first_child[loop];
}

bool
propose_helpers (struct planner *planner)
{
  const struct schedule *schedule = planner->schedule;
  struct kernel_plan *plan = planner->plan;
  int bottom;
  if (schedule->in.has_sizes || schedule->in.loop_lanes
      || !planner->facts[plan->top].may_vectorise
      || !schedule->first_child[plan->top]
      || !band_form (planner, plan->top, &bottom)
      || plan->loops[plan->top].privatisation_count
      || levels_asked_below (planner, bottom))
    return false;
  band_assign (planner, plan->top, LEVEL_GANG | LEVEL_WORKER, LEVELS_ALL);
  for (int loop = schedule->first_child[bottom]; loop;
       loop = schedule->next_sibling[loop])
    if (share_loop (planner, loop))
      plan->has_helpers = true;
    else if (is_blind (planner, loop))
      plan->loops[loop].free_levels = 0;
  plan->lanes = WARP_SIZE;

  /* Plain rows serve where no clause and no tally is in their way.  */
  bool is_new = planner->facts[bottom].levels & LEVEL_VECTOR;
  for (int access = 0; access < plan->access_count; access++)
    is_new |= plan->accesses[access].kind == ACCESS_TALLIED;
  return plan->has_helpers && is_new;
}
