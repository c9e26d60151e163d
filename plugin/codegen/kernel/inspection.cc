/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The kernel that tests whether a loop's iterations touch ascending ranges.

   It runs each iteration dry: without its stores, without what depends on them,
   and past the loops whose ranges the analysis can tell.  */

#include "codegen/kernel/inspection.h"

/* The loop around BLOCK that PLAN passes by, or 0.  */
static int
summary_around (const region_model &model, const kernel_plan &plan,
                basic_block block)
{
  int loop = model.home (block);
  while (loop > 0 && !plan.loops[loop].is_summarised)
    loop = model.loops[loop].parent;
  return loop;
}

/* Whether STMT, in the loop PASSED, gives a value that a dry run lacks.  It has
   those that the loop's test computes alike each time.  */
static bool
is_lost (region_model &model, gimple *stmt, int passed)
{
  tree name = result_of (stmt);
  return name && TREE_CODE (name) == SSA_NAME
         && model.varying_depth (name) != INVARIANT
         && (stmt->bb != model.loops[passed].gcc->header
             || model.varies_in (name, passed));
}

/* The statements of the nest whose values a dry run does not have.  */
static std::set<gimple *>
find_unknowns (region_model &model, const kernel_plan &plan)
{
  auto is_inside = [&] (gimple *stmt) {
    return model.encloses (plan.top, model.home (stmt->bb));
  };
  std::set<gimple *> unknown;
  std::vector<gimple *> pending;
  auto add = [&] (gimple *stmt) {
    if (is_inside (stmt) && unknown.insert (stmt).second)
      pending.push_back (stmt);
  };
  auto for_users = [] (gimple *stmt, const std::function<void (gimple *)> &f) {
    tree name = result_of (stmt);
    if (name && TREE_CODE (name) == SSA_NAME)
      for_each_use (name, f);
  };

  std::set<int> written;
  for (const region_access &access : model.accesses)
    if (access.writes () && is_inside (access.stmt))
      written.insert (access.base);
  for (const region_access &access : model.accesses)
    if (written.count (access.base))
      add (access.stmt);
  for (const carried &result : model.loops[plan.top].results)
    if (!result.web.empty ())
      add (SSA_NAME_DEF_STMT (result.name));
  for (basic_block block : model.loops[plan.top].blocks)
    if (int passed = summary_around (model, plan, block))
      {
        auto note = [&] (gimple *stmt) {
          for_users (stmt, [&] (gimple *user) {
            if (!model.encloses (passed, model.home (user->bb))
                && is_lost (model, stmt, passed))
              add (user);
          });
        };
        for_each_phi (block, note);
        for_each_stmt (block, note);
      }
  while (!pending.empty ())
    {
      gimple *stmt = pending.back ();
      pending.pop_back ();
      for_users (stmt, add);
    }
  return unknown;
}

bool
may_run_dry (region_model &model, const kernel_plan &plan)
{
  std::set<gimple *> unknown = find_unknowns (model, plan);
  for (gimple *stmt : unknown)
    if (is_ctrl_stmt (stmt) && !summary_around (model, plan, stmt->bb))
      return false;
  /* A range may name any symbol.  */
  std::function<bool (tree)> is_lacking = [&] (tree value) {
    if (value && TREE_CODE (value) == SSA_NAME
        && !SSA_NAME_IS_DEFAULT_DEF (value))
      {
        gimple *stmt = SSA_NAME_DEF_STMT (value);
        int passed = summary_around (model, plan, stmt->bb);
        return unknown.count (stmt)
               || (passed && is_lost (model, stmt, passed)
                   && model.used_outside (value, passed));
      }
    for (int index = 0;
         value && EXPR_P (value) && index < TREE_OPERAND_LENGTH (value);
         index++)
      if (is_lacking (TREE_OPERAND (value, index)))
        return true;
    return false;
  };
  for (const region_symbol &symbol : model.symbols)
    if (is_lacking (symbol.value))
      return false;
  return true;
}

inspector::inspector (launch_values &host, launch &job, accplug_target target,
                      const std::string &name)
    : kernel (host, job, target, name), unknown (find_unknowns (model, plan))
{
}

void
inspector::note_range (num from, num to)
{
  emit_if (less (from, to), [&] {
    emit_assign (low, minimum (low, from));
    emit_assign (high, maximum (high, to));
  });
}

void
inspector::copy_statements (basic_block block)
{
  for_each_stmt (block, [&] (gimple *stmt) {
    if (!unknown.count (stmt))
      return copy_one (stmt);
    for (size_t index = 0; index < model.accesses.size (); index++)
      if (model.accesses[index].stmt == stmt
          && model.accesses[index].base == suspect)
        {
          const model_access &access = model.abstract->accesses[index];
          num offset = hold (value (access.offset));
          note_range (offset, offset + value (access.bytes));
        }
  });
}

bool
inspector::enter_loop (flow &piece, int loop)
{
  if (!plan.loops[loop].is_summarised)
    return false;
  for_each_stmt (model.loops[loop].gcc->header, [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (name && TREE_CODE (name) == SSA_NAME && !unknown.count (stmt)
        && model.varying_depth (name) != INVARIANT
        && !is_lost (model, stmt, loop))
      emit_assign (variable (name), before (loop, name));
  });
  footprint range = analysis_footprint (model.abstract, suspect, loop);
  note_range (hold (before (loop, range.low)),
              hold (before (loop, range.high)));
  follow (piece, model.loops[loop].exit);
  return true;
}

/* Compare the iteration FIRST with the next one that touches anything.  */
void
inspector::inspect_from (num first, num count, const loop_start &start)
{
  num iteration = emit_copy (first), end = emit_copy (num (0));
  emit_while ([&] { return less (iteration, count); },
              [&] {
                low = emit_copy (num (HOST_WIDE_INT_MAX));
                high = emit_copy (num (HOST_WIDE_INT_MIN));
                emit_assign (counter (plan.top), iteration);
                set_inductions (plan.top, start, [&] { return iteration; });
                copy_iteration (plan.top);

                num is_own = hold (equal (iteration, first)),
                    has_range = hold (less (low, high));
                emit_if (is_own, [&] { emit_assign (end, high); });
                emit_if (less (is_own, less (low, end)), [&] {
                  emit_assign (
                      memory_at (uint64_type_node, argument (job.alarm)),
                      num (1));
                });
                emit_assign (iteration, choose (equal (is_own, has_range),
                                                iteration + num (1), count));
              });
}

void
inspector::build_loop ()
{
  num count = argument (host.band_count (job, plan.top));
  loop_start start = start_of (plan.top);
  declare_names (plan.top);
  for (int index = 0; index < plan.suspect_count; index++)
    {
      suspect = plan.suspects[index];
      emit_counted_loop (
          team.rank (LEVELS_ALL), count, team.count (LEVELS_ALL),
          [&] (num first) { inspect_from (first, count, start); });
    }
}
