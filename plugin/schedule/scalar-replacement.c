/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep an array element in a register while a loop updates it.

   In a parallel loop that makes the update a reduction.  In a sequential one it
   saves a load and a store in each iteration, which GCC cannot do for pointers
   that might overlap; here a run-time test rules that out.  */

#include "analysis/poly.h"
#include "schedule/planner.h"

bool
is_beside (struct model *model, const struct model_access *one,
           const struct model_access *other)
{
  int64_t distance;
  return one->offset && one->bytes && one->bytes->kind == EXPR_CONSTANT
         && poly_distance (model, one->offset, other->offset, &distance)
         && (distance >= other->bytes->value || -distance >= one->bytes->value);
}

/* Whether the plan for LOOP may take updates of BASE for a reduction.  Where
   only one iteration makes them, the analysis has asked for none.  */
static bool
may_reduce (const struct planner *planner, int loop, int base)
{
  const struct loop_plan *plan = &planner->plan->loops[loop];
  for (int index = 0; index < plan->privatisation_count; index++)
    if (plan->privatisations[index].base == base)
      return true;
  return planner->facts[loop].is_asserted;
}

/* Whether all that LOOP does to STORE's element is at the same offset.  If
   REDUCES, those must be updates, and so must whatever else may touch the
   element; else there must be none.  */
static bool
is_sole_element (const struct planner *planner, int store, int loop,
                 bool reduces)
{
  const struct model_access *all = planner->model->accesses;
  const struct access_facts *facts = planner->schedule->in.accesses;
  /* What every iteration of an independent loop updates, none can use.  */
  bool is_shared = planner->facts[loop].is_asserted && all[store].is_certain
                   && !all[store].condition;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (all[index].base == all[store].base
        && access_is_in (planner, index, loop))
      {
        if (all[index].offset != all[store].offset)
          {
            if (reduces
                    ? !is_shared && all[index].update != all[store].update
                          && !is_beside (planner->model, &all[index],
                                         &all[store])
                    : !all[index].offset
                          || ((all[index].is_write || !facts[index].is_scalar)
                              && !is_beside (planner->model, &all[index],
                                             &all[store])))
              return false;
          }
        else if (!facts[index].is_scalar || all[index].bytes != all[store].bytes
                 || (reduces && all[index].update != all[store].update))
          return false;
      }
  return true;
}

/* Whether a loop from LOOP out to OUTERMOST keeps STORE's element already.  */
static bool
is_kept (const struct planner *planner, int store, int loop, int outermost)
{
  const struct model_access *all = planner->model->accesses;
  for (; loop >= outermost; loop = planner->model->loops[loop].parent)
    {
      const struct loop_plan *plan = &planner->plan->loops[loop];
      for (int index = 0; index < plan->element_count; index++)
        if (all[plan->elements[index]].base == all[store].base
            && all[plan->elements[index]].offset == all[store].offset)
          return true;
    }
  return false;
}

bool
is_kept_element (const struct planner *planner, int access)
{
  return is_kept (planner, access, planner->model->accesses[access].loop,
                  planner->plan->top);
}

/* Whether STORE lies in a band's loop inside the sequential LOOP, and so is to
   one element for each thread.  */
static bool
is_threads_own (const struct planner *planner, int store, int loop)
{
  return planner->model->accesses[store].loop != loop
         && planner->plan->style != STYLE_CHUNKS
         && !planner->facts[planner->plan->top].has_last_values
         && planner->schedule->in.bases[planner->model->accesses[store].base]
                .is_global
         && access_is_regular (planner, store, loop)
         && !access_moves (planner, store, loop);
}

/* Whether other threads may update STORE's element at the same time.  */
static bool
is_counted_together (const struct planner *planner, int store)
{
  const struct loop_plan *top = &planner->plan->loops[planner->plan->top];
  for (int index = 0; index < top->privatisation_count; index++)
    if (top->privatisations[index].kind == PRIVATISATION_REDUCE_ARRAY
        && top->privatisations[index].base
               == planner->model->accesses[store].base)
      return planner->schedule->in.accesses[store].is_counting
             && planner->plan->style != STYLE_CHUNKS;
  return false;
}

/* Whether each run of LOOP comes with a store to STORE's element, so that a
   thread may load it and store it back even if STORE never runs.  */
static bool
is_surely_stored (const struct planner *planner, int store, int loop)
{
  const struct model_access *all = planner->model->accesses;
  int parent = planner->model->loops[loop].parent;
  for (int index = 0; index <= store; index++)
    if (all[index].is_write && planner->schedule->in.accesses[index].is_always
        && all[index].base == all[store].base
        && all[index].offset == all[store].offset
        && all[index].bytes == all[store].bytes
        && (all[index].loop == loop
            || (all[index].loop == parent && parent >= planner->plan->top
                && parent)))
      return true;
  return false;
}

static void
plan_loop (struct planner *planner, int loop)
{
  struct model *model = planner->model;
  struct loop_plan *plan = &planner->plan->loops[loop];
  const struct access_facts *facts = planner->schedule->in.accesses;
  bool reduces = plan->in_band && plan->band.size;
  if (!reduces
      && (plan->in_band || (plan->band.size && loop != planner->plan->top)
          || plan->free_levels || !model->loops[loop].count
          || !planner->facts[loop].may_vectorise
          || !planner->schedule->in.is_enabled ("elements")))
    return;

  for (int store = 0; store < planner->schedule->in.access_count; store++)
    {
      const struct model_access *access = &model->accesses[store];
      bool is_own = !reduces && is_threads_own (planner, store, loop);
      if (!access->is_write || !access->offset || !facts[store].is_scalar
          || !access_is_in (planner, store, loop)
          || (!is_own && expr_varies (model, access->offset, loop))
          || expr_varies (model, model->bases[access->base].address, loop)
          || loop_encloses (model, loop, model->bases[access->base].owner)
          || plan->element_count == ELEMENT_LIMIT
          || is_kept (planner, store, loop, reduces ? loop : planner->plan->top)
          || !is_sole_element (planner, store, loop, reduces))
        continue;
      if (reduces ? access->update && may_reduce (planner, loop, access->base)
                  : (is_own || is_surely_stored (planner, store, loop))
                        && !is_counted_together (planner, store)
                        && keep_disjoint (planner, loop))
        plan->elements[plan->element_count++] = store;
    }
}

void
scalar_replacement_plan (struct planner *planner)
{
  int top = planner->plan->top;
  for (int loop = top ? top : 1; loop_is_inside (planner, loop, top); loop++)
    plan_loop (planner, loop);
}
