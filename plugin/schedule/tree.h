/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A finished plan as a tree, which is what is printed, verified and emitted.

   The root is a sequence: the kernel.  Each loop is a sequence too, and lies
   under a band if threads share it from there on.  A node's children are in
   the order in which they happen:

     barrier, buffers, statements, inner loops, collective, barrier

   A node says what is done.  The sizes that it is done with are in the
   loop_plan of its loop.  */

#ifndef ACCPLUG_SCHEDULE_TREE_H
#define ACCPLUG_SCHEDULE_TREE_H

#include "schedule/plan.h"

#define FOR_EACH_CHILD(child, parent, of_kind)                                 \
  for (const struct plan_node *(child)                                         \
       = plan_next ((parent)->children, of_kind);                              \
       child; (child) = plan_next ((child)->next, of_kind))

#ifdef __cplusplus
extern "C"
{
#endif

  enum node_kind
  {
    NODE_SEQUENCE,   /* Code that each thread runs in order.  */
    NODE_BAND,       /* Loops whose iterations the threads of LEVELS share.  */
    NODE_BUFFER,     /* Data that has another home while its parent runs.  */
    NODE_COLLECTIVE, /* The threads put together what the band has left them. */
    NODE_BARRIER,    /* Those of LEVELS wait, unless a band has no effect.  */
    NODE_STATEMENT /* The access ITEM is not made where the program has it.  */
  };

  /* Which iterations of a sequence's loop a thread runs.  */
  enum sequence_order
  {
    ORDER_KERNEL, /* The root, which the threads of LEVELS run.  */
    ORDER_PLAIN,
    ORDER_MEMBER,     /* Those that its band has given it.  */
    ORDER_FIRST_GANG, /* All in the first gang, and none in the others.  */
    ORDER_UNROLLED,
    ORDER_STAGED,    /* A chunk for each filling of its buffers.  */
    ORDER_SUMMARISED /* None: an inspection takes its ranges.  */
  };

  /* How a band's iterations go to its threads.  */
  enum band_spread
  {
    SPREAD_STRIDED, /* In turn.  */
    SPREAD_STACKS,  /* The same, with neighbours along the slowest loop.  */
    SPREAD_TILES,
    SPREAD_GANGS,   /* As the user's clause deals them.  */
    SPREAD_CHUNKS,  /* On the CPU: one piece each.  */
    SPREAD_TERMS,   /* A warp's lanes find terms, and all add them in order.  */
    SPREAD_TICKETS, /* Blocks take tiles in turn.  */
    SPREAD_BALANCED, /* In turn; but a whole block takes each long row.  */
    SPREAD_DRY       /* An inspection, which stores nothing.  */
  };

  enum buffer_use
  {
    BUFFER_ELEMENT, /* A register for the store ITEM.  */
    /* In shared memory: the plan's cached base ITEM; chunks of the load ITEM;
       and what a block adds to arrays atomically.  */
    BUFFER_CACHE,
    BUFFER_STAGE,
    BUFFER_WINDOW,
    /* For each thread: the sections that reduction clauses name; and the base
       ITEM, to reduce into or as scratch space.  */
    BUFFER_CLAUSES,
    BUFFER_SUMS,
    BUFFER_SCRATCH
  };

  enum collective_scope
  {
    COMBINE_THREADS,  /* Those of LEVELS, by shuffles and shared memory.  */
    COMBINE_PIECES,   /* The same, and then the blocks that share the row.  */
    COMBINE_IN_ORDER, /* Nothing is left to do: each lane has taken each term.
                       */
    COMBINE_GRID,     /* In the block that ends last.  */
    COMBINE_SCAN
  };

  struct plan_node
  {
    enum node_kind kind;
    union
    {
      int how; /* Whichever of these KIND has.  */
      enum sequence_order order;
      enum band_spread spread;
      enum buffer_use use;
      enum collective_scope scope;
      enum access_kind treatment;
    };
    int loop;
    int item; /* -1 where KIND has none.  */
    unsigned levels;
    struct plan_node *children, *last_child, *next;
  };

  struct plan_tree
  {
    const struct plan_node *root;
    /* For each of the model's loops: its sequence, and the band that starts
       there; or null.  */
    const struct plan_node **sequences, **bands;
    int block[2];      /* A block's threads along each axis; 0 if they vary.  */
    bool is_for_cpu;   /* A block is then one thread, and needs no barrier.  */
    bool is_streaming; /* An iteration has no loop, so mostly waits for memory.
                        */
    bool rows_converge; /* A warp's rows have nothing to combine at the end.  */
  };

  /* Give PLAN its tree, and return it.  IS_REGION if every gang runs a whole
     region by it.  */
  const struct kernel_plan *plan_tree_build (struct schedule *schedule,
                                             struct kernel_plan *plan,
                                             bool for_cpu, bool is_region);

  /* NODE or its first later sibling that is of KIND; or null.  */
  const struct plan_node *plan_next (const struct plan_node *node,
                                     enum node_kind kind);
  /* Whether PLAN's own band has this SPREAD.  */
  bool plan_spreads (const struct kernel_plan *plan, enum band_spread spread);
  /* Whether the iterations that fill no tile along LOOP get blocks of their
     own, with one for each thread.  */
  bool plan_has_fine_edge (const struct kernel_plan *plan, int loop);

#ifdef __cplusplus
}
#endif

#endif
