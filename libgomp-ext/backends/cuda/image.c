/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Load an object's device code onto a GPU.

   A kernel comes from the linked file's machine code or the object's, if that
   has it.  Otherwise the image and those that it imports are joined, and the
   driver compiles that kernel's part of the result.  */

#include "backends/cuda/image.h"
#include "support/checked.h"
#include "backends/cuda/cuda.h"
#include "backends/image.h"
#include "support/message.h"
#include "backends/cuda/compiler.h"
#include "backends/cuda/linked-code.h"
#include "support/settings.h"
#include "backends/cuda/channel.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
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

/* One part's array of slots in one module, and what it holds.  */
struct slots
{
  bool is_known;
  void **on_device; /* Null if the module has no use for it.  */
  void **values;
};

struct module
{
  CUmodule handle;
  struct slots *slots; /* Beside the parts.  */
  const struct joined_image *joined;
};

/* One image on one device.  The image points to it, and may outlive the
   device's context or be unloaded first; so it is emptied, never freed.  */
struct loaded
{
  struct joined_image joined;
  bool is_in_use; /* Else it is only being compiled ahead.  */
  struct module machine_code;
  char *linked_cubin;      /* What that was loaded from, or null.  */
  struct program *program; /* Null until a kernel needs its PTX.  */
  struct module *modules;  /* Beside the program's groups.  */
  struct loaded *next;     /* In the device's list.  */
};

/* The globals' addresses for the launch that each device is preparing.  */
static struct
{
  struct binding
  {
    const struct accplug_image *part;
    uint64_t slot;
    void *address;
  } * items;
  size_t count, room;
} bindings[MAX_DEVICES];

/* Where device code says that it ends the program, for each device.  */
static struct accplug_stop *_Atomic stop_records[MAX_DEVICES];

/* The driver refuses to move the heap's limit once a kernel has used it, and
   the limit that it has then may well do.  */
static void
raise_limit (struct device *device, int limit, size_t bytes)
{
  size_t old = 0;
  CUDA_CHECK (device, cuCtxGetLimit, &old, limit);
  if (old < bytes)
    cuda.cuCtxSetLimit (limit, bytes);
}

void *
cuda_find_variable (struct device *device, CUmodule module, const char *name,
                    size_t *bytes)
{
  void *address;
  CUresult result = cuda.cuModuleGetGlobal (&address, bytes, module, name);
  if (result != CUDA_SUCCESS && result != CUDA_ERROR_NOT_FOUND)
    cuda_fail (device, "cuModuleGetGlobal", result);
  return result == CUDA_SUCCESS ? address : NULL;
}

static void
connect_stop_record (struct device *device, CUmodule module)
{
  size_t bytes;
  void *variable
      = cuda_find_variable (device, module, ACCPLUG_IMAGE_STOP, &bytes);
  if (!variable)
    return;
  void *record = stop_records[device->number];
  if (!record)
    {
      CUDA_CHECK (device, cuMemHostAlloc, &record, sizeof (struct accplug_stop),
                  CU_MEMHOSTALLOC_DEVICEMAP);
      ((struct accplug_stop *)memory_require (record))->is_set = 0;
      stop_records[device->number] = record;
    }
  struct queue *queue = queue_get (device, acc_async_sync);
  device->ops->upload (queue, variable, &record, sizeof record);
  queue_drain (queue);
}

void
cuda_image_check_stop (void)
{
  for (int number = 0; number < MAX_DEVICES; number++)
    {
      const struct accplug_stop *record = stop_records[number];
      cuda_channel_deliver (number, record && record->is_set);
      if (record && record->is_set)
        end_program ((int)record->status, record->message);
    }
}

static void
open_module (struct device *device, struct loaded *loaded,
             struct module *module, CUmodule handle)
{
  *module = (struct module){
    handle, checked_calloc (loaded->joined.part_count, sizeof *module->slots),
    &loaded->joined
  };
  if (loaded->joined.uses_stop)
    connect_stop_record (device, handle);
  cuda_channel_connect (device, handle, &loaded->joined);
}

static void
close_module (struct module *module)
{
  for (size_t number = 0; module->handle && number < module->joined->part_count;
       number++)
    free (module->slots[number].values);
  free (module->slots);
}

/* What format 3 adds to IMAGE; an older one has none of it.  */
static const struct accplug_kernels_image *
extension_of (const struct accplug_image *image)
{
  static const struct accplug_kernels_image none;
  return image->version >= 3 ? (const struct accplug_kernels_image *)image
                             : &none;
}

static int
capability_of (struct device *device)
{
  const struct cuda_device *state = cuda_device_of (device);
  return 10 * state->major + state->minor;
}

static const char *
find_cubin (struct device *device, const struct accplug_image *image)
{
  const struct accplug_kernels_image *kernels = extension_of (image);
  for (uint64_t index = 0; index < kernels->machine_code_count; index++)
    {
      const struct accplug_machine_code *code = &kernels->machine_codes[index];
      if ((int)code->capability == capability_of (device) && *code->cubin)
        return code->cubin;
    }
  return NULL;
}

static struct loaded *
loaded_of (struct device *device, struct accplug_image *image)
{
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
  return table[device->number];
}

static struct loaded *
join (struct device *device, const struct accplug_site *site,
      struct accplug_image *image)
{
  struct loaded *loaded = loaded_of (device, image);
  if (!loaded->joined.parts)
    {
      *loaded = (struct loaded){ .joined = image_join (site, image),
                                 .next = device->images };
      device->images = loaded;
    }
  return loaded;
}

static struct loaded *
load (struct device *device, const struct accplug_site *site,
      struct accplug_image *image)
{
  check_format_version (site, image->version);
  struct loaded *loaded = join (device, site, image);
  if (loaded->is_in_use)
    return loaded;
  loaded->is_in_use = true;
  if (loaded->joined.uses_heap)
    raise_limit (device, CU_LIMIT_MALLOC_HEAP_SIZE,
                 settings.heap_bytes ? settings.heap_bytes
                                     : device->memory_bytes / MEMORY_DIVISOR);
  if (image->import_count && extension_of (image)->machine_code_count)
    loaded->linked_cubin
        = linked_code_find (&loaded->joined, capability_of (device));
  /* The driver refuses the code of a much newer ptxas; the PTX then serves.  */
  const char *cubin = loaded->linked_cubin ? loaded->linked_cubin
                                           : find_cubin (device, image);
  CUmodule handle;
  if (cubin
      && cuda.cuModuleLoadDataEx (&handle, cubin, 0, NULL, NULL)
             == CUDA_SUCCESS)
    open_module (device, loaded, &loaded->machine_code, handle);
  return loaded;
}

static void
make_program (struct device *device, struct loaded *loaded)
{
  if (loaded->program)
    return;
  loaded->program
      = program_new (device, loaded->joined.text, loaded->joined.uses_lines);
  loaded->modules = checked_calloc (loaded->program->split->group_count + 1,
                                    sizeof *loaded->modules);
}

/* The image to compile ahead next, or null.  It is the one that calls the most
   routines of other files, since its kernels take longest; and of those the
   first that was linked after IMAGE.  */
static struct accplug_image *
choose_neighbour (struct device *device, const struct accplug_image *image)
{
  const struct accplug_kernels_image *kernels = extension_of (image);
  size_t count = kernels->neighbours_end - kernels->neighbours, own = 0;
  while (own < count && kernels->neighbours[own] != image)
    own++;
  struct accplug_image *best = NULL;
  for (size_t step = 1; step < count; step++)
    {
      struct accplug_image *next = kernels->neighbours[(own + step) % count];
      if (next && next->version == image->version
          && (!best || next->import_count > best->import_count)
          && !loaded_of (device, next)->program && !find_cubin (device, next)
          && image_can_join (next))
        best = next;
    }
  return best;
}

static void
offer_neighbours (struct device *device, const struct accplug_site *site,
                  const struct accplug_image *image)
{
  for (struct accplug_image *next;
       programs_run_short () && (next = choose_neighbour (device, image));)
    make_program (device, join (device, site, next));
}

static struct module *
compiled_module (struct device *device, struct loaded *loaded,
                 const struct accplug_kernel *kernel)
{
  make_program (device, loaded);
  const struct accplug_image *image = loaded->joined.parts[0];
  size_t group = ptx_split_find (loaded->program->split, kernel->ptx_name);
  if (group == loaded->program->split->group_count)
    fatal (&kernel->site,
           "the device code of %s lacks %s\n  compile that file again",
           image->file, kernel->ptx_name);
  struct module *module = &loaded->modules[group];
  if (!module->handle)
    {
      open_module (device, loaded, module,
                   program_take (loaded->program, group, &kernel->site));
      offer_neighbours (device, &kernel->site, image);
    }
  return module;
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
  int frame_bytes = 0;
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

struct kernel_code
cuda_image_kernel (struct device *device, struct accplug_image *image,
                   const struct accplug_kernel *kernel)
{
  cuda_bind (device);
  struct loaded *loaded = load (device, &kernel->site, image);
  struct kernel_code code = { .module = &loaded->machine_code };
  if (!code.module->handle
      || cuda.cuModuleGetFunction (&code.function, code.module->handle,
                                   kernel->ptx_name)
             != CUDA_SUCCESS)
    {
      code.module = compiled_module (device, loaded, kernel);
      CUDA_CHECK (device, cuModuleGetFunction, &code.function,
                  code.module->handle, kernel->ptx_name);
    }
  size_stack (device, code.function, loaded->joined.uses_stack);
  return code;
}

void
cuda_image_bind (struct queue *queue, const struct accplug_region *region,
                 const struct accplug_image *part,
                 const struct accplug_global *global, void *address)
{
  (void)region;
  __auto_type list = &bindings[queue->device->number];
  if (list->count == list->room)
    list->items = array_grow (list->items, list->room++, sizeof *list->items);
  list->items[list->count++] = (struct binding){ part, global->slot, address };
}

/* PART's slots in MODULE, or null.  */
static struct slots *
find_slots (struct device *device, struct module *module,
            const struct accplug_image *part)
{
  size_t number = image_number (module->joined, part);
  if (number == module->joined->part_count)
    return NULL;
  struct slots *slots = &module->slots[number];
  if (!slots->is_known)
    {
      char name[sizeof ACCPLUG_IMAGE_SLOTS + 32];
      snprintf (name, sizeof name,
                ACCPLUG_IMAGE_SLOTS ACCPLUG_IMAGE_MARK "%04zu", number);
      size_t bytes;
      cuda_bind (device);
      slots->on_device
          = cuda_find_variable (device, module->handle, name, &bytes);
      slots->values = slots->on_device ? checked_calloc (1, bytes) : NULL;
      slots->is_known = true;
    }
  return slots->on_device ? slots : NULL;
}

void
cuda_image_fill_slots (struct queue *queue, struct module *module)
{
  struct device *device = queue->device;
  __auto_type list = &bindings[device->number];
  bool has_written = false;
  while (list->count)
    {
      struct binding binding = list->items[--list->count];
      struct slots *slots = find_slots (device, module, binding.part);
      if (!slots || slots->values[binding.slot] == binding.address)
        continue;
      /* A kernel on another queue may still be using the old address.  */
      if (slots->values[binding.slot])
        queues_drain (device);
      slots->values[binding.slot] = binding.address;
      device->ops->upload (queue, slots->on_device + binding.slot,
                           &slots->values[binding.slot], sizeof (void *));
      has_written = true;
    }
  if (has_written)
    queue_drain (queue);
}

void
cuda_image_forget (struct device *device)
{
  cuda_bind (device);
  for (struct loaded *loaded = device->images; loaded; loaded = loaded->next)
    {
      if (loaded->machine_code.handle)
        CUDA_CHECK (device, cuModuleUnload, loaded->machine_code.handle);
      close_module (&loaded->machine_code);
      free (loaded->linked_cubin);
      if (loaded->program)
        {
          for (size_t group = 0; group < loaded->program->split->group_count;
               group++)
            close_module (&loaded->modules[group]);
          program_free (loaded->program);
        }
      free (loaded->modules);
      free (loaded->joined.text);
      free (loaded->joined.parts);
      loaded->joined.parts = NULL;
    }
  device->images = NULL;
  cuda_channel_close (device);

  void *record = atomic_exchange (&stop_records[device->number], NULL);
  if (record)
    CUDA_CHECK (device, cuMemFreeHost, record);
}
