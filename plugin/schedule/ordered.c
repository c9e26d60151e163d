/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Plan a nest whose values pass through its iterations in order.

   Such a kernel first runs only what gives each iteration's terms, then scans
   those, and then runs the iterations in full.  So memory must carry nothing
   from one iteration to another, and the terms must not need the stores.  */

#include "schedule/formula.h"
#include "schedule/planner.h"

enum
{
  /* A thread keeps this many bytes of scanned values in shared memory...  */
  MOST_SCAN_BYTES = 120,
  /* ...and has at most this many statements for all its rounds.  */
  MOST_STATEMENTS = 400,
  /* Odd, so that the threads read different banks.  */
  MOST_ROUNDS = 15,
  CPU_ROUNDS = 8192,
  /* A base with no known extent has a wider one than this.  */
  EXTENT_BITS = 48
};

static bool
adopt (struct planner *planner, struct verdict verdict)
{
  if (!verdict_usable (planner, &verdict) || verdict.privatisation_count)
    return false;
  verdict_adopt (planner, &verdict);
  return true;
}

static bool
may_join (struct planner *planner, int loop)
{
  const struct loop_facts *facts = &planner->facts[loop];
  int top = planner->plan->top;
  return facts->is_ordered && !facts->has_unknown_calls
         && !facts->has_reduction_clause && !facts->called_levels
         && (loop == top
             || (planner->model->loops[loop].count
                 && !loop_encloses (planner->model, top, facts->count_loop)))
         && adopt (planner, analysis_loop (planner->model, loop, top));
}

/* A search also reads in the iterations after its match.  */
static bool
keep_within_extent (struct planner *planner, int access)
{
  struct model *model = planner->model;
  int top = planner->plan->top;
  const struct model_access *read = &model->accesses[access];
  const struct expr *first = access_start (model, access, top);
  const struct model_base *base = &model->bases[read->base];
  if (!first || !base->low || expr_varies (model, read->bytes, top))
    return false;
  const struct expr *last
      = offset_advanced (model, first, expr_stride (model, read->offset, top),
                         MINUS (model->loops[top].bound, 1));
  const struct expr *fits = both (
      model, BELOW (base->high, (int64_t)1 << EXTENT_BITS),
      both (model, AT_MOST (base->low, LEAST (first, last)),
            AT_MOST (PLUS (MOST (first, last), read->bytes), base->high)));
  return adopt (planner, (struct verdict){ .kind = VERDICT_INDEPENDENT,
                                           .guard = fits,
                                           .guard_tests_sizes = true });
}

/* Whether a store may come before ACCESS in an iteration of the band that ends
   with BOTTOM.  */
static bool
follows_store (const struct planner *planner, int access, int bottom)
{
  const struct model *model = planner->model;
  int inner = model->accesses[access].loop;
  while (inner > bottom && model->loops[inner].parent != bottom)
    inner = model->loops[inner].parent;
  for (int store = 0; store < planner->schedule->in.access_count; store++)
    if (model->accesses[store].is_write
        && access_is_in (planner, store, planner->plan->top)
        && (store < access
            || (inner > bottom && access_is_in (planner, store, inner))))
      return true;
  return false;
}

static bool
terms_can_run_first (struct planner *planner, int bottom)
{
  const struct schedule_input *in = &planner->schedule->in;
  int top = planner->plan->top;
  for (int index = 0; index < in->access_count; index++)
    if (in->accesses[index].is_term && access_is_in (planner, index, top)
        && ((follows_store (planner, index, bottom)
             && !keep_unchanged (planner, index))
            || (in->model->loops[top].bound
                && !keep_within_extent (planner, index))))
      return false;
  return true;
}

static int
rounds_for_gpu (const struct planner *planner, int bottom)
{
  const struct loop_facts *facts = &planner->facts[planner->plan->top];
  int rounds = facts->is_chained || planner->schedule->first_child[bottom]
                   ? 1
                   : MOST_ROUNDS;
  while (rounds > 1
         && (rounds * facts->carried_bytes > MOST_SCAN_BYTES
             || rounds * facts->size > MOST_STATEMENTS))
    rounds -= 2;
  return rounds;
}

bool
ordered_plan (struct planner *planner, bool for_cpu)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  const struct schedule_input *in = &planner->schedule->in;
  int top = plan->top, bottom = top;
  if (!in->is_enabled ("scans") || !may_join (planner, top))
    return false;
  while (planner->facts[bottom].passes_scans && bottom - top + 1 < BAND_LIMIT
         && may_repeat_reads (planner, bottom)
         && may_join (planner, bottom + 1))
    bottom++;
  if (!terms_can_run_first (planner, bottom))
    return false;

  struct band *band = &plan->loops[top].band;
  for (int loop = bottom; loop >= top; loop--)
    {
      band->loops[band->size++] = loop;
      plan->loops[loop].in_band = true;
    }
  band_assign (planner, top, LEVELS_ALL, LEVELS_ALL);
  plan->may_gather_atomics = false;
  /* Small tiles let tests reach the steps between them.  */
  plan->rounds = !in->is_enabled ("thresholds") ? 1
                 : for_cpu                      ? CPU_ROUNDS
                           : rounds_for_gpu (planner, bottom);
  if (!model->loops[top].bound && holds_parallel_loop (planner, bottom)
      && in->is_enabled ("thresholds"))
    plan->prefer
        = AT_MOST (machine.ordered_iterations, band_iterations (planner, band));
  return true;
}
