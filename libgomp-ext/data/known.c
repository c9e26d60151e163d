/* Known bytes, kept as a few short lines for each mapping.  */

#include "data/known.h"
#include "support/checked.h"
#include "data/tables.h"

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

struct known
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
find_line (struct known *known, size_t index)
{
  if (!known)
    return NULL;
  /* An upload of the whole mapping leaves its lines in order.  */
  if (index < known->count && known->lines[index].index == index)
    return &known->lines[index];
  for (unsigned slot = 0; slot < known->count; slot++)
    if (known->lines[slot].index == index)
      return &known->lines[slot];
  return NULL;
}

static struct line *
add_line (struct device *device, struct mapping *mapping, size_t index)
{
  struct known *known = mapping->known;
  if (!known || (known->count == known->capacity && known->count < MOST_LINES))
    {
      struct known head = known ? *known : (struct known){ 0 };
      head.epoch = device->epoch;
      head.capacity = known ? 2 * head.capacity : 1;
      known = mapping->known = checked_realloc (
          known, sizeof *known + head.capacity * sizeof (struct line));
      *known = head;
    }
  struct line *line = known->count < known->capacity
                          ? &known->lines[known->count++]
                          : &known->lines[known->next_victim++ % MOST_LINES];
  line->index = index;
  line->valid = 0;
  return line;
}

static void
drop_if_stale (struct device *device, struct mapping *mapping)
{
  struct known *known = mapping->known;
  if (known && known->epoch != device->epoch)
    {
      if (mapping->reachable)
        known->count = 0;
      known->epoch = device->epoch;
    }
}

bool
known_read (struct device *device, struct mapping *mapping, struct range part,
            void *value)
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
      struct line *line = find_line (mapping->known, index);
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
      struct line *line = find_line (mapping->known, index);
      if (!line)
        line = add_line (device, mapping, index);
      memcpy (line->bytes + (piece.start - whole.start),
              (const char *)bytes + (piece.start - part.start), piece.bytes);
      line->valid |= byte_bits (whole, piece);
    }
}

void
known_learn (const struct action *action, struct mapping *mapping,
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
known_write (const struct action *action, struct mapping *mapping,
             struct range part, const void *bytes)
{
  known_forget (action, mapping, part);
  remember (action->device, mapping, part, bytes);
}

void
known_forget (const struct action *action, struct mapping *mapping,
              struct range part)
{
  table_note_store (mapping, part);
  known_forget_values (action, mapping, part);
}

void
known_forget_values (const struct action *action, struct mapping *mapping,
                     struct range part)
{
  mapping->written_async |= !queue_is_sync (action->queue);
  struct known *known = mapping->known;
  if (!known)
    return;
  if (range_holds (part, mapping->host))
    known->count = 0;
  for (unsigned slot = 0; slot < known->count; slot++)
    {
      struct range whole = line_range (mapping, known->lines[slot].index);
      known->lines[slot].valid
          &= ~byte_bits (whole, range_intersection (whole, part));
    }
}

void
known_free (struct mapping *mapping)
{
  table_forget (mapping);
  free (mapping->known);
  mapping->known = NULL;
}

void
known_forget_reachable (const struct action *action)
{
  action->device->epoch++;
  action->queue->writes_anywhere = true;
}
