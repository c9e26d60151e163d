/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Rewrite what GCC's nvptx back end lacks, and keep the host's ways out.  */

#include "target/nvptx.h"
#include "target/division.h"
#include "gcc/edit.h"
#include "target/library.h"
#include "target/long-loops.h"
#include "target/scratch.h"
#include "target/wide-reals.h"

/* gfortran declares many of its library's functions with the wrong parameters,
   which only PTX minds.  */
static void
correct_prototype (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  const char *name = callee ? symbol_name (callee) : "";
  if (!startswith (name, "_gfortran_")
      || (stdarg_p (TREE_TYPE (callee))
          && (strstr (name, "_error") || strstr (name, "_warning")
              || strstr (name, "string_minmax"))))
    return;
  int bits[32];
  int count = ptx_library_parameters (device_libraries (), name, bits,
                                      ARRAY_SIZE (bits));
  tree result = gimple_call_return_type (call);
  if (count < 0 || count > int (ARRAY_SIZE (bits))
      || TREE_CODE (result) == COMPLEX_TYPE)
    return;

  gimple_seq sequence = NULL;
  auto_vec<tree> types, arguments;
  for (int index = 0; index < count; index++)
    {
      tree value = index < int (gimple_call_num_args (call))
                       ? gimple_call_arg (call, index)
                       : integer_zero_node;
      if (INTEGRAL_TYPE_P (TREE_TYPE (value))
          && TYPE_PRECISION (TREE_TYPE (value)) <= 64)
        value = gimple_convert (
            &sequence, build_nonstandard_integer_type (bits[index], false),
            value);
      else if (!POINTER_TYPE_P (TREE_TYPE (value))
               && !SCALAR_FLOAT_TYPE_P (TREE_TYPE (value)))
        return;
      arguments.safe_push (value);
      types.safe_push (TREE_TYPE (value));
    }

  tree decl = external_function (
      name, build_function_type_array (result, count, types.address ()));
  DECL_NAME (decl) = DECL_NAME (callee);
  TREE_THIS_VOLATILE (decl) = TREE_THIS_VOLATILE (callee);
  TREE_READONLY (decl) = TREE_READONLY (callee);
  DECL_PURE_P (decl) = DECL_PURE_P (callee);
  gcall *corrected = gimple_build_call_vec (decl, arguments);
  gimple_call_copy_flags (corrected, call);
  if (gimple_call_lhs (call))
    gimple_call_set_lhs (corrected, make_ssa_name (result, corrected));
  gimple_seq_add_stmt (&sequence, corrected);
  replace_call (call, sequence, gimple_call_lhs (corrected));
}

/* The host returns a small aggregate from any variable.  The offload compiler
   returns it in memory, and insists on the function's own result.  */
static void
return_own_result ()
{
  tree result = DECL_RESULT (cfun->decl);
  if (is_gimple_reg_type (TREE_TYPE (result)))
    return;
  for (greturn *last : returns_of_function ())
    {
      tree value = gimple_return_retval (last);
      if (!value || value == result)
        continue;
      gimple_stmt_iterator at = gsi_for_stmt (last);
      gsi_insert_before (&at, gimple_build_assign (result, value),
                         GSI_SAME_STMT);
      gimple_return_set_retval (last, result);
      update_stmt (last);
    }
}

void
fit_to_nvptx ()
{
  remove_debug_statements ();
  cfun->debug_nonbind_markers = false;
  return_own_result ();
  lower_wide_reals ();
  place_scratch_memory ();
  choose_divisions ();
  keep_long_loops_rolled ();
  for (gcall *call : calls_of_function ())
    correct_prototype (call);

  /* These would reach the host's counters, or merge two kernels.  */
  add_attribute (cfun->decl, "no_profile_instrument_function");
  add_attribute (cfun->decl, "no_icf");
}
