/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the runtime does, as events: for ACCPLUG_NOTIFY, for ACCPLUG_TIME and
   for the tools of the profiling interface.  With none of those, an event costs
   one test.  */

#ifndef ACCPLUG_DEVICE_TRACE_H
#define ACCPLUG_DEVICE_TRACE_H

#include "device/action.h"

struct span
{
  acc_event_t event; /* The one that starts it; the next ends it.  */
  const char *name;
  struct range host;
  const void *device;
  const struct launch *launch;

  bool is_traced;
  struct unread *timing; /* ACCPLUG_TIME's own.  */
  void *tool_info;
};

extern atomic_bool tracing;

void trace_event (const struct action *action, struct span *span, bool ends);

static inline void
trace_begin (const struct action *action, struct span *span)
{
  span->is_traced = atomic_load_explicit (&tracing, memory_order_relaxed);
  if (span->is_traced)
    trace_event (action, span, false);
}

static inline void
trace_end (const struct action *action, struct span *span)
{
  if (span->is_traced)
    trace_event (action, span, true);
}

/* The start and end of what needs no work, as on a device with the host's
   memory.  */
static inline void
trace_empty_span (const struct action *action, acc_event_t start)
{
  struct span span = { .event = start };
  trace_begin (action, &span);
  trace_end (action, &span);
}

/* An event that has no end.  */
static inline void
trace_point (const struct action *action, acc_event_t event, const char *name,
             struct range host, const void *device)
{
  if (atomic_load_explicit (&tracing, memory_order_relaxed))
    trace_event (
        action,
        &(struct span){
            .event = event, .name = name, .host = host, .device = device },
        false);
}

#endif
