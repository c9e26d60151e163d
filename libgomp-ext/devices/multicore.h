/* Kernels on the host's own cores.  */

#ifndef ACCPLUG_DEVICES_MULTICORE_H
#define ACCPLUG_DEVICES_MULTICORE_H

#include "queue.h"

/* Run LAUNCH to its end, with its result in RESULT.  */
void multicore_launch (struct action *action, struct launch *launch,
                       void *result);

/* The lane that this thread is running, on multicore or on sim.  */
extern _Thread_local const struct accplug_lane *running_lane;

#endif
