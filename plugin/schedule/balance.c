/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Let a whole warp or block take a row that turns out to be far longer than the
   rest.

   A row learns its length when it comes to its inner loop.  If that is long, it
   goes on as if it were empty and stores nothing more.  The warp or block then
   runs it again from the start.  */

#include "schedule/formula.h"
#include "schedule/planner.h"

/* Whether ACCESS, outside the inner loop, does no harm if the row runs twice,
   the first time with wrong sums.  FIRST is the inner loop's first access.  */
static bool
is_harmless (const struct planner *planner, int access, int first)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  if (!own->offset || !expr_stride (model, own->offset, own->loop)
      || expr_varies (model, model->bases[own->base].address, own->loop))
    return false;
  for (int other = 0; own->is_write && access < first && other < first; other++)
    if (access_is_in (planner, other, planner->plan->top)
        && !model->accesses[other].is_write
        && (!planner->plan->is_separate
            || model->accesses[other].base == own->base))
      return false;
  return true;
}

bool
rows_may_be_put_off (const struct planner *planner)
{
  const struct schedule *schedule = planner->schedule;
  const struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[plan->top];
  const struct loop_plan *top = &plan->loops[plan->top];
  int row = schedule->first_child[band_bottom (plan)], first = -1;
  if (plan->style != STYLE_ROWS || plan->is_transposed || plan->split_loop
      || plan->has_helpers || plan->cached_count || !row
      || schedule->next_sibling[row] || schedule->first_child[row]
      || top->band.size != row - plan->top
      || band_is_ragged (planner, plan->top)
      || top->band.levels != (LEVEL_GANG | LEVEL_WORKER)
      || !plan->loops[row].band.size || plan->loops[row].privatisation_count
      || top->element_count || top->promotion.use_count || facts->has_results
      || !facts->is_plain || facts->divides || !planner->facts[row].is_always
      || planner->facts[row].has_last_values)
    return false;
  for (int access = plan->access_count; access--;)
    if (access_is_in (planner, access, row))
      first = access;
  for (int access = 0; access < plan->access_count; access++)
    if (access_is_in (planner, access, plan->top)
        && (!schedule->in.bases[planner->model->accesses[access].base].is_global
            || (!access_is_in (planner, access, row)
                && !is_harmless (planner, access, first))))
      return false;
  return first >= 0;
}

bool
balance_plan (struct planner *planner)
{
  const struct schedule_input *in = &planner->schedule->in;
  struct kernel_plan *plan = planner->plan;
  int row = planner->schedule->first_child[band_bottom (plan)];
  /* Only a length that is loaded can be a surprise.  */
  if (in->has_sizes || in->loop_lanes || !in->is_enabled ("balance")
      || !rows_may_be_put_off (planner)
      || typical_count (planner->model, row, plan->top))
    return !plan->blocks_take_rows;
  plan->long_row = in->is_enabled ("thresholds") ? machine.long_row : 1;
  /* Few rows have the other plan, so these need no more lanes to fill a GPU. */
  if (plan->blocks_take_rows)
    return true;
  plan->lanes = machine.row_lanes;
  /* With fewer, a light row's gathers wait for each other.  */
  const struct loop_facts *facts = &planner->facts[plan->top];
  if (!plan->registers && in->is_enabled ("registers")
      && facts->size <= 2 * machine.light_statements && !facts->has_long_call
      && planner->facts[row].size <= machine.light_statements / 2)
    plan->registers = machine.gather_registers;
  return true;
}

bool
propose_balanced (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  if (!propose_rows (planner))
    return false;
  plan->blocks_take_rows = true;
  plan->prefer
      = both (model, plan->prefer,
              AT_MOST (band_iterations (planner, &plan->loops[plan->top].band),
                       machine.few_rows));
  return true;
}
