/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run a loop with the plain formula for its complex products.

   C gives another result only where that formula yields a NaN.  The loop stores
   nothing, so a thread that has met one can run it again with care.  */

#include "codegen/kernel/kernel.h"

/* Run LOOP in haste, and go on after it unless that left a doubt.  */
void
kernel::run_hastily (flow &piece, int loop)
{
  edge exit = model.loops[loop].exit;
  doubt = emit_copy (boolean_false_node);
  std::vector<tree> reserves;
  for (const partial &part : reserved)
    reserves.push_back (emit_copy (part.reserve));
  flow hasty;
  hasty.ends = [&] (edge along) { return along == exit; };
  copy_flow (hasty, [&] { follow (hasty, entry_edge (model.loops[loop])); });
  emit_if (equal (std::exchange (doubt, NULL_TREE), 0),
           [&] { follow (piece, exit); });
  for (size_t index = 0; index < reserves.size (); index++)
    emit_assign (reserved[index].reserve, reserves[index]);
}

/* Copy STMT, for the current copy, if it is such a product.  */
bool
kernel::copy_hasty_product (gimple *stmt)
{
  if (!doubt || !is_careful_product (stmt))
    return false;
  tree result = variable (gimple_assign_lhs (stmt));
  tree type = TREE_TYPE (TREE_TYPE (result));
  auto times = [&] (tree_code left, tree_code right) {
    return build2 (MULT_EXPR, type,
                   build1 (left, type, value (gimple_assign_rhs1 (stmt))),
                   build1 (right, type, value (gimple_assign_rhs2 (stmt))));
  };
  tree real = emit_value (build2 (MINUS_EXPR, type,
                                  times (REALPART_EXPR, REALPART_EXPR),
                                  times (IMAGPART_EXPR, IMAGPART_EXPR)));
  tree imaginary = emit_value (build2 (PLUS_EXPR, type,
                                       times (REALPART_EXPR, IMAGPART_EXPR),
                                       times (IMAGPART_EXPR, REALPART_EXPR)));
  emit_assign (doubt, build2 (BIT_IOR_EXPR, boolean_type_node, doubt,
                              build2 (UNORDERED_EXPR, boolean_type_node, real,
                                      imaginary)));
  emit_assign (result,
               build2 (COMPLEX_EXPR, TREE_TYPE (result), real, imaginary));
  return true;
}
