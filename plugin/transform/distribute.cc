/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn one loop into several, by copying it and pruning each copy.  */

#include "transform/reshape.h"
#include "gcc/edit.h"

void
reload_stored_values (region_model &model, int loop)
{
  for (const region_access &store : model.accesses)
    {
      gimple *stmt = store.stmt;
      if (store.role != ROLE_WRITE || !gimple_assign_single_p (stmt)
          || !model.encloses (loop, model.home (stmt->bb)))
        continue;
      tree stored = gimple_assign_rhs1 (stmt);
      if (TREE_CODE (stored) != SSA_NAME || !model.varies_in (stored, loop)
          || POINTER_TYPE_P (TREE_TYPE (stored))
          || is_a<gphi *> (SSA_NAME_DEF_STMT (stored)))
        continue;
      std::set<gimple *> users;
      for_each_use (stored, [&] (gimple *user) {
        if (!is_a<gphi *> (user) && gimple_uid (user) > gimple_uid (stmt)
            && model.encloses (loop, model.home (user->bb))
            && dominated_by_p (CDI_DOMINATORS, user->bb, stmt->bb))
          users.insert (user);
      });
      if (users.empty ())
        continue;
      tree loaded = make_ssa_name (TREE_TYPE (stored));
      gimple *load = gimple_build_assign (loaded, unshare_expr (store.ref));
      gimple_set_location (load, gimple_location (stmt));
      gimple_set_vuse (load, gimple_vdef (stmt));
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gsi_insert_after (&at, load, GSI_SAME_STMT);
      for (gimple *user : users)
        {
          ssa_op_iter operands;
          use_operand_p use;
          FOR_EACH_SSA_USE_OPERAND (use, user, operands, SSA_OP_USE)
            if (USE_FROM_PTR (use) == stored)
              SET_USE (use, loaded);
          update_stmt (user);
        }
    }
}

/* Drop the stores and tests of BLOCKS that are not in KEPT.  A copied statement
   has its original's number.  */
static void
prune (const std::vector<basic_block> &blocks, const statement_set &kept)
{
  std::set<unsigned> numbers;
  for (gimple *stmt : kept)
    if (!is_a<gphi *> (stmt))
      numbers.insert (gimple_uid (stmt));
  for (basic_block block : blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (numbers.count (gimple_uid (stmt)))
        return;
      if (gcond *test = dyn_cast<gcond *> (stmt))
        {
          edge if_true, if_false;
          extract_true_false_edges_from_block (block, &if_true, &if_false);
          if (loop_exit_edge_p (block->loop_father, if_true))
            gimple_cond_make_true (test);
          else
            gimple_cond_make_false (test);
          update_stmt (test);
        }
      else if (gimple_vdef (stmt))
        remove_statement (stmt);
    });
}

/* Put a copy of LOOP, whose BLOCKS are between two empty ones, before it.  */
static std::vector<basic_block>
copy_before (class loop *loop, std::vector<basic_block> blocks)
{
  std::vector<basic_block> copies (blocks.size ());
  edge entry = single_pred_edge (blocks.front ());
  initialize_original_copy_tables ();
  duplicate_subloops (loop, duplicate_loop (loop, loop_outer (loop)));
  copy_bbs (blocks.data (), blocks.size (), copies.data (), NULL, 0, NULL,
            loop_outer (loop), entry->src, false);
  add_phi_args_after_copy (copies.data (), copies.size (), NULL);
  free_original_copy_tables ();
  redirect_edge_succ (entry, copies.front ());
  redirect_edge_succ (single_succ_edge (copies.back ()), blocks.front ());
  free_dominance_info (CDI_DOMINATORS);
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa);
  return copies;
}

void
distribute (region_model &model, int index,
            const std::vector<statement_set> &parts)
{
  const region_loop &loop = model.loops[index];
  std::vector<basic_block> blocks
      = { split_edge (loop_preheader_edge (loop.gcc)) };
  blocks.insert (blocks.end (), loop.blocks.begin (), loop.blocks.end ());
  blocks.push_back (split_edge (loop.exit));
  for (size_t part = 0; part + 1 < parts.size (); part++)
    prune (copy_before (loop.gcc, blocks), parts[part]);
  prune (blocks, parts.back ());
}
