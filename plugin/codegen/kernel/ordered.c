/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The tiles of an ordered nest, on a GPU and on the CPU.  */

#include "codegen/kernel/ordered.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/scanner.h"
#include "codegen/kernel/stamps.h"
#include "codegen/kernel/storage.h"

/* The zeroed memory starts with these words.  A state follows: that before the
   kept iteration.  Then come the tiles' states.  */
enum
{
  NEXT_TILE = 0,
  KEPT_NUMBER = 128, /* From 1.  */
  KEPT_STATE = 136
};

struct ordered
{
  struct kernel *kernel;
  struct band_run *run;
  const struct code_loop *loop;
  struct scanner scan;
  bool is_chained;
  int rounds;
  scan_state incoming;
  tree memory, last, tiles;
  /* While only the slice is copied: whether it has left early.  */
  tree has_left;
};

/* A GPU's tile.  With several rounds its states wait in shared memory, not in
   registers.  */
struct gpu_tile
{
  tree corner;
  struct state_table table;
  scan_state own, before, start;
  tree leaving; /* A bit for each round.  */
};

bool
ordered_skips (const struct kernel *kernel, const struct statement *stmt)
{
  return kernel->ordered && kernel->ordered->has_left
         && !is_in_slice (kernel->source, kernel->plan->top, stmt);
}

bool
ordered_ends_iteration (struct kernel *kernel, edge along)
{
  if (!kernel->ordered || kernel->runs_alone)
    return false;
  const struct block *next = edge_to (kernel->source, along);
  tree has_left = kernel->ordered->has_left;
  bool leaves = !is_in_nest (kernel, next->loop);
  if (has_left && leaves)
    emit_assign (has_left, num (FLAG_LEAVES));
  return leaves || (has_left && !next->join);
}

static tree
leaves_in (const struct ordered *nest, scan_state state)
{
  return nest->loop->bound
             ? bit_and (state_flags (&nest->scan, state), FLAG_LEAVES)
             : num (0);
}

static tree
tile_slot (const struct ordered *nest, tree tile)
{
  tree bytes = times (plus (tile, 1), state_bytes (&nest->scan));
  return emit_value (offset_by (nest->memory, plus (KEPT_STATE, bytes)));
}

static struct tile_states
all_tiles (const struct ordered *nest)
{
  return (struct tile_states){ tile_slot (nest, num (0)), nest->tiles };
}

static void
set_scans (const struct ordered *nest, scan_state state)
{
  for (int place = 0; place < nest->scan.count; place++)
    {
      tree own = variable (nest->kernel, nest->scan.scans[place].name);
      emit_assign (own, converted (type_of (own), state[place]));
    }
}

/* The state that has the scans' variables as they are now, and FLAGS.  */
static scan_state
present_state (const struct ordered *nest, tree flags)
{
  value_list values = { 0 };
  FOR_EACH_AT (each, nest->loop->scans)
    PUSH (values, variable (nest->kernel, each->name));
  return state_make (&nest->scan, values.at, flags);
}

/* Run the iteration INDEX, with the scans at START.  */
static void
run_from (const struct ordered *nest, tree index, scan_state start)
{
  set_scans (nest, start);
  band_run_at (nest->run, index);
}

/* The PHI of SCAN from which NAME is computed.  */
static tree
merge_behind (const struct source *source, const struct carried_value *scan,
              tree name)
{
  const struct statement *stmt = statement_defining (source, name);
  if (stmt->kind != IS_PHI)
    FOR_EACH (operand, stmt->uses)
      if (place_of (scan->web, operand) >= 0)
        return merge_behind (source, scan, operand);
  return name;
}

/* A value that replaces SCAN brings a stamp with it.  */
static void
track_resets (struct kernel *kernel, const struct carried_value *scan)
{
  int number = stamps_count (kernel);
  stamps_begin (kernel, scan, 1);
  FOR_EACH (name, scan->web)
    if (statement_defining (kernel->source, name)->kind == IS_PHI)
      *stamp_of (kernel, number, name) = emit_copy (num (0));
  FOR_EACH (name, scan->web)
    *stamp_of (kernel, number, name)
        = *stamp_of (kernel, number, merge_behind (kernel->source, scan, name));
}

static void
note_replaced (tree flags, int place, tree test)
{
  emit_assign (flags, bit_or (flags, choose (test, flag_replaces (place), 0)));
}

/* Only a NaN can make a maximum forget that it started at infinity.  Add to
   FLAGS where the iteration INDEX does that.  */
static void
find_restarts (const struct ordered *nest, tree index, scan_state start,
               tree flags)
{
  const struct carried_value *scans = nest->scan.scans;
  tree *unbeaten = NEW (tree, nest->scan.count);
  bool any = false;
  for (int place = 0; place < nest->scan.count; place++)
    {
      struct reducer by = scans[place].by;
      any |= by.restarts_at_nan;
      unbeaten[place] = by.restarts_at_nan ? reduction_identity (
                            by.op == REDUCE_MAX ? REDUCE_MIN : REDUCE_MAX,
                            type_of (start[place]))
                                           : start[place];
    }
  if (any)
    run_from (nest, index, unbeaten);
  for (int place = 0; place < nest->scan.count; place++)
    if (scans[place].by.restarts_at_nan)
      note_replaced (flags, place,
                     compare (OP_NE, variable (nest->kernel, scans[place].name),
                              unbeaten[place]));
}

/* What the iteration INDEX does to the scans.  */
static scan_state
term_at (struct ordered *nest, tree index)
{
  struct kernel *kernel = nest->kernel;
  scan_state start = state_empty (&nest->scan);
  tree has_left = nest->has_left = emit_copy (num (0));
  tree flags = emit_copy (num (0));
  find_restarts (nest, index, start, flags);
  FOR_EACH_AT (scan, nest->loop->scans)
    if (scan->is_reset)
      track_resets (kernel, scan);
  run_from (nest, index, start);
  for (int place = 0, tracked = 0; place < nest->scan.count; place++)
    if (nest->scan.scans[place].is_reset)
      note_replaced (
          flags, place,
          *stamp_of (kernel, tracked++, nest->scan.scans[place].name));
  stamps_end (kernel, 0);
  nest->has_left = NULL;
  return present_state (nest, bit_or (flags, has_left));
}

/* Run the iteration INDEX, unless it is kept or one before it has left.  It
   LEAVES itself, or not; and IS_INSIDE if it is known to precede the last.  */
static void
run_scanned (const struct ordered *nest, tree index, scan_state before,
             tree leaves, bool is_inside)
{
  tree is_past = is_inside ? num (0) : less (nest->last, index);
  EMIT_IF (equal (bit_or (leaves_in (nest, before), is_past), 0))
    {
      EMIT_IF (bit_or (leaves, is_inside ? num (0) : equal (index, nest->last)))
        {
          state_store (&nest->scan, offset_by (nest->memory, KEPT_STATE),
                       before);
          team_poke (nest->scan.team, offset_by (nest->memory, KEPT_NUMBER),
                     plus (index, 1));
        }
      else
        run_from (nest, index, before);
    }
}

static struct state_table
new_table (const struct ordered *nest, int size)
{
  int bytes = size * state_packed_bytes (&nest->scan);
  return (struct state_table){ shared_slot (nest->kernel, LEVELS_BLOCK, bytes),
                               size };
}

/* Turn the terms in TABLE into the states from their warp's start, and return
   the whole warp's.  Each thread takes ROUNDS in a row, with no shuffle.  */
static scan_state
scan_table (const struct scanner *scan, struct state_table table, tree thread,
            int rounds)
{
  scan_state befores[rounds], own = state_empty (scan);
  for (int round = 0; round < rounds; round++)
    {
      befores[round] = own;
      scan_state term
          = table_read (scan, table, plus (times (thread, rounds), round));
      own = round ? state_combine (scan, own, term) : term;
    }
  scan_state start = scan_lanes (scan, &own, WARP_SIZE);
  for (int round = 0; round < rounds; round++)
    table_write (scan, table, plus (times (thread, rounds), round),
                 round ? state_combine (scan, start, befores[round]) : start);
  return own;
}

/* The state before this thread's warp in TILE, given the warp's OWN.  */
static scan_state
warp_start (const struct ordered *nest, tree tile, scan_state own)
{
  /* The table has each warp's own state, that before it in the tile, and what
     it finds.  */
  enum
  {
    WARPS = ORDERED_BLOCK / WARP_SIZE,
    BEFORE = WARPS,
    FOUND = 2 * WARPS
  };
  const struct scanner *scan = &nest->scan;
  tree thread = thread_index (scan->team, 0);
  tree lane = lane_of (thread), warp = divided (thread, WARP_SIZE);
  struct state_table table = new_table (nest, WARP_SIZE);
  EMIT_IF (equal (lane, 0))
    table_write (scan, table, warp, own);
  team_sync (scan->team, LEVELS_BLOCK);
  EMIT_IF (less (warp, LOOKING_WARPS))
    {
      scan_state all = table_read (scan, table, bit_and (lane, WARPS - 1));
      scan_state in_tile = scan_lanes (scan, &all, WARPS);
      EMIT_IF (less (thread, WARPS))
        table_write (scan, table, plus (BEFORE, thread), in_tile);
      scan_state found
          = look_back (scan, all_tiles (nest), tile, all, warp, LOOKING_WARPS);
      EMIT_IF (equal (lane, 0))
        table_write (scan, table, plus (FOUND, warp), found);
    }
  team_sync (scan->team, LEVELS_BLOCK);
  scan_state start = nest->incoming;
  for (int share = LOOKING_WARPS; share--;)
    start = state_combine (scan, start,
                           table_read (scan, table, num (FOUND + share)));
  return state_combine (scan, start,
                        table_read (scan, table, plus (BEFORE, warp)));
}

/* The state before TILE, where each tile waits for the one before.  */
static scan_state
chain_start (const struct ordered *nest, tree tile)
{
  const struct scanner *scan = &nest->scan;
  scan_state start = state_combine (scan, nest->incoming, state_empty (scan));
  EMIT_IF (tile)
    state_assign (scan, start,
                  state_await (scan, tile_slot (nest, minus (tile, 1))));
  return start;
}

/* In a chained loop, the state before this thread's TERM in TILE.  */
static scan_state
chained_thread_start (const struct ordered *nest, tree tile, scan_state term)
{
  const struct scanner *scan = &nest->scan;
  struct state_table table = new_table (nest, ORDERED_BLOCK);
  tree thread = thread_index (scan->team, 0);
  table_write (scan, table, thread, term);
  team_sync (scan->team, LEVELS_BLOCK);
  EMIT_IF (equal (thread, 0))
    {
      scan_state running = chain_start (nest, tile);
      EMIT_FOR (index, 0, ORDERED_BLOCK, 1)
        {
          scan_state next = table_read (scan, table, index);
          table_write (scan, table, index, running);
          state_assign (scan, running, state_combine (scan, running, next));
        }
      state_publish (scan, tile_slot (nest, tile), running);
    }
  team_sync (scan->team, LEVELS_BLOCK);
  return table_read (scan, table, thread);
}

/* These two deal with the iteration at PLACE in TILE, in its ROUND.  It
   IS_INSIDE if it is known to precede the last.  */
static void
find_term (struct ordered *nest, const struct gpu_tile *tile, tree round,
           tree place, bool is_inside)
{
  const struct scanner *scan = &nest->scan;
  scan_state term = state_empty (scan);
  tree index = hold (plus (tile->corner, place));
  EMIT_IF (is_inside ? num (1) : less (index, nest->last))
    state_assign (scan, term, term_at (nest, index));
  emit_assign (
      tile->leaving,
      bit_or (tile->leaving, shift_left (leaves_in (nest, term), round)));
  if (nest->rounds > 1)
    table_write (scan, tile->table, place, term);
  else
    state_assign (scan, tile->own, term);
}

static void
run_in_full (struct ordered *nest, const struct gpu_tile *tile, tree round,
             tree place, bool is_inside)
{
  const struct scanner *scan = &nest->scan;
  scan_state before = tile->start;
  if (!nest->is_chained)
    before = state_combine (scan, before,
                            nest->rounds > 1
                                ? table_read (scan, tile->table, place)
                                : tile->before);
  tree leaves = nest->loop->bound
                    ? bit_and (shift_right (tile->leaving, round), 1)
                    : num (0);
  run_scanned (nest, hold (plus (tile->corner, place)), before, leaves,
               is_inside);
}

/* A warp takes consecutive iterations in each round, and consecutive rounds.
   Only the last tile needs tests, and it need not be fast.  */
static void
for_each_round (struct ordered *nest, const struct gpu_tile *tile,
                void (*run) (struct ordered *, const struct gpu_tile *, tree,
                             tree, bool))
{
  struct team *team = nest->scan.team;
  int rounds = nest->rounds;
  /* Or else each round's addresses would take registers for good.  */
  tree thread = team_fresh (team, thread_index (team, 0)),
       lane = lane_of (thread);
  tree first = hold (plus (times (minus (thread, lane), rounds), lane));
  if (rounds == 1)
    return run (nest, tile, num (0), hold (first), false);
  EMIT_IF (less (nest->last, plus (tile->corner, rounds * ORDERED_BLOCK)))
    {
      EMIT_FOR (round, 0, team_fresh (team, num (rounds)), 1)
        {
          team_keep_rolled (team);
          run (nest, tile, round, hold (plus (first, times (round, WARP_SIZE))),
               false);
        }
    }
  else
    for (int round = 0; round < rounds; round++)
      run (nest, tile, num (round), hold (plus (first, round * WARP_SIZE)),
           true);
}

static void
run_gpu_tile (struct ordered *nest, tree number)
{
  const struct scanner *scan = &nest->scan;
  int size = nest->rounds * ORDERED_BLOCK;
  struct gpu_tile tile = { .corner = hold (times (number, size)) };
  if (nest->rounds > 1)
    tile.table = new_table (nest, size);
  tile.own = state_empty (scan);
  tile.before = state_empty (scan);
  tile.leaving = emit_copy (num (0));
  for_each_round (nest, &tile, find_term);
  if (nest->rounds > 1)
    {
      team_sync (scan->team, LEVELS_BLOCK);
      tree thread = team_fresh (scan->team, thread_index (scan->team, 0));
      tile.own = scan_table (scan, tile.table, thread, nest->rounds);
    }
  else if (!nest->is_chained)
    tile.before = scan_lanes (scan, &tile.own, WARP_SIZE);
  tile.start = nest->is_chained ? chained_thread_start (nest, number, tile.own)
                                : warp_start (nest, number, tile.own);
  for_each_round (nest, &tile, run_in_full);
}

static void
run_cpu_tile (struct ordered *nest, tree tile)
{
  const struct scanner *scan = &nest->scan;
  tree first = hold (times (tile, nest->rounds));
  tree end = hold (plus (first, nest->rounds));
  scan_state start
      = nest->is_chained ? chain_start (nest, tile) : state_empty (scan);
  scan_state all = state_combine (scan, start, state_empty (scan));
  EMIT_FOR (index, first, minimum (end, nest->last), 1)
    state_assign (scan, all, state_combine (scan, all, term_at (nest, index)));
  if (nest->is_chained)
    state_publish (scan, tile_slot (nest, tile), all);
  else
    start = state_combine (
        scan, nest->incoming,
        look_back (scan, all_tiles (nest), tile, all, num (0), 1));

  EMIT_FOR (index, first, minimum (end, plus (nest->last, 1)), 1)
    {
      scan_state term = state_empty (scan);
      if (nest->loop->bound)
        EMIT_IF (bit_and (less (index, nest->last), state_flags (scan, all)))
          state_assign (scan, term, term_at (nest, index));
      run_scanned (nest, index, start, leaves_in (nest, term), false);
      tree flags = bit_or (state_flags (scan, start), state_flags (scan, term));
      state_assign (scan, start, present_state (nest, flags));
    }
}

static tree
kept_number (const struct ordered *nest)
{
  return team_peek (nest->scan.team, offset_by (nest->memory, KEPT_NUMBER));
}

/* Run the iteration that was kept, and go on from there.  */
static void
finish (const struct ordered *nest, const struct flow *piece)
{
  struct band_run *run = nest->run;
  tree index = hold (minus (kept_number (nest), 1));
  set_scans (nest,
             state_load (&nest->scan, offset_by (nest->memory, KEPT_STATE)));
  if (!nest->loop->bound)
    EMIT_IF (less (0, run->total))
      band_run_at (run, index);
  band_close (run);

  struct flow rest = flow_begin (piece->copier);
  rest.ends = piece->ends;
  set_inductions (rest.copier, run->head, run->start,
                  nest->loop->bound ? index : run->head_count);
  emit_assign (counter_of (rest.copier, run->head), index);
  if (nest->loop->bound)
    flow_go_to (&rest, nest->loop->header);
  else
    leave_loop (&rest, run->head);
  flow_end (&rest);
}

/* The launcher's last iteration, number of tiles and zeroed memory.  */
static const tree *
host_sizes (const struct ordered *nest)
{
  struct launch *job = nest->kernel->job;
  tree *sizes = host_values (job, __func__, 0);
  if (*sizes)
    return sizes;
  ON_HOST (job);
  int tile = nest->rounds * (nest->scan.team->has_lanes ? ORDERED_BLOCK : 1);
  sizes[0] = hold (maximum (minus (band_total (job), !nest->loop->bound), 0));
  sizes[1] = hold (plus (divided (sizes[0], tile), 1));
  tree states
      = times (plus (slots_for_tiles (sizes[1]), 1), state_bytes (&nest->scan));
  sizes[2] = job->zeroed
      = emit_runtime ("accplug_zeroed_scratch", ADDRESS_TYPE,
                      VALUES (job->host->frame, plus (KEPT_STATE, states)));
  return sizes;
}

/* Set TILE to the block's next, through CLAIMED; return whether there is one.
 */
static tree
claim (const struct ordered *nest, tree tile, tree claimed)
{
  EMIT_IF (is_leader (nest->scan.team, LEVELS_BLOCK))
    {
      EMIT_IF (nest->loop->bound ? kept_number (nest) : num (0))
        emit_assign (claimed, nest->tiles);
      else
        emit_assign (claimed,
                     take_ticket (offset_by (nest->memory, NEXT_TILE), 8));
    }
  team_sync (nest->scan.team, LEVELS_BLOCK);
  emit_assign (tile, claimed);
  return less (tile, nest->tiles);
}

void
ordered_run (struct flow *piece, struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  struct team *team = kernel->team;
  const struct code_loop *loop = &kernel->source->loops[run->head];
  struct ordered *nest = STATE (kernel, ordered);
  *nest = (struct ordered){ .kernel = kernel,
                            .run = run,
                            .loop = loop,
                            .scan = scanner_new (team, loop),
                            .is_chained
                            = kernel->source->facts[run->head].is_chained,
                            .rounds = kernel->plan->rounds };
  argument (kernel, band_total (kernel->job));
  declare_names (kernel->copier, run->head);
  run->start = loop_start (kernel->copier, run->head);
  copy_phis (kernel->copier, loop->entry);
  nest->incoming = present_state (nest, num (0));
  band_open (run);
  tree sizes[MEMO_VALUES];
  arguments (kernel, host_sizes (nest), sizes);
  nest->last = num (sizes[0]);
  nest->tiles = num (sizes[1]);
  nest->memory = as_global (kernel, sizes[2], -1);

  tree tile = new_variable (LONG_TYPE), claimed = tile;
  if (team->has_lanes)
    claimed = memory_at (LONG_TYPE, shared_slot (kernel, LEVELS_BLOCK, 8));
  EMIT_WHILE (claim (nest, tile, claimed))
    {
      team_keep_rolled (team);
      (team->has_lanes ? run_gpu_tile : run_cpu_tile) (nest, tile);
    }
  AFTER_GRID (kernel, run->parts, 0)
    finish (nest, piece);
  emit_goto (piece->done);
}
