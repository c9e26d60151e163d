/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Queue one kernel, with its workspace, its ticket and the place for its
 * result.  */

#include "backends/multicore/multicore.h"
#include "compute/frame.h"
#include "compute/globals.h"
#include "data/host-cache.h"
#include "compute/run-ahead.h"
#include "device/pool.h"
#include "data/transfer.h"

#include <string.h>

/* A result has arrived once none of its bytes is this.  */
#define UNWRITTEN 0xa7
/* The data of fewer blocks than this fits in the cache anyway.  */
#define MANY_BLOCKS 2048

static bool
halve_grid (struct accplug_shape *shape)
{
  for (int axis = 2; axis >= 0 && !(shape->flags & ACCPLUG_SHAPE_EXACT); axis--)
    if (shape->grid[axis] > 1)
      {
        shape->grid[axis] /= 2;
        return true;
      }
  return false;
}

/* Launch fewer gangs before running out of memory.  */
static struct block *
allocate_workspace (struct action *action, struct accplug_shape *shape)
{
  while (workspace_bytes (shape) > action->device->memory_bytes / 8
         && halve_grid (shape))
    continue;
  struct block *workspace;
  while (!(workspace = pool_try (action, workspace_bytes (shape))))
    if (!halve_grid (shape))
      fail_out_of_memory (action, "private data", workspace_bytes (shape));
  return workspace;
}

static void *
queue_ticket (struct action *action)
{
  struct queue *queue = action->queue;
  if (!queue->ticket)
    {
      size_t bytes = ACCPLUG_TICKETS * sizeof (uint32_t);
      queue->ticket = pool_allocate (action, bytes, "counters");
      transfer_fill (action, queue->ticket->memory.start, 0, bytes);
    }
  return queue->ticket->memory.start;
}

static void
note_recent (struct queue *queue, const struct accplug_site *site)
{
  for (unsigned index = 0; index < RECENT_REGIONS && site; index++)
    {
      const struct accplug_site *older
          = atomic_load_explicit (&queue->recent[index], memory_order_relaxed);
      atomic_store_explicit (&queue->recent[index], site, memory_order_relaxed);
      site = older == queue->recent[0] ? NULL : older;
    }
}

/* The end of a large kernel's data is still in the cache, so the next kernel
   starts there if it can.  */
static void
choose_direction (struct queue *queue, struct launch *launch)
{
  const struct accplug_shape *shape = &launch->shape;
  if (shape->grid[0] < MANY_BLOCKS)
    return;
  bool is_reversed
      = queue->went_forwards && (shape->flags & ACCPLUG_SHAPE_REVERSIBLE);
  if (is_reversed)
    launch->args[ACCPLUG_ARG_REVERSED] = 1;
  queue->went_forwards = !is_reversed;
}

static void
enqueue (struct frame *frame, struct launch *launch)
{
  struct action *action = &frame->action;
  struct queue *queue = action->queue;
  const struct device_ops *ops = action->device->ops;
  if (frame->globals)
    globals_bind (frame);
  choose_direction (queue, launch);
  ops->fit (queue, launch);
  struct block *workspace = workspace_bytes (&launch->shape)
                                ? allocate_workspace (action, &launch->shape)
                                : NULL;
  launch->args[ACCPLUG_ARG_SLAB]
      = workspace ? (uintptr_t)workspace->memory.start : 0;
  launch->args[ACCPLUG_ARG_TICKET] = (uintptr_t)queue_ticket (action);
  if (queue_is_sync (queue) && ops->runs_alone && !action->must_wait)
    run_ahead_note_launch (frame, launch);
  frame->launches++;
  note_recent (queue, &frame->region->site);

  struct span span = { .event = acc_ev_enqueue_launch_start, .launch = launch };
  trace_begin (action, &span);
  ops->launch (queue, launch);
  queue_note_work (queue);
  trace_end (action, &span);
  if (workspace)
    pool_free (action, workspace, queue);
  if (launch->kernel->flags & ACCPLUG_KERNEL_WRITES_ANYWHERE)
    host_cache_forget_reachable (action);
}

static bool
result_arrived (const void *context)
{
  const struct range *result_slot = context;
  for (size_t index = 0; index < result_slot->bytes; index++)
    if (((const volatile unsigned char *)result_slot->start)[index]
        == UNWRITTEN)
      return false;
  return true;
}

static void
enqueue_for_result (struct frame *frame, struct launch *launch, void *result)
{
  struct action *action = &frame->action;
  struct range result_slot = range_of (result_buffer_take (action->device),
                                       launch->shape.result_bytes);
  if (!result_slot.start)
    {
      struct block *block
          = pool_allocate (action, result_slot.bytes, "a result");
      launch->args[ACCPLUG_ARG_RESULT] = (uintptr_t)block->memory.start;
      enqueue (frame, launch);
      transfer_read (action, "(result)", result, block->memory.start,
                     result_slot.bytes);
      pool_free (action, block, action->queue);
      return;
    }
  memset (result_slot.start, UNWRITTEN, result_slot.bytes);
  launch->args[ACCPLUG_ARG_RESULT] = (uintptr_t)result_slot.start;
  enqueue (frame, launch);
  result_buffer_await (action, result_arrived, &result_slot);
  memcpy (result, result_slot.start, result_slot.bytes);
  result_buffer_return (action->device, result_slot.start);
}

void
accplug_launch (struct accplug_frame *space, struct accplug_kernel *kernel,
                const struct accplug_shape *shape, uint64_t *args, void *result)
{
  struct frame *frame = frame_of (space);
  struct launch launch
      = { .region = frame->region,
          .kernel = kernel,
          .args = args,
          .is_urgent = frame->action.must_wait || frame->result_slot
                       || shape->result_bytes };
  memcpy (&launch.shape, shape,
          shape->flags & ACCPLUG_SHAPE_HAS_TRAFFIC
              ? sizeof *shape
              : offsetof (struct accplug_shape, traffic_bytes));
  /* A kernel with no iterations may still have a result to give.  */
  for (int axis = 0; axis < 3; axis++)
    if (!launch.shape.grid[axis])
      launch.shape.grid[axis] = 1;
  for (int axis = 0; axis < 2; axis++)
    if (!launch.shape.block[axis])
      launch.shape.block[axis] = 1;

  args[ACCPLUG_ARG_RESULT] = 0;
  if (frame_shares_memory (frame))
    multicore_launch (&frame->action, &launch, result);
  else if (shape->result_bytes)
    enqueue_for_result (frame, &launch, result);
  else
    enqueue (frame, &launch);
}
