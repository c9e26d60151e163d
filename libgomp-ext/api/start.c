/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Join the layers and read the settings, when the runtime is loaded.  */

#include "backends/backends.h"
#include "data/declare.h"
#include "data/present.h"
#include "data/transfer-cache.h"
#include "device/hooks.h"
#include "support/settings.h"
#include "trace/timing.h"
#include "trace/tools.h"
#include "data/arguments.h"
#include "support/heap.h"
#include "api/api.h"

static void
refresh_data (struct device *device)
{
  declare_refresh (device);
  arguments_refresh (device);
}

static void
drop_data (struct device *device)
{
  arguments_forget (device);
  declare_forget (device);
  present_close (device);
}

static void
hand_out_event (const struct action *action, struct span *span, bool ends)
{
  if (settings.time)
    timing_event (action, span, ends);
  tools_event (action, span, ends);
}

__attribute__ ((constructor (200))) static void
start (void)
{
  error_hook = tools_error;
  hooks = (struct hooks){ .kinds = { [KIND_CUDA] = &cuda_ops,
                                     [KIND_MULTICORE] = &multicore_ops,
                                     [KIND_HOST] = &host_ops,
                                     [KIND_SIM] = &sim_ops },
                          .start = trace_load_tools,
                          .open = present_open,
                          .idle = trace_collect,
                          .close = drop_data,
                          .refresh = refresh_data,
                          .reclaim = transfer_cache_empty,
                          .out_of_memory = fail_out_of_memory,
                          .event = hand_out_event };
  settings_read ();
  heap_add_fence ();
  api_serve_plain_objects ();
  tracing = settings.notify || settings.time;
  if (settings.time)
    timing_start ();
}
