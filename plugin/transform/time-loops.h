/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Let the steps of a host loop wait, so that several can run in one pass over
   memory.

   The loop no longer runs a step, but adds it to those that are waiting.  When
   one more than BLOCKED_STEPS wait, all but the last run together.  All that
   wait run singly where the loop ends, or comes to a statement that might see
   their data, or to a step with other arguments than were foreseen.  */

#ifndef ACCPLUG_TRANSFORM_TIME_LOOPS_H
#define ACCPLUG_TRANSFORM_TIME_LOOPS_H

#include "gcc/emit.h"
#include "transform/constructs.h"

class time_loop
{
public:
  /* STEP is in the current function.  */
  explicit time_loop (const construct_run &step);
  /* Whether it is all that a loop does on the device in most iterations, and
     two nests seem to take turns.  */
  bool may_block ();
  /* BLOCKED_STEPS steps, with the arguments that they are foreseen to have.  */
  construct_run block () const;
  /* Rewrite the loop.  TOGETHER runs a block, and has a step's parameters.  */
  void defer_steps (tree together);

private:
  bool guess_swaps (const std::vector<gimple *> &statements);
  size_t slot_bytes (size_t place) const;
  tree slot (tree state, size_t place, num is_odd) const;
  std::vector<tree> held_arguments (tree state) const;
  tree build_finish () const;
  tree build_add (tree finish, tree together) const;

  const construct_run &step;
  merged_region merged;
  class loop *around;
  std::vector<size_t> partners; /* What takes each argument's place next.  */
  std::vector<gimple *> observers;
  std::vector<edge> exits;
};

#endif
