/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Let the host make the type-bound calls in the bounds of a combined
   construct's loops, as in "do i = 1, grid%size()".

   A device cannot follow the host's table of procedures, and nvfortran too
   evaluates such bounds before it launches.  */

#include "front/fortran-trees.h"
#include "ir/construct.h"

static bool
is_polymorphic_temporary (tree node)
{
  tree type_name = TYPE_IDENTIFIER (TREE_TYPE (node));
  return VAR_P (node) && DECL_ARTIFICIAL (node) && type_name
         && startswith (IDENTIFIER_POINTER (type_name), "__class_");
}

void
fortran_hoist_bounds (tree *loops, tree function, tree bind,
                      std::vector<tree> *before)
{
  std::set<tree> varying;
  for_each_tree (loops, [&] (tree *slot) {
    if (TREE_CODE (*slot) == MODIFY_EXPR)
      varying.insert (get_base_address (TREE_OPERAND (*slot, 0)));
    return true;
  });

  /* The object of an inherited procedure is first put in a temporary.  */
  std::map<tree, tree> objects;
  auto on_host = [&] (tree code) {
    bool invariant = true;
    code = unshare_expr (code);
    for_each_tree (&code, [&] (tree *part) {
      if (objects.count (*part))
        *part = objects[*part];
      invariant &= !varying.count (*part);
      return invariant;
    });
    return invariant ? code : NULL_TREE;
  };

  for_each_tree (loops, [&] (tree *slot) {
    construct loop;
    if (construct_from_tree (*slot, &loop))
      return loop.loop_depth + 1 < loop.loop_count;
    tree object = TREE_CODE (*slot) == MODIFY_EXPR
                      ? get_base_address (TREE_OPERAND (*slot, 0))
                      : NULL_TREE;
    if (object && is_polymorphic_temporary (object))
      {
        if (!objects.count (object))
          objects[object]
              = add_temporary (TREE_TYPE (object), "object", function, bind);
        TREE_ADDRESSABLE (objects[object]) = 1;
        if (tree code = on_host (*slot))
          before->push_back (code);
        else
          varying.insert (objects[object]);
        return false;
      }

    if (TREE_CODE (*slot) != CALL_EXPR || !CALL_EXPR_FN (*slot)
        || get_callee_fndecl (*slot) || !INTEGRAL_TYPE_P (TREE_TYPE (*slot)))
      return true;
    if (tree call = on_host (*slot))
      {
        *slot = add_temporary (TREE_TYPE (call), "bound", function, bind);
        before->push_back (assign (*slot, call));
      }
    return false;
  });
}
