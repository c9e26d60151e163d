/* Choose and build the ways in which a region can run.  */

#include "lower/ways.h"
#include "analysis/dump.h"
#include "device/edit.h"
#include "lower/report.h"
#include "model/lifetime.h"
#include "model/prepare.h"
#include "model/temporaries.h"
#include "options.h"
#include "region/cache.h"
#include "reshape/constructs.h"

study::study (const region &source) : model (source)
{
  for (const region_root &root : model.roots)
    is_global.push_back (root.kind <= ROOT_GLOBAL);
  is_cached.resize (is_global.size ());
  for (const region_access &access : model.accesses)
    if (cache_names (model.roots[access.root].name, source.location,
                     gimple_location (access.stmt)))
      is_cached[access.root] = true;
  schedule_input input
      = { model.abstract,
          model.facts.data (),
          model.access_notes.data (),
          (int)model.accesses.size (),
          model.described_roots,
          is_global.data (),
          is_cached.data (),
          model.assumptions (),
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

static void
add_launches (region_entry &entry, study &subject, bool reports)
{
  if (options.dump)
    model_dump (subject.model.abstract, stderr);
  launcher built (entry, subject.model, subject.scheduler);
  entry.add_way (built.build ());
  if (options.dump)
    for (const kernel_plan *plan : built.plans)
      kernel_plan_dump (plan, subject.model.abstract, stderr);
  if (reports)
    in_users_function (entry.source,
                       [&] { report_region (built, subject.scheduler); });
}

/* Add the way that SOURCE has once it is reshaped, if that comes to
   anything; return what was done.  IS_MERGED if it stands for several
   constructs.  */
static reshaping
add_reshaped (region_entry &entry, const region &source, bool is_merged,
              bool reports)
{
  region copy = copy_region (source);
  reshaping plan;
  within (copy.function, [&] {
    {
      study first (copy);
      for (int loop = 1; loop < (int)first.model.loops.size (); loop++)
        if (may_distribute (first.model, first.scheduler, loop))
          reload_stored_values (first.model, loop);
    }
    {
      study before (copy);
      plan = plan_reshaping (before.model, before.scheduler);
      if (plan.is_empty ())
        return;
      if (is_merged)
        plan.guard = both (before.model.abstract, plan.guard,
                           mappings_agree (before.model));
      if (plan.guard)
        entry.require (before.model, plan.guard, is_merged);
      if (reports)
        in_users_function (copy,
                           [&] { report_reshaping (before.model, plan); });
      apply_reshaping (before.model, plan);
    }
    study after (copy);
    add_launches (entry, after, reports && plan.fusions.empty ());
  });
  return plan;
}

static lowered_region
finish (region_entry &entry)
{
  entry.finish ();
  return { entry.source.function, entry.function.decl,
           TREE_OPERAND (entry.descriptor, 0), entry.kernels };
}

static void
add_ways (region_entry &entry, study &subject, bool reports)
{
  reshaping done;
  if (may_gain_by_reshaping (subject.model, subject.scheduler))
    done = add_reshaped (entry, subject.model.source, false, reports);
  if (done.is_empty () || done.guard || !done.fusions.empty ())
    add_launches (entry, subject, reports && done.distributions.empty ());
}

/* SUBJECT is SOURCE, or a copy of it.  */
static privatisation
find_dead_temporaries (study &subject, const region &source)
{
  auto use_by = [] (const region &other, size_t index) {
    static std::map<std::pair<tree, size_t>, parameter_use> known;
    if (!known.count ({ other.function, index }))
      within (other.function, [&] {
        region_model model (other);
        for (size_t each = 0; each < other.params.size (); each++)
          known[{ other.function, each }] = use_of_parameter (model, each);
      });
    return known[{ other.function, index }];
  };
  return find_temporaries (
      subject.model, subject.scheduler, [&] (size_t index, bool reads_first) {
        return is_dead_after (
            source, index, [&] (const region &other, size_t place) {
              return other.function != source.function ? use_by (other, place)
                     : reads_first                     ? USE_READS
                                                       : USE_WRITES_FIRST;
            });
      });
}

/* Add the ways of a copy of SOURCE whose loops have their own temporaries.
   Return whether they serve in every case.  */
static bool
add_privatised (region_entry &entry, const region &source)
{
  region copy = copy_region (source);
  bool is_sure = false;
  within (copy.function, [&] {
    tree past;
    {
      study before (copy);
      privatisation plan = find_dead_temporaries (before, source);
      is_sure = !plan.guard;
      past = entry.begin_provided (before.model, plan.guard);
      privatise (before.model, plan, &copy);
    }
    finish_editing ();
    remove_unused_values (cfun);
    calculate_dominance_info (CDI_DOMINATORS);
    study after (copy);
    add_ways (entry, after, true);
    entry.end_provided (past);
  });
  return is_sure;
}

lowered_region
lower_region (const region &source)
{
  region_entry entry (source);
  study plain (source);
  bool has_temporaries
      = !has_fixed_shape (plain.model) && optimisation_enabled ("temporaries")
        && !find_dead_temporaries (plain, source).temporaries.empty ();
  if (!has_temporaries || !add_privatised (entry, source))
    add_ways (entry, plain, !has_temporaries);
  note_construct (plain.model, plain.scheduler);
  return finish (entry);
}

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
        emit_call (launchers.at (run[index].source->function), arguments);
      }
  }
  entry.add_way (code);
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
    add_separate_calls (entry, run, merged, launchers);
    lowered->push_back (finish (entry));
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
      launchers[each.function] = each.launcher;
      for (cgraph_edge *call = cgraph_node::get (each.function)->callers; call;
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
