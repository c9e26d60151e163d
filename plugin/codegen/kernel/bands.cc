/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A band of parallel loops: set up what its threads accumulate, run it, and
   combine their results.  spread.cc gives each thread its iterations.  */

#include "codegen/kernel/kernel.h"
#include "ir/operators.h"
#include "target/atomics.h"

bool
kernel::is_vector_loop (int loop)
{
  return plan.loops[loop].vectorise;
}

/* The levels whose threads each run all of LOOP, and meet only around it.  */
static unsigned
loosened_levels (const region_model &model, const kernel_plan &plan, int loop)
{
  return plan.has_helpers && !plan.loops[loop].in_band
                 && !plan.loops[loop].free_levels
             ? plan.loops[model.loops[loop].parent].free_levels
             : 0;
}

bool
kernel::enter_loop (flow &piece, int loop)
{
  const loop_plan &planned = plan.loops[loop];
  if (plan.style == STYLE_ORDERED && loop == plan.top)
    run_ordered (piece);
  else if (planned.band.size && !positions.count (planned.band.loops[0]))
    run_band (piece, loop);
  else if (planned.in_band)
    run_member (piece, loop);
  else if (planned.first_gang_only)
    {
      /* The other gangs pass it by, as they would a loop with no iterations. */
      emit_if (team.block (), [&] {
        copy_phis (entry_edge (model.loops[loop]));
        declare_names (loop);
        follow (piece, model.exits_of (loop)[0]);
      });
      return false;
    }
  else
    {
      team.sync (loosened_levels (model, plan, loop));
      if (planned.is_hasty && !doubt)
        run_hastily (piece, loop);
      move_elements (loop, true);
      if (planned.chunk)
        run_staged (piece, loop);
      else if (planned.unroll)
        run_unrolled (piece, loop);
      else
        return false;
    }
  return true;
}

/* Give LOOP's names their variables, though it is passed by.  */
void
kernel::declare_names (int loop)
{
  auto declare = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (name && TREE_CODE (name) == SSA_NAME
        && model.varying_depth (name) != INVARIANT)
      for_each_copy (mask_of (name), [&] { variable (name); });
  };
  for (basic_block block : model.loops[loop].blocks)
    {
      for_each_phi (block, declare);
      for_each_stmt (block, declare);
    }
}

void
kernel::exit_loop (int loop)
{
  if (!plan.loops[loop].in_band && !plan.loops[loop].first_gang_only)
    move_elements (loop, false);
  team.sync (loosened_levels (model, plan, loop));
}

/* Each name that may hold a last value has a stamp, which travels with it.  */
void
kernel::note_phis (edge along)
{
  for (tracker &each : trackers)
    {
      if (each.rank.winning == along)
        emit_assign (best_key (each.rank), value (each.rank.key));
      std::vector<std::pair<tree, tree>> moves;
      for_each_phi (along->dest, [&] (gphi *phi) {
        auto target = each.stamps.find (gimple_phi_result (phi));
        auto source = each.stamps.find (PHI_ARG_DEF_FROM_EDGE (phi, along));

        if (target != each.stamps.end ())
          moves.emplace_back (target->second,
                              emit_copy (source == each.stamps.end ()
                                             ? each.now
                                             : source->second));
      });
      for (auto &move : moves)
        emit_assign (move.first, move.second);
    }
}

/* This thread's iterations of LOOP, a member of the band being run.  */
void
kernel::run_iterations (int loop, const loop_start &start)
{
  const position &place = positions[loop];
  set_inductions (loop, start, [&] {
    return num (place.iteration) + place.distance (copy) - row_shift (loop);
  });
  if (place.run)
    emit_counted_loop (
        run_strips (loop, place.run), place.run, 1,
        [&] (num) {
          copy_iteration (loop);
          for (tracker &each : trackers)
            emit_assign (each.now, num (each.now) + num (1));
        },
        plan.loops[loop].vectorise);
  else
    copy_iteration (loop);
}

void
kernel::run_member (flow &piece, int loop)
{
  const position &place = positions[loop];
  loop_start start = start_of (loop);
  copy_phis (entry_edge (model.loops[loop]));
  num count = place.count,
      exists = trackers.empty () ? num (1) : less (0, count);
  if (plan.loops[loop].bound && loop != plan.triangle.loop)
    {
      count = hold (maximum (before (loop, model.loops[loop].count), 0));
      exists = less (place.iteration, count);
    }
  emit_if (exists, [&] { run_iterations (loop, start); });
  set_inductions (loop, start, [&] { return count; });
  leave_loop (piece, loop);
}

/* Run HEAD for the position that spread.cc has set.  */
void
kernel::run_chain (int head)
{
  if (plan.loops[head].in_band)
    return run_iterations (head, starts[head]);
  flow chain;
  chain.ends = [&] (edge along) { return along == model.loops[head].exit; };
  copy_flow (chain, [&] { follow (chain, entry_edge (model.loops[head])); });
}

bool
kernel::loop_writes (int loop)
{
  bool writes = false;
  for (basic_block block : model.loops[loop].blocks)
    for_each_stmt (block, [&] (gimple *stmt) { writes |= has_effect (stmt); });
  return writes;
}

tree
kernel::best_key (const ranking &rank)
{
  tree &best = best_keys[rank.winning];
  emitting at_entry (function, &entry);
  return best
             ? best
             : best
               = emit_copy (build_zero_cst (plain_type (TREE_TYPE (rank.key))));
}

std::vector<partial>
kernel::begin_partials (int head)
{
  std::vector<partial> parts;
  for (const carried &result : model.loops[head].results)
    {
      partial part = { variable (result.name), result.op, NULL_TREE };
      part.may_overflow = result.may_overflow;
      part.sum = &result;
      if (result.op)
        emit_assign (part.variable,
                     reduction_identity (result.op, TREE_TYPE (part.variable)));
      else
        {
          tracker stamps = { {}, emit_copy (num (0)), result.rank };
          part.order = result.rank.order;
          if (result.rank.key)
            part.key = new_variable (TREE_TYPE (result.rank.key));
          for (tree name : result.web)
            stamps.stamps[name] = emit_copy (num (0));
          part.stamp
              = result.web.empty () ? stamps.now : stamps.stamps[result.name];
          trackers.push_back (stamps);
        }
      parts.push_back (part);
    }
  const loop_plan &planned = plan.loops[head];
  for (int index = 0; planned.in_band && index < planned.element_count; index++)
    {
      reduction_op op = model.accesses[planned.elements[index]].update;
      tree element = element_variable (planned.elements[index], head);
      emit_assign (element, reduction_identity (op, TREE_TYPE (element)));
      parts.push_back ({ element, op, NULL_TREE });
      parts.back ().access = planned.elements[index];
      parts.back ().may_overflow = model.may_overflow (
          model.accesses[planned.elements[index]].base, head);
    }
  return parts;
}

static num
differ (tree left, tree right)
{
  std::vector<tree> first = split_words (left), second = split_words (right);
  num bits = 0;
  for (size_t index = 0; index < first.size (); index++)
    bits = bits | (num (first[index]) ^ num (second[index]));
  return equal (equal (bits, 0), 0);
}

/* PARTS hold the totals: add what came before the loop.  */
void
kernel::end_partials (int head, const std::vector<partial> &parts,
                      const std::vector<tree> &incoming, num iterations)
{
  const loop_plan &planned = plan.loops[head];
  for (size_t index = 0; index < parts.size (); index++)
    {
      const partial &part = parts[index];
      if (part.sum && part.op)
        {
          tree before = emit_copy (incoming[index]);
          reserve_settle (part, before);
          emit_assign (part.variable, combine_in_order (part.op, part.sum->nans,
                                                        before, part.variable));
          /* With no iteration, a logical operator does not turn 5 into 1.  */
          if (part.op >= REDUCE_AND)
            emit_if (less (iterations, 1),
                     [&] { emit_assign (part.variable, incoming[index]); });
        }
      if (part.key)
        emit_assign (best_key (model.loops[head].results[index].rank),
                     part.key);
      if (part.access < 0)
        continue;

      int access = part.access, outer = model.loops[head].parent;
      nan_rule nans = model.accesses[access].nans;
      tree kept = element_variable (access, outer);
      num is_writer = is_leader (is_replicated (model.accesses[access].base)
                                     ? 0
                                     : free_levels (outer));
      bool is_atomic = planned.levels & LEVEL_GANG && plan.style == STYLE_GANGS;
      if (is_atomic && !kept)
        reserve_settle (part, part.variable);
      else
        settle_element (head, part, kept, is_writer);
      if (kept)
        emit_assign (kept,
                     combine_in_order (part.op, nans, kept, part.variable));
      else
        /* With no update, there may be no element either.  */
        emit_if (less (0, iterations)
                     & differ (part.variable,
                               reduction_identity (part.op,
                                                   TREE_TYPE (part.variable)))
                     & is_writer,
                 [&] {
                   tree target = element_memory (access, head);
                   if (is_atomic)
                     emit_atomic_update (part.op, target, part.variable,
                                         team.target);
                   else
                     emit_assign (target, combine_in_order (part.op, nans,
                                                            emit_value (target),
                                                            part.variable));
                   fill_reserve_of (access, target);
                 });
    }
}

/* An enclosing loop may be tracking RESULT too.  A loop that is tested at its
   end gives the value up under another of its names.  */
void
kernel::combine_stamps (const carried &result, unsigned group)
{
  for (tracker &outer : trackers)
    if (outer.stamps.count (result.name))
      {
        tree latest = outer.stamps[result.name];
        combine ({ latest, REDUCE_MAX, NULL_TREE }, group, 0);
        for (tree name : result.web)
          if (name != result.name && outer.stamps.count (name))
            emit_assign (outer.stamps[name], latest);
      }
}

void
kernel::run_band (flow &piece, int head)
{
  const region_loop &loop = model.loops[head];
  const loop_plan &planned = plan.loops[head];
  unsigned group = head == plan.top ? 0 : free_levels (loop.parent);
  bool writes = loop_writes (head);
  bool is_converged
      = head != plan.top && all_rows_pass (entry_edge (loop)->src);
  emit_at (loop.location);
  team.is_converged = is_converged;
  if (writes)
    team.sync (group);
  team.is_converged = false;

  starts[head] = start_of (head);
  copy_phis (entry_edge (loop));
  std::vector<tree> incoming;
  for (const carried &result : loop.results)
    incoming.push_back (result.op ? emit_copy (variable (result.name))
                                  : NULL_TREE);
  size_t outer_trackers = trackers.size ();
  std::vector<partial> parts = begin_partials (head);
  add_reserves (planned, &parts);
  /* In order, the value from before the loop comes first.  */
  for (size_t index = 0; planned.keeps_order && index < incoming.size ();
       index++)
    {
      tree identity = emit_copy (parts[index].variable);
      emit_assign (parts[index].variable, incoming[index]);
      incoming[index] = identity;
    }
  bool is_grid = head == plan.top;
  size_t first_section = is_grid || !(planned.band.levels & LEVEL_GANG)
                             ? begin_sections (head, planned.band.levels)
                             : private_copies.size ();

  std::pair<num, num> extent = spread (head, parts);
  close_reserves (parts);
  trackers.resize (outer_trackers);
  for (size_t index = 0; index < loop.results.size (); index++)
    if (parts[index].key)
      emit_assign (parts[index].key, best_key (loop.results[index].rank));

  auto finish = [&] (flow &rest) {
    end_partials (head, parts, incoming, extent.second);
    if (planned.may_resum)
      resum (head, parts, incoming, extent.first);
    if (writes && !is_grid)
      team.sync (group);
    team.is_converged = false;
    set_inductions (head, starts[head], [&] { return extent.first; });
    leave_loop (rest, head);
  };
  if (is_grid)
    {
      if (parts.empty () && !has_sections (false) && has_sections (true))
        {
          team.sync (LEVELS_BLOCK);
          fold_block_sections ();
        }
      else if (!parts.empty () || has_sections (false))
        combine_grid (parts, free_levels (head), [&] {
          flow rest;
          rest.ends = piece.ends;
          copy_flow (rest, [&] { finish (rest); });
        });
      return emit_goto (piece.done);
    }

  team.is_converged = is_converged;
  for (size_t index = 0; index < parts.size () && !planned.keeps_order; index++)
    {
      combine (parts[index], group, free_levels (head));
      if (index < loop.results.size ())
        combine_stamps (loop.results[index], group);
    }
  if (head == plan.split_loop)
    combine_split_reduction (parts);
  fold_sections (first_section, group);
  finish (piece);
}
