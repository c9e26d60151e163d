/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep trees alive that GCC's garbage collector cannot otherwise reach.  */

#include "gcc/keep.h"
#include "gcc/pass.h"

static std::set<tree> kept;

static void
mark_kept (void *, void *)
{
  for (tree node : kept)
    gt_ggc_m_9tree_node (node);
}

void
keep_init ()
{
  add_callback (PLUGIN_GGC_MARKING, mark_kept);
}

tree
keep (tree node)
{
  kept.insert (node);
  return node;
}
