/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take the loads of a thread's sequential loop off its critical path.

   A value that the iteration before has stored stays in a register.  Other
   values are loaded some iterations early, so that a few threads keep the
   memory as busy as many would.  */

#include "schedule/planner.h"

enum
{
  /* The values that a thread may hold for later iterations.  */
  MOST_EARLY = 16,
  /* A loop that is surely shorter than this has nothing to overlap.  */
  SHORTEST = 8
};

/* Whether no write to another base can touch BASE.  */
static bool
is_alone (const struct model_base *base)
{
  return base->is_restrict || base->owner >= 0;
}

/* The store whose value READ finds in the next iteration of LOOP, or -1.  */
static int
source_of (struct planner *planner, int read, int loop)
{
  struct model *model = planner->model;
  const struct model_access *all = model->accesses;
  int found = -1;
  bool may_overlap = false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (all[index].is_write && access_is_in (planner, index, loop))
      {
        if (all[index].base == all[read].base)
          {
            if (found >= 0 || index < read)
              return -1;
            found = index;
          }
        else
          may_overlap |= !is_alone (&model->bases[all[read].base])
                         && !is_alone (&model->bases[all[index].base]);
      }
  if (found < 0 || !access_is_regular (planner, found, loop)
      || all[found].bytes != all[read].bytes
      || !access_moves (planner, read, loop))
    return -1;
  const struct expr *next = offset_advanced (
      model, all[read].offset, expr_stride (model, all[read].offset, loop),
      expr_constant (model, 1));
  return next == expr_simplify (model, all[found].offset)
                 && (!may_overlap || keep_separate (planner))
             ? found
             : -1;
}

/* Whether LOOP leaves READ's element alone until READ has seen it.  */
static bool
may_load_early (struct planner *planner, int read, int loop)
{
  struct model *model = planner->model;
  const struct model_access *all = model->accesses;
  const struct expr *stride = expr_stride (model, all[read].offset, loop);
  struct verdict verdict
      = analysis_undisturbed (model, read, loop, planner->plan->top);
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (all[index].is_write && all[index].base == all[read].base
        && all[index].offset == all[read].offset
        && access_is_in (planner, index, loop))
      {
        if (index < read)
          return false;
        verdict.guard
            = both (model, verdict.guard,
                    expr_binary (model, EXPR_LESS_EQUAL, all[read].bytes,
                                 magnitude (model, stride)));
      }
  if (verdict.guard == expr_constant (model, 1))
    verdict.guard = NULL;
  if (verdict.guard == expr_constant (model, 0)
      || !verdict_affordable (planner, &verdict))
    return false;
  verdict_adopt (planner, &verdict);
  return true;
}

/* Whether each lane reads elements of its own, which no cache holds yet.  */
static bool
is_streamed (const struct planner *planner, int read)
{
  const struct kernel_plan *plan = planner->plan;
  const struct model *model = planner->model;
  int base = model->accesses[read].base;
  if (model->bases[base].owner >= plan->top)
    return true;
  for (int index = 0; index < plan->loops[plan->top].privatisation_count;
       index++)
    if (plan->loops[plan->top].privatisations[index].base == base)
      return true;
  bool is_own = plan->style == STYLE_SERIAL;
  for (int loop = model->accesses[read].loop; loop >= plan->top;
       loop = model->loops[loop].parent)
    if (plan->loops[loop].in_band && (plan->loops[loop].levels & LEVEL_VECTOR)
        && !(is_own = access_moves (planner, read, loop)))
      break;
  return is_own;
}

static bool
has_privates (const struct planner *planner)
{
  for (int base = 0; base < planner->model->base_count; base++)
    if (planner->model->bases[base].owner >= planner->plan->top)
      return planner->plan->style == STYLE_FLAT;
  return false;
}

/* Such reads keep a thread waiting anyway.  */
static bool
reads_in_branches (const struct planner *planner, int loop)
{
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, loop)
        && !planner->model->accesses[index].is_write
        && !planner->schedule->in.accesses[index].is_always)
      return true;
  return false;
}

static void
plan_loop (struct planner *planner, int loop, int tile)
{
  struct kernel_plan *plan = planner->plan;
  struct loop_plan *planned = &plan->loops[loop];
  struct verdict exact = { .kind = VERDICT_INDEPENDENT };
  int early = 0, forwarded = 0;
  bool may_be_early = plan->style != STYLE_CHUNKS
                      && (tile == 1 || !reads_in_branches (planner, loop));
  for (int read = 0; read < planner->schedule->in.access_count; read++)
    {
      const struct model_access *access = &planner->model->accesses[read];
      if (access->is_write || !access_is_regular (planner, read, loop)
          || !access_moves (planner, read, loop)
          || !verdict_usable (planner, &exact))
        continue;
      int source = source_of (planner, read, loop);
      if (source >= 0)
        {
          verdict_adopt (planner, &exact);
          plan->accesses[read]
              = (struct access_plan){ ACCESS_FORWARDED, loop, source };
          forwarded++;
        }
      else if (may_be_early && (early + 1) * tile <= MOST_EARLY
               && is_streamed (planner, read)
               && may_load_early (planner, read, loop))
        {
          plan->accesses[read] = (struct access_plan){ ACCESS_EARLY, loop, 0 };
          early++;
        }
    }
  if (!early && !forwarded)
    return;
  planned->unroll = planned->unroll ? planned->unroll : 1;
  /* With its private arrays in shared memory, a kernel has few threads.  */
  if (has_privates (planner) && planned->unroll > 1)
    planned->unroll *= 2;
  while (planned->unroll > 1 && planned->unroll * early * tile > MOST_EARLY)
    planned->unroll /= 2;
}

static bool
is_candidate (const struct planner *planner, int loop)
{
  const struct loop_plan *planned = &planner->plan->loops[loop];
  const struct expr *count = planner->model->loops[loop].count;
  for (int inner = loop; loop_is_inside (planner, inner, loop); inner++)
    if (planner->plan->loops[inner].promotion.use_count)
      return false;
  return count && is_threads_leaf (planner, loop) && !planned->in_band
         && !planned->free_levels && !planned->is_unrolled_whole
         && !planned->chunk && !planned->vectorise && !planned->strip
         && planner->facts[loop].may_vectorise
         && (count->kind != EXPR_CONSTANT || count->value >= SHORTEST)
         && planner->schedule->in.is_enabled ("loads");
}

bool
suits_early_loads (const struct planner *planner, int loop)
{
  const struct model_access *all = planner->model->accesses;
  int loads = 0;
  for (int access = 0; access < planner->plan->access_count; access++)
    if (access_is_in (planner, access, loop)
        && !is_kept_element (planner, access))
      {
        loads += !all[access].is_write;
        for (int other = 0; all[access].is_write && other < access; other++)
          if (all[other].is_write && all[other].base == all[access].base
              && planner->schedule->in.bases[all[other].base].is_global
              && planner->schedule->in.accesses[other].is_always
              && access_is_in (planner, other, loop))
            return false;
      }
  return loads <= MOST_EARLY && is_candidate (planner, loop);
}

void
loads_plan (struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  for (int loop = plan->top; loop && loop_is_inside (planner, loop, plan->top);
       loop++)
    if (is_candidate (planner, loop))
      plan_loop (planner, loop, tile_size (plan));
}
