/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replace the markers in code that runs sequentially: the host's functions,
   and routines that one device thread calls.  */

#include "target/markers.h"
#include "ir/operators.h"
#include "gcc/edit.h"
#include "gcc/statements.h"
#include "ir/markers.h"
#include "target/atomics.h"

static gimple_seq
result_store (gimple *marker)
{
  tree value = gimple_call_arg (marker, RESULT_ARG_VALUE),
       type = TREE_TYPE (value);
  tree target
      = build2 (MEM_REF, type, gimple_call_arg (marker, RESULT_ARG_ADDRESS),
                build_int_cst (build_pointer_type (type), 0));
  gimple_seq seq = NULL;
  if (marker_number (marker, RESULT_ARG_KIND) == RESULT_ACCUMULATE)
    value = force_gimple_operand (
        reduction_combine ((reduction_op)marker_number (marker, RESULT_ARG_OP),
                           unshare_expr (target), value),
        &seq, true, NULL_TREE);
  gimple_seq_add_stmt (&seq, gimple_build_assign (target, value));
  return seq;
}

static gimple_seq
replacement (gimple *marker, unsigned target)
{
  tree result = gimple_call_lhs (marker);
  marker_kind kind = marker_of (marker);
  if (kind == MARKER_RESULT)
    return result_store (marker);
  if (kind == MARKER_LOOP && result)
    return gimple_seq_alloc_with_stmt (
        gimple_build_assign (result, gimple_call_arg (marker, 0)));
  if (kind < MARKER_ADD_FLOAT)
    return NULL;

  tree value = gimple_call_arg (marker, 1);
  result = result ? result : make_ssa_name (TREE_TYPE (value));
  gimple *add
      = build_atomic_add (target, result, gimple_call_arg (marker, 0), value);
  SSA_NAME_DEF_STMT (result) = add;
  return gimple_seq_alloc_with_stmt (add);
}

/* Replace NODE's markers whose kinds precede END.  */
static void
lower_up_to (cgraph_node *node, marker_kind end, unsigned target)
{
  std::vector<gimple *> markers;
  basic_block block;
  FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION (node->decl))
    for_each_stmt (block, [&] (gimple *stmt) {
      if (marker_of (stmt) && marker_of (stmt) < end)
        markers.push_back (stmt);
    });
  if (markers.empty ())
    return;

  push_cfun (DECL_STRUCT_FUNCTION (node->decl));
  for (gimple *marker : markers)
    {
      gimple_stmt_iterator at = gsi_for_stmt (marker);
      gimple_seq seq = replacement (marker, target);
      gimple_seq_set_location (seq, gimple_location (marker));
      gimple_call_set_lhs (marker, NULL_TREE);
      gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
      remove_statement (marker);
    }
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

void
lower_markers (cgraph_node *node, unsigned target)
{
  lower_up_to (node, MARKER_KINDS, target);
}

void
lower_clause_markers (cgraph_node *node)
{
  lower_up_to (node, MARKER_ADD_FLOAT, 0);
}
