/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether neighbouring nests can share a kernel.

   Each thread then runs the same iteration of all of them, so what one nest
   leaves for the next never makes the trip through memory.  */

#include "schedule/planner.h"

enum
{
  /* Shorter nests gain too little to give up their own lines in a trace.  */
  FUSED_ITERATIONS = 16384,
  FUSED_SIZE = 400
};

int
schedule_fusible_depth (struct schedule *schedule, int top)
{
  struct kernel_plan trial = { .top = top };
  struct planner planner = planner_new (schedule, &trial, true);
  const struct loop_facts *facts = planner.facts;
  if (!facts[top].may_vectorise || facts[top].has_last_values)
    return 0;
  int bottom = top;
  for (struct verdict verdict;; bottom++)
    {
      if (!may_run_parallel (&planner, bottom, &verdict)
          || verdict.privatisation_count
          || expr_varies (planner.model, planner.model->loops[bottom].count,
                          top))
        return 0;
      if (!schedule->first_child[bottom])
        break;
      if (!facts[bottom].is_tight)
        return 0;
    }
  for (int index = 0; index < schedule->in.access_count; index++)
    if (access_is_in (&planner, index, top)
        && planner.model->accesses[index].loop != bottom)
      return 0;
  for (int loop = top; loop < bottom; loop++)
    if (lane_cost (&planner, loop, top) < lane_cost (&planner, bottom, top))
      return 0;
  return bottom - top + 1;
}

static bool
share_a_base (const struct planner *planner, int first, int second)
{
  const struct model_access *all = planner->model->accesses;
  int total = planner->schedule->in.access_count;
  for (int one = 0; one < total; one++)
    for (int other = one; other < total && access_is_in (planner, one, first);
         other++)
      if (all[one].base == all[other].base
          && access_is_in (planner, other, second))
        return true;
  return false;
}

/* Make the plan rely on FIRST and SECOND having one count, if that is
   likely.  */
static bool
match_loops (struct planner *planner, int first, int second, bool are_related)
{
  struct model *model = planner->model;
  const struct loop_facts *facts = planner->facts;
  const struct expr *one = model->loops[first].count,
                    *other = model->loops[second].count;
  const struct expr *gap
      = expr_typical (model, expr_binary (model, EXPR_SUBTRACT, one, other));
  /* The fused loop has the first one's directive.  */
  if ((gap->kind == EXPR_CONSTANT ? gap->value != 0 : !are_related)
      || facts[first].levels != facts[second].levels
      || facts[second].is_asserted > facts[first].is_asserted)
    return false;
  if (expr_simplify (model, one) != expr_simplify (model, other))
    planner->plan->guard = both (model, planner->plan->guard,
                                 expr_binary (model, EXPR_EQUAL, one, other));
  if (facts[first].is_asserted && !facts[second].is_asserted)
    {
      struct verdict verdict = analysis_loop (
          model, second, second - (first - planner->plan->top));
      verdict_adopt (planner, &verdict);
    }
  return true;
}

const struct expr *
schedule_fusion (struct schedule *schedule, const int *nests, int count,
                 int depth)
{
  struct kernel_plan trial = { .top = nests[0] };
  struct planner planner = planner_new (schedule, &trial, true);
  struct model *model = planner.model;
  int last = nests[count - 1], size = planner.facts[last].size;
  bool are_related = false;
  for (int index = 0; index < count - 1; index++)
    {
      struct verdict verdict
          = analysis_fusion (model, nests[index], last, depth);
      if (!verdict_usable (&planner, &verdict))
        return NULL;
      verdict_adopt (&planner, &verdict);
      size += planner.facts[nests[index]].size;
      are_related |= share_a_base (&planner, nests[index], last);
    }
  const struct expr *iterations = expr_constant (model, 1);
  for (int level = 0; level < depth; level++)
    {
      if (size > FUSED_SIZE
          || !match_loops (&planner, nests[0] + level, last + level,
                           are_related))
        return NULL;
      iterations = expr_binary (model, EXPR_MULTIPLY, iterations,
                                model->loops[nests[0] + level].count);
    }
  int least = schedule->in.is_enabled ("thresholds") ? FUSED_ITERATIONS : 0;
  return both (model, trial.guard,
               expr_binary (model, EXPR_LESS_EQUAL,
                            expr_constant (model, least), iterations));
}
