/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the scheduler is told beyond the analysis's model: the user's clauses,
   and what only the statements themselves show.  */

#ifndef ACCPLUG_SCHEDULE_FACTS_H
#define ACCPLUG_SCHEDULE_FACTS_H

#include <stdbool.h>

/* Why a loop runs sequentially.  */
enum loop_obstacle
{
  OBSTACLE_NONE,
  OBSTACLE_SEQ,        /* Its directive says so.  */
  OBSTACLE_SERIAL,     /* It is in a serial construct.  */
  OBSTACLE_UNCOUNTED,  /* Its trip count is not known when it starts.  */
  OBSTACLE_RECURRENCE, /* A scalar passes from one iteration to the next.  */
  OBSTACLE_CALL,       /* It calls code whose accesses are not known.  */
  OBSTACLE_POINTER,    /* It loads a pointer that may point anywhere.  */
  OBSTACLE_ATOMIC,     /* Nothing allows its atomics another order.  */
  OBSTACLE_DEPENDENCE,
  OBSTACLE_COST, /* The analysis ran out of its budget.  */
  OBSTACLE_SHORT /* It is too short to be worth a launch.  */
};

struct loop_facts
{
  enum loop_obstacle obstacle;
  bool has_directive;
  bool is_only_seq;       /* Nothing in its statements is an obstacle too.  */
  bool is_asserted;       /* Independent, by its directive.  */
  bool is_disproved;      /* It would be, but a dependence is certain.  */
  bool is_collapsed;      /* Into its parent, by a clause.  */
  bool is_static;         /* Its directive gives the gangs fixed chunks.  */
  bool is_top_tested;     /* It is counted, and its test comes first.  */
  unsigned levels;        /* Those that its directive names.  */
  unsigned called_levels; /* Those that routines called in it would share.  */
  int count_loop; /* The innermost loop in which its count changes, or -1. */
  /* It has one child, and what it does around that child can be repeated for
     each of the child's iterations.  */
  bool is_bare;
  bool is_tight; /* The same, and the child can be counted without running that.
                  */
  bool has_unknown_calls; /* Its accesses may not be all that it touches...  */
  bool trusts_calls; /* ...but a test at run time can show that they are. */
  /* Outside its inner loops: whether such a call has effects, and its calls of
     gang routines.  */
  bool has_unknown_effects;
  int gang_calls;
  bool has_results; /* It leaves a scalar for later code.  */
  bool has_last_values;
  bool reduces_reals; /* One of its scalar reductions is in floating point.  */
  /* It leaves only reductions, and each iteration gives each at most one term.
   */
  bool has_single_terms;
  /* Each of the gangs that the user counted keeps a scalar of its own from one
     iteration to the next, or for later code.  */
  bool has_gang_state;
  bool has_reduction_clause; /* On an array.  */
  /* Several iterations can run statement by statement in one thread.  */
  bool may_interleave;
  bool may_vectorise; /* The same, and it updates nothing that they share.  */
  /* Its only effects are plain stores, though it may have private arrays.  */
  bool is_plain;
  bool is_always; /* It is reached in each iteration of its parent.  */
  bool divides;   /* It divides integers by a variable, which may trap.  */
  /* It divides reals exactly, by a value that changes in the region.  */
  bool has_long_division;
  /* It calls a function such as exp on doubles, which branches and needs
   * registers.  */
  bool has_long_call;
  /* It multiplies complex numbers by C's rule, which tests for a NaN.  */
  bool has_careful_product;
  /* Its obstacle goes if its values pass through the iterations in order.  */
  bool is_ordered;
  bool passes_scans; /* Its only child can then join it.  */
  bool is_chained;   /* The values cannot even be grouped in another way.  */
  int carried_bytes; /* Their size, or else that of its results.  */
  int size;          /* Its statements, inner loops' too.  */
  int arithmetic;    /* What those on reals come to, in instructions.  */
  int tile; /* Its size in a tile clause, if that is a constant; else 0.  */
  /* If not 0, an earlier plan gives each iteration a block of so many.  */
  int block_lanes;
};

struct access_facts
{
  bool is_scalar;   /* A plain load or store of one number.  */
  bool is_always;   /* It runs in each iteration of its loop.  */
  bool is_counting; /* It updates an integer that has atomic operations.  */
  bool is_tally;    /* It is part of adding one to a float or a double.  */
  /* It may run again within an iteration: in the test of an inner loop, or in
     a cycle that is no loop.  */
  bool may_recur;
  bool is_note; /* Only a reduction clause's mention of an array.  */
  bool is_term; /* An ordered loop needs it for its values or its exit.  */
  /* It is a routine's result, a gang routine makes it, or it leads only to the
     program's end.  */
  bool suits_any_gangs;
  int tested_loop; /* If not 0, the inner loop whose test makes it.  */
};

struct base_facts
{
  bool is_global; /* It is the user's data, in the device's memory.  */
  bool is_cached; /* A cache directive names it.  */
};

#endif
