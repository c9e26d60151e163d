/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Bound an object with no knowledge of the allocator.

   No object reaches across a change in the kind of its pages, nor across a
   fence: a block from malloc that the runtime keeps for just that purpose.  */

#include "support/heap.h"
#include "support/checked.h"
#include "support/host-memory.h"

#include <pthread.h>
#include <stdlib.h>

/* Too large for most holes among the program's blocks, yet cut from the same
   memory as they are.  */
#define FENCE_BYTES 32768
/* A fence is worth keeping if it cuts this much from an enclosure.  */
#define LEAST_CUT (4 * (size_t)FENCE_BYTES)
/* So is one that closes the heap's end, but each may keep memory from reuse. */
#define MOST_END_FENCES 64
#define MOST_TRIES 16

static struct range_map fences;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* A fence starts with its own range.  */
static void
keep_fence (struct range *fence)
{
  *fence = range_of (fence, FENCE_BYTES);
  range_map_insert (&fences, fence);
}

void
heap_add_fence (void)
{
  pthread_mutex_lock (&lock);
  keep_fence (checked_malloc (FENCE_BYTES));
  pthread_mutex_unlock (&lock);
}

static struct range
between_fences (struct range range, char *address)
{
  struct range *below
      = range_map_last (&fences, range_between (range.start, address));
  struct range *above
      = range_map_first (&fences, range_between (address, range_end (range)));
  return range_between (below ? range_end (*below) : range.start,
                        above ? above->start : range_end (range));
}

/* RANGE, less what lies above a new fence above ADDRESS.  An allocator may hold
   far more than it has given out, and the runtime's own buffers come next.  The
   first blocks may come from holes elsewhere.  */
static struct range
cut_unused (struct range range, const char *address)
{
  static unsigned end_fences;
  void *spare[MOST_TRIES];
  unsigned tries = 0;
  bool is_open = range_end (range) == range_end (host_heap ())
                 && end_fences < MOST_END_FENCES;
  while (tries < MOST_TRIES)
    {
      char *start = checked_malloc (FENCE_BYTES);
      if (start > address
          && range_holds (range, range_of (start, is_open ? 1 : LEAST_CUT)))
        {
          keep_fence ((struct range *)start);
          end_fences += is_open;
          range = range_between (range.start, start);
          break;
        }
      spare[tries++] = start;
      if (!is_open)
        break;
    }
  while (tries)
    free (spare[--tries]);
  return range;
}

struct host_stretch
host_enclosure (struct host_layout **layout, const char *address, char *floor)
{
  struct range byte = range_of (address, 1);
  struct range range = host_stack_or_segment (address, floor);
  if (range.bytes)
    return (struct host_stretch){ range, false };
  struct host_stretch pages = range_holds (host_heap (), byte)
                                  ? (struct host_stretch){ host_heap (), false }
                                  : host_stretch (layout, address);
  if (pages.is_gap)
    return pages;
  pthread_mutex_lock (&lock);
  range = between_fences (pages.range, byte.start);
  range = cut_unused (range, address);
  pthread_mutex_unlock (&lock);
  return (struct host_stretch){ range_holds (range, byte) ? range
                                                          : (struct range){ 0 },
                                false };
}
