/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines that share CUDA's objects with the user's own code.  */

#include "backends/cuda/cuda.h"
#include "backends/backends.h"

/* Begin an action, if the current device is a GPU.  The user's code may touch
   the GPU right after it, so synchronous work must be over by then.  */
static bool
begin_on_gpu (struct action *action, int async)
{
  if (device_current (NULL)->ops != &cuda_ops)
    return false;
  action_begin (action, NULL, NULL, acc_construct_runtime_api, async);
  action->must_wait = action->device->is_exposed = true;
  cuda_bind_queue (action->queue);
  return true;
}

void *
acc_get_current_cuda_device (void)
{
  struct device *device = device_current (NULL);
  return device->ops == &cuda_ops && device_is_open (device)
             ? &cuda_device_of (device)->handle
             : NULL;
}

void *
acc_get_current_cuda_context (void)
{
  struct action action;
  if (!device_is_open (device_current (NULL))
      || !begin_on_gpu (&action, acc_async_sync))
    return NULL;
  action_end (&action);
  return cuda_device_of (action.device)->context;
}

/* A stream of sim is the address of a queue.  A stand-in for a library ignores
   it, so the queue must keep in order with synchronous work.  */
static void *
simulated_stream (int async)
{
  struct action action;
  if (!action_begin (&action, NULL, NULL, acc_construct_runtime_api, async))
    return NULL;
  struct queue *queue = queue_get (action.device, queue_number (NULL, async));
  void *stream = queue->shared_stream    ? queue->shared_stream
                 : queue_is_sync (queue) ? NULL
                                         : queue;
  queue->is_blocking = !queue_is_sync (queue);
  queue->handle = (intptr_t)stream;
  action_end (&action);
  return stream;
}

/* Return whether STREAM is one of those.  */
static bool
share_simulated_stream (int async, void *stream)
{
  struct action action;
  if (!action_begin (&action, NULL, NULL, acc_construct_runtime_api, async))
    return false;
  struct queue *queue = queue_get (action.device, queue_number (NULL, async));
  struct queue *owner = action.device->sync_queue;
  while (owner && owner != stream)
    owner = owner->next;
  if (owner)
    {
      queue_drain (owner);
      queue_drain (queue);
      queue->shared_stream = owner->shared_stream = stream;
    }
  action_end (&action);
  return owner;
}

void *
acc_get_cuda_stream (int async)
{
  struct action action;
  if (device_current (NULL)->ops == &sim_ops)
    return simulated_stream (async);
  if (!begin_on_gpu (&action, async))
    return NULL;
  struct cuda_queue *state = cuda_queue_of (action.queue);
  pthread_mutex_lock (&state->lock);
  state->is_exposed = true;
  cuda_download_buffer_hand_over (action.queue);
  pthread_mutex_unlock (&state->lock);
  CUstream stream = state->stream;
  action.queue->handle = (intptr_t)stream;
  action_end (&action);
  return stream;
}

int
acc_set_cuda_stream (int async, void *stream)
{
  struct action action;
  if (device_current (NULL)->ops == &sim_ops)
    return share_simulated_stream (async, stream);
  if (!begin_on_gpu (&action, async))
    return 0;
  struct cuda_queue *state = cuda_queue_of (action.queue);
  if (state->stream != stream)
    {
      queue_drain (action.queue);
      if (state->owns_stream)
        CUDA_CHECK (action.device, cuStreamDestroy, state->stream);
      state->stream = stream;
      state->owns_stream = false;
      action.queue->followed = 0;
      queue_follow_sync (action.queue);
    }
  state->is_exposed = true;
  action_end (&action);
  return 1;
}
