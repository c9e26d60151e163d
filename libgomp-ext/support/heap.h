/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How far an object of the program's can reach, whatever allocated it.  */

#ifndef ACCPLUG_SUPPORT_HEAP_H
#define ACCPLUG_SUPPORT_HEAP_H

#include "support/host-memory.h"

/* Memory that holds all of the object at ADDRESS, and as a rule much more; or
   the gap in which ADDRESS lies.  It is empty in a fence.  LAYOUT is that of
   host_stretch.  The program has nothing on this thread's stack below FLOOR. */
struct host_stretch host_enclosure (struct host_layout **layout,
                                    const char *address, char *floor);

/* Part what the program has allocated so far from what is allocated next.  */
void heap_add_fence (void);

#endif
