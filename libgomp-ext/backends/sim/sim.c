/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The simulated GPU's memory and queues.

   Its memory is apart from the host's, and starts poisoned.  Asynchronous work
   is put off until something waits for it, so a missing wait shows.  */

#include "backends/sim/sim.h"
#include "support/checked.h"
#include "support/clock.h"
#include "support/host-memory.h"
#include "device/pool.h"
#include "support/settings.h"
#include "backends/backends.h"

#include <dlfcn.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum
{
  /* Few, and no power of two, so that kernels must stride.  */
  RESIDENT_BLOCKS = 7,
  MOST_COOPERATING_BLOCKS = 13,
  MOST_BLOCKS = 61,
  GUARD_BYTES = 1 << 20,
  /* Beyond these, a queue's oldest work runs unasked.  */
  MOST_DEFERRED = 16384,
  MOST_DEFERRED_BYTES = 512 << 20
};

struct task
{
  void (*run) (struct queue *queue, struct task *task);
  struct task *next;
  size_t captured_bytes;
  union
  {
    struct
    {
      char *to;
      const char *from;
      struct rows rows;
      int byte;
      struct completion *done;
    };
    struct launch launch;
    struct
    {
      struct queue *other;
      uint64_t other_count;
    };
    int64_t *moment;
  };
  uint64_t captured[];
};

struct sim_queue
{
  struct task *first, *last;
  uint64_t queued, done;
  size_t captured_bytes;
};

struct sim_device
{
  struct range_map allocations;
  size_t used_bytes;
};

/* Not from malloc, whose memory kernels may not touch.  */
static _Alignas(64) char result_buffers[MAX_DEVICES][RESULT_BUFFER_BYTES];

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

static void
run_task (struct queue *queue, struct task *task)
{
  sim_open_fences ();
  task->run (queue, task);
  sim_close_fences ();
}

/* Run QUEUE's tasks until COUNT have been.  */
static void
run_until (struct queue *queue, uint64_t count)
{
  struct sim_queue *state = queue->backend;
  /* A kernel that stops the program comes back here, from exit.  */
  if (sim_running_launch ())
    return;
  pthread_mutex_lock (&lock);
  while (state->first && state->done < count)
    {
      struct task *task = state->first;
      state->first = task->next;
      state->done++;
      state->captured_bytes -= task->captured_bytes;
      run_task (queue, task);
      free (task);
    }
  pthread_mutex_unlock (&lock);
}

/* Queue MODEL.  If that defers it, keep a copy of the BYTES at INPUT as
   they are now.  */
static void
submit (struct queue *queue, struct task *model, const void *input,
        size_t bytes)
{
  struct sim_queue *state = queue->backend;
  pthread_mutex_lock (&lock);
  if (queue_is_sync (queue))
    {
      for (struct queue *other = queue->next; other; other = other->next)
        if (other->is_blocking)
          run_until (other, UINT64_MAX);
      run_task (queue, model);
    }
  else
    {
      struct task *task = checked_malloc (sizeof *task + bytes);
      *task = *model;
      task->captured_bytes = bytes;
      if (bytes)
        memcpy (task->captured, input, bytes);
      *(state->first ? &state->last->next : &state->first) = task;
      state->last = task;
      state->queued++;
      state->captured_bytes += bytes;
      while (state->first != task
             && (state->queued - state->done > MOST_DEFERRED
                 || state->captured_bytes > MOST_DEFERRED_BYTES))
        run_until (queue, state->done + 1);
    }
  pthread_mutex_unlock (&lock);
}

static void
sim_wait (struct queue *queue)
{
  run_until (queue, UINT64_MAX);
}

/* Work is seen unfinished once, and a loop that polls then ends.  */
static bool
sim_test (struct queue *queue)
{
  pthread_mutex_lock (&lock);
  bool idle = !((struct sim_queue *)queue->backend)->first;
  sim_wait (queue);
  pthread_mutex_unlock (&lock);
  return idle;
}

static void
run_follow (struct queue *queue, struct task *task)
{
  (void)queue;
  run_until (task->other, task->other_count);
}

static void
sim_follow (struct queue *queue, struct queue *other)
{
  pthread_mutex_lock (&lock);
  struct sim_queue *state = other->backend;
  if (state->first)
    submit (queue,
            &(struct task){ .run = run_follow,
                            .other = other,
                            .other_count = state->queued },
            NULL, 0);
  pthread_mutex_unlock (&lock);
}

static void
run_copy (struct queue *queue, struct task *task)
{
  (void)queue;
  const char *from = task->captured_bytes ? (char *)task->captured : task->from;
  if (task->done && downloads_are_abandoned)
    task->rows.count = 0;
  for (size_t row = 0; row < task->rows.count; row++)
    memmove (task->to + row * task->rows.to_pitch,
             from + row * task->rows.from_pitch, task->rows.bytes);
  if (task->done)
    task->done->run (task->done);
}

static struct task
copy_task (void *to, const void *from, size_t bytes)
{
  return (struct task){ .run = run_copy,
                        .to = to,
                        .from = from,
                        .rows = { .bytes = bytes, .count = 1 } };
}

static void
sim_upload (struct queue *queue, void *device, const void *host, size_t bytes)
{
  struct task task = copy_task (device, host, bytes);
  submit (queue, &task, host, bytes);
}

static void
sim_download (struct queue *queue, void *host, const void *device, size_t bytes,
              struct completion *done)
{
  struct task task = copy_task (host, device, bytes);
  task.done = done;
  submit (queue, &task, NULL, 0);
  if (!done)
    sim_wait (queue);
}

static void
sim_copy (struct queue *queue, void *to, const void *from, struct rows rows)
{
  struct task task = copy_task (to, from, 0);
  task.rows = rows;
  submit (queue, &task, NULL, 0);
}

static void
run_fill (struct queue *queue, struct task *task)
{
  (void)queue;
  memset (task->to, task->byte, task->rows.bytes);
}

static void
sim_fill (struct queue *queue, void *device, int byte, size_t bytes)
{
  submit (
      queue,
      &(struct task){
          .run = run_fill, .to = device, .byte = byte, .rows.bytes = bytes },
      NULL, 0);
}

static void
sim_fit (struct queue *queue, struct launch *launch)
{
  (void)queue;
  struct accplug_shape *shape = &launch->shape;
  if (shape->flags & ACCPLUG_SHAPE_EXACT)
    return;
  uint64_t most = shape->flags & ACCPLUG_SHAPE_RESIDENT ? RESIDENT_BLOCKS
                  : launch->kernel->flags & ACCPLUG_KERNEL_COOPERATES
                      ? MOST_COOPERATING_BLOCKS
                      : MOST_BLOCKS;
  /* Leave room for a second block along each axis.  */
  if (shape->grid[1] * shape->grid[2] > 1 && shape->grid[0] > 3)
    shape->grid[0] = 3;
  if (shape->grid[2] > 1 && shape->grid[1] > 2)
    shape->grid[1] = 2;
  shape_limit_blocks (shape, most);
}

static void
run_kernel (struct queue *queue, struct task *task)
{
  if (task->captured_bytes)
    task->launch.args = task->captured;
  sim_run_kernel (queue->device, &task->launch);
}

/* A GPU has its own copy of a queued kernel, but here dlclose must not take the
   code away.  */
static void
keep_loaded (const struct accplug_kernel *kernel)
{
  static void *kept;
  pthread_mutex_lock (&lock);
  bool is_new = !tfind (kernel, &kept, address_compare)
                && tsearch (kernel, &kept, address_compare);
  pthread_mutex_unlock (&lock);
  Dl_info place;
  if (is_new && dladdr (kernel, &place))
    dlopen (place.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static void
sim_launch (struct queue *queue, const struct launch *launch)
{
  if (!queue_is_sync (queue)
      && !host_is_ordinary (range_of (launch->kernel, 1)))
    keep_loaded (launch->kernel);
  submit (queue, &(struct task){ .run = run_kernel, .launch = *launch },
          launch->args, launch->kernel->arg_count * sizeof *launch->args);
}

static void
run_mark (struct queue *queue, struct task *task)
{
  (void)queue;
  *task->moment = clock_now ();
}

static void *
sim_mark (struct queue *queue)
{
  int64_t *moment = checked_malloc (sizeof *moment);
  submit (queue, &(struct task){ .run = run_mark, .moment = moment }, NULL, 0);
  return moment;
}

static int64_t
sim_mark_time (struct queue *queue, void *mark)
{
  sim_wait (queue);
  int64_t moment = *(int64_t *)mark;
  free (mark);
  return moment;
}

/* The pages that hold BYTES, and the guards on both their sides.  */
static size_t
guarded_bytes (size_t bytes)
{
  size_t page = getpagesize ();
  return ((bytes + page - 1) & -page) + 2 * GUARD_BYTES;
}

static void *
sim_allocate (struct device *device, size_t bytes)
{
  struct sim_device *state = device->backend;
  if (bytes > device->memory_bytes - state->used_bytes)
    return NULL;
  size_t all = guarded_bytes (bytes);
  char *pages = mmap (NULL, all, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED)
    return NULL;
  if (mprotect (pages + GUARD_BYTES, all - 2 * GUARD_BYTES,
                PROT_READ | PROT_WRITE)
      != 0)
    {
      munmap (pages, all);
      return NULL;
    }
  /* It ends as near the upper guard as its alignment allows.  */
  struct range *memory = checked_malloc (sizeof *memory);
  *memory = range_of (pages + ((all - GUARD_BYTES - bytes) & -BLOCK_ALIGNMENT),
                      bytes);
  range_map_insert (&state->allocations, memory);
  state->used_bytes += bytes;
  return memory->start;
}

static void
sim_release (struct device *device, void *start)
{
  struct sim_device *state = device->backend;
  struct range *memory
      = range_map_any (&state->allocations, range_of (start, 1));
  range_map_remove (&state->allocations, memory);
  state->used_bytes -= memory->bytes;
  pthread_mutex_lock (&lock);
  sim_drop_fences (*memory);
  pthread_mutex_unlock (&lock);
  munmap (memory->start - (uintptr_t)start % getpagesize () - GUARD_BYTES,
          guarded_bytes (memory->bytes));
  free (memory);
}

static size_t
sim_free_bytes (struct device *device)
{
  return device->memory_bytes
         - ((struct sim_device *)device->backend)->used_bytes;
}

static bool
sim_owns (struct device *device, const void *address)
{
  struct sim_device *state = device->backend;
  return range_map_any (&state->allocations, range_of (address, 1));
}

static void
sim_fence (struct range memory)
{
  pthread_mutex_lock (&lock);
  sim_add_fence (memory);
  pthread_mutex_unlock (&lock);
}

static int
sim_count (const char **why)
{
  (void)why;
  return settings.sim_devices;
}

static void
sim_describe (struct device *device)
{
  snprintf (device->model, sizeof device->model, "simulated GPU");
  snprintf (device->driver, sizeof device->driver, "libgomp-ext");
  device->vendor = "accplug";
  device->memory_bytes = settings.sim_memory;
}

static void
sim_open (struct device *device)
{
  sim_watch_faults ();
  device->backend = checked_calloc (1, sizeof (struct sim_device));
}

static void
sim_close (struct device *device)
{
  sim_forget_globals (device);
  free (device->backend);
}

/* A queue keeps its state when closed: another may still have to follow it.  */
static void
sim_open_queue (struct queue *queue)
{
  if (!queue->backend)
    queue->backend = checked_calloc (1, sizeof (struct sim_queue));
  if (queue_is_sync (queue))
    queue->result_buffer = result_buffers[queue->device->number];
}

static void
sim_close_queue (struct queue *queue)
{

  queue->result_buffer = NULL;
}

const struct device_ops sim_ops = {
  .type = acc_device_sim,
  .name = "sim",
  .target = ACCPLUG_TARGET_SIM,
  .poison = SIM_POISON,
  .count = sim_count,
  .describe = sim_describe,
  .open = sim_open,
  .close = sim_close,
  .open_queue = sim_open_queue,
  .close_queue = sim_close_queue,
  .allocate = sim_allocate,
  .release = sim_release,
  .free_bytes = sim_free_bytes,
  .owns = sim_owns,
  .fence = sim_fence,
  .upload = sim_upload,
  .download = sim_download,
  .copy = sim_copy,
  .fill = sim_fill,
  .fit = sim_fit,
  .launch = sim_launch,
  .bind_global = sim_bind_global,
  .wait = sim_wait,
  .test = sim_test,
  .follow = sim_follow,
  .mark = sim_mark,
  .mark_time = sim_mark_time,
};
