/* Find the aliass of variables.

   A scalar that a construct writes is kept in a register, and Fortran's arrays
   count as distinct.  Neither is right for a variable that has two names.  */

#include "alias/aliases.h"
#include "gcc/variables.h"

bool
is_alias (tree decl)
{
  tree type = TREE_TYPE (decl);
  if (!POINTER_TYPE_P (type) || TYPE_RESTRICT (type)
      || DECL_HAS_VALUE_EXPR_P (decl))
    return false;
  return lang_GNU_Fortran () ? !lang_hooks.decls.omp_allocatable_p (decl)
                             : TREE_CODE (type) == REFERENCE_TYPE;
}

/* Whether ONE and OTHER are members of a union that share a byte.  */
static bool
overlap (tree one, tree other)
{
  if (TREE_CODE (one) != FIELD_DECL || TREE_CODE (other) != FIELD_DECL
      || TREE_CODE (DECL_CONTEXT (one)) != UNION_TYPE)
    return false;
  HOST_WIDE_INT gap = int_byte_position (other) - int_byte_position (one);
  return gap < int_size_in_bytes (TREE_TYPE (one))
         && -gap < int_size_in_bytes (TREE_TYPE (other));
}

/* Whether DECL is a structured binding, or a member of an anonymous union.  */
static bool
is_binding (tree decl)
{
  tree holder = lang_GNU_CXX () && DECL_HAS_VALUE_EXPR_P (decl)
                    ? DECL_VALUE_EXPR (decl)
                    : NULL_TREE;
  while (holder && EXPR_P (holder))
    holder = TREE_OPERAND (holder, 0);
  return holder && VAR_P (holder);
}

/* Whether MATCHES accepts the type of a member of HOLDER, or of what that leads
   to.  */
static bool
has_member (tree holder, const std::function<bool (tree)> &matches,
            int depth = 3)
{
  while (POINTER_TYPE_P (holder))
    holder = TREE_TYPE (holder);
  if (TREE_CODE (holder) != RECORD_TYPE || !depth)
    return false;
  for (tree field = TYPE_FIELDS (holder); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && (matches (TREE_TYPE (field))
            || has_member (TREE_TYPE (field), matches, depth - 1)))
      return true;
  return false;
}

static bool
any_has_member (const body_uses &body,
                const std::function<bool (tree)> &matches)
{
  return std::any_of (body.variables.begin (), body.variables.end (),
                      [&] (const variable_use &use) {
                        return has_member (TREE_TYPE (use.decl), matches);
                      });
}

static bool
points_to (tree pointer, tree type)
{
  return POINTER_TYPE_P (pointer)
         && TYPE_MAIN_VARIANT (TREE_TYPE (pointer)) == TYPE_MAIN_VARIANT (type);
}

bool
may_be_captured (tree decl, const body_uses &body)
{
  return lang_GNU_CXX () && may_be_pointed_to (decl)
         && any_has_member (body, [&] (tree member) {
              return TREE_CODE (member) == REFERENCE_TYPE
                     && points_to (member, TREE_TYPE (decl));
            });
}

bool
has_alias (tree decl, const body_uses &body)
{
  std::vector<tree> own = path_of (decl);
  tree type = TREE_TYPE (decl);
  if (is_named_by (decl, body.callees) || is_named_by (own[0], body.callees))
    return true;
  if (lang_GNU_CXX () && TREE_CODE (type) == POINTER_TYPE
      && TYPE_RESTRICT (type)
      && (may_be_captured (decl, body)
          || any_has_member (body, [&] (tree member) {
               return TYPE_RESTRICT (member)
                      && points_to (member, TREE_TYPE (type));
             })))
    return true;
  for (const variable_use &use : body.variables)
    {
      std::vector<tree> other = path_of (use.decl);
      auto split = std::mismatch (own.begin (), own.end (), other.begin (),
                                  other.end ());
      if (use.decl != decl
          && (split.first == own.end () || split.second == other.end ()
              || overlap (*split.first, *split.second)))
        return true;
    }
  return false;
}

bool
is_reached_otherwise (tree decl, const body_uses &body)
{
  if (is_binding (decl) || has_alias (decl, body))
    return true;
  tree type = TREE_TYPE (value_of (decl));
  bool is_pointer
      = lang_GNU_Fortran () && is_alias (decl) && path_of (decl)[0] == decl;
  if (!is_pointer && !may_be_pointed_to (decl))
    return false;
  for (const variable_use &use : body.variables)
    {
      tree other = TREE_TYPE (use.decl);
      if (use.decl == decl)
        continue;
      if (is_pointer && TYPE_MAIN_VARIANT (other) == TYPE_MAIN_VARIANT (type)
          && may_be_pointed_to (use.decl))
        return true;
      /* An argument cannot lead to its own function's variable.  */
      if (points_to (other, type) && !TYPE_RESTRICT (other)
          && !is_optional (use.decl)
          && (is_pointer || is_global_var (decl) || lang_GNU_Fortran ()
              || may_be_derived (use.decl)))
        return true;
    }
  return any_has_member (body, [&] (tree member) {
    return points_to (member, type) && !TYPE_RESTRICT (member);
  });
}
