/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Square off a triangular product, so that it can be tiled and staged.

   The rows are shifted until an operand's column stands still.  A thread then
   runs its whole tile of the rectangle around them, and stores only for the
   iterations that exist.  */

#include "schedule/planner.h"

const struct expr *
planned_stride (struct model *model, const struct kernel_plan *plan,
                const struct expr *offset, int loop)
{
  const struct expr *stride = expr_stride (model, offset, loop);
  if (!stride || !plan->triangle.skew || loop != plan->top)
    return stride;
  const struct expr *along = expr_stride (model, offset, plan->triangle.loop);
  return along
             ? offset_advanced (model, stride, along, expr_constant (model, -1))
             : NULL;
}

/* Whether some read moves with the rows just as it does along them.  */
static bool
has_moving_start (const struct planner *planner, int row)
{
  struct model *model = planner->model;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, row) && !model->accesses[index].is_write
        && model->accesses[index].offset && access_moves (planner, index, row)
        && expr_stride (model, model->accesses[index].offset, row)
               == expr_stride (model, model->accesses[index].offset,
                               planner->plan->top))
      return true;
  return false;
}

/* Holds where READ stays among the bytes that the nest surely touches, all over
   the rectangle; null if that cannot be told.  */
static const struct expr *
stays_inside (const struct planner *planner, int read)
{
  struct model *model = planner->model;
  int top = planner->plan->top;
  const struct model_access *access = &model->accesses[read];
  struct footprint range = analysis_footprint (model, access->base, top);
  const struct expr *low = access_start (model, read, top), *high = low;
  const struct expr *zero = expr_constant (model, 0);
  if (!low || !range.low || !range.is_exact)
    return NULL;
  for (int loop = access->loop; loop >= top; loop = model->loops[loop].parent)
    {
      const struct expr *extent = band_extent (planner, loop);
      if (!extent || expr_varies (model, extent, top))
        return NULL;
      const struct expr *reach = offset_advanced (
          model, zero,
          planned_stride (model, planner->plan, access->offset, loop),
          expr_binary (model, EXPR_SUBTRACT, extent, expr_constant (model, 1)));
      low = expr_binary (model, EXPR_ADD, low,
                         expr_binary (model, EXPR_MIN, reach, zero));
      high = expr_binary (model, EXPR_ADD, high,
                          expr_binary (model, EXPR_MAX, reach, zero));
    }
  high = expr_binary (model, EXPR_ADD, high, access->bytes);
  return both (model, expr_binary (model, EXPR_LESS_EQUAL, range.low, low),
               expr_binary (model, EXPR_LESS_EQUAL, high, range.high));
}

bool
triangles_plan (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  const struct band *band = &plan->loops[plan->top].band;
  int row = band->loops[band->loops[0] == plan->top];
  if (band->size != 2 || !plan->loops[plan->top].in_band)
    return false;
  const struct expr *count = model->loops[row].count;
  const struct expr *slope = expr_stride (model, count, plan->top);
  if (!slope || slope->kind != EXPR_CONSTANT)
    return false;
  const struct expr *first
      = offset_advanced (model, count, expr_constant (model, -slope->value),
                         expr_counter (model, plan->top));
  if (expr_varies (model, first, plan->top))
    return false;

  int skew = has_moving_start (planner, row);
  plan->triangle = (struct triangle){ row, skew, first, slope->value + skew };
  plan->loops[row].bound = first;
  if (plan->triangle.slope > 0)
    plan->loops[row].bound = offset_advanced (
        model, first, expr_constant (model, plan->triangle.slope),
        expr_binary (model, EXPR_SUBTRACT, model->loops[plan->top].count,
                     expr_constant (model, 1)));
  struct verdict safe = { .kind = VERDICT_INDEPENDENT };
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, plan->top)
        && !model->accesses[index].is_write)
      {
        const struct expr *holds = stays_inside (planner, index);
        if (!holds)
          return false;
        safe.guard = both (model, safe.guard, holds);
      }
  if (!verdict_usable (planner, &safe))
    return false;
  verdict_adopt (planner, &safe);
  return true;
}
