/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Device copies of gfortran's temporaries for actual arguments.  */

#ifndef ACCPLUG_DATA_ARGUMENTS_H
#define ACCPLUG_DATA_ARGUMENTS_H

#include "device/device.h"

/* Make present on DEVICE each temporary whose section is.  */
void arguments_refresh (struct device *device);

/* DEVICE is about to drop all its data.  */
void arguments_forget (struct device *device);

#endif
