/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy the region's statements and control flow into another function.

   SSA names become variables, and PHIs become assignments on edges.  Several
   iterations can be copied in step, statement by statement; a value that does
   not differ between those copies is computed once.  */

#ifndef ACCPLUG_CODEGEN_COPIER_H
#define ACCPLUG_CODEGEN_COPIER_H

#include "codegen/source.h"

/* Run a body once for each copy that differs in the bits of MASK.  No "break"
   or "return" may leave it.  */
#define FOR_EACH_COPY(copier, mask)                                            \
  for (struct copy_walk walk                                                   \
       = { copier, (copier)->copies, mask, (copier)->copy, 0 };                \
       copy_walk_next (&walk);)
#define ALL_COPIES (~0u)

#ifdef __cplusplus
extern "C"
{
#endif

  struct kernel;
  typedef LIST (unsigned) copy_array;

  struct copier
  {
    const struct source *source;
    const struct flow_hooks *hooks;
    struct kernel *kernel; /* That is being built, if any.  */
    copy_array copies;     /* Those that run in step...  */
    unsigned copy;         /* ...and the one being emitted.  */
    /* Null, or for each statement the bits of COPY that its name depends on. */
    unsigned *masks;
    bool is_access; /* An address is wanted to load or store, not as a value. */
    struct memo variables, counters;
  };

  /* One piece of control flow that is being copied.  */
  struct flow
  {
    struct copier *copier;
    /* It ends on the edge LAST; on entering JOIN, with that block's PHIs; and
       on an edge for which ENDS returns true.  Each may be null.  */
    edge last;
    const struct block *join;
    bool (*ends) (struct kernel *kernel, edge along);
    edge never_taken;

    tree done; /* The label after it.  */
    struct memo labels;
    LIST (const struct block *) pending;
  };

  /* What a copier's owner does at each step.  The last three may be null.  */
  struct flow_hooks
  {
    /* Return true after dealing with LOOP, from its PHIs to its exit.  */
    bool (*enter_loop) (struct flow *piece, int loop);
    void (*copy_block) (struct copier *copier, const struct block *block);
    void (*exit_loop) (struct kernel *kernel, int loop);
    void (*note_phis) (struct kernel *kernel, edge along);
    bool (*is_vector_loop) (struct kernel *kernel, int loop);
  };

  struct copy_walk
  {
    struct copier *copier;
    copy_array copies;
    unsigned mask, saved;
    int next;
  };

  void copier_start (struct copier *copier, const struct source *source,
                     const struct flow_hooks *hooks);
  bool copy_walk_next (struct copy_walk *walk);
  unsigned mask_of (const struct copier *copier, tree value);
  /* The variable that holds NAME in the current copy.  */
  tree variable_of (struct copier *copier, tree name);
  /* The same, or null if it has none yet.  */
  tree existing_variable (struct copier *copier, tree name);
  /* The one that counts LOOP's iterations.  */
  tree counter_of (struct copier *copier, int loop);
  /* Give LOOP's names their variables, though it may be passed by.  */
  void declare_names (struct copier *copier, int loop);

  /* Begin a piece, lead into it with flow_follow or flow_go_to, and have
     flow_end copy all that can be reached from there.  */
  struct flow flow_begin (struct copier *copier);
  void flow_follow (struct flow *piece, edge along);
  void flow_go_to (struct flow *piece, const struct block *block);
  void flow_end (struct flow *piece);
  /* All that, from the edge FIRST up to LAST, which may be null.  */
  void copy_between (struct copier *copier, edge first, edge last);
  void copy_phis (struct copier *copier, edge along);

  /* The values with which LOOP's inductions start, in each copy.  */
  struct memo loop_start (struct copier *copier, int loop);
  /* Set them to their values in ITERATION: one in the current copy, or all.  */
  void set_induction (struct copier *copier, int loop, struct memo start,
                      const struct code_induction *induction, tree iteration);
  void set_inductions (struct copier *copier, int loop, struct memo start,
                       tree iteration);
  /* Copy one pass through LOOP's body, without its test.  ENDS is a flow's.  */
  void copy_pass (struct copier *copier, int loop,
                  bool (*ends) (struct kernel *, edge));
  /* Go on after LOOP, whose header's PHIs hold their final values.  */
  void leave_loop (struct flow *piece, int loop);

#ifdef __cplusplus
}
#endif

#endif
