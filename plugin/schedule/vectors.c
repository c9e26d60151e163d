/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prepare a CPU kernel's innermost loops for the vector units.

   GCC's vectoriser takes those that it is told are independent, but it keeps
   the order of a floating-point sum.  Such a loop gets several sums instead. */

#include "analysis/poly.h"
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

/* Whether the vectoriser may join ACCESS with its neighbours in a record.  */
static bool
may_be_grouped (const struct planner *planner, int access, int loop)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  const struct expr *stride
      = own->offset ? expr_stride (model, own->offset, loop) : NULL;
  if (stride && own->loop == loop && magnitude (model, stride) == own->bytes)
    return false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *other = &model->accesses[index];
      int64_t distance;
      if (other->base == own->base && other->is_write == own->is_write
          && access_is_in (planner, index, loop)
          && (index == access ? own->loop != loop
                              : !own->offset || !other->offset
                                    || (poly_distance (model, own->offset,
                                                       other->offset, &distance)
                                        && distance)))
        return true;
    }
  return false;
}

/* The vectoriser makes a group's loads with the first, and its stores with the
   last.  Told that the iterations are independent, it no longer asks whether
   that passes another access of the same iteration.  Return whether none can
   meet it.  */
static bool
keeps_order (struct planner *planner, int loop)
{
  const struct model_access *all = planner->model->accesses;
  int count = planner->schedule->in.access_count;
  bool *grouped = schedule_allocate (planner->schedule, count, sizeof (bool));
  for (int index = 0; index < count; index++)
    grouped[index] = access_is_in (planner, index, loop)
                     && may_be_grouped (planner, index, loop);

  bool needs_separation = false;
  for (int store = 0; store < count; store++)
    for (int other = 0; all[store].is_write && other < count; other++)
      {
        bool may_follow
            = other > store
              || (all[other].loop != loop && all[store].loop != loop);
        if (!may_follow || !(grouped[store] || grouped[other])
            || !access_is_in (planner, store, loop)
            || !access_is_in (planner, other, loop))
          continue;
        if (all[other].base != all[store].base)
          needs_separation = true;
        else if (all[other].loop != loop || !all[store].offset
                 || !is_beside (planner->model, &all[other], &all[store]))
          return false;
      }
  return !needs_separation || keep_separate (planner);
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
                          && may_run_parallel (planner, loop, &verdict))
            && keeps_order (planner, loop);
      if (!plan->vectorise || !top || !is_leaf || !facts->reduces_reals
          || facts->has_last_values || planner->facts[0].has_reduction_clause
          || !planner->schedule->in.is_enabled ("unroll"))
        continue;
      if (!plan->in_band && band_form (planner, loop, &bottom))
        band_assign (planner, loop, LEVEL_VECTOR, LEVEL_VECTOR);
      plan->strip = STRIP;
    }
}
