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

/* An odd number, so that a pass reads one array and stores another.  */
const int BLOCKED_STEPS = 3;

/* MODEL is that many steps of a time loop, in which two nests take turns, and
   one more step will follow.  Return its groups, if all of them gain.  */
std::vector<recomputation> find_time_blocks (region_model &model,
                                             schedule *scheduler);

/* The bases that PLAN's nests write, and that it does not store.  */
std::set<int> vanished_bases (const region_model &model,
                              const recomputation &plan);

#endif
