/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Work out a region's terms, in order.

   A load is first taken to see memory as it is now.  That is proved if no
   store, by the values found so, meets that memory: the first that did would
   have had its address from unchanged data.  Any other load becomes unknown,
   and the work starts again.  */

#include "compute/extents.h"
#include "compute/gather.h"
#include "compute/interval.h"
#include "data/host-cache.h"
#include "data/transfer.h"
#include "support/checked.h"
#include "support/host-memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A term's values.  Only pointers need more than one interval: one for each
   object that they lead to.  */
struct term_values
{
  struct interval *parts;
  size_t count;
  bool is_overwritten;
};

static void
add_part (struct term_values *values, const struct accplug_term *term,
          struct interval part)
{
  if (interval_is_empty (part))
    return;
  if (values->count && term->type != 'p')
    *values->parts = interval_hull (*values->parts, part);
  else
    ARRAY_PUSH (values->parts, values->count, part);
}

static struct interval
hull_of (const struct term_values *values)
{
  struct interval all = NO_VALUES;
  for (size_t index = 0; index < values->count; index++)
    all = interval_hull (all, values->parts[index]);
  return all;
}

/* The memory of BYTES at each of ADDRESSES.  */
static struct range
memory_at (struct interval addresses, uint64_t bytes)
{
  return range_between (
      (char *)(uintptr_t)fminl (fmaxl (addresses.low, 0), ADDRESS_LIMIT),
      (char *)(uintptr_t)fminl (fmaxl (addresses.high + bytes, 0),
                                ADDRESS_LIMIT));
}

/* POINTER, or the host's address for it if it lies in present data.  */
static char *
host_view (struct frame *frame, char *pointer)
{
  struct mapping *mapping
      = frame_shares_memory (frame)
            ? NULL
            : present_find_device (frame->action.device, pointer);
  return mapping ? mapping->host.start + (pointer - mapping->device) : pointer;
}

/* The bytes of MEMORY as the region will see them, or null if they cannot all
   be read.  The caller frees *BUFFER.  */
static const char *
read_memory (struct frame *frame, struct range memory, bool is_hosts,
             char **buffer)
{
  struct action *action = &frame->action;
  bool is_apart = !frame_shares_memory (frame) && !is_hosts;
  struct mapping *mapping
      = is_apart ? present_find (action->device, memory) : NULL;
  if (mapping)
    {
      *buffer = checked_malloc (memory.bytes);
      if (queue_is_sync (action->queue) && mapping->written_async)
        mapping_follow_users (action, mapping);
      if (!host_cache_read (action->device, mapping, memory, *buffer))
        transfer_read (action, mapping->name, *buffer,
                       mapping_address (action, mapping, memory.start),
                       memory.bytes);
      return *buffer;
    }
  if (is_apart && device_owns (action->device, memory.start))
    {
      if (memory.bytes > action->device->memory_bytes
          || !device_owns (action->device, range_end (memory) - 1))
        return NULL;
      transfer_read (action, "(subscripts)",
                     *buffer = checked_malloc (memory.bytes), memory.start,
                     memory.bytes);
      return *buffer;
    }
  if (!host_can_read (memory))
    return NULL;
  transfer_settle (memory);
  if (!is_apart || !range_map_any (present_ranges (action->device), memory))
    return memory.start;
  host_snapshot (*buffer = checked_malloc (memory.bytes), memory);
  gather_present (action, memory, *buffer);
  return *buffer;
}

static void
load (struct frame *frame, const struct accplug_term *term,
      struct interval addresses, struct term_values *values)
{
  struct range memory = memory_at (addresses, term->bytes);
  if (addresses.low == addresses.high
      && (uintptr_t)memory.start < LOWEST_ADDRESS)
    return; /* Behind a null pointer, so it does not run.  */
  char *buffer = NULL;
  const char *bytes
      = addresses.low > 0 && addresses.high < ADDRESS_LIMIT ? read_memory (
            frame, memory, term->right == ACCPLUG_LOAD_HOSTS, &buffer)
                                                            : NULL;
  uint64_t step = addresses.step ? addresses.step : 1;
  uint64_t count = (memory.bytes - term->bytes) / step + 1;
  if (!bytes || (term->type == 'p' && count > 1 && step % term->bytes))
    add_part (values, term, interval_of_type (term));
  else if (term->type != 'p')
    add_part (values, term, interval_of_memory (term, bytes, count, step));
  else
    for (; count--; bytes += step)
      {
        char *pointer;
        memcpy (&pointer, bytes, sizeof pointer);
        pointer = host_view (frame, pointer);
        add_part (values, term,
                  interval_of_memory (term, (char *)&pointer, 1, 0));
      }
  free (buffer);
}

static void
evaluate (struct frame *frame, size_t index)
{
  const struct accplug_term *terms = frame->extents->terms;
  const struct accplug_term *term = &terms[index];
  struct term_values *values = &frame->term_values[index];
  values->count = 0;
  if (term->kind == ACCPLUG_TERM_ANY || values->is_overwritten)
    add_part (values, term, interval_of_type (term));
  else if (term->kind <= ACCPLUG_TERM_INPUT)
    add_part (values, term,
              interval_of_memory (term,
                                  term->kind == ACCPLUG_TERM_INPUT
                                      ? (const char *)&frame->inputs[term->left]
                                      : (const char *)&term->left,
                                  1, 0));
  else if (term->kind != ACCPLUG_TERM_STORE)
    {
      const struct term_values *left = &frame->term_values[term->left];
      const struct term_values *right = term->kind >= ACCPLUG_TERM_ONWARDS
                                            ? &frame->term_values[term->right]
                                            : left;
      struct interval other = hull_of (right);
      for (size_t part = 0; part < left->count; part++)
        if (term->kind == ACCPLUG_TERM_LOAD)
          load (frame, term, left->parts[part], values);
        else
          add_part (values, term,
                    term->kind == ACCPLUG_TERM_EITHER
                        ? left->parts[part]
                        : interval_apply (term, &terms[term->left],
                                          left->parts[part], other));
      for (size_t part = 0;
           term->kind == ACCPLUG_TERM_EITHER && part < right->count; part++)
        add_part (values, term, right->parts[part]);
    }
}

/* The host's side of the memory at ADDRESSES.  */
static struct range
host_memory_at (struct frame *frame, struct interval addresses, uint64_t bytes)
{
  struct range memory = memory_at (addresses, bytes);
  return range_of (host_view (frame, memory.start), memory.bytes);
}

/* Add MEMORY to SET, whose members are the caller's to free.  */
static void
add_memory (struct range_map *set, struct range memory)
{
  if (!memory.bytes)
    return;
  for (struct range *met; (met = range_map_any (set, memory)); free (met))
    {
      memory = range_hull (memory, *met);
      range_map_remove (set, met);
    }
  range_map_insert (
      set, memcpy (checked_malloc (sizeof memory), &memory, sizeof memory));
}

/* Mark each load that a store may meet, and return whether any is new.  */
static bool
find_overwritten (struct frame *frame)
{
  const struct accplug_extents *extents = frame->extents;
  struct range_map written = { 0 };
  bool has_found = false;
  for (int is_load = 0; is_load < 2; is_load++)
    for (size_t index = 0; index < extents->term_count; index++)
      {
        const struct accplug_term *term = &extents->terms[index];
        struct term_values *values = &frame->term_values[index];
        if (is_load ? term->kind != ACCPLUG_TERM_LOAD || values->is_overwritten
                          || term->right != ACCPLUG_LOAD_CHECKED
                    : term->kind != ACCPLUG_TERM_STORE)
          continue;
        const struct term_values *places = &frame->term_values[term->left];
        for (size_t part = 0; part < places->count; part++)
          {
            struct range memory = host_memory_at (frame, places->parts[part],
                                                  is_load ? term->bytes : 1);
            if (!is_load)
              add_memory (&written, memory);
            else if (range_map_any (&written, memory))
              has_found = values->is_overwritten = true;
          }
      }
  range_map_clear (&written, free);
  return has_found;
}

/* Set BASE's bounds to those of the reach numbered NUMBER, less ORIGIN.  */
static bool
take_reach (struct frame *frame, uint64_t number, const char *origin,
            struct accplug_root *base)
{
  const struct accplug_extents *extents = frame->extents;
  if (extents->reaches[number] < 0)
    return false;
  if (!frame->term_values)
    {
      frame->term_values
          = checked_calloc (extents->term_count, sizeof *frame->term_values);
      do
        for (size_t index = 0; index < extents->term_count; index++)
          evaluate (frame, index);
      while (find_overwritten (frame));
    }
  struct interval all = hull_of (&frame->term_values[extents->reaches[number]]);
  long double start = (uintptr_t)origin;
  base->low = (int64_t)fmaxl (all.low - start, -ADDRESS_LIMIT);
  base->high = (int64_t)fminl (all.high + 1 - start, ADDRESS_LIMIT);
  if (interval_is_empty (all))
    base->low = base->high = 0;
  return true;
}

bool
extent_of_base (struct frame *frame, struct accplug_root *base)
{
  size_t number = ((uintptr_t)base - (uintptr_t)frame->bases) / sizeof *base;
  return frame->extents && number < frame->extents->root_count
         && take_reach (frame, number, base->base, base);
}

bool
extent_of_pointee (struct frame *frame, const struct accplug_link *path,
                   struct accplug_root *base)
{
  size_t number = path - frame->paths;
  return frame->extents && number < frame->extents->link_count
         && take_reach (frame, frame->extents->root_count + number, NULL, base);
}

void
accplug_bound_roots (struct accplug_frame *space,
                     const struct accplug_extents *extents,
                     const uint64_t *inputs)
{
  frame_of (space)->extents = extents;
  frame_of (space)->inputs = inputs;
}

void
extents_free (struct frame *frame)
{
  for (size_t index = 0; index < frame->extents->term_count; index++)
    free (frame->term_values[index].parts);
  free (frame->term_values);
}
