/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lower a run of neighbouring constructs as one region, where their nests
   fuse.  One construct with several nests is a run too.  */

#include "codegen/recomputed.h"
#include "codegen/rewriter.h"
#include "gcc/edit.h"
#include "gcc/options.h"
#include "pipeline/versions.h"
#include "transform/constructs.h"
#include "transform/temporaries.h"
#include "transform/time-loops.h"

namespace
{

/* A part of a run, with what is dead after it.  */
struct part
{
  construct_run run;
  dead_arguments dead;
};

class run_lowering
{
public:
  run_lowering (const part &whole, merged_region merged,
                const std::map<tree, tree> &launchers)
      : run (whole.run), dead (whole.dead), merged (merged),
        launchers (launchers)
  {
  }
  /* Lower the run as one region if all its nests fuse; else those that do.
     Return whether they all did.  */
  bool lower (std::vector<lowered_region> *lowered);
  /* Lower it as steps of a time loop.  Return what runs them, or null.  */
  tree lower_steps (std::vector<lowered_region> *lowered);

private:
  const dead_argument *dead_entry (int place) const;
  void
  adopt (recomputations found)
  {
    plans.assign (found.plans, found.plans + found.count);
  }
  bool choose (study &all);
  void split_around_plans (region_model &model);
  void add_recomputed (region_entry &entry, study &all);
  void add_separate_calls (region_entry &entry);

  const construct_run &run;
  const dead_arguments &dead;
  merged_region merged;
  const std::map<tree, tree> &launchers;
  std::vector<recomputation> plans;
  bool fuses_plainly = false;
  std::map<int, size_t> items; /* For a base, the parameter with its item.  */
  std::vector<part> shorter;
};

}

const dead_argument *
run_lowering::dead_entry (int place) const
{
  for (const dead_argument &each : dead)
    if (place >= 0 && operand_equal_p (each.value, merged.arguments[place], 0))
      return &each;
  return NULL;
}

/* The bases that PLAN's nests write, and that it does not store.  */
static std::vector<int>
vanished_bases (const region_model &model, const recomputation &plan)
{
  std::vector<int> bases;
  for (int base = 0; base < model.described_bases; base++)
    if (recomputation_drops (model.abstract, &plan, base))
      bases.push_back (base);
  return bases;
}

/* The place in its run of the construct that has the nest TOP.  */
static long
place_of (const region_model &model, int top)
{
  const std::vector<int> &nests = model.loops[0].children;
  return std::find (nests.begin (), nests.end (), top) - nests.begin ();
}

/* Make a part of each plan's constructs, and of those between.  */
void
run_lowering::split_around_plans (region_model &model)
{
  auto done = run.begin ();
  for (const recomputation &plan : plans)
    {
      auto first = run.begin () + place_of (model, plan.lattice.nests[0]);
      shorter.push_back ({ { done, first }, {} });
      done = first + plan.lattice.nest_count;
      shorter.push_back ({ { first, done }, {} });
      for (int base : vanished_bases (model, plan))
        shorter.back ().dead.push_back (
            *dead_entry (sole_parameters (model)[base]));
    }
  shorter.push_back ({ { done, run.end () }, {} });
}

/* Whether the run is to be one region.  */
bool
run_lowering::choose (study &all)
{
  region_model &model = all.model;
  bool is_alone = run.size () == 1;
  if (!is_alone && model.loops[0].children.size () != run.size ())
    return false;
  std::vector<char> is_unread;
  for (int place : sole_parameters (model))
    is_unread.push_back ((char)(dead_entry (place) != NULL));
  statements ask = statements_of (model);
  if (rewriter::can_copy (model))
    adopt (find_recomputations (all.scheduler, &ask, is_unread.data ()));
  if (is_alone)
    return !plans.empty ();
  if (!plans.empty () && plans[0].lattice.nest_count < (int)run.size ())
    return split_around_plans (model), false;

  reshaping plain = plan_reshaping (all.scheduler, &ask);
  for (int index = 0; index < plain.fusion_count; index++)
    {
      nest_group each = plain.fusions[index];
      auto first = run.begin () + place_of (model, each.nests[0]);
      if (each.count == (int)run.size ())
        fuses_plainly = true;
      else if (plans.empty ())
        shorter.push_back ({ { first, first + each.count }, {} });
    }
  return (fuses_plainly || !plans.empty ()) && mappings_agree (all.scheduler);
}

/* Whether all that the region touches of BASE lies in ITEM's own memory.  */
static num
is_scratch (prologue &start, tree frame, tree item, int base)
{
  footprint range = analysis_footprint (start.model.abstract, base, 0);
  if (!range.low)
    return 0;
  num low = start.value (range.low);
  return emit_runtime_call ("accplug_is_scratch",
                            { frame, item,
                              offset_by (start.base_address (base), low),
                              start.value (range.high) - low },
                            uint64_type_node);
}

void
run_lowering::add_recomputed (region_entry &entry, study &all)
{
  region_model &model = all.model;
  const expr *guard = run.size () > 1 ? mappings_agree (all.scheduler) : NULL;
  bool suits_cpu = true;
  for (const recomputation &plan : plans)
    {
      guard = both (model.abstract, guard, plan.guard);
      suits_cpu &= plan.suits_cpu;
    }
  entry.test_aliases (model);
  tree past = entry.begin_optional (model, [&] (prologue &start) {
    num holds = start.value (guard);
    if (!suits_cpu)
      holds = holds & entry.is_on_gpu ();
    for (auto &each : items)
      holds = holds
              & is_scratch (start, entry.frame,
                            entry.function.params[each.second], each.first);
    return holds;
  });
  region copy = recomputed_region (model, plans);
  within (copy.function, [&] {
    study after (copy);
    add_versions (entry, after, false);
  });
  entry.end_provided (past);
}

/* Where the fused nests cannot run, the constructs run one by one.  */
void
run_lowering::add_separate_calls (region_entry &entry)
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

bool
run_lowering::lower (std::vector<lowered_region> *lowered)
{
  std::vector<tree> more;
  for (const dead_argument &each : dead)
    if (each.item)
      more.push_back (each.item);
  size_t first_item = merged.arguments.size ();
  add_fallback (run, more, &merged);

  bool is_whole = false;
  within (merged.source.function, [&] {
    study all (merged.source);
    if (!(is_whole = choose (all)))
      return;
    for (const recomputation &plan : plans)
      for (int base : vanished_bases (all.model, plan))
        if (tree item = dead_entry (sole_parameters (all.model)[base])->item)
          items[base] = first_item
                        + (std::find (more.begin (), more.end (), item)
                           - more.begin ());
    for (const recomputation &plan : plans)
      in_users_function (merged.source, [&] {
        const lattice &nests = plan.lattice;
        report_fusion (all.model, NOTE_RECOMPUTED,
                       { nests.nests, nests.nest_count, nests.depth });
        for (int base : vanished_bases (all.model, plan))
          report_unstored (user_output (),
                           place_of_loop (all.model, nests.nests[0]),
                           all.model.bases[base].name.c_str ());
      });
    region_entry entry (merged.source);
    if (!plans.empty ())
      add_recomputed (entry, all);
    if (fuses_plainly)
      add_reshaped (entry, merged.source, true, plans.empty ());
    entry.begin_unassuming ();
    add_separate_calls (entry);
    lowered->push_back (finish_region (entry));
  });
  if (is_whole)
    call_merged (run, merged);
  for (const part &each : shorter)
    if (each.run.size () > 1)
      run_lowering (each, merge_constructs (each.run), launchers)
          .lower (lowered);
  return is_whole;
}

tree
run_lowering::lower_steps (std::vector<lowered_region> *lowered)
{
  add_fallback (run, {}, &merged);
  within (merged.source.function, [&] {
    study all (merged.source);
    statements ask = statements_of (all.model);
    if (rewriter::can_copy (all.model) && mappings_agree (all.scheduler))
      adopt (find_time_blocks (all.scheduler, &ask));
    if (plans.empty ())
      return;
    in_users_function (merged.source, [&] {
      report_rewrite (user_output (), NOTE_TIME_BLOCKED,
                      place_of_loop (all.model, 1), BLOCKED_STEPS);
    });
    region_entry entry (merged.source);
    add_recomputed (entry, all);
    entry.begin_unassuming ();
    add_separate_calls (entry);
    lowered->push_back (finish_region (entry));
  });
  return plans.empty () ? NULL_TREE : merged.source.fallback;
}

/* If RUN is the step of a time loop that gains by it, run several at once.  */
static void
block_steps (const construct_run &run, const std::map<tree, tree> &launchers,
             std::vector<lowered_region> *lowered)
{
  time_loop steps (run);
  if (!steps.may_block ())
    return;
  part block = { steps.block (), {} };
  tree together = run_lowering (block, merge_constructs (block.run), launchers)
                      .lower_steps (lowered);
  if (together)
    steps.defer_steps (together);
}

/* Lower the runs of the current function.  All are studied before any call is
   replaced.  */
static void
lower_runs (const std::map<tree, tree> &launchers,
            std::vector<lowered_region> *lowered)
{
  std::vector<part> parts;
  std::vector<merged_region> regions;
  lifetimes known;
  std::vector<construct_run> runs = find_construct_runs ();
  for (const construct_run &run : runs)
    {
      if (nests_of (run) < 2)
        continue;
      parts.push_back ({ run, {} });
      regions.push_back (merge_constructs (run));
      if (optimisation_enabled ("temporaries")
          && optimisation_enabled ("recomputation"))
        known.note_run (run, &regions.back ());
    }
  for (size_t index = 0; index < parts.size (); index++)
    parts[index].dead = known.find_dead (parts[index].run, regions[index]);
  size_t next = 0;
  for (const construct_run &run : runs)
    {
      size_t index = next;
      int nests = nests_of (run);
      next += nests > 1;
      if (!(nests > 1
            && run_lowering (parts[index], regions[index], launchers)
                   .lower (lowered))
          && nests <= 2 && optimisation_enabled ("steps"))
        block_steps (run, launchers, lowered);
    }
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
  for (auto &parent : parents)
    {
      push_cfun (DECL_STRUCT_FUNCTION (parent.second));
      size_t before = lowered->size ();
      lower_runs (launchers, lowered);
      if (lowered->size () > before)
        finish_editing ();
      pop_cfun ();
      /* Each merged region is compiled as it is made, and by itself.  */
      symtab->process_new_functions ();
    }
}
