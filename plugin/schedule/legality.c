/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which loops may run in parallel: the user's word, else the analysis's.  */

#include "schedule/planner.h"

/* A loop that is surely shorter than this is not worth a launch.  */
enum
{
  LAUNCH_MINIMUM = 32
};

struct planner
planner_new (struct schedule *schedule, struct kernel_plan *plan,
             bool may_guard)
{
  return (struct planner){ schedule, schedule->in.model, schedule->in.loops,
                           plan,     may_guard,          false,
                           false };
}

bool
loop_encloses (const struct model *model, int outer, int inner)
{
  while (inner > outer)
    inner = model->loops[inner].parent;
  return inner == outer;
}

bool
loop_is_inside (const struct planner *planner, int loop, int outer)
{
  return loop < planner->model->loop_count
         && loop_encloses (planner->model, outer, loop);
}

int
own_size (const struct planner *planner, int loop)
{
  int size = planner->facts[loop].size;
  for (int child = planner->schedule->first_child[loop]; child;
       child = planner->schedule->next_sibling[child])
    size -= planner->facts[child].size;
  return size;
}

bool
is_threads_leaf (const struct planner *planner, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (!plan->loops[inner].in_band || plan->loops[inner].band.size
        || plan->loops[inner].bound
        || (plan->style != STYLE_FLAT && plan->style != STYLE_TILED)
        || planner->facts[plan->top].has_last_values)
      return false;
  return true;
}

bool
access_is_in (const struct planner *planner, int access, int loop)
{
  return !planner->schedule->in.accesses[access].is_note
         && loop_encloses (planner->model, loop,
                           planner->model->accesses[access].loop);
}

const struct expr *
both (struct model *model, const struct expr *left, const struct expr *right)
{
  if (!left || !right || left == right)
    return left ? left : right;
  return expr_binary (model, EXPR_AND, left, right);
}

bool
verdict_usable (const struct planner *planner, const struct verdict *verdict)
{
  const struct expr *assumptions = planner->schedule->in.assumptions;
  if (assumptions && assumptions->kind == EXPR_CONSTANT && !assumptions->value)
    return false;
  return verdict->kind == VERDICT_INDEPENDENT
         && (planner->may_guard || (!verdict->guard && !assumptions));
}

void
verdict_adopt (struct planner *planner, const struct verdict *verdict)
{
  struct kernel_plan *plan = planner->plan;
  const struct expr *assumptions = planner->schedule->in.assumptions;
  plan->guard = both (planner->model, plan->guard,
                      both (planner->model, assumptions, verdict->guard));
  plan->tests_overlap |= verdict->guard_tests_overlap;
  plan->tests_sizes |= verdict->guard_tests_sizes || assumptions;
}

bool
verdict_affordable (const struct planner *planner,
                    const struct verdict *verdict)
{
  return verdict_usable (planner, verdict)
         && !(planner->is_frugal && verdict->guard);
}

bool
keep_disjoint (struct planner *planner, int loop)
{
  struct kernel_plan before = *planner->plan;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, loop))
      {
        struct verdict verdict = analysis_undisturbed (
            planner->model, index, loop, planner->plan->top);
        if (!verdict_affordable (planner, &verdict))
          {
            *planner->plan = before;
            return false;
          }
        verdict_adopt (planner, &verdict);
      }
  return true;
}

bool
keep_unchanged (struct planner *planner, int read)
{
  const struct model_access *all = planner->model->accesses;
  int top = planner->plan->top;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (all[index].is_write && all[index].base == all[read].base
        && access_is_in (planner, index, top))
      return false;
  struct verdict verdict
      = analysis_undisturbed (planner->model, read, top, top);
  if (!verdict_affordable (planner, &verdict))
    return false;
  verdict_adopt (planner, &verdict);
  return true;
}

/* Private copies of an array need its bounds before the kernel starts.  */
static bool
privatisations_possible (const struct planner *planner, int loop,
                         const struct verdict *verdict)
{
  for (int index = 0; index < verdict->privatisation_count; index++)
    {
      const struct privatisation *privatisation
          = &verdict->privatisations[index];
      if (privatisation->kind == PRIVATISATION_REDUCE_ELEMENT)
        continue;
      if (loop != planner->plan->top
          || !analysis_footprint (planner->model, privatisation->base, loop)
                  .low)
        return false;
    }
  return verdict->privatisation_count <= ELEMENT_LIMIT;
}

bool
may_overrule_seq (const struct planner *planner, int loop)
{
  const struct loop_facts *facts = &planner->facts[loop];
  return planner->plan->overrules_seq && loop != planner->plan->top
         && facts->obstacle == OBSTACLE_SEQ && facts->is_only_seq
         && facts->is_plain && !facts->has_results;
}

bool
may_run_parallel (const struct planner *planner, int loop,
                  struct verdict *verdict)
{
  *verdict = (struct verdict){ .kind = VERDICT_INDEPENDENT };
  if (may_overrule_seq (planner, loop))
    {
      *verdict = analysis_loop (planner->model, loop, planner->plan->top);
      return verdict_usable (planner, verdict) && !verdict->privatisation_count;
    }
  if (planner->facts[loop].obstacle)
    return false;
  if (loop == planner->schedule->inspected)
    return true;
  if (planner->facts[loop].is_asserted)
    {
      if (loop == planner->plan->top)
        *verdict = analysis_scratch (planner->model, loop);
      return true;
    }
  *verdict = analysis_loop (planner->model, loop, planner->plan->top);
  if (planner->facts[loop].trusts_calls)
    verdict->guard = both (planner->model, verdict->guard,
                           planner->schedule->in.calls_contained);
  return verdict_usable (planner, verdict)
         && privatisations_possible (planner, loop, verdict);
}

static bool
is_short (const struct planner *planner, int loop)
{
  const struct expr *count = planner->model->loops[loop].count;
  return count && count->kind == EXPR_CONSTANT && count->value < LAUNCH_MINIMUM
         && !planner->facts[loop].has_directive
         && !planner->schedule->first_child[loop];
}

static bool
may_run_in_order (const struct planner *planner, int loop)
{
  if (!planner->facts[loop].is_ordered || is_short (planner, loop))
    return false;
  struct kernel_plan trial;
  struct planner inner = start_plan (planner->schedule, &trial, STYLE_ORDERED,
                                     loop, planner->may_guard);
  return ordered_plan (&inner, false);
}

/* Whether a loop inside LOOP is worth a launch of its own.  */
bool
holds_parallel_loop (const struct planner *planner, int loop)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      struct kernel_plan trial = { .top = child };
      struct planner inner = *planner;
      struct verdict verdict;
      inner.plan = &trial;
      if ((!is_short (planner, child)
           && may_run_parallel (&inner, child, &verdict))
          || may_run_in_order (planner, child)
          || holds_parallel_loop (planner, child))
        return true;
    }
  return false;
}

enum loop_obstacle
schedule_obstacle (struct schedule *schedule, int loop, struct verdict *verdict)
{
  struct kernel_plan trial = { .top = loop };
  struct planner planner = planner_new (schedule, &trial, true);
  if (may_run_parallel (&planner, loop, verdict))
    return is_short (&planner, loop) ? OBSTACLE_SHORT : OBSTACLE_NONE;
  if (may_run_in_order (&planner, loop))
    return OBSTACLE_NONE;
  if (planner.facts[loop].is_ordered && is_short (&planner, loop))
    return OBSTACLE_SHORT;
  if (planner.facts[loop].obstacle)
    return planner.facts[loop].obstacle;
  return verdict->kind == VERDICT_TOO_COSTLY ? OBSTACLE_COST
                                             : OBSTACLE_DEPENDENCE;
}
