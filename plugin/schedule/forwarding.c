/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose the elements that a loop hands on through memory, and that would show
   a running sum or count as a scan if they were scalars.

   That is an element which the next iteration reads, as in
   "x[i + 1] = x[i] + a[i]", or one that all share, as in "out[list->n++] = a".
 */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/rewrites.h"

struct finder
{
  struct schedule *schedule;
  struct model *model;
  const struct statements *ask;
  int loop;
  char *is_taken; /* For each access.  */
  struct forwardings plan;
};

static bool
is_in_loop (const struct finder *finder, int access)
{
  return loop_encloses (finder->model, finder->loop,
                        finder->model->accesses[access].loop);
}

/* Whether ONE and OTHER are plain, and to elements of one type and base.  */
static bool
are_alike (const struct finder *finder, int one, int other)
{
  const struct model_access *all = finder->model->accesses;
  const struct access_facts *facts = finder->schedule->in.accesses;
  return facts[one].is_scalar && facts[other].is_scalar && all[one].offset
         && all[other].offset && all[one].base == all[other].base
         && finder->ask->have_one_type (finder->ask->self, one, other);
}

static bool
is_in_each_iteration (const struct finder *finder, int access)
{
  return finder->model->accesses[access].loop == finder->loop
         && finder->schedule->in.accesses[access].is_always;
}

/* Add the loop's other accesses to the element of ELEMENT's load, which is the
   same in each iteration.  Return whether it exists, and some store to it.  */
static bool
find_shared (const struct finder *finder, struct forwarding *element)
{
  struct model *model = finder->model;
  const struct model_access *all = model->accesses;
  int load = element->accesses[0];
  for (int inner = finder->loop + 1;
       inner < model->loop_count && loop_encloses (model, finder->loop, inner);
       inner++)
    if (!is_sequential (finder->schedule, inner))
      return false;
  bool is_stored = false, exists = false;
  for (int access = 0; access < finder->schedule->in.access_count; access++)
    if (is_in_loop (finder, access) && all[access].offset == all[load].offset
        && are_alike (finder, load, access))
      {
        is_stored |= all[access].is_write;
        exists |= is_in_each_iteration (finder, access)
                  || (all[access].offset->kind == EXPR_CONSTANT
                      && finder->ask->has_data (finder->ask->self, access,
                                                finder->loop));
        if (access != load)
          STORE_PUSH (model, element->accesses, element->access_count, access);
      }
  return is_stored && exists;
}

/* Add the store that updates the value of ELEMENT's load for the next
   iteration, or return false.  */
static bool
find_handed_on (const struct finder *finder, struct forwarding *element)
{
  struct model *model = finder->model;
  const struct model_access *all = model->accesses;
  int load = element->accesses[0];
  int store = finder->ask->store_after (finder->ask->self, load);
  const struct expr *stride
      = expr_stride (model, all[load].offset, finder->loop);
  STORE_PUSH (model, element->accesses, element->access_count, store);
  return store >= 0 && stride && are_alike (finder, load, store)
         && is_in_each_iteration (finder, load)
         && is_in_each_iteration (finder, store)
         && expr_simplify (model, all[store].offset)
                == expr_simplify (model,
                                  offset_advanced (model, all[load].offset,
                                                   stride, FORMULA (1)));
}

/* The test that no other access in the loop disturbs ELEMENT.  */
static struct verdict
separation_of (const struct finder *finder, const struct forwarding *element)
{
  struct model *model = finder->model;
  char *sides = SCHEDULE_NEW (finder->schedule, char, model->access_count);
  for (int access = 0; access < finder->schedule->in.access_count; access++)
    if (is_in_loop (finder, access)
        && (element->is_shared || model->accesses[access].is_write))
      sides[access] = 2;
  for (int index = 0; index < element->access_count; index++)
    sides[element->accesses[index]] = (char)(element->is_shared || !index);
  /* The element is read and written even if the loop's conditions pass it
     by.  */
  struct model_access *load = &model->accesses[element->accesses[0]],
                      written = *load;
  *load = access_made_certain (written, finder->loop);
  struct verdict apart
      = analysis_apart (model, finder->loop, finder->loop, sides);
  *load = written;
  return apart;
}

/* Add to the plan what the loop hands on through the element of LOAD.  */
static void
try_load (struct finder *finder, int load)
{
  struct model *model = finder->model;
  const struct schedule_input *in = &finder->schedule->in;
  const struct model_access *own = &model->accesses[load];
  if (own->is_write || finder->is_taken[load] || !are_alike (finder, load, load)
      || !in->bases[own->base].is_global)
    return;
  struct forwarding element
      = { .loop = finder->loop,
          .is_shared = !expr_varies (model, own->offset, finder->loop) };
  STORE_PUSH (model, element.accesses, element.access_count, load);
  if (!(element.is_shared ? find_shared : find_handed_on) (finder, &element))
    return;
  struct verdict apart = separation_of (finder, &element);
  const struct expr *guard
      = both (model, both (model, in->assumptions, apart.guard),
              AT_MOST (1, model->loops[finder->loop].count));
  if (apart.kind != VERDICT_INDEPENDENT
      || !is_known_first (finder->schedule, guard))
    return;
  for (int index = 0; index < element.access_count; index++)
    finder->is_taken[element.accesses[index]] = true;
  STORE_PUSH (model, finder->plan.elements, finder->plan.count, element);
  finder->plan.guard = both (model, finder->plan.guard, guard);
}

struct forwardings
find_forwardings (struct schedule *schedule, const struct statements *ask)
{
  const struct schedule_input *in = &schedule->in;
  struct finder finder
      = { .schedule = schedule,
          .model = in->model,
          .ask = ask,
          .is_taken = SCHEDULE_NEW (schedule, char, in->access_count) };
  const struct forwardings *plan = &finder.plan;
  if (!in->is_enabled ("scans") || ask->has_fixed_shape)
    return *plan;
  for (int loop = 1; loop < in->model->loop_count; loop++)
    {
      if (!in->model->loops[loop].count || in->loops[loop].has_unknown_calls
          || (plan->count
              && loop_encloses (in->model, plan->elements[plan->count - 1].loop,
                                loop))
          || !is_launched (schedule, loop))
        continue;
      struct verdict verdict;
      enum loop_obstacle obstacle
          = schedule_obstacle (schedule, loop, &verdict);
      finder.loop = loop;
      if (obstacle == OBSTACLE_DEPENDENCE || obstacle == OBSTACLE_RECURRENCE)
        for (int access = 0; access < in->access_count; access++)
          if (is_in_loop (&finder, access))
            try_load (&finder, access);
    }
  return *plan;
}
