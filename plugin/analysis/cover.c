/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow a base's accesses in program order, keeping the ranges that are surely
   written so far.  Ranges that touch are joined, and each grows by its loop's
   stride when that loop ends.  */

#include "analysis/cover.h"

#include <string.h>

#include "analysis/analysis.h"
#include "analysis/range.h"
#include "analysis/solver.h"

enum
{
  MAX_REPEATS = 8,
  /* A read that no range plainly holds is tried against this many.  */
  CANDIDATES = 6,
  ISL_BUDGET = 16,
  MAX_TESTS = 400
};

struct repeat
{
  const struct expr *stride, *count; /* The stride is not negative.  */
};

/* If CONDITION holds, [LOW, HIGH) has been written, and so have its copies at
   each combination of REPEATS, which may leave gaps.  */
struct cover
{
  const struct expr *low, *high, *condition;
  int repeat_count;
  struct repeat repeats[MAX_REPEATS];
};

struct walk
{
  struct model *model;
  const struct model_access *accesses; /* The model's, or others for them.  */
  int base, loop, scope;
  int position; /* The next access.  */
  int budget;
  struct cover *covers;
  int count;
  const struct expr *reads_are_covered;
};

static bool
is_proved_by_isl (struct walk *walk, const struct expr *test,
                  const struct expr *domain)
{
  struct problem problem = problem_start (walk->model, (int[]){ 0, 0 });
  const struct expr *exception
      = expr_and (walk->model, domain, expr_not (walk->model, test));
  return problem_solve (&problem, problem_import (&problem, exception, 0),
                        &walk->budget)
         == ANSWER_NEVER;
}

/* A test that does not vary in SCOPE, and under which TEST holds wherever
   DOMAIN does.  *FUEL bounds the walk, since tests share their parts.  */
static const struct expr *
hoist (struct walk *walk, const struct expr *test, const struct expr *domain,
       int scope, int *fuel)
{
  struct model *model = walk->model;
  const struct facts *facts = facts_of (model, domain);
  if (!expr_varies (model, test, scope))
    return facts_reduce (model, facts, test);
  if (--*fuel < 0)
    return expr_constant (model, 0);
  if (test->kind != EXPR_AND && facts_imply (model, facts, test))
    return expr_constant (model, 1);

  const struct expr *result = expr_constant (model, 0);
  if (test->kind == EXPR_AND || test->kind == EXPR_OR)
    {
      result = hoist (walk, test->operands[0], domain, scope, fuel);
      if (!expr_is (result, test->kind == EXPR_OR))
        result = expr_binary (
            model, test->kind, result,
            hoist (walk, test->operands[1], domain, scope, fuel));
    }
  else if (test->kind == EXPR_LESS || test->kind == EXPR_LESS_EQUAL)
    {
      const struct expr *excess = range_upper (
          model, poly_subtract (model, test->operands[0], test->operands[1]),
          domain, scope);
      if (excess)
        return facts_reduce (
            model, facts,
            poly_at_most (model, excess,
                          expr_constant (model, -(test->kind == EXPR_LESS))));
    }
  if (test->kind != EXPR_AND && !expr_is (result, 1)
      && is_proved_by_isl (walk, test, domain))
    return expr_constant (model, 1);
  return result;
}

static const struct expr *
always (struct walk *walk, const struct expr *test, const struct expr *domain,
        int scope)
{
  int fuel = MAX_TESTS;
  return hoist (walk, test, domain, scope, &fuel);
}

/* The test that the repeat numbered INDEX leaves no gap.  */
static const struct expr *
gapless (struct model *model, const struct cover *cover, int index)
{
  return facts_reduce (
      model, facts_of (model, cover->condition),
      poly_at_most (model, cover->repeats[index].stride,
                    poly_subtract (model, cover->high, cover->low)));
}

static void
absorb (struct model *model, struct cover *cover, int index)
{
  struct repeat *repeat = &cover->repeats[index];
  cover->condition
      = expr_and (model, cover->condition, gapless (model, cover, index));
  cover->high
      = poly_add (model, cover->high,
                  poly_multiply (model, repeat->stride,
                                 poly_shift (model, repeat->count, -1)));
  memmove (repeat, repeat + 1,
           (--cover->repeat_count - index) * sizeof *repeat);
}

/* Absorb the repeats that surely leave no gap.  */
static void
settle (struct model *model, struct cover *cover)
{
  for (int index = 0; index < cover->repeat_count; index++)
    if (expr_is (gapless (model, cover, index), 1))
      {
        absorb (model, cover, index);
        index = -1;
      }
}

/* COVER as one range, under the condition that it has no gap.  */
static struct cover
solid (struct model *model, struct cover cover)
{
  while (cover.repeat_count)
    {
      absorb (model, &cover, 0);
      settle (model, &cover);
    }
  return cover;
}

static bool
shape_varies (struct model *model, const struct cover *cover, int loop)
{
  for (int index = 0; index < cover->repeat_count; index++)
    if (expr_varies (model, cover->repeats[index].stride, loop)
        || expr_varies (model, cover->repeats[index].count, loop))
      return true;
  return expr_varies (model, poly_subtract (model, cover->high, cover->low),
                      loop);
}

/* Turn what one iteration of LOOP writes into what all do; false if that
   cannot be said.  */
static bool
extend (struct walk *walk, struct cover *cover, int loop)
{
  struct model *model = walk->model;
  const struct expr *count = model->loops[loop].count;
  const struct expr *stride = expr_stride (model, cover->low, loop);
  if (!count || !stride || cover->repeat_count == MAX_REPEATS
      || shape_varies (model, cover, loop))
    return false;
  const struct expr *counter = expr_counter (model, loop);
  const struct expr *shift = poly_multiply (model, stride, counter);
  const struct expr *runs
      = poly_at_most (model, expr_constant (model, 1), count);
  const struct expr *domain
      = expr_and (model, runs, expr_binary (model, EXPR_LESS, counter, count));
  cover->condition
      = expr_and (model, always (walk, cover->condition, domain, loop), runs);

  /* A falling loop writes the same bytes as one that rises from its end.  */
  struct model_access outside = { .loop = model->loops[loop].parent };
  const struct facts *facts
      = facts_of (model, expr_and (model, access_domain (model, &outside, 0),
                                   cover->condition));
  const struct expr *descent
      = poly_multiply (model, facts_clamp (model, facts, EXPR_MIN, stride),
                       poly_shift (model, count, -1));
  shift = poly_subtract (model, descent, shift);
  cover->low = poly_add (model, cover->low, shift);
  cover->high = poly_add (model, cover->high, shift);
  if (!expr_is (stride, 0))
    cover->repeats[cover->repeat_count++]
        = (struct repeat){ facts_magnitude (model, facts, stride), count };
  if (facts->is_false || expr_varies (model, cover->low, loop)
      || shape_varies (model, cover, loop))
    return false;
  settle (model, cover);
  return true;
}

/* FIRST or SECOND, which are often the two arms of one branch.  */
static const struct expr *
either (struct model *model, const struct expr *first,
        const struct expr *second)
{
  if (first == expr_not (model, second))
    return expr_constant (model, 1);
  if (first->kind == EXPR_AND && second->kind == EXPR_AND
      && first->operands[0] == second->operands[0])
    return expr_and (model, first->operands[0],
                     either (model, first->operands[1], second->operands[1]));
  return expr_or (model, first, second);
}

/* Make COVER, which is in LOOP, include OTHER, if they are equal or touch.  */
static bool
join (struct model *model, struct cover *cover, const struct cover *other,
      int loop)
{
  if (cover->repeat_count != other->repeat_count
      || memcmp (cover->repeats, other->repeats,
                 cover->repeat_count * sizeof (struct repeat))
             != 0)
    return false;
  if (cover->low == other->low && cover->high == other->high)
    {
      cover->condition = either (model, other->condition, cover->condition);
      return true;
    }
  if ((cover->low != other->high && cover->high != other->low)
      || (cover->condition != other->condition
          && (expr_varies (model, cover->condition, loop)
              || expr_varies (model, other->condition, loop))))
    return false;
  if (cover->low == other->high)
    cover->low = other->low;
  else
    cover->high = other->high;
  cover->condition = expr_and (model, other->condition, cover->condition);
  settle (model, cover);
  return true;
}

/* The covers of LOOP start at the one numbered FIRST.  */
static void
add_cover (struct walk *walk, struct cover cover, int loop, int first)
{
  for (int index = walk->count - 1; index >= first; index--)
    if (join (walk->model, &cover, &walk->covers[index], loop))
      {
        walk->covers[index] = walk->covers[--walk->count];
        index = walk->count;
      }
  STORE_PUSH (walk->model, walk->covers, walk->count, cover);
}

static const struct expr *
holds (struct model *model, const struct cover *cover, const struct expr *low,
       const struct expr *high)
{
  const struct expr *starts_early = poly_at_most (model, cover->low, low);
  return expr_and (model, starts_early,
                   poly_at_most (model, high, cover->high));
}

/* A guess at how many whole STRIDEs lie in DISTANCE.  */
static const struct expr *
strides_in (struct model *model, const struct expr *distance,
            const struct expr *stride)
{
  const struct poly *all = poly_of (model, distance);
  const struct expr *found = expr_constant (model, 0);
  if (expr_is (stride, 0))
    return found;
  struct term unit = poly_of (model, stride)->terms[0];
  for (int index = 0; index < all->count && unit.coefficient > 0; index++)
    {
      struct term term = all->terms[index];
      if (!monomial_divide (model, term.monomial, unit.monomial, &term.monomial)
          || (term.monomial && term.coefficient % unit.coefficient))
        continue;
      term.coefficient
          = integer_floor_divide (term.coefficient, unit.coefficient);
      if (term.coefficient)
        found = poly_add (model, found, poly_term (model, term));
    }
  return found;
}

/* The test that one of COVER's copies holds LOW to HIGH, whatever gaps lie
   between them.  A wrong guess at the copy only makes it fail.  */
static const struct expr *
copy_holds (struct model *model, struct cover cover, const struct expr *low,
            const struct expr *high)
{
  const struct expr *test = cover.condition;
  while (cover.repeat_count)
    {
      struct repeat repeat = cover.repeats[--cover.repeat_count];
      const struct expr *copy = strides_in (
          model, poly_subtract (model, low, cover.low), repeat.stride);
      const struct expr *shift = poly_multiply (model, copy, repeat.stride);
      cover.low = poly_add (model, cover.low, shift);
      cover.high = poly_add (model, cover.high, shift);
      test = expr_and (
          model, test,
          expr_and (
              model, poly_at_most (model, expr_constant (model, 0), copy),
              poly_at_most (model, poly_shift (model, copy, 1), repeat.count)));
    }
  return expr_and (model, test, holds (model, &cover, low, high));
}

/* In a recurrence, READ gets what a write stored some iterations before. Return
   the test for the iterations in which it does not.  */
static const struct expr *
not_yet_written (const struct walk *walk, const struct model_access *read)
{
  struct model *model = walk->model;
  const struct expr *counter = expr_counter (model, read->loop);
  const struct expr *stride
      = read->loop == walk->loop
            ? NULL
            : expr_stride (model, read->offset, read->loop);
  const struct expr *test = expr_constant (model, 1);
  if (!stride || stride->kind != EXPR_CONSTANT || !stride->value
      || expr_varies (model,
                      poly_subtract (model, read->offset,
                                     poly_multiply (model, stride, counter)),
                      read->loop))
    return test;
  for (int index = 0; index < model->access_count; index++)
    {
      const struct model_access *write = &walk->accesses[index];
      int64_t ahead;
      if (write->base == read->base && write->loop == read->loop
          && write->is_write && write->is_certain && !write->is_atomic
          && write->offset && write->bytes == read->bytes
          && write->condition == read->condition
          && !(write->condition
               && expr_varies (model, write->condition, read->loop))
          && poly_distance (model, write->offset, read->offset, &ahead)
          && ahead % stride->value == 0 && ahead / stride->value > 0)
        test = expr_and (
            model, test,
            expr_binary (model, EXPR_LESS, counter,
                         expr_constant (model, ahead / stride->value)));
    }
  return test;
}

/* The test, invariant in the scope, that some cover holds ACCESS.  */
static const struct expr *
is_covered (struct walk *walk, const struct model_access *access)
{
  struct model *model = walk->model;
  const struct expr *result = expr_constant (model, 0);
  if (!access->offset || !access->bytes)
    return result;
  const struct expr *domain = access_domain (model, access, 0);
  if (!access->is_write)
    domain = expr_and (model, domain, not_yet_written (walk, access));
  const struct expr *end = poly_add (model, access->offset, access->bytes);
  int candidates = CANDIDATES;
  for (int index = walk->count - 1; index >= 0 && !expr_is (result, 1); index--)
    {
      int64_t distance;
      if (!poly_distance (model, access->offset, walk->covers[index].low,
                          &distance)
          && --candidates < 0)
        continue;
      struct cover cover = solid (model, walk->covers[index]);
      const struct expr *test = holds (model, &cover, access->offset, end);
      test = expr_and (model, test, cover.condition);
      result
          = expr_or (model, result, always (walk, test, domain, walk->scope));
      if (expr_is (result, 1) || !walk->covers[index].repeat_count)
        continue;
      test = copy_holds (model, walk->covers[index], access->offset, end);
      result
          = expr_or (model, result, always (walk, test, domain, walk->scope));
    }
  return result;
}

static void
visit_access (struct walk *walk, const struct model_access *access, int first)
{
  struct model *model = walk->model;
  if (!access->is_write || access->is_atomic)
    walk->reads_are_covered
        = expr_and (model, walk->reads_are_covered, is_covered (walk, access));
  else if (access->is_certain && access->offset && access->bytes)
    add_cover (walk,
               (struct cover){
                   .low = expr_simplify (model, access->offset),
                   .high = poly_add (model, access->offset, access->bytes),
                   .condition = access->condition
                                    ? expr_simplify (model, access->condition)
                                    : expr_constant (model, 1) },
               access->loop, first);
}

/* Carry the covers from the one numbered INNER out of LOOP, to join those from
   the one numbered OUTER.  */
static void
leave_loop (struct walk *walk, int loop, int inner, int outer)
{
  int count = walk->count - inner;
  if (count == 0)
    return;
  size_t bytes = count * sizeof (struct cover);
  struct cover *covers = memcpy (store_allocate (walk->model, bytes),
                                 walk->covers + inner, bytes);
  walk->count = inner;
  for (int index = 0; index < count; index++)
    if (extend (walk, &covers[index], loop))
      add_cover (walk, covers[index],
                 loop ? walk->model->loops[loop].parent : 0, outer);
}

/* Follow one iteration of LOOP, from the next access.  */
static void
visit_body (struct walk *walk, int loop, bool is_outermost)
{
  struct model *model = walk->model;
  int first = walk->count;
  while (walk->position < model->access_count
         && !expr_is (walk->reads_are_covered, 0))
    {
      const struct model_access *access = &walk->accesses[walk->position];
      bool is_inside = access->base == walk->base
                       && model_loop_contains (model, loop, access->loop);
      if (access->base == walk->base && !is_inside && !is_outermost)
        return;
      if (is_inside && access->loop != loop)
        {
          int child = access->loop;
          while (model->loops[child].parent != loop)
            child = model->loops[child].parent;
          int inner = walk->count;
          visit_body (walk, child, false);
          leave_loop (walk, child, inner, first);
          continue;
        }
      if (is_inside)
        visit_access (walk, access, first);
      walk->position++;
    }
}

static struct walk
walk_iteration (struct model *model, const struct model_access *accesses,
                int base, int loop, int scope)
{
  const struct model_base *object = &model->bases[base];
  bool moves = expr_varies (model, object->address, loop)
               || (object->owner >= 0
                   && model_loop_contains (model, loop, object->owner));
  struct walk walk = { .model = model,
                       .accesses = accesses,
                       .base = base,
                       .loop = loop,
                       .scope = scope,
                       .budget = ISL_BUDGET,
                       .reads_are_covered = expr_constant (model, !moves) };
  visit_body (&walk, loop, true);
  return walk;
}

const struct expr *
cover_overwritten (struct model *model, int base, int loop,
                   const struct expr *low, const struct expr *high)
{
  struct walk walk = walk_iteration (model, model->accesses, base, loop, loop);
  if (expr_is (walk.reads_are_covered, 0))
    return walk.reads_are_covered;
  leave_loop (&walk, loop, 0, 0);
  const struct expr *is_full = expr_constant (model, 0);
  for (int index = 0; index < walk.count && index < CANDIDATES; index++)
    {
      struct cover cover = solid (model, walk.covers[index]);
      const struct expr *test
          = facts_reduce (model, facts_of (model, cover.condition),
                          holds (model, &cover, low, high));
      is_full
          = expr_or (model, is_full, expr_and (model, cover.condition, test));
    }
  return facts_condense (model,
                         expr_and (model, is_full, walk.reads_are_covered));
}

/* Whether ACCESS touches the same bytes in each iteration of LOOP.  */
static bool
is_repeated (struct model *model, const struct model_access *access, int loop)
{
  if (!access->offset || !access->bytes
      || !access_is_certain (model, access, loop + 1))
    return false;
  return !expr_moves_with (model, access->offset, loop)
         && !expr_moves_with (model, access->bytes, loop)
         && !expr_moves_with (model, access_domain (model, access, loop + 1),
                              loop);
}

const struct expr *
cover_is_scratch (struct model *model, int base, int loop, int scope)
{
  struct walk walk = walk_iteration (model, model->accesses, base, loop, scope);
  const struct expr *result = walk.reads_are_covered;

  /* Keep what every iteration writes.  */
  int kept = 0;
  for (int index = 0; index < walk.count; index++)
    {
      struct cover cover = solid (model, walk.covers[index]);
      cover.condition
          = always (&walk, cover.condition, expr_constant (model, 1), loop);
      if (!expr_varies (model, cover.low, loop)
          && !expr_varies (model, cover.high, loop))
        walk.covers[kept++] = cover;
    }
  walk.count = kept;

  for (int index = 0; index < model->access_count && !expr_is (result, 0);
       index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (access->base == base && access->is_write
          && model_loop_contains (model, loop, access->loop)
          && !is_repeated (model, access, loop))
        result = expr_and (model, result, is_covered (&walk, access));
    }
  return result;
}

const struct expr *
analysis_writes_first (struct model *model, int base, int loop)
{
  const intptr_t key[] = { TOPIC_EXACT_ACCESSES };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      size_t bytes = model->access_count * sizeof *model->accesses;
      struct model_access *all
          = memcpy (store_allocate (model, bytes), model->accesses, bytes);
      for (struct model_access *each = all; each < all + model->access_count;
           each++)
        if (each->exact_condition && !each->is_certain)
          {
            each->condition = each->exact_condition;
            each->is_certain = true;
          }
      *slot = all;
    }
  return walk_iteration (model, *slot, base, loop, 0).reads_are_covered;
}
