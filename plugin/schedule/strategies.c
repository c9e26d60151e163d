/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The ways to run a nest on a GPU.

   Each strategy proposes a plan if it has one, and says nothing of its speed:
   cost.c prices them, and variants.c chooses.  */

#include "schedule/formula.h"
#include "schedule/planner.h"

int
form_top_band (struct planner *planner)
{
  int bottom;
  if (!band_form (planner, planner->plan->top, &bottom))
    return 0;
  band_assign (planner, planner->plan->top, LEVELS_ALL, LEVELS_ALL);
  return bottom;
}

/* Whether the loops under BOTTOM need the workers.  One that asks for both them
   and the lanes only asks for a row of threads, however wide.  */
static bool
needs_workers (const struct planner *planner, int bottom)
{
  const struct schedule_input *in = &planner->schedule->in;
  bool is_binding = in->has_sizes || planner->facts[bottom].called_levels
                    || !in->is_enabled ("hints");
  for (int loop = bottom + 1; loop_is_inside (planner, loop, bottom); loop++)
    is_binding |= planner->facts[loop].levels == LEVEL_WORKER;
  return is_binding && (levels_asked_below (planner, bottom) & LEVEL_WORKER);
}

/* Give the nest's band the gangs and workers, and the loops under it the rest.
   Return the band's innermost loop, or 0.  */
static int
form_rows (struct planner *planner)
{
  int top = planner->plan->top, bottom;
  if (!band_form (planner, top, &bottom)
      || planner->plan->loops[top].privatisation_count)
    return 0;
  unsigned levels = LEVEL_GANG;
  if (!needs_workers (planner, bottom) && !planner->facts[top].block_lanes)
    levels |= LEVEL_WORKER;
  band_assign (planner, top, levels, LEVELS_ALL);
  assign_inside (planner, bottom, LEVELS_ALL & ~levels);
  scalar_replacement_plan (planner);
  describe_rows (planner, bottom);
  return bottom;
}

static bool
propose_product_of_rank (struct planner *planner, int rank)
{
  if (planner->schedule->in.has_sizes || !form_top_band (planner)
      || (band_is_ragged (planner, planner->plan->top)
          && !triangles_plan (planner)))
    return false;
  scalar_replacement_plan (planner);
  return tiles_plan_staged (planner, rank);
}

static bool
propose_product (struct planner *planner)
{
  return propose_product_of_rank (planner, 0);
}

static bool
propose_medium_product (struct planner *planner)
{
  return propose_product_of_rank (planner, 1);
}

static bool
propose_small_product (struct planner *planner)
{
  return propose_product_of_rank (planner, 2);
}

static bool
propose_pieces (struct planner *planner)
{
  int bottom = planner->schedule->in.has_sizes ? 0 : form_rows (planner);
  return bottom && split_reduction_plan (planner, bottom);
}

/* A triangle, by rows: a rectangle around it would leave half of the threads
   with nothing to do.  */
static bool
propose_triangle (struct planner *planner)
{
  const struct schedule *schedule = planner->schedule;
  struct model *model = planner->model;
  int top = planner->plan->top, row = schedule->first_child[top];
  if (schedule->in.has_sizes || !row || schedule->first_child[row]
      || !planner->facts[top].is_bare || planner->facts[row].count_loop != top)
    return false;
  const struct expr *length = typical_count (model, row, top);
  planner->keeps_rows = true;
  if (!length || form_rows (planner) != top
      || !planner->plan->loops[row].in_band)
    return false;
  planner->plan->wants_wide_rows = true;
  planner->plan->prefer = AT_MOST (2 * WARP_SIZE, length);
  return true;
}

int
band_bottom (const struct kernel_plan *plan)
{
  const struct band *band = &plan->loops[plan->top].band;
  int bottom = 0;
  for (int place = 0; place < band->size; place++)
    bottom = band->loops[place] > bottom ? band->loops[place] : bottom;
  return bottom;
}

bool
rows_are_binding (const struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  const struct schedule_input *in = &planner->schedule->in;
  /* Clauses that put the lanes on a long stride were meant for another card. */
  return plan->style == STYLE_ROWS && !plan->prefer
         && levels_asked_below (planner, band_bottom (plan))
         && (!plan->has_narrow_rows || in->has_sizes
             || planner->facts[plan->top].called_levels
             || planner->facts[plan->top].block_lanes
             || !in->is_enabled ("hints"));
}

bool
propose_rows (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  const struct schedule_input *in = &planner->schedule->in;
  int bottom = form_rows (planner);
  if (!bottom)
    return false;
  if (planner->facts[plan->top].block_lanes)
    return true;
  bool is_asked = levels_asked_below (planner, bottom);
  int inner = best_inner_loop (planner, bottom);
  if (!inner || (planner->facts[bottom].levels & LEVEL_VECTOR)
      || !in->is_enabled ("rows"))
    return is_asked;

  plan->has_narrow_rows
      = !is_dense (planner, inner)
        && is_dense (planner, plan->loops[plan->top].band.loops[0]);
  plan->is_transposed = plan->has_narrow_rows && plain_row (planner, bottom)
                        && !in->has_sizes && in->is_enabled ("columns");
  if (!is_asked && !expr_varies (model, model->loops[inner].count, plan->top))
    plan->prefer = AT_MOST (ROW_MINIMUM, model->loops[inner].count);
  return true;
}

/* Where each iteration has a record, the short loops over its elements join the
   band, so that neighbouring lanes touch neighbouring elements.  */
static bool
propose_records (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  plan->joins_short_loops = true;
  if (planner->schedule->in.has_sizes || !form_top_band (planner))
    return false;
  const struct band *band = &plan->loops[plan->top].band;
  int place = 0;
  while (place < band->size && is_short_member (planner, band->loops[place]))
    place++;
  return place && place < band->size && !is_dense (planner, band->loops[place]);
}

static bool
propose_tiles (struct planner *planner)
{
  if (planner->schedule->in.has_sizes || !form_top_band (planner))
    return false;
  scalar_replacement_plan (planner);
  return tiles_plan (planner);
}

static bool
propose_stacks (struct planner *planner)
{
  return !planner->schedule->in.has_sizes && form_top_band (planner)
         && tiles_plan_stacked (planner);
}

/* Few iterations leave the card idle, so independent loops inside join the band
   even if they say "seq".  */
static bool
propose_deep (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  const struct schedule_input *in = &planner->schedule->in;
  bool has_seq = false;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    has_seq |= planner->facts[loop].is_only_seq;
  plan->overrules_seq = true;
  if (!has_seq || in->has_sizes || !form_top_band (planner))
    return false;
  const struct band *band = &plan->loops[plan->top].band;
  for (int place = 0; place < band->size; place++)
    if (planner->facts[band->loops[place]].obstacle)
      return true;
  return false;
}

/* Whether the plan's threads are free to take any shape, and have only plain
   statements.  */
static bool
form_plain_band (struct planner *planner)
{
  const struct schedule_input *in = &planner->schedule->in;
  return !in->has_sizes && !in->loop_lanes
         && planner->facts[planner->plan->top].is_plain
         && form_top_band (planner);
}

/* How often ACCESS occurs in its code, once short loops are unrolled.  */
static int64_t
occurrences (const struct planner *planner, int access)
{
  const struct model *model = planner->model;
  int64_t count = 1;
  for (int loop = model->accesses[access].loop;
       loop > planner->plan->top && !planner->plan->loops[loop].in_band
       && is_short_member (planner, loop);
       loop = model->loops[loop].parent)
    count *= usual_count (planner, loop)->value;
  return count;
}

static bool
is_global_scalar (const struct planner *planner, int access)
{
  const struct schedule_input *in = &planner->schedule->in;
  return access_is_in (planner, access, planner->plan->top)
         && in->accesses[access].is_scalar
         && in->bases[planner->model->accesses[access].base].is_global;
}

/* Where threads are few and have much to load, each takes the registers to load
   it all at once.  */
static bool
propose_roomy (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  if (!form_plain_band (planner))
    return false;
  int64_t bytes = 0;
  for (int access = 0; access < plan->access_count; access++)
    if (is_global_scalar (planner, access) && !model->accesses[access].is_write)
      bytes += model->accesses[access].bytes->value
               * occurrences (planner, access);
  plan->is_roomy = true;
  plan->registers = machine.most_registers;
  plan->prefer
      = AT_MOST (band_iterations (planner, &plan->loops[plan->top].band),
                 roomy_threads () * machine.multiprocessors);
  return planner->schedule->in.is_enabled ("thresholds")
             ? bytes > machine.thrifty_bytes
             : planner->schedule->first_child[band_bottom (plan)];
}

/* Where the lanes store several elements each, far from their neighbours', a
   warp stores them together.  */
static bool
propose_exchange (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  plan->exchanges = true;
  if (!form_plain_band (planner) || plan->loops[plan->top].privatisation_count)
    return false;
  int lanes = plan->loops[plan->top].band.loops[0];
  int64_t scattered = 0;
  for (int access = 0; access < plan->access_count; access++)
    {
      const struct model_access *store = &model->accesses[access];
      if (store->is_write && store->offset && is_global_scalar (planner, access)
          && expr_stride (model, store->offset, lanes) != store->bytes)
        scattered
            += occurrences (planner, access) + walks_own_line (planner, access);
    }
  return scattered > 1;
}

static bool
propose_flat (struct planner *planner)
{
  return form_top_band (planner);
}

const struct strategy strategies[]
    = { { "product", "tiles", STYLE_TILED, propose_product },
        { "medium-product", "tiles", STYLE_TILED, propose_medium_product },
        { "small-product", "tiles", STYLE_TILED, propose_small_product },
        { "pieces", "pieces", STYLE_ROWS, propose_pieces },
        { "triangle", "rows", STYLE_ROWS, propose_triangle },
        { "helpers", "helpers", STYLE_ROWS, propose_helpers },
        { "balanced", "balance", STYLE_ROWS, propose_balanced },
        { "rows", NULL, STYLE_ROWS, propose_rows },
        { "records", "records", STYLE_FLAT, propose_records },
        { "exchange", "exchange", STYLE_FLAT, propose_exchange },
        { "deep", "seq", STYLE_FLAT, propose_deep },
        { "tiles", "tiles", STYLE_TILED, propose_tiles },
        { "stacks", "tiles", STYLE_FLAT, propose_stacks },
        { "roomy", "roomy", STYLE_FLAT, propose_roomy },
        { "flat", NULL, STYLE_FLAT, propose_flat },
        { 0 } };

/* The iterations of the band at HEAD, as far as the launcher can tell; or null.
   A sum over a range from a table is taken to be short if there are many.  */
static const struct expr *
typical_iterations (const struct planner *planner, int head)
{
  struct model *model = planner->model;
  const struct band *band = &planner->plan->loops[head].band;
  int top = planner->plan->top;
  const struct expr *total = band_iterations (planner, band);
  if (!expr_varies (model, total, top))
    return total;
  if (band->size > 1 || !model->loops[top].count)
    return NULL;
  total = typical_count (model, band->loops[0], top);
  if (total || !only_reads (planner, head))
    return total;
  return expr_select (
      model, AT_MOST (machine.busy_blocks, model->loops[top].count),
      FORMULA (COMMON_ROW), FORMULA (machine.one_block_iterations + 1));
}

/* A sequential loop around short parallel ones: barriers are cheaper than
   launches.  */
bool
propose_block (struct planner *planner)
{
  struct model *model = planner->model;
  struct kernel_plan *plan = planner->plan;
  assign_inside (planner, plan->top, LEVELS_BLOCK);
  const struct expr *longest = NULL;
  for (int loop = plan->top + 1; loop_is_inside (planner, loop, plan->top);
       loop++)
    if (plan->loops[loop].band.size)
      {
        const struct expr *total = typical_iterations (planner, loop);
        if (!total
            || planner->schedule->first_child[plan->loops[loop].band.loops[0]])
          return false;
        longest = longest ? MOST (longest, total) : total;
      }
  unsigned called = planner->facts[plan->top].called_levels;
  if (longest)
    plan->prefer = AT_MOST (longest, machine.one_block_iterations);
  return called ? !(called & LEVEL_GANG) : longest != NULL;
}

/* The statements that a thread runs in LOOP.  */
static const struct expr *
statements_run (const struct planner *planner, int loop)
{
  const struct schedule *schedule = planner->schedule;
  struct model *model = planner->model;
  const struct expr *each = FORMULA (own_size (planner, loop));
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    each = PLUS (each, statements_run (planner, child));
  return planner->plan->loops[loop].in_band
             ? each
             : TIMES (each, usual_count (planner, loop));
}

void
finish_plan (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  bool for_gpu = plan->style != STYLE_CHUNKS;
  scalar_replacement_plan (planner);
  if (for_gpu)
    unroll_plan (planner);
  promotion_plan (planner);
  loads_plan (planner);
  haste_plan (planner);
  if (!for_gpu)
    return;
  lines_plan (planner);
  separation_plan (planner);
  cache_plan (planner);
  registers_plan (planner);
  if (plan->style == STYLE_FLAT && planner->schedule->in.is_enabled ("spread"))
    plan->statements = statements_run (planner, plan->top);
}
