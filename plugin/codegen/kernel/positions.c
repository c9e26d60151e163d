/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The iterations that a thread's copies stand for.  */

#include "codegen/kernel/positions.h"
#include "codegen/kernel/inputs.h"

static int
steps_of (const struct position *place, unsigned copy)
{
  return place->stride ? (int)(copy >> place->shift & STEP_MASK) : 0;
}

tree
position_strides (const struct position *place, int steps)
{
  tree type = type_of (place->stride);
  return folded (OP_MULT, type, place->stride, constant_of (type, steps));
}

tree
position_is_inside (const struct position *place, unsigned copy)
{
  if (!place->left)
    return num (1);
  return compare (OP_LT, position_strides (place, steps_of (place, copy)),
                  place->left);
}

tree
position_distance (const struct kernel *kernel, int loop)
{
  const struct position *place = &kernel->positions[loop];
  unsigned copy = kernel->copier->copy;
  if (!steps_of (place, copy))
    return num (0);
  return num (choose (position_is_inside (place, copy),
                      position_strides (place, steps_of (place, copy)), 0));
}

tree
position_of (const struct kernel *kernel, int loop)
{
  return plus (kernel->positions[loop].iteration,
               position_distance (kernel, loop));
}

tree
row_shift (const struct kernel *kernel, int loop)
{
  const struct kernel_plan *plan = kernel->plan;
  return loop == plan->triangle.loop && plan->triangle.skew
             ? position_of (kernel, plan->top)
             : num (0);
}

tree
row_end (struct kernel *kernel, tree row)
{
  const struct triangle *triangle = &kernel->plan->triangle;
  return plus (invariant (kernel, triangle->end), times (row, triangle->slope));
}

tree
is_present (struct kernel *kernel)
{
  unsigned copy = kernel->copier->copy;
  tree holds = kernel->is_idle ? equal (kernel->is_idle, 0) : num (1);
  for (int loop = 1; loop < kernel->source->loop_count; loop++)
    {
      const struct position *place = &kernel->positions[loop];
      if (place->repeats)
        holds = bit_and (holds,
                         less (place->repeats, steps_of (place, copy) + 1));
      else if (steps_of (place, copy))
        holds = bit_and (holds, position_is_inside (place, copy));
    }
  int loop = kernel->plan->triangle.loop;
  if (!loop)
    return holds;
  tree along = position_of (kernel, loop);
  tree end = row_end (kernel, position_of (kernel, kernel->plan->top));
  holds = bit_and (holds, less (minus (row_shift (kernel, loop), 1), along));
  return bit_and (holds, less (along, end));
}

tree
narrowed (const struct kernel *kernel, int loop, tree iteration)
{
  FOR_EACH_AT (each, kernel->source->loops[loop].inductions)
    if (each->is_narrow && kernel->team->has_lanes)
      return bit_and (iteration, UINT32_MAX);
  return iteration;
}
