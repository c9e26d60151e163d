/* What can be learnt about a host address without faulting on it.  */

#ifndef ACCPLUG_HOST_MEMORY_H
#define ACCPLUG_HOST_MEMORY_H

#include "range-map.h"

/* Whether RANGE lies in this thread's live stack, the program's static data or
   the main heap.  This makes no system call.  */
bool host_is_ordinary (struct range range);

/* Whether RANGE lies in the program's constants.  */
bool host_is_constant (struct range range);

/* The memory from which the C library's malloc cuts small blocks.  */
struct range host_heap (void);

/* Whether RANGE is writable static data, or starts a large block of malloc's.
 */
bool host_has_own_pages (struct range range);

/* Copy FROM to VALUE, and return whether it could be read.  */
bool host_read (void *value, struct range from);

/* The part of RANGE that can be read and that lies next to ANCHOR, or else
   its largest such part.  */
struct range host_readable_part (struct range range, const char *anchor);

/* The block of the C library's malloc that holds ADDRESS; empty if there is
   none, or if that is not certain.  */
struct range host_allocation (const char *address);

/* For many such questions in a row.  It starts as zeros, and its user frees
   BLOCKS.  */
struct heap_index
{
  struct range extent;  /* The heap that was walked last.  */
  struct range *blocks; /* By rising address.  */
  size_t count;
  struct range last; /* The last answer.  */
};

struct range heap_index_find (struct heap_index *index, const char *address);

/* The static data, or the stack above FLOOR, if it holds ADDRESS: more than the
   object at ADDRESS, but all of it.  Else empty.  */
struct range host_enclosure (const char *address, char *floor);

#endif
