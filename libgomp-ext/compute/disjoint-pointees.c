/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The overlap test for loops over pointer arrays of pointers.  It reads the
   pointer arrays as the device has them, so it costs a transfer for each; the
   answer is then kept until a pointer array may have changed.  */

#include "support/checked.h"
#include "common/descriptor.h"
#include "support/host-memory.h"
#include "compute/paths.h"
#include "data/pointer-arrays.h"

#include <stdlib.h>
#include <string.h>

enum
{
  LONGEST_KEY = 1 << 17
};

struct stretch
{
  const char *pointer;
  struct range range;
  const struct accplug_link *path; /* Null for a base.  */
  bool is_written;
};

struct stretches
{
  struct stretch *items;
  size_t count;
  bool
      will_last; /* Any change to the pointer arrays so far would be noticed. */
};

static void
add_stretch (struct stretches *all, const struct accplug_root *base,
             const struct accplug_link *path)
{
  all->items = array_grow (all->items, all->count, sizeof *all->items);
  struct accplug_root moved = *base;
  moved.base = base->device;
  all->items[all->count++]
      = (struct stretch){ moved.base, base_range (&moved), path,
                          base->flags & ACCPLUG_ROOT_WRITTEN };
}

static bool
is_readable (struct frame *frame, struct range range)
{
  if (frame_shares_memory (frame))
    return host_can_read (range);
  return device_owns (frame->action.device, range.start)
         && device_owns (frame->action.device, range_end (range) - 1);
}

/* The mapping of the pointer array from which PATH starts, if that is a base.
 */
static struct mapping *
base_mapping (struct frame *frame, const struct accplug_link *path)
{
  return present_find_base (frame->action.device,
                            frame->bases[path->table].base);
}

/* Have changes to POINTER_ARRAY, device memory, noticed; false if they cannot
 * be.  */
static bool
watch (struct frame *frame, const struct accplug_link *path,
       struct range pointer_array)
{
  struct mapping *mapping
      = path->table >= 0
            ? base_mapping (frame, path)
            : present_find_device (frame->action.device, pointer_array.start);
  if (!mapping || mapping->escaped
      || !range_holds (range_of (mapping->device, mapping->host.bytes),
                       range_of (pointer_array.start, 1)))
    return false;
  pointer_array_watch (
      mapping,
      range_of (mapping->host.start + (pointer_array.start - mapping->device),
                pointer_array.bytes));
  return true;
}

/* Add PATH's pointees in POINTER_ARRAY; return false if they cannot be known.
 */
static bool
add_pointees (struct frame *frame, struct stretches *all,
              const struct accplug_link *path, struct stretch pointer_array)
{
  if (!pointer_array.pointer || !pointer_array.range.bytes)
    return true;
  all->will_last = all->will_last && watch (frame, path, pointer_array.range);
  if (!is_readable (frame, pointer_array.range))
    return false;
  struct range copy = range_of (
      checked_calloc (1, pointer_array.range.bytes + DESCRIPTOR_BYTES),
      pointer_array.range.bytes);
  accplug_read ((struct accplug_frame *)frame, pointer_array.range.start,
                copy.bytes, copy.start);
  bool is_known = true;
  for (char *place
       = copy.start
         + (path_first_place (path, pointer_array.pointer, pointer_array.range)
            - pointer_array.range.start);
       place < range_end (copy); place += path->places->element_bytes)
    {
      /* Without its bounds, a pointee could be of any length.  */
      const struct descriptor *array = (const struct descriptor *)place;
      if (path->flags & ACCPLUG_LINK_DESCRIPTOR)
        is_known &= (const char *)&array
                        ->dimensions[array->rank > 0 ? array->rank : 0]
                    <= range_end (copy);
      struct accplug_root pointee = path_pointee (path, place, copy);
      if (pointee.base)
        add_stretch (all, &pointee, path);
    }
  free (copy.start);
  return is_known;
}

static bool
gather (struct frame *frame, struct stretches *all)
{
  for (size_t index = 0; index < frame->base_count; index++)
    {
      const struct accplug_root *base = &frame->bases[index];
      if (base->base && base->high <= base->low
          && !(base->flags & (ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_OPTIONAL)))
        return false;
      add_stretch (all, base, NULL);
    }
  for (const struct accplug_link *path = frame->paths;
       path < frame->paths + frame->path_count; path++)
    {
      if (path->flags & ACCPLUG_LINK_LOOSE)
        continue;
      if (!(path->flags & ACCPLUG_ROOT_BOUNDED))
        return false;
      for (size_t index = 0, count = all->count; index < count; index++)
        if ((path->table >= 0
                 ? index == (size_t)path->table
                 : all->items[index].path == &frame->paths[-1 - path->table])
            && !add_pointees (frame, all, path, all->items[index]))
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
test_pointees (struct frame *frame, bool *will_last)
{
  struct stretches all = { .will_last = *will_last };
  bool holds = gather (frame, &all);
  *will_last = all.will_last;
  if (holds && all.count)
    qsort (all.items, all.count, sizeof *all.items, compare_starts);
  /* How far those so far reach, by whether they are pointees, and are written.
   */
  char *ends[2][2] = { { NULL } };
  for (const struct stretch *each = all.items;
       holds && each < all.items + all.count; each++)
    if (each->range.bytes)
      {
        for (int is_pointee = !each->path; is_pointee < 2; is_pointee++)
          for (int is_written = !each->is_written; is_written < 2; is_written++)
            holds &= ends[is_pointee][is_written] <= each->range.start;
        char **end = &ends[each->path != NULL][each->is_written];
        *end = *end > range_end (each->range) ? *end : range_end (each->range);
      }
  free (all.items);
  return holds;
}

/* Store in KEY all that the answer depends on, but for the pointer arrays
   themselves.  */
static void
describe_test (const struct frame *frame, uint64_t *key)
{
  for (const struct accplug_root *base = frame->bases;
       base < frame->bases + frame->base_count; base++)
    {
      *key++ = (uintptr_t)base->device;
      *key++ = base->low;
      *key++ = base->high;
      *key++ = base->flags;
    }
  for (const struct accplug_link *path = frame->paths;
       path < frame->paths + frame->path_count; path++)
    {
      *key++ = (uintptr_t)path->rows;
      *key++ = path->places->pointer_offsets[0];
      *key++ = path->places->element_bytes;
      *key++ = path->low;
      *key++ = path->high;
      *key++ = path->flags;
    }
}

/* The host may change its pointer arrays unseen, so their bytes go into the
   key, after its first COUNT words.  That is far quicker than to sort their
   pointees.  */
static bool
test_host_pointees (struct frame *frame, size_t count)
{
  static struct mapping keeper;
  struct range pointer_arrays[frame->path_count];
  size_t total = count;
  bool holds, will_last = false;
  for (size_t index = 0; index < frame->path_count; index++)
    {
      const struct accplug_link *path = &frame->paths[index];
      if (path->table < 0)
        return test_pointees (frame, &will_last);
      pointer_arrays[index] = base_range (&frame->bases[path->table]);
      total += pointer_arrays[index].bytes / sizeof (uint64_t) + 1;
      if (total > LONGEST_KEY
          || (pointer_arrays[index].bytes
              && !is_readable (frame, pointer_arrays[index])))
        return test_pointees (frame, &will_last);
    }
  uint64_t *key = checked_calloc (total, sizeof *key);
  describe_test (frame, key);
  for (size_t index = 0; index < frame->path_count; index++)
    {
      if (pointer_arrays[index].bytes)
        memcpy (key + count, pointer_arrays[index].start,
                pointer_arrays[index].bytes);
      count += pointer_arrays[index].bytes / sizeof *key + 1;
    }
  device_lock (frame->action.device);
  if (!pointer_array_recall (&keeper, key, total, &holds))
    pointer_array_remember (&keeper, key, total,
                            holds = test_pointees (frame, &will_last));
  device_unlock (frame->action.device);
  free (key);
  return holds;
}

uint64_t
accplug_rows_are_apart (struct accplug_frame *space)
{
  struct frame *frame = frame_of (space);
  size_t count = 4 * frame->base_count + 6 * frame->path_count;
  if (frame->path_count && frame_shares_memory (frame))
    return test_host_pointees (frame, count);
  struct mapping *keeper = frame->temporary_attaches || !frame->path_count
                               ? NULL
                               : base_mapping (frame, frame->paths);
  bool will_last = keeper, holds;
  uint64_t key[count + 1];
  describe_test (frame, key);
  if (keeper && pointer_array_recall (keeper, key, count, &holds))
    return holds;
  holds = test_pointees (frame, &will_last);
  if (keeper && will_last)
    pointer_array_remember (keeper, key, count, holds);
  return holds;
}
