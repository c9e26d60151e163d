/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the elements that one iteration touches in registers.

   Each is then loaded at most once, and stored only for the last time.  The
   loads are issued together, well before their uses, so that a thread waits for
   memory once and not after every store.  Neither GCC nor the assembler can do
   that, since they do not know the arrays and their planes to be apart.  */

#include <stdlib.h>

#include "analysis/poly.h"
#include "schedule/formula.h"
#include "schedule/promoter.h"

int
promoting_loop (const struct model *model, const struct kernel_plan *plan,
                int access)
{
  int loop = model->accesses[access].loop;
  while (loop > plan->top && plan->loops[loop].is_unrolled_whole)
    loop = model->loops[loop].parent;
  return loop;
}

static int
base_of_use (const struct promoter *promoter, int use)
{
  return promoter->planner->model->accesses[promoter->result.uses[use].access]
      .base;
}

int
first_access (const struct promoter *promoter, int element)
{
  return promoter->result.uses[promoter->lives[element].first].access;
}

/* The element at OFFSET that the newest use touches, or -1.  */
static int
find_element (struct promoter *promoter, const struct expr *offset)
{
  struct model *model = promoter->planner->model;
  struct promotion *result = &promoter->result;
  int use = result->use_count - 1;
  const struct model_access *own = &model->accesses[result->uses[use].access];
  for (int index = 0; index < result->element_count; index++)
    {
      const struct model_access *other
          = &model->accesses[first_access (promoter, index)];
      if (other->base == own->base && promoter->lives[index].offset == offset)
        return other->bytes == own->bytes
                       && other->type_class == own->type_class
                   ? index
                   : -1;
    }
  if (result->element_count == MOST_ELEMENTS)
    return -1;
  promoter->lives[result->element_count]
      = (struct life){ .offset = offset, .first = use, .last_store = -1 };
  result->elements[result->element_count] = (struct promoted_element){
    .first = use, .loaded_at = -1, .source = -1
  };
  return result->element_count++;
}

/* Note that the iteration makes ACCESS, in the present steps of the loops
   around it.  IS_REACHED tells that it surely comes to the innermost.  */
static void
add_use (struct promoter *promoter, int access, int step, bool is_reached)
{
  const struct planner *planner = promoter->planner;
  struct model *model = planner->model;
  const struct model_access *described = &model->accesses[access];
  const struct access_facts *facts = &planner->schedule->in.accesses[access];
  const struct expr *condition
      = described->condition
            ? at_steps (model, described->condition, promoter->steps)
            : FORMULA (1);
  if (promoter->is_refused[described->base] || expr_is (condition, 0))
    return;
  const struct expr *offset
      = described->offset && facts->is_scalar && !facts->may_recur
            ? expr_simplify (
                model, at_steps (model, described->offset, promoter->steps))
            : NULL;
  struct promotion *result = &promoter->result;
  struct element_use use
      = { .access = access,
          .step = step,
          .is_certain = (is_reached && facts->is_always)
                        || (described->is_certain && expr_is (condition, 1)) };
  STORE_PUSH (model, result->uses, result->use_count, use);
  int level = offset ? expr_level (model, offset) : 0;
  int element
      = offset && (level <= 0 || loop_encloses (model, level, promoter->loop))
            ? find_element (promoter, offset)
            : -1;
  result->uses[result->use_count - 1].element = element;
  if (element >= 0)
    return;
  result->use_count--;
  promoter->is_refused[described->base] = promoter->is_written[described->base];
}

/* Add the uses of one pass through LOOP's body, which is the STEPth.  */
static void
add_uses (struct promoter *promoter, int loop, int step, bool is_reached)
{
  const struct planner *planner = promoter->planner;
  struct model *model = planner->model;
  int done = 0;
  for (int access = 0; access < planner->plan->access_count; access++)
    {
      if (!access_is_in (planner, access, loop))
        continue;
      int child = model->accesses[access].loop;
      if (child == loop)
        {
          add_use (promoter, access, step, is_reached);
          continue;
        }
      while (model->loops[child].parent != loop)
        child = model->loops[child].parent;
      const struct loop_plan *planned = &planner->plan->loops[child];
      if (child == done || !planned->is_unrolled_whole)
        continue;
      int count = unrolled_count (model, done = child, promoter->steps);
      for (int each = 0; each < count; each++)
        {
          promoter->steps[child] = each;
          add_uses (promoter, child, step * planned->unroll + each,
                    is_reached && planner->facts[child].is_always);
        }
      promoter->steps[child] = -1;
    }
}

bool
may_tell_apart (struct promoter *promoter, const struct life *one,
                const struct life *other)
{
  struct model *model = promoter->planner->model;
  const struct element_use *uses = promoter->result.uses;
  int64_t sizes[2]
      = { model->accesses[uses[one->first].access].bytes->value,
          model->accesses[uses[other->first].access].bytes->value };
  int64_t factor;
  if (poly_distance (model, one->offset, other->offset, &factor))
    return factor >= sizes[1] || factor <= -sizes[0];
  const struct expr *distance = poly_primitive (
      model, poly_subtract (model, one->offset, other->offset), &factor);
  int index = 0;
  while (index < promoter->test_count && promoter->distances[index] != distance)
    index++;
  if (index == MOST_TESTS
      || expr_varies (model, distance, promoter->planner->plan->top))
    return false;
  if (index == promoter->test_count)
    promoter->least[promoter->test_count++] = 0;
  int64_t least = (sizes[sizes[1] > sizes[0]] - 1) / llabs (factor) + 1;
  promoter->distances[index] = distance;
  if (least > promoter->least[index])
    promoter->least[index] = least;
  return true;
}

static void
tell_elements_apart (struct promoter *promoter, int base)
{
  int tests = promoter->test_count;
  const struct life *lives = promoter->lives;
  for (int one = 0; one < promoter->result.element_count; one++)
    for (int other = 0;
         other < one && base_of_use (promoter, lives[one].first) == base;
         other++)
      if (base_of_use (promoter, lives[other].first) == base
          && !may_tell_apart (promoter, &lives[one], &lives[other]))
        {
          promoter->is_refused[base] = true;
          promoter->test_count = tests;
          return;
        }
}

static bool
is_write (const struct promoter *promoter, int use)
{
  return promoter->planner->model->accesses[promoter->result.uses[use].access]
      .is_write;
}

static void
trace_lives (struct promoter *promoter)
{
  for (int index = 0; index < promoter->result.use_count; index++)
    {
      const struct element_use *use = &promoter->result.uses[index];
      struct life *life = &promoter->lives[use->element];
      life->last = index;
      life->is_certain |= use->is_certain;
      life->is_written |= is_write (promoter, index);
      life->is_input |= !is_write (promoter, index) && life->last_store < 0;
      if (is_write (promoter, index) && use->is_certain)
        life->last_store = index;
    }
}

/* Give the element numbered INDEX an address, and return the first use at which
   that is known.  */
static int
anchor_element (struct promoter *promoter, int index)
{
  struct model *model = promoter->planner->model;
  int top = promoter->planner->plan->top;
  const struct life *life = &promoter->lives[index];
  struct promoted_element *element = &promoter->result.elements[index];
  for (int use = 0; use <= life->first; use++)
    {
      const struct element_use *anchor = &promoter->result.uses[use];
      if (base_of_use (promoter, use) != base_of_use (promoter, life->first))
        continue;
      bool is_affine = access_start (model, anchor->access, top);
      element->anchor = use;
      element->distance = poly_subtract (
          model, life->offset, promoter->lives[anchor->element].offset);
      if ((is_affine || anchor->is_certain)
          && !expr_varies (model, element->distance, top))
        return is_affine ? 0 : use;
    }
  return promoter->result.use_count;
}

/* Load each input as early as ROOM, in bytes of registers, allows.  */
static void
load_ahead (struct promoter *promoter, int64_t room)
{
  const struct model *model = promoter->planner->model;
  const struct promotion *result = &promoter->result;
  int64_t *taken = schedule_allocate (promoter->planner->schedule,
                                      result->use_count, sizeof *taken);
  for (int index = 0; index < result->element_count; index++)
    {
      const struct life *life = &promoter->lives[index];
      int64_t bytes
          = model->accesses[result->uses[life->first].access].bytes->value;
      for (int use
           = element_is_passed (&result->elements[index]) ? 0 : life->first;
           use <= life->last; use++)
        taken[use] += bytes;
    }
  for (int index = 0; index < result->element_count; index++)
    {
      const struct life *life = &promoter->lives[index];
      if (!life->is_input || !life->is_certain
          || element_is_passed (&result->elements[index]))
        continue;
      int64_t bytes
          = model->accesses[result->uses[life->first].access].bytes->value;
      int *place = &result->elements[index].loaded_at;
      for (int use = life->first, earliest = anchor_element (promoter, index);
           use >= earliest
           && (use == life->first || taken[use] + bytes <= room);
           use--)
        if (result->uses[use].is_certain)
          *place = use;
      for (int use = *place; use >= 0 && use < life->first; use++)
        taken[use] += bytes;
    }
}

/* Have the cache fetch what later iterations of WALK will load for the first
   time, unless one iteration has enough in flight.  */
static void
fetch_ahead (struct promoter *promoter, int walk)
{
  const struct planner *planner = promoter->planner;
  struct model *model = planner->model;
  const struct promotion *result = &promoter->result;
  int64_t bytes = 0;
  for (int index = 0; index < result->element_count; index++)
    {
      const struct life *life = &promoter->lives[index];
      int access = result->uses[life->first].access;
      bool is_early = result->elements[index].stride;
      if ((result->elements[index].loaded_at < 0 && !is_early)
          || !access_start (model, access, planner->plan->top))
        continue;
      const struct expr *stride = expr_stride (model, life->offset, walk);
      const struct expr *next = poly_add (model, life->offset, stride);
      bool is_new = stride->kind != EXPR_CONSTANT
                    || llabs (stride->value) >= machine.sector_bytes;
      for (int other = 0; other < result->element_count; other++)
        is_new &= promoter->lives[other].offset != next
                  || base_of_use (promoter, promoter->lives[other].first)
                         != model->accesses[access].base;
      if (is_new)
        result->elements[index].prefetch
            = poly_scale (model, stride, machine.prefetch_iterations[is_early]);
      bytes += is_new ? model->accesses[access].bytes->value : 0;
    }
  for (int index = 0;
       bytes > machine.prefetch_bytes && index < result->element_count; index++)
    result->elements[index].prefetch = NULL;
}

/* Say what each use does.  Return whether that spares the iteration anything
   that a store would otherwise force on it.  */
static bool
assign_uses (struct promoter *promoter)
{
  const struct promotion *result = &promoter->result;
  bool *is_known = schedule_allocate (promoter->planner->schedule,
                                      result->element_count, sizeof *is_known);
  int last_write = -1;
  bool gains = false;
  for (int index = 0; index < result->use_count; index++)
    {
      struct element_use *use = &result->uses[index];
      const struct life *life = &promoter->lives[use->element];
      int loaded_at = result->elements[use->element].loaded_at;
      bool arrives = element_is_passed (&result->elements[use->element]);
      bool is_held = is_known[use->element] || loaded_at >= 0 || arrives;
      gains |= arrives || life->is_exchanged;
      is_known[use->element] = is_held || use->is_certain;
      if (is_write (promoter, index))
        {
          use->is_dropped = is_known[use->element]
                            && (index < life->last_store || life->is_exchanged);
          last_write = index;
        }
      else
        use->is_dropped = is_held;
      gains |= use->is_dropped
               && last_write >= (loaded_at < 0 ? life->first : loaded_at);
    }
  return gains;
}

/* What the use numbered INDEX comes to.  */
static enum access_kind
kind_of_use (const struct promoter *promoter, int index)
{
  const struct element_use *use = &promoter->result.uses[index];
  const struct life *life = &promoter->lives[use->element];
  const struct promoted_element *element
      = &promoter->result.elements[use->element];
  if (!use->is_dropped)
    return ACCESS_PLAIN;
  if (is_write (promoter, index))
    return index < life->last_store ? ACCESS_DEAD : ACCESS_EXCHANGED;
  return life->first != index || element->source >= 0 ? ACCESS_REDUNDANT
         : element->stride                            ? ACCESS_PASSED
                                                      : ACCESS_PLAIN;
}

/* Tell the report and the cost model how each access reaches memory, if it does
   in any of its uses.  */
static void
mark_accesses (const struct promoter *promoter)
{
  const struct promotion *result = &promoter->result;
  struct access_plan *plans = promoter->planner->plan->accesses;
  for (int pass = 0; pass < 2; pass++)
    for (int index = 0; index < result->use_count; index++)
      {
        enum access_kind kind = kind_of_use (promoter, index);
        if ((kind != ACCESS_DEAD && kind != ACCESS_REDUNDANT) == pass)
          plans[result->uses[index].access]
              = (struct access_plan){ kind, promoter->loop, 0 };
      }
}

/* Find the bases that the loop writes, and those that it cannot promote.  */
static void
sort_bases (struct promoter *promoter)
{
  const struct planner *planner = promoter->planner;
  const struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  for (int pass = 0; pass < 2; pass++)
    for (int access = 0; access < plan->access_count; access++)
      if (access_is_in (planner, access, promoter->loop))
        {
          int base = model->accesses[access].base;
          promoter->is_written[base] |= model->accesses[access].is_write;
          promoter->is_refused[base]
              |= !planner->schedule->in.bases[base].is_global
                 || planner->schedule->in.bases[base].is_cached
                 || is_kept_element (planner, access)
                 || plan->accesses[access].kind == ACCESS_TALLIED
                 || (promoter->is_written[base]
                     && promoting_loop (model, plan, access) != promoter->loop);
        }
  const struct loop_plan *top = &plan->loops[plan->top];
  for (int index = 0; index < top->privatisation_count; index++)
    promoter->is_refused[top->privatisations[index].base] = true;
}

static void
list_uses (struct promoter *promoter)
{
  promoter->result.uses = NULL;
  promoter->result.use_count = promoter->result.element_count = 0;
  add_uses (promoter, promoter->loop, 0, true);
}

/* Make the plan rely on what PROMOTER has assumed, if it can.  */
static bool
adopt_promotion (struct promoter *promoter)
{
  struct planner *planner = promoter->planner;
  struct model *model = planner->model;
  struct verdict verdict = { .kind = VERDICT_INDEPENDENT };
  for (int index = 0; index < promoter->test_count; index++)
    verdict.guard
        = both (model, verdict.guard,
                AT_MOST (promoter->least[index],
                         magnitude (model, promoter->distances[index])));
  verdict.guard_tests_sizes = verdict.guard;
  if (!verdict_affordable (planner, &verdict) || !keep_separate (planner))
    return false;
  verdict_adopt (planner, &verdict);
  return true;
}

static void
plan_loop (struct planner *planner, int loop)
{
  struct schedule *schedule = planner->schedule;
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  struct loop_plan *planned = &plan->loops[loop];
  /* The sequential loop that takes a thread from one iteration to the next.  */
  int walk = loop;
  while (walk >= plan->top && plan->loops[walk].in_band)
    walk = model->loops[walk].parent;
  bool walks = walk >= plan->top && !plan->loops[walk].free_levels;
  bool passes = walks && walk == loop && plan->is_roomy;
  if (walks && !passes && suits_early_loads (planner, walk))
    return;
  struct promoter promoter
      = { .planner = planner,
          .loop = loop,
          .result.elements = schedule_allocate (
              schedule, MOST_ELEMENTS, sizeof (struct promoted_element)),
          .lives
          = schedule_allocate (schedule, MOST_ELEMENTS, sizeof (struct life)),
          .is_written = schedule_allocate (schedule, model->base_count, 1),
          .is_refused = schedule_allocate (schedule, model->base_count, 1),
          .steps = no_steps (schedule) };
  sort_bases (&promoter);
  list_uses (&promoter);
  for (int base = 0; base < model->base_count; base++)
    if (promoter.is_written[base] && !promoter.is_refused[base])
      tell_elements_apart (&promoter, base);
  /* Again, without the bases that have been refused since.  */
  list_uses (&promoter);
  trace_lives (&promoter);

  /* A tile has its loads in flight already, and so has a CPU.  */
  bool loads_ahead
      = plan->style != STYLE_CHUNKS && schedule->in.is_enabled ("loads");
  for (int outer = loop; outer >= plan->top; outer = model->loops[outer].parent)
    loads_ahead &= plan->loops[outer].jam == 1;
  int64_t room = machine.ahead_bytes[walks || plan->is_roomy];
  if (loads_ahead && passes)
    room -= passing_plan (&promoter, room);
  if (loads_ahead)
    load_ahead (&promoter, room);
  if (plan->exchanges)
    records_plan (&promoter);
  if (!assign_uses (&promoter) || !adopt_promotion (&promoter))
    return;
  if (walks && schedule->in.is_enabled ("prefetch"))
    fetch_ahead (&promoter, walk);
  mark_accesses (&promoter);
  records_adopt (planner, &promoter.result);
  planned->promotion = promoter.result;
  if (!planned->in_band && !planned->unroll)
    planned->unroll = 1;
}

/* Whether one thread runs all of an iteration of LOOP, and stores in it.  */
static bool
is_candidate (const struct planner *planner, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_plan *planned = &plan->loops[loop];
  if (planned->free_levels || planned->is_unrolled_whole
      || !planner->model->loops[loop].count
      || (!planned->in_band && plan->style == STYLE_CHUNKS))
    return false;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (plan->loops[inner].in_band)
      return false;
  for (int access = 0; access < plan->access_count; access++)
    if (planner->model->accesses[access].is_write
        && promoting_loop (planner->model, plan, access) == loop)
      return true;
  return false;
}

void
promotion_plan (struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  if (!plan->top || !planner->schedule->in.is_enabled ("repeats")
      || !planner->facts[plan->top].is_plain
      || planner->facts[0].has_reduction_clause)
    return;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    if (plan->loops[loop].chunk)
      return;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    if (is_candidate (planner, loop))
      plan_loop (planner, loop);
}
