/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Work out only once each stretch of the host's address space.

   Each word around a table of unknown length is tried as a pointer.  There may
   be millions of them, and they lead to few stretches.  */

#include "compute/enclosures.h"
#include "support/checked.h"
#include "support/heap.h"
#include "support/host-memory.h"

#include <stdlib.h>

static const struct host_stretch *
known_stretch (const struct frame *frame, const char *address)
{
  return range_map_any (&frame->enclosures, range_of (address, 1));
}

static void
remember (struct frame *frame, struct host_stretch found)
{
  struct range range = found.range;
  if (!range.bytes)
    return;
  struct host_stretch *stretch;
  while ((stretch = range_map_any (&frame->enclosures, range)))
    {
      range_map_remove (&frame->enclosures, &stretch->range);
      free (stretch);
    }
  stretch = checked_malloc (sizeof *stretch);
  *stretch = found;
  range_map_insert (&frame->enclosures, &stretch->range);
}

struct range
frame_enclosure (struct frame *frame, const char *address)
{
  const struct host_stretch *known = known_stretch (frame, address);
  struct host_stretch found
      = known ? *known
              : host_enclosure (&frame->layout, address, (char *)frame);
  if (!known)
    remember (frame, found);
  return found.is_gap ? (struct range){ 0 } : found.range;
}

bool
frame_knows_readable (const struct frame *frame, struct range range)
{
  const struct host_stretch *known = known_stretch (frame, range.start);
  return known && !known->is_gap && range_holds (known->range, range);
}

bool
frame_finds_nothing (struct frame *frame, struct range range)
{
  char byte;
  /* Listing memory pays only in a region that has data of unknown length.  */
  if (!frame->enclosures.tree)
    return range.bytes == 1 && !host_read (&byte, range);
  frame_enclosure (frame, range.start);
  const struct host_stretch *known = known_stretch (frame, range.start);
  return known && known->is_gap && range_holds (known->range, range);
}
