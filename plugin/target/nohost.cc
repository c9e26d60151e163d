/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the nohost clause takes away from the host.

   multicore, sim and ACCPLUG_COMPARE run a routine on the host's cores, so its
   body stays, as far as it can run there.  */

#include "target/nohost.h"
#include "gcc/edit.h"
#include "target/fit.h"
#include "ir/routine.h"

static bool
is_nohost (cgraph_node *function)
{
  const routine *directive = routine_find (function->decl);
  return directive && directive->nohost;
}

static std::vector<gimple *>
assembly_in (cgraph_node *function)
{
  std::vector<gimple *> found;
  basic_block block;
  FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION (function->decl))
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (gasm *stmt = dyn_cast<gasm *> (gsi_stmt (at)))
        if (*gimple_asm_string (stmt))
          found.push_back (stmt);
  return found;
}

bool
is_for_gpu_alone (cgraph_node *function)
{
  return is_nohost (function) && !assembly_in (function).empty ();
}

void
set_nohost_apart ()
{
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    {
      if (is_nohost (node) && TREE_PUBLIC (node->decl)
          && !DECL_EXTERNAL (node->decl))
        DECL_WEAK (node->decl) = 1;
      if (is_for_gpu_alone (node))
        forbid_inlining (node->decl);
    }
}

void
remove_ptx_from_cpu ()
{
  const std::vector<cgraph_node *> &on_gpu = nvptx_functions ();
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (is_for_gpu_alone (node)
        && !std::count (on_gpu.begin (), on_gpu.end (), node))
      {
        push_cfun (DECL_STRUCT_FUNCTION (node->decl));
        for (gimple *stmt : assembly_in (node))
          fail_before (stmt, "a nohost routine's asm runs on a GPU");
        finish_editing ();
        pop_cfun ();
      }
}
