/* Whole-array copies and fills, as loops that can run in parallel.  */

#ifndef ACCPLUG_REGION_BLOCKS_H
#define ACCPLUG_REGION_BLOCKS_H

#include "compat.h"

/* Rewrite memcpy, memset and array assignments in the GENERIC *CODE.  */
void expand_blocks (tree *code);

#endif
