/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Load, keep and pass on the elements of a loop's promotion.  */

#include "codegen/kernel/promotion.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/records.h"

/* The promotion of one loop.  */
struct promoted
{
  struct kernel *kernel;
  int loop;
  const struct promotion *plan;
  /* While an iteration is being copied: by use or by element, and by copy.  */
  bool is_open;
  struct memo addresses, values;
  /* While iterations pass elements on: their count, and for each element a
     variable or null.  */
  tree count, *passed;
};

struct promotion_state
{
  struct promoted *loops;
};

static struct promoted *
promoted_in (struct kernel *kernel, int loop)
{
  struct promotion_state *state = STATE (kernel, promotion_state);
  if (!state->loops)
    state->loops = NEW (struct promoted, kernel->source->loop_count);
  struct promoted *own = &state->loops[loop];
  own->kernel = kernel;
  own->loop = loop;
  own->plan = &kernel->plan->loops[loop].promotion;
  return own;
}

static tree
element_ref (const struct promoted *own, int element)
{
  int access = own->plan->uses[own->plan->elements[element].first].access;
  return own->kernel->source->accesses.at[access].ref;
}

/* The address that USE has in the current copy.  */
static tree
use_address (struct promoted *own, int use)
{
  struct kernel *kernel = own->kernel;
  tree *known = &MEMO (own->addresses, use, kernel->copier->copy);
  if (*known)
    return *known;
  int access = own->plan->uses[use].access, step = own->plan->uses[use].step;
  const struct code_access *real = &kernel->source->accesses.at[access];
  int *saved = kernel->steps, steps[kernel->source->loop_count];
  for (int loop = 0; loop < kernel->source->loop_count; loop++)
    steps[loop] = saved[loop];
  for (int inner = real->stmt->loop; inner != own->loop;
       inner = kernel->source->loops[inner].parent)
    {
      steps[inner] = step % kernel->plan->loops[inner].unroll;
      step /= kernel->plan->loops[inner].unroll;
    }
  kernel->steps = steps;
  *known = emit_copy (is_affine (kernel, access)
                          ? affine_address (kernel, access, NULL)
                          : plain_address (kernel->copier, real->ref));
  kernel->steps = saved;
  return *known;
}

static tree
register_of (struct promoted *own, int element)
{
  tree *known = &MEMO (own->values, element, own->kernel->copier->copy);
  return *known
             ? *known
             : (*known = new_variable (type_of (element_ref (own, element))));
}

/* Load what lies BEYOND bytes past ELEMENT, whose address is affine.  */
static tree
load_element (struct promoted *own, int element, tree beyond)
{
  tree address = use_address (own, own->plan->elements[element].first);
  return emit_copy (memory_like (own->kernel->copier,
                                 element_ref (own, element),
                                 offset_by (address, beyond)));
}

static void
prefetch (const struct promoted *own, int element, tree address)
{
  const struct expr *distance = own->plan->elements[element].prefetch;
  if (distance)
    team_prefetch (own->kernel->team,
                   offset_by (address, invariant (own->kernel, distance)));
}

static void
forget_iteration (struct promoted *own)
{
  own->is_open = false;
  own->addresses = own->values = (struct memo){ 0 };
}

/* Load what the first iteration would have been passed.  */
void
passing_begin (struct kernel *kernel, int loop, tree count)
{
  struct promoted *own = promoted_in (kernel, loop);
  own->passed = NEW (tree, own->plan->element_count);
  for (int index = 0; index < own->plan->element_count; index++)
    if (own->plan->elements[index].source >= 0
        || own->plan->elements[index].stride)
      {
        own->count = count;
        own->passed[index] = load_element (own, index, num (0));
      }
  forget_iteration (own);
}

void
passing_end (struct kernel *kernel, int loop)
{
  promoted_in (kernel, loop)->count = NULL;
}

/* The last iteration has nothing to load early, and loads its own again.  */
static void
take_passed (struct promoted *own)
{
  struct kernel *kernel = own->kernel;
  tree next = plus (counter_of (kernel->copier, own->loop),
                    kernel->steps[own->loop] + 1);
  tree has_next = hold (less (next, own->count));
  for (int index = 0; index < own->plan->element_count; index++)
    {
      const struct promoted_element *element = &own->plan->elements[index];
      if (own->passed[index])
        emit_assign (register_of (own, index), own->passed[index]);
      if (!element->stride)
        continue;
      tree step = choose (has_next, invariant (kernel, element->stride), 0);
      emit_assign (own->passed[index], load_element (own, index, step));
      prefetch (own, index, use_address (own, element->first));
    }
}

void
promotion_begin (struct kernel *kernel, int loop)
{
  struct promoted *own = promoted_in (kernel, loop);
  own->is_open = own->plan->use_count;
  if (own->count)
    take_passed (own);
}

void
promotion_end (struct kernel *kernel, int loop)
{
  struct promoted *own = promoted_in (kernel, loop);
  const struct promotion *plan = own->plan;
  for (int index = 0; own->count && index < plan->element_count; index++)
    if (plan->elements[index].source >= 0)
      assign_bits (own->passed[index],
                   register_of (own, plan->elements[index].source));
  for (int index = 0; index < plan->record_count; index++)
    {
      const struct stored_record *record = &plan->records[index];
      value_list values = { 0 };
      for (int place = 0; place < record->count; place++)
        PUSH (values, register_of (own, record->elements[place]));
      store_together (kernel, plan->uses[record->anchor].access,
                      use_address (own, record->anchor), values);
    }
  forget_iteration (own);
}

/* Issue the loads that come before USE.  */
static void
load_before (struct promoted *own, int use)
{
  const struct promotion *plan = own->plan;
  for (int index = 0; index < plan->record_count; index++)
    if (plan->records[index].anchor == use)
      use_address (own, use);
  for (int index = 0; index < plan->element_count; index++)
    {
      const struct promoted_element *element = &plan->elements[index];
      if (element->loaded_at >= 0 && element->anchor == use
          && plan->uses[use].is_certain)
        use_address (own, use);
      if (element->loaded_at != use)
        continue;
      tree distance = invariant (own->kernel, element->distance);
      tree address = offset_by (use_address (own, element->anchor), distance);
      emit_assign (
          register_of (own, index),
          memory_like (own->kernel->copier, element_ref (own, index), address));
      prefetch (own, index, address);
    }
}

/* The use that ACCESS is at this step of the loops around it, or -1.  */
static int
current_use (const struct promoted *own, int access)
{
  const struct kernel *kernel = own->kernel;
  int step = 0, scale = 1;
  for (int inner = kernel->model->accesses[access].loop; inner != own->loop;
       inner = kernel->source->loops[inner].parent)
    {
      step += scale * kernel->steps[inner];
      scale *= kernel->plan->loops[inner].unroll;
    }
  int use = own->plan->use_count - 1;
  while (use >= 0
         && (own->plan->uses[use].access != access
             || own->plan->uses[use].step != step))
    use--;
  return use;
}

bool
copy_promoted (struct kernel *kernel, const struct statement *stmt)
{
  struct promoted *own = promoted_in (
      kernel, promoting_loop (kernel->model, kernel->plan, stmt->access));
  int number = own->is_open ? current_use (own, stmt->access) : -1;
  if (number < 0)
    return false;

  const struct element_use *use = &own->plan->uses[number];
  tree loaded = stmt->name;
  FOR_ALL_COPIES (kernel)
    load_before (own, number);
  FOR_COPIES_OF (kernel, loaded)
    if (use->is_dropped && loaded)
      assign_bits (variable (kernel, loaded), register_of (own, use->element));
    else if (!use->is_dropped)
      EMIT_IF (loaded ? num (1) : is_present (kernel))
        copy_statement (kernel->copier, stmt);
  if (!loaded || !use->is_dropped)
    FOR_ALL_COPIES (kernel)
      assign_bits (register_of (own, use->element),
                   value (kernel, loaded ? loaded : stmt->operands.at[0]));
  return true;
}
