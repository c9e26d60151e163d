/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep a region's shared scalars in registers, so that its loops show their
   reductions and temporaries.  This is done to a copy; the host fallback keeps
   them in memory.  */

#ifndef ACCPLUG_TRANSFORM_PROMOTION_H
#define ACCPLUG_TRANSFORM_PROMOTION_H

#include "ir/region.h"

/* Before GCC's early passes: give SOURCE a function beside its fallback, with
   every scalar promoted that might be.  */
void promote_all (region *source);

/* After them: make that function again without the scalars that turn out to
   have an alias which no test can rule out.  No model may be alive.  Return
   whether some that are left need a test.  */
bool settle_promotions (region *source);

/* Once the kernels are built: let GCC drop those functions.  */
void release_promoted_copies ();

#endif
