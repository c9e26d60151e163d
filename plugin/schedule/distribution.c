/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide where to cut a loop into several.

   A loop is cut where that frees a part of it from a dependence, or leaves a
   product or a sweep across planes as a tight nest.  Each part computes for
   itself the scalars that it needs.  */

#include "schedule/planner.h"
#include "schedule/rewrites.h"

enum
{
  /* The analysis takes time by the square of a loop's accesses.  */
  MOST_ACCESSES = 64
};

/* The stores from FIRST to before END, and all that they need.  */
struct part
{
  int first, end;
  char *is_needed; /* For each access.  */
  bool is_parallel;
};

struct cutter
{
  struct schedule *schedule;
  struct model *model;
  const struct statements *ask;
  int loop, start, limit; /* Its accesses are from START to before LIMIT.  */
  const struct expr *guard;
  struct part parts[MOST_ACCESSES + 1];
  int part_count;
};

/* Whether CHILD is a sequential loop around one that could run outside it.  */
static bool
is_product (struct schedule *schedule, int child)
{
  struct model *model = schedule->in.model;
  return schedule->in.loops[child].is_tight && is_sequential (schedule, child)
         && !is_sequential (schedule, child + 1)
         && analysis_interchange (model, child + 1, child,
                                  model->loops[child].parent)
                    .kind
                == VERDICT_INDEPENDENT;
}

/* Whether the user has put the lanes on STORE's loop, though its unit stride is
   along the loop around.  */
static bool
is_cross_sweep (const struct schedule *schedule, int store)
{
  struct model *model = schedule->in.model;
  const struct model_access *own = &model->accesses[store];
  const struct loop_facts *facts = &schedule->in.loops[own->loop];
  int parent = model->loops[own->loop].parent;
  return own->is_write && own->offset && facts->is_asserted
         && facts->levels == LEVEL_VECTOR && !facts->has_results && parent > 0
         && schedule->in.loops[parent].is_asserted
         && expr_stride (model, own->offset, parent) == own->bytes
         && expr_varies (model, own->offset, own->loop);
}

/* Whether one such sweep in LOOP ends before CUT, and its sibling starts.  */
static bool
parts_sweeps (const struct schedule *schedule, int loop, int cut)
{
  const struct schedule_input *in = &schedule->in;
  const struct model_access *all = in->model->accesses;
  if (!cut || cut >= in->access_count || in->has_sizes
      || !in->is_enabled ("hints")
      || !loop_encloses (in->model, loop, all[cut].loop)
      || schedule->next_sibling[all[cut - 1].loop] != all[cut].loop)
    return false;
  return is_cross_sweep (schedule, cut - 1)
         && in->loops[all[cut].loop].levels == LEVEL_VECTOR;
}

bool
may_distribute (struct schedule *schedule, int loop)
{
  const struct schedule_input *in = &schedule->in;
  const struct loop_facts *facts = &in->loops[loop];
  int accesses = 0, stores = 0;
  for (int access = 0; access < in->access_count; access++)
    if (loop_encloses (in->model, loop, access_home (schedule, access)))
      accesses++, stores += in->model->accesses[access].is_write;
  if (!in->is_enabled ("distribution") || !facts->may_vectorise
      || !facts->is_top_tested || accesses > MOST_ACCESSES
      || stores + (facts->obstacle == OBSTACLE_RECURRENCE) < 2
      || !is_launched (schedule, loop))
    return false;
  struct verdict verdict;
  enum loop_obstacle obstacle = schedule_obstacle (schedule, loop, &verdict);
  if (obstacle)
    return obstacle == OBSTACLE_DEPENDENCE || obstacle == OBSTACLE_RECURRENCE;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    if (!verdict.privatisation_count && is_product (schedule, child))
      return true;
  for (int cut = 0; cut < in->access_count; cut++)
    if (!verdict.privatisation_count && parts_sweeps (schedule, loop, cut))
      return true;
  return false;
}

static struct part
make_part (const struct cutter *cutter, int first, int end)
{
  char *is_needed
      = SCHEDULE_NEW (cutter->schedule, char, cutter->model->access_count);
  bool is_free = cutter->ask->slice (cutter->ask->self, cutter->loop, first,
                                     end, is_needed);
  return (struct part){
    first, end, is_needed,
    cutter->schedule->in.loops[cutter->loop].is_asserted
        || (is_free
            && analysis_part (cutter->model, cutter->loop, is_needed).kind
                   == VERDICT_INDEPENDENT)
  };
}

static bool
rely_on (struct cutter *cutter, struct verdict verdict)
{
  if (verdict.kind != VERDICT_INDEPENDENT
      || !is_known_first (cutter->schedule, verdict.guard))
    return false;
  cutter->guard = both (cutter->model, cutter->guard, verdict.guard);
  return true;
}

static struct verdict
verdict_on_cut (const struct cutter *cutter, int cut)
{
  return analysis_distribution (cutter->model, cutter->loop, cut, cutter->loop);
}

/* Whether LOAD, in OWNER's range, finds the same value in USER.  */
static bool
may_move_load (struct cutter *cutter, int load, const struct part *owner,
               const struct part *user)
{
  const struct model_access *all = cutter->model->accesses;
  int first = user < owner ? cutter->start : owner->first;
  int end = user < owner ? cutter->limit : user->first;
  for (int access = first; access < end; access++)
    if (all[access].is_write && all[access].base == all[load].base)
      return false;
  return rely_on (cutter, analysis_undisturbed (cutter->model, load,
                                                cutter->loop, cutter->loop));
}

static bool
borders_product (const struct cutter *cutter, int cut)
{
  struct schedule *schedule = cutter->schedule;
  const struct model *model = cutter->model;
  for (int child = schedule->first_child[cutter->loop];
       child && cut < cutter->limit; child = schedule->next_sibling[child])
    if (loop_encloses (model, child, model->accesses[cut - 1].loop)
            != loop_encloses (model, child, model->accesses[cut].loop)
        && is_product (schedule, child))
      return true;
  return false;
}

/* Cut after each store where that is safe, and join neighbours again unless one
   of them would lose by it.  */
static void
find_parts (struct cutter *cutter)
{
  for (int first = cutter->start, end = first + 1; end <= cutter->limit + 1;
       end++)
    {
      if (end <= cutter->limit
          && (!cutter->model->accesses[end - 1].is_write
              || verdict_on_cut (cutter, end).kind != VERDICT_INDEPENDENT))
        continue;
      struct part next = make_part (cutter, first, end);
      if (cutter->part_count && !borders_product (cutter, first)
          && !parts_sweeps (cutter->schedule, cutter->loop, first))
        {
          const struct part *last = &cutter->parts[cutter->part_count - 1];
          struct part joined = make_part (cutter, last->first, end);
          if (joined.is_parallel || !(next.is_parallel || last->is_parallel)
              || (first == cutter->limit && next.is_parallel))
            {
              next = joined;
              cutter->part_count--;
            }
        }
      cutter->parts[cutter->part_count++] = next;
      first = end;
    }
}

static bool
prove_parts (struct cutter *cutter)
{
  const struct part *end = cutter->parts + cutter->part_count;
  for (const struct part *owner = cutter->parts; owner < end; owner++)
    {
      if (!rely_on (cutter, verdict_on_cut (cutter, owner->first)))
        return false;
      for (const struct part *user = cutter->parts; user < end; user++)
        for (int access = owner->first;
             user != owner && access < owner->end && access < cutter->limit;
             access++)
          if (user->is_needed[access]
              && !may_move_load (cutter, access, owner, user))
            return false;
    }
  return true;
}

static void
try_loop (struct schedule *schedule, const struct statements *ask, int loop,
          struct reshaping *plan)
{
  struct model *model = schedule->in.model;
  struct cutter cutter = { .schedule = schedule,
                           .model = model,
                           .ask = ask,
                           .loop = loop,
                           .guard = schedule->in.assumptions };
  for (int access = schedule->in.access_count; access--;)
    if (loop_encloses (model, loop, access_home (schedule, access)))
      {
        cutter.start = access;
        cutter.limit = cutter.limit ? cutter.limit : access + 1;
      }
  if (cutter.limit - cutter.start > MOST_ACCESSES)
    return;
  find_parts (&cutter);
  struct distribution cut
      = { loop, SCHEDULE_NEW (schedule, int, cutter.part_count + 1),
          cutter.part_count };
  cut.cuts[0] = cutter.start;
  for (int part = 0; part < cut.part_count; part++)
    cut.cuts[part + 1] = cutter.parts[part].end;
  if (cut.part_count > 1 && is_known_first (schedule, cutter.guard)
      && prove_parts (&cutter) && ask->may_cut (ask->self, cut))
    {
      plan->guard = both (model, plan->guard, cutter.guard);
      STORE_PUSH (model, plan->distributions, plan->distribution_count, cut);
    }
}

void
find_distributions (struct schedule *schedule, const struct statements *ask,
                    struct reshaping *plan)
{
  const struct model *model = schedule->in.model;
  for (int loop = 1; loop < model->loop_count; loop++)
    {
      int count = plan->distribution_count;
      if (!(count
            && loop_encloses (model, plan->distributions[count - 1].loop, loop))
          && may_distribute (schedule, loop))
        try_loop (schedule, ask, loop, plan);
    }
}
