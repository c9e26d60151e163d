/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A thread's sequential loop, several iterations at a time, with the loads that
   the plan takes out of them.  */

#include "codegen/kernel/kernel.h"

/* For LOOP's loads of KIND at STEP of a round, load what they will find AHEAD
   iterations from now.  *MOVES gets the variables that the round reads, each
   with its new value.  */
void
kernel::load_ahead (int loop, access_kind kind, int step, int ahead,
                    std::vector<std::pair<tree, tree>> *moves)
{
  for (int access = 0; access < plan.access_count; access++)
    {
      const region_access &load = model.accesses[access];
      bool is_redirected = false;
      for (const private_copy &section : private_copies)
        is_redirected |= section.base == load.base && section.op;
      if (plan.accesses[access].kind != kind
          || plan.accesses[access].loop != loop
          || (team.has_lanes () && !is_affine (access)) || is_redirected
          || element_variable (access, loop))
        continue;
      tree name = gimple_assign_lhs (load.stmt);
      if (kind == ACCESS_FORWARDED
          && !useless_type_conversion_p (
              TREE_TYPE (name),
              TREE_TYPE (model.accesses[plan.accesses[access].partner].ref)))
        continue;
      current = load.stmt;
      unrolled[loop] = step + ahead;
      for_each_copy (mask_of (name), [&] {
        tree &place
            = held[std::make_tuple (access, step, copy & mask_of (name))];
        place = place ? place : new_variable (TREE_TYPE (name));
        if (team.has_lanes ())
          moves->emplace_back (place, emit_copy (reference (load.ref)));
      });
      unrolled.erase (loop);
    }
}

/* Deal with STMT's ACCESS; return whether nothing is left to do for it.  */
bool
kernel::copy_held (gimple *stmt, int access)
{

  bool is_store = model.accesses[access].writes (), is_done = false;
  for (int load = 0; load < plan.access_count; load++)
    {
      bool is_forwarded = plan.accesses[load].kind == ACCESS_FORWARDED;
      int loop = plan.accesses[load].loop;
      if (!unrolled.count (loop)
          || (is_store ? !is_forwarded || plan.accesses[load].partner != access
                       : load != access))
        continue;
      tree name = gimple_assign_lhs (model.accesses[load].stmt);
      for_each_copy (mask_of (name), [&] {
        auto found = held.find (std::make_tuple (
            load, is_forwarded ? 0 : unrolled[loop], copy & mask_of (name)));
        if (found == held.end () || (is_priming && !is_store))
          return;
        if (is_store)
          emit_assign (found->second, value (gimple_assign_rhs1 (stmt)));
        else
          emit_assign (variable (name), found->second);
        is_done = !is_store;
      });
    }
  return is_done;
}

/* Run LOOP in rounds, or all at once if it is short.  A loop that is tested at
   its end runs its last iteration as it was written.  */
void
kernel::run_unrolled (flow &piece, int index)
{
  const region_loop &loop = model.loops[index];
  int round = plan.loops[index].unroll;
  num done = counter (index),
      count = hold (num (before (index, loop.count)) - num (!loop.top_tested));
  auto run_steps = [&] (int steps) {
    for (int step = 0; step < steps; step++)
      {
        unrolled[index] = step;
        copy_iteration (index);
      }
    unrolled.erase (index);
    emit_assign (done, done + num (steps));
  };
  copy_phis (entry_edge (loop));
  emit_assign (done, num (0));
  if (plan.loops[index].is_unrolled_whole)
    {
      std::vector<int> steps (model.loops.size (), -1);
      for (auto &outer : unrolled)
        if (plan.loops[outer.first].is_unrolled_whole)
          steps[outer.first] = outer.second;
      declare_names (index);
      run_steps (unrolled_count (model.abstract, index, steps.data ()));
      exit_loop (index);
      return leave_loop (piece, index);
    }

  std::vector<std::pair<tree, tree>> moves;
  auto load_round = [&] (int ahead) {
    num left = hold (minimum (count - done, 2 * round));
    tree few = emit_value (fold_convert (integer_type_node, left));
    /* A constant count has a known rest, so some tests cannot fail or repeat
   another.  GCC 14 infers wrong ranges from their impossible branches.  */
    int rest = ahead && tree_fits_shwi_p (count)
                   ? (tree_to_shwi (count) - !team.has_lanes ()) % round
                   : -1;
    for (int step = 0; step < round; step++)
      emit_if (rest < 0      ? less (ahead + step, few)
               : step < rest ? num (1)
                             : less (done + num (2 * round - 1), count),
               [&] { load_ahead (index, ACCESS_EARLY, step, ahead, &moves); });
  };
  auto take_loads = [&] {
    for (auto &move : moves)
      emit_assign (move.first, move.second);
    moves.clear ();
  };
  bool has_rest = round > 1 && !(count % num (round)).is (0);
  emit_if (less (0, count), [&] {
    begin_passing (index, count);
    load_ahead (index, ACCESS_FORWARDED, 0, 0, &moves);
    load_round (0);
    take_loads ();
    /* A CPU kernel has no address but the loop's own, so its first step
       loads.  */
    is_priming = !team.has_lanes ();
    if (is_priming)
      run_steps (1);
    is_priming = false;
    emit_while ([&] { return less (done + num (round - 1), count); },
                [&] {
                  if (!held.empty ())
                    team.keep_rolled ();
                  load_round (round);
                  begin_pieces (index);
                  run_steps (round);
                  store_pieces (index);
                  take_loads ();
                });
    /* The last few find their values loaded too.  */
    emit_while ([&] { return less (done, count) & num (has_rest); },
                [&] {
                  team.keep_rolled ();
                  run_steps (1);
                  for (auto &each : held)
                    {
                      auto next = each.first;
                      std::get<1> (next)++;
                      if (held.count (next))
                        emit_assign (each.second, held[next]);
                    }
                });
  });
  held.clear ();
  passing.erase (index);
  if (!loop.top_tested)
    return go_to (piece, loop.gcc->header);
  exit_loop (index);
  leave_loop (piece, index);
}
