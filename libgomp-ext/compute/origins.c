/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Device addresses in order, built when they are first asked for.  */

#include "compute/origins.h"
#include "support/checked.h"
#include "compute/implicit.h"
#include "support/host-memory.h"

#include <stdlib.h>

struct origin
{
  struct range device;
  char *host;
};

struct origins
{
  struct range_map pointers, blocks;
  bool has_blocks;
};

static struct origins *
origins_of (struct frame *frame)
{
  if (!frame->origins)
    frame->origins = checked_calloc (1, sizeof *frame->origins);
  return frame->origins;
}

static void
add_origin (struct range_map *map, struct origin origin)
{
  if (!origin.device.bytes || range_map_any (map, origin.device))
    return;
  struct origin *kept = checked_malloc (sizeof origin);
  *kept = origin;
  range_map_insert (map, &kept->device);
}

void
origin_note (struct frame *frame, const char *device, char *host)
{
  add_origin (&origins_of (frame)->pointers,
              (struct origin){ range_of (device, 1), host });
}

char *
origin_in_copies (struct frame *frame, const char *pointer)
{
  struct origins *all = origins_of (frame);
  for (struct implicit_copy *copy = all->has_blocks ? NULL : frame->copies;
       copy; copy = copy->next)
    add_origin (&all->blocks,
                (struct origin){ range_of (copy->device, copy->host.bytes),
                                 copy->host.start });
  all->has_blocks = true;
  const struct origin *found
      = range_map_any (&all->blocks, range_of (pointer, 1));
  /* It may be an array's end, unless other data starts there.  */
  if (!found
      && (found = range_map_any (&all->blocks, range_of (pointer - 1, 1)))
      && present_find_device (frame->action.device, pointer))
    return NULL;
  return found ? found->host + (pointer - found->device.start) : NULL;
}

char *
origin_of (struct frame *frame, char *pointer)
{
  if ((uintptr_t)pointer <= UINT32_MAX || (uintptr_t)pointer >= ADDRESS_LIMIT)
    return pointer;
  for (const struct accplug_root *base = frame->bases;
       base < frame->bases + frame->base_count; base++)
    if (pointer == base->device)
      return base->base;
  const struct origin *found
      = range_map_any (&origins_of (frame)->pointers, range_of (pointer, 1));
  char *host = found ? found->host : origin_in_copies (frame, pointer);
  if (host)
    return host;
  struct mapping *mapping = present_find_device (frame->action.device, pointer);
  if (!mapping) /* It may be an array's end.  */
    mapping = present_find_device (frame->action.device, pointer - 1);
  return mapping && !mapping->escaped
             ? mapping->host.start + (pointer - mapping->device)
             : pointer;
}

char *
accplug_host_address (struct accplug_frame *space, char *pointer)
{
  struct frame *frame = frame_of (space);
  return frame_shares_memory (frame) ? pointer : origin_of (frame, pointer);
}

void
origins_free (struct frame *frame)
{
  range_map_clear (&frame->origins->pointers, free);
  range_map_clear (&frame->origins->blocks, free);
  free (frame->origins);
}
