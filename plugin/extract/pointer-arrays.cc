/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the pointers that the region loads from pointer arrays which it leaves
   alone: the pointees of a T **, or the components of an array of records.

   Pointees from the same places in one pointer array form a family.  The
   analysis tells its members apart by where their pointers lie, and the runtime
   copies them.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"

tree
holding_field (const region_base &base)
{
  tree ref = loaded_from (base);
  if (ref && in_descriptor (ref))
    ref = TREE_OPERAND (ref, 0);
  return ref && TREE_CODE (ref) == COMPONENT_REF ? TREE_OPERAND (ref, 1) : NULL;
}

/* Whether the hoisted pointer NAME comes from a pointer array whose other
   pointees the region loads for itself, so that it must join their family.  */
bool
region_model::has_loaded_siblings (tree name)
{
  const region_base &own = bases[base_of_pointer (name)];
  int pointer_array = base_of_ref (loaded_from (own));
  for (const region_base &other : bases)
    if (other.kind == BASE_DERIVED && loaded_from (other)
        && holding_field (other) == holding_field (own)
        && varying_depth (loaded_from (other)) != INVARIANT
        && base_of_ref (loaded_from (other)) == pointer_array)
      return true;
  return false;
}

/* Whether the access LOAD gives a pointee, which is used only in LOAD's loop.
 */
bool
region_model::loads_pointee (const region_access &load, int pointee)
{
  const region_base &pointer_array = bases[load.base];
  if (bases[pointee].kind != BASE_DERIVED || !bases[pointee].candidates.empty ()
      || !(bases[pointee].is_read || bases[pointee].is_written)
      || bases[pointee].node != gimple_get_lhs (load.stmt)
      || (pointer_array.kind > BASE_GLOBAL && pointer_array.family < 0))
    return false;
  for (const region_access &other : accesses)
    if ((other.writes () && may_change (other, load))
        || (other.base == pointee
            && !encloses (home (load.stmt->bb), home (other.stmt->bb))))
      return false;
  return true;
}

int
region_model::pointer_array_of (int pointee) const
{
  int pointer_array = accesses[bases[pointee].holder].base;
  return bases[pointer_array].family < 0 ? pointer_array
                                         : bases[pointer_array].family;
}

bool
region_model::is_family_written (int family) const
{
  for (const region_base &pointee : bases)
    if (pointee.family == family && pointee.is_written)
      return true;
  return false;
}

void
region_model::find_pointer_arrays ()
{
  for (size_t index = 0; index < accesses.size (); index++)
    {
      tree name = gimple_get_lhs (accesses[index].stmt);
      int pointee = name && accesses[index].role == ROLE_READ
                            && accesses[index].ref && is_base_node (name)
                        ? base_of_pointer (name)
                        : -1;
      if (pointee < 0 || !loads_pointee (accesses[index], pointee))
        continue;
      bases[pointee].holder = (int)index;
      int family = pointee;
      for (int other = 0; other < (int)bases.size (); other++)
        if (bases[other].family == other
            && pointer_array_of (other) == pointer_array_of (pointee)
            && holding_field (bases[other]) == holding_field (bases[pointee]))
          family = other;
      bases[pointee].family = family;
      if (family == pointee)
        families.push_back (family);
    }
}
