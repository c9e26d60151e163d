/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find each thread's tile, and run it.

   A tile runs in step if it is whole, else one by one; along a fine edge it is
   one iteration.  Or the plan moves a block that juts out back inside the
   space: the iterations that it then repeats run too, but store nothing.  */

#include "codegen/kernel/tiles.h"
#include "codegen/kernel/in-step.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/sections.h"

struct tile
{
  tree corner[BAND_LIMIT]; /* Its first iteration.  */
  tree is_whole, is_begun;
};

/* One by one, those iterations of TILE that exist, along the first PLACES
   loops.  */
static void
run_singly (const struct band_run *run, const struct tile *tile, int places)
{
  if (!places)
    return band_run_position (run);
  struct kernel *kernel = run->kernel;
  int place = places - 1, loop = run->loops[place];
  const struct loop_plan *planned = &kernel->plan->loops[loop];
  tree first = tile->corner[place], size = run->sizes[place];
  if (planned->jam == 1 || plan_has_fine_edge (kernel->plan, loop))
    {
      EMIT_IF (less (first, size))
        run_singly (run, tile, place);
      return;
    }
  tree end = minimum (plus (first, planned->jam * planned->jam_stride), size);
  EMIT_FOR (iteration, first, end, planned->jam_stride)
    {
      team_keep_rolled (kernel->team);
      emit_assign (kernel->positions[loop].iteration, iteration);
      run_singly (run, tile, place);
    }
}

static void
run_tile (const struct band_run *run, const struct tile *tile)
{
  EMIT_IF (tile->is_whole)
    run_in_step (run);
  else if (run->tile.count > 1)
    run_singly (run, tile, run->size);
}

/* Turn the block's number along the loop at PLACE into TILE's corner.  */
static void
place_tile (const struct band_run *run, struct tile *tile, int place)
{
  struct kernel *kernel = run->kernel;
  const struct kernel_plan *plan = kernel->plan;
  int loop = run->loops[place];
  const struct loop_plan *planned = &plan->loops[loop];
  struct position *along = &kernel->positions[loop];
  int extent = planned->threads * planned->jam;
  tree thread
      = planned->threads > 1 ? thread_index (kernel->team, place) : num (0);
  tree own = times (thread, planned->jam_stride == 1 ? planned->jam : 1);
  tree lead = argument (kernel, tile_lead (kernel->job, loop));
  tree start = hold (minus (times (along->iteration, extent), lead));
  if (plan->moves_tiles && extent > 1)
    {
      tree excess
          = hold (maximum (minus (plus (start, extent), run->sizes[place]), 0));
      along->repeats = hold (
          divide_up (maximum (minus (excess, own), 0), planned->jam_stride));
      start = hold (minus (start, excess));
    }
  along->block_start = start;
  tree corner = hold (plus (start, own));
  if (plan_has_fine_edge (plan, loop))
    {
      tree whole = argument (kernel, whole_tiles (kernel->job, loop));
      tree beyond = hold (minus (along->iteration, whole));
      tree fine
          = plus (times (whole, extent), times (beyond, planned->threads));
      tile->is_whole = bit_and (tile->is_whole, less (beyond, 0));
      corner = hold (choose (less (beyond, 0), corner, plus (fine, thread)));
    }
  else if (!plan->moves_tiles && extent > 1)
    {
      tree last = plus (corner, (planned->jam - 1) * planned->jam_stride);
      tile->is_whole = bit_and (tile->is_whole, less (last, run->sizes[place]));
    }
  emit_assign (along->iteration, narrowed (kernel, loop, corner));
  if (!num_is (lead, 0))
    tile->is_begun = less (-1, corner);
  tile->corner[place] = corner;
}

/* The last iteration of LOOP in this block.  */
static tree
block_last (const struct kernel *kernel, int loop)
{
  const struct loop_plan *planned = &kernel->plan->loops[loop];
  return plus (kernel->positions[loop].block_start,
               planned->threads * planned->jam - 1);
}

/* Whether any of this block's iterations lie in the plan's triangle.  */
static tree
meets_triangle (struct kernel *kernel)
{
  const struct kernel_plan *plan = kernel->plan;
  int loop = plan->triangle.loop;
  tree row = kernel->positions[plan->top].block_start;
  tree end = maximum (row_end (kernel, row),
                      row_end (kernel, block_last (kernel, plan->top)));
  return bit_and (less (times (row, plan->triangle.skew),
                        plus (block_last (kernel, loop), 1)),
                  less (kernel->positions[loop].block_start, end));
}

static void
run_block (const struct band_run *run, tree index)
{
  band_set_position (run, index);
  struct tile tile = { .is_whole = num (1), .is_begun = num (1) };
  for (int place = 0; place < run->size; place++)
    place_tile (run, &tile, place);
  EMIT_IF (run->kernel->plan->triangle.loop ? meets_triangle (run->kernel)
                                            : tile.is_begun)
    run_tile (run, &tile);
}

/* This block's tile, where each has one.  */
static tree
own_tile (struct kernel *kernel)
{
  struct team *team = kernel->team;
  kernel->job->is_reversible = kernel->plan->may_reverse;
  tree is_reversed = kernel->plan->may_reverse
                         ? reserved_argument (kernel, ACCPLUG_ARG_REVERSED)
                         : num (0);
  return hold (choose (is_reversed,
                       minus (minus (grid_size (team), 1), block_index (team)),
                       block_index (team)));
}

void
spread_tiles (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  tree tiles = num (1);
  for (int place = 0; place < run->size; place++)
    {
      int loop = run->loops[place];
      tiles = times (tiles, argument (kernel, tile_count (kernel->job, loop)));
      kernel->positions[loop].stride
          = num (kernel->plan->loops[loop].jam_stride);
    }
  in_step_begin (run);
  /* Only a kernel that gathers results or fills a cache has fewer blocks than
     tiles.  */
  if (!run->parts.count && !sections_count (kernel)
      && !kernel->plan->cached_count)
    run_block (run, own_tile (kernel));
  else
    EMIT_FOR (index, block_index (kernel->team), tiles,
              grid_size (kernel->team))
      {
        team_keep_rolled (kernel->team);
        run_block (run, index);
      }
  in_step_end (run);
}

void
spread_stacks (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  struct team *team = kernel->team;
  int last = run->size - 1, loop = run->loops[last];
  int jam = kernel->plan->loops[loop].jam;
  tree slowest = kernel->positions[loop].iteration;
  kernel->positions[loop].stride = num (1);
  in_step_begin (run);
  EMIT_FOR (index, team_rank (team, LEVELS_ALL),
            argument (kernel, flat_threads (kernel->job)),
            team_count (team, LEVELS_ALL))
    {
      team_keep_rolled (team);
      band_set_position (run, index);
      emit_assign (slowest, narrowed (kernel, loop, times (slowest, jam)));
      struct tile tile = { 0 };
      for (int place = 0; place < run->size; place++)
        tile.corner[place]
            = hold (kernel->positions[run->loops[place]].iteration);
      tile.is_whole
          = less (plus (tile.corner[last], jam - 1), run->sizes[last]);
      run_tile (run, &tile);
    }
  in_step_end (run);
}
