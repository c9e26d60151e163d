/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give each block a tile of threads, and each thread a tile of iterations.  */

#include "codegen/kernel/band-space.h"

/* One by one, those iterations of the tile at CORNER that exist, along the
   first PLACES loops.  */
void
kernel::run_tile (const band_space &space, const std::vector<num> &corner,
                  size_t places)
{
  if (!places)
    return run_position (space);
  size_t place = places - 1;
  const loop_plan &planned = plan.loops[space.loops[place]];
  if (planned.jam == 1
      || launch_values::has_fine_edge (plan, space.loops[place]))
    return emit_if (less (corner[place], space.sizes[place]),
                    [&] { run_tile (space, corner, place); });
  num end = minimum (corner[place] + num (planned.jam * planned.jam_stride),
                     space.sizes[place]);
  emit_counted_loop (
      corner[place], end, planned.jam_stride, [&] (num iteration) {
        team.keep_rolled ();
        emit_assign (positions[space.loops[place]].iteration, iteration);
        run_tile (space, corner, place);
      });
}

/* A thread's tile runs in step if it is whole, else one by one; along a fine
   edge it is one iteration.  Or the plan
   moves a block that juts out back inside the space: the iterations that it
   then repeats run too, but store nothing.  */
void
kernel::run_block (const band_space &space, num index)
{
  set_position (space, index);
  std::vector<num> corner;
  num is_whole = 1, is_begun = 1;
  for (size_t place = 0; place < space.loops.size (); place++)
    {
      const loop_plan &planned = plan.loops[space.loops[place]];
      position &along = positions[space.loops[place]];
      int extent = planned.threads * planned.jam;
      num thread = planned.threads > 1 ? team.thread ((int)place) : num (0);
      num own = thread * num (planned.jam_stride == 1 ? planned.jam : 1);
      num lead = argument (host.tile_lead (job, space.loops[place]));
      num start = hold (num (along.iteration) * num (extent) - lead);
      if (plan.moves_tiles && extent > 1)
        {
          num excess
              = hold (maximum (start + num (extent) - space.sizes[place], 0));
          along.repeats = hold (
              divide_up (maximum (excess - own, 0), planned.jam_stride));
          start = hold (start - excess);
        }
      along.block_start = start;
      corner.push_back (hold (start + own));
      bool is_fine = launch_values::has_fine_edge (plan, space.loops[place]);
      if (is_fine)
        {
          num whole = argument (host.whole_tiles (job, space.loops[place]));
          num beyond = hold (num (along.iteration) - whole);
          is_whole = is_whole & less (beyond, 0);
          corner.back () = hold (choose (
              less (beyond, 0), corner.back (),
              whole * num (extent) + beyond * num (planned.threads) + thread));
        }
      emit_assign (along.iteration,
                   narrowed (space.loops[place], corner.back ()));
      if (!lead.is (0))
        is_begun = less (-1, corner.back ());
      if (!plan.moves_tiles && !is_fine && extent > 1)
        is_whole = is_whole
                   & less (corner.back ()
                               + num ((planned.jam - 1) * planned.jam_stride),
                           space.sizes[place]);
    }
  if (int loop = plan.triangle.loop)
    {
      auto last = [&] (int along) {
        const loop_plan &planned = plan.loops[along];
        return num (positions[along].block_start)
               + num (planned.threads * planned.jam - 1);
      };
      num top = positions[plan.top].block_start;
      is_begun = less (top * num (plan.triangle.skew), last (loop) + num (1))
                 & less (positions[loop].block_start,
                         maximum (row_end (top), row_end (last (plan.top))));
    }
  emit_if (is_begun, [&] {
    emit_if (
        is_whole, [&] { run_in_step (space); },
        [&] {
          if (space.tile.size () > 1)
            run_tile (space, corner, corner.size ());
        });
  });
}

void
kernel::spread_tiles (band_space &space)
{
  num tiles = 1;
  for (int loop : space.loops)
    {
      tiles = tiles * num (argument (host.tile_count (job, loop)));
      positions[loop].stride = num (plan.loops[loop].jam_stride);
    }
  with_copies (space, [&] {
    /* Only a kernel that gathers results or fills a cache has fewer blocks than
       tiles.  */
    if (!space.parts.empty () || !private_copies.empty () || plan.cached_count)
      return emit_counted_loop (team.block (), tiles, team.grid_size (),
                                [&] (num index) {
                                  team.keep_rolled ();
                                  run_block (space, index);
                                });
    job.is_reversible = plan.may_reverse;
    num is_reversed = job.is_reversible
                          ? num (reserved_argument (ACCPLUG_ARG_REVERSED))
                          : num (0);
    run_block (space, hold (choose (is_reversed,
                                    team.grid_size () - num (1) - team.block (),
                                    team.block ())));
  });
}

/* A flat kernel in which a thread takes neighbours along the slowest loop.  */
void
kernel::spread_stacks (band_space &space)
{
  position &slowest = positions[space.loops.back ()];
  int jam = plan.loops[space.loops.back ()].jam;
  slowest.stride = num (1);
  with_copies (space, [&] {
    emit_counted_loop (
        team.rank (LEVELS_ALL), argument (host.flat_threads (job)),
        team.count (LEVELS_ALL), [&] (num index) {
          team.keep_rolled ();
          set_position (space, index);
          emit_assign (slowest.iteration,
                       narrowed (space.loops.back (),
                                 num (slowest.iteration) * num (jam)));
          std::vector<num> corner;
          for (int loop : space.loops)
            corner.push_back (hold (positions[loop].iteration));
          emit_if (
              less (corner.back () + num (jam - 1), space.sizes.back ()),
              [&] { run_in_step (space); },
              [&] { run_tile (space, corner, corner.size ()); });
        });
  });
}
