/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on expressions as polynomials.  A result with too many terms, or
   with a coefficient beyond 64 bits, becomes one opaque atom.  */

#include "analysis/poly.h"

#include <stdlib.h>
#include <string.h>

enum
{
  MAX_TERMS = 96
};

/* A polynomial under construction.  */
struct sum
{
  int count;
  bool is_too_large;
  struct term terms[MAX_TERMS];
};

int64_t
integer_gcd (int64_t left, int64_t right)
{
  while (right)
    {
      int64_t remainder = left % right;
      left = right;
      right = remainder;
    }
  return llabs (left);
}

int64_t
integer_floor_divide (int64_t dividend, int64_t divisor)
{
  int64_t quotient = 0;
  expr_compute (EXPR_FLOOR_DIVIDE, dividend, divisor, &quotient);
  return quotient;
}

static int
monomial_degree (const struct expr *monomial)
{
  return monomial ? expr_node (monomial)->degree : 0;
}

int
monomial_atoms (const struct expr *monomial,
                const struct expr *atoms[POLY_MAX_DEGREE])
{
  int degree = monomial_degree (monomial);
  for (int index = degree - 1; index > 0; index--)
    {
      /* NOLINTNEXTLINE(clang-analyzer-core.*): a product has both operands.  */
      atoms[index] = monomial->operands[1];
      monomial = monomial->operands[0];
    }
  atoms[0] = monomial;
  return degree;
}

/* Graded lexicographic order, which division needs.  */
static int
monomial_compare (const struct expr *left, const struct expr *right)
{
  if (left == right)
    return 0;
  int gap = monomial_degree (right) - monomial_degree (left);
  if (gap || !left || !right)
    return gap;
  if (left->kind != EXPR_MULTIPLY)
    return expr_node (left)->serial - expr_node (right)->serial;
  int differing = left->operands[0] == right->operands[0];
  return monomial_compare (left->operands[differing],
                           right->operands[differing]);
}

static const struct expr *
monomial_times_atom (struct model *model, const struct expr *monomial,
                     const struct expr *atom)
{
  if (!monomial)
    return atom;
  bool is_chain = monomial->kind == EXPR_MULTIPLY;
  const struct expr *last = is_chain ? monomial->operands[1] : monomial;
  if (expr_node (last)->serial <= expr_node (atom)->serial)
    return expr_unfolded (model, EXPR_MULTIPLY, monomial, atom);
  return expr_unfolded (
      model, EXPR_MULTIPLY,
      is_chain ? monomial_times_atom (model, monomial->operands[0], atom)
               : atom,
      last);
}

bool
monomial_divide (struct model *model, const struct expr *monomial,
                 const struct expr *divisor, const struct expr **quotient)
{
  const struct expr *atoms[POLY_MAX_DEGREE];
  const struct expr *wanted[POLY_MAX_DEGREE];
  int degree = monomial_atoms (monomial, atoms);
  int wanted_count = monomial_atoms (divisor, wanted);
  int found = 0;
  int kept = 0;
  for (int index = 0; index < degree; index++)
    if (found < wanted_count && atoms[index] == wanted[found])
      found++;
    else
      atoms[kept++] = atoms[index];
  if (found < wanted_count)
    return false;
  *quotient = NULL;
  for (int index = 0; index < kept; index++)
    *quotient = monomial_times_atom (model, *quotient, atoms[index]);
  return true;
}

static void
sum_start (struct sum *sum)
{
  sum->count = 0;
  sum->is_too_large = false;
}

static void
sum_add (struct sum *sum, struct term term)
{
  int place = sum->count;
  while (place > 0
         && monomial_compare (sum->terms[place - 1].monomial, term.monomial)
                >= 0)
    place--;
  struct term *slot = &sum->terms[place];
  if (place < sum->count && slot->monomial == term.monomial)
    {
      sum->is_too_large |= __builtin_add_overflow (
          slot->coefficient, term.coefficient, &term.coefficient);
      memmove (slot, slot + 1, (--sum->count - place) * sizeof *slot);
    }
  if (term.coefficient == INT64_MIN || sum->count == MAX_TERMS)
    sum->is_too_large = true;
  else if (term.coefficient)
    {
      memmove (slot + 1, slot, (sum->count++ - place) * sizeof *slot);
      *slot = term;
    }
}

static void
sum_add_product (struct model *model, struct sum *sum, const struct poly *poly,
                 struct term factor)
{
  const struct expr *atoms[POLY_MAX_DEGREE];
  int degree = monomial_atoms (factor.monomial, atoms);
  for (int index = 0; index < poly->count && !sum->is_too_large; index++)
    {
      struct term term = poly->terms[index];
      if (__builtin_mul_overflow (term.coefficient, factor.coefficient,
                                  &term.coefficient)
          || monomial_degree (term.monomial) + degree > POLY_MAX_DEGREE)
        {
          sum->is_too_large = true;
          return;
        }
      for (int atom = 0; atom < degree; atom++)
        term.monomial = monomial_times_atom (model, term.monomial, atoms[atom]);
      sum_add (sum, term);
    }
}

static const struct expr *
spell_term (struct model *model, int64_t coefficient,
            const struct expr *monomial)
{
  if (!monomial)
    return expr_constant (model, coefficient);
  if (coefficient == 1)
    return monomial;
  return expr_unfolded (model, EXPR_MULTIPLY,
                        expr_constant (model, coefficient), monomial);
}

/* A positive term leads, so that the text reads "n - i" and not "-i + n".  */
static const struct expr *
spell_sum (struct model *model, const struct sum *sum)
{
  if (sum->count == 0)
    return expr_constant (model, 0);
  int first = 0;
  while (first < sum->count && sum->terms[first].coefficient < 0)
    first++;
  first %= sum->count;
  const struct expr *expr = spell_term (model, sum->terms[first].coefficient,
                                        sum->terms[first].monomial);
  for (int index = 0; index < sum->count; index++)
    if (index != first)
      {
        struct term term = sum->terms[index];
        expr = expr_unfolded (
            model, term.coefficient < 0 ? EXPR_SUBTRACT : EXPR_ADD, expr,
            spell_term (model, llabs (term.coefficient), term.monomial));
      }
  return expr;
}

static const struct expr *
sum_finish (struct model *model, const struct sum *sum)
{
  /* Most sums have been met before, and spelling takes a search a term.  */
  uint64_t hash = 0;
  for (int index = 0; index < sum->count; index++)
    hash = store_mix (store_mix (hash, sum->terms[index].coefficient),
                      (intptr_t)sum->terms[index].monomial);
  const intptr_t key[] = { TOPIC_SUM, (intptr_t)hash };
  const void **slot = store_slot (model, key, LENGTH (key));
  const struct poly *known = *slot;
  size_t bytes = sum->count * sizeof (struct term);
  if (known && known->count == sum->count
      && memcmp (known->terms, sum->terms, bytes) == 0)
    return known->expr;

  const struct expr *expr = spell_sum (model, sum);
  if (!expr_node (expr)->poly)
    {
      struct poly *poly = store_allocate (model, sizeof *poly + bytes);
      poly->expr = expr;
      poly->count = sum->count;
      memcpy (poly->terms, sum->terms, bytes);
      expr_node (expr)->poly = poly;
    }
  *slot = expr_node (expr)->poly;
  return expr;
}

const struct expr *
poly_term (struct model *model, struct term term)
{
  struct sum sum;
  sum_start (&sum);
  sum_add (&sum, term);
  return sum_finish (model, &sum);
}

/* Division by one never survives folding, so it can serve as the wrapper.  */
static const struct expr *
make_opaque (struct model *model, const struct expr *expr)
{
  expr = expr_unfolded (model, EXPR_DIVIDE, expr, expr_constant (model, 1));
  return poly_term (model, (struct term){ 1, expr });
}

bool
atom_is_opaque (const struct expr *atom)
{
  return atom->kind == EXPR_DIVIDE && expr_is (atom->operands[1], 1);
}

static const struct expr *
combine (struct model *model, enum expr_kind kind, const struct expr *left,
         const struct expr *right)
{
  const struct poly *first = poly_of (model, left);
  const struct poly *second = poly_of (model, right);
  struct sum sum;
  sum_start (&sum);
  if (kind == EXPR_MULTIPLY)
    for (int index = 0; index < second->count; index++)
      sum_add_product (model, &sum, first, second->terms[index]);
  else
    {
      sum.count = first->count;
      memcpy (sum.terms, first->terms, first->count * sizeof (struct term));
      sum_add_product (model, &sum, second,
                       (struct term){ kind == EXPR_ADD ? 1 : -1, NULL });
    }
  if (sum.is_too_large)
    return make_opaque (model,
                        expr_unfolded (model, kind, first->expr, second->expr));
  return sum_finish (model, &sum);
}

const struct expr *
poly_add (struct model *model, const struct expr *left,
          const struct expr *right)
{
  return combine (model, EXPR_ADD, left, right);
}

const struct expr *
poly_subtract (struct model *model, const struct expr *left,
               const struct expr *right)
{
  return combine (model, EXPR_SUBTRACT, left, right);
}

const struct expr *
poly_multiply (struct model *model, const struct expr *left,
               const struct expr *right)
{
  return combine (model, EXPR_MULTIPLY, left, right);
}

const struct expr *
poly_shift (struct model *model, const struct expr *expr, int64_t addend)
{
  return poly_add (model, expr, expr_constant (model, addend));
}

const struct expr *
poly_scale (struct model *model, const struct expr *expr, int64_t factor)
{
  return factor == 1
             ? expr_simplify (model, expr)
             : poly_multiply (model, expr, expr_constant (model, factor));
}

const struct expr *
poly_shrink (struct model *model, const struct expr *expr, int64_t divisor)
{
  const struct poly *poly = poly_of (model, expr);
  struct sum sum;
  sum_start (&sum);
  for (int index = 0; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      term.coefficient = integer_floor_divide (term.coefficient, divisor);
      sum_add (&sum, term);
    }
  return sum_finish (model, &sum);
}

/* The number of terms before the constant.  */
static int
symbolic_count (const struct poly *poly)
{
  return poly->count - (poly->count && !poly->terms[poly->count - 1].monomial);
}

int64_t
poly_constant (struct model *model, const struct expr *expr)
{
  const struct poly *poly = poly_of (model, expr);
  int count = symbolic_count (poly);
  return count < poly->count ? poly->terms[count].coefficient : 0;
}

bool
poly_distance (struct model *model, const struct expr *left,
               const struct expr *right, int64_t *distance)
{
  const struct poly *first = poly_of (model, left);
  const struct poly *second = poly_of (model, right);
  int count = symbolic_count (first);
  return count == symbolic_count (second)
         && memcmp (first->terms, second->terms, count * sizeof (struct term))
                == 0
         && expr_compute (EXPR_SUBTRACT, poly_constant (model, left),
                          poly_constant (model, right), distance);
}

static int64_t
leading_content (const struct poly *poly, int count)
{
  int64_t content = 0;
  for (int index = 0; index < count; index++)
    content = integer_gcd (content, poly->terms[index].coefficient);
  return content;
}

int64_t
poly_content (struct model *model, const struct expr *expr)
{
  const struct poly *poly = poly_of (model, expr);
  return leading_content (poly, poly->count);
}

const struct expr *
poly_primitive (struct model *model, const struct expr *expr, int64_t *factor)
{
  *factor = poly_content (model, expr);
  if (poly_of (model, expr)->terms[0].coefficient < 0)
    *factor = -*factor;
  return poly_shrink (model, expr, *factor);
}

const struct expr *
poly_varying (struct model *model, const struct expr *expr, int loop)
{
  const struct poly *poly = poly_of (model, expr);
  struct sum sum;
  sum_start (&sum);
  for (int index = 0; index < symbolic_count (poly); index++)
    if (expr_varies (model, poly->terms[index].monomial, loop))
      sum_add (&sum, poly->terms[index]);
  return sum_finish (model, &sum);
}

struct linear
poly_split (struct model *model, const struct expr *expr,
            const struct expr *atom)
{
  const struct poly *poly = poly_of (model, expr);
  struct sum slope;
  struct sum rest;
  sum_start (&slope);
  sum_start (&rest);
  for (int index = 0; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      bool divides
          = monomial_divide (model, term.monomial, atom, &term.monomial);
      sum_add (divides ? &slope : &rest, term);
    }
  const struct expr *slope_expr = sum_finish (model, &slope);
  return (struct linear){ slope_expr, sum_finish (model, &rest) };
}

bool
poly_has_factor (struct model *model, const struct expr *expr,
                 const struct expr *atom)
{
  const struct poly *poly = poly_of (model, expr);
  for (int index = 0; index < symbolic_count (poly); index++)
    {
      const struct expr *monomial = poly->terms[index].monomial;
      while (monomial->kind == EXPR_MULTIPLY && monomial->operands[1] != atom)
        monomial = monomial->operands[0];
      if (monomial->kind == EXPR_MULTIPLY || monomial == atom)
        return true;
    }
  return false;
}

const struct expr *
poly_replace (struct model *model, const struct expr *expr,
              const struct expr *atom, const struct expr *value)
{
  if (!poly_has_factor (model, expr, atom))
    return expr_simplify (model, expr);
  struct linear parts = poly_split (model, expr, atom);
  const struct expr *slope = poly_replace (model, parts.slope, atom, value);
  return poly_add (model, poly_multiply (model, slope, value), parts.rest);
}

/* The terms that LEFT and RIGHT both have.  */
static const struct expr *
common_terms (struct model *model, const struct expr *left,
              const struct expr *right)
{
  const struct poly *first = poly_of (model, left);
  const struct poly *second = poly_of (model, right);
  struct sum sum;
  sum_start (&sum);
  for (int index = 0; index < first->count; index++)
    for (int other = 0; other < second->count; other++)
      if (first->terms[index].monomial == second->terms[other].monomial
          && first->terms[index].coefficient
                 == second->terms[other].coefficient)
        sum_add (&sum, first->terms[index]);
  return sum_finish (model, &sum);
}

const struct expr *
poly_extreme (struct model *model, enum expr_kind kind, const struct expr *left,
              const struct expr *right)
{
  int64_t distance;
  if (poly_distance (model, left, right, &distance))
    return expr_simplify (model,
                          (distance > 0) == (kind == EXPR_MAX) ? left : right);
  const struct expr *common = common_terms (model, left, right);
  left = poly_subtract (model, left, common);
  right = poly_subtract (model, right, common);
  int64_t content = poly_content (model, left);
  content = integer_gcd (content, poly_content (model, right));
  left = poly_shrink (model, left, content);
  right = poly_shrink (model, right, content);
  return poly_add (
      model, common,
      poly_scale (model, expr_binary (model, kind, left, right), content));
}

const struct expr *
poly_at_most (struct model *model, const struct expr *left,
              const struct expr *right)
{
  const struct poly *gap = poly_of (model, poly_subtract (model, right, left));
  if (symbolic_count (gap) == 0)
    return expr_constant (model, gap->expr->value >= 0);
  gap = poly_of (model,
                 poly_shrink (model, gap->expr,
                              leading_content (gap, symbolic_count (gap))));
  struct sum sides[2];
  sum_start (&sides[0]);
  sum_start (&sides[1]);
  for (int index = 0; index < gap->count; index++)
    {
      struct term term = gap->terms[index];
      sum_add (&sides[term.coefficient > 0],
               (struct term){ llabs (term.coefficient), term.monomial });
    }
  left = sum_finish (model, &sides[0]);
  return expr_binary (model, EXPR_LESS_EQUAL, left,
                      sum_finish (model, &sides[1]));
}

/* An operation that is no sum or product, on simplified operands, if it can
   be done without; else null.  */
static const struct expr *
fold_operation (struct model *model, enum expr_kind kind,
                const struct expr *left, const struct expr *right)
{
  int64_t distance;
  if (kind == EXPR_DIVIDE || kind == EXPR_FLOOR_DIVIDE
      || kind == EXPR_REMAINDER)
    {
      if (right->kind != EXPR_CONSTANT || right->value == 0
          || poly_content (model, left) % right->value != 0)
        return NULL;
      return kind == EXPR_REMAINDER ? expr_constant (model, 0)
                                    : poly_shrink (model, left, right->value);
    }
  if (kind == EXPR_AND || kind == EXPR_OR
      || !poly_distance (model, left, right, &distance))
    return NULL;
  if (kind == EXPR_MIN || kind == EXPR_MAX)
    return poly_extreme (model, kind, left, right);
  expr_compute (kind, distance, 0, &distance);
  return expr_constant (model, distance);
}

static const struct expr *
simplify_operation (struct model *model, const struct expr *expr)
{
  const struct expr *first = expr_simplify (model, expr->operands[0]);
  const struct expr *second = expr_simplify (model, expr->operands[1]);
  if (expr->kind == EXPR_SELECT)
    return expr_select (model, first, second,
                        expr_simplify (model, expr->operands[2]));
  const struct expr *folded = fold_operation (model, expr->kind, first, second);
  if (folded)
    return folded;
  bool swaps = (expr->kind == EXPR_MIN || expr->kind == EXPR_MAX)
               && second->kind != EXPR_CONSTANT
               && (first->kind == EXPR_CONSTANT
                   || expr_node (first)->serial > expr_node (second)->serial);
  return expr_binary (model, expr->kind, swaps ? second : first,
                      swaps ? first : second);
}

static const struct expr *
simplify (struct model *model, const struct expr *expr)
{
  switch (expr->kind)
    {
    case EXPR_CONSTANT:
      if (expr->value == INT64_MIN)
        return make_opaque (model, expr);
      return poly_term (model, (struct term){ expr->value, NULL });
    case EXPR_SYMBOL:
    case EXPR_COUNTER:
      return poly_term (model, (struct term){ 1, expr });
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
      return combine (model, expr->kind, expr->operands[0], expr->operands[1]);
    default:
      {
        const struct expr *result = simplify_operation (model, expr);
        return result == expr ? poly_term (model, (struct term){ 1, expr })
                              : expr_simplify (model, result);
      }
    }
}

const struct poly *
poly_of (struct model *model, const struct expr *expr)
{
  if (!expr_node (expr)->poly)
    expr_node (expr)->poly = expr_node (simplify (model, expr))->poly;
  return expr_node (expr)->poly;
}

const struct expr *
expr_simplify (struct model *model, const struct expr *expr)
{
  return poly_of (model, expr)->expr;
}

const struct expr *
expr_stride (struct model *model, const struct expr *expr, int loop)
{
  if (loop == 0)
    return expr_varies (model, expr, 0) ? NULL : expr_constant (model, 0);
  struct linear parts = poly_split (model, expr, expr_counter (model, loop));
  if (expr_moves_with (model, parts.slope, loop)
      || expr_moves_with (model, parts.rest, loop))
    return NULL;
  return parts.slope;
}

int64_t
expr_lattice (struct model *model, const struct expr *expr, int64_t *step)
{
  const struct poly *poly = poly_of (model, expr);
  *step = leading_content (poly, symbolic_count (poly));
  return poly_constant (model, expr);
}
