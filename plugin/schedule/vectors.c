/* Prepare a CPU kernel's innermost loops for the vector units.

   GCC's vectoriser takes those that it is told are independent, but it keeps
   the order of a floating-point sum.  Such a loop gets several sums instead. */

#include "schedule/planner.h"

enum
{
  SUMS_BYTES = 32,
  INTERLEAVED_BUDGET = 512
};

static void
split_sums (struct planner *planner, int loop)
{
  const struct loop_facts *facts = &planner->facts[loop];
  struct loop_plan *plan = &planner->plan->loops[loop];
  int head = loop, bottom;
  if (!facts->reduces_reals || facts->has_last_values
      || planner->facts[0].has_reduction_clause
      || !planner->schedule->in.is_enabled ("unroll"))
    return;
  if (!plan->in_band && band_form (planner, loop, &bottom))
    band_assign (planner, loop, LEVEL_VECTOR, LEVEL_VECTOR);
  if (!plan->in_band)
    return;
  while (!planner->plan->loops[head].band.size)
    head = planner->model->loops[head].parent;
  if (!planner->facts[head].may_interleave
      || planner->plan->loops[head].remedy_count
      || loop - head + 1 != planner->plan->loops[head].band.size)
    return;
  plan->jam = SUMS_BYTES / (widest_access (planner) > 4 ? 8 : 4);
  while (plan->jam > 1 && plan->jam * facts->size > INTERLEAVED_BUDGET)
    plan->jam /= 2;
}

void
vectors_plan (struct planner *planner)
{
  int top = planner->plan->top;
  struct verdict verdict;
  for (int loop = top ? top : 1; loop_is_inside (planner, loop, top); loop++)
    {
      struct loop_plan *plan = &planner->plan->loops[loop];
      if (planner->schedule->first_child[loop]
          || !planner->facts[loop].may_vectorise
          || !(plan->in_band
               || (planner->facts[loop].is_promised
                   && may_run_parallel (planner, loop, &verdict))))
        continue;
      plan->vectorise = true;
      if (top)
        split_sums (planner, loop);
    }
}
