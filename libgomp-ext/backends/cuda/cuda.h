/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The parts of the NVIDIA device.  It uses each GPU's primary context, and the
   legacy default stream for synchronous work, as CUDA libraries do.  */

#ifndef ACCPLUG_BACKENDS_CUDA_CUDA_H
#define ACCPLUG_BACKENDS_CUDA_CUDA_H

#include "backends/cuda/driver.h"

struct cuda_device
{
  CUdevice handle;
  CUcontext context;
  _Atomic unsigned long long context_id; /* A reset changes it.  */
  bool was_current; /* The user had it first, so it stays current after
                       shutdown.  */
  int major, minor; /* Its compute capability.  */
  int multiprocessors;
  unsigned generation;    /* How often it has been opened.  */
  size_t recursion_bytes; /* Of each stack; 0 until a kernel may recurse.  */
  struct staging *staging;
  struct copy_kernel *copy_kernel;
  struct batch *_Atomic batch;
  CUevent origin; /* For marks: an event, and when it happened.  */
  int64_t origin_time;
};

/* It outlives its stream, since another thread may be about to wait on it.  */
struct cuda_queue
{
  _Atomic CUstream stream;
  bool owns_stream;
  atomic_bool has_printed;
  /* The user may wait for the stream without the runtime.  */
  atomic_bool is_exposed;
  atomic_uint download_buffer_changes, signals;
  /* How often in a row the host has waited straight after the kernel that was
     launched last; null once it has waited this time.  */
  atomic_uint *_Atomic waits;
  pthread_mutex_t lock; /* Guards the rest.  */
  CUevent event;
  struct download_buffer *download_buffer;
};

static inline struct cuda_device *
cuda_device_of (const struct device *device)
{
  return device->backend;
}

static inline struct cuda_queue *
cuda_queue_of (const struct queue *queue)
{
  return queue->backend;
}

/* Make DEVICE's context the calling thread's.  The second also submits the
   launches that are gathered, and gives the stream.  */
void cuda_bind (struct device *device);
CUstream cuda_bind_queue (struct queue *queue);

/* Whether the program has reset DEVICE, as by cudaDeviceReset.  */
bool cuda_is_reset (struct device *device);

/* What the driver knows of ADDRESS: a CU_MEMORYTYPE, or 0 if it is pageable. */
int cuda_memory_type (struct device *device, const void *address);

/* signal.c.  Test, or wait without keeping the core from others: for
   EVENT, or if that is null for the queue's stream.  */
bool cuda_has_finished (struct queue *queue, CUevent event);
void cuda_await (struct queue *queue, CUevent event);
/* Wait until the stream has brought COUNTER, in host memory, up to COUNT.  */
void cuda_await_count (struct queue *queue, const atomic_uint *counter,
                       uint32_t count);
/* These also submit the launches that are gathered.  */
void cuda_await_all (struct queue *queue);
void cuda_catch_up (struct queue *queue);
/* A counter for each queue lies after the result buffer.  */
#define COUNTERS_BYTES                                                         \
  ((DEFAULT_QUEUE - acc_async_sync + 1) * sizeof (uint32_t))

/* faults.c.  */
void cuda_fence (struct range memory);

/* batch.c.  */
void cuda_submit (struct device *device);

/* launch.c.  */
void cuda_fit (struct queue *queue, struct launch *launch);
void cuda_launch (struct queue *queue, const struct launch *launch);

/* staging.c: transfers that read or write pageable memory before they
   return.  */
void cuda_upload (struct queue *queue, void *device, const void *host,
                  size_t bytes);
void cuda_download_now (struct queue *queue, void *host, const void *device,
                        size_t bytes);
void cuda_staging_close (struct device *device);

/* download-buffer.c: downloads that finish later.  All need the queue's lock.
 */
void cuda_download_buffer_download (struct queue *queue, void *host,
                                    const void *device, size_t bytes,
                                    struct completion *done);
bool cuda_download_buffer_is_empty (const struct queue *queue);
/* The stream is idle: finish them now.  */
void cuda_download_buffer_deliver (struct queue *queue);
/* Have the stream itself finish them, before any later work.  */
void cuda_download_buffer_hand_over (struct queue *queue);
void cuda_download_buffer_close (struct queue *queue);

#endif
