/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Change a region's loops before they are scheduled: fuse neighbouring nests,
   or distribute one.

   This is done to a copy of the region, which is right only where a guard
   holds.  The launcher tests that first, on the host's addresses.  */

#ifndef ACCPLUG_TRANSFORM_RESHAPE_H
#define ACCPLUG_TRANSFORM_RESHAPE_H

#include "extract/region-model.h"
#include "schedule/plan.h"

/* Nests of DEPTH loops, in order, that become one.  */
struct fusion
{
  std::vector<int> nests;
  int depth;
};

/* A loop that becomes several: for each, the statements that it keeps.  */
struct distribution
{
  int loop;
  std::vector<std::set<gimple *>> parts;
};

struct reshaping
{
  std::vector<fusion> fusions;
  std::vector<distribution> distributions;
  const expr *guard = NULL; /* Null if it always holds.  */

  bool
  is_empty () const
  {
    return fusions.empty () && distributions.empty ();
  }
};

/* reshape.cc  */
/* Whether the program can tell how gangs run the loops as they were written. */
bool has_fixed_shape (const region_model &model);
/* Whether a copy of MODEL's region is worth making.  */
bool may_gain_by_reshaping (region_model &model, schedule *scheduler);
/* A copy of SOURCE's function, which is the current one.  */
region copy_region (const region &source);
reshaping plan_reshaping (region_model &model, schedule *scheduler);
/* MODEL describes the current function no longer.  */
void apply_reshaping (region_model &model, const reshaping &);
/* Make the current function fit to be studied again.  */
void renew_after_editing ();
/* Whether the launcher can know GUARD before it maps any data.  */
bool is_known_first (const region_model &model, const expr *guard);
/* Whether each run of LOOP is a launch, or several.  */
bool is_launched (const region_model &model, schedule *scheduler, int loop);

/* fuse.cc  */
/* Whether all the work of the DEPTH loops from TOP is in the innermost.  */
bool is_tight_nest (region_model &model, int top, int depth);
/* Whether the statements let the last of GROUP's nests join the others.  */
bool may_join (region_model &model, const fusion &group);
void find_fusions (region_model &model, schedule *scheduler, reshaping *);
void fuse (region_model &model, const fusion &);

/* distribution.cc  */
bool may_distribute (region_model &model, schedule *scheduler, int loop);
void find_distributions (region_model &model, schedule *scheduler, reshaping *);

/* distribute.cc  */
/* Make later statements load what a store has written, rather than reuse its
   value, so that they can go to a loop of their own.  */
void reload_stored_values (region_model &model, int loop);
void distribute (region_model &model, const distribution &);

#endif
