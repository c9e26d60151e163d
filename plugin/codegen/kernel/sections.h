/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reductions into arrays, and scratch arrays that the analysis made private.

   Each thread works on a copy of the section, and the copies are folded in a
   fixed order, so floating-point results repeat.  Integers need no order: a
   block's threads update one copy in shared memory atomically.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_SECTIONS_H
#define ACCPLUG_CODEGEN_KERNEL_SECTIONS_H

#include "codegen/kernel/emitter.h"

enum section_kind
{
  SECTION_SCRATCH,
  SECTION_FOLDED, /* Each thread reduces into a copy.  */
  SECTION_ATOMIC  /* Each block does.  */
};

/* A private copy that stands in for a range of a base.  */
struct section
{
  enum section_kind kind;
  int base, loop;
  enum reduction_op op;
  tree element_type;
  tree start, bytes; /* The range.  */
  tree copy;         /* This thread's.  */
  tree first_copy;   /* Where those of all threads start.  */
  tree copy_bytes;
  int interleave;
  tree spacing;    /* The same, or 1 while a scratch array is the original.  */
  bool is_whole;   /* It is all of its base.  */
  bool is_window;  /* The updates are the program's own atomics.  */
  bool is_reserve; /* For the sums of the section before it.  */
};

/* Those in use, outermost first.  */
struct sections
{
  LIST (struct section) all;
};

/* Begin those of PARENT, a band or the root: that its reduction clauses name,
   or that its BUFFER does; or that gather the kernel's atomic additions.  */
void sections_begin_clauses (struct kernel *kernel,
                             const struct plan_node *parent);
void sections_begin_inferred (struct kernel *kernel,
                              const struct plan_node *parent,
                              const struct plan_node *buffer);
void sections_begin_window (struct kernel *kernel);

int sections_count (struct kernel *kernel);
bool sections_have (struct kernel *kernel, enum section_kind kind);
/* ADDRESS, in BASE, moved to this thread's copy: if it lies in the section, or
   ALWAYS.  */
tree sections_redirect (struct kernel *kernel, tree address, int base,
                        bool always);
/* An iteration starts.  If it IS_LAST, it leaves its scratch arrays behind.  */
void sections_keep_scratch (struct kernel *kernel, tree is_last);
/* Copy STMT, for the current copy, if it updates a section in a way of its
   own.  */
bool copy_section_update (struct kernel *kernel, const struct statement *stmt);
/* The section with the reserves of ACCESS's base, or null; and that of MEMORY
   in it.  */
const struct section *section_reserves (struct kernel *kernel, int access);
tree section_reserve_of (const struct section *reserves, tree memory);

/* The copy of SECTION that THREAD has.  */
tree section_copy (const struct section *section, tree thread);

/* folding.c  */
/* Fill a new SECTION with its operator's identity.  */
void section_clear (struct kernel *kernel, const struct section *section);
/* Those from FIRST on end with a loop that the threads of LEVELS share.  */
void sections_fold (struct kernel *kernel, int first, unsigned levels);
/* Fold each block's copies into its first thread's, or for integers into the
   original; and in the last block, those into the original.  */
void sections_fold_block (struct kernel *kernel);
void sections_fold_grid (struct kernel *kernel);

#endif
