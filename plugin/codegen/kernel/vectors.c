/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strips of sums, and maxima with no call.  */

#include "codegen/kernel/vectors.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/sequence.h"

/* For each of PARTS, an array with a sum for each place of a strip.  */
struct strip
{
  int width;
  partial_list parts;
  value_list sums;
};

/* Move the sums at PLACE to the parts' variables, or back if not INWARDS.  */
static void
move_sums (const struct strip *strip, tree place, bool inwards)
{
  for (int index = 0; index < strip->parts.count; index++)
    {
      tree sum = strip->parts.at[index].variable;
      tree own = array_element (strip->sums.at[index], place);
      emit_assign (inwards ? sum : own, inwards ? own : sum);
    }
}

static void
start_sums (const struct strip *strip)
{
  EMIT_VECTOR_FOR (place, 0, strip->width, 1, true)
    for (int index = 0; index < strip->parts.count; index++)
      {
        tree own = array_element (strip->sums.at[index], place);
        emit_assign (
            own, reduction_identity (strip->parts.at[index].op, type_of (own)));
      }
  move_sums (strip, num (0), false);
}

/* Combine the sums at OTHER into those at PLACE.  */
static void
combine_places (const struct strip *strip, tree place, tree other)
{
  value_list others = { 0 };
  FOR_EACH (sums, strip->sums)
    PUSH (others, emit_value (array_element (sums, other)));
  for (int index = 0; index < others.count; index++)
    {
      tree own = array_element (strip->sums.at[index], place);
      emit_assign (own, reduction_combine (strip->parts.at[index].op,
                                           emit_value (own), others.at[index]));
    }
}

static void
finish_sums (const struct strip *strip)
{
  for (int half = strip->width / 2; half; half /= 2)
    EMIT_FOR (place, 0, half, 1)
      combine_places (strip, place, hold (plus (place, half)));
  move_sums (strip, num (0), true);
  FOR_EACH_AT (part, strip->parts)
    reserve_settle (part, part->variable);
}

tree
run_strips (struct kernel *kernel, int loop, tree count)
{
  int width = kernel->plan->loops[loop].strip;
  if (!width)
    return num (0);
  struct strip strip = { .width = width };
  FOR_EACH_AT (scalar, kernel->source->loops[loop].results)
    PUSH (strip.parts, scalar_partial (kernel, scalar));
  int outer_reserves = reserves_count (kernel);
  reserves_begin (kernel, loop, &strip.parts);
  FOR_EACH_AT (part, strip.parts)
    PUSH (strip.sums,
          new_variable (array_of (type_of (part->variable), width)));

  tree strips
      = hold (choose (less (count, 2 * width), 0, divided (count, width)));
  EMIT_IF (strips)
    {
      start_sums (&strip);
      reserves_avoid_branches (kernel, true);
      EMIT_FOR (number, 0, strips, 1)
        EMIT_VECTOR_FOR (place, 0, width, 1, true)
          {
            move_sums (&strip, place, true);
            run_iteration (kernel, loop);
            move_sums (&strip, place, false);
          }
      reserves_avoid_branches (kernel, false);
      if (reserves_count (kernel) > outer_reserves)
        EMIT_VECTOR_FOR (place, 0, width, 1, true)
          {
            move_sums (&strip, place, true);
            reserves_close (kernel, strip.parts);
            move_sums (&strip, place, false);
          }
      finish_sums (&strip);
    }
  reserves_end (kernel, outer_reserves);
  return times (strips, width);
}

/* FIRST CODE SECOND ? YES : NO.  */
static tree
pick (int code, tree first, tree second, tree yes, tree no)
{
  return emit_value (selection_of (
      type_of (yes), operation_of (code, TRUTH_TYPE, first, second), yes, no));
}

bool
copy_extremum (struct kernel *kernel, const struct statement *stmt)
{
  if (kernel->team->has_lanes || !stmt->name
      || (stmt->call != CALLS_FMAX && stmt->call != CALLS_FMIN))
    return false;
  tree left = value (kernel, stmt->operands.at[0]);
  tree right = value (kernel, stmt->operands.at[1]);
  tree best = pick (stmt->call == CALLS_FMAX ? OP_GT : OP_LT, left, right, left,
                    right);
  emit_assign (variable (kernel, stmt->name),
               pick (OP_UNORDERED, right, right, left, best));
  return true;
}
