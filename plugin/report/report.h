/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the user what was decided about a region.  */

#ifndef ACCPLUG_REPORT_REPORT_H
#define ACCPLUG_REPORT_REPORT_H

#include "codegen/prologue.h"
#include "schedule/plan.h"

/* What became of a region.  */
struct lowering
{
  region_model &model;
  const std::vector<const kernel_plan *> &plans;
  const std::vector<mapped_base> &mapped;
};

/* The notes of -fplugin-arg-accplug-info, and the warning for a kernels nest
   with no parallel loop.  */
void report_region (const lowering &built, schedule *scheduler);
/* The notes on the loops of a routine's cooperative version.  */
void report_routine (const lowering &built, schedule *scheduler);

/* The plan that best shows how LOOP runs in parallel, or null.  */
const kernel_plan *plan_for (const lowering &built, int loop);
/* Whether LOOP is one that GCC made of an atomic update.  */
bool is_retry_loop (const region_model &model, int loop);

/* reasons.cc  */
std::string obstacle_text (region_model &model, schedule *scheduler, int loop);
std::string access_text (region_model &model, int access);
/* The user's name for a scalar that a loop carries; empty if it has none.  */
std::string scalar_name (region_model &model, tree name,
                         const std::set<tree> &others = {});

/* warnings.cc  */
void warn_about_region (const lowering &built, schedule *scheduler);

/* remarks.cc.  Clauses that follow the rest of the note on LOOP.  */
std::string optimisation_remarks (const lowering &built, int loop);

struct reshaping;
void report_cached_transfers (location_t loop);
void report_reshaping (const region_model &model, const reshaping &plan);

/* report-data.cc  */
void report_data (const lowering &built);
struct recomputation;
void report_recomputation (const region_model &model, const recomputation &plan,
                           const std::set<int> &vanished);
void report_time_blocks (const region_model &model, const recomputation &plan,
                         int steps);

/* LOCATION, or where the macro that holds it is used.  */
location_t place_of_use (location_t location);

#endif
