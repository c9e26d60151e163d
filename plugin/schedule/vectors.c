/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prepare a CPU kernel's innermost loops for the vector units.

   GCC's vectoriser takes those that it is told are independent, but it keeps
   the order of a floating-point sum.  Such a loop gets several sums instead. */

#include "schedule/planner.h"

enum
{
  /* Longer than any loop that GCC unrolls whole before it vectorises.  */
  STRIP = 32
};

/* Whether each iteration of LOOP, in a band, has the memory to itself.  */
static bool
is_innermost_of_band (const struct planner *planner, int loop)
{
  const struct loop_plan *loops = planner->plan->loops;
  int head = loop;
  while (!loops[head].band.size)
    head = planner->model->loops[head].parent;
  for (int place = 0; place < loops[head].band.size; place++)
    if (loops[head].band.loops[place] > loop)
      return false;
  return loops[head].privatisation_count <= loops[head].element_count;
}

void
vectors_plan (struct planner *planner)
{
  int top = planner->plan->top, bottom;
  struct verdict verdict;
  for (int loop = top ? top : 1; loop_is_inside (planner, loop, top); loop++)
    {
      struct loop_plan *plan = &planner->plan->loops[loop];
      const struct loop_facts *facts = &planner->facts[loop];
      bool is_leaf = !planner->schedule->first_child[loop];
      plan->vectorise
          = facts->may_vectorise
            && (plan->in_band
                    ? is_innermost_of_band (planner, loop)
                    : is_leaf && facts->is_asserted
                          && may_run_parallel (planner, loop, &verdict));
      if (!plan->vectorise || !top || !is_leaf || !facts->reduces_reals
          || facts->has_last_values || planner->facts[0].has_reduction_clause
          || !planner->schedule->in.is_enabled ("unroll"))
        continue;
      if (!plan->in_band && band_form (planner, loop, &bottom))
        band_assign (planner, loop, LEVEL_VECTOR, LEVEL_VECTOR);
      plan->strip = STRIP;
    }
}
