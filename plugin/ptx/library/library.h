/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* accplug's device library: what newlib lacks, or does in a way that does not
   suit thousands of threads.

   The host's compiler parses these files and the offload compiler turns them
   into PTX.  There, a variadic function takes one pointer in place of its
   "...": that to the arguments, laid out as vprintf wants them.  */

#ifndef ACCPLUG_PTX_LIBRARY_LIBRARY_H
#define ACCPLUG_PTX_LIBRARY_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* From the driver.  */
int vprintf (const char *format, const void *arguments);
void *__accplug_heap_allocate (size_t bytes);
void __accplug_heap_free (void *memory);

void *malloc (size_t bytes);
void free (void *memory);
void *memcpy (void *target, const void *source, size_t bytes);
void *memset (void *target, int value, size_t bytes);

/* End the program with STATUS, and a message on standard error.  FORMAT knows
   %s, %.*s, %d, %ld, %lu and %%.  */
_Noreturn void __accplug_stop (int status, const char *format,
                               const void *arguments);

#endif
