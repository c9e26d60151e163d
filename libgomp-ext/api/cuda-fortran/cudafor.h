/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the entry points that are made from modules.tab call.  A status is the
   one that CUDA's own runtime would give.  */

#ifndef ACCPLUG_API_CUDA_FORTRAN_CUDAFOR_H
#define ACCPLUG_API_CUDA_FORTRAN_CUDAFOR_H

#include "api/cuda-fortran/arguments.h"
#include "device/action.h"

enum status
{
  STATUS_SUCCESS = 0,
  STATUS_INVALID_VALUE = 1,
  STATUS_NO_MEMORY = 2,
  STATUS_INVALID_DEVICE = 101,
  STATUS_INVALID_HANDLE = 400,
  STATUS_NOT_READY = 600
};

/* devices.c  */

struct property
{
  int attribute, off_gpu;
};

/* The integer fields of cudaDeviceProp, and then zeros.  */
extern const struct property cudafor_properties[];

/* STATUS, which is kept for cudaGetLastError if it is an error.  */
int note_status (int status);
bool is_gpu (const struct device *device);

int cudafor_cudaGetDeviceCount (int *count);
int cudafor_cudaGetDevice (int *number);
int cudafor_cudaSetDevice (int number);
int cudafor_cudaGetDeviceProperties (void *properties, int number);
int cudafor_cudaDeviceGetAttribute (int *value, int attribute, int number);
int cudafor_cudaDriverGetVersion (int *version);
int cudafor_cudaRuntimeGetVersion (int *version);
int cudafor_cudaDeviceGetLimit (int64_t *bytes, int limit);
int cudafor_cudaDeviceSetLimit (int limit, int64_t bytes);
int cudafor_cudaDeviceSetCacheConfig (int preference);
int cudafor_cudaSetDeviceFlags (int flags);
int cudafor_cudaDeviceCanAccessPeer (int *can, int number, int peer);
int cudafor_cudaProfilerStart (void);
int cudafor_cudaProfilerStop (void);
int cudafor_cudaDeviceSynchronize (void);
int cudafor_cudaThreadSynchronize (void);
int cudafor_cudaDeviceReset (void);
int cudafor_cudaMemGetInfo (int64_t *free_bytes, int64_t *total_bytes);
int cudafor_cudaGetLastError (void);
int cudafor_cudaPeekAtLastError (void);
const char *cudafor_cudaGetErrorString (int status);
const char *cudafor_cudaGetErrorName (int status);

/* streams.c  */

/* As action_begin, on the queue that STREAM is.  The program's own code may use
   the device next.  */
bool stream_begin (struct action *action, void *stream);

int cudafor_accplug_queue_of (void *stream);
int cudafor_cudaDeviceGetStreamPriorityRange (int *least, int *greatest);
int cudafor_cudaStreamCreate (void **stream);
int cudafor_cudaStreamCreateWithFlags (void **stream, int flags);
int cudafor_cudaStreamCreateWithPriority (void **stream, int flags,
                                          int priority);
int cudafor_cudaStreamDestroy (void *stream);
int cudafor_cudaStreamSynchronize (void *stream);
int cudafor_cudaStreamQuery (void *stream);
int cudafor_cudaforSetDefaultStream (void *stream);
void *cudafor_cudaforGetDefaultStream (void);
/* The host's own statements use device variables after all work on that.  */
void await_default_stream (void);

/* events.c  */

struct event;
int cudafor_cudaEventCreate (void **event);
int cudafor_cudaEventCreateWithFlags (void **event, int flags);
int cudafor_cudaEventDestroy (struct event *event);
int cudafor_cudaEventRecord (struct event *event, void *stream);
int cudafor_cudaEventSynchronize (struct event *event);
int cudafor_cudaEventQuery (struct event *event);
int cudafor_cudaEventElapsedTime (float *milliseconds, struct event *start,
                                  struct event *end);
int cudafor_cudaStreamWaitEvent (void *stream, struct event *event, int flags);

/* allocations.c  */

int cudafor_cudaMalloc (const struct descriptor *pointer, int64_t bytes);
int cudafor_cudaFree (void *memory);
int cudafor_cudaMallocHost (void **memory, int64_t bytes);
int cudafor_cudaHostAlloc (void **memory, int64_t bytes, int flags);
int cudafor_cudaFreeHost (void *memory);
int cudafor_cudaHostRegister (void *memory, int64_t bytes, int flags);
int cudafor_cudaHostUnregister (void *memory);

/* copies.c.  A count is of elements, or of bytes behind a C pointer.  */

typedef const struct descriptor *any_data;
void *cudafor_c_devloc (any_data variable);
int cudafor_cudaMemcpy (any_data to, any_data from, int64_t count,
                        int direction);
int cudafor_cudaMemcpyAsync (any_data to, any_data from, int64_t count,
                             any_data direction, any_data stream);
int cudafor_cudaMemcpy2D (any_data to, int64_t to_pitch, any_data from,
                          int64_t from_pitch, int64_t width, int64_t height,
                          int direction);
int cudafor_cudaMemcpy2DAsync (any_data to, int64_t to_pitch, any_data from,
                               int64_t from_pitch, int64_t width,
                               int64_t height, any_data direction,
                               any_data stream);
int cudafor_cudaMemset (any_data to, any_data value, int64_t count);
int cudafor_cudaMemsetAsync (any_data to, any_data value, int64_t count,
                             void *stream);
int cudafor_cudaMemset2D (any_data to, int64_t pitch, any_data value,
                          int64_t width, int64_t height);

/* libraries.c  */

struct library_function
{
  const char *library, *name;
  void *_Atomic address;
};

/* Make ready for a call of FUNCTION, and return its address.  Without a GPU or
   the library, this is fatal.  */
void *library_enter (struct library_function *function);

/* The address of VALUE, with HANDLE set to find it there.  */
void *cublas_scalar (void *handle, any_data value);
/* The current device's own handle, set for scalars on the host.  */
void *cublas_legacy_handle (void);
void cublas_require (int status);

int cudafor_cublasInit (void);
int cudafor_cublasShutdown (void);
void *cudafor_cublasGetHandle (void);
int cudafor_curandGenerate (void *generator, any_data array, int64_t count);

/* nvtx.c  */

int cudafor_nvtxRangePush (const char *name, size_t length);
int cudafor_nvtxRangePushA (const char *name, size_t length);
int cudafor_nvtxRangePop (void);
void cudafor_nvtxStartRange (const char *name, size_t length, int colour);
void cudafor_nvtxEndRange (void);
void cudafor_nvtxMark (const char *name, size_t length);

/* libraries.c.  The toolkit's library NAME, or null.  */
void *library_open (const char *name);

#endif
