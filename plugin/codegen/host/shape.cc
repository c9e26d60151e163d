/* Choose a launch's grid and block at run time, from its trip counts.  */

#include "codegen/host/launcher.h"

static const int BLOCK_THREADS = 256, ROWS_THREADS = 128, MOST_THREADS = 1024;
/* Enough threads to fill the largest GPU.  */
static const int GPU_THREADS = 262144;
static const int SHARED_BYTES = 48 * 1024;
/* From this many rows on, they fill a GPU with a few lanes each.  */
static const int NARROW_ROWS = 2048, NARROW_LANES = 16;
/* A wide block keeps more of what its rows read in the first-level cache.  */
static const int WIDE_THREADS = 512;
/* What a lane takes of its row, once there are rows enough: more where it has a
   sum to combine.  */
static const int SUM_ITERATIONS = 16, MAP_ITERATIONS = 4;
/* A short row gives a lane less, so that a load covers whole sectors.  */
static const int SHORT_ROW_ITERATIONS = 6, SHORT_ROW_LANES = 16;
/* The length that a row is taken to have if the launcher cannot know it: at
   most, and as a rule.  */
static const int UNKNOWN_ROW = 256, COMMON_ROW = 48;
/* Private bytes for each thread that shared memory holds at no loss of
   threads.  */
static const int FEW_PRIVATE_BYTES = 256;
/* What a thread may hold there, for each trip to memory that this spares and
   over the statements of its loops.  */
static const int PRIVATE_BUDGET = 16384;
/* The least that is worth a block, in a row that is split.  */
static const int SPLIT_ITERATIONS = 4096;
/* So many blocks that the last few to run leave little of a GPU idle.  */
static const int SPLIT_BLOCKS = 2560;
/* A block's copy of a histogram pays off from this many iterations on.  */
static const int COPY_ITERATIONS = 4096, BUSY_BLOCKS = 256;
/* What the private copies of a reduced array may add up to.  */
static const HOST_WIDE_INT COPIES_BYTES = 64 << 20;

/* The longest band inside JOB's own, where UNKNOWN stands for a count that the
   launcher cannot know.  */
num
launcher::inner_count (launch &job, num unknown)
{
  const kernel_plan &plan = *job.plan;
  num longest = job.called_levels ? unknown : 1;
  for (size_t loop = plan.top + 1; loop < model.loops.size (); loop++)
    {
      const band &inner = plan.loops[loop].band;
      num total = inner.levels & LEVEL_VECTOR ? 1 : 0;
      for (int place = 0; place < inner.size; place++)
        {
          tree count = model.loops[inner.loops[place]].count;
          bool is_known = plan.top ? !model.varies_in (count, plan.top)
                                   : model.varying_depth (count) == INVARIANT;
          const expr *typical
              = plan.top && inner.levels ? typical_count (
                    model.abstract, inner.loops[place], plan.top)
                                         : NULL;
          total = total
                  * (is_known  ? band_count (job, inner.loops[place])
                     : typical ? maximum (before (plan.top, typical), 0)
                               : unknown);
        }
      longest = maximum (longest, total);
    }
  return hold (longest);
}

static num
power_of_two (num least)
{
  return num (1) << ceiling_log2 (least);
}

static num
clamp (num value, int low, int high)
{
  return hold (minimum (maximum (value, low), high));
}

void
launcher::shape_tiles (launch &job, shape *chosen)
{
  const kernel_plan &plan = *job.plan;
  const band &top = plan.loops[plan.top].band;
  for (int place = 0; place < top.size; place++)
    {
      if (place < 2)
        chosen->block[place] = plan.loops[top.loops[place]].threads;
      chosen->grid[0] = chosen->grid[0] * tile_count (job, top.loops[place]);
    }
  chosen->flags = ACCPLUG_SHAPE_EXACT
                  | (job.is_reversible ? ACCPLUG_SHAPE_REVERSIBLE : 0);
}

/* Blocks whose threads share inner loops.  A row that is wider than a warp has
   to be the whole block.  */
void
launcher::shape_groups (launch &job, shape *chosen)
{
  const kernel_plan &plan = *job.plan;
  unsigned top_levels = plan.loops[plan.top].band.levels,
           inner_levels = job.called_levels;
  bool has_worker_loop = job.called_levels & LEVEL_WORKER;
  int share = job.called_levels ? UNKNOWN_ROW / WARP_SIZE : SUM_ITERATIONS;
  num rows = job.called_levels & LEVEL_GANG && plan.style == STYLE_GANGS
                 ? GPU_THREADS
                 : 1;
  for (size_t loop = 1; loop < model.loops.size (); loop++)
    {
      const band &each = plan.loops[loop].band;
      inner_levels |= each.levels;
      has_worker_loop |= each.levels == LEVEL_WORKER;

      if (each.size && !(each.levels & LEVEL_GANG)
          && !model.loops[each.loops[0]].children.empty ())
        share = 1;
      else if (each.size && !(each.levels & LEVEL_GANG)
               && model.loops[loop].results.empty ())
        share = MIN (share, MAP_ITERATIONS);
      for (int place = 0; (each.levels & LEVEL_GANG) && place < each.size;
           place++)
        {
          tree count = model.loops[each.loops[place]].count;
          bool is_known = plan.top || model.varying_depth (count) == INVARIANT;
          rows = rows
                 * (is_known ? band_count (job, each.loops[place])
                             : num (GPU_THREADS));
        }
      if (each.levels & LEVEL_GANG)
        rows = hold (minimum (rows, (HOST_WIDE_INT)1 << 31));
    }

  /* Few rows need many threads each; else each thread takes a few items.  */

  num length = inner_count (job, plan.style == STYLE_ROWS ? UNKNOWN_ROW
                                                          : 4 * ROWS_THREADS);
  num to_fill = num (GPU_THREADS / 4) / maximum (rows, 1) + num (1);
  num common = plan.style == STYLE_ROWS && !job.called_levels
                   ? inner_count (job, COMMON_ROW)
                   : length;
  num busy = maximum (
      minimum (common / num (share), ROWS_THREADS),
      minimum (common / num (SHORT_ROW_ITERATIONS), SHORT_ROW_LANES));
  /* Rows that read the same data share it best if a block holds many.  */
  if (plan.style == STYLE_ROWS && !plan.wants_wide_rows && !job.called_levels)
    busy = minimum (busy, WARP_SIZE);
  num lanes = clamp (
      power_of_two (minimum (divide_up (length, 2), maximum (to_fill, busy))),
      2, MOST_THREADS);
  if (plan.has_narrow_rows)
    lanes = hold (minimum (
        lanes, choose (less (rows, NARROW_ROWS), lanes, num (NARROW_LANES))));
  num asked_lanes = asked_size (PARAM_LANES),
      asked_workers = asked_size (PARAM_WORKERS);
  if (!asked_lanes.is (0))
    lanes = clamp (choose (less (asked_lanes, WARP_SIZE),
                           power_of_two (asked_lanes),
                           align_up (asked_lanes, WARP_SIZE)),
                   1, MOST_THREADS);
  if (has_worker_loop || (!asked_workers.is (0) && job.rows_meet))
    lanes = hold (minimum (lanes, WARP_SIZE));

  num threads
      = choose (num (plan.gathers) & less (GPU_THREADS / 2, rows * lanes),
                num (WIDE_THREADS), num (ROWS_THREADS));
  num workers = choose (less (WARP_SIZE, lanes), num (1), threads / lanes);
  /* Where no loop takes them, further threads would only repeat the first.  */
  if (!(inner_levels & LEVELS_BLOCK))
    workers = 1;
  else if (!asked_workers.is (0))
    workers = minimum (asked_workers, num (MOST_THREADS) / lanes);
  if (job.shared[1])
    {
      int most = (int)((SHARED_BYTES - job.shared[0]) / job.shared[1]);
      lanes = hold (maximum (lanes, most < WARP_SIZE ? WARP_SIZE : 1));
      workers = minimum (minimum (workers, num (MOST_THREADS) / lanes),
                         most < WARP_SIZE ? most : most & -WARP_SIZE);
    }
  num per_warp = hold (divide_up (WARP_SIZE, lanes));
  chosen->block[0] = lanes;
  chosen->block[1] = hold (divide_up (workers, per_warp) * per_warp);
  chosen->grid[0] = inner_levels & LEVEL_GANG ? rows : num (1);
  if (top_levels & LEVEL_WORKER)
    chosen->grid[0] = divide_up (rows, chosen->block[1]);
  if (plan.style == STYLE_GANGS && (inner_levels & LEVEL_GANG))
    chosen->flags = ACCPLUG_SHAPE_RESIDENT;
}

/* Rows lie side by side in a warp, and take as many lanes as fill the GPU.  */
void
launcher::shape_columns (launch &job, shape *chosen)
{
  num rows = band_iterations (job);
  num lanes
      = clamp (power_of_two (minimum (
                   num (GPU_THREADS * 3 / 4) / maximum (rows, 1),
                   inner_count (job, UNKNOWN_ROW) / num (MAP_ITERATIONS * 2))),
               2, ROWS_THREADS);
  chosen->block[0] = hold (num (COLUMNS_THREADS) / lanes);
  chosen->block[1] = lanes;
  chosen->grid[0] = divide_up (rows, chosen->block[0]);
}

/* Private arrays in shared memory spare the memory two trips for each element,
   and leave room for fewer threads.  That pays if the nest computes little.  */
void
launcher::place_privates (launch &job, shape *chosen)
{
  num bytes = 0;
  for (tree each : job.near_bytes)
    bytes = bytes + num (each);
  int start = (int)job.shared[0], arrays = (int)job.near_bytes.size ();
  int work = 1;
  for (int loop = job.plan->top + 1; loop < (int)model.loops.size (); loop++)
    if (model.encloses (job.plan->top, loop)
        && model.loops[loop].children.empty ())
      work += model.facts[loop].size;

  int worth = (2 * arrays + 3) * PRIVATE_BUDGET / work;
  int most = MIN (MAX (worth, FEW_PRIVATE_BYTES),
                  (SHARED_BYTES - start) / WARP_SIZE);
  num is_near = hold (less (bytes, most + 1));
  num is_few
      = less (bytes * num (ROWS_THREADS),
              MIN (FEW_PRIVATE_BYTES * ROWS_THREADS, SHARED_BYTES - start));
  emit_assign (job.near_start, choose (is_near, num (start), num (-1)));
  chosen->block[0] = hold (
      choose (is_near, choose (is_few, num (ROWS_THREADS), num (WARP_SIZE)),
              chosen->block[0]));
  chosen->shared_bytes = hold (is_near * bytes * chosen->block[0]);
}

launcher::shape
launcher::choose_shape (launch &job, bool for_cpu)
{
  const kernel_plan &plan = *job.plan;
  const band &top = plan.loops[plan.top].band;
  shape chosen;
  if (plan.style == STYLE_SERIAL)
    {
      chosen.flags = ACCPLUG_SHAPE_SINGLE;
      return chosen;
    }

  num iterations = band_iterations (job);
  if (plan.split_loop)
    {
      num pieces = minimum (num (SPLIT_BLOCKS) / iterations,
                            inner_count (job, 0) / num (SPLIT_ITERATIONS));
      chosen.block[0] = BLOCK_THREADS;
      chosen.grid[0] = iterations * maximum (pieces, 2);
      chosen.flags = ACCPLUG_SHAPE_EXACT;
      return chosen;
    }
  if (plan.style == STYLE_TILED)
    shape_tiles (job, &chosen);
  else if (plan.style == STYLE_FLAT)
    {
      num lanes = asked_size (PARAM_LANES),
          workers = asked_size (PARAM_WORKERS);
      num threads = lanes.is (0) && workers.is (0)
                        ? num (choose (less (iterations, GPU_THREADS),
                                       num (ROWS_THREADS), num (BLOCK_THREADS)))
                        : (lanes.is (0) ? num (WARP_SIZE) : lanes)
                              * maximum (workers, 1);
      chosen.block[0]
          = clamp (align_up (threads, WARP_SIZE), WARP_SIZE, MOST_THREADS);
      if (job.near_start)
        place_privates (job, &chosen);
      chosen.grid[0] = divide_up (flat_threads (job), chosen.block[0]);
    }
  else if (plan.style == STYLE_CHUNKS)
    chosen.grid[0] = iterations;
  else if (plan.is_transposed)
    shape_columns (job, &chosen);
  else
    shape_groups (job, &chosen);
  if (for_cpu)
    chosen.block[0] = chosen.block[1] = 1;

  bool has_workspace = !job.workspace[0].empty () || !job.workspace[1].empty ()
                       || !job.workspace[2].empty ();
  if (job.combines_grid || job.has_block_copies || has_workspace
      || plan.cached_count)
    chosen.flags = ACCPLUG_SHAPE_RESIDENT;
  if (job.has_block_copies && top.size)
    chosen.grid[0]
        = minimum (chosen.grid[0],
                   maximum (iterations / num (COPY_ITERATIONS), BUSY_BLOCKS));
  if (job.combines_grid && !job.workspace[2].empty () && !for_cpu)
    {
      num each = 0;
      for (tree bytes : job.workspace[2])
        each = each + num (bytes) * chosen.block[0] * chosen.block[1];
      chosen.grid[0] = minimum (chosen.grid[0], num (COPIES_BYTES) / each);
    }
  /* The CPU has a gang for each thread, unless the program can tell.  */
  if (model.source.has_gangs && plan.style != STYLE_BLOCK
      && (!for_cpu || plan.style == STYLE_GANGS))
    {
      chosen.grid[0] = asked_size (PARAM_GANGS);
      chosen.flags = plan.style == STYLE_GANGS || !has_workspace
                             || job.workspace[2].empty ()
                         ? ACCPLUG_SHAPE_EXACT
                         : 0;
    }
  for (num &size : chosen.grid)
    size = maximum (size, 1);
  return chosen;
}
