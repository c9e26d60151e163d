/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run several iterations of a band in one thread, statement by statement.  */

#include "codegen/kernel/band-space.h"

static tree
times (tree value, int factor)
{
  return fold_build2 (MULT_EXPR, TREE_TYPE (value), value,
                      build_int_cst (TREE_TYPE (value), factor));
}

num
kernel::position::is_inside (unsigned copy) const
{
  return left ? fold_build2 (LT_EXPR, boolean_type_node,
                             times (stride, steps (copy)), left)
              : boolean_true_node;
}

num
kernel::position::distance (unsigned copy) const
{
  if (!steps (copy))
    return 0;
  return choose (is_inside (copy), times (stride, steps (copy)), num (0));
}

/* Work out which of a tile's iterations share each value.  */
void
kernel::find_masks (const band_space &space)
{
  const region_loop &top = model.loops[space.head];
  for (int loop : space.loops)
    if (plan.loops[loop].jam > 1)
      for (const induction &each : model.loops[loop].inductions)
        masks[gimple_phi_result (each.phi)] = 15u << positions[loop].shift;
  if (plan.triangle.skew)
    for (const induction &each : model.loops[plan.triangle.loop].inductions)
      masks[gimple_phi_result (each.phi)] = ~0u;
  for (const carried &result : top.results)
    masks[result.name] = ~0u;

  std::set<basic_block> divergent, joins;
  for (bool changed = true; changed;)
    {
      changed = false;
      auto update = [&] (gimple *stmt) {
        unsigned mask
            = divergent.count (stmt->bb)
                      || (is_a<gphi *> (stmt) && joins.count (stmt->bb)
                          && !degenerate_phi_result (as_a<gphi *> (stmt)))
                  ? ~0u
                  : 0;
        ssa_op_iter at;
        use_operand_p use;
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
        mask |= mask_of (USE_FROM_PTR (use));
        if (has_effect (stmt))
          mask = ~0u;
        else if (gimple_assign_load_p (stmt))
          {
            int access = model.find_access (stmt, gimple_assign_rhs1 (stmt));
            if (access >= 0 && element_variable (access, model.home (stmt->bb)))
              mask = ~0u;
          }

        tree name = result_of (stmt);
        bool is_exit
            = model.loops[model.home (stmt->bb)].exit
              && model.loops[model.home (stmt->bb)].exit->src == stmt->bb;
        if (is_a<gcond *> (stmt) && mask && !is_exit)
          {
            basic_block join = model.join (stmt->bb);
            changed |= joins.insert (join).second;
            for (basic_block block : top.blocks)
              if (model.position (block) > model.position (stmt->bb)
                  && model.position (block) < model.position (join))
                changed |= divergent.insert (block).second;
          }
        if (name && TREE_CODE (name) == SSA_NAME && (mask & ~mask_of (name)))
          {
            masks[name] |= mask;
            changed = true;
          }
      };
      for (basic_block block : top.blocks)
        {
          for_each_phi (block, update);
          for_each_stmt (block, update);
        }
    }
}

/* Run BODY with the masks and the accumulators of SPACE's tile in place.  */
void
kernel::with_copies (band_space &space, const std::function<void ()> &body)
{
  space.tile = { 0 };
  for (size_t place = 0; place < space.loops.size (); place++)
    {
      positions[space.loops[place]].shift = 4 * (unsigned)place;
      for (unsigned base : std::vector<unsigned> (space.tile))
        for (int step = 1; step < plan.loops[space.loops[place]].jam; step++)
          space.tile.push_back (base | step << 4 * place);
    }
  find_masks (space);
  for (size_t index = 1; index < space.tile.size (); index++)
    {
      copy = space.tile[index];
      /* A scalar that only some iterations set starts alike in each copy.  */
      for_each_phi (model.loops[space.head].gcc->header, [&] (gphi *phi) {
        tree name = gimple_phi_result (phi);
        if (copy & mask_of (name))
          emit_assign (variable (name),
                       value (PHI_ARG_DEF_FROM_EDGE (
                           phi, entry_edge (model.loops[space.head]))));
      });
      space.other_parts.push_back (begin_partials (space.head));
    }
  copy = 0;
  body ();
  for (const std::vector<partial> &parts : space.other_parts)
    for (size_t index = 0; index < parts.size (); index++)
      {
        reserve_fill (space.parts[index].variable, space.parts[index].reserve);
        reserve_fill (parts[index].variable, space.parts[index].reserve);
        combine_into (space.parts[index], parts[index].variable, NULL_TREE);
      }
  masks.clear ();
}

void
kernel::run_in_step (const band_space &space)
{
  copies = space.tile;
  run_position (space);
  copies = { 0 };
}

/* Whether the current copy is an iteration of this thread's own.  */
num
kernel::is_present ()
{
  num holds = 1;
  for (auto &each : positions)
    if (each.second.repeats)
      holds = holds & less (each.second.repeats, each.second.steps (copy) + 1);
    else if (each.second.steps (copy))
      holds = holds & each.second.is_inside (copy);
  int loop = plan.triangle.loop;
  if (!loop)
    return holds;
  num along = num (positions[loop].iteration) + positions[loop].distance (copy);
  num row = num (positions[plan.top].iteration)
            + positions[plan.top].distance (copy);
  return holds & less (row_shift (loop) - num (1), along)
         & less (along, row_end (row));
}

/* The position at which LOOP starts, in the current copy.  */
num
kernel::row_shift (int loop)
{
  if (loop != plan.triangle.loop || !plan.triangle.skew)
    return 0;
  return num (positions[plan.top].iteration)
         + positions[plan.top].distance (copy);
}

/* The position at which the triangle's ROW ends.  */
num
kernel::row_end (num row)
{
  return invariant_of_kernel (plan.triangle.end)
         + row * num ((HOST_WIDE_INT)plan.triangle.slope);
}

/* Run the iterations from FIRST on, though they may be fewer than a tile.  The
   other copies repeat the first, and their sums are put back.  */
void
kernel::run_ragged_end (const band_space &space, num first)
{
  position &place = positions[space.head];
  place.left = emit_value (
      fold_convert (TREE_TYPE (place.stride),
                    minimum (space.total () - first,
                             times (place.stride, (int)space.tile.size ()))));
  std::map<tree, tree> saved;
  for (const std::vector<partial> &parts : space.other_parts)
    for (const partial &part : parts)
      saved[part.variable] = emit_copy (part.variable);

  set_position (space, first);
  run_in_step (space);

  for (size_t index = 0; index < space.other_parts.size (); index++)
    for (const partial &part : space.other_parts[index])
      emit_assign (part.variable,
                   choose (place.is_inside (space.tile[index + 1]),
                           part.variable, saved[part.variable]));
  place.left = NULL_TREE;
}

/* Run as many iterations as give each of THREADS a whole tile, and move FIRST,
   this thread's number, past them.  A warp's tiles lie together, so that their
   distances are constants.  */
void
kernel::run_whole_rounds (const band_space &space, num first, num threads)
{
  int jam = (int)space.tile.size ();
  num lane = first & num (WARP_SIZE - 1), round = hold (threads * num (jam));
  num own = hold ((first - lane) * num (jam) + lane),
      done = emit_copy (num (0));
  positions[space.head].stride = num (WARP_SIZE);
  emit_if (equal (threads & num (WARP_SIZE - 1), 0), [&] {
    emit_while ([&] { return less (done + round, space.total () + num (1)); },
                [&] {
                  team.keep_rolled ();
                  set_position (space, own + done);
                  run_in_step (space);
                  emit_assign (done, done + round);
                });
  });
  emit_assign (first, first + done);
}

/* Run the iterations from FIRST on, a few at a time and THREADS apart.  */
void
kernel::run_ragged_rounds (band_space space, num first, num threads)
{
  space.tile.resize (plan.loops[space.loops[0]].ragged_jam);
  space.other_parts.resize (space.tile.size () - 1);
  bool is_narrow = !(plan.loops[space.head].band.levels & LEVEL_GANG);
  positions[space.head].stride
      = is_narrow ? emit_value (fold_convert (unsigned_type_node, threads))
                  : threads.node;
  emit_counted_loop (first, space.total (),
                     threads * num ((int)space.tile.size ()), [&] (num start) {
                       team.keep_rolled ();
                       run_ragged_end (space, start);
                     });
}
