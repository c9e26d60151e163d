/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The globals that a region's routines name.  They become further bases of the
   region, so a routine sees a variable just as the region itself would.  */

#ifndef ACCPLUG_COMPUTE_GLOBALS_H
#define ACCPLUG_COMPUTE_GLOBALS_H

#include "compute/frame.h"

struct routine_list
{
  const struct accplug_routine **items; /* The caller frees it.  */
  size_t count;
};

/* REGION's own needs, and all the routines that they lead to.  */
struct routine_list routines_reached (const struct accplug_region *region);

/* How many of FRAME's bases are the launcher's own.  */
size_t globals_first_base (const struct frame *frame);

/* The number that the variable at ADDRESS has, or would have, among FRAME's
   bases; -1 if none of the ROUTINES that it reaches names it.  */
int64_t globals_base_at (const struct frame *frame,
                         struct routine_list routines, const void *address);

/* Give FRAME longer arrays of bases, which start with copies of its own.  */
void globals_add_bases (struct frame *frame);

/* Once those are mapped, pass the results on to the launcher's arrays.  */
void globals_return_bases (const struct frame *frame);

/* Before each launch: tell device code where the globals are.  */
void globals_bind (struct frame *frame);

void globals_free (struct frame *frame);

#endif
