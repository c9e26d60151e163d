/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scan the states that an ordered loop carries: in a warp, and from tile to
   tile.  The grouping depends on nothing but positions, so results repeat.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_SCANNER_H
#define ACCPLUG_CODEGEN_KERNEL_SCANNER_H

#include "codegen/kernel/threads.h"
#include "extract/region-model.h"

/* EARLIER and LATER combined by OP, with a NaN treated as the loop would.  */
tree combine_in_order (reduction_op op, nan_rule nans, tree earlier,
                       tree later);

/* What some consecutive iterations do: a variable for each scan, and last, if
   any is needed, one of flags.  */
typedef std::vector<tree> scan_state;

/* Room for SIZE states, a multiple of 16, with an array for each variable.  */
struct state_table
{
  tree start;
  int size;
};

class scanner
{
public:
  scanner (threads &team, const region_loop &loop);

  /* Flags: the iterations replace the scan INDEX, or one leaves the loop.  */
  static num
  replaces (size_t index)
  {
    return (HOST_WIDE_INT)2 << index;
  }
  static const int LEAVES = 1;
  num flags_of (const scan_state &) const;
  /* A state of VALUES, one for each scan.  */
  scan_state make (const std::vector<tree> &values, num flags) const;
  scan_state empty () const;
  scan_state combine (const scan_state &earlier, const scan_state &later) const;
  static void assign (const scan_state &target, const scan_state &source);

  /* The bytes that a state takes in memory.  */
  int bytes () const;
  void store (tree place, const scan_state &) const;
  scan_state load (tree place) const;
  /* The same in zeroed memory, while other blocks run.  */
  void publish (tree place, const scan_state &) const;
  scan_state await (tree place) const;

  /* The bytes that a state takes in a table.  */
  int packed_bytes () const;
  void write (const state_table &, num index, const scan_state &) const;
  scan_state read (const state_table &, num index) const;

  /* The state of the lanes before this one, among its LANES neighbours.  *OWN
     becomes that of them all.  */
  scan_state scan_lanes (scan_state *own, int lanes = WARP_SIZE) const;

  /* How many states look_back needs room for.  */
  static num slots_for (num tiles);
  /* Publish OWN, the state of TILE, and return that of the tiles before it.
     SHARES whole warps call this, each for its SHARE of them: 0 has the nearest
     tiles.  */
  scan_state look_back (tree slots, num tiles, num tile, const scan_state &own,
                        num share = 0, int shares = 1) const;

private:
  scan_state cells (const state_table &, num index) const;
  scan_state gather (tree slots, num count) const;

  threads &team;
  const std::vector<carried> &scans;
  std::vector<tree> types;
};

#endif
