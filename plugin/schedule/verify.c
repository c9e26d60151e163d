/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Check a finished plan's tree against the model's dependences.

   Each decision is looked up again in the analysis, whichever strategy or pass
   made it, and the plan's guard has to hold all that the answer rests on.  */

#include "schedule/planner.h"
#include "schedule/tree.h"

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
  const struct plan_tree *tree = planner->plan->tree;
  FOR_EACH_CHILD (buffer, tree->sequences[head], NODE_BUFFER)
    if (needed->kind == PRIVATISATION_REDUCE_ELEMENT
        && buffer->use == BUFFER_ELEMENT
        && planner->model->accesses[buffer->item].base == needed->base)
      return true;
  FOR_EACH_CHILD (buffer, tree->bands[head], NODE_BUFFER)
    if ((buffer->use == BUFFER_SUMS || buffer->use == BUFFER_SCRATCH)
        && buffer->item == needed->base)
      return true;
  return false;
}

static bool
is_member (const struct kernel_plan *plan, int loop)
{
  return plan->tree->sequences[loop]->order == ORDER_MEMBER;
}

/* LOOP is in the band at HEAD.  */
static const char *
member_fault (const struct planner *planner, int head, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[loop];
  struct model *model = planner->model;
  enum band_spread spread = plan->tree->bands[head]->spread;
  if (!loop_encloses (model, head, loop) || !is_member (plan, loop))
    return "a band lists a loop that is not in it";
  if (spread == SPREAD_TICKETS
          ? !facts->is_ordered
          : facts->obstacle && !may_overrule_seq (planner, loop))
    return "a loop with an obstacle is in a band";

  int skipped = 0;
  for (int outer = model->loops[loop].parent; outer >= head;
       outer = model->loops[outer].parent)
    {
      if (!planner->facts[outer].is_bare)
        return "a band repeats code that has an effect";
      skipped = is_member (plan, outer) ? skipped : outer;
    }
  if (skipped)
    return rests_on (planner,
                     analysis_interchange (model, loop, skipped, plan->top))
               ? NULL
               : "a loop is moved across a dependence";
  if (spread == SPREAD_DRY || (plan->is_inspected && loop == plan->top)
      || (facts->is_asserted && spread != SPREAD_TICKETS))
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

/* Whether NODE is of KIND, and takes in the threads of LEVELS.  */
static bool
covers (const struct plan_node *node, enum node_kind kind, unsigned levels)
{
  return node && node->kind == kind && !(levels & ~node->levels);
}

/* The bands around NODE have the levels TAKEN.  */
static const char *
band_fault (const struct planner *planner, const struct plan_node *node,
            unsigned taken)
{
  const struct kernel_plan *plan = planner->plan;
  if (taken & node->levels && plan->style != STYLE_CHUNKS)
    return "two nested bands have one level";
  /* The threads of a block that go on together after it.  */
  unsigned together = node->loop == plan->top || plan->tree->is_for_cpu
                          ? 0
                          : node->levels & LEVELS_BLOCK;
  if (together
      && !(covers (node->children, NODE_BARRIER, together)
           && covers (node->last_child, NODE_BARRIER, together)))
    return "threads do not meet around a band that they share";
  if (node->spread != SPREAD_DRY
      && !covers (plan_next (node->children, NODE_COLLECTIVE), NODE_COLLECTIVE,
                  together))
    return "a band's results are not combined";
  if (node->spread == SPREAD_BALANCED && !rows_may_be_put_off (planner))
    return "a row that may run twice could do harm";
  const struct band *band = &plan->loops[node->loop].band;
  const char *fault = NULL;
  for (int place = 0; place < band->size && !fault; place++)
    fault = member_fault (planner, node->loop, band->loops[place]);
  return fault;
}

static bool
is_listed (const struct planner *planner, int loop)
{
  for (int head = loop; head > 0; head = planner->model->loops[head].parent)
    for (int place = 0; place < planner->plan->loops[head].band.size; place++)
      if (planner->plan->loops[head].band.loops[place] == loop)
        return planner->plan->tree->bands[head];
  return false;
}

static const char *
sequence_fault (const struct planner *planner, const struct plan_node *node)
{
  int loop = node->loop;
  const struct loop_plan *plan = &planner->plan->loops[loop];
  const struct loop_facts *facts = &planner->facts[loop];
  bool is_shared = node->order == ORDER_MEMBER;
  if (is_shared && !is_listed (planner, loop))
    return "a parallel loop is in no band";
  if (plan->jam > 1 && !(is_shared && facts->may_interleave))
    return "iterations that cannot run in step do";
  if ((plan->vectorise && !facts->may_vectorise)
      || (plan->strip && !(plan->vectorise && is_shared)))
    return "a loop that cannot be vectorised is";
  if ((plan->unroll || plan->chunk)
      && (is_shared || !planner->model->loops[loop].count))
    return "a loop that is parallel, or has no count, is unrolled";
  if (plan->keeps_order && !facts->has_single_terms)
    return "a sum that has to keep its order is grouped";
  if ((plan->is_hasty || plan->may_resum) && !only_reads (planner, loop))
    return "a loop that stores may run twice";
  return NULL;
}

/* Whether the element that STORE keeps in a register throughout SEQUENCE is a
   reduction there, or is touched by nothing else.  */
static bool
may_keep (const struct planner *planner, const struct plan_node *sequence,
          int store)
{
  if (sequence->order == ORDER_MEMBER)
    return planner->model->accesses[store].update;
  return rests_on (planner,
                   analysis_undisturbed (planner->model, store, sequence->loop,
                                         planner->plan->top));
}

static bool
has_stage (const struct plan_node *sequence, int load)
{
  FOR_EACH_CHILD (buffer, sequence, NODE_BUFFER)
    if (buffer->use == BUFFER_STAGE && buffer->item == load)
      return sequence->order == ORDER_STAGED;
  return false;
}

/* The first fault below PARENT.  The bands so far have the levels TAKEN.  */
static const char *
fault_below (const struct planner *planner, const struct plan_node *parent,
             unsigned taken)
{
  const char *fault = NULL;
  for (const struct plan_node *node = parent->children; node && !fault;
       node = node->next)
    {
      if (node->kind == NODE_SEQUENCE)
        fault = sequence_fault (planner, node);
      else if (node->kind == NODE_BAND)
        fault = band_fault (planner, node, taken);
      else if (node->kind == NODE_BUFFER && node->use == BUFFER_ELEMENT
               && !may_keep (planner, parent, node->item))
        fault = "an element that others may touch is kept in a register";
      else if (node->kind == NODE_STATEMENT && node->treatment == ACCESS_STAGED
               && !has_stage (parent, node->item))
        fault = "a load is from a stage that nothing fills";
      if (!fault)
        fault = fault_below (planner, node, taken | node->levels);
    }
  return fault;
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
  for (int loop = 1; loop < model->loop_count; loop++)
    if (plan->loops[loop].in_band && !plan->tree->sequences[loop])
      return "a loop outside the kernel is in a band";
  return fault_below (&planner, plan->tree->root, 0);
}
