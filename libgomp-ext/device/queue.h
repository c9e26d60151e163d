/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* A device's queues.

   Synchronous work has a queue too.  The host may run ahead of it where that
   cannot be observed, so every other queue is ordered after it.  */

#ifndef ACCPLUG_DEVICE_QUEUE_H
#define ACCPLUG_DEVICE_QUEUE_H

#include "device/device.h"

/* The size of a queue's result buffer, and how many launches a fault can blame.
 */
#define RESULT_BUFFER_BYTES 65536
#define RECENT_REGIONS 4
/* The queue of a bare async clause.  Higher numbers share the lower ones.  */
#define DEFAULT_QUEUE 1021

struct action;

struct queue
{
  struct device *device;
  struct queue *next;
  int64_t number; /* acc_async_sync, or the user's number.  */
  bool is_open;
  /* As a stream of CUDA Fortran's: synchronous work waits for it; the program
     has destroyed it.  */
  bool is_blocking, is_spare;
  intptr_t handle; /* What the program knows its stream by; or 0.  */
  /* On sim, a stream that it shares with other queues.  To keep their order,
     the synchronous queue does their work.  */
  void *shared_stream;

  /* On the device's clock: its latest work, its oldest that may be unfinished
     (0 if none), and the synchronous work that it is known to follow.  */
  uint64_t latest, oldest, followed;
  uint64_t delivered; /* Its latest kernel whose result has arrived.  */
  uint64_t
      sync_follows; /* Its work that synchronous work is known to follow. */
  /* Its work that the default queue is known to follow, and the reverse.  */
  uint64_t default_follows, follows_default;

  bool writes_anywhere; /* Unfinished work may write any reachable data.  */
  bool went_forwards;   /* The latest large kernel, through its data.  */
  struct block *ticket; /* ACCPLUG_ARG_TICKET; made on first need.  */
  /* Host memory that kernels can write, which open_queue gives to the
     synchronous queue alone; see result-buffer.h.  */
  char *result_buffer;
  uint64_t slots_in_use, last_slots; /* A bit for each slot.  */

  uint32_t silences; /* A bit for each recent wait in which no result came.  */
  /* The regions launched since it was last known to be idle, newest first.  */
  const struct accplug_site *_Atomic recent[RECENT_REGIONS];
  int64_t busy_until, unawaited; /* See run-ahead.h.  */
  void *backend;
};

static inline bool
queue_is_sync (const struct queue *queue)
{
  return queue->number == acc_async_sync;
}

/* ASYNC with the default queue resolved.  A bad number is fatal.  */
int64_t queue_number (const struct accplug_site *site, int64_t async);
int queue_default (void);
void queue_set_default (const struct accplug_site *site, int64_t async);

/* The rest need the device's lock.  NUMBER is resolved.  */
struct queue *queue_find (struct device *device, int64_t number); /* Or null. */
struct queue *queue_get (struct device *device, int64_t number);
/* The same; if that opens it, as a stream that IS_BLOCKING or not.  */
struct queue *queue_get_stream (struct device *device, int64_t number,
                                bool is_blocking);

/* Call with each piece of work that QUEUE is given.  */
static inline void
queue_note_work (struct queue *queue)
{
  queue->latest = ++queue->device->clock;
  if (!queue->oldest)
    queue->oldest = queue->latest;
}

/* Record that all QUEUE's work up to CLOCK is done.  */
void queue_note_done (struct queue *queue, uint64_t clock);

/* Wait for QUEUE.  The second lets other threads use the device meanwhile.  */
void queue_drain (struct queue *queue);
void queue_wait (const struct action *action, struct queue *queue);
bool queue_test (struct queue *queue);
void queue_follow (struct queue *queue, struct queue *other);

/* Order QUEUE after the synchronous work so far.  */
void queue_follow_sync (struct queue *queue);

void queues_drain (struct device *device);
void queues_close (struct device *device);

#endif
