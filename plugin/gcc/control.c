/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Branches and loops, as labels and jumps.  */

#include <stddef.h>

#include "gcc/control.h"

static void
enter_if (tree truth, tree otherwise)
{
  tree then = new_label ();
  emit_branch (truth, then, otherwise);
  emit_label (then);
}

struct branch
branch_begin (tree test)
{
  test = num (test);
  if (is_constant (test))
    return (struct branch){ .arm = num_is (test, 0) ? ARM_ELSE : ARM_THEN };
  struct branch branch = { ARM_THEN, new_label (), new_label () };
  enter_if (emit_truth (test), branch.otherwise);
  return branch;
}

void
branch_next (struct branch *branch)
{
  if (branch->done && branch->arm == ARM_THEN)
    {
      emit_goto (branch->done);
      emit_label (branch->otherwise);
      branch->arm = ARM_ELSE;
      return;
    }
  if (branch->done)
    emit_label (branch->done);
  branch->arm = ARM_NONE;
}

struct cycle
cycle_begin (bool is_vector)
{
  struct cycle cycle
      = { .again = new_label (), .done = new_label (), .is_vector = is_vector };
  emit_label (cycle.again);
  return cycle;
}

bool
cycle_enter (struct cycle *cycle, tree test)
{
  tree truth = emit_truth (num (test));
  enter_if (cycle->is_vector ? annotate_vector_loop (truth) : truth,
            cycle->done);
  return true;
}

struct cycle
cycle_count (tree first, tree end, tree step, bool is_vector)
{
  tree index = emit_copy (num (first)), limit = hold (end);
  tree stride = hold (step);
  struct cycle cycle = cycle_begin (is_vector);
  cycle.index = index;
  cycle.step = stride;
  cycle_enter (&cycle, less (index, limit));
  return cycle;
}

void
cycle_end (struct cycle *cycle)
{
  if (cycle->index)
    emit_add (cycle->index, cycle->step);
  emit_goto (cycle->again);
  emit_label (cycle->done);
  cycle->again = NULL;
}
