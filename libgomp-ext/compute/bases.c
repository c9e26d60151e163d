/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Turn a region's host addresses into device addresses; see accplug_map_roots.

   Each base is found in the present table, or passes unchanged, or is given the
   range of host memory that an implicit copy must hold.  */

#include "compute/callees.h"
#include "compute/enclosures.h"
#include "compute/frame.h"
#include "compute/globals.h"
#include "support/checked.h"
#include "support/host-memory.h"
#include "compute/implicit.h"
#include "data/host-cache.h"
#include "compute/paths.h"
#include "compute/temporary-attach.h"
#include "support/message.h"
#include "compute/extents.h"
#include "compute/stored-pointers.h"

#include <stdlib.h>
#include <string.h>

/* Up to this many bytes, it is quick to ask whether they can be read.  */
#define LARGEST_PROBED (1 << 19)

static char *
offset_address (const char *base, int64_t offset)
{
  int64_t address;
  if (__builtin_add_overflow ((intptr_t)base, offset, &address))
    address = offset;
  return (char *)(address < 0               ? 0
                  : address > ADDRESS_LIMIT ? ADDRESS_LIMIT
                                            : address);
}

struct range
base_range (const struct accplug_root *base)
{
  return range_between (offset_address (base->base, base->low),
                        offset_address (base->base, base->high));
}

/* Whether all of BASE's range is the user's own object.  */
static bool
lies_in_object (const struct accplug_root *base)
{
  return (base->flags & ACCPLUG_ROOT_BOUNDED)
         && (base->flags & (ACCPLUG_ROOT_EXACT | ACCPLUG_ROOT_VALID));
}

static bool
may_write (const struct frame *frame, const struct accplug_root *base)
{
  return (base->flags & ACCPLUG_ROOT_WRITTEN)
         || (frame->region->flags & ACCPLUG_KERNEL_WRITES_ANYWHERE);
}

static void
use_mapping (struct frame *frame, struct accplug_root *base,
             struct mapping *mapping)
{
  struct action *action = &frame->action;
  base->device = mapping_address (action, mapping, base->base);
  if (mapping->user && queue_is_sync (action->queue))
    mapping_follow_users (action, mapping);
  else if (mapping->many_users)
    mapping_follow_default (action, mapping);
  mapping->reachable = true;
  mapping_note_use (mapping);
  action->must_wait
      |= mapping->escaped
         || (mapping->attachments.tree && action->device->is_exposed);
  mapping->may_hold_heap |= (base->flags & ACCPLUG_LINK_GETS_MEMORY) != 0;
  if (base->flags & ACCPLUG_LINK_GETS_POINTERS)
    stored_pointers_expect (
        frame, mapping,
        base->flags & ACCPLUG_ROOT_BOUNDED ? base_range (base) : mapping->host);
  if (may_write (frame, base))
    host_cache_forget_values (
        action, mapping,
        base->flags & ACCPLUG_ROOT_BOUNDED ? base_range (base) : mapping->host);
}

static void
use_device_address (struct frame *frame, const struct accplug_root *base)
{
  frame->cannot_compare = frame->action.must_wait = true;
  if (may_write (frame, base))
    host_cache_forget_reachable (&frame->action);
}

static char *
middle (struct range range)
{
  return range.start + range.bytes / 2;
}

/* The one mapping that RANGE meets; null if it meets none, or several.  */
static struct mapping *
only_mapping (struct device *device, struct range range)
{
  struct mapping *first = range_map_first (present_ranges (device), range);
  return first && !range_map_next (present_ranges (device), range, &first->host)
             ? first
             : NULL;
}

/* The mapping that serves RANGE, an upper bound that no one mapping holds.
   Null unless the program has said that this is BASE's data; see gather.h.  */
static struct mapping *
choose_mapping (struct device *device, const struct accplug_root *base,
                struct range range)
{
  struct mapping *mapping = present_find_base (device, base->base);
  bool is_named
      = !lies_in_object (base) || !(base->flags & ACCPLUG_ROOT_UNNAMED);
  if (mapping && is_named && range_meets (mapping->host, range))
    return mapping;
  if (base->flags & ACCPLUG_ROOT_OPTIONAL)
    return range_map_first (present_ranges (device), range);
  return lies_in_object (base) || (base->flags & ACCPLUG_ROOT_MUST_BE_PRESENT)
             ? only_mapping (device, range)
             : NULL;
}

/* The part of RANGE around BASE that no other variable's mapping meets: data
   may not be partly present.  A mapping that a routine made has no site, and
   may be a section of this very variable.  BASE may be the end of any.  */
static struct range
between_variables (struct device *device, struct range range, char *base)
{
  const struct range_map *ranges = present_ranges (device);
  struct mapping *below
      = range_map_last (ranges, range_between (range.start, base));
  while (below && (!below->site || range_end (below->host) >= base))
    below = range_map_last (ranges,
                            range_between (range.start, below->host.start));
  struct mapping *above
      = range_map_first (ranges, range_between (base, range_end (range)));
  while (above && (!above->site || above->host.start <= base))
    above = range_map_next (ranges, range, &above->host);
  return range_between (below ? range_end (below->host) : range.start,
                        above ? above->host.start : range_end (range));
}

static bool
is_all_readable (struct frame *frame, const struct accplug_root *base,
                 struct range range)
{
  return frame_knows_readable (frame, range)
         || (range.bytes <= LARGEST_PROBED && host_can_read (range))
         || range_holds (frame_enclosure (frame, base->base), range);
}

/* The host memory to copy for RANGE, which is only a bound: all of it, unless
   no object could be so large.  */
static struct range
safe_part (struct frame *frame, struct accplug_root *base, struct range range)
{
  if (is_all_readable (frame, base, range))
    return range;
  struct range around = frame_enclosure (frame, base->base);
  base->flags |= BASE_IS_ENCLOSED;
  if (range_meets (around, range))
    return range_intersection (
        between_variables (frame->action.device, around, base->base), range);
  /* The pointer lies outside its array, or the region never follows it.  */
  return range.bytes < frame->action.device->memory_bytes
             ? host_readable_part (range, middle (range))
             : (struct range){ 0 };
}

_Noreturn static void
fail_unknown_extent (struct frame *frame, const char *name)
{
  fatal_error (
      acc_error_not_present, frame->action.site,
      "'%s' is not present on %s, and how much of it the region uses cannot "
      "be known\n"
      "  add a clause that gives its size, such as copy(%s[0:n]) or in "
      "Fortran copy(%s(1:n))",
      name, frame->action.device->label, name, name);
}

/* Stop unless the region can do with HOST, which may be empty, for BASE.
   Return HOST, or nothing if it is too large.  */
static struct range
check_copy (struct frame *frame, const struct accplug_root *base,
            const char *name, struct range host)
{
  struct device *device = frame->action.device;
  if ((base->flags & ACCPLUG_ROOT_MUST_BE_PRESENT)
      && !range_map_any (present_ranges (device), host))
    fail_absent (&frame->action, name, range_of (base->base, 1),
                 "is used under default(present)",
                 "put it there first with enter data, or name it in a copy "
                 "clause here");
  if (!(base->flags & BASE_IS_ENCLOSED)
      || host.bytes <= device->memory_bytes / 4)
    return host;
  if (!(base->flags & ACCPLUG_ROOT_MAY_BE_UNUSED))
    fail_unknown_extent (frame, name);
  note_fault_hint (&frame->action, name, HINT_EXTENT);
  return (struct range){ 0 };
}

/* Whether BASE can do without memory: its pointer is only passed along.  */
static bool
needs_no_memory (const struct accplug_root *base)
{
  return (base->flags & ACCPLUG_ROOT_OPTIONAL)
         || ((base->flags & ACCPLUG_ROOT_BOUNDED) && base->high <= base->low);
}

static struct mapping *
find_mapping (struct frame *frame, const struct accplug_root *base,
              const struct accplug_root_info *info, struct range range)
{
  struct device *device = frame->action.device;
  if (!range.bytes)
    return present_find_base (device, base->base);
  if ((base->flags & ACCPLUG_ROOT_SPANS_MEMBERS) && !needs_no_memory (base))
    return present_find (device, range);
  if ((base->flags & ACCPLUG_ROOT_EXACT) && !needs_no_memory (base))
    return present_find_whole (&frame->action, info->name, range);
  struct mapping *mapping = present_find (device, range);
  return mapping ? mapping : choose_mapping (device, base, range);
}

struct range
base_resolve (struct frame *frame, struct accplug_root *base,
              const struct accplug_root_info *info)
{
  static const struct range nothing;
  struct device *device = frame->action.device;
  bool bounded = base->flags & ACCPLUG_ROOT_BOUNDED;
  struct range range = bounded ? base_range (base) : nothing;
  struct mapping *mapping = NULL;
  if (!(base->flags & (ACCPLUG_ROOT_DEVICE_POINTER | ACCPLUG_ROOT_HOST_VALUE)))
    mapping = find_mapping (frame, base, info, range);
  if (!mapping)
    {
      if ((base->flags & ACCPLUG_ROOT_DEVICE_POINTER)
          || device_owns (device, base->base)
          || (range.bytes && device_owns (device, middle (range))))
        {
          use_device_address (frame, base);
          return nothing;
        }
      if (needs_no_memory (base))
        return nothing;
      if (!bounded)
        range = extent_of_base (frame, base) ? base_range (base)
                                             : range_of (NULL, ADDRESS_LIMIT);
      if (!range.bytes)
        return nothing;
      if (!bounded && !(base->flags & ACCPLUG_ROOT_HOST_VALUE))
        mapping = present_find (device, range);
      /* Such as what an earlier region has allocated.  */
      if (!mapping && !frame_knows_readable (frame, range_of (base->base, 1))
          && host_is_reserved (base->base)
          && !host_can_read (range_of (middle (range), 1)))
        {
          use_device_address (frame, base);
          return nothing;
        }
      if (!mapping && !lies_in_object (base))
        range = safe_part (frame, base, range);
      if (!mapping)
        range = check_copy (frame, base, info->name, range);
    }
  struct range reach = mapping ? mapping->host : range;
  if (!bounded)
    {
      base->low = reach.bytes ? reach.start - base->base : 0;
      base->high = reach.bytes ? range_end (reach) - base->base : 0;
    }
  if (!mapping)
    return result_place (frame, base, info, NULL) ? nothing : range;
  if (!mapping->deferred || !result_place (frame, base, info, mapping))
    use_mapping (frame, base, mapping);
  return nothing;
}

/* Whether a clause named all of MAPPING as one object that is no array.  */
static bool
is_lone_variable (const struct mapping *mapping)
{
  return mapping->element_bytes == mapping->host.bytes && mapping->name
         && !strchr (mapping->name, '[');
}

/* A pointer that is only compared, such as the end of an array, must move with
   the data that it points into or just past.  An end is also the start of what
   lies next, and that is what a pointer means if it is stored or if it lies
   past a lone variable.  */
static void
resolve_bare_pointer (struct frame *frame, struct accplug_root *base)
{
  bool may_be_end = !(base->flags & ACCPLUG_ROOT_STORED);
  struct mapping *mapping
      = present_find (frame->action.device, range_of (base->base - 1, 1));
  char *device = implicit_address (frame, base->base, may_be_end);
  if (device)
    base->device = device;
  else if (may_be_end && mapping && !is_lone_variable (mapping))
    use_mapping (frame, base, mapping);
}

/* Stop if the scalar SCALAR is an element that the region uses of an array.  */
static void
check_alone (const struct frame *frame, size_t scalar)
{
  struct range bytes = base_range (&frame->bases[scalar]);
  for (size_t index = 0; index < frame->base_count; index++)
    if (index != scalar && (frame->bases[index].flags & ACCPLUG_ROOT_DENSE)
        && range_meets (base_range (&frame->bases[index]), bytes))
      fatal (frame->action.site,
             "'%s' refers to a part of '%s', and the region uses both\n"
             "  work on a local variable, or say reduction",
             frame->infos[scalar].name, frame->infos[index].name);
}

void
accplug_map_roots (struct accplug_frame *space, uint64_t count,
                   struct accplug_root *bases,
                   const struct accplug_root_info *infos)
{
  struct frame *frame = frame_of (space);
  frame->base_count = count;
  frame->bases = bases;
  frame->infos = infos;
  frame->bases_are_mapped = true;
  for (uint64_t index = 0; index < count; index++)
    {
      bases[index].device = bases[index].base;
      if (bases[index].flags & ACCPLUG_ROOT_MUST_BE_ALONE)
        check_alone (frame, index);
      frame->stores_pointers
          |= (bases[index].flags & ACCPLUG_LINK_GETS_POINTERS) != 0;
    }
  if (frame_shares_memory (frame))
    return;
  if (frame->region->needs)
    {
      globals_add_bases (frame);
      count = frame->base_count;
      bases = frame->bases;
      infos = frame->infos;
    }
  if (frame->calls)
    callees_add_paths (frame);

  struct absent_base absent[count + 1];
  size_t absent_count = 0;
  for (uint64_t index = 0; index < count; index++)
    if (bases[index].base)
      {
        struct accplug_root *base = &bases[index];
        struct range host = base_resolve (frame, base, &infos[index]);
        if (host.bytes)
          absent[absent_count++] = (struct absent_base){
            base,
            &infos[index],
            host,
            lies_in_object (base) && !(base->flags & ACCPLUG_ROOT_SPANS_MEMBERS),
            false,
            NULL
          };
      }
  if (frame->path_count)
    paths_allocate (frame, absent, absent_count);
  else if (absent_count)
    implicit_allocate (frame, absent, absent_count);
  for (struct accplug_root *base = bases; base < bases + count; base++)
    if (base->base && base->device == base->base && needs_no_memory (base)
        && !(base->flags & ACCPLUG_ROOT_DEVICE_POINTER))
      resolve_bare_pointer (frame, base);
  implicit_upload (frame);
  if (frame->temporary_attaches)
    temporary_attaches_begin (frame);
  if (frame->globals)
    globals_return_bases (frame);
  if (frame->region->flags & ACCPLUG_KERNEL_WRITES_ANYWHERE)
    host_cache_forget_reachable (&frame->action);
}

uint64_t
accplug_root_holds (struct accplug_frame *space, const char *device,
                    int64_t low, int64_t high)
{
  struct frame *frame = frame_of (space);
  struct range wanted = range_between (offset_address (device, low),
                                       offset_address (device, high));
  for (struct implicit_copy *copy = frame->copies; copy; copy = copy->next)
    if (range_holds (range_of (copy->device, copy->host.bytes), wanted))
      return true;
  for (size_t index = 0; index < frame->base_count && wanted.bytes; index++)
    if (frame->bases[index].device == device)
      {
        char *first = offset_address (frame->bases[index].base, low);
        struct mapping *mapping = present_find (frame->action.device,
                                                range_of (first, wanted.bytes));
        return mapping
               && mapping->device + (first - mapping->host.start)
                      == wanted.start;
      }
  return false;
}

uint64_t
accplug_root_is_readable (struct accplug_frame *space,
                          const struct accplug_root *base)
{
  struct frame *frame = frame_of (space);
  if (!frame_shares_memory (frame))
    return accplug_root_holds (space, base->device, base->low, base->high);
  return lies_in_object (base)
         || is_all_readable (frame, base, base_range (base));
}

uint64_t
accplug_is_scratch (struct accplug_frame *space,
                    const struct accplug_item *item, char *host, int64_t bytes)
{
  struct frame *frame = frame_of (space);
  const struct mapping *mapping
      = bytes > 0 && !frame_shares_memory (frame)
            ? present_find (frame->action.device, range_of (host, bytes))
            : NULL;
  return mapping && mapping->owner == item && !mapping->dynamic
         && !mapping->held && !mapping->escaped;
}
