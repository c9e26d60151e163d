/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The pointers that a region stores in present data.

   One to a copy that ends with the region becomes the host's address, from
   which a later region finds its way again.  */

#ifndef ACCPLUG_COMPUTE_STORED_POINTERS_H
#define ACCPLUG_COMPUTE_STORED_POINTERS_H

#include "compute/frame.h"

/* The region may store pointers in PART of MAPPING.  */
void stored_pointers_expect (struct frame *frame, struct mapping *mapping,
                             struct range part);

/* After its kernels, while the frame's copies have their places.  */
void stored_pointers_return (struct frame *frame);

#endif
