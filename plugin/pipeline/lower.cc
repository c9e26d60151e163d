/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take each region from SSA form to a launcher and its kernels.  */

#include "gcc/compat.h"

#include "target/twins.h"
#include "pipeline/lower.h"
#include "target/markers.h"
#include "pipeline/versions.h"
#include "transform/prepare.h"
#include "gcc/heap-holes.h"
#include "gcc/large-pages.h"
#include "gcc/optimize.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "gcc/words.h"
#include "target/prepare.h"
#include "target/random.h"
#include "target/image.h"
#include "extract/gangs.h"
#include "transform/promotion.h"
#include "transform/transfers.h"
#include "codegen/host/explain.h"

static bool
is_called (const region *each)
{
  cgraph_node *node = cgraph_node::get (each->fallback);
  return node && node->callers && node->has_gimple_body_p ();
}

/* Run BODY with each region that is still called as the current function.  */
static void
for_each_region (const std::function<void (const region &)> &body)
{
  for (const region *each : all_regions ())
    if (is_called (each))
      within (each->function, [&] { body (*each); });
}

unsigned
prepare_regions ()
{
  if (seen_error ())
    return 0;
  /* With fewer, there is too little work left to gain by it.  */
  const size_t many_regions = 50;
  if (all_regions ().size () >= many_regions)
    retire_heap_holes ();
  key_random_draws ();
  if (all_regions ().empty ())
    return 0;
  origins_trace_regions ();
  inline_wrappers ();
  for (region *each : std::vector<region *> (all_regions ()))
    if (cgraph_node *node = cgraph_node::get (each->fallback))
      {
        add_cpu_version (*each);
        add_closed_version (each);
        device_prepare_region (node);
      }
  for (region *each : all_regions ())
    if (is_called (each))
      promote_all (each);
  return 0;
}

/* Settle what each region promotes, and tidy it.  Return, for each, its twin
   that assumes nothing of aliases.  */
static std::map<const region *, region *>
settle_regions ()
{
  std::map<const region *, region *> twins;
  std::set<const region *> tested;
  for (region *each : all_regions ())
    if (is_called (each) && settle_promotions (each))
      tested.insert (each);
  for (region *each : all_regions ())
    if (is_called (each) && optimisation_enabled ("unroll"))
      unroll_temporary_loops (*each);
  for_each_region (load_copied_pointers);
  for_each_region (drop_unused_results);
  for_each_region (merge_repeated_loads);
  for_each_region (take_sizes_as_hints);
  for (region *each : all_regions ())
    if (is_called (each))
      {
        region *twin = twins[each] = new region (*each);
        twin->assumes_nothing = true;
        if (!tested.count (each))
          continue;
        settle_promotions (twin);
        within (twin->function, [&] {
          load_copied_pointers (*twin);
          drop_unused_results (*twin);
        });
      }
  return twins;
}

/* Make the callers of FUNCTION, those of EXEMPT aside, call LAUNCHER.  */
static void
redirect_callers (tree function, tree launcher, const std::set<tree> &exempt)
{
  std::vector<cgraph_edge *> calls;
  for (cgraph_edge *call = cgraph_node::get (function)->callers; call;
       call = call->next_caller)
    if (!exempt.count (call->caller->decl))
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

static std::vector<lowered_region>
lower_all ()
{
  std::vector<lowered_region> lowered;
  std::map<const region *, region *> twins = settle_regions ();
  for (const region *each : all_regions ())
    if (is_called (each))
      {
        within (each->function, [&] {
          lowered.push_back (lower_region (*each, *twins[each]));
        });
        /* Code as it is emitted takes many times the memory that it needs.  */
        symtab->process_new_functions ();
      }
  if (optimisation_enabled ("fusion"))
    lower_neighbours (&lowered);
  symtab->process_new_functions ();
  return lowered;
}

unsigned
lower_regions ()
{
  if (seen_error ())
    return 0;
  if (!all_regions ().empty () && !global_options_set.x_flag_ipa_pta)
    add_callback (PLUGIN_OVERRIDE_GATE, skip_points_to);
  if (!all_regions ().empty ())
    keep_large_pages_ready ();
  std::vector<lowered_region> lowered = lower_all ();
  release_promoted_copies ();

  /* The fallback of several constructs calls those of each.  */
  std::set<tree> exempt;
  for (const lowered_region &each : lowered)
    {
      exempt.insert (each.launcher);
      if (!region_of_function (each.fallback))
        exempt.insert (each.fallback);
    }
  for (const lowered_region &each : lowered)
    {
      redirect_callers (each.fallback, each.launcher, exempt);
      optimise_as_user_asks (each.fallback);
      for (const built_kernel &kernel : each.kernels)
        device_add_kernel (cgraph_node::get (kernel.decl), kernel.target);
      set_needs (each.descriptor, device_take_needs ());
    }

  cgraph_node *node;
  if (markers_are_used ())
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      lower_markers (node, 0);

  std::map<tree, bool> launchers;
  for (const lowered_region &each : lowered)
    launchers[each.launcher] = each.may_copy;
  if (optimisation_enabled ("transfers") && alias_gives_proofs ())
    cache_transfers (launchers, [] (location_t loop) {
      report_rewrite (user_output (), NOTE_CACHED_TRANSFERS,
                      expansion_point_location (loop), 0);
    });
  return 0;
}
