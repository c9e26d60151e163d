/* Set a region's function up to be modelled and scheduled.  */

#include "extract/study.h"
#include "gcc/options.h"
#include "ir/cache.h"

study::study (const region &source) : model (source)
{
  for (const region_base &base : model.bases)
    bases.push_back ({ base.kind <= BASE_GLOBAL, false });
  for (const region_access &access : model.accesses)
    if (cache_names (model.bases[access.base].name, source.location,
                     gimple_location (access.stmt)))
      bases[access.base].is_cached = true;
  schedule_input input
      = { model.abstract,
          model.facts.data (),
          model.access_notes.data (),
          (int)model.accesses.size (),
          bases.data (),
          model.described_bases,
          model.assumptions (),
          model.calls_contained,

          source.has_gangs || source.has_workers || source.has_lanes,
          { source.has_gangs   ? 0
            : source.has_lanes ? source.lanes
                               : WARP_SIZE,
            source.has_workers ? source.workers : 1 },
          optimisation_enabled };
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
  tree own = std::exchange (current_function_decl, source.parent);
  report ();
  current_function_decl = own;
}
