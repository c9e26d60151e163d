/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the function that a bind clause of C or C++ stands for.

   Where the routine or its target is a lambda, the two differ in the closure
   argument, so the target is a small function that adds or drops it.  */

#include "front/c-parts.h"

tree
c_callable_function (tree decl)
{
  if (TREE_CODE (decl) == FUNCTION_DECL)
    return decl;
  if (!VAR_P (decl) || !c_dialect_cxx () || !LAMBDA_TYPE_P (TREE_TYPE (decl)))
    return NULL_TREE;
  return lambda_function (TREE_TYPE (decl));
}

/* The types of FUNCTION's parameters, less a lambda's closure.  */
static tree
written_parameters (tree function)
{
  tree types = TYPE_ARG_TYPES (TREE_TYPE (function));
  return c_dialect_cxx () && LAMBDA_FUNCTION_P (function) ? TREE_CHAIN (types)
                                                          : types;
}

static bool
same_parameters (tree function, tree target)
{
  tree ours = written_parameters (function),
       theirs = written_parameters (target);
  for (; ours && theirs; ours = TREE_CHAIN (ours), theirs = TREE_CHAIN (theirs))
    if (!lang_hooks.types_compatible_p (TREE_VALUE (ours), TREE_VALUE (theirs)))
      return false;
  return ours == theirs;
}

tree
c_bind_lookup (const char *name, tree function)
{
  tree best = NULL_TREE;
  for (tree decl : c_lookup (name))
    if (tree callee = c_callable_function (decl))
      if (!best || same_parameters (function, callee))
        best = decl;
  return best;
}

static bool
has_plain_values (tree function)
{
  for (tree type = written_parameters (function); type;
       type = TREE_CHAIN (type))
    if (TREE_ADDRESSABLE (TREE_VALUE (type)))
      return false;
  return !TREE_ADDRESSABLE (TREE_TYPE (TREE_TYPE (function)));
}

/* A new function of FUNCTION's type, as yet without a body.  */
static tree
declare_like (tree function, location_t location)
{
  tree result_type = TREE_TYPE (TREE_TYPE (function));
  tree types = TYPE_ARG_TYPES (TREE_TYPE (function));
  tree decl = build_decl (location, FUNCTION_DECL,
                          clone_function_name_numbered ("bind", "lambda"),
                          build_function_type (result_type, types));
  SET_DECL_ASSEMBLER_NAME (decl, DECL_NAME (decl));
  TREE_STATIC (decl) = DECL_ARTIFICIAL (decl) = DECL_IGNORED_P (decl) = 1;
  DECL_INITIAL (decl) = make_node (BLOCK);
  BLOCK_SUPERCONTEXT (DECL_INITIAL (decl)) = decl;
  DECL_RESULT (decl)
      = build_decl (location, RESULT_DECL, NULL_TREE, result_type);
  DECL_CONTEXT (DECL_RESULT (decl)) = decl;
  for (; types && !VOID_TYPE_P (TREE_VALUE (types)); types = TREE_CHAIN (types))
    {
      tree parameter
          = build_decl (location, PARM_DECL, NULL_TREE, TREE_VALUE (types));
      DECL_ARG_TYPE (parameter) = TREE_VALUE (types);
      DECL_CONTEXT (parameter) = decl;
      DECL_ARGUMENTS (decl) = chainon (DECL_ARGUMENTS (decl), parameter);
    }
  return decl;
}

tree
c_bind_adapt (tree function, tree target, location_t location)
{
  bool is_lambda = c_dialect_cxx () && LAMBDA_FUNCTION_P (function);
  if (!is_lambda && !VAR_P (target))
    return target;
  tree callee = c_callable_function (target);
  if (TREE_CODE (callee) != FUNCTION_DECL || !same_parameters (function, callee)
      || !has_plain_values (function)
      || (VAR_P (target) && !TREE_STATIC (target)))
    {
      sorry_at (
          location,
          "%<bind%> with a lambda needs the same plain parameters on both "
          "sides, and a target at namespace scope; use functions");
      return NULL_TREE;
    }

  tree adapter = declare_like (function, location);
  auto_vec<tree> arguments;
  if (VAR_P (target))
    arguments.safe_push (build_fold_addr_expr (target));
  tree parameter = DECL_ARGUMENTS (adapter);
  for (parameter = is_lambda ? DECL_CHAIN (parameter) : parameter; parameter;
       parameter = DECL_CHAIN (parameter))
    arguments.safe_push (parameter);
  tree body = build_call_expr_loc_array (location, callee, arguments.length (),
                                         arguments.address ());
  tree result = DECL_RESULT (adapter);
  if (!VOID_TYPE_P (TREE_TYPE (result)))
    body = build1 (RETURN_EXPR, void_type_node,
                   build2 (MODIFY_EXPR, TREE_TYPE (result), result,
                           fold_convert (TREE_TYPE (result), body)));
  DECL_SAVED_TREE (adapter) = body;
  push_struct_function (adapter);
  pop_cfun ();
  cgraph_node::finalize_function (adapter, true);
  return adapter;
}
