/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The timeline of ACCPLUG_TIME, as trace events in JSON for Perfetto.

   Each device is a process and each queue a thread.  Callers take turns.  */

#ifndef ACCPLUG_TRACE_TIMELINE_H
#define ACCPLUG_TRACE_TIMELINE_H

#include "device/action.h"

/* "%p" in PATTERN stands for the process's id.  */
void timeline_open (const char *pattern);
void timeline_close (void);

struct timeline_slice
{
  const struct device *device;
  int64_t queue;
  const char *category, *name, *file;
  uint64_t line;
  size_t bytes;
  int64_t start, end; /* From clock_now.  */
};

/* Does nothing if no timeline is open.  */
void timeline_add (const struct timeline_slice *slice);

#endif
