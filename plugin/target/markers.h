/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replace the markers in code that runs sequentially.  */

#ifndef ACCPLUG_TARGET_MARKERS_H
#define ACCPLUG_TARGET_MARKERS_H

#include "gcc/compat.h"

/* Leave FUNCTION, which is in SSA form, as plain code for TARGET; 0 is the
   host.  */
void lower_markers (cgraph_node *function, unsigned target);

/* The same, but its atomic additions stay, as they depend on the target.  */
void lower_clause_markers (cgraph_node *function);

#endif
