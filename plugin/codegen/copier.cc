/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy the region's control flow into another function.  */

#include "codegen/copier.h"

edge
entry_edge (const region_loop &loop)
{
  return loop_preheader_edge (loop.gcc);
}

unsigned
copier::mask_of (tree name) const
{
  auto found = masks.find (name);
  return found == masks.end () ? 0 : found->second;
}

void
copier::for_each_copy (unsigned mask, const std::function<void ()> &body)
{
  std::set<unsigned> done;
  unsigned saved = copy;
  for (unsigned each : std::vector<unsigned> (copies))
    if (done.insert (each & mask).second)
      {
        copy = each;
        body ();
      }
  copy = saved;
}

tree
copier::variable (tree name)
{
  tree &var = variables[{ name, copy & mask_of (name) }];
  return var ? var : var = new_variable (TREE_TYPE (name));
}

tree
copier::name_value (tree name)
{
  if (SSA_NAME_IS_DEFAULT_DEF (name)
      && (!SSA_NAME_VAR (name) || TREE_CODE (SSA_NAME_VAR (name)) != PARM_DECL))
    return build_zero_cst (plain_type (TREE_TYPE (name)));
  auto found = variables.find ({ name, copy & mask_of (name) });
  return found == variables.end () ? outside_value (name) : found->second;
}

tree
copier::counter (int loop)
{
  tree &var = counters[{ loop, 0 }];
  return var ? var : var = new_variable (long_integer_type_node);
}

void
copier::copy_phis (edge along)
{
  std::vector<std::pair<tree, tree>> moves;
  for_each_phi (along->dest, [&] (gphi *phi) {
    tree name = gimple_phi_result (phi);
    if (model.varying_depth (name) != INVARIANT)
      for_each_copy (mask_of (name), [&] {
        tree incoming = emit_copy (value (PHI_ARG_DEF_FROM_EDGE (phi, along)));
        moves.emplace_back (variable (name), incoming);
      });
  });
  for (auto &move : moves)
    emit_assign (move.first, move.second);
  note_phis (along);
}

void
copier::go_to (flow &piece, basic_block block)
{
  tree &label = piece.labels[block];
  if (!label)
    {
      label = new_label ();
      piece.pending[model.position (block)] = block;
    }
  emit_goto (label);
}

void
copier::follow (flow &piece, edge along)
{
  if (along->dest->index == EXIT_BLOCK || (piece.ends && piece.ends (along)))
    return emit_goto (piece.done);
  if (int loop = model.headed_by (along->dest))
    {
      bool is_entry = along == entry_edge (model.loops[loop]);
      if (is_entry && enter_loop (piece, loop))
        return;
      emit_assign (counter (loop),
                   is_entry ? num (0) : num (counter (loop)) + num (1));
    }
  copy_phis (along);
  go_to (piece, along->dest);
}

void
copier::copy_switch (flow &piece, gswitch *stmt)
{
  std::map<int, tree> arms;
  auto_vec<tree> cases;
  for (unsigned index = 0; index < gimple_switch_num_labels (stmt); index++)
    {
      tree original = gimple_switch_label (stmt, index);
      tree &arm = arms[gimple_switch_label_bb (model.fn, stmt, index)->index];
      arm = arm ? arm : new_label ();
      cases.safe_push (
          build_case_label (CASE_LOW (original), CASE_HIGH (original), arm));
    }
  tree fallback = cases[0];
  cases.ordered_remove (0);
  emit (gimple_build_switch (emit_copy (value (gimple_switch_index (stmt))),
                             fallback, cases));
  for (edge out : stmt->bb->succs)
    {
      emit_label (arms[out->dest->index]);
      follow (piece, out);
    }
}

/* A branch that the copies take differently: finish it for each in turn.  */
void
copier::copy_divergent (flow &piece, basic_block block)
{
  basic_block join = model.join (block);
  std::vector<unsigned> all = copies;
  for_each_copy (~0u, [&] {
    flow arms;
    arms.ends = [&] (edge along) {
      if (along->dest == join)
        copy_phis (along);
      return along->dest == join;
    };
    copies = { copy };
    copy_flow (arms, [&] { copy_branch (arms, block); });
  });
  copies = all;
  go_to (piece, join);
}

void
copier::copy_branch (flow &piece, basic_block block)
{
  gimple *last = last_stmt_of (block);
  if (!EDGE_COUNT (block->succs))
    return emit_goto (piece.done);
  if (last && is_a<gswitch *> (last))
    return copy_switch (piece, as_a<gswitch *> (last));
  if (!last || !is_a<gcond *> (last))
    return follow (piece, EDGE_SUCC (block, 0));

  edge if_true, if_false;
  extract_true_false_edges_from_block (block, &if_true, &if_false);
  if (piece.never_taken == if_true || piece.never_taken == if_false)
    return follow (piece, piece.never_taken == if_true ? if_false : if_true);
  tree left = gimple_cond_lhs (last), right = gimple_cond_rhs (last);
  if (copies.size () > 1 && (mask_of (left) || mask_of (right)))
    return copy_divergent (piece, block);

  int loop = model.home (block);
  edge exit = model.loops[loop].exit;
  tree yes = new_label (), no = new_label ();
  emit_at (gimple_location (last));
  tree first = value (left);
  tree truth = emit_value (build2 (gimple_cond_code (last), boolean_type_node,
                                   first, value (right)));
  if (exit && exit->src == block && is_vector_loop (loop))
    truth = annotate_vector_loop (truth);
  emit (gimple_build_cond (NE_EXPR, truth, boolean_false_node, yes, no));
  for (edge out : { if_true, if_false })
    {
      emit_label (out == if_true ? yes : no);
      if (out == exit)
        exit_loop (loop);
      follow (piece, out);
    }
}

void
copier::copy_flow (flow &piece, const std::function<void ()> &start)
{
  piece.done = new_label ();
  start ();
  while (!piece.pending.empty ())
    {
      basic_block block = piece.pending.begin ()->second;
      piece.pending.erase (piece.pending.begin ());
      emit_label (piece.labels[block]);
      copy_statements (block);
      copy_branch (piece, block);
    }
  emit_label (piece.done);
}

copier::loop_start
copier::start_of (int index)
{
  loop_start start;
  const region_loop &loop = model.loops[index];
  for (const induction &each : loop.inductions)
    for_each_copy (mask_of (gimple_phi_result (each.phi)), [&] {
      start[{ &each, copy & mask_of (gimple_phi_result (each.phi)) }]
          = emit_copy (
              value (PHI_ARG_DEF_FROM_EDGE (each.phi, entry_edge (loop))));
    });
  return start;
}

void
copier::set_inductions (int index, const loop_start &start,
                        const std::function<num ()> &iteration)
{
  for (const induction &each : model.loops[index].inductions)
    {
      tree name = gimple_phi_result (each.phi);
      for_each_copy (mask_of (name), [&] {
        auto found = start.find ({ &each, copy & mask_of (name) });
        tree first = (found == start.end () ? start.find ({ &each, 0 }) : found)
                         ->second;
        num distance = iteration () * num (before (index, each.step));
        tree type = TREE_TYPE (first);
        if (POINTER_TYPE_P (type))
          emit_assign (variable (name), offset_by (first, distance));
        else if (TYPE_PRECISION (type) > 64)
          emit_assign (variable (name),
                       fold_build2 (PLUS_EXPR, type, first,
                                    fold_convert (type, distance)));
        else
          emit_assign (variable (name), num (first) + distance);
      });
    }
}

void
copier::copy_iteration (int index)
{
  const region_loop &loop = model.loops[index];
  flow body;
  body.never_taken = loop.exit ? loop.exit : loop.bounding_exit;
  body.ends = [&] (edge along) {
    if (along->dest == loop.gcc->header)
      copy_phis (along);
    return along->dest == loop.gcc->header || ends_iteration (along);
  };
  copy_flow (body, [&] { go_to (body, loop.gcc->header); });
}

void
copier::leave_loop (flow &piece, int index)
{
  const region_loop &loop = model.loops[index];
  bool test_is_used = false;
  auto note_use = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    test_is_used |= name && TREE_CODE (name) == SSA_NAME
                    && model.varying_depth (name) != INVARIANT
                    && model.used_outside (name, index);
  };
  for (basic_block block : loop.blocks)
    if (loop.top_tested
        && dominated_by_p (CDI_DOMINATORS, loop.exit->src, block))
      {
        for_each_stmt (block, note_use);
        if (block != loop.gcc->header)
          for_each_phi (block, note_use);
      }

  if (test_is_used)
    {
      flow test;
      test.never_taken = EDGE_SUCC (loop.exit->src,
                                    EDGE_SUCC (loop.exit->src, 0) == loop.exit);
      test.ends = [&] (edge along) { return along == loop.exit; };
      copy_flow (test, [&] { go_to (test, loop.gcc->header); });
    }
  else if (!loop.top_tested)
    for_each_phi (loop.gcc->header, [&] (gphi *phi) {
      tree next = PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop.gcc));
      if (TREE_CODE (next) == SSA_NAME && model.defined_in (next, index)
          && model.varying_depth (next) != INVARIANT
          && model.used_outside (next, index))
        for_each_copy (mask_of (next), [&] {
          emit_assign (variable (next), variable (gimple_phi_result (phi)));
        });
    });
  follow (piece, loop.exit);
}
