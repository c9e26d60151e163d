/* A search whose bound lies beyond its array reads nothing past its match.  One
   within the array runs in parallel.
   { dg-parallel 18 } */

#include <assert.h>
#include <sys/mman.h>

enum
{
  BYTES = 1 << 20,
  COUNT = BYTES / sizeof (int)
};

static int __attribute__ ((noipa))
first_set (const int *values, int bound)
{
  int found = -1;
#pragma acc kernels
  for (int index = 0; index < bound; index++)
    if (values[index])
      {
        found = index;
        break;
      }
  return found;
}

int
main (void)
{
  int *values = mmap (0, 2 * (size_t)BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert (values != MAP_FAILED && !mprotect (values + COUNT, BYTES, PROT_NONE));
  values[COUNT - 1] = 1;
  assert (first_set (values, COUNT) == COUNT - 1);
  assert (first_set (values + COUNT - 2, COUNT) == 1);
#pragma acc data copyin(values[ : COUNT])
  assert (first_set (values + COUNT - 2, 1 << 30) == 1);
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
