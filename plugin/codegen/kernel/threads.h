/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's threads, on each target: who they are, and how they meet.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_THREADS_H
#define ACCPLUG_CODEGEN_KERNEL_THREADS_H

#include "codegen/scratch.h"
#include "common/abi-compute.h"
#include "common/levels.h"

/* How a block's threads are numbered along its two axes.  */
enum thread_layout
{
  LAYOUT_PLAIN,
  LAYOUT_TRANSPOSED, /* The launch has the axes the other way round.  */
  LAYOUT_PATCHES     /* Of 16 by 16 threads, a warp is 4 wide and 8 high.  */
};

/* What counts as a row.  */
enum row_width
{
  ROW_AS_LAUNCHED,
  ROW_WARP,
  ROW_BLOCK
};

struct team
{
  enum accplug_target target;
  bool has_lanes; /* A block has more than one thread.  */
  tree lane;      /* A CPU kernel's struct accplug_lane; null on a GPU.  */
  enum thread_layout layout;
  tree fixed_grid; /* If not null, only so many blocks count as the grid.  */
  /* Every row of a warp comes this way, or has left the kernel.  They can then
     meet as one warp, which is far cheaper.  */
  bool is_converged;
  enum row_width rows;
  bool cooperates; /* It has met.  */

  /* Queries are emitted once, to *ENTRY.  */
  new_function *function;
  gimple_seq *entry;
  const int *sizes;
  struct memo answers;
  tree shared, row_mask;
};

/* SIZES has a block's threads along each axis, or 0 where they vary.  */
struct team *team_new (new_function *function, gimple_seq *entry,
                       enum accplug_target target, const int *sizes);

tree thread_index (struct team *team, int axis);
tree block_size (struct team *team, int axis);
tree block_index (struct team *team);
tree grid_size (struct team *team);
/* This thread's number among those that differ only in LEVELS, how many those
   are, and whether it is the first.  */
tree team_rank (struct team *team, unsigned levels);
tree team_count (struct team *team, unsigned levels);
tree is_leader (struct team *team, unsigned levels);
/* The place of THREAD, a number, in its warp.  */
tree lane_of (tree thread);
tree team_shared_memory (struct team *team);

/* Wait for the threads that differ only in LEVELS, of one block.  A row that is
   wider than a warp is the whole block.  */
void team_sync (struct team *team, unsigned levels);
/* Wait for the block; return a value that is not zero if any thread's FLAG is.
 */
tree team_sync_any (struct team *team, tree flag);
/* Wait for the warp, all of which comes this way.  */
void team_sync_warp (struct team *team);
/* VALUE as the lane that differs by the bits of DISTANCE has it; null for
   null.  */
tree team_shuffle (struct team *team, tree value, int distance,
                   unsigned levels);
/* VALUE as the lane SOURCE of a whole warp has it.  */
tree team_read_lane (struct team *team, tree value, tree source);
/* Zero only if FLAG is zero in all lanes of the warp.  */
tree team_warp_any (struct team *team, tree flag);
/* The pieces of 32 bits that each word of a value of TYPE has.  */
int halves_of (tree type);

/* Make this thread's writes visible to the whole grid.  */
void team_fence (struct team *team);
/* Read, write and add one to a word that other blocks use meanwhile.  The last
   has BYTES, and its old value is returned.  */
tree team_peek (struct team *team, tree address);
void team_poke (struct team *team, tree address, tree word);
tree take_ticket (tree address, int bytes);
/* Let others run, while waiting for them.  */
void team_yield (struct team *team);

/* Have the cache fetch ADDRESS, which need not be valid.  */
void team_prefetch (struct team *team, tree address);
/* Hints to NVIDIA's assembler: to leave the loop that starts here as it is, and
   to use up to COUNT registers.  */
void team_keep_rolled (struct team *team);
void team_allow_registers (struct team *team, int count);
/* VALUE, of 32 bits, such that nothing is worked out from it earlier.  */
tree team_fresh (struct team *team, tree value);
/* OFFSET, a small multiple of BYTES, in a way that shows it that.  */
tree team_show_aligned (struct team *team, tree offset, int bytes);
/* The upper half of the product, in the unsigned type of both.  */
tree team_multiply_high (struct team *team, tree left, tree right);

#endif
