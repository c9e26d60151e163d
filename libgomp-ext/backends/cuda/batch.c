/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Decide which launches to gather, and submit them in time.

   The first launch of a burst goes at once, so the GPU has work while the rest
   are gathered.  The host may leave a burst on an asynchronous queue to do work
   of its own, so a thread watches for that.  Times are in nanoseconds.  */

#include "backends/cuda/batch.h"
#include "support/checked.h"
#include "support/clock.h"
#include "support/message.h"
#include "support/service.h"
#include "support/settings.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum
{
  /* With more time than this between launches, their cost hardly matters.  */
  LONGEST_PAUSE = 5000,
  WATCH_INTERVAL = 50000,
  IDLE_WATCHES = 20
};

struct batch
{
  struct device *device;
  pthread_mutex_t lock;
  /* The queue of the burst, if there is one, and when it last grew.  */
  struct queue *_Atomic queue;
  _Atomic int64_t last_launch;
  bool has_started, has_ended; /* The second by a launch that goes now.  */
  const atomic_uint *flag;
  struct cuda_sequence sequence;
  struct graphs *graphs;

  bool has_watcher, is_watched;
  pthread_cond_t wake;
  uint64_t words[BATCH_WORDS];
};

static void
launch_now (struct queue *queue, const struct cuda_call *call,
            const uint64_t *args)
{
  CUDA_CHECK (queue->device, cuLaunchKernel, call->function, call->grid[0],
              call->grid[1], call->grid[2], call->block[0], call->block[1], 1,
              call->shared_bytes, cuda_queue_of (queue)->stream, NULL,
              pack_args (call, args).list);
}

static void
submit (struct batch *batch)
{
  struct cuda_sequence sequence = batch->sequence;
  if (!sequence.count)
    return;
  batch->sequence.count = batch->sequence.word_count = 0;
  if (device_phase == PHASE_DISCARD)
    return;
  cuda_bind (batch->device);
  if (cuda_graphs_replay (&batch->graphs, batch->queue, &sequence))
    return;
  for (struct cuda_call *call = (struct cuda_call *)sequence.words;
       sequence.count--; call = next_call (call))
    launch_now (batch->queue, call, call_args (call));
}

void
cuda_submit (struct device *device)
{
  struct batch *batch = cuda_device_of (device)->batch;
  if (!batch || !batch->queue)
    return;
  pthread_mutex_lock (&batch->lock);
  submit (batch);
  batch->queue = NULL;
  pthread_mutex_unlock (&batch->lock);
}

static void *
watch (void *argument)
{
  struct batch *batch = argument;
  for (unsigned idle = 0;;)
    {
      nanosleep (&(struct timespec){ .tv_nsec = WATCH_INTERVAL }, NULL);
      /* Whoever has the lock is still launching.  */
      if (pthread_mutex_trylock (&batch->lock) != 0)
        continue;
      int64_t pause = clock_now () - batch->last_launch;
      if (pause > LONGEST_PAUSE && batch->sequence.count
          && !program_is_failing () && !cuda_is_reset (batch->device))
        submit (batch);
      idle = pause > WATCH_INTERVAL ? idle + 1 : 0;
      if (idle > IDLE_WATCHES)
        {
          batch->is_watched = false;
          pthread_cond_wait (&batch->wake, &batch->lock);
          idle = 0;
        }
      pthread_mutex_unlock (&batch->lock);
    }
  return NULL;
}

static bool
start_watching (struct batch *batch)
{
  if (!batch->has_watcher)
    batch->has_watcher = start_service_thread ("accplug-launch", watch, batch);
  if (!batch->is_watched)
    pthread_cond_signal (&batch->wake);
  return batch->is_watched = batch->has_watcher;
}

static struct batch *
batch_of (struct device *device)
{
  struct batch *batch = cuda_device_of (device)->batch;
  if (batch)
    return batch;
  batch = checked_calloc (1, sizeof *batch);
  batch->device = device;
  /* A fatal error inside may come back, from a destructor.  */
  batch->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  pthread_cond_init (&batch->wake, NULL);
  batch->sequence.words = batch->words;
  cuda_device_of (device)->batch = batch;
  return batch;
}

bool
cuda_batch_gathers (const struct queue *queue)
{
  /* The user may be capturing a stream that they have.  */
  return settings.graphs && !cuda_queue_of (queue)->is_exposed;
}

void
cuda_batch_launch (struct queue *queue, const struct cuda_call *call,
                   const uint64_t *args, enum urgency urgency,
                   const atomic_uint *flag)
{
  size_t words = (sizeof *call + call->arg_bytes) / sizeof *args;
  if (!cuda_batch_gathers (queue) || words > BATCH_WORDS)
    {
      cuda_bind_queue (queue);
      launch_now (queue, call, args);
      return;
    }

  struct batch *batch = batch_of (queue->device);
  struct cuda_sequence *sequence = &batch->sequence;
  pthread_mutex_lock (&batch->lock);
  int64_t now = clock_now ();
  /* Nothing is meant to run beside synchronous work, so that needs no watch. */
  bool joins_burst = batch->queue == queue && !batch->has_ended
                     && now - batch->last_launch <= LONGEST_PAUSE
                     && (queue_is_sync (queue) || urgency != GO_SOON
                         || start_watching (batch))
                     && sequence->word_count + words <= BATCH_WORDS;
  if (!joins_burst)
    submit (batch);
  atomic_store_explicit (&batch->queue, queue, memory_order_release);
  batch->has_started &= joins_burst;
  batch->has_ended = urgency == GO_NOW;
  batch->flag = flag;
  struct cuda_call *added
      = memcpy (batch->words + sequence->word_count, call, sizeof *call);
  memcpy (call_args (added), args, call->arg_bytes);
  sequence->word_count += words;
  if (++sequence->count == BATCH_LAUNCHES || urgency == GO_NOW
      || (urgency == GO_SOON && !batch->has_started))
    {
      submit (batch);
      batch->has_started = true;
      now = clock_now ();
    }
  atomic_store_explicit (&batch->last_launch, now, memory_order_relaxed);
  pthread_mutex_unlock (&batch->lock);
}

const atomic_uint *
cuda_batch_flag (const struct queue *queue)
{
  struct batch *batch = cuda_device_of (queue->device)->batch;
  if (!batch || batch->queue != queue)
    return NULL;
  pthread_mutex_lock (&batch->lock);
  const atomic_uint *flag = batch->queue == queue ? batch->flag : NULL;
  pthread_mutex_unlock (&batch->lock);
  return flag;
}

bool
cuda_batch_is_growing (const struct queue *queue)
{
  struct batch *batch = cuda_device_of (queue->device)->batch;
  return batch && batch->queue == queue
         && clock_now () - batch->last_launch <= LONGEST_PAUSE;
}

/* The batch itself stays, for its watcher.  */
void
cuda_batch_close (struct device *device)
{
  struct batch *batch = cuda_device_of (device)->batch;
  if (!batch)
    return;
  pthread_mutex_lock (&batch->lock);
  cuda_graphs_close (batch->graphs);
  batch->graphs = NULL;
  pthread_mutex_unlock (&batch->lock);
}
