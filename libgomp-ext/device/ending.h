/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The order in which a program's devices end.

   A driver shuts down in an exit handler, which would run before the
   destructors and handlers that the program made earlier.  Those may hold
   directives, so the driver's is kept for the very end.  */

#ifndef ACCPLUG_DEVICE_ENDING_H
#define ACCPLUG_DEVICE_ENDING_H

#include "device/device.h"

/* Keep back the exit handlers that the library which holds ADDRESS makes from
   now on.  */
void ending_keep_handlers (const void *address);

/* Note that DEVICE, which has memory of its own, is about to open.  That is an
   error once the drivers have shut down.  */
void ending_check_open (const struct device *device,
                        const struct accplug_site *site);

/* DEVICE has opened.  */
void ending_watch (const struct device *device);

#endif
