/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gimplify a construct's body with private copies in place of variables.  */

#ifndef ACCPLUG_CONSTRUCT_SCOPE_H
#define ACCPLUG_CONSTRUCT_SCOPE_H

#include "ir/construct.h"
#include "construct/storage.h"
#include "gcc/variables.h"

class private_scope
{
public:
  explicit private_scope (const construct &owner);

  /* A new variable that lives as long as the body.  */
  tree declare (tree type, tree like);
  /* A private copy for DECL that lives only from its first use to its last.  */
  tree declare_unscoped (tree decl);
  /* Code to run before the body, and on every way out of it.  */
  void before (tree stmt);
  void after (tree stmt);
  /* Make the body use the lvalue COPY for OBJECT, a variable or a member.  */
  void substitute (tree object, tree copy);
  /* Make the body read VALUE for DECL itself.  */
  void rebind (tree decl, tree value);

  /* ITEM's private copy.  SOURCE, for firstprivate, maps the address of the
     bytes that it starts with to the one to read them through.  */
  void add_private (const operand &item,
                    const std::function<tree (tree)> &source = nullptr);
  /* Start each scalar of ITEM at OP's identity and, after the body, pass the
     original and the copy to FINISH.  An array is marked instead, and the
     result is then false.  */
  bool add_reduction (const operand &item, reduction_op op,
                      const std::function<tree (tree, tree)> &finish);

  /* Turn whole-array copies and fills into loops.  */
  void expand_block_operations ();
  gbind *gimplify ();

  /* Code that the host runs before a compute construct, and after it.  */
  tree host_entry = NULL_TREE, host_exit = NULL_TREE;

private:
  static tree assignment (tree target, tree value);
  /* Call VISIT with each pair of like scalars in LEFT and RIGHT.  */
  static void for_each_scalar (tree left, tree right,
                               const std::function<void (tree, tree)> &visit);

  /* private.cc  */
  void add_private_value (tree object, tree first);
  void add_private_target (tree object,
                           const std::function<tree (tree)> &source);
  void add_private_buffer (const operand &item,
                           const std::function<tree (tree)> &source);
  tree for_each_pointer (tree table, tree bytes, tree index,
                         const std::function<tree (tree)> &work);
  void add_private_rows (const storage &place, tree *block, tree *bytes);
  tree gather_rows (const storage &place, size_t level, tree table, tree bytes,
                    tree cursor);
  tree gather_on_host (const storage &place);

  /* reduction.cc  */
  void mark_elements (const operand &item, reduction_op op, tree address,
                      tree bytes, tree type);
  void mark_members (const operand &item, reduction_op op, tree object);
  void mark_reduction (const operand &item, reduction_op op);

  location_t location;
  bool is_loop;
  tree body, variables = NULL_TREE, entry = NULL_TREE, exit = NULL_TREE;
  tree marks = NULL_TREE; /* They name their arrays just as the body does.  */
  std::vector<std::pair<tree, tree>> bindings;
  std::set<tree> unscoped;
};

/* Have C++ instantiate what makes and destroys the copies in FUNCTION, which it
   no longer can by the time they are gimplified.  A plugin callback.  */
void require_constructors (void *function, void *);

#endif
