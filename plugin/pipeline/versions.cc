/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose and build the versions in which a region can run.  */

#include "pipeline/versions.h"
#include "schedule/text.h"
#include "gcc/edit.h"
#include "transform/prepare.h"
#include "transform/temporaries.h"
#include "gcc/options.h"
#include "transform/constructs.h"
#include "codegen/host/launcher.h"
#include "codegen/rewriter.h"
#include "codegen/skewed.h"
#include "transform/transfers.h"

static void
add_launches (region_entry &entry, study &subject, bool reports)
{
  if (options.dump)
    {
      fprintf (stderr, "# %s, line %d\n", entry.source.parent_name,
               LOCATION_LINE (entry.source.location));
      schedule_write (subject.scheduler, stderr);
    }
  entry.test_aliases (subject.model);
  launcher built (entry, subject.model, subject.scheduler);
  entry.add_version (built.build ());
  if (options.dump)
    for (const kernel_plan *plan : built.plans)
      kernel_plan_write (plan, subject.model.abstract, stderr);
  if (reports)
    explain (subject, built.source, built.plans, built.mapped ());
}

void
report_fusion (const region_model &model, rewrite_note kind, nest_group group)
{
  for (int index = 1; index < group.count; index++)
    /* One array statement may make many nests.  */
    if (index == 1
        || place_of_loop (model, group.nests[index])
               != place_of_loop (model, group.nests[index - 1]))
      report_rewrite (user_output (), kind,
                      place_of_loop (model, group.nests[index]),
                      LOCATION_LINE (place_of_loop (model, group.nests[0])));
}

static void
report_reshaping (const region_model &model, const reshaping &plan)
{
  for (int index = 0; index < plan.distribution_count; index++)
    report_rewrite (user_output (), NOTE_DISTRIBUTED,
                    place_of_loop (model, plan.distributions[index].loop),
                    plan.distributions[index].part_count);
  for (int index = 0; index < plan.fusion_count; index++)
    report_fusion (model, NOTE_FUSED, plan.fusions[index]);
}

reshaping
add_reshaped (region_entry &entry, const region &source, bool is_merged,
              bool reports)
{
  region copy = copy_region (source);
  reshaping plan = {};
  within (copy.function, [&] {
    bool allocates = false;
    {
      study first (copy);
      for (int loop = 1; loop < (int)first.model.loops.size (); loop++)
        if (may_distribute (first.scheduler, loop))
          reload_stored_values (first.model, loop);
    }
    {
      study before (copy);
      statements ask = statements_of (before.model);
      plan = plan_reshaping (before.scheduler, &ask);
      if (!plan.fusion_count && !plan.distribution_count)
        return;
      if (is_merged)
        plan.guard = both (before.model.abstract, plan.guard,
                           mappings_agree (before.scheduler));
      entry.test_aliases (before.model);
      if (plan.guard)
        entry.require (before.model, plan.guard, is_merged);
      if (reports)
        in_users_function (copy,
                           [&] { report_reshaping (before.model, plan); });
      for (const region_base &base : before.model.bases)
        allocates |= base.kind == BASE_ALLOCATION;
      apply_reshaping (before.model, plan);
    }
    if (allocates && plan.fusion_count)
      {
        study fused (copy);
        contract_arrays (fused.model);
      }
    study after (copy);
    add_launches (entry, after, reports && !plan.fusion_count);
  });
  return plan;
}

lowered_region
finish_region (region_entry &entry)
{
  entry.finish ();
  return { entry.source.fallback, entry.function.decl,
           TREE_OPERAND (entry.descriptor, 0), entry.kernels,
           may_copy_implicitly (entry.source) };
}

/* Add the versions of SUBJECT with wavefronts; false if it has none.  */
static bool
add_skewed (region_entry &entry, study &subject)
{
  region_model &model = subject.model;
  statements ask = statements_of (model);
  int count;
  wavefront *found = find_wavefronts (subject.scheduler, &ask, &count);
  std::vector<wavefront> plans (found, found + count);
  if (plans.empty () || !rewriter::can_copy (model))
    return false;
  const expr *guard = NULL;
  for (const wavefront &plan : plans)
    {
      guard = both (model.abstract, guard, plan.guard);
      for (int level = 0; level < plan.lattice.depth; level++)
        model.loops[plan.lattice.nests[0] + level].is_skewed = true;
    }
  entry.test_aliases (model);
  tree past = entry.begin_provided (model, guard);
  region copy = skewed_region (model, plans);
  within (copy.function, [&] {
    study after (copy);
    add_versions (entry, after, false);
  });
  entry.end_provided (past);
  return true;
}

/* Add the versions of a copy of SOURCE that carries elements in scalars.  */
static void
add_forwarded (region_entry &entry, const region &source, bool reports)
{
  region copy = copy_region (source);
  within (copy.function, [&] {
    tree past;
    {
      study before (copy);
      statements ask = statements_of (before.model);
      forwardings plan = find_forwardings (before.scheduler, &ask);
      entry.test_aliases (before.model);
      past = entry.begin_provided (before.model, plan.guard);
      apply_forwardings (before.model, plan);
    }
    study after (copy);
    add_versions (entry, after, reports);
    entry.end_provided (past);
  });
}

void
add_versions (region_entry &entry, study &subject, bool reports)
{
  if (add_skewed (entry, subject))
    return add_launches (entry, subject, reports);
  statements ask = statements_of (subject.model);
  if (find_forwardings (subject.scheduler, &ask).count)
    {
      add_forwarded (entry, subject.model.source, reports);
      return add_launches (entry, subject, false);
    }
  reshaping done = {};
  if (may_gain_by_reshaping (subject.model, subject.scheduler))
    done = add_reshaped (entry, subject.model.source, false, reports);
  if (!done.distribution_count || done.guard)
    add_launches (entry, subject, reports && !done.distribution_count);
}

/* SUBJECT is SOURCE, or a copy of it.  */
static temporary_plan
find_dead_temporaries (study &subject, const region &source)
{
  return find_temporaries (
      subject.model, subject.scheduler, [&] (size_t index, bool reads_first) {
        return alias_is_live (source, index,
                              [&] (const region &other, size_t place) {
                                return other.fallback != source.fallback
                                           ? use_by_region (other, place)
                                       : reads_first ? USE_READS
                                                     : USE_WRITES_FIRST;
                              })
                   .kind
               == ALIAS_NO;
      });
}

/* Add the versions of a copy of SOURCE whose loops have their own temporaries.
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
      temporary_plan plan = find_dead_temporaries (before, source);
      is_sure = !plan.guard;
      entry.test_aliases (before.model);
      past = entry.begin_provided (before.model, plan.guard);
      privatise (before.model, plan, &copy);
    }
    finish_editing ();
    remove_unused_values (cfun);
    calculate_dominance_info (CDI_DOMINATORS);
    study after (copy);
    add_versions (entry, after, true);
    entry.end_provided (past);
  });
  return is_sure;
}

/* Like within, but FUNCTION may be the current one already.  */
static void
enter (tree function, const std::function<void ()> &body)
{
  if (function == cfun->decl)
    body ();
  else
    within (function, body);
}

/* Return whether some have temporaries of their own.  */
static bool
add_all_versions (region_entry &entry, study &plain)
{
  const region &source = plain.model.source;
  bool has_temporaries
      = !has_fixed_shape (plain.model) && optimisation_enabled ("temporaries")
        && !find_dead_temporaries (plain, source).temporaries.empty ();
  if (!has_temporaries || !add_privatised (entry, source))
    add_versions (entry, plain, !has_temporaries);
  return has_temporaries;
}

/* Add the version for a test of aliases that fails.  */
static void
add_last_resort (region_entry &entry, const region &safe)
{
  region plain = safe;
  plain.is_last_resort = true;
  entry.begin_unassuming ();
  enter (safe.function, [&] {
    study subject (plain);
    add_launches (entry, subject, false);
  });
}

lowered_region
lower_region (const region &source, const region &safe)
{
  region_entry entry (source);
  study plain (source);
  if (plain.model.alias_guard () == expr_constant (plain.model.abstract, 0))
    {
      enter (safe.function, [&] {
        study cautious (safe);
        add_all_versions (entry, cautious);
      });
      return finish_region (entry);
    }
  bool has_temporaries = add_all_versions (entry, plain);
  if (entry.has_tested_aliases ())
    add_last_resort (entry, safe);
  note_construct (plain.model, plain.scheduler, !has_temporaries);
  return finish_region (entry);
}
