/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a region's statements as they are.  SSA names become variables, and PHIs
   assignments on edges.  */

#include "codegen/rewriter.h"
#include "gcc/optimize.h"

rewriter::rewriter (region_model &model)
    : evaluator (model),
      function (IDENTIFIER_POINTER (clone_function_name_numbered (
                    model.source.fallback, "rewritten")),
                model.source.location, device_optimization_node (0))
{
  DECL_IGNORED_P (function.decl) = 1;
  for (tree param = DECL_ARGUMENTS (model.fn->decl); param;
       param = DECL_CHAIN (param))
    {
      variables[param] = function.add_param (TREE_TYPE (param));
      DECL_NAME (variables[param]) = DECL_NAME (param);
    }
}

bool
rewriter::can_copy (const region_model &model)
{
  bool holds = !model.fn->static_chain_decl && !model.fn->calls_alloca;
  for (basic_block block : model.loops[0].blocks)
    {
      for (edge out : block->succs)
        holds &= !(out->flags & EDGE_COMPLEX);
      for_each_stmt (block, [&] (gimple *stmt) {
        holds &= is_gimple_assign (stmt) || is_gimple_call (stmt)
                 || is_a<gcond *> (stmt) || is_a<greturn *> (stmt)
                 || gimple_code (stmt) == GIMPLE_PREDICT;
      });
    }
  return holds;
}

/* What stands for OLD, an SSA name or a local variable.  */
tree
rewriter::variable (tree old)
{
  bool is_name = TREE_CODE (old) == SSA_NAME;
  if (is_name && model.param_of (old))
    return variables[SSA_NAME_VAR (old)];
  tree &copy = variables[old];
  if (copy)
    return copy;
  copy = new_variable (TREE_TYPE (old));
  TREE_TYPE (copy) = TREE_TYPE (old);
  DECL_NAME (copy) = is_name ? SSA_NAME_IDENTIFIER (old) : DECL_NAME (old);
  if (!is_name)
    {
      TREE_ADDRESSABLE (copy) = TREE_ADDRESSABLE (old);
      TREE_THIS_VOLATILE (copy) = TREE_THIS_VOLATILE (old);
      DECL_NOT_GIMPLE_REG_P (copy) = DECL_NOT_GIMPLE_REG_P (old);
      SET_DECL_ALIGN (copy, DECL_ALIGN (old));
    }
  return copy;
}

tree
rewriter::copy_of (tree operand)
{
  auto rename = [] (tree *at, int *descends, void *data) {
    rewriter *self = static_cast<rewriter *> (data);
    if (TREE_CODE (*at) == SSA_NAME
        || (DECL_P (*at) && auto_var_in_fn_p (*at, self->model.fn->decl)))
      *at = self->variable (*at);
    /* What restrict promised of one run of the body is not so of several.  */
    else if (TREE_CODE (*at) == MEM_REF)
      MR_DEPENDENCE_CLIQUE (*at) = MR_DEPENDENCE_BASE (*at) = 0;
    *descends = !TYPE_P (*at) && !DECL_P (*at);
    return NULL_TREE;
  };
  operand = unshare_expr_without_location (operand);
  walk_tree (&operand, rename, this, NULL);
  return operand;
}

bool
rewriter::is_skipped (basic_block block)
{
  for (int loop = model.home (block); loop > 0; loop = model.loops[loop].parent)
    if (is_replaced (loop))
      return true;
  return false;
}

/* What has not been computed by now is an invariant.  */
tree
rewriter::name_value (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (!stmt->bb
      || (!is_skipped (stmt->bb)
          && dominated_by_p (CDI_DOMINATORS, place, stmt->bb)))
    return variable (name);
  tree pure = model.definition (name);
  return value (pure ? pure : gimple_assign_rhs1 (stmt));
}

tree
rewriter::load (tree ref)
{
  auto compute = [] (tree *at, int *, void *data) {
    if (TREE_CODE (*at) == SSA_NAME)
      *at = emit_copy (static_cast<rewriter *> (data)->value (*at));
    return NULL_TREE;
  };
  ref = unshare_expr_without_location (ref);
  walk_tree (&ref, compute, this, NULL);
  return emit_value (copy_of (ref));
}

tree
rewriter::counter (int)
{
  gcc_unreachable ();
}

tree
rewriter::base_address (int base)
{
  tree object = model.bases[base].node;
  return TREE_CODE (object) == SSA_NAME
             ? value (object)
             : emit_value (build_fold_addr_expr (copy_of (object)));
}

void
rewriter::copy_statement (gimple *stmt)
{
  gimple *copy = gimple_copy (stmt);
  for (unsigned index = 0; index < gimple_num_ops (copy); index++)
    if (tree operand = gimple_op (stmt, index))
      gimple_set_op (copy, index, copy_of (operand));
  gimple_set_vuse (copy, NULL_TREE);
  gimple_set_vdef (copy, NULL_TREE);
  gimple_set_bb (copy, NULL);
  emit (copy);
}

void
rewriter::copy_phis (edge along)
{
  std::vector<std::pair<tree, tree>> moves;
  for_each_phi (along->dest, [&] (gphi *phi) {
    moves.emplace_back (
        variable (gimple_phi_result (phi)),
        emit_copy (copy_of (PHI_ARG_DEF_FROM_EDGE (phi, along))));
  });
  for (auto &move : moves)
    emit_assign (move.first, move.second);
}

/* Copy BLOCK, and let FOLLOW go on by its edges.  */
void
rewriter::copy_block (basic_block block,
                      const std::function<void (edge)> &follow)
{
  for_each_stmt (block, [&] (gimple *stmt) {
    emit_at (gimple_location (stmt));
    if (marker_of (stmt) == MARKER_LOOP && is_skipped (block))
      emit_assign (variable (gimple_call_lhs (stmt)),
                   copy_of (gimple_call_arg (stmt, 0)));
    else if (is_gimple_assign (stmt) || is_gimple_call (stmt))
      copy_statement (stmt);
  });
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (block));
  edge exit = model.loops[model.home (block)].exit;
  if (single_succ_p (block))
    follow (single_succ_edge (block));
  else if (exit && exit->src == block && is_skipped (block))
    follow (EDGE_SUCC (block, EDGE_SUCC (block, 0) == exit));
  else if (test)
    {
      edge if_true, if_false;
      extract_true_false_edges_from_block (block, &if_true, &if_false);
      tree yes = new_label (), no = new_label ();
      emit (gimple_build_cond (gimple_cond_code (test),
                               copy_of (gimple_cond_lhs (test)),
                               copy_of (gimple_cond_rhs (test)), yes, no));
      emit_label (yes);
      follow (if_true);
      emit_label (no);
      follow (if_false);
    }
}

/* Move LOOP's inductions on by STEPS, an int.  */
void
rewriter::advance (int loop, tree steps)
{
  for (const induction &each : model.loops[loop].inductions)
    {
      tree index = variable (gimple_phi_result (each.phi));
      tree type = TREE_TYPE (index);
      num distance = num (steps) * num (value (each.step));
      if (POINTER_TYPE_P (type))
        emit_assign (index, offset_by (index, distance));
      else if (type == TREE_TYPE (steps) && integer_onep (each.step))
        emit_assign (index, build2 (PLUS_EXPR, type, index, steps));
      else if (TYPE_PRECISION (type) < 64)
        emit_assign (index, num (index) + distance);
      else
        emit_assign (index, build2 (PLUS_EXPR, type, index,
                                    fold_convert (type, distance.node)));
    }
}

static tree
label_of (std::map<basic_block, tree> *labels, basic_block block)
{
  tree &label = (*labels)[block];
  return label ? label : label = new_label ();
}

void
rewriter::emit_iteration (int top, const std::vector<tree> &counters)
{
  const region_loop &nest = model.loops[top];
  label_map labels;
  tree done = new_label ();
  edge entry = loop_preheader_edge (nest.gcc);
  for (const induction &each : nest.inductions)
    emit_assign (variable (gimple_phi_result (each.phi)),
                 copy_of (PHI_ARG_DEF_FROM_EDGE (each.phi, entry)));
  advance (top, counters[0]);
  auto follow = [&] (edge along) {
    int loop = model.headed_by (along->dest);
    copy_phis (along);
    if (loop && along->src != model.loops[loop].gcc->latch)
      advance (loop, counters[loop - top]);
    else if (loop == top)
      return emit_goto (done);
    else if (loop)
      copy_phis (along = model.loops[loop].exit);
    emit_goto (label_of (&labels, along->dest));
  };
  for (basic_block block : nest.blocks)
    {
      emit_label (label_of (&labels, block));
      copy_block (block, follow);
    }
  emit_label (done);
}

void
rewriter::emit_loop (const loop_directive &directive, num count,
                     const std::function<void (tree)> &body)
{
  tree type = integer_type_node;
  tree number = build_int_cst (type, loop_directive_add (directive));
  tree end = emit_copy (fold_convert (type, count.node));
  tree index = emit_copy (integer_zero_node);
  emit_at (directive.location);
  emit_while (
      [&] {
        return num (
            emit_call (marker_decl (MARKER_LOOP),
                       { build2 (LT_EXPR, boolean_type_node, index, end),
                         number, integer_zero_node }));
      },
      [&] {
        body (index);
        emit_assign (index, build2 (PLUS_EXPR, type, index, integer_one_node));
      });
}

loop_directive
rewriter::directive_for (int top, clause_kind mode)
{
  loop_directive directive = {};
  directive.location = model.loops[top].location;
  directive.mode = mode;
  return directive;
}

void
rewriter::emit_nest (
    loop_directive directive, const std::vector<num> &counts,
    const std::function<void (const std::vector<tree> &)> &body,
    std::vector<tree> counters)
{
  if (counters.size () == counts.size ())
    return body (counters);
  emit_loop (directive, counts[counters.size ()], [&] (tree index) {
    counters.push_back (index);
    directive.is_collapsed = true;
    emit_nest (directive, counts, body, counters);
  });
}

int
rewriter::place_in (const lattice &nests, gimple *stmt)
{
  for (int index = 0; index < nests.access_count; index++)
    if (model.accesses[nests.accesses[index].access].stmt == stmt)
      return index;
  return -1;
}

num
rewriter::clamped (int loop, num counter)
{
  num count = value (model.abstract->loops[loop].count);
  return hold (maximum (minimum (counter, count - num (1)), 0));
}

/* Emit what replaces TOP, and leave its header as its last test would.  */
void
rewriter::skip_nest (int top)
{
  const region_loop &nest = model.loops[top];
  place = nest.gcc->header;
  replace (top);
  edge entry = loop_preheader_edge (nest.gcc);
  for (const induction &each : nest.inductions)
    emit_assign (variable (gimple_phi_result (each.phi)),
                 copy_of (PHI_ARG_DEF_FROM_EDGE (each.phi, entry)));
  advance (top, value (nest.count));
  copy_block (place, [] (edge) {});
}

region
rewriter::build ()
{
  gimple_seq body = NULL;
  {
    emitting in_body (function, &body);
    label_map labels;
    auto follow = [&] (edge along) {
      copy_phis (along);
      emit_goto (label_of (&labels, along->dest));
    };
    follow (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (model.fn)));
    for (basic_block block : model.loops[0].blocks)
      {
        int loop = model.headed_by (block);
        if (loop && is_replaced (loop))
          {
            emit_label (label_of (&labels, block));
            skip_nest (loop);
            follow (model.loops[loop].exit);
          }
        else if (!is_skipped (block))
          {
            emit_label (label_of (&labels, block));
            copy_block (block, follow);
          }
      }
    emit_label (label_of (&labels, EXIT_BLOCK_PTR_FOR_FN (model.fn)));
  }
  function.finish (body);
  /* It is only read, to make kernels from.  */
  cgraph_node::get (function.decl)->force_output = 0;
  compile_new_functions ();
  region copy = model.source;
  copy.function = function.decl;
  return copy;
}
