/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Follow a body's paths to the first use of a Fortran pointer.  */

#include "construct/association.h"
#include "gcc/descriptor.h"

namespace
{
struct path_walker
{
  tree holder;
  bool is_set = false; /* On every path to the statement at hand.  */
  bool is_used = false;
  std::set<tree> unset_labels; /* A path that has not set it jumps there.  */
  bool is_set_at_switch = false;

  void walk (tree code);
  bool visit (tree node);
  bool is_address (tree place);
};
}

/* Whether PLACE is the holder, or the part of it that has the address.  */
bool
path_walker::is_address (tree place)
{
  STRIP_NOPS (place);
  while (!operand_equal_p (place, holder, OEP_MATCH_SIDE_EFFECTS))
    if (is_member (place, "data") || is_member (place, "_data"))
      place = TREE_OPERAND (place, 0);
    else
      return false;
  return true;
}

/* Return whether NODE's operands have been dealt with.  */
bool
path_walker::visit (tree node)
{
  bool before = is_set;
  switch (TREE_CODE (node))
    {
    case MODIFY_EXPR:
      walk (TREE_OPERAND (node, 1));
      if (is_address (TREE_OPERAND (node, 0)))
        is_set = true;
      else
        walk (TREE_OPERAND (node, 0));
      return true;
    case COND_EXPR:
      walk (COND_EXPR_COND (node));
      walk (COND_EXPR_THEN (node));
      std::swap (before, is_set);
      walk (COND_EXPR_ELSE (node));
      is_set &= before;
      return true;
    case SWITCH_EXPR:
      {
        walk (SWITCH_COND (node));
        bool outer = std::exchange (is_set_at_switch, before);
        walk (SWITCH_BODY (node));
        is_set_at_switch = outer;
        is_set &= before || SWITCH_ALL_CASES_P (node);
        return true;
      }
    case CASE_LABEL_EXPR:
      is_set = is_set_at_switch;
      return true;
    case GOTO_EXPR:
      if (!is_set)
        unset_labels.insert (GOTO_DESTINATION (node));
      is_set = true;
      return true;
    case LABEL_EXPR:
      is_set &= !unset_labels.count (LABEL_EXPR_LABEL (node));
      return true;
    case COMPONENT_REF:
      /* The bounds are those of the original in any case.  */
      if (is_address (TREE_OPERAND (node, 0)) && !is_address (node))
        return true;
      [[fallthrough]];
    default:
      if ((DECL_P (node) || REFERENCE_CLASS_P (node))
          && (is_address (node)
              || (INDIRECT_REF_P (holder) && node == TREE_OPERAND (holder, 0))))
        is_used |= !is_set;
      return TYPE_P (node);
    }
}

void
path_walker::walk (tree code)
{
  auto callback = [] (tree *node, int *walk_subtrees, void *walker) -> tree {
    *walk_subtrees = !static_cast<path_walker *> (walker)->visit (*node);
    return NULL_TREE;
  };
  walk_tree (&code, callback, this, NULL);
}

bool
may_use_first_target (tree body, tree holder)
{
  path_walker walker;
  walker.holder = holder;
  /* A jump backwards shows only in the next round.  */
  for (size_t known = SIZE_MAX; known != walker.unset_labels.size ();)
    {
      known = walker.unset_labels.size ();
      walker.is_set = false;
      walker.walk (body);
    }
  return walker.is_used;
}
