/* Choose each nest's variants, and give the levels to its loops.

   A level clause is a request for parallelism at that depth; where the user has
   also fixed the sizes, it is followed to the letter.  */

#include <stdlib.h>

#include "common/allocation.h"
#include "schedule/planner.h"

enum
{
  /* Fewer iterations than this cannot fill a GPU by themselves.  */
  FEW_ITERATIONS = 16384,
  /* Nor can fewer than this hide its latencies, as long inner loops can.  */
  GPU_THREADS = 262144,
  LONG_ROW = 512,
  /* An inner loop shorter than this is not worth a row of threads.  */
  ROW_MINIMUM = 8,
  TILE_RANKS = 3
};

struct owned
{
  struct owned *next;
  void *bytes;
};

void *
schedule_allocate (struct schedule *schedule, size_t count, size_t size)
{
  struct owned *piece = memory_allocate (sizeof *piece);
  *piece = (struct owned){ schedule->memory, memory_allocate (count * size) };
  schedule->memory = piece;
  return piece->bytes;
}

struct schedule *
schedule_new (const struct schedule_input *input)
{
  struct schedule *schedule = memory_allocate (sizeof *schedule);
  int count = input->model->loop_count;
  schedule->in = *input;
  schedule->first_child = schedule_allocate (schedule, count, sizeof (int));
  schedule->next_sibling = schedule_allocate (schedule, count, sizeof (int));
  for (int side = 0; side < 2; side++)
    schedule->failures[side]
        = schedule_allocate (schedule, count, sizeof (int));
  for (int loop = count - 1; loop > 0; loop--)
    {
      int parent = input->model->loops[loop].parent;
      schedule->next_sibling[loop] = schedule->first_child[parent];
      schedule->first_child[parent] = loop;
    }
  return schedule;
}

void
schedule_free (struct schedule *schedule)
{
  for (struct owned *piece = schedule->memory, *next; piece; piece = next)
    {
      next = piece->next;
      free (piece->bytes);
      free (piece);
    }
  if (schedule->owns_model)
    model_free (schedule->in.model);
  free (schedule);
}

static struct planner
start_plan (struct schedule *schedule, struct kernel_plan *plan,
            enum kernel_style style, int top, bool may_guard)
{
  int count = schedule->in.model->loop_count;
  *plan = (struct kernel_plan){ .style = style, .top = top };
  bool (*is_enabled) (const char *) = schedule->in.is_enabled;
  plan->may_reverse = style == STYLE_TILED && is_enabled ("reversal");
  plan->may_gather_atomics
      = top && style != STYLE_CHUNKS && is_enabled ("atomics");
  plan->may_share_privates = style == STYLE_FLAT && is_enabled ("privates");
  plan->has_reciprocals
      = top && style != STYLE_CHUNKS && is_enabled ("quotients");
  plan->loops = schedule_allocate (schedule, count, sizeof *plan->loops);
  plan->access_count = schedule->in.access_count;
  plan->accesses = schedule_allocate (schedule, plan->access_count,
                                      sizeof *plan->accesses);
  for (int loop = 0; loop < count; loop++)
    {
      plan->loops[loop].jam = plan->loops[loop].threads = 1;
      if (style == STYLE_BLOCK || style == STYLE_GANGS)
        plan->loops[loop].free_levels = LEVELS_BLOCK;
    }
  return planner_new (schedule, plan, may_guard);
}

/* The levels that directives ask for on parallel loops and on routines inside
   LOOP.  */
static unsigned
levels_asked_below (const struct planner *planner, int loop)
{
  unsigned levels = planner->facts[loop].called_levels;
  struct verdict verdict;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (planner->facts[inner].levels
        && may_run_parallel (planner, inner, &verdict))
      levels |= planner->facts[inner].levels;
  return levels & LEVELS_BLOCK;
}

static bool
is_tiny (const struct planner *planner, int loop)
{
  const struct expr *count = planner->model->loops[loop].count;
  return count->kind == EXPR_CONSTANT && count->value < ROW_MINIMUM;
}

/* The parallel loop inside LOOP that best suits the lanes, or 0.  */
static int
best_inner_loop (const struct planner *planner, int loop)
{
  int best = 0;
  struct verdict verdict;
  for (int inner = loop + 1; loop_is_inside (planner, inner, loop); inner++)
    if (may_run_parallel (planner, inner, &verdict) && !is_tiny (planner, inner)
        && (!best
            || lane_cost (planner, inner, loop)
                   < lane_cost (planner, best, loop)))
      best = inner;
  return best;
}

/* Whether LOOP should leave the lanes to a loop further in.  */
static bool
defers (const struct planner *planner, int loop)
{
  if (planner->facts[loop].levels || planner->facts[loop].is_tight)
    return false;
  int inner = best_inner_loop (planner, loop);
  return inner
         && lane_cost (planner, inner, loop)
                < 0.7 * lane_cost (planner, loop, loop);
}

static void assign_inside (struct planner *planner, int loop,
                           unsigned available);

/* Share AVAILABLE, levels of one block, between LOOP and the loops inside.  */
static void
assign_child (struct planner *planner, int loop, unsigned available)
{
  int bottom = loop;
  unsigned levels = 0;
  if ((available & ~planner->facts[loop].called_levels)
      && !defers (planner, loop) && band_form (planner, loop, &bottom))
    {
      levels = available;
      if (available == LEVELS_BLOCK
          && (levels_asked_below (planner, bottom) & LEVEL_VECTOR))
        levels = LEVEL_WORKER;
      band_assign (planner, loop, levels, available);
    }
  assign_inside (planner, bottom, available & ~levels);
}

static void
assign_inside (struct planner *planner, int loop, unsigned available)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child && available;
       child = schedule->next_sibling[child])
    assign_child (planner, child, available);
}

static struct planner
start_variant (struct schedule *schedule, struct nest_plan *nest,
               enum kernel_style style, int top, bool may_guard)
{
  return start_plan (schedule, &nest->variants[nest->variant_count], style, top,
                     may_guard);
}

/* Keep the variant in the making; return whether it covers every case.  */
static bool
keep_variant (struct planner *planner, struct nest_plan *nest)
{
  struct kernel_plan *plan = planner->plan;
  if (plan->prefer && plan->prefer->kind == EXPR_CONSTANT)
    {
      if (!plan->prefer->value)
        return false;
      plan->prefer = NULL;
    }
  scalar_replacement_plan (planner);
  redundant_accesses_plan (planner);
  if (plan->style != STYLE_CHUNKS)
    unroll_plan (planner);
  loads_plan (planner);
  if (plan->style != STYLE_CHUNKS)
    {
      cache_plan (planner);
      registers_plan (planner);
    }
  nest->variant_count++;
  return !plan->prefer && !plan->guard;
}

/* When the band should leave the lanes to the loops under BOTTOM.  */
static const struct expr *
rows_wanted (const struct planner *planner, int bottom)
{
  struct model *model = planner->model;
  int top = planner->plan->top;
  const struct band *band = &planner->plan->loops[top].band;
  bool is_asked = levels_asked_below (planner, bottom);
  int inner = best_inner_loop (planner, bottom);
  if (!inner || (planner->facts[bottom].levels & LEVEL_VECTOR)
      || !planner->schedule->in.is_enabled ("rows"))
    return expr_constant (model, is_asked);

  /* Rows cost nothing extra where their accesses coalesce too.  */
  bool is_free = is_dense (planner, inner);
  struct kernel_plan *plan = planner->plan;
  plan->has_narrow_rows = !is_free && is_dense (planner, band->loops[0]);
  plan->is_transposed = plan->has_narrow_rows && plain_row (planner, bottom)
                        && !planner->schedule->in.has_sizes
                        && planner->schedule->in.is_enabled ("columns");
  if (is_asked)
    return expr_constant (model, 1);
  const struct expr *count = model->loops[inner].count;
  const struct expr *few = expr_constant (model, FEW_ITERATIONS);
  if ((is_free || plan->is_transposed) && !expr_varies (model, count, top))
    few = expr_select (
        model,
        expr_binary (model, EXPR_LESS, count, expr_constant (model, LONG_ROW)),
        few, expr_constant (model, GPU_THREADS));
  const struct expr *wanted = expr_binary (
      model, EXPR_OR, suits_lanes_better (planner, inner, band->loops[0]),
      expr_binary (model, EXPR_LESS, band_iterations (planner, band), few));
  if (expr_varies (model, count, top))
    return wanted;
  return both (model, wanted,
               expr_binary (model, EXPR_LESS_EQUAL,
                            expr_constant (model, ROW_MINIMUM), count));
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
  if (!(levels_asked_below (planner, bottom) & LEVEL_WORKER))
    levels |= LEVEL_WORKER;
  band_assign (planner, top, levels, LEVELS_ALL);
  assign_inside (planner, bottom, LEVELS_ALL & ~levels);
  scalar_replacement_plan (planner);
  describe_rows (planner, bottom);
  return bottom;
}

/* Each add_ function returns whether no further variant is needed.  */
static bool
add_rows (struct schedule *schedule, struct nest_plan *nest, int top,
          bool in_pieces)
{
  struct planner planner
      = start_variant (schedule, nest, STYLE_ROWS, top, true);
  int bottom = form_rows (&planner);
  if (!bottom)
    return false;
  if (in_pieces)
    return split_reduction_plan (&planner, bottom)
           && keep_variant (&planner, nest);
  planner.plan->prefer = rows_wanted (&planner, bottom);
  return keep_variant (&planner, nest);
}

/* A sum over a triangle with long rows: a rectangle around it would leave half
   of each block's tiles empty.  */
static bool
add_ragged_rows (struct schedule *schedule, struct nest_plan *nest, int top)
{
  struct planner planner
      = start_variant (schedule, nest, STYLE_ROWS, top, true);
  struct model *model = planner.model;
  int row = schedule->first_child[top];
  if (!row || schedule->first_child[row] || !planner.facts[top].is_bare
      || !planner.facts[row].has_results || !planner.facts[top].has_results
      || planner.facts[row].count_loop != top
      || !schedule->in.is_enabled ("rows"))
    return false;
  const struct expr *length = typical_count (model, row, top);
  planner.keeps_rows = true;
  if (!length || form_rows (&planner) != top
      || !planner.plan->loops[row].in_band)
    return false;
  planner.plan->wants_wide_rows = true;
  planner.plan->prefer = expr_binary (
      model, EXPR_LESS_EQUAL, expr_constant (model, LONG_ROW / 2),
      expr_binary (model, EXPR_MIN, length, model->loops[top].count));
  return keep_variant (&planner, nest);
}

/* Give the nest's band all the levels.  Return its innermost loop, or 0.  */
static int
form_top_band (struct planner *planner)
{
  int bottom;
  if (!band_form (planner, planner->plan->top, &bottom))
    return 0;
  band_assign (planner, planner->plan->top, LEVELS_ALL, LEVELS_ALL);
  return bottom;
}

/* The run-time tests that a variant may rely on.  */
enum reliance
{
  RELY_ON_ANY,
  RELY_ON_NEEDED,
  RELY_ON_NONE
};

static bool
add_threads (struct schedule *schedule, struct nest_plan *nest,
             enum kernel_style style, int top, enum reliance reliance)
{
  struct planner planner
      = start_variant (schedule, nest, style, top, reliance != RELY_ON_NONE);
  planner.is_frugal = reliance == RELY_ON_NEEDED;
  if (!form_top_band (&planner))
    return false;
  if (style == STYLE_CHUNKS)
    vectors_plan (&planner);
  /* The variant before may ask for no more than this one does.  */
  if (planner.is_frugal
      && nest->variants[nest->variant_count - 1].guard == planner.plan->guard)
    return false;
  return keep_variant (&planner, nest);
}

static bool
add_tiles (struct schedule *schedule, struct nest_plan *nest, int top, int rank,
           bool is_staged)
{
  struct planner planner
      = start_variant (schedule, nest, STYLE_TILED, top, true);
  int bottom = form_top_band (&planner);
  if (!bottom)
    return false;
  /* These come before rows, and so must leave them their nests.  */
  if (schedule->in.has_sizes
      && (levels_asked_below (&planner, bottom)
          || (bottom == top && best_inner_loop (&planner, top))))
    return false;
  if (is_staged && band_is_ragged (&planner, top) && !triangles_plan (&planner))
    return false;
  scalar_replacement_plan (&planner);
  return (is_staged ? tiles_plan_staged (&planner, rank)
                    : tiles_plan (&planner))
         && keep_variant (&planner, nest);
}

static bool
add_stacks (struct schedule *schedule, struct nest_plan *nest, int top)
{
  struct planner planner
      = start_variant (schedule, nest, STYLE_FLAT, top, true);
  return form_top_band (&planner) && tiles_plan_stacked (&planner)
         && keep_variant (&planner, nest);
}

/* A sequential loop around short parallel ones: barriers are cheaper than
   launches.  */
static bool
add_block (struct schedule *schedule, struct nest_plan *nest, int top)
{
  struct planner planner
      = start_variant (schedule, nest, STYLE_BLOCK, top, true);
  struct model *model = planner.model;
  assign_inside (&planner, top, LEVELS_BLOCK);
  const struct expr *longest = NULL;
  for (int loop = top + 1; loop_is_inside (&planner, loop, top); loop++)
    if (planner.plan->loops[loop].band.size)
      {
        const struct expr *total
            = band_iterations (&planner, &planner.plan->loops[loop].band);
        if (expr_varies (model, total, top)
            || schedule->first_child[planner.plan->loops[loop].band.loops[0]])
          return false;
        longest
            = longest ? expr_binary (model, EXPR_MAX, longest, total) : total;
      }
  unsigned called = planner.facts[top].called_levels;
  if (called ? called & LEVEL_GANG : !longest)
    return false;
  if (longest)
    planner.plan->prefer
        = expr_binary (model, EXPR_LESS_EQUAL, longest,
                       expr_constant (model, machine.one_block_iterations));
  return keep_variant (&planner, nest);
}

/* Whether the variants so far cover every case in which their guards hold.  */
static bool
is_covered (const struct nest_plan *nest)
{
  return nest->variant_count && !nest->variants[nest->variant_count - 1].prefer;
}

/* Variants that ask for less and less, after those that are faster.  */
static bool
add_plain (struct schedule *schedule, struct nest_plan *nest,
           enum kernel_style style, int top)
{
  return (!is_covered (nest)
          && add_threads (schedule, nest, style, top, RELY_ON_ANY))
         || (nest->variant_count && !schedule->in.loops[top].is_asserted
             && add_threads (schedule, nest, style, top, RELY_ON_NEEDED))
         || add_threads (schedule, nest, style, top, RELY_ON_NONE);
}

static bool
add_parallel (struct schedule *schedule, struct nest_plan *nest, int top,
              bool for_cpu)
{
  const struct schedule_input *in = &schedule->in;
  if (for_cpu)
    return add_plain (schedule, nest, STYLE_CHUNKS, top);
  bool may_shape = !in->has_sizes;
  bool may_tile = may_shape && in->is_enabled ("tiles");
  for (int rank = 0; rank < TILE_RANKS; rank++)
    if (may_tile && !is_covered (nest)
        && add_tiles (schedule, nest, top, rank, true))
      return true;
  bool is_product = nest->variant_count;
  return (may_shape && !is_product && in->is_enabled ("pieces")
          && add_rows (schedule, nest, top, true))
         || (may_shape && add_ragged_rows (schedule, nest, top))
         || (!may_shape && in->is_enabled ("tiles")
             && add_tiles (schedule, nest, top, 0, false))
         || (!is_covered (nest) && add_rows (schedule, nest, top, false))
         || (may_tile && !is_product && !is_covered (nest)
             && add_tiles (schedule, nest, top, 0, false))
         || (may_tile && !is_covered (nest) && add_stacks (schedule, nest, top))
         || add_plain (schedule, nest, STYLE_FLAT, top);
}

const struct nest_plan *
schedule_nest (struct schedule *schedule, int loop, bool for_cpu)
{
  struct nest_plan *nest = schedule_allocate (schedule, 1, sizeof *nest);
  struct verdict verdict;
  bool is_short = schedule_obstacle (schedule, loop, &verdict) == OBSTACLE_SHORT
                  && schedule->in.model->loops[loop].parent;

  /* Two failed guards leave little hope for a third, so a deep nest does not
     get all its kernels again for each level.  */
  int *failures = schedule->failures[for_cpu];
  int before = failures[schedule->in.model->loops[loop].parent];
  bool is_fallback = before >= 2;
  enum kernel_style plain = for_cpu ? STYLE_CHUNKS : STYLE_FLAT;
  bool is_done
      = !is_short
        && (is_fallback
                ? add_threads (schedule, nest, plain, loop, RELY_ON_NONE)
                : add_parallel (schedule, nest, loop, for_cpu));
  /* A test of its calls says nothing about the loops inside.  */
  bool has_failed
      = nest->variant_count && !schedule->in.loops[loop].trusts_calls;
  failures[loop] = before + has_failed;
  if (is_done)
    return nest;

  /* Where a guard fails, the loops inside seldom fare better.  */
  bool may_guard = !is_fallback && !has_failed;
  struct planner planner
      = start_variant (schedule, nest, STYLE_SERIAL, loop, may_guard);
  if (!holds_parallel_loop (&planner, loop)
      && !(planner.facts[loop].called_levels
           & (for_cpu ? LEVEL_GANG : LEVELS_ALL)))
    nest->variant_count++;
  else if (!for_cpu && may_guard && !schedule->in.has_sizes
           && schedule->in.is_enabled ("block"))
    add_block (schedule, nest, loop);
  return nest;
}

/* A directive at the top of a region takes the gangs, unless it names only
   lower levels or a loop further in asks for them.  */
static void
assign_gangs (struct planner *planner, int loop, bool for_cpu)
{
  const struct schedule *schedule = planner->schedule;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      const struct loop_facts *facts = &planner->facts[child];
      bool asked_below = false, has_directive_below = false;
      struct verdict verdict;
      for (int inner = child + 1; loop_is_inside (planner, inner, child);
           inner++)
        {
          asked_below |= planner->facts[inner].levels & LEVEL_GANG;
          has_directive_below |= planner->facts[inner].is_asserted;
        }
      int bottom = child;
      bool is_parallel = may_run_parallel (planner, child, &verdict);
      bool wants_gangs = (facts->levels & LEVEL_GANG)
                         || ((facts->is_asserted || facts->is_disproved)
                             && !facts->levels && !asked_below);
      if (is_parallel && wants_gangs && band_form (planner, child, &bottom))
        {
          unsigned levels = LEVEL_GANG | (facts->levels & LEVELS_BLOCK);
          if (levels & LEVEL_VECTOR)
            levels = LEVELS_ALL;
          band_assign (planner, child, levels, LEVELS_ALL);
          if (!for_cpu)
            assign_inside (planner, bottom, LEVELS_ALL & ~levels);
        }
      else if (wants_gangs)
        planner->plan->loops[child].first_gang_only = true;
      else if (!facts->levels && (asked_below || has_directive_below))
        assign_gangs (planner, child, for_cpu);
      else if (!for_cpu)
        assign_child (planner, child, LEVELS_BLOCK);
    }
}

const struct kernel_plan *
schedule_routine (struct schedule *schedule, unsigned levels, bool for_cpu)
{
  struct kernel_plan *plan = schedule_allocate (schedule, 1, sizeof *plan);
  struct planner planner = start_plan (schedule, plan, STYLE_GANGS, 0, false);
  for (int loop = 0; loop < planner.model->loop_count; loop++)
    plan->loops[loop].free_levels &= levels;
  if (levels & LEVEL_GANG)
    assign_gangs (&planner, 0, for_cpu);
  else
    assign_inside (&planner, 0, levels);
  scalar_replacement_plan (&planner);
  if (for_cpu)
    vectors_plan (&planner);
  else
    unroll_plan (&planner);
  return plan;
}

const struct kernel_plan *
schedule_gangs (struct schedule *schedule, bool for_cpu)
{
  return schedule_routine (schedule, LEVELS_ALL, for_cpu);
}

static const struct kernel_plan *
plan_without_bands (struct schedule *schedule, enum kernel_style style)
{
  struct kernel_plan *plan = schedule_allocate (schedule, 1, sizeof *plan);
  start_plan (schedule, plan, style, 0, false);
  return plan;
}

const struct kernel_plan *
schedule_serial (struct schedule *schedule)
{
  return plan_without_bands (schedule, STYLE_SERIAL);
}

const struct kernel_plan *
schedule_call (struct schedule *schedule, bool has_gangs)
{
  return plan_without_bands (schedule, has_gangs ? STYLE_GANGS : STYLE_BLOCK);
}
