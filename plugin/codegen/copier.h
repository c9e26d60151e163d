/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy the region's statements and control flow into another function.

   SSA names become variables, and PHIs become assignments on edges.  Several
   iterations can be copied in step, statement by statement; a value that does
   not differ between them is computed once.  */

#ifndef ACCPLUG_CODEGEN_COPIER_H
#define ACCPLUG_CODEGEN_COPIER_H

#include "codegen/evaluator.h"

/* One piece of control flow that is being copied.  */
struct flow
{
  /* Whether the piece ends on this edge.  It copies the edge's PHIs itself.  */
  std::function<bool (edge)> ends;
  edge never_taken = NULL;

  std::map<basic_block, tree> labels;
  std::map<int, basic_block> pending; /* By position.  */
  tree done = NULL_TREE;
};

class copier : public evaluator
{
public:
  using evaluator::evaluator;
  /* The variable that holds NAME in the current copy.  */
  tree variable (tree name);

protected:
  /* Copy PIECE, from where START leads into it by follow or go_to.  */
  void copy_flow (flow &piece, const std::function<void ()> &start);
  void follow (flow &piece, edge along);
  void go_to (flow &piece, basic_block block);
  void copy_phis (edge along);
  /* Copy STMT, for the current copy only.  */
  void copy_statement (gimple *stmt);
  virtual tree reference (tree ref);
  /* The memory at ADDRESS, with the type and the alignment of REF.  */
  virtual tree memory_like (tree ref, tree address);
  /* Run BODY once for each copy that differs in the bits of MASK.  */
  void for_each_copy (unsigned mask, const std::function<void ()> &body);
  unsigned mask_of (tree name) const;

  /* The values with which LOOP's inductions start, in each copy.  */
  typedef std::map<std::pair<const induction *, unsigned>, tree> loop_start;
  loop_start start_of (int loop);
  void set_inductions (int loop, const loop_start &,
                       const std::function<num ()> &iteration);
  /* Copy one pass through LOOP's body, without its test.  */
  virtual void copy_iteration (int loop);
  /* Go on after LOOP, whose header's PHIs hold their final values.  */
  void leave_loop (flow &piece, int loop);

  /* Hooks.  If enter_loop deals with LOOP, from its PHIs to its exit, it
     returns true.  */
  virtual bool enter_loop (flow &piece, int loop) = 0;
  virtual void
  exit_loop (int)
  {
  }
  virtual void copy_statements (basic_block block) = 0;
  virtual void
  note_phis (edge)
  {
  }
  /* Whether a pass through a loop's body ends on this edge too.  */
  virtual bool
  ends_iteration (edge)
  {
    return false;
  }
  virtual bool
  is_vector_loop (int)
  {
    return false;
  }
  virtual tree outside_value (tree name) = 0;
  virtual tree argument_of (gcall *call, unsigned index);
  /* The variable or constant that stands for the object BASE, or null if only
     its address is known.  */
  virtual tree object_for (tree object, int base) = 0;

  tree name_value (tree name) override;
  tree counter (int loop) override;

  std::vector<unsigned> copies = { 0 };
  unsigned copy = 0;
  std::map<tree, unsigned> masks; /* The bits of COPY that a name depends on. */

private:
  void copy_branch (flow &piece, basic_block block);
  void copy_switch (flow &piece, gswitch *stmt);
  void copy_divergent (flow &piece, basic_block block);
  void copy_call (gcall *call);
  void copy_asm (gasm *stmt);
  tree operand (tree original);
  tree rebuild (tree ref, tree object);

  std::map<std::pair<tree, unsigned>, tree> variables;
  std::map<std::pair<int, unsigned>, tree> counters;
};

/* LOOP's edge from its preheader.  */
edge entry_edge (const region_loop &loop);

#endif
