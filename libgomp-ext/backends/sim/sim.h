/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The parts of the simulated GPU.  It runs one thing at a time, under one lock
   for all its devices.  */

#ifndef ACCPLUG_BACKENDS_SIM_SIM_H
#define ACCPLUG_BACKENDS_SIM_SIM_H

#include "device/action.h"

/* As a floating-point number of any size, this is a NaN.  */
#define SIM_POISON 0xff

/* Run every lane of LAUNCH to its end.  */
void sim_run_kernel (struct device *device, const struct launch *launch);

/* The device whose kernel this thread is running, and that kernel; or null.  */
struct device *sim_running_device (void);
const struct launch *sim_running_launch (void);

/* Whether some lane has its stack in MEMORY.  */
bool sim_has_stack_in (struct range memory);

/* Let this process use the device's heap, or make that fault.  */
void sim_open_heap (bool is_open);

/* globals.c.  */
void sim_bind_global (struct queue *queue, const struct accplug_region *region,
                      const struct accplug_image *image,
                      const struct accplug_global *global, void *address);
void sim_forget_globals (struct device *device);

/* fences.c.  Fenced memory faults, except between the first two of these.  */
void sim_open_fences (void);
void sim_close_fences (void);
void sim_add_fence (struct range memory);
/* MEMORY is about to be unmapped.  */
void sim_drop_fences (struct range memory);

/* Turn a kernel's bad access into an error about its region.  */
void sim_watch_faults (void);

/* Between these, much of the host's memory faults: all that malloc gave, which
   includes this library's thread-local variables.  */
void sim_guard_host (struct device *device);
void sim_unguard_host (void);
/* Lift the guard, and leave the host's heap out of it from now on.  */
void sim_share_heap (void);
/* Put back the guard, if a thread has lifted it only to bind a name.  */
void sim_renew_guard (void);

#endif
