/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The way back from a device address to the host's, for pointers that a region
   has stored or moved.  It lasts as long as the frame.  */

#ifndef ACCPLUG_COMPUTE_ORIGINS_H
#define ACCPLUG_COMPUTE_ORIGINS_H

#include "compute/frame.h"

/* DEVICE was given out for HOST, which may lie outside the data it indexes.  */
void origin_note (struct frame *frame, const char *device, char *host);

/* The host address that POINTER stands for; or POINTER, if there is none or the
   program has asked for that device address itself.  */
char *origin_of (struct frame *frame, char *pointer);

/* The same, if POINTER lies in one of the frame's own copies; else null.  */
char *origin_in_copies (struct frame *frame, const char *pointer);

void origins_free (struct frame *frame);

#endif
