/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build the cooperative version of gang, worker and vector routines; see
 * abi-image.h.  */

#ifndef ACCPLUG_CODEGEN_HOST_ROUTINES_H
#define ACCPLUG_CODEGEN_HOST_ROUTINES_H

#include "codegen/host/entry.h"
#include "schedule/plan.h"

/* The cooperative version, for each of TARGETS that gains by it, of the
   prepared FUNCTION, which shares LEVELS.  It is named after NAME, and still
   has to be fitted.  */
std::vector<built_kernel> lower_routine (cgraph_node *function, unsigned levels,
                                         unsigned targets, const char *name);

#endif
