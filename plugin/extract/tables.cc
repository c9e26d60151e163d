/* Find the pointers that the region loads from tables which it leaves alone:
   the rows of a T **, or the components of an array of records.

   Rows from the same places in one table form a family.  The analysis tells its
   members apart by where their pointers lie, and the runtime copies them.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"

tree
holding_field (const region_root &root)
{
  tree ref = loaded_from (root);
  if (ref && in_descriptor (ref))
    ref = TREE_OPERAND (ref, 0);
  return ref && TREE_CODE (ref) == COMPONENT_REF ? TREE_OPERAND (ref, 1) : NULL;
}

/* Whether the fetched pointer NAME comes from a table whose other rows the
   region loads for itself, so that it must join their family.  */
bool
region_model::has_loaded_siblings (tree name)
{
  const region_root &own = roots[root_of_pointer (name)];
  int table = root_of_ref (loaded_from (own));
  for (const region_root &other : roots)
    if (other.kind == ROOT_DERIVED && loaded_from (other)
        && holding_field (other) == holding_field (own)
        && variance (loaded_from (other)) != INVARIANT
        && root_of_ref (loaded_from (other)) == table)
      return true;
  return false;
}

/* Whether the access LOAD gives a row, which is used only in LOAD's loop.  */
bool
region_model::loads_row (const region_access &load, int row)
{
  const region_root &table = roots[load.root];
  if (roots[row].kind != ROOT_DERIVED || !roots[row].candidates.empty ()
      || !(roots[row].is_read || roots[row].is_written)
      || roots[row].base != gimple_get_lhs (load.stmt)
      || (table.kind > ROOT_GLOBAL && table.family < 0))
    return false;
  for (const region_access &other : accesses)
    if ((other.writes () && may_change (other, load))
        || (other.root == row
            && !encloses (home (load.stmt->bb), home (other.stmt->bb))))
      return false;
  return true;
}

int
region_model::table_of (int row) const
{
  int table = accesses[roots[row].holder].root;
  return roots[table].family < 0 ? table : roots[table].family;
}

bool
region_model::is_family_written (int family) const
{
  for (const region_root &row : roots)
    if (row.family == family && row.is_written)
      return true;
  return false;
}

void
region_model::find_tables ()
{
  for (size_t index = 0; index < accesses.size (); index++)
    {
      tree name = gimple_get_lhs (accesses[index].stmt);
      int row = name && accesses[index].role == ROLE_READ && accesses[index].ref
                        && is_root_base (name)
                    ? root_of_pointer (name)
                    : -1;
      if (row < 0 || !loads_row (accesses[index], row))
        continue;
      roots[row].holder = (int)index;
      int family = row;
      for (int other = 0; other < (int)roots.size (); other++)
        if (roots[other].family == other && table_of (other) == table_of (row)
            && holding_field (roots[other]) == holding_field (roots[row]))
          family = other;
      roots[row].family = family;
      if (family == row)
        families.push_back (family);
    }
}
