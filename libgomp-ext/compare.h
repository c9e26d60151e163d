/* ACCPLUG_COMPARE: check each region against its sequential form.  */

#ifndef ACCPLUG_COMPARE_H
#define ACCPLUG_COMPARE_H

#include "frame.h"

/* Record that the host's PART of MAPPING has been copied to or from the device,
   so that later changes to it are known to be the host's own.  */
void compare_note_copy (struct mapping *mapping, struct range part);

/* After the kernels: stop at the first value that differs.  */
void compare_finish (struct frame *frame);

#endif
