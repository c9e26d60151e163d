/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the nests whose iterations can be taken apart.  */

#include "transform/points.h"
#include "extract/gangs.h"

/* Whether an iteration of STORE's loop surely stores to its element, by this
   statement or by one on another branch.  */
static bool
is_sure (region_model &model, size_t store)
{
  const model_access *all = model.abstract->accesses, &own = all[store];
  const region_loop &loop = model.loops[own.loop];
  std::set<basic_block> seen;
  for (size_t index = 0; index < model.accesses.size (); index++)
    if (all[index].is_write && all[index].base == own.base
        && all[index].offset == own.offset && all[index].bytes == own.bytes)
      seen.insert (model.accesses[index].stmt->bb);
  for (std::vector<basic_block> pending = { loop.gcc->latch };
       !pending.empty ();)
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      if (!seen.insert (block).second)
        continue;
      if (block == loop.gcc->header)
        return false;
      for (edge in : block->preds)
        pending.push_back (in->src);
    }
  return true;
}

std::vector<char>
sure_accesses (region_model &model)
{
  std::vector<char> sure (model.accesses.size ());
  for (size_t index = 0; index < sure.size (); index++)
    sure[index] = (char)(model.abstract->accesses[index].loop
                         && (model.accesses[index].writes ()
                                 ? is_sure (model, index)
                                 : model.access_notes[index].is_always));
  return sure;
}

bool
has_movable_points (region_model &model, int top, int depth)
{
  if (!depth || depth > LATTICE_DEPTH || !is_tight_nest (model, top, depth))
    return false;
  for (int loop = top; loop < top + depth; loop++)
    for (const induction &each : model.loops[loop].inductions)
      if (model.varying_depth (each.step) != INVARIANT)
        return false;
  /* A pointer in a register would hide its base from the launcher.  */
  for (const region_access &access : model.accesses)
    if (access.writes () && model.encloses (top, model.home (access.stmt->bb))
        && (!access.ref || POINTER_TYPE_P (TREE_TYPE (access.ref))))
      return false;
  return true;
}

std::vector<wavefront>
find_wavefronts (region_model &model, schedule *scheduler)
{
  std::vector<wavefront> found;
  if (has_fixed_shape (model) || needs_gangs (model))
    return found;
  for (int top = 1; top < (int)model.loops.size (); top++)
    {
      wavefront plan = {};
      plan.lattice.nests[plan.lattice.nest_count++] = top;
      plan.lattice.depth = wavefront_depth (scheduler, top);
      if (has_movable_points (model, top, plan.lattice.depth)
          && is_launched (model, scheduler, top)
          && wavefront_plan (scheduler, &plan, sure_accesses (model).data ())
          && is_known_first (model, plan.guard))
        {
          found.push_back (plan);
          top += plan.lattice.depth - 1;
        }
    }
  return found;
}
