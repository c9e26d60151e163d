/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow pointers through choices and through memory.  */

#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"
#include "common/abi-paths.h"

/* Whether ACCESS only stands for a pointer that is put in memory.  */
static bool
is_handed_on (const region_access &access)
{
  return access.role == ROLE_ESCAPE && is_gimple_assign (access.stmt);
}

static bool
holds_only_numbers (tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) != RECORD_TYPE || !COMPLETE_TYPE_P (type))
    return is_plain_number (type);
  bool has_member = false;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      {
        if (!holds_only_numbers (TREE_TYPE (field)))
          return false;
        has_member = true;
      }
  return has_member;
}

/* Whether POINTER is declared to point to plain numbers, or records of them. */
static bool
points_to_numbers (tree pointer)
{
  tree type = TREE_TYPE (pointer);
  return POINTER_TYPE_P (type) && holds_only_numbers (TREE_TYPE (type));
}

/* The access whose bytes STORE copies, if there may be pointers among them and
   STORE's type is no pointer; else -1.  GCC makes integers of a short memcpy.
 */
static int
copied_access (const region_model &model, const region_access &store)
{
  if (store.role != ROLE_WRITE || marker_of (store.stmt))
    return -1;
  if (!store.ref)
    {
      const region_access &before = (&store)[-1];
      return &store != model.accesses.data () && before.stmt == store.stmt
                     && !points_to_numbers (store.pointer)
                     && !points_to_numbers (before.pointer)
                 ? (int)(&before - model.accesses.data ())
                 : -1;
    }
  tree type = TREE_TYPE (store.ref);
  bool is_bytes = TREE_CODE (store.ref) == MEM_REF
                  && !points_to_numbers (TREE_OPERAND (store.ref, 0))
                  && !FLOAT_TYPE_P (type);
  if (!gimple_assign_single_p (store.stmt) || POINTER_TYPE_P (type)
      || !(contains_pointer (type)
           || (is_bytes && get_alias_set (store.ref) == 0)))
    return -1;
  gimple *load = store.stmt;
  if (TREE_CODE (gimple_assign_rhs1 (load)) == SSA_NAME)
    load = SSA_NAME_DEF_STMT (gimple_assign_rhs1 (load));
  return gimple_assign_load_p (load)
             ? model.find_access (load, gimple_assign_rhs1 (load))
             : -1;
}

static pointer_places
places_of (region_model &model, int access)
{
  pointer_places places = { model.accesses[access].base, 0, 1 };
  if (const expr *offset = model.abstract->accesses[access].offset)
    places.offset = expr_lattice (model.abstract, offset, &places.period);
  return places;
}

bool
pointer_flow::may_overwrite (const region_access &access, int base,
                             tree ref) const
{
  return access.writes () && !is_handed_on (access)
         && (access.base == base || !model.are_disjoint (access.base, base))
         && (!access.ref || !ref || refs_may_alias_p (access.ref, ref, true));
}

/* Follow the loaded pointer BASE back through the region's copies.  */
void
pointer_flow::find_originals (int base)
{
  std::vector<pointer_places> &found = all_originals[base];
  auto add = [&] (pointer_places fresh) {
    /* A word is as near as a pointer can be told.  */
    if (fresh.period % 8)
      fresh.offset = 0, fresh.period = 8;
    for (pointer_places &known : found)
      if (known.base == fresh.base)
        {
          int64_t period = gcd (gcd (known.period, fresh.period),
                                known.offset - fresh.offset);
          period = period % 8 ? 8 : period;
          return std::exchange (known.period, period) != period;
        }
    found.push_back (fresh);
    return true;
  };
  auto follow = [&] (pointer_places place, tree ref) {
    bool has_grown = false;
    for (int store = 0; store < (int)model.accesses.size (); store++)
      {
        int load = copied_access (model, model.accesses[store]);
        if (load < 0 || !may_overwrite (model.accesses[store], place.base, ref))
          continue;
        pointer_places to = places_of (model, store),
                       from = places_of (model, load);
        from.offset += place.offset - to.offset;
        from.period = gcd (gcd (from.period, to.period), place.period);
        std::set<int> bases = model.bases[from.base].candidates;
        if (bases.empty ())
          bases.insert (from.base);
        for (int each : bases)
          has_grown |= add ({ each, from.offset, from.period });
      }
    return has_grown;
  };
  int load = holder (base);
  for (bool has_grown
       = follow (places_of (model, load), model.accesses[load].ref);
       has_grown;)
    {
      has_grown = false;
      for (size_t index = 0; index < found.size (); index++)
        has_grown |= follow (found[index], NULL_TREE);
    }
}

/* Note the pointers that the region may have stored where BASE is loaded.  */
void
pointer_flow::find_stored (int base)
{
  const region_access &load = model.accesses[holder (base)];
  for (const region_access &store : model.accesses)
    if (store.role == ROLE_WRITE && store.ref && is_gimple_assign (store.stmt)
        && POINTER_TYPE_P (TREE_TYPE (store.ref)))
      {
        bool may_reach = may_overwrite (store, load.base, load.ref);
        for (const pointer_places &places : all_originals[base])
          may_reach |= may_overwrite (store, places.base, NULL_TREE);
        if (may_reach)
          stored.insert ({ base, gimple_assign_rhs1 (store.stmt) });
      }
}

pointer_flow::pointer_flow (region_model &model)
    : model (model), all_originals (model.bases.size ()),
      all_sources (model.bases.size ())
{
  int count = (int)model.bases.size ();
  for (int base = 0; base < count; base++)
    {
      if (model.bases[base].candidates.empty ())
        all_sources[base] = { base };
      if (holder (base) < 0 || model.bases[base].family >= 0)
        continue;
      find_originals (base);
      find_stored (base);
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

  std::set<int> compared;
  for (int base = 0; base < count; base++)
    if (!model.bases[base].compared.empty ())
      compared.insert (sources (base).begin (), sources (base).end ());
  for (int base = 0; base < count; base++)
    if (model.bases[base].family < 0 && holder (base) >= 0
        && (compared.count (base) || !accesses_to (base).empty ()))
      loose.push_back (base);
}

std::set<int>
pointer_flow::measured_against (int source) const
{
  std::set<int> found;
  for (int base = 0; base < (int)all_sources.size (); base++)
    if (sources (base).count (source))
      for (int other : model.bases[base].measured)
        found.insert (sources (other).begin (), sources (other).end ());
  found.erase (source);
  return found;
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

static bool
is_container (tree type)
{
  return is_descriptor (type)
         || (lang_GNU_Fortran () && POINTER_TYPE_P (type)
             && !VOID_TYPE_P (TREE_TYPE (type)))
         || (TREE_CODE (type) == RECORD_TYPE && TREE_ADDRESSABLE (type)
             && contains_pointer (type)
             && DECL_IN_SYSTEM_HEADER (TYPE_FIELDS (type)));
}

static bool
holds_container (tree type)
{
  type = strip_array_types (type);
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL
          && holds_container (TREE_TYPE (field)))
        return true;
  return is_container (type);
}

bool
involves_container (tree ref)
{
  bool found = holds_container (TREE_TYPE (ref));
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    found |= is_container (TREE_TYPE (TREE_OPERAND (ref, 0)));
  /* An accessor that is inlined leaves only the pointer's type to tell.  */
  tree pointer = TREE_CODE (ref) == MEM_REF ? TREE_OPERAND (ref, 0) : NULL_TREE;
  return found
         || (pointer && holds_container (TREE_TYPE (TREE_TYPE (pointer))));
}

static bool
may_allocate (const region_model &model)
{
  bool found = false;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      found |= (is_allocation (stmt) || calls_unknown_code (stmt))
               && !model.is_dead_end (block);
    });
  return found;
}

unsigned
pointer_flow::store_flags (int source) const
{
  const region_param *param = model.bases[source].param;
  tree declared = !param               ? NULL_TREE
                  : param->object_type ? param->object_type
                                       : param->target_type;
  unsigned flags = 0;
  for (int index : accesses_to (source))
    {
      const region_access &access = model.accesses[index];
      if (copied_access (model, access) >= 0)
        flags |= ACCPLUG_LINK_GETS_POINTERS;
      tree value = marker_of (access.stmt) == MARKER_RESULT
                       ? gimple_call_arg (access.stmt, RESULT_ARG_VALUE)
                       : access.ref;
      if (!access.writes () || !value || !contains_pointer (TREE_TYPE (value)))
        continue;
      /* The launcher translates a result itself.  */
      flags |= access.ref ? ACCPLUG_LINK_GETS_POINTERS : 0;
      if ((involves_container (value)
           || (declared && holds_container (declared)))
          && may_allocate (model))
        flags |= ACCPLUG_LINK_GETS_POINTERS | ACCPLUG_LINK_GETS_MEMORY;
    }
  return flags;
}

bool
keeps_pointers (const region_model &model)
{
  for (const region_access &access : model.accesses)
    if (access.writes () && !is_handed_on (access)
        && model.bases[access.base].owner < 0 && !marker_of (access.stmt)
        && access.role != ROLE_ATOMIC
        && (!access.ref || contains_pointer (TREE_TYPE (access.ref))
            || in_descriptor (access.ref)
            || copied_access (model, access) >= 0))
      return false;
  return !model.runs_unknown_stores ();
}
