/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Explain the crash of host code that touches a device address, as an MPI does
   that is not CUDA-aware.  */

#ifndef ACCPLUG_DATA_HOST_ACCESS_H
#define ACCPLUG_DATA_HOST_ACCESS_H

#include "device/action.h"

enum exposure_cause
{
  EXPOSED_BY_HOST_DATA,
  EXPOSED_BY_ATTRIBUTE /* CUDA Fortran's "device".  */
};

/* The action gives the program MEMORY, which holds NAME on its device.  */
void host_access_watch (const struct action *action, const char *name,
                        struct range memory, enum exposure_cause cause);

/* For a signal handler: if ADDRESS is in such memory, end the program with a
   message.  */
void host_access_explain (const void *address);

#endif
