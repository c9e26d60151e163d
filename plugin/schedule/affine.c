/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accesses whose addresses follow from the loops' counters alone, so that a
   kernel can find them without running the statements that lead to them.  */

#include "schedule/planner.h"

const struct expr *
offset_advanced (struct model *model, const struct expr *offset,
                 const struct expr *stride, const struct expr *steps)
{
  return expr_simplify (
      model, expr_binary (model, EXPR_ADD, offset,
                          expr_binary (model, EXPR_MULTIPLY, stride, steps)));
}

const struct expr *
access_start (struct model *model, int access, int top)
{
  const struct model_access *described = &model->accesses[access];
  const struct expr *start = described->offset;
  if (!start || !top || !loop_encloses (model, top, described->loop))
    return NULL;
  for (int loop = described->loop; loop >= top;
       loop = model->loops[loop].parent)
    {
      const struct expr *stride = expr_stride (model, described->offset, loop);
      if (!stride || expr_varies (model, stride, top))
        return NULL;
      start = offset_advanced (model, start, stride,
                               expr_binary (model, EXPR_SUBTRACT,
                                            expr_constant (model, 0),
                                            expr_counter (model, loop)));
    }
  return expr_varies (model, start, top) ? NULL : start;
}

struct model_access
access_made_certain (struct model_access access, int loop)
{
  access.loop = loop;
  access.condition = access.exact_condition = NULL;
  access.is_certain = true;
  access.is_atomic = access.is_final = false;
  return access;
}

bool
access_moves (const struct planner *planner, int access, int loop)
{
  struct model *model = planner->model;
  return planned_stride (model, planner->plan, model->accesses[access].offset,
                         loop)
         != expr_constant (model, 0);
}

const struct expr *
offset_along (struct model *model, const struct expr *offset, int loop)
{
  if (!offset || loop >= 31 || !expr_varies (model, offset, loop))
    return offset;
  if (offset->kind == EXPR_SYMBOL
      && model->symbols[offset->value].unmoved_by >> loop & 1)
    return expr_constant (model, 0);
  if (!offset->operands[0])
    return offset;
  const struct expr *parts[3] = { 0 };
  for (int index = 0; index < 3 && offset->operands[index]; index++)
    parts[index] = offset_along (model, offset->operands[index], loop);
  return parts[2] ? expr_select (model, parts[0], parts[1], parts[2])
                  : expr_binary (model, offset->kind, parts[0], parts[1]);
}

bool
access_is_regular (const struct planner *planner, int access, int loop)
{
  const struct model_access *described = &planner->model->accesses[access];
  const struct access_facts *facts = &planner->schedule->in.accesses[access];
  if (!access_is_in (planner, access, loop) || !facts->is_scalar
      || !facts->is_always
      || !access_start (planner->model, access, planner->plan->top))
    return false;
  if (described->loop == loop)
    return true;
  for (int inner = described->loop; inner != loop;
       inner = planner->model->loops[inner].parent)
    if (!planner->plan->loops[inner].in_band
        || planner->plan->loops[inner].band.size
        || (planner->plan->loops[inner].bound
            && inner != planner->plan->triangle.loop))
      return false;
  return described->is_certain && !described->condition;
}

bool
may_repeat (const struct planner *planner, int nest)
{
  struct model *model = planner->model;
  if (!planner->facts[nest].may_vectorise || planner->facts[nest].divides)
    return false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, nest))
      for (int loop = model->accesses[index].loop; loop >= nest;
           loop = model->loops[loop].parent)
        if (!model->accesses[index].offset || !model->accesses[index].is_certain
            || !expr_stride (model, model->accesses[index].offset, loop))
          return false;
  return true;
}

/* VALUE halfway through each loop of the nest TOP; null if that is not known
   before the nest.  */
static const struct expr *
halfway (struct model *model, const struct expr *value, int top)
{
  if (!value || !expr_varies (model, value, top))
    return value;
  if (value->kind == EXPR_SYMBOL)
    return NULL;
  if (value->kind == EXPR_COUNTER)
    {
      const struct expr *count = typical_count (model, (int)value->value, top);
      return count ? expr_binary (model, EXPR_DIVIDE, count,
                                  expr_constant (model, 2))
                   : NULL;
    }
  const struct expr *parts[3] = { 0 };
  for (int index = 0; index < 3 && value->operands[index]; index++)
    if (!(parts[index] = halfway (model, value->operands[index], top)))
      return NULL;
  return parts[2] ? expr_select (model, parts[0], parts[1], parts[2])
                  : expr_binary (model, value->kind, parts[0], parts[1]);
}

const struct expr *
typical_count (struct model *model, int loop, int top)
{
  return halfway (model, model->loops[loop].count, top);
}

const struct expr *
usual_count (const struct planner *planner, int loop)
{
  struct model *model = planner->model;
  const struct expr *count = typical_count (model, loop, planner->plan->top);
  return count ? count : expr_constant (model, COMMON_ROW);
}
