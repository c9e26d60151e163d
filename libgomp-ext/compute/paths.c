/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Follow the pointers that a region's kernels will follow.

   In: the bases, and which of them are absent.  Out: a base for each absent
   pointee, and a temporary attach for each of the host's pointers in a present
   table.  Pointees may be pointer arrays in turn, without end, as the nodes of
   a list are.  */

#include "compute/paths.h"
#include "compute/enclosures.h"
#include "support/checked.h"
#include "support/class-tables.h"
#include "common/descriptor.h"
#include "support/host-memory.h"
#include "data/host-cache.h"
#include "compute/temporary-attach.h"
#include "data/pointer-arrays.h"
#include "data/transfer.h"
#include "compute/extents.h"

#include <stdlib.h>
#include <string.h>

/* A part of a pointer array from which a path has been followed.  */
struct visit
{
  struct range first_place; /* One byte.  */
  const char *end;
  const struct accplug_link *path;
  struct mapping *mapping; /* Null if the pointer array is absent.  */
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
  struct absent_base *copies;
  size_t copy_count;
  struct pointee **last_pointee;
  struct range_map *visited; /* For each path.  */
  struct visit *visits;
  struct range_map *enclosed; /* For each path, pointees that have no bound.  */
  struct range_map images;
  bool has_lent;
};

void
accplug_link_roots (struct accplug_frame *space, uint64_t count,
                    const struct accplug_link *paths)
{
  frame_of (space)->path_count = count;
  frame_of (space)->paths = paths;
  while (count--)
    if (paths[count].flags & ACCPLUG_LINK_GETS_POINTERS)
      frame_of (space)->stores_pointers = true;
}

char *
path_first_place (const struct accplug_link *path, const char *base,
                  struct range part)
{
  int64_t step = (int64_t)path->places->element_bytes;
  int64_t ahead = (base + path->places->pointer_offsets[0] - part.start) % step;
  return part.start + (ahead + step) % step;
}

struct accplug_root
path_pointee (const struct accplug_link *path, const char *place,
              struct range pointer_array)
{
  struct accplug_root pointee
      = { NULL, path->low, path->high, path->flags, NULL };
  if (!range_holds (pointer_array, range_of (place, sizeof pointee.base)))
    return pointee;
  memcpy (&pointee.base, place, sizeof pointee.base);
  pointee.device = pointee.base;
  if (path->flags & ACCPLUG_LINK_VECTOR)
    pointee.high = ((char *const *)place)[1] - pointee.base;
  else if (pointee.base && (path->flags & ACCPLUG_LINK_DESCRIPTOR))
    descriptor_extent ((const struct descriptor *)place, &pointee.low,
                       &pointee.high);
  return pointee;
}

static void
add_copy (struct walk *walk, struct absent_base base)
{
  ARRAY_PUSH (walk->copies, walk->copy_count, base);
}

static bool
starts_from (const struct frame *frame, const struct accplug_link *path,
             const struct pointee *pointee)
{
  return path->table < 0
         && frame->paths[-1 - path->table].rows == pointee->path->rows;
}

static struct range_map *
enclosed_of (struct walk *walk, const struct accplug_link *path)
{
  if (!walk->enclosed)
    walk->enclosed
        = checked_calloc (walk->frame->path_count, sizeof *walk->enclosed);
  return &walk->enclosed[path - walk->frame->paths];
}

/* Whether the memory around an earlier pointee of PATH holds POINTER, and has
   had the same places followed as POINTER would lead to.  */
static bool
is_enclosed (struct walk *walk, const struct accplug_link *path, char *pointer)
{
  const struct frame *frame = walk->frame;
  char *around
      = range_map_any (enclosed_of (walk, path), range_of (pointer, 1));
  if (!around)
    return false;
  const struct pointee *earlier
      = (struct pointee *)(around - offsetof (struct pointee, absent));
  for (const struct accplug_link *next = frame->paths;
       next < frame->paths + frame->path_count; next++)
    if (starts_from (frame, next, earlier)
        && (pointer - earlier->base.base)
               % (int64_t)next->places->element_bytes)
      return false;
  return true;
}

/* Settle BASE, a pointee of PATH, or note what must be copied for it.  Return
   whether the device will have it.  */
static bool
add_pointee (struct walk *walk, const struct accplug_link *path,
             struct accplug_root base)
{
  struct frame *frame = walk->frame;
  bool is_present = present_find_base (frame->action.device, base.base);
  if (!is_present && (base.flags & ACCPLUG_ROOT_MAY_BE_UNUSED)
      && is_enclosed (walk, path, base.base))
    return true;
  if (!is_present && !device_owns (frame->action.device, base.base))
    {
      /* A place that is never used may hold anything.  */
      if ((base.low <= 0
           && frame_finds_nothing (frame, range_of (base.base, 1)))
          || is_class_table (base.base))
        return false;
      if (!(base.flags & ACCPLUG_ROOT_BOUNDED)
          && extent_of_pointee (frame, path, &base))
        base.flags |= ACCPLUG_ROOT_BOUNDED;
      if (base.low > 0 && base.high > base.low
          && (base.flags & ACCPLUG_ROOT_BOUNDED)
          && frame_finds_nothing (frame, base_range (&base)))
        return false;
    }
  /* The pointer itself must lie in the copy, to be found there.  */
  base.low = base.low < 0 ? base.low : 0;
  base.high = base.high > 0 ? base.high : 1;
  base.flags &= ~(uint64_t)ACCPLUG_ROOT_EXACT;
  if (base.flags & ACCPLUG_ROOT_MAY_BE_UNUSED)
    base.flags &= ~(uint64_t)ACCPLUG_ROOT_MUST_BE_PRESENT;
  struct range absent = base_resolve (frame, &base, path->rows);
  if (absent.bytes || (path->flags & ACCPLUG_LINK_TO_TABLES)
      || walk->copy_count)
    {
      struct pointee *pointee = *walk->last_pointee
          = checked_malloc (sizeof *pointee);
      *pointee = (struct pointee){ base, path, absent, NULL };
      walk->last_pointee = &pointee->next;
      if (absent.bytes && (base.flags & BASE_IS_ENCLOSED)
          && !(base.flags & ACCPLUG_ROOT_BOUNDED)
          && !range_map_any (enclosed_of (walk, path), absent))
        range_map_insert (enclosed_of (walk, path), &pointee->absent);
    }
  return absent.bytes || base.device != base.base;
}

/* The pointee at PLACE in BYTES, which are those of POINTER_ARRAY.  */
static struct accplug_root
pointee_in (const struct accplug_link *path,
            const struct accplug_root *pointer_array, const char *place,
            struct range bytes)
{
  struct accplug_root pointee = path_pointee (path, place, bytes);
  /* What holds a pointer array of unknown length holds other things too.  */
  if (!(pointer_array->flags & ACCPLUG_ROOT_BOUNDED)
      || (pointer_array->flags & BASE_IS_ENCLOSED))
    pointee.flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
  return pointee;
}

/* Whether PATH has yet to be followed from PART, which starts at a place.  */
static bool
visit (struct walk *walk, const struct accplug_link *path, struct range part,
       struct mapping *mapping)
{
  if (!walk->visited)
    walk->visited
        = checked_calloc (walk->frame->path_count, sizeof *walk->visited);
  struct range_map *visited = &walk->visited[path - walk->frame->paths];
  struct visit *known = range_map_any (visited, range_of (part.start, 1));
  if (known && known->end >= range_end (part))
    return false;
  if (!known)
    {
      known = checked_malloc (sizeof *known);
      *known = (struct visit){ range_of (part.start, 1), NULL, path, mapping,
                               walk->visits };
      range_map_insert (visited, &known->first_place);
      walk->visits = known;
    }
  known->end = range_end (part);
  return true;
}

/* PART from PATH's first place in it to the end of its last; empty if none.  */
static struct range
places_in (const struct accplug_link *path, const char *base, struct range part)
{
  part = range_between (path_first_place (path, base, part), range_end (part));
  if (part.bytes < sizeof (char *))
    return (struct range){ 0 };
  part.bytes -= (part.bytes - sizeof (char *)) % path->places->element_bytes;
  return part;
}

static void
follow_absent (struct walk *walk, const struct accplug_link *path,
               struct accplug_root *pointer_array, struct range absent)
{
  struct range part = places_in (path, pointer_array->base, absent);
  if (!part.bytes || !visit (walk, path, part, NULL))
    return;
  add_copy (walk, (struct absent_base){ pointer_array, path->places, absent,
                                        false, path->table < 0, path });
  transfer_settle (absent);
  if (path->flags & ACCPLUG_ROOT_OPTIONAL)
    return;
  /* The memory around an object changes as the walk allocates its own.  */
  char *image = NULL;
  if (pointer_array->flags & BASE_IS_ENCLOSED)
    {
      absent = range_between (part.start, range_end (absent));
      image = checked_calloc (1, absent.bytes + DESCRIPTOR_BYTES);
      host_snapshot (image, absent);
      absent.start = part.start = image;
    }
  for (char *place = part.start; place < range_end (part);
       place += path->places->element_bytes)
    {
      struct accplug_root pointee
          = pointee_in (path, pointer_array, place, absent);
      if ((uintptr_t)pointee.base >= LOWEST_ADDRESS
          && (uintptr_t)pointee.base < ADDRESS_LIMIT)
        add_pointee (walk, path, pointee);
    }
  free (image);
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
      if (!host_cache_read (action->device, mapping, wanted, image->bytes))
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

/* POINTEE's pointer, which is the host's or null, lies at PLACE in MAPPING.  */
static void
lend_pointee (struct walk *walk, const struct accplug_link *path,
              struct mapping *mapping, char *place, struct accplug_root pointee)
{
  /* One that is only compared goes with the others, if any are lent.  */
  bool is_bare = path->flags & ACCPLUG_ROOT_OPTIONAL;
  if (pointee.base && !is_bare && !add_pointee (walk, path, pointee))
    pointee.base = NULL;
  walk->has_lent |= pointee.base && !is_bare;

  const uint64_t *offsets = path->places->pointer_offsets;
  for (uint64_t index = 0; index < path->places->pointer_count; index++)
    {
      char *own = place + (int64_t)(offsets[index] - offsets[0]);
      if ((pointee.base || walk->frame->stores_pointers)
          && range_holds (mapping->host, range_of (own, sizeof own)))
        temporary_attaches_add (
            walk->frame, (struct temporary_attach){ .mapping = mapping,
                                                    .place = own,
                                                    .target = pointee.base,
                                                    .is_bare = is_bare });
    }
}

static void
follow_present (struct walk *walk, const struct accplug_link *path,
                const struct accplug_root *pointer_array,
                struct mapping *mapping)
{
  struct range part = places_in (
      path, pointer_array->base,
      range_intersection (base_range (pointer_array), mapping->host));
  if (!part.bytes || pointer_array_is_sound (mapping, part, path)
      || !visit (walk, path, part, mapping))
    return;
  for (char *place = part.start; place < range_end (part);
       place += path->places->element_bytes)
    {
      struct range word = range_of (place, sizeof place);
      char *on_host = NULL;
      host_read (&on_host, word);
      if (range_map_any (&mapping->attachments, word))
        {
          if (on_host && (path->flags & ACCPLUG_LINK_TO_TABLES))
            add_pointee (walk, path,
                         pointee_in (path, pointer_array, place, part));
          continue;
        }
      /* A transfer for each leaf of a tree would cost too much.  */
      struct accplug_root pointee = { 0 };
      if (on_host || path->table >= 0 || mapping->is_rearranged)
        {
          char *image = device_image (walk, mapping, part);
          pointee
              = pointee_in (path, pointer_array, image + (place - part.start),
                            range_of (image, part.bytes));
        }
      if (device_owns (walk->frame->action.device, pointee.base))
        continue;
      if (pointee.base != on_host)
        pointee.flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
      lend_pointee (walk, path, mapping, place, pointee);
    }
}

/* Follow PATH from POINTER_ARRAY, of which ABSENT is copied.  */
static void
follow (struct walk *walk, const struct accplug_link *path,
        struct accplug_root *pointer_array, struct range absent)
{
  struct mapping *mapping;
  if (absent.bytes)
    follow_absent (walk, path, pointer_array, absent);
  else if (pointer_array->base && pointer_array->device != pointer_array->base
           && ((mapping = present_find_base (walk->frame->action.device,
                                             pointer_array->base))
               || (mapping
                   = range_map_any (present_ranges (walk->frame->action.device),
                                    base_range (pointer_array)))))
    follow_present (walk, path, pointer_array, mapping);
}

static void
end_walk (struct walk *walk)
{
  for (const struct visit *each = walk->visits; each; each = each->next)
    if (each->mapping && !walk->has_lent)
      pointer_array_mark_sound (
          each->mapping, range_between (each->first_place.start, each->end),
          each->path);
  for (size_t index = 0; walk->visited && index < walk->frame->path_count;
       index++)
    range_map_clear (&walk->visited[index], free);
  for (size_t index = 0; walk->enclosed && index < walk->frame->path_count;
       index++)
    range_map_clear (&walk->enclosed[index], NULL);
  if (!walk->has_lent)
    {
      free (walk->frame->temporary_attaches);
      walk->frame->temporary_attaches = NULL;
    }
  range_map_clear (&walk->images, free_image);
  free (walk->visited);
  free (walk->enclosed);
  free (walk->copies);
}

void
paths_allocate (struct frame *frame, const struct absent_base *bases,
                size_t count)
{
  struct walk walk = { .frame = frame, .last_pointee = &frame->pointees };
  const struct accplug_link *end = frame->paths + frame->path_count;
  for (size_t index = 0; index < count; index++)
    add_copy (&walk, bases[index]);
  for (const struct accplug_link *path = frame->paths; path < end; path++)
    if (path->table >= 0)
      {
        struct accplug_root *pointer_array = &frame->bases[path->table];
        struct range absent = { 0 };
        for (size_t index = 0; index < count; index++)
          if (bases[index].base == pointer_array)
            absent = bases[index].host;
        follow (&walk, path, pointer_array, absent);
      }

  /* The list grows as it is read.  */
  for (struct pointee *pointee = frame->pointees; pointee;
       pointee = pointee->next)
    {
      for (const struct accplug_link *path = frame->paths; path < end; path++)
        if (starts_from (frame, path, pointee))
          follow (&walk, path, &pointee->base, pointee->absent);
      if (pointee->absent.bytes)
        add_copy (&walk,
                  (struct absent_base){ &pointee->base, pointee->path->rows,
                                        pointee->absent, false, true, NULL });
      frame->cannot_compare |= pointee->absent.bytes != 0;
    }
  if (walk.copy_count)
    implicit_allocate (frame, walk.copies, walk.copy_count);
  end_walk (&walk);
}

void
paths_free (struct frame *frame)
{
  for (struct pointee *pointee; (pointee = frame->pointees); free (pointee))
    frame->pointees = pointee->next;
}
