/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A branch on a running value that does nothing but choose its next value.  */

#ifndef ACCPLUG_EXTRACT_CHOICE_H
#define ACCPLUG_EXTRACT_CHOICE_H

#include "extract/region-model.h"

class choice
{
public:
  /* TEST compares RUNNING with something else.  */
  choice (region_model &model, gcond *test, tree running);
  /* The operator that the branch amounts to, or REDUCE_NONE.  */
  reduction_op logical_operator () const;
  reduction_op extreme_operator () const;
  /* For that: what becomes of a NaN.  */
  nan_rule nans () const;

  std::vector<gphi *> merges; /* Those that pass on the chosen value...  */
  gimple *store = NULL;       /* ...or else the one arm's only effect.  */

private:
  /* One way out of the test, up to where the two join.  */
  struct arm
  {
    edge out;
    std::set<basic_block> blocks;
    std::set<tree> values; /* Those that it may choose.  */
  };

  bool trace (region_model &model, basic_block join);
  void collect (gphi *phi, const arm &along, std::set<tree> *values,
                std::vector<gphi *> *passed) const;
  bool gives_only (const arm &along, tree value, tree or_else) const;

  tree running, other;
  tree_code code;
  arm high, low; /* Where RUNNING is the greater, or true; and where not.  */
  bool is_valid = false;
};

bool converts (gimple *stmt);
/* Whether NAME is known to be 0 or 1.  */
bool is_truth_value (tree name);

#endif
