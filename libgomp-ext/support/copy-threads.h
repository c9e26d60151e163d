/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Helper threads for passes over large blocks of host memory.

   One core moves far less than the bus to a GPU can.  The threads start on
   first need, take no more than this process's share of the cores, and sleep
   soon after each use.  */

#ifndef ACCPLUG_SUPPORT_COPY_THREADS_H
#define ACCPLUG_SUPPORT_COPY_THREADS_H

#include <stdbool.h>
#include <stddef.h>

/* Call WORK for pieces that together make BYTES, in any order, and wait.  */
void run_in_parallel (void (*work) (void *context, size_t offset, size_t bytes),
                      void *context, size_t bytes);

/* Like memcpy.  BYPASS_CACHE suits data that no core will read soon.  */
void copy_in_parallel (void *to, const void *from, size_t bytes,
                       bool bypass_cache);

/* Start no helpers from now on, so that the program may keep to one thread.  */
void copy_without_helpers (void);

#endif
