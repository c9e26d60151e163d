/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a gang routine's result can depend on how many gangs run it.

   A construct with no num_gangs has the meaning that it has with one gang.  The
   gangs in a routine cannot wait for each other, so they share it only where
   none needs what another does.  */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/tree.h"
#include "schedule/rewrites.h"

/* The outermost loop around LOOP, or itself, that the gangs share; else 0.  */
static int
gang_loop_of (const struct model *model, const struct kernel_plan *plan,
              int loop)
{
  int found = 0;
  for (; loop > 0; loop = model->loops[loop].parent)
    if (plan->loops[loop].band.levels & LEVEL_GANG)
      found = loop;
  return found;
}

/* Whether different iterations of LOOP write the same memory through ACCESS.
   IF_UNKNOWN is the answer where its subscripts cannot be read.  */
static bool
is_scratch (const struct schedule *schedule, int access, int loop,
            bool if_unknown)
{
  struct model *model = schedule->in.model;
  const struct model_access *store = &model->accesses[access];
  const struct model_base *base = &model->bases[store->base];
  if (!store->is_write || store->is_atomic
      || schedule->in.accesses[access].is_note
      || !loop_encloses (model, loop, access_home (schedule, access))
      || loop_encloses (model, loop, base->owner)
      || expr_varies (model, base->address, loop))
    return false;
  return store->offset ? expr_stride (model, store->offset, loop) == FORMULA (0)
                       : if_unknown;
}

void
widen_gang_loops (struct schedule *schedule, struct loop_facts *facts)
{
  const struct model *model = schedule->in.model;
  /* Several that say "gang" may rely on giving each gang the same
     iterations.  */
  int named = 0;
  for (int loop = 1; loop < model->loop_count; loop++)
    named += (facts[loop].levels & LEVEL_GANG) && !facts[loop].is_collapsed;
  for (int loop = 1; loop < model->loop_count; loop++)
    {
      struct loop_facts *own = &facts[loop];
      bool holds = own->is_asserted && !(own->levels & LEVELS_BLOCK)
                   && !own->called_levels && !own->is_static
                   && (own->levels ? named == 1 : !model->loops[loop].parent);
      for (int inner = loop + 1; inner < model->loop_count; inner++)
        holds &= !loop_encloses (model, loop, inner)
                 || !facts[inner].has_directive || facts[inner].is_collapsed;
      for (int access = 0; access < schedule->in.access_count; access++)
        holds = holds && !is_scratch (schedule, access, loop, true);
      if (holds)
        own->levels = LEVEL_GANG | LEVEL_VECTOR;
    }
}

/* The next loop from LOOP outwards that moves ACCESS within an iteration of
   HEAD's band; or HEAD.  */
static int
next_moving (struct model *model, const struct kernel_plan *plan,
             const struct model_access *access, int loop, int head)
{
  const struct band *band = &plan->loops[head].band;
  for (; loop != head; loop = model->loops[loop].parent)
    {
      bool is_member = false;
      for (int place = 0; place < band->size; place++)
        is_member |= band->loops[place] == loop;
      if (!is_member
          && expr_stride (model, access->offset, loop) != FORMULA (0))
        break;
    }
  return loop;
}

/* Whether no two iterations of BAND would meet at STORE, if each made it.  */
static bool
is_one_to_one (struct schedule *schedule, const struct band *band, int store)
{
  struct model *model = schedule->in.model;
  char *included = SCHEDULE_NEW (schedule, char, model->access_count);
  struct model_access written = model->accesses[store];
  model->accesses[store] = access_made_certain (written, written.loop);
  included[store] = true;
  bool holds = true;
  for (int place = 0; holds && place < band->size; place++)
    {
      struct verdict verdict
          = analysis_part (model, band->loops[place], included);
      holds = verdict.kind == VERDICT_INDEPENDENT && !verdict.guard;
    }
  model->accesses[store] = written;
  return holds;
}

/* Whether each gang finds through SECOND only what it left through FIRST.  */
static bool
stays_in_gang (struct schedule *schedule, const struct kernel_plan *plan,
               int first, int second)
{
  struct model *model = schedule->in.model;
  const struct model_access *one = &model->accesses[first],
                            *other = &model->accesses[second];
  int head = gang_loop_of (model, plan, one->loop),
      twin = gang_loop_of (model, plan, other->loop);
  if (!head || !twin)
    return false;
  if (head == twin && !model->loops[head].parent)
    return true;
  const struct band *ours = &plan->loops[head].band,
                    *theirs = &plan->loops[twin].band;
  const struct expr *start = access_start (model, first, head);
  bool holds = start && start == access_start (model, second, twin)
               && !expr_varies (model, start, outermost_loop (model, head))
               && ours->size == theirs->size && ours->levels == theirs->levels
               && one->bytes == other->bytes;
  /* The loop's independence says as much of a store that always runs.  */
  if (one->condition || !one->is_certain || one->is_atomic)
    holds = holds && is_one_to_one (schedule, ours, first);
  for (int place = 0; holds && place < ours->size; place++)
    holds = model->loops[ours->loops[place]].count
                == model->loops[theirs->loops[place]].count
            && expr_stride (model, one->offset, ours->loops[place])
                   == expr_stride (model, other->offset, theirs->loops[place]);
  /* The loops inside must cover the same elements too.  */
  for (int left = one->loop, right = other->loop; holds;
       left = model->loops[left].parent, right = model->loops[right].parent)
    {
      left = next_moving (model, plan, one, left, head);
      right = next_moving (model, plan, other, right, twin);
      if (left == head || right == twin)
        return left == head && right == twin;
      const struct expr *count = model->loops[left].count,
                        *stride = expr_stride (model, one->offset, left);
      holds = count && count == model->loops[right].count && stride
              && stride == expr_stride (model, other->offset, right);
    }
  return false;
}

static bool
shows_in_memory (struct schedule *schedule, const struct kernel_plan *plan)
{
  struct model *model = schedule->in.model;
  const struct model_access *all = model->accesses;
  struct verdict apart = analysis_separate (model, 0);
  bool may_overlap = apart.kind != VERDICT_INDEPENDENT || apart.guard;
  for (int store = 0; store < schedule->in.access_count; store++)
    {
      int owner = model->bases[all[store].base].owner;
      int head = gang_loop_of (model, plan, access_home (schedule, store));
      if (!all[store].is_write || schedule->in.accesses[store].suits_any_gangs
          || (owner >= 0 && (!head || loop_encloses (model, head, owner))))
        continue;
      if (!head || (owner < 0 && is_scratch (schedule, store, head, false)))
        return true;
      for (int other = 0; other < schedule->in.access_count; other++)
        {
          int twin = gang_loop_of (model, plan, all[other].loop);
          if (all[other].base == all[store].base
                  ? !stays_in_gang (schedule, plan, store, other)
                  : may_overlap && (twin != head || model->loops[head].parent))
            return true;
        }
    }
  return false;
}

static bool
gangs_may_show (struct schedule *schedule, const struct kernel_plan *plan)
{
  const struct model *model = schedule->in.model;
  int gang_loops = 0, gang_calls = 0;
  for (int loop = 0; loop < model->loop_count; loop++)
    {
      const struct loop_facts *facts = &schedule->in.loops[loop];
      const struct loop_plan *planned = &plan->loops[loop];
      bool is_shared = planned->band.levels & LEVEL_GANG;
      gang_loops += is_shared;
      gang_calls += facts->gang_calls;
      if (planned->first_gang_only
          || (loop && (facts->called_levels & LEVEL_GANG))
          || (is_shared && (facts->has_results || planned->element_count))
          || (facts->has_unknown_effects && !gang_loop_of (model, plan, loop)))
        return true;
    }
  return (gang_calls && gang_calls + gang_loops > 1)
         || shows_in_memory (schedule, plan);
}

const struct kernel_plan *
schedule_routine (struct schedule *schedule, unsigned levels, bool for_cpu)
{
  struct kernel_plan *plan = plan_whole (schedule, levels, for_cpu);
  plan->gangs_may_show
      = (levels & LEVEL_GANG) && gangs_may_show (schedule, plan);
  return plan_tree_build (schedule, plan, for_cpu, false);
}
