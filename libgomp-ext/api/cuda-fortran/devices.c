/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The cudafor module's devices and errors.  Its devices are those of OpenACC's
   current type.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/backends.h"
#include "backends/cuda/cuda.h"
#include "common/abi-data.h"
#include "device/wait.h"

#include <dlfcn.h>

static _Thread_local int last_error;

int
note_status (int status)
{
  if (status != STATUS_SUCCESS && status != STATUS_NOT_READY)
    last_error = status;
  return status;
}

bool
is_gpu (const struct device *device)
{
  return device->ops == &cuda_ops;
}

/* Null if there is none.  Ranks that each choose their own share the one CPU.
 */
static struct device *
numbered_device (int number)
{
  const struct device_ops *kind = device_current (this_call.site)->ops;
  return number >= 0 && (kind->shares_memory || number < device_count (kind))
             ? device_get (this_call.site, kind, number)
             : NULL;
}

int
cudafor_cudaGetDeviceCount (int *count)
{
  *count = device_count (device_current (this_call.site)->ops);
  return STATUS_SUCCESS;
}

int
cudafor_cudaGetDevice (int *number)
{
  *number = device_current (this_call.site)->number;
  return STATUS_SUCCESS;
}

int
cudafor_cudaSetDevice (int number)
{
  struct device *device = numbered_device (number);
  if (!device)
    return note_status (STATUS_INVALID_DEVICE);
  device_select_numbered (device, this_call.site);
  return STATUS_SUCCESS;
}

int
cudafor_cudaDeviceGetAttribute (int *value, int attribute, int number)
{
  const struct device *device = numbered_device (number);
  if (!device)
    return note_status (STATUS_INVALID_DEVICE);
  if (is_gpu (device))
    return note_status (cuda.cuDeviceGetAttribute (
        value, attribute, cuda_device_of (device)->handle));
  const struct property *property = cudafor_properties;
  while (property->attribute && property->attribute != attribute)
    property++;
  *value = property->off_gpu;
  return note_status (property->attribute ? STATUS_SUCCESS
                                          : STATUS_INVALID_VALUE);
}

int
cudafor_cudaGetDeviceProperties (void *properties, int number)
{
  struct
  {
    char name[256];
    size_t memory_bytes;
    int values[];
  } *fields = properties;
  const struct device *device = numbered_device (number);
  if (!device)
    return note_status (STATUS_INVALID_DEVICE);
  fill_string (fields->name, sizeof fields->name, device->model);
  fields->memory_bytes = device->memory_bytes;
  int status = STATUS_SUCCESS;
  for (size_t index = 0; !status && cudafor_properties[index].attribute;
       index++)
    status = cudafor_cudaDeviceGetAttribute (
        &fields->values[index], cudafor_properties[index].attribute, number);
  return status;
}

int
cudafor_cudaDriverGetVersion (int *version)
{
  *version = 0;
  return is_gpu (device_current (this_call.site))
             ? note_status (cuda.cuDriverGetVersion (version))
             : STATUS_SUCCESS;
}

/* We stand in for CUDA's runtime, and offer what the driver does.  */
int
cudafor_cudaRuntimeGetVersion (int *version)
{
  return cudafor_cudaDriverGetVersion (version);
}

/* Read the LIMIT into *BYTES, or else set it to that.  Off a GPU it is only
   remembered.  */
static int
use_limit (int limit, size_t *bytes, bool reads)
{
  static _Atomic size_t remembered[CU_LIMIT_MALLOC_HEAP_SIZE + 1];
  struct action action;
  int status = STATUS_SUCCESS;
  if (is_gpu (device_current (this_call.site)) && stream_begin (&action, NULL))
    {
      cuda_bind (action.device);
      status = reads ? cuda.cuCtxGetLimit (bytes, limit)
                     : cuda.cuCtxSetLimit (limit, *bytes);
      action_end (&action);
    }
  else if (limit < 0 || limit > CU_LIMIT_MALLOC_HEAP_SIZE)
    status = STATUS_INVALID_VALUE;
  else if (reads)
    *bytes = remembered[limit];
  else
    remembered[limit] = *bytes;
  return note_status (status);
}

int
cudafor_cudaDeviceGetLimit (int64_t *bytes, int limit)
{
  return use_limit (limit, (size_t *)bytes, true);
}

/* A limit never falls, since the kernels that are loaded may need it.  */
int
cudafor_cudaDeviceSetLimit (int limit, int64_t bytes)
{
  size_t old = 0;
  int status = bytes < 0 ? note_status (STATUS_INVALID_VALUE)
                         : use_limit (limit, &old, true);
  return status || old >= (size_t)bytes
             ? status
             : use_limit (limit, (size_t *)&bytes, false);
}

/* This is a hint, and each kernel's plan knows better.  */
int
cudafor_cudaDeviceSetCacheConfig (int preference)
{
  return note_status ((unsigned)preference <= 3 ? STATUS_SUCCESS
                                                : STATUS_INVALID_VALUE);
}

/* The flags are hints on how to wait, and pinned memory is always mapped.  */
int
cudafor_cudaSetDeviceFlags (int flags)
{
  (void)flags;
  return STATUS_SUCCESS;
}

/* No kernel of ours may use another device's memory.  */
int
cudafor_cudaDeviceCanAccessPeer (int *can, int number, int peer)
{
  *can = 0;
  return note_status (numbered_device (number) && numbered_device (peer)
                          ? STATUS_SUCCESS
                          : STATUS_INVALID_DEVICE);
}

/* Call the driver's function NAME, once all work that was asked for is done. */
static int
tell_profiler (const char *name)
{
  struct action action;
  cudafor_cudaDeviceSynchronize ();
  if (!is_gpu (device_current (this_call.site))
      || !stream_begin (&action, NULL))
    return STATUS_SUCCESS;
  cuda_bind (action.device);
  int (*tell) (void) = dlsym (library_open ("libcuda.so.1"), name);
  int status = tell ? tell () : STATUS_SUCCESS;
  action_end (&action);
  return note_status (status);
}

int
cudafor_cudaProfilerStart (void)
{
  return tell_profiler ("cuProfilerStart");
}

int
cudafor_cudaProfilerStop (void)
{
  return tell_profiler ("cuProfilerStop");
}

int
cudafor_cudaDeviceSynchronize (void)
{
  wait_for_all (this_call.site, -1, acc_async_sync);
  /* The program's C code may have streams that are no queues.  */
  struct action action;
  if (is_gpu (device_current (this_call.site)) && stream_begin (&action, NULL))
    {
      cuda_bind (action.device);
      CUDA_CHECK (action.device, cuCtxSynchronize);
      action_end (&action);
    }
  return STATUS_SUCCESS;
}

int
cudafor_cudaThreadSynchronize (void)
{
  return cudafor_cudaDeviceSynchronize ();
}

int
cudafor_cudaDeviceReset (void)
{
  cudafor_cudaforSetDefaultStream (NULL);
  device_close (device_current (this_call.site), this_call.site);
  return STATUS_SUCCESS;
}

int
cudafor_cudaMemGetInfo (int64_t *free_bytes, int64_t *total_bytes)
{
  *free_bytes = (int64_t)acc_get_property (0, acc_device_current,
                                           acc_property_free_memory);
  *total_bytes = (int64_t)device_current (this_call.site)->memory_bytes;
  return STATUS_SUCCESS;
}

int
cudafor_cudaPeekAtLastError (void)
{
  return last_error;
}

int
cudafor_cudaGetLastError (void)
{
  int status = last_error;
  last_error = STATUS_SUCCESS;
  return status;
}

static const struct error
{
  int status;
  const char *name, *text;
} errors[] = {
  { STATUS_SUCCESS, "cudaSuccess", "no error" },
  { STATUS_INVALID_VALUE, "cudaErrorInvalidValue", "an argument is not valid" },
  { STATUS_NO_MEMORY, "cudaErrorMemoryAllocation", "out of memory" },
  { STATUS_INVALID_DEVICE, "cudaErrorInvalidDevice",
    "there is no such device" },
  { STATUS_INVALID_HANDLE, "cudaErrorInvalidResourceHandle",
    "the stream or event is not valid" },
  { STATUS_NOT_READY, "cudaErrorNotReady", "the work has not finished" },
};

/* The driver numbers its errors as CUDA's runtime does.  */
static struct error
describe_error (int status)
{
  for (size_t index = 0; index < sizeof errors / sizeof *errors; index++)
    if (errors[index].status == status)
      return errors[index];
  struct error error = { status, NULL, NULL };
  if (cuda.cuGetErrorName)
    {
      cuda.cuGetErrorName (status, &error.name);
      cuda.cuGetErrorString (status, &error.text);
    }
  return error.name && error.text
             ? error
             : (struct error){ status, "cudaErrorUnknown", "an unknown error" };
}

const char *
cudafor_cudaGetErrorString (int status)
{
  return describe_error (status).text;
}

const char *
cudafor_cudaGetErrorName (int status)
{
  return describe_error (status).name;
}
