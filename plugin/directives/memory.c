/* Allocation for the directive code.  */

#include "directives/memory.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *
checked (void *memory)
{
  if (!memory)
    errx (EXIT_FAILURE, "accplug: out of memory");
  return memory;
}

void *
memory_allocate (size_t size)
{
  return checked (calloc (1, size));
}

void *
array_grow (void *array, size_t count, size_t size)
{
  /* The room is a power of two, so it can only be full at one.  */
  if (count & (count - 1))
    return array;
  return checked (reallocarray (array, count ? 2 * count : 1, size));
}

char *
string_format (const char *format, ...)
{
  va_list arguments;
  char *text;
  va_start (arguments, format);
  int length = vasprintf (&text, format, arguments);
  va_end (arguments);
  return checked (length < 0 ? NULL : text);
}
