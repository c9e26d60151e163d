/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Leave out of a host loop the transfers that nothing can observe.

   The loop runs with the runtime's transfer cache on.  Each of its accesses to
   memory that the cache might hold is announced first, and the cache is off
   during code whose accesses are not known.  */

#ifndef ACCPLUG_TRANSFORM_TRANSFERS_H
#define ACCPLUG_TRANSFORM_TRANSFERS_H

#include "ir/region.h"

/* On a function that does nothing but run launchers.  Its value is whether they
   may copy data that no clause names.  */
const char *const STEPS_ATTRIBUTE = "accplug steps";

/* LAUNCHERS has each launcher, and whether it may copy data that no clause
   names.  REPORT gets the place of each such loop.  */
void cache_transfers (const std::map<tree, bool> &launchers,
                      const std::function<void (location_t)> &report);

/* What LAUNCHERS is to say of SOURCE.  */
bool may_copy_implicitly (const region &source);

#endif
