/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Interval arithmetic, with a step for integers.  A long double holds every
   integer of 64 bits exactly.  */

#include "compute/interval.h"

#include <math.h>
#include <string.h>

/* Products below this are exact.  */
#define EXACT_LIMIT 0x1p63L

static uint64_t
common_step (uint64_t one, uint64_t other)
{
  return other ? common_step (other, one % other) : one;
}

/* Whether ONE may hold numbers that look negative here, but are huge.  */
static bool
looks_negative (const struct accplug_term *term, struct interval one)
{
  return term->type == 'u' && one.low < 0;
}

struct interval
interval_of_type (const struct accplug_term *term)
{
  if (term->type == 'f')
    return (struct interval){ -INFINITY, INFINITY, 1 };
  long double count = ldexpl (1, 8 * (int)term->bytes);
  long double low = term->type == 'u' && term->bytes < 8 ? 0 : -count / 2;
  return (struct interval){ low, low + count - 1, 1 };
}

static struct interval
interval_of_reals (const struct accplug_term *term, const char *first,
                   uint64_t count, uint64_t step)
{
  double low = INFINITY, high = -INFINITY;
  for (; count--; first += step)
    {
      float narrow;
      double value;
      if (term->bytes == sizeof narrow)
        value = *(float *)memcpy (&narrow, first, sizeof narrow);
      else
        memcpy (&value, first, sizeof value);
      if (isnan (value))
        return interval_of_type (term);
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
  return (struct interval){ low, high, 1 };
}

static int64_t
integer_at (const char *place, uint64_t bytes, bool is_signed)
{
  union
  {
    int16_t two;
    int32_t four;
    int64_t eight;
  } bits;
  switch (bytes)
    {
    case 1:
      return is_signed ? (int64_t)(int8_t)*place : (uint8_t)*place;
    case 2:
      memcpy (&bits, place, 2);
      return is_signed ? bits.two : (uint16_t)bits.two;
    case 4:
      memcpy (&bits, place, 4);
      return is_signed ? (int64_t)bits.four : (int64_t)(uint32_t)bits.four;
    default:
      memcpy (&bits, place, 8);
      return bits.eight;
    }
}

struct interval
interval_of_memory (const struct accplug_term *term, const char *first,
                    uint64_t count, uint64_t step)
{
  if (term->type == 'f')
    return interval_of_reals (term, first, count, step);
  int64_t low = INT64_MAX, high = INT64_MIN;
  for (; count--; first += step)
    {
      int64_t value = integer_at (first, term->bytes, term->type != 'u');
      low = value < low ? value : low;
      high = value > high ? value : high;
    }
  return (struct interval){ low, high, low != high };
}

struct interval
interval_hull (struct interval one, struct interval other)
{
  if (interval_is_empty (one) || interval_is_empty (other))
    return interval_is_empty (one) ? other : one;
  long double gap = fabsl (one.low - other.low);
  return (struct interval){
    fminl (one.low, other.low), fmaxl (one.high, other.high),
    gap < EXACT_LIMIT
        ? common_step (common_step (one.step, other.step), (uint64_t)gap)
        : 1
  };
}

/* ONE, an exact result, as TERM's type holds it.  */
static struct interval
fit (const struct accplug_term *term, struct interval one)
{
  struct interval all = interval_of_type (term);
  if (!(fabsl (one.low) < EXACT_LIMIT && fabsl (one.high) < EXACT_LIMIT))
    return all;
  if (term->type == 'f')
    {
      /* This is far more than any rounding, fused or approximate.  */
      long double error = term->bytes == sizeof (float) ? 1e-5L : 1e-13L;
      return (struct interval){ one.low - fabsl (one.low) * error - 1e-37L,
                                one.high + fabsl (one.high) * error + 1e-37L,
                                1 };
    }
  if (term->bytes == 8)
    return one;
  long double count = all.high - all.low + 1;
  long double turns = floorl ((one.low - all.low) / count) * count;
  one.low -= turns;
  one.high -= turns;
  return one.high <= all.high ? one : all;
}

static struct interval
between (long double one, long double two, long double three, long double four)
{
  return (struct interval){ fminl (fminl (one, two), fminl (three, four)),
                            fmaxl (fmaxl (one, two), fmaxl (three, four)), 1 };
}

static struct interval
multiply (struct interval left, struct interval right)
{
  struct interval result
      = between (left.low * right.low, left.low * right.high,
                 left.high * right.low, left.high * right.high);
  long double steps[]
      = { fabsl (left.low) * right.step, fabsl (right.low) * left.step,
          (long double)left.step * right.step };
  result.step = 0;
  for (int index = 0; index < 3; index++)
    result.step = common_step (
        result.step, steps[index] < EXACT_LIMIT ? (uint64_t)steps[index] : 1);
  return result;
}

static struct interval
divide (const struct accplug_term *term, struct interval left,
        struct interval right)
{
  if ((right.low <= 0 && right.high >= 0) || looks_negative (term, left)
      || looks_negative (term, right))
    return interval_of_type (term);
  struct interval result
      = between (left.low / right.low, left.low / right.high,
                 left.high / right.low, left.high / right.high);
  if (term->type != 'f')
    result = (struct interval){ floorl (result.low), truncl (result.high), 1 };
  return fit (term, result);
}

static struct interval
take_remainder (const struct accplug_term *term, struct interval left,
                struct interval right)
{
  long double most = fmaxl (fabsl (right.low), fabsl (right.high)) - 1;
  if (looks_negative (term, right))
    return interval_of_type (term);
  if (looks_negative (term, left))
    return (struct interval){ 0, most, 1 };
  return (struct interval){ fmaxl (fminl (left.low, 0), -most),
                            fminl (fmaxl (left.high, 0), most), 1 };
}

/* The integers of ONE from LOW to HIGH.  */
static struct interval
cut (struct interval one, long double low, long double high)
{
  long double step = one.step ? one.step : 1;
  if (one.high - one.low >= EXACT_LIMIT)
    return (struct interval){ fmaxl (one.low, low), fminl (one.high, high), 1 };
  if (low > one.low)
    one.low += ceill ((low - one.low) / step) * step;
  if (high < one.high)
    one.high -= ceill ((one.high - high) / step) * step;
  return one;
}

static struct interval
select_by_order (const struct accplug_term *term, struct interval left,
                 struct interval right)
{
  bool is_upper = term->kind <= ACCPLUG_TERM_AT_MOST;
  if (looks_negative (term, right)
      || (!is_upper && looks_negative (term, left)))
    return left;
  if (is_upper)
    return cut (left, term->type == 'u' ? 0 : left.low,
                right.high - (term->kind == ACCPLUG_TERM_BELOW));
  return cut (left, right.low + (term->kind == ACCPLUG_TERM_ABOVE), left.high);
}

static struct interval
go_onwards (const struct accplug_term *term, struct interval left,
            struct interval right)
{
  struct interval all = interval_of_type (term);
  return (struct interval){ right.low < 0 ? all.low : left.low,
                            right.high > 0 ? all.high : left.high, 1 };
}

struct interval
interval_apply (const struct accplug_term *term,
                const struct accplug_term *first, struct interval left,
                struct interval right)
{
  if (term->kind == ACCPLUG_TERM_EITHER)
    return interval_hull (left, right);
  if (interval_is_empty (left) || interval_is_empty (right))
    return NO_VALUES;
  if (term->kind == ACCPLUG_TERM_WHEN)
    return left;
  /* Only these may stand for a NaN.  */
  if (isinf (left.low) || isinf (left.high) || isinf (right.low)
      || isinf (right.high))
    return interval_of_type (term);
  uint64_t step = common_step (left.step, right.step);
  switch (term->kind)
    {
    case ACCPLUG_TERM_CONVERT:
      if (term->type == 'f' && looks_negative (first, left))
        return interval_of_type (term);
      if (term->type != 'f' && first->type == 'f')
        {
          /* What does not fit is undefined, and does not wrap.  */
          struct interval all = interval_of_type (term);
          return left.low < all.low || left.high > all.high
                     ? all
                     : (struct interval){ truncl (left.low), truncl (left.high),
                                          1 };
        }
      return fit (term, left);
    case ACCPLUG_TERM_ROUND:
      return (struct interval){ floorl (left.low), ceill (left.high), 1 };
    case ACCPLUG_TERM_COUNTER:
      return (struct interval){ 0, left.high - 1, left.high > 1 };
    case ACCPLUG_TERM_ONWARDS:
      return go_onwards (term, left, right);
    case ACCPLUG_TERM_ADD:
      return fit (term, (struct interval){ left.low + right.low,
                                           left.high + right.high, step });
    case ACCPLUG_TERM_SUBTRACT:
      return fit (term, (struct interval){ left.low - right.high,
                                           left.high - right.low, step });
    case ACCPLUG_TERM_MULTIPLY:
      return fit (term, multiply (left, right));
    case ACCPLUG_TERM_DIVIDE:
      return divide (term, left, right);
    case ACCPLUG_TERM_REMAINDER:
      return take_remainder (term, left, right);
    case ACCPLUG_TERM_AND:
      if (left.low < 0 && right.low < 0)
        return interval_of_type (term);
      return (struct interval){ 0,
                                fminl (left.low < 0 ? INFINITY : left.high,
                                       right.low < 0 ? INFINITY : right.high),
                                1 };
    case ACCPLUG_TERM_MIN:
    case ACCPLUG_TERM_MAX:
      if (looks_negative (term, left) || looks_negative (term, right))
        return interval_hull (left, right);
      return term->kind == ACCPLUG_TERM_MIN
                 ? (struct interval){ fminl (left.low, right.low),
                                      fminl (left.high, right.high), 1 }
                 : (struct interval){ fmaxl (left.low, right.low),
                                      fmaxl (left.high, right.high), 1 };
    case ACCPLUG_TERM_OTHER_THAN:
      return right.low < right.high
                 ? left
                 : cut (left, left.low + (left.low == right.low),
                        left.high - (left.high == right.low));
    default:
      return select_by_order (term, left, right);
    }
}
