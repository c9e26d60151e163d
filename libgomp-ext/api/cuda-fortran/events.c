/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The cudafor module's events.  On a GPU each is the driver's.  Elsewhere,
   recording one finishes its stream's work and reads the clock.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/cuda/cuda.h"
#include "support/checked.h"
#include "support/clock.h"

#include <stdlib.h>

struct event
{
  struct device *device;
  CUevent on_gpu;
  unsigned generation; /* Of the GPU, whose closing destroys its events.  */
  int64_t moment;      /* Off a GPU; zero until it is recorded.  */
};

static bool
is_valid (const struct event *event)
{
  return event
         && (!event->on_gpu
             || (device_is_open (event->device)
                 && cuda_device_of (event->device)->generation
                        == event->generation));
}

int
cudafor_cudaEventCreateWithFlags (void **handle, int flags)
{
  struct event *event = *handle = checked_calloc (1, sizeof *event);
  struct action action;
  event->device = device_current (this_call.site);
  if (is_gpu (event->device) && stream_begin (&action, NULL))
    {
      cuda_bind (event->device);
      CUDA_CHECK (event->device, cuEventCreate, &event->on_gpu,
                  flags & CU_EVENT_DISABLE_TIMING);
      event->generation = cuda_device_of (event->device)->generation;
      action_end (&action);
    }
  return STATUS_SUCCESS;
}

int
cudafor_cudaEventCreate (void **event)
{
  return cudafor_cudaEventCreateWithFlags (event, 0);
}

int
cudafor_cudaEventDestroy (struct event *event)
{
  if (!is_valid (event))
    return note_status (STATUS_INVALID_HANDLE);
  if (event->on_gpu)
    CUDA_CHECK (event->device, cuEventDestroy, event->on_gpu);
  free (event);
  return STATUS_SUCCESS;
}

int
cudafor_cudaEventRecord (struct event *event, void *stream)
{
  struct action action;
  if (!is_valid (event) || event->device != device_current (this_call.site))
    return note_status (STATUS_INVALID_HANDLE);
  if (!event->on_gpu)
    {
      cudafor_cudaStreamSynchronize (stream);
      event->moment = clock_now ();
    }
  else if (stream_begin (&action, stream))
    {
      CUDA_CHECK (event->device, cuEventRecord, event->on_gpu,
                  cuda_bind_queue (action.queue));
      action_end (&action);
    }
  return STATUS_SUCCESS;
}

int
cudafor_cudaStreamWaitEvent (void *stream, struct event *event, int flags)
{
  struct action action;
  if (!is_valid (event) || flags)
    return note_status (flags ? STATUS_INVALID_VALUE : STATUS_INVALID_HANDLE);
  if (event->on_gpu && is_gpu (device_current (this_call.site))
      && stream_begin (&action, stream))
    {
      CUDA_CHECK (action.device, cuStreamWaitEvent,
                  cuda_bind_queue (action.queue), event->on_gpu, 0);
      queue_note_work (action.queue);
      action_end (&action);
    }
  return STATUS_SUCCESS;
}

int
cudafor_cudaEventSynchronize (struct event *event)
{
  if (!is_valid (event))
    return note_status (STATUS_INVALID_HANDLE);
  if (event->on_gpu)
    cuda_await (event->device->sync_queue, event->on_gpu);
  return STATUS_SUCCESS;
}

int
cudafor_cudaEventQuery (struct event *event)
{
  if (!is_valid (event))
    return note_status (STATUS_INVALID_HANDLE);
  return !event->on_gpu
                 || cuda_has_finished (event->device->sync_queue, event->on_gpu)
             ? STATUS_SUCCESS
             : STATUS_NOT_READY;
}

int
cudafor_cudaEventElapsedTime (float *milliseconds, struct event *start,
                              struct event *end)
{
  if (!is_valid (start) || !is_valid (end) || start->device != end->device)
    return note_status (STATUS_INVALID_HANDLE);
  if (start->on_gpu)
    return note_status (
        cuda.cuEventElapsedTime (milliseconds, start->on_gpu, end->on_gpu));
  if (!start->moment || !end->moment)
    return note_status (STATUS_INVALID_HANDLE);
  *milliseconds = (float)((double)(end->moment - start->moment) / 1e6);
  return STATUS_SUCCESS;
}
