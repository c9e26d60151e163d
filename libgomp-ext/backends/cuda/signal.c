/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Waits for a stream.

   The end of a kernel is seen sooner in a counter that the stream writes to
   host memory than by asking the driver.  Times are in nanoseconds.  */

#include "backends/cuda/batch.h"
#include "support/polling.h"

enum
{
  /* Only the driver knows of a fault, so it is still asked this often.  */
  ASK_INTERVAL = 20000
};

bool
cuda_has_finished (struct queue *queue, CUevent event)
{
  if (device_phase == PHASE_DISCARD)
    return true;
  CUresult result = event ? cuda.cuEventQuery (event)
                          : cuda.cuStreamQuery (cuda_queue_of (queue)->stream);
  if (result != CUDA_SUCCESS && result != CUDA_ERROR_NOT_READY)
    cuda_fail (queue->device, event ? "cuEventQuery" : "cuStreamQuery", result);
  return result != CUDA_ERROR_NOT_READY;
}

void
cuda_await (struct queue *queue, CUevent event)
{
  struct polling polling = polling_begin ();
  while (!cuda_has_finished (queue, event))
    polling_pause (&polling);
}

static atomic_uint *
counter_of (const struct queue *queue)
{
  char *result_buffer = queue->device->sync_queue->result_buffer;
  return result_buffer ? (atomic_uint *)(result_buffer + RESULT_BUFFER_BYTES)
                             + (queue->number - acc_async_sync)
                       : NULL;
}

/* Have the stream write the next count when it gets here, if it can.  */
static bool
send_signal (struct queue *queue, uint32_t *count)
{
  struct cuda_queue *state = cuda_queue_of (queue);
  *count = ++state->signals;
  return cuda.cuStreamWriteValue32 && counter_of (queue)
         && cuda.cuStreamWriteValue32 (state->stream, counter_of (queue),
                                       *count, 0)
                == CUDA_SUCCESS;
}

void
cuda_await_count (struct queue *queue, const atomic_uint *counter,
                  uint32_t count)
{
  struct polling polling = polling_begin ();
  for (int64_t next_ask = polling.start + ASK_INTERVAL;
       (int32_t)(*counter - count) < 0;)
    {
      polling_pause (&polling);
      if (polling.now < next_ask)
        continue;
      if (cuda_has_finished (queue, NULL))
        return;
      next_ask = polling.now + ASK_INTERVAL;
    }
}

void
cuda_await_all (struct queue *queue)
{
  bool has_just_launched = cuda_batch_is_growing (queue);
  atomic_uint *waits = atomic_exchange (&cuda_queue_of (queue)->waits, NULL);
  if (waits)
    *waits = has_just_launched ? *waits + 1 : 0;
  const atomic_uint *flag = cuda_batch_flag (queue);
  cuda_bind_queue (queue);
  uint32_t count;
  if (device_phase == PHASE_DISCARD)
    return;
  if (flag)
    cuda_await_count (queue, flag, 1);
  else if (has_just_launched && send_signal (queue, &count))
    cuda_await_count (queue, counter_of (queue), count);
  else
    cuda_await (queue, NULL);
}

void
cuda_catch_up (struct queue *queue)
{
  cuda_bind_queue (queue);
  uint32_t count;
  if (send_signal (queue, &count))
    cuda_await_count (queue, counter_of (queue), count - 1);
  else
    cuda_await (queue, NULL);
}
