/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Make a clock that is read after a synchronous region include that region.  */

#ifndef ACCPLUG_COMPUTE_CLOCKS_H
#define ACCPLUG_COMPUTE_CLOCKS_H

#include "device/device.h"

/* This thread is about to leave the region at SITE, whose kernels still run on
   DEVICE.  Its next reading of a clock waits for them.  */
void clocks_defer_wait (struct device *device, const struct accplug_site *site);

#endif
