/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The cudafor module's streams, each of which is one of the device's queues.

   On a GPU a stream's handle is the driver's, so libraries can take it.  On sim
   it is the queue's address.  A device that shares the host's memory does all
   work at once, so there any handle will do.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/cuda/cuda.h"
#include "device/wait.h"
#include "support/message.h"

static _Thread_local void *default_stream;

static void *
handle_of (struct queue *queue)
{
  return is_gpu (queue->device) ? (void *)cuda_queue_of (queue)->stream : queue;
}

/* A queue for a new stream, or null.  Users number theirs from the bottom.  */
static struct queue *
new_stream_queue (struct device *device, bool is_blocking)
{
  for (int64_t number = DEFAULT_QUEUE - 1; number > 0; number--)
    {
      struct queue *queue = queue_find (device, number);
      if (queue && !(queue->is_spare && queue->is_blocking == is_blocking))
        continue;
      queue = queue_get_stream (device, number, is_blocking);
      queue->is_spare = false;
      return queue;
    }
  return NULL;
}

/* The number of STREAM's queue.  One that the program's C code made gets one.
 */
static int
queue_number_of (struct device *device, void *stream)
{
  for (struct queue *queue = device->sync_queue; queue; queue = queue->next)
    if (queue->is_open && handle_of (queue) == stream)
      return (int)queue->number;
  struct queue *queue
      = is_gpu (device) ? new_stream_queue (device, false) : NULL;
  if (!queue)
    fatal_error (acc_error_invalid_async, this_call.site,
                 "%p is no stream of %s\n  get one from cudaStreamCreate, or "
                 "from acc_get_cuda_stream",
                 stream, device->label);
  acc_set_cuda_stream ((int)queue->number, stream);
  return (int)queue->number;
}

int
cudafor_accplug_queue_of (void *stream)
{
  struct action action;
  if (!stream
      || !action_begin (&action, NULL, this_call.site,
                        acc_construct_runtime_api, acc_async_sync))
    return acc_async_sync;
  int number = queue_number_of (action.device, stream);
  action_end (&action);
  return number;
}

bool
stream_begin (struct action *action, void *stream)
{
  if (!action_begin (action, NULL, this_call.site, acc_construct_runtime_api,
                     cudafor_accplug_queue_of (stream)))
    return false;
  action->must_wait = action->device->is_exposed = true;
  return true;
}

int
cudafor_cudaStreamCreateWithFlags (void **stream, int flags)
{
  struct action action;
  if (!stream_begin (&action, NULL))
    {
      *stream = action.device;
      return STATUS_SUCCESS;
    }
  struct queue *queue
      = new_stream_queue (action.device, !(flags & CU_STREAM_NON_BLOCKING));
  if (queue)
    {
      *stream = handle_of (queue);
      queue->handle = (intptr_t)*stream;
      if (is_gpu (action.device))
        cuda_queue_of (queue)->is_exposed = true;
    }
  action_end (&action);
  return note_status (queue ? STATUS_SUCCESS : STATUS_NO_MEMORY);
}

int
cudafor_cudaStreamCreate (void **stream)
{
  return cudafor_cudaStreamCreateWithFlags (stream, 0);
}

/* All streams have one priority.  */
int
cudafor_cudaDeviceGetStreamPriorityRange (int *least, int *greatest)
{
  *least = *greatest = 0;
  return STATUS_SUCCESS;
}

int
cudafor_cudaStreamCreateWithPriority (void **stream, int flags, int priority)
{
  (void)priority;
  return cudafor_cudaStreamCreateWithFlags (stream, flags);
}

/* The queue stays open for the next stream.  */
int
cudafor_cudaStreamDestroy (void *stream)
{
  struct action action;
  if (!stream)
    return note_status (STATUS_INVALID_HANDLE);
  if (stream == default_stream)
    default_stream = NULL;
  if (stream_begin (&action, stream))
    {
      queue_drain (action.queue);
      action.queue->is_spare = !is_gpu (action.device)
                               || cuda_queue_of (action.queue)->owns_stream;
      action_end (&action);
    }
  return STATUS_SUCCESS;
}

int
cudafor_cudaStreamSynchronize (void *stream)
{
  struct action action;
  if (!stream_begin (&action, stream))
    return STATUS_SUCCESS;
  for (struct queue *queue = action.device->sync_queue; queue;
       queue = queue->next)
    if (queue == action.queue
        || (queue->is_open
            && (stream ? handle_of (queue) == stream : queue->is_blocking)))
      queue_wait (&action, queue);
  action_end (&action);
  return STATUS_SUCCESS;
}

int
cudafor_cudaStreamQuery (void *stream)
{
  return test_queue (-1, cudafor_accplug_queue_of (stream)) ? STATUS_SUCCESS
                                                            : STATUS_NOT_READY;
}

int
cudafor_cudaforSetDefaultStream (void *stream)
{
  default_stream = stream;
  return STATUS_SUCCESS;
}

void *
cudafor_cudaforGetDefaultStream (void)
{
  return default_stream;
}

void
await_default_stream (void)
{
  if (default_stream)
    cudafor_cudaStreamSynchronize (default_stream);
}
