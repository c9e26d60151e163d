/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Load a pointer that GCC takes out of the integer of a short memcpy.

   Only a pointer that is loaded as one is followed to its data.  */

#include "transform/prepare.h"
#include "gcc/edit.h"
#include "gcc/statements.h"

/* The load of copied bytes that STMT takes its value from, or null.  Add to
 *OFFSET where in those bytes that lies.  */
static gimple *
copied_source (gimple *stmt, HOST_WIDE_INT *offset)
{
  if (!is_gimple_assign (stmt) || gimple_assign_rhs2 (stmt))
    return NULL;
  tree source = gimple_assign_rhs1 (stmt);
  if (is_byte_copy (source))
    return stmt;
  if (TREE_CODE (source) == BIT_FIELD_REF)
    *offset += tree_to_shwi (TREE_OPERAND (source, 2)) / BITS_PER_UNIT;
  if (TREE_CODE (source) == BIT_FIELD_REF
      || TREE_CODE (source) == VIEW_CONVERT_EXPR)
    source = TREE_OPERAND (source, 0);
  else if (!CONVERT_EXPR_CODE_P (gimple_assign_rhs_code (stmt)))
    return NULL;
  return TREE_CODE (source) == SSA_NAME && INTEGRAL_TYPE_P (TREE_TYPE (source))
                 && TYPE_PRECISION (TREE_TYPE (source)) >= POINTER_SIZE
             ? copied_source (SSA_NAME_DEF_STMT (source), offset)
             : NULL;
}

static void
load_if_copied (gimple *stmt)
{
  tree pointer = is_gimple_assign (stmt) ? gimple_assign_lhs (stmt) : NULL_TREE;
  HOST_WIDE_INT offset = 0;
  gimple *load = pointer && TREE_CODE (pointer) == SSA_NAME
                         && POINTER_TYPE_P (TREE_TYPE (pointer))
                     ? copied_source (stmt, &offset)
                     : NULL;
  if (!load)
    return;
  tree bytes = gimple_assign_rhs1 (load), place = TREE_OPERAND (bytes, 1);
  tree ref = build2 (
      MEM_REF, TREE_TYPE (pointer), unshare_expr (TREE_OPERAND (bytes, 0)),
      int_const_binop (PLUS_EXPR, place,
                       build_int_cst (TREE_TYPE (place), offset)));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_remove (&at, true);
  gimple *own = gimple_build_assign (pointer, ref);
  gimple_set_location (own, gimple_location (stmt));
  gimple_set_vuse (own, gimple_vuse (load));
  at = gsi_for_stmt (load);
  gsi_insert_before (&at, own, GSI_SAME_STMT);
}

void
load_copied_pointers (const region &)
{
  std::vector<gimple *> all;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_stmt (block, [&] (gimple *stmt) { all.push_back (stmt); });
  for (gimple *stmt : all)
    load_if_copied (stmt);
}
