/* Follow the pointers that a region's kernels will follow.

   In: the roots, and which of them are absent.  Out: a root for each absent
   row, and a loan for each of the host's pointers in a present table.  Rows may
   be tables in turn, without end, as the nodes of a list are.  */

#include "compute/links.h"
#include "support/checked.h"
#include "common/descriptor.h"
#include "support/heap.h"
#include "support/host-memory.h"
#include "data/known.h"
#include "compute/loans.h"
#include "data/tables.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

/* In a row's flags: its bounds are only those of the memory around it.  */
#define IS_GUESSED (UINT64_C (1) << 63)

struct row
{
  struct accplug_root root;
  const struct accplug_link *link;
  struct range absent; /* Empty if it needs no copy.  */
  struct row *next;
};

/* A part of a table from which a link has been followed.  */
struct visit
{
  struct range first_place; /* One byte.  */
  const char *end;
  const struct accplug_link *link;
  struct mapping *mapping; /* Null if the table is absent.  */
  struct visit *next;
};

/* Some of a mapping's bytes, as the device has them.  */
struct image
{
  struct range mapping, part;
  char *bytes;
};

struct walk
{
  struct frame *frame;
  struct absent_root *copies;
  size_t copy_count;
  struct row **last_row;
  struct range_map *visited; /* For each link.  */
  struct visit *visits;
  struct range_map images;
  struct heap_index heap;
  bool has_lent;
};

void
accplug_link_roots (struct accplug_frame *space, uint64_t count,
                    const struct accplug_link *links)
{
  frame_of (space)->link_count = count;
  frame_of (space)->links = links;
  while (count--)
    if (links[count].flags & ACCPLUG_LINK_GETS_POINTERS)
      frame_of (space)->stores_pointers = true;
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
add_copy (struct walk *walk, struct absent_root root)
{
  ARRAY_PUSH (walk->copies, walk->copy_count, root);
}

/* Give ROW, which has no bounds, those of its block of the heap.  */
static void
bound_by_block (struct walk *walk, struct accplug_root *row)
{
  struct range block = heap_index_find (&walk->heap, row->base);
  if (!block.bytes && !walk->heap.count
      && !(row->flags & ACCPLUG_LINK_TO_TABLES)
      && range_holds (host_heap (), range_of (row->base, 1)))
    block = walk->heap.extent;
  if (!range_holds (block, range_of (row->base, 1)))
    return;
  row->low = block.start - row->base;
  row->high = range_end (block) - row->base;
  row->flags |= ACCPLUG_ROOT_BOUNDED | IS_GUESSED;
}

/* Settle ROOT, a row of LINK, or note what must be copied for it.  Return
   whether the device will have it.  */
static bool
add_row (struct walk *walk, const struct accplug_link *link,
         struct accplug_root root)
{
  struct frame *frame = walk->frame;
  if (!present_find_base (frame->action.device, root.base)
      && !device_owns (frame->action.device, root.base))
    {
      char byte;
      /* A place that is never used may hold anything.  */
      if (root.low <= 0 && !host_read (&byte, range_of (root.base, 1)))
        return false;
      if (!(root.flags & ACCPLUG_ROOT_BOUNDED))
        bound_by_block (walk, &root);
    }
  /* The pointer itself must lie in the copy, to be found there.  */
  root.low = root.low < 0 ? root.low : 0;
  root.high = root.high > 0 ? root.high : 1;
  root.flags &= ~(uint64_t)ACCPLUG_ROOT_EXACT;
  if (root.flags & ACCPLUG_ROOT_MAY_BE_UNUSED)
    root.flags &= ~(uint64_t)ACCPLUG_ROOT_MUST_BE_PRESENT;
  struct range absent = root_resolve (frame, &root, link->rows);
  if (absent.bytes || (link->flags & ACCPLUG_LINK_TO_TABLES))
    {
      struct row *row = *walk->last_row = checked_malloc (sizeof *row);
      *row = (struct row){ root, link, absent, NULL };
      walk->last_row = &row->next;
    }
  return absent.bytes || root.device != root.base;
}

/* The row at PLACE in BYTES, which are those of TABLE.  */
static struct accplug_root
row_in (const struct accplug_link *link, const struct accplug_root *table,
        const char *place, struct range bytes)
{
  struct accplug_root row = link_row (link, place, bytes);
  /* What holds a table of unknown length holds other things too.  */
  if (!(table->flags & ACCPLUG_ROOT_BOUNDED) || (table->flags & IS_GUESSED))
    row.flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
  return row;
}

/* Whether LINK has yet to be followed from PART, which starts at a place.  */
static bool
visit (struct walk *walk, const struct accplug_link *link, struct range part,
       struct mapping *mapping)
{
  if (!walk->visited)
    walk->visited
        = checked_calloc (walk->frame->link_count, sizeof *walk->visited);
  struct range_map *visited = &walk->visited[link - walk->frame->links];
  struct visit *known = range_map_any (visited, range_of (part.start, 1));
  if (known && known->end >= range_end (part))
    return false;
  if (!known)
    {
      known = checked_malloc (sizeof *known);
      *known = (struct visit){ range_of (part.start, 1), NULL, link, mapping,
                               walk->visits };
      range_map_insert (visited, &known->first_place);
      walk->visits = known;
    }
  known->end = range_end (part);
  return true;
}

/* PART from LINK's first place in it to the end of its last; empty if none.  */
static struct range
places_in (const struct accplug_link *link, const char *base, struct range part)
{
  part = range_between (link_first_place (link, base, part), range_end (part));
  if (part.bytes < sizeof (char *))
    return (struct range){ 0 };
  part.bytes -= (part.bytes - sizeof (char *)) % link->places->element_bytes;
  return part;
}

static void
follow_absent (struct walk *walk, const struct accplug_link *link,
               struct accplug_root *table, struct range absent)
{
  struct range part = places_in (link, table->base, absent);
  if (!part.bytes || !visit (walk, link, part, NULL))
    return;
  add_copy (walk, (struct absent_root){ table, link->places, absent, false,
                                        link->table < 0 });
  transfer_settle (absent);
  for (char *place = part.start; place < range_end (part);
       place += link->places->element_bytes)
    {
      struct accplug_root row = row_in (link, table, place, absent);
      if (row.base && !(link->flags & ACCPLUG_ROOT_OPTIONAL))
        add_row (walk, link, row);
    }
}

/* The device's copy of PART, and of a descriptor that starts in it.  A mapping
   that is asked for twice is read whole, as it may hold many nodes.  */
static char *
device_image (struct walk *walk, struct mapping *mapping, struct range part)
{
  struct action *action = &walk->frame->action;
  part.bytes += DESCRIPTOR_BYTES;
  part = range_intersection (part, mapping->host);
  struct image *image = range_map_any (&walk->images, mapping->host);
  if (!image || !range_holds (image->part, part))
    {
      struct range wanted = image ? mapping->host : part;
      if (!image)
        {
          image = checked_calloc (1, sizeof *image);
          image->mapping = mapping->host;
          range_map_insert (&walk->images, &image->mapping);
        }
      free (image->bytes);
      image->part = wanted;
      image->bytes = checked_calloc (1, wanted.bytes + DESCRIPTOR_BYTES);
      if (!known_read (action->device, mapping, wanted, image->bytes))
        transfer_read (action, mapping->name, image->bytes,
                       mapping_address (action, mapping, wanted.start),
                       wanted.bytes);
    }
  return image->bytes + (part.start - image->part.start);
}

static void
free_image (void *image)
{
  free (((struct image *)image)->bytes);
  free (image);
}

/* ROW's pointer, which is the host's or null, lies at PLACE in MAPPING.  */
static void
lend_row (struct walk *walk, const struct accplug_link *link,
          struct mapping *mapping, char *place, struct accplug_root row)
{
  /* One that is only compared goes with the others, if any are lent.  */
  bool is_bare = link->flags & ACCPLUG_ROOT_OPTIONAL;
  if (row.base && !is_bare && !add_row (walk, link, row))
    row.base = NULL;
  walk->has_lent |= row.base && !is_bare;

  for (uint64_t index = 0; index < link->places->pointer_count; index++)
    if ((row.base || walk->frame->stores_pointers)
        && range_holds (mapping->host, range_of (place, sizeof place)))
      {
        loans_add (walk->frame, (struct loan){ .mapping = mapping,
                                               .place = place,
                                               .target = row.base });
        place += sizeof place;
      }
}

static void
follow_present (struct walk *walk, const struct accplug_link *link,
                const struct accplug_root *table, struct mapping *mapping)
{
  struct range part
      = places_in (link, table->base,
                   range_intersection (root_range (table), mapping->host));
  if (!part.bytes || table_is_sound (mapping, part, link)
      || !visit (walk, link, part, mapping))
    return;
  bool is_first = true;
  bool is_trusted = (link->flags & LINK_FROM_CALLS)
                    && (mapping->attachments.tree
                        || (table->flags & ACCPLUG_ROOT_MUST_BE_PRESENT));
  for (char *place = part.start; place < range_end (part);
       place += link->places->element_bytes)
    {
      struct range word = range_of (place, sizeof place);
      char *on_host = NULL;
      host_read (&on_host, word);
      if (range_map_any (&mapping->attachments, word))
        {
          if (on_host && (link->flags & ACCPLUG_LINK_TO_TABLES))
            add_row (walk, link, row_in (link, table, place, part));
          /* A program may attach only the rows that it uses.  */
          if (is_first && !(link->flags & ACCPLUG_LINK_USES_ALL))
            {
              is_trusted = true;
              if (part.bytes > sizeof place)
                doubt_pointer (&walk->frame->action, link->rows->name,
                               DOUBT_ATTACHED);
            }
          is_first = false;
          if (is_trusted && !(link->flags & ACCPLUG_LINK_TO_TABLES))
            return;
          continue;
        }
      if (is_trusted && on_host)
        doubt_pointer (&walk->frame->action, link->rows->name, DOUBT_ATTACHED);
      if (is_trusted)
        continue;
      /* A transfer for each leaf of a tree would cost too much.  */
      struct accplug_root row = { 0 };
      if (on_host || link->table >= 0 || mapping->is_rearranged)
        {
          char *image = device_image (walk, mapping, part);
          row = row_in (link, table, image + (place - part.start),
                        range_of (image, part.bytes));
        }
      if (device_owns (walk->frame->action.device, row.base))
        {

          if (is_first)
            return;
          continue;
        }
      if (row.base != on_host)
        row.flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
      is_first &= !row.base;
      lend_row (walk, link, mapping, place, row);
    }
}

/* Follow LINK from TABLE, of which ABSENT is copied.  */
static void
follow (struct walk *walk, const struct accplug_link *link,
        struct accplug_root *table, struct range absent)
{
  struct mapping *mapping;
  if (absent.bytes)
    follow_absent (walk, link, table, absent);
  else if (table->base && table->device != table->base
           && ((mapping
                = present_find_base (walk->frame->action.device, table->base))
               || (mapping
                   = range_map_any (present_ranges (walk->frame->action.device),
                                    root_range (table)))))
    follow_present (walk, link, table, mapping);
}

static bool
starts_from (const struct frame *frame, const struct accplug_link *link,
             const struct row *row)
{
  return link->table < 0
         && frame->links[-1 - link->table].rows == row->link->rows;
}

static void
end_walk (struct walk *walk)
{
  for (const struct visit *each = walk->visits; each; each = each->next)
    if (each->mapping && !walk->has_lent)
      table_mark_sound (each->mapping,
                        range_between (each->first_place.start, each->end),
                        each->link);
  for (size_t index = 0; walk->visited && index < walk->frame->link_count;
       index++)
    range_map_clear (&walk->visited[index], free);
  if (!walk->has_lent)
    {
      free (walk->frame->loans);
      walk->frame->loans = NULL;
    }
  range_map_clear (&walk->images, free_image);
  free (walk->visited);
  free (walk->heap.blocks);
  free (walk->copies);
}

void
links_allocate (struct frame *frame, const struct absent_root *roots,
                size_t count)
{
  struct walk walk = { .frame = frame, .last_row = &frame->rows };
  const struct accplug_link *end = frame->links + frame->link_count;
  for (size_t index = 0; index < count; index++)
    add_copy (&walk, roots[index]);
  for (const struct accplug_link *link = frame->links; link < end; link++)
    if (link->table >= 0)
      {
        struct accplug_root *table = &frame->roots[link->table];
        struct range absent = { 0 };
        for (size_t index = 0; index < count; index++)
          if (roots[index].root == table)
            absent = roots[index].host;
        follow (&walk, link, table, absent);
      }

  /* The list grows as it is read.  */
  for (struct row *row = frame->rows; row; row = row->next)
    {
      for (const struct accplug_link *link = frame->links; link < end; link++)
        if (starts_from (frame, link, row))
          follow (&walk, link, &row->root, row->absent);
      if (row->absent.bytes)
        add_copy (&walk, (struct absent_root){ &row->root, row->link->rows,
                                               row->absent, false, true });
      frame->cannot_compare |= row->absent.bytes != 0;
    }
  if (walk.copy_count)
    implicit_allocate (frame, walk.copies, walk.copy_count);
  end_walk (&walk);
}

void
links_free (struct frame *frame)
{
  for (struct row *row; (row = frame->rows); free (row))
    frame->rows = row->next;
}
