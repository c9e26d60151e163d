/* Predict each region's time from its last, and keep the host within reach of
   the device.  Times are in nanoseconds.  */

#include "pace.h"
#include "settings.h"

enum
{
  /* A wait costs a longer region less than a tenth of its time.  */
  LONGEST_UNWAITED = 64000,
  LARGEST_LEAD = 200000,
  /* From an idle device to the end of a wait, for an empty kernel.  */
  ROUND_TRIP = 7000,
  SHORTEST_KERNEL = 1500,
  /* Times may also depend on data, so they are taken again this often.  */
  RUNS_PER_TIMING = 100,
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

void
pace_note_launch (struct frame *frame, const struct launch *launch)
{
  const uint64_t *grid = launch->shape.grid;
  frame->size += bit_length (grid[0] * grid[1] * grid[2]);
  for (uint64_t index = ACCPLUG_RESERVED_ARGS;
       index < launch->kernel->arg_count; index++)
    frame->size += launch->args[index] < LARGEST_COUNT
                       ? bit_length (launch->args[index])
                       : 0;
  if (!frame->started)
    frame->started = clock_now ();
}

void
pace_finish (struct frame *frame)
{
  struct queue *queue = frame->action.queue;
  void **cache = &frame->region->cache;
  union forecast forecast = { __atomic_load_n (cache, __ATOMIC_RELAXED) };
  int64_t start
      = queue->busy_until > frame->started ? queue->busy_until : frame->started;
  if (forecast.runs_left && frame->size <= forecast.size)
    {
      forecast.runs_left--;
      queue->busy_until = start + forecast.time;
      if (queue->busy_until - frame->started > LARGEST_LEAD)
        queue_wait (&frame->action, queue);
    }
  else
    {
      queue_wait (&frame->action, queue);
      int64_t time = clock_now () - start - ROUND_TRIP;
      forecast = (union forecast){ 0 };
      if (time <= LONGEST_UNWAITED && frame->size <= UINT16_MAX)
        {
          forecast.time = time > SHORTEST_KERNEL ? time : SHORTEST_KERNEL;
          forecast.size = frame->size;
          forecast.runs_left = RUNS_PER_TIMING;
        }
    }
  __atomic_store_n (cache, forecast.word, __ATOMIC_RELAXED);
}
