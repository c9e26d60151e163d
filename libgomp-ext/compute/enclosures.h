/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a region has learnt of the host's address space.  */

#ifndef ACCPLUG_COMPUTE_ENCLOSURES_H
#define ACCPLUG_COMPUTE_ENCLOSURES_H

#include "compute/frame.h"

/* The host_enclosure of ADDRESS; empty in a gap.  */
struct range frame_enclosure (struct frame *frame, const char *address);

/* Whether RANGE lies in an enclosure that FRAME has found already.  */
bool frame_knows_readable (const struct frame *frame, struct range range);

/* True only if no byte of RANGE can be read; exact for a single byte.  */
bool frame_finds_nothing (struct frame *frame, struct range range);

#endif
