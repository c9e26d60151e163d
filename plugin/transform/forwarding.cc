/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry in a scalar an element that a loop hands on through memory.

   It is loaded before the loop.  A shared one is stored after it, and any other
   where it was.  */

#include "transform/reshape.h"
#include "gcc/edit.h"

#include "gimplify-me.h"

namespace
{

/* Works out on a loop's entry what its first iteration would.  */
struct first_values
{
  region_model &model;
  int loop;
  gimple_seq code = NULL;
  std::map<tree, tree> known = {};

  tree of_name (tree name);
  static tree visit (tree *node, int *walk_subtrees, void *self);
};

}

tree
first_values::visit (tree *node, int *walk_subtrees, void *self)
{
  *walk_subtrees = EXPR_P (*node);
  if (TREE_CODE (*node) == SSA_NAME)
    *node = ((first_values *)self)->of_name (*node);
  return NULL_TREE;
}

tree
first_values::of_name (tree name)
{
  if (!model.defined_in (name, loop))
    return name;
  if (known.count (name))
    return known[name];
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree value;
  if (is_a<gphi *> (stmt) && stmt->bb == model.loops[loop].gcc->header)
    value = PHI_ARG_DEF_FROM_EDGE (stmt,
                                   loop_preheader_edge (model.loops[loop].gcc));
  else
    value = gimple_assign_load_p (stmt) ? gimple_assign_rhs1 (stmt)
                                        : model.definition (name);
  value = unshare_expr (value);
  walk_tree (&value, visit, this, NULL);
  gimple_seq own = NULL;
  value = force_gimple_operand (value, &own, true, NULL_TREE);
  gimple_seq_add_seq (&code, own);
  /* A constant would not fit every place that has the name.  */
  gimple_seq_add_stmt (
      &code, gimple_build_assign (known[name] = copy_ssa_name (name), value));
  return known[name];
}

static void
forward (region_model &model, const forwarding &element)
{
  const region_access &load = model.accesses[element.accesses[0]];
  tree scalar = create_tmp_reg (TYPE_MAIN_VARIANT (TREE_TYPE (load.ref)));
  DECL_NAME (scalar)
      = get_identifier (model.describe_access (element.accesses[0]).c_str ());
  first_values first = { model, element.loop };
  tree memory = unshare_expr (load.ref);
  walk_tree (&memory, first_values::visit, &first, NULL);
  gimple_seq_add_stmt (&first.code, gimple_build_assign (scalar, memory));
  gimple_seq_set_location (first.code, gimple_location (load.stmt));
  gsi_insert_seq_on_edge (loop_preheader_edge (model.loops[element.loop].gcc),
                          first.code);

  for (int place = 0; place < element.access_count; place++)
    {
      int index = element.accesses[place];
      gimple *stmt = model.accesses[index].stmt;
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      bool is_store = model.accesses[index].writes ();
      gimple *move
          = is_store ? gimple_build_assign (scalar, gimple_assign_rhs1 (stmt))
                     : gimple_build_assign (gimple_assign_lhs (stmt), scalar);
      gimple_set_location (move, gimple_location (stmt));
      gsi_insert_before (&at, move, GSI_SAME_STMT);
      /* A load's name lives on in the move.  */
      if (!is_store)
        gsi_remove (&at, true);
      else if (element.is_shared)
        remove_statement (stmt);
    }
  for (edge out : model.exits_of (element.loop))
    if (element.is_shared)
      {
        gimple *store = gimple_build_assign (unshare_expr (memory), scalar);
        gimple_set_location (store, gimple_location (load.stmt));
        gsi_insert_on_edge (out, store);
      }
}

void
apply_forwardings (region_model &model, const forwardings &plan)
{
  for (int index = 0; index < plan.count; index++)
    forward (model, plan.elements[index]);
  gsi_commit_edge_inserts ();
  renew_after_editing ();
}
