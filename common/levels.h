/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The levels of parallelism, as bits.  */

#ifndef ACCPLUG_COMMON_LEVELS_H
#define ACCPLUG_COMMON_LEVELS_H

enum level
{
  LEVEL_GANG = 1,   /* The blocks of a grid.  */
  LEVEL_WORKER = 2, /* The rows of a block.  */
  LEVEL_VECTOR = 4, /* The threads of a row.  */
  LEVELS_BLOCK = LEVEL_WORKER | LEVEL_VECTOR,
  LEVELS_ALL = LEVEL_GANG | LEVELS_BLOCK
};

enum
{
  WARP_SIZE = 32
};

#endif
