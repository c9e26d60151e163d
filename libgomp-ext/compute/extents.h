/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a region touches through a pointer that has no bound of its own, found
   from the data of its subscripts; see abi-extents.h.  */

#ifndef ACCPLUG_COMPUTE_EXTENTS_H
#define ACCPLUG_COMPUTE_EXTENTS_H

#include "common/abi-paths.h"
#include "compute/frame.h"

/* Each sets the LOW and HIGH of BASE, one of the frame's own or a pointee of
   PATH, to an upper bound; or returns false.  The first call reads the data.
 */
bool extent_of_base (struct frame *frame, struct accplug_root *base);
bool extent_of_pointee (struct frame *frame, const struct accplug_link *path,
                        struct accplug_root *base);

void extents_free (struct frame *frame);

#endif
