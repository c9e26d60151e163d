/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Unroll the loops inside a GPU kernel.

   A short loop of known length is unrolled whole, with the triangles inside it,
   which puts private arrays in registers.  A loop that a row of threads shares
   runs several iterations in step, to keep loads in flight.  */

#include "analysis/expr.h"
#include "schedule/planner.h"

enum
{
  /* Statements for each iteration of a tile: as a rule, and where unrolling
     keeps elements out of memory.  */
  UNROLLED_BUDGET = 1024,
  PROMOTING_BUDGET = 6144,
  TILE_BUDGET = 8192,
  INTERLEAVED_BUDGET = 192,
  PARTLY = 4
};

/* Whether LOOP is a row's only one, and adds it up.  */
static bool
is_long_sum (const struct planner *planner, int loop)
{
  const struct loop_facts *facts = &planner->facts[loop];
  return (facts->has_results || planner->plan->loops[loop].element_count)
         && planner->schedule->first_child[planner->model->loops[loop].parent]
                == loop
         && !planner->schedule->next_sibling[loop]
         && !loop_encloses (planner->model, planner->plan->top,
                            facts->count_loop);
}

bool
only_reads (const struct planner *planner, int loop)
{
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, loop)
        && planner->model->accesses[index].is_write)
      return false;
  return planner->facts[loop].may_vectorise;
}

int *
no_steps (struct schedule *schedule)
{
  int count = schedule->in.model->loop_count;
  int *steps = schedule_allocate (schedule, count, sizeof *steps);
  for (int loop = 0; loop < count; loop++)
    steps[loop] = -1;
  return steps;
}

const struct expr *
at_steps (struct model *model, const struct expr *value, const int *steps)
{
  int level = expr_level (model, value);
  while (level > 0 && steps[level] < 0)
    level = model->loops[level].parent;
  if (level <= 0 || value->kind == EXPR_SYMBOL)
    return value;
  if (value->kind == EXPR_COUNTER)
    return level == value->value ? expr_constant (model, steps[level]) : value;
  const struct expr *parts[3] = { 0 };
  for (int index = 0; index < 3 && value->operands[index]; index++)
    parts[index] = at_steps (model, value->operands[index], steps);
  return parts[2] ? expr_select (model, parts[0], parts[1], parts[2])
                  : expr_binary (model, value->kind, parts[0], parts[1]);
}

/* This returns -1 if the count is unknown, or too great.  */
int
unrolled_count (struct model *model, int loop, const int *steps)
{
  const struct expr *count = model->loops[loop].count;
  count = count ? at_steps (model, count, steps) : NULL;
  if (!count || count->kind != EXPR_CONSTANT || count->value > LONGEST_UNROLLED)
    return -1;
  return count->value > 0 ? (int)count->value : 0;
}

/* Take the statements of LOOP, unrolled whole with all inside it, from *BUDGET.
   That is negative afterwards if it cannot be done.  If MARKS, do it.  */
static void
unroll_whole (struct planner *planner, int loop, int *steps, int64_t *budget,
              bool marks)
{
  const struct schedule *schedule = planner->schedule;
  struct loop_plan *plan = &planner->plan->loops[loop];
  int count = unrolled_count (planner->model, loop, steps);
  if (count < 0 || plan->in_band || plan->band.size || plan->free_levels
      || plan->first_gang_only || plan->chunk
      || (schedule->in.assumptions
          && planner->model->loops[loop].count->kind != EXPR_CONSTANT))
    *budget = -1;
  plan->is_unrolled_whole |= marks;
  if (marks && plan->unroll < (count ? count : 1))
    plan->unroll = count ? count : 1;
  for (int step = 0; step < count && *budget >= 0; step++)
    {
      steps[loop] = step;
      *budget -= own_size (planner, loop);
      for (int child = schedule->first_child[loop]; child && *budget >= 0;
           child = schedule->next_sibling[child])
        unroll_whole (planner, child, steps, budget, marks);
    }
  steps[loop] = -1;
}

/* Whether LOOP writes a private array, or comes back to what it has written. */
static bool
keeps_elements (const struct planner *planner, int loop)
{
  struct model *model = planner->model;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *store = &model->accesses[index];
      if (!store->is_write || !store->offset
          || !access_is_in (planner, index, loop))
        continue;
      if (model->bases[store->base].owner >= planner->plan->top
          || (store->loop != loop && expr_varies (model, store->offset, loop)
              && !expr_moves_with (model, store->offset, loop)))
        return true;
    }
  return false;
}

/* Unroll LOOP whole if it is small enough, and return its size then; else
   0.  */
static int64_t
try_whole (struct planner *planner, int loop, int tile)
{
  int *steps = no_steps (planner->schedule);
  int64_t budget
      = keeps_elements (planner, loop) ? PROMOTING_BUDGET : UNROLLED_BUDGET;
  if (budget > TILE_BUDGET / tile)
    budget = TILE_BUDGET / tile;
  int64_t left = budget;
  unroll_whole (planner, loop, steps, &left, false);
  if (left < 0 || left == budget)
    return 0;
  left = budget;
  unroll_whole (planner, loop, steps, &left, true);
  return budget - left;
}

/* Return LOOP's size once the loops in it are unrolled.  */
static int64_t
unroll_inside (struct planner *planner, int loop, int tile)
{
  const struct schedule *schedule = planner->schedule;
  struct loop_plan *plan = &planner->plan->loops[loop];
  tile *= plan->jam;
  int64_t size = loop ? try_whole (planner, loop, tile) : 0;
  if (size)
    return size;
  size = planner->facts[loop].size;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    size += unroll_inside (planner, child, tile) - planner->facts[child].size;

  const struct expr *count = planner->model->loops[loop].count;
  if (!loop || !count || plan->free_levels || plan->first_gang_only
      || plan->chunk
      || (plan->band.size && !plan->in_band && loop != planner->plan->top))
    return size;
  if (!plan->in_band && is_threads_leaf (planner, loop)
      && size * PARTLY <= INTERLEAVED_BUDGET
      && planner->facts[loop].may_vectorise
      && planner->plan->style != STYLE_SERIAL)
    plan->unroll = PARTLY;
  if (plan->band.size == 1 && loop != planner->plan->top && !plan->keeps_order
      && !schedule->first_child[loop] && planner->facts[loop].may_interleave
      && !planner->facts[loop].has_long_call
      && !planner->facts[0].has_reduction_clause
      && !planner->facts[loop].has_last_values
      && plan->privatisation_count <= plan->element_count)
    for (plan->jam
         = is_long_sum (planner, loop) && !planner->plan->is_transposed
               ? 2 * PARTLY
               : PARTLY;
         plan->jam > 1 && plan->jam * size > INTERLEAVED_BUDGET;)
      plan->jam /= 2;
  plan->may_repeat
      = plan->jam > 1
        && (only_reads (planner, loop) || may_repeat (planner, loop));
  plan->ragged_jam = plan->jam < PARTLY ? plan->jam : PARTLY;
  /* Rows of unknown length are mostly short, and should keep together.  */
  int top = planner->plan->top;
  plan->skips_whole_rounds
      = plan->may_repeat
        && loop_encloses (planner->model, top, planner->facts[loop].count_loop)
        && !(top && typical_count (planner->model, loop, top));
  return size;
}

void
unroll_plan (struct planner *planner)
{
  if (planner->schedule->in.is_enabled ("unroll"))
    unroll_inside (planner, planner->plan->top, 1);
}
