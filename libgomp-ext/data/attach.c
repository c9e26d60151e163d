/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Attach and detach pointers that lie in present data.  */

#include "data/attach.h"
#include "support/checked.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

static void
drop_attachment (struct mapping *parent, struct attachment *attached)
{
  range_map_remove (&parent->attachments, &attached->place);
  free (attached);
}

bool
attach_record (struct action *action, struct mapping *parent,
               struct range place, struct mapping *target)
{
  char *pointer;
  memcpy (&pointer, place.start, sizeof pointer);
  if (!target && pointer)
    target = present_find_base (action->device, pointer);
  if (!target && pointer)
    return false;
  if (!pointer)
    {
      /* The device's copy becomes null too, and nothing is left to detach.  */
      for (struct attachment *old;
           (old = range_map_any (&parent->attachments, place));)
        drop_attachment (parent, old);
      return true;
    }
  pointer = parent->escaped ? mapping_escape (action, target, pointer)
                            : mapping_publish (action, target, pointer);

  struct attachment *fresh = checked_malloc (sizeof *fresh + place.bytes);
  *fresh = (struct attachment){ place, 1, 0, target->host.start };
  memcpy (fresh->image, place.start, place.bytes);
  memcpy (fresh->image, &pointer, sizeof pointer);

  /* A pointer that has a new target starts a new count.  */

  for (struct attachment *old;
       (old = range_map_any (&parent->attachments, place));)
    {
      if (old->place.start == place.start
          && memcmp (old->image, fresh->image, sizeof (void *)) == 0)
        {
          fresh->count += old->count;
          fresh->held = old->held;
          if (old->place.bytes >= place.bytes
              && memcmp (old->image, fresh->image, place.bytes) == 0)
            {
              old->count = fresh->count;
              free (fresh);
              return false;
            }
        }
      drop_attachment (parent, old);
    }
  range_map_insert (&parent->attachments, &fresh->place);
  return true;
}

bool
detach_record (struct mapping *parent, void *pointer, bool finalize)
{
  struct attachment *attached
      = range_map_any (&parent->attachments, range_of (pointer, 1));
  if (!attached)
    return false;
  attached->count = finalize || !attached->count ? 0 : attached->count - 1;
  if (attached->count || attached->held)
    return false;
  drop_attachment (parent, attached);
  return true;
}

/* A pointer to managed memory has one value on both sides, so it needs no
   record.  Return whether the one at PLACE is such.  */
static bool
store_if_shared (struct action *action, struct mapping *parent,
                 struct range place)
{
  char *pointer;
  memcpy (&pointer, place.start, sizeof pointer);
  if (present_find_base (action->device, pointer)
      || !device_shares (action->device, pointer))
    return false;
  detach_record (parent, place.start, true);
  mapping_store (action, "(attach)", parent, place, place.start);
  return true;
}

void
attach_pointer (struct action *action, struct range place,
                struct mapping *target)
{
  struct mapping *parent = present_find (action->device, place);
  if (!parent || (!target && store_if_shared (action, parent, place))
      || !attach_record (action, parent, place, target))
    return;
  struct attachment *attached = range_map_any (&parent->attachments, place);
  mapping_store (action, "(attach)", parent, place,
                 attached ? attached->image : place.start);
}

void
detach_pointer (struct action *action, void *pointer, bool finalize)
{
  struct range place = range_of (pointer, sizeof (void *));
  struct mapping *parent = present_find (action->device, place);
  if (parent && detach_record (parent, pointer, finalize))
    mapping_store (action, "(detach)", parent, place, pointer);
}

void
attach_hold (struct action *action, struct range place, struct mapping *target)
{
  attach_pointer (action, place, target);
  struct attachment *attached = range_map_any (
      &present_find (action->device, place)->attachments, place);
  attached->count--;
  attached->held++;
}

void
attach_release (struct action *action, struct range place, bool has_changed,
                bool is_readable)
{
  struct mapping *parent = present_find (action->device, place);
  struct attachment *attached
      = parent ? range_map_any (&parent->attachments, place) : NULL;
  if (!attached || !attached->held || --attached->held
      || (attached->count && !has_changed))
    return;
  drop_attachment (parent, attached);
  if (is_readable)
    mapping_store (action, "(detach)", parent, place, place.start);
}
