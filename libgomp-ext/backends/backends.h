/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The kinds of device.  */

#ifndef ACCPLUG_BACKENDS_BACKENDS_H
#define ACCPLUG_BACKENDS_BACKENDS_H

#include "device/device.h"

extern const struct device_ops cuda_ops, sim_ops, multicore_ops, host_ops;

#endif
