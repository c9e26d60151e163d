/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The two devices that share the host's memory.  On multicore, gangs run on
   libgomp's threads; on host, a region is its plain sequential function.  */

#include "backends/multicore/multicore.h"
#include "support/checked.h"
#include "support/message.h"
#include "device/pool.h"
#include "support/settings.h"
#include "device/trace.h"
#include "backends/backends.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* From libgomp.  */
int omp_get_max_threads (void);
int omp_get_num_threads (void);
int omp_get_thread_num (void);
void GOMP_parallel (void (*work) (void *), void *data, unsigned threads,
                    unsigned flags);

enum
{
  WORKSPACE_ON_STACK = 16384,
  LARGEST_STACK = 1 << 30
};

static _Thread_local const struct accplug_lane *running_lane;

const struct accplug_lane *
multicore_lane (void)
{
  /* Outside any kernel, a routine is the only gang.  */
  static const struct accplug_lane only
      = { .threads = { 1, 1 }, .blocks = { 1, 1, 1 } };
  return running_lane ? running_lane : &only;
}

static void
run_gangs (const struct launch *launch, uint64_t first, uint64_t step)
{
  _Alignas(16) char shared[launch->shape.shared_bytes + 1];
  struct accplug_lane lane = { .threads = { 1, 1 },
                               .blocks = { launch->shape.grid[0], 1, 1 },
                               .shared = shared };
  const struct accplug_lane *outer = running_lane;
  running_lane = &lane;
  for (lane.block[0] = first; lane.block[0] < lane.blocks[0];
       lane.block[0] += step)
    launch->kernel->multicore (launch->args, &lane);
  running_lane = outer;
}

static void
run_thread (void *launch)
{
  run_gangs (launch, omp_get_thread_num (), omp_get_num_threads ());
}

struct team
{
  struct launch *launch;
  unsigned threads;
};

static void *
run_team (void *argument)
{
  const struct team *team = argument;
  GOMP_parallel (run_thread, team->launch, team->threads, 0);
  return NULL;
}

/* In a child of fork, libgomp still counts on the forking thread's helpers.  */
static _Thread_local bool has_lost_helpers;

static void
note_fork (void)
{
  has_lost_helpers = true;
}

__attribute__ ((constructor)) static void
watch_forks (void)
{
  pthread_atfork (NULL, NULL, note_fork);
}

/* A new thread gets helpers of its own, and needs as large a stack.  */
static void
run_team_apart (struct team *team)
{
  pthread_attr_t attributes;
  pthread_t leader;
  struct rlimit stack;
  pthread_attr_init (&attributes);
  if (getrlimit (RLIMIT_STACK, &stack) == 0)
    pthread_attr_setstacksize (&attributes, stack.rlim_cur < LARGEST_STACK
                                                ? stack.rlim_cur
                                                : LARGEST_STACK);
  if (pthread_create (&leader, &attributes, run_team, team) == 0)
    pthread_join (leader, NULL);
  else
    run_gangs (team->launch, 0, 1);
  pthread_attr_destroy (&attributes);
}

/* Shape the launch as one row of gangs, and return how many threads run it.  */
static unsigned
choose_gangs (struct accplug_shape *shape)
{
  uint64_t threads = settings.cores ? settings.cores : omp_get_max_threads ();
  uint64_t gangs = 1;
  for (int axis = 0; axis < 3; axis++)
    if (__builtin_mul_overflow (gangs, shape->grid[axis], &gangs))
      gangs = UINT64_MAX;
  if (threads > gangs)
    threads = gangs;
  shape->grid[0] = shape->flags & ACCPLUG_SHAPE_EXACT ? gangs : threads;
  shape->grid[1] = shape->grid[2] = shape->block[0] = shape->block[1] = 1;
  return threads;
}

void
multicore_launch (struct action *action, struct launch *launch, void *result)
{
  unsigned threads = choose_gangs (&launch->shape);
  size_t bytes = workspace_bytes (&launch->shape);
  if (bytes > action->device->memory_bytes * 2)
    fatal_error (acc_error_out_of_memory, action->site,
                 "the host is out of memory for private data: %s asked\n"
                 "  use fewer gangs, or set ACC_NUM_CORES lower",
                 bytes_phrase (bytes).text);
  char on_stack[WORKSPACE_ON_STACK + BLOCK_ALIGNMENT];
  char *on_heap = bytes > WORKSPACE_ON_STACK
                      ? checked_malloc (bytes + BLOCK_ALIGNMENT)
                      : NULL;
  _Alignas(64) uint32_t ticket = 0;
  launch->args[ACCPLUG_ARG_SLAB]
      = (uintptr_t)block_align (on_heap ? on_heap : on_stack);
  launch->args[ACCPLUG_ARG_TICKET] = (uintptr_t)&ticket;
  launch->args[ACCPLUG_ARG_RESULT] = (uintptr_t)result;

  struct span span = { .event = acc_ev_enqueue_launch_start, .launch = launch };
  trace_begin (action, &span);
  if (threads == 1)
    run_gangs (launch, 0, 1);
  else if (has_lost_helpers)
    run_team_apart (&(struct team){ launch, threads });
  else
    run_team (&(struct team){ launch, threads });
  trace_end (action, &span);
  free (on_heap);
}

static int
count_one (const char **why)
{
  (void)why;
  return 1;
}

static void
describe_host (struct device *device)
{
  snprintf (device->model, sizeof device->model, "%s",
            device->ops == &host_ops ? "one core of the host"
                                     : "the host's cores");
  snprintf (device->driver, sizeof device->driver, "libgomp-ext");
  device->vendor = "accplug";
  device->memory_bytes = sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE);
}

const struct device_ops multicore_ops = {
  .type = acc_device_multicore,
  .name = "multicore",
  .target = ACCPLUG_TARGET_MULTICORE,
  .shares_memory = true,
  .count = count_one,
  .describe = describe_host,
};

const struct device_ops host_ops = {
  .type = acc_device_host,
  .name = "host",
  .shares_memory = true,
  .count = count_one,
  .describe = describe_host,
};
