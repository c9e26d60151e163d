/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Bring a device's copies of declared data up to date.

   A refresh first finds what has changed on the host, and only then acts.  An
   allocation that has merely moved to another variable thus keeps its copy.  */

#include "data/declare.h"
#include "data/attach.h"
#include "support/checked.h"
#include "data/declare-slot.h"
#include "data/transfer.h"

#include <stdlib.h>

/* What one device has of a record.  */
struct copy
{
  struct declared *record;
  struct mapping *mapping; /* Of its own bytes, if it holds them.  */
  struct slots slots;
  bool is_started;
  struct copy *next;
};

struct copies
{
  uint64_t seen;  /* The serial number of the latest record that it has.  */
  uint64_t ended; /* The value of declared_ended at the last refresh.  */
  /* Plain data needs no look unless a record has come or gone.  */
  struct copy *plain, *watched;
};

/* A range of host memory that needs a copy.  */
struct need
{
  struct copy *copy;
  struct slot *slot; /* Null for the record's own bytes.  */
};

struct refresh
{
  struct action action;
  struct need *needs; /* Each before those that lie in it.  */
  size_t need_count;
  struct slots released; /* Only their mappings count.  */
};

static void
add_need (struct refresh *refresh, struct copy *copy, struct slot *slot)
{
  ARRAY_PUSH (refresh->needs, refresh->need_count,
              ((struct need){ copy, slot }));
  for (size_t index = 0; slot && index < slot->inner.count; index++)
    add_need (refresh, copy, &slot->inner.items[index]);
}

static void
release_later (struct refresh *refresh, struct mapping *mapping)
{
  if (mapping)
    slots_push (&refresh->released, &(struct slot){ .mapping = mapping });
}

/* Let go of all that SLOT holds.  Unless IS_READABLE, its place may be memory
   that the program has freed.  */
static void
retire (struct refresh *refresh, struct slot *slot, bool is_readable,
        bool has_changed)
{
  if (slot->is_attached)
    attach_release (&refresh->action, slot->place, has_changed, is_readable);
  slot->is_attached = false;
  release_later (refresh, slot->mapping);
  for (size_t index = 0; index < slot->inner.count; index++)
    retire (refresh, &slot->inner.items[index], false, has_changed);
}

static ptrdiff_t
shift_of (const struct mapping *mapping)
{
  return (ptrdiff_t)((uintptr_t)mapping->host.start
                     - (uintptr_t)mapping->device);
}

/* Whether the pointer SLOT's target has gained, lost or moved its copy.  */
static bool
target_has_changed (struct device *device, const struct slot *slot)
{
  if (!(slot->flags & ACCPLUG_MEMBER_FOLLOWS) || !slot->target)
    return false;
  const struct mapping *target = present_find_base (device, slot->target);
  return (target ? shift_of (target) : 0) != slot->shift;
}

static void
find_changes (struct refresh *refresh, struct copy *copy, struct slots *slots)
{
  for (struct slot *slot = slots->items; slot < slots->items + slots->count;
       slot++)
    if (slot_has_changed (slot)
        || target_has_changed (refresh->action.device, slot))
      {
        retire (refresh, slot, true, true);
        slot_free (slot);
        slot_read (slot, copy->record->declaration->members);
        add_need (refresh, copy, slot);
      }
    else if (slot->inner.count)
      find_changes (refresh, copy, &slot->inner);
}

static void
free_copy (struct copy *copy)
{
  slots_free (&copy->slots);
  declared_drop (copy->record);
  free (copy);
}

static void
end_copy (struct refresh *refresh, struct copy *copy)
{
  /* A scope's data region ends just after its record; a library is gone.  */
  bool is_readable = copy->record->flags & ACCPLUG_DECLARE_LOCAL;
  for (size_t index = 0; index < copy->slots.count; index++)
    retire (refresh, &copy->slots.items[index], is_readable, false);
  release_later (refresh, copy->mapping);
  free_copy (copy);
}

static void
visit (struct refresh *refresh, struct copy *copy)
{
  const struct declared *record = copy->record;
  if ((record->flags & ACCPLUG_DECLARE_LOCAL)
      && !pthread_equal (record->thread, pthread_self ()))
    return;
  if (!copy->is_started)
    {
      copy->is_started = true;
      copy->slots = slots_of (record);
      if (record->flags & ACCPLUG_DECLARE_CREATE)
        add_need (refresh, copy, NULL);
    }
  find_changes (refresh, copy, &copy->slots);
}

static void
visit_list (struct refresh *refresh, struct copy **link)
{
  while (*link)
    {
      struct copy *copy = *link;
      if (copy->record->has_ended)
        {
          *link = copy->next;
          end_copy (refresh, copy);
        }
      else
        {
          visit (refresh, copy);
          link = &copy->next;
        }
    }
}

static void
add_new_records (struct refresh *refresh, struct copies *copies)
{
  size_t count;
  struct declared **records = declared_since (&copies->seen, &count);
  for (size_t index = 0; index < count; index++)
    {
      struct copy *copy = checked_calloc (1, sizeof *copy);
      struct copy **list
          = records[index]->is_watched ? &copies->watched : &copies->plain;
      *copy = (struct copy){ .record = records[index], .next = *list };
      *list = copy;
      visit (refresh, copy);
    }
  free (records);
}

static struct range
range_needed (const struct need *need)
{
  return need->slot ? need->slot->data : need->copy->record->host;
}

static struct mapping **
holder_of (const struct need *need)
{
  return need->slot ? &need->slot->mapping : &need->copy->mapping;
}

/* Hold the copy that NEED's range has, if it is of just that range.  */
static void
keep_copy (struct refresh *refresh, struct need *need)
{
  struct range range = range_needed (need);
  struct mapping *mapping
      = range.bytes ? present_find (refresh->action.device, range) : NULL;
  if (mapping && mapping->host.bytes == range.bytes)
    {
      mapping->held++;
      *holder_of (need) = mapping;
    }
}

static void
make_copy (struct refresh *refresh, struct need *need)
{
  const struct declared *record = need->copy->record;
  const struct slot *slot = need->slot;
  struct range range = range_needed (need);
  if (!range.bytes || *holder_of (need))
    return;

  /* The components of new elements must be seen to be unallocated.  */
  bool is_implied = slot && (slot->flags & ACCPLUG_MEMBER_IMPLIED);
  const void *initial = slot ? NULL : record->initial;
  if (!initial
      && ((record->flags & ACCPLUG_DECLARE_COPY_IN) || is_implied
          || (slot && slot->inner.count)))
    initial = range.start;

  refresh->action.site = &record->declaration->site;
  const char *name = slot ? slot->member->name : record->declaration->name;
  struct mapping *mapping = mapping_hold (&refresh->action, lasting_text (name),
                                          range, initial, !slot);
  mapping->provisional = is_implied && mapping->held == 1
                         && !mapping->structured && !mapping->dynamic;
  *holder_of (need) = mapping;
}

/* Make the device's copy of SLOT's place agree with the host's.  */
static void
point_at_copy (struct action *action, struct slot *slot)
{
  bool follows = slot->flags & ACCPLUG_MEMBER_FOLLOWS;
  struct mapping *target = slot->mapping;
  if (follows && slot->target)
    target = present_find_base (action->device, slot->target);
  struct mapping *parent = present_find (action->device, slot->place);
  if (parent && target)
    {
      attach_hold (action, slot->place, target);
      slot->is_attached = true;
    }
  /* An empty allocation has no copy, but it has bounds.  */
  else if (parent && !follows && slot->target)
    mapping_store (action, slot->member->name, parent, slot->place,
                   slot->image);
  slot->shift = target ? shift_of (target) : 0;
}

static void
apply (struct refresh *refresh)
{
  struct need *end = refresh->needs + refresh->need_count;
  for (struct need *need = refresh->needs; need < end; need++)
    keep_copy (refresh, need);
  for (size_t index = 0; index < refresh->released.count; index++)
    mapping_release (&refresh->action, refresh->released.items[index].mapping);
  for (struct need *need = refresh->needs; need < end; need++)
    make_copy (refresh, need);
  for (struct need *need = refresh->needs; need < end; need++)
    if (need->slot)
      point_at_copy (&refresh->action, need->slot);
  free (refresh->needs);
  free (refresh->released.items);
}

void
declare_refresh (struct device *device)
{
  if (!declared_latest)
    return;

  struct refresh refresh = { 0 };
  action_begin_on (&refresh.action, device, NULL, acc_construct_declare,
                   acc_async_sync);
  if (!device->declared)
    device->declared = checked_calloc (1, sizeof (struct copies));
  struct copies *copies = device->declared;

  uint64_t ended = declared_ended;
  if (copies->ended != ended)
    visit_list (&refresh, &copies->plain);
  copies->ended = ended;
  visit_list (&refresh, &copies->watched);
  if (copies->seen != declared_latest)
    add_new_records (&refresh, copies);

  if (refresh.need_count || refresh.released.count)
    {
      apply (&refresh);
      action_end (&refresh.action);
    }
  else
    device_unlock (device);
}

static void
free_list (struct copy *list)
{
  while (list)
    {
      struct copy *next = list->next;
      free_copy (list);
      list = next;
    }
}

void
declare_forget (struct device *device)
{
  struct copies *copies = device->declared;
  if (!copies)
    return;
  free_list (copies->plain);
  free_list (copies->watched);
  free (copies);
  device->declared = NULL;
}
