/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Kernels on the host's own cores.  */

#ifndef ACCPLUG_BACKENDS_MULTICORE_MULTICORE_H
#define ACCPLUG_BACKENDS_MULTICORE_MULTICORE_H

#include "device/action.h"

/* Run LAUNCH to its end, with its result in RESULT.  */
void multicore_launch (struct action *action, struct launch *launch,
                       void *result);

/* The gang that this thread is running.  */
const struct accplug_lane *multicore_lane (void);

#endif
