/* Load an object's device code onto a GPU.

   The image and those that it imports are joined and inlined, and the driver
   compiles the result, which it also keeps in its cache on disk.  */

#include "backends/cuda/image.h"
#include "support/checked.h"
#include "backends/cuda/cuda.h"
#include "backends/image.h"
#include "support/message.h"
#include "common/ptx-text/inline.h"
#include "common/ptx-text/specialise.h"
#include "support/settings.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  CU_JIT_ERROR_LOG_BUFFER = 5,
  CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
  CU_JIT_GENERATE_LINE_INFO = 13,

  /* The heap's share of the device's memory, and recursion's of what is
     free.  */
  MEMORY_DIVISOR = 16,
  MOST_THREADS_PER_MULTIPROCESSOR = 2048,
  LEAST_FOR_RECURSION = 8 << 10,
  /* Of a stack, for the driver's own functions and for debugging tools.  */
  SPARE_STACK_BYTES = 1024,
  /* A smaller frame leaves enough of the driver's default stack.  */
  LARGEST_PLAIN_FRAME = 256
};

/* One part's array of slots, and what it holds.  */
struct slots
{
  void **on_device;
  void **values;
};

/* One image on one device.  The image points to it, and may outlive the
   device's context or be unloaded first; so it is emptied, never freed.  */
struct loaded
{
  CUmodule module;
  struct joined_image joined;
  struct slots *slots;
  struct loaded *next; /* In the device's list.  */
};

/* Where device code says that it ends the program, for each device.  */
static struct accplug_stop *_Atomic stop_records[MAX_DEVICES];

/* The driver refuses to move the heap's limit once a kernel has used it, and
   the limit that it has then may well do.  */
static void
raise_limit (struct device *device, int limit, size_t bytes)
{
  size_t old;
  CUDA_CHECK (device, cuCtxGetLimit, &old, limit);
  if (old < bytes)
    cuda.cuCtxSetLimit (limit, bytes);
}

static void
write_now (struct queue *queue, void *target, const void *source, size_t bytes)
{
  queue->device->ops->upload (queue, target, source, bytes);
  queue_drain (queue);
}

static void
connect_stop_record (struct device *device, CUmodule module)
{
  void *record = stop_records[device->number], *variable;
  if (!record)
    {
      CUDA_CHECK (device, cuMemHostAlloc, &record, sizeof (struct accplug_stop),
                  CU_MEMHOSTALLOC_DEVICEMAP);
      ((struct accplug_stop *)record)->is_set = 0;
      stop_records[device->number] = record;
    }
  size_t bytes;
  CUDA_CHECK (device, cuModuleGetGlobal, &variable, &bytes, module,
              ACCPLUG_IMAGE_STOP);
  write_now (queue_get (device, acc_async_sync), variable, &record,
             sizeof record);
}

void
cuda_image_check_stop (void)
{
  for (int number = 0; number < MAX_DEVICES; number++)
    {
      const struct accplug_stop *record = stop_records[number];
      if (record && record->is_set)
        end_program ((int)record->status, record->message);
    }
}

static CUmodule
compile (struct device *device, const struct accplug_site *site,
         const struct joined_image *joined)
{
  char log[2048] = "";
  int options[] = { CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                    CU_JIT_GENERATE_LINE_INFO };
  void *values[]
      = { log, (void *)sizeof log, (void *)(uintptr_t)joined->uses_lines };
  const struct cuda_device *state = cuda_device_of (device);
  char *special = ptx_specialise (joined->text, state->major, state->minor);
  char *text = ptx_inline (special);
  free (special);
  CUmodule module;
  CUresult result = cuda.cuModuleLoadDataEx (
      &module, text, sizeof options / sizeof *options, options, values);
  free (text);

  if (result != CUDA_SUCCESS && log[0])
    fatal (site,
           "the driver cannot compile the device code of %s for %s\n%s\n"
           "  check that each routine's declaration matches its definition",
           joined->parts[0]->file, device->label, log);
  if (result != CUDA_SUCCESS)
    cuda_fail (device, "cuModuleLoadDataEx", result);
  return module;
}

static struct loaded *
load (struct device *device, const struct accplug_site *site,
      struct accplug_image *image)
{
  check_format_version (site, image->version);
  struct loaded **table = __atomic_load_n (&image->cache, __ATOMIC_ACQUIRE);
  if (!table)
    {
      /* Another device's thread may be here too.  */
      void *fresh = checked_calloc (MAX_DEVICES, sizeof (void *)), *old = NULL;
      __atomic_compare_exchange_n (&image->cache, &old, fresh, false,
                                   __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
      if (old)
        free (fresh);
      table = old ? old : fresh;
    }
  if (!table[device->number])
    table[device->number] = checked_calloc (1, sizeof (struct loaded));
  struct loaded *loaded = table[device->number];
  if (loaded->module)
    return loaded;

  cuda_bind (device);
  struct joined_image joined = image_join (site, image);
  if (joined.uses_heap)
    raise_limit (device, CU_LIMIT_MALLOC_HEAP_SIZE,
                 settings.heap_bytes ? settings.heap_bytes
                                     : device->memory_bytes / MEMORY_DIVISOR);
  loaded->module = compile (device, site, &joined);
  free (joined.text);
  joined.text = NULL;
  loaded->joined = joined;
  loaded->slots = checked_calloc (joined.part_count, sizeof *loaded->slots);
  loaded->next = device->images;
  device->images = loaded;
  if (joined.uses_stop)
    connect_stop_record (device, loaded->module);
  return loaded;
}

/* Each thread that the GPU can hold has a stack.  */
static size_t
recursion_bytes (struct device *device)
{
  struct cuda_device *state = cuda_device_of (device);
  if (!state->recursion_bytes)
    state->recursion_bytes = device->ops->free_bytes (device) / MEMORY_DIVISOR
                             / state->multiprocessors
                             / MOST_THREADS_PER_MULTIPROCESSOR;
  return state->recursion_bytes > LEAST_FOR_RECURSION ? state->recursion_bytes
                                                      : LEAST_FOR_RECURSION;
}

/* The driver makes room for a kernel's own frames at a launch, but not for
   recursion, and not under compute-sanitizer.  */
static void
size_stack (struct device *device, CUfunction function, bool recurses)
{
  int frame_bytes;
  CUDA_CHECK (device, cuFuncGetAttribute, &frame_bytes,
              CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function);
  if (settings.stack_bytes)
    raise_limit (device, CU_LIMIT_STACK_SIZE, settings.stack_bytes);
  else if (recurses)
    raise_limit (device, CU_LIMIT_STACK_SIZE,
                 frame_bytes + recursion_bytes (device));
  if (frame_bytes > LARGEST_PLAIN_FRAME)
    raise_limit (device, CU_LIMIT_STACK_SIZE, frame_bytes + SPARE_STACK_BYTES);
}

CUfunction
cuda_image_function (struct device *device, struct accplug_image *image,
                     const struct accplug_kernel *kernel)
{
  struct loaded *loaded = load (device, &kernel->site, image);
  CUfunction function;
  CUDA_CHECK (device, cuModuleGetFunction, &function, loaded->module,
              kernel->ptx_name);
  size_stack (device, function, loaded->joined.uses_stack);
  return function;
}

void
cuda_image_bind (struct queue *queue, const struct accplug_region *region,
                 const struct accplug_image *part,
                 const struct accplug_global *global, void *address)
{
  struct device *device = queue->device;
  struct loaded *loaded = load (device, &region->site, region->image);
  size_t number = image_number (&loaded->joined, part);
  if (number == loaded->joined.part_count)
    return;

  struct slots *slots = &loaded->slots[number];
  if (!slots->on_device)
    {
      char name[sizeof ACCPLUG_IMAGE_SLOTS + 32];
      snprintf (name, sizeof name,
                ACCPLUG_IMAGE_SLOTS ACCPLUG_IMAGE_MARK "%04zu", number);
      size_t bytes;
      cuda_bind (device);
      CUDA_CHECK (device, cuModuleGetGlobal, (void **)&slots->on_device, &bytes,
                  loaded->module, name);
      slots->values = checked_calloc (1, bytes);
    }
  if (slots->values[global->slot] == address)
    return;

  /* A kernel on another queue may still be using the old address.  */
  if (slots->values[global->slot])
    queues_drain (device);
  slots->values[global->slot] = address;
  write_now (queue, slots->on_device + global->slot, &address, sizeof address);
}

void
cuda_image_forget (struct device *device)
{
  cuda_bind (device);
  for (struct loaded *loaded = device->images; loaded; loaded = loaded->next)
    {
      CUDA_CHECK (device, cuModuleUnload, loaded->module);
      loaded->module = NULL;
      for (size_t number = 0; number < loaded->joined.part_count; number++)
        free (loaded->slots[number].values);
      free (loaded->slots);
      free (loaded->joined.parts);
    }
  device->images = NULL;

  void *record = atomic_exchange (&stop_records[device->number], NULL);
  if (record)
    CUDA_CHECK (device, cuMemFreeHost, record);
}
