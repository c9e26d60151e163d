/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Known bytes, kept as a few short lines for each mapping.  */

#include "data/host-cache.h"
#include "support/checked.h"
#include "data/pointer-arrays.h"

#include <stdlib.h>
#include <string.h>

enum
{
  LINE_BYTES = 64,
  MOST_LINES = 128,
  LARGEST_KEPT = 2048
};

struct line
{
  size_t index;   /* Its offset in the mapping, in lines.  */
  uint64_t valid; /* A bit for each byte.  */
  char bytes[LINE_BYTES];
};

struct host_cache
{
  uint64_t epoch; /* The device's, when these lines were last right.  */
  unsigned count, capacity, next_victim;
  struct line lines[];
};

static struct range
line_range (const struct mapping *mapping, size_t index)
{
  return range_of (mapping->host.start + index * LINE_BYTES, LINE_BYTES);
}

/* The bits for the bytes of PART, which lies in LINE.  */
static uint64_t
byte_bits (struct range line, struct range part)
{
  return part.bytes ? (UINT64_MAX >> (LINE_BYTES - part.bytes))
                          << (part.start - line.start)
                    : 0;
}

static struct line *
find_line (struct host_cache *host_cache, size_t index)
{
  if (!host_cache)
    return NULL;
  /* An upload of the whole mapping leaves its lines in order.  */
  if (index < host_cache->count && host_cache->lines[index].index == index)
    return &host_cache->lines[index];
  for (unsigned slot = 0; slot < host_cache->count; slot++)
    if (host_cache->lines[slot].index == index)
      return &host_cache->lines[slot];
  return NULL;
}

static struct line *
add_line (struct device *device, struct mapping *mapping, size_t index)
{
  struct host_cache *host_cache = mapping->host_cache;
  if (!host_cache
      || (host_cache->count == host_cache->capacity
          && host_cache->count < MOST_LINES))
    {
      struct host_cache head
          = host_cache ? *host_cache : (struct host_cache){ 0 };
      head.epoch = device->epoch;
      head.capacity = host_cache ? 2 * head.capacity : 1;
      host_cache = mapping->host_cache = checked_realloc (
          host_cache,
          sizeof *host_cache + head.capacity * sizeof (struct line));
      *host_cache = head;
    }
  struct line *line
      = host_cache->count < host_cache->capacity
            ? &host_cache->lines[host_cache->count++]
            : &host_cache->lines[host_cache->next_victim++ % MOST_LINES];
  line->index = index;
  line->valid = 0;
  return line;
}

static void
drop_if_stale (struct device *device, struct mapping *mapping)
{
  struct host_cache *host_cache = mapping->host_cache;
  if (host_cache && host_cache->epoch != device->epoch)
    {
      if (mapping->reachable)
        host_cache->count = 0;
      host_cache->epoch = device->epoch;
    }
}

bool
host_cache_read (struct device *device, struct mapping *mapping,
                 struct range part, void *value)
{
  size_t offset = part.start - mapping->host.start;
  if (mapping->deferred)
    {
      memcpy (value, mapping->value + offset, part.bytes);
      return true;
    }
  drop_if_stale (device, mapping);
  for (size_t index = offset / LINE_BYTES;
       index * LINE_BYTES < offset + part.bytes; index++)
    {
      struct range whole = line_range (mapping, index);
      struct range piece = range_intersection (whole, part);
      struct line *line = find_line (mapping->host_cache, index);
      if (!line || (byte_bits (whole, piece) & ~line->valid))
        return false;
      memcpy ((char *)value + (piece.start - part.start),
              line->bytes + (piece.start - whole.start), piece.bytes);
    }
  return true;
}

static void
remember (struct device *device, struct mapping *mapping, struct range part,
          const void *bytes)
{
  if (mapping->escaped || part.bytes > LARGEST_KEPT)
    return;
  drop_if_stale (device, mapping);
  size_t offset = part.start - mapping->host.start;
  for (size_t index = offset / LINE_BYTES;
       index * LINE_BYTES < offset + part.bytes; index++)
    {
      struct range whole = line_range (mapping, index);
      struct range piece = range_intersection (whole, part);
      struct line *line = find_line (mapping->host_cache, index);
      if (!line)
        line = add_line (device, mapping, index);
      memcpy (line->bytes + (piece.start - whole.start),
              (const char *)bytes + (piece.start - part.start), piece.bytes);
      line->valid |= byte_bits (whole, piece);
    }
}

void
host_cache_learn (const struct action *action, struct mapping *mapping,
                  struct range part, const void *bytes)
{
  /* The read may have overtaken another queue's write.  */
  for (struct queue *other = action->device->sync_queue->next; other;
       other = other->next)
    if (other != action->queue && other->oldest
        && (mapping->written_async
            || (mapping->reachable && other->writes_anywhere)))
      return;
  remember (action->device, mapping, part, bytes);
}

void
host_cache_write (const struct action *action, struct mapping *mapping,
                  struct range part, const void *bytes)
{
  host_cache_forget (action, mapping, part);
  remember (action->device, mapping, part, bytes);
}

void
host_cache_forget (const struct action *action, struct mapping *mapping,
                   struct range part)
{
  pointer_array_note_store (mapping, part);
  host_cache_forget_values (action, mapping, part);
}

void
host_cache_forget_values (const struct action *action, struct mapping *mapping,
                          struct range part)
{
  mapping->written_async |= !queue_is_sync (action->queue);
  struct host_cache *host_cache = mapping->host_cache;
  if (!host_cache)
    return;
  if (range_holds (part, mapping->host))
    host_cache->count = 0;
  for (unsigned slot = 0; slot < host_cache->count; slot++)
    {
      struct range whole = line_range (mapping, host_cache->lines[slot].index);
      host_cache->lines[slot].valid
          &= ~byte_bits (whole, range_intersection (whole, part));
    }
}

void
host_cache_free (struct mapping *mapping)
{
  pointer_array_forget (mapping);
  free (mapping->host_cache);
  mapping->host_cache = NULL;
}

void
host_cache_forget_reachable (const struct action *action)
{
  action->device->epoch++;
  action->queue->writes_anywhere = true;
}
