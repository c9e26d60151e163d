/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Look through the words that may have become pointers.  */

#include "compute/stored-pointers.h"
#include "compute/origins.h"
#include "data/pointer-arrays.h"
#include "data/transfer.h"
#include "support/checked.h"
#include <stdlib.h>
#include <string.h>

struct stored_pointers
{
  struct mapping *mapping;
  struct range part;
  struct stored_pointers *next;
};

void
stored_pointers_expect (struct frame *frame, struct mapping *mapping,
                        struct range part)
{
  struct stored_pointers *last = frame->stored_pointers;
  part = range_intersection (part, mapping->host);
  if (last && last->mapping == mapping)
    last->part = range_hull (last->part, part);
  else if (part.bytes)
    {
      frame->stored_pointers = checked_malloc (sizeof *last);
      *frame->stored_pointers = (struct stored_pointers){ mapping, part, last };
    }
}

static void
return_part (struct frame *frame, struct mapping *mapping, struct range part)
{
  struct action *action = &frame->action;
  char *image = checked_malloc (part.bytes);
  transfer_read (action, mapping->name, image,
                 mapping_address (action, mapping, part.start), part.bytes);
  struct range changed = { 0 };
  for (size_t offset = -(uintptr_t)part.start % sizeof (char *);
       offset + sizeof (char *) <= part.bytes; offset += sizeof (char *))
    {
      char *pointer;
      memcpy (&pointer, image + offset, sizeof pointer);
      if (!(pointer = origin_in_copies (frame, pointer)))
        continue;
      struct range word = range_of (part.start + offset, sizeof pointer);
      memcpy (image + offset, &pointer, sizeof pointer);
      changed = changed.bytes ? range_hull (changed, word) : word;
    }
  if (changed.bytes)
    mapping_store (action, mapping->name, mapping, changed,
                   image + (changed.start - part.start));
  mapping->is_rearranged |= changed.bytes != 0;
  free (image);
}

/* Whether the region may store a pointer that is still the host's.  */
static bool
may_store_host_address (const struct frame *frame)
{
  for (size_t index = 0; index < frame->base_count; index++)
    if (frame->bases[index].base
        && frame->bases[index].device == frame->bases[index].base
        && (frame->bases[index].flags & ACCPLUG_ROOT_STORED))
      return true;
  return frame->copies;
}

void
stored_pointers_return (struct frame *frame)
{
  bool may_be_hosts = may_store_host_address (frame);
  for (struct stored_pointers *each; (each = frame->stored_pointers);
       free (each))
    {
      frame->stored_pointers = each->next;
      if (frame->has_shown_copies)
        return_part (frame, each->mapping, each->part);
      if (may_be_hosts)
        pointer_array_note_store (each->mapping, each->part);
    }
}
