/* Give each thread a small tile of iterations, run statement by statement.

   That keeps more loads in flight, and a value that several iterations read is
   loaded once: a matrix product becomes a register-tiled one, and a stencil
   reuses its neighbours.  */

#include <stdlib.h>

#include "schedule/planner.h"

enum
{
  /* The most statements that a tile may come to, without an inner loop and
     with one.  */
  TILE_BUDGET = 640,
  PRODUCT_BUDGET = 3072,
  /* Tiles must leave at least this many threads to fill a GPU.  */
  THREADS_NEEDED = 65536,
  WARP = 32
};

#define TUNE(NAME, VALUE)                                                      \
  (getenv ("T_" NAME) ? atoi (getenv ("T_" NAME)) : (VALUE))

static bool
is_constant (const struct expr *value, int64_t number)
{
  return value && value->kind == EXPR_CONSTANT && value->value == number;
}

/* How a nest's reads are shared among the iterations of one band loop.  */
struct reuse
{
  bool is_broadcast; /* An inner loop reads what all of them need.  */
  bool is_operand;   /* The same, and the band's other loop moves it.  */
  bool slides;       /* One reads what its neighbour reads.  */
  bool is_dense;     /* Some access moves by one element.  */
  bool is_scattered; /* Some access moves by a long or unknown stride.  */
};

static bool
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
  const struct expr *next = expr_simplify (
      model, expr_binary (model, EXPR_ADD, own->offset, stride));
  for (int other = 0; other < planner->schedule->in.access_count; other++)
    if (model->accesses[other].root == own->root
        && model->accesses[other].offset == next
        && !model->accesses[other].is_write)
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
      const struct expr *stride = expr_stride (model, access->offset, loop);
      if (!stride)
        continue;
      if (!is_constant (stride, 0))
        {
          found.is_dense |= stride == access->bytes;
          found.is_scattered
              |= stride->kind != EXPR_CONSTANT || llabs (stride->value) > 128;
          found.slides |= !access->is_write && !found.slides
                          && has_neighbour (planner, index, stride);
        }
      else if (!access->is_write && !planner->plan->loops[access->loop].in_band
               && expr_varies (model, access->offset, access->loop))
        {
          found.is_broadcast = true;
          found.is_operand
              |= other
                 && !is_constant (expr_stride (model, access->offset, other),
                                  0);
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

/* Whether an iteration that runs again, on data that its owner is changing,
   does no harm so long as it stores nothing.  */
static bool
may_repeat (const struct planner *planner)
{
  struct model *model = planner->model;
  int top = planner->plan->top;
  if (!planner->facts[top].may_vectorise || planner->facts[top].has_results
      || planner->plan->loops[top].element_count || planner->facts[top].divides)
    return false;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    if (access_is_in (planner, index, top))
      for (int loop = model->accesses[index].loop; loop >= top;
           loop = model->loops[loop].parent)
        if (!model->accesses[index].offset || !model->accesses[index].is_certain
            || !expr_stride (model, model->accesses[index].offset, loop))
          return false;
  return true;
}

static int
widest_access (const struct planner *planner)
{
  int64_t widest = 1;
  for (int index = 0; index < planner->schedule->in.access_count; index++)
    {
      const struct expr *bytes = planner->model->accesses[index].bytes;
      if (access_is_in (planner, index, planner->plan->top)
          && bytes->kind == EXPR_CONSTANT && bytes->value > widest)
        widest = bytes->value;
    }
  return (int)widest;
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

/* Return how many statements the tile may come to; 0 for no tile.  */
static int
choose_tile (struct planner *planner, bool has_inner, bool is_large)
{
  struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  struct loop_plan *x = &plan->loops[band->loops[0]];
  bool is_narrow = widest_access (planner) <= 4;
  if (band->size == 1)
    {
      set_tile (x, TUNE ("X1", 256), TUNE ("J1", 4), false);
      return !has_inner || reuse_along (planner, band->loops[0], 0).is_broadcast
                 ? TILE_BUDGET
                 : 0;
    }

  struct loop_plan *y = &plan->loops[band->loops[1]];
  struct reuse along = reuse_along (planner, band->loops[0], band->loops[1]);
  struct reuse across = reuse_along (planner, band->loops[1], band->loops[0]);
  if (along.is_operand && across.is_operand)
    {
      set_tile (x, TUNE ("GX", 16),
                is_large ? TUNE ("GJX", is_narrow ? 8 : 4) : 2, false);
      set_tile (y, TUNE ("GY", 8), is_large ? TUNE ("GJY", 8) : 2, true);
      return PRODUCT_BUDGET;
    }
  /* A transposition: a warp covers a patch, and so whole sectors both ways.  */
  if (along.is_scattered && across.is_dense && !has_inner)
    {
      set_tile (x, TUNE ("TX", 8), TUNE ("TJX", 4), false);
      set_tile (y, TUNE ("TY", 32), TUNE ("TJY", 2), false);
      return TILE_BUDGET;
    }
  if (has_inner && !across.slides && !across.is_broadcast)
    return 0;
  bool marches
      = band->size > 2 && reuse_along (planner, band->loops[2], 0).slides;
  set_tile (x, marches ? TUNE ("X3", 32) : TUNE ("X2", 64), 1, false);
  set_tile (y, marches ? TUNE ("Y3", 8) : TUNE ("Y2", 4),
            marches         ? TUNE ("JY3", 1)
            : across.slides ? TUNE ("JS2", 8)
                            : TUNE ("J2", 4),
            true);
  if (marches)
    set_tile (&plan->loops[band->loops[2]], 1, TUNE ("JZ3", 4), true);
  return across.slides || marches ? 2 * TILE_BUDGET : TILE_BUDGET;
}

bool
tiles_plan (struct planner *planner, bool is_large)
{
  struct kernel_plan *plan = planner->plan;
  struct model *model = planner->model;
  const struct loop_facts *facts = &planner->facts[plan->top];
  const struct band *band = &plan->loops[plan->top].band;
  bool has_inner = false;
  if (!facts->may_interleave || facts->has_last_values
      || planner->facts[0].has_reduction_clause > facts->has_reduction_clause
      || plan->loops[plan->top].remedy_count
             > plan->loops[plan->top].element_count
      || !is_uniform (planner, &has_inner))
    return false;
  int budget = choose_tile (planner, has_inner, is_large), tile;
  /* Only products are worth a second, smaller tile.  */
  if (!budget || (!is_large && budget != PRODUCT_BUDGET))
    return false;

  for (;;)
    {
      struct loop_plan *longest = &plan->loops[band->loops[0]];
      tile = 1;
      for (int place = 0; place < band->size; place++)
        {
          struct loop_plan *each = &plan->loops[band->loops[place]];
          tile *= each->jam;
          longest = each->jam > longest->jam ? each : longest;
        }
      if (tile == 1 || tile * facts->size <= budget)
        break;
      longest->jam /= 2;
    }
  if (tile == 1 && band->size == 1)
    return false;

  plan->moves_tiles = has_inner && may_repeat (planner);
  /* Without thresholds, small tests reach the tiles too.  */
  bool is_picky = planner->schedule->in.is_enabled ("thresholds");
  int64_t least
      = (int64_t)THREADS_NEEDED * tile / (budget == PRODUCT_BUDGET ? 4 : 1);
  plan->prefer = expr_binary (model, EXPR_LESS_EQUAL,
                              expr_constant (model, is_picky ? least : 0),
                              band_iterations (planner, band));
  /* There is a block for each tile, and a grid has a limit.  */
  plan->prefer
      = both (model, plan->prefer,
              expr_binary (model, EXPR_LESS, band_iterations (planner, band),
                           expr_constant (model, (int64_t)WARP << 31)));
  /* Short edges would leave much of a block idle.  */
  for (int place = 0; place < band->size; place++)
    {
      const struct loop_plan *each = &plan->loops[band->loops[place]];
      if (each->threads * each->jam > 1)
        plan->prefer = both (
            model, plan->prefer,
            expr_binary (
                model, EXPR_LESS_EQUAL,
                expr_constant (model,
                               is_picky ? (int64_t)2 * each->threads * each->jam
                                        : (int64_t)plan->moves_tiles * each->jam
                                              * each->jam_stride),
                model->loops[band->loops[place]].count));
    }
  return true;
}
