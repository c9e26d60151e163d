/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The cudafor module's devices and errors.  Its devices are those of OpenACC's
   current type.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/backends.h"
#include "backends/cuda/cuda.h"
#include "common/abi-data.h"
#include "device/wait.h"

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
