/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Waits and tests, as the wait directive and the runtime routines share them.

   NUMBER names a device of the current kind; if negative, the current one.
   ASYNC is the current device's queue that waits, or acc_async_sync for the
   host.  */

#ifndef ACCPLUG_DEVICE_WAIT_H
#define ACCPLUG_DEVICE_WAIT_H

#include "device/action.h"

void wait_for_queue (const struct accplug_site *site, int64_t number,
                     int64_t queue, int64_t async);
void wait_for_all (const struct accplug_site *site, int64_t number,
                   int64_t async);

bool test_queue (int64_t number, int64_t queue);
bool test_all (int64_t number);

#endif
