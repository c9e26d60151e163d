/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a construct's body variables of its own, in place of the user's.

   In: the body, and the copies that private.cc and reduction.cc add.  Out: a
   GIMPLE_BIND that declares, builds and destroys them around the body.  Where
   each copy lives on a device is decided much later, from the loop that holds
   its uses.  */

#include "construct/scope.h"
#include "construct/blocks.h"

tree
private_scope::assignment (tree target, tree value)
{
  return build2 (MODIFY_EXPR, void_type_node, target, value);
}

void
private_scope::for_each_scalar (tree left, tree right,
                                const std::function<void (tree, tree)> &visit)
{
  tree type = TREE_TYPE (left);
  if (TREE_CODE (type) != RECORD_TYPE)
    return visit (left, right);
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      for_each_scalar (
          build3 (COMPONENT_REF, TREE_TYPE (field), left, field, NULL_TREE),
          build3 (COMPONENT_REF, TREE_TYPE (field), right, field, NULL_TREE),
          visit);
}

private_scope::private_scope (const construct &owner)
    : location (owner.location), is_loop (owner.kind == DIRECTIVE_LOOP),
      body (owner.body)
{
}

tree
private_scope::declare (tree type, tree like)
{
  bool named = like && DECL_P (like);
  tree var
      = build_decl (location, VAR_DECL, named ? DECL_NAME (like) : NULL_TREE,
                    build_qualified_type (type, TYPE_UNQUALIFIED));
  DECL_CONTEXT (var) = current_function_decl;
  DECL_ARTIFICIAL (var) = DECL_IGNORED_P (var) = TREE_USED (var) = 1;
  TREE_ADDRESSABLE (var) = named && TREE_ADDRESSABLE (like);
  suppress_warning (var);
  DECL_CHAIN (var) = variables;
  return variables = var;
}

tree
private_scope::declare_unscoped (tree decl)
{
  return *unscoped.insert (declare (TREE_TYPE (decl), decl)).first;
}

void
private_scope::before (tree stmt)
{
  append_to_statement_list (stmt, &entry);
}

void
private_scope::after (tree stmt)
{
  append_to_statement_list (stmt, &exit);
}

void
private_scope::rebind (tree decl, tree value)
{
  bindings.emplace_back (decl, value);
}

static tree
replace_member (tree *node, int *walk_subtrees, void *data)
{
  tree *pair = (tree *)data;
  if (TREE_CODE (*node) == TREE_CODE (pair[0])
      && operand_equal_p (*node, pair[0], OEP_LEXICOGRAPHIC))
    {
      *node = pair[1];
      *walk_subtrees = 0;
    }
  return NULL_TREE;
}

void
private_scope::substitute (tree object, tree copy)
{
  if (is_by_reference (object))
    rebind (object,
            fold_convert (TREE_TYPE (object), build_fold_addr_expr (copy)));
  else if (DECL_P (object))
    rebind (object, copy);
  else
    {
      tree pair[] = { object, copy };
      mark_addressable (copy);
      walk_tree (&body, replace_member, pair, NULL);
    }
}

void
private_scope::expand_block_operations ()
{
  expand_blocks (&entry);
  expand_blocks (&body);
}

/* Exchange each decl's DECL_VALUE_EXPR with the one in its pair.  */
static void
swap_binding (std::pair<tree, tree> &binding)
{
  tree decl = binding.first;
  tree old = DECL_HAS_VALUE_EXPR_P (decl) ? DECL_VALUE_EXPR (decl) : NULL_TREE;
  if (binding.second)
    SET_DECL_VALUE_EXPR (decl, binding.second);
  DECL_HAS_VALUE_EXPR_P (decl) = binding.second != NULL_TREE;
  binding.second = old;
}

gbind *
private_scope::gimplify ()
{
  /* The gimplifier takes a variable for a register until it meets its
     address, which may be after a use.  */
  for (auto &binding : bindings)
    if (TREE_CODE (tree_strip_nop_conversions (binding.second)) == ADDR_EXPR)
      mark_addressable (
          TREE_OPERAND (tree_strip_nop_conversions (binding.second), 0));

  push_gimplify_context ();
  /* Only a BIND_EXPR tells an enclosing OpenMP construct that the copies are
     each thread's own.  */
  gimple_seq unused = NULL, seq = NULL, inner = NULL, cleanup = NULL;
  tree announce = build3 (BIND_EXPR, void_type_node, variables, NULL, NULL);
  gimplify_and_add (announce, &unused);
  gimplify_and_add (entry, &seq);
  for (auto &binding : bindings)
    swap_binding (binding);
  gimplify_and_add (marks, &inner);
  annotate_all_with_location (inner, location);
  gimplify_and_add (body, &inner);
  for (auto at = bindings.rbegin (); at != bindings.rend (); ++at)
    swap_binding (*at);
  gimplify_and_add (exit, &cleanup);

  /* The end of a copy's life also shows which loop owns it.  */
  for (tree var = variables; var; var = DECL_CHAIN (var))
    if (!is_gimple_reg (var) && !unscoped.count (var))
      gimple_seq_add_stmt (
          &cleanup, gimple_build_assign (var, build_clobber (TREE_TYPE (var))));
  if (cleanup)
    gimple_seq_add_stmt (&seq,
                         gimple_build_try (inner, cleanup, GIMPLE_TRY_FINALLY));
  else
    gimple_seq_add_seq (&seq, inner);
  annotate_all_with_location (seq, location);

  gbind *bind = gimple_build_bind (variables, seq, NULL_TREE);
  pop_gimplify_context (bind);
  return bind;
}
