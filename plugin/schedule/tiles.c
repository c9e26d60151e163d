/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each thread a small tile of iterations, run statement by statement.

   That keeps more loads in flight, and a value that several iterations read is
   loaded once: a matrix product becomes a register-tiled one, and a stencil
   reuses its neighbours.  */

#include <stdlib.h>

#include "schedule/planner.h"
#include "schedule/formula.h"

enum
{
  /* A body of more statements than this keeps a GPU busy by itself.  */
  LIGHT_BODY = 64
};

/* How a nest's reads are shared among the iterations of one band loop.  */
struct reuse
{
  bool is_broadcast; /* An inner loop reads what all of them need.  */
  bool is_operand;   /* The same, and the band's other loop moves it.  */
  bool slides;       /* One reads what its neighbour reads.  */
  bool is_dense;     /* Some access moves by one element.  */
  bool is_scattered; /* Some access moves by a long or unknown stride.  */
};

bool
has_neighbour (const struct planner *planner, int access,
               const struct expr *stride)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  for (int loop = own->loop;
       !planner->plan->loops[loop].in_band && loop > planner->plan->top;
       loop = model->loops[loop].parent)
    if (expr_stride (model, own->offset, loop) == stride)
      return true;
  return is_read_beside (planner, access, stride);
}

bool
is_read_beside (const struct planner *planner, int access,
                const struct expr *stride)
{
  struct model *model = planner->model;
  const struct model_access *own = &model->accesses[access];
  const struct expr *next
      = offset_advanced (model, own->offset, stride, expr_constant (model, 1));
  for (int other = 0; other < planner->schedule->in.access_count; other++)
    if (model->accesses[other].base == own->base
        && model->accesses[other].offset == next
        && !model->accesses[other].is_write)
      return true;
  return false;
}

/* Whether a sequential loop of the kernel moves ACCESS.  */
static bool
moves_in_thread (const struct planner *planner,
                 const struct model_access *access)
{
  struct model *model = planner->model;
  for (int loop = access->loop; loop >= planner->plan->top;
       loop = model->loops[loop].parent)
    if (!planner->plan->loops[loop].in_band
        && expr_stride (model, access->offset, loop) != FORMULA (0))
      return true;
  return false;
}

static struct reuse
reuse_along (const struct planner *planner, int loop, int other)
{
  struct model *model = planner->model;
  struct reuse found = { 0 };
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (!access->offset || !access_is_in (planner, index, planner->plan->top))
        continue;
      const struct expr *stride
          = planned_stride (model, planner->plan, access->offset, loop);
      if (!stride)
        continue;
      if (!expr_is (stride, 0))
        {
          found.is_dense |= stride == access->bytes;
          found.is_scattered |= stride->kind != EXPR_CONSTANT
                                || llabs (stride->value) > machine.line_bytes;
          found.slides |= !access->is_write && !found.slides
                          && has_neighbour (planner, index, stride);
        }
      else if (!access->is_write && moves_in_thread (planner, access))
        {
          found.is_broadcast = true;
          found.is_operand |= other && access_moves (planner, index, other);
        }
    }
  return found;
}

/* Whether every sequential loop runs equally often in all of a tile.  */
static bool
is_uniform (const struct planner *planner, bool *has_inner)
{
  int top = planner->plan->top;
  for (int loop = top; loop_is_inside (planner, loop, top); loop++)
    if (!planner->plan->loops[loop].in_band)
      {
        *has_inner = true;
        if (!planner->model->loops[loop].count
            || loop_encloses (planner->model, top,
                              planner->facts[loop].count_loop))
          return false;
      }
  return true;
}

/* A thread's iterations along a loop are neighbours, or else a row of threads
   apart, which keeps a warp's accesses together.  */
static void
set_tile (struct loop_plan *loop, int threads, int jam, bool neighbours)
{
  loop->threads = threads;
  loop->jam = jam;
  loop->jam_stride = neighbours ? 1 : threads;
}

/* The power of two at or below SIZE, within LOW and HIGH.  */
static int
power_within (int size, int low, int high)
{
  while (low < high && 2 * low <= size)
    low *= 2;
  return low;
}

/* Make a block cover what the tile clause asks for, as nearly as it can.  */
static void
follow_clause (struct loop_plan *x, struct loop_plan *y, int width, int height)
{
  int lanes = power_within (width, 1, 2 * WARP_SIZE);
  int rows = power_within (height, lanes < WARP_SIZE ? WARP_SIZE / lanes : 1,
                           machine.block / lanes);
  set_tile (x, lanes, power_within (width / lanes, 1, 4), false);
  set_tile (y, rows, power_within (height / rows, 1, 8), true);
}

/* What a tile is for, which tells how many statements it may come to.  */
enum purpose
{
  FOR_NOTHING,
  FOR_STREAMING,
  FOR_NEIGHBOURS,
  FOR_PRODUCT
};

static const int budgets[]
    = { [FOR_STREAMING] = 640, [FOR_NEIGHBOURS] = 1280, [FOR_PRODUCT] = 4096 };

/* What an iteration reads of the arrays that the nest streams through.  */
static int64_t
bytes_read (const struct planner *planner)
{
  int top = planner->plan->top;
  int64_t total = 0;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &planner->model->accesses[index];
      if (access_is_in (planner, index, top) && !access->is_write
          && access->offset && access->bytes->kind == EXPR_CONSTANT
          && expr_stride (planner->model, access->offset, top) == access->bytes)
        total += access->bytes->value;
    }
  return total ? total : machine.bytes_in_flight;
}

static int
store_count (const struct planner *planner)
{
  int count = 0;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    count += access_is_in (planner, index, planner->plan->top)
             && planner->model->accesses[index].is_write;
  return count;
}

/* Whether blocks combine what LOOP leaves, by a clause or by the analysis.  */
static bool
gathers_results (const struct planner *planner, int loop)
{
  return planner->facts[loop].has_results || !planner->facts[loop].may_vectorise
         || planner->plan->loops[planner->plan->top].privatisation_count;
}

static enum purpose
choose_line (struct planner *planner, bool has_inner)
{
  struct kernel_plan *plan = planner->plan;
  int loop = plan->loops[plan->top].band.loops[0];
  int jam = planner->facts[loop].size > LIGHT_BODY && !has_inner ? 2
            : widest_access (planner) < 4                        ? 8
                                                                 : 4;
  /* A block that takes many tiles starts each only after the last.  */
  if (!has_inner && jam > 2 && gathers_results (planner, loop))
    while (jam < LONGEST_UNROLLED
           && 2 * jam * bytes_read (planner) <= machine.bytes_in_flight)
      jam *= 2;
  set_tile (&plan->loops[loop], machine.block, jam, false);
  return !has_inner || reuse_along (planner, loop, 0).is_broadcast
             ? FOR_STREAMING
             : FOR_NOTHING;
}

static enum purpose
choose_tile (struct planner *planner, bool has_inner, int rank)
{
  struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  /* Such calls share nothing, and cannot overlap.  */
  if (has_inner && planner->facts[plan->top].has_long_call)
    return FOR_NOTHING;
  if (band->size == 1)
    return choose_line (planner, has_inner);

  struct loop_plan *x = &plan->loops[band->loops[0]];
  struct loop_plan *y = &plan->loops[band->loops[1]];
  /* Iterations that may not exist cannot run in step, but share a cache.  */
  if (band_is_ragged (planner, plan->top) && !plan->triangle.loop)
    {
      set_tile (x, WARP_SIZE, 1, false);
      set_tile (y, machine.block / WARP_SIZE, 1, false);
      return FOR_STREAMING;
    }
  struct reuse along = reuse_along (planner, band->loops[0], band->loops[1]);
  struct reuse across = reuse_along (planner, band->loops[1], band->loops[0]);
  if (along.is_operand && across.is_operand)
    {
      int widest = widest_access (planner), jam = widest > 8 ? 4 : 8;
      set_tile (x, 16, !rank && widest <= 4 ? jam / 2 : jam >> rank, false);
      set_tile (y, rank == 2 && widest <= 4 ? 8 : 16, jam >> rank, true);
      return FOR_PRODUCT;
    }
  int width = planner->facts[band->loops[0]].tile;
  int height = planner->facts[band->loops[1]].tile;
  if (width && height)
    {
      follow_clause (x, y, width, height);
      return FOR_NEIGHBOURS;
    }
  /* A transposition: a warp covers a patch, and so whole sectors both ways.  */
  if (along.is_scattered && across.is_dense && !has_inner)
    {
      /* Several arrays at once keep more lines open than the cache gathers. */
      if (store_count (planner) > 2)
        return FOR_NOTHING;
      set_tile (x, 8, 4, false);
      set_tile (y, 32, 2, false);
      return FOR_STREAMING;
    }
  if (has_inner && !across.slides && !across.is_broadcast)
    return FOR_NOTHING;
  /* A division branches, which keeps a tile's iterations from overlapping: they
     would only take registers from other threads.  */
  if (!has_inner && planner->facts[band->loops[0]].has_long_division)
    return FOR_NOTHING;
  bool marches
      = band->size > 2 && reuse_along (planner, band->loops[2], 0).slides;
  set_tile (x, marches ? WARP_SIZE : 2 * WARP_SIZE, 1, false);
  set_tile (y, machine.block / x->threads,
            marches         ? 1
            : across.slides ? 8
                            : 4,
            true);
  if (marches)
    set_tile (&plan->loops[band->loops[2]], 1, has_inner ? 2 : 4, true);
  return across.slides || marches ? FOR_NEIGHBOURS : FOR_STREAMING;
}

/* Halve the tile until it comes to at most BUDGET statements; return its
   iterations.  */
static int
fit_tile (struct planner *planner, int budget)
{
  struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  for (;;)
    {
      struct loop_plan *longest = &plan->loops[band->loops[0]];
      int tile = 1;
      for (int place = 0; place < band->size; place++)
        {
          struct loop_plan *each = &plan->loops[band->loops[place]];
          tile *= each->jam;
          longest = each->jam > longest->jam ? each : longest;
        }
      if (tile == 1 || tile * planner->facts[plan->top].size <= budget)
        return tile;
      longest->jam /= 2;
    }
}

/* Without thresholds, tiles are small enough for small tests to reach.  */
static void
shrink_block (struct kernel_plan *plan)
{
  const struct band *band = &plan->loops[plan->top].band;
  for (int place = 0; place < band->size && place < 2; place++)
    {
      struct loop_plan *each = &plan->loops[band->loops[place]];
      set_tile (each, band->size == 1 ? WARP_SIZE : 8 >> place,
                each->jam > 2 ? 2 : each->jam,
                each->jam_stride == 1 && each->threads > 1);
    }
}

/* Find a store by which to line the warps up with the cache's lines, where a
   nest starts a few elements into its rows.  */
static void
choose_anchor (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  int lanes = plan->loops[plan->top].band.loops[0];
  if (plan->moves_tiles || plan->loops[lanes].jam > 1
      || !planner->schedule->in.is_enabled ("alignment"))
    return;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (access->is_write
          && planner->schedule->in.bases[access->base].is_global
          && access_start (model, index, plan->top)
          && access->bytes->kind == EXPR_CONSTANT
          && expr_stride (model, access->offset, lanes) == access->bytes)
        {
          plan->anchor = access;
          return;
        }
    }
}

/* Let the plan run only where a grid can have a block for each tile.  If
   IS_WHOLE, each loop has to span a tile too.  */
static void
limit_sizes (struct planner *planner, bool is_whole)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  const struct band *band = &plan->loops[plan->top].band;
  plan->prefer
      = BELOW (band_iterations (planner, band), (int64_t)WARP_SIZE << 31);
  for (int place = 0; is_whole && place < band->size; place++)
    {
      const struct loop_plan *each = &plan->loops[band->loops[place]];
      if (each->threads * each->jam > 1)
        plan->prefer
            = both (model, plan->prefer,
                    AT_MOST (each->threads * each->jam,
                             band_extent (planner, band->loops[place])));
    }
}

/* Whether a loop of the band changes its length with a sequential loop that it
   was moved out of.  A tile's iterations would not all exist.  */
static bool
is_ragged_in_sequence (const struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  for (int place = 0; place < band->size; place++)
    {
      int loop = planner->facts[band->loops[place]].count_loop;
      if (loop >= plan->top && !plan->loops[loop].in_band)
        return true;
    }
  return false;
}

/* Whether a privatisation gives each thread an array, which its iterations
   could not use at once.  Integers are counted in a block's copy instead.  */
static bool
has_thread_copies (const struct planner *planner, bool has_inner)
{
  const struct loop_plan *top = &planner->plan->loops[planner->plan->top];
  int left = top->privatisation_count - top->element_count;
  for (int index = 0; index < top->privatisation_count; index++)
    {
      bool counts
          = !has_inner
            && top->privatisations[index].kind == PRIVATISATION_REDUCE_ARRAY;
      for (int access = 0; access < planner->schedule->in.access_count;
           access++)
        if (planner->model->accesses[access].base
                == top->privatisations[index].base
            && access_is_in (planner, access, planner->plan->top))
          counts &= planner->schedule->in.accesses[access].is_counting;
      left -= counts;
    }
  return left > 0;
}

static bool
may_run_in_step (const struct planner *planner, bool *has_inner)
{
  const struct loop_facts *facts = &planner->facts[planner->plan->top];
  return facts->may_interleave && !facts->has_last_values
         && planner->facts[0].has_reduction_clause
                <= facts->has_reduction_clause
         && !is_ragged_in_sequence (planner) && is_uniform (planner, has_inner)
         && !has_thread_copies (planner, *has_inner);
}

/* Choose the tile, and store its iterations in *TILE.  */
static enum purpose
shape_tile (struct planner *planner, int rank, int *tile)
{

  struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[plan->top];
  bool has_inner = false;
  if (!may_run_in_step (planner, &has_inner))
    return FOR_NOTHING;
  enum purpose purpose = choose_tile (planner, has_inner, rank);
  if (!purpose)
    return FOR_NOTHING;
  if (!planner->schedule->in.is_enabled ("thresholds"))
    shrink_block (plan);
  *tile = fit_tile (planner, budgets[purpose]);
  plan->moves_tiles = has_inner && *tile > 1 && !facts->has_results
                      && !(plan->loops[plan->top].in_band
                           && plan->loops[plan->top].element_count)
                      && may_repeat (planner, plan->top);
  return *tile > 1 || plan->loops[plan->top].band.size > 1 ? purpose
                                                           : FOR_NOTHING;
}

bool
tiles_plan (struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  int tile;
  /* With no stage, a product's largest tile does not pay.  */
  enum purpose purpose = shape_tile (planner, 1, &tile);
  if (!purpose)
    return false;
  /* Neighbours share a load only where the model's addresses are exact.  */
  const struct verdict exact = { .kind = VERDICT_INDEPENDENT };
  if (purpose == FOR_NEIGHBOURS && !planner->is_frugal
      && verdict_usable (planner, &exact))
    verdict_adopt (planner, &exact);
  choose_anchor (planner);
  limit_sizes (planner, plan->moves_tiles
                            || planner->schedule->in.is_enabled ("thresholds"));
  return true;
}

bool
tiles_plan_stacked (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  int slowest = band->loops[band->size - 1];
  bool has_inner = false;
  if (band->size < 3 || band_is_ragged (planner, plan->top)
      || !may_run_in_step (planner, &has_inner)
      || !reuse_along (planner, slowest, 0).is_broadcast)
    return false;
  set_tile (&plan->loops[slowest], 1, 4, true);
  int tile = fit_tile (planner, budgets[FOR_STREAMING]);
  limit_sizes (planner, true);
  return tile > 1;
}

bool
tiles_plan_staged (struct planner *planner, int rank)
{
  bool is_picky = planner->schedule->in.is_enabled ("thresholds");
  int tile;
  if ((rank && !is_picky) || shape_tile (planner, rank, &tile) != FOR_PRODUCT
      || !stages_plan (planner))
    return false;
  limit_sizes (planner, true);
  return true;
}
