/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A compute construct inside another.

   In: the inner construct.  Out: its body with its private variables, for the
   thread that meets it.  Its other clauses have nothing to do: the data is on
   the device, and one thread needs no reduction.  */

#include "construct/handlers.h"
#include "construct/scope.h"
#include "construct/uses.h"

/* Whether a clause of COMPUTE names DECL.  */
static bool
is_named (const construct &compute, tree decl)
{
  for (const clause &each : compute.clauses)
    for (const operand &item : each.operands)
      if (item.object == decl)
        return true;
  return false;
}

/* Whether USE's variable is a scalar of which COMPUTE has its own copy.  One
   that it updates may be a sum with no clause, as in an outer construct.  */
static bool
is_implicitly_private (const construct &compute, const variable_use &use)
{
  for (const construct *outer : enclosing_constructs ())
    if ((outer == &compute || outer->kind == DIRECTIVE_DATA)
        && is_named (*outer, use.decl))
      return false;
  tree type = TREE_TYPE (value_of (use.decl));
  return compute.kind != DIRECTIVE_KERNELS && use.is_written && !use.reduced
         && !use.is_atomic && is_users (use.decl) && is_gimple_reg_type (type)
         && !is_optional (use.decl)
         && (!use.read_first || compute.kind == DIRECTIVE_SERIAL
             || POINTER_TYPE_P (type));
}

void
expand_nested_compute (const construct &compute, gimple_seq *seq)
{
  private_scope scope (compute);
  auto copy_scalar = [&] (tree decl) {
    tree copy = scope.declare (TREE_TYPE (value_of (decl)), decl);
    scope.before (build2 (MODIFY_EXPR, void_type_node, copy, value_of (decl)));
    scope.substitute (decl, copy);
  };
  for (const clause &each : compute.clauses)
    for (const operand &item : each.operands)
      if (each.kind == CLAUSE_PRIVATE)
        scope.add_private (item);
      else if (each.kind == CLAUSE_FIRSTPRIVATE)
        scope.add_private (item, [] (tree address) { return address; });
  for (const variable_use &use : find_uses (compute.body).variables)
    if (is_implicitly_private (compute, use))
      copy_scalar (use.decl);
  gimple_seq_add_stmt (seq, scope.gimplify ());
}
