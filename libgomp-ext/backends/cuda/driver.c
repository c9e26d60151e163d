/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Load the CUDA driver, and turn its errors into messages.  */

#include "backends/cuda/driver.h"
#include "device/ending.h"
#include "support/settings.h"
#include "backends/cuda/image.h"
#include "backends/cuda/cuda.h"
#include "support/message.h"
#include "data/present.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

struct cuda_driver cuda;

static int gpu_count;
static bool is_too_old[MAX_DEVICES];
static const char *absence;
static bool inherited;

static const char *
error_name (CUresult result)
{
  const char *name = NULL;
  cuda.cuGetErrorName (result, &name);
  return name ? name : "an unknown error";
}

static void *
find_call (void *library, const char *name)
{
  void *function = dlsym (library, name);
  if (!function)
    fatal_error (
        acc_error_device_init, NULL,
        "the NVIDIA driver has no %s\n  install one for CUDA 11 or later",
        name);
  return function;
}

static void
note_fork (void)
{
  inherited = true;
}

/* Return how many GPUs are new enough.  */
static int
note_ages (void)
{
  int usable = 0;
  for (int number = 0; number < gpu_count; number++)
    {
      CUdevice handle = 0;
      int major = 0;
      CUDA_CHECK (NULL, cuDeviceGet, &handle, number);
      CUDA_CHECK (NULL, cuDeviceGetAttribute, &major,
                  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, handle);
      is_too_old[number] = major < OLDEST_ARCHITECTURE;
      usable += !is_too_old[number];
    }
  return usable;
}

static void
start_driver (void)
{
  void *library = ending_load_driver ("libcuda.so.1", RTLD_NOW);
  if (!library)
    {
      absence = "the NVIDIA driver, libcuda.so.1, is not installed";
      return;
    }
#define CUDA_CALL(name, suffix, parameters)                                    \
  cuda.name = find_call (library, #name suffix);
#include "backends/cuda/calls.def"
#undef CUDA_CALL
  cuda.cuStreamWriteValue32 = dlsym (library, "cuStreamWriteValue32_v2");
  cuda.cuDevicePrimaryCtxGetState
      = find_call (library, "cuDevicePrimaryCtxGetState");
  cuda.cuCtxGetId = dlsym (library, "cuCtxGetId");
  cuda.cuLibraryLoadData = dlsym (library, "cuLibraryLoadData");
  cuda.cuLibraryGetModule = dlsym (library, "cuLibraryGetModule");
  cuda.cuLibraryUnload = dlsym (library, "cuLibraryUnload");
  cuda.cuGraphAddDependencies = dlsym (library, "cuGraphAddDependencies_v2");

  absence = "the NVIDIA driver sees no GPU; check CUDA_VISIBLE_DEVICES";
  CUresult result = cuda.cuInit (0);
  if (result == CUDA_ERROR_NO_DEVICE || result == CUDA_ERROR_STUB_LIBRARY)
    return;
  if (result != CUDA_SUCCESS)
    fatal_error (
        acc_error_device_init, current_site (),
        "the NVIDIA driver does not start: cuInit gave %s\n"
        "  see what nvidia-smi says, or set ACC_DEVICE_TYPE=multicore to use "
        "the CPU",
        error_name (result));
  device_phase = PHASE_OPEN;
  CUDA_CHECK (NULL, cuDeviceGetCount, &gpu_count);
  if (gpu_count > MAX_DEVICES)
    gpu_count = MAX_DEVICES;
  if (gpu_count && !note_ages ())
    {
      gpu_count = 0;
      absence = "every GPU here is older than sm_70";
      if (!settings.device_type)
        inform (NULL, "%s, so the default device is the CPU", absence);
    }
  device_phase = PHASE_USE;
  pthread_atfork (NULL, NULL, note_fork);
}

int
cuda_driver_start (const char **why)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, start_driver);
  *why = absence;
  return gpu_count;
}

int
cuda_next_usable (int number)
{
  static atomic_bool has_told;
  const char *why;
  int count = cuda_driver_start (&why), usable = number;
  while (count && is_too_old[usable])
    usable = (usable + 1) % count;
  if (usable != number && !atomic_exchange (&has_told, true))
    inform (NULL, "nvidia device %d is older than sm_70, so device %d is used",
            number, usable);
  return usable;
}

bool
cuda_driver_is_inherited (void)
{
  return inherited;
}

static bool
is_kernel_fault (CUresult result)
{
  return result == CUDA_ERROR_ILLEGAL_ADDRESS
         || result == CUDA_ERROR_LAUNCH_TIMEOUT || result == CUDA_ERROR_ASSERT
         || (result >= CUDA_ERROR_HARDWARE_STACK_ERROR
             && result <= CUDA_ERROR_LAUNCH_FAILED);
}

/* A fault spoils the whole context, so any unfinished region may be to
   blame.  */
_Noreturn static void
fail_kernel (struct device *device, const char *what)
{
  cuda_image_check_stop ();
  const struct accplug_site *blamed = NULL;
  char others[1024] = "";
  for (struct queue *queue = device->sync_queue; queue; queue = queue->next)
    for (unsigned index = 0; index < RECENT_REGIONS; index++)
      {
        const struct accplug_site *site = queue->recent[index];
        size_t used = strlen (others);
        if (!blamed)
          blamed = site;
        else if (site && site != blamed)
          snprintf (others + used, sizeof others - used,
                    "  or else the region at %.200s did\n",
                    site_phrase (site).text);
      }
  if (!blamed)
    fatal_error (acc_error_execution, current_site (),
                 "a kernel that is not OpenACC's faulted on %s: %s\n"
                 "  run under compute-sanitizer to find it",
                 device->label, what);
  fatal_error (
      acc_error_execution, blamed,
      "this region faulted on %s: %s\n%s%s%s"
      "  %s;\n  with ACCPLUG_POOL=0, compute-sanitizer shows the access",
      device->label, what, others,
      *others ? "  set ACCPLUG_SYNCHRONOUS=1 to learn which\n" : "",
      cuda_device_of (device)->recursion_bytes
          ? "  if it recurses deeply, set ACCPLUG_STACK_SIZE, for example to "
            "64K\n"
          : "",
      fault_advice (device, blamed).text);
}

static acc_error_t
error_code (CUresult result)
{
  return device_phase == PHASE_OPEN           ? acc_error_device_init
         : device_phase != PHASE_USE          ? acc_error_device_shutdown
         : result == CUDA_ERROR_OUT_OF_MEMORY ? acc_error_out_of_memory
                                              : acc_error_system;
}

void
cuda_fail (struct device *device, const char *call, CUresult result)
{
  const char *text = NULL;
  cuda.cuGetErrorString (result, &text);
  if (!text)
    text = "no description";
  if (device && is_kernel_fault (result))
    fail_kernel (device, text);
  fatal_error (
      error_code (result), current_site (), "%s failed on %s: %s (%s)\n  %s",
      call, device ? device->label : "the nvidia device", text,
      error_name (result),
      result == CUDA_ERROR_OUT_OF_MEMORY
          ? "free some of the GPU's memory; nvidia-smi shows who holds it"
          : "see what nvidia-smi says, or set ACC_DEVICE_TYPE=multicore to "
            "use the CPU");
}
