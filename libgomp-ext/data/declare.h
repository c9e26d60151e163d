/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Keep the device copies of declared data right; see abi-declare.h.

   The program's declarations form one list.  A device catches up with that
   list, and with every allocation in the data, when a directive next uses
   it.  */

#ifndef ACCPLUG_DATA_DECLARE_H
#define ACCPLUG_DATA_DECLARE_H

#include "device/device.h"

/* Bring DEVICE, which is open and has its own memory, up to date.  */
void declare_refresh (struct device *device);

/* DEVICE is locked, and is about to drop all its mappings.  */
void declare_forget (struct device *device);

#endif
