/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the statements that each part of a distributed loop needs.  */

#include "transform/reshape.h"

/* Whether STMT has given its only value by the time that LOOP first comes to
   its test in BLOCK.  */
static bool
is_settled (region_model &model, gimple *stmt, int loop, basic_block block)
{
  tree name = result_of (stmt);
  return name && TREE_CODE (name) == SSA_NAME && !gimple_vuse (stmt)
         && !is_a<gphi *> (stmt) && !model.varies_in (name, loop)
         && dominated_by_p (CDI_DOMINATORS, block, stmt->bb);
}

/* Add the tests of LOOP that decide whether something NEEDED runs.  */
static void
add_controls (region_model &model, int loop, const statement_set &needed,
              std::vector<gimple *> *pending)
{
  for (basic_block block : model.loops[loop].blocks)
    {
      gimple *test = last_stmt_of (block);
      if (!test || !is_a<gcond *> (test) || needed.count (test))
        continue;
      int home = model.home (block);
      basic_block join = model.join (block);
      bool leaves = loop_exits_from_bb_p (model.loops[home].gcc, block);
      /* There is one way past a loop with one exit, so it chooses no value. */
      bool chooses = !leaves || model.exits_of (home).size () > 1;
      for (gimple *stmt : needed)
        if ((leaves && model.encloses (home, model.home (stmt->bb))
             && !is_settled (model, stmt, home, block))
            || (model.position (stmt->bb) > model.position (block)
                && model.position (stmt->bb)
                       < model.position (join)
                             + (chooses && is_a<gphi *> (stmt))))
          {
            pending->push_back (test);
            break;
          }
    }
}

static statement_set
part_of (region_model &model, int loop, int first, int end)
{
  statement_set needed;
  const region_loop &whole = model.loops[loop];
  std::vector<gimple *> pending = { last_stmt_of (whole.exit->src) };
  int limit = 0;
  for (int index = 0; index < (int)model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (!model.encloses (loop, model.home (access.stmt->bb)))
        continue;
      limit = index + 1;
      if (index >= first && index < end && access.writes ())
        pending.push_back (access.stmt);
    }
  auto add_result = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (end > limit && name && TREE_CODE (name) == SSA_NAME
        && model.used_outside (name, loop))
      pending.push_back (stmt);
  };
  for (basic_block block : whole.blocks)
    for_each_phi_and_stmt (block, add_result);
  while (!pending.empty ())
    {
      gimple *stmt = pending.back ();
      pending.pop_back ();
      ssa_op_iter at;
      use_operand_p use;
      if (needed.insert (stmt).second)
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
        {
          tree name = USE_FROM_PTR (use);
          if (TREE_CODE (name) == SSA_NAME && model.defined_in (name, loop))
            pending.push_back (SSA_NAME_DEF_STMT (name));
        }
      if (pending.empty ())
        add_controls (model, loop, needed, &pending);
    }
  return needed;
}

std::vector<statement_set>
parts_of (region_model &model, distribution cut)
{
  std::vector<statement_set> parts (cut.part_count);
  for (int part = 0; part < cut.part_count; part++)
    parts[part] = part_of (model, cut.loop, cut.cuts[part], cut.cuts[part + 1]);
  return parts;
}

bool
slice_loop (region_model &model, int loop, int first, int end, char *is_needed)
{
  statement_set needed = part_of (model, loop, first, end);
  for (size_t index = 0; index < model.accesses.size (); index++)
    is_needed[index] = (char)needed.count (model.accesses[index].stmt);
  const region_loop &whole = model.loops[loop];
  for (const induction &each : whole.inductions)
    needed.erase (each.phi);
  for (const carried &each : whole.results)
    needed.erase (SSA_NAME_DEF_STMT (each.name));
  bool holds = true;
  for_each_phi (whole.gcc->header,
                [&] (gphi *phi) { holds &= !needed.count (phi); });
  return holds;
}

bool
may_cut (region_model &model, distribution cut)
{
  std::vector<statement_set> parts = parts_of (model, cut);
  bool holds = true;
  for (basic_block block : model.loops[cut.loop].blocks)
    {
      for_each_stmt (block, [&] (gimple *stmt) {
        tree name = gimple_get_lhs (stmt);
        holds
            &= !name || !model.is_hoisted (name) || model.may_load_late (name);
      });
      if (int inner = model.headed_by (block))
        for (const carried &result : model.loops[inner].results)
          {
            size_t users = 0;
            for (const statement_set &part : parts)
              users += part.count (SSA_NAME_DEF_STMT (result.name));
            holds &= users < 2;
          }
    }
  return holds;
}
