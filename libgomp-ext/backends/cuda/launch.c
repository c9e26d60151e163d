/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Fit a kernel's shape to a GPU, and launch it.  */

#include "support/checked.h"
#include "backends/cuda/batch.h"
#include "backends/cuda/image.h"

enum
{
  /* After this many in a row, another wait is expected.  */
  WAITS_TO_EXPECT = 6,
  /* A multiprocessor holds this many threads of up to 64 registers.  */
  COMBINING_THREADS = 1024,
  MOST_BLOCKS_ACROSS = INT32_MAX,
  MOST_BLOCKS_DOWN = 65535
};

/* A kernel on one GPU, under that device's lock.  The kernel's cache is a list
   of these.  */
struct loaded_kernel
{
  struct loaded_kernel *next;
  struct device *device;
  unsigned generation;
  struct kernel_code code;
  int most_threads, registers, local_bytes;
  atomic_uint waits; /* See struct cuda_queue.  */
  /* How many blocks of the latest shape the GPU holds at once.  */
  uint64_t threads, shared_bytes, resident_blocks;
};

static struct loaded_kernel *
find_loaded (struct accplug_kernel *kernel, struct device *device)
{
  struct loaded_kernel *loaded
      = __atomic_load_n (&kernel->cache, __ATOMIC_ACQUIRE);
  while (loaded && loaded->device != device)
    loaded = loaded->next;
  if (loaded)
    return loaded;
  loaded = checked_calloc (1, sizeof *loaded);
  loaded->device = device;
  while (!__atomic_compare_exchange_n (&kernel->cache, (void **)&loaded->next,
                                       loaded, false, __ATOMIC_ACQ_REL,
                                       __ATOMIC_ACQUIRE))
    continue;
  return loaded;
}

static struct loaded_kernel *
load_kernel (struct device *device, const struct launch *launch)
{
  struct loaded_kernel *loaded = find_loaded (launch->kernel, device);
  if (loaded->generation != cuda_device_of (device)->generation)
    {
      loaded->code
          = cuda_image_kernel (device, launch->region->image, launch->kernel);
      CUDA_CHECK (device, cuFuncGetAttribute, &loaded->most_threads,
                  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                  loaded->code.function);
      CUDA_CHECK (device, cuFuncGetAttribute, &loaded->registers,
                  CU_FUNC_ATTRIBUTE_NUM_REGS, loaded->code.function);
      CUDA_CHECK (device, cuFuncGetAttribute, &loaded->local_bytes,
                  CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, loaded->code.function);
      loaded->generation = cuda_device_of (device)->generation;
    }
  return loaded;
}

static uint64_t
resident_blocks (struct loaded_kernel *loaded,
                 const struct accplug_shape *shape)
{
  uint64_t threads = shape->block[0] * shape->block[1];
  if (loaded->threads != threads || loaded->shared_bytes != shape->shared_bytes)
    {
      int blocks = 0;
      cuda_bind (loaded->device);
      CUDA_CHECK (loaded->device, cuOccupancyMaxActiveBlocksPerMultiprocessor,
                  &blocks, loaded->code.function, (int)threads,
                  shape->shared_bytes);
      loaded->threads = threads;
      loaded->shared_bytes = shape->shared_bytes;
      loaded->resident_blocks
          = (uint64_t)(blocks ? blocks : 1)
            * cuda_device_of (loaded->device)->multiprocessors;
    }
  return loaded->resident_blocks;
}

void
cuda_fit (struct queue *queue, struct launch *launch)
{
  struct loaded_kernel *loaded = load_kernel (queue->device, launch);
  cuda_image_fill_slots (queue, loaded->code.module);
  launch->registers = loaded->registers;
  launch->local_bytes = loaded->local_bytes;
  struct accplug_shape *shape = &launch->shape;
  uint64_t *block = shape->block;
  while (block[0] * block[1] > (uint64_t)loaded->most_threads)
    if (block[1] > 1)
      block[1] /= 2;
    else if (block[0] > WARP)
      block[0] = block[0] >= 2 * WARP ? block[0] / 2 / WARP * WARP : WARP;
    else
      break;

  bool exact = shape->flags & ACCPLUG_SHAPE_EXACT;
  for (int axis = 0; axis < 3; axis++)
    {
      uint64_t most = axis ? MOST_BLOCKS_DOWN : MOST_BLOCKS_ACROSS;
      if (shape->grid[axis] > most)
        shape->grid[axis] = most;
    }
  if (!exact && (shape->flags & ACCPLUG_SHAPE_COMBINES))
    shape_limit_blocks (shape,
                        COMBINING_THREADS / (block[0] * block[1])
                            * cuda_device_of (queue->device)->multiprocessors);
  else if (!exact && (shape->flags & ACCPLUG_SHAPE_RESIDENT))
    shape_limit_blocks (shape, resident_blocks (loaded, shape));
}

void
cuda_launch (struct queue *queue, const struct launch *launch)
{
  struct loaded_kernel *loaded = find_loaded (launch->kernel, queue->device);
  const struct accplug_shape *shape = &launch->shape;
  struct cuda_call call = {
    .function = loaded->code.function,
    .grid = { shape->grid[0], shape->grid[1], shape->grid[2] },
    .block = { shape->block[0], shape->block[1] },
    .shared_bytes = shape->shared_bytes,
    .arg_bytes = launch->kernel->arg_count * sizeof *launch->args,
  };
  atomic_uint *unawaited
      = atomic_exchange (&cuda_queue_of (queue)->waits, &loaded->waits);
  if (unawaited)
    atomic_store_explicit (unawaited, 0, memory_order_relaxed);
  /* An urgent kernel may write host memory, which only the driver flushes.  */
  if (launch->is_urgent || loaded->waits < WAITS_TO_EXPECT
      || !cuda_copy_kernel_escort (queue, &call, launch->args))
    cuda_batch_launch (queue, &call, launch->args,
                       launch->is_urgent ? GO_NOW : GO_SOON, NULL);
  if (launch->kernel->flags & ACCPLUG_KERNEL_PRINTS)
    cuda_queue_of (queue)->has_printed = true;
}
