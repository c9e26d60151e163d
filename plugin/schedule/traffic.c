/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Estimate the bytes that a launch moves, for ACCPLUG_TIME.

   An element counts once if it is read and once if it is written.  What is
   reached through an index, or only on a condition, is left out.  */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/shape.h"

/* Whether another access of the nest stands for ACCESS's elements.  */
static bool
is_counted_elsewhere (const struct planner *planner, int access)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  for (int other = 0; other < access; other++)
    if (model->accesses[other].base == own->base
        && model->accesses[other].offset == own->offset
        && model->accesses[other].is_write == own->is_write
        && access_is_in (planner, other, planner->plan->top))
      return true;
  for (int loop = own->loop; !own->is_write && loop >= planner->plan->top;
       loop = model->loops[loop].parent)
    {
      const struct expr *stride = expr_stride (model, own->offset, loop);
      if (!expr_is (stride, 0) && is_read_beside (planner, access, stride))
        return true;
    }
  return false;
}

/* The test that neighbouring lanes make ACCESS in different sectors.  */
static const struct expr *
is_scattered (const struct planner *planner, int access)
{
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  const struct band *band = NULL;
  for (int loop = model->accesses[access].loop; loop >= plan->top && !band;
       loop = model->loops[loop].parent)
    if (plan->loops[loop].band.levels & LEVEL_VECTOR)
      band = &plan->loops[plan->is_transposed ? plan->top : loop].band;
  /* A narrow tile covers whole sectors both ways.  */
  if (!band || plan->accesses[access].kind == ACCESS_STAGED
      || (plan->style == STYLE_TILED
          && plan->loops[band->loops[0]].threads < WARP_SIZE))
    return FORMULA (0);
  return AT_MOST (
      machine.sector_bytes,
      magnitude (model, expr_stride (model, model->accesses[access].offset,
                                     band->loops[0])));
}

/* The bytes that ACCESS, which is affine, reaches; null if that is unknown.  */
static const struct expr *
bytes_reached (const struct planner *planner, int access)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  const struct expr *bytes = own->bytes;
  for (int loop = own->loop; loop >= planner->plan->top;
       loop = model->loops[loop].parent)
    if (!expr_is (expr_stride (model, own->offset, loop), 0))
      {
        const struct expr *count
            = typical_count (model, loop, planner->plan->top);
        if (!count)
          return NULL;
        bytes = TIMES (bytes, MOST (count, 0));
      }
  return bytes;
}

struct traffic
schedule_traffic (struct schedule *schedule, const struct kernel_plan *plan)
{
  struct model *model = schedule->in.model;
  struct kernel_plan copy = *plan;
  struct planner planner = planner_new (schedule, &copy, false);
  struct traffic total = { FORMULA (0), FORMULA (0) };
  for (int access = 0; access < plan->access_count; access++)
    {
      const struct model_access *own = &model->accesses[access];
      const struct access_facts *facts = &schedule->in.accesses[access];
      if (!facts->is_always || own->bytes->kind != EXPR_CONSTANT
          || !schedule->in.bases[own->base].is_global || facts->is_note
          || !access_start (model, access, plan->top)
          || is_counted_elsewhere (&planner, access))
        continue;
      const struct expr *bytes = bytes_reached (&planner, access);
      if (!bytes)
        continue;
      total.bytes = PLUS (total.bytes, bytes);
      total.scattered = PLUS (total.scattered,
                              TIMES (bytes, is_scattered (&planner, access)));
    }
  return (struct traffic){ expr_simplify (model, total.bytes),
                           expr_simplify (model, total.scattered) };
}
