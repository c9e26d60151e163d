/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gather a chain of tightly nested loops into one index space.

   The parallel loops of the chain form the band.  A sequential loop among them
   stays inside each thread, which amounts to an interchange.  A triangle is
   taken as the rectangle around it, in which the spare threads do nothing.  */

#include "analysis/range.h"
#include "schedule/planner.h"

/* An inner loop this short is better unrolled in the thread.  */
enum
{
  UNROLLED_COUNT = 8,
  /* How much larger than a typical row the rectangle may be.  */
  MOST_WASTE = 4
};

/* Code between two loops of a chain runs again for each inner iteration, so
   what it reads must not be written further in.  */
bool
may_repeat_reads (struct planner *planner, int loop)
{
  struct model *model = planner->model;
  int total = planner->schedule->in.access_count;
  for (int read = 0; read < total; read++)
    {
      if (model->accesses[read].loop != loop
          || !access_is_in (planner, read, loop))
        continue;
      for (int other = 0; other < total; other++)
        if (model->accesses[other].is_write
            && access_is_in (planner, other, loop)
            && model->accesses[other].base == model->accesses[read].base)
          return false;
      struct verdict verdict
          = analysis_undisturbed (model, read, loop, planner->plan->top);
      if (!verdict_usable (planner, &verdict))
        return false;
      verdict_adopt (planner, &verdict);
    }
  return true;
}

/* A bound on LOOP's count, if that varies in the band at HEAD and the plan can
   rely on it; *VERDICT then says on what terms.  */
static const struct expr *
ragged_bound (const struct planner *planner, int head, int loop,
              struct verdict *verdict)
{
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  if (head != plan->top || plan->style == STYLE_CHUNKS || planner->keeps_rows
      || planner->facts[head].has_last_values
      || planner->facts[loop].has_last_values || !model->loops[loop].count
      || !expr_varies (model, model->loops[loop].count, head)
      || !planner->schedule->in.is_enabled ("triangles"))
    return NULL;
  const struct expr *typical = typical_count (model, loop, head),
                    *domain = NULL;
  for (int outer = model->loops[loop].parent; typical && outer >= head;
       outer = model->loops[outer].parent)
    {
      const struct expr *counter = expr_counter (model, outer);
      if (!model->loops[outer].count)
        return NULL;
      domain = both (model, domain,
                     both (model,
                           expr_binary (model, EXPR_LESS_EQUAL,
                                        expr_constant (model, 0), counter),
                           expr_binary (model, EXPR_LESS, counter,
                                        model->loops[outer].count)));
    }
  const struct expr *bound
      = typical ? range_upper (model, model->loops[loop].count, domain, head)
                : NULL;
  if (!bound)
    return NULL;
  *verdict = (struct verdict){
    .kind = VERDICT_INDEPENDENT,
    .guard = expr_binary (model, EXPR_LESS_EQUAL,
                          expr_binary (model, EXPR_DIVIDE, bound,
                                       expr_constant (model, MOST_WASTE)),
                          typical)
  };
  return verdict_affordable (planner, verdict) ? bound : NULL;
}

/* Whether LOOP's child would make a band that is wide already repeat LOOP's
   reads, and has nothing to offer the lanes.  */
static bool
repeats_in_vain (const struct planner *planner, int head, int loop)
{
  bool reads = false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    reads |= planner->model->accesses[index].loop == loop
             && access_is_in (planner, index, loop);
  int child = planner->schedule->first_child[loop];
  return reads && planner->plan->loops[head].band.size > 1
         && planner->plan->loops[loop].in_band
         && lane_cost (planner, child, head) > lane_cost (planner, loop, head);
}

static bool
may_extend (struct planner *planner, int head, int loop)
{
  int child = planner->schedule->first_child[loop];
  const struct loop_facts *facts = planner->facts;
  struct verdict verdict;
  if (!facts[loop].is_tight
      && !(facts[loop].is_bare
           && ragged_bound (planner, head, child, &verdict)))
    return false;
  if (facts[child].is_collapsed)
    return true;
  /* An inner loop would lose the lanes, and leave the gang that it belongs
     to.  */
  if (planner->plan->style == STYLE_GANGS && facts[head].levels == LEVEL_GANG)
    return false;
  /* Sizes in clauses are meant for the levels as the user placed them.  */
  if (planner->schedule->in.has_sizes && facts[head].levels
      && facts[child].levels)
    return false;
  if (!planner->schedule->in.is_enabled ("collapse")
      || repeats_in_vain (planner, head, loop))
    return false;
  return may_repeat_reads (planner, loop);
}

bool
is_short_member (const struct planner *planner, int loop)
{
  const struct expr *count = usual_count (planner, loop);
  return count->kind == EXPR_CONSTANT && count->value <= UNROLLED_COUNT
         && !planner->facts[loop].is_collapsed && !planner->facts[loop].levels;
}

/* Whether the band at HEAD, inside the plan's own, is too short for a block. */
static bool
lacks_iterations (const struct planner *planner, int head)
{
  const struct kernel_plan *plan = planner->plan;
  const struct expr *count = band_iterations (planner, &plan->loops[head].band);
  return head != plan->top && plan->style == STYLE_ROWS
         && count->kind == EXPR_CONSTANT && count->value < machine.small_block;
}

/* Whether LOOP can join the band at HEAD; SKIPPED is the outermost sequential
   loop between them, or 0.  */
static bool
may_join (struct planner *planner, int head, int loop, int skipped,
          struct verdict *verdict)
{
  const struct loop_facts *facts = &planner->facts[loop];
  if (loop != head
      && ((is_short_member (planner, loop) && !planner->plan->joins_short_loops
           && (skipped || !lacks_iterations (planner, head)))
          || (loop_encloses (planner->model, head, facts->count_loop)
              && !ragged_bound (planner, head, loop, verdict))))
    return false;
  if (!may_run_parallel (planner, loop, verdict))
    return false;
  if (loop != head && verdict->privatisation_count)
    {
      /* Only a reduction that the whole band shares can be shared out.  */
      const struct loop_plan *outer = &planner->plan->loops[head];
      if (skipped || verdict->privatisation_count != outer->privatisation_count)
        return false;
      for (int index = 0; index < verdict->privatisation_count; index++)
        if (verdict->privatisations[index].kind == PRIVATISATION_PRIVATISE
            || verdict->privatisations[index].base
                   != outer->privatisations[index].base)
          return false;
    }
  if (!skipped)
    return true;
  if (facts->has_results || planner->facts[head].has_results
      || facts->has_unknown_calls
      || !planner->schedule->in.is_enabled ("interchange"))
    return false;
  *verdict = analysis_interchange (planner->model, loop, skipped,
                                   planner->plan->top);
  return verdict_usable (planner, verdict) && !verdict->privatisation_count;
}

/* Whether LOOP updates an element that is the same in all its iterations but
   not in all of HEAD's: it is then a reduction of its own.  A short loop's
   atomic updates count too, as its lanes would only wait for each other.  */
static bool
reduces_element (const struct planner *planner, int head, int loop)
{
  struct model *model = planner->model;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if ((access->update
           || (access->is_atomic && is_short_member (planner, loop)))
          && access->offset && access_is_in (planner, index, loop)
          && !expr_varies (model, access->offset, loop)
          && expr_varies (model, access->offset, head))
        return true;
    }
  return false;
}

static bool
privatises (const struct loop_plan *plan)
{
  for (int index = 0; index < plan->privatisation_count; index++)
    if (plan->privatisations[index].kind == PRIVATISATION_PRIVATISE)
      return true;
  return false;
}

/* Put the loop with the smallest strides first.  Ties go to the innermost.  */
static void
order_band (const struct planner *planner, struct band *band, int head)
{
  for (int place = 0; place < band->size / 2; place++)
    {
      int outer = band->loops[place];
      band->loops[place] = band->loops[band->size - 1 - place];
      band->loops[band->size - 1 - place] = outer;
    }
  int best = 0;
  for (int place = 1; place < band->size; place++)
    if (lane_cost (planner, band->loops[place], head)
        < 0.7 * lane_cost (planner, band->loops[best], head))
      best = place;
  for (; best > 0; best--)
    {
      int lane = band->loops[best];
      band->loops[best] = band->loops[best - 1];
      band->loops[best - 1] = lane;
    }
}

bool
band_form (struct planner *planner, int head, int *bottom)
{
  struct kernel_plan *plan = planner->plan;
  struct band *band = &plan->loops[head].band;
  struct kernel_plan relied = *plan;
  int skipped = 0;
  for (int loop = head; band->size < BAND_LIMIT;
       loop = planner->schedule->first_child[loop])
    {
      struct verdict verdict;
      if ((loop == head || !reduces_element (planner, head, loop))
          && may_join (planner, head, loop, skipped, &verdict))
        {
          if (skipped || !planner->facts[loop].is_asserted)
            verdict_adopt (planner, &verdict);
          if (loop == head)
            {
              plan->loops[head].privatisations = verdict.privatisations;
              plan->loops[head].privatisation_count
                  = verdict.privatisation_count;
            }
          if (loop != head
              && (plan->loops[loop].bound
                  = ragged_bound (planner, head, loop, &verdict)))
            verdict_adopt (planner, &verdict);
          band->loops[band->size++] = *bottom = loop;
          plan->loops[loop].in_band = true;
          relied = *plan;
        }
      else if (planner->facts[loop].has_results
               || planner->facts[loop].has_reduction_clause
               || planner->facts[loop].obstacle == OBSTACLE_UNCOUNTED)
        break;
      else if (!skipped)
        skipped = loop;
      if (privatises (&plan->loops[head]) || !may_extend (planner, head, loop))
        break;
    }
  /* Forget the guards of loops that led to nothing.  */
  *plan = relied;
  order_band (planner, band, head);
  return band->size > 0;
}

void
band_assign (struct planner *planner, int head, unsigned levels,
             unsigned available)
{
  struct loop_plan *loops = planner->plan->loops;
  struct band *band = &loops[head].band;
  band->levels = levels;
  for (int place = 0; place < band->size; place++)
    loops[band->loops[place]].levels = levels;
  for (int loop = head; loop_is_inside (planner, loop, head); loop++)
    loops[loop].free_levels = available & ~levels & LEVELS_BLOCK;
}

const struct expr *
band_extent (const struct planner *planner, int loop)
{
  const struct expr *bound = planner->plan->loops[loop].bound;
  return bound ? bound : planner->model->loops[loop].count;
}

bool
band_is_ragged (const struct planner *planner, int head)
{
  const struct band *band = &planner->plan->loops[head].band;
  for (int place = 0; place < band->size; place++)
    if (planner->plan->loops[band->loops[place]].bound)
      return true;
  return false;
}

const struct expr *
band_iterations (const struct planner *planner, const struct band *band)
{
  const struct expr *total = expr_constant (planner->model, 1);
  for (int place = 0; place < band->size; place++)
    total = expr_binary (planner->model, EXPR_MULTIPLY, total,
                         band_extent (planner, band->loops[place]));
  return total;
}

int
tile_size (const struct kernel_plan *plan)
{
  const struct band *band = &plan->loops[plan->top].band;
  int tile = 1;
  for (int place = 0; place < band->size; place++)
    tile *= plan->loops[band->loops[place]].jam;
  return tile;
}
