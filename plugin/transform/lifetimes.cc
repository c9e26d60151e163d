/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the arrays that a run of constructs leaves to nobody.

   The oracle follows the function around the run.  It is told here which calls
   read nothing but what their own run has written.  */

#include "alias/escape.h"
#include "schedule/lattice.h"
#include "transform/constructs.h"
#include "transform/temporaries.h"

static bool
is_rewritten (region_model &model, schedule *scheduler, int base)
{
  for (int loop = 0; loop + 1 < (int)model.loops.size (); loop++)
    if (model.loops[loop + 1].parent == loop
        && schedule_is_rewritten (scheduler, base, loop, loop + 1))
      return true;
  return false;
}

static bool
may_repeat (gimple *stmt)
{
  return stmt->bb && !gimple_nop_p (stmt)
         && (is_a<gphi *> (stmt)
                 ? bb_loop_depth (stmt->bb) > 0
                       || (stmt->bb->flags & BB_IRREDUCIBLE_LOOP)
                 : may_reach (
                     stmt, [] (gimple *) { return false; },
                     [&, count = 0] (gimple *each) mutable {
                       return each == stmt && count++;
                     }));
}

/* Whether VALUE, of MERGED's MODEL, is the same each time that it is called. */
static bool
is_settled (region_model &model, const merged_region &merged, tree value)
{
  if (TREE_CODE (value) == SSA_NAME)
    {
      const region_param *param = model.param_of (value);
      if (!param)
        return model.varying_depth (value) == INVARIANT
               && model.definition (value)
               && is_settled (model, merged, model.definition (value));
      tree argument = merged.arguments[param - model.source.params.data ()];
      return is_gimple_min_invariant (argument)
             || (TREE_CODE (argument) == SSA_NAME
                 && merged.settled.count (argument));
    }
  bool holds = CONSTANT_CLASS_P (value)
               || (EXPR_P (value) && !REFERENCE_CLASS_P (value));
  for (int index = 0; holds && index < TREE_OPERAND_LENGTH (value); index++)
    holds = is_settled (model, merged, TREE_OPERAND (value, index));
  return holds;
}

static bool
is_settled (region_model &model, const merged_region &merged, const expr *value)
{
  if (value->kind == EXPR_SYMBOL)
    return model.symbols[value->value].value
           && is_settled (model, merged, model.symbols[value->value].value);
  for (const expr *operand : value->operands)
    if (operand && !is_settled (model, merged, operand))
      return false;
  return true;
}

/* Whether each call stores to the same elements of BASE, all in the first nest
   that touches it.  What it then reads of others, no call has stored.  */
static bool
is_stored_alike (region_model &model, const merged_region &merged, int base)
{
  int first = 0;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const model_access &access = model.abstract->accesses[index];
      if (access.base != base)
        continue;
      first = first ? first : access.loop;
      if (!first || access.is_write != (access.loop == first))
        return false;
      if (!access.is_write)
        continue;
      bool holds = access.is_certain && access.offset
                   && model.access_notes[index].is_scalar
                   && is_settled (model, merged, access.offset)
                   && (!access.condition
                       || is_settled (model, merged, access.condition));
      for (int loop = first; loop > 0; loop = model.loops[loop].parent)
        holds
            = holds && model.loops[loop].count && model.facts[loop].is_plain
              && (loop == first || model.facts[loop].is_tight)
              && is_settled (model, merged, model.abstract->loops[loop].count);
      if (!holds)
        return false;
    }
  return !model.assumptions ()
         && is_settled (model, merged, model.bases[base].node);
}

void
lifetimes::note_run (const construct_run &run, merged_region *merged)
{
  for (tree argument : merged->arguments)
    if (TREE_CODE (argument) == SSA_NAME
        && !may_repeat (SSA_NAME_DEF_STMT (argument)))
      merged->settled.insert (argument);
  bool runs_once = !may_repeat (run[0].call);
  within (merged->source.function, [&] {
    study all (merged->source);
    if (!all.model.unknown_calls ().empty ())
      return;
    /* A call whose test of aliases fails may read anything.  */
    bool is_sure
        = all.model.alias_guard () == expr_constant (all.model.abstract, 1);
    std::vector<int> places = sole_parameters (all.model);
    for (int base = 0; base < all.model.described_bases; base++)
      {
        int place = places[base];
        if (place < 0 || !all.model.bases[base].is_written)
          continue;
        bool is_covered
            = is_sure && is_rewritten (all.model, all.scheduler, base);
        if (is_covered || runs_once
            || (is_sure && is_stored_alike (all.model, *merged, base)))
          merged->candidates.push_back (place);
        if (is_covered)
          for (const call_argument &each : arguments_at (run, *merged, place))
            covered.insert (each);
      }
  });
}

std::vector<call_argument>
lifetimes::arguments_at (const construct_run &run, const merged_region &merged,
                         size_t place)
{
  std::vector<call_argument> found;
  for (size_t call = 0; call < run.size (); call++)
    for (unsigned index = 0; index < merged.places[call].size (); index++)
      if (merged.places[call][index] == place)
        found.emplace_back (run[call].call, index);
  return found;
}

dead_arguments
lifetimes::find_dead (const construct_run &run, const merged_region &merged)
{
  dead_arguments dead;
  origin_tracer tracer (cfun, NULL);
  for (int place : merged.candidates)
    {
      std::vector<call_argument> own = arguments_at (run, merged, place);
      std::set<call_argument> harmless = covered;
      harmless.insert (own.begin (), own.end ());
      gcall *first = own[0].first;
      tree argument = merged.arguments[place];
      if (alias_is_live_after (first, own[0].second, use_by_region, harmless)
              .kind
          == ALIAS_NO)
        {
          dead.push_back ({ argument, NULL_TREE });
          continue;
        }
      reference data = { origins_unknown () };
      for_each_touch (tracer, first,
                      [&] (int index, bool, tree, const reference &touched) {
                        if (index == (int)own[0].second)
                          data = { touched.origins };
                      });
      auto reads_of = [&] (gcall *call, const read_visitor &visit) {
        for_each_touch (tracer, call,
                        [&] (int index, bool reads, tree pointer,
                             const reference &touched) {
                          if (reads && !harmless.count ({ call, index }))
                            visit (pointer, touched);
                        });
      };
      if (tree item = alias_last_use_item (
              tracer, first, gimple_call_arg (first, own[0].second), data,
              reads_of))
        dead.push_back ({ argument, item });
    }
  return dead;
}
