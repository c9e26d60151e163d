/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pass a copy of a DO variable to each call in its loop.

   No callee may change the variable, but GCC does not know that, and could not
   count a loop whose index has escaped.  */

#include "front/fortran-trees.h"
#include "construct/uses.h"

static bool
is_address_of (tree argument, tree variable)
{
  argument = tree_strip_nop_conversions (argument);
  return INDIRECT_REF_P (variable)
             ? operand_equal_p (argument, TREE_OPERAND (variable, 0))
             : TREE_CODE (argument) == ADDR_EXPR
                   && operand_equal_p (TREE_OPERAND (argument, 0), variable);
}

static void
pass_copies (tree call, tree variable, tree function)
{
  for (int index = 0; index < call_expr_nargs (call); index++)
    {
      tree &argument = CALL_EXPR_ARG (call, index);
      if (!is_address_of (argument, variable))
        continue;
      tree type = TYPE_MAIN_VARIANT (TREE_TYPE (variable));
      tree slot = create_tmp_var_raw (type);
      DECL_CONTEXT (slot) = function;
      TREE_ADDRESSABLE (slot) = 1;
      tree copy = build4 (TARGET_EXPR, type, slot, unshare_expr (variable),
                          NULL_TREE, NULL_TREE);
      TREE_SIDE_EFFECTS (copy) = 1;
      argument = build1 (ADDR_EXPR, TREE_TYPE (argument), copy);
    }
}

void
fortran_copy_indices (tree function)
{
  for_each_tree (&DECL_SAVED_TREE (function), [&] (tree *loop) {
    tree variable
        = TREE_CODE (*loop) == LOOP_EXPR ? do_variable (*loop) : NULL_TREE;
    if (variable)
      for_each_tree (loop, [&] (tree *slot) {
        if (TREE_CODE (*slot) == CALL_EXPR)
          pass_copies (*slot, variable, function);
        return !TYPE_P (*slot);
      });
    return !TYPE_P (*loop);
  });
}
