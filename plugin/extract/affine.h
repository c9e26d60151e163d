/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Describe a region to the analysis.  */

#ifndef ACCPLUG_EXTRACT_AFFINE_H
#define ACCPLUG_EXTRACT_AFFINE_H

#include "extract/region-model.h"

class affine_builder
{
public:
  explicit affine_builder (region_model &region)
      : region (region), abstract (region.abstract)
  {
  }
  void build ();

private:
  /* An expression that equals a value, or else is only congruent to it.  */
  struct term
  {
    const expr *value;
    bool may_wrap;
  };
  struct guard
  {
    const expr *holds;
    bool is_certain;
  };

  /* abstract.cc  */
  const expr *test_of (edge in);
  guard guard_of (basic_block block);
  guard guard_of (edge in);
  const expr *unknown_test (int loop);
  const expr *exact_guard (basic_block block);
  const expr *exact_guard (edge in);
  void move_to (basic_block block, int loop);
  void add_access (const region_access &access);
  const expr *mapping_symbol (int base, int limit, const char *name);

  /* affine.cc  */
  const expr *symbol (tree value);
  const expr *exact (tree value);
  const expr *magnitude (tree value);
  const expr *saturated (const expr *value);
  term translate (tree value);
  term translate_definition (tree name, tree pure);
  term translate_name (tree name);
  term translate_operation (tree value);
  const expr *unwrap (term value, tree type);
  const expr *modulo (const expr *value, const expr *modulus);
  const expr *low_bits (tree value, tree mask);
  const expr *masked (tree name, tree pure);
  const expr *comparison (tree_code code, tree left, tree right);
  const expr *offset_of (tree pointer, int base);
  const expr *induction_value (tree name,
                               const std::function<const expr *(tree)> &start);
  const expr *make (expr_kind kind, const expr *left, const expr *right);
  const expr *
  number (HOST_WIDE_INT value)
  {
    return expr_constant (abstract, value);
  }

  region_model &region;
  model *abstract;
  int at = 0;       /* The loop in which values are being used.  */
  int starting = 0; /* A loop whose first test is being described.  */
  guard where = {}; /* And under which condition.  */
  bool may_assume = true;
  int depth = 0;
  std::map<std::pair<tree, int>, const expr *> symbols, symbol_answers;
  std::map<tree, term> definitions; /* Of the names in the current value.  */
  std::map<basic_block, guard> guards;
  std::map<basic_block, const expr *> exact_guards, unknown_tests;
  std::vector<model_access> assumed;
};

#endif
