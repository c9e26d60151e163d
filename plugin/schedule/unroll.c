/* Unroll the loops inside a GPU kernel.

   A short loop of known length is unrolled whole, which puts private arrays in
   registers.  A loop that a row of threads shares runs several iterations in
   step, to keep loads in flight.  */

#include "schedule/planner.h"

enum
{

  UNROLLED_BUDGET = 1024, /* Statements, for each iteration of a tile.  */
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

static bool
only_reads (const struct planner *planner, int loop)
{
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, loop)
        && planner->model->accesses[index].is_write)
      return false;
  return planner->facts[loop].may_vectorise;
}

/* Return LOOP's size once the loops in it are unrolled.  */
static int64_t
unroll_inside (struct planner *planner, int loop, int tile)
{
  const struct schedule *schedule = planner->schedule;
  struct loop_plan *plan = &planner->plan->loops[loop];
  int64_t size = planner->facts[loop].size;
  bool is_straight = true;
  tile *= plan->jam;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      size += unroll_inside (planner, child, tile) - planner->facts[child].size;
      is_straight &= planner->plan->loops[child].is_unrolled_whole;
    }

  const struct expr *count = planner->model->loops[loop].count;
  if (!loop || !count || plan->free_levels || plan->first_gang_only
      || plan->chunk
      || (plan->band.size && !plan->in_band && loop != planner->plan->top))
    return size;
  if (!plan->in_band && is_straight && count->kind == EXPR_CONSTANT
      && count->value > 0 && count->value <= LONGEST_UNROLLED
      && size * count->value <= UNROLLED_BUDGET
      && size * count->value * tile <= TILE_BUDGET)
    {
      plan->unroll = (int)count->value;
      plan->is_unrolled_whole = true;
      return size * count->value;
    }
  if (!plan->in_band && is_threads_leaf (planner, loop)
      && size * PARTLY <= INTERLEAVED_BUDGET
      && planner->facts[loop].may_vectorise
      && planner->plan->style != STYLE_SERIAL)
    plan->unroll = PARTLY;
  if (plan->band.size == 1 && loop != planner->plan->top
      && !schedule->first_child[loop] && planner->facts[loop].may_interleave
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
