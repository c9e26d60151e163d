/* SPDX-License-Identifier: GPL-3.0-or-later */
/* List what functions do with pointers, for the runtime; see abi-calls.h.  */

#ifndef ACCPLUG_EXTRACT_CONSTRAINTS_H
#define ACCPLUG_EXTRACT_CONSTRAINTS_H

#include "common/abi-calls.h"
#include "gcc/words.h"

/* A region's pointers start from bases that its model has found.  */
struct known_origins
{
  /* The number of the origin that a name is, or that a reference lies in; or
     -1 if the constraints must tell.  */
  std::function<int (tree)> number_of;
  /* Whether the launcher, not a kernel, runs a statement.  */
  std::function<bool (gimple *)> is_settled;
};

class constraint_list
{
public:
  /* Each adds the callees whose bodies are visible too.  */
  void add_routine (cgraph_node *body, tree exported);
  void add_region (function *fn, const known_origins &origins);

  /* The origin NUMBER is the runtime's POINTER_ARRAY, or is the region's own.
   */
  void add_pointer_array (int number, int pointer_array, bool is_written);
  void add_own (int number, bool is_written);

  /* The count, and the address of an array of struct accplug_step.  */
  word_list words () const;

private:
  friend class constraint_finder;
  void add (accplug_step constraint, tree global = NULL_TREE);
  uint64_t identify (tree callee);
  void join (uint64_t name, uint64_t routine, tree decl);
  void add_pending ();

  word_list all;
  std::set<std::vector<uint64_t>> added;
  std::set<cgraph_node *> seen;
  std::vector<cgraph_node *> pending;
};

/* Whether CALL goes to code that has constraints of its own.  */
bool calls_routine (const gcall *call);

#endif
