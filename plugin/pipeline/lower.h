/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The interprocedural passes on either side of GCC's early optimisations.  */

#ifndef ACCPLUG_PIPELINE_LOWER_H
#define ACCPLUG_PIPELINE_LOWER_H

/* Before: have each region's callees inlined into it.  */
unsigned prepare_regions ();
/* After: model, plan and lower each region.  */
unsigned lower_regions ();

#endif
