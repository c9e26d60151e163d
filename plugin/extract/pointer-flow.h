/* Which pointers a region may follow, where it chooses among them, stores them
   or loads them without end, as along a list.  */

#ifndef ACCPLUG_EXTRACT_POINTER_FLOW_H
#define ACCPLUG_EXTRACT_POINTER_FLOW_H

#include "extract/region-model.h"

class pointer_flow
{
public:
  explicit pointer_flow (region_model &model);

  /* The bases, none of them a choice, into whose data BASE may point.  */
  const std::set<int> &
  sources (int base) const
  {
    return all_sources[base];
  }
  /* Whether BASE, where it points into SOURCE's data, is SOURCE itself.  */
  bool is_unmoved (int base, int source) const;
  /* The access that loads BASE's pointer, or -1.  */
  int holder (int base) const;
  /* The accesses that may touch SOURCE's data.  */
  std::vector<int> accesses_to (int source) const;
  bool gets_pointers (int source) const;

  /* The loaded pointers that are followed, and that belong to no family.  */
  std::vector<int> loose;

private:
  bool is_unmoved (tree pointer, int source, std::set<tree> *seen) const;

  region_model &model;
  std::vector<std::set<int>> all_sources;
  std::multimap<int, tree> stored; /* What a loaded base may have been.  */
};

/* Whether no pointer that outlives the region can change.  */
bool keeps_pointers (const region_model &model);

#endif
