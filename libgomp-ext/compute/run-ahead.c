/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Predict each region's time from its last, and keep the host within reach of
   the device.  Times are in nanoseconds.  */

#include "compute/run-ahead.h"
#include "compute/clocks.h"
#include "support/clock.h"

enum
{
  /* A wait costs a longer region less than a tenth of its time.  */
  LONGEST_UNWAITED = 64000,
  /* The host is at most two of these ahead.  */
  LONGEST_STRETCH = 200000,
  /* From an idle device to the end of a wait, for an empty kernel.  */
  ROUND_TRIP = 6500,
  SHORTEST_KERNEL = 1500,
  /* Times may also depend on data, so they are taken again this often.  */
  RUNS_PER_TIMING = 500,
  FIRST_RUNS = 4,
  /* An argument below this may be a trip count; above, it is taken for an
     address or a floating-point number.  */
  LARGEST_COUNT = 1 << 29
};

/* Kept in the region's cache word itself.  Threads may overwrite each other's,
   which does no harm.  */
union forecast
{
  void *word;
  struct
  {
    uint32_t time;
    uint16_t size, runs_left;
  };
};

static unsigned
bit_length (uint64_t number)
{
  return 64 - __builtin_clzl (number | 1);
}

static union forecast
forecast_of (const struct frame *frame)
{
  return (union forecast){ __atomic_load_n (&frame->region->cache,
                                            __ATOMIC_RELAXED) };
}

void
run_ahead_note_launch (struct frame *frame, const struct launch *launch)
{
  const uint64_t *grid = launch->shape.grid;
  frame->size += bit_length (grid[0] * grid[1] * grid[2]);
  for (uint64_t index = ACCPLUG_RESERVED_ARGS;
       index < launch->kernel->arg_count; index++)
    frame->size += launch->args[index] < LARGEST_COUNT
                       ? bit_length (launch->args[index])
                       : 0;
  if (frame->started)
    return;
  /* A short time can be taken only on an idle device.  */
  struct queue *queue = frame->action.queue;
  union forecast forecast = forecast_of (frame);
  if (forecast.time && !forecast.runs_left && queue->oldest
      && !launch->is_urgent)
    queue_drain (queue);
  frame->started = clock_now ();
}

/* The forecast after a run that took TIME.  */
static union forecast
revised (union forecast old, int64_t time, unsigned size)
{
  if (time > LONGEST_UNWAITED || size > UINT16_MAX)
    return (union forecast){ 0 };
  /* Noise only ever adds, so a time rises slowly.  */
  bool is_confirmed = old.time && size <= old.size;
  if (is_confirmed && time > old.time + old.time / 2)
    time = old.time + old.time / 2;
  return (union forecast){ .time
                           = time > SHORTEST_KERNEL ? time : SHORTEST_KERNEL,
                           .size = is_confirmed ? old.size : size,
                           .runs_left
                           = is_confirmed ? RUNS_PER_TIMING : FIRST_RUNS };
}

/* Wait for the stretch of work before this one, so that the device stays
   busy.  */
static void
catch_up (struct queue *queue)
{
  int64_t stretch = queue->unawaited;
  queue->unawaited = 0;
  device_unlock (queue->device);
  queue->device->ops->catch_up (queue);
  device_lock (queue->device);
  queue->busy_until = clock_now () + stretch;
}

void
run_ahead_finish (struct frame *frame)
{
  struct queue *queue = frame->action.queue;
  union forecast forecast = forecast_of (frame);
  int64_t start
      = queue->busy_until > frame->started ? queue->busy_until : frame->started;
  if (forecast.runs_left && frame->size <= forecast.size)
    {
      forecast.runs_left--;
      queue->busy_until = start + forecast.time;
      queue->unawaited
          = forecast.time + (start > frame->started ? queue->unawaited : 0);
      if (queue->unawaited > LONGEST_STRETCH
          && queue->busy_until - frame->started > LONGEST_STRETCH)
        catch_up (queue);
      clocks_defer_wait (queue->device, frame->action.site);
    }
  else
    {
      queue_wait (&frame->action, queue);
      forecast
          = revised (forecast, clock_now () - start - ROUND_TRIP, frame->size);
    }
  __atomic_store_n (&frame->region->cache, forecast.word, __ATOMIC_RELAXED);
}
