/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scan the states that an ordered loop carries: in a warp, and from tile to
   tile.  The grouping depends on nothing but positions, so results repeat.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_SCANNER_H
#define ACCPLUG_CODEGEN_KERNEL_SCANNER_H

#include "codegen/kernel/threads.h"
#include "codegen/source.h"

/* Among a state's flags: one of its iterations leaves the loop.  */
enum
{
  FLAG_LEAVES = 1
};

struct scanner
{
  struct team *team;
  const struct carried_value *scans;
  int count;
  value_list types; /* Of a state's variables.  */
};

/* What some consecutive iterations do: a variable for each scan, and last, if
   any is needed, one of flags.  */
typedef const tree *scan_state;

/* Room for SIZE states, a multiple of 16, with an array for each variable.  */
struct state_table
{
  tree start;
  int size;
};

/* The states of TILES tiles, in zeroed memory at SLOTS.  */
struct tile_states
{
  tree slots, tiles;
};

struct scanner scanner_new (struct team *team, const struct code_loop *loop);

/* The flag that the iterations replace the scan INDEX.  */
tree flag_replaces (int index);
tree state_flags (const struct scanner *scan, scan_state state);
/* A state of VALUES, one for each scan.  */
scan_state state_make (const struct scanner *scan, const tree *values,
                       tree flags);
scan_state state_empty (const struct scanner *scan);
scan_state state_combine (const struct scanner *scan, scan_state earlier,
                          scan_state later);
void state_assign (const struct scanner *scan, scan_state target,
                   scan_state source);

/* The bytes that a state takes in memory.  */
int state_bytes (const struct scanner *scan);
void state_store (const struct scanner *scan, tree place, scan_state state);
scan_state state_load (const struct scanner *scan, tree place);
/* The same in zeroed memory, while other blocks run.  */
void state_publish (const struct scanner *scan, tree place, scan_state state);
scan_state state_await (const struct scanner *scan, tree place);

/* The bytes that a state takes in a table.  */
int state_packed_bytes (const struct scanner *scan);
void table_write (const struct scanner *scan, struct state_table table,
                  tree index, scan_state state);
scan_state table_read (const struct scanner *scan, struct state_table table,
                       tree index);

/* The state of the lanes before this one, among its LANES neighbours.  *OWN
   becomes that of them all.  */
scan_state scan_lanes (const struct scanner *scan, scan_state *own, int lanes);

/* How many states look_back needs room for.  */
tree slots_for_tiles (tree tiles);
/* Publish OWN, the state of TILE, and return that of the tiles before it.
   SHARES whole warps call this, each for its SHARE of them: 0 has the nearest
   tiles.  */
scan_state look_back (const struct scanner *scan, struct tile_states all,
                      tree tile, scan_state own, tree share, int shares);

#endif
