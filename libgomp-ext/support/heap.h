/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How far an object of the program's can reach, whatever allocated it.  */

#ifndef ACCPLUG_SUPPORT_HEAP_H
#define ACCPLUG_SUPPORT_HEAP_H

#include "support/range-map.h"

/* Memory that holds all of the object at ADDRESS, and as a rule much more.  It
   is empty if ADDRESS cannot be read.  The program has nothing on this thread's
   stack below FLOOR.  */
struct range host_enclosure (const char *address, char *floor);

/* Part what the program has allocated so far from what is allocated next.  */
void heap_add_fence (void);

#endif
