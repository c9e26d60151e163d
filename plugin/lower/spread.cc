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
  std::vector<unsigned> tile; /* The copies that run in step.  */

  num
  total () const
  {
    num product = 1;
    for (size_t place = 0; place < sizes.size (); place++)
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

/* Split INDEX among the loops; in a tiled kernel, it counts tiles.  */
void
kernel::set_position (const band_space &space, num index)
{
  for (size_t place = 0; place < space.loops.size (); place++)
    {
      int loop = space.loops[place];
      num size = plan.style == STYLE_TILED
                     ? num (argument (host.tile_count (job, loop)))
                     : space.sizes[place];
      num rest = 0;
      if (place + 1 == space.loops.size ())
        size = 0;
      else if (space.head == plan.top && team.has_lanes ()
               && !CONSTANT_CLASS_P (size.node))
        {
          std::vector<tree> magic
              = from_host ("reciprocal" + std::to_string (loop), [&] {
                  return reciprocal (host.tile_count (job, loop));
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

/* Run BODY with the masks and the accumulators of SPACE's tile in place.  */
void
kernel::with_copies (band_space &space, const std::function<void ()> &body)
{
  space.tile = { 0 };
  for (size_t place = 0; place < space.loops.size (); place++)
    {
      positions[space.loops[place]].shift = 4 * (unsigned)place;
      for (unsigned base : std::vector<unsigned> (space.tile))
        for (int step = 1; step < plan.loops[space.loops[place]].jam; step++)
          space.tile.push_back (base | step << 4 * place);
    }
  find_masks (space);
  std::vector<std::vector<partial>> others;
  for (size_t index = 1; index < space.tile.size (); index++)
    {
      copy = space.tile[index];
      others.push_back (begin_partials (space.head));
    }
  copy = 0;
  body ();
  for (const std::vector<partial> &parts : others)
    for (size_t index = 0; index < parts.size (); index++)
      combine_into (space.parts[index], parts[index].variable, NULL_TREE);
  masks.clear ();
}

void
kernel::run_in_step (const band_space &space)
{
  copies = space.tile;
  run_position (space);
  copies = { 0 };
}

void
kernel::spread_flat (band_space &space)
{
  unsigned levels = plan.loops[space.head].band.levels;
  num first = emit_copy (team.rank (levels)),
      stride = hold (team.count (levels));
  int jam = trackers.empty () && stand_ins.empty ()
                ? plan.loops[space.loops[0]].jam
                : 1;
  if (jam > 1)
    with_copies (space, [&] {
      positions[space.head].stride = stride;
      emit_while (
          [&] { return less (first + stride * num (jam - 1), space.total ()); },
          [&] {
            set_position (space, first);
            run_in_step (space);
            emit_assign (first, first + stride * num (jam));
          });
    });
  emit_counted_loop (first, space.total (), stride, [&] (num index) {
    set_position (space, index);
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
                set_position (space, index);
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
        if (has_effect (stmt))
          mask = ~0u;
        else if (gimple_assign_load_p (stmt))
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
  if (planned.jam == 1)
    return emit_if (less (corner[place], space.sizes[place]),
                    [&] { run_tile (space, corner, place); });
  num end = minimum (corner[place] + num (planned.jam * planned.jam_stride),
                     space.sizes[place]);
  emit_counted_loop (
      corner[place], end, planned.jam_stride, [&] (num iteration) {
        emit_assign (positions[space.loops[place]].iteration, iteration);
        run_tile (space, corner, place);
      });
}

/* Whether the current copy is an iteration of this thread's own.  */
num
kernel::is_present ()
{
  num holds = 1;
  for (auto &each : positions)
    if (each.second.repeats)
      holds = holds & less (each.second.repeats, each.second.steps (copy) + 1);
  return holds;
}

/* Move a tile that juts out back inside the space.  The iterations that it then
   repeats run too, but store nothing.  */
void
kernel::run_moved_tile (const band_space &space, const std::vector<num> &corner)
{
  num is_inside = 1;
  for (size_t place = 0; place < corner.size (); place++)
    {
      const loop_plan &planned = plan.loops[space.loops[place]];
      position &along = positions[space.loops[place]];
      num excess = corner[place]
                   + num ((planned.jam - 1) * planned.jam_stride + 1)
                   - space.sizes[place];
      is_inside = is_inside & less (corner[place], space.sizes[place]);
      if (planned.jam == 1)
        continue;
      along.repeats
          = hold (divide_up (maximum (excess, 0), planned.jam_stride));
      emit_assign (along.iteration,
                   corner[place]
                       - num (along.repeats) * num (planned.jam_stride));
    }
  emit_if (is_inside, [&] { run_in_step (space); });
}

/* Each block takes a tile of threads, and each thread a tile of iterations: in
   step if it is whole, else one by one.  */
void
kernel::spread_tiles (band_space &space)
{
  num tiles = 1;
  for (int loop : space.loops)
    {
      tiles = tiles * num (argument (host.tile_count (job, loop)));
      positions[loop].stride = num (plan.loops[loop].jam_stride);
    }
  auto run_block = [&] (num index) {
    set_position (space, index);
    std::vector<num> corner;
    num is_whole = 1;
    for (size_t place = 0; place < space.loops.size (); place++)
      {
        const loop_plan &planned = plan.loops[space.loops[place]];
        tree iteration = positions[space.loops[place]].iteration;
        num thread = planned.threads > 1 ? team.thread ((int)place) : num (0);
        corner.push_back (
            hold (num (iteration) * num (planned.threads * planned.jam)
                  + thread * num (planned.jam_stride == 1 ? planned.jam : 1)));
        emit_assign (iteration, corner.back ());
        if (planned.threads * planned.jam > 1)
          is_whole = is_whole
                     & less (corner.back ()
                                 + num ((planned.jam - 1) * planned.jam_stride),
                             space.sizes[place]);
      }
    if (plan.moves_tiles)
      return run_moved_tile (space, corner);
    emit_if (
        is_whole, [&] { run_in_step (space); },
        [&] {
          if (space.tile.size () > 1)
            run_tile (space, corner, corner.size ());
        });
  };
  with_copies (space, [&] {
    /* Only a kernel that gathers results has fewer blocks than tiles.  */
    if (space.parts.empty () && stand_ins.empty ())
      run_block (team.block ());
    else
      emit_counted_loop (team.block (), tiles, team.grid_size (), run_block);
  });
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
                       trackers.size () - tracked,
                       {} };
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
          = { count_of (loop), new_variable (long_integer_type_node),
              NULL_TREE,       0,
              NULL_TREE,       NULL_TREE };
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
