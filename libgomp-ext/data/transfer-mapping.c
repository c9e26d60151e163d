/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Copies to and from a mapping.  They spare its attached pointers, and keep
   what the host knows of it right.  */

#include "common/abi-data.h"
#include "data/attach.h"
#include "support/checked.h"
#include "support/host-memory.h"
#include "data/host-cache.h"
#include "data/transfer.h"
#include "data/transfer-cache.h"

#include <stdlib.h>
#include <string.h>

/* Whether a store to PART can stay on the host for now.  */
static bool
can_defer (const struct action *action, const struct mapping *mapping,
           struct range part)
{
  return queue_is_sync (action->queue)
         && (mapping->deferred
             || (part.bytes == mapping->host.bytes && part.bytes <= SCALAR_BYTES
                 && !mapping->reachable && !mapping->user && !mapping->held));
}

void
mapping_store (struct action *action, const char *name, struct mapping *mapping,
               struct range part, const void *bytes)
{
  transfer_settle (range_of (bytes, part.bytes));
  if (can_defer (action, mapping, part))
    {
      memcpy (mapping->value + (part.start - mapping->host.start), bytes,
              part.bytes);
      mapping->deferred = mapping->fresh = true;
      return;
    }
  transfer_upload (action, name, mapping_address (action, mapping, part.start),
                   bytes, part.bytes);
  host_cache_write (action, mapping, part, bytes);
  action->must_wait |= mapping->escaped;
}

void
mapping_zero (struct action *action, struct mapping *mapping, struct range part)
{
  transfer_fill (action, mapping_address (action, mapping, part.start), 0,
                 part.bytes);
  host_cache_forget (action, mapping, part);
}

static bool
may_be_cached (const struct mapping *mapping, struct range part)
{
  return part.bytes >= ACCPLUG_LEAST_CACHED_BYTES && !mapping->escaped
         && transfer_cache_takes (mapping->element_bytes,
                                  mapping->element_kind);
}

void
mapping_upload (struct action *action, const char *name,
                struct mapping *mapping, struct range part)
{
  struct attachment *attached = range_map_first (&mapping->attachments, part);
  mapping_note_copy (mapping, part);
  if (!attached && may_be_cached (mapping, part)
      && transfer_cache_upload (
          action, name, mapping_address (action, mapping, part.start), part))
    {
      host_cache_forget (action, mapping, part);
      return;
    }
  if (!attached)
    {
      mapping_store (action, name, mapping, part, part.start);
      return;
    }
  char *patched = checked_malloc (part.bytes);
  transfer_settle (part);
  memcpy (patched, part.start, part.bytes);
  for (; attached; attached = range_map_next (&mapping->attachments, part,
                                              &attached->place))
    {
      struct range piece = range_intersection (attached->place, part);
      memcpy (patched + (piece.start - part.start),
              attached->image + (piece.start - attached->place.start),
              piece.bytes);
    }
  mapping_store (action, name, mapping, part, patched);
  free (patched);
}

/* CONTEXT is the ranges to leave alone, in order, and then an empty one.  */
static void
store_around_holes (struct range host, const char *arrived, void *context)
{
  char *next = host.start;
  for (const struct range *hole = context;; hole++)
    {
      struct range piece
          = range_between (next, hole->bytes ? hole->start : range_end (host));
      memcpy (piece.start, arrived + (piece.start - host.start), piece.bytes);
      if (!hole->bytes)
        break;
      next = range_end (*hole);
    }
  free (context);
}

static struct range *
list_holes (struct mapping *mapping, struct range part)
{
  struct range *holes = NULL;
  struct range *hole = range_map_first (&mapping->attachments, part);
  for (size_t count = 0;;)
    {
      ARRAY_PUSH (holes, count,
                  hole ? range_intersection (*hole, part)
                       : (struct range){ 0 });
      if (!hole)
        return holes;
      hole = range_map_next (&mapping->attachments, part, hole);
    }
}

/* Stop if a word of PART would bring the host a pointer to the device's heap.
 */
static void
check_containers (struct action *action, const char *name,
                  struct mapping *mapping, struct range part)
{
  char *image = checked_malloc (part.bytes);
  transfer_read (action, name, image,
                 mapping_address (action, mapping, part.start), part.bytes);
  for (size_t offset = -(uintptr_t)part.start % sizeof (char *);
       offset + sizeof (char *) <= part.bytes; offset += sizeof (char *))
    {
      char *pointer;
      memcpy (&pointer, image + offset, sizeof pointer);
      if (memcmp (&pointer, part.start + offset, sizeof pointer) != 0
          && !range_map_any (&mapping->attachments,
                             range_of (part.start + offset, 1)))
        check_container (action, name, pointer);
    }
  free (image);
}

void
mapping_download (struct action *action, const char *name,
                  struct mapping *mapping, struct range part)
{
  if (host_is_constant (part))
    return;
  if (mapping->may_hold_heap)
    check_containers (action, name, mapping, part);
  if (range_map_any (&mapping->attachments, part))
    transfer_download_through (
        action, name, part, mapping_address (action, mapping, part.start),
        part.bytes, store_around_holes, list_holes (mapping, part));
  else if (mapping->deferred && queue_is_sync (action->queue))
    {
      const char *value = mapping->value + (part.start - mapping->host.start);
      transfer_cache_evict (part);
      if (memcmp (part.start, value, part.bytes) != 0)
        memcpy (part.start, value, part.bytes);
    }
  else if (!may_be_cached (mapping, part)
           || !transfer_cache_download (
               action, name, part,
               mapping_address (action, mapping, part.start), false))
    transfer_download (action, name, part.start,
                       mapping_address (action, mapping, part.start),
                       part.bytes);
  mapping_note_copy (mapping, part);
}
