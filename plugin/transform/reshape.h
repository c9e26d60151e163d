/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry out what schedule/rewrites.h decides about a region's loops, and answer
   its questions about their statements.  */

#ifndef ACCPLUG_TRANSFORM_RESHAPE_H
#define ACCPLUG_TRANSFORM_RESHAPE_H

#include "extract/region-model.h"
#include "schedule/rewrites.h"

/* questions.cc  */
statements statements_of (region_model &model);
/* Whether the program can tell how gangs run the loops as they were written. */
bool has_fixed_shape (const region_model &model);

/* reshape.cc  */
/* Whether a copy of MODEL's region is worth making.  */
bool may_gain_by_reshaping (region_model &model, schedule *scheduler);
/* A copy of SOURCE's function, which is the current one.  */
region copy_region (const region &source);
/* MODEL describes the current function no longer.  */
void apply_reshaping (region_model &model, const reshaping &);
/* Make the current function fit to be studied again.  */
void renew_after_editing ();

/* forwarding.cc.  MODEL describes the current function no longer.  */
void apply_forwardings (region_model &model, const forwardings &plan);

/* fuse.cc  */
bool is_tight_nest (region_model &model, int top, int depth);
bool may_join (region_model &model, nest_group group, bool moves_frees);
void fuse (region_model &model, nest_group group);

/* contraction.cc.  MODEL describes the current function no longer.  */
void contract_arrays (region_model &model);

/* slices.cc  */
using statement_set = std::set<gimple *>;
/* The statements that each part of CUT keeps.  */
std::vector<statement_set> parts_of (region_model &model, distribution cut);
bool slice_loop (region_model &model, int loop, int first, int end,
                 char *is_needed);
bool may_cut (region_model &model, distribution cut);

/* distribute.cc  */
/* Make later statements load what a store has written, rather than reuse its
   value, so that they can go to a loop of their own.  */
void reload_stored_values (region_model &model, int loop);
void distribute (region_model &model, int loop,
                 const std::vector<statement_set> &parts);

#endif
