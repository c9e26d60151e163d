/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Run a region's host fallback beside its kernels, and compare what they
   write.

   The host fallback runs in host memory, on the newest value of each element:
   the host's if the host changed it since it was last copied, else the
   device's.  So a missing update shows as a difference.  Host memory is then
   put back as it was, and the program goes on with the device's results.  */

#include "compute/compare.h"
#include "support/checked.h"
#include "compute/difference.h"
#include "support/host-memory.h"
#include "compute/implicit.h"
#include "support/message.h"
#include "support/settings.h"
#include "data/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A larger mapping takes part only if the region has a way to it.  */
#define ALWAYS_COMPARED (1 << 20)

/* A range of host memory that the region may use.  */
struct comparison
{
  struct comparison *next;
  struct range host;
  const char *device; /* Null if the kernels work in HOST itself.  */
  struct mapping *mapping;
  bool is_stale; /* The host changed it, and did not update the device.  */
  /* The host's bytes; those that each side began with; the host fallback's. */
  char *saved, *device_input, *host_input, *expected;
};

static void
add_comparison (struct frame *frame, struct range host, const char *device,
                struct mapping *mapping)
{
  struct comparison *view = checked_malloc (sizeof *view + 4 * host.bytes);
  char *bytes = (char *)(view + 1);
  *view = (struct comparison){ frame->comparison,
                               host,
                               device,
                               mapping,
                               false,
                               bytes,
                               bytes + host.bytes,
                               bytes + 2 * host.bytes,
                               bytes + 3 * host.bytes };
  frame->comparison = view;
  if (device)
    transfer_read (&frame->action, "(compare)", view->device_input, device,
                   host.bytes);
}

static bool
takes_part (const struct frame *frame, const struct mapping *mapping)
{
  /* Data whose host side is gone may lie under the runtime's own frames.  */
  struct range dead_stack = range_between ((char *)frame - ALWAYS_COMPARED,
                                           __builtin_frame_address (0));
  if (range_meets (dead_stack, mapping->host)
      || host_readable_part (mapping->host, mapping->host.start).bytes
             != mapping->host.bytes)
    return false;
  for (uint64_t index = 0; index < frame->base_count; index++)
    if (frame->bases[index].device - frame->bases[index].base
        == mapping->device - mapping->host.start)
      return true;
  return mapping->host.bytes <= ALWAYS_COMPARED || mapping->many_users;
}

static void
list_device_data (struct frame *frame)
{
  for (struct implicit_copy *copy = frame->copies; copy; copy = copy->next)
    if (!copy->is_private)
      add_comparison (frame, copy->host, copy->device, NULL);
  for (struct mapping *mapping = present_list (frame->action.device); mapping;
       mapping = mapping->next)
    if (takes_part (frame, mapping))
      add_comparison (
          frame, mapping->host,
          mapping_address (&frame->action, mapping, mapping->host.start),
          mapping);
}

static struct range
written_range (const struct accplug_root *base)
{
  if (!base->base || !(base->flags & ACCPLUG_ROOT_WRITTEN))
    return (struct range){ 0 };
  return base->flags & ACCPLUG_ROOT_BOUNDED
             ? host_readable_part (base_range (base), base->base)
             : (struct range){ 0 };
}

/* Return whether all that the region writes is known.  */
static bool
list_shared_data (struct frame *frame)
{
  struct accplug_root *end = frame->bases + frame->base_count;
  if (frame->region->flags & ACCPLUG_KERNEL_WRITES_ANYWHERE)
    return false;
  for (struct accplug_root *base = frame->bases; base < end; base++)
    if (base->base && !written_range (base).bytes
        && (base->flags & (ACCPLUG_ROOT_WRITTEN | ACCPLUG_ROOT_BOUNDED))
               == ACCPLUG_ROOT_WRITTEN)
      return false;
  for (struct accplug_root *base = frame->bases; base < end; base++)
    if (written_range (base).bytes)
      add_comparison (frame, written_range (base), NULL, NULL);
  return true;
}

/* The size of the value at OFFSET in a mapping's view, as far as known.  */
static size_t
unit_bytes (const struct comparison *view, size_t offset)
{
  const struct mapping *mapping = view->mapping;
  size_t bytes = mapping->element_kind && mapping->element_bytes
                     ? mapping->element_bytes
                     : sizeof (void *);
  return bytes < view->host.bytes - offset ? bytes : view->host.bytes - offset;
}

static bool
is_attached (const struct comparison *view, size_t offset, size_t bytes)
{
  return view->mapping
         && range_map_any (&view->mapping->attachments,
                           range_of (view->host.start + offset, bytes));
}

static void
take_newest (struct comparison *view)
{
  for (size_t offset = 0, bytes; offset < view->host.bytes; offset += bytes)
    {
      bytes = unit_bytes (view, offset);
      char *host = view->host_input + offset;
      if (memcmp (host, view->device_input + offset, bytes) == 0
          || is_attached (view, offset, bytes))
        continue;
      if (memcmp (host, view->mapping->last_copied + offset, bytes) == 0)
        memcpy (host, view->device_input + offset, bytes);
      else
        view->is_stale = true;
    }
}

/* Store only what differs: some of HOST may be read-only.  */
static void
set_host (struct range host, const char *bytes)
{
  for (size_t index = 0; index < host.bytes; index++)
    if (host.start[index] != bytes[index])
      host.start[index] = bytes[index];
}

uint64_t
accplug_compare_begin (struct accplug_frame *space)
{
  struct frame *frame = frame_of (space);
  if (frame->cannot_compare || (frame->region->flags & ACCPLUG_KERNEL_PRINTS)
      || (frame_shares_memory (frame) && !list_shared_data (frame)))
    {
      /* The region's cache is free, since no wait is skipped in this mode.  */
      if (!__atomic_exchange_n (&frame->region->cache, frame->region,
                                __ATOMIC_RELAXED))
        inform (frame->action.site,
                "ACCPLUG_COMPARE skips this region: it prints, or uses a "
                "device address or data of unknown size");
      return false;
    }
  if (!frame_shares_memory (frame))
    list_device_data (frame);

  /* From here to the end nothing is allocated, since a range that is only a
     bound may cover the allocator's own records.  */
  for (struct comparison *view = frame->comparison; view; view = view->next)
    {
      memcpy (view->saved, view->host.start, view->host.bytes);
      memcpy (view->host_input, view->saved, view->host.bytes);
      if (!view->device)
        memcpy (view->device_input, view->saved, view->host.bytes);
      if (view->mapping && !host_is_constant (view->host))
        take_newest (view);
    }
  for (struct comparison *view = frame->comparison; view; view = view->next)
    if (view->mapping)
      set_host (view->host, view->host_input);
  return true;
}

void
accplug_compare_end (struct accplug_frame *space)
{
  struct frame *frame = frame_of (space);
  for (struct comparison *view = frame->comparison; view; view = view->next)
    memcpy (view->expected, view->host.start, view->host.bytes);
  for (struct comparison *view = frame->comparison; view; view = view->next)
    set_host (view->host, view->saved);
}

/* The bytes of VIEW that BASE may use.  */
static struct range
base_part (const struct comparison *view, const struct accplug_root *base)
{
  if (view->device
      && base->device - base->base != view->device - view->host.start)
    return (struct range){ 0 };
  if (base->flags & ACCPLUG_ROOT_BOUNDED)
    return range_intersection (view->host, base_range (base));
  return view->device || range_holds (view->host, range_of (base->base, 1))
             ? view->host
             : (struct range){ 0 };
}

/* The stale input that the region most likely read.  */
static const struct comparison *
stale_input (const struct frame *frame)
{
  const struct comparison *stale = NULL;
  for (struct comparison *view = frame->comparison; view; view = view->next)
    if (view->is_stale)
      {
        stale = view;
        for (uint64_t index = 0; index < frame->base_count; index++)
          if (base_part (view, &frame->bases[index]).bytes
              && (frame->bases[index].flags & ACCPLUG_ROOT_COPY_IN))
            return view;
      }
  return stale;
}

_Noreturn static void
fail_different (const struct frame *frame, const char *name, int64_t index,
                const struct difference *difference)
{
  const struct comparison *stale = stale_input (frame);
  char cure[640] = "look for a loop that is marked parallel but is not "
                   "independent, or for a missing reduction or private clause";
  if (stale)
    snprintf (cure, sizeof cure,
              "the host changed '%.200s' after it was last copied: add "
              "'update device' for it before this region",
              stale->mapping->name);
  fatal (frame->action.site,
         "'%s' differs at index %ld: %s on %s, but %s when run sequentially\n"
         "  the index counts elements from 0; tolerance: %g\n  %s",
         name, index, difference->actual, frame->action.device->label,
         difference->expected, difference->tolerance, cure);
}

static void
check_part (const struct frame *frame, const struct comparison *view,
            const char *actual, struct range part, const char *base,
            const struct accplug_root_info *info)
{
  size_t offset = part.start - view->host.start;
  struct outcomes outcomes
      = { .bytes = part.bytes,
          .element_bytes = info->element_bytes,
          .element_kind = info->element_kind,
          .actual_before = view->device_input + offset,
          .actual = actual + offset,
          .expected_before = view->host_input + offset,
          .expected = view->expected + offset,
          .device = view->device ? frame->action.device : NULL };
  struct difference difference;
  if (find_difference (&outcomes, &difference))
    fail_different (
        frame, info->name,
        (part.start + difference.offset - base)
            / (int64_t)(info->element_bytes ? info->element_bytes : 1),
        &difference);
}

/* What the region wrote is now newer than any change by the host.  */
static void
note_writes (const struct comparison *view, const char *actual)
{
  for (size_t offset = 0, bytes; offset < view->host.bytes; offset += bytes)
    {
      bytes = unit_bytes (view, offset);
      if (memcmp (view->expected + offset, view->host_input + offset, bytes)
              != 0
          || memcmp (actual + offset, view->device_input + offset, bytes) != 0)
        memcpy (view->mapping->last_copied + offset, view->saved + offset,
                bytes);
    }
}

static void
check_view (struct frame *frame, struct comparison *view)
{
  char *actual = view->host.start;
  if (view->device)
    transfer_read (&frame->action, "(compare)",
                   actual = checked_malloc (view->host.bytes), view->device,
                   view->host.bytes);
  bool has_base = false;
  for (uint64_t index = 0; index < frame->base_count; index++)
    {
      struct range part = base_part (view, &frame->bases[index]);
      has_base |= part.bytes != 0;
      if (part.bytes && (frame->bases[index].flags & ACCPLUG_ROOT_WRITTEN))
        check_part (frame, view, actual, part, frame->bases[index].base,
                    &frame->infos[index]);
    }
  struct mapping *mapping = view->mapping;
  if (mapping && !has_base)
    check_part (
        frame, view, actual, view->host, view->host.start,
        &(struct accplug_root_info){ .name = mapping->name,
                                     .element_bytes = mapping->element_bytes,
                                     .element_kind = mapping->element_kind });

  if (mapping)
    note_writes (view, actual);
  if (view->device)
    free (actual);
}

void
compare_finish (struct frame *frame)
{
  for (struct comparison *view = frame->comparison; view; view = view->next)
    check_view (frame, view);
  for (struct comparison *view; (view = frame->comparison); free (view))
    frame->comparison = view->next;
}
