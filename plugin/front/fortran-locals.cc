/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make up for -fopenacc's putting local arrays on the stack.

   nvfortran keeps them static.  Its users thus give a main program more than a
   stack holds, and leave a procedure's arrays on the device, where here such a
   copy would be taken for that of whatever variable comes next.  */

#include "front/fortran-trees.h"
#include "ir/construct.h"
#include "gcc/words.h"
#include "gcc/variables.h"

/* The default code model cannot reach much more static data.  */
static const unsigned HOST_WIDE_INT MOST_STATIC = 1 << 30;

void
fortran_save_main_arrays (tree function)
{
  tree bind = DECL_SAVED_TREE (function);
  if (TREE_CODE (bind) != BIND_EXPR
      || strcmp (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function)), "MAIN__")
             != 0)
    return;
  unsigned HOST_WIDE_INT total = 0;
  for (tree variable = BIND_EXPR_VARS (bind); variable;
       variable = DECL_CHAIN (variable))
    if (is_large_local (variable) && !DECL_INITIAL (variable))
      {
        unsigned HOST_WIDE_INT bytes = tree_to_uhwi (DECL_SIZE_UNIT (variable));
        if (bytes > MOST_STATIC - total)
          continue;
        total += bytes;
        TREE_STATIC (variable) = 1;
        varpool_node::finalize_decl (variable);
      }
}

static bool
calls_mapping_routine (tree node)
{
  tree callee = TREE_CODE (node) == CALL_EXPR ? get_callee_fndecl (node) : NULL;
  for (const char *prefix : { "acc_copyin_", "acc_create_", "acc_present_or_" })
    if (callee && startswith (name_of (callee), prefix))
      return true;
  return false;
}

void
fortran_forget_locals (tree function)
{
  tree bind = DECL_SAVED_TREE (function);
  if (TREE_CODE (bind) != BIND_EXPR)
    return;
  std::set<tree> entered;
  bool calls_routine = false;
  for_each_tree (&bind, [&] (tree *slot) {
    construct found;
    calls_routine |= calls_mapping_routine (*slot);
    if (construct_from_tree (*slot, &found)
        && found.kind == DIRECTIVE_ENTER_DATA)
      for (const clause &each : found.clauses)
        for (const operand &item : each.operands)
          entered.insert (get_base_address (item.object));
    return !TYPE_P (*slot);
  });

  std::vector<tree> calls;
  for (tree variable = BIND_EXPR_VARS (bind); variable;
       variable = DECL_CHAIN (variable))
    if (VAR_P (variable) && !is_global_var (variable)
        && !DECL_HAS_VALUE_EXPR_P (variable) && TREE_ADDRESSABLE (variable)
        && tree_fits_uhwi_p (DECL_SIZE_UNIT (variable))
        && (entered.count (variable)
            || (calls_routine
                && TREE_CODE (TREE_TYPE (variable)) == ARRAY_TYPE)))
      calls.push_back (runtime_call (
          DECL_SOURCE_LOCATION (function), "accplug_forget",
          { build_fold_addr_expr (variable), DECL_SIZE_UNIT (variable) }));
  if (!calls.empty ())
    BIND_EXPR_BODY (bind) = build2 (TRY_FINALLY_EXPR, void_type_node,
                                    BIND_EXPR_BODY (bind), list_of (calls));
}
