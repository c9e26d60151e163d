/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take the holes that a parser has left in malloc's heap out of use.

   gfortran frees gigabytes of a large file's syntax, in millions of pieces.
   Each later block would be searched for among those, and would lie far from
   its neighbours.  The holes are kept allocated instead, and never touched.  */

#include "gcc/heap-holes.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <unistd.h>

void
retire_heap_holes (void)
{
  static const size_t sizes[] = { 65536, 8192, 1024, 256, 24 };
  static void *volatile taken;
  malloc_trim (0);
  /* The heap lies between the program and its break.  A block from anywhere
     else means that no hole is left, or that the allocator is another.  */
  uintptr_t program = getauxval (AT_PHDR);
  for (size_t index = 0; index < sizeof sizes / sizeof *sizes; index++)
    {
      uintptr_t end = (uintptr_t)sbrk (0);
      do
        taken = malloc (sizes[index]);
      while ((uintptr_t)taken > program
             && (uintptr_t)taken + sizes[index] < end);
    }
}
