/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The bytes that some accesses to one base touch.  */

#ifndef ACCPLUG_ANALYSIS_FOOTPRINT_H
#define ACCPLUG_ANALYSIS_FOOTPRINT_H

#include "analysis/analysis.h"

/* The footprint, but for OVERWRITTEN, that the COUNT ACCESSES leave in one
   execution of SCOPE.  */
struct footprint footprint_of (struct model *model, const int *accesses,
                               int count, int scope);

#endif
