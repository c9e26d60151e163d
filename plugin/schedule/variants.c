/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose the variants of a nest.

   Every strategy may propose one.  A variant runs where no later one costs
   less, and is dropped if it gains nothing at any of many sizes.  After those
   come the variants for when a guard fails.  */

#include <string.h>
#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/tree.h"

enum
{
  SAMPLES = 256,
  /* The iterations of a sample are a power of two between these.  */
  LEAST_BITS = 8,
  MOST_BITS = 36,
  /* A variant is kept if it somewhere saves this part of the time.  */
  LEAST_GAIN = 50,
  /* It is rare if it runs in less than this part of the samples.  */
  RARE_SHARE = 4
};

struct candidate
{
  struct kernel_plan plan;
  const struct expr *cost;
  int64_t times[SAMPLES]; /* INT64_MAX where it cannot run.  */
  bool is_dropped;
};

/* Give the counts of the nest TOP the values of the sample numbered SAMPLE.
   Return one for the other symbols, which are mostly strides.  */
static int64_t
set_sample (const struct planner *planner, const struct candidate *all,
            int count, unsigned sample)
{
  struct model *model = planner->model;
  int top = planner->plan->top, weights = 1;
  /* The same sequence twice: first for its sum.  */
  expr_forget_values (model);
  for (int pass = 0; pass < 2; pass++)
    {
      unsigned state = sample * 2654435761U;
      for (int loop = top; loop_is_inside (planner, loop, top); loop++)
        {
          const struct expr *typical = typical_count (model, loop, top);
          if (!typical || typical->kind == EXPR_CONSTANT)
            continue;
          state = state * 1664525U + 1013904223U;
          int weight = (int)(state >> 24) + 1;
          int bits
              = (LEAST_BITS + (int)sample * (MOST_BITS - LEAST_BITS) / SAMPLES)
                * weight / weights;
          if (!pass)
            {
              weights += weight;
              continue;
            }
          int64_t value
              = ((int64_t)(16 + (state >> 16 & 15)) << (bits & 63)) / 16;
          expr_set_value (model, typical, value);
          for (int index = 0; index < count; index++)
            if (all[index].plan.loops[loop].bound)
              expr_set_value (model, all[index].plan.loops[loop].bound,
                              2 * value);
        }
    }
  return sample % 2 ? 1 : machine.line_bytes;
}

/* The candidate that runs in SAMPLE, other than EXCEPT; -1 if there is none. */
static int
winner (const struct candidate *all, int count, int sample, int except)
{
  int best = -1;
  for (int index = 0; index < count; index++)
    if (index != except && !all[index].is_dropped
        && all[index].times[sample]
               < (best < 0 ? INT64_MAX : all[best].times[sample]))
      best = index;
  return best;
}

static bool
ever_gains (const struct candidate *all, int count, int index)
{
  for (int sample = 0; sample < SAMPLES; sample++)
    {
      int other = winner (all, count, sample, index);
      int64_t own = all[index].times[sample];
      if (other < 0
          || all[other].times[sample] - own
                 > (own / LEAST_GAIN + launch_cost () / LEAST_GAIN))
        return true;
    }
  return false;
}

static void
drop_losers (const struct planner *planner, struct candidate *all, int count)
{
  struct model *model = planner->model;
  for (int sample = 0; sample < SAMPLES; sample++)
    {
      int64_t otherwise = set_sample (planner, all, count, sample);
      for (struct candidate *each = all; each < all + count; each++)
        {
          int64_t time = expr_value (model, each->cost, otherwise);
          each->times[sample]
              = each->plan.prefer
                        && !expr_value (model, each->plan.prefer, otherwise)
                    ? INT64_MAX
                : time < INT64_MAX ? time
                                   : time - 1;
        }
    }
  /* A variant that can run at any size has to stay last.  */
  for (int index = 0; index < count; index++)
    {
      int before = index - 1;
      while (before >= 0 && all[before].is_dropped)
        before--;
      all[index].is_dropped
          = !ever_gains (all, count, index)
            && (index < count - 1 || (before >= 0 && !all[before].plan.prefer));
    }
  for (int index = 0; index < count; index++)
    {
      int wins = 0;
      for (int sample = SAMPLES / 2; sample < SAMPLES; sample++)
        wins += winner (all, count, sample, -1) == index;
      all[index].plan.is_rare = wins * RARE_SHARE < SAMPLES / 2;
    }
}

/* Whether PLAN can run at some size.  */
static bool
settle_preference (struct kernel_plan *plan)
{
  if (plan->prefer && expr_is (plan->prefer, 1))
    plan->prefer = NULL;
  return !plan->prefer || !expr_is (plan->prefer, 0);
}

/* Add PLAN to NEST; return whether that covers every case.  */
static bool
add_variant (struct nest_plan *nest, struct kernel_plan *plan)
{
  if (!settle_preference (plan))
    return false;
  nest->variants[nest->variant_count++] = *plan;
  return !plan->prefer && !plan->guard;
}

/* Whether the variants so far cover every case in which their guards hold.  */
static bool
is_covered (const struct nest_plan *nest)
{
  return nest->variant_count && !nest->variants[nest->variant_count - 1].prefer;
}

/* Store in ALL what the strategies propose for the nest TOP; return how many.
 */
static int
gather_candidates (struct schedule *schedule, int top, struct candidate *all)
{
  const struct schedule_input *in = &schedule->in;
  int count = 0;
  for (const struct strategy *each = strategies; each->name; each++)
    {
      struct planner planner
          = start_plan (schedule, &all[count].plan, each->style, top, true);
      planner.plan->strategy = each->name;
      if ((each->optimisation && !in->is_enabled (each->optimisation))
          || (in->loops[top].block_lanes && each->propose != propose_rows)
          || !each->propose (&planner) || !settle_preference (planner.plan))
        continue;
      finish_plan (&planner);
      if ((planner.plan->exchanges && !planner.plan->exchanged_bytes)
          || !balance_plan (&planner) || !settle_preference (planner.plan))
        continue;
      bool is_forced = in->forced && strcmp (in->forced, each->name) == 0;
      all[count++].cost
          = is_forced ? expr_constant (in->model, 0) : plan_cost (&planner);
      if (rows_are_binding (&planner))
        break;
    }
  return count;
}

/* Each add_ function returns whether no further variant is needed.  */
static bool
add_cheapest (struct schedule *schedule, struct nest_plan *nest, int top)
{
  struct model *model = schedule->in.model;
  struct candidate *all
      = schedule_allocate (schedule, VARIANT_LIMIT, sizeof *all);
  int count = gather_candidates (schedule, top, all);
  /* Without thresholds the first that can run does, so that tests reach it.  */
  bool compares = count > 1 && schedule->in.is_enabled ("thresholds");
  struct planner planner = planner_new (schedule, &all->plan, true);
  if (compares)
    drop_losers (&planner, all, count);
  for (struct candidate *each = all; each < all + count && !is_covered (nest);
       each++)
    {
      struct kernel_plan plan = each->plan;
      for (struct candidate *later = each + 1; compares && later < all + count;
           later++)
        if (!later->is_dropped)
          {
            const struct expr *is_cheaper = AT_MOST (each->cost, later->cost);
            plan.prefer
                = both (model, plan.prefer,
                        later->plan.prefer
                            ? expr_or (model, is_cheaper,
                                       expr_not (model, later->plan.prefer))
                            : is_cheaper);
          }
      if (!each->is_dropped && add_variant (nest, &plan))
        return true;
    }
  return false;
}

/* The run-time tests that a variant may rely on.  */
enum reliance
{
  RELY_ON_ANY,
  RELY_ON_NEEDED,
  RELY_ON_NONE
};

static bool
add_threads (struct schedule *schedule, struct nest_plan *nest,
             enum kernel_style style, int top, enum reliance reliance)
{
  struct kernel_plan plan;
  struct planner planner
      = start_plan (schedule, &plan, style, top, reliance != RELY_ON_NONE);
  planner.is_frugal = reliance == RELY_ON_NEEDED;
  plan.is_rare = nest->variant_count;
  if (!form_top_band (&planner))
    return false;
  if (style == STYLE_CHUNKS)
    vectors_plan (&planner);
  /* The variant before may ask for no more than this one does.  */
  if (planner.is_frugal
      && nest->variants[nest->variant_count - 1].guard == plan.guard)
    return false;
  finish_plan (&planner);
  return add_variant (nest, &plan);
}

static bool
add_ordered (struct schedule *schedule, struct nest_plan *nest, int top,
             bool for_cpu)
{
  struct kernel_plan plan;
  struct planner planner
      = start_plan (schedule, &plan, STYLE_ORDERED, top, true);
  return ordered_plan (&planner, for_cpu) && add_variant (nest, &plan);
}

/* The fastest variants, and then those that ask for less and less.  */
static bool
add_parallel (struct schedule *schedule, struct nest_plan *nest,
              enum kernel_style plain, int top)
{
  if (schedule->in.loops[top].is_ordered)
    return add_ordered (schedule, nest, top, plain == STYLE_CHUNKS);
  return (plain == STYLE_CHUNKS
              ? add_threads (schedule, nest, plain, top, RELY_ON_ANY)
              : add_cheapest (schedule, nest, top))
         || (nest->variant_count && !schedule->in.loops[top].is_asserted
             && add_threads (schedule, nest, plain, top, RELY_ON_NEEDED))
         || add_threads (schedule, nest, plain, top, RELY_ON_NONE);
}

/* Run LOOP in order in one kernel, unless its children are worth launches.  */
static void
add_sequential (struct schedule *schedule, struct nest_plan *nest, int loop,
                bool for_cpu, bool may_guard)
{
  struct kernel_plan plan;
  struct planner planner
      = start_plan (schedule, &plan, STYLE_SERIAL, loop, may_guard);
  if (!holds_parallel_loop (&planner, loop)
      && !(planner.facts[loop].called_levels
           & (for_cpu ? LEVEL_GANG : LEVELS_ALL)))
    add_variant (nest, &plan);
  else if (!for_cpu && may_guard && !schedule->in.has_sizes
           && schedule->in.is_enabled ("block"))
    {
      planner = start_plan (schedule, &plan, STYLE_BLOCK, loop, true);
      if (!propose_block (&planner))
        return;
      finish_plan (&planner);
      add_variant (nest, &plan);
    }
}

/* Add what may run where an inspection shows that TOP is parallel, unless the
   analysis shows that by itself.  */
static void
add_inspected (struct schedule *schedule, struct nest_plan *nest, int top)
{
  struct verdict verdict;
  if (!schedule_obstacle (schedule, top, &verdict)
      && !verdict.privatisation_count)
    return;
  nest->inspection = inspection_plan (schedule, top);
  if (!nest->inspection)
    return;
  struct nest_plan *passed = schedule_allocate (schedule, 1, sizeof *passed);
  schedule->inspected = top;
  add_cheapest (schedule, passed, top);
  schedule->inspected = 0;
  for (int index = 0; index < passed->variant_count; index++)
    {
      passed->variants[index].is_inspected = true;
      plan_tree_build (schedule, &passed->variants[index], false, false);
    }
  nest->inspected = passed;
}

const struct nest_plan *
schedule_nest (struct schedule *schedule, int loop, bool for_cpu)
{
  struct nest_plan *nest = schedule_allocate (schedule, 1, sizeof *nest);
  struct verdict verdict;
  bool is_short = schedule_obstacle (schedule, loop, &verdict) == OBSTACLE_SHORT
                  && schedule->in.model->loops[loop].parent;

  /* Two failed guards leave little hope for a third, so a deep nest does not
     get all its kernels again for each level.  */
  int *failures = schedule->failures[for_cpu];
  int before = failures[schedule->in.model->loops[loop].parent];
  bool is_fallback = before >= 2;
  enum kernel_style plain = for_cpu ? STYLE_CHUNKS : STYLE_FLAT;
  if (!for_cpu && !before)
    add_inspected (schedule, nest, loop);
  bool is_done = !is_short
                 && (is_fallback ? add_threads (schedule, nest, plain, loop,
                                                RELY_ON_NONE)
                                 : add_parallel (schedule, nest, plain, loop));
  /* A test of its calls says nothing about the loops inside.  */
  bool has_failed
      = nest->variant_count && !schedule->in.loops[loop].trusts_calls;
  failures[loop] = before + (has_failed || nest->inspection);
  /* Where a guard fails, the loops inside seldom fare better.  */
  if (!is_done)
    add_sequential (schedule, nest, loop, for_cpu, !is_fallback && !has_failed);
  for (int index = 0; index < nest->variant_count; index++)
    plan_tree_build (schedule, &nest->variants[index], for_cpu, false);
  return nest;
}
