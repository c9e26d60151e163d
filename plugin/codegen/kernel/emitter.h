/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the emitters of one kernel share.

   There is one emitter for each kind of node in schedule/tree.h: sequence.c,
   band.c, buffer.c, collective.c, barrier.c and statement.c.  Each other file
   here serves those with one mechanism, and keeps its state to itself.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_EMITTER_H
#define ACCPLUG_CODEGEN_KERNEL_EMITTER_H

#include "codegen/kernel/kernel.h"
#include "codegen/kernel/threads.h"
#include "gcc/control.h"
#include "ir/operators.h"

/* To the end of the scope, statements go to the kernel's start.  */
#define AT_ENTRY(kernel) EMIT_INTO ((kernel)->function, &(kernel)->entry)

/* The private state of the module NAME, which starts as zeros.  */
#define STATE(kernel, name)                                                    \
  ((struct name *)scratch_once (&(kernel)->name, sizeof (struct name)))

struct kernel
{
  /* What it is made from.  */
  const struct source *source;
  struct model *model;
  const struct kernel_plan *plan;
  struct launch *job;

  /* Where it goes.  */
  new_function *function;
  gimple_seq entry, body;
  tree end; /* The label before its return.  */
  struct team *team;
  struct copier *copier;

  /* What is being emitted.  */
  const struct statement *current;
  struct position *positions; /* For each loop; see positions.h.  */
  int *steps;   /* How far each unrolled loop is past its counter; else -1.  */
  tree is_idle; /* If not null: whether the thread is to store nothing.  */
  bool runs_alone; /* In the last block's first thread.  */

  /* Each is the state of the module that has its name.  */
  struct addresses *addresses;
  struct balance *balance;
  struct barrier *barrier;
  struct cached *cached;
  struct combine *combine;
  struct cooperative *cooperative;
  struct elements *elements;
  struct haste *haste;
  struct inputs *inputs;
  struct inspection *inspection;
  struct ordered *ordered;
  struct promotion_state *promotion_state;
  struct records *records;
  struct reserves *reserves;
  struct results *results;
  struct routine_frame *routine; /* Null unless it is a routine.  */
  struct sections *sections;
  struct stages *stages;
  struct stamps *stamps;
  struct storage *storage;
  struct unrolled *unrolled;
};

/* kernel.c  */
struct kernel *kernel_new (struct launch *job, new_function *function,
                           enum accplug_target target);
/* Whether the kernel is run by one thread; or as a whole by every gang.  */
bool is_serial (const struct kernel *kernel);
bool has_gangs (const struct kernel *kernel);
/* Whether LOOP is the kernel's own, or lies in that.  */
bool is_in_nest (const struct kernel *kernel, int loop);
/* The levels whose threads all run the same code in LOOP's body.  */
unsigned free_levels (const struct kernel *kernel, int loop);

/* The region's EXPRESSION, and the variable for its NAME, in the current
   copy.  */
static inline tree
value (struct kernel *kernel, tree expression)
{
  return value_in (kernel->copier, expression);
}

static inline tree
variable (struct kernel *kernel, tree name)
{
  return variable_of (kernel->copier, name);
}

/* Run a body for each copy in which NAME differs; for all if it is null.  */
#define FOR_COPIES_OF(kernel, name)                                            \
  FOR_EACH_COPY ((kernel)->copier,                                             \
                 (name) ? mask_of ((kernel)->copier, name) : ALL_COPIES)
#define FOR_ALL_COPIES(kernel) FOR_EACH_COPY ((kernel)->copier, ALL_COPIES)

#endif
