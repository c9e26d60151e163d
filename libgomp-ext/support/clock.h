/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The time by which waits and traces go.  */

#ifndef ACCPLUG_SUPPORT_CLOCK_H
#define ACCPLUG_SUPPORT_CLOCK_H

#include <stdint.h>

/* A monotonic clock, in nanoseconds.  */
int64_t clock_now (void);

#endif
