/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The result buffer's slots, and the wait for a result.  */

#include "device/result-buffer.h"
#include "support/polling.h"

enum
{
  SLOTS = RESULT_BUFFER_BYTES / RESULT_SLOT_BYTES,
  /* Only the driver knows of a fault, or of a result that equals what was there
     before.  Asking takes long, so it waits this many nanoseconds: less where
     it has lately had to ask.  */
  FIRST_ASK = 25000,
  EARLY_ASK = 6500,
  ASK_INTERVAL = 4000
};

_Static_assert(SLOTS == 64, "one bit for each slot");

char *
result_buffer_take (struct device *device)
{
  struct queue *owner = device->sync_queue;
  if (!owner->result_buffer || !~(owner->slots_in_use | owner->last_slots))
    return NULL;
  /* The last kernel may still be finishing with the last slot.  Otherwise the
     lowest, so that launches repeat exactly.  */
  unsigned slot = __builtin_ctzl (~(owner->slots_in_use | owner->last_slots));
  owner->last_slots = UINT64_C (1) << slot;
  owner->slots_in_use |= owner->last_slots;
  return owner->result_buffer + (size_t)slot * RESULT_SLOT_BYTES;
}

void
result_buffer_return (struct device *device, char *result_slot)
{
  struct queue *owner = device->sync_queue;
  owner->slots_in_use &= ~(UINT64_C (1) << (result_slot - owner->result_buffer)
                                               / RESULT_SLOT_BYTES);
}

void
result_buffer_await (struct action *action, bool (*arrived) (const void *),
                     const void *context)
{
  struct device *device = action->device;
  struct queue *queue = action->queue;
  if (!queue->oldest)
    return;
  if (!device->ops->runs_alone || action->must_wait)
    {
      queue_wait (action, queue);
      return;
    }
  uint64_t clock = queue->latest;
  bool idle = false;
  int64_t first_ask = queue->silences ? EARLY_ASK : FIRST_ASK;
  device_unlock (device);
  struct polling polling = polling_begin ();
  for (int64_t next_ask = polling.start + first_ask;
       !idle && !arrived (context);)
    {
      polling_pause (&polling);
      if (polling.now < next_ask)
        continue;
      idle = device->ops->test (queue);
      next_ask = polling.now + ASK_INTERVAL;
    }
  atomic_thread_fence (memory_order_acquire);
  device_lock (device);
  queue->busy_until = 0;
  queue->delivered = clock;
  queue->silences = queue->silences << 1 | !arrived (context);
  if (idle)
    queue_note_done (queue, clock);
  queue_follow_sync (queue);
}
