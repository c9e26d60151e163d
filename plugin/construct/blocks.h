/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whole-array copies and fills, as loops that can run in parallel.  */

#ifndef ACCPLUG_CONSTRUCT_BLOCKS_H
#define ACCPLUG_CONSTRUCT_BLOCKS_H

#include "gcc/compat.h"

/* Rewrite memcpy, memset and array assignments in the GENERIC *CODE.  */
void expand_blocks (tree *code);

/* Run WORK and step the variable INDEX, until that reaches COUNT.  */
tree counted_loop (tree index, tree count, tree work, location_t location);

#endif
