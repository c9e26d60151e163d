/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How gfortran describes an array.  */

#ifndef ACCPLUG_COMMON_DESCRIPTOR_H
#define ACCPLUG_COMMON_DESCRIPTOR_H

#include <limits.h>
#include <stddef.h>

/* As it has been since GCC 8.  */
struct descriptor
{
  char *data;
  ptrdiff_t offset;
  size_t element_bytes;
  int version;
  signed char rank, type;
  short attribute;
  ptrdiff_t span;
  struct
  {
    ptrdiff_t stride, lower, upper;
  } dimensions[];
};

/* What may be read of a descriptor, even of one that was never set.  */
#define DESCRIPTOR_BYTES                                                       \
  (sizeof (struct descriptor) + SCHAR_MAX * sizeof (ptrdiff_t[3]))

/* The bytes [*LOW, *HIGH) from ARRAY's data that hold all its elements, if a
   stride counts units of UNIT bytes and each has ELEMENT_BYTES.  */
static inline void
descriptor_bounds (const struct descriptor *array, ptrdiff_t unit,
                   ptrdiff_t element_bytes, ptrdiff_t *low, ptrdiff_t *high)
{
  *low = 0;
  *high = element_bytes;
  for (int index = 0; index < array->rank; index++)
    {
      ptrdiff_t steps
          = array->dimensions[index].upper - array->dimensions[index].lower;
      if (steps < 0)
        {
          *low = *high = 0;
          return;
        }
      ptrdiff_t distance = steps * array->dimensions[index].stride * unit;
      *(distance < 0 ? low : high) += distance;
    }
}

#endif
