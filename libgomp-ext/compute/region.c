/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The beginning and end of a compute construct, and its own device memory.  */

#include "support/checked.h"
#include "data/captures.h"
#include "compute/compare.h"
#include "compute/frame.h"
#include "compute/globals.h"
#include "compute/implicit.h"
#include "compute/paths.h"
#include "compute/temporary-attach.h"
#include "support/message.h"
#include "compute/origins.h"
#include "compute/run-ahead.h"
#include "device/pool.h"
#include "support/settings.h"
#include "data/pointer-arrays.h"
#include "data/transfer.h"
#include "backends/backends.h"
#include "compute/extents.h"
#include "compute/stored-pointers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn static void
fail_without_code (const struct accplug_region *region,
                   const struct device *device)
{
  fatal_error (
      acc_error_wrong_device_type, &region->site,
      "this region was not compiled for %s\n"
      "  add %s to -fplugin-arg-accplug-target, or set ACC_DEVICE_TYPE to %s",
      device->label,
      device->ops->target == ACCPLUG_TARGET_NVPTX ? "nvptx" : device->ops->name,
      region->targets & ACCPLUG_TARGET_MULTICORE ? "multicore"
      : region->targets & ACCPLUG_TARGET_NVPTX   ? "nvidia"
      : region->targets & ACCPLUG_TARGET_SIM     ? "sim"
                                                 : "host");
}

static acc_construct_t
construct_of (const struct accplug_region *region)
{
  return region->flags & ACCPLUG_REGION_IS_KERNELS  ? acc_construct_kernels
         : region->flags & ACCPLUG_REGION_IS_SERIAL ? acc_construct_serial
                                                    : acc_construct_parallel;
}

/* The host fallback runs after this returns, so only its start is traced.  */
static void
announce_sequential (struct accplug_region *region, struct device *device)
{
  struct action action = { .device = device,
                           .site = &region->site,
                           .construct = construct_of (region) };
  struct launch launch
      = { .region = region,
          .kernel = &(struct accplug_kernel){ .site = region->site },
          .shape = { .grid = { 1, 1, 1 }, .block = { 1, 1 } } };
  struct span span
      = { .event = acc_ev_enqueue_launch_start, .launch = &launch };
  struct span whole = { .event = acc_ev_compute_construct_start };
  device_open (device, &region->site);
  trace_begin (&action, &whole);
  trace_begin (&action, &span);
  trace_end (&action, &span);
  trace_end (&action, &whole);
}

uint64_t
accplug_region_begin (struct accplug_frame *space,
                      struct accplug_region *region, int64_t async)
{
  check_format_version (&region->site, region->version);
  struct device *device = device_current_among (&region->site, region->targets);
  if (device->ops == &host_ops)
    {
      announce_sequential (region, device);
      if (region->version >= ACCPLUG_FORMAT_WITH_SEQUENTIAL_END)
        captures_show ();
      return ACCPLUG_RUN_SEQUENTIAL;
    }
  if (!(region->targets & device->ops->target))
    fail_without_code (region, device);

  if (device->ops->shares_memory)
    captures_show ();
  struct frame *frame = frame_of (space);
  memset (frame, 0, offsetof (struct frame, results));
  frame->region = region;
  frame->span.event = acc_ev_compute_construct_start;
  action_begin (&frame->action, device, &region->site, construct_of (region),
                async);
  trace_begin (&frame->action, &frame->span);
  frame->action.implicit = true;
  if (!(region->flags & ACCPLUG_KERNEL_KEEPS_POINTERS))
    pointer_arrays_note_device_stores ();
  if (region->flags & ACCPLUG_KERNEL_PRINTS)
    {
      /* What the host printed before comes out before.  */
      fflush (stdout);
      frame->action.must_wait = true;
    }
  /* Through pointers, it may reach memory that the user's code also uses.  */
  if (region->flags & (ACCPLUG_KERNEL_WRITES_ANYWHERE | ACCPLUG_KERNEL_CALLS))
    frame->action.must_wait |= device->is_exposed;
  return settings.compare ? ACCPLUG_RUN_BOTH : ACCPLUG_RUN_KERNELS;
}

void
accplug_sequential_end (void)
{
  captures_hide ();
}

uint64_t
accplug_region_target (struct accplug_frame *space)
{
  return frame_of (space)->action.device->ops->target;
}

static void
free_scratch (struct frame *frame, struct block **path)
{
  struct block *block = *path;
  *path = block->next;
  if (frame_shares_memory (frame))
    free (block);
  else
    pool_free (&frame->action, block, frame->action.queue);
}

void
accplug_region_end (struct accplug_frame *space)
{
  struct frame *frame = frame_of (space);
  struct action *action = &frame->action;
  if (frame->comparison)
    compare_finish (frame);
  while (frame->scratch)
    free_scratch (frame, &frame->scratch);
  if (frame->temporary_attaches)
    temporary_attaches_end (frame);
  if (frame->stored_pointers)
    stored_pointers_return (frame);
  if (frame->term_values)
    extents_free (frame);
  if (frame->copies)
    implicit_leave (frame);
  if (frame->origins)
    origins_free (frame);
  if (frame->result_slot)
    results_collect (frame);
  else if (frame->started && action->queue->oldest && !action->must_wait)
    run_ahead_finish (frame);
  if (frame->globals)
    globals_free (frame);
  if (frame->pointees)
    paths_free (frame);
  if (frame->enclosures.tree)
    range_map_clear (&frame->enclosures, free);
  free (frame->layout);
  free (frame->joined_paths);

  action->implicit = false;
  if (frame_shares_memory (frame))
    {
      captures_hide ();
      trace_end (action, &frame->span);
      return;
    }
  action_finish (action);
  trace_end (action, &frame->span);
  action_end (action);
}

void *
accplug_scratch (struct accplug_frame *space, uint64_t bytes)
{
  struct frame *frame = frame_of (space);
  struct block *block;
  if (frame_shares_memory (frame))
    {
      block = checked_malloc (sizeof *block + BLOCK_ALIGNMENT + bytes);
      block->memory = range_of (block_align (block + 1), bytes);
    }
  else
    block = pool_allocate (&frame->action, bytes, "temporary data");
  block->next = frame->scratch;
  frame->scratch = block;
  return block->memory.start;
}

void *
accplug_zeroed_scratch (struct accplug_frame *space, uint64_t bytes)
{
  struct frame *frame = frame_of (space);
  void *memory = accplug_scratch (space, bytes);
  if (frame_shares_memory (frame))
    memset (memory, 0, bytes);
  else
    transfer_fill (&frame->action, memory, 0, bytes);
  return memory;
}

void
accplug_scratch_free (struct accplug_frame *space, void *device)
{
  struct frame *frame = frame_of (space);
  struct block **path = &frame->scratch;
  while (*path && (*path)->memory.start != device)
    path = &(*path)->next;
  if (*path)
    free_scratch (frame, path);
}

void
accplug_read (struct accplug_frame *space, const void *device, uint64_t bytes,
              void *value)
{
  struct frame *frame = frame_of (space);
  if (frame_shares_memory (frame))
    memcpy (value, device, bytes);
  else if (result_holds (frame, device))
    {
      queue_wait (&frame->action, frame->action.queue);
      memcpy (value, device, bytes);
    }
  else
    transfer_read (&frame->action, "(value)", value, device, bytes);
}

void
accplug_write (struct accplug_frame *space, void *device, uint64_t bytes,
               const void *value)
{
  struct frame *frame = frame_of (space);
  if (frame_shares_memory (frame))
    memcpy (device, value, bytes);
  else if (result_holds (frame, device))
    {
      queue_wait (&frame->action, frame->action.queue);
      memcpy (device, value, bytes);
      /* A change there no longer shows that a kernel is done.  */
      frame->action.must_wait = true;
    }
  else
    transfer_upload (&frame->action, "(value)", device, value, bytes);
}
