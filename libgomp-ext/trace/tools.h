/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The tools of the profiling interface.  */

#ifndef ACCPLUG_TRACE_TOOLS_H
#define ACCPLUG_TRACE_TOOLS_H

#include "device/trace.h"

/* An entry point.  TOOL is the acc_register_library of the executable or
   library that has just loaded the runtime.  */
void accplug_add_tool (void (*tool) (void));

void trace_load_tools (void);
void tools_event (const struct action *action, struct span *span, bool ends);
void tools_error (const struct accplug_site *site, acc_error_t code,
                  const char *message);

#endif
