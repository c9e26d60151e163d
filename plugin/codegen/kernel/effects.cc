/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's statements.

   Where several threads run the same code, they all compute and read, but only
   the first writes or calls.  Barriers keep the others from reading too late
   or too early.  */

#include "codegen/kernel/kernel.h"
#include "target/markers.h"
#include "ir/operators.h"
#include "target/atomics.h"

unsigned
kernel::free_levels (int loop) const
{
  if (!team.has_lanes () || runs_alone)
    return 0;
  return plan.loops[MAX (loop, 0)].free_levels;
}

num
kernel::is_leader (unsigned levels)
{
  return equal (team.rank (levels), 0);
}

/* Whether each row runs BLOCK once, and then has nothing left to combine.  */
bool
kernel::all_rows_pass (basic_block block)
{
  const loop_plan &top = plan.loops[plan.top];
  int loop = model.home (block);
  bool holds = plan.style == STYLE_ROWS
               && model.loops[plan.top].results.empty () && !top.element_count
               && private_copies.empty ()
               && !model.facts[plan.top].called_levels;
  for (; holds && loop >= plan.top; loop = model.loops[loop].parent)
    {
      holds = plan.loops[loop].levels == top.band.levels
              && !plan.loops[loop].bound
              && dominated_by_p (CDI_DOMINATORS, model.loops[loop].gcc->latch,
                                 block);
      block = model.loops[loop].gcc->header;
    }
  return holds;
}

/* Whether STMT reads, or if WRITES writes, what other threads can see.  */
bool
kernel::touches_shared (gimple *stmt, bool writes)
{
  if (gimple_clobber_p (stmt) || marker_of (stmt) == MARKER_REDUCTION)
    return false;
  if (is_gimple_call (stmt)
      && (writes ? has_effect (stmt) : gimple_vuse (stmt) != NULL))
    return true;
  for (unsigned index = 0; index < gimple_num_ops (stmt); index++)
    {
      int access = model.find_access (stmt, gimple_op (stmt, index));
      if (gimple_op (stmt, index) && access >= 0
          && model.accesses[access].writes () == writes
          && !is_replicated (model.accesses[access].base)
          && !element_variable (access, model.home (stmt->bb)))
        return true;
    }
  return false;
}

void
kernel::copy_result (gcall *marker)
{
  tree result = value (gimple_call_arg (marker, RESULT_ARG_VALUE));
  for (auto &pending : gang_results)
    if (pending.first == marker)
      return emit_assign (pending.second.variable, result);

  auto store = [&] {
    tree target
        = memory_at (TREE_TYPE (result),
                     value (gimple_call_arg (marker, RESULT_ARG_ADDRESS)));
    reduction_op op = (reduction_op)marker_number (marker, RESULT_ARG_OP);
    emit_assign (target,
                 marker_number (marker, RESULT_ARG_KIND) == RESULT_ACCUMULATE
                     ? reduction_combine (op, emit_value (target), result)
                     : result);
  };
  /* A gang that left the variable alone must not undo another's store.  */
  num changed = plan.style != STYLE_GANGS;
  if (plan.style == STYLE_GANGS)
    {
      std::vector<tree> before
          = split_words (value (gimple_call_arg (marker, RESULT_ARG_FIRST)));
      std::vector<tree> after = split_words (result);
      for (size_t index = 0; index < after.size (); index++)
        changed = changed | (num (before[index]) ^ num (after[index]));
    }
  emit_if (is_leader (free_levels (0)), [&] { emit_if (changed, store); });
}

void
kernel::finish_gang_results ()
{
  std::vector<partial> parts;
  for (auto &pending : gang_results)
    parts.push_back (pending.second);
  if (parts.empty () && private_copies.empty ())
    return;
  combine_grid (parts, free_levels (0), [&] {
    for (auto &pending : gang_results)
      {
        const partial &total = pending.second;
        tree target = memory_at (
            TREE_TYPE (total.variable),
            value (gimple_call_arg (pending.first, RESULT_ARG_ADDRESS)));
        bool adds = marker_number (pending.first, RESULT_ARG_KIND)
                    == RESULT_ACCUMULATE;
        emit_assign (target, adds ? reduction_combine (
                                 total.op, emit_value (target), total.variable)
                                  : total.variable);
      }
  });
}

/* Copy STMT if it is one that every thread deals with in a way of its own.  */
bool
kernel::copy_special (gimple *stmt)
{
  if (marker_of (stmt) == MARKER_RESULT)
    copy_result (as_a<gcall *> (stmt));
  if (marker_of (stmt) == MARKER_RESULT || marker_of (stmt) == MARKER_REDUCTION)
    return true;
  if (is_gimple_call (stmt))
    return copy_allocation (as_a<gcall *> (stmt));
  if (!gimple_assign_single_p (stmt) || !gimple_vuse (stmt))
    return false;

  tree target = gimple_assign_lhs (stmt), source = gimple_assign_rhs1 (stmt);
  bool is_load = TREE_CODE (target) == SSA_NAME;
  int access = model.find_access (stmt, is_load ? source : target);
  if (access < 0)
    return false;
  if (!element_variable (access, model.home (stmt->bb)))
    return copy_promoted (stmt, access) || copy_staged (stmt, access)
           || copy_held (stmt, access) || hold_piece (stmt, access)
           || copy_tally (stmt, access);
  for_each_copy (~0u, [&] {
    tree element = element_variable (access, model.home (stmt->bb));
    if (is_load)
      emit_assign (variable (target), element);
    else
      emit_assign (element, value (source));
  });
  return true;
}

void
kernel::copy_one (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  bool is_name = result && TREE_CODE (result) == SSA_NAME;
  if ((is_name && model.varying_depth (result) == INVARIANT)
      || (has_left && !model.loops[plan.top].slice.count (stmt)))
    return;
  emit_at (gimple_location (stmt));
  current = stmt;
  if (copy_special (stmt) || copy_cooperative_call (stmt))
    return;
  fill_reserve_before (stmt);
  /* The end of a thread's own variable lets GCC drop the last stores to it.  */
  if (gimple_clobber_p (stmt) && team.target == ACCPLUG_TARGET_NVPTX)
    for (const auto &each : objects)
      if (each.second && model.bases[each.first].node == result)
        emit (gimple_build_assign (each.second,
                                   build_clobber (TREE_TYPE (each.second))));

  auto copy_all = [&] {
    for_each_copy (is_name ? mask_of (result) : ~0u, [&] {
      if (copy_atomic_update (stmt) || copy_extremum (stmt)
          || copy_quotient (stmt) || copy_hasty_product (stmt))
        return;
      if (marker_of (stmt) >= MARKER_ADD_FLOAT)
        {
          tree address = argument_of (as_a<gcall *> (stmt), 0);
          emit (build_atomic_add (
              team.target,
              is_name ? variable (result)
                      : new_variable (TREE_TYPE (gimple_call_arg (stmt, 1))),
              address, value (gimple_call_arg (stmt, 1))));
        }
      else
        emit_if (has_effect (stmt) ? is_present () : num (1),
                 [&] { copy_statement (stmt); });
    });
  };
  unsigned group = free_levels (model.home (stmt->bb));
  if (!group)
    return copy_all ();

  if (touches_shared (stmt, true))
    {
      if (reads_pending)
        team.sync (group);
      if (is_name)
        emit_assign (variable (result),
                     build_zero_cst (TREE_TYPE (variable (result))));
      emit_if (is_leader (group), copy_all);
      if (is_name)
        broadcast (variable (result), group);
      reads_pending = false;
      writes_pending = true;
      return;
    }
  if (touches_shared (stmt, false))
    {
      if (writes_pending)
        team.sync (group);
      writes_pending = false;
      reads_pending = true;
    }
  copy_all ();
}

void
kernel::copy_statements (basic_block block)
{
  unsigned group = free_levels (model.home (block));
  reads_pending = true;
  team.is_converged = all_rows_pass (block);
  for_each_stmt (block, [&] (gimple *stmt) { copy_one (stmt); });
  if (writes_pending)
    team.sync (group);
  writes_pending = team.is_converged = false;
  job.rows_meet |= group == LEVEL_VECTOR;
}
