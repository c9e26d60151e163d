/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tidy a region's function so that its model shows what the user meant.  Each
   change keeps the sequential meaning.  */

#ifndef ACCPLUG_TRANSFORM_PREPARE_H
#define ACCPLUG_TRANSFORM_PREPARE_H

#include "ir/region.h"

/* Before the early passes: let constructs meet across calls.  */
void inline_wrappers ();

/* An early pass, after inlining: get scalars and descriptors out of memory.  */
unsigned expose_scalars (function *);

/* An early pass, after GCC has made choices of branches.  */
unsigned restore_branches (function *);

/* Unroll the loops of OUTLINED that only walk short temporary arrays.  */
void unroll_temporary_loops (const region &outlined);

/* Drop the results of the current function, OUTLINED's, that nobody reads.  */
void drop_unused_results (const region &outlined);

/* The same for its loads that only repeat others.  */
void merge_repeated_loads (const region &outlined);

/* Have it load the pointers that it takes out of copied bytes.  */
void load_copied_pointers (const region &outlined);

void remove_unused_values (function *);

#endif
