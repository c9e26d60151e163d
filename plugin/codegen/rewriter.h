/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a region into a new function in which some nests run in another order.

   The copy is again a sequential function on host addresses.  GCC's early
   passes tidy it, and it is then modelled and scheduled like any other.  */

#ifndef ACCPLUG_CODEGEN_REWRITER_H
#define ACCPLUG_CODEGEN_REWRITER_H

#include "codegen/evaluator.h"
#include "gcc/num.h"
#include "schedule/lattice.h"

class rewriter : public evaluator
{
public:
  explicit rewriter (region_model &model);
  /* Whether MODEL's function has only statements that can be copied.  */
  static bool can_copy (const region_model &model);
  /* The same region, with the copy as its function.  */
  region build ();

protected:
  /* Whether the nest TOP is left out, and what is emitted in its place.  */
  virtual bool is_replaced (int top) = 0;
  virtual void replace (int top) = 0;

  /* The directive of a new loop for the nest TOP.  */
  loop_directive directive_for (int top, clause_kind mode);
  /* Emit a loop of COUNT iterations, which fit an int.  */
  void emit_loop (const loop_directive &directive, num count,
                  const std::function<void (tree)> &body);
  /* The same for collapsed loops; BODY gets their counters.  */
  void emit_nest (loop_directive directive, const std::vector<num> &counts,
                  const std::function<void (const std::vector<tree> &)> &body,
                  std::vector<tree> counters = {});
  /* Run one iteration of the tight nest TOP, given an int for each counter.  */
  void emit_iteration (int top, const std::vector<tree> &counters);
  virtual void copy_statement (gimple *stmt);
  /* OPERAND of a statement, as one of its copy.  */
  tree copy_of (tree operand);

  /* The place in NESTS' accesses of what STMT does, or -1.  */
  int place_in (const lattice &nests, gimple *stmt);
  /* COUNTER, forced into the range of LOOP's.  That shows the analysis that a
     test for equality keeps the new loops within the old.  */
  num clamped (int loop, num counter);
  tree base_address (int base) override;

  new_function function;

private:
  typedef std::map<basic_block, tree> label_map;

  tree name_value (tree name) override;
  tree load (tree ref) override;
  tree counter (int loop) override;

  tree variable (tree old);
  void copy_phis (edge along);
  void advance (int loop, tree steps);
  void copy_block (basic_block block, const std::function<void (edge)> &follow);
  void skip_nest (int top);
  bool is_skipped (basic_block block);

  std::map<tree, tree> variables;
  basic_block place = NULL; /* The header of the nest being replaced.  */
};

#endif
