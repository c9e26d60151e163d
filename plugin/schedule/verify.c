/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Check a finished plan against the model's dependences.

   Each decision is looked up again in the analysis, whichever strategy or pass
   made it, and the plan's guard has to hold all that the answer rests on.  */

#include "schedule/planner.h"

/* Whether GUARD has each of the tests that NEEDED joins.  */
static bool
implies (const struct expr *guard, const struct expr *needed)
{
  if (!needed || needed == guard
      || (needed->kind == EXPR_CONSTANT && needed->value))
    return true;
  if (needed->kind == EXPR_AND)
    return implies (guard, needed->operands[0])
           && implies (guard, needed->operands[1]);
  return guard
         && ((guard->kind == EXPR_CONSTANT && !guard->value)
             || (guard->kind == EXPR_AND
                 && (implies (guard->operands[0], needed)
                     || implies (guard->operands[1], needed))));
}

static bool
rests_on (const struct planner *planner, struct verdict verdict)
{
  return verdict.kind == VERDICT_INDEPENDENT
         && implies (planner->plan->guard, verdict.guard)
         && implies (planner->plan->guard, planner->schedule->in.assumptions);
}

/* Whether the band at HEAD gives each thread a copy of what NEEDED names.  */
static bool
provides (const struct planner *planner, int head,
          const struct privatisation *needed)
{
  const struct loop_plan *plan = &planner->plan->loops[head];
  for (int index = 0; index < plan->element_count; index++)
    if (needed->kind == PRIVATISATION_REDUCE_ELEMENT
        && planner->model->accesses[plan->elements[index]].base == needed->base)
      return true;
  for (int index = 0; index < plan->privatisation_count; index++)
    if (plan->privatisations[index].base == needed->base
        && plan->privatisations[index].kind != PRIVATISATION_REDUCE_ELEMENT)
      return true;
  return false;
}

/* LOOP is in the band at HEAD.  */
static const char *
member_fault (const struct planner *planner, int head, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[loop];
  struct model *model = planner->model;
  if (!plan->loops[loop].in_band || !loop_encloses (model, head, loop))
    return "a band lists a loop that is not in it";
  if (plan->style == STYLE_ORDERED
          ? !facts->is_ordered
          : facts->obstacle && !may_overrule_seq (planner, loop))
    return "a loop with an obstacle is in a band";

  int skipped = 0;
  for (int outer = model->loops[loop].parent; outer >= head;
       outer = model->loops[outer].parent)
    {
      if (!planner->facts[outer].is_bare)
        return "a band repeats code that has an effect";
      skipped = plan->loops[outer].in_band ? skipped : outer;
    }
  if (skipped)
    return rests_on (planner,
                     analysis_interchange (model, loop, skipped, plan->top))
               ? NULL
               : "a loop is moved across a dependence";
  if (plan->suspect_count || (plan->is_inspected && loop == plan->top)
      || (facts->is_asserted && plan->style != STYLE_ORDERED))
    return NULL;

  if (plan->has_helpers && plan->is_separate && only_tallies (planner, loop))
    return NULL;

  struct verdict verdict = analysis_loop (model, loop, plan->top);
  if (!rests_on (planner, verdict)
      || (facts->trusts_calls
          && !implies (plan->guard, planner->schedule->in.calls_contained)))
    return "a loop that may carry a dependence is in a band";
  for (int index = 0; index < verdict.privatisation_count; index++)
    if (!provides (planner, head, &verdict.privatisations[index]))
      return "threads share data that has to be private";
  return NULL;
}

static const char *
band_fault (const struct planner *planner, int head)
{
  const struct loop_plan *loops = planner->plan->loops;
  const struct band *band = &loops[head].band;
  for (int outer = planner->model->loops[head].parent;
       outer > 0 && planner->plan->style != STYLE_CHUNKS;
       outer = planner->model->loops[outer].parent)
    if (loops[outer].band.levels & band->levels)
      return "two nested bands have one level";
  const char *fault = NULL;
  for (int place = 0; place < band->size && !fault; place++)
    fault = member_fault (planner, head, band->loops[place]);
  return fault;
}

static bool
is_listed (const struct planner *planner, int loop)
{
  for (int head = loop; head > 0; head = planner->model->loops[head].parent)
    for (int place = 0; place < planner->plan->loops[head].band.size; place++)
      if (planner->plan->loops[head].band.loops[place] == loop)
        return true;
  return false;
}

static const char *
loop_fault (const struct planner *planner, int loop)
{
  const struct loop_plan *plan = &planner->plan->loops[loop];
  const struct loop_facts *facts = &planner->facts[loop];
  if (plan->in_band && !is_listed (planner, loop))
    return "a parallel loop is in no band";
  if (plan->jam > 1 && !(plan->in_band && facts->may_interleave))
    return "iterations that cannot run in step do";
  if ((plan->vectorise && !facts->may_vectorise)
      || (plan->strip && !(plan->vectorise && plan->in_band)))
    return "a loop that cannot be vectorised is";
  if ((plan->unroll || plan->chunk)
      && (plan->in_band || !planner->model->loops[loop].count))
    return "a loop that is parallel, or has no count, is unrolled";
  if (plan->keeps_order && !facts->has_single_terms)
    return "a sum that has to keep its order is grouped";
  if ((plan->is_hasty || plan->may_resum) && !only_reads (planner, loop))
    return "a loop that stores may run twice";
  for (int index = 0; index < plan->element_count; index++)
    if (plan->in_band
            ? !planner->model->accesses[plan->elements[index]].update
            : !rests_on (planner, analysis_undisturbed (
                                      planner->model, plan->elements[index],
                                      loop, planner->plan->top)))
      return "an element that others may touch is kept in a register";
  return plan->band.size ? band_fault (planner, loop) : NULL;
}

const char *
plan_fault (struct schedule *schedule, const struct kernel_plan *plan)
{
  struct kernel_plan copy = *plan;
  struct planner planner = planner_new (schedule, &copy, true);
  struct model *model = planner.model;
  if (plan->guard && expr_varies (model, plan->guard, plan->top))
    return "the guard is not known before the launch";
  if (plan->is_separate
      && !rests_on (&planner, analysis_separate (model, plan->top)))
    return "bases that may overlap are taken to be apart";
  const char *fault = NULL;
  for (int loop = 1; loop < model->loop_count && !fault; loop++)
    if (loop_encloses (model, plan->top, loop))
      fault = loop_fault (&planner, loop);
    else if (plan->loops[loop].in_band)
      fault = "a loop outside the kernel is in a band";
  return fault;
}
