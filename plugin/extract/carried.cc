/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Classify the scalars that a loop carries from one iteration to the next.

   Each is an induction variable, a reduction, a value of which only the last
   assignment or the best counts, or a recurrence, which keeps the loop
   sequential.  */

#include "extract/choice.h"
#include "extract/positions.h"
#include "extract/reductions.h"
#include "common/levels.h"

/* The PHIs through which PHI's value may reach the next iteration unchanged. */
static std::set<tree>
passing_web (region_model &model, int loop, gphi *phi)
{
  std::set<tree> web = { gimple_phi_result (phi) };
  std::function<void (tree)> visit = [&] (tree name) {
    if (TREE_CODE (name) != SSA_NAME || !model.defined_in (name, loop))
      return;
    gphi *merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name));
    if (merge
        && (!model.headed_by (merge->bb) || model.home (merge->bb) != loop)
        && web.insert (name).second)
      for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
        visit (gimple_phi_arg_def (merge, index));
  };
  visit (PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (model.loops[loop].gcc)));

  /* Keep those that the old value can reach.  */
  std::set<tree> reached;
  std::function<void (tree)> spread = [&] (tree name) {
    if (web.count (name) && reached.insert (name).second)
      for_each_use (name, [&] (gimple *user) {
        if (is_a<gphi *> (user))
          spread (gimple_phi_result (user));
      });
  };
  spread (gimple_phi_result (phi));
  return reached;
}

/* Whether every iteration computes VALUE from the value of PHI.  */
static bool
always_computed_from (region_model &model, int loop, tree value, gphi *phi,
                      std::map<tree, bool> &known)
{
  if (TREE_CODE (value) != SSA_NAME || !model.defined_in (value, loop))
    return false;
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (stmt == phi || (is_a<gphi *> (stmt) && stmt->bb == phi->bb))
    return stmt == phi;
  if (known.count (value))
    return known[value];
  bool is_merge = known[value] = is_a<gphi *> (stmt), result = is_merge;
  ssa_op_iter at;
  use_operand_p use;
  if (is_merge)
    for (unsigned index = 0; index < gimple_phi_num_args (stmt); index++)
      result &= always_computed_from (
          model, loop, gimple_phi_arg_def (stmt, index), phi, known);
  else
    FOR_EACH_SSA_USE_OPERAND (use, stmt, at, SSA_OP_USE)
      result
          |= always_computed_from (model, loop, USE_FROM_PTR (use), phi, known);
  return known[value] = result;
}

/* Whether code outside LOOP computes with NAME, and does not just send it
   back.  */
static bool
is_read_outside (region_model &model, int loop, tree name, std::set<tree> *seen)
{
  bool found = false;
  if (TREE_CODE (name) == SSA_NAME && seen->insert (name).second)
    for_each_use (name, [&] (gimple *user) {
      found
          |= is_a<gphi *> (user)
                 ? is_read_outside (model, loop, gimple_phi_result (user), seen)
                 : marker_of (user) != MARKER_RESULT
                       && !model.encloses (loop, model.home (user->bb));
    });
  return found;
}

/* Whether LOOP reads of WEB only NEXT, which it sets either in every iteration
   or in none.  */
static bool
is_set_in_all_or_none (region_model &model, int loop, const std::set<tree> &web,
                       tree next)
{
  std::function<bool (tree)> has_fixed_tests = [&] (tree value) {
    return TREE_CODE (value) != COND_EXPR
           || (!model.varies_in (TREE_OPERAND (value, 0), loop)
               && has_fixed_tests (TREE_OPERAND (value, 1))
               && has_fixed_tests (TREE_OPERAND (value, 2)));
  };
  bool holds = web.count (next);
  for (tree member : web)
    {
      if (SSA_NAME_DEF_STMT (member)->bb != model.loops[loop].gcc->header)
        holds = holds && model.definition (member)
                && has_fixed_tests (model.definition (member));
      for_each_use (member, [&] (gimple *user) {
        holds
            &= member == next || !model.encloses (loop, model.home (user->bb))
               || (is_a<gphi *> (user) && web.count (gimple_phi_result (user)));
      });
    }
  return holds;
}

/* Whether VALUE is 0 or 1, if the values that this adds to *TESTED are.  */
static bool
may_be_shown_truth (region_model &model, tree value, std::set<tree> *seen,
                    std::vector<tree> *tested)
{
  if (TREE_CODE (value) != SSA_NAME)
    return zerop (value) || integer_onep (value) || real_onep (value);
  if (is_truth_value (value) || !seen->insert (value).second)
    return true;
  if (model.varying_depth (value) == INVARIANT)
    {
      tested->push_back (value);
      return INTEGRAL_TYPE_P (TREE_TYPE (value));
    }
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (converts (stmt) || gimple_assign_ssa_name_copy_p (stmt))
    return may_be_shown_truth (model, gimple_assign_rhs1 (stmt), seen, tested);
  bool holds = is_a<gphi *> (stmt);
  for (unsigned index = 0; holds && index < gimple_phi_num_args (stmt); index++)
    holds = may_be_shown_truth (model, gimple_phi_arg_def (stmt, index), seen,
                                tested);
  return holds;
}

/* Combining partial results by a logical operator turns 5 into 1, which the
   loop does not if every iteration passes PHI by.  */
bool
region_model::keeps_first_value (int index, gphi *phi, reduction_op op)
{
  class loop *loop = loops[index].gcc;
  if (op < REDUCE_AND
      || TREE_CODE (TREE_TYPE (gimple_phi_result (phi))) == BOOLEAN_TYPE
      || !passing_web (*this, index, phi)
              .count (PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop))))
    return true;
  std::set<tree> seen;
  std::vector<tree> tested;
  if (!may_be_shown_truth (
          *this, PHI_ARG_DEF_FROM_EDGE (phi, loop_preheader_edge (loop)), &seen,
          &tested))
    return false;
  assumed_truths.insert (assumed_truths.end (), tested.begin (), tested.end ());
  return true;
}

void
region_model::find_results (int index)
{
  region_loop &loop = loops[index];
  edge latch = loop_latch_edge (loop.gcc);
  bool asserted = loop.directive && loop.directive->mode == CLAUSE_INDEPENDENT;
  bool counts_gangs = asserted && source.kind == DIRECTIVE_PARALLEL
                      && source.has_gangs
                      && loop.directive->levels == LEVEL_GANG;
  std::set<tree> known, seen;
  auto is_needed = [&] (tree name) {
    bool found = used_outside (name, index);
    for_each_use (name, [&] (gimple *user) {
      found |= loop.top_tested && !is_a<gphi *> (user)
               && dominated_by_p (CDI_DOMINATORS, loop.exit->src, user->bb);
    });
    return found;
  };

  web_map webs;
  for_each_phi (loop.gcc->header, [&] (gphi *phi) {
    webs[phi] = passing_web (*this, index, phi);
  });
  std::map<gphi *, ranking> searches;
  if (!counts_gangs)
    searches = find_searches (*this, index, webs);

  for_each_phi (loop.gcc->header, [&] (gphi *phi) {
    tree name = gimple_phi_result (phi),
         next = PHI_ARG_DEF_FROM_EDGE (phi, latch);
    known.insert (next);
    auto stepped = std::find_if (
        loop.inductions.begin (), loop.inductions.end (),
        [&] (const induction &each) { return each.phi == phi; });
    reduction_matcher matcher (*this, index, phi);
    bool is_reduction = matcher.match ();
    matcher.may_overflow = is_reduction && may_overflow (matcher);
    if (is_reduction
        && (!is_commutative (matcher)
            || (matcher.may_overflow && !can_have_reserve (index, matcher))
            || !keeps_first_value (index, phi, matcher.op)))
      {
        facts[index].obstacle = OBSTACLE_RECURRENCE;
        loop.culprit = phi;
        return;
      }
    if (is_reduction && (loop.top_tested || !used_outside (name, index)))
      {
        /* A counter that nothing reads is a sum too, and gangs must share
           it.  */
        if (stepped != loop.inductions.end ())
          loop.inductions.erase (stepped);
        if (matcher.may_overflow)
          note_steps (matcher, -1);
        loop.results.push_back (matcher);
        return;
      }
    if (stepped != loop.inductions.end ())
      return;

    /* A directive promises that no iteration reads what an earlier one left,
       but that cannot hold if each one does.  */
    const std::set<tree> &web = webs[phi];
    std::map<tree, bool> memo;
    bool is_read = false;
    for (tree member : web)
      for_each_use (member, [&] (gimple *user) {
        is_read |= encloses (index, home (user->bb)) && user != phi
                   && !(is_a<gphi *> (user)
                        && web.count (gimple_phi_result (user)));
      });
    is_read &= !is_set_in_all_or_none (*this, index, web, next);
    bool is_recurrence = always_computed_from (*this, index, next, phi, memo);
    facts[index].has_gang_state
        |= counts_gangs
           && ((is_read && is_recurrence)
               || is_read_outside (*this, index, next, &seen));
    if (is_read && (!asserted || is_recurrence) && !counts_gangs
        && !searches.count (phi))
      {
        facts[index].obstacle = OBSTACLE_RECURRENCE;
        loop.culprit = phi;
      }
    else if (loop.top_tested
                 ? is_needed (name)
                 : TREE_CODE (next) == SSA_NAME && used_outside (next, index))
      loop.results.push_back ({ name, REDUCE_NONE, web, searches[phi] });
  });
  if (loop.top_tested)
    return;

  auto note_last = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (name && TREE_CODE (name) == SSA_NAME && !known.count (name)
        && varying_depth (name) != INVARIANT && used_outside (name, index))
      {
        if (is_a<gphi *> (stmt) && stmt->bb == loop.gcc->header)
          {
            facts[index].obstacle = OBSTACLE_RECURRENCE;
            loop.culprit = stmt;
          }
        facts[index].has_gang_state
            |= counts_gangs && is_read_outside (*this, index, name, &seen);
        loop.results.push_back ({ name, REDUCE_NONE, {} });
      }
  };
  for (basic_block block : loop.blocks)
    for_each_phi_and_stmt (block, note_last);
}

reduction_op
region_model::reduction_behind (tree value, int *found)
{
  std::set<tree> seen;
  std::vector<tree> pending = { value };
  while (!pending.empty ())
    {
      tree name = pending.back ();
      pending.pop_back ();
      if (TREE_CODE (name) != SSA_NAME || !seen.insert (name).second)
        continue;
      for (size_t index = 1; index < loops.size (); index++)
        {
          *found = (int)index;
          if (!loops[index].directive
              || loops[index].directive->mode == CLAUSE_SEQ)
            continue;
          for (const auto *list :
               { &loops[index].results, &loops[index].scans })
            for (const carried &each : *list)
              if (each.op && !each.is_read && !each.is_reset
                  && each.web.count (name))
                return each.op;
        }
      if (gphi *merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name)))
        for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
          pending.push_back (gimple_phi_arg_def (merge, index));
    }
  return REDUCE_NONE;
}
