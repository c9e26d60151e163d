/* Decide which bases cannot reach each other's bytes, from what the language
   promises of variables, restrict pointers and Fortran's dummies.  */

#include "extract/region-model.h"

static bool
is_restrict_load (const region_base &base)
{
  return loaded_from (base) && TYPE_RESTRICT (TREE_TYPE (loaded_from (base)));
}

static bool
is_object (const region_base &base)
{
  return base.kind == BASE_GLOBAL || (base.param && base.param->is_object);
}

/* Whether BASE is a variable that has an alias, or may be that name.  */
static bool
has_alias (const region_model &model, const region_base &base)
{
  const std::vector<region_param> &params = model.source.params;
  return base.param ? base.param->has_alias
                    : loaded_from (base)
                          && std::any_of (params.begin (), params.end (),
                                          [] (const region_param &each) {
                                            return each.has_alias;
                                          });
}

/* Whether no other base reaches the bytes written through INDEX.  */
bool
region_model::is_exclusive (int index)
{
  const region_base &base = bases[index];
  bool is_own = base.kind == BASE_LOCAL || base.kind == BASE_ALLOCATION;
  if (base.kind == BASE_CONSTANT)
    return true;
  if ((!is_own && !(base.param && base.param->is_restrict)
       && !is_restrict_load (base))
      || has_alias (*this, base))
    return false;
  if (base.family >= 0 && !is_object (bases[pointer_array_of (index)])
      && !is_exclusive (pointer_array_of (index)))
    return false;

  for (const region_base &other : bases)
    if (other.node == base.node
        || (base.family >= 0 && other.family == base.family)
        || !(other.is_read || other.is_written))
      continue;
    else if (other.candidates.count (index))
      return false;
    else if (other.family >= 0 && (is_own || is_restrict_load (other))
             && (base.family >= 0 || !loaded_from (base)))
      continue;
    else if (other.kind == BASE_DERIVED && other.candidates.empty ()
             && (base.escapes || (!is_own && !lang_GNU_Fortran ())))
      return false;
    /* restrict allows access through any pointer that is based on it.  */
    else if (!is_own && !lang_GNU_Fortran ()
             && (other.param
                     ? other.param->may_be_derived && !other.param->is_restrict
                     : loaded_from (other) && !is_restrict_load (other)))
      return false;
    /* One member of two objects, which may be the same one.  */
    else if (holding_field (base)
             && holding_field (base) == holding_field (other))
      return false;
  return true;
}

bool
region_model::are_disjoint (int first, int second)
{
  return first != second
         && (bases[first].family < 0
             || bases[first].family != bases[second].family)
         && ((is_object (bases[first]) && is_object (bases[second]))
             || is_exclusive (first) || is_exclusive (second));
}
