/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Test a pair of accesses: recover their subscripts, try the textbook tests,
   then isl, and last look for a run-time condition that keeps them apart.  */

#include "analysis/pair.h"

#include <stdlib.h>

#include "analysis/range.h"
#include "analysis/solver.h"

/* A conflict that takes more iterations than this may never come about.  */
enum
{
  EARLY_ITERATIONS = 4
};

struct pair
{
  struct model *model;
  struct question *question;
  const struct model_access *accesses[2];
  const struct expr *domains[2];
  int level_count;
  struct facts facts; /* About what both see alike.  */
  bool is_quick, is_too_costly;
};

bool
question_admits (const struct question *question, const struct expr *expr)
{
  return !expr_varies (question->model, expr, question->scopes[0])
         && !expr_varies (question->model, expr, question->scopes[1]);
}

static bool
is_shared (const struct pair *pair, const struct expr *expr)
{
  return !expr_varies (pair->model, expr, pair->question->loops[0])
         && !expr_varies (pair->model, expr, pair->question->loops[1]);
}

static void
gather_facts (struct pair *pair)
{
  struct model *model = pair->model;
  for (int side = 0; side < 2; side++)
    {
      const struct facts *facts = facts_of (model, pair->domains[side]);
      pair->facts.is_false |= facts->is_false;
      if (side && pair->domains[0] == pair->domains[1])
        break;
      for (int index = 0; index < facts->count; index++)
        if (is_shared (pair, facts->items[index]))
          facts_add (model, &pair->facts, facts->items[index]);
      for (int index = 0; index < facts->choice_count; index++)
        if (is_shared (pair, facts->choices[index]))
          facts_assume (model, &pair->facts, facts->choices[index]);
    }

  /* Two different iterations of one loop.  */
  const int *level = pair->question->levels[0];
  if (pair->level_count == 1 && model->loops[level[0]].count
      && is_shared (pair, model->loops[level[0]].count)
      && model_loop_contains (model, level[0], pair->accesses[0]->loop)
      && model_loop_contains (model, level[0], pair->accesses[1]->loop))
    facts_add (model, &pair->facts,
               poly_shift (model, model->loops[level[0]].count, -2));
}

/* How far the access on SIDE reaches past its subscript in a dimension.  */
static const struct expr *
overhang (const struct pair *pair, int dimension, int side)
{
  return dimension == 0
             ? poly_shift (pair->model, pair->accesses[side]->bytes, -1)
             : expr_constant (pair->model, 0);
}

/* The level whose counters alone move in DIMENSION, at one pace; or -1.  */
static int
sole_level (const struct pair *pair, const struct dimension *dimension)
{
  const struct poly *first = poly_of (pair->model, dimension->moving[0]);
  const struct poly *second = poly_of (pair->model, dimension->moving[1]);
  if (first->count != 1 || second->count != 1
      || first->terms[0].coefficient != second->terms[0].coefficient)
    return -1;
  for (int level = 0; level < pair->level_count; level++)
    if (first->terms[0].monomial
            == expr_counter (pair->model, pair->question->levels[level][0])
        && second->terms[0].monomial
               == expr_counter (pair->model, pair->question->levels[level][1]))
      return level;
  return -1;
}

/* The greatest-common-divisor test, and the one for a constant distance.  */
static bool
is_plainly_disjoint (const struct pair *pair,
                     const struct subscripts *subscripts)
{
  struct model *model = pair->model;
  unsigned equal_levels = 0;
  for (int index = 0; index < subscripts->count; index++)
    {
      const struct dimension *dimension = &subscripts->dimensions[index];
      /* They meet where moving[0] - moving[1] is in [-below, above].  */
      const struct expr *below
          = poly_add (model, overhang (pair, index, 0), dimension->fixed);
      const struct expr *above
          = poly_subtract (model, overhang (pair, index, 1), dimension->fixed);
      if (below->kind != EXPR_CONSTANT || above->kind != EXPR_CONSTANT)
        continue;
      int64_t step = integer_gcd (poly_content (model, dimension->moving[0]),
                                  poly_content (model, dimension->moving[1]));
      if (step == 0)
        {
          if (below->value < 0 || above->value < 0)
            return true;
          continue;
        }
      int64_t least = -integer_floor_divide (below->value, step);
      int64_t most = integer_floor_divide (above->value, step);
      if (least > most)
        return true;
      int level = sole_level (pair, dimension);
      if (level >= 0 && least == 0 && most == 0)
        equal_levels |= 1U << level;
    }
  return pair->question->relation != RELATION_ANY
         && equal_levels == (1U << pair->level_count) - 1;
}

static const struct expr *
import_relation (const struct pair *pair, struct problem *problem)
{
  struct model *scratch = problem->scratch;
  enum relation relation = pair->question->relation;
  const struct expr *test = expr_constant (scratch, relation == RELATION_ANY);
  for (int level = pair->level_count - 1; level >= 0; level--)
    {
      const struct expr *counters[2];
      for (int side = 0; side < 2; side++)
        counters[side] = problem_import (
            problem,
            expr_counter (pair->model, pair->question->levels[level][side]),
            side);
      const struct expr *equal
          = expr_binary (scratch, EXPR_EQUAL, counters[1], counters[0]);
      const struct expr *differs = expr_binary (
          scratch, relation == RELATION_LATER ? EXPR_LESS : EXPR_NOT_EQUAL,
          counters[1], counters[0]);
      test = expr_or (scratch, differs, expr_and (scratch, equal, test));
    }
  return test;
}

static enum answer
solve (struct pair *pair, const struct subscripts *subscripts,
       const struct expr *const domains[2])
{
  struct problem problem = problem_start (pair->model, pair->question->loops);
  struct model *scratch = problem.scratch;
  const struct expr *test = expr_constant (scratch, 1);
  for (int index = 0; index < subscripts->count; index++)
    {
      const struct dimension *dimension = &subscripts->dimensions[index];
      const struct expr *starts[2];
      starts[0] = problem_import (
          &problem,
          poly_add (pair->model, dimension->moving[0], dimension->fixed), 0);
      starts[1] = problem_import (&problem, dimension->moving[1], 1);
      for (int side = 0; side < 2; side++)
        {
          const struct expr *last = expr_binary (
              scratch, EXPR_ADD, starts[side],
              problem_import (&problem, overhang (pair, index, side), side));
          test = expr_and (
              scratch, test,
              expr_binary (scratch, EXPR_LESS_EQUAL, starts[!side], last));
        }
    }
  for (int side = 0; side < 2; side++)
    test = expr_and (scratch, test,
                     problem_import (&problem, domains[side], side));
  test = expr_and (scratch, test, import_relation (pair, &problem));
  return problem_solve (&problem, test, &pair->question->budget);
}

/* How far the end of the access on SIDE can lie past the other's start, in the
   dimension numbered INDEX; null if there is no bound.  */
static const struct expr *
lead (const struct pair *pair, const struct subscripts *subscripts, int index,
      int side)
{
  struct model *model = pair->model;
  const struct dimension *dimension = &subscripts->dimensions[index];
  const int *loops = pair->question->loops;
  const struct expr *last = range_upper (
      model,
      poly_add (model, dimension->moving[side], overhang (pair, index, side)),
      pair->domains[side], loops[side]);
  const struct expr *negated_start
      = range_upper (model, poly_scale (model, dimension->moving[!side], -1),
                     pair->domains[!side], loops[!side]);
  if (!last || !negated_start)
    return NULL;
  return poly_add (model, poly_add (model, last, negated_start),
                   poly_scale (model, dimension->fixed, side ? -1 : 1));
}

/* Whether a symbolic distance in some dimension is surely too long to cross. */
static bool
is_far_apart (const struct pair *pair, const struct subscripts *subscripts)
{
  for (int index = 0; index < subscripts->count; index++)
    for (int side = 0;
         side < 2 && subscripts->dimensions[index].fixed->kind != EXPR_CONSTANT;
         side++)
      {
        const struct expr *most = lead (pair, subscripts, index, side);
        if (most
            && facts_prove (pair->model, &pair->facts,
                            poly_subtract (pair->model,
                                           expr_constant (pair->model, -1),
                                           most)))
          return true;
      }
  return false;
}

/* Whether the subscripts never all meet.  */
static bool
is_disjoint (struct pair *pair, const struct subscripts *subscripts)
{
  if (is_plainly_disjoint (pair, subscripts) || is_far_apart (pair, subscripts))
    return true;
  if (pair->is_quick || pair->is_too_costly)
    return false;

  /* Disjunctions cost isl dearly and seldom matter, so they come second.  */
  const struct expr *convex[2];
  bool has_more = false;
  for (int side = 0; side < 2; side++)
    {
      struct facts facts = *facts_of (pair->model, pair->domains[side]);
      has_more |= facts.choice_count > 0 || facts.is_partial;
      facts.choice_count = 0;
      convex[side] = facts_test (pair->model, &facts);
    }
  enum answer answer = solve (pair, subscripts, convex);
  if (answer == ANSWER_MAYBE && has_more)
    answer = solve (pair, subscripts, pair->domains);
  pair->is_too_costly = answer == ANSWER_TOO_COSTLY;
  return answer == ANSWER_NEVER;
}

/* A bound on EXPR, which may be null, that a guard can use; or null.  */
static const struct expr *
widen (const struct pair *pair, const struct expr *expr)
{
  if (expr)
    expr = range_upper (pair->model, expr, pair->domains[0],
                        pair->question->scopes[0]);
  return expr && question_admits (pair->question, expr) ? expr : NULL;
}

static struct layout
measure (const struct pair *pair, const struct subscripts *subscripts)
{
  struct model *model = pair->model;
  const struct dimension *dimensions = subscripts->dimensions;
  struct layout layout = { .count = subscripts->count, .is_ordered = true };
  for (int index = 0; index < layout.count; index++)
    {
      layout.strides[index]
          = facts_magnitude (model, &pair->facts, dimensions[index].stride);
      if (index > 1)
        layout.is_ordered &= stride_is_below (
            model, dimensions[index - 1].stride, dimensions[index].stride);
      if (layout.is_ordered && index == layout.count - 1)
        break;
      const struct expr *ahead = lead (pair, subscripts, index, 0);
      const struct expr *behind = lead (pair, subscripts, index, 1);
      if (ahead && behind)
        layout.spans[index]
            = facts_extreme (model, &pair->facts, EXPR_MAX, ahead, behind);
    }
  return layout;
}

/* Whether the strides are a row's own.  A guard could not read those, but its
   subscripts have to stay within them.  */
static bool
are_declared (const struct pair *pair, const struct subscripts *subscripts)
{
  struct model *model = pair->model;
  const struct expr *before = NULL;
  for (int index = 1; index < subscripts->count; index++)
    {
      const struct poly *stride
          = poly_of (model, subscripts->dimensions[index].stride);
      if (stride->count != 1 || !stride->terms[0].monomial
          || stride->terms[0].monomial == before)
        return false;
      const struct expr *atoms[POLY_MAX_DEGREE];
      before = stride->terms[0].monomial;
      for (int atom = monomial_atoms (before, atoms); atom--;)
        if (atoms[atom]->kind != EXPR_SYMBOL
            || !model->symbols[atoms[atom]->value].is_stride)
          return false;
    }
  /* Otherwise two symbols may be one stride, loaded twice.  */
  return model->bases[pair->accesses[0]->base].family
         && pair->accesses[0]->base == pair->accesses[1]->base
         && subscripts->dimensions[0].fixed->kind == EXPR_CONSTANT;
}

/* The outcome for SUBSCRIPTS that never all meet.  */
static struct outcome
check_sizes (const struct pair *pair, const struct subscripts *subscripts)
{
  struct model *model = pair->model;
  struct outcome outcome = { .guard = expr_constant (model, 1) };
  if (subscripts->count == 1 || are_declared (pair, subscripts))
    return outcome;
  struct layout layout = measure (pair, subscripts);
  if (layout.is_ordered
      && facts_imply (model, &pair->facts, layout_test (model, &layout)))
    return outcome;

  for (int index = 0; index < layout.count; index++)
    layout.spans[index] = widen (pair, layout.spans[index]);
  const struct expr *test = layout_test (model, &layout);
  if (expr_is (test, 0) || !question_admits (pair->question, test)
      || (layout.is_ordered
          && facts_imply (model, &pair->facts, expr_not (model, test))))
    outcome.guard = expr_constant (model, 0);
  else
    {
      struct layout *kept = store_allocate (model, sizeof layout);
      *kept = layout;
      outcome.layout = kept;
    }
  return outcome;
}

static bool
has_failed (struct outcome outcome)
{
  return expr_is (outcome.guard, 0);
}

static bool
is_unconditional (struct outcome outcome)
{
  return expr_is (outcome.guard, 1) && !outcome.layout;
}

static const struct expr *
whole_test (struct model *model, struct outcome outcome)
{
  return outcome.layout ? expr_and (model, outcome.guard,
                                    layout_test (model, outcome.layout))
                        : outcome.guard;
}

/* Whether DIMENSION's constant distance is so many steps that it may be the
   length of a row, within which a loop stays.  */
static bool
may_be_row (const struct pair *pair, const struct dimension *dimension)
{
  const int64_t shortest_row = 8;
  for (int side = 0; side < 2; side++)
    {
      const struct poly *moving
          = poly_of (pair->model, dimension->moving[side]);
      for (int index = 0; index < moving->count; index++)
        if (llabs (dimension->fixed->value / moving->terms[index].coefficient)
            < shortest_row)
          return false;
    }
  return true;
}

/* The test that the distance in some dimension is too long for the
   accesses to meet, or is zero where that is harmless.  */
static const struct expr *
distance_test (const struct pair *pair, const struct subscripts *subscripts)
{
  struct model *model = pair->model;
  const struct expr *zero = expr_constant (model, 0);
  const struct expr *test = zero;
  for (int index = 0; index < subscripts->count; index++)
    {
      const struct expr *distance = subscripts->dimensions[index].fixed;
      if (distance->kind == EXPR_CONSTANT
          && !may_be_row (pair, &subscripts->dimensions[index]))
        continue;
      for (int side = 0; side < 2; side++)
        {
          const struct expr *most
              = widen (pair, lead (pair, subscripts, index, side));
          if (most)
            test = expr_or (
                model, test,
                poly_at_most (model, most, expr_constant (model, -1)));
        }
      struct subscripts aligned = *subscripts;
      aligned.dimensions[index].fixed = zero;
      int64_t factor;
      if (distance->kind != EXPR_CONSTANT
          && question_admits (pair->question, distance)
          && is_plainly_disjoint (pair, &aligned))
        test = expr_or (model, test,
                        expr_binary (model, EXPR_EQUAL,
                                     poly_primitive (model, distance, &factor),
                                     zero));
    }
  return facts_reduce (model, &pair->facts, test);
}

static struct outcome
test_subscripts (struct pair *pair, const struct subscripts *whole)
{
  struct model *model = pair->model;
  struct outcome outcome = { .guard = expr_constant (model, 0) };
  if (is_plainly_disjoint (pair, whole))
    return check_sizes (pair, whole);

  /* Rows of a constant length that plainly suffices save a use of isl.  */
  struct subscripts rows = *whole;
  bool has_rows
      = subscripts_split (model, &rows, SPLIT_NEAREST | SPLIT_DIAGONAL);
  if (has_rows && is_plainly_disjoint (pair, &rows))
    outcome = check_sizes (pair, &rows);
  if (is_unconditional (outcome))
    return outcome;
  if ((whole->count == 1 || has_failed (outcome)) && is_disjoint (pair, whole))
    return check_sizes (pair, whole);

  static const unsigned ways[]
      = { SPLIT_NEAREST | SPLIT_DIAGONAL, SPLIT_DIAGONAL, SPLIT_NEAREST };
  for (size_t way = 0; way < LENGTH (ways) && has_rows && has_failed (outcome);
       way++)
    {
      rows = *whole;
      if (subscripts_split (model, &rows, ways[way])
          && is_disjoint (pair, &rows))
        outcome = check_sizes (pair, &rows);
    }
  if (!has_failed (outcome) || pair->is_quick)
    return outcome;

  const struct expr *test = distance_test (pair, whole);
  rows = *whole;
  if (!has_rows
      && subscripts_split (model, &rows, SPLIT_NEAREST | SPLIT_DISTANCE)
      && is_plainly_disjoint (pair, &rows))
    test = expr_or (model, test, whole_test (model, check_sizes (pair, &rows)));
  if (!expr_is (test, 0))
    {
      outcome = check_sizes (pair, whole);
      outcome.guard = expr_and (model, outcome.guard, test);
    }
  return outcome;
}

/* OUTCOME, or else that the accesses lie in two planes of a larger array.  */
static struct outcome
try_further_dimension (const struct pair *pair, struct subscripts *subscripts,
                       struct outcome outcome)
{
  struct model *model = pair->model;
  const struct dimension *bytes = &subscripts->dimensions[0];
  /* With a descriptor's stride for the distance, nothing else is likely.  */
  bool is_likely = expr_is (bytes->moving[0], 0)
                   && expr_is (bytes->moving[1], 0)
                   && poly_of (model, bytes->fixed)->count == 1;
  if (!subscripts_lift_distance (
          model, subscripts, poly_content (model, pair->accesses[0]->bytes)))
    return outcome;
  struct outcome lifted = check_sizes (pair, subscripts);
  if (has_failed (lifted))
    return outcome;
  if (has_failed (outcome) || is_likely)
    return lifted;
  const struct expr *first = whole_test (model, outcome);
  return (struct outcome){ .guard = expr_or (model, first,
                                             whole_test (model, lifted)) };
}

/* Whether OUTCOME holds only for a loop of a few iterations.  Such a guard
   would keep the loops inside from their turn.  */
static bool
is_vacuous (const struct pair *pair, struct outcome outcome)
{
  const int64_t few = 4;
  struct model *model = pair->model;
  if (pair->level_count != 1 || is_unconditional (outcome)
      || has_failed (outcome) || pair->is_quick)
    return false;
  /* An interchange asks about the loops around as well.  */
  struct facts facts = pair->facts;
  for (int loop = pair->question->levels[0][0];
       loop >= pair->question->loops[0]; loop = model->loops[loop].parent)
    {
      const struct expr *count = model->loops[loop].count;
      if (count && count->kind != EXPR_CONSTANT)
        facts_add (model, &facts, poly_shift (model, count, -few));
    }
  return !facts.is_false
         && facts_imply (model, &facts,
                         expr_not (model, whole_test (model, outcome)));
}

static struct outcome
test_offsets (struct pair *pair, struct dimension bytes)
{
  struct model *model = pair->model;
  gather_facts (pair);
  struct outcome outcome
      = { .guard = expr_constant (model, pair->facts.is_false) };
  struct subscripts subscripts;
  if (pair->facts.is_false
      || !subscripts_recover (model, bytes, pair->question->loops, &subscripts))
    return outcome;

  outcome = test_subscripts (pair, &subscripts);
  if (!is_unconditional (outcome) && !pair->is_quick && subscripts.count > 1)
    outcome = try_further_dimension (pair, &subscripts, outcome);
  if (is_vacuous (pair, outcome))
    outcome = (struct outcome){ .guard = expr_constant (model, 0) };
  outcome.is_too_costly = pair->is_too_costly && has_failed (outcome);
  return outcome;
}

static int
count_levels (const struct question *question, const struct model_access *first,
              const struct model_access *second)
{
  if (question->relation != RELATION_LATER)
    return question->level_count;
  int count = 0;
  while (count < question->level_count
         && model_loop_contains (question->model, question->levels[count][0],
                                 first->loop)
         && model_loop_contains (question->model, question->levels[count][1],
                                 second->loop))
    count++;
  return count;
}

/* One pointer for all questions that ask the same.  */
static const void *
identity (struct question *question)
{
  if (question->identity)
    return question->identity;
  intptr_t key[6 + 2 * MAX_LEVELS]
      = { TOPIC_QUESTION,     question->relation,  question->loops[0],
          question->loops[1], question->scopes[0], question->scopes[1] };
  size_t words = 6;
  for (int level = 0; level < question->level_count; level++)
    for (int side = 0; side < 2; side++)
      key[words++] = question->levels[level][side];
  question->identity = store_slot (question->model, key, words);
  return question->identity;
}

/* An offset as what varies in a loop, and the rest.  */
struct halves
{
  const struct expr *moving, *fixed;
};

static const struct halves *
halve (struct model *model, const struct expr *offset, int loop)
{
  const intptr_t key[] = { TOPIC_HALVES, (intptr_t)offset, loop };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      struct halves *halves = store_allocate (model, sizeof *halves);
      halves->moving = poly_varying (model, offset, loop);
      halves->fixed = poly_subtract (model, offset, halves->moving);
      *slot = halves;
    }
  return *slot;
}

static struct dimension
byte_dimension (const struct question *question,
                const struct model_access *first,
                const struct model_access *second)
{
  struct model *model = question->model;
  const struct halves *halves[]
      = { halve (model, first->offset, question->loops[0]),
          halve (model, second->offset, question->loops[1]) };
  int64_t distance;
  struct dimension bytes
      = { .moving = { halves[0]->moving, halves[1]->moving },
          .fixed
          = poly_distance (model, halves[0]->fixed, halves[1]->fixed, &distance)
                ? expr_constant (model, distance)
                : poly_subtract (model, halves[0]->fixed, halves[1]->fixed) };
  bytes.stride = expr_constant (model, 1);
  return bytes;
}

/* Whether both accesses lie at one cursor, which has moved past their bytes by
   the next iteration that runs either.  */
static bool
follow_cursor (const struct question *question,
               const struct model_access *first,
               const struct model_access *second, struct dimension bytes)
{
  struct model *model = question->model;
  const struct poly *moving = poly_of (model, bytes.moving[0]);
  if (!first->cursor || first->cursor != second->cursor
      || question->relation != RELATION_DIFFERENT
      || question->loops[0] != question->loops[1]
      || question->loops[0] < first->cursor_loop
      || bytes.moving[0] != bytes.moving[1] || moving->count != 1
      || bytes.fixed->kind != EXPR_CONSTANT || first->bytes != second->bytes
      || first->bytes->kind != EXPR_CONSTANT)
    return false;
  const struct expr *atoms[POLY_MAX_DEGREE];
  int count = monomial_atoms (moving->terms[0].monomial, atoms), cursors = 0;
  for (int index = 0; index < count; index++)
    if (atoms[index] == first->cursor)
      cursors++;
    else if (atoms[index]->kind != EXPR_SYMBOL || bytes.fixed->value
             || !model->symbols[atoms[index]->value].is_stride
             || expr_varies (model, atoms[index], question->loops[0]))
      return false;
  int advance
      = first->advance < second->advance ? first->advance : second->advance;
  return cursors == 1
         && llabs (bytes.fixed->value) + first->bytes->value
                <= llabs (moving->terms[0].coefficient) * advance;
}

const struct outcome *
pair_test (struct question *question, const struct model_access *first,
           const struct model_access *second, bool is_quick)
{
  struct model *model = question->model;
  struct dimension bytes = byte_dimension (question, first, second);

  if (follow_cursor (question, first, second, bytes))
    {
      struct outcome *disjoint = store_allocate (model, sizeof *disjoint);
      *disjoint = (struct outcome){ .guard = expr_constant (model, 1) };
      return disjoint;
    }

  /* The pairs of a stencil have few different distances.  */
  const intptr_t key[] = {
    TOPIC_PAIR,
    (intptr_t)identity (question),
    is_quick
        + 2 * (model->bases[first->base].family && first->base == second->base),
    first->loop,
    second->loop,
    (intptr_t)first->condition,
    (intptr_t)second->condition,
    (intptr_t)first->bytes,
    (intptr_t)second->bytes,
    (intptr_t)bytes.moving[0],
    (intptr_t)bytes.moving[1],
    (intptr_t)bytes.fixed
  };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (*slot)
    return *slot;

  struct pair pair = { .model = model,
                       .question = question,
                       .accesses = { first, second },
                       .level_count = count_levels (question, first, second),
                       .is_quick = is_quick };
  for (int side = 0; side < 2; side++)
    pair.domains[side] = access_domain (model, pair.accesses[side], 0);
  struct outcome *outcome = store_allocate (model, sizeof *outcome);
  *outcome = is_shared (&pair, bytes.fixed)
                 ? test_offsets (&pair, bytes)
                 : (struct outcome){ .guard = expr_constant (model, 0) };
  /* Another question may have more of its budget left.  */
  if (question->budget >= 0)
    *slot = outcome;
  return outcome;
}

/* Whether DIMENSION holds nothing but counters and numbers.  */
static bool
is_fully_known (struct model *model, const struct dimension *dimension)
{
  for (int side = 0; side < 2; side++)
    {
      const struct poly *poly = poly_of (model, dimension->moving[side]);
      for (int index = 0; index < poly->count; index++)
        if (poly->terms[index].monomial
            && poly->terms[index].monomial->kind != EXPR_COUNTER)
          return false;
    }
  return dimension->fixed->kind == EXPR_CONSTANT;
}

/* Where ACCESS runs early in LOOP and in the loops inside that.  */
static const struct expr *
early_domain (struct model *model, const struct model_access *access, int loop)
{
  const struct expr *domain = access_domain (model, access, 0);
  for (int inner = access->loop; inner >= loop;
       inner = model->loops[inner].parent)
    domain
        = expr_and (model, domain,
                    expr_binary (model, EXPR_LESS, expr_counter (model, inner),
                                 expr_constant (model, EARLY_ITERATIONS)));
  return domain;
}

bool
pair_must_meet (struct question *question, const struct model_access *first,
                const struct model_access *second)
{
  struct model *model = question->model;
  struct subscripts subscripts;
  if (!subscripts_recover (model, byte_dimension (question, first, second),
                           question->loops, &subscripts))
    return false;
  for (int index = 0; index < subscripts.count; index++)
    if (!is_fully_known (model, &subscripts.dimensions[index]))
      return false;
  if (!has_failed (*pair_test (question, first, second, false)))
    return false;

  struct pair pair = { .model = model,
                       .question = question,
                       .accesses = { first, second },
                       .level_count = question->level_count };
  for (int side = 0; side < 2; side++)
    pair.domains[side]
        = early_domain (model, pair.accesses[side], question->loops[side]);
  return solve (&pair, &subscripts, pair.domains) == ANSWER_MAYBE;
}

const struct outcome *
rows_test (struct question *question, const struct model_access *first,
           const struct model_access *second)
{
  const struct model *model = question->model;
  const struct outcome *best = pair_test (question, first, second, false);
  struct model_access places[2] = { *first, *second };
  while (!is_unconditional (*best) && model->bases[places[0].base].family)
    {
      for (int side = 0; side < 2; side++)
        {
          const struct model_access *holder
              = &model->accesses[model->bases[places[side].base].holder];
          if (!holder->offset)
            return best;
          places[side].base = holder->base;
          places[side].offset = holder->offset;
          places[side].bytes = holder->bytes;
        }
      const struct outcome *outcome
          = pair_test (question, &places[0], &places[1], false);
      if (is_unconditional (*outcome) || has_failed (*best))
        best = outcome;
    }
  return best;
}
