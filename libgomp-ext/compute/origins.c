/* Device addresses in order, built when they are first asked for.  */

#include "compute/origins.h"
#include "support/checked.h"
#include "compute/implicit.h"

#include <stdlib.h>

struct origin
{
  struct range device;
  char *host;
  struct mapping *mapping; /* Null for a copy of the frame's own.  */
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
              (struct origin){ range_of (device, 1), host, NULL });
}

static const struct origin *
find_block (struct frame *frame, const char *address)
{
  struct origins *all = origins_of (frame);
  if (!all->has_blocks)
    {
      for (struct implicit_copy *copy = frame->copies; copy; copy = copy->next)
        add_origin (&all->blocks,
                    (struct origin){ range_of (copy->device, copy->host.bytes),
                                     copy->host.start, NULL });
      for (struct mapping *each = present_list (frame->action.device); each;
           each = each->next)
        add_origin (&all->blocks,
                    (struct origin){ range_of (each->device, each->host.bytes),
                                     each->host.start, each });
      all->has_blocks = true;
    }
  return range_map_any (&all->blocks, range_of (address, 1));
}

char *
origin_of (struct frame *frame, char *pointer)
{
  if (!pointer)
    return NULL;
  for (const struct accplug_root *base = frame->bases;
       base < frame->bases + frame->base_count; base++)
    if (pointer == base->device)
      return base->base;
  const struct origin *found
      = range_map_any (&origins_of (frame)->pointers, range_of (pointer, 1));
  if (!found)
    found = find_block (frame, pointer);
  if (!found) /* It may be an array's end.  */
    found = find_block (frame, pointer - 1);
  return found && !(found->mapping && found->mapping->escaped)
             ? found->host + (pointer - found->device.start)
             : pointer;
}

char *
accplug_host_address (struct accplug_frame *space, char *pointer)
{
  struct frame *frame = frame_of (space);
  return frame_shares_memory (frame) ? pointer : origin_of (frame, pointer);
}

struct mapping *
origin_mapping (struct frame *frame, const char *address)
{
  const struct origin *found = find_block (frame, address);
  return found ? found->mapping : NULL;
}

void
origins_free (struct frame *frame)
{
  range_map_clear (&frame->origins->pointers, free);
  range_map_clear (&frame->origins->blocks, free);
  free (frame->origins);
}
