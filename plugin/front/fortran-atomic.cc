/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make the assignments of an atomic directive atomic, where gfortran would
   refuse its own directive: in a pure procedure, or on "x = x - a - b".

   In: their plain code.  Out: the trees that gfortran would have made.  */

#include "front/fortran-trees.h"

struct assignment
{
  tree target, value;
};

/* Sorts an atomic's code into the user's assignments and the rest.  */
struct atomic_reader
{
  tree bind; /* Receives every temporary.  */
  std::vector<tree> preparation;
  std::vector<assignment> assignments;
  std::set<tree> temporaries;
  std::map<tree, tree> values;

  tree expand (tree code);
  void read (tree code);
};

/* CODE with its temporaries written out, so that equal operands look alike.  */
tree
atomic_reader::expand (tree code)
{
  code = unshare_expr (code);
  for_each_tree (&code, [this] (tree *slot) {
    while (TREE_CODE (*slot) == SAVE_EXPR)
      *slot = unshare_expr (TREE_OPERAND (*slot, 0));
    if (!values.count (*slot))
      return true;
    *slot = unshare_expr (values[*slot]);
    return false;
  });
  return code;
}

void
atomic_reader::read (tree code)
{
  if (TREE_CODE (code) == BIND_EXPR)
    {
      for (tree variable = BIND_EXPR_VARS (code); variable;
           variable = DECL_CHAIN (variable))
        temporaries.insert (variable);
      BIND_EXPR_VARS (bind)
          = chainon (BIND_EXPR_VARS (bind), BIND_EXPR_VARS (code));
      for (tree statement : statements_of (BIND_EXPR_BODY (code)))
        read (statement);
      return;
    }
  bool assigns = TREE_CODE (code) == MODIFY_EXPR;
  tree target = assigns ? TREE_OPERAND (code, 0) : NULL_TREE;
  tree value = assigns ? expand (TREE_OPERAND (code, 1)) : NULL_TREE;
  if (assigns && !temporaries.count (get_base_address (target))
      && !POINTER_TYPE_P (TREE_TYPE (target)))
    {
      assignments.push_back ({ expand (target), value });
      return;
    }
  preparation.push_back (code);
  for_each_tree (&code, [this] (tree *slot) {
    if (TREE_CODE (*slot) == MODIFY_EXPR)
      values.erase (TREE_OPERAND (*slot, 0));
    return true;
  });
  if (assigns && temporaries.count (target) && !TREE_SIDE_EFFECTS (value))
    values[target] = value;
}

/* Make *CODE use REPLACEMENT for SHARED.  Return whether it used that.  */
static bool
replace (tree *code, tree shared, tree replacement)
{
  bool found = false;
  for_each_tree (code, [&] (tree *slot) {
    if (!operand_equal_p (*slot, shared, 0))
      return true;
    *slot = unshare_expr (replacement);
    found = true;
    return false;
  });
  return found;
}

/* If the sum *CODE adds SHARED, put a zero in its place.  */
static bool
take_from_sum (tree *code, tree shared)
{
  if (operand_equal_p (*code, shared, 0))
    {
      *code = build_zero_cst (TREE_TYPE (shared));
      return true;
    }
  tree_code kind = TREE_CODE (*code);
  return ((kind == PLUS_EXPR || kind == MINUS_EXPR)
          && take_from_sum (&TREE_OPERAND (*code, 0), shared))
         || (kind == PLUS_EXPR
             && take_from_sum (&TREE_OPERAND (*code, 1), shared));
}

/* VALUE as one addition to SHARED, if it can be: that has an instruction.  */
static tree
regroup_sum (tree value, tree shared)
{
  while (TREE_CODE (value) == PAREN_EXPR)
    value = TREE_OPERAND (value, 0);
  return BINARY_CLASS_P (value) && take_from_sum (&value, shared)
             ? build2 (PLUS_EXPR, TREE_TYPE (value), shared, value)
             : value;
}

static tree
relaxed (tree operation, location_t location)
{
  OMP_ATOMIC_MEMORY_ORDER (operation) = OMP_MEMORY_ORDER_RELAXED;
  SET_EXPR_LOCATION (operation, location);
  return operation;
}

/* The statement that does ASSIGNMENTS atomically, or null if they have no form
   that SITE's directive allows.  ADDRESS_OF gives a variable that holds one. */
static tree
build_atomic (const located_site &site, std::vector<assignment> assignments,
              const std::function<tree (tree)> &address_of)
{
  bool captures = directive_find (site.directive, CLAUSE_CAPTURE);
  if (assignments.size () != (captures ? 2 : 1))
    return NULL_TREE;
  assignment update = assignments.front (), capture = assignments.back ();
  if (directive_find (site.directive, CLAUSE_READ))
    {
      tree shared = update.value;
      while (UNARY_CLASS_P (shared) && TREE_CODE (shared) != NEGATE_EXPR
             && TREE_CODE (shared) != ABS_EXPR)
        shared = TREE_OPERAND (shared, 0);
      if (!DECL_P (shared) && !REFERENCE_CLASS_P (shared))
        return NULL_TREE;
      replace (&update.value, shared,
               relaxed (build1 (OMP_ATOMIC_READ, TREE_TYPE (shared),
                                address_of (shared)),
                        site.location));
      return assign (update.target, update.value);
    }

  tree_code code = captures ? OMP_ATOMIC_CAPTURE_NEW : OMP_ATOMIC;
  if (captures && replace (&update.value, capture.target, capture.target))
    {
      std::swap (update, capture);
      code = OMP_ATOMIC_CAPTURE_OLD;
    }
  tree address = address_of (update.target), type = TREE_TYPE (update.target);
  update.value = regroup_sum (update.value, update.target);
  if (!replace (&update.value, update.target,
                build1 (INDIRECT_REF, type, address))
      && code != OMP_ATOMIC_CAPTURE_OLD
      && !directive_find (site.directive, CLAUSE_WRITE))
    return NULL_TREE;
  tree operation = relaxed (
      build2 (code, captures ? type : void_type_node, address, update.value),
      site.location);
  if (!captures)
    return operation;
  return replace (&capture.value, update.target, operation)
             ? assign (capture.target, capture.value)
             : NULL_TREE;
}

tree
fortran_make_atomic (const located_site &site, tree function, tree body)
{
  bool is_atomic = false;
  for_each_tree (&body, [&] (tree *slot) {
    is_atomic |= TREE_CODE (*slot) >= OMP_ATOMIC
                 && TREE_CODE (*slot) <= OMP_ATOMIC_CAPTURE_NEW;
    return true;
  });
  if (is_atomic)
    return body;

  atomic_reader reader = { new_scope (), {}, {}, {}, {} };
  reader.read (body);
  tree statement = build_atomic (site, reader.assignments, [&] (tree shared) {
    mark_addressable (shared);
    tree address = build_fold_addr_expr (unshare_expr (shared));
    tree holder
        = add_temporary (TREE_TYPE (address), "shared", function, reader.bind);
    reader.preparation.push_back (assign (holder, address));
    return holder;
  });
  if (statement)
    reader.preparation.push_back (statement);
  else
    error_at (site.location,
              "%<atomic%> needs %<x = x op y%>, %<v = x%> or %<x = y%>, as its "
              "clause says, with the same %<x%> throughout");
  BIND_EXPR_BODY (reader.bind) = list_of (reader.preparation);
  return reader.bind;
}
