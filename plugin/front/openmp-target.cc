/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deal with the target constructs of OpenMP that reach GCC.

   GCC offloads them itself, with a present table of its own.  Where the user
   has asked for one table, the Fortran rewriter has translated its file's, and
   any that remain are refused.  Elsewhere they must still link.  */

#include "gcc/compat.h"
#include "front/openmp-target.h"
#include "gcc/options.h"
#include "gcc/pass.h"

static tree
refuse_target (gimple_stmt_iterator *at, bool *handled, walk_stmt_info *)
{
  gimple *statement = gsi_stmt (*at);
  *handled = gimple_code (statement) == GIMPLE_OMP_TARGET;
  if (*handled)
    error_at (gimple_location (statement),
              "this OpenMP target directive would not share OpenACC%'s device "
              "data, as only Fortran%'s can; write it in OpenACC");
  return NULL_TREE;
}

static unsigned
refuse_targets (function *caller)
{
  walk_stmt_info walk = {};
  walk_gimple_seq (gimple_body (caller->decl), refuse_target, NULL, &walk);
  return 0;
}

/* When GCC links its own PTX, it has any ptxas on PATH check that, for a GPU
   that CUDA 12 and later no longer know.  The link reads this option from the
   object.  */
static void
skip_ptxas (void *, void *)
{
  if (!g->have_offload)
    return;
  save_decoded_options = XRESIZEVEC (cl_decoded_option, save_decoded_options,
                                     save_decoded_options_count + 1);
  generate_option (OPT_foffload_options_, "nvptx-none=-Wa,--no-verify", 1,
                   CL_COMMON,
                   &save_decoded_options[save_decoded_options_count++]);
}

void
openmp_target_register ()
{
  if (!flag_openmp)
    return;
  if (options.openmp_target)
    add_gimple_pass ("accomp", PASS_POS_INSERT_BEFORE, "omplower",
                     refuse_targets);
  add_callback (PLUGIN_ALL_IPA_PASSES_START, skip_ptxas);
}
