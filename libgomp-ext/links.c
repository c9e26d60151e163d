/* Copy the rows that a region reaches through tables of pointers.

   In: the roots, and which of them are absent.  Out: a root for each absent
   row. A present table that still holds the host's pointers is served by a copy
   too, in which they are attached.  */

#include "links.h"
#include "descriptor.h"
#include "host-memory.h"
#include "known.h"
#include "message.h"
#include "transfer.h"

#include <stdlib.h>
#include <string.h>

enum
{
  /* Rows this close move as one, with the allocator's bytes between them.  */
  LARGEST_GAP = 64
};

struct row
{
  struct accplug_root root;
  const struct accplug_link *link;
  struct range absent; /* Empty if it needs no copy.  */
  struct row *next;
};

struct copies
{
  struct frame *frame;
  struct absent_root *roots;
  size_t count, capacity;
};

void
accplug_link_roots (struct accplug_frame *space, uint64_t count,
                    const struct accplug_link *links)
{
  frame_of (space)->link_count = count;
  frame_of (space)->links = links;
}

char *
link_first_place (const struct accplug_link *link, const char *base,
                  struct range part)
{
  int64_t step = (int64_t)link->places->element_bytes;
  int64_t ahead = (base + link->places->pointer_offsets[0] - part.start) % step;
  return part.start + (ahead + step) % step;
}

struct accplug_root
link_row (const struct accplug_link *link, const char *place,
          struct range table)
{
  struct accplug_root row = { NULL, link->low, link->high, link->flags, NULL };
  if (!range_holds (table, range_of (place, sizeof row.base)))
    return row;
  memcpy (&row.base, place, sizeof row.base);
  row.device = row.base;
  if (link->flags & ACCPLUG_LINK_VECTOR)
    row.high = ((char *const *)place)[1] - row.base;
  else if (row.base && (link->flags & ACCPLUG_LINK_DESCRIPTOR))
    descriptor_extent ((const struct descriptor *)place, &row.low, &row.high);
  return row;
}

static void
add_copy (struct copies *copies, struct absent_root root)
{
  if (copies->count == copies->capacity)
    {
      copies->capacity = 2 * copies->capacity + 8;
      copies->roots
          = checked_realloc (copies->roots, copies->capacity * sizeof root);
    }
  copies->roots[copies->count++] = root;
}

static void
push_row (struct frame *frame, struct row row)
{
  row.next = frame->rows;
  frame->rows = checked_malloc (sizeof row);
  *frame->rows = row;
}

/* Settle ROOT, a row of LINK, or note what must be copied for it.  */
static void
add_row (struct frame *frame, const struct accplug_link *link,
         struct accplug_root root)
{
  struct row *last = frame->rows;
  bool may_join
      = last && last->link == link && !(link->flags & ACCPLUG_LINK_TO_TABLES);
  if (may_join && !(root.flags & ACCPLUG_ROOT_BOUNDED)
      && range_holds (last->absent, range_of (root.base, 1)))
    return;
  /* The pointer itself must lie in the copy, to be found there.  */
  root.low = root.low < 0 ? root.low : 0;
  root.high = root.high > 0 ? root.high : 1;
  root.flags &= ~(uint64_t)ACCPLUG_ROOT_EXACT;
  if ((root.flags & ACCPLUG_ROOT_MAY_BE_UNUSED)
      && (root.flags & ACCPLUG_ROOT_MUST_BE_PRESENT))
    root.flags |= ACCPLUG_ROOT_OPTIONAL;
  struct range absent = root_resolve (frame, &root, link->rows);
  if (!absent.bytes && !(link->flags & ACCPLUG_LINK_TO_TABLES))
    return;
  if (may_join
      && range_hull (last->absent, absent).bytes
             <= last->absent.bytes + absent.bytes + LARGEST_GAP)
    {
      last->absent = range_hull (last->absent, absent);
      return;
    }
  push_row (frame, (struct row){ root, link, absent, NULL });
}

static bool
is_bare_heap_row (struct frame *frame, const struct accplug_root *row)
{
  return !(row->flags
           & (ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_MUST_BE_PRESENT
              | ACCPLUG_LINK_TO_TABLES))
         && range_holds (host_heap (), range_of (row->base, 1))
         && !present_find_base (frame->action.device, row->base);
}

/* To find one block's size takes a walk through the heap, so rows of unknown
   length that start in STARTS are copied with all that lies between them.  */
static void
add_heap_rows (struct frame *frame, const struct accplug_link *link,
               struct range starts)
{
  struct range first = host_allocation (starts.start);
  struct range last = host_allocation (range_end (starts) - 1);
  struct accplug_root root = { .base = starts.start, .flags = link->flags };
  push_row (frame,
            (struct row){ root, link,
                          first.bytes && last.bytes ? range_hull (first, last)
                                                    : host_heap (),
                          NULL });
}

/* Whether the device's copy of the host's pointer at PLACE is no use there.  */
static bool
holds_host_pointer (struct frame *frame, struct mapping *mapping, char *place)
{
  struct action *action = &frame->action;
  struct range pointer = range_of (place, sizeof place);
  char *on_device;
  if (mapping->escaped || mapping->has_own_pointers
      || range_map_any (&mapping->attachments, pointer))
    return false;
  if (!known_read (action->device, mapping, pointer, &on_device))
    transfer_read (action, mapping->name, &on_device,
                   mapping_address (action, mapping, place), sizeof on_device);
  mapping->has_own_pointers = device_owns (action->device, on_device);
  return !mapping->has_own_pointers
         && memcmp (place, &on_device, sizeof on_device) == 0;
}

/* The part of the present TABLE in which LINK's pointers must be attached.  The
   first of them speaks for all, so that a sound table costs no walk.  */
static struct range
unattached_part (struct frame *frame, const struct accplug_link *link,
                 const struct accplug_root *table)
{
  static const struct range nothing;
  struct range part = root_range (table);
  struct mapping *mapping
      = present_find_base (frame->action.device, table->base);
  if (!mapping || !range_meets (mapping->host, part))
    return nothing;
  part = range_intersection (part, mapping->host);
  for (char *place = link_first_place (link, table->base, part), *pointer;
       range_holds (part, range_of (place, sizeof pointer))
       && host_read (&pointer, range_of (place, sizeof pointer));
       place += link->places->element_bytes)
    if (pointer)
      {
        if (holds_host_pointer (frame, mapping, place))
          return part;
        if (link->flags & ACCPLUG_LINK_TO_TABLES)
          add_row (frame, link, link_row (link, place, part));
        break;
      }
  return nothing;
}

/* Follow LINK from TABLE, of which ABSENT is copied.  */
static void
follow (struct copies *copies, const struct accplug_link *link,
        struct accplug_root *table, struct range absent)
{
  struct frame *frame = copies->frame;
  struct range part
      = absent.bytes ? absent : unattached_part (frame, link, table);
  if (!part.bytes)
    return;
  if (!absent.bytes && link->table < 0)
    {
      if (!(link->flags & ACCPLUG_ROOT_MAY_BE_UNUSED))
        fatal (frame->action.site,
               "'%s' is not attached on %s, so its pointers lead to the host\n"
               "  name it in a data clause after the data that holds it",
               link->rows->name, frame->action.device->label);
      return;
    }
  frame->cannot_compare |= !absent.bytes;
  add_copy (copies, (struct absent_root){ table, link->places, part, false });
  transfer_settle (part);
  struct range in_heap = { 0 };
  for (char *place = link_first_place (link, table->base, part);
       place < range_end (part); place += link->places->element_bytes)
    {
      struct accplug_root row = link_row (link, place, part);
      struct range start = range_of (row.base, 1);
      /* What holds a table of unknown length holds other things too.  */
      if (!(table->flags & ACCPLUG_ROOT_BOUNDED))
        row.flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
      if (is_bare_heap_row (frame, &row))
        in_heap = in_heap.bytes ? range_hull (in_heap, start) : start;
      else if (row.base)
        add_row (frame, link, row);
    }
  if (in_heap.bytes)
    add_heap_rows (frame, link, in_heap);
}

void
links_allocate (struct frame *frame, const struct absent_root *roots,
                size_t count)
{
  struct copies copies = { .frame = frame };
  for (size_t index = 0; index < count; index++)
    add_copy (&copies, roots[index]);
  for (const struct accplug_link *link = frame->links;
       link < frame->links + frame->link_count; link++)
    if (link->table >= 0)
      {
        struct accplug_root *table = &frame->roots[link->table];
        struct range absent = { 0 };
        for (size_t index = 0; index < count; index++)
          if (roots[index].root == table)
            absent = roots[index].host;
        if (table->base)
          follow (&copies, link, table, absent);
      }
    else
      for (struct row *row = frame->rows; row; row = row->next)
        if (row->link == &frame->links[-1 - link->table])
          follow (&copies, link, &row->root, row->absent);

  for (struct row *row = frame->rows; row; row = row->next)
    if (row->absent.bytes)
      {
        add_copy (&copies, (struct absent_root){ &row->root, row->link->rows,
                                                 row->absent, false });
        frame->cannot_compare = true;
      }
  if (copies.count)
    implicit_allocate (frame, copies.roots, copies.count);
  free (copies.roots);
}

void
links_free (struct frame *frame)
{
  for (struct row *row; (row = frame->rows); free (row))
    frame->rows = row->next;
}
