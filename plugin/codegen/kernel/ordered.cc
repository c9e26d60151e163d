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

/* This many warps wait for the earlier tiles, each for one level of them.  */
static const int LOOKING_WARPS = 4;

struct kernel::ordered_nest
{
  const region_loop &loop;
  scanner scan;
  band_space space;
  scan_state incoming = {};
  tree memory = NULL_TREE;
  num last = 0, tiles = 0;

  num
  leaves (const scan_state &state) const
  {
    return loop.bound ? scan.flags_of (state) & num (scanner::LEAVES) : num (0);
  }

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

/* Run the iteration INDEX, unless it is kept or one before it has left.  It
   LEAVES itself, or not; and IS_INSIDE if it is known to precede the last.  */
void
kernel::run_scanned (ordered_nest &nest, num index, const scan_state &before,
                     num leaves, bool is_inside)
{
  num is_past = is_inside ? num (0) : less (nest.last, index);
  emit_if (equal (nest.leaves (before) | is_past, 0), [&] {
    emit_if (
        leaves | (is_inside ? num (0) : equal (index, nest.last)),
        [&] {
          nest.scan.store (offset_by (nest.memory, KEPT_STATE), before);
          team.poke (emit_value (offset_by (nest.memory, KEPT_NUMBER)),
                     hold (index + num (1)));
        },
        [&] { run_from (nest, index, before); });
  });
}

/* Turn the terms in TABLE into the states from their warp's start, and return
   the whole warp's.  Each thread takes ROUNDS in a row, which needs no shuffle.
 */
static scan_state
scan_table (const scanner &scan, const state_table &table, num thread,
            int rounds)
{
  std::vector<scan_state> befores;
  scan_state own = scan.empty ();
  for (int round = 0; round < rounds; round++)
    {
      befores.push_back (own);
      scan_state term = scan.read (table, thread * num (rounds) + num (round));
      own = round ? scan.combine (own, term) : term;
    }
  scan_state start = scan.scan_lanes (&own);
  for (int round = 0; round < rounds; round++)
    scan.write (table, thread * num (rounds) + num (round),
                round ? scan.combine (start, befores[round]) : start);
  return own;
}

/* The state before this thread's warp in TILE, given the warp's OWN.  */
scan_state
kernel::warp_start (ordered_nest &nest, num tile, const scan_state &own)
{
  const scanner &scan = nest.scan;
  const int warps = ORDERED_BLOCK / WARP_SIZE;
  num thread = team.thread (0), lane = thread & num (WARP_SIZE - 1),
      warp = thread / num (WARP_SIZE);
  /* Each warp's own state, that before it in the tile, and what it finds.  */
  enum
  {
    OWN = 0,
    BEFORE = warps,
    FOUND = 2 * warps
  };
  state_table table
      = { shared (LEVELS_BLOCK, WARP_SIZE * scan.packed_bytes ()), WARP_SIZE };
  emit_if (equal (lane, 0), [&] { scan.write (table, num (OWN) + warp, own); });
  team.sync (LEVELS_BLOCK);
  emit_if (less (warp, LOOKING_WARPS), [&] {
    scan_state all = scan.read (table, num (OWN) + (lane & num (warps - 1)));
    scan_state in_tile = scan.scan_lanes (&all, warps);
    emit_if (less (thread, warps),
             [&] { scan.write (table, num (BEFORE) + thread, in_tile); });
    scan_state found = scan.look_back (nest.slot (0), nest.tiles, tile, all,
                                       warp, LOOKING_WARPS);
    emit_if (equal (lane, 0),
             [&] { scan.write (table, num (FOUND) + warp, found); });
  });
  team.sync (LEVELS_BLOCK);
  scan_state start = nest.incoming;
  for (int share = LOOKING_WARPS; share--;)
    start = scan.combine (start, scan.read (table, FOUND + share));
  return scan.combine (start, scan.read (table, num (BEFORE) + warp));
}

/* In a chained loop, the state before this thread's TERM in TILE.  */
scan_state
kernel::chained_thread_start (ordered_nest &nest, num tile,
                              const scan_state &term)
{
  const scanner &scan = nest.scan;
  state_table table
      = { shared (LEVELS_BLOCK, ORDERED_BLOCK * scan.packed_bytes ()),
          ORDERED_BLOCK };
  scan.write (table, team.thread (0), term);
  team.sync (LEVELS_BLOCK);
  emit_if (equal (team.thread (0), 0), [&] {
    scan_state running = chain_start (nest, tile);
    emit_counted_loop (0, ORDERED_BLOCK, 1, [&] (num index) {
      scan_state next = scan.read (table, index);
      scan.write (table, index, running);
      scanner::assign (running, scan.combine (running, next));
    });
    scan.publish (nest.slot (tile), running);
  });
  team.sync (LEVELS_BLOCK);
  return scan.read (table, team.thread (0));
}

/* A warp takes consecutive iterations in each round, and consecutive rounds.
   With several rounds the states wait in shared memory, not in registers.  */
void
kernel::run_gpu_tile (ordered_nest &nest, num tile)
{
  const scanner &scan = nest.scan;
  const int rounds = plan.rounds, size = rounds * ORDERED_BLOCK;
  bool is_chained = model.facts[plan.top].is_chained;
  num corner = hold (tile * num (size));
  /* Only the last tile needs tests, and it need not be fast.  */
  auto for_each_round = [&] (const std::function<void (num, num, bool)> &run) {
    /* Or else each round's addresses would take registers for good.  */
    num thread = team.fresh (team.thread (0)),
        lane = thread & num (WARP_SIZE - 1);
    num first = hold ((thread - lane) * num (rounds) + lane);
    auto at = [&] (num round, bool is_inside) {
      run (round, hold (first + round * num (WARP_SIZE)), is_inside);
    };
    if (rounds == 1)
      return at (0, false);
    emit_if (
        less (nest.last, corner + num (size)),
        [&] {
          emit_counted_loop (0, team.fresh (rounds), 1, [&] (num round) {
            team.keep_rolled ();
            at (round, false);
          });
        },
        [&] {
          for (int round = 0; round < rounds; round++)
            at (round, true);
        });
  };

  state_table table
      = { rounds > 1 ? shared (LEVELS_BLOCK, size * scan.packed_bytes ())
                     : NULL_TREE,
          size };
  scan_state own = scan.empty (), before = scan.empty ();
  num leaving = emit_copy (num (0)); /* A bit for each round.  */
  for_each_round ([&] (num round, num place, bool is_inside) {
    scan_state term = scan.empty ();
    num index = hold (corner + place);
    emit_if (is_inside ? num (1) : less (index, nest.last),
             [&] { scanner::assign (term, term_at (nest, index)); });
    emit_assign (leaving, leaving | nest.leaves (term) << round);
    if (rounds > 1)
      scan.write (table, place, term);
    else
      scanner::assign (own, term);
  });

  if (rounds > 1)
    {
      team.sync (LEVELS_BLOCK);
      own = scan_table (scan, table, team.fresh (team.thread (0)), rounds);
    }
  else if (!is_chained)
    before = scan.scan_lanes (&own);
  scan_state start = is_chained ? chained_thread_start (nest, tile, own)
                                : warp_start (nest, tile, own);

  for_each_round ([&] (num round, num place, bool is_inside) {
    run_scanned (
        nest, hold (corner + place),
        is_chained ? start
                   : scan.combine (start, rounds > 1 ? scan.read (table, place)
                                                     : before),
        nest.loop.bound ? leaving >> round & num (1) : num (0), is_inside);
  });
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
        run_scanned (nest, index, start, nest.leaves (term), false);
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
