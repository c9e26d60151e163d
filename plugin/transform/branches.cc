/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn each choice between two real numbers back into a branch.

   Since GCC 14, "if (x > m) m = x" arrives as "m = x > m ? x : m".  The model
   knows reductions by their branches.  */

#include "transform/prepare.h"
#include "gcc/edit.h"

/* The comparison by which STMT chooses between two reals, or null.  */
static gassign *
deciding_comparison (gimple *stmt)
{
  if (!is_gimple_assign (stmt) || gimple_assign_rhs_code (stmt) != COND_EXPR
      || !SCALAR_FLOAT_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)))
      || TREE_CODE (gimple_assign_rhs1 (stmt)) != SSA_NAME)
    return NULL;
  auto *test
      = dyn_cast<gassign *> (SSA_NAME_DEF_STMT (gimple_assign_rhs1 (stmt)));
  return test
                 && TREE_CODE_CLASS (gimple_assign_rhs_code (test))
                        == tcc_comparison
             ? test
             : NULL;
}

static void
make_branch (gimple *choice)
{
  gassign *test = deciding_comparison (choice);
  gcond *branch = gimple_build_cond (
      gimple_assign_rhs_code (test), gimple_assign_rhs1 (test),
      gimple_assign_rhs2 (test), NULL_TREE, NULL_TREE);
  gimple_set_location (branch, gimple_location (choice));

  edge no = split_block (choice->bb, choice);
  basic_block before = no->src, after = no->dest;
  basic_block arm = split_edge (no);
  edge yes = single_pred_edge (arm);
  no = make_edge (before, after, EDGE_FALSE_VALUE);
  yes->flags = EDGE_TRUE_VALUE;
  yes->probability = no->probability = profile_probability::even ();

  gimple_stmt_iterator place = gsi_for_stmt (choice);
  gsi_insert_after (&place, branch, GSI_SAME_STMT);
  gphi *merge = create_phi_node (gimple_assign_lhs (choice), after);
  add_phi_arg (merge, gimple_assign_rhs2 (choice), single_succ_edge (arm),
               gimple_location (choice));
  add_phi_arg (merge, gimple_assign_rhs3 (choice), no,
               gimple_location (choice));
  /* Its name is now the PHI's, and must not be taken for dead.  */
  gimple_assign_set_lhs (choice,
                         make_ssa_name (TREE_TYPE (gimple_phi_result (merge))));
  gsi_remove (&place, true);
  release_defs (choice);
}

unsigned
restore_branches (function *fn)
{
  if (!is_region_body (fn->decl))
    return 0;
  std::vector<gimple *> choices;
  for (gimple *stmt : statements_of_function ())
    if (deciding_comparison (stmt))
      choices.push_back (stmt);
  if (choices.empty ())
    return 0;
  free_dominance_info (CDI_DOMINATORS);
  for (gimple *choice : choices)
    make_branch (choice);
  remove_unused_values (fn);
  return 0;
}
