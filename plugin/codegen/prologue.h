/* The start of a launcher: the region's invariants, computed on the host's
   addresses, and the mapping of its roots.  Both grow as they are asked for. */

#ifndef ACCPLUG_CODEGEN_PROLOGUE_H
#define ACCPLUG_CODEGEN_PROLOGUE_H

#include "codegen/evaluator.h"
#include "gcc/words.h"

class pointer_flow;

/* What the region does with a root that it maps, for the report.  */
struct mapped_root
{
  int root;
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
  /* The value of the fetched NAME, and a device address to read instead if that
     is not null.  */
  std::vector<tree> fetch_late (tree name);
  tree root_address (int root) override;
  /* The variable that will hold ROOT's device address.  */
  tree device_address (int root);

  /* The variable that will hold how far ROOT's memory reaches on SIDE.  */
  tree root_limit (int root, int side) override;

  /* mapping.cc.  Map the roots asked for; return all the code.  */
  gimple_seq finish (bool always_map);
  footprint footprint_of (int root);

  std::vector<mapped_root> mapped;
  std::set<int> linked; /* The families and loose roots that are mapped too.  */

private:
  struct root_entry;
  tree name_value (tree name) override;
  tree load (tree ref) override;
  tree counter (int) override;
  tree operation (tree expression) override;
  tree fetch (tree ref, unsigned flags, tree *device);
  bool is_safe (tree ref);

  root_entry describe_root (const pointer_flow &flow, int root);
  bool extent_of (int root, num *low, num *high);

  void add_containers (tree object, unsigned flags, const std::string &name,
                       std::vector<root_entry> *entries);

  /* links.cc  */
  num whole_descriptors (int table, num low, num high);
  bool link_roots (const pointer_flow &flow, std::map<int, int> *numbers);

  /* calls.cc  */
  void follow_calls (const std::map<int, int> &tables);

  new_function &function;
  tree frame;
  gimple_seq code = NULL;
  std::map<tree, tree> values;
  std::map<std::vector<tree>, tree> results; /* By operation and operands.  */
  std::map<int, tree> devices;
  std::map<std::pair<int, int>, tree> limits; /* By root and side.  */
  std::map<tree, std::vector<tree>> late_values;
};

/* The words of a struct accplug_root_info.  */
word_list root_info (const std::string &name, tree type, bool holds_pointers);

#endif
