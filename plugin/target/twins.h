/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a region other versions, among which its caller picks.  Call these
   before SOURCE is prepared.  */

#ifndef ACCPLUG_TARGET_TWINS_H
#define ACCPLUG_TARGET_TWINS_H

#include "ir/region.h"

/* One for the host's cores, where that differs.  */
void add_cpu_version (const region &source);

/* One for a program in which this file knows all that SOURCE's virtual calls
   can reach.  The analysis then sees no call of another file's routine.  */
void add_closed_version (region *source);

#endif
