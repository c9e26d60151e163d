/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make private, as a clause would, the variables of the function around a
   region that its loops use only as scratch space, and that nothing reads
   afterwards.  */

#ifndef ACCPLUG_TRANSFORM_TEMPORARIES_H
#define ACCPLUG_TRANSFORM_TEMPORARIES_H

#include "extract/region-model.h"
#include "schedule/plan.h"

struct temporary
{
  std::vector<int> bases; /* One, or the members of a record.  */
  const region_param *param;
  tree type;              /* Null if its size is known only at run time...  */
  tree low, bytes;        /* ...as these invariants.  */
  std::vector<int> loops; /* Each iteration of these gets a copy.  */
};

struct temporary_plan
{
  std::vector<temporary> temporaries;
  const expr *guard = NULL; /* It is right only where this holds.  */
};

/* Those of MODEL.  IS_DEAD tells whether nothing reads what a parameter leads
   to after the region, given whether the region itself may read it first.  */
temporary_plan
find_temporaries (region_model &model, schedule *scheduler,
                  const std::function<bool (size_t, bool)> &is_dead);

/* What SOURCE does with the data of its parameter INDEX.  */
parameter_use use_by_region (const region &source, size_t index);
/* For each described base, the parameter whose data it is, if MODEL's accesses
   to the base are all that touch that; else -1.  */
std::vector<int> sole_parameters (region_model &model);

/* Carry out PLAN in COPY, whose MODEL this outdates.  */
void privatise (region_model &model, const temporary_plan &plan, region *copy);

#endif
