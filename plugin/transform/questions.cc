/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Answer the questions of schedule/rewrites.h, which says what each means.  */

#include "transform/reshape.h"
#include "extract/gangs.h"
#include "extract/reductions.h"

bool
has_fixed_shape (const region_model &model)
{
  const region &source = model.source;
  return source.has_gangs || source.has_gang_reduction
         || source.kind == DIRECTIVE_SERIAL || model.fn->static_chain_decl
         || (source.kind == DIRECTIVE_PARALLEL
             && std::any_of (
                 model.bases.begin (), model.bases.end (),
                 [] (const region_base &base) { return base.owner == 0; }));
}

static bool
is_sure (region_model &model, int store)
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

static bool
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

static bool
have_one_type (region_model &model, int one, int other)
{
  tree type = TREE_TYPE (model.accesses[one].ref);
  return !POINTER_TYPE_P (type)
         && types_compatible_p (type, TREE_TYPE (model.accesses[other].ref));
}

static bool
has_data (region_model &model, int access, int loop)
{
  const region_base &base = model.bases[model.accesses[access].base];
  bool found = base.kind == BASE_GLOBAL || (base.param && base.param->is_valid);
  if (base.kind == BASE_POINTER)
    for_each_use (base.node, [&] (gimple *user) {
      found |= gimple_assign_single_p (user) && gimple_vuse (user)
               && TREE_CODE (model.accesses[access].ref) == COMPONENT_REF
               && gimple_assign_rhs1 (user) != base.node
               && dominated_by_p (CDI_DOMINATORS, model.loops[loop].gcc->latch,
                                  user->bb);
    });
  return found;
}

static int
store_after (region_model &model, int load)
{
  carried update
      = { gimple_get_lhs (model.accesses[load].stmt), REDUCE_NONE, {} };
  gimple *end = end_of_update (model, &update);
  return end ? model.find_access (end, gimple_get_lhs (end)) : -1;
}

/* ANSWER, as C calls it.  */
template <auto answer, typename result, typename... parameters>
static result
ask (void *model, parameters... arguments)
{
  return answer (*(region_model *)model, arguments...);
}

statements
statements_of (region_model &model)
{
  return { &model,
           has_fixed_shape (model),
           ask<needs_gangs>,
           ask<is_tight_nest>,
           ask<has_movable_points>,
           ask<may_join>,
           ask<is_sure>,
           ask<slice_loop>,
           ask<may_cut>,
           ask<have_one_type>,
           ask<has_data>,
           ask<store_after> };
}
