/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Start a plan, and give the levels to its loops: in a nest, or in a whole
   region or routine.

   A level clause is a request for parallelism at that depth.  */

#include <stdlib.h>

#include "common/allocation.h"
#include "schedule/planner.h"
#include "schedule/tree.h"

struct owned
{
  struct owned *next;
  void *bytes;
};

void *
schedule_allocate (struct schedule *schedule, size_t count, size_t size)
{
  struct owned *piece = memory_allocate (sizeof *piece);
  *piece = (struct owned){ schedule->memory, memory_allocate (count * size) };
  schedule->memory = piece;
  return piece->bytes;
}

struct schedule *
schedule_new (const struct schedule_input *input)
{
  struct schedule *schedule = memory_allocate (sizeof *schedule);
  int count = input->model->loop_count;
  schedule->in = *input;
  schedule->first_child = schedule_allocate (schedule, count, sizeof (int));
  schedule->next_sibling = schedule_allocate (schedule, count, sizeof (int));
  for (int side = 0; side < 2; side++)
    schedule->failures[side]
        = schedule_allocate (schedule, count, sizeof (int));
  for (int loop = count - 1; loop > 0; loop--)
    {
      int parent = input->model->loops[loop].parent;
      schedule->next_sibling[loop] = schedule->first_child[parent];
      schedule->first_child[parent] = loop;
    }
  return schedule;
}

void
schedule_free (struct schedule *schedule)
{
  for (struct owned *piece = schedule->memory, *next; piece; piece = next)
    {
      next = piece->next;
      free (piece->bytes);
      free (piece);
    }
  if (schedule->owns_model)
    model_free (schedule->in.model);
  free (schedule);
}

struct model *
schedule_model (const struct schedule *schedule)
{
  return schedule->in.model;
}

struct planner
start_plan (struct schedule *schedule, struct kernel_plan *plan,
            enum kernel_style style, int top, bool may_guard)
{
  int count = schedule->in.model->loop_count;
  *plan = (struct kernel_plan){ .style = style, .top = top };
  bool (*is_enabled) (const char *) = schedule->in.is_enabled;
  plan->may_reverse = style == STYLE_TILED && is_enabled ("reversal");
  plan->may_gather_atomics
      = top && style != STYLE_CHUNKS && is_enabled ("atomics");
  plan->may_share_privates = style == STYLE_FLAT && !schedule->in.loop_lanes
                             && is_enabled ("privates");
  plan->has_reciprocals
      = top && style != STYLE_CHUNKS && is_enabled ("quotients");
  plan->loops = schedule_allocate (schedule, count, sizeof *plan->loops);
  plan->access_count = schedule->in.access_count;
  plan->accesses = schedule_allocate (schedule, plan->access_count,
                                      sizeof *plan->accesses);
  for (int loop = 0; loop < count; loop++)
    {
      plan->loops[loop].jam = plan->loops[loop].threads = 1;
      if (style == STYLE_BLOCK || style == STYLE_GANGS)
        plan->loops[loop].free_levels = LEVELS_BLOCK;
    }
  return planner_new (schedule, plan, may_guard);
}

unsigned
levels_asked_below (const struct planner *planner, int loop)
{
  unsigned levels = planner->facts[loop].called_levels;
  struct verdict verdict;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (planner->facts[inner].levels
        && may_run_parallel (planner, inner, &verdict))
      levels |= planner->facts[inner].levels;
  return levels & LEVELS_BLOCK;
}

static bool
is_tiny (const struct planner *planner, int loop)
{
  const struct expr *count = usual_count (planner, loop);
  return count->kind == EXPR_CONSTANT && count->value < ROW_MINIMUM;
}

int
best_inner_loop (const struct planner *planner, int loop)
{
  int best = 0;
  struct verdict verdict;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (may_run_parallel (planner, inner, &verdict) && !is_tiny (planner, inner)
        && (!best
            || lane_cost (planner, inner, loop)
                   < lane_cost (planner, best, loop)))
      best = inner;
  return best;
}

/* Whether LOOP should leave the lanes to a loop further in.  */
static bool
defers (const struct planner *planner, int loop)
{
  if (planner->facts[loop].levels || planner->facts[loop].is_tight)
    return false;
  int inner = best_inner_loop (planner, loop);
  return inner
         && lane_cost (planner, inner, loop)
                < 0.7 * lane_cost (planner, loop, loop);
}

/* Share AVAILABLE, levels of one block, between LOOP and the loops inside.  */
static void
assign_child (struct planner *planner, int loop, unsigned available)
{
  int bottom = loop;
  unsigned levels = 0;
  if ((available & ~planner->facts[loop].called_levels)
      && !defers (planner, loop) && band_form (planner, loop, &bottom))
    {
      levels = available;
      if (available == LEVELS_BLOCK
          && (levels_asked_below (planner, bottom) & LEVEL_VECTOR))
        levels = LEVEL_WORKER;
      band_assign (planner, loop, levels, available);
    }
  assign_inside (planner, bottom, available & ~levels);
}

void
assign_inside (struct planner *planner, int loop, unsigned available)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child && available;
       child = schedule->next_sibling[child])
    assign_child (planner, child, available);
}

/* A directive at the top of a region takes the gangs, unless it names only
   lower levels or a loop further in asks for them.  */
static void
assign_gangs (struct planner *planner, int loop, bool for_cpu)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      const struct loop_facts *facts = &planner->facts[child];
      bool asked_below = false, has_directive_below = false;
      struct verdict verdict;
      for (int inner = child + 1; loop_is_inside (planner, inner, child);
           inner++)
        {
          asked_below |= planner->facts[inner].levels & LEVEL_GANG;
          has_directive_below |= planner->facts[inner].is_asserted;
        }
      int bottom = child;
      bool is_parallel = may_run_parallel (planner, child, &verdict);
      bool wants_gangs = (facts->levels & LEVEL_GANG)
                         || ((facts->is_asserted || facts->is_disproved)
                             && !facts->levels && !asked_below);
      if (is_parallel && wants_gangs && band_form (planner, child, &bottom))
        {
          unsigned levels = LEVEL_GANG | (facts->levels & LEVELS_BLOCK);
          if (levels & LEVEL_VECTOR)
            levels = LEVELS_ALL;
          band_assign (planner, child, levels, LEVELS_ALL);
          if (!for_cpu)
            assign_inside (planner, bottom, LEVELS_ALL & ~levels);
        }
      else if (wants_gangs)
        planner->plan->loops[child].first_gang_only = true;
      else if (!facts->levels && (asked_below || has_directive_below))
        assign_gangs (planner, child, for_cpu);
      else if (!for_cpu)
        assign_child (planner, child, LEVELS_BLOCK);
    }
}

struct kernel_plan *
plan_whole (struct schedule *schedule, unsigned levels, bool for_cpu)
{
  struct kernel_plan *plan = schedule_allocate (schedule, 1, sizeof *plan);
  struct planner planner = start_plan (schedule, plan, STYLE_GANGS, 0, false);
  for (int loop = 0; loop < planner.model->loop_count; loop++)
    plan->loops[loop].free_levels &= levels;
  if (levels & LEVEL_GANG)
    assign_gangs (&planner, 0, for_cpu);
  else
    assign_inside (&planner, 0, levels);
  scalar_replacement_plan (&planner);
  if (for_cpu)
    vectors_plan (&planner);
  else
    unroll_plan (&planner);
  return plan;
}

const struct kernel_plan *
schedule_gangs (struct schedule *schedule, bool for_cpu)
{
  struct kernel_plan *plan = plan_whole (schedule, LEVELS_ALL, for_cpu);
  return plan_tree_build (schedule, plan, for_cpu, true);
}

static const struct kernel_plan *
plan_without_bands (struct schedule *schedule, enum kernel_style style)
{
  struct kernel_plan *plan = schedule_allocate (schedule, 1, sizeof *plan);
  start_plan (schedule, plan, style, 0, false);
  return plan_tree_build (schedule, plan, false, false);
}

const struct kernel_plan *
schedule_serial (struct schedule *schedule)
{
  return plan_without_bands (schedule, STYLE_SERIAL);
}

const struct kernel_plan *
schedule_call (struct schedule *schedule, bool has_gangs)
{
  return plan_without_bands (schedule, has_gangs ? STYLE_GANGS : STYLE_BLOCK);
}
