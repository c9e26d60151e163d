/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Test many ranges for overlap, by sorting them.  */

#include "common/abi-spans.h"

#include <stdbool.h>
#include <stdlib.h>

static int
span_compare (const void *left, const void *right)
{
  int64_t first = ((const struct accplug_span *)left)->start;
  int64_t second = ((const struct accplug_span *)right)->start;
  return (first > second) - (first < second);
}

static bool
may_meet (const struct accplug_span *first, const struct accplug_span *second)
{
  const uint64_t conflict
      = ACCPLUG_SPAN_WRITTEN | ACCPLUG_SPAN_FIRST | ACCPLUG_SPAN_SECOND;
  uint64_t different = first->traits ^ second->traits;
  return ((first->traits | second->traits) & conflict) != conflict
         || !((uint32_t)different >> ACCPLUG_SPAN_BASE_SHIFT)
         || (first->traits >> ACCPLUG_SPAN_TWIN_SHIFT
             && !(different >> ACCPLUG_SPAN_TWIN_SHIFT)
             && first->base == second->base);
}

uint64_t
accplug_spans_are_apart (uint64_t count, struct accplug_span *spans)
{
  qsort (spans, count, sizeof *spans, span_compare);
  for (struct accplug_span *first = spans; first < spans + count; first++)
    for (struct accplug_span *second = first + 1;
         second < spans + count && second->start < first->end; second++)
      if (second->start < second->end && !may_meet (first, second))
        return false;
  return true;
}
