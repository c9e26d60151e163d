/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The host's reads of the processor's own clock.  */

#ifndef ACCPLUG_TARGET_COUNTERS_H
#define ACCPLUG_TARGET_COUNTERS_H

/* Put a call of "time" before each.  The runtime sees that call, and finishes
   the thread's synchronous regions in it.  */
void announce_counter_reads ();

#endif
