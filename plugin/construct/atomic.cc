/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The atomic directive.

   GCC turns most forms into its atomic built-ins, which every target has.  It
   would make a floating-point addition a compare-and-swap loop, so that one
   becomes a marker: GPUs have an instruction for it.  */

#include "ir/markers.h"
#include "construct/handlers.h"

static marker_kind
addition_marker (tree type)
{
  if (TYPE_MAIN_VARIANT (type) == float_type_node)
    return MARKER_ADD_FLOAT;
  return TYPE_MAIN_VARIANT (type) == double_type_node ? MARKER_ADD_DOUBLE
                                                      : MARKER_NONE;
}

/* What UPDATE adds to OLD, with any negation appended to *SEQ; or null.  */
static tree
addend (gassign *update, tree old, gimple_seq *seq)
{
  tree_code code = gimple_assign_rhs_code (update);
  if (code != PLUS_EXPR && code != MINUS_EXPR)
    return NULL_TREE;
  tree left = gimple_assign_rhs1 (update), right = gimple_assign_rhs2 (update);
  if (code == PLUS_EXPR && right == old)
    std::swap (left, right);
  if (left != old || right == old)
    return NULL_TREE;
  if (code == PLUS_EXPR)
    return right;
  tree negated = create_tmp_reg (TREE_TYPE (old));
  gimple_seq_add_stmt (seq, gimple_build_assign (negated, NEGATE_EXPR, right));
  return negated;
}

/* Rewrite "OLD = atomic load; NEW = OLD + Y; atomic store NEW".  */
static tree
use_addition (gimple_stmt_iterator *at, bool *, walk_stmt_info *)
{
  auto *load = dyn_cast<gomp_atomic_load *> (gsi_stmt (*at));
  if (!load)
    return NULL_TREE;
  tree old = gimple_omp_atomic_load_lhs (load);
  marker_kind kind = addition_marker (TREE_TYPE (old));
  gimple_stmt_iterator next = *at;
  gsi_next (&next);
  auto *update = dyn_cast<gassign *> (gsi_stmt (next));
  if (kind == MARKER_NONE || !update)
    return NULL_TREE;

  gsi_next (&next);
  auto *store = dyn_cast<gomp_atomic_store *> (gsi_stmt (next));
  if (!store || gimple_omp_atomic_store_val (store) != gimple_get_lhs (update))
    return NULL_TREE;
  gimple_seq seq = NULL;
  if (tree value = addend (update, old, &seq))
    {
      gcall *call = gimple_build_call (
          marker_decl (kind), 2, gimple_omp_atomic_load_rhs (load), value);
      gimple_call_set_lhs (call, old);
      gimple_set_location (call, gimple_location (update));
      gsi_remove (&next, false);
      gsi_insert_seq_before (at, seq, GSI_SAME_STMT);
      gsi_replace (at, call, false);
    }
  return NULL_TREE;
}

/* A false "if" clause allows a plain access, so an atomic one is right too.  */
void
expand_atomic (const construct &atomic, gimple_seq *seq)
{
  gimple_seq body = NULL;
  walk_stmt_info info = {};
  gimplify_and_add (atomic.body, &body);
  walk_gimple_seq_mod (&body, use_addition, NULL, &info);
  gimple_seq_add_seq (seq, body);
}
