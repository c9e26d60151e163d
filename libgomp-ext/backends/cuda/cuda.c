/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The NVIDIA device: its context, memory and streams.  */

#include "backends/cuda/cuda.h"
#include "support/checked.h"
#include "support/clock.h"
#include "backends/cuda/batch.h"
#include "backends/cuda/image.h"
#include "support/message.h"
#include "backends/backends.h"
#include "backends/cuda/channel.h"

#include <stdio.h>
#include <string.h>

void
cuda_bind (struct device *device)
{
  if (cuda_driver_is_inherited ())
    fatal_error (
        acc_error_device_unavailable, current_site (),
        "a child of fork cannot use the GPU that its parent had opened\n"
        "  fork before the first directive, or start a new program with exec");
  /* The user's own code may have changed it since the last call.  */
  CUcontext current = NULL;
  cuda.cuCtxGetCurrent (&current);
  if (current != cuda_device_of (device)->context)
    CUDA_CHECK (device, cuCtxSetCurrent, cuda_device_of (device)->context);
}

CUstream
cuda_bind_queue (struct queue *queue)
{
  cuda_submit (queue->device);
  cuda_bind (queue->device);
  return cuda_queue_of (queue)->stream;
}

static int
device_attribute (struct device *device, int which)
{
  int value = 0;
  CUDA_CHECK (device, cuDeviceGetAttribute, &value, which,
              cuda_device_of (device)->handle);
  return value;
}

static void
cuda_describe (struct device *device)
{
  struct cuda_device *state = checked_calloc (1, sizeof *state);
  device->backend = state;
  device->vendor = "NVIDIA";
  int version = 0;
  CUDA_CHECK (device, cuDriverGetVersion, &version);
  snprintf (device->driver, sizeof device->driver, "CUDA %d.%d", version / 1000,
            version % 1000 / 10);
  CUDA_CHECK (device, cuDeviceGet, &state->handle, device->number);
  CUDA_CHECK (device, cuDeviceGetName, device->model, sizeof device->model,
              state->handle);
  CUDA_CHECK (device, cuDeviceTotalMem, &device->memory_bytes, state->handle);
}

/* A number for this life of the context; 0 if it has been destroyed.  Without
   cuCtxGetId, a context that was made anew passes for the old one.  */
static unsigned long long
context_id (const struct cuda_device *state)
{
  unsigned long long id = 0;
  unsigned flags;
  int is_active = 1;
  CUresult result = cuda.cuCtxGetId ? cuda.cuCtxGetId (state->context, &id)
                                    : cuda.cuDevicePrimaryCtxGetState (
                                        state->handle, &flags, &is_active);
  if (!is_active || result == CUDA_ERROR_CONTEXT_IS_DESTROYED
      || result == CUDA_ERROR_INVALID_CONTEXT)
    return 0;
  /* The next call reports any other error.  */
  return result == CUDA_SUCCESS ? id + 1 : state->context_id;
}

bool
cuda_is_reset (struct device *device)
{
  const struct cuda_device *state = cuda_device_of (device);
  return !cuda_driver_is_inherited ()
         && context_id (state) != state->context_id;
}

static void
cuda_open (struct device *device)
{
  struct cuda_device *state = cuda_device_of (device);
  state->major
      = device_attribute (device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  state->minor
      = device_attribute (device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  if (state->major < OLDEST_ARCHITECTURE)
    fatal_error (acc_error_device_unavailable, current_site (),
                 "%s (%s) is older than sm_70\n"
                 "  choose another with ACC_DEVICE_NUM, or set "
                 "ACC_DEVICE_TYPE=multicore",
                 device->label, device->model);
  state->multiprocessors
      = device_attribute (device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  CUDA_CHECK (device, cuDevicePrimaryCtxRetain, &state->context, state->handle);
  state->generation++;
  CUcontext current = NULL;
  cuda.cuCtxGetCurrent (&current);
  state->was_current = current == state->context;
  cuda_bind (device);
  state->context_id = context_id (state);
}

static void
cuda_close (struct device *device)
{
  struct cuda_device *state = cuda_device_of (device);
  cuda_bind (device);
  cuda_batch_close (device);
  cuda_copy_kernel_close (device);
  cuda_image_forget (device);
  cuda_staging_close (device);
  if (state->origin)
    CUDA_CHECK (device, cuEventDestroy, state->origin);
  state->origin = NULL;
  CUDA_CHECK (device, cuCtxSetCurrent,
              state->was_current ? state->context : NULL);
  /* A reset leaves the count of the context's users as it was.  */
  if (device_phase == PHASE_DISCARD)
    cuda.cuDevicePrimaryCtxRelease (state->handle);
  CUDA_CHECK (device, cuDevicePrimaryCtxRelease, state->handle);
}

static void
cuda_open_queue (struct queue *queue)
{
  struct device *device = queue->device;
  if (!queue->backend)
    {
      queue->backend = checked_calloc (1, sizeof (struct cuda_queue));
      pthread_mutex_init (&cuda_queue_of (queue)->lock, NULL);
    }
  struct cuda_queue *state = queue->backend;
  cuda_bind (device);
  CUDA_CHECK (device, cuEventCreate, &state->event, CU_EVENT_DISABLE_TIMING);
  state->owns_stream = !queue_is_sync (queue);
  state->is_exposed = false;
  CUstream stream = NULL;
  if (state->owns_stream)
    CUDA_CHECK (device, cuStreamCreate, &stream,
                queue->is_blocking ? 0 : CU_STREAM_NON_BLOCKING);
  else if (cuda.cuMemHostAlloc ((void **)&queue->result_buffer,
                                RESULT_BUFFER_BYTES + COUNTERS_BYTES,
                                CU_MEMHOSTALLOC_DEVICEMAP)
           != CUDA_SUCCESS)
    queue->result_buffer = NULL;
  else
    memset (queue->result_buffer + RESULT_BUFFER_BYTES, 0, COUNTERS_BYTES);
  state->signals = 0;
  state->stream = stream;
}

static void
cuda_close_queue (struct queue *queue)
{
  struct cuda_queue *state = queue->backend;
  CUstream stream = cuda_bind_queue (queue);
  cuda_download_buffer_close (queue);
  CUDA_CHECK (queue->device, cuEventDestroy, state->event);
  state->stream = NULL;
  if (state->owns_stream)
    CUDA_CHECK (queue->device, cuStreamDestroy, stream);
  if (queue->result_buffer)
    CUDA_CHECK (queue->device, cuMemFreeHost, queue->result_buffer);
  queue->result_buffer = NULL;
}

static void *
cuda_allocate (struct device *device, size_t bytes)
{
  void *memory;
  cuda_bind (device);
  CUresult result = cuda.cuMemAlloc (&memory, bytes);
  if (result != CUDA_SUCCESS && result != CUDA_ERROR_OUT_OF_MEMORY)
    cuda_fail (device, "cuMemAlloc", result);
  return result == CUDA_SUCCESS ? memory : NULL;
}

static void
cuda_release (struct device *device, void *memory)
{
  cuda_bind (device);
  CUDA_CHECK (device, cuMemFree, memory);
}

static size_t
cuda_free_bytes (struct device *device)
{
  size_t free_bytes = 0;
  size_t total_bytes;
  cuda_bind (device);
  CUDA_CHECK (device, cuMemGetInfo, &free_bytes, &total_bytes);
  return free_bytes;
}

static int
ask_memory_type (struct device *device, const void *address,
                 unsigned *is_managed)
{
  unsigned type = 0;
  int which[]
      = { CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED };
  *is_managed = 0;
  void *values[] = { &type, is_managed };
  CUDA_CHECK (device, cuPointerGetAttributes, 2, which, values, address);
  return *is_managed ? CU_MEMORYTYPE_DEVICE : (int)type;
}

int
cuda_memory_type (struct device *device, const void *address)
{
  unsigned is_managed;
  return ask_memory_type (device, address, &is_managed);
}

static bool
cuda_shares (struct device *device, const void *address)
{
  unsigned is_managed;
  cuda_bind (device);
  ask_memory_type (device, address, &is_managed);
  return is_managed;
}

static bool
cuda_owns (struct device *device, const void *address)
{
  cuda_bind (device);
  return cuda_memory_type (device, address) == CU_MEMORYTYPE_DEVICE;
}

/* The stream is idle.  Objects of format 2 print through the driver, which does
 * so only in its own wait.  */
static void
flush_output (struct queue *queue)
{
  struct cuda_queue *state = queue->backend;
  if (state->has_printed && atomic_exchange (&state->has_printed, false))
    CUDA_CHECK (queue->device, cuStreamSynchronize, state->stream);
  cuda_channel_deliver (queue->device->number, false);
}

static void
cuda_wait (struct queue *queue)
{
  struct cuda_queue *state = queue->backend;
  unsigned changes = state->download_buffer_changes;
  cuda_await_all (queue);
  pthread_mutex_lock (&state->lock);
  /* Another thread may have added to the download buffer since, or handed it
   * over.  */
  if (state->download_buffer_changes != changes)
    cuda_await (queue, NULL);
  cuda_download_buffer_deliver (queue);
  pthread_mutex_unlock (&state->lock);
  flush_output (queue);
}

static bool
cuda_test (struct queue *queue)
{
  struct cuda_queue *state = queue->backend;
  cuda_bind_queue (queue);
  pthread_mutex_lock (&state->lock);
  bool idle = cuda_has_finished (queue, NULL);
  if (idle)
    cuda_download_buffer_deliver (queue);
  pthread_mutex_unlock (&state->lock);
  if (idle)
    flush_output (queue);
  return idle;
}

static void
cuda_follow (struct queue *queue, struct queue *other)
{
  struct cuda_queue *state = other->backend;
  pthread_mutex_lock (&state->lock);
  CUstream stream = cuda_bind_queue (other);
  cuda_download_buffer_hand_over (other);
  CUDA_CHECK (other->device, cuEventRecord, state->event, stream);
  CUDA_CHECK (queue->device, cuStreamWaitEvent, cuda_bind_queue (queue),
              state->event, 0);
  pthread_mutex_unlock (&state->lock);
  if (state->has_printed)
    cuda_queue_of (queue)->has_printed = true;
}

static void
cuda_download (struct queue *queue, void *host, const void *device,
               size_t bytes, struct completion *done)
{
  struct cuda_queue *state = queue->backend;
  pthread_mutex_lock (&state->lock);
  if (done || !cuda_download_buffer_is_empty (queue))
    cuda_bind_queue (queue);
  if (done)
    cuda_download_buffer_download (queue, host, device, bytes, done);
  else if (!cuda_download_buffer_is_empty (queue))
    {
      cuda_await (queue, NULL);
      cuda_download_buffer_deliver (queue);
    }
  pthread_mutex_unlock (&state->lock);
  if (done)
    return;
  cuda_download_now (queue, host, device, bytes);
  flush_output (queue);
}

static void
cuda_copy (struct queue *queue, void *to, const void *from, struct rows rows)
{
  CUstream stream = cuda_bind_queue (queue);
  struct cuda_copy_2d copy = {
    .from = { .memory_type = CU_MEMORYTYPE_DEVICE,
              .device = from,
              .pitch = rows.from_pitch },
    .to = { .memory_type = CU_MEMORYTYPE_DEVICE,
            .device = to,
            .pitch = rows.to_pitch },
    .row_bytes = rows.bytes,
    .rows = rows.count,
  };
  /* The driver may refuse a pitch that it did not choose itself.  */
  if (rows.count > 1 && cuda.cuMemcpy2DAsync (&copy, stream) == CUDA_SUCCESS)
    return;
  for (size_t row = 0; row < rows.count; row++)
    CUDA_CHECK (queue->device, cuMemcpyAsync, (char *)to + row * rows.to_pitch,
                (const char *)from + row * rows.from_pitch, rows.bytes, stream);
}

static void
cuda_fill (struct queue *queue, void *device, int byte, size_t bytes)
{
  CUDA_CHECK (queue->device, cuMemsetD8Async, device, byte, bytes,
              cuda_bind_queue (queue));
}

static CUevent
record_event (struct queue *queue)
{
  CUevent event = NULL;
  CUstream stream = cuda_bind_queue (queue);
  CUDA_CHECK (queue->device, cuEventCreate, &event, 0);
  CUDA_CHECK (queue->device, cuEventRecord, event, stream);
  return event;
}

static void *
cuda_mark (struct queue *queue)
{
  struct cuda_device *state = cuda_device_of (queue->device);
  if (!state->origin)
    {
      state->origin = record_event (queue);
      cuda_await (queue, state->origin);
      state->origin_time = clock_now ();
    }
  return record_event (queue);
}

/* Each mark becomes the origin of the next: the driver gives differences in
   single precision, which would blur short times late in a run.  */
static int64_t
cuda_mark_time (struct queue *queue, void *mark)
{
  struct cuda_device *state = cuda_device_of (queue->device);
  float milliseconds = 0;
  cuda_bind (queue->device);
  cuda_await (queue, mark);
  CUDA_CHECK (queue->device, cuEventElapsedTime, &milliseconds, state->origin,
              mark);
  CUDA_CHECK (queue->device, cuEventDestroy, state->origin);
  state->origin = mark;
  state->origin_time += (int64_t)(milliseconds * 1e6);
  return state->origin_time;
}

const struct device_ops cuda_ops = {
  .type = acc_device_nvidia,
  .name = "nvidia",
  .target = ACCPLUG_TARGET_NVPTX,
  .runs_alone = true,
  .count = cuda_driver_start,
  .next_usable = cuda_next_usable,
  .describe = cuda_describe,
  .open = cuda_open,
  .close = cuda_close,
  .is_reset = cuda_is_reset,
  .bind = cuda_bind,
  .open_queue = cuda_open_queue,
  .close_queue = cuda_close_queue,
  .allocate = cuda_allocate,
  .release = cuda_release,
  .free_bytes = cuda_free_bytes,
  .owns = cuda_owns,
  .shares = cuda_shares,
  .fence = cuda_fence,
  .upload = cuda_upload,
  .download = cuda_download,
  .copy = cuda_copy,
  .fill = cuda_fill,
  .fit = cuda_fit,
  .launch = cuda_launch,
  .submit = cuda_submit,
  .bind_global = cuda_image_bind,
  .wait = cuda_wait,
  .catch_up = cuda_catch_up,
  .test = cuda_test,
  .follow = cuda_follow,
  .mark = cuda_mark,
  .mark_time = cuda_mark_time,
};
