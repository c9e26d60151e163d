/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the records that each iteration of a band stores, and the lines that it
   stores piece by piece.

   If each thread stored its own, an instruction would fill a small part of 32
   sectors.  A warp passes them through shared memory instead, and stores whole
   sectors.  */

#include <stdlib.h>

#include "analysis/poly.h"
#include "schedule/formula.h"
#include "schedule/promoter.h"

enum
{
  /* The iterations in a piece of a line; the values that a thread loads early
     for it; and its statements.  */
  SHORTEST_PIECE = 4,
  PIECE_LOADS = 32,
  PIECE_BUDGET = 1024
};

/* An odd number of elements puts the lanes in different banks.  */
int
record_pitch (int count, int size)
{
  return (count | 1) * size;
}

/* A thread also has a word for where its record goes.  */
static void
make_room (struct kernel_plan *plan, int count, int64_t size)
{
  int bytes = record_pitch (count, (int)size) + (int)sizeof (int64_t);
  if (bytes > plan->exchanged_bytes)
    plan->exchanged_bytes = bytes;
}

static bool
is_word (int64_t size)
{
  return size == sizeof (int32_t) || size == sizeof (int64_t);
}

/* Whether the nest's band ends at LOOP, and all its positions come there.  */
static bool
is_reached_by_all (const struct planner *planner, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  for (; loop > plan->top; loop = planner->model->loops[loop].parent)
    if (!plan->loops[loop].in_band || plan->loops[loop].bound
        || !planner->facts[loop].is_always)
      return false;
  return plan->loops[loop].in_band && !planner->facts[loop].has_last_values;
}

/* The element that each iteration stores STEP places on from ELEMENT, or -1. */
static int
stored_beside (const struct promoter *promoter, int element, int step)
{
  struct model *model = promoter->planner->model;
  const struct model_access *own
      = &model->accesses[first_access (promoter, element)];
  const struct expr *offset = poly_shift (
      model, promoter->lives[element].offset, step * own->bytes->value);
  for (int other = 0; other < promoter->result.element_count; other++)
    {
      const struct life *life = &promoter->lives[other];
      const struct model_access *access
          = &model->accesses[first_access (promoter, other)];
      if (life->offset == offset && life->last_store >= 0 && !life->is_exchanged
          && access->base == own->base && access->bytes == own->bytes)
        return other;
    }
  return -1;
}

/* Make a record of the elements from FIRST on, if they are enough.  */
static bool
add_record (struct promoter *promoter, int first, int64_t size)
{
  struct schedule *schedule = promoter->planner->schedule;
  struct promotion *result = &promoter->result;
  int most = (int)(machine.record_bytes[1] / size);
  struct stored_record record
      = { promoter->lives[first].last_store,
          schedule_allocate (schedule, most, sizeof (int)), 0 };
  for (int next = first; next >= 0 && record.count < most;
       next = stored_beside (promoter, next, 1))
    record.elements[record.count++] = next;
  if (record.count * size < machine.record_bytes[0]
      && (record.count < 2 || schedule->in.is_enabled ("thresholds")))
    return false;
  for (int place = 0; place < record.count; place++)
    promoter->lives[record.elements[place]].is_exchanged = true;
  result->records[result->record_count++] = record;
  return true;
}

void
records_plan (struct promoter *promoter)
{
  const struct planner *planner = promoter->planner;
  struct promotion *result = &promoter->result;
  if (!is_reached_by_all (planner, promoter->loop))
    return;
  result->records = schedule_allocate (planner->schedule, result->element_count,
                                       sizeof *result->records);
  /* What is left of a long record may have been passed over.  */
  for (bool has_grown = true; has_grown;)
    {
      has_grown = false;
      for (int index = 0; index < result->element_count; index++)
        {
          int64_t size
              = planner->model->accesses[first_access (promoter, index)]
                    .bytes->value;
          if (is_word (size) && stored_beside (promoter, index, 0) == index
              && stored_beside (promoter, index, -1) < 0)
            has_grown |= add_record (promoter, index, size);
        }
    }
}

void
records_adopt (struct planner *planner, const struct promotion *promotion)
{
  for (int index = 0; index < promotion->record_count; index++)
    {
      const struct stored_record *record = &promotion->records[index];
      int access = promotion->uses[record->anchor].access;
      make_room (planner->plan, record->count,
                 planner->model->accesses[access].bytes->value);
    }
}

bool
walks_own_line (const struct planner *planner, int store)
{
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  const struct model_access *own = &model->accesses[store];
  if (!own->is_write || !access_is_in (planner, store, plan->top)
      || plan->loops[own->loop].in_band
      || !planner->schedule->in.bases[own->base].is_global
      || !access_is_regular (planner, store, own->loop))
    return false;
  const struct expr *step = expr_stride (model, own->offset, own->loop);
  return is_word (own->bytes->value) && step->kind == EXPR_CONSTANT
         && llabs (step->value) == own->bytes->value;
}

/* Whether the rest of STORE's loop does not look for its element in memory.  */
static bool
may_wait (const struct planner *planner, int store)
{
  const struct model_access *all = planner->model->accesses;
  for (int other = 0; other < planner->plan->access_count; other++)
    {
      const struct access_plan *planned = &planner->plan->accesses[other];
      if (other != store && all[other].base == all[store].base
          && access_is_in (planner, other, all[store].loop)
          && planned->kind != ACCESS_EARLY
          && !(planned->kind == ACCESS_FORWARDED && planned->partner == store))
        return false;
    }
  return true;
}

/* The iterations for a round of LOOP, which all lanes run alike; or 0.  */
static int
piece_length (const struct planner *planner, int loop)
{
  const struct kernel_plan *plan = planner->plan;
  const struct loop_plan *planned = &plan->loops[loop];
  struct model *model = planner->model;
  if (planner->schedule->first_child[loop] || planned->is_unrolled_whole
      || planned->promotion.use_count || !model->loops[loop].count
      || expr_varies (model, model->loops[loop].count, plan->top)
      || !planner->facts[loop].is_always || !planner->facts[loop].may_vectorise
      || !is_reached_by_all (planner, model->loops[loop].parent))
    return 0;
  int early = 0;
  for (int access = 0; access < plan->access_count; access++)
    early += plan->accesses[access].kind == ACCESS_EARLY
             && plan->accesses[access].loop == loop;
  int length = machine.piece_bytes / widest_access (planner);
  while (length * early > PIECE_LOADS
         || length * planner->facts[loop].size > PIECE_BUDGET
         || length > LONGEST_UNROLLED)
    length /= 2;
  return length < SHORTEST_PIECE ? 0 : length;
}

void
lines_plan (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  for (int store = 0; plan->exchanges && store < plan->access_count; store++)
    {
      const struct model_access *own = &planner->model->accesses[store];
      int length = walks_own_line (planner, store) && may_wait (planner, store)
                       ? piece_length (planner, own->loop)
                       : 0;
      if (!length || !keep_separate (planner))
        continue;
      plan->accesses[store]
          = (struct access_plan){ ACCESS_EXCHANGED, own->loop, 0 };
      plan->loops[own->loop].unroll = length;
      plan->registers = machine.most_registers;
      make_room (plan, length, own->bytes->value);
      /* Fewer lines are bound by their latency, to which this adds.  */
      if (planner->schedule->in.is_enabled ("thresholds"))
        plan->prefer
            = BELOW (roomy_threads () * machine.multiprocessors,
                     band_iterations (planner, &plan->loops[plan->top].band));
    }
}
