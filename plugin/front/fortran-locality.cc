/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each iteration of a "do concurrent" its own copy of the variables in its
   local and local_init clauses, which GCC 12 does not parse.  */

#include "front/fortran-trees.h"

/* Whether DECL points to the variable's data, as a dummy or an automatic array
   does, and is not itself the user's pointer.  */
static bool
is_indirect (tree decl)
{
  tree type = TREE_TYPE (decl);
  return TREE_CODE (type) == REFERENCE_TYPE
         || (POINTER_TYPE_P (type)
             && (TREE_CODE (decl) == PARM_DECL
                 || TREE_CODE (TREE_TYPE (type)) == ARRAY_TYPE));
}

struct local_scope
{
  tree function, bind;
  std::vector<tree> enter, leave;

  /* What stands for DECL in this scope, or null if its size is unknown.  */
  tree copy (tree decl, bool initialise);
};

tree local_scope::copy (tree decl, bool initialise)
{
  tree type = TREE_TYPE (decl);
  tree local = add_temporary (type, name_of (decl), function, bind);
  TREE_ADDRESSABLE (local) = TREE_ADDRESSABLE (decl);
  if (!is_indirect (decl))
    {
      if (initialise)
        enter.push_back (assign (local, decl));
      return local;
    }

  tree data_type = TREE_TYPE (type);
  tree bytes = unshare_expr (TYPE_SIZE_UNIT (data_type));
  if (!bytes)
    return NULL_TREE;
  if (TREE_CONSTANT (bytes))
    {
      tree data = add_temporary (data_type, name_of (decl), function, bind);
      TREE_ADDRESSABLE (data) = 1;
      enter.push_back (assign (local, build_fold_addr_expr (data)));
    }
  else
    {
      tree allocate = builtin_decl_explicit (BUILT_IN_MALLOC);
      enter.push_back (assign (local, build_call_expr (allocate, 1, bytes)));
      leave.push_back (
          build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1, local));
    }
  if (initialise)
    enter.push_back (build_call_expr (builtin_decl_explicit (BUILT_IN_MEMCPY),
                                      3, local, decl, unshare_expr (bytes)));
  return local;
}

tree
fortran_localise (const located_site &site, const vec<tree> &terms,
                  tree function, tree body)
{
  tree bind = new_scope ();
  local_scope scope = { function, bind, {}, {} };
  std::map<tree, tree> copies;
  for (unsigned index = 0; index < terms.length (); index++)
    {
      const term &item = site.directive->terms[index];
      tree decl = terms[index];
      bool initialise
          = site.directive->clauses[item.clause].kind == CLAUSE_FIRSTPRIVATE;
      tree local
          = decl && DECL_P (decl) ? scope.copy (decl, initialise) : NULL_TREE;
      if (local)
        copies[decl] = local;
      else
        error_at (site.location,
                  "%qs must be a whole variable of known size to be local to "
                  "a %<do concurrent%>",
                  item.text);
    }
  for_each_tree (&body, [&] (tree *slot) {
    auto copy = copies.find (*slot);
    if (copy != copies.end ())
      *slot = copy->second;
    return true;
  });
  /* The address of a static variable was a constant.  */
  for_each_tree (&body, [] (tree *slot) {
    if (TREE_CODE (*slot) == ADDR_EXPR)
      recompute_tree_invariant_for_addr_expr (*slot);
    return true;
  });

  if (!scope.leave.empty ())
    body = build2 (TRY_FINALLY_EXPR, void_type_node, body,
                   list_of (scope.leave));
  scope.enter.push_back (body);
  BIND_EXPR_BODY (bind) = list_of (scope.enter);
  return bind;
}
