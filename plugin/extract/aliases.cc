/* Decide which roots cannot reach each other's bytes, from what the language
   promises of variables, restrict pointers and Fortran's dummies.  */

#include "extract/region-model.h"

static bool
is_restrict_load (const region_root &root)
{
  return loaded_from (root) && TYPE_RESTRICT (TREE_TYPE (loaded_from (root)));
}

static bool
is_object (const region_root &root)
{
  return root.kind == ROOT_GLOBAL || (root.param && root.param->is_object);
}

/* Whether ROOT is a variable that has a second name, or may be that name.  */
static bool
has_second_name (const region_model &model, const region_root &root)
{
  const std::vector<region_param> &params = model.source.params;
  return root.param ? root.param->has_second_name
                    : loaded_from (root)
                          && std::any_of (params.begin (), params.end (),
                                          [] (const region_param &each) {
                                            return each.has_second_name;
                                          });
}

/* Whether no other root reaches the bytes written through INDEX.  */
bool
region_model::is_exclusive (int index)
{
  const region_root &root = roots[index];
  bool is_own = root.kind == ROOT_LOCAL || root.kind == ROOT_ALLOCATION;
  if (root.kind == ROOT_CONSTANT)
    return true;
  if ((!is_own && !(root.param && root.param->is_restrict)
       && !is_restrict_load (root))
      || has_second_name (*this, root))
    return false;
  if (root.family >= 0 && !is_object (roots[table_of (index)])
      && !is_exclusive (table_of (index)))
    return false;

  for (const region_root &other : roots)
    if (other.base == root.base
        || (root.family >= 0 && other.family == root.family)
        || !(other.is_read || other.is_written))
      continue;
    else if (other.candidates.count (index))
      return false;
    else if (other.family >= 0 && (is_own || is_restrict_load (other))
             && (root.family >= 0 || !loaded_from (root)))
      continue;
    else if (other.kind == ROOT_DERIVED && other.candidates.empty ()
             && (root.escapes || (!is_own && !lang_GNU_Fortran ())))
      return false;
    /* restrict allows access through any pointer that is based on it.  */
    else if (!is_own && !lang_GNU_Fortran ()
             && (other.param
                     ? other.param->may_be_derived && !other.param->is_restrict
                     : loaded_from (other) && !is_restrict_load (other)))
      return false;
    /* One member of two objects, which may be the same one.  */
    else if (holding_field (root)
             && holding_field (root) == holding_field (other))
      return false;
  return true;
}

bool
region_model::are_apart (int first, int second)
{
  return first != second
         && (roots[first].family < 0
             || roots[first].family != roots[second].family)
         && ((is_object (roots[first]) && is_object (roots[second]))
             || is_exclusive (first) || is_exclusive (second));
}
