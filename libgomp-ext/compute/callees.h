/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a region's calls do with its data; see abi-calls.h.  */

#ifndef ACCPLUG_COMPUTE_CALLEES_H
#define ACCPLUG_COMPUTE_CALLEES_H

#include "compute/frame.h"

/* Add a path for each pointer that the calls follow, mark the pointer arrays
 * that they write, and drop the bases that stood in for that.  The globals must
 * be among FRAME's bases.  */
void callees_add_paths (struct frame *frame);

#endif
