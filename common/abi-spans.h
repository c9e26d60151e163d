/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The overlap test of a loop with many arrays.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_SPANS_H
#define ACCPLUG_COMMON_ABI_SPANS_H

#include <stdint.h>

enum accplug_span_trait
{
  ACCPLUG_SPAN_WRITTEN = 1,
  /* Two spans matter to each other only if they have both of these between
     them.  */
  ACCPLUG_SPAN_FIRST = 2,
  ACCPLUG_SPAN_SECOND = 4,
  /* From this bit up, 24 bits number its base, which may meet itself.  */
  ACCPLUG_SPAN_BASE_SHIFT = 8,
  /* From this bit up is a number that, unless it is 0, bases share if they are
     used element by element.  Those may be one and the same array.  */
  ACCPLUG_SPAN_TWIN_SHIFT = 32
};

/* The addresses [START, END) that a loop touches through the pointer BASE.  */
struct accplug_span
{
  int64_t start, end, base;
  uint64_t traits;
};

/* Whether no span that is written meets another.  This reorders SPANS.  */
uint64_t accplug_spans_are_apart (uint64_t count, struct accplug_span *spans);

#endif
