/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find a nest's skew from its dependence distances, and the largest tile whose
   data fits in shared memory.  */

#include "schedule/skew.h"
#include "analysis/footprint.h"
#include "analysis/poly.h"
#include "schedule/formula.h"
#include "schedule/planner.h"

enum
{
  DEEPEST = 3,
  /* The points of one step of a tile, and the most and fewest steps.  */
  STEP_POINTS = 64,
  MOST_STEPS = 64,
  FEWEST_STEPS = 16,
  /* The lanes beyond a step's points only help to fill the buffers.  */
  TILE_LANES = 256,
  /* A diagonal has few points unless two loops are this long.  */
  SHORTEST_SIDE = 8,
  /* The new loops count in an int.  */
  LONGEST_LOOP = 1 << 29
};

int
wavefront_depth (struct schedule *schedule, int top)
{
  struct kernel_plan trial = { .top = top };
  struct planner planner = planner_new (schedule, &trial, true);
  const struct loop_facts *facts = planner.facts;
  if (!facts[top].may_interleave || !facts[top].is_plain
      || facts[top].has_last_values || !schedule->in.is_enabled ("wavefronts"))
    return 0;
  for (int loop = top; loop < top + DEEPEST; loop++)
    {
      struct verdict verdict;
      if (schedule_obstacle (schedule, loop, &verdict) != OBSTACLE_DEPENDENCE
          || expr_varies (planner.model, planner.model->loops[loop].count, 0))
        return 0;
      if (!schedule->first_child[loop])
        return loop > top ? loop - top + 1 : 0;
      if (!facts[loop].is_tight)
        return 0;
    }
  return 0;
}

struct shift
wavefront_skew (const struct wavefront *plan, struct shift distance)
{
  struct shift skewed = distance;
  for (int level = 0; level < plan->lattice.depth; level++)
    for (int outer = 0; outer < level; outer++)
      skewed.along[level] += plan->slopes[level][outer] * distance.along[outer];
  return skewed;
}

/* Tilt the coordinate LEVEL along the loop CARRIER, until each dependence that
   this carries goes at least LEAST forward.  */
static void
tilt (const struct model *model, struct wavefront *plan, int level, int carrier,
      int least)
{
  const struct lattice_access *all = plan->lattice.accesses,
                              *end = all + plan->lattice.access_count;
  for (const struct lattice_access *one = all; one < end; one++)
    for (const struct lattice_access *other = all; other < end; other++)
      {
        struct shift distance = shift_difference (one->shift, other->shift);
        int first = 0;
        while (first < carrier && !distance.along[first])
          first++;
        if (one->field != other->field || one->field < 0 || first < carrier
            || distance.along[carrier] <= 0
            || !(model->accesses[one->access].is_write
                 || model->accesses[other->access].is_write))
          continue;
        while (wavefront_skew (plan, distance).along[level] < least)
          plan->slopes[level][carrier]++;
      }
}

/* Describe FIELD's buffer for the present tile, and return its bytes.  */
static int
size_buffer (struct schedule *schedule, struct wavefront *plan, int field,
             const char *is_sure)
{
  struct model *model = schedule->in.model;
  const struct lattice *lattice = &plan->lattice;
  struct tile_buffer *buffer = &plan->buffers[field];
  int sure[lattice->access_count + 1], sure_count = 0, uses = 0, reads = 0;
  struct shift high = { 0 };
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      if (each->field != field)
        continue;
      struct shift skewed = wavefront_skew (plan, each->shift);
      for (int level = 0; level < lattice->depth; level++)
        {
          if (!uses || skewed.along[level] < buffer->low.along[level])
            buffer->low.along[level] = skewed.along[level];
          if (!uses || skewed.along[level] > high.along[level])
            high.along[level] = skewed.along[level];
        }
      uses++;
      reads += !model->accesses[each->access].is_write;
      if (is_sure[each->access])
        sure[sure_count++] = each->access;
    }
  struct footprint range
      = footprint_of (model, sure, sure_count, lattice->nests[0]);
  buffer->cells = reads && sure_count && range.low;
  if (!buffer->cells)
    return 0;
  int64_t bytes = model->accesses[sure[0]].bytes->value;
  buffer->first = range.plain_low;
  buffer->last = poly_shift (model, range.plain_high, -bytes);
  buffer->sizes = shift_sum (plan->tile, shift_difference (high, buffer->low));
  /* Neighbouring lanes then read different banks.  */
  buffer->sizes.along[lattice->depth - 1] |= 1;
  for (int level = 0; level < lattice->depth; level++)
    buffer->cells *= buffer->sizes.along[level];
  return (int)(buffer->cells * bytes + 15) & -16;
}

/* Take the longest tile whose buffers all fit; or else the shortest, with as
   many as do.  */
static void
choose_tile (struct schedule *schedule, struct wavefront *plan,
             const char *is_sure)
{
  int depth = plan->lattice.depth, *steps = &plan->tile.along[depth - 1];
  for (int level = 0; level < depth - 1; level++)
    plan->tile.along[level] = depth == 2 ? STEP_POINTS : STEP_POINTS / 8;
  for (*steps = MOST_STEPS;; *steps /= 2)
    {
      int room = machine.private_bytes[0];
      bool all_fit = true;
      for (int field = 0; field < plan->lattice.field_count; field++)
        {
          int bytes = size_buffer (schedule, plan, field, is_sure);
          all_fit &= bytes <= room;
          if (bytes <= room)
            room -= bytes;
          else
            plan->buffers[field].cells = 0;
        }
      if (all_fit || *steps == FEWEST_STEPS)
        return;
    }
}

/* The test that the nest is neither too small nor too large.  */
static const struct expr *
size_test (struct schedule *schedule, const struct wavefront *plan)
{
  struct model *model = schedule->in.model;
  const struct expr *test = NULL, *points = FORMULA (1), *steps = FORMULA (0);
  const struct expr *sides = FORMULA (0);
  int last = plan->lattice.depth - 1;
  for (int level = 0; level <= last; level++)
    {
      const struct expr *count
          = model->loops[plan->lattice.nests[0] + level].count;
      test = both (
          model, test,
          both (model, AT_MOST (1, count), AT_MOST (count, LONGEST_LOOP)));
      points = LEAST (TIMES (points, count), machine.thread_points);
      sides = PLUS (sides, AT_MOST (SHORTEST_SIDE, count));
      steps = PLUS (steps, TIMES (count, 1 + plan->slopes[last][level]
                                             + plan->slopes[1][level]));
    }
  test = both (model, test, AT_MOST (steps, LONGEST_LOOP));
  return schedule->in.is_enabled ("thresholds")
             ? both (model, test,
                     both (model, AT_MOST (machine.thread_points, points),
                           AT_MOST (2, sides)))
             : test;
}

bool
wavefront_plan (struct schedule *schedule, struct wavefront *plan,
                const char *is_sure)
{
  struct model *model = schedule->in.model;
  struct lattice *lattice = &plan->lattice;
  if (!lattice_place (schedule, lattice))
    return false;
  for (int field = 0; field < lattice->field_count; field++)
    for (int level = 0; level < lattice->depth; level++)
      if (expr_varies (model, lattice->fields[field].start, 0)
          || expr_varies (model, lattice->fields[field].strides[level], 0))
        return false;
  const struct expr *apart = lattice_separation (schedule, lattice);
  if (!apart)
    return false;

  for (int level = 1; level < lattice->depth; level++)
    for (int carrier = level - 1; carrier >= 0; carrier--)
      tilt (model, plan, level, carrier, level == lattice->depth - 1);
  plan->lanes = TILE_LANES;
  plan->buffers = schedule_allocate (schedule, lattice->field_count,
                                     sizeof *plan->buffers);
  choose_tile (schedule, plan, is_sure);
  plan->guard = both (model, size_test (schedule, plan), apart);
  return !expr_is (plan->guard, 0);
}
