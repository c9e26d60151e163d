/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Move present bytes into and out of an implicit copy, by way of the host.  */

#include "compute/gather.h"
#include "support/checked.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

static void
read_part (struct action *action, struct mapping *mapping, struct range part,
           char *bytes)
{
  transfer_read (action, mapping->name, bytes,
                 mapping_address (action, mapping, part.start), part.bytes);
}

void
gather_present (struct action *action, struct range host, char *image)
{
  const struct range_map *ranges = present_ranges (action->device);
  for (struct mapping *mapping = range_map_first (ranges, host); mapping;
       mapping = range_map_next (ranges, host, &mapping->host))
    {
      struct range part = range_intersection (mapping->host, host);
      read_part (action, mapping, part, image + (part.start - host.start));
    }
}

void
scatter_present (struct action *action, struct range host, char *before,
                 const char *after)
{
  const struct range_map *ranges = present_ranges (action->device);
  for (struct mapping *mapping = range_map_first (ranges, host); mapping;
       mapping = range_map_next (ranges, host, &mapping->host))
    {
      struct range part = range_intersection (mapping->host, host);
      char *old = before + (part.start - host.start);
      const char *fresh = after + (part.start - host.start);
      if (memcmp (old, fresh, part.bytes) == 0)
        continue;
      /* Another base may have written its other bytes in place.  */
      char *merged = checked_malloc (part.bytes);
      read_part (action, mapping, part, merged);
      for (size_t index = 0; index < part.bytes; index++)
        if (old[index] != fresh[index])
          merged[index] = old[index] = fresh[index];
      mapping_note_use (mapping);
      mapping_store (action, mapping->name, mapping, part, merged);
      free (merged);
    }
}
