/* Barriers, shuffles, shared memory, the slab and the ticket, on sim.  The
   argument picks a kernel that is wrong.  */

#include "launcher.h"

#include <string.h>

enum
{
  MODE = ACCPLUG_RESERVED_ARGS,
  ARG_COUNT,
  WORKERS = 3,
  LANES = 64
};

/* Sum the numbers of all threads: by shuffle, shared memory, then last
   block.  */
static void
reduce (const uint64_t *args, const struct accplug_lane *lane)
{
  uint32_t *shared = lane->shared;
  uint32_t *slab = (uint32_t *)args[ACCPLUG_ARG_SLAB];
  uint32_t *ticket = (uint32_t *)args[ACCPLUG_ARG_TICKET];
  uint32_t thread = lane->thread[1] * LANES + lane->thread[0];
  if (lane->thread[1] == 1)
    return;
  uint32_t value = thread;
  for (uint32_t distance = 16; distance; distance /= 2)
    value += accplug_sim_shuffle (UINT32_MAX, value, thread ^ distance);
  CHECK (accplug_sim_lane () == lane);
  if (thread % 32 == 0)
    shared[thread / 32] = value;
  if (args[MODE] == 'd' && thread == 5)
    accplug_sim_sync_warp (0x60);
  if (args[MODE] != 'r')
    accplug_sim_sync_block ();
  if (thread)
    return;
  slab[lane->block[0]] = shared[0] + shared[1] + shared[4] + shared[5];
  if (++*ticket < lane->blocks[0])
    return;
  *ticket = value = 0;
  for (uint64_t block = 0; block < lane->blocks[0]; block++)
    value += slab[block];
  *(uint32_t *)args[ACCPLUG_ARG_RESULT] = value / lane->blocks[0];
}

int
main (int count, char **arguments)
{
  static struct accplug_region region = { .version = ACCPLUG_FORMAT_VERSION,
                                          .site = { "lanes.c", "main", 7 },
                                          .targets = ACCPLUG_TARGET_SIM };
  static struct accplug_kernel kernel = { .site = { "lanes.c", "main", 7 },
                                          .sim = reduce,
                                          .arg_count = ARG_COUNT,
                                          .flags = ACCPLUG_KERNEL_COOPERATES };
  struct accplug_shape shape = { .grid = { 1000, 1, 1 },
                                 .block = { LANES, WORKERS },
                                 .flags = ACCPLUG_SHAPE_RESIDENT,
                                 .shared_bytes = 24,
                                 .slab_block_bytes = 4,
                                 .result_bytes = 4 };
  for (int turn = 0; turn < 2; turn++)
    {
      struct accplug_frame frame;
      uint64_t args[ARG_COUNT] = { [MODE] = count > 1 ? *arguments[1] : 0 };
      uint32_t total = 0;
      accplug_region_begin (&frame, &region, turn ? 1 : SYNC);
      accplug_launch (&frame, &kernel, &shape, args, &total);
      accplug_region_end (&frame);
      CHECK (total == 64 * 63 + 128 * 64);
    }
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
