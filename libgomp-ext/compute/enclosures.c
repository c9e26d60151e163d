/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Ask the kernel once for each stretch of the host's address space.

   Each word around a table of unknown length is tried as a pointer.  There may
   be millions of them, and they lead to few stretches.  */

#include "compute/enclosures.h"
#include "support/checked.h"
#include "support/heap.h"
#include "support/host-memory.h"

#include <stdlib.h>

struct stretch
{
  struct range range;
  bool is_gap;
};

static const struct stretch *
known_stretch (const struct frame *frame, const char *address)
{
  return range_map_any (&frame->enclosures, range_of (address, 1));
}

static void
remember (struct frame *frame, struct range range, bool is_gap)
{
  if (!range.bytes)
    return;
  struct stretch *stretch;
  while ((stretch = range_map_any (&frame->enclosures, range)))
    {
      range_map_remove (&frame->enclosures, &stretch->range);
      free (stretch);
    }
  stretch = checked_malloc (sizeof *stretch);
  *stretch = (struct stretch){ range, is_gap };
  range_map_insert (&frame->enclosures, &stretch->range);
}

struct range
frame_enclosure (struct frame *frame, const char *address)
{
  const struct stretch *known = known_stretch (frame, address);
  if (known)
    return known->is_gap ? (struct range){ 0 } : known->range;
  struct range found = host_enclosure (address, (char *)frame);
  remember (frame, found.bytes ? found : host_gap (address), !found.bytes);
  return found;
}

bool
frame_knows_readable (const struct frame *frame, struct range range)
{
  const struct stretch *known = known_stretch (frame, range.start);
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
  const struct stretch *known = known_stretch (frame, range.start);
  return known && known->is_gap && range_holds (known->range, range);
}
