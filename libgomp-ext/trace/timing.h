/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* ACCPLUG_TIME.  */

#ifndef ACCPLUG_TRACE_TIMING_H
#define ACCPLUG_TRACE_TIMING_H

#include "device/trace.h"

void timing_start (void);
void timing_event (const struct action *action, struct span *span, bool ends);
/* Wait for the times of DEVICE's work so far.  */
void trace_collect (struct device *device);

#endif
