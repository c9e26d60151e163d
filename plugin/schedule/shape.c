/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose a launch's grid and block from its trip counts.  */

#include "schedule/shape.h"
#include "common/abi-compute.h"
#include "schedule/formula.h"
#include "schedule/planner.h"

enum
{
  /* The lanes of a row whose loop is strided, once such rows fill a GPU.  */
  NARROW_LANES = 16,
  /* What a lane takes of its row, once there are rows enough: more where it has
     a sum to combine.  */
  SUM_ITERATIONS = 16,
  MAP_ITERATIONS = 4,
  /* A short row gives a lane less, so that a load covers whole sectors.  */
  SHORT_ROW_ITERATIONS = 6,
  SHORT_ROW_LANES = 16,
  /* The most that a row is taken to hold if the launcher cannot know it.  */
  UNKNOWN_ROW = 256
};

struct shaper
{
  struct model *model;
  const struct schedule *schedule;
  const struct kernel_plan *plan;
  struct launch_needs needs;
  struct launch_shape shape;
};

/* LOOP's extent in its band, or UNKNOWN if the launcher cannot tell it.  */
static const struct expr *
known_extent (const struct shaper *shaper, int loop, int unknown)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct expr *count = plan->loops[loop].bound ? plan->loops[loop].bound
                                                     : model->loops[loop].count;
  if (expr_varies (model, count, plan->top))
    count = plan->top ? typical_count (model, loop, plan->top) : NULL;
  return count ? MOST (count, 0) : FORMULA (unknown);
}

/* The longest band on the lanes inside the plan's own.  */
static const struct expr *
row_length (const struct shaper *shaper, int unknown)
{
  struct model *model = shaper->model;
  const struct expr *longest
      = FORMULA (shaper->needs.called_levels ? unknown : 1);
  for (int loop = shaper->plan->top + 1; loop < model->loop_count; loop++)
    {
      const struct band *inner = &shaper->plan->loops[loop].band;
      if (!(inner->levels & LEVEL_VECTOR))
        continue;
      const struct expr *total = FORMULA (1);
      for (int place = 0; place < inner->size; place++)
        total = TIMES (total,
                       known_extent (shaper, inner->loops[place], unknown));
      longest = MOST (longest, total);
    }
  return longest;
}

/* The least power of two from LOW on that is at least VALUE, or else HIGH.  */
static const struct expr *
power_of_two (struct model *model, const struct expr *value, int low, int high)
{
  return low == high ? FORMULA (high)
                     : CHOOSE (AT_MOST (value, low), low,
                               power_of_two (model, value, 2 * low, high));
}

static const struct expr *
whole_warps (struct model *model, const struct expr *threads)
{
  return LEAST (TIMES (OVER_UP (threads, WARP_SIZE), WARP_SIZE),
                machine.most_block);
}

/* What the bands of a kernel whose threads share inner loops come to.  */
struct groups
{
  const struct expr *rows; /* The iterations that the gangs share.  */
  unsigned levels;
  bool has_worker_loop;
  int share; /* Of a row, for each lane.  */
};

static struct groups
find_groups (const struct shaper *shaper)
{
  struct model *model = shaper->model;
  unsigned called = shaper->needs.called_levels;
  struct groups found
      = { FORMULA ((called & LEVEL_GANG) && shaper->plan->style == STYLE_GANGS
                       ? machine.threads
                       : 1),
          called, called & LEVEL_WORKER,
          called ? UNKNOWN_ROW / WARP_SIZE : SUM_ITERATIONS };
  for (int loop = 1; loop < model->loop_count; loop++)
    {
      const struct band *each = &shaper->plan->loops[loop].band;
      found.levels |= each->levels;
      found.has_worker_loop |= each->levels == LEVEL_WORKER;
      if (each->levels & LEVEL_GANG)
        {
          for (int place = 0; place < each->size; place++)
            found.rows
                = TIMES (found.rows, known_extent (shaper, each->loops[place],
                                                   machine.threads));
          found.rows = LEAST (found.rows, (int64_t)1 << 31);
        }
      else if (each->size && shaper->schedule->first_child[each->loops[0]])
        found.share = 1;
      else if (each->size && !shaper->schedule->in.loops[loop].has_results
               && found.share > MAP_ITERATIONS)
        found.share = MAP_ITERATIONS;
    }
  return found;
}

/* Few rows need many threads each; else each thread takes a few items.  */
static const struct expr *
choose_lanes (const struct shaper *shaper, const struct groups *groups)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct expr *asked = shaper->needs.lanes;
  if (asked)
    return CHOOSE (BELOW (asked, WARP_SIZE),
                   power_of_two (model, asked, 1, WARP_SIZE),
                   whole_warps (model, asked));

  bool is_rows = plan->style == STYLE_ROWS,
       has_own_rows = is_rows && !shaper->needs.called_levels;
  const struct expr *length
      = row_length (shaper, is_rows ? UNKNOWN_ROW : 4 * machine.small_block);
  const struct expr *common
      = has_own_rows ? row_length (shaper, COMMON_ROW) : length;
  const struct expr *to_fill
      = PLUS (OVER (machine.threads / 4, MOST (groups->rows, 1)), 1);
  const struct expr *busy
      = MOST (LEAST (OVER (common, groups->share), machine.small_block),
              LEAST (OVER (common, SHORT_ROW_ITERATIONS), SHORT_ROW_LANES));
  /* Rows that read the same data share it best if a block holds many.  */
  if (has_own_rows && !plan->wants_wide_rows)
    busy = LEAST (busy, WARP_SIZE);
  /* An iteration with loops of its own is worth a lane.  */
  const struct expr *most = OVER_UP (length, groups->share == 1 ? 1 : 2);
  const struct expr *lanes = power_of_two (
      model, LEAST (most, MOST (to_fill, busy)), 2, machine.most_block);
  return plan->has_narrow_rows
             ? CHOOSE (BELOW (groups->rows, machine.narrow_rows), lanes,
                       LEAST (lanes, NARROW_LANES))
             : lanes;
}

/* Blocks whose threads share inner loops.  A row that is wider than a warp has
   to be the whole block.  */
static void
shape_groups (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct launch_needs *needs = &shaper->needs;
  struct groups groups = find_groups (shaper);
  const struct expr *lanes = choose_lanes (shaper, &groups);
  if (groups.has_worker_loop || (needs->workers && needs->rows_meet))
    lanes = LEAST (lanes, WARP_SIZE);

  const struct expr *threads = FORMULA (machine.small_block);
  if (plan->gathers)
    threads = CHOOSE (BELOW (machine.threads / 2, TIMES (groups.rows, lanes)),
                      machine.gather_block, threads);
  const struct expr *workers
      = CHOOSE (BELOW (WARP_SIZE, lanes), 1, OVER (threads, lanes));
  /* Where no loop takes them, further threads would only repeat the first.  */
  if (!(groups.levels & LEVELS_BLOCK))
    workers = FORMULA (1);
  else if (needs->workers)
    workers = LEAST (needs->workers, OVER (machine.most_block, lanes));
  if (needs->shared[1])
    {
      int64_t room
          = (machine.shared_bytes - needs->shared[0]) / needs->shared[1];
      lanes = MOST (lanes, room < WARP_SIZE ? WARP_SIZE : 1);
      workers = LEAST (LEAST (workers, OVER (machine.most_block, lanes)),
                       room < WARP_SIZE ? room : room & -WARP_SIZE);
    }
  const struct expr *per_warp = OVER_UP (WARP_SIZE, lanes);
  struct launch_shape *shape = &shaper->shape;
  shape->block[0] = lanes;
  shape->block[1] = TIMES (OVER_UP (workers, per_warp), per_warp);
  if (groups.levels & LEVEL_GANG)
    shape->grid = groups.rows;
  if (plan->loops[plan->top].band.levels & LEVEL_WORKER)
    shape->grid = OVER_UP (groups.rows, shape->block[1]);
  if (plan->style == STYLE_GANGS && (groups.levels & LEVEL_GANG))
    shape->flags = ACCPLUG_SHAPE_RESIDENT;
}

/* Rows lie side by side in a warp, and take as many lanes as fill the GPU.  */
static void
shape_columns (struct shaper *shaper)
{
  struct model *model = shaper->model;
  struct launch_shape *shape = &shaper->shape;
  const struct expr *rows = shaper->needs.iterations;
  shape->block[1] = power_of_two (
      model,
      LEAST (OVER (machine.threads * 3 / 4, MOST (rows, 1)),
             OVER (row_length (shaper, UNKNOWN_ROW), MAP_ITERATIONS * 2)),
      2, machine.small_block);
  shape->block[0] = OVER (machine.columns_block, shape->block[1]);
  shape->grid = OVER_UP (rows, shape->block[0]);
}

static void
shape_pieces (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct expr *rows = shaper->needs.iterations;
  const struct expr *pieces
      = LEAST (OVER (machine.many_blocks, rows),
               OVER (row_length (shaper, 0), machine.block_iterations));
  shaper->shape.block[0] = FORMULA (machine.block);
  shaper->shape.grid = TIMES (rows, MOST (pieces, 2));
  shaper->shape.flags = ACCPLUG_SHAPE_EXACT;
}

static void
shape_tiles (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct band *top = &plan->loops[plan->top].band;
  for (int place = 0; place < top->size && place < 2; place++)
    shaper->shape.block[place]
        = FORMULA (plan->loops[top->loops[place]].threads);
  shaper->shape.grid = shaper->needs.units;
  shaper->shape.flags
      = ACCPLUG_SHAPE_EXACT
        | (shaper->needs.is_reversible ? ACCPLUG_SHAPE_REVERSIBLE : 0);
}

/* Private arrays in shared memory spare the memory two trips for each element,
   and leave room for fewer threads.  That pays if the nest computes little.  */
static void
place_privates (struct shaper *shaper)
{
  struct model *model = shaper->model;
  struct launch_shape *shape = &shaper->shape;
  const struct expr *bytes = shaper->needs.near_bytes;
  int top = shaper->plan->top, work = 1;
  for (int loop = top + 1; loop < model->loop_count; loop++)
    if (loop_encloses (model, top, loop)
        && !shaper->schedule->first_child[loop])
      work += shaper->schedule->in.loops[loop].size;

  int64_t start = shaper->needs.shared[0], room = machine.shared_bytes - start;
  int worth
      = (2 * shaper->needs.near_count + 3) * machine.private_budget / work;
  const struct expr *is_near
      = AT_MOST (bytes, LEAST (MOST (worth, machine.free_private_bytes),
                               room / WARP_SIZE));
  const struct expr *is_few
      = BELOW (TIMES (bytes, machine.small_block),
               LEAST (machine.free_private_bytes * machine.small_block, room));
  shape->near_start = CHOOSE (is_near, start, -1);
  shape->block[0]
      = CHOOSE (is_near, CHOOSE (is_few, machine.small_block, WARP_SIZE),
                shape->block[0]);
  shape->shared_bytes = CHOOSE (is_near, TIMES (bytes, shape->block[0]), 0);
}

static void
shape_flat (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct launch_needs *needs = &shaper->needs;
  struct launch_shape *shape = &shaper->shape;
  if (needs->lanes || needs->workers)
    shape->block[0] = whole_warps (
        model, TIMES (needs->lanes ? needs->lanes : FORMULA (WARP_SIZE),
                      needs->workers ? needs->workers : FORMULA (1)));
  /* Small blocks leave fewer of a multiprocessor's registers unused.  */
  else if (shaper->plan->exchanges || shaper->plan->is_large)
    shape->block[0] = FORMULA (machine.small_block);
  else
    shape->block[0] = CHOOSE (BELOW (needs->iterations, machine.threads),
                              machine.small_block, machine.block);
  /* Two warps for each scheduler, however empty, end sooner than a few full
     ones.  */
  int warps = 2 * machine.schedulers * machine.multiprocessors;
  const struct expr *statements = shaper->plan->statements;
  if (statements && !needs->lanes && !needs->workers && !needs->gangs)
    {
      const struct expr *is_few = BELOW (needs->units, warps * WARP_SIZE);
      /* Blocks that combine their results are better few.  */
      int least = needs->combines_grid || needs->has_block_copies
                      ? machine.heavy_statements
                      : machine.light_statements;
      /* Part of a warp would only double the requests to memory.  */
      bool is_whole = needs->cooperates || needs->has_workspace
                      || shaper->plan->is_roomy || shaper->plan->exchanges;
      const struct expr *thin
          = power_of_two (model, OVER_UP (needs->units, warps),
                          is_whole ? WARP_SIZE : 1, WARP_SIZE);
      shape->block[0]
          = CHOOSE (expr_and (model, is_few, AT_MOST (least, statements)),
                    CHOOSE (AT_MOST (machine.heavy_statements, statements),
                            thin, WARP_SIZE),
                    shape->block[0]);
    }
  if (needs->near_count)
    place_privates (shaper);
  shape->grid = OVER_UP (needs->units, shape->block[0]);
}

/* The statements that one iteration of the plan's band runs in LOOP.  */
static const struct expr *
statements_in (const struct shaper *shaper, int loop)
{
  struct model *model = shaper->model;
  const struct schedule *schedule = shaper->schedule;
  const struct kernel_plan *plan = shaper->plan;
  const struct expr *each = FORMULA (schedule->in.loops[loop].size);
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    each = PLUS (MINUS (each, schedule->in.loops[child].size),
                 statements_in (shaper, child));
  bool is_in_top
      = plan->loops[loop].in_band && (plan->loops[loop].levels & LEVEL_GANG);
  return is_in_top ? each
                   : TIMES (each, model->loops[loop].count
                                      ? known_extent (shaper, loop, COMMON_ROW)
                                      : FORMULA (COMMON_ROW));
}

/* Fewer blocks have less to combine and need less workspace; but the user's
   number stands.  */
static void
limit_grid (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct launch_needs *needs = &shaper->needs;
  struct launch_shape *shape = &shaper->shape;
  if (needs->combines_grid || needs->has_block_copies || needs->has_workspace
      || plan->cached_count)
    shape->flags = ACCPLUG_SHAPE_RESIDENT;
  if (needs->has_block_copies && plan->loops[plan->top].band.size)
    shape->grid
        = LEAST (shape->grid,
                 MOST (OVER (TIMES (needs->iterations,
                                    OVER_UP (statements_in (shaper, plan->top),
                                             machine.light_statements)),
                             machine.block_iterations),
                       machine.busy_blocks));
  if (needs->combines_grid && needs->thread_bytes && !needs->for_cpu)
    shape->grid = LEAST (
        shape->grid, OVER (machine.copies_bytes,
                           TIMES (needs->thread_bytes,
                                  TIMES (shape->block[0], shape->block[1]))));
  /* The CPU has a gang for each thread, unless the program can tell.  */
  if (needs->gangs && plan->style != STYLE_BLOCK
      && (!needs->for_cpu || plan->style == STYLE_GANGS))
    {
      shape->grid = needs->gangs;
      shape->flags = plan->style == STYLE_GANGS || !needs->thread_bytes
                         ? ACCPLUG_SHAPE_EXACT
                         : 0;
    }
  shape->grid = MOST (shape->grid, 1);
}

static void
estimate_counts (struct shaper *shaper)
{
  struct model *model = shaper->model;
  const struct kernel_plan *plan = shaper->plan;
  const struct band *top = &plan->loops[plan->top].band;
  struct launch_needs *needs = &shaper->needs;
  needs->iterations = needs->units = FORMULA (1);
  for (int place = 0; place < top->size; place++)
    {
      const struct loop_plan *each = &plan->loops[top->loops[place]];
      const struct expr *extent
          = known_extent (shaper, top->loops[place], COMMON_ROW);
      needs->iterations = TIMES (needs->iterations, extent);
      needs->units
          = TIMES (needs->units, OVER_UP (extent, each->threads * each->jam));
    }
}

struct launch_shape
schedule_shape (struct schedule *schedule, const struct kernel_plan *plan,
                const struct launch_needs *needs)
{
  struct model *model = schedule->in.model;
  const struct expr *one = FORMULA (1);
  struct shaper shaper
      = { model,
          schedule,
          plan,
          *needs,
          { one, { one, one }, FORMULA (0), FORMULA (-1), 0 } };
  struct launch_shape *shape = &shaper.shape;
  if (!needs->lanes && schedule->in.loop_lanes)
    shaper.needs.lanes = FORMULA (schedule->in.loop_lanes);
  if (plan->style == STYLE_ROWS && schedule->in.loops[plan->top].block_lanes)
    shaper.needs.lanes = FORMULA (schedule->in.loops[plan->top].block_lanes);
  if (plan->lanes)
    shaper.needs.lanes = FORMULA (plan->lanes);
  if (!needs->iterations)
    estimate_counts (&shaper);

  if (plan->style == STYLE_SERIAL)
    shape->flags = ACCPLUG_SHAPE_SINGLE;
  else if (plan->split_loop)
    shape_pieces (&shaper);
  else if (plan->style == STYLE_TILED)
    shape_tiles (&shaper);
  else if (plan->style == STYLE_FLAT)
    shape_flat (&shaper);
  else if (plan->style == STYLE_ORDERED)
    {
      shape->block[0] = FORMULA (ORDERED_BLOCK);
      shape->grid = OVER_UP (shaper.needs.iterations,
                             needs->for_cpu ? 1 : plan->rounds * ORDERED_BLOCK);
    }
  else if (plan->style == STYLE_CHUNKS)
    shape->grid = shaper.needs.iterations;
  else if (plan->is_transposed)
    shape_columns (&shaper);
  else
    shape_groups (&shaper);
  if (needs->for_cpu)
    shape->block[0] = shape->block[1] = one;
  if (plan->style != STYLE_SERIAL && !plan->split_loop)
    limit_grid (&shaper);
  shape->shared_bytes = PLUS (PLUS (shape->shared_bytes, needs->shared[0]),
                              TIMES (shape->block[1], needs->shared[1]));
  return *shape;
}
