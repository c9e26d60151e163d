/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the pointers and gfortran's descriptors in declared data.  */

#include "data/declare-slot.h"
#include "support/checked.h"
#include "common/descriptor.h"

#include <stdlib.h>
#include <string.h>

struct dynamic_type
{
  int32_t hash;
  int64_t bytes;
};

void
slots_push (struct slots *slots, const struct slot *slot)
{
  ARRAY_PUSH (slots->items, slots->count, *slot);
}

static void add_member (struct slots *slots, const struct accplug_member *table,
                        const struct accplug_member *member, char *parent);

/* Add the slots in ELEMENTS, which are MEMBER's and lie STRIDE bytes apart.  */
static void
add_elements (struct slots *slots, const struct accplug_member *table,
              const struct accplug_member *member, struct range elements,
              size_t stride)
{
  if (!member->inner_count)
    return;
  for (char *element = elements.start; element < range_end (elements);
       element += stride)
    for (uint64_t index = 0; index < member->inner_count; index++)
      add_member (slots, table, &table[member->first_inner + index], element);
}

static void
add_member (struct slots *slots, const struct accplug_member *table,
            const struct accplug_member *member, char *parent)
{
  char *start = parent + member->offset;
  if (!member->holder_bytes)
    {
      add_elements (slots, table, member,
                    range_of (start, member->count * member->element_bytes),
                    member->element_bytes);
      return;
    }
  struct slot slot = { .place = range_of (start, member->holder_bytes),
                       .flags = member->flags,
                       .member = member };
  if (member->flags & ACCPLUG_MEMBER_HAS_LENGTH)
    slot.length = (const int64_t *)(start + member->size_offset);
  slots_push (slots, &slot);
}

struct slots
slots_of (const struct declared *record)
{
  struct slots slots = { 0 };
  const struct accplug_member *table = record->declaration->members;
  if (!table)
    return slots;
  for (size_t offset = 0; offset < record->host.bytes;
       offset += record->declaration->stride)
    add_member (&slots, table, table, record->host.start + offset);
  if (record->length && slots.count)
    slots.items->length = record->length;
  return slots;
}

static char *
pointer_in (const struct slot *slot)
{
  return *(char *const *)slot->place.start;
}

bool
slot_has_changed (const struct slot *slot)
{
  if (!slot->target)
    return pointer_in (slot) != NULL;
  return memcmp (slot->place.start, slot->image, slot->place.bytes) != 0
         || (slot->length && *slot->length != slot->seen_length);
}

static size_t
element_bytes (const struct slot *slot)
{
  const struct accplug_member *member = slot->member;
  if (member->flags & ACCPLUG_MEMBER_POLYMORPHIC)
    {
      const struct dynamic_type *type
          = *(struct dynamic_type *const *)(slot->image + member->size_offset);
      return type ? (size_t)type->bytes : 0;
    }
  if (slot->length)
    return member->element_bytes * slot->seen_length;
  if (member->rank && !member->element_bytes)
    return ((const struct descriptor *)slot->image)->element_bytes;
  return member->element_bytes;
}

static size_t
element_count (const struct slot *slot)
{
  const struct descriptor *descriptor = (const struct descriptor *)slot->image;
  size_t count = 1;
  for (uint64_t index = 0; index < slot->member->rank; index++)
    {
      int64_t extent = descriptor->dimensions[index].upper
                       - descriptor->dimensions[index].lower + 1;
      count *= extent > 0 ? extent : 0;
    }
  return count;
}

void
slot_read (struct slot *slot, const struct accplug_member *table)
{
  *slot = (struct slot){ .place = slot->place,
                         .target = pointer_in (slot),
                         .length = slot->length,
                         .flags = slot->flags,
                         .member = slot->member };
  if (!slot->target)
    return;
  slot->image = memcpy (checked_malloc (slot->place.bytes), slot->place.start,
                        slot->place.bytes);
  if (slot->length)
    slot->seen_length = *slot->length;
  if (slot->flags & ACCPLUG_MEMBER_FOLLOWS)
    return;

  size_t stride = element_bytes (slot);
  slot->data = range_of (slot->target, stride * element_count (slot));
  add_elements (&slot->inner, table, slot->member, slot->data, stride);
  for (size_t index = 0; index < slot->inner.count; index++)
    slot_read (&slot->inner.items[index], table);
}

void
slot_free (struct slot *slot)
{
  free (slot->image);
  slots_free (&slot->inner);
}

void
slots_free (struct slots *slots)
{
  for (size_t index = 0; index < slots->count; index++)
    slot_free (&slots->items[index]);
  free (slots->items);
  *slots = (struct slots){ 0 };
}
