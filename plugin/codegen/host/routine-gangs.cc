/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a gang routine's result can depend on how many gangs run it.

   A construct with no num_gangs has the meaning that it has with one gang.  The
   gangs in a routine cannot wait for each other, so they share it only where
   none needs what another does.  */

#include "target/cooperative.h"
#include "codegen/host/routines.h"

/* The outermost loop around LOOP, or itself, that the gangs share; else 0.  */
static int
gang_loop_of (const region_model &model, const kernel_plan &plan, int loop)
{
  int found = 0;
  for (; loop > 0; loop = model.loops[loop].parent)
    if (plan.loops[loop].band.levels & LEVEL_GANG)
      found = loop;
  return found;
}

/* Whether different iterations of LOOP write the same memory through ACCESS.
   IF_UNKNOWN is the answer where its subscripts cannot be read.  */
static bool
is_scratch (region_model &model, int access, int loop, bool if_unknown)
{
  const model_access &described = model.abstract->accesses[access];
  const region_access &real = model.accesses[access];
  const region_base &base = model.bases[real.base];
  if (!real.writes () || real.role == ROLE_ATOMIC
      || model.access_notes[access].is_note
      || !model.encloses (loop, model.home (real.stmt->bb))
      || model.encloses (loop, base.owner) || model.varies_in (base.node, loop))
    return false;
  return described.offset ? expr_stride (model.abstract, described.offset, loop)
                                == expr_constant (model.abstract, 0)
                          : if_unknown;
}

void
widen_gang_loops (region_model &model)
{
  /* Several that say "gang" may rely on giving each gang the same
     iterations.  */
  int named = 0;
  for (const loop_facts &each : model.facts)
    named += (each.levels & LEVEL_GANG) && !each.is_collapsed;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    {
      loop_facts &known = model.facts[loop];
      bool holds = known.is_asserted && !(known.levels & LEVELS_BLOCK)
                   && !known.called_levels
                   && !model.loops[loop].directive->chunk
                   && (known.levels ? named == 1 : !model.loops[loop].parent);
      for (int inner = loop + 1; inner < (int)model.loops.size (); inner++)
        holds &= !model.encloses (loop, inner)
                 || !model.facts[inner].has_directive
                 || model.facts[inner].is_collapsed;
      for (int access = 0; access < (int)model.accesses.size (); access++)
        holds = holds && !is_scratch (model, access, loop, true);
      if (holds)
        known.levels = LEVEL_GANG | LEVEL_VECTOR;
    }
}

/* Whether each gang finds through SECOND only what it left through FIRST.  */
static bool
stays_in_gang (region_model &model, const kernel_plan &plan, int first,
               int second)
{
  struct model *abstract = model.abstract;
  const model_access &one = abstract->accesses[first],
                     &other = abstract->accesses[second];
  int head = gang_loop_of (model, plan, one.loop),
      twin = gang_loop_of (model, plan, other.loop);
  if (!head || !twin)
    return false;
  if (head == twin && !model.loops[head].parent)
    return true;
  const band &ours = plan.loops[head].band, &theirs = plan.loops[twin].band;
  const expr *start = access_start (abstract, first, head);
  int top = head;
  while (model.loops[top].parent)
    top = model.loops[top].parent;
  bool holds = start && start == access_start (abstract, second, twin)
               && !expr_varies (abstract, start, top)
               && ours.size == theirs.size && ours.levels == theirs.levels;
  for (int place = 0; holds && place < ours.size; place++)
    holds = abstract->loops[ours.loops[place]].count
                == abstract->loops[theirs.loops[place]].count
            && expr_stride (abstract, one.offset, ours.loops[place])
                   == expr_stride (abstract, other.offset, theirs.loops[place]);
  return holds;
}

static bool
shows_in_memory (region_model &model, const kernel_plan &plan)
{
  int count = (int)model.accesses.size ();
  for (int index = 0; index < count; index++)
    {
      const region_access &store = model.accesses[index];
      const region_base &base = model.bases[store.base];
      int head = gang_loop_of (model, plan, model.home (store.stmt->bb));
      if (!store.writes () || model.is_dead_end (store.stmt->bb)
          || base.param == &model.source.params[0]
          || (base.owner >= 0 && (!head || model.encloses (head, base.owner)))
          || (cooperative_levels_of_call (store.stmt) & LEVEL_GANG))
        continue;
      if (!head || (base.owner < 0 && is_scratch (model, index, head, false)))
        return true;
      for (int other = 0; other < count; other++)
        if (model.accesses[other].base == store.base
            && !stays_in_gang (model, plan, index, other))
          return true;
    }
  return false;
}

bool
gangs_may_show (region_model &model, const kernel_plan &plan)
{
  bool shows = false;
  int gang_loops = 0, gang_calls = 0;
  for (size_t loop = 1; loop < model.loops.size (); loop++)
    {
      const loop_plan &planned = plan.loops[loop];
      bool is_shared = planned.band.levels & LEVEL_GANG;
      gang_loops += is_shared;
      shows |= planned.first_gang_only
               || (model.facts[loop].called_levels & LEVEL_GANG)
               || (is_shared
                   && (model.facts[loop].has_results || planned.element_count));
    }
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (cooperative_levels_of_call (stmt) & LEVEL_GANG)
        gang_calls++;
      else if (!gang_loop_of (model, plan, model.home (block))
               && !model.is_dead_end (block))
        shows |= calls_unknown_code (stmt) && has_effect (stmt);
    });
  return shows || (gang_calls && gang_calls + gang_loops > 1)
         || shows_in_memory (model, plan);
}
