/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write loop nests over the descriptors that a call of gfortran's library gets.
   Later passes dissolve those.  */

#ifndef ACCPLUG_FRONT_FORTRAN_NESTS_H
#define ACCPLUG_FRONT_FORTRAN_NESTS_H

#include "front/fortran-trees.h"

/* An extent or an index from 0 for each dimension, fastest first.  */
typedef std::vector<tree> tuple;

class nest_writer
{
public:
  /* With an ALLOCATABLE, all that is written is what gives that the result's
     shape.  */
  nest_writer (tree call, tree function, tree allocatable)
      : call (call), function (function), allocatable (allocatable),
        location (EXPR_LOCATION (call))
  {
  }
  /* For code that takes the place of no call.  */
  nest_writer (location_t location, tree function)
      : function (function), location (location)
  {
  }

  /* The call's arguments, by their place; the result is at 0.  */
  tree argument (int which);
  /* One that is passed by value, and the place of the last.  */
  tree
  value (int which)
  {
    return CALL_EXPR_ARG (call, which);
  }
  int
  last_argument ()
  {
    return call_expr_nargs (call) - 1;
  }
  /* The scalar at WHICH, or OTHERWISE if that is absent.  */
  tree optional (int which, tree otherwise);
  tree element_type (int which);
  tuple extents (int which);
  tree element (int which, const tuple &indices);
  /* Whether the mask at WHICH, if there is one, lets an element in.  */
  tree is_selected (int which, const tuple &indices);

  /* These add statements.  */
  void set (tree target, tree value);
  tree hold (tree type, tree value);
  void when (tree test, const std::function<void ()> &body,
             tree otherwise = NULL_TREE);
  void nest (const tuple &counts,
             const std::function<void (const tuple &)> &body);
  /* Give the result the shape COUNTS, and each element its VALUE.  */
  void fill (const tuple &counts,
             const std::function<tree (const tuple &)> &value);
  void allocate_result (const tuple &counts);
  /* All of them, as one statement.  */
  tree finish ();

  bool has_result = false; /* The result surely has its data already.  */

private:
  void allocate (tree descriptor, const tuple &counts, int lower);
  tree collect (const std::function<void ()> &body);

  tree call = NULL_TREE, function, allocatable = NULL_TREE;
  location_t location;
  tree scope = new_scope ();
  std::vector<tree> code, reallocation;
};

inline tree
compare (tree_code code, tree left, tree right)
{
  return fold_build2 (code, boolean_type_node, left,
                      fold_convert (TREE_TYPE (left), right));
}

inline tree
select (tree test, tree yes, tree no)
{
  return fold_build3 (COND_EXPR, TREE_TYPE (yes), test, yes,
                      fold_convert (TREE_TYPE (yes), no));
}

/* fortran-library.cc.  The nest that does what CALL in FUNCTION does, or else
   CALL.  Given an ALLOCATABLE, the code only gives that the result's shape.  */
tree fortran_expand_call (tree call, tree function,
                          tree allocatable = NULL_TREE,
                          bool has_result = false);

/* BIND may choose by size between gfortran's own loops for a matmul and the
   call.  Keep only the call.  */
void fortran_drop_inlined_product (tree bind);

#endif
