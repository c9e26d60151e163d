/* Find the second names of variables.

   A scalar that a construct writes is kept in a register, and Fortran's arrays
   count as distinct.  Neither is right for a variable that has two names.  */

#include "region/aliases.h"
#include "region/scope.h"
#include "roots.h"

/* All by DECL_UID.  A function names other functions, and variables that are
   not its own.  */
static std::map<unsigned, std::set<unsigned>> named_by;
static std::set<unsigned> addressed, assigned;
static std::map<unsigned, std::vector<tree>> selectors;

static tree
note_node (tree *node, int *walk_subtrees, void *function)
{
  *walk_subtrees = !TYPE_P (*node);
  if (TREE_CODE (*node) == MODIFY_EXPR && DECL_P (TREE_OPERAND (*node, 0)))
    assigned.insert (DECL_UID (TREE_OPERAND (*node, 0)));
  if (!DECL_P (*node))
    return NULL_TREE;
  if (TREE_ADDRESSABLE (*node))
    addressed.insert (DECL_UID (*node));
  if (TREE_CODE (*node) == FUNCTION_DECL
      || !auto_var_in_fn_p (*node, (tree)function))
    named_by[DECL_UID ((tree)function)].insert (DECL_UID (*node));
  return NULL_TREE;
}

void
aliases_note_function (tree function)
{
  if (!named_by.emplace (DECL_UID (function), std::set<unsigned> ()).second)
    return;
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function), note_node,
                                function);
  cgraph_node *node = cgraph_node::get (function);
  for (node = node ? first_nested_function (node) : NULL; node;
       node = next_nested_function (node))
    aliases_note_function (node->decl);
}

void
aliases_note_selector (tree name, const std::vector<tree> &path)
{
  for (tree part : path)
    keep (part);
  selectors[DECL_UID (name)] = path;
}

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

bool
may_be_pointed_to (tree decl)
{
  return is_global_var (decl) || is_by_reference (decl)
         || DECL_HAS_VALUE_EXPR_P (decl) || addressed.count (DECL_UID (decl));
}

bool
may_be_derived (tree decl)
{
  return TREE_CODE (decl) != PARM_DECL || assigned.count (DECL_UID (decl))
         || addressed.count (DECL_UID (decl));
}

/* The variable that DECL lies in, and the members that lead to it.  */
static std::vector<tree>
path_of (tree decl)
{
  auto selector = selectors.find (DECL_UID (decl));
  if (selector != selectors.end ())
    {
      std::vector<tree> path = path_of (selector->second[0]);
      path.insert (path.end (), selector->second.begin () + 1,
                   selector->second.end ());
      return path;
    }
  tree value = DECL_HAS_VALUE_EXPR_P (decl) ? DECL_VALUE_EXPR (decl) : decl;
  if (TREE_CODE (value) == COMPONENT_REF && DECL_P (TREE_OPERAND (value, 0)))
    return { TREE_OPERAND (value, 0), TREE_OPERAND (value, 1) };
  return { decl };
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

bool
has_second_name (tree decl, const body_uses &body)
{
  std::vector<tree> own = path_of (decl);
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
is_named_by_callee (tree decl, const body_uses &body)
{
  std::set<unsigned> seen;
  std::vector<unsigned> pending;
  for (tree callee : body.callees)
    pending.push_back (DECL_UID (callee));
  while (!pending.empty ())
    {
      auto function = named_by.find (pending.back ());
      pending.pop_back ();
      if (function != named_by.end ())
        for (unsigned named : function->second)
          if (seen.insert (named).second)
            pending.push_back (named);
    }
  return seen.count (DECL_UID (decl));
}

static bool
is_alike (tree one, tree other)
{
  return TYPE_MAIN_VARIANT (one) == TYPE_MAIN_VARIANT (other);
}

/* Whether HOLDER has a reference to a TYPE, as the closure of a lambda may.  */
static bool
holds_reference (tree holder, tree type, int depth = 3)
{
  while (POINTER_TYPE_P (holder))
    holder = TREE_TYPE (holder);
  if (TREE_CODE (holder) != RECORD_TYPE || !depth)
    return false;
  for (tree field = TYPE_FIELDS (holder); field; field = DECL_CHAIN (field))
    {
      tree member = TREE_CODE (field) == FIELD_DECL ? TREE_TYPE (field)
                                                    : void_type_node;
      if ((TREE_CODE (member) == REFERENCE_TYPE
           && is_alike (TREE_TYPE (member), type))
          || holds_reference (member, type, depth - 1))
        return true;
    }
  return false;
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

static bool
may_point_anywhere (tree decl)
{
  return is_alias (decl)
         && !(lang_GNU_Fortran () && VAR_P (decl)
              && gfortran::is_associate_name (decl));
}

/* An array that a loop walks is not taken to hold a variable as well.  */
bool
is_reached_otherwise (tree decl, const body_uses &body)
{
  if (may_point_anywhere (decl) || is_binding (decl)
      || has_second_name (decl, body) || is_named_by_callee (decl, body))
    return true;
  tree type = TREE_TYPE (value_of (decl));
  if (!may_be_pointed_to (decl)
      || (is_by_reference (decl) && TYPE_RESTRICT (TREE_TYPE (decl))))
    return false;
  for (const variable_use &use : body.variables)
    {
      tree other = TREE_TYPE (use.decl);
      bool is_pointer = may_point_anywhere (use.decl)
                        || (use.is_dereferenced && !use.is_written
                            && !TYPE_RESTRICT (other));
      if ((is_pointer && use.decl != decl && is_alike (TREE_TYPE (other), type))
          || (lang_GNU_CXX () && holds_reference (other, type)))
        return true;
    }
  return false;
}
