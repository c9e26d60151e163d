/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Measure and limit the shape of a launch.  */

#include "device/device.h"

size_t
workspace_bytes (const struct accplug_shape *shape)
{
  __uint128_t bytes
      = shape->slab_block_bytes
        + (__uint128_t)shape->block[1]
              * (shape->slab_worker_bytes
                 + (__uint128_t)shape->block[0] * shape->slab_thread_bytes);
  for (int axis = 0; axis < 3 && bytes < SIZE_MAX; axis++)
    bytes *= shape->grid[axis];
  return bytes < SIZE_MAX ? bytes : SIZE_MAX;
}

void
shape_limit_blocks (struct accplug_shape *shape, uint64_t most)
{
  for (int axis = 0; axis < 3; axis++)
    {
      if (shape->grid[axis] > most)
        shape->grid[axis] = most;
      most /= shape->grid[axis];
    }
}
