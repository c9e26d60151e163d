/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Run a kernel's blocks and lanes on one thread, in an order that a seed
   shuffles, so that code which depends on their order gives itself away.

   Lanes that never meet are plain calls.  Others are fibers, each of which runs
   until it must wait.  As on a GPU, a lane that has ended counts as arrived. */

#include "backends/sim/fiber.h"
#include "backends/multicore/multicore.h"
#include "backends/sim/sim.h"
#include "support/message.h"
#include "support/settings.h"

#include <string.h>
#include <sys/single_threaded.h>

enum
{
  MAX_LANES = 1024,
  MAX_ARGS = 512,
  MAX_SHARED_BYTES = 48 << 10
};

struct lane
{
  struct accplug_lane place;
  struct fiber fiber;
  uint32_t mask, offered, source, received; /* Of its wait in the warp.  */
};

static struct
{
  struct lane lanes[MAX_LANES];
  unsigned count, alive;
  struct lane *running; /* Null unless the lanes are fibers.  */
  struct fiber scheduler;

  uint16_t ready[MAX_LANES]; /* A ring.  */
  unsigned ready_head, ready_tail;
  uint16_t at_barrier[MAX_LANES];
  unsigned barrier_count;
  struct
  {
    uint32_t alive, waiting;
  } warps[MAX_LANES / WARP];
  _Alignas(16) char shared[MAX_SHARED_BYTES];
} block;

static uint64_t random_state;
/* Copies, since the originals may lie in memory that is guarded.  */
static struct launch launch_copy;
static uint64_t args_copy[MAX_ARGS];

static const struct launch *running_launch;
static struct device *running_device;
static const struct accplug_lane *running_lane;
static _Thread_local bool runs_here;

/* This reads no thread-local variable while the guard may be up.  */
static bool
is_in_kernel (void)
{
  return __libc_single_threaded ? running_launch != NULL : runs_here;
}

const struct accplug_lane *
accplug_sim_lane (void)
{
  return is_in_kernel () ? running_lane : multicore_lane ();
}

struct device *
sim_running_device (void)
{
  return is_in_kernel () ? running_device : NULL;
}

const struct launch *
sim_running_launch (void)
{
  return is_in_kernel () ? running_launch : NULL;
}

bool
sim_has_stack_in (struct range memory)
{
  for (unsigned number = 0; number < MAX_LANES; number++)
    if (fiber_meets (&block.lanes[number].fiber, memory))
      return true;
  return false;
}

/* A number below LIMIT; with a seed of zero, always zero.  */
static uint64_t
random_below (uint64_t limit)
{
  if (!settings.sim_seed)
    return 0;
  random_state = random_state * UINT64_C (6364136223846793005)
                 + (2 * settings.sim_seed + 1);
  return (__uint128_t)(random_state ^ random_state >> 29) * limit >> 64;
}

static void
shuffle (uint16_t *numbers, unsigned count)
{
  for (unsigned index = 0; index + 1 < count; index++)
    {
      unsigned other = index + random_below (count - index);
      uint16_t number = numbers[other];
      numbers[other] = numbers[index];
      numbers[index] = number;
    }
}

static void
make_ready (unsigned number)
{
  block.ready[block.ready_tail++ % MAX_LANES] = number;
}

/* Run another lane; with none ready, return to the scheduler.  */
static void
switch_from (struct fiber *fiber)
{
  struct fiber *next = &block.scheduler;
  if (block.ready_head != block.ready_tail)
    {
      block.running = &block.lanes[block.ready[block.ready_head++ % MAX_LANES]];
      running_lane = &block.running->place;
      next = &block.running->fiber;
    }
  if (next != fiber)
    fiber_switch (fiber, next);
}

static void
release_barrier (void)
{
  if (block.barrier_count < block.alive)
    return;
  shuffle (block.at_barrier, block.barrier_count);
  for (unsigned index = 0; index < block.barrier_count; index++)
    make_ready (block.at_barrier[index]);
  block.barrier_count = 0;
}

/* Let the lanes of MASK go on, if all of them wait with that very mask.  */
static void
release_warp (unsigned warp, uint32_t mask)
{
  struct lane *lanes = &block.lanes[(size_t)warp * WARP];
  uint32_t members = mask & block.warps[warp].alive;
  if (members & ~block.warps[warp].waiting)
    return;
  for (uint32_t rest = members; rest; rest &= rest - 1)
    if (lanes[__builtin_ctz (rest)].mask != mask)
      return;
  block.warps[warp].waiting &= ~members;
  unsigned scramble = random_below (WARP);
  for (unsigned turn = 0; turn < WARP; turn++)
    if (members >> (turn ^ scramble) & 1)
      {
        struct lane *lane = &lanes[turn ^ scramble];
        lane->received = members >> lane->source & 1
                             ? lanes[lane->source].offered
                             : SIM_POISON * UINT32_C (0x01010101);
        make_ready (lane - block.lanes);
      }
}

static void
end_lane (unsigned number)
{
  unsigned warp = number / WARP;
  block.alive--;
  block.warps[warp].alive &= ~(UINT32_C (1) << number % WARP);
  for (unsigned other = 0; block.warps[warp].waiting && other < WARP; other++)
    if (block.warps[warp].waiting >> other & 1)
      release_warp (warp, block.lanes[warp * WARP + other].mask);
  release_barrier ();
}

/* A fiber serves the same lane of one block after another.  */
static void
lane_main (void)
{
  for (struct lane *lane = block.running;;)
    {
      sim_renew_guard ();
      running_launch->kernel->sim (running_launch->args, &lane->place);
      end_lane (lane - block.lanes);
      switch_from (&lane->fiber);
    }
}

/* The lane that is about to wait; null if it has nobody to wait for.  */
static struct lane *
waiting_lane (void)
{
  if (!is_in_kernel () || block.count == 1)
    return NULL;
  if (!block.running)
    fatal (&running_launch->kernel->site,
           "a kernel that was not marked as cooperating reached a barrier\n"
           "  this is a fault in accplug; please report it");
  return block.running;
}

void
accplug_sim_sync_block (void)
{
  struct lane *lane = waiting_lane ();
  if (!lane)
    return;
  block.at_barrier[block.barrier_count++] = lane - block.lanes;
  release_barrier ();
  switch_from (&lane->fiber);
}

uint32_t
accplug_sim_shuffle (uint32_t mask, uint32_t value, uint32_t source)
{
  struct lane *lane = waiting_lane ();
  if (!lane)
    return value;
  unsigned number = lane - block.lanes;
  uint32_t own_bit = UINT32_C (1) << number % WARP;
  if (!(mask & own_bit))
    fatal (&running_launch->kernel->site,
           "lane %u waits in its warp with the mask %#x, which leaves it out\n"
           "  this is a fault in accplug; please report it",
           number, mask);
  lane->mask = mask;
  lane->offered = value;
  lane->source = source % WARP;
  block.warps[number / WARP].waiting |= own_bit;
  release_warp (number / WARP, mask);
  switch_from (&lane->fiber);
  return lane->received;
}

void
accplug_sim_sync_warp (uint32_t mask)
{
  accplug_sim_shuffle (mask, 0, 0);
}

static void
run_fibers (const uint16_t *order)
{
  memset (block.warps, 0, sizeof block.warps);
  block.alive = block.count;
  for (unsigned number = 0; number < block.count; number++)
    {
      block.warps[number / WARP].alive |= UINT32_C (1) << number % WARP;
      if (!block.lanes[number].fiber.stack)
        fiber_start (&block.lanes[number].fiber, lane_main);
      make_ready (order[number]);
    }
  switch_from (&block.scheduler);
  block.running = NULL;
  if (block.alive)
    fatal (&running_launch->kernel->site,
           "deadlock on %s: of a gang's %u lanes, %u wait at a barrier and %u "
           "within their warps\n"
           "  every lane must reach the same worker and vector loops",
           running_device->label, block.count, block.barrier_count,
           block.alive - block.barrier_count);
}

static void
run_block (const struct launch *launch, uint64_t number, uint16_t *order)
{
  const uint64_t *grid = launch->shape.grid;
  const uint64_t *threads = launch->shape.block;
  struct accplug_lane place = {
    .threads = { threads[0], threads[1] },
    .block = { number % grid[0], number / grid[0] % grid[1],
               number / grid[0] / grid[1] },
    .blocks = { grid[0], grid[1], grid[2] },
    .shared = block.shared,
  };
  struct lane *lane = block.lanes;
  for (place.thread[1] = 0; place.thread[1] < threads[1]; place.thread[1]++)
    for (place.thread[0] = 0; place.thread[0] < threads[0]; place.thread[0]++)
      lane++->place = place;
  memset (block.shared, SIM_POISON, launch->shape.shared_bytes);
  shuffle (order, block.count);

  if ((launch->kernel->flags & ACCPLUG_KERNEL_COOPERATES) && block.count > 1)
    run_fibers (order);
  else
    for (unsigned index = 0; index < block.count; index++)
      {
        running_lane = &block.lanes[order[index]].place;
        launch->kernel->sim (launch->args, running_lane);
      }
}

static uint64_t
common_divisor (uint64_t one, uint64_t other)
{
  while (other)
    {
      uint64_t rest = one % other;
      one = other;
      other = rest;
    }
  return one;
}

void
sim_run_kernel (struct device *device, const struct launch *launch)
{
  const struct accplug_shape *shape = &launch->shape;
  if (shape->block[0] * shape->block[1] > MAX_LANES
      || shape->shared_bytes > MAX_SHARED_BYTES)
    fatal (&launch->kernel->site,
           "no GPU runs %lux%lu threads with %lu bytes of shared memory\n"
           "  lower num_workers or vector_length",
           shape->block[0], shape->block[1], shape->shared_bytes);
  if (launch->kernel->arg_count > MAX_ARGS)
    fatal (&launch->kernel->site,
           "no GPU takes a kernel with %lu arguments\n  split this region",
           launch->kernel->arg_count);
  launch_copy = *launch;
  launch_copy.args = memcpy (args_copy, launch->args,
                             launch->kernel->arg_count * sizeof *args_copy);
  running_device = device;
  running_launch = &launch_copy;
  runs_here = true;
  block.count = shape->block[0] * shape->block[1];
  uint16_t order[MAX_LANES] = { 0 };
  for (unsigned index = 0; index < block.count; index++)
    order[index] = index;

  /* The same order on every launch, so that results repeat as on a GPU.  */
  random_state = UINT64_C (0x9e3779b97f4a7c15) * settings.sim_seed;
  uint64_t blocks = shape->grid[0] * shape->grid[1] * shape->grid[2];
  uint64_t step = 1 + random_below (blocks);
  while (common_divisor (step, blocks) != 1)
    step++;
  uint64_t number
      = settings.sim_seed ? blocks - 1 - random_below (blocks / 2) : 0;
  sim_open_heap (true);
  sim_guard_host (device);
  for (uint64_t done = 0; done < blocks;
       done++, number = (number + step) % blocks)
    run_block (running_launch, number, order);
  sim_unguard_host ();
  sim_open_heap (false);
  runs_here = false;
  running_launch = NULL;
  running_device = NULL;
}
