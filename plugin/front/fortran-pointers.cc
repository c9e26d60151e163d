/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make Fortran's pointers fit for a compute construct's private copies.  */

#include "front/fortran-allocation.h"
#include "construct/storage.h"
#include "construct/storage-view.h"
#include "ir/construct.h"

/* The integer variable that holds the address of VARIABLE, if that is a Cray
   pointee; else null.  */
static tree
cray_pointer_of (tree variable)
{
  if (!VAR_P (variable) || !DECL_HAS_VALUE_EXPR_P (variable))
    return NULL_TREE;
  for (tree part = DECL_VALUE_EXPR (variable); EXPR_P (part);
       part = TREE_OPERAND (part, 0))
    if (POINTER_TYPE_P (TREE_TYPE (part))
        && INTEGRAL_TYPE_P (TREE_TYPE (TREE_OPERAND (part, 0)))
        && CONVERT_EXPR_P (part))
      return root_variable (part);
  return NULL_TREE;
}

void
fortran_follow_cray_pointers (tree *body, const std::set<tree> &own)
{
  std::set<tree> changed = own;
  for_each_tree (body, [&] (tree *slot) {
    if (TREE_CODE (*slot) == MODIFY_EXPR || TREE_CODE (*slot) == ADDR_EXPR)
      changed.insert (root_variable (TREE_OPERAND (*slot, 0)));
    if (TREE_CODE (*slot) == CALL_EXPR)
      for (int index = 0; index < call_expr_nargs (*slot); index++)
        if (POINTER_TYPE_P (TREE_TYPE (CALL_EXPR_ARG (*slot, index))))
          changed.insert (
              tree_strip_nop_conversions (CALL_EXPR_ARG (*slot, index)));
    return !TYPE_P (*slot);
  });
  for_each_tree (body, [&] (tree *slot) {
    tree pointer = cray_pointer_of (*slot);
    if (pointer && changed.count (pointer) && !own.count (*slot))
      *slot = unshare_expr (DECL_VALUE_EXPR (*slot));
    return !TYPE_P (*slot);
  });
}

void
fortran_nullify_private_pointers (tree function)
{
  std::set<tree> named;
  std::vector<tree> scopes;
  for_each_tree (&DECL_SAVED_TREE (function), [&] (tree *slot) {
    construct found;
    if (TREE_CODE (*slot) == BIND_EXPR)
      scopes.push_back (*slot);
    else if (construct_from_tree (*slot, &found))
      for (const clause &each : found.clauses)
        for (const operand &item : each.operands)
          if (each.kind == CLAUSE_PRIVATE || each.kind == CLAUSE_FIRSTPRIVATE)
            named.insert (item.object);
    return !TYPE_P (*slot);
  });
  for (tree scope : scopes)
    for (tree each = BIND_EXPR_VARS (scope); each; each = DECL_CHAIN (each))
      if (named.count (each) && VAR_P (each) && !is_global_var (each)
          && !DECL_HAS_VALUE_EXPR_P (each) && is_fortran_pointer (each))
        BIND_EXPR_BODY (scope) = list_of (
            { assign (storage_of_variable (each).pointer, null_pointer_node),
              BIND_EXPR_BODY (scope) });
}
