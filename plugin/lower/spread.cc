/* Give each thread its iterations of a band.

   Threads stride over the index space, so any grid is right.  The launcher
   turns the divisions that unflatten an index into multiplications.  */

#include "lower/kernel.h"
#include "lower/launcher.h"
#include "region/operators.h"

struct kernel::band_space
{
  int head;
  std::vector<int> loops; /* Fastest first.  */
  std::vector<num> sizes;
  const std::vector<partial> &parts;
  size_t first_tracker;

  num
  total (size_t first_place = 0) const
  {
    num product = 1;
    for (size_t place = first_place; place < sizes.size (); place++)
      product = product * sizes[place];
    return product;
  }
};

/* M and S such that, for 0 <= N < 2^63, N / DIVISOR is the upper half of
   M * 2N, shifted right by S.  */
static std::vector<tree>
reciprocal (num divisor)
{
  tree wide = build_nonstandard_integer_type (128, 1);
  num shift = hold (ceiling_log2 (divisor));
  tree power
      = build2 (LSHIFT_EXPR, wide, build_one_cst (wide), shift + num (63));
  tree quotient = build2 (TRUNC_DIV_EXPR, wide, power,
                          fold_convert (wide, maximum (divisor, 1)));
  return { hold (build2 (PLUS_EXPR, wide, quotient, build_one_cst (wide))),
           shift };
}

/* Split INDEX among the loops from FIRST_PLACE on.  */
void
kernel::set_position (const band_space &space, num index, size_t first_place)
{
  for (size_t place = first_place; place < space.loops.size (); place++)
    {
      int loop = space.loops[place];
      num size = space.sizes[place], rest = 0;
      if (place + 1 == space.loops.size ())
        size = 0;
      else if (space.head == plan.top && team.has_lanes ()
               && !CONSTANT_CLASS_P (size.node))
        {
          std::vector<tree> magic
              = from_host ("reciprocal" + std::to_string (loop), [&] {
                  return reciprocal (host.band_count (job, loop));
                });
          tree upper
              = fold_convert (uint64_type_node,
                              team.multiply_high (magic[0], index << num (1)));
          rest = hold (build2 (RSHIFT_EXPR, uint64_type_node, upper,
                               fold_convert (unsigned_type_node, magic[1])));
        }
      else
        rest = hold (
            build2 (TRUNC_DIV_EXPR, uint64_type_node,
                    fold_convert (uint64_type_node, index),
                    fold_convert (uint64_type_node, maximum (size, 1))));
      emit_assign (positions[loop].iteration, index - rest * size);
      index = rest;
    }
}

void
kernel::run_position (const band_space &space)
{
  /* A stamp counts iterations in the program's own order.  */
  std::map<int, num> in_order;
  for (size_t place = 0; place < space.loops.size (); place++)
    in_order.insert ({ space.loops[place], space.sizes[place] });
  num stamp = 0;
  for (auto &each : in_order)
    stamp = stamp * each.second + num (positions[each.first].iteration);
  for (size_t index = space.first_tracker; index < trackers.size (); index++)
    emit_assign (trackers[index].now, stamp + num (1));

  /* The last iteration leaves its scratch arrays behind.  */
  for (stand_in &scratch : stand_ins)
    if (!scratch.op && space.head == plan.top)
      emit_assign (scratch.copy,
                   choose (equal (stamp + num (1), space.total ()),
                           scratch.start, scratch.copy));
  run_chain (space.head);
}

void
kernel::spread_flat (const band_space &space)
{
  unsigned levels = plan.loops[space.head].band.levels;
  emit_counted_loop (team.rank (levels), space.total (), team.count (levels),
                     [&] (num index) {
                       set_position (space, index, 0);
                       run_position (space);
                     });
}

/* On the CPU each gang takes one piece, and runs it a row at a time.  */
void
kernel::spread_chunks (const band_space &space)
{
  unsigned levels = plan.loops[space.head].band.levels;
  num total = hold (space.total ()), gang = team.rank (levels),
      gangs = team.count (levels);
  num share = hold (total / gangs), extra = hold (total % gangs);
  num index = emit_copy (gang * share + minimum (gang, extra));
  num end = hold (index + share + less (gang, extra));
  bool has_scratch = false;
  for (const stand_in &each : stand_ins)
    has_scratch |= !each.op;

  position &inner = positions[space.loops[0]];
  inner.run = new_variable (long_integer_type_node);
  emit_while ([&] { return less (index, end); },
              [&] {
                set_position (space, index, 0);
                emit_assign (
                    inner.run,
                    has_scratch
                        ? num (1)
                        : minimum (end - index,
                                   space.sizes[0] - num (inner.iteration)));
                run_position (space);
                emit_assign (index, index + num (inner.run));
              });
}

/* Work out which of a tile's iterations share each value.  */
void
kernel::find_masks (const band_space &space)
{
  const region_loop &top = model.loops[space.head];
  for (int loop : space.loops)
    if (plan.loops[loop].jam > 1)
      for (const induction &each : model.loops[loop].inductions)
        masks[gimple_phi_result (each.phi)] = 15u << positions[loop].shift;
  for (const carried &result : top.results)
    masks[result.name] = ~0u;

  std::set<basic_block> divergent, joins;
  for (bool changed = true; changed;)
    {
      changed = false;
      auto update = [&] (gimple *stmt) {
        unsigned mask
            = divergent.count (stmt->bb)
                      || (is_a<gphi *> (stmt) && joins.count (stmt->bb))
                  ? ~0u
                  : 0;
        ssa_op_iter at;
        use_operand_p use;
        FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
        mask |= mask_of (USE_FROM_PTR (use));
        if (gimple_assign_load_p (stmt))
          {
            int access = model.find_access (stmt, gimple_assign_rhs1 (stmt));
            if (access >= 0 && element_variable (access, model.home (stmt->bb)))
              mask = ~0u;
          }

        tree name = result_of (stmt);
        bool is_exit
            = model.loops[model.home (stmt->bb)].exit
              && model.loops[model.home (stmt->bb)].exit->src == stmt->bb;
        if (is_a<gcond *> (stmt) && mask && !is_exit)
          {
            basic_block join = model.join (stmt->bb);
            changed |= joins.insert (join).second;
            for (basic_block block : top.blocks)
              if (model.position (block) > model.position (stmt->bb)
                  && model.position (block) < model.position (join))
                changed |= divergent.insert (block).second;
          }
        if (name && TREE_CODE (name) == SSA_NAME && (mask & ~mask_of (name)))
          {
            masks[name] |= mask;
            changed = true;
          }
      };
      for (basic_block block : top.blocks)
        {
          for_each_phi (block, update);
          for_each_stmt (block, update);
        }
    }
}

/* The tile at ALONG and ACROSS: in step if it is whole, else one by one.  */
void
kernel::run_tile (const band_space &space, num along, num across,
                  const std::vector<unsigned> &tile)
{
  bool is_plane = space.loops.size () > 1;
  int width = plan.loops[space.loops[0]].jam,
      height = is_plane ? plan.loops[space.loops[1]].jam : 1;
  num rows = is_plane ? space.sizes[1] : num (1);
  auto move_to = [&] (num column, num row) {
    emit_assign (positions[space.loops[0]].iteration, column);
    if (is_plane)
      emit_assign (positions[space.loops[1]].iteration, row);
  };
  num last_column = along + num (WARP_SIZE * (width - 1));
  emit_if (
      less (last_column, space.sizes[0])
          & less (across + num (height - 1), rows),
      [&] {
        move_to (along, across);
        copies = tile;
        run_position (space);
        copies = { 0 };
      },
      [&] {
        emit_counted_loop (
            across, minimum (across + num (height), rows), 1, [&] (num row) {
              emit_counted_loop (
                  along, minimum (last_column + num (1), space.sizes[0]),
                  WARP_SIZE, [&] (num column) {
                    move_to (column, row);
                    run_position (space);
                  });
            });
      });
}

/* The lanes' loop lies along x, where a warp takes one stretch; the next loop
   along y; and all others along z.  */
void
kernel::spread_tiles (const band_space &space)
{
  bool is_plane = space.loops.size () > 1;
  int width = plan.loops[space.loops[0]].jam,
      height = is_plane ? plan.loops[space.loops[1]].jam : 1;
  positions[space.loops[0]].stride = WARP_SIZE;
  if (is_plane)
    positions[space.loops[1]].stride = 1, positions[space.loops[1]].shift = 4;
  std::vector<unsigned> tile;
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      tile.push_back (row << 4 | column);
  find_masks (space);

  /* Each iteration of the tile has accumulators of its own.  */
  std::vector<std::vector<partial>> others;
  for (size_t index = 1; index < tile.size (); index++)
    {
      copy = tile[index];
      others.push_back (begin_partials (space.head));
    }
  copy = 0;

  num thread = hold (team.block (0) * team.block_size (0) + team.thread (0));
  num lane = thread & num (WARP_SIZE - 1);
  auto run_row = [&] (num across) {
    emit_counted_loop (
        (thread - lane) * num (width) + lane, space.sizes[0],
        team.grid_size (0) * team.block_size (0) * num (width),
        [&] (num along) { run_tile (space, along, across, tile); });
  };
  auto run_plane = [&] {
    emit_counted_loop (
        (team.block (1) * team.block_size (1) + team.thread (1)) * num (height),
        space.sizes[1], team.grid_size (1) * team.block_size (1) * num (height),
        run_row);
  };
  if (!is_plane)
    run_row (0);
  else if (space.loops.size () == 2)
    run_plane ();
  else
    emit_counted_loop (team.block (2), space.total (2), team.grid_size (2),
                       [&] (num index) {
                         set_position (space, index, 2);
                         run_plane ();
                       });

  for (const std::vector<partial> &parts : others)
    for (size_t index = 0; index < parts.size (); index++)
      combine_into (space.parts[index], parts[index].variable, NULL_TREE);
}

/* Return HEAD's own count, and the band's.  */
std::pair<num, num>
kernel::spread (int head, const std::vector<partial> &parts)
{
  const band &shape = plan.loops[head].band;
  size_t tracked = 0;
  for (const partial &part : parts)
    tracked += part.stamp != NULL_TREE;
  band_space space = { head,
                       { shape.loops, shape.loops + shape.size },
                       {},
                       parts,
                       trackers.size () - tracked };
  if (!team.has_lanes ())
    std::sort (space.loops.rbegin (), space.loops.rend ());

  auto count_of = [&] (int loop) {
    if (head != plan.top)
      return hold (maximum (before (head, model.loops[loop].count), 0));
    return num (argument (host.band_count (job, loop)));
  };
  for (int loop : space.loops)
    {
      positions[loop]
          = { count_of (loop), new_variable (long_integer_type_node), NULL_TREE,
              0, 0 };
      /* An outer loop assigns its last values even if an inner one is empty. */
      num size = positions[loop].count;
      space.sizes.push_back (loop != head && tracked ? hold (maximum (size, 1))
                                                     : size);
    }

  if (!team.has_lanes ())
    spread_chunks (space);
  else if (plan.style == STYLE_TILED)
    spread_tiles (space);
  else
    spread_flat (space);
  std::pair<num, num> extent
      = { plan.loops[head].in_band ? num (positions[head].count)
                                   : count_of (head),
          space.total () };
  for (int loop : space.loops)
    positions.erase (loop);
  return extent;
}
