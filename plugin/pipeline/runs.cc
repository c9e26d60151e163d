/* Lower a run of neighbouring constructs as one region, where their nests
   fuse.  */

#include "gcc/edit.h"
#include "pipeline/versions.h"
#include "transform/constructs.h"

/* Where the fused nests cannot run, the constructs run one by one.  */
static void
add_separate_calls (region_entry &entry, const construct_run &run,
                    const merged_region &merged,
                    const std::map<tree, tree> &launchers)
{
  gimple_seq code = NULL;
  {
    emitting in_code (entry.function, &code);
    emit_runtime_call ("accplug_region_end", { entry.frame });
    for (size_t index = 0; index < run.size (); index++)
      {
        std::vector<tree> arguments;
        for (size_t place : merged.places[index])
          arguments.push_back (entry.function.params[place]);
        emit_call (launchers.at (run[index].source->fallback), arguments);
      }
  }
  entry.add_version (code);
}

/* Lower RUN as one region if all its nests fuse; else try those that do.  */
static void
lower_run (const construct_run &run, const std::map<tree, tree> &launchers,
           std::vector<lowered_region> *lowered)
{
  merged_region merged = merge_constructs (run);
  std::vector<construct_run> shorter;
  bool is_whole = false;
  within (merged.source.function, [&] {
    study all (merged.source);
    const std::vector<int> &nests = all.model.loops[0].children;
    if (nests.size () != run.size ())
      return;
    for (const fusion &each : plan_reshaping (all.model, all.scheduler).fusions)
      {
        auto first = run.begin ()
                     + (std::find (nests.begin (), nests.end (), each.nests[0])
                        - nests.begin ());
        if (each.nests.size () < run.size ())
          shorter.emplace_back (first, first + (long)each.nests.size ());
        else
          is_whole = mappings_agree (all.model);
      }
    if (!is_whole)
      return;
    region_entry entry (merged.source);
    add_reshaped (entry, merged.source, true, true);
    entry.begin_unassuming ();
    add_separate_calls (entry, run, merged, launchers);
    lowered->push_back (finish_region (entry));
  });
  if (is_whole)
    call_merged (run, merged);
  for (const construct_run &each : shorter)
    lower_run (each, launchers, lowered);
}

void
lower_neighbours (std::vector<lowered_region> *lowered)
{
  std::map<tree, tree> launchers;
  std::map<int, tree> parents; /* In an order that is the same on each run.  */
  for (const lowered_region &each : *lowered)
    {
      launchers[each.fallback] = each.launcher;
      for (cgraph_edge *call = cgraph_node::get (each.fallback)->callers; call;
           call = call->next_caller)
        parents[call->caller->order] = call->caller->decl;
    }
  /* Each merged region is compiled as it is made, and by itself.  */
  symtab->process_new_functions ();
  for (auto &parent : parents)
    {
      push_cfun (DECL_STRUCT_FUNCTION (parent.second));
      size_t before = lowered->size ();
      for (const construct_run &run : find_construct_runs ())
        lower_run (run, launchers, lowered);
      if (lowered->size () > before)
        finish_editing ();
      pop_cfun ();
    }
}
