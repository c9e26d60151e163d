/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The types of device, as generated code sees them.  */

#ifndef ACCPLUG_GCC_DEVICE_TYPE_H
#define ACCPLUG_GCC_DEVICE_TYPE_H

#include "gcc/compat.h"

/* The values of acc_device_t.  openacc.h is not for C++ with GCC's headers.  */
enum
{
  DEVICE_NONE = 0,
  DEVICE_HOST = 2,
  DEVICE_NOT_HOST = 4,
  DEVICE_NVIDIA = 5,
  DEVICE_MULTICORE = 16,
  DEVICE_SIM = 17
};

/* GENERIC for the host: whether the current device is the host itself, or if
   OR_MULTICORE, all its cores.  */
tree is_cpu_current (bool or_multicore);

#endif
