/* What can be learnt about the blocks of the C library's malloc.  */

#ifndef ACCPLUG_SUPPORT_HEAP_H
#define ACCPLUG_SUPPORT_HEAP_H

#include "support/range-map.h"

/* Whether RANGE is writable static data, or starts a large block of
   malloc's.  */
bool host_has_own_pages (struct range range);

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

#endif
