/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep conjunctions of polynomial inequalities, and prove others from them by
   a short search.  Most questions end here and never reach isl.  */

#include "analysis/facts.h"

#include <stdlib.h>

enum
{
  PROOF_DEPTH = 4,
  PROOF_STEPS = 24,
  /* How far to look into nested atoms and tests.  */
  NESTING_DEPTH = 6
};

/* A bound made from a larger number could overflow when it is evaluated.  */
static const int64_t largest_coefficient = (int64_t)1 << 48;
static const int64_t no_floor = INT64_MIN;
static const struct facts no_facts;

static const struct expr *
loop_domain (struct model *model, int inner, int outer)
{
  if (inner <= 0 || inner < outer)
    return expr_constant (model, 1);
  const struct expr *count = model->loops[inner].count;
  const struct expr *domain
      = loop_domain (model, model->loops[inner].parent, outer);
  if (!count)
    return domain;
  /* The second test implies the first, which proofs find more easily.  */
  domain = expr_and (
      model, domain,
      expr_binary (model, EXPR_LESS, expr_constant (model, 0), count));
  return expr_and (
      model, domain,
      expr_binary (model, EXPR_LESS, expr_counter (model, inner), count));
}

const struct expr *
access_domain (struct model *model, const struct model_access *access, int loop)
{
  const intptr_t key[]
      = { TOPIC_DOMAIN, access->loop, loop, (intptr_t)access->condition,
          (intptr_t)access->bytes };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (*slot)
    return *slot;

  const struct expr *domain = loop_domain (model, access->loop, loop);
  if (access->condition)
    domain = expr_and (model, domain, access->condition);
  if (access->bytes)
    domain = expr_and (model, domain,
                       expr_binary (model, EXPR_LESS, expr_constant (model, 0),
                                    access->bytes));
  *slot = domain;
  return domain;
}

bool
access_is_certain (const struct model *model, const struct model_access *access,
                   int loop)
{
  for (int inner = access->loop; inner > 0 && inner >= loop;
       inner = model->loops[inner].parent)
    if (!model->loops[inner].count)
      return false;
  return access->is_certain;
}

static int64_t expr_floor (struct model *model, const struct facts *facts,
                           const struct expr *expr, int depth);

/* A number that ATOM is never below, by its own nature.  */
static int64_t
natural_floor (struct model *model, const struct facts *facts,
               const struct expr *atom, int depth)
{
  if (atom->kind == EXPR_COUNTER || expr_is_test (atom))
    return 0;
  if (atom->kind == EXPR_SYMBOL || atom_is_opaque (atom) || depth == 0)
    return no_floor;

  const struct expr *const *operands
      = atom->operands + (atom->kind == EXPR_SELECT);
  int64_t first = expr_floor (model, facts, operands[0], depth - 1);
  int64_t second = expr_floor (model, facts, operands[1], depth - 1);
  switch (atom->kind)
    {
    case EXPR_MAX:
      if (expr_is (poly_add (model, operands[0], operands[1]), 0))
        return 0;
      return first > second ? first : second;
    case EXPR_MIN:
    case EXPR_SELECT:
      return first < second ? first : second;
    case EXPR_REMAINDER:
      return first >= 0 ? 0 : no_floor;
    default:
      return first >= 0 && second >= 0 ? 0 : no_floor;
    }
}

const struct expr *
atom_natural_floor (struct model *model, const struct expr *atom)
{
  int64_t floor = natural_floor (model, &no_facts, atom, NESTING_DEPTH);
  return floor == no_floor ? NULL : expr_constant (model, floor);
}

static int64_t
atom_floor (struct model *model, const struct facts *facts,
            const struct expr *atom, int depth)
{
  int64_t floor = natural_floor (model, facts, atom, depth);
  int64_t distance;
  for (int index = 0; index < facts->count; index++)
    if (poly_distance (model, atom, facts->items[index], &distance)
        && distance > floor)
      floor = distance;
  return floor;
}

static int64_t
term_floor (struct model *model, const struct facts *facts, struct term term,
            int depth)
{
  const struct expr *atoms[POLY_MAX_DEGREE];
  int degree = monomial_atoms (term.monomial, atoms);
  int64_t floor = term.coefficient;
  for (int index = 0; index < degree; index++)
    {
      if (term.coefficient < 0)
        return no_floor;
      int64_t factor = atom_floor (model, facts, atoms[index], depth);
      if (factor == no_floor || (factor < 0 && degree > 1)
          || __builtin_mul_overflow (floor, factor, &floor))
        return no_floor;
    }
  return floor;
}

static int64_t
expr_floor (struct model *model, const struct facts *facts,
            const struct expr *expr, int depth)
{
  const struct poly *poly = poly_of (model, expr);
  int64_t total = 0;
  for (int index = 0; index < poly->count; index++)
    {
      int64_t floor = term_floor (model, facts, poly->terms[index], depth);
      if (floor == no_floor || __builtin_add_overflow (total, floor, &total))
        return no_floor;
    }
  return total;
}

static bool
is_plainly_natural (struct model *model, const struct facts *facts,
                    const struct expr *expr)
{
  return expr_floor (model, facts, expr, NESTING_DEPTH) >= 0;
}

struct proof
{
  struct model *model;
  const struct facts *facts;
  int steps;
};

static bool prove (struct proof *proof, const struct expr *goal, int depth);

/* Take from GOAL a multiple of FACT that cancels TERM.  */
static bool
prove_by_fact (struct proof *proof, const struct expr *goal, struct term term,
               const struct expr *fact, int depth)
{
  struct model *model = proof->model;
  const struct poly *poly = poly_of (model, fact);
  for (int index = 0; index < poly->count; index++)
    {
      struct term known = poly->terms[index];
      struct term factor = { llabs (term.coefficient), NULL };
      if (!known.monomial || (known.coefficient < 0) != (term.coefficient < 0)
          || !monomial_divide (model, term.monomial, known.monomial,
                               &factor.monomial)
          || term_floor (model, proof->facts, factor, NESTING_DEPTH) < 0)
        continue;
      const struct expr *scaled
          = poly_scale (model, goal, llabs (known.coefficient));
      const struct expr *spent
          = poly_multiply (model, fact, poly_term (model, factor));
      if (prove (proof, poly_subtract (model, scaled, spent), depth))
        return true;
    }
  return false;
}

/* Put each value that ATOM can take into GOAL.  */
static bool
prove_by_cases (struct proof *proof, const struct expr *goal,
                const struct expr *atom, int depth)
{
  struct model *model = proof->model;
  if (atom->kind != EXPR_MIN && atom->kind != EXPR_MAX
      && atom->kind != EXPR_SELECT)
    return false;
  const struct expr *const *values
      = atom->operands + (atom->kind == EXPR_SELECT);
  const struct expr *slope = poly_split (model, goal, atom).slope;
  bool one_is_enough
      = atom->kind != EXPR_SELECT && !poly_has_factor (model, slope, atom)
        && is_plainly_natural (
            model, proof->facts,
            poly_scale (model, slope, atom->kind == EXPR_MAX ? 1 : -1));
  bool first
      = prove (proof, poly_replace (model, goal, atom, values[0]), depth);
  if (first == one_is_enough)
    return first;
  return prove (proof, poly_replace (model, goal, atom, values[1]), depth);
}

static bool
prove_without_term (struct proof *proof, const struct expr *goal,
                    struct term term, int depth)
{
  for (int index = 0; index < proof->facts->count; index++)
    if (prove_by_fact (proof, goal, term, proof->facts->items[index], depth))
      return true;
  const struct expr *atoms[POLY_MAX_DEGREE];
  int degree = monomial_atoms (term.monomial, atoms);
  for (int index = 0; index < degree; index++)
    if (prove_by_cases (proof, goal, atoms[index], depth))
      return true;
  return false;
}

static bool
prove (struct proof *proof, const struct expr *goal, int depth)
{
  struct model *model = proof->model;
  if (is_plainly_natural (model, proof->facts, goal))
    return true;
  if (depth == 0 || proof->steps++ >= PROOF_STEPS)
    return false;

  /* A term with no floor has to go; if there is none, any may help.  */
  const struct poly *poly = poly_of (model, goal);
  for (int index = 0; index < poly->count; index++)
    if (term_floor (model, proof->facts, poly->terms[index], NESTING_DEPTH)
        == no_floor)
      return prove_without_term (proof, goal, poly->terms[index], depth - 1);
  for (int index = 0; index < poly->count; index++)
    if (poly->terms[index].monomial
        && prove_without_term (proof, goal, poly->terms[index], depth - 1))
      return true;
  return false;
}

bool
facts_prove (struct model *model, const struct facts *facts,
             const struct expr *expr)
{
  int64_t distance;
  for (int index = 0; index < facts->count; index++)
    if (poly_distance (model, expr, facts->items[index], &distance)
        && distance >= 0)
      return true;
  struct proof proof = { model, facts, 0 };
  return facts->is_false || prove (&proof, expr, PROOF_DEPTH);
}

/* What is at least zero exactly when EXPR is not.  */
static const struct expr *
opposite (struct model *model, const struct expr *expr)
{
  return poly_subtract (model, expr_constant (model, -1), expr);
}

/* What is at least zero exactly when TEST, a < or a <=, holds.  */
static const struct expr *
slack (struct model *model, const struct expr *test)
{
  const struct expr *gap
      = poly_subtract (model, test->operands[1], test->operands[0]);
  return test->kind == EXPR_LESS ? poly_shift (model, gap, -1) : gap;
}

/* Add EXPR without its ATOM, a minimum or maximum, if that loses nothing.  */
static bool
add_without_extreme (struct model *model, struct facts *facts,
                     const struct expr *expr, const struct expr *atom)
{
  const struct expr *slope = poly_split (model, expr, atom).slope;
  if (slope->kind != EXPR_CONSTANT)
    return false;
  const struct expr *cases[2];
  for (int index = 0; index < 2; index++)
    cases[index] = poly_replace (model, expr, atom, atom->operands[index]);
  if ((slope->value > 0) == (atom->kind == EXPR_MIN))
    {
      facts_add (model, facts, cases[0]);
      facts_add (model, facts, cases[1]);
      return true;
    }
  for (int index = 0; index < 2; index++)
    if (is_plainly_natural (model, &no_facts, opposite (model, cases[index])))
      {
        facts_add (model, facts, cases[!index]);
        return true;
      }
  return false;
}

static void
insert_item (struct model *model, struct facts *facts, const struct expr *expr)
{
  const struct expr *denial = opposite (model, expr);
  facts->is_false |= is_plainly_natural (model, &no_facts, denial);
  int place = facts->count;
  int64_t distance;
  for (int index = 0; index < facts->count; index++)
    if (poly_distance (model, expr, facts->items[index], &distance))
      {
        if (distance >= 0)
          return;
        place = index;
      }
    else if (poly_distance (model, denial, facts->items[index], &distance))
      facts->is_false |= distance >= 0;

  if (place == FACTS_MAX_ITEMS)
    facts->is_partial = true;
  else
    {
      facts->items[place] = expr;
      facts->count += place == facts->count;
    }
}

void
facts_add (struct model *model, struct facts *facts, const struct expr *expr)
{
  if (facts->is_false || is_plainly_natural (model, &no_facts, expr))
    return;
  const struct poly *poly = poly_of (model, expr);
  if (poly->expr->kind == EXPR_CONSTANT)
    {
      facts->is_false = true;
      return;
    }
  if (facts->count == FACTS_MAX_ITEMS)
    {
      facts->is_partial = true;
      return;
    }

  int64_t content = 0;
  for (int index = 0; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      if (llabs (term.coefficient) > largest_coefficient
          || (term.monomial && atom_is_opaque (term.monomial)))
        {
          facts->is_partial = true;
          return;
        }
      if (!term.monomial)
        continue;
      content = integer_gcd (content, term.coefficient);
      if ((term.monomial->kind == EXPR_MIN || term.monomial->kind == EXPR_MAX)
          && add_without_extreme (model, facts, expr, term.monomial))
        return;
    }
  insert_item (model, facts, poly_shrink (model, expr, content));
}

static bool
has_choice (const struct facts *facts, const struct expr *test)
{
  for (int index = 0; index < facts->choice_count; index++)
    if (facts->choices[index] == test)
      return true;
  return false;
}

static void
add_choice (struct model *model, struct facts *facts, const struct expr *test)
{
  if (has_choice (facts, test))
    return;
  if (test->kind == EXPR_NOT_EQUAL
      && facts_imply (model, facts, expr_not (model, test)))
    facts->is_false = true;
  else if (facts->choice_count == FACTS_MAX_CHOICES)
    facts->is_partial = true;
  else
    facts->choices[facts->choice_count++] = test;
}

/* *BUDGET bounds the walk, since tests share their parts.  */
static void
assume (struct model *model, struct facts *facts, const struct expr *test,
        int *budget)
{
  if (--*budget < 0)
    {
      facts->is_partial = true;
      return;
    }
  test = expr_simplify (model, test);
  const struct expr *first = test->operands[0];
  const struct expr *second = test->operands[1];
  switch (test->kind)
    {
    case EXPR_CONSTANT:
      facts->is_false |= test->value == 0;
      break;
    case EXPR_AND:
      assume (model, facts, first, budget);
      assume (model, facts, second, budget);
      break;
    case EXPR_LESS:
    case EXPR_LESS_EQUAL:
      facts_add (model, facts, slack (model, test));
      break;
    case EXPR_EQUAL:
      facts->is_false |= has_choice (facts, expr_not (model, test));
      facts_add (model, facts, poly_subtract (model, first, second));
      facts_add (model, facts, poly_subtract (model, second, first));
      break;
    case EXPR_OR:
    case EXPR_NOT_EQUAL:
      add_choice (model, facts, test);
      break;
    default:
      add_choice (model, facts, expr_not (model, expr_not (model, test)));
    }
}

void
facts_assume (struct model *model, struct facts *facts, const struct expr *test)
{
  int budget = 8 * FACTS_MAX_ITEMS;
  assume (model, facts, test, &budget);
}

const struct facts *
facts_of (struct model *model, const struct expr *test)
{
  const intptr_t key[] = { TOPIC_FACTS, (intptr_t)test };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      struct facts *facts = store_allocate (model, sizeof *facts);
      facts_assume (model, facts, test);
      *slot = facts;
    }
  return *slot;
}

static int
compare_serials (const void *left, const void *right)
{
  return expr_node (*(const struct expr *const *)left)->serial
         - expr_node (*(const struct expr *const *)right)->serial;
}

const struct expr *
facts_test (struct model *model, const struct facts *facts)
{
  const struct expr *zero = expr_constant (model, 0);
  const struct expr *test = expr_constant (model, !facts->is_false);
  /* Sorted, so that the same facts give the same test.  */
  struct facts sorted = *facts;
  qsort (sorted.items, sorted.count, sizeof *sorted.items, compare_serials);
  for (int index = 0; index < sorted.count; index++)
    test = expr_and (model, test,
                     poly_at_most (model, zero, sorted.items[index]));
  for (int index = 0; index < sorted.choice_count; index++)
    test = expr_and (model, test, sorted.choices[index]);
  return test;
}

void
facts_prune (struct model *model, struct facts *facts)
{
  for (int index = facts->count - 1; index >= 0; index--)
    {
      const struct expr *item = facts->items[index];
      facts->items[index] = facts->items[--facts->count];
      if (!facts_prove (model, facts, item))
        facts->items[facts->count++] = item;
    }
}

const struct expr *
facts_condense (struct model *model, const struct expr *test)
{
  struct facts facts = *facts_of (model, test);
  if (facts.is_partial)
    return test;
  facts_prune (model, &facts);
  return facts_test (model, &facts);
}

static bool
imply (struct model *model, const struct facts *facts, const struct expr *test,
       int *budget)
{
  test = expr_simplify (model, test);
  if (facts->is_false || has_choice (facts, test))
    return true;
  if (--*budget < 0)
    return false;
  const struct expr *first = test->operands[0];
  const struct expr *second = test->operands[1];
  switch (test->kind)
    {
    case EXPR_CONSTANT:
      return test->value != 0;
    case EXPR_AND:
      return imply (model, facts, first, budget)
             && imply (model, facts, second, budget);
    case EXPR_OR:
      return imply (model, facts, first, budget)
             || imply (model, facts, second, budget);
    case EXPR_LESS:
    case EXPR_LESS_EQUAL:
      return facts_prove (model, facts, slack (model, test));
    case EXPR_EQUAL:
      return facts_prove (model, facts, poly_subtract (model, first, second))
             && facts_prove (model, facts,
                             poly_subtract (model, second, first));
    case EXPR_NOT_EQUAL:
      return imply (model, facts, expr_binary (model, EXPR_LESS, first, second),
                    budget)
             || imply (model, facts,
                       expr_binary (model, EXPR_LESS, second, first), budget);
    default:
      return imply (model, facts, expr_not (model, expr_not (model, test)),
                    budget);
    }
}

bool
facts_imply (struct model *model, const struct facts *facts,
             const struct expr *test)
{
  int budget = 2 * FACTS_MAX_ITEMS;
  return imply (model, facts, test, &budget);
}

static const struct expr *
reduce (struct model *model, const struct facts *facts, const struct expr *test,
        int *budget)
{
  if (--*budget < 0)
    return test;
  if (test->kind == EXPR_AND || test->kind == EXPR_OR)
    {
      const struct expr *first
          = reduce (model, facts, test->operands[0], budget);
      return expr_binary (model, test->kind, first,
                          reduce (model, facts, test->operands[1], budget));
    }
  if (facts_imply (model, facts, test))
    return expr_constant (model, 1);
  if (facts_imply (model, facts, expr_not (model, test)))
    return expr_constant (model, 0);
  return test;
}

const struct expr *
facts_reduce (struct model *model, const struct facts *facts,
              const struct expr *test)
{
  int budget = 2 * FACTS_MAX_ITEMS;
  return reduce (model, facts, test, &budget);
}

const struct expr *
facts_extreme (struct model *model, const struct facts *facts,
               enum expr_kind kind, const struct expr *left,
               const struct expr *right)
{
  if (facts_prove (model, facts, poly_subtract (model, left, right)))
    return expr_simplify (model, kind == EXPR_MAX ? left : right);
  if (facts_prove (model, facts, poly_subtract (model, right, left)))
    return expr_simplify (model, kind == EXPR_MAX ? right : left);
  return poly_extreme (model, kind, left, right);
}

const struct expr *
facts_clamp (struct model *model, const struct facts *facts,
             enum expr_kind kind, const struct expr *expr)
{
  const struct expr *zero = expr_constant (model, 0);
  if (expr_simplify (model, expr) == zero)
    return zero;
  /* All multiples of one stride then share the same two atoms.  */
  int64_t factor;
  expr = poly_primitive (model, expr, &factor);
  if (factor < 0)
    kind = kind == EXPR_MAX ? EXPR_MIN : EXPR_MAX;
  return poly_scale (model, facts_extreme (model, facts, kind, expr, zero),
                     factor);
}

const struct expr *
facts_magnitude (struct model *model, const struct facts *facts,
                 const struct expr *expr)
{
  if (expr_is (expr_simplify (model, expr), 0))
    return expr_constant (model, 0);
  int64_t factor;
  expr = poly_primitive (model, expr, &factor);
  return poly_scale (model,
                     facts_extreme (model, facts, EXPR_MAX, expr,
                                    poly_scale (model, expr, -1)),
                     llabs (factor));
}
