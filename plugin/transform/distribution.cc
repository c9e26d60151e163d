/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide where to cut a loop into several.

   A loop is cut where that frees a part of it from a dependence, or leaves a
   product as a tight nest.  Each part computes for itself the scalars that it
   needs.  */

#include "transform/reshape.h"
#include "gcc/options.h"

/* The analysis takes time by the square of a loop's accesses.  */
static const size_t MOST_ACCESSES = 64;

namespace
{

/* The accesses from FIRST to before END, and all that its stores need.  */
struct part
{
  int first, end;
  std::set<gimple *> statements;
  bool is_parallel;
};

class cutter
{
public:
  cutter (region_model &model, schedule *scheduler, int loop);
  /* The parts, or none; *GUARD gets what they rely on.  */
  std::vector<part> cut (const expr **guard);

private:
  part make_part (int first, int end);
  void add_controls (std::set<gimple *> *needed,
                     std::vector<gimple *> *pending);
  bool rely_on (const verdict &);
  bool may_move_load (int access, const part &owner, const part &user);
  bool borders_product (int cut);

  region_model &model;
  schedule *scheduler;
  int loop, start = 0, limit = 0;
  const expr *relied;
};

}

/* Whether CHILD is a sequential loop around one that could run outside it.  */
static bool
is_product (region_model &model, schedule *scheduler, int child)
{
  verdict why;
  return model.facts[child].is_tight
         && schedule_obstacle (scheduler, child, &why)
         && !schedule_obstacle (scheduler, child + 1, &why)
         && analysis_interchange (model.abstract, child + 1, child,
                                  model.loops[child].parent)
                    .kind
                == VERDICT_INDEPENDENT;
}

bool
may_distribute (region_model &model, schedule *scheduler, int loop)
{
  const loop_facts &facts = model.facts[loop];
  size_t accesses = 0, stores = 0;
  for (const region_access &access : model.accesses)
    if (model.encloses (loop, model.home (access.stmt->bb)))
      accesses++, stores += access.writes ();
  if (!optimisation_enabled ("distribution") || !facts.may_vectorise
      || !model.loops[loop].count || !model.loops[loop].top_tested
      || accesses > MOST_ACCESSES
      || stores + (facts.obstacle == OBSTACLE_RECURRENCE) < 2
      || !is_launched (model, scheduler, loop))
    return false;
  verdict why;
  loop_obstacle obstacle = schedule_obstacle (scheduler, loop, &why);
  if (obstacle)
    return obstacle == OBSTACLE_DEPENDENCE || obstacle == OBSTACLE_RECURRENCE;
  for (int child : model.loops[loop].children)
    if (!why.privatisation_count && is_product (model, scheduler, child))
      return true;
  return false;
}

cutter::cutter (region_model &model, schedule *scheduler, int loop)
    : model (model), scheduler (scheduler), loop (loop),
      relied (model.assumptions ())
{
  for (int index = (int)model.accesses.size (); index--;)
    if (model.encloses (loop, model.home (model.accesses[index].stmt->bb)))
      start = index, limit = MAX (limit, index + 1);
}

/* Add the tests that decide whether something NEEDED runs.  */
void
cutter::add_controls (std::set<gimple *> *needed,
                      std::vector<gimple *> *pending)
{
  for (basic_block block : model.loops[loop].blocks)
    {
      gimple *test = last_stmt_of (block);
      if (!test || !is_a<gcond *> (test) || needed->count (test))
        continue;
      int home = model.home (block);
      basic_block join = model.join (block);
      bool leaves = loop_exits_from_bb_p (model.loops[home].gcc, block);
      for (gimple *stmt : *needed)
        if ((leaves && model.encloses (home, model.home (stmt->bb)))
            || (model.position (stmt->bb) > model.position (block)
                && model.position (stmt->bb)
                       < model.position (join) + is_a<gphi *> (stmt)))
          {
            pending->push_back (test);
            break;
          }
    }
}

part
cutter::make_part (int first, int end)
{
  part made = { first, end, {}, true };
  const region_loop &whole = model.loops[loop];
  std::vector<gimple *> pending = { last_stmt_of (whole.exit->src) };
  for (int index = first; index < MIN (end, limit); index++)
    if (model.accesses[index].writes ())
      pending.push_back (model.accesses[index].stmt);
  /* The scalars that the loop leaves count as one more access, the last.  */
  auto add_result = [&] (gimple *stmt) {
    tree name = result_of (stmt);
    if (end > limit && name && TREE_CODE (name) == SSA_NAME
        && model.used_outside (name, loop))
      pending.push_back (stmt);
  };
  for (basic_block block : whole.blocks)
    {
      for_each_phi (block, add_result);
      for_each_stmt (block, add_result);
    }
  while (!pending.empty ())
    {
      gimple *stmt = pending.back ();
      pending.pop_back ();
      ssa_op_iter at;
      use_operand_p use;
      if (made.statements.insert (stmt).second)
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
        {
          tree name = USE_FROM_PTR (use);
          if (TREE_CODE (name) == SSA_NAME && model.defined_in (name, loop))
            pending.push_back (SSA_NAME_DEF_STMT (name));
        }
      if (pending.empty ())
        add_controls (&made.statements, &pending);
    }

  for_each_phi (whole.gcc->header, [&] (gphi *phi) {
    bool is_harmless = !made.statements.count (phi);
    for (const induction &each : whole.inductions)
      is_harmless |= each.phi == phi;
    for (const carried &each : whole.results)
      is_harmless |= each.name == gimple_phi_result (phi);
    made.is_parallel &= is_harmless;
  });
  std::vector<char> included (model.abstract->access_count);
  for (int index = start; index < limit; index++)
    included[index] = made.statements.count (model.accesses[index].stmt);
  made.is_parallel
      = model.facts[loop].is_asserted
        || (made.is_parallel
            && analysis_part (model.abstract, loop, included.data ()).kind
                   == VERDICT_INDEPENDENT);
  return made;
}

bool
cutter::rely_on (const verdict &answer)
{
  if (answer.kind != VERDICT_INDEPENDENT
      || !is_known_first (model, answer.guard))
    return false;
  relied = both (model.abstract, relied, answer.guard);
  return true;
}

/* Whether ACCESS, a load in OWNER's range, finds the same value in USER.  */
bool
cutter::may_move_load (int access, const part &owner, const part &user)
{
  int first = user.first < owner.first ? start : owner.first;
  int end = user.first < owner.first ? limit : MIN (user.first, limit);
  for (int index = first; index < end; index++)
    if (model.accesses[index].writes ()
        && model.accesses[index].base == model.accesses[access].base)
      return false;
  return rely_on (analysis_undisturbed (model.abstract, access, loop, loop));
}

bool
cutter::borders_product (int cut)
{
  auto is_inside = [&] (int child, int index) {
    return index < limit
           && model.encloses (child, model.abstract->accesses[index].loop);
  };
  for (int child : model.loops[loop].children)
    if (is_inside (child, cut - 1) != is_inside (child, cut) && cut < limit
        && is_product (model, scheduler, child))
      return true;
  return false;
}

std::vector<part>
cutter::cut (const expr **guard)
{
  std::vector<part> parts;
  for (int first = start, end = start + 1; end <= limit + 1; end++)
    {
      if (end <= limit
          && (!model.accesses[end - 1].writes ()
              || analysis_distribution (model.abstract, loop, end, loop).kind
                     != VERDICT_INDEPENDENT))
        continue;
      part next = make_part (first, end);
      if (!parts.empty () && !borders_product (first))
        {
          part joined = make_part (parts.back ().first, end);
          if (joined.is_parallel
              || !(next.is_parallel || parts.back ().is_parallel)
              || (first == limit && next.is_parallel))
            {
              next = joined;
              parts.pop_back ();
            }
        }
      parts.push_back (next);
      first = end;
    }

  bool holds = parts.size () > 1 && is_known_first (model, relied);
  for (const part &owner : parts)
    {
      holds = holds
              && rely_on (analysis_distribution (model.abstract, loop,
                                                 owner.first, loop));
      for (const part &user : parts)
        for (int index = owner.first; index < MIN (owner.end, limit); index++)
          if (holds && &user != &owner
              && user.statements.count (model.accesses[index].stmt))
            holds = may_move_load (index, owner, user);
    }
  /* No part may repeat the work of an inner loop, nor need a load that the
     launcher makes of memory that another part writes.  */
  for (basic_block block : model.loops[loop].blocks)
    {
      for_each_stmt (block, [&] (gimple *stmt) {
        tree name = gimple_get_lhs (stmt);
        holds
            &= !name || !model.is_hoisted (name) || model.may_load_late (name);
      });
      if (int inner = model.headed_by (block))
        for (const carried &result : model.loops[inner].results)
          holds &= std::count_if (parts.begin (), parts.end (),
                                  [&] (const part &each) {
                                    return each.statements.count (
                                        SSA_NAME_DEF_STMT (result.name));
                                  })
                   < 2;
    }
  if (!holds)
    return {};
  *guard = both (model.abstract, *guard, relied);
  return parts;
}

void
find_distributions (region_model &model, schedule *scheduler, reshaping *plan)
{
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    {
      if ((!plan->distributions.empty ()
           && model.encloses (plan->distributions.back ().loop, loop))
          || !may_distribute (model, scheduler, loop))
        continue;
      distribution found = { loop, {} };
      for (const part &each :
           cutter (model, scheduler, loop).cut (&plan->guard))
        found.parts.push_back (each.statements);
      if (!found.parts.empty ())
        plan->distributions.push_back (found);
    }
}
