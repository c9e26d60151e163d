/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a plan on a lattice must know of a nest's statements.  */

#ifndef ACCPLUG_TRANSFORM_POINTS_H
#define ACCPLUG_TRANSFORM_POINTS_H

#include "schedule/skew.h"
#include "transform/reshape.h"

/* Whether any iteration of the DEPTH loops from TOP can run by itself.  */
bool has_movable_points (region_model &model, int top, int depth);

/* For each access, whether each iteration of its loop makes it; or for a store,
   one like it on another branch.  */
std::vector<char> sure_accesses (region_model &model);

/* The nests of MODEL that run as wavefronts.  */
std::vector<wavefront> find_wavefronts (region_model &model,
                                        schedule *scheduler);

#endif
