/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Host memory that kernels write, for results that the host needs at once.

   Seeing such memory change is faster than any wait in the driver.  All need
   the device's lock.  */

#ifndef ACCPLUG_DEVICE_RESULT_BUFFER_H
#define ACCPLUG_DEVICE_RESULT_BUFFER_H

#include "device/action.h"

#define RESULT_SLOT_BYTES 1024

/* RESULT_SLOT_BYTES of it; null if all is taken.  */
char *result_buffer_take (struct device *device);
void result_buffer_return (struct device *device, char *result_slot);

/* Wait until ARRIVED (CONTEXT) holds, or the action's queue is idle.  */
void result_buffer_await (struct action *action, bool (*arrived) (const void *),
                          const void *context);

#endif
