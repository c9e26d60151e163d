/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime's own threads.  */

#ifndef ACCPLUG_SUPPORT_SERVICE_H
#define ACCPLUG_SUPPORT_SERVICE_H

#include <stdbool.h>

/* Start a thread of the runtime's own, and return whether that worked.  */
bool start_service_thread (const char *name, void *(*run) (void *),
                           void *argument);

/* This process's share of the cores, which may be zero.  */
long own_core_count (void);

#endif
