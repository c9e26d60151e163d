/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Waits and tests.  A queue that was never used is idle, and a device that was
   never opened stays closed.  */

#include "device/wait.h"
#include "device/trace.h"

/* Stands for every queue.  */
#define ALL_QUEUES INT64_MIN

/* Begin a synchronous action on device NUMBER, if it can have any work.  If
   not, only fill in ACTION.  */
static bool
begin_on_device (struct action *action, const struct accplug_site *site,
                 int64_t number)
{
  struct device *device = device_current (site);
  if (number >= 0)
    device = device_get (site, device->ops, number);
  *action = (struct action){ .device = device,
                             .site = site,
                             .construct = acc_construct_wait };
  if (device->ops->shares_memory || !device_is_open (device))
    return false;
  action_begin_on (action, device, site, acc_construct_wait, acc_async_sync);
  return true;
}

/* The first open queue from QUEUE on that WANTED stands for.  */
static struct queue *
selected (struct queue *queue, int64_t wanted)
{
  if (queue && wanted != ALL_QUEUES)
    return queue == queue->device->sync_queue
               ? queue_find (queue->device, wanted)
               : NULL;
  while (queue && !queue->is_open)
    queue = queue->next;
  return queue;
}

static bool
may_be_busy (const struct queue *queue)
{
  return queue->oldest || queue->device->is_exposed;
}

/* A kernel gives its result last, so there is then no time left to wait out. */
static bool
has_delivered (const struct queue *queue)
{
  return queue->delivered == queue->latest && queue_is_sync (queue)
         && !queue->device->is_exposed;
}

static void
follow_from (struct action *source, struct queue *other, struct device *device,
             int64_t async)
{
  /* Never hold two devices' locks: another thread may take them in turn.  */
  struct action action;
  device_unlock (source->device);
  action_begin (&action, device, source->site, acc_construct_wait, async);
  queue_follow (action.queue, other);
  action_end (&action);
  device_lock (source->device);
}

static void
wait_for (const struct accplug_site *site, int64_t number, int64_t wanted,
          int64_t async)
{
  struct action action;
  async = queue_number (site, async);
  if (!begin_on_device (&action, site, number))
    {
      if (action.device->ops->shares_memory)
        trace_empty_span (&action, acc_ev_wait_start);
      return;
    }
  for (struct queue *queue = selected (action.device->sync_queue, wanted);
       queue; queue = selected (queue->next, wanted))
    if (may_be_busy (queue) && !has_delivered (queue))
      {
        if (async == acc_async_sync)
          queue_wait (&action, queue);
        else
          follow_from (&action, queue, device_current (site), async);
      }
  /* After any wait, the user expects synchronous work to be over as well.  */
  action.must_wait = async == acc_async_sync && !has_delivered (action.queue);
  action_end (&action);
}

void
wait_for_queue (const struct accplug_site *site, int64_t number, int64_t queue,
                int64_t async)
{
  wait_for (site, number, queue_number (site, queue), async);
}

void
wait_for_all (const struct accplug_site *site, int64_t number, int64_t async)
{
  wait_for (site, number, ALL_QUEUES, async);
}

static bool
test (int64_t number, int64_t wanted)
{
  struct action action;
  if (!begin_on_device (&action, NULL, number))
    return true;
  bool idle = true;
  for (struct queue *queue = selected (action.device->sync_queue, wanted);
       queue; queue = selected (queue->next, wanted))
    if (queue_is_sync (queue))
      action.must_wait = true;
    else if (may_be_busy (queue) && !queue_test (queue))
      idle = false;
  action_end (&action);
  return idle;
}

bool
test_queue (int64_t number, int64_t queue)
{
  return test (number, queue_number (NULL, queue));
}

bool
test_all (int64_t number)
{
  return test (number, ALL_QUEUES);
}
