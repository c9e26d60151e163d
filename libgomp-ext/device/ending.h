/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The order in which a program's devices end.

   A driver shuts down in an exit handler, which would run before the
   destructors and handlers that the program made earlier.  Those may hold
   directives, so the driver's is kept for the very end.  */

#ifndef ACCPLUG_DEVICE_ENDING_H
#define ACCPLUG_DEVICE_ENDING_H

#include "device/device.h"

/* Load the driver NAME, as dlopen would.  Keep back its exit handlers, and
   those of NVIDIA's libraries that it loads in turn.  */
void *ending_load_driver (const char *name, int flags);

/* Note that DEVICE, which has memory of its own, is about to open.  That is an
   error once the drivers have shut down.  */
void ending_check_open (const struct device *device,
                        const struct accplug_site *site);

/* DEVICE has opened.  */
void ending_watch (const struct device *device);

#endif
