/* Take each region from SSA form to a launcher and its kernels.  */

#include "compat.h"

#include "analysis/dump.h"
#include "device/device.h"
#include "lower/lower.h"
#include "lower/markers.h"
#include "lower/report.h"
#include "model/prepare.h"
#include "options.h"
#include "pass.h"
#include "words.h"

/* Run BODY with each region that is still called as the current function.  */
static void
for_each_region (const std::function<void (const region &)> &body)
{
  for (const region *each : all_regions ())
    {
      cgraph_node *node = cgraph_node::get (each->function);
      if (!node || !node->callers || !node->has_gimple_body_p ())
        continue;
      push_cfun (DECL_STRUCT_FUNCTION (each->function));
      loop_optimizer_init (LOOPS_NORMAL);
      calculate_dominance_info (CDI_DOMINATORS);
      body (*each);
      loop_optimizer_finalize ();
      free_dominance_info (CDI_DOMINATORS);
      cgraph_edge::rebuild_edges ();
      pop_cfun ();
    }
}

unsigned
prepare_regions ()
{
  for (const region *each : all_regions ())
    if (cgraph_node *node = cgraph_node::get (each->function))
      device_prepare_region (node);
  return 0;
}

namespace
{

/* What outlives a region's model.  */
struct lowered_region
{
  tree function, launcher, descriptor;
  std::vector<built_kernel> kernels;
};

}

static lowered_region
lower_region (const region &source)
{
  region_model model (source);
  std::vector<char> is_global;
  for (const region_root &root : model.roots)
    is_global.push_back (root.kind <= ROOT_GLOBAL);
  schedule_input input
      = { model.abstract,
          model.facts.data (),
          model.access_notes.data (),
          (int)model.accesses.size (),
          is_global.data (),
          model.assumptions (),
          source.has_gangs || source.has_workers || source.has_lanes,
          optimisation_enabled };
  schedule *scheduler = schedule_new (&input);
  if (options.dump)
    model_dump (model.abstract, stderr);
  launcher built (model, scheduler);
  built.build ();
  if (options.dump)
    for (const kernel_plan *plan : built.plans)
      kernel_plan_dump (plan, model.abstract, stderr);
  /* Messages name the user's function.  */
  current_function_decl = source.parent;
  report_region (built, scheduler);
  current_function_decl = source.function;
  schedule_free (scheduler);
  return { source.function, built.function.decl,
           TREE_OPERAND (built.descriptor, 0), built.kernels };
}

/* Make the callers of FUNCTION, LAUNCHER aside, call LAUNCHER.  */
static void
redirect_callers (tree function, tree launcher)
{
  std::vector<cgraph_edge *> calls;
  for (cgraph_edge *call = cgraph_node::get (function)->callers; call;
       call = call->next_caller)
    if (call->caller->decl != launcher)
      calls.push_back (call);
  for (cgraph_edge *call : calls)
    {
      gcall *old = call->call_stmt;
      push_cfun (DECL_STRUCT_FUNCTION (call->caller->decl));
      auto_vec<tree> arguments;
      for (unsigned index = 0; index < gimple_call_num_args (old); index++)
        arguments.safe_push (gimple_call_arg (old, index));
      if (DECL_STRUCT_FUNCTION (function)->static_chain_decl)
        arguments.safe_push (gimple_call_chain (old));
      gcall *fresh = gimple_build_call_vec (launcher, arguments);
      gimple_move_vops (fresh, old);
      gimple_set_location (fresh, gimple_location (old));
      suppress_warning (fresh);
      gimple_stmt_iterator at = gsi_for_stmt (old);
      gsi_replace (&at, fresh, false);
      call->redirect_callee (cgraph_node::get (launcher));
      cgraph_edge::set_call_stmt (call, fresh);
      call->caller->remove_stmt_references (old);
      call->caller->record_stmt_references (fresh);
      pop_cfun ();
    }
}

/* What the kernels reach is known only once they are compiled.  */
static void
set_needs (tree descriptor, tree needs)
{
  CONSTRUCTOR_ELTS (DECL_INITIAL (descriptor))->last ().value = to_word (needs);
  varpool_node::get (descriptor)->remove_all_references ();
  record_references_in_initializer (descriptor, false);
}

/* -fopenacc turns on whole-file points-to analysis for GCC's own kernels.  It
   takes more than linear time, and ours gain nothing from it.  */
static void
skip_points_to (void *gate, void *)
{
  if (current_pass->type == SIMPLE_IPA_PASS
      && strcmp (current_pass->name, "pta") == 0)
    *(bool *)gate = false;
}

unsigned
lower_regions ()
{
  if (seen_error ())
    return 0;
  if (!all_regions ().empty () && !global_options_set.x_flag_ipa_pta)
    add_callback (PLUGIN_OVERRIDE_GATE, skip_points_to);
  std::vector<lowered_region> lowered;
  for_each_region (drop_unused_results);
  for_each_region ([&] (const region &source) {
    lowered.push_back (lower_region (source));
  });
  symtab->process_new_functions ();

  for (const lowered_region &each : lowered)
    {
      redirect_callers (each.function, each.launcher);
      for (const built_kernel &kernel : each.kernels)
        device_add_kernel (cgraph_node::get (kernel.decl), kernel.target);
      set_needs (each.descriptor, device_take_needs ());
    }

  cgraph_node *node;
  if (markers_are_used ())
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      lower_markers (node, 0);
  return 0;
}
