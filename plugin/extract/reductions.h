/* Whether a scalar that a loop carries is a reduction.  */

#ifndef ACCPLUG_EXTRACT_REDUCTIONS_H
#define ACCPLUG_EXTRACT_REDUCTIONS_H

#include "extract/region-model.h"

/* Follows one header PHI forwards through a loop.  */
class reduction_matcher
{
public:
  reduction_matcher (region_model &model, int loop, gphi *phi)
      : model (model), loop (loop), phi (phi),
        type (TREE_TYPE (gimple_phi_result (phi)))
  {
  }
  bool match ();

  reduction_op op = REDUCE_NONE;
  std::set<tree> web; /* The names that may hold the running value.  */

private:
  bool follow (tree name, gimple *user);
  bool follow_test (tree name, gcond *test);
  bool follow_truth (tree name, gimple *test);
  bool is_consistent (tree name);
  void add (tree name);

  region_model &model;
  int loop;
  gphi *phi;
  tree type;
  std::vector<tree> pending;
  std::set<gimple *> truth_tests;
  std::set<std::pair<gphi *, edge>> terms; /* Where a PHI takes a new one.  */
};

#endif
