/* The overlap test for loops over tables of pointers.  It reads the tables as
   the device has them, so it costs a transfer for each; the answer is
   then kept until a table may have changed.  */

#include "support/checked.h"
#include "common/descriptor.h"
#include "support/host-memory.h"
#include "compute/links.h"
#include "compute/origins.h"
#include "data/tables.h"

#include <stdlib.h>
#include <string.h>

enum
{
  LONGEST_KEY = 1 << 17
};

struct stretch
{
  const char *base;
  struct range range;
  const struct accplug_link *link; /* Null for a root.  */
  bool is_written;
};

struct stretches
{
  struct stretch *items;
  size_t count;
  bool will_last; /* Any change to the tables so far would be noticed.  */
};

static void
add_stretch (struct stretches *all, const struct accplug_root *root,
             const struct accplug_link *link)
{
  all->items = array_grow (all->items, all->count, sizeof *all->items);
  struct accplug_root moved = *root;
  moved.base = root->device;
  all->items[all->count++]
      = (struct stretch){ moved.base, root_range (&moved), link,
                          root->flags & ACCPLUG_ROOT_WRITTEN };
}

static bool
is_readable (struct frame *frame, struct range range)
{
  if (frame_shares_memory (frame))
    return host_readable_part (range, range.start).bytes == range.bytes;
  return device_owns (frame->action.device, range.start)
         && device_owns (frame->action.device, range_end (range) - 1);
}

/* The mapping of the table from which LINK starts, if that is a root.  */
static struct mapping *
root_mapping (struct frame *frame, const struct accplug_link *link)
{
  return present_find_base (frame->action.device,
                            frame->roots[link->table].base);
}

/* Have changes to TABLE, device memory, noticed; false if they cannot be.  */
static bool
watch (struct frame *frame, const struct accplug_link *link, struct range table)
{
  struct mapping *mapping = link->table >= 0
                                ? root_mapping (frame, link)
                                : origin_mapping (frame, table.start);
  if (!mapping || mapping->escaped
      || !range_holds (range_of (mapping->device, mapping->host.bytes),
                       range_of (table.start, 1)))
    return false;
  table_watch (mapping,
               range_of (mapping->host.start + (table.start - mapping->device),
                         table.bytes));
  return true;
}

/* Add LINK's rows in TABLE; return false if they cannot be known.  */
static bool
add_rows (struct frame *frame, struct stretches *all,
          const struct accplug_link *link, struct stretch table)
{
  if (!table.base || !table.range.bytes)
    return true;
  all->will_last = all->will_last && watch (frame, link, table.range);
  if (!is_readable (frame, table.range))
    return false;
  struct range copy
      = range_of (checked_calloc (1, table.range.bytes + DESCRIPTOR_BYTES),
                  table.range.bytes);
  accplug_read ((struct accplug_frame *)frame, table.range.start, copy.bytes,
                copy.start);
  bool is_known = true;
  for (char *place = copy.start
                     + (link_first_place (link, table.base, table.range)
                        - table.range.start);
       place < range_end (copy); place += link->places->element_bytes)
    {
      /* Without its bounds, a row could be of any length.  */
      const struct descriptor *array = (const struct descriptor *)place;
      if (link->flags & ACCPLUG_LINK_DESCRIPTOR)
        is_known &= (const char *)&array
                        ->dimensions[array->rank > 0 ? array->rank : 0]
                    <= range_end (copy);
      struct accplug_root row = link_row (link, place, copy);
      if (row.base)
        add_stretch (all, &row, link);
    }
  free (copy.start);
  return is_known;
}

static bool
gather (struct frame *frame, struct stretches *all)
{
  for (size_t index = 0; index < frame->root_count; index++)
    {
      const struct accplug_root *root = &frame->roots[index];
      if (root->base && root->high <= root->low
          && !(root->flags & (ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_OPTIONAL)))
        return false;
      add_stretch (all, root, NULL);
    }
  for (const struct accplug_link *link = frame->links;
       link < frame->links + frame->link_count; link++)
    {
      if (link->flags & ACCPLUG_LINK_LOOSE)
        continue;
      if (!(link->flags & ACCPLUG_ROOT_BOUNDED))
        return false;
      for (size_t index = 0, count = all->count; index < count; index++)
        if ((link->table >= 0
                 ? index == (size_t)link->table
                 : all->items[index].link == &frame->links[-1 - link->table])
            && !add_rows (frame, all, link, all->items[index]))
          return false;
    }
  return true;
}

static int
compare_starts (const void *left, const void *right)
{
  const char *one = ((const struct stretch *)left)->range.start;
  const char *other = ((const struct stretch *)right)->range.start;
  return (one > other) - (one < other);
}

/* Clear *WILL_LAST unless the answer may be kept.  */
static bool
test_rows (struct frame *frame, bool *will_last)
{
  struct stretches all = { .will_last = *will_last };
  bool holds = gather (frame, &all);
  *will_last = all.will_last;
  if (holds && all.count)
    qsort (all.items, all.count, sizeof *all.items, compare_starts);
  /* How far those so far reach, by whether they are rows, and are written.  */
  char *ends[2][2] = { { NULL } };
  for (const struct stretch *each = all.items;
       holds && each < all.items + all.count; each++)
    if (each->range.bytes)
      {
        for (int is_row = !each->link; is_row < 2; is_row++)
          for (int is_written = !each->is_written; is_written < 2; is_written++)
            holds &= ends[is_row][is_written] <= each->range.start;
        char **end = &ends[each->link != NULL][each->is_written];
        *end = *end > range_end (each->range) ? *end : range_end (each->range);
      }
  free (all.items);
  return holds;
}

/* Store in KEY all that the answer depends on, but for the tables
   themselves.  */
static void
describe_test (const struct frame *frame, uint64_t *key)
{
  for (const struct accplug_root *root = frame->roots;
       root < frame->roots + frame->root_count; root++)
    {
      *key++ = (uintptr_t)root->device;
      *key++ = root->low;
      *key++ = root->high;
      *key++ = root->flags;
    }
  for (const struct accplug_link *link = frame->links;
       link < frame->links + frame->link_count; link++)
    {
      *key++ = (uintptr_t)link->places;
      *key++ = link->low;
      *key++ = link->high;
      *key++ = link->flags;
    }
}

/* The host may change its tables unseen, so their bytes go into the key, after
   its first COUNT words.  That is far quicker than to sort their rows.  */
static bool
test_host_rows (struct frame *frame, size_t count)
{
  static struct mapping keeper;
  struct range tables[frame->link_count];
  size_t total = count;
  bool holds, will_last = false;
  for (size_t index = 0; index < frame->link_count; index++)
    {
      const struct accplug_link *link = &frame->links[index];
      if (link->table < 0)
        return test_rows (frame, &will_last);
      tables[index] = root_range (&frame->roots[link->table]);
      total += tables[index].bytes / sizeof (uint64_t) + 1;
      if (total > LONGEST_KEY
          || (tables[index].bytes && !is_readable (frame, tables[index])))
        return test_rows (frame, &will_last);
    }
  uint64_t *key = checked_calloc (total, sizeof *key);
  describe_test (frame, key);
  for (size_t index = 0; index < frame->link_count; index++)
    {
      if (tables[index].bytes)
        memcpy (key + count, tables[index].start, tables[index].bytes);
      count += tables[index].bytes / sizeof *key + 1;
    }
  device_lock (frame->action.device);
  if (!table_recall (&keeper, key, total, &holds))
    table_remember (&keeper, key, total, holds = test_rows (frame, &will_last));
  device_unlock (frame->action.device);
  free (key);
  return holds;
}

uint64_t
accplug_rows_are_apart (struct accplug_frame *space)
{
  struct frame *frame = frame_of (space);
  size_t count = 4 * (frame->root_count + frame->link_count);
  if (frame->link_count && frame_shares_memory (frame))
    return test_host_rows (frame, count);
  struct mapping *keeper = frame->loans || !frame->link_count
                               ? NULL
                               : root_mapping (frame, frame->links);
  bool will_last = keeper, holds;
  uint64_t key[count + 1];
  describe_test (frame, key);
  if (keeper && table_recall (keeper, key, count, &holds))
    return holds;
  holds = test_rows (frame, &will_last);
  if (keeper && will_last)
    table_remember (keeper, key, count, holds);
  return holds;
}
