/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bands whose threads each take a tile of iterations.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_TILES_H
#define ACCPLUG_CODEGEN_KERNEL_TILES_H

#include "codegen/kernel/band.h"

/* Give each block a tile of threads, and each thread a tile of iterations.  */
void spread_tiles (struct band_run *run);
/* Give each thread of a flat kernel neighbours along the slowest loop.  */
void spread_stacks (struct band_run *run);

#endif
