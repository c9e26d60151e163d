/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Plan a test for a loop whose iterations take their ranges from a table.

   The analysis cannot know that "force[first[box] + i]" is another range for
   each box.  A kernel can: it follows each iteration as far as the loops whose
   ranges it can tell, and checks that those ascend.  One launch then takes the
   place of one for each inner loop.  */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/tree.h"

enum
{
  /* Fewer launches than this cost no more than the test.  */
  LEAST_INSPECTED = 8
};

/* Whether the analysis can bound what LOOP touches of BASE.  */
static bool
is_bounded (struct model *model, int base, int loop)
{
  const struct expr *low = analysis_footprint (model, base, loop).low;
  return low && low != model->bases[base].low;
}

/* Mark the outermost loops inside LOOP that the test need not enter.  Return
   false if it would have to run an innermost loop, and so take as long as the
   nest.  */
static bool
summarise_inside (struct planner *planner, int loop)
{
  const struct schedule *schedule = planner->schedule;
  struct kernel_plan *plan = planner->plan;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      bool is_known = planner->model->loops[child].count;
      for (int index = 0; index < plan->suspect_count; index++)
        is_known &= is_bounded (planner->model, plan->suspects[index], child);
      plan->loops[child].is_summarised = is_known;
      if (!is_known && !summarise_inside (planner, child))
        return false;
    }
  return schedule->first_child[loop];
}

/* List the bases that the nest writes at places which only its data tell, and
   mark in INCLUDED the accesses to all others.  */
static bool
find_suspects (struct planner *planner, char *included)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  char *is_seen = schedule_allocate (planner->schedule, model->base_count, 1);
  for (int access = 0; access < plan->access_count; access++)
    included[access] = true;
  for (int store = 0; store < plan->access_count; store++)
    {
      int base = model->accesses[store].base;
      if (!model->accesses[store].is_write || is_seen[base]
          || !access_is_in (planner, store, plan->top))
        continue;
      is_seen[base] = true;
      if (!planner->schedule->in.bases[base].is_global
          || is_bounded (model, base, plan->top))
        continue;
      if (plan->suspect_count == SUSPECT_LIMIT)
        return false;
      plan->suspects[plan->suspect_count++] = base;
      for (int access = 0; access < plan->access_count; access++)
        if (model->accesses[access].base == base
            && access_is_in (planner, access, plan->top))
          {
            included[access] = false;
            if (!model->accesses[access].offset
                || planner->schedule->in.accesses[access].may_recur)
              return false;
          }
    }
  return plan->suspect_count;
}

const struct kernel_plan *
inspection_plan (struct schedule *schedule, int top)
{
  struct model *model = schedule->in.model;
  const struct loop_facts *facts = &schedule->in.loops[top];
  if (facts->obstacle || facts->is_asserted || !facts->is_plain
      || !schedule->first_child[top] || schedule->in.has_sizes
      || !schedule->in.is_enabled ("inspection"))
    return NULL;
  struct kernel_plan *plan = schedule_allocate (schedule, 1, sizeof *plan);
  struct planner planner = start_plan (schedule, plan, STYLE_FLAT, top, true);
  char *included = schedule_allocate (schedule, model->access_count, 1);
  if (!find_suspects (&planner, included) || !summarise_inside (&planner, top)
      || !keep_separate (&planner))
    return NULL;
  struct verdict others = analysis_part (model, top, included);
  if (!verdict_usable (&planner, &others))
    return NULL;
  verdict_adopt (&planner, &others);
  plan->strategy = "inspection";
  plan->loops[top].band = (struct band){ { top }, 1, LEVELS_ALL };
  plan->loops[top].in_band = true;
  if (schedule->in.is_enabled ("thresholds"))
    plan->prefer = AT_MOST (LEAST_INSPECTED, model->loops[top].count);
  return plan_tree_build (schedule, plan, false, false);
}
