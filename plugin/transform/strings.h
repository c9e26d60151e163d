/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fortran's strings in a region.  */

#ifndef ACCPLUG_TRANSFORM_STRINGS_H
#define ACCPLUG_TRANSFORM_STRINGS_H

#include "gcc/compat.h"

/* If CALL is a "trim" whose result is only inspected, use the string itself in
   place of a copy on the heap.  Return whether it was.  */
bool trim_in_place (gcall *call);

#endif
