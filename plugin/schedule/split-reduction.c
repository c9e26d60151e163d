/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Split a few long rows over many blocks.

   Each block reduces a piece of one row.  The last of a row's blocks to end
   adds the pieces in order, and alone runs the code after the row.  */

#include "common/abi-compute.h"
#include "schedule/planner.h"
#include "schedule/formula.h"

/* Whether ROW writes nothing but its reductions, and nothing before it
   writes.  */
static bool
may_repeat_start (const struct planner *planner, int row)
{
  const struct model_access *all = planner->model->accesses;
  bool has_written = false, is_reached = false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, row))
      {
        if (has_written || all[index].is_write)
          return false;
        is_reached |= all[index].is_certain && !all[index].condition;
      }
    else if (access_is_in (planner, index, planner->plan->top))
      has_written |= all[index].is_write;
  return is_reached;
}

int
plain_row (const struct planner *planner, int bottom)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = planner->facts;
  int row = planner->schedule->first_child[bottom];
  if (!row || planner->schedule->next_sibling[row]
      || bottom != plan->top + plan->loops[plan->top].band.size - 1
      || band_is_ragged (planner, plan->top)
      || plan->loops[row].band.levels != LEVEL_VECTOR
      || !plan->loops[row].in_band || !facts[plan->top].may_vectorise
      || facts[plan->top].has_results || plan->loops[plan->top].element_count
      || facts[row].has_last_values)
    return 0;
  return row;
}

bool
split_reduction_plan (struct planner *planner, int bottom)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  const struct band *rows = &plan->loops[plan->top].band;
  int row = plain_row (planner, bottom);
  if (!row || !planner->facts[row].has_results
      || !may_repeat_start (planner, row))
    return false;
  const struct expr *length = band_iterations (planner, &plan->loops[row].band);
  if (expr_varies (model, length, plan->top))
    return false;

  /* Each row needs a ticket.  Without thresholds, leave most to other plans. */
  int most
      = planner->schedule->in.is_enabled ("thresholds") ? ACCPLUG_TICKETS : 4;
  plan->split_loop = row;
  plan->prefer = both (model, AT_MOST (band_iterations (planner, rows), most),
                       AT_MOST (2, length));
  return true;
}
