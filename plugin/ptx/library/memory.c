/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The heap, and copying, on the device.  */

#include "library.h"

#pragma omp declare target

/* Each block starts with its size and a seal, and keeps the heap's alignment.
 */
#define HEADER_BYTES 16

typedef uint32_t __attribute__ ((may_alias)) word;

/* Few programs test for null, and a fault would not name the cause.  */
void *
malloc (size_t bytes)
{
  /* newlib's string functions read whole words, past a string's end.  */
  size_t padding = -bytes % sizeof (long);
  char *block = __accplug_heap_allocate (bytes + padding + HEADER_BYTES);
  if (!block)
    __accplug_stop (1,
                    "accplug: the device's heap has no room for %lu more bytes"
                    "\n  set ACCPLUG_HEAP_SIZE to a larger size, such as 8G\n",
                    &bytes);
  *(size_t *)block = bytes;
  ((uintptr_t *)block)[1] = ~(uintptr_t)block;
  return block + HEADER_BYTES;
}

/* The header of MEMORY.  The driver's heap does not survive a stranger.  */
static uintptr_t *
header_of (void *memory)
{
  uintptr_t *header = (uintptr_t *)((char *)memory - HEADER_BYTES);
  if (header[1] != ~(uintptr_t)header)
    __accplug_stop (1,
                    "accplug: device code frees memory that it did not allocate"
                    "\n  resize or deallocate the host's data outside the "
                    "compute construct\n",
                    NULL);
  return header;
}

void
free (void *memory)
{
  if (!memory)
    return;
  uintptr_t *header = header_of (memory);
  header[1] = 0;
  __accplug_heap_free (header);
}

void *
calloc (size_t count, size_t bytes)
{
  size_t total;
  if (__builtin_mul_overflow (count, bytes, &total))
    return NULL;
  return memset (malloc (total), 0, total);
}

void *
realloc (void *memory, size_t bytes)
{
  void *moved = malloc (bytes);
  if (memory)
    {
      size_t old = *header_of (memory);
      memcpy (moved, memory, old < bytes ? old : bytes);
      free (memory);
    }
  return moved;
}

/* Memory that its function frees itself, and for which it offers BUFFER.  */
void *
__accplug_buffer_allocate (void *buffer, size_t room, size_t bytes)
{
  return bytes <= room ? buffer : malloc (bytes);
}

void
__accplug_buffer_free (const void *buffer, void *memory)
{
  if (memory != buffer)
    free (memory);
}

/* Run-time-sized locals: the function keeps a list of its blocks in *TOP.  */
void *
__accplug_stack_push (void **top, size_t bytes)
{
  void **block = malloc (bytes + HEADER_BYTES);
  *block = *top;
  *top = block;
  return (char *)block + HEADER_BYTES;
}

void
__accplug_stack_restore (void **top, void *mark)
{
  while (*top != mark)
    {
      void **block = *top;
      *top = *block;
      free (block);
    }
}

void *
memcpy (void *target, const void *source, size_t bytes)
{
  if (((uintptr_t)target | (uintptr_t)source | bytes) % sizeof (word) == 0)
    for (size_t index = 0; index < bytes / sizeof (word); index++)
      ((word *)target)[index] = ((const word *)source)[index];
  else
    for (size_t index = 0; index < bytes; index++)
      ((char *)target)[index] = ((const char *)source)[index];
  return target;
}

void *
memset (void *target, int value, size_t bytes)
{
  if (((uintptr_t)target | bytes) % sizeof (word) == 0)
    for (size_t index = 0; index < bytes / sizeof (word); index++)
      ((word *)target)[index] = (unsigned char)value * 0x01010101U;
  else
    for (size_t index = 0; index < bytes; index++)
      ((char *)target)[index] = (char)value;
  return target;
}

void *
memmove (void *target, const void *source, size_t bytes)
{
  if ((uintptr_t)target - (uintptr_t)source >= bytes)
    return memcpy (target, source, bytes);
  while (bytes-- > 0)
    ((char *)target)[bytes] = ((const char *)source)[bytes];
  return target;
}

/* newlib's maths set errno, which no one reads.  */
static int unread_errno;

int *
__errno (void)
{
  return &unread_errno;
}

#pragma omp end declare target
