/* Run several iterations of a band in one thread, statement by statement.  */

#include "lower/band-space.h"

/* Work out which of a tile's iterations share each value.  */
void
kernel::find_masks (const band_space &space)
{
  const region_loop &top = model.loops[space.head];
  for (int loop : space.loops)
    if (plan.loops[loop].jam > 1)
      for (const induction &each : model.loops[loop].inductions)
        masks[gimple_phi_result (each.phi)] = 15u << positions[loop].shift;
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
      space.other_parts.push_back (begin_partials (space.head));
    }
  copy = 0;
  body ();
  for (const std::vector<partial> &parts : space.other_parts)
    for (size_t index = 0; index < parts.size (); index++)
      combine_into (space.parts[index], parts[index].variable, NULL_TREE);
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
  return holds;
}

/* Run the iterations from FIRST on, STRIDE apart, though they are fewer than a
   tile.  The other copies repeat the last, and their sums are put back.  */
void
kernel::run_ragged_end (const band_space &space, num first, num stride)
{
  num last = 0;
  for (int step = 1; step < (int)space.tile.size (); step++)
    last = last + less (first + stride * num (step), space.total ());
  last = hold (last);
  std::map<tree, tree> saved;
  for (const std::vector<partial> &parts : space.other_parts)
    for (const partial &part : parts)
      saved[part.variable] = emit_copy (part.variable);

  positions[space.head].last_step = last;
  set_position (space, first);
  run_in_step (space);
  positions[space.head].last_step = NULL_TREE;
  for (size_t index = 0; index < space.other_parts.size (); index++)
    emit_if (less (last, (int)index + 1), [&] {
      for (const partial &part : space.other_parts[index])
        emit_assign (part.variable, saved[part.variable]);
    });
}
