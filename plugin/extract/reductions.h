/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a scalar that a loop carries is a reduction.  */

#ifndef ACCPLUG_EXTRACT_REDUCTIONS_H
#define ACCPLUG_EXTRACT_REDUCTIONS_H

#include "extract/region-model.h"

/* Follows one header PHI forwards through a loop.  */
class reduction_matcher : public carried
{
public:
  /* With SLICE it matches a scan, which other statements may read, and which an
     iteration may replace.  */
  reduction_matcher (region_model &model, int loop, gphi *phi,
                     const std::set<gimple *> *slice = NULL)
      : carried{ gimple_phi_result (phi), REDUCE_NONE, {} }, model (model),
        loop (loop), phi (phi), slice (slice),
        type (TREE_TYPE (gimple_phi_result (phi)))
  {
  }
  bool match ();

private:
  bool follow (tree held, gimple *user);
  bool follow_test (tree held, gcond *test);
  bool follow_truth (tree held, gimple *test);
  bool is_consistent (tree held);
  void add (tree held);

  region_model &model;
  int loop;
  gphi *phi;
  const std::set<gimple *> *slice;
  tree type;
  std::vector<tree> pending;
  std::set<gimple *> truth_tests;
  std::set<std::pair<gphi *, edge>> terms; /* Where a PHI takes a new one.  */
};

/* The store that ends UPDATE, which starts by loading its name; or null.  */
gimple *end_of_update (region_model &model, carried *update);

#endif
