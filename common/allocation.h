/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Allocation for the plugin's C code and for the runtime.
   Running out of memory ends the process.  */

#ifndef ACCPLUG_COMMON_ALLOCATION_H
#define ACCPLUG_COMMON_ALLOCATION_H

#include <stddef.h>

/* The runtime has its own, which tells the program's error callbacks.  */
__attribute__ ((noreturn)) void memory_exhausted (void);

/* MEMORY, unless it is null.  */
void *memory_require (void *memory);

/* SIZE bytes of zeros.  */
void *memory_allocate (size_t size);

/* ARRAY, which this function has grown from null to COUNT elements of SIZE
   bytes, with room for one more.  */
void *array_grow (void *array, size_t count, size_t size);

#define ARRAY_PUSH(ARRAY, COUNT, ELEMENT)                                      \
  ((ARRAY) = array_grow (ARRAY, COUNT, sizeof *(ARRAY)),                       \
   (ARRAY)[(COUNT)++] = (ELEMENT))

/* Like printf, into a string that the caller frees.  */
char *string_format (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

#endif
