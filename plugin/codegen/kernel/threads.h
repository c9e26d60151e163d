/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's threads, on each target: who they are, and how they meet.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_THREADS_H
#define ACCPLUG_CODEGEN_KERNEL_THREADS_H

#include "common/abi-compute.h"
#include "gcc/emit.h"
#include "common/levels.h"
#include "gcc/inline-ptx.h"

/* How a block's threads are numbered along its two axes.  */
enum thread_layout
{
  LAYOUT_PLAIN,
  LAYOUT_TRANSPOSED, /* The launch has the axes the other way round.  */
  LAYOUT_PATCHES     /* Of 16 by 16 threads, a warp is 4 wide and 8 high.  */
};

class threads
{
public:
  /* Queries are emitted once, to *ENTRY.  LANE is a CPU kernel's parameter.  */
  threads (new_function &function, gimple_seq *entry, accplug_target target,
           tree lane);

  /* Whether a block has more than one thread.  */
  bool
  has_lanes () const
  {
    return target != ACCPLUG_TARGET_MULTICORE;
  }
  /* Promise that a block has this many threads along AXIS.  */
  void
  fix_block_size (int axis, int size)
  {
    fixed_sizes[axis] = size;
  }
  /* Let only the first COUNT blocks count as the grid.  */
  void
  fix_grid_size (tree count)
  {
    fixed_grid = count;
  }
  num thread (int axis);
  num block_size (int axis);
  num block ();
  num grid_size ();
  /* This thread's number among those that differ only in LEVELS, and how many
     those are.  */
  num rank (unsigned levels);
  num count (unsigned levels);
  tree shared_memory ();

  /* Wait for the threads that differ only in LEVELS, of one block.  A row that
     is wider than a warp is the whole block.  */
  void sync (unsigned levels);
  /* Wait for the warp, all of which comes this way.  */
  void sync_warp ();
  /* VALUE as the lane that differs by the bits of DISTANCE has it.  */
  tree shuffle (tree value, num distance, unsigned levels);
  /* VALUE as the lane SOURCE of a whole warp has it.  */
  tree read_lane (tree value, int source);
  /* Make this thread's writes visible to the whole grid.  */
  void fence ();
  /* Have the cache fetch ADDRESS, which need not be valid.  */
  void prefetch (tree address);
  /* Read and write a word that other blocks write and read meanwhile.  */
  num peek (tree address);
  void poke (tree address, num word);
  /* Let others run, while waiting for them.  */
  void yield ();
  /* Hints to NVIDIA's assembler: to leave the loop that starts here as it is,
     and to use up to COUNT registers.  */
  void keep_rolled ();
  void allow_registers (int count);
  /* VALUE, of 32 bits, such that nothing is worked out from it earlier.  */
  num fresh (num value);
  /* OFFSET, a small multiple of BYTES, in a way that shows it that.  */
  num show_aligned (tree offset, int bytes);
  /* The upper half of the product, in the unsigned type of both.  */
  tree multiply_high (tree left, tree right);

  const accplug_target target;
  thread_layout layout = LAYOUT_PLAIN;
  /* Every row of a warp comes this way, or has left the kernel.  They can then
       meet as one warp, which is far cheaper.  */
  bool is_converged = false;
  bool cooperates = false;

private:
  num launched_thread (int axis);
  num query (const char *name, int axis, size_t offset);
  num warp_mask (unsigned levels);
  void meet (num mask);
  tree fetch (tree value, num mask, num which, bool is_relative);

  new_function &function;
  gimple_seq *entry;
  tree lane;
  int fixed_sizes[2] = {};
  tree fixed_grid = NULL_TREE;
  std::map<std::string, tree> known;
};

#endif
