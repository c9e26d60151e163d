/* Host memory that kernels write, for results that the host needs at once.

   Seeing such memory change is faster than any wait in the driver.  All need
   the device's lock.  */

#ifndef ACCPLUG_DEVICE_MAILBOX_H
#define ACCPLUG_DEVICE_MAILBOX_H

#include "device/action.h"

#define MAIL_BYTES 1024

/* MAIL_BYTES of it; null if all is taken.  */
char *mailbox_take (struct device *device);
void mailbox_return (struct device *device, char *mail);

/* Wait until ARRIVED (CONTEXT) holds, or the action's queue is idle.  */
void mailbox_await (struct action *action, bool (*arrived) (const void *),
                    const void *context);

#endif
