/* Drop the accesses of an iteration that only repeat others, as fusion leaves
   them: a load of what was just loaded or stored, and a store that a later one
   overwrites.  GCC cannot, since it does not know the arrays to be apart.  */

#include "schedule/planner.h"

/* The access before ACCESS to the same element in each iteration, or -1.  */
static int
twin_before (const struct planner *planner, int access)
{
  const struct model_access *all = planner->model->accesses;
  const struct access_facts *facts = planner->schedule->in.accesses;
  for (int index = access - 1; index >= 0; index--)
    if (all[index].base == all[access].base
        && all[index].offset == all[access].offset)
      return all[index].loop == all[access].loop
                     && all[index].bytes == all[access].bytes
                     && all[index].type_class == all[access].type_class
                     && facts[index].is_scalar && facts[index].is_always
                 ? index
                 : -1;
  return -1;
}

/* Mark the repeats of LOOP, or only tell whether there are any.  */
static bool
find_redundant_accesses (struct planner *planner, int loop, bool marks)
{
  const struct model_access *all = planner->model->accesses;
  const struct access_facts *facts = planner->schedule->in.accesses;
  struct access_plan *plans = planner->plan->accesses;
  bool found = false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      if (all[index].loop != loop || !all[index].offset
          || !facts[index].is_scalar || !facts[index].is_always
          || !expr_varies (planner->model, all[index].offset, loop)
          || !planner->schedule->in.bases[all[index].base].is_global)
        continue;
      int twin = twin_before (planner, index);
      while (all[index].is_write && twin >= 0 && !all[twin].is_write)
        twin = twin_before (planner, twin);
      if (twin < 0)
        continue;
      found = true;
      if (marks && all[index].is_write)
        plans[twin] = (struct access_plan){ ACCESS_DEAD, loop, index };
      else if (marks)
        plans[index] = (struct access_plan){ ACCESS_REDUNDANT, loop, twin };
    }
  return found;
}

void
redundant_accesses_plan (struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[plan->top];
  if (!plan->top || !planner->schedule->in.is_enabled ("repeats")
      || !facts->may_vectorise || plan->loops[plan->top].privatisation_count
      || planner->facts[0].has_reduction_clause)
    return;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    if (plan->loops[loop].in_band && !planner->schedule->first_child[loop]
        && find_redundant_accesses (planner, loop, false)
        && keep_disjoint (planner, loop))
      find_redundant_accesses (planner, loop, true);
}
