/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The optimisation options of device code, whatever the host's level is.  */

#include "gcc/keep.h"
#include "gcc/optimize.h"
#include "gcc/pass.h"
#include "common/abi-compute.h"

/* Sets an option unless the user's command line did.  */
#define PREFER(OPTION, VALUE)                                                  \
  if (!global_options_set.x_##OPTION)                                          \
  (OPTION) = VALUE

/* Act as if the command line ended with -O and LEVEL, or with -Og if that is
   null.  */
static void
set_level (const char *level)
{
  cl_decoded_option option;
  generate_option (level ? OPT_O : OPT_Og, level, 1, CL_COMMON, &option);
  auto_vec<cl_decoded_option> arguments;
  arguments.safe_push (save_decoded_options[0]);
  arguments.safe_splice (*save_opt_decoded_options);
  arguments.safe_push (option);
  decode_options (&global_options, &global_options_set, arguments.address (),
                  arguments.length (), UNKNOWN_LOCATION, global_dc, NULL);
}

static void
choose_common_options ()
{
  flag_no_inline = 0;
  flag_early_inlining = 1;
  flag_partial_inlining = 0;
  flag_errno_math = 0;
  flag_non_call_exceptions = 0;
}

static void
choose_multicore_options ()
{
  PREFER (flag_tree_loop_vectorize, 1);
  PREFER (flag_tree_slp_vectorize, 1);
  PREFER (flag_vect_cost_model, VECT_COST_MODEL_DYNAMIC);
  PREFER (flag_unswitch_loops, 1);
  PREFER (flag_peel_loops, 1);

  /* These take a fifth of the time, and find little in a kernel's loops.  */
  PREFER (flag_schedule_insns_after_reload, 0);
  PREFER (flag_gcse, 0);
  PREFER (flag_thread_jumps, 0);
  PREFER (flag_rerun_cse_after_loop, 0);
  PREFER (flag_cse_follow_jumps, 0);
  PREFER (flag_crossjumping, 0);
  PREFER (flag_tree_tail_merge, 0);
  /* Allocating registers for each loop by itself takes quadratic time.  */
  PREFER (param_ira_max_loops_num, 24);
}

static void
choose_nvptx_options ()
{
  PREFER (flag_fp_contract_mode, FP_CONTRACT_FAST);
  flag_trapping_math = 0;
  flag_trapv = 0;
  /* A kernel may take a variable's address before the loop that owns it.  */
  flag_stack_reuse = SR_NONE;

  /* A private array stays in registers only if its loops unroll fully.  */
  flag_peel_loops = 1;
  flag_cunroll_grow_size = 1;
  PREFER (param_max_completely_peeled_insns, 1000);
  PREFER (param_max_completely_peel_times, 32);

  /* These would copy a barrier into branches that the lanes take apart.  */
  flag_thread_jumps = 0;
  flag_unswitch_loops = 0;
  flag_split_loops = 0;
  flag_split_paths = 0;
  flag_tracer = 0;

  /* These suit a CPU.  */
  flag_tree_loop_vectorize = 0;
  flag_tree_slp_vectorize = 0;
  flag_tree_loop_distribute_patterns = 0;
  flag_tree_parallelize_loops = 1;
  flag_unroll_loops = 0;
  flag_prefetch_loop_arrays = 0;
  flag_stack_protect = 0;
  flag_stack_clash_protection = 0;

  /* The assembler does this again, and GCC takes quadratic time.  */
  flag_gcse = 0;

  /* The host makes no summaries for these below -O2.  */
  flag_ipa_cp = 0;
  flag_ipa_cp_clone = 0;
  flag_ipa_sra = 0;
  flag_ipa_icf_functions = 0;
}

static void
choose_device_options (unsigned target)
{
  /* A program that breaks C's rule on types means what it does on the host.  */
  int is_strict = flag_strict_aliasing || lang_GNU_Fortran ();
  if (optimize < 2 || optimize_size)
    set_level ("2");
  PREFER (flag_strict_aliasing, is_strict);
  choose_common_options ();
  /* An invented store would race with another lane's real one.  */
  flag_store_data_races = 0;
  /* Choosing induction variables takes cubic time in a wide stencil.  */
  PREFER (param_iv_max_considered_uses, 24);
  if (target == ACCPLUG_TARGET_MULTICORE)
    choose_multicore_options ();
  else if (target == ACCPLUG_TARGET_NVPTX)
    choose_nvptx_options ();
}

static void
choose_launcher_options ()
{
  set_level (NULL);
  choose_common_options ();
  flag_unroll_loops = flag_unroll_all_loops = flag_web = 0;
  flag_rename_registers = flag_var_tracking = flag_var_tracking_assignments = 0;
}

/* The user's options as CHOOSE changes them.  */
static tree
build_node (const std::function<void ()> &choose)
{
  cl_optimization saved;
  /* A level also sets options that belong to no function.  */
  gcc_options saved_all = global_options, saved_set = global_options_set;
  cl_optimization_save (&saved, &global_options, &global_options_set);
  cl_optimization_restore (&global_options, &global_options_set,
                           TREE_OPTIMIZATION (optimization_default_node));
  choose ();
  tree node = build_optimization_node (&global_options, &global_options_set);
  cl_optimization_restore (&global_options, &global_options_set, &saved);
  global_options = saved_all;
  global_options_set = saved_set;
  return keep (node);
}

tree
device_optimization_node (unsigned target)
{
  static tree nodes[ACCPLUG_TARGET_SIM + 1];
  if (!nodes[target])
    nodes[target] = build_node ([=] { choose_device_options (target); });
  return nodes[target];
}

void
optimise_as_user_asks (tree fallback)
{
  if (TREE_OPTIMIZATION (optimization_default_node)->x_optimize >= 2)
    return;
  static tree node = build_node ([] {
    set_level ("1");
    choose_common_options ();
  });
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (fallback) = node;
}

/* A launcher's options for GIMPLE, and for RTL; null until there is one.  */
static tree launcher_node, plain_node;

tree
launcher_optimization_node ()
{
  if (launcher_node)
    return launcher_node;
  plain_node = build_node ([] {
    choose_launcher_options ();
    optimize = flag_caller_saves = flag_ipa_ra = 0;
    flag_compare_elim_after_reload = 0;
  });
  return launcher_node = build_node (choose_launcher_options);
}

static unsigned
stop_optimising (function *fun)
{
  tree &chosen = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (fun->decl);
  if (chosen && chosen == launcher_node)
    {
      chosen = plain_node;
      set_cfun (fun, true);
    }
  return 0;
}

/* Plugins do not get lra.h.  GCC sets this itself for a huge function.  */
extern bool lra_simple_p;

static unsigned
allocate_simply (function *fun)
{
  lra_simple_p
      |= plain_node
         && DECL_FUNCTION_SPECIFIC_OPTIMIZATION (fun->decl) == plain_node;
  /* The collector cannot see what lives between these two passes.  */
  return TODO_do_not_ggc_collect;
}

void
launcher_passes_register ()
{
  add_rtl_pass ("*accplug_plain", PASS_POS_INSERT_AFTER, "vregs",
                stop_optimising);
  add_rtl_pass ("*accplug_simple", PASS_POS_INSERT_AFTER, "ira",
                allocate_simply);
}

bool
device_contracts ()
{
  return TREE_OPTIMIZATION (device_optimization_node (ACCPLUG_TARGET_NVPTX))
             ->x_flag_fp_contract_mode
         == FP_CONTRACT_FAST;
}
