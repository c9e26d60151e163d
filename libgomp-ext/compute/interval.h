/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Arithmetic on sets of numbers.  A result holds every value that the
   operation can give, and perhaps more.  */

#ifndef ACCPLUG_COMPUTE_INTERVAL_H
#define ACCPLUG_COMPUTE_INTERVAL_H

#include "common/abi-extents.h"

#include <stdbool.h>

/* From LOW to HIGH.  Integers go by STEP, which is zero for just one; those of
   64 bits count as signed, whatever their type.  */
struct interval
{
  long double low, high;
  uint64_t step;
};

#define NO_VALUES ((struct interval){ 1, 0, 1 })

static inline bool
interval_is_empty (struct interval values)
{
  return values.low > values.high;
}

/* All the values of TERM's type.  */
struct interval interval_of_type (const struct accplug_term *term);

/* The COUNT values of TERM's type that lie STEP bytes apart from FIRST on.  */
struct interval interval_of_memory (const struct accplug_term *term,
                                    const char *first, uint64_t count,
                                    uint64_t step);

struct interval interval_hull (struct interval one, struct interval other);

/* TERM, a conversion or a later kind, whose left operand is the term FIRST.
   One with a single operand gets it twice.  */
struct interval interval_apply (const struct accplug_term *term,
                                const struct accplug_term *first,
                                struct interval left, struct interval right);

#endif
