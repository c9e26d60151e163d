/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What can be learnt about a host address without faulting on it.  */

#ifndef ACCPLUG_SUPPORT_HOST_MEMORY_H
#define ACCPLUG_SUPPORT_HOST_MEMORY_H

#include "support/range-map.h"

/* Every object lies between these.  */
#define LOWEST_ADDRESS 4096
#define ADDRESS_LIMIT (INT64_C (1) << 56)

/* Whether RANGE lies in this thread's live stack, the program's static data or
   the main heap.  This makes no system call.  */
bool host_is_ordinary (struct range range);

/* Whether RANGE lies in the program's constants.  */
bool host_is_constant (struct range range);

/* The main heap: the memory below the program's break.  */
struct range host_heap (void);

/* Copy FROM to VALUE, and return whether it could be read.  */
bool host_read (void *value, struct range from);

/* The part of RANGE that can be read and that lies next to ANCHOR, or else
   its largest such part.  */
struct range host_readable_part (struct range range, const char *anchor);

/* Whether all of RANGE can be read.  */
bool host_can_read (struct range range);

/* Copy FROM, which may hold more than the program's objects, to TO.  Pages that
   cannot be read are passed over, and no sanitizer objects.  */
void host_snapshot (char *to, struct range from);

/* Whether a sanitizer checks what the C library reads.  */
bool host_is_sanitized (void);

/* Whether ADDRESS is taken, but not for memory that the host can read.  So it
   is with a device's addresses.  */
bool host_is_reserved (const void *address);

/* The static data, or the stack above FLOOR, if it holds ADDRESS.  Else empty.
 */
struct range host_stack_or_segment (const char *address, char *floor);

/* Readable pages that allow the same kinds of access, or a gap between such. */
struct host_stretch
{
  struct range range;
  bool is_gap;
};

/* The stretch around ADDRESS.  The first call reads the kernel's list of memory
   into *LAYOUT, which starts null and which the caller frees.  */
struct host_layout;
struct host_stretch host_stretch (struct host_layout **layout,
                                  const char *address);

#endif
