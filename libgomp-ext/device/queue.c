/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Queues, and their order among each other.  */

#include "device/queue.h"
#include "device/action.h"
#include "support/checked.h"
#include "support/message.h"
#include "device/pool.h"
#include "support/settings.h"
#include "device/trace.h"

#include <limits.h>

static _Thread_local int default_queue = DEFAULT_QUEUE;

int
queue_default (void)
{
  return default_queue;
}

/* A program that numbers its queues without end must not get a stream for each.
   Sharing one only adds order.  A stream's handle stands for its own queue.  */
static int64_t
folded (const struct device *device, int64_t number)
{
  if (number <= DEFAULT_QUEUE)
    return number;
  for (const struct queue *each = device->sync_queue; each; each = each->next)
    if (each->is_open && (each->handle & INT_MAX) == number)
      return each->number;
  return number % DEFAULT_QUEUE;
}

static void
check_queue_number (const struct accplug_site *site, int64_t async)
{
  if (async < acc_async_default)
    fatal_error (acc_error_invalid_async, site,
                 "%ld is no queue\n"
                 "  use a number from 0 up, acc_async_noval or acc_async_sync",
                 async);
}

void
queue_set_default (const struct accplug_site *site, int64_t async)
{
  check_queue_number (site, async);
  if (async == acc_async_default)
    default_queue = DEFAULT_QUEUE;
  else if (async != acc_async_noval)
    default_queue = (int)(async & INT_MAX);
}

int64_t
queue_number (const struct accplug_site *site, int64_t async)
{
  if (async == acc_async_sync || settings.synchronous)
    return acc_async_sync;
  check_queue_number (site, async);
  if (async == acc_async_default)
    return DEFAULT_QUEUE;
  /* A clause has all of a wide number, and a routine only its low bytes.  */
  return async == acc_async_noval ? default_queue : async & INT_MAX;
}

static struct queue **
queue_link (struct device *device, int64_t number)
{
  struct queue **link = &device->sync_queue;
  while (*link && (*link)->number != number)
    link = &(*link)->next;
  return link;
}

struct queue *
queue_find (struct device *device, int64_t number)
{
  struct queue *queue = *queue_link (device, folded (device, number));
  return queue && queue->is_open ? queue : NULL;
}

struct queue *
queue_get (struct device *device, int64_t number)
{
  return queue_get_stream (device, number, false);
}

struct queue *
queue_get_stream (struct device *device, int64_t number, bool is_blocking)
{
  struct queue **link = queue_link (device, folded (device, number));
  if (!*link)
    {
      *link = checked_calloc (1, sizeof **link);
      (*link)->device = device;
      (*link)->number = folded (device, number);
    }
  struct queue *queue = *link;
  if (!queue->is_open)
    {
      queue->is_blocking = is_blocking;
      queue->is_spare = false;
      queue->shared_stream = NULL;
      queue->handle = 0;
      device->ops->open_queue (queue);
      queue->is_open = true;
    }
  return queue;
}

void
queue_note_done (struct queue *queue, uint64_t clock)
{
  if (queue->latest > clock)
    {
      if (queue->oldest && queue->oldest <= clock)
        queue->oldest = clock + 1;
      return;
    }
  queue->oldest = 0;
  queue->busy_until = queue->unawaited = 0;
  queue->writes_anywhere = false;
  for (unsigned index = 0; index < RECENT_REGIONS; index++)
    atomic_store_explicit (&queue->recent[index], NULL, memory_order_relaxed);
}

void
queue_drain (struct queue *queue)
{
  queue->device->ops->wait (queue);
  queue_note_done (queue, queue->latest);
}

void
queue_wait (const struct action *action, struct queue *queue)
{
  struct action waiting = *action;
  waiting.queue = queue;
  struct span span = { .event = acc_ev_wait_start };
  trace_begin (&waiting, &span);
  uint64_t clock = queue->latest;
  device_unlock (queue->device);
  queue->device->ops->wait (queue);
  device_lock (queue->device);
  queue_note_done (queue, clock);
  /* Other threads may have queued synchronous work meanwhile.  */
  queue_follow_sync (action->queue);
  trace_end (&waiting, &span);
}

bool
queue_test (struct queue *queue)
{
  if (!queue->device->ops->test (queue))
    return false;
  queue_note_done (queue, queue->latest);
  return true;
}

void
queue_follow (struct queue *queue, struct queue *other)
{
  if (queue == other)
    return;
  queue->device->ops->follow (queue, other);
  queue_note_work (queue);
}

void
queue_follow_sync (struct queue *queue)
{
  struct queue *sync = queue->device->sync_queue;
  if (queue != sync && sync->oldest && queue->followed < sync->latest)
    {
      queue->followed = sync->latest;
      queue_follow (queue, sync);
    }
}

void
queues_drain (struct device *device)
{
  for (struct queue *queue = device->sync_queue; queue; queue = queue->next)
    if (queue->is_open && queue->oldest)
      queue_drain (queue);
}

void
queues_close (struct device *device)
{
  for (struct queue *queue = device->sync_queue; queue; queue = queue->next)
    if (queue->is_open)
      {
        queue_drain (queue);
        device->ops->close_queue (queue);
        queue->is_open = false;
        if (queue->ticket)
          pool_free (&(struct action){ .device = device }, queue->ticket, NULL);
        queue->ticket = NULL;
      }
}
