/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow an address through SSA form, to all that is done with it.  */

#ifndef ACCPLUG_ALIAS_ESCAPE_H
#define ACCPLUG_ALIAS_ESCAPE_H

#include "alias/oracle.h"

class address_walk
{
public:
  /* Without USE_BY, a region is judged by its statements, as any callee is.  */
  explicit address_walk (const region_uses *use_by = NULL) : use_by (use_by) {}

  /* Follow the SSA name POINTER.  */
  void add_pointer (tree pointer);
  /* Follow the address that is operand INDEX of STMT, or of a PHI its
     argument.  */
  void add_operand (gimple *stmt, unsigned index);
  /* Follow each address of VARIABLE in FN.  */
  void add_variable (function *fn, tree variable);

  /* A variable in which the address may lie, since the caller follows what is
     loaded from there.  */
  tree holder = NULL_TREE;

  /* Arguments through which a region reads nothing of note.  */
  const std::set<call_argument> *harmless = NULL;

  bool escapes = false;
  bool is_returned = false;
  bool is_compared = false; /* With another address.  */
  std::set<tree> pointers;
  std::set<gimple *> readers; /* What may read through it.  */

private:
  void add_argument (gcall *call, unsigned index);

  void add_item (tree word);

  const region_uses *use_by;
  std::map<gcall *, unsigned> given; /* The argument that each region gets.  */
};

/* Call VISIT with each operand of STMT, or argument of a PHI, and its index. */
void for_each_operand (gimple *stmt,
                       const std::function<void (tree, unsigned)> &visit);

/* Whether STMT calls the function NAME, which this file does not define.  */
bool calls_library (gimple *stmt, const char *name);

/* Whether IS_SOUGHT holds of FIRST, or of a statement that may follow it before
   one of which IS_END does.  */
bool may_reach (gimple *first, const std::function<bool (gimple *)> &is_end,
                const std::function<bool (gimple *)> &is_sought);

/* The variable, or else the pointer, that the reference REF starts from.  */
tree start_of_ref (tree ref);

/* Whether REF is in a table that only the runtime reads, for a directive.  */
bool is_item_table (tree ref);

#endif
