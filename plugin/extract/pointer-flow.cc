/* Follow pointers through choices and through memory.  */

#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"

/* Whether ACCESS only stands for a pointer that is put in memory.  */
static bool
is_handed_on (const region_access &access)
{
  return access.role == ROLE_ESCAPE && is_gimple_assign (access.stmt);
}

pointer_flow::pointer_flow (region_model &model)
    : model (model), all_sources (model.bases.size ())
{
  int count = (int)model.bases.size ();
  for (int base = 0; base < count; base++)
    {
      if (model.bases[base].candidates.empty ())
        all_sources[base] = { base };
      int load = holder (base);
      if (load < 0 || model.bases[base].family >= 0)
        continue;
      for (const region_access &store : model.accesses)
        if (store.role == ROLE_WRITE && store.ref
            && is_gimple_assign (store.stmt)
            && POINTER_TYPE_P (TREE_TYPE (store.ref))
            && !model.are_disjoint (store.base, model.accesses[load].base)
            && refs_may_alias_p (store.ref, model.accesses[load].ref, true))
          stored.insert ({ base, gimple_assign_rhs1 (store.stmt) });
    }

  for (bool changed = true; changed;)
    {
      changed = false;
      auto add = [&] (int base, int other) {
        if (other >= 0 && other < count && other != base)
          for (int source : all_sources[other])
            changed |= all_sources[base].insert (source).second;
      };
      for (int base = 0; base < count; base++)
        for (int candidate : model.bases[base].candidates)
          add (base, candidate);
      for (auto &each : stored)
        add (each.first, model.base_of_pointer (each.second));
    }

  for (int base = 0; base < count; base++)
    if (model.bases[base].family < 0 && holder (base) >= 0
        && !accesses_to (base).empty ())
      loose.push_back (base);
}

int
pointer_flow::holder (int index) const
{
  const region_base &base = model.bases[index];
  return base.kind == BASE_DERIVED && loaded_from (base) ? model.find_access (
             SSA_NAME_DEF_STMT (base.node), loaded_from (base))
                                                         : -1;
}

std::vector<int>
pointer_flow::accesses_to (int source) const
{
  std::vector<int> found;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (!is_handed_on (access) && sources (access.base).count (source))
        found.push_back ((int)index);
    }
  return found;
}

bool
pointer_flow::is_unmoved (tree pointer, int source, std::set<tree> *seen) const
{
  int base = model.base_of_pointer (pointer);
  if (base < 0 || base >= (int)all_sources.size ()
      || !sources (base).count (source) || !seen->insert (pointer).second)
    return true;
  if (TREE_CODE (pointer) != SSA_NAME)
    return false;
  gimple *stmt = SSA_NAME_DEF_STMT (pointer);
  bool holds = true;
  if (gphi *choice = dyn_cast<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (choice); index++)
      holds &= is_unmoved (gimple_phi_arg_def (choice, index), source, seen);
  else if (!model.is_base_node (pointer)
           || !model.bases[base].candidates.empty ())
    return false;
  else
    for (auto at = stored.lower_bound (base); at != stored.upper_bound (base);
         ++at)
      holds &= is_unmoved (at->second, source, seen);
  return holds;
}

bool
pointer_flow::is_unmoved (int base, int source) const
{
  std::set<tree> seen;
  tree object = model.bases[base].node;
  return TREE_CODE (object) != SSA_NAME || is_unmoved (object, source, &seen);
}

bool
pointer_flow::gets_pointers (int source) const
{
  for (int index : accesses_to (source))
    {
      const region_access &access = model.accesses[index];
      if (access.writes () && access.ref
          && contains_pointer (TREE_TYPE (access.ref)))
        return true;
    }
  return false;
}

bool
keeps_pointers (const region_model &model)
{
  for (const region_access &access : model.accesses)
    if (access.writes () && !is_handed_on (access)
        && model.bases[access.base].owner < 0 && !marker_of (access.stmt)
        && access.role != ROLE_ATOMIC
        && (!access.ref || contains_pointer (TREE_TYPE (access.ref))
            || in_descriptor (access.ref)))
      return false;
  return !model.runs_unknown_stores ();
}
