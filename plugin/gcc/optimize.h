/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The optimisation options of the functions that the plugin makes.  */

#ifndef ACCPLUG_GCC_OPTIMIZE_H
#define ACCPLUG_GCC_OPTIMIZE_H

#include "gcc/compat.h"

/* The user's optimisation options followed by -O2, for TARGET's code; with
   TARGET 0, for the host fallback that the analysis reads.  */
tree device_optimization_node (unsigned target);

/* Finish FALLBACK, which the analysis has read, at -O1 if the user's level is
   no higher.  */
void optimise_as_user_asks (tree fallback);

/* Whether a GPU may add a product without rounding it first.  */
bool device_contracts ();

/* The options of a launcher, which is long and has little to gain.  */
tree launcher_optimization_node ();

/* Have each launcher leave GIMPLE as if at -O0.  The passes from there on take
   most of its time to compile, and save it little.  */
void launcher_passes_register ();

#endif
