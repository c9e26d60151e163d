/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a region a second version for the host's cores, where that differs.  */

#ifndef ACCPLUG_TARGET_CPU_VERSION_H
#define ACCPLUG_TARGET_CPU_VERSION_H

#include "ir/region.h"

/* Call before SOURCE is prepared.  */
void add_cpu_version (const region &source);

#endif
