/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose and build the versions in which a region can run: as it was written,
   and reshaped where that is right.  */

#ifndef ACCPLUG_PIPELINE_VERSIONS_H
#define ACCPLUG_PIPELINE_VERSIONS_H

#include "codegen/host/entry.h"
#include "codegen/host/explain.h"
#include "transform/reshape.h"

/* What outlives a region's model.  */
struct lowered_region
{
  tree fallback, launcher, descriptor;
  std::vector<built_kernel> kernels;
  bool may_copy; /* Data that no clause names.  */
};

/* SOURCE's function is the current one.  SAFE is the same region, but assumes
   nothing of aliases.  */
lowered_region lower_region (const region &source, const region &safe);

/* Add the version that SOURCE has once it is reshaped, if that comes to
   anything; return what was done.  IS_MERGED if it stands for several
   constructs.  */
reshaping add_reshaped (region_entry &entry, const region &source,
                        bool is_merged, bool reports);
/* Add SUBJECT as it is, and before that reshaped.  */
void add_versions (region_entry &entry, study &subject, bool reports);
lowered_region finish_region (region_entry &entry);
/* Say that GROUP's nests join its first, in the way KIND.  */
void report_fusion (const region_model &model, rewrite_note kind,
                    nest_group group);

/* runs.cc.  Add to *LOWERED the regions made of its neighbouring constructs. */
void lower_neighbours (std::vector<lowered_region> *lowered);

#endif
