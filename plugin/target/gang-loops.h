/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gang loops of a routine that is called, and not inlined.  */

#ifndef ACCPLUG_TARGET_GANG_LOOPS_H
#define ACCPLUG_TARGET_GANG_LOOPS_H

#include "gcc/compat.h"

/* Every gang calls FUNCTION, so leave its gang loops to the first.  Call this
   while it still has its markers.  */
void confine_gang_loops (cgraph_node *function, unsigned target);

#endif
