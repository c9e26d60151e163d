/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which pointers a region may follow, where it chooses among them, stores them
   or loads them without end, as along a list.  */

#ifndef ACCPLUG_EXTRACT_POINTER_FLOW_H
#define ACCPLUG_EXTRACT_POINTER_FLOW_H

#include "extract/region-model.h"

/* The pointers that lie OFFSET bytes into BASE, plus any multiple of PERIOD. */
struct pointer_places
{
  int base;
  int64_t offset, period;
};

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
  /* The accplug_link_flag bits for what the region stores in SOURCE's data.  */
  unsigned store_flags (int source) const;
  /* Whether ACCESS may write to REF, which lies in BASE.  */
  bool may_overwrite (const region_access &access, int base, tree ref) const;
  /* Where the loaded pointer BASE may have lain, before the region copied the
     record or the bytes that held it.  */
  const std::vector<pointer_places> &
  copied_from (int base) const
  {
    return all_originals[base];
  }
  bool
  is_copied (int base) const
  {
    return !all_originals[base].empty ();
  }

  /* The sources of the pointers whose distance from SOURCE's matters.  */
  std::set<int> measured_against (int source) const;

  /* The loaded pointers that belong to no family, and that are followed or
     compared.  */
  std::vector<int> loose;

private:
  bool is_unmoved (tree pointer, int source, std::set<tree> *seen) const;
  void find_originals (int base);
  void find_stored (int base);

  region_model &model;
  std::vector<std::vector<pointer_places>> all_originals;
  std::vector<std::set<int>> all_sources;
  std::multimap<int, tree> stored; /* What a loaded base may have been.  */
};

/* Whether REF is, holds or lies in a pointer that owns its memory: that of a
   descriptor, an allocatable, or a container of the C++ library.  */
bool involves_container (tree ref);

/* Whether no pointer that outlives the region can change.  */
bool keeps_pointers (const region_model &model);

#endif
