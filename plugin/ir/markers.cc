/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Declare the markers, and tie each loop directive to its loop in the CFG.  */

#include "ir/markers.h"
#include "ir/region.h"
#include "gcc/keep.h"

static tree markers[MARKER_KINDS];
/* No directive has the number 0.  */
static std::vector<loop_directive> directives (1);
static std::set<std::pair<location_t, reduction_op>> clause_updates;

static tree
atomic_add_type (tree type)
{
  return build_function_type_list (type, ptr_type_node, type, NULL_TREE);
}

static tree
marker_type (marker_kind kind)
{
  switch (kind)
    {
    case MARKER_LOOP:
      return build_function_type_list (integer_type_node, integer_type_node,
                                       integer_type_node,
                                       long_integer_type_node, NULL_TREE);
    case MARKER_ADD_FLOAT:
      return atomic_add_type (float_type_node);
    case MARKER_ADD_DOUBLE:
      return atomic_add_type (double_type_node);
    default:
      return build_varargs_function_type_list (void_type_node, NULL_TREE);
    }
}

tree
marker_decl (marker_kind kind)
{
  static const char *const names[MARKER_KINDS] = { NULL,
                                                   "__accplug_body",
                                                   "__accplug_loop",
                                                   "__accplug_reduction",
                                                   "__accplug_result",
                                                   "__accplug_add_float",
                                                   "__accplug_add_double" };
  if (markers[kind])
    return markers[kind];

  tree decl = build_fn_decl (names[kind], marker_type (kind));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  DECL_ATTRIBUTES (decl) = tree_cons (get_identifier ("leaf"), NULL, NULL);
  if (kind == MARKER_LOOP)
    TREE_READONLY (decl) = 1;
  else if (kind != MARKER_ADD_FLOAT && kind != MARKER_ADD_DOUBLE)
    DECL_IS_NOVOPS (decl) = 1;
  return markers[kind] = keep (decl);
}

bool
markers_are_used ()
{
  return std::any_of (markers, markers + MARKER_KINDS,
                      [] (tree decl) { return decl; });
}

marker_kind
marker_of (const gimple *stmt)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  for (int kind = MARKER_BODY; callee && kind < MARKER_KINDS; kind++)
    if (markers[kind] == callee)
      return (marker_kind)kind;
  return MARKER_NONE;
}

int
marker_number (const gimple *call, unsigned argument)
{
  return (int)tree_to_shwi (gimple_call_arg (call, argument));
}

int
loop_directive_add (const loop_directive &directive)
{
  directives.push_back (directive);
  return (int)directives.size () - 1;
}

const loop_directive &
loop_directive_at (int number)
{
  return directives[number];
}

void
clause_update_add (location_t location, reduction_op op)
{
  clause_updates.insert ({ LOCATION_LOCUS (location), op });
}

bool
is_clause_update (const gimple *stmt, reduction_op op)
{
  return clause_updates.count ({ LOCATION_LOCUS (gimple_location (stmt)), op });
}

/* The test that counts LOOP: the last one before BODY, else the last one in
   an iteration.  Earlier tests are mostly checks that lead to an error.  */
static gcond *
counting_test (class loop *loop, basic_block body)
{
  gcond *before = NULL, *last = NULL;
  auto keep_later = [] (gcond *&best, gcond *test) {
    if (!best || dominated_by_p (CDI_DOMINATORS, test->bb, best->bb))
      best = test;
  };
  for (edge exit : get_loop_exit_edges (loop))
    if (gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (exit->src)))
      if (exit->src->loop_father == loop)
        {
          keep_later (last, test);
          if (body != exit->src
              && dominated_by_p (CDI_DOMINATORS, body, exit->src))
            keep_later (before, test);
        }
  return before ? before : last;
}

static void
hide_test (gcond *test, tree directive, tree chunk)
{
  tree holds = create_tmp_reg (boolean_type_node);
  tree number = create_tmp_reg (integer_type_node);
  tree hidden = create_tmp_reg (integer_type_node);
  gcall *call = gimple_build_call (marker_decl (MARKER_LOOP), 3, number,
                                   directive, chunk);
  gimple_call_set_lhs (call, hidden);

  gimple_seq seq = NULL;
  gimple_seq_add_stmt (&seq,
                       gimple_build_assign (holds, gimple_cond_code (test),
                                            gimple_cond_lhs (test),
                                            gimple_cond_rhs (test)));
  gimple_seq_add_stmt (&seq, gimple_build_assign (number, NOP_EXPR, holds));
  gimple_seq_add_stmt (&seq, call);
  gimple_seq_set_location (seq, gimple_location (test));
  gimple_stmt_iterator at = gsi_for_stmt (test);
  gsi_insert_seq_before (&at, seq, GSI_SAME_STMT);
  gimple_cond_set_condition (test, NE_EXPR, hidden, integer_zero_node);
}

/* MARKER's argument VALUE, as it is before MARKER's loop.  The statements that
   compute it, just before MARKER, move there.  */
static tree
hoist (tree value, gimple *marker)
{
  if (CONSTANT_CLASS_P (value))
    return value;
  class loop *loop = marker->bb->loop_father;
  hash_set<tree> needed;
  auto note = [] (tree *operand, int *, void *all) {
    static_cast<hash_set<tree> *> (all)->add (*operand);
    return NULL_TREE;
  };
  needed.add (value);
  gimple_seq seq = NULL;
  gimple_stmt_iterator at = gsi_for_stmt (marker);
  for (gsi_prev (&at); !gsi_end_p (at);)
    {
      gimple_stmt_iterator here = at;
      gimple *stmt = gsi_stmt (at);
      gsi_prev (&at);
      if (!gimple_get_lhs (stmt) || !needed.contains (gimple_get_lhs (stmt)))
        continue;
      for (unsigned index = 1; index < gimple_num_ops (stmt); index++)
        walk_tree (gimple_op_ptr (stmt, index), note, &needed, NULL);
      gsi_remove (&here, false);
      gimple_seq later = std::exchange (seq, gimple_seq_alloc_with_stmt (stmt));
      gimple_seq_add_seq (&seq, later);
    }
  tree copy = create_tmp_reg (TREE_TYPE (value));
  gimple_seq_add_stmt (&seq, gimple_build_assign (copy, value));
  for (edge in : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, in->src))
      {
        gsi_insert_seq_on_edge_immediate (in, seq);
        break;
      }
  return copy;
}

/* The exit test that LOOP comes to first, by which the report names it.  */
static gcond *
first_test (class loop *loop)
{
  gcond *first = NULL;
  for (edge exit : get_loop_exit_edges (loop))
    if (gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (exit->src)))
      if (!first || dominated_by_p (CDI_DOMINATORS, first->bb, test->bb))
        first = test;
  return first;
}

unsigned
mark_loops (function *fn)
{
  region *outlined = region_of_function (fn->decl);
  if (!markers[MARKER_BODY] && !outlined)
    return 0;

  std::vector<gimple *> bodies;
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (marker_of (gsi_stmt (at)) == MARKER_BODY)
        bodies.push_back (gsi_stmt (at));
  if (bodies.empty () && !outlined)
    return 0;

  calculate_dominance_info (CDI_DOMINATORS);
  std::map<class loop *, location_t> marked;
  for (gimple *body : bodies)
    {
      class loop *loop = body->bb->loop_father;
      gcond *test = loop_outer (loop) && !marked.count (loop)
                        ? counting_test (loop, body->bb)
                        : NULL;
      if (test)
        {
          hide_test (test, gimple_call_arg (body, 0),
                     hoist (gimple_call_arg (body, 1), body));
          marked[loop] = loop_directive_at (marker_number (body, 0)).location;
        }
      gimple_stmt_iterator at = gsi_for_stmt (body);
      gsi_remove (&at, true);
    }

  for (class loop *loop : loops_list (fn, 0))
    if (!outlined)
      break;
    else if (marked.count (loop))
      outlined->loops.push_back (LOCATION_LOCUS (marked[loop]));
    else if (gcond *test = first_test (loop))
      outlined->loops.push_back (LOCATION_LOCUS (gimple_location (test)));
  free_dominance_info (CDI_DOMINATORS);
  return 0;
}
