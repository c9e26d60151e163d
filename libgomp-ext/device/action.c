/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Begin and end an action.  */

#include "device/action.h"
#include "device/hooks.h"
#include "support/settings.h"

static _Thread_local const struct accplug_site *thread_site;

const struct accplug_site *
current_site (void)
{
  return thread_site;
}

void
action_begin_on (struct action *action, struct device *device,
                 const struct accplug_site *site, acc_construct_t construct,
                 int64_t async)
{
  *action = (struct action){ .device = device,
                             .site = site,
                             .construct = construct,
                             .must_wait = settings.synchronous };
  thread_site = site;
  int64_t number = queue_number (site, async);
  device_lock (device);
  action->queue = queue_get (device, number);
  if (action->queue->shared_stream)
    {
      action->queue = device->sync_queue;
      action->must_wait = true;
    }
  queue_follow_sync (action->queue);
}

bool
action_begin (struct action *action, struct device *device,
              const struct accplug_site *site, acc_construct_t construct,
              int64_t async)
{
  thread_site = site;
  if (!device)
    device = device_current (site);
  device_open (device, site);
  if (device->ops->shares_memory)
    {
      *action = (struct action){ .device = device,
                                 .site = site,
                                 .construct = construct };
      return false;
    }
  hooks.refresh (device);
  action_begin_on (action, device, site, construct, async);
  return true;
}

void
action_finish (struct action *action)
{
  struct queue *queue = action->queue;
  if (action->must_wait && queue_is_sync (queue) && queue->oldest)
    queue_wait (action, queue);
  else if (action->must_wait && action->device->ops->submit)
    action->device->ops->submit (action->device);
  action->must_wait = false;
}

void
action_end (struct action *action)
{
  action_finish (action);
  device_rebind (action->device);
  device_unlock (action->device);
  thread_site = NULL;
}
