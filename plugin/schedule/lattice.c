/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Place the accesses of neighbouring nests on one grid.

   A shift is guessed from what the offsets are for typical sizes.  The guard
   then says that the guess is exact, so a bad one costs only speed.  */

#include "schedule/lattice.h"
#include "analysis/poly.h"
#include "schedule/planner.h"

#include <stdlib.h>
#include <string.h>

enum
{
  /* Accesses further apart than this are to different fields.  */
  LONGEST_SHIFT = 8
};

struct shift
shift_sum (struct shift left, struct shift right)
{
  for (int level = 0; level < LATTICE_DEPTH; level++)
    left.along[level] += right.along[level];
  return left;
}

struct shift
shift_difference (struct shift left, struct shift right)
{
  for (int level = 0; level < LATTICE_DEPTH; level++)
    left.along[level] -= right.along[level];
  return left;
}

bool
shift_equal (struct shift left, struct shift right)
{
  return memcmp (&left, &right, sizeof left) == 0;
}

/* Describe ACCESS as a field of its own, if it moves with each of the DEPTH
   loops from TOP.  */
static bool
describe (struct schedule *schedule, int access, int top, int depth,
          struct field *field)
{
  struct model *model = schedule->in.model;
  const struct model_access *described = &model->accesses[access];
  *field = (struct field){ .access = access };
  if (!schedule->in.accesses[access].is_scalar || described->base < 0
      || described->loop != top + depth - 1 || depth > LATTICE_DEPTH
      || !schedule->in.bases[described->base].is_global
      || !(field->start = access_start (model, access, top)))
    return false;
  for (int level = 0; level < depth; level++)
    {
      field->strides[level]
          = expr_stride (model, described->offset, top + level);
      if (model->loops[top + level].parent != top + level - 1 && level)
        return false;
      if (expr_is (field->strides[level], 0))
        return false;
    }
  return true;
}

/* How many times STRIDE goes into GAP, to judge by its first term.  */
static int64_t
likely_steps (struct model *model, const struct expr *gap,
              const struct expr *stride)
{
  const struct poly *whole = poly_of (model, gap),
                    *step = poly_of (model, stride);
  for (int index = 0; step->count && index < whole->count; index++)
    if (whole->terms[index].monomial == step->terms[0].monomial)
      {
        int64_t total = whole->terms[index].coefficient,
                each = step->terms[0].coefficient, rest = total % each;
        int64_t onward = (total < 0) == (each < 0) ? 1 : -1;
        return total / each + (llabs (rest) > llabs (each) / 2 ? onward : 0);
      }
  return 0;
}

/* Add to *TEST that LEFT and RIGHT are equal; false if they seldom are.  */
static bool
equate (struct model *model, const struct expr *left, const struct expr *right,
        const struct expr **test)
{
  const struct expr *gap = poly_subtract (model, left, right);
  if (!expr_is (gap, 0))
    *test
        = both (model, *test,
                expr_binary (model, EXPR_EQUAL, gap, expr_constant (model, 0)));
  return expr_is (expr_typical (model, gap), 0);
}

/* Guess find_shift's answer from the offsets AS_WRITTEN, or from what they
   typically are.  */
static bool
guess_shift (struct model *model, int depth, const struct field *field,
             const struct field *other, bool as_written, struct shift *shift,
             const struct expr **test)
{
  *test = NULL;
  *shift = (struct shift){ 0 };
  const struct expr *start = field->start;
  for (int level = 0; level < depth; level++)
    {
      const struct expr *stride = field->strides[level];
      const struct expr *gap = poly_subtract (model, other->start, start);
      int64_t steps = as_written
                          ? likely_steps (model, gap, stride)
                          : likely_steps (model, expr_typical (model, gap),
                                          expr_typical (model, stride));
      if (llabs (steps) > LONGEST_SHIFT
          || !equate (model, stride, other->strides[level], test))
        return false;
      shift->along[level] = (int)steps;
      start = offset_advanced (model, start, stride,
                               expr_constant (model, steps));
    }
  return equate (model, start, other->start, test);
}

/* Whether OTHER starts *SHIFT elements into FIELD, where *TEST holds.  */
static bool
find_shift (struct model *model, int depth, const struct field *field,
            const struct field *other, struct shift *shift,
            const struct expr **test)
{
  const struct model_access *first = &model->accesses[field->access],
                            *second = &model->accesses[other->access];
  if (first->base != second->base || first->bytes != second->bytes)
    return false;
  /* An exact answer comes first: all of an array's strides have one name, and
     so one typical value.  */
  return (guess_shift (model, depth, field, other, true, shift, test) && !*test)
         || guess_shift (model, depth, field, other, false, shift, test);
}

/* Add the access INDEX of NEST, with its shift from the nest's counters.  */
static bool
add_access (struct schedule *schedule, struct lattice *lattice, int nest,
            int index)
{
  struct model *model = schedule->in.model;
  bool is_write = model->accesses[index].is_write;
  struct lattice_access *placed = &lattice->accesses[lattice->access_count++];
  *placed = (struct lattice_access){ .access = index, .nest = nest };
  struct field own;
  if (!describe (schedule, index, lattice->nests[nest], lattice->depth, &own))
    {
      placed->field = -1;
      return !is_write;
    }
  const struct expr *test = NULL;
  while (placed->field < lattice->field_count
         && !find_shift (model, lattice->depth, &lattice->fields[placed->field],
                         &own, &placed->shift, &test))
    placed->field++;
  if (placed->field < lattice->field_count)
    lattice->guard = both (model, lattice->guard, test);
  else
    {
      lattice->fields[lattice->field_count++] = own;
      placed->shift = (struct shift){ 0 };
    }
  lattice->fields[placed->field].is_written |= is_write;
  return true;
}

/* The middle of what NEST touches of FIELD; false if it has none of it.  */
static bool
find_middle (const struct lattice *lattice, int nest, int field,
             struct shift *middle)
{
  struct shift low = { 0 }, high = { 0 };
  bool found = false;
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      if (each->nest != nest || each->field != field)
        continue;
      for (int level = 0; level < lattice->depth; level++)
        {
          int steps = each->shift.along[level];
          if (!found || steps < low.along[level])
            low.along[level] = steps;
          if (!found || steps > high.along[level])
            high.along[level] = steps;
        }
      found = true;
    }
  *middle = low;
  for (int level = 0; level < lattice->depth; level++)
    middle->along[level] += (high.along[level] - low.along[level]) / 2;
  return found;
}

static bool
have_equal_counts (const struct model *model, const struct lattice *lattice,
                   int nest, int other)
{
  bool holds = true;
  for (int level = 0; level < lattice->depth; level++)
    holds &= model->loops[lattice->nests[nest] + level].count
             == model->loops[lattice->nests[other] + level].count;
  return holds;
}

/* Put NEST where it meets an earlier one.  A field that it writes counts most,
   and one that nothing writes least: the cache serves that from nearby, so it
   is no reason to set equal nests apart and give them a frame.  */
static void
align (struct model *model, struct lattice *lattice, int nest)
{
  int best = 0;
  lattice->origins[nest] = (struct shift){ 0 };
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      if (each->nest != nest || each->field < 0)
        continue;
      int weight = 1 + lattice->fields[each->field].is_written
                   + model->accesses[each->access].is_write;
      struct shift own, other;
      for (int earlier = 0; earlier < nest && weight > best; earlier++)
        if (find_middle (lattice, earlier, each->field, &other)
            && find_middle (lattice, nest, each->field, &own))
          {
            lattice->origins[nest]
                = weight == 1
                          && have_equal_counts (model, lattice, nest, earlier)
                      ? lattice->origins[earlier]
                      : shift_difference (own, other);
            best = weight;
          }
    }
  for (int index = 0; index < lattice->access_count; index++)
    if (lattice->accesses[index].nest == nest)
      lattice->accesses[index].shift = shift_difference (
          lattice->accesses[index].shift, lattice->origins[nest]);
}

bool
lattice_place (struct schedule *schedule, struct lattice *lattice)
{
  struct model *model = schedule->in.model;
  int total = schedule->in.access_count;
  lattice->fields = schedule_allocate (schedule, total, sizeof (struct field));
  lattice->accesses
      = schedule_allocate (schedule, total, sizeof (struct lattice_access));
  for (int nest = 0; nest < lattice->nest_count; nest++)
    {
      for (int index = 0; index < total; index++)
        if (loop_encloses (model, lattice->nests[nest],
                           model->accesses[index].loop)
            && !add_access (schedule, lattice, nest, index))
          return false;
      align (model, lattice, nest);
    }
  return lattice->depth <= LATTICE_DEPTH;
}

const struct expr *
lattice_end (struct model *model, const struct lattice *lattice, int nest,
             int level)
{
  return poly_shift (model, model->loops[lattice->nests[nest] + level].count,
                     lattice->origins[nest].along[level]);
}

/* How many elements of FIELD the accesses span along LEVEL.  */
static const struct expr *
field_extent (struct model *model, const struct lattice *lattice, int field,
              int level)
{
  const struct expr *end = NULL;
  int low = 0;
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      if (each->field != field)
        continue;
      int steps = each->shift.along[level];
      int first = lattice->origins[each->nest].along[level] + steps;
      const struct expr *own = poly_shift (
          model, lattice_end (model, lattice, each->nest, level), steps);
      low = end && low < first ? low : first;
      end = end ? poly_extreme (model, EXPR_MAX, end, own) : own;
    }
  return poly_shift (model, end, -low);
}

/* The test that no two elements of FIELD share a byte.  */
static const struct expr *
rows_are_apart (struct model *model, const struct lattice *lattice, int field)
{
  const struct field *own = &lattice->fields[field];
  const struct expr *test = NULL, *span = model->accesses[own->access].bytes;
  for (int level = lattice->depth - 1; level >= 0; level--)
    {
      const struct expr *stride = magnitude (model, own->strides[level]);
      const struct expr *spare
          = expr_typical (model, poly_subtract (model, stride, span));
      if (spare->kind == EXPR_CONSTANT && spare->value < 0)
        return expr_constant (model, 0);
      test = both (model, test,
                   expr_binary (model, EXPR_LESS_EQUAL, span, stride));
      span = expr_binary (model, EXPR_MULTIPLY, stride,
                          field_extent (model, lattice, field, level));
    }
  return test;
}

/* Make the plan rely on the stores of WRITER to FIELD meeting no other field of
   NEST.  SIDES has room for each access.  */
static bool
keep_apart (struct planner *planner, const struct lattice *lattice, int field,
            int writer, int nest, char *sides)
{
  struct model *model = planner->model;
  bool writes = false;
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      bool is_store = each->field == field && each->nest == writer
                      && model->accesses[each->access].is_write;
      writes |= is_store;
      sides[each->access]
          = (char)(is_store ? 1
                            : 2 * (each->field != field && each->nest == nest));
    }
  if (!writes)
    return true;
  struct verdict verdict = analysis_apart (model, lattice->nests[writer],
                                           lattice->nests[nest], sides);
  verdict_adopt (planner, &verdict);
  return verdict_usable (planner, &verdict);
}

const struct expr *
lattice_separation (struct schedule *schedule, const struct lattice *lattice)
{
  struct kernel_plan trial = { .guard = lattice->guard };
  struct planner planner = planner_new (schedule, &trial, true);
  struct model *model = planner.model;
  char *sides = schedule_allocate (schedule, model->access_count, 1);
  for (int field = 0; field < lattice->field_count; field++)
    {
      if (!lattice->fields[field].is_written)
        continue;
      trial.guard
          = both (model, trial.guard, rows_are_apart (model, lattice, field));
      for (int writer = 0; writer < lattice->nest_count; writer++)
        for (int nest = 0; nest < lattice->nest_count; nest++)
          if (!keep_apart (&planner, lattice, field, writer, nest, sides))
            return NULL;
    }
  return trial.guard && !expr_is (trial.guard, 0) ? trial.guard : NULL;
}

/* The loop around ACCESS whose parent is PARENT, or 0; and in *DEPTH how many
   loops lead from that to ACCESS.  */
static int
nest_around (const struct model *model, int access, int parent, int *depth)
{
  int loop = model->accesses[access].loop;
  for (*depth = 1; loop > 0 && model->loops[loop].parent != parent; ++*depth)
    loop = model->loops[loop].parent;
  return loop;
}

/* Whether STORE, in an earlier child of PARENT, writes all that READ reads. */
static bool
covers (struct schedule *schedule, int parent, int store, int read)
{
  struct model *model = schedule->in.model;
  int depth, read_depth, top = nest_around (model, store, parent, &depth);
  int reader = nest_around (model, read, parent, &read_depth);
  struct field written, wanted;
  struct shift shift;
  const struct expr *test, *condition = model->accesses[store].condition;
  if (!top || top >= reader || depth != read_depth
      || !model->accesses[store].is_certain
      || (condition && !expr_is (condition, 1))
      || !describe (schedule, store, top, depth, &written)
      || !describe (schedule, read, reader, depth, &wanted)
      || !find_shift (model, depth, &written, &wanted, &shift, &test) || test)
    return false;
  for (int level = 0; level < depth; level++)
    {
      const struct expr *longer = model->loops[top + level].count,
                        *shorter = model->loops[reader + level].count;
      int64_t spare;
      if (!longer || !shorter || expr_varies (model, longer, top)
          || expr_varies (model, shorter, reader)
          || !poly_distance (model, longer, shorter, &spare)
          || shift.along[level] < 0 || shift.along[level] > spare)
        return false;
    }
  return true;
}

bool
schedule_is_rewritten (struct schedule *schedule, int base, int parent,
                       int first)
{
  struct model *model = schedule->in.model;
  for (int read = 0; read < schedule->in.access_count; read++)
    {
      const struct model_access *wanted = &model->accesses[read];
      int depth, nest = nest_around (model, read, parent, &depth);
      if (wanted->base != base || (nest && nest < first)
          || (wanted->is_write && schedule->in.accesses[read].is_scalar))
        continue;
      bool is_covered = false;
      for (int store = 0; nest && store < read && !is_covered; store++)
        is_covered = model->accesses[store].is_write
                     && nest_around (model, store, parent, &depth) >= first
                     && covers (schedule, parent, store, read);
      if (!is_covered)
        return false;
    }
  return !schedule->in.assumptions;
}
