/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Allocation for the plugin's C code and for the runtime.  */

#include "common/allocation.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__ ((weak)) void
memory_exhausted (void)
{
  errx (EXIT_FAILURE, "accplug: out of memory");
}

void *
memory_require (void *memory)
{
  if (!memory)
    memory_exhausted ();
  return memory;
}

void *
memory_allocate (size_t size)
{
  return memory_require (calloc (1, size));
}

void *
array_grow (void *array, size_t count, size_t size)
{
  /* The room is a power of two, so it can only be full at one.  */
  if (count & (count - 1))
    return array;
  return memory_require (reallocarray (array, count ? 2 * count : 1, size));
}

char *
string_format (const char *format, ...)
{
  va_list arguments;
  char *text;
  va_start (arguments, format);
  int length = vasprintf (&text, format, arguments);
  va_end (arguments);
  return memory_require (length < 0 ? NULL : text);
}
