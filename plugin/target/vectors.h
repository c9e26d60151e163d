/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lower GNU vectors, and the host's SSE and AVX instructions, to scalars.  */

#ifndef ACCPLUG_TARGET_VECTORS_H
#define ACCPLUG_TARGET_VECTORS_H

#include "gcc/compat.h"

/* Do so in cfun, and return whether it had any.  */
bool lower_vectors ();

/* The pass that does so in each region, for the analysis to see scalars.  */
unsigned lower_region_vectors (function *fn);

#endif
