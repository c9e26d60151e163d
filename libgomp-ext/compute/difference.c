/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Compare values.  Integers must be equal.  Floating-point numbers may differ
   by the tolerance, times their own size or their array's mean size:
   reductions, fused operations and maths libraries round differently on each
   side.  */

#include "compute/difference.h"
#include "support/settings.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FLOAT_TOLERANCE 1e-3
#define DOUBLE_TOLERANCE 1e-9

static double
tolerance (size_t bytes)
{
  if (settings.tolerance >= 0)
    return settings.tolerance;
  return bytes == sizeof (float) ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
}

static double
load_real (const char *place, size_t bytes)
{
  float narrow;
  double wide;
  memcpy (bytes == sizeof narrow ? (void *)&narrow : (void *)&wide, place,
          bytes);
  return bytes == sizeof narrow ? narrow : wide;
}

static bool
reals_agree (const char *one, const char *other, size_t bytes, double scale)
{
  double left = load_real (one, bytes);
  double right = load_real (other, bytes);
  if (!isfinite (left) || !isfinite (right))
    return left == right || (isnan (left) && isnan (right));
  return fabs (left - right)
         <= tolerance (bytes) * (fabs (right) > scale ? fabs (right) : scale);
}

/* Small integers, read as floating-point numbers, are tiny.  */
static bool
agree_if_reals (const char *one, const char *other, size_t bytes)
{
  return memcmp (one, other, bytes) == 0
         || (fabs (load_real (other, bytes)) > 1e-30
             && reals_agree (one, other, bytes, 0));
}

/* A word of a structure may be a pointer, a double or two floats.  */
static bool
words_agree (const char *actual, const char *expected, struct device *device)
{
  void *pointer;
  memcpy (&pointer, actual, sizeof pointer);
  return agree_if_reals (actual, expected, sizeof (double))
         || (agree_if_reals (actual, expected, sizeof (float))
             && agree_if_reals (actual + sizeof (float),
                                expected + sizeof (float), sizeof (float)))
         || (device && device_owns (device, pointer));
}

static double
mean_size (const struct outcomes *outcomes, size_t unit)
{
  double sum = 0;
  double count = 0;
  for (size_t offset = 0; offset + unit <= outcomes->bytes; offset += unit)
    if (memcmp (outcomes->expected + offset, outcomes->expected_before + offset,
                unit)
            != 0
        && isfinite (load_real (outcomes->expected + offset, unit)))
      {
        sum += fabs (load_real (outcomes->expected + offset, unit));
        count++;
      }
  return count > 0 ? sum / count : 0;
}

static void
print_value (char text[40], const char *place, size_t bytes, uint64_t kind)
{
  uint64_t bits = 0;
  memcpy (&bits, place, bytes);
  unsigned unused_bits = 64 - 8 * bytes;
  if (kind == 'f')
    snprintf (text, 40, "%.*g", bytes == sizeof (float) ? 9 : 17,
              load_real (place, bytes));
  else if (kind == 'i')
    snprintf (text, 40, "%ld", (int64_t)(bits << unused_bits) >> unused_bits);
  else
    snprintf (text, 40, kind ? "%lu" : "%#lx", bits);
}

bool
find_difference (const struct outcomes *outcomes, struct difference *first)
{
  uint64_t kind = outcomes->element_kind;
  size_t unit = outcomes->element_bytes;
  if (!kind || !unit || unit > sizeof (uint64_t)
      || (kind == 'f' && unit != sizeof (float) && unit != sizeof (double)))
    {
      kind = 0;
      unit = sizeof (uint64_t);
    }
  double scale = kind == 'f' ? mean_size (outcomes, unit) : 0;
  for (size_t offset = 0; offset < outcomes->bytes; offset += unit)
    {
      size_t bytes
          = outcomes->bytes - offset < unit ? outcomes->bytes - offset : unit;
      char actual[sizeof (uint64_t)] = { 0 };
      char expected[sizeof (uint64_t)] = { 0 };
      memcpy (actual, outcomes->actual + offset, bytes);
      memcpy (expected, outcomes->expected + offset, bytes);
      if (memcmp (actual, expected, bytes) == 0
          || (memcmp (actual, outcomes->actual_before + offset, bytes) == 0
              && memcmp (expected, outcomes->expected_before + offset, bytes)
                     == 0)
          || (kind == 'f' && reals_agree (actual, expected, unit, scale))
          || (!kind && words_agree (actual, expected, outcomes->device)))
        continue;
      first->offset = offset;
      first->tolerance = kind == 'i' || kind == 'u' ? 0 : tolerance (unit);
      print_value (first->actual, actual, unit, kind);
      print_value (first->expected, expected, unit, kind);
      return true;
    }
  return false;
}
