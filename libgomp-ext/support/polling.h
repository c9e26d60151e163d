/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How a thread that polls treats its core.  */

#ifndef ACCPLUG_SUPPORT_POLLING_H
#define ACCPLUG_SUPPORT_POLLING_H

#include <stdint.h>

/* One wait.  Times are those of clock_now.  */
struct polling
{
  int64_t start, now;
};

struct polling polling_begin (void);

/* Call between two looks at what is awaited.  */
void polling_pause (struct polling *polling);

#endif
