/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What ACCPLUG_TIME knows of one region's kernels.  The caller has a lock.  */

#ifndef ACCPLUG_TRACE_KERNELS_H
#define ACCPLUG_TRACE_KERNELS_H

#include "device/device.h"

/* The launches of one kernel that are of about one size.  */
struct launch_class
{
  struct launch_class *next;
  const struct accplug_kernel *kernel;
  int size_bits;
  struct launch latest; /* Only its numbers count.  */
  uint64_t count, next_timed;
  double bytes, scattered_bytes;
  /* The time of those that were timed, and how many they stand for.  */
  double weighted_time;
  uint64_t weight, last_timed;
};

/* Count LAUNCH in the list *CLASSES, and return its class.  */
struct launch_class *kernels_count (struct launch_class **classes,
                                    const struct launch *launch);
/* How many launches the one just counted should be timed for; 0 to leave it
   alone.  If ALL, each is timed.  */
uint64_t kernels_sample (struct launch_class *class, bool all);
/* The time of all launches in CLASSES.  */
int64_t kernels_time (const struct launch_class *classes);

/* These print about the slowest of CLASSES, which are FILE's at LINE.  */
void kernels_print_heading (void);
void kernels_print_shape (const struct launch_class *classes, const char *file,
                          uint64_t line);
void kernels_print_advice (const struct launch_class *classes, const char *file,
                           uint64_t line);

#endif
