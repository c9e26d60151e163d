/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run a nest whose values pass through its iterations in order.

   A block claims the next tile, and runs only the loop's slice there, to learn
   what each iteration does to the values.  A scan then gives each iteration the
   values that it starts with, and it runs in full.  The last iteration, or the
   first that leaves the loop, is kept for the thread that ends the kernel.  */

#include "codegen/kernel/band-space.h"
#include "ir/operators.h"

/* The zeroed memory starts with these words.  A state follows: that before the
   kept iteration.  Then come the tiles' states.  */
enum
{
  NEXT_TILE = 0,
  KEPT_NUMBER = 128, /* From 1.  */
  KEPT_STATE = 136
};

struct kernel::ordered_nest
{
  const region_loop &loop;
  scanner scan;
  band_space space;
  scan_state incoming = {};
  tree memory = NULL_TREE;
  num last = 0, tiles = 0;

  tree
  slot (num index) const
  {
    return emit_value (offset_by (
        memory, num (KEPT_STATE) + (index + num (1)) * num (scan.bytes ())));
  }
};

bool
kernel::ends_iteration (edge along)
{
  if (plan.style != STYLE_ORDERED || runs_alone)
    return false;
  bool leaves = !model.encloses (plan.top, model.home (along->dest));
  if (has_left && leaves)
    emit_assign (has_left, num (scanner::LEAVES));
  return leaves || (has_left && model.is_dead_end (along->dest));
}

void
kernel::set_scans (const ordered_nest &nest, const scan_state &state)
{
  for (size_t place = 0; place < nest.loop.scans.size (); place++)
    {
      tree own = variable (nest.loop.scans[place].name);
      emit_assign (own, fold_convert (TREE_TYPE (own), state[place]));
    }
}

/* Run the iteration INDEX, with the scans at START.  */
void
kernel::run_from (ordered_nest &nest, num index, const scan_state &start)
{
  set_scans (nest, start);
  set_position (nest.space, index);
  run_position (nest.space);
}

/* The PHI of SCAN from which NAME is computed.  */
static tree
merge_behind (const carried &scan, tree name)
{
  ssa_op_iter at;
  tree operand;
  if (!is_a<gphi *> (SSA_NAME_DEF_STMT (name)))
    FOR_EACH_SSA_TREE_OPERAND (operand, SSA_NAME_DEF_STMT (name), at,
                               SSA_OP_USE)
      if (scan.web.count (operand))
        return merge_behind (scan, operand);
  return name;
}

/* What the iteration INDEX does to the scans.  */
scan_state
kernel::term_at (ordered_nest &nest, num index)
{
  const std::vector<carried> &scans = nest.loop.scans;
  scan_state start = nest.scan.empty ();
  has_left = emit_copy (num (0));
  num flags = emit_copy (num (0));

  /* Only a NaN can make a maximum forget that it started at infinity.  */
  std::vector<tree> unbeaten = start;
  for (size_t place = 0; place < scans.size (); place++)
    if (scans[place].nans == NAN_RESTARTS)
      unbeaten[place] = reduction_identity (
          scans[place].op == REDUCE_MAX ? REDUCE_MIN : REDUCE_MAX,
          TREE_TYPE (start[place]));
  if (unbeaten != start)
    run_from (nest, index, unbeaten);
  for (size_t place = 0; place < scans.size (); place++)
    if (scans[place].nans == NAN_RESTARTS)
      emit_assign (flags,
                   flags
                       | choose (fold_build2 (NE_EXPR, boolean_type_node,
                                              variable (scans[place].name),
                                              unbeaten[place]),
                                 scanner::replaces (place), num (0)));

  /* A value that replaces a scan brings a stamp with it.  */
  for (const carried &scan : scans)
    if (scan.is_reset)
      {
        tracker own = { {}, emit_copy (num (1)), {} };
        for (tree name : scan.web)
          if (is_a<gphi *> (SSA_NAME_DEF_STMT (name)))
            own.stamps[name] = emit_copy (num (0));
        for (tree name : scan.web)
          own.stamps[name] = own.stamps[merge_behind (scan, name)];
        trackers.push_back (own);
      }
  run_from (nest, index, start);
  std::vector<tree> values;
  auto tracked = trackers.begin ();
  for (size_t place = 0; place < scans.size (); place++)
    {
      values.push_back (variable (scans[place].name));
      if (scans[place].is_reset)
        emit_assign (flags,
                     flags
                         | choose ((tracked++)->stamps[scans[place].name],
                                   scanner::replaces (place), num (0)));
    }
  trackers.clear ();
  return nest.scan.make (values,
                         flags | num (std::exchange (has_left, NULL_TREE)));
}

/* Run the iteration INDEX, unless it is kept or one before it has left.  */
void
kernel::run_scanned (ordered_nest &nest, num index, const scan_state &before,
                     const scan_state &term)
{
  auto leaves = [&] (const scan_state &state) {
    return nest.loop.bound ? nest.scan.flags_of (state) & num (scanner::LEAVES)
                           : num (0);
  };
  emit_if (equal (leaves (before) | less (nest.last, index), 0), [&] {
    emit_if (
        leaves (term) | equal (index, nest.last),
        [&] {
          nest.scan.store (offset_by (nest.memory, KEPT_STATE), before);
          team.poke (emit_value (offset_by (nest.memory, KEPT_NUMBER)),
                     hold (index + num (1)));
        },
        [&] { run_from (nest, index, before); });
  });
}

/* A warp takes consecutive iterations in each round, and consecutive rounds. */
void
kernel::run_gpu_tile (ordered_nest &nest, num tile)
{
  const scanner &scan = nest.scan;
  const int warps = ORDERED_BLOCK / WARP_SIZE;
  bool is_chained = model.facts[plan.top].is_chained;
  num thread = team.thread (0), lane = thread & num (WARP_SIZE - 1);
  num first = hold (
      (tile * num (ORDERED_BLOCK) + thread - lane) * num (plan.rounds) + lane);
  std::vector<scan_state> terms, befores;
  for (int round = 0; round < plan.rounds; round++)
    terms.push_back (scan.empty ());
  /* Those past the end repeat one, so that no branch keeps the loads apart.  */
  emit_if (less (0, nest.last), [&] {
    for (int round = 0; round < plan.rounds; round++)
      scanner::assign (
          terms[round],
          term_at (nest, hold (minimum (first + num (round * WARP_SIZE),
                                        nest.last - num (1)))));
  });

  scan_state own = is_chained ? terms[0] : scan.empty ();
  for (int round = 0; round < plan.rounds && !is_chained; round++)
    {
      scan_state all = terms[round];
      befores.push_back (scan.combine (own, scan.scan_lanes (&all)));
      own = scan.combine (own, all);
    }
  tree table
      = shared (LEVELS_BLOCK, (HOST_WIDE_INT)scan.bytes ()
                                  * (is_chained ? ORDERED_BLOCK : warps));
  auto entry = [&] (num index) {
    return emit_value (offset_by (table, index * num (scan.bytes ())));
  };
  num own_entry = is_chained ? thread : thread / num (WARP_SIZE);
  emit_if (is_chained ? num (1) : equal (lane, 0),
           [&] { scan.store (entry (own_entry), own); });
  team.sync (LEVELS_BLOCK);

  if (is_chained)
    emit_if (equal (thread, 0), [&] {
      scan_state running = chain_start (nest, tile);
      emit_counted_loop (0, ORDERED_BLOCK, 1, [&] (num index) {
        scan_state term = scan.load (entry (index));
        scan.store (entry (index), running);
        scanner::assign (running, scan.combine (running, term));
      });
      scan.publish (nest.slot (tile), running);
    });
  else
    emit_if (less (thread, WARP_SIZE), [&] {
      scan_state all = scan.load (entry (thread & num (warps - 1)));
      scan_state in_tile = scan.scan_lanes (&all, warps);
      scan_state start = scan.combine (
          nest.incoming, scan.look_back (nest.slot (0), nest.tiles, tile, all));
      emit_if (less (thread, warps), [&] {
        scan.store (entry (thread), scan.combine (start, in_tile));
      });
    });
  team.sync (LEVELS_BLOCK);

  scan_state start = scan.load (entry (own_entry));
  for (int round = 0; round < plan.rounds; round++)
    run_scanned (nest, hold (first + num (round * WARP_SIZE)),
                 is_chained ? start : scan.combine (start, befores[round]),
                 terms[round]);
}

/* The state before TILE, where each tile waits for the one before.  */
scan_state
kernel::chain_start (ordered_nest &nest, num tile)
{
  scan_state start = nest.scan.combine (nest.incoming, nest.scan.empty ());
  emit_if (tile, [&] {
    scanner::assign (start, nest.scan.await (nest.slot (tile - num (1))));
  });
  return start;
}

void
kernel::run_cpu_tile (ordered_nest &nest, num tile)
{
  const scanner &scan = nest.scan;
  bool is_chained = model.facts[plan.top].is_chained;
  num first = hold (tile * num (plan.rounds)),
      end = hold (first + num (plan.rounds));
  scan_state start = is_chained ? chain_start (nest, tile) : scan.empty ();
  scan_state all = scan.combine (start, scan.empty ());
  emit_counted_loop (first, minimum (end, nest.last), 1, [&] (num index) {
    scanner::assign (all, scan.combine (all, term_at (nest, index)));
  });
  if (is_chained)
    scan.publish (nest.slot (tile), all);
  else
    start = scan.combine (
        nest.incoming, scan.look_back (nest.slot (0), nest.tiles, tile, all));

  emit_counted_loop (
      first, minimum (end, nest.last + num (1)), 1, [&] (num index) {
        scan_state term = scan.empty ();
        emit_if (nest.loop.bound ? less (index, nest.last) & scan.flags_of (all)
                                 : num (0),
                 [&] { scanner::assign (term, term_at (nest, index)); });
        run_scanned (nest, index, start, term);
        std::vector<tree> values;
        for (const carried &each : nest.loop.scans)
          values.push_back (variable (each.name));
        scanner::assign (start, scan.make (values, scan.flags_of (start)
                                                       | scan.flags_of (term)));
      });
}

/* Run the iteration that was kept, and go on from there.  */
void
kernel::finish_ordered (ordered_nest &nest, flow &piece)
{
  num index = hold (
      team.peek (emit_value (offset_by (nest.memory, KEPT_NUMBER))) - num (1));
  set_scans (nest, nest.scan.load (offset_by (nest.memory, KEPT_STATE)));
  num count = positions[plan.top].count;
  if (!nest.loop.bound)
    emit_if (less (0, nest.space.total ()), [&] {
      set_position (nest.space, index);
      run_position (nest.space);
    });
  positions.clear ();

  flow rest;
  rest.ends = piece.ends;
  copy_flow (rest, [&] {
    set_inductions (plan.top, starts[plan.top],
                    [&] { return nest.loop.bound ? index : count; });
    emit_assign (counter (plan.top), index);
    if (nest.loop.bound)
      go_to (rest, nest.loop.gcc->header);
    else
      leave_loop (rest, plan.top);
  });
}

void
kernel::run_ordered (flow &piece)
{
  const region_loop &loop = model.loops[plan.top];
  const band &shape = plan.loops[plan.top].band;
  const std::vector<partial> no_parts;
  ordered_nest nest = { loop,
                        scanner (team, loop),
                        { plan.top,
                          { shape.loops, shape.loops + shape.size },
                          {},
                          no_parts,
                          0,
                          {},
                          {},
                          argument (host.band_iterations (job)) } };
  emit_at (loop.location);
  declare_names (plan.top);
  starts[plan.top] = start_of (plan.top);
  copy_phis (entry_edge (loop));
  std::vector<tree> values;
  for (const carried &each : loop.scans)
    values.push_back (variable (each.name));
  nest.incoming = nest.scan.make (values, 0);
  for (int member : nest.space.loops)
    {
      positions[member] = {};
      positions[member].count = argument (host.band_count (job, member));
      positions[member].iteration = new_variable (long_integer_type_node);
      nest.space.sizes.emplace_back (positions[member].count);
    }
  std::vector<tree> given = from_host ("ordered", [&] () -> std::vector<tree> {
    num last = hold (
        maximum (host.band_iterations (job) - num (loop.bound ? 0 : 1), 0));
    num tiles = hold (
        last / num (plan.rounds * (team.has_lanes () ? ORDERED_BLOCK : 1))
        + num (1));
    return { last, tiles,
             host.zeroed_memory (job,
                                 num (KEPT_STATE)
                                     + (scanner::slots_for (tiles) + num (1))
                                           * num (nest.scan.bytes ())) };
  });
  nest.last = given[0], nest.tiles = given[1],
  nest.memory = as_global (given[2]);

  num tile = new_variable (long_integer_type_node);
  tree claimed = team.has_lanes () ? memory_at (long_integer_type_node,
                                                shared (LEVELS_BLOCK, 8))
                                   : tile.node;
  auto claim = [&] {
    emit_if (is_leader (LEVELS_BLOCK), [&] {
      emit_if (
          loop.bound
              ? team.peek (emit_value (offset_by (nest.memory, KEPT_NUMBER)))
              : num (0),
          [&] { emit_assign (unshare_expr (claimed), nest.tiles); },
          [&] {
            emit_assign (unshare_expr (claimed),
                         num (emit_call (builtin_decl_explicit (
                                             BUILT_IN_ATOMIC_FETCH_ADD_8),
                                         { offset_by (nest.memory, NEXT_TILE),
                                           num (1), num (MEMMODEL_RELAXED) })));
          });
    });
    team.sync (LEVELS_BLOCK);
    emit_assign (tile, unshare_expr (claimed));
    return less (tile, nest.tiles);
  };
  emit_while (claim, [&] {
    team.keep_rolled ();
    if (team.has_lanes ())
      run_gpu_tile (nest, tile);
    else
      run_cpu_tile (nest, tile);
  });
  combine_grid ({}, 0, [&] { finish_ordered (nest, piece); });
  emit_goto (piece.done);
}
