/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Set a region's function up to be modelled and scheduled.  */

#include "extract/study.h"
#include "gcc/options.h"
#include "ir/cache.h"
#include "extract/gangs.h"

#include "tree-ssa.h"

/* Under -fchecking, check the current function, which is SOURCE's, as the
   steps so far have left it.  */
static const region &
verified (const region &source)
{
  if (flag_checking)
    {
      verify_flow_info ();
      verify_gimple_in_cfg (cfun, false);
      verify_ssa (true, true);
      verify_loop_structure ();
    }
  return source;
}

study::study (const region &source) : model (verified (source))
{
  for (const region_base &base : model.bases)
    bases.push_back ({ base.kind <= BASE_GLOBAL, false });
  for (const region_access &access : model.accesses)
    if (cache_names (model.bases[access.base].name, source.location,
                     gimple_location (access.stmt)))
      bases[access.base].is_cached = true;
  schedule_input input = {};
  input.model = model.abstract;
  input.loops = model.facts.data ();
  input.accesses = model.access_notes.data ();
  input.access_count = (int)model.accesses.size ();
  input.bases = bases.data ();
  input.base_count = model.described_bases;
  input.assumptions = model.assumptions ();
  input.calls_contained = model.calls_contained;
  input.has_sizes = source.has_gangs || source.has_workers || source.has_lanes;
  for (const region_loop &loop : model.loops)
    if (!input.loop_lanes && loop.directive
        && loop.directive->lanes >= WARP_SIZE)
      input.loop_lanes = (int)loop.directive->lanes;
  if (input.loop_lanes && !sizes_are_binding (model))
    input.loop_lanes = 0;
  input.forced = options.variant;
  input.is_enabled = optimisation_enabled;
  if (source.is_last_resort)
    input.is_enabled = [] (const char *) { return false; };
  scheduler = schedule_new (&input);
}

void
within (tree function, const std::function<void ()> &body)
{
  push_cfun (DECL_STRUCT_FUNCTION (function));
  loop_optimizer_init (LOOPS_NORMAL);
  calculate_dominance_info (CDI_DOMINATORS);
  body ();
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
  cgraph_edge::rebuild_edges ();
  pop_cfun ();
}

void
in_users_function (const region &source, const std::function<void ()> &report)
{
  if (source.is_unreported)
    return;
  tree own = std::exchange (current_function_decl, source.parent);
  report ();
  current_function_decl = own;
}
