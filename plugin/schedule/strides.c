/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which loop belongs on the lanes: the one along which neighbouring threads
   touch neighbouring addresses.  */

#include <stdlib.h>

#include "schedule/planner.h"

/* The cost of an access, where a coalesced one costs 1.  */
static const double COST_SHARED = 0.25, COST_UNKNOWN_STRIDE = 6,
                    COST_SCATTERED = 8;

/* Up to this cost, a warp uses enough of what it loads.  */
static const double DENSE_LIMIT = 4;

/* How much more often an access runs for each further loop around it.  */
static const double LOOP_WEIGHT = 16;

static double
weight_of (const struct model *model, const struct model_access *access,
           int within)
{
  double weight = 1;
  for (int loop = access->loop; loop != within;
       loop = model->loops[loop].parent)
    weight *= LOOP_WEIGHT;
  return weight;
}

static double
access_cost (struct model *model, const struct model_access *access, int loop)
{
  if (!access->offset)
    return COST_SCATTERED;
  if (!expr_varies (model, access->offset, loop))
    return COST_SHARED;
  const struct expr *stride
      = expr_stride (model, offset_along (model, access->offset, loop), loop);
  if (!stride || expr_varies (model, stride, loop))
    return COST_SCATTERED;
  if (stride->kind != EXPR_CONSTANT || access->bytes->kind != EXPR_CONSTANT)
    return COST_UNKNOWN_STRIDE;
  double ratio = (double)llabs (stride->value) / (double)access->bytes->value;
  return ratio == 0               ? COST_SHARED
         : ratio < COST_SCATTERED ? ratio
                                  : COST_SCATTERED;
}

/* Private arrays lie wherever suits the lanes.  */
static bool
counts (const struct planner *planner, int index, int within)
{
  const struct model *model = planner->model;
  return access_is_in (planner, index, within)
         && model->bases[model->accesses[index].base].owner < within;
}

double
lane_cost (const struct planner *planner, int loop, int within)
{
  double total = 0;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (counts (planner, index, within))
      {
        const struct model_access *access = &planner->model->accesses[index];
        /* Scattered stores cost more, since no cache gathers them.  */
        total += weight_of (planner->model, access, within)
                 * (access->is_write ? 2 : 1)
                 * (access_is_in (planner, index, loop)
                        ? access_cost (planner->model, access, loop)
                        : COST_SCATTERED);
      }
  return total;
}

bool
is_dense (const struct planner *planner, int loop)
{
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (counts (planner, index, loop)
        && access_cost (planner->model, &planner->model->accesses[index], loop)
               > DENSE_LIMIT)
      return false;
  return true;
}

int
widest_access (const struct planner *planner)
{
  int64_t widest = 1;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct expr *bytes = planner->model->accesses[index].bytes;
      if (access_is_in (planner, index, planner->plan->top)
          && bytes->kind == EXPR_CONSTANT && bytes->value > widest)
        widest = bytes->value;
    }
  return (int)widest;
}

const struct expr *
magnitude (struct model *model, const struct expr *value)
{
  return expr_binary (
      model, EXPR_MAX, value,
      expr_binary (model, EXPR_SUBTRACT, expr_constant (model, 0), value));
}

void
describe_rows (struct planner *planner, int bottom)
{
  struct kernel_plan *plan = planner->plan;
  const struct band *rows = &plan->loops[plan->top].band;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &planner->model->accesses[index];
      if (!counts (planner, index, bottom) || access->loop == bottom)
        continue;
      bool is_indexed
          = !access->offset
            || !expr_stride (planner->model, access->offset, access->loop);
      plan->gathers |= is_indexed && !access->is_write;
      plan->wants_wide_rows |= is_indexed;
      for (int place = 0; place < rows->size && !is_indexed; place++)
        plan->wants_wide_rows
            |= access_moves (planner, index, rows->loops[place])
               && access_moves (planner, index, access->loop);
    }
}
