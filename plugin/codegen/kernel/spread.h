/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each thread its iterations of a band.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_SPREAD_H
#define ACCPLUG_CODEGEN_KERNEL_SPREAD_H

#include "codegen/kernel/band.h"

/* Run them, in the way that RUN's node says.  */
void spread (struct band_run *run);

#endif
