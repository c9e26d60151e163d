/* Whole-array copies and fills, as loops that can run in parallel.  */

#ifndef ACCPLUG_REGION_BLOCKS_H
#define ACCPLUG_REGION_BLOCKS_H

#include "compat.h"

/* Rewrite memcpy, memset and array assignments in the GENERIC *CODE.  */
void expand_blocks (tree *code);

/* Run WORK and step the variable INDEX, until that reaches COUNT.  */
tree counted_loop (tree index, tree count, tree work, location_t location);

#endif
