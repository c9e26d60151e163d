/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the host knows of a mapping's device memory, so that reading a scalar or
   a descriptor for a launch needs neither a transfer nor a wait.

   Bytes are known from an upload or a read until something may change them.
   Everything here needs the device's lock.  */

#ifndef ACCPLUG_DATA_HOST_CACHE_H
#define ACCPLUG_DATA_HOST_CACHE_H

#include "data/present.h"

/* If all PART is known, copy it to VALUE.  */
bool host_cache_read (struct device *device, struct mapping *mapping,
                      struct range part, void *value);

/* The action has read BYTES from the device's copy of PART.  */
void host_cache_learn (const struct action *action, struct mapping *mapping,
                       struct range part, const void *bytes);

/* The action's work stores BYTES in PART; or, for the second, anything.  */
void host_cache_write (const struct action *action, struct mapping *mapping,
                       struct range part, const void *bytes);
void host_cache_forget (const struct action *action, struct mapping *mapping,
                        struct range part);
void host_cache_free (struct mapping *mapping);

/* Like host_cache_forget, for what a region's own code writes.  */
void host_cache_forget_values (const struct action *action,
                               struct mapping *mapping, struct range part);

/* Its work may write any mapping to which device code may hold a pointer.  */
void host_cache_forget_reachable (const struct action *action);

#endif
