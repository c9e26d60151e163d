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
    : model (model), all_sources (model.roots.size ())
{
  int count = (int)model.roots.size ();
  for (int root = 0; root < count; root++)
    {
      if (model.roots[root].candidates.empty ())
        all_sources[root] = { root };
      int load = holder (root);
      if (load < 0 || model.roots[root].family >= 0)
        continue;
      for (const region_access &store : model.accesses)
        if (store.role == ROLE_WRITE && store.ref
            && is_gimple_assign (store.stmt)
            && POINTER_TYPE_P (TREE_TYPE (store.ref))
            && !model.are_apart (store.root, model.accesses[load].root)
            && refs_may_alias_p (store.ref, model.accesses[load].ref, true))
          stored.insert ({ root, gimple_assign_rhs1 (store.stmt) });
    }

  for (bool changed = true; changed;)
    {
      changed = false;
      auto add = [&] (int root, int other) {
        if (other >= 0 && other < count && other != root)
          for (int source : all_sources[other])
            changed |= all_sources[root].insert (source).second;
      };
      for (int root = 0; root < count; root++)
        for (int candidate : model.roots[root].candidates)
          add (root, candidate);
      for (auto &each : stored)
        add (each.first, model.root_of_pointer (each.second));
    }

  for (int root = 0; root < count; root++)
    if (model.roots[root].family < 0 && holder (root) >= 0
        && !accesses_to (root).empty ())
      loose.push_back (root);
}

int
pointer_flow::holder (int index) const
{
  const region_root &root = model.roots[index];
  return root.kind == ROOT_DERIVED && loaded_from (root) ? model.find_access (
             SSA_NAME_DEF_STMT (root.base), loaded_from (root))
                                                         : -1;
}

std::vector<int>
pointer_flow::accesses_to (int source) const
{
  std::vector<int> found;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (!is_handed_on (access) && sources (access.root).count (source))
        found.push_back ((int)index);
    }
  return found;
}

bool
pointer_flow::is_unmoved (tree pointer, int source, std::set<tree> *seen) const
{
  int root = model.root_of_pointer (pointer);
  if (root < 0 || root >= (int)all_sources.size ()
      || !sources (root).count (source) || !seen->insert (pointer).second)
    return true;
  if (TREE_CODE (pointer) != SSA_NAME)
    return false;
  gimple *stmt = SSA_NAME_DEF_STMT (pointer);
  bool holds = true;
  if (gphi *choice = dyn_cast<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (choice); index++)
      holds &= is_unmoved (gimple_phi_arg_def (choice, index), source, seen);
  else if (!model.is_root_base (pointer)
           || !model.roots[root].candidates.empty ())
    return false;
  else
    for (auto at = stored.lower_bound (root); at != stored.upper_bound (root);
         ++at)
      holds &= is_unmoved (at->second, source, seen);
  return holds;
}

bool
pointer_flow::is_unmoved (int root, int source) const
{
  std::set<tree> seen;
  tree base = model.roots[root].base;
  return TREE_CODE (base) != SSA_NAME || is_unmoved (base, source, &seen);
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
        && model.roots[access.root].owner < 0 && !marker_of (access.stmt)
        && access.role != ROLE_ATOMIC
        && (!access.ref || contains_pointer (TREE_TYPE (access.ref))
            || in_descriptor (access.ref)))
      return false;
  return !model.runs_unknown_stores ();
}
