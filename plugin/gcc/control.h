/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Branches and loops in the code that is being built.

     EMIT_IF (less (index, count))
       emit_assign (sum, plus (sum, index));
     else
       ...

   Each body runs once in the compiler, to emit its statements; an arm that a
   constant test rules out does not run.  No "break" or "return" may leave
   one.  */

#ifndef ACCPLUG_GCC_CONTROL_H
#define ACCPLUG_GCC_CONTROL_H

#include "gcc/num.h"

#define EMIT_IF(test)                                                          \
  for (struct branch branch = branch_begin (test); branch.arm;                 \
       branch_next (&branch))                                                  \
    if (branch.arm == ARM_THEN)

#define EMIT_WHILE(test)                                                       \
  for (struct cycle cycle = cycle_begin (false);                               \
       cycle.again && cycle_enter (&cycle, test); cycle_end (&cycle))

/* for (NAME = FIRST; NAME < END; NAME += STEP).  With IS_VECTOR, the iterations
   are independent.  */
#define EMIT_VECTOR_FOR(name, first, end, step, is_vector)                     \
  for (struct cycle cycle = cycle_count (OPERAND (first), OPERAND (end),       \
                                         OPERAND (step), is_vector);           \
       cycle.again; cycle_end (&cycle))                                        \
    for (union tree_node * (name) = cycle.index; name; (name) = NULL)
#define EMIT_FOR(name, first, end, step)                                       \
  EMIT_VECTOR_FOR (name, first, end, step, false)

#ifdef __cplusplus
extern "C"
{
#endif

  enum arm
  {
    ARM_NONE,
    ARM_THEN,
    ARM_ELSE
  };

  struct branch
  {
    enum arm arm;         /* The one being emitted.  */
    tree otherwise, done; /* Labels; null under a constant test.  */
  };

  struct cycle
  {
    tree again, done; /* Labels; AGAIN is null once the loop has ended.  */
    tree index, step;
    bool is_vector;
  };

  struct branch branch_begin (tree test);
  void branch_next (struct branch *branch);

  struct cycle cycle_begin (bool is_vector);
  /* Leave unless TEST holds.  Return true.  */
  bool cycle_enter (struct cycle *cycle, tree test);
  /* Begin and enter a counted loop.  */
  struct cycle cycle_count (tree first, tree end, tree step, bool is_vector);
  void cycle_end (struct cycle *cycle);

#ifdef __cplusplus
}
#endif

#endif
