/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the arrays that a cache directive names in shared memory.

   That serves an array which the kernel only reads, where all that it may read
   is small: a table.  A window that moves through a large array stays with the
   GPU's own first-level cache, and with tiles.  */

#include "schedule/planner.h"

/* The bytes that may be read.  */
static bool
find_range (const struct planner *planner, struct cached_base *cached)
{
  struct model *model = planner->model;
  struct footprint range
      = analysis_footprint (model, cached->base, planner->plan->top);
  cached->low = range.low ? range.low : model->bases[cached->base].low;
  cached->high = range.low ? range.high : model->bases[cached->base].high;
  return range.is_read && cached->low;
}

/* Whether the nest reads BASE plainly, and the plan can rely on no change.  */
static bool
is_only_read (struct planner *planner, int base)
{
  struct kernel_plan before = *planner->plan;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (planner->model->accesses[index].base == base
        && access_is_in (planner, index, before.top)
        && (!planner->schedule->in.accesses[index].is_scalar
            || !keep_unchanged (planner, index)))
      {
        *planner->plan = before;
        return false;
      }
  return true;
}

void
cache_plan (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  const struct schedule_input *in = &planner->schedule->in;
  if (!plan->loops[plan->top].band.size || !in->is_enabled ("cache")
      || planner->facts[plan->top].called_levels)
    return;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    if (plan->loops[loop].chunk)
      return;
  for (int base = 0; base < in->base_count; base++)
    {
      struct cached_base cached = { .base = base };
      if (in->bases[base].is_cached && in->bases[base].is_global
          && plan->cached_count < CACHED_LIMIT && find_range (planner, &cached)
          && is_only_read (planner, base))
        plan->cached[plan->cached_count++] = cached;
    }
  for (int index = 0; index < plan->cached_count; index++)
    plan->cached[index].room = machine.cache_bytes / plan->cached_count;
}
