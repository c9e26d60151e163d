/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The shape of a region's control flow: its loop tree, and where paths join.

   A dead end is a block from which the region never finishes, such as a failed
   assertion.  It counts as a part of the loop that leads to it, so that a check
   does not give a loop a second exit.  */

#include "extract/region-model.h"

bool
has_effect (gimple *stmt)
{
  if (gimple_clobber_p (stmt) || marker_of (stmt) == MARKER_REDUCTION)
    return false;
  return gimple_vdef (stmt) || gimple_has_side_effects (stmt);
}

bool
region_model::encloses (int outer, int inner) const
{
  while (inner > outer)
    inner = loops[inner].parent;
  return inner == outer;
}

int
region_model::common_loop (int first, int second) const
{
  while (first != second)
    if (first > second)
      first = loops[first].parent;
    else
      second = loops[second].parent;
  return first;
}

int
region_model::headed_by (basic_block block) const
{
  int loop = home (block);
  return loop && loops[loop].gcc->header == block ? loop : 0;
}

std::vector<edge>
region_model::exits_of (int loop) const
{
  std::vector<edge> exits;
  for (basic_block block : loops[loop].blocks)
    for (edge out : block->succs)
      if (!is_dead_end (block) && !encloses (loop, home (out->dest)))
        exits.push_back (out);
  return exits;
}

bool
region_model::defined_in (tree name, int loop) const
{
  basic_block block = gimple_bb (SSA_NAME_DEF_STMT (name));
  return block && encloses (loop, home (block));
}

bool
region_model::used_outside (tree name, int loop) const
{
  bool found = false;
  for_each_use (
      name, [&] (gimple *user) { found |= !encloses (loop, home (user->bb)); });
  return found;
}

bool
region_model::always_reaches (basic_block from, basic_block to) const
{
  while (from && from != to && from != EXIT_BLOCK_PTR_FOR_FN (fn))
    from = join (from);
  return from == to;
}

bool
region_model::may_precede (gimple *first, gimple *second) const
{
  return gimple_uid (first) < gimple_uid (second)
         || common_loop (home (first->bb), home (second->bb)) > 0;
}

/* Post-dominators over the blocks that reach the exit.  GCC's own would make
   each dead end an exit too.  */
void
region_model::find_joins ()
{
  basic_block exit = EXIT_BLOCK_PTR_FOR_FN (fn);
  std::vector<int> rank (last_basic_block_for_fn (fn), -1);
  std::vector<basic_block> order;
  std::function<void (basic_block)> visit = [&] (basic_block block) {
    rank[block->index] = 0;
    for (edge in : block->preds)
      if (rank[in->src->index] < 0)
        visit (in->src);
    rank[block->index] = (int)order.size ();
    order.push_back (block);
  };
  visit (exit);

  joins.assign (rank.size (), NULL);
  joins[exit->index] = exit;
  for (bool changed = true; changed;)
    {
      changed = false;
      for (auto at = order.rbegin () + 1; at != order.rend (); ++at)
        {
          basic_block meet = NULL;
          for (edge out : (*at)->succs)
            {
              basic_block other = out->dest;
              if (!joins[other->index])
                continue;
              while (meet && meet != other)
                if (rank[meet->index] < rank[other->index])
                  meet = joins[meet->index];
                else
                  other = joins[other->index];
              meet = other;
            }
          changed |= joins[(*at)->index] != meet;
          joins[(*at)->index] = meet;
        }
    }
}

/* Number the blocks so that each loop's are together and, back edges aside,
   each comes after those that lead to it.  */
static std::vector<basic_block>
program_order (function *fn)
{
  std::vector<int> numbers (n_basic_blocks_for_fn (fn));
  auto_bitmap exits;
  bitmap_set_bit (exits, EXIT_BLOCK);
  int count = rev_post_order_and_mark_dfs_back_seme (
      fn, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (fn)), exits, true,
      numbers.data (), NULL);
  std::vector<basic_block> order;
  for (int index = 0; index < count; index++)
    order.push_back (BASIC_BLOCK_FOR_FN (fn, numbers[index]));
  return order;
}

void
region_model::find_loops ()
{
  find_joins ();
  homes.assign (joins.size (), 0);
  positions.assign (joins.size (), INT_MAX);
  loops.resize (1);
  std::map<class loop *, int> numbers = { { current_loops->tree_root, 0 } };
  unsigned uid = 0;
  for (basic_block block : program_order (fn))
    {
      class loop *inner = block->loop_father;
      int above = home (get_immediate_dominator (CDI_DOMINATORS, block));
      if (inner->header == block)
        {
          int index = numbers[inner] = (int)loops.size ();
          loops.emplace_back ();
          loops[index].gcc = inner;
          loops[index].parent = above;
          loops[index].depth = loops[above].depth + 1;
          loops[above].children.push_back (index);
          homes[block->index] = index;
        }
      else
        homes[block->index] = is_dead_end (block) ? above : numbers[inner];

      positions[block->index] = (int)loops[0].blocks.size ();
      for (int loop = home (block); loop >= 0; loop = loops[loop].parent)
        loops[loop].blocks.push_back (block);
      for_each_stmt (block, [&] (gimple *stmt) {
        gimple_set_uid (stmt, ++uid);
        if (marker_of (stmt) == MARKER_LOOP && home (block))
          loops[home (block)].directive
              = &loop_directive_at (marker_number (stmt, 1));
      });
    }
}
