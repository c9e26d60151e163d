/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the neighbouring nests that gain by being fused with recomputation.  */

#ifndef ACCPLUG_TRANSFORM_RECOMPUTE_H
#define ACCPLUG_TRANSFORM_RECOMPUTE_H

#include "schedule/recomputation.h"
#include "transform/reshape.h"

/* Whether MODEL has two neighbouring nests that might fuse.  */
bool may_recompute (region_model &model, schedule *scheduler);

/* The best groups of MODEL.  Nothing reads the data of the parameters DEAD once
   the region has ended.  */
std::vector<recomputation> find_recomputations (region_model &model,
                                                schedule *scheduler,
                                                const std::set<int> &dead);

/* The bases that PLAN's nests write, and that it does not store.  */
std::set<int> vanished_bases (const region_model &model,
                              const recomputation &plan);

#endif
