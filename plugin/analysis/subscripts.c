/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Delinearise: the strides are the coefficients of what varies, and the rest of
   an offset is shared out among them by polynomial division.  */

#include "analysis/subscripts.h"

#include <stdlib.h>

enum
{
  MAX_PARTS = 40,
  MAX_DIVISIONS = 64,
  SIDE_NEITHER = -1
};

/* COEFFICIENT * MONOMIAL in the offset on SIDE.  */
struct part
{
  const struct expr *monomial, *coefficient;
  int side;
};

struct parts
{
  int count;
  struct part items[MAX_PARTS];
};

static struct term
leading_term (struct model *model, const struct expr *expr)
{
  return poly_of (model, expr)->terms[0];
}

static int
term_degree (struct term term)
{
  return term.monomial ? expr_node (term.monomial)->degree : 0;
}

static bool
term_divide (struct model *model, struct term term, struct term divisor,
             struct term *quotient)
{
  quotient->coefficient = term.coefficient / divisor.coefficient;
  return term.coefficient % divisor.coefficient == 0
         && monomial_divide (model, term.monomial, divisor.monomial,
                             &quotient->monomial);
}

bool
stride_is_below (struct model *model, const struct expr *small,
                 const struct expr *large)
{
  struct term first = leading_term (model, small);
  struct term second = leading_term (model, large);
  const struct expr *quotient;
  return monomial_divide (model, second.monomial, first.monomial, &quotient)
         && (quotient || first.coefficient < second.coefficient);
}

static struct dimension *
add_dimension (struct model *model, struct subscripts *subscripts,
               const struct expr *stride)
{
  if (subscripts->count == MAX_DIMENSIONS)
    return NULL;
  const struct expr *zero = expr_constant (model, 0);
  struct dimension *dimension = &subscripts->dimensions[subscripts->count++];
  *dimension = (struct dimension){ stride, { zero, zero }, zero };
  return dimension;
}

/* Group the terms of EXPR by their factors that vary in LOOP.  With no side,
   those factors are the counters.  */
static bool
collect_parts (struct model *model, struct parts *parts,
               const struct expr *expr, int side, int loop)
{
  const struct poly *poly = poly_of (model, expr);
  for (int index = 0; index < poly->count; index++)
    {
      const struct expr *atoms[POLY_MAX_DEGREE];
      int degree = monomial_atoms (poly->terms[index].monomial, atoms);
      struct part part
          = { expr_constant (model, 1),
              expr_constant (model, poly->terms[index].coefficient), side };
      for (int atom = 0; atom < degree; atom++)
        if (side == SIDE_NEITHER ? atoms[atom]->kind == EXPR_COUNTER
                                 : expr_varies (model, atoms[atom], loop))
          part.monomial = poly_multiply (model, part.monomial, atoms[atom]);
        else
          part.coefficient
              = poly_multiply (model, part.coefficient, atoms[atom]);
      if (expr_is (part.monomial, 1))
        continue;

      struct part *same = parts->items;
      while (same < parts->items + parts->count
             && (same->monomial != part.monomial || same->side != side))
        same++;
      if (same < parts->items + parts->count)
        same->coefficient
            = poly_add (model, same->coefficient, part.coefficient);
      else if (parts->count == MAX_PARTS)
        return false;
      else
        parts->items[parts->count++] = part;
    }
  return true;
}

/* Simple coefficients make the strides that the others are sums of.  */
static void
sort_parts (struct model *model, struct parts *parts)
{
  for (int index = 1; index < parts->count; index++)
    {
      struct part part = parts->items[index];
      int terms = poly_of (model, part.coefficient)->count;
      int place = index;
      for (; place > 0
             && poly_of (model, parts->items[place - 1].coefficient)->count
                    > terms;
           place--)
        parts->items[place] = parts->items[place - 1];
      parts->items[place] = part;
    }
}

/* Write PART's coefficient as a sum of whole multiples of strides, adding a
   stride for what is left.  */
static bool
place_part (struct model *model, struct subscripts *subscripts,
            struct part part)
{
  const struct expr *left = part.coefficient;
  for (int step = 0; step < MAX_DIVISIONS && !expr_is (left, 0); step++)
    {
      struct term lead = leading_term (model, left);
      struct term multiple = { 0, NULL };
      struct dimension *found = NULL;
      for (int index = 0; index < subscripts->count && !found; index++)
        if (term_divide (
                model, lead,
                leading_term (model, subscripts->dimensions[index].stride),
                &multiple)
            && !multiple.monomial)
          found = &subscripts->dimensions[index];
      if (!found)
        found = add_dimension (
            model, subscripts,
            poly_primitive (model, left, &multiple.coefficient));
      if (!found)
        return false;
      left = poly_subtract (
          model, left, poly_scale (model, found->stride, multiple.coefficient));
      if (part.side != SIDE_NEITHER)
        found->moving[part.side] = poly_add (
            model, found->moving[part.side],
            poly_scale (model, part.monomial, multiple.coefficient));
    }
  return expr_is (left, 0);
}

/* Give each term of FIXED to the largest stride that divides it.  */
static void
place_fixed (struct model *model, struct subscripts *subscripts,
             const struct expr *fixed)
{
  struct dimension *bytes = &subscripts->dimensions[0];
  for (int step = 0; step < MAX_DIVISIONS && !expr_is (fixed, 0); step++)
    {
      struct term lead = leading_term (model, fixed);
      struct term best = lead;
      struct dimension *found = bytes;
      for (int index = 1; index < subscripts->count; index++)
        {
          struct dimension *dimension = &subscripts->dimensions[index];
          struct term quotient;
          if (term_divide (model, lead, leading_term (model, dimension->stride),
                           &quotient)
              && term_degree (quotient) < term_degree (best))
            {
              best = quotient;
              found = dimension;
            }
        }
      const struct expr *share = poly_term (model, best);
      found->fixed = poly_add (model, found->fixed, share);
      fixed = poly_subtract (model, fixed,
                             poly_multiply (model, share, found->stride));
    }
  bytes->fixed = poly_add (model, bytes->fixed, fixed);
}

static bool
sorts_before (struct model *model, const struct expr *left,
              const struct expr *right)
{
  struct term first = leading_term (model, left);
  struct term second = leading_term (model, right);
  if (first.monomial == second.monomial)
    return first.coefficient < second.coefficient;
  if (term_degree (first) != term_degree (second))
    return term_degree (first) < term_degree (second);
  return expr_node (first.monomial)->serial
         < expr_node (second.monomial)->serial;
}

static void
sort_dimensions (struct model *model, struct subscripts *subscripts)
{
  struct dimension *all = subscripts->dimensions;
  for (int index = 2; index < subscripts->count; index++)
    {
      struct dimension dimension = all[index];
      int place = index;
      for (; place > 1
             && sorts_before (model, dimension.stride, all[place - 1].stride);
           place--)
        all[place] = all[place - 1];
      all[place] = dimension;
    }
}

/* Drop the empty dimensions, move common factors into strides, and sort.  */
static void
tidy (struct model *model, struct subscripts *subscripts)
{
  struct dimension *all = subscripts->dimensions;
  int kept = 1;
  for (int index = 1; index < subscripts->count; index++)
    {
      struct dimension dimension = all[index];
      const struct expr **parts[]
          = { &dimension.moving[0], &dimension.moving[1], &dimension.fixed };
      int64_t content = 0;
      for (size_t part = 0; part < LENGTH (parts); part++)
        content = integer_gcd (content, poly_content (model, *parts[part]));
      if (content == 0)
        continue;
      for (size_t part = 0; part < LENGTH (parts); part++)
        *parts[part] = poly_shrink (model, *parts[part], content);
      dimension.stride = poly_scale (model, dimension.stride, content);

      all[kept++] = dimension;
    }
  subscripts->count = kept;
  sort_dimensions (model, subscripts);
}

bool
subscripts_recover (struct model *model, struct dimension bytes,
                    const int loops[2], struct subscripts *result)
{
  struct parts parts;
  parts.count = 0;
  if (!collect_parts (model, &parts, bytes.moving[0], 0, loops[0])
      || !collect_parts (model, &parts, bytes.moving[1], 1, loops[1])
      || !collect_parts (model, &parts, bytes.fixed, SIDE_NEITHER, 0))
    return false;
  sort_parts (model, &parts);

  result->count = 0;
  add_dimension (model, result, bytes.stride);
  for (int index = 0; index < parts.count; index++)
    if (!place_part (model, result, parts.items[index]))
      return false;
  place_fixed (model, result, bytes.fixed);
  tidy (model, result);
  return true;
}

/* The largest step in DIMENSION, if one access has a smaller one too or, under
   SPLIT_DISTANCE, if the distance is not a number; else zero.  */
static int64_t
row_length (struct model *model, const struct dimension *dimension,
            unsigned how)
{
  int64_t row = 0;
  for (int side = 0; side < 2; side++)
    {
      const struct poly *poly = poly_of (model, dimension->moving[side]);
      int64_t least = INT64_MAX;
      int64_t most = 0;
      for (int index = 0; index < poly->count; index++)
        {
          int64_t step = llabs (poly->terms[index].coefficient);
          least = step < least ? step : least;
          most = step > most ? step : most;
        }
      bool has_less = least < most
                      || ((how & SPLIT_DISTANCE)
                          && poly_content (model, dimension->fixed) < most
                          && dimension->fixed->kind != EXPR_CONSTANT);
      int64_t length = most;
      for (int index = 0; index < poly->count && (how & SPLIT_DIAGONAL);
           index++)
        {
          int64_t step = llabs (poly->terms[index].coefficient);
          if (step > least && step > most / 2 && step < length)
            length = step;
        }
      if (has_less && length > row)
        row = length;
    }
  return row;
}

/* Take the whole rows out of *EXPR, and return their number.  */
static const struct expr *
take_rows (struct model *model, const struct expr **expr, int64_t row,
           bool to_nearest)
{
  const struct poly *poly = poly_of (model, *expr);
  const struct expr *rows = expr_constant (model, 0);
  for (int index = 0; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      int64_t spare = term.coefficient % row;
      term.coefficient /= row;
      if (to_nearest && !term.monomial && llabs (spare) > row / 2)
        term.coefficient += spare > 0 ? 1 : -1;
      rows = poly_add (model, rows, poly_term (model, term));
    }
  *expr = poly_subtract (model, *expr, poly_scale (model, rows, row));
  return rows;
}

bool
subscripts_split (struct model *model, struct subscripts *subscripts,
                  unsigned how)
{
  int count = subscripts->count;
  for (int index = 0; index < count; index++)
    {
      struct dimension *inner = &subscripts->dimensions[index];
      int64_t row;
      while ((row = row_length (model, inner, how)) != 0)
        {
          struct dimension *outer = add_dimension (
              model, subscripts, poly_scale (model, inner->stride, row));
          if (!outer)
            return false;
          for (int side = 0; side < 2; side++)
            outer->moving[side]
                = take_rows (model, &inner->moving[side], row, false);
          outer->fixed
              = take_rows (model, &inner->fixed, row, how & SPLIT_NEAREST);
        }
    }
  bool has_split = subscripts->count > count;
  tidy (model, subscripts);
  return has_split;
}

bool
subscripts_lift_distance (struct model *model, struct subscripts *subscripts,
                          int64_t element)
{
  struct dimension *bytes = &subscripts->dimensions[0];
  const struct expr *number
      = expr_constant (model, poly_constant (model, bytes->fixed));
  const struct expr *distance = poly_subtract (model, bytes->fixed, number);
  if (expr_is (distance, 0))
    return false;
  int64_t factor;
  const struct expr *stride = poly_primitive (model, distance, &factor);
  /* Planes 1 and 3 then share their stride with planes 1 and 2.  */
  int64_t unit = poly_of (model, stride)->count == 1
                     ? integer_gcd (factor, element)
                     : llabs (factor);
  struct dimension *lifted
      = add_dimension (model, subscripts, poly_scale (model, stride, unit));
  if (!lifted)
    return false;
  lifted->fixed = expr_constant (model, factor / unit);
  bytes->fixed = number;
  sort_dimensions (model, subscripts);
  return true;
}
