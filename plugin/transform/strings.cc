/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take the allocation out of "trim", which would keep its loop sequential.  */

#include "transform/strings.h"
#include "alias/escape.h"
#include "gcc/edit.h"
#include "gcc/statements.h"

enum trim_argument
{
  TRIMMED_LENGTH,
  TRIMMED,
  LENGTH,
  STRING
};

/* Whether only pure calls and "free" use the pointer that TRIM leaves in
   VARIABLE.  Add the latter to *FREES.  */
static bool
is_only_inspected (gcall *trim, tree variable, std::set<gimple *> *frees)
{
  address_walk walk;
  walk.add_variable (cfun, variable);
  bool holds = !walk.escapes;
  for (gimple *load : walk.readers)
    if (gimple_assign_load_p (load)
        && TREE_CODE (gimple_assign_lhs (load)) == SSA_NAME)
      for_each_use (gimple_assign_lhs (load), [&] (gimple *user) {
        if (gimple_call_builtin_p (user, BUILT_IN_FREE))
          frees->insert (user);
        else
          holds &= is_gimple_call (user) && !gimple_vdef (user);
      });
    else
      holds &= load == trim;
  return holds;
}

bool
trim_in_place (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee || strcmp (symbol_name (callee), "_gfortran_string_trim") != 0)
    return false;
  tree length = gimple_call_arg (call, TRIMMED_LENGTH),
       trimmed = gimple_call_arg (call, TRIMMED);
  std::set<gimple *> frees;
  if (TREE_CODE (length) != ADDR_EXPR || TREE_CODE (trimmed) != ADDR_EXPR
      || !is_only_inspected (call, TREE_OPERAND (trimmed, 0), &frees))
    return false;

  length = TREE_OPERAND (length, 0);
  gimple_seq code = NULL;
  tree kept = append_call (
      &code, "_gfortran_string_len_trim", TREE_TYPE (length),
      { gimple_call_arg (call, LENGTH), gimple_call_arg (call, STRING) });
  DECL_PURE_P (gimple_call_fndecl (gimple_seq_last_stmt (code))) = 1;
  gimple_seq_add_stmt (&code, gimple_build_assign (length, kept));
  gimple_seq_add_stmt (&code,
                       gimple_build_assign (TREE_OPERAND (trimmed, 0),
                                            gimple_call_arg (call, STRING)));
  replace_call (call, code, NULL_TREE);
  for (gimple *each : frees)
    replace_call (as_a<gcall *> (each), NULL, NULL_TREE);
  return true;
}
