/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arrays that a block copies to shared memory as it starts.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_CACHED_H
#define ACCPLUG_CODEGEN_KERNEL_CACHED_H

#include "codegen/kernel/emitter.h"

/* Copy CACHED if it fits.  */
void cache_fill (struct kernel *kernel, const struct cached_base *cached);
/* How much further BASE's accesses then go; null unless it is cached.  */
tree cache_shift (struct kernel *kernel, int base);

#endif
