/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Bound a polynomial by eliminating what varies, innermost first, in the manner
   of Fourier and Motzkin.  Unlike isl, this copes with symbolic strides.

   Each step replaces the goal by one that is no smaller at any point that
   satisfies the facts, and keeps only facts that hold at that point.  */

#include "analysis/range.h"

#include <string.h>

enum
{
  MAX_STEPS = 2000,
  /* Past these many steps, disjunctions are forgotten; then, atoms with cases
     are taken to be unknowns.  */
  CHOICE_STEPS = 200,
  CASE_STEPS = 1200,
  /* A step costs more as its facts grow, so both also end once a search has
     used the store this often; or less, after the model's searches have had
     their share.  */
  CASE_USES = 400000,
  LATE_CASE_USES = 20000,
  MODEL_USES = 4000000,
  /* An atom whose varying operations lie deeper than this has too many cases.
   */
  CASE_NESTING = 4,
  /* A new peak is compared with this many of the latest.  */
  RIVALS = 12
};

struct search
{
  struct model *model;
  int scope;
  int *steps;
  size_t last_use;
  struct peaks *peaks;
};

/* FACTS.is_partial also records that the bound may not be reached.  */
struct goal
{
  const struct expr *expr;
  struct facts facts;
};

/* Null where there is none.  */
struct bounds
{
  const struct expr *lower, *upper;
};

static void climb (const struct search *search, struct goal *goal);

static bool
is_past (const struct search *search, int steps)
{
  return *search->steps > steps
         || search->model->private_data->use_count > search->last_use;
}

static bool
outranks (struct model *model, struct peak winner, struct peak loser)
{
  int64_t distance = 0;
  bool is_number = poly_distance (model, winner.value, loser.value, &distance);
  if (is_number && distance < 0)
    return false;
  const struct facts *facts = facts_of (model, loser.when);
  return (winner.when == loser.when || facts_imply (model, facts, winner.when))
         && (is_number
             || facts_prove (model, facts,
                             poly_subtract (model, winner.value, loser.value)));
}

static void
add_peak (struct model *model, struct peaks *peaks, struct peak peak)
{
  for (int index = 0; index < peaks->count; index++)
    if (peaks->items[index].value == peak.value
        && peaks->items[index].when == peak.when)
      {
        peaks->items[index].is_exact |= peak.is_exact;
        return;
      }

  int oldest = peaks->count > RIVALS ? peaks->count - RIVALS : 0;
  for (int index = peaks->count - 1; index >= oldest; index--)
    {
      struct peak *rival = &peaks->items[index];
      if ((rival->is_exact || !peak.is_exact) && outranks (model, *rival, peak))
        return;
      if (outranks (model, peak, *rival))
        memmove (rival, rival + 1, (--peaks->count - index) * sizeof *rival);
      else if (!rival->is_exact && peak.is_exact
               && outranks (model, *rival, peak))
        return;
    }
  STORE_PUSH (model, peaks->items, peaks->count, peak);
}

const struct expr *
range_hull (struct model *model, const struct peaks *peaks)
{
  if (peaks->is_unbounded)
    return NULL;
  if (peaks->count == 0)
    return expr_constant (model, 0);
  const struct expr *hull = peaks->items[0].value;
  for (int index = 1; index < peaks->count; index++)
    hull = poly_extreme (model, EXPR_MAX, hull, peaks->items[index].value);
  return hull;
}

/* An atom goes before those that it is made of, and a symbol before the counter
   of its loop.  */
static bool
goes_before (const struct model *model, const struct expr *atom,
             const struct expr *other)
{
  int gap = expr_level (model, atom) - expr_level (model, other);
  if (gap == 0)
    gap = (other->kind == EXPR_COUNTER) - (atom->kind == EXPR_COUNTER);
  if (gap == 0)
    gap = expr_node (atom)->serial - expr_node (other)->serial;
  return gap > 0;
}

/* The first to go of BEST, which may be null, and EXPR's varying atoms.  */
static const struct expr *
next_atom (const struct search *search, const struct expr *expr,
           const struct expr *best)
{
  const struct poly *poly = poly_of (search->model, expr);
  for (int index = 0; index < poly->count; index++)
    {
      const struct expr *atoms[POLY_MAX_DEGREE];
      int degree = monomial_atoms (poly->terms[index].monomial, atoms);
      for (int factor = 0; factor < degree; factor++)
        if (expr_varies (search->model, atoms[factor], search->scope)
            && (!best || goes_before (search->model, atoms[factor], best)))
          best = atoms[factor];
    }
  return best;
}

/* Move the items that have ATOM as a factor from FACTS to TAKEN, and return
   their number.  */
static int
take_items (struct model *model, struct facts *facts, const struct expr *atom,
            const struct expr *taken[FACTS_MAX_ITEMS])
{
  int kept = 0;
  int count = 0;
  for (int index = 0; index < facts->count; index++)
    if (poly_has_factor (model, facts->items[index], atom))
      taken[count++] = facts->items[index];
    else
      facts->items[kept++] = facts->items[index];
  facts->count = kept;
  return count;
}

/* How many operations that vary, other than sums and products, lie one inside
   another in EXPR.  A division counts twice.  */
static int
nesting (const struct search *search, const struct expr *expr)
{
  struct model *model = search->model;
  if (!expr->operands[0] || !expr_varies (model, expr, search->scope))
    return 0;
  const intptr_t key[] = { TOPIC_NESTING, (intptr_t)expr, search->scope };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      int deepest = 0;
      for (int index = 0; index < 3 && expr->operands[index]; index++)
        {
          int depth = nesting (search, expr->operands[index]);
          deepest = depth > deepest ? depth : deepest;
        }
      bool is_atom = expr->kind != EXPR_ADD && expr->kind != EXPR_SUBTRACT
                     && expr->kind != EXPR_MULTIPLY;
      bool divides
          = expr->kind >= EXPR_DIVIDE && expr->kind <= EXPR_FLOOR_DIVIDE;
      *slot = expr_constant (model, deepest + is_atom + divides);
    }
  return (int)((const struct expr *)*slot)->value;
}

/* Go on with the points where TEST holds.  There ATOM, if any, is VALUE.  */
static void
climb_case (const struct search *search, const struct goal *goal,
            const struct expr *test, const struct expr *atom,
            const struct expr *value)
{
  struct model *model = search->model;
  struct goal branch = *goal;
  if (atom)
    {
      const struct expr *items[FACTS_MAX_ITEMS];
      int count = take_items (model, &branch.facts, atom, items);
      for (int index = 0; index < count; index++)
        facts_add (model, &branch.facts,
                   poly_replace (model, items[index], atom, value));
      branch.expr = poly_replace (model, goal->expr, atom, value);
    }
  if (facts_imply (model, &branch.facts, expr_not (model, test)))
    return;
  facts_assume (model, &branch.facts, test);
  climb (search, &branch);
}

/* Go on with each side of the first disjunction that varies.  */
static bool
climb_choice (const struct search *search, struct goal *goal)
{
  struct model *model = search->model;
  struct facts *facts = &goal->facts;
  for (int index = facts->choice_count - 1; index >= 0; index--)
    {
      const struct expr *choice = facts->choices[index];
      if (!expr_varies (model, choice, search->scope))
        continue;
      facts->choices[index] = facts->choices[--facts->choice_count];
      /* A test of loaded values seldom narrows anything.  */
      if (is_past (search, CHOICE_STEPS)
          || nesting (search, choice) > CASE_NESTING
          || expr_node (choice)->symbol_level >= search->scope)
        {
          facts->is_partial = true;
          continue;
        }
      for (int side = 0; side < 2; side++)
        climb_case (search, goal,
                    choice->kind == EXPR_OR
                        ? choice->operands[side]
                        : expr_binary (model, EXPR_LESS, choice->operands[side],
                                       choice->operands[!side]),
                    NULL, NULL);
      return true;
    }
  return false;
}

static const struct expr *
floor_quotient (struct model *model, const struct expr *dividend,
                const struct expr *divisor)
{
  return expr_simplify (
      model, expr_binary (model, EXPR_FLOOR_DIVIDE, dividend, divisor));
}

static bool
is_positive (struct model *model, const struct facts *facts,
             const struct expr *expr)
{
  return facts_prove (model, facts, poly_shift (model, expr, -1));
}

/* Turn the quotient ATOM into one that rounds down, by a positive divisor.  */
static bool
climb_quotient_cases (const struct search *search, const struct goal *goal,
                      const struct expr *atom)
{
  struct model *model = search->model;
  const struct expr *zero = expr_constant (model, 0);
  const struct expr *dividend = atom->operands[0];
  const struct expr *divisor = atom->operands[1];
  const struct expr *negated = poly_scale (model, dividend, -1);
  if (!is_positive (model, &goal->facts, divisor))
    {
      climb_case (search, goal, expr_binary (model, EXPR_LESS, zero, divisor),
                  NULL, NULL);
      climb_case (search, goal, expr_binary (model, EXPR_EQUAL, divisor, zero),
                  atom, zero);
      climb_case (search, goal, expr_binary (model, EXPR_LESS, divisor, zero),
                  atom,
                  expr_binary (model, atom->kind, negated,
                               poly_scale (model, divisor, -1)));
      return true;
    }
  if (atom->kind == EXPR_FLOOR_DIVIDE)
    return false;
  climb_case (search, goal,
              expr_binary (model, EXPR_LESS_EQUAL, zero, dividend), atom,
              floor_quotient (model, dividend, divisor));
  climb_case (search, goal, expr_binary (model, EXPR_LESS, dividend, zero),
              atom,
              poly_scale (model, floor_quotient (model, negated, divisor), -1));
  return true;
}

/* Go on with each value that ATOM can take, if it has cases.  */
static bool
climb_atom_cases (const struct search *search, const struct goal *goal,
                  const struct expr *atom)
{
  struct model *model = search->model;
  if (!atom->operands[0] || atom_is_opaque (atom)
      || atom->kind == EXPR_REMAINDER || is_past (search, CASE_STEPS))
    return false;
  if (atom->kind == EXPR_DIVIDE || atom->kind == EXPR_FLOOR_DIVIDE)
    return climb_quotient_cases (search, goal, atom);

  const struct expr *test = atom;
  const struct expr *yes = expr_constant (model, 1);
  const struct expr *no = expr_constant (model, 0);
  if (atom->kind == EXPR_SELECT)
    {
      test = atom->operands[0];
      yes = atom->operands[1];
      no = atom->operands[2];
    }
  else if (!expr_is_test (atom))
    {
      test = expr_binary (model, EXPR_LESS_EQUAL, atom->operands[0],
                          atom->operands[1]);
      yes = atom->operands[atom->kind == EXPR_MAX];
      no = atom->operands[atom->kind == EXPR_MIN];
    }
  climb_case (search, goal, test, atom, yes);
  climb_case (search, goal, expr_not (model, test), atom, no);
  return true;
}

/* The bound that minima and maxima set on EXPR, whatever they are taken of:
   upper for a SIGN of 1 and lower for -1.  Null if there is none.  */
static const struct expr *
clamp_bound (const struct search *search, const struct expr *expr, int sign,
             int depth)
{
  struct model *model = search->model;
  const struct expr *varying = poly_varying (model, expr, search->scope);
  if (expr_is (varying, 0))
    return expr;
  if (!depth || (varying->kind != EXPR_MIN && varying->kind != EXPR_MAX))
    return NULL;
  const struct expr *first
      = clamp_bound (search, varying->operands[0], sign, depth - 1);
  const struct expr *second
      = clamp_bound (search, varying->operands[1], sign, depth - 1);
  const struct expr *bound = NULL;
  if (first && second)
    bound = poly_extreme (model, varying->kind, first, second);
  else if ((varying->kind == EXPR_MIN) == (sign > 0))
    bound = first ? first : second;
  return bound ? poly_replace (model, expr, varying, bound) : NULL;
}

/* The bound of EXPR where FACTS hold, upper for a SIGN of 1 and lower for -1;
   null if there is none.  */
static const struct expr *
nested_bound (const struct search *search, const struct facts *facts,
              const struct expr *expr, int sign)
{
  struct model *model = search->model;
  struct peaks peaks = { 0 };
  struct search nested
      = { model, search->scope, search->steps, search->last_use, &peaks };
  struct goal goal = { poly_scale (model, expr, sign), *facts };
  climb (&nested, &goal);
  const struct expr *hull = range_hull (model, &peaks);
  return hull ? poly_scale (model, hull, sign) : NULL;
}

/* Add that SIGN * ATOM <= SIGN * BOUND.  */
static void
add_bound (struct model *model, struct facts *facts, const struct expr *atom,
           const struct expr *bound, int sign)
{
  facts_add (model, facts,
             poly_scale (model, poly_subtract (model, bound, atom), sign));
}

/* Restate the facts about ATOM, which rounds down by a positive divisor, as
   facts about its dividend.  */
static void
unwrap_quotient (struct model *model, struct facts *facts,
                 const struct expr *atom)
{
  const struct expr *items[FACTS_MAX_ITEMS];
  int count = take_items (model, facts, atom, items);
  for (int index = 0; index < count; index++)
    {
      struct linear item = poly_split (model, items[index], atom);
      const struct expr *dividend = atom->operands[0];
      const struct expr *divisor = atom->operands[1];
      const struct expr *scaled = poly_multiply (model, item.rest, divisor);
      if (expr_is (item.slope, 1))
        facts_add (model, facts, poly_add (model, scaled, dividend));
      else if (expr_is (item.slope, -1))
        facts_add (model, facts,
                   poly_subtract (model, poly_add (model, scaled, divisor),
                                  poly_shift (model, dividend, 1)));
      else
        facts->is_partial = true;
    }
}

/* The last value of a strided loop is "start + step * ((end - start) / step)".
   Bounding its two uses of "start" apart would overshoot "end".  */
static void
cancel_quotient (const struct search *search, struct goal *goal,
                 const struct expr *atom)
{
  struct model *model = search->model;
  struct linear parts = poly_split (model, goal->expr, atom);
  const struct expr *dividend = atom->operands[0];
  const struct expr *divisor = atom->operands[1];
  const struct expr *shared = next_atom (search, dividend, NULL);
  if (!shared || !poly_has_factor (model, parts.rest, shared)
      || divisor->kind != EXPR_CONSTANT
      || poly_content (model, parts.slope) % divisor->value != 0)
    return;
  const struct expr *slope = poly_shrink (model, parts.slope, divisor->value);
  const struct expr *rounding
      = poly_scale (model, facts_clamp (model, &goal->facts, EXPR_MIN, slope),
                    1 - divisor->value);
  goal->expr = poly_add (model, poly_multiply (model, slope, dividend),
                         poly_add (model, parts.rest, rounding));
  goal->facts.is_partial = true;
}

/* Give the facts what bounds a remainder or quotient ATOM has.  */
static void
bound_division (const struct search *search, struct goal *goal,
                const struct expr *atom)
{
  struct model *model = search->model;
  struct facts *facts = &goal->facts;
  const struct expr *dividend = atom->operands[0];
  const struct expr *divisor = atom->operands[1];
  bool is_quotient = atom->kind == EXPR_FLOOR_DIVIDE;
  if (is_quotient)
    {
      if (!is_positive (model, facts, divisor))
        return;
      unwrap_quotient (model, facts, atom);
      cancel_quotient (search, goal, atom);
    }
  if (!poly_has_factor (model, goal->expr, atom))
    return;

  struct facts others = *facts;
  const struct expr *items[FACTS_MAX_ITEMS];
  take_items (model, &others, atom, items);
  for (int sign = -1; sign <= 1; sign += 2)
    {
      const struct expr *bound = nested_bound (search, &others, dividend, sign);
      if (bound && is_quotient && !expr_varies (model, divisor, search->scope))
        add_bound (model, facts, atom, floor_quotient (model, bound, divisor),
                   sign);
      else if (bound)
        add_bound (
            model, facts, atom,
            facts_clamp (model, &others, sign > 0 ? EXPR_MAX : EXPR_MIN, bound),
            sign);
      if (is_quotient)
        continue;
      const struct expr *limit
          = poly_shift (model, facts_magnitude (model, &others, divisor), -1);
      limit = facts_clamp (model, &others, EXPR_MAX, limit);
      if (facts_prove (model, &others, poly_scale (model, dividend, -sign)))
        limit = expr_constant (model, 0);
      add_bound (model, facts, atom, poly_scale (model, limit, sign), sign);
    }
}

/* The bound that ITEM sets on ATOM, on one side at most.  */
static struct bounds
item_bounds (const struct search *search, const struct facts *facts,
             const struct expr *item, const struct expr *atom)
{
  struct model *model = search->model;
  struct bounds bounds = { NULL, NULL };
  struct linear parts = poly_split (model, item, atom);
  const struct expr *fall = poly_scale (model, parts.slope, -1);
  if (expr_varies (model, parts.slope, search->scope))
    return bounds;
  if (is_positive (model, facts, fall))
    bounds.upper = floor_quotient (model, parts.rest, fall);
  else if (is_positive (model, facts, parts.slope))
    bounds.lower = poly_scale (
        model, floor_quotient (model, parts.rest, parts.slope), -1);
  return bounds;
}

static const struct expr *
tighter (struct model *model, const struct facts *facts, enum expr_kind kind,
         const struct expr *left, const struct expr *right)
{
  if (!left || !right)
    return left ? left : right;
  return facts_extreme (model, facts, kind, left, right);
}

/* Remove ATOM from FACTS, keeping what they say of the rest.  */
static struct bounds
project_out (const struct search *search, struct facts *facts,
             const struct expr *atom)
{
  struct model *model = search->model;
  const struct expr *items[FACTS_MAX_ITEMS];
  int count = take_items (model, facts, atom, items);
  struct bounds all[FACTS_MAX_ITEMS + 1];
  for (int index = 0; index < count; index++)
    {
      all[index] = item_bounds (search, facts, items[index], atom);
      facts->is_partial |= !all[index].lower && !all[index].upper;
    }
  all[count++] = (struct bounds){ atom_natural_floor (model, atom), NULL };

  for (int low = 0; low < count; low++)
    for (int high = 0; high < count && all[low].lower; high++)
      if (all[high].upper)
        facts_add (model, facts,
                   poly_subtract (model, all[high].upper, all[low].lower));

  struct bounds bounds = { NULL, NULL };
  for (int index = 0; index < count; index++)
    {
      bounds.lower
          = tighter (model, facts, EXPR_MAX, bounds.lower, all[index].lower);
      bounds.upper
          = tighter (model, facts, EXPR_MIN, bounds.upper, all[index].upper);
    }
  return bounds;
}

/* The most that SLOPE * x can be for x within BOUNDS, or null.  */
static const struct expr *
largest_product (struct model *model, const struct facts *facts,
                 const struct expr *slope, struct bounds bounds)
{
  const struct expr *rise = facts_clamp (model, facts, EXPR_MAX, slope);
  const struct expr *fall = facts_clamp (model, facts, EXPR_MIN, slope);
  const struct expr *zero = expr_constant (model, 0);
  if ((rise != zero && !bounds.upper) || (fall != zero && !bounds.lower))
    return NULL;
  if (bounds.lower == bounds.upper && bounds.lower)
    return poly_multiply (model, slope, bounds.lower);
  rise = rise == zero ? zero : poly_multiply (model, rise, bounds.upper);
  fall = fall == zero ? zero : poly_multiply (model, fall, bounds.lower);
  return poly_add (model, rise, fall);
}

/* The most that EXPR can be for ATOM within BOUNDS, or null.  */
static const struct expr *
largest_value (struct model *model, struct facts *facts,
               const struct expr *expr, const struct expr *atom,
               struct bounds bounds)
{
  struct linear parts = poly_split (model, expr, atom);
  if (poly_has_factor (model, parts.slope, atom))
    {
      /* A higher power: bound the slope, which is sound for an atom that is
         never negative.  */
      facts->is_partial = true;
      if (!bounds.lower || !facts_prove (model, facts, bounds.lower))
        return NULL;
      parts.slope = largest_value (model, facts, parts.slope, atom, bounds);
    }
  const struct expr *product
      = parts.slope ? largest_product (model, facts, parts.slope, bounds)
                    : NULL;
  return product ? poly_add (model, product, parts.rest) : NULL;
}

/* If ATOM has too many cases, and GOAL can be bounded without them, take it
   for any value between the limits to which it is clamped.  */
static bool
skip_cases (const struct search *search, struct goal *goal,
            const struct expr *atom)
{
  struct model *model = search->model;
  if (nesting (search, atom) <= CASE_NESTING)
    return false;
  const struct expr *lower = clamp_bound (search, atom, -1, CASE_NESTING);
  const struct expr *upper = clamp_bound (search, atom, 1, CASE_NESTING);
  if (poly_has_factor (model, goal->expr, atom) && !(lower && upper))
    return false;
  const struct expr *items[FACTS_MAX_ITEMS];
  take_items (model, &goal->facts, atom, items);
  goal->facts.is_partial = true;
  goal->expr = largest_value (model, &goal->facts, goal->expr, atom,
                              (struct bounds){ lower, upper });
  search->peaks->is_unbounded |= !goal->expr;
  return true;
}

static void
climb (const struct search *search, struct goal *goal)
{
  struct model *model = search->model;
  struct facts *facts = &goal->facts;
  while (!facts->is_false && !search->peaks->is_unbounded
         && !climb_choice (search, goal))
    {
      const struct expr *atom = next_atom (search, goal->expr, NULL);
      for (int index = 0; index < facts->count; index++)
        atom = next_atom (search, facts->items[index], atom);
      if (!atom)
        {
          facts_prune (model, facts);
          add_peak (model, search->peaks,
                    (struct peak){ goal->expr, facts_test (model, facts),
                                   !facts->is_partial });
          return;
        }
      if (++*search->steps > MAX_STEPS)
        {
          search->peaks->is_unbounded = true;
          return;
        }
      if (skip_cases (search, goal, atom))
        continue;
      if (climb_atom_cases (search, goal, atom))
        return;

      if (atom->kind == EXPR_FLOOR_DIVIDE || atom->kind == EXPR_REMAINDER)
        bound_division (search, goal, atom);
      bool is_used = poly_has_factor (model, goal->expr, atom);
      for (int index = 0; index < facts->count; index++)
        is_used |= poly_has_factor (model, facts->items[index], atom);
      facts->is_partial |= is_used && atom->kind != EXPR_COUNTER;

      struct bounds bounds = project_out (search, facts, atom);
      if (facts->is_false)
        return;
      goal->expr = largest_value (model, facts, goal->expr, atom, bounds);
      search->peaks->is_unbounded |= !goal->expr;
    }
}

void
range_collect (struct model *model, struct peaks *peaks,
               const struct expr *expr, const struct expr *domain, int scope,
               bool is_certain)
{
  const struct expr *varying = poly_varying (model, expr, scope);
  const intptr_t key[]
      = { TOPIC_PEAKS, (intptr_t)varying, (intptr_t)domain, scope };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      int steps = 0;
      struct model_private *store = model->private_data;
      size_t first_use = store->use_count;
      size_t allowed
          = store->range_use_count < MODEL_USES ? CASE_USES : LATE_CASE_USES;
      struct search search = { model, scope, &steps, first_use + allowed,
                               store_allocate (model, sizeof *peaks) };
      struct goal goal = { varying, *facts_of (model, domain) };
      climb (&search, &goal);
      store->range_use_count += store->use_count - first_use;
      *slot = search.peaks;
    }

  const struct peaks *found = *slot;
  const struct expr *fixed = poly_subtract (model, expr, varying);
  peaks->is_unbounded |= found->is_unbounded;
  for (int index = 0; index < found->count && !peaks->is_unbounded; index++)
    {
      struct peak peak = found->items[index];
      peak.value = poly_add (model, peak.value, fixed);
      peak.is_exact &= is_certain;
      add_peak (model, peaks, peak);
    }
}

const struct expr *
range_upper (struct model *model, const struct expr *expr,
             const struct expr *domain, int scope)
{
  if (!expr_varies (model, expr, scope))
    return expr_simplify (model, expr);
  struct peaks peaks = { 0 };
  range_collect (model, &peaks, expr, domain, scope, false);
  return range_hull (model, &peaks);
}
