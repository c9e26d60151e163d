/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Find NVIDIA's libraries when they are first called, and share our GPU with
   them.  Also the few calls of theirs that Fortran has and C has not.  */

#include "api/cuda-fortran/cudafor.h"
#include "backends/cuda/cuda.h"
#include "common/allocation.h"
#include "support/message.h"
#include "support/settings.h"

#include <dlfcn.h>
#include <stdlib.h>

void *
library_open (const char *name)
{
  void *library = dlopen (name, RTLD_LAZY);
  if (library)
    return library;
  const char *root = getenv ("CUDA_HOME");
  char *path
      = string_format ("%s/lib64/%s", root ? root : "/usr/local/cuda", name);
  library = dlopen (path, RTLD_LAZY);
  free (path);
  return library;
}

/* The version that the program was linked with comes first.  */
static void *
find_function (struct library_function *function)
{
  void *address = function->address, *library;
  if (!address)
    address = dlsym (RTLD_DEFAULT, function->name);
  if (!address && (library = library_open (function->library)))
    address = dlsym (library, function->name);
  if (!address)
    fatal (this_call.site,
           "%s needs NVIDIA's %s: %s\n  link with -cudalib=, or put that "
           "library's folder on LD_LIBRARY_PATH",
           this_call.name, function->library, dlerror ());
  function->address = address;
  return address;
}

void *
library_enter (struct library_function *function)
{
  struct action action;
  const struct device *device = device_current (this_call.site);
  if (!is_gpu (device))
    fatal_error (acc_error_device_type_unavailable, this_call.site,
                 "%s needs a GPU, but the current device is %s\n"
                 "  run on an NVIDIA GPU, or build with a library for the CPU",
                 this_call.name, device->label);
  stream_begin (&action, NULL);
  cuda_bind_queue (action.queue);
  action_end (&action);
  return find_function (function);
}

void
cublas_require (int status)
{
  if (status)
    fatal (this_call.site,
           "%s failed with cuBLAS's status %d\n  check its arguments",
           this_call.name, status);
}

static void
set_pointer_mode (void *handle, bool on_device)
{
  static struct library_function function
      = { "libcublas.so", "cublasSetPointerMode_v2", NULL };
  int (*set) (void *, int) = find_function (&function);
  set (handle, on_device);
}

void *
cublas_scalar (void *handle, any_data value)
{
  void *address = argument_data (value);
  set_pointer_mode (handle, device_owns (device_current (NULL), address));
  return address;
}

/* A handle is not for several threads at once.  */
static _Thread_local struct
{
  void *handle;
  unsigned generation;
} own_handles[MAX_DEVICES];

void *
cudafor_cublasGetHandle (void)
{
  static struct library_function function
      = { "libcublas.so", "cublasCreate_v2", NULL };
  int (*create) (void **) = library_enter (&function);
  const struct device *device = device_current (NULL);
  unsigned generation = cuda_device_of (device)->generation;
  if (own_handles[device->number].generation != generation)
    cublas_require (create (&own_handles[device->number].handle));
  own_handles[device->number].generation = generation;
  return own_handles[device->number].handle;
}

void *
cublas_legacy_handle (void)
{
  void *handle = cudafor_cublasGetHandle ();
  set_pointer_mode (handle, false);
  return handle;
}

int
cudafor_cublasInit (void)
{
  cudafor_cublasGetHandle ();
  return STATUS_SUCCESS;
}

int
cudafor_cublasShutdown (void)
{
  static struct library_function function
      = { "libcublas.so", "cublasDestroy_v2", NULL };
  int (*destroy) (void *) = library_enter (&function);
  void *handle = cudafor_cublasGetHandle ();
  own_handles[device_current (NULL)->number].generation = 0;
  return destroy (handle);
}

/* The array's type chooses: uniform reals, or random bits.  */
int
cudafor_curandGenerate (void *generator, any_data array, int64_t count)
{
  static struct library_function functions[2][2]
      = { { { "libcurand.so", "curandGenerate", NULL },
            { "libcurand.so", "curandGenerateLongLong", NULL } },
          { { "libcurand.so", "curandGenerateUniform", NULL },
            { "libcurand.so", "curandGenerateUniformDouble", NULL } } };
  bool is_wide = array->element_bytes == 8 && !is_c_pointer (array);
  int (*generate) (void *, void *, size_t)
      = library_enter (&functions[array->type == TYPE_REAL][is_wide]);
  return generate (generator, argument_data (array), count);
}
