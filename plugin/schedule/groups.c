/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the nests that run together: fused, by recomputation or as wavefronts.

   fusion.c, recomputation.c and skew.c judge one group at a time.  */

#include <string.h>

#include "analysis/expr.h"
#include "schedule/planner.h"
#include "schedule/rewrites.h"

enum
{
  /* How often a row is divided anew, after a group has failed its proof.  */
  ATTEMPTS = 4
};

/* Neighbouring nests, found by find_rows.  */
struct rows
{
  struct schedule *schedule;
  const struct statements *ask;
  /* Whether a nest may be in a row, and whether a row's last may follow the
     others.  */
  bool (*is_member) (void *self, int top, int depth);
  bool (*may_extend) (struct rows *rows, struct nest_group longer);
  struct nest_group *found;
  int count;
  const struct expr *guard;
};

/* Add the longest rows of two nests or more among PARENT's children.  */
static void
find_rows_in (struct rows *rows, int parent)
{
  struct schedule *schedule = rows->schedule;
  int first = schedule->first_child[parent];
  if (!first || !schedule->next_sibling[first]
      || !is_launched (schedule, first))
    return;
  int *last = SCHEDULE_NEW (schedule, int, schedule->in.model->loop_count);
  struct nest_group row = { 0 };
  for (int nest = first; nest; nest = schedule->next_sibling[nest], last++)
    {
      int depth = schedule_fusible_depth (schedule, nest);
      depth = rows->is_member (rows->ask->self, nest, depth) ? depth : 0;
      *last = nest;
      row.count++;
      if (!depth || depth != row.depth || !rows->may_extend (rows, row))
        row = (struct nest_group){ last, 1, depth };
      else if (row.count > 2)
        rows->found[rows->count - 1] = row;
      else
        STORE_PUSH (schedule->in.model, rows->found, rows->count, row);
    }
}

static struct rows
find_rows (struct rows rows)
{
  for (int loop = 0; loop < rows.schedule->in.model->loop_count; loop++)
    find_rows_in (&rows, loop);
  return rows;
}

static bool
may_fuse (struct rows *rows, struct nest_group row)
{
  struct schedule *schedule = rows->schedule;
  const struct expr *guard
      = rows->ask->may_join (rows->ask->self, row, true)
            ? schedule_fusion (schedule, row.nests, row.count, row.depth)
            : NULL;
  if (!guard || !is_known_first (schedule, guard))
    return false;
  rows->guard = both (schedule->in.model, rows->guard, guard);
  return true;
}

struct reshaping
plan_reshaping (struct schedule *schedule, const struct statements *ask)
{
  struct reshaping plan = { 0 };
  find_distributions (schedule, ask, &plan);
  if (!plan.distribution_count && schedule->in.is_enabled ("fusion"))
    {
      struct rows rows
          = find_rows ((struct rows){ .schedule = schedule,
                                      .ask = ask,
                                      .is_member = ask->is_tight_nest,
                                      .may_extend = may_fuse });
      plan.fusions = rows.found;
      plan.fusion_count = rows.count;
      plan.guard = rows.guard;
    }
  if (plan.guard && expr_is (plan.guard, 1))
    plan.guard = NULL;
  return plan;
}

static bool
may_move_points (const struct statements *ask)
{
  return !ask->has_fixed_shape && !ask->needs_gangs (ask->self);
}

static bool
may_wait (struct rows *rows, struct nest_group row)
{
  return !rows->schedule->in.loops[row.nests[row.count - 2]].has_results
         && rows->ask->may_join (rows->ask->self, row, false);
}

/* Each row of nests that could wait for its last.  */
static struct rows
waiting_rows (struct schedule *schedule, const struct statements *ask)
{
  struct rows rows = { .schedule = schedule,
                       .ask = ask,
                       .is_member = ask->has_movable_points,
                       .may_extend = may_wait };
  return may_move_points (ask) ? find_rows (rows) : rows;
}

bool
may_recompute (struct schedule *schedule, const struct statements *ask)
{
  return waiting_rows (schedule, ask).count;
}

/* For each access, whether each iteration of its loop touches its element.  */
static const char *
sure_accesses (struct schedule *schedule, const struct statements *ask)
{
  const struct schedule_input *in = &schedule->in;
  char *is_sure = SCHEDULE_NEW (schedule, char, in->access_count);
  for (int access = 0; access < in->access_count; access++)
    is_sure[access] = (char)(in->model->accesses[access].loop
                             && (in->model->accesses[access].is_write
                                     ? ask->is_sure (ask->self, access)
                                     : in->accesses[access].is_always));
  return is_sure;
}

/* For each base, whether nothing reads what the nest LAST leaves in it.  */
static const char *
dead_bases (struct schedule *schedule, int last, const char *is_unread)
{
  int parent = schedule->in.model->loops[last].parent;
  char *is_dead = SCHEDULE_NEW (schedule, char, schedule->in.base_count);
  for (int base = 0; base < schedule->in.base_count; base++)
    is_dead[base]
        = (char)(is_unread[base]
                 && schedule_is_rewritten (schedule, base, parent, last + 1)
                 && (!parent
                     || schedule_is_rewritten (schedule, base, parent,
                                               parent + 1)));
  return is_dead;
}

static struct recomputation
recomputation_of (struct nest_group row, int first, int count)
{
  struct recomputation plan
      = { .lattice = { .depth = row.depth, .nest_count = count } };
  memcpy (plan.lattice.nests, row.nests + first, count * sizeof *row.nests);
  return plan;
}

static bool
is_proved (struct schedule *schedule, struct recomputation *plan)
{
  return recomputation_prove (schedule, plan)
         && is_known_first (schedule, plan->guard);
}

/* The best groups among the nests of a row up to some end.  */
struct division
{
  int gain;
  struct recomputation last; /* The group that ends there, if it has nests.  */
  /* Bits for the lengths of the groups that end there and have no proof.  */
  unsigned refused;
};

/* Fill in BEST for each end of ROW.  */
static void
divide_row (struct schedule *schedule, struct nest_group row,
            const char *is_unread, const char *is_sure, struct division *best)
{
  for (int end = 2; end <= row.count; end++)
    {
      const char *is_dead
          = dead_bases (schedule, row.nests[end - 1], is_unread);
      best[end].gain = best[end - 1].gain;
      best[end].last.lattice.nest_count = 0;
      for (int count = 2; count <= end && count <= LATTICE_NESTS; count++)
        {
          struct recomputation plan
              = recomputation_of (row, end - count, count);
          if (!(best[end].refused >> count & 1)
              && recomputation_plan (schedule, &plan, is_dead, is_sure)
              && best[end - count].gain + plan.gain > best[end].gain)
            {
              best[end].gain = best[end - count].gain + plan.gain;
              best[end].last = plan;
            }
        }
    }
}

/* Add to *FOUND those of the best groups up to END that have a proof.  Refuse
   the others, and return how many they are.  */
static int
prove_groups (struct schedule *schedule, struct division *best, int end,
              struct recomputations *found)
{
  if (end < 2)
    return 0;
  struct recomputation *plan = &best[end].last;
  int count = plan->lattice.nest_count;
  int failed = prove_groups (schedule, best, end - (count ? count : 1), found);
  if (count && !is_proved (schedule, plan))
    {
      best[end].refused |= 1U << count;
      return failed + 1;
    }
  if (count && !plan->is_plain)
    STORE_PUSH (schedule->in.model, found->plans, found->count, *plan);
  return failed;
}

struct recomputations
find_recomputations (struct schedule *schedule, const struct statements *ask,
                     const char *is_unread)
{
  struct recomputations found = { 0 };
  struct rows rows = { 0 };
  if (schedule->in.is_enabled ("recomputation"))
    rows = waiting_rows (schedule, ask);
  const char *is_sure = rows.count ? sure_accesses (schedule, ask) : NULL;
  for (int index = 0; index < rows.count; index++)
    {
      struct nest_group row = rows.found[index];
      struct division *best
          = SCHEDULE_NEW (schedule, struct division, row.count + 1);
      int before = found.count;
      for (int failed = 1, refused = 0; failed && refused < ATTEMPTS;
           refused += failed)
        {
          found.count = before;
          divide_row (schedule, row, is_unread, is_sure, best);
          failed = prove_groups (schedule, best, row.count, &found);
        }
    }
  return found;
}

/* The bases that ROW's nest at MIDDLE overwrites, and that the nests around it
   only read.  The nest after those is the same again, so they are dead until
   then.  */
static const char *
overwritten_bases (struct schedule *schedule, struct nest_group row, int middle,
                   const char *is_sure)
{
  const struct model_access *all = schedule->in.model->accesses;
  char *is_dead = SCHEDULE_NEW (schedule, char, schedule->in.base_count);
  for (int access = 0; access < schedule->in.access_count; access++)
    if (all[access].is_write)
      is_dead[all[access].base] = true;
  for (int access = 0; access < schedule->in.access_count; access++)
    {
      int place = -1;
      while (place + 1 < row.count && row.nests[place + 1] <= all[access].loop)
        place++;
      if ((place - middle) % 2 ? all[access].is_write
                               : !all[access].is_write || !is_sure[access])
        is_dead[all[access].base] = false;
    }
  return is_dead;
}

struct recomputations
find_time_blocks (struct schedule *schedule, const struct statements *ask)
{
  struct recomputations found = { 0 };
  struct rows rows = waiting_rows (schedule, ask);
  if (rows.count != 1)
    return found;
  struct nest_group row = rows.found[0];
  int last = row.nests[row.count - 1];
  if (row.nests[0] != 1 || schedule->next_sibling[last]
      || schedule->in.loops[last].has_results)
    return found;
  const char *is_sure = sure_accesses (schedule, ask);
  for (int first = 0; first + BLOCKED_STEPS <= row.count;
       first += BLOCKED_STEPS)
    {
      struct recomputation plan = recomputation_of (row, first, BLOCKED_STEPS);
      if (!recomputation_plan (
              schedule, &plan,
              overwritten_bases (schedule, row, first + 1, is_sure), is_sure)
          || !is_proved (schedule, &plan))
        return (struct recomputations){ 0 };
      STORE_PUSH (schedule->in.model, found.plans, found.count, plan);
    }
  return found;
}

bool
recomputation_drops (const struct model *model,
                     const struct recomputation *plan, int base)
{
  bool is_written = false, is_stored = false;
  for (int index = 0; index < plan->lattice.access_count; index++)
    {
      const struct model_access *access
          = &model->accesses[plan->lattice.accesses[index].access];
      is_written |= access->base == base && access->is_write;
      is_stored |= access->base == base && plan->is_stored[index];
    }
  return is_written && !is_stored;
}

struct wavefront *
find_wavefronts (struct schedule *schedule, const struct statements *ask,
                 int *count)
{
  struct wavefront *found = NULL;
  const char *is_sure = NULL;
  *count = 0;
  if (!may_move_points (ask))
    return NULL;
  for (int top = 1; top < schedule->in.model->loop_count; top++)
    {
      int depth = wavefront_depth (schedule, top);
      struct wavefront plan
          = { .lattice
              = { .depth = depth, .nest_count = 1, .nests = { top } } };
      if (!ask->has_movable_points (ask->self, top, depth)
          || !is_launched (schedule, top))
        continue;
      is_sure = is_sure ? is_sure : sure_accesses (schedule, ask);
      if (wavefront_plan (schedule, &plan, is_sure)
          && is_known_first (schedule, plan.guard))
        {
          STORE_PUSH (schedule->in.model, found, *count, plan);
          top += depth - 1;
        }
    }
  return found;
}
