/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The start of a launcher: the region's invariants, computed on the host's
   addresses, and the mapping of its bases.  Both grow as they are asked for. */

#ifndef ACCPLUG_CODEGEN_PROLOGUE_H
#define ACCPLUG_CODEGEN_PROLOGUE_H

#include "codegen/evaluator.h"
#include "gcc/words.h"

class pointer_flow;

/* What the region does with a base that it maps, for the report.  */
struct mapped_base
{
  int base;
  footprint range;
  bool is_bounded, is_result, must_be_present;
};

class prologue : public evaluator
{
public:
  prologue (region_model &model, new_function &function, tree frame);

  using evaluator::value;
  /* EXPRESSION, which is invariant, as a variable that is set at the start.  */
  tree value (tree expression) override;
  bool
  has_value (tree name) const
  {
    return values.count (name);
  }
  /* The value of the hoisted NAME, and a device address to read instead if that
     is not null.  */
  std::vector<tree> load_late (tree name);
  tree base_address (int base) override;
  /* The variable that will hold BASE's device address.  */
  tree device_address (int base);

  /* The variable that will hold how far BASE's memory reaches on SIDE.  */
  tree base_limit (int base, int side) override;

  /* mapping.cc.  Map the bases asked for; return all the code.  */
  gimple_seq finish (bool always_map);
  footprint footprint_of (int base);

  std::vector<mapped_base> mapped;
  std::set<int> linked; /* The families and loose bases that are mapped too.  */

private:
  struct base_entry;
  tree name_value (tree name) override;
  tree load (tree ref) override;
  tree counter (int) override;
  tree operation (tree expression) override;
  tree hoisted_load (tree ref, unsigned flags, tree *device);
  bool is_safe (tree ref);

  base_entry describe_base (const pointer_flow &flow, int base);
  bool extent_of (int base, num *low, num *high);

  void add_containers (tree object, unsigned flags, const std::string &name,
                       std::vector<base_entry> *entries);

  /* paths.cc  */
  num whole_descriptors (int table, num low, num high);
  bool add_paths (const pointer_flow &flow, std::map<int, int> *numbers,
                  std::vector<int> *unbounded);

  /* calls.cc  */
  void follow_calls (const std::map<int, int> &tables);

  new_function &function;
  tree frame;
  gimple_seq code = NULL;
  std::map<tree, tree> values;
  std::map<std::vector<tree>, tree> results; /* By operation and operands.  */
  std::map<int, tree> devices;
  std::map<std::pair<int, int>, tree> limits; /* By base and side.  */
  std::map<tree, std::vector<tree>> late_values;
};

/* The words of a struct accplug_root_info.  */
word_list base_info (const std::string &name, tree type, bool holds_pointers,
                     HOST_WIDE_INT first);

#endif
