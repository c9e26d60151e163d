/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walk a function's statements in SSA form.  */

#include "gcc/statements.h"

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
for_each_use (tree name, const std::function<void (gimple *)> &visit)
{
  imm_use_iterator at;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, at, name)
    if (!is_gimple_debug (USE_STMT (use)))
      visit (USE_STMT (use));
}

tree
result_of (gimple *stmt)
{
  return is_a<gphi *> (stmt) ? gimple_phi_result (stmt) : gimple_get_lhs (stmt);
}
