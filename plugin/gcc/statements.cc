/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walk a function's statements in SSA form.  */

#include "gcc/statements.h"
#include "gcc/descriptor.h"

void
for_each_stmt (basic_block block, const std::function<void (gimple *)> &visit)
{
  for (auto at = gsi_start_nondebug_after_labels_bb (block); !gsi_end_p (at);)
    {
      gimple *stmt = gsi_stmt (at);
      gsi_next_nondebug (&at);
      visit (stmt);
    }
}

void
for_each_phi (basic_block block, const std::function<void (gphi *)> &visit)
{
  for (gphi_iterator at = gsi_start_phis (block); !gsi_end_p (at);)
    {
      gphi *phi = at.phi ();
      gsi_next (&at);
      if (!virtual_operand_p (gimple_phi_result (phi)))
        visit (phi);
    }
}

void
for_each_phi_and_stmt (basic_block block,
                       const std::function<void (gimple *)> &visit)
{
  for_each_phi (block, visit);
  for_each_stmt (block, visit);
}

std::vector<basic_block>
blocks_of (class loop *loop)
{
  basic_block *body = get_loop_body (loop);
  std::vector<basic_block> blocks (body, body + loop->num_nodes);
  free (body);
  return blocks;
}

void
for_each_use (tree name, const std::function<void (gimple *)> &visit)
{
  imm_use_iterator at;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, at, name)
    if (!is_gimple_debug (USE_STMT (use)))
      visit (USE_STMT (use));
}

bool
load_same_place (tree one, tree other)
{
  tree first = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (one)),
       second = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (other));
  if (operand_equal_p (first, second, 0))
    return true;
  /* Each Fortran array has its own type of descriptor.  */
  auto start = [] (tree ref, poly_int64 *offset) {
    tree base = get_addr_base_and_unit_offset (ref, offset);
    if (!base || TREE_CODE (base) != MEM_REF)
      return base;
    *offset += mem_ref_offset (base).force_shwi ();
    return TREE_OPERAND (base, 0);
  };
  poly_int64 offsets[2];
  tree object = start (first, &offsets[0]);
  return object && object == start (second, &offsets[1])
         && known_eq (offsets[0], offsets[1])
         && types_compatible_p (TREE_TYPE (first), TREE_TYPE (second))
         && in_descriptor (first) && in_descriptor (second);
}

tree
result_of (gimple *stmt)
{
  return is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
}

bool
is_byte_copy (tree ref)
{
  return TREE_CODE (ref) == MEM_REF && INTEGRAL_TYPE_P (TREE_TYPE (ref))
         && TYPE_REF_CAN_ALIAS_ALL (TREE_TYPE (TREE_OPERAND (ref, 1)));
}
