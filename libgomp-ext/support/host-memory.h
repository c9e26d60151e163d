/* What can be learnt about a host address without faulting on it.  */

#ifndef ACCPLUG_SUPPORT_HOST_MEMORY_H
#define ACCPLUG_SUPPORT_HOST_MEMORY_H

#include "support/range-map.h"

/* Whether RANGE lies in this thread's live stack, the program's static data or
   the main heap.  This makes no system call.  */
bool host_is_ordinary (struct range range);

/* Whether RANGE lies in the program's constants.  */
bool host_is_constant (struct range range);

/* The memory from which the C library's malloc cuts small blocks.  */
struct range host_heap (void);

/* Copy FROM to VALUE, and return whether it could be read.  */
bool host_read (void *value, struct range from);

/* The part of RANGE that can be read and that lies next to ANCHOR, or else
   its largest such part.  */
struct range host_readable_part (struct range range, const char *anchor);

/* The static data, or the stack above FLOOR, if it holds ADDRESS: more than the
   object at ADDRESS, but all of it.  Else empty.  */
struct range host_enclosure (const char *address, char *floor);

#endif
