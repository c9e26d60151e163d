/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fuse neighbouring nests, a level at a time.

   The code between two loops moves before the first, except that what needs the
   first's results moves after the second.  The second's body then follows the
   first's, under the first's test.  */

#include "transform/reshape.h"

namespace
{

/* A loop as it is while the flow graph changes.  */
struct cycle
{
  edge entry, back, exit;
  std::set<basic_block> blocks;
};

}

static bool
uses_any (gimple *stmt, const std::function<bool (gimple *)> &is_source)
{
  ssa_op_iter at;
  use_operand_p use;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
  if (TREE_CODE (USE_FROM_PTR (use)) == SSA_NAME
      && is_source (SSA_NAME_DEF_STMT (USE_FROM_PTR (use))))
    return true;
  return false;
}

/* Whether only LOOP's header gives values to later code: its PHIs, and what can
   be computed before the loop.  */
static bool
has_plain_exit (region_model &model, int index)
{
  const region_loop &loop = model.loops[index];
  bool holds = loop.top_tested;
  for (basic_block block : loop.blocks)
    for_each_phi_and_stmt (block, [&] (gimple *stmt) {
      tree name = result_of (stmt);
      if (!name || TREE_CODE (name) != SSA_NAME)
        return;
      /* The analysis does not see the loads that the launcher makes.  */
      holds &= !model.is_hoisted (name) || model.may_load_late (name);
      if (model.home (block) == index && model.used_outside (name, index))
        holds &= block == loop.gcc->header
                 && (is_a<gphi *> (stmt)
                     || (is_gimple_assign (stmt)
                         && !model.varies_in (name, index)));
    });
  return holds;
}

/* Whether STMT, which lies between two loops, goes after both.  */
static bool
must_follow (gimple *stmt)
{
  return marker_of (stmt) == MARKER_RESULT || gimple_clobber_p (stmt)
         || gimple_call_builtin_p (stmt, BUILT_IN_FREE);
}

/* Whether the code in BLOCKS that depends on the loops NESTS can wait until the
   start of END, and none of the rest touches memory.  */
static bool
can_wait (region_model &model, const std::vector<basic_block> &blocks,
          const std::vector<int> &nests, basic_block end, bool moves_frees)
{
  std::set<gimple *> late;
  std::set<int> results;
  auto nest_of = [&] (basic_block block) {
    for (int nest : nests)
      if (block && model.encloses (nest, model.home (block)))
        return nest;
    return 0;
  };
  bool holds = true;
  for (basic_block block : blocks)
    for_each_phi_and_stmt (block, [&] (gimple *stmt) {
      bool depends = uses_any (stmt, [&] (gimple *source) {
        int nest = nest_of (source->bb);
        return late.count (source)
               || (nest && nest != nest_of (block)
                   && model.varies_in (result_of (source), nest));
      });
      tree name = result_of (stmt);
      bool is_result = marker_of (stmt) == MARKER_RESULT;
      bool is_put_off
          = must_follow (stmt)
            && (moves_frees || !gimple_call_builtin_p (stmt, BUILT_IN_FREE));
      if (nest_of (block))
        holds &= !depends;
      else if (moves_frees && !depends
               && gimple_call_builtin_p (stmt, BUILT_IN_MALLOC))
        holds &= model.home (block) == model.loops[nests[0]].parent;
      else if (!is_put_off
               && (has_effect (stmt) || model.is_dead_end (block)
                   || (gimple_vuse (stmt) && !model.is_hoisted (name))
                   || model.home (block) != model.loops[nests[0]].parent))
        holds = false;
      else if (depends || is_put_off)
        {
          late.insert (stmt);
          holds
              &= model.always_reaches (model.loops[nests[0]].exit->dest, block)
                 && model.always_reaches (block, end) && !is_ctrl_stmt (stmt)
                 && !(is_a<gphi *> (stmt) && gimple_phi_num_args (stmt) > 1);
          if (is_result)
            results.insert (model.base_of_pointer (
                gimple_call_arg (stmt, RESULT_ARG_ADDRESS)));
        }
    });
  for (const region_access &access : model.accesses)
    holds &= !nest_of (access.stmt->bb) || !results.count (access.base);
  return holds;
}

bool
may_join (region_model &model, nest_group group, bool moves_frees)
{
  std::vector<int> nests (group.nests, group.nests + group.count);
  const region_loop &first = model.loops[nests[0]];
  const region_loop &last = model.loops[nests.back ()];
  const std::vector<basic_block> &all = model.loops[0].blocks;
  return model.always_reaches (first.exit->dest, last.gcc->header)
         && dominated_by_p (CDI_DOMINATORS, last.gcc->header, first.gcc->header)
         && can_wait (
             model,
             { all.begin () + model.position (first.gcc->header),
               all.begin () + model.position (last.blocks.back ()) + 1 },
             nests, last.gcc->header, moves_frees);
}

bool
is_tight_nest (region_model &model, int top, int depth)
{
  for (int index = top; index < top + depth; index++)
    {
      if (!has_plain_exit (model, index))
        return false;
      if (index == top)
        continue;
      const region_loop &outer = model.loops[index - 1];
      auto rest = std::find (outer.blocks.begin (), outer.blocks.end (),
                             model.loops[index].gcc->header);
      if (!dominated_by_p (CDI_DOMINATORS, outer.gcc->latch, *rest)
          || !can_wait (model, { rest, outer.blocks.end () }, { index },
                        outer.gcc->latch, false))
        return false;
    }
  return true;
}

/* A new, empty block at the start of ALONG, which then comes from that.  */
static basic_block
pad (edge *along)
{
  basic_block block = split_edge (*along);
  *along = single_succ_edge (block);
  return block;
}

static void
append (basic_block block, gimple *stmt)
{
  gimple_stmt_iterator from = gsi_for_stmt (stmt);
  gsi_move_to_bb_end (&from, block);
}

/* Move what LOOP's header computes from outer values alone before it.  */
static void
hoist_invariants (cycle *loop)
{
  basic_block before = pad (&loop->entry);
  for_each_stmt (loop->entry->dest, [&] (gimple *stmt) {
    if (is_gimple_assign (stmt) && !gimple_vdef (stmt)
        && !uses_any (stmt, [&] (gimple *source) {
             return loop->blocks.count (source->bb);
           }))
      append (before, stmt);
  });
}

/* Move the code from FIRST's exit to SECOND's entry out of the way.  */
static void
clear_between (cycle *first, cycle *second)
{
  basic_block start = pad (&first->entry), landing = pad (&first->entry);
  edge onward = first->exit;
  basic_block left = pad (&onward), between = pad (&onward);
  first->exit = single_pred_edge (left);
  basic_block between_end = pad (&second->entry),
              arrival = pad (&second->entry);
  onward = second->exit;
  basic_block after = pad (&onward);
  second->exit = single_pred_edge (after);

  std::vector<basic_block> blocks = { between };
  for (size_t index = 0; index < blocks.size (); index++)
    for (edge out : blocks[index]->succs)
      if (out->dest != arrival
          && !std::count (blocks.begin (), blocks.end (), out->dest))
        blocks.push_back (out->dest);
  /* A value may be met before the one that it is made of.  */
  auto is_late = [&] (gimple *source) {
    return source->bb == after || first->blocks.count (source->bb);
  };
  calculate_dominance_info (CDI_DOMINATORS);
  std::stable_sort (blocks.begin (), blocks.end (),
                    [] (basic_block one, basic_block other) {
                      return bb_dom_dfs_in (CDI_DOMINATORS, one)
                             < bb_dom_dfs_in (CDI_DOMINATORS, other);
                    });
  free_dominance_info (CDI_DOMINATORS);
  for (basic_block block : blocks)
    {
      for_each_phi (block, [&] (gphi *phi) {
        if (gimple_phi_num_args (phi) > 1)
          return;
        replace_uses_by (gimple_phi_result (phi), gimple_phi_arg_def (phi, 0));
        gphi_iterator at = gsi_for_phi (phi);
        remove_phi_node (&at, true);
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        if (must_follow (stmt) || uses_any (stmt, is_late))
          append (after, stmt);
      });
    }
  redirect_edge_succ (single_succ_edge (start), between);
  redirect_edge_succ (single_succ_edge (between_end), landing);
  redirect_edge_succ (single_succ_edge (left), arrival);
}

/* Make SECOND, which follows FIRST at once, a part of it.  */
static void
join (cycle *first, cycle *second)
{
  basic_block head = first->entry->dest, middle = second->entry->dest;
  basic_block turn = pad (&first->back), resume = pad (&first->back);
  basic_block end = pad (&second->back);
  for_each_phi (middle, [&] (gphi *old) {
    tree start = PHI_ARG_DEF_FROM_EDGE (old, second->entry);
    tree next = PHI_ARG_DEF_FROM_EDGE (old, second->back);
    tree name = gimple_phi_result (old);
    gphi_iterator at = gsi_for_phi (old);
    remove_phi_node (&at, false);
    gphi *phi = create_phi_node (name, head);
    add_phi_arg (phi, start, first->entry, UNKNOWN_LOCATION);
    add_phi_arg (phi, next, first->back, UNKNOWN_LOCATION);
  });
  redirect_edge_succ (single_succ_edge (turn), middle);
  redirect_edge_succ (single_succ_edge (end), resume);
  redirect_edge_succ (second->entry, second->exit->dest);

  basic_block test = second->exit->src;
  remove_edge (second->exit);
  gimple_stmt_iterator last = gsi_last_bb (test);
  gsi_remove (&last, true);
  single_succ_edge (test)->flags = EDGE_FALLTHRU;
  single_succ_edge (test)->probability = profile_probability::always ();
  /* The pads between the two loops now lead out of the one.  */
  first->exit = second->entry;
  first->blocks.insert (second->blocks.begin (), second->blocks.end ());
}

/* The blocks of the loop with the edge BACK.  */
static std::set<basic_block>
blocks_behind (edge back)
{
  std::set<basic_block> blocks = { back->dest };
  for (std::vector<basic_block> pending = { back->src }; !pending.empty ();)
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      if (blocks.insert (block).second)
        for (edge in : block->preds)
          pending.push_back (in->src);
    }
  return blocks;
}

void
fuse (region_model &model, nest_group group)
{
  free_dominance_info (CDI_DOMINATORS);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (gphi *memory = get_virtual_phi (block))
      {
        mark_virtual_phi_result_for_renaming (memory);
        gphi_iterator at = gsi_for_phi (memory);
        remove_phi_node (&at, true);
      }

  /* Pads keep these edges' ends apart from whatever is split later.  */
  std::map<int, cycle> cycles;
  for (const int *nest = group.nests; nest < group.nests + group.count; nest++)
    for (int index = *nest; index < *nest + group.depth; index++)
      {
        const region_loop &loop = model.loops[index];
        cycles[index] = { loop_preheader_edge (loop.gcc),
                          loop_latch_edge (loop.gcc),
                          loop.exit,
                          {} };
      }
  for (int place = 1; place < group.count; place++)
    for (int level = 0; level < group.depth; level++)
      {
        cycle *first = &cycles[group.nests[0] + level];
        cycle *second = &cycles[group.nests[place] + level];
        for (cycle *each : { first, second })
          {
            each->blocks = blocks_behind (each->back);
            hoist_invariants (each);
          }
        clear_between (first, second);
        join (first, second);
        mark_loop_for_removal (model.loops[group.nests[place] + level].gcc);
      }
}
