/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Move absent bases to the device and back.

   Exact ranges move plainly.  For any other, and for one that holds pointers,
   the upload is kept, and only the bytes that differ from it are stored on the
   host: the rest may be someone else's, or read-only.  */

#include "compute/implicit.h"
#include "compute/enclosures.h"
#include "compute/paths.h"
#include "common/abi-paths.h"
#include "support/changed-bytes.h"
#include "support/checked.h"
#include "support/class-tables.h"
#include "support/copy-threads.h"
#include "compute/gather.h"
#include "support/host-memory.h"
#include "compute/origins.h"
#include "device/pool.h"
#include "data/transfer.h"
#include "data/transfer-cache.h"

#include <stdlib.h>
#include <string.h>

enum
{
  /* What may lie between two rows of one copy, and costs less than another
     transfer.  */
  LARGEST_GAP = 32768
};

struct snapshot
{
  char *bytes;
  size_t *pointers; /* The offsets at which device addresses may lie.  */
  size_t pointer_count;
};

static int
compare_bases (const void *left, const void *right)
{
  const struct absent_base *one = left;
  const struct absent_base *other = right;
  int order = !!(one->base->flags & ACCPLUG_ROOT_HOST_VALUE)
              - !!(other->base->flags & ACCPLUG_ROOT_HOST_VALUE);
  if (order)
    return order;
  /* Each path from a private base lists it again.  */
  return one->base->flags & ACCPLUG_ROOT_HOST_VALUE
             ? address_compare (one->base, other->base)
             : address_compare (one->host.start, other->host.start);
}

/* Whether the base at NEXT belongs in the copy of HOST, as the one before.  */
static bool
may_join (struct frame *frame, struct range host,
          const struct absent_base *next)
{
  if (next->base->flags & ACCPLUG_ROOT_HOST_VALUE)
    return next->base == next[-1].base;
  struct range gap = range_between (range_end (host), next->host.start);
  return range_meets (host, next->host)
         || ((next->base->flags & next[-1].base->flags & ACCPLUG_ROOT_COMPARED)
             && !range_map_any (present_ranges (frame->action.device), gap)
             && range_holds (frame_enclosure (frame, host.start),
                             range_hull (host, next->host)))
         || (next->is_pointee && next[-1].is_pointee && gap.bytes <= LARGEST_GAP
             && !range_map_any (present_ranges (frame->action.device), gap));
}

/* BASES are sorted.  */
static void
allocate_copies (struct frame *frame, struct absent_base *bases, size_t count)
{
  for (size_t first = 0, end; first < count; first = end)
    {
      struct range host = bases[first].host;
      for (end = first + 1; end < count && may_join (frame, host, &bases[end]);
           end++)
        host = range_hull (host, bases[end].host);

      struct implicit_copy *copy
          = checked_malloc (sizeof *copy + (end - first) * sizeof *bases);
      *copy = (struct implicit_copy){
        .host = host,
        .next = frame->copies,
        .is_private = bases[first].base->flags & ACCPLUG_ROOT_HOST_VALUE,
        .base_count = end - first,
      };
      memcpy (copy->bases, bases + first, (end - first) * sizeof *bases);
      copy->meets_present
          = !copy->is_private
            && range_map_any (present_ranges (frame->action.device), host);
      frame->cannot_compare |= copy->meets_present;
      const char *name = bases[first].info->name;
      copy->device = allocate_twin (&frame->action, name, host, &copy->block);
      trace_point (&frame->action, acc_ev_create, name, host, copy->device);
      frame->copies = copy;
      if (!copy->is_private)
        range_map_insert (&frame->copy_ranges, &copy->host);
      for (size_t index = first; index < end; index++)
        {
          struct accplug_root *base = bases[index].base;
          base->device = copy->device + (base->base - host.start);
          copy->flags |= base->flags;
          frame->has_shown_copies
              |= bases[index].is_pointee || (base->flags & ACCPLUG_ROOT_STORED);
        }
    }
}

/* Fill LOOSE with the inexact ones of the sorted BASES that meet present data,
   joined where they overlap.  Return the array that holds them.  */
static struct range *
find_loose (struct frame *frame, struct absent_base *bases, size_t count,
            struct range_map *loose)
{
  struct range *ranges = NULL;
  size_t total = 0;
  for (const struct absent_base *each = bases; each < bases + count; each++)
    {
      if (each->is_exact || (each->base->flags & ACCPLUG_ROOT_HOST_VALUE)
          || !range_map_any (present_ranges (frame->action.device), each->host))
        continue;
      if (total && range_meets (ranges[total - 1], each->host))
        ranges[total - 1] = range_hull (ranges[total - 1], each->host);
      else
        ARRAY_PUSH (ranges, total, each->host);
    }
  while (total--)
    range_map_insert (loose, &ranges[total]);
  return ranges;
}

/* If BASE is present, and its mapping lies in one of LOOSE, add it to *ALL.  */
static void
share_copy (struct frame *frame, const struct range_map *loose,
            struct accplug_root *base, const struct accplug_root_info *info,
            struct absent_base **all, size_t *count)
{
  struct range range = base->flags & ACCPLUG_ROOT_BOUNDED
                           ? base_range (base)
                           : range_of (base->base, 1);
  if (base->device == base->base
      || result_holds (frame, base->device + base->low))
    return;
  struct mapping *mapping
      = range_map_any (present_ranges (frame->action.device), range);
  const struct range *around
      = mapping ? range_map_any (loose, mapping->host) : NULL;
  if (around && range_holds (*around, mapping->host))
    ARRAY_PUSH (*all, *count,
                ((struct absent_base){ base, info, mapping->host, false, false,
                                       NULL }));
}

void
implicit_allocate (struct frame *frame, struct absent_base *bases, size_t count)
{
  qsort (bases, count, sizeof *bases, compare_bases);
  struct range_map loose = { 0 };
  struct range *ranges = find_loose (frame, bases, count, &loose);

  /* Present data within a loose bound may have two names, which must lead to
     one copy.  */
  struct absent_base *all = NULL;
  size_t total = 0;
  for (size_t index = 0; ranges && index < frame->base_count; index++)
    share_copy (frame, &loose, &frame->bases[index], &frame->infos[index], &all,
                &total);
  for (struct pointee *pointee = frame->pointees; ranges && pointee;
       pointee = pointee->next)
    share_copy (frame, &loose, &pointee->base, pointee->path->rows, &all,
                &total);
  range_map_clear (&loose, NULL);
  free (ranges);
  if (!all)
    {
      allocate_copies (frame, bases, count);
      return;
    }
  for (size_t index = 0; index < count; index++)
    ARRAY_PUSH (all, total, bases[index]);
  qsort (all, total, sizeof *all, compare_bases);
  allocate_copies (frame, all, total);
  free (all);
}

/* Whether the region reaches MAPPING's data in one of its copies.  */
static bool
is_shared (const struct frame *frame, const struct mapping *mapping)
{
  const struct implicit_copy *copy
      = range_map_any (&frame->copy_ranges, mapping->host);
  size_t count = copy ? copy->base_count : 0, first = 0;
  /* The bases are sorted, and a table may have a million.  */
  for (size_t end = count; first < end;)
    {
      size_t middle = first + (end - first) / 2;
      if (copy->bases[middle].host.start < mapping->host.start)
        first = middle + 1;
      else
        end = middle;
    }
  for (; first < count && copy->bases[first].host.start == mapping->host.start;
       first++)
    if (copy->bases[first].host.bytes == mapping->host.bytes)
      return true;
  return false;
}

char *
implicit_address (const struct frame *frame, const char *pointer,
                  bool may_be_end)
{
  const struct implicit_copy *copy
      = range_map_any (&frame->copy_ranges, range_of (pointer, 1));
  if (!copy && may_be_end)
    copy = range_map_any (&frame->copy_ranges, range_of (pointer - 1, 1));
  return copy ? copy->device + (pointer - copy->host.start) : NULL;
}

char *
implicit_translate (struct frame *frame, char *pointer, bool is_bare)
{
  struct mapping *mapping = present_find_base (frame->action.device, pointer);
  if (!mapping && is_bare && !implicit_address (frame, pointer, true))
    mapping = present_find (frame->action.device, range_of (pointer - 1, 1));
  if (mapping && is_shared (frame, mapping))
    mapping = NULL;
  frame->action.must_wait |= mapping && mapping->escaped;
  char *device = mapping ? mapping_publish (&frame->action, mapping, pointer)
                         : implicit_address (frame, pointer, true);
  frame->has_shown_copies |= device && !mapping;
  if (device && frame->stores_pointers)
    origin_note (frame, device, pointer);
  return device;
}

/* A word of a snapshot, and the address that it is to get; or null.  */
struct attachment
{
  size_t offset;
  char *device;
};

struct attachments
{
  struct attachment *items;
  size_t count;
};

/* Whether the device has the bytes from START to END in one piece, at
   ON_DEVICE.  If not, those are no vector's but other pointers.  */
static bool
is_end_of (struct frame *frame, char *start, const char *on_device, char *end)
{
  if (end <= start)
    return end == start;
  const struct mapping *mapping
      = present_find_base (frame->action.device, start);
  return mapping
             ? !implicit_address (frame, end, false)
                   || range_holds (mapping->host, range_between (start, end))
             : implicit_address (frame, end - 1, false)
                   == on_device + (end - 1 - start);
}

/* Add the pointers of the element of BASE that starts at ELEMENT.  */
static void
list_pointers (struct frame *frame, const struct implicit_copy *copy,
               const struct absent_base *base, char *element,
               struct attachments *found)
{
  const struct accplug_root_info *info = base->info;
  bool is_bare = base->path && (base->path->flags & ACCPLUG_ROOT_OPTIONAL);
  char *leader = NULL, *leader_on_device = NULL;
  for (uint64_t index = 0; index < info->pointer_count; index++)
    {
      char *place = element + (int64_t)info->pointer_offsets[index], *pointer;
      if (!range_holds (base->path && index ? copy->host : base->host,
                        range_of (place, sizeof place)))
        continue;
      size_t offset = place - copy->host.start;
      memcpy (&pointer, copy->snapshot->bytes + offset, sizeof pointer);
      bool is_led = base->path && index;
      if (is_class_table (pointer) || (is_led && !leader)
          || (is_led && (base->path->flags & ACCPLUG_LINK_VECTOR)
              && !is_end_of (frame, leader, leader_on_device, pointer)))
        continue;
      char *device = !pointer ? NULL
                     : is_led ? leader_on_device + (pointer - leader)
                              : implicit_translate (frame, pointer, is_bare);
      if (is_led && device && frame->stores_pointers)
        origin_note (frame, device, pointer);
      if (!index)
        leader = pointer, leader_on_device = device ? device : pointer;
      if (device || frame->stores_pointers)
        ARRAY_PUSH (found->items, found->count,
                    ((struct attachment){ offset, device }));
    }
}

static void
list_members (struct frame *frame, const struct implicit_copy *copy,
              const struct absent_base *base, struct attachments *found)
{
  const struct accplug_root_info *info = base->info;
  char *pointer = base->base->base;
  /* Without a size there is one element.  */
  int64_t step
      = info->element_bytes ? (int64_t)info->element_bytes : INT64_MAX / 4;
  int64_t low = base->host.start - pointer;
  for (int64_t element = low - (low % step + step) % step;
       info->pointer_count && element < low + (int64_t)base->host.bytes;
       element += step)
    list_pointers (frame, copy, base, pointer + element, found);
}

/* A pointer that moves with another has its way, the more so if that one is
   followed.  */
static int
precedence_of (const struct absent_base *base)
{
  return !base->path || base->info->pointer_count == 1 ? 0
         : base->path->flags & ACCPLUG_ROOT_OPTIONAL   ? 1
                                                       : 2;
}

static void
attach_members (struct frame *frame, struct implicit_copy *copy)
{
  struct snapshot *snapshot = copy->snapshot;
  struct attachments found = { 0 };
  for (int pass = 0; pass <= 2; pass++)
    for (const struct absent_base *base = copy->bases;
         base < copy->bases + copy->base_count; base++)
      if (pass == precedence_of (base))
        list_members (frame, copy, base, &found);
  for (const struct attachment *each = found.items;
       each < found.items + found.count; each++)
    {
      if (each->device)
        memcpy (snapshot->bytes + each->offset, &each->device,
                sizeof each->device);
      ARRAY_PUSH (snapshot->pointers, snapshot->pointer_count, each->offset);
    }
  free (found.items);
}

static void
free_snapshot (struct snapshot *snapshot)
{
  free (snapshot->pointers);
  free (snapshot->bytes);
  free (snapshot);
}

/* Whether any word of COPY may come back as a device's address.  */
static bool
may_get_addresses (const struct frame *frame, const struct implicit_copy *copy)
{
  return (copy->flags & ACCPLUG_LINK_GETS_MEMORY)
         || ((copy->flags & ACCPLUG_LINK_GETS_POINTERS)
             && (frame->has_shown_copies || frame->path_count));
}

static bool
needs_snapshot (const struct frame *frame, const struct implicit_copy *copy)
{
  bool inexact = false;
  for (size_t index = 0; index < copy->base_count; index++)
    {
      const struct absent_base *base = &copy->bases[index];
      if (base->info->pointer_count || (base->is_pointee && index))
        return true;
      inexact |= !base->is_exact;
    }
  return (inexact
          && ((copy->flags & (ACCPLUG_ROOT_WRITTEN | BASE_IS_ENCLOSED))
              || host_is_sanitized ()))
         || copy->meets_present || may_get_addresses (frame, copy);
}

/* From the base at *INDEX on, the next run of bytes whose bases have any of
   FLAGS; empty if there is none.  *NAME is that of its first base.  */
static struct range
next_run (const struct implicit_copy *copy, size_t *index, uint64_t flags,
          const char **name)
{
  struct range run = { 0 };
  for (; *index < copy->base_count; ++*index)
    {
      const struct absent_base *base = &copy->bases[*index];
      if (!(base->base->flags & flags))
        continue;
      if (run.bytes && base->host.start > range_end (run))
        break;
      if (!run.bytes)
        *name = base->info->name;
      run = run.bytes ? range_hull (run, base->host) : base->host;
    }
  return run;
}

static char *
device_part (const struct implicit_copy *copy, struct range part)
{
  return copy->device + (part.start - copy->host.start);
}

static bool
may_be_cached (const struct implicit_copy *copy)
{
  for (const struct absent_base *base = copy->bases;
       base < copy->bases + copy->base_count; base++)
    if (!base->is_exact
        || !transfer_cache_takes (base->info->element_bytes,
                                  base->info->element_kind))
      return false;
  return true;
}

static void
upload_copy (struct frame *frame, struct implicit_copy *copy)
{
  const char *name = copy->bases->info->name;
  if (!needs_snapshot (frame, copy))
    {
      size_t index = 0;
      uint64_t flags = ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_HOST_VALUE;
      for (struct range run;
           (run = next_run (copy, &index, flags, &name)).bytes;)
        if (!may_be_cached (copy)
            || !transfer_cache_upload (&frame->action, name,
                                       device_part (copy, run), run))
          transfer_upload (&frame->action, name, device_part (copy, run),
                           run.start, run.bytes);
      return;
    }
  copy->snapshot = checked_calloc (1, sizeof *copy->snapshot);
  copy->snapshot->bytes = checked_malloc (copy->host.bytes);
  transfer_settle (copy->host);
  /* The allocator may have given back some of what lies between objects.  */
  if (copy->base_count > 1 || (copy->flags & BASE_IS_ENCLOSED)
      || host_is_sanitized ())
    host_snapshot (copy->snapshot->bytes, copy->host);
  else
    copy_in_parallel (copy->snapshot->bytes, copy->host.start, copy->host.bytes,
                      false);
  if (copy->meets_present)
    gather_present (&frame->action, copy->host, copy->snapshot->bytes);
  attach_members (frame, copy);
  transfer_upload (&frame->action, name, copy->device, copy->snapshot->bytes,
                   copy->host.bytes);
}

void
implicit_upload (struct frame *frame)
{
  for (struct implicit_copy *copy = frame->copies; copy; copy = copy->next)
    upload_copy (frame, copy);
}

static void
store_changes (struct range host, const char *arrived, void *context)
{
  struct snapshot *snapshot = context;
  for (size_t index = 0; index < snapshot->pointer_count; index++)
    memcpy (snapshot->bytes + snapshot->pointers[index],
            arrived + snapshot->pointers[index], sizeof (void *));
  store_changed_bytes (host.start, snapshot->bytes, arrived, host.bytes);
  free_snapshot (snapshot);
}

/* If the word at OFFSET differs in ARRIVED, and is a pointer, turn it into the
   host's, and have all its bytes count as changed.  */
static void
return_pointer (struct frame *frame, const struct implicit_copy *copy,
                size_t offset, char *arrived, bool is_pointer)
{
  char *before = copy->snapshot->bytes + offset, *word;
  memcpy (&word, arrived + offset, sizeof word);
  if (memcmp (before, &word, sizeof word) == 0)
    return;
  char *pointer = origin_of (frame, word);
  if (pointer == word && (copy->flags & ACCPLUG_LINK_GETS_MEMORY))
    check_container (&frame->action, copy->bases->info->name, word);
  if (pointer == word && !is_pointer)
    return;
  uintptr_t opposite = ~(uintptr_t)pointer;
  memcpy (arrived + offset, &pointer, sizeof pointer);
  memcpy (before, &opposite, sizeof opposite);
}

/* Bytes that are copied have no type, so any word may be a pointer.  */
static void
return_pointers (struct frame *frame, const struct implicit_copy *copy,
                 char *arrived)
{
  struct snapshot *snapshot = copy->snapshot;
  for (size_t index = 0; index < snapshot->pointer_count; index++)
    return_pointer (frame, copy, snapshot->pointers[index], arrived, true);
  snapshot->pointer_count = 0;
  for (size_t offset = -(uintptr_t)copy->host.start % sizeof (char *);
       may_get_addresses (frame, copy)
       && offset + sizeof (char *) <= copy->host.bytes;
       offset += sizeof (char *))
    return_pointer (frame, copy, offset, arrived, false);
}

static void
download_copy (struct frame *frame, struct implicit_copy *copy)
{
  struct action *action = &frame->action;
  bool has_pointers
      = frame->stores_pointers && copy->snapshot
        && (copy->snapshot->pointer_count || may_get_addresses (frame, copy));
  const char *name = NULL;
  size_t index = 0;
  struct range run = next_run (copy, &index, ACCPLUG_ROOT_WRITTEN, &name);
  if (copy->snapshot && (copy->meets_present || has_pointers) && run.bytes)
    {
      char *arrived = checked_malloc (copy->host.bytes);
      transfer_read (action, name, arrived, copy->device, copy->host.bytes);
      if (has_pointers)
        return_pointers (frame, copy, arrived);
      scatter_present (action, copy->host, copy->snapshot->bytes, arrived);
      store_changes (copy->host, arrived, copy->snapshot);
      free (arrived);
    }
  else if (copy->snapshot && run.bytes)
    transfer_download_through (action, name, copy->host, copy->device,
                               copy->host.bytes, store_changes, copy->snapshot);
  else if (copy->snapshot)
    free_snapshot (copy->snapshot);
  else
    for (; run.bytes;
         run = next_run (copy, &index, ACCPLUG_ROOT_WRITTEN, &name))
      if (!host_is_constant (run)
          && !(may_be_cached (copy)
               && transfer_cache_download (action, name, run,
                                           device_part (copy, run),
                                           copy->flags & ACCPLUG_ROOT_COPY_IN)))
        transfer_download (action, name, run.start, device_part (copy, run),
                           run.bytes);
}

void
implicit_leave (struct frame *frame)
{
  struct action *action = &frame->action;
  for (struct implicit_copy *copy = frame->copies; copy; copy = copy->next)
    download_copy (frame, copy);
  range_map_clear (&frame->copy_ranges, NULL);
  for (struct implicit_copy *copy; (copy = frame->copies); free (copy))
    {
      frame->copies = copy->next;
      trace_point (action, acc_ev_delete, copy->bases->info->name, copy->host,
                   copy->device);
      pool_free (action, copy->block, action->queue);
    }
}
