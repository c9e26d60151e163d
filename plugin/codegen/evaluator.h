/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Compute the region's expressions in another function.  Subclasses say what
   its names and bases stand for there.  */

#ifndef ACCPLUG_CODEGEN_EVALUATOR_H
#define ACCPLUG_CODEGEN_EVALUATOR_H

#include "gcc/emit.h"
#include "extract/region-model.h"

class evaluator
{
public:
  explicit evaluator (region_model &model) : model (model) {}
  virtual ~evaluator () = default;

  /* EXPRESSION, on the region's names, as a value here.  */
  virtual tree value (tree expression);
  num value (const expr *expression);
  /* The same just before LOOP, in which it does not vary.  What LOOP would
     compute for it is computed now.  */
  tree before (int loop, tree expression);
  num before (int loop, const expr *expression);
  /* The same, where *KNOWN has the values of some parts, and gets the rest.  */
  num before (int loop, const expr *expression,
              std::map<const expr *, tree> *known);
  virtual tree address_of (tree ref);
  virtual tree base_address (int base) = 0;
  /* See region_symbol.  Only a launcher's guards ask for this.  */
  virtual tree
  base_limit (int, int)
  {
    gcc_unreachable ();
  }

  region_model &model;

protected:
  virtual tree name_value (tree name) = 0;
  virtual tree load (tree ref) = 0;
  virtual tree counter (int loop) = 0;
  virtual tree operation (tree expression);

  int hoisting = 0; /* The loop that "before" was given, else 0.  */

private:
  tree test_spans (const expr *all, std::map<const expr *, tree> &done);
  num translate (const expr *expression, std::map<const expr *, tree> &done);
};

#endif
