/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Show that a nest's arrays do not overlap, by a test before the launch.

   A load may then pass the stores to other arrays, and what the nest only reads
   may come through the read-only cache.  The test is made only where some load
   would otherwise wait for such a store.  */

#include "schedule/planner.h"

bool
keep_separate (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  if (plan->is_separate)
    return true;
  if (!planner->facts[plan->top].is_plain
      || !planner->schedule->in.is_enabled ("separation"))
    return false;
  struct verdict verdict = analysis_separate (planner->model, plan->top);
  if (!verdict_affordable (planner, &verdict))
    return false;
  verdict_adopt (planner, &verdict);
  return plan->is_separate = true;
}

/* Whether a thread may come to LOAD after STORE.  */
static bool
may_follow (const struct planner *planner, int load, int store)
{
  const struct model *model = planner->model;
  for (int loop = model->accesses[store].loop; loop >= planner->plan->top;
       loop = model->loops[loop].parent)
    if (!planner->plan->loops[loop].in_band
        && access_is_in (planner, load, loop))
      return true;
  return store < load;
}

static bool
is_plain_global (const struct planner *planner, int access)
{
  return access_is_in (planner, access, planner->plan->top)
         && planner->schedule->in.bases[planner->model->accesses[access].base]
                .is_global
         && !planner->plan->accesses[access].kind
         && !is_kept_element (planner, access);
}

void
separation_plan (struct planner *planner)
{
  const struct model_access *all = planner->model->accesses;
  int count = planner->plan->access_count;
  for (int store = 0; store < count; store++)
    if (all[store].is_write && is_plain_global (planner, store))
      for (int load = 0; load < count; load++)
        if (!all[load].is_write && all[load].base != all[store].base
            && may_follow (planner, load, store)
            && is_plain_global (planner, load))
          {
            keep_separate (planner);
            return;
          }
}
