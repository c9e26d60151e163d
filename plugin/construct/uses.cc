/* SPDX-License-Identifier: GPL-3.0-or-later */
/* In: a construct's body, as GENERIC.  Out: a summary of each outer variable's
   uses, from which the implicit clauses follow.  */

#include "construct/uses.h"
#include "gcc/variables.h"
#include "alias/oracle.h"
#include "gcc/descriptor.h"
#include "gcc/options.h"
#include "construct/items.h"

namespace
{

enum access_kind
{
  ACCESS_READ,
  ACCESS_WRITE,
  ACCESS_ADDRESS,
  ACCESS_ATOMIC
};

class use_finder
{
public:
  static tree hide_temporary (tree *node, int *, void *finder);
  void walk (tree node);
  body_uses uses;
  /* The assignments that lie in no DO loop and start none.  */
  std::map<tree, int> outer_writes;

private:
  static tree visit (tree *node, int *walk_subtrees, void *finder);
  bool visit_node (tree node);
  void visit_construct (const construct &inner);
  void visit_lvalue (tree lvalue, access_kind kind);
  void visit_call (tree call);
  void note_index (tree loop);
  variable_use *note (tree decl, access_kind kind);

  std::map<tree, size_t> position;
  std::multiset<tree> hidden; /* Declared or made private inside the body.  */
  std::set<tree> seen, atomic_targets;
  unsigned loop_depth = 0, do_depth = 0;
};

}

bool
is_users (tree decl)
{
  /* gfortran declares a function's result as if it were a temporary.  */
  return DECL_NAME (decl)
         && (!DECL_ARTIFICIAL (decl) || DECL_HAS_VALUE_EXPR_P (decl)
             || startswith (IDENTIFIER_POINTER (DECL_NAME (decl)), "__result"));
}

/* The variable that LVALUE is the whole of, or null.  */
static tree
whole_variable (tree lvalue)
{
  if (INDIRECT_REF_P (lvalue)
      || (TREE_CODE (lvalue) == MEM_REF
          && integer_zerop (TREE_OPERAND (lvalue, 1))))
    {
      tree pointer = tree_strip_nop_conversions (TREE_OPERAND (lvalue, 0));
      if (TREE_CODE (pointer) == ADDR_EXPR)
        return whole_variable (TREE_OPERAND (pointer, 0));
      return is_by_reference (pointer) ? pointer : NULL_TREE;
    }
  return VAR_P (lvalue) || TREE_CODE (lvalue) == PARM_DECL ? lvalue : NULL_TREE;
}

variable_use *
use_finder::note (tree decl, access_kind kind)
{
  if (hidden.count (decl))
    return NULL;
  if (!position.count (decl))
    {
      position[decl] = uses.variables.size ();
      uses.variables.push_back ({ decl, kind != ACCESS_WRITE });
    }
  variable_use *use = &uses.variables[position[decl]];
  if (atomic_targets.count (decl))
    kind = ACCESS_ATOMIC;
  use->is_read |= kind != ACCESS_WRITE;
  use->is_written |= kind == ACCESS_WRITE;
  outer_writes[decl] += kind == ACCESS_WRITE && !do_depth;
  use->is_atomic |= kind == ACCESS_ATOMIC;
  use->address_taken |= kind == ACCESS_ADDRESS;
  return use;
}

void
use_finder::visit_lvalue (tree lvalue, access_kind kind)
{
  tree type = TREE_TYPE (lvalue);
  for (; handled_component_p (lvalue); lvalue = TREE_OPERAND (lvalue, 0))
    if (TREE_CODE (lvalue) == ARRAY_REF)
      walk (TREE_OPERAND (lvalue, 1));
  if (tree decl = whole_variable (lvalue))
    note (decl, kind);
  else
    walk (lvalue);
  uses.may_store_pointers |= kind == ACCESS_WRITE && !DECL_P (lvalue)
                             && (!is_plain_number (type)
                                 || alias_type_rule () == TYPES_PROVE_NOTHING);
}

void
use_finder::visit_construct (const construct &inner)
{
  std::vector<tree> privates;
  for (const clause &each : inner.clauses)
    for (const operand &item : each.operands)
      {
        bool is_plain
            = DECL_P (item.object) && item.section.is_empty ()
              && is_gimple_reg_type (TREE_TYPE (value_of (item.object)))
              && !POINTER_TYPE_P (TREE_TYPE (value_of (item.object)));
        for (const subscript &range : item.section)
          for (tree bound : { range.lower, range.length, range.upper })
            walk (bound);
        if (each.kind == CLAUSE_PRIVATE && is_plain)
          privates.push_back (item.object);
        else if (each.kind == CLAUSE_REDUCTION && is_plain)
          {
            note (item.object, ACCESS_READ);
            variable_use *use = note (item.object, ACCESS_WRITE);
            if (use && loop_depth == inner.loop_depth)
              use->reduced = each.op;
          }
        else if (each.kind == CLAUSE_PRIVATE && DECL_P (item.object))
          privates.push_back (item.object);
        else
          walk (item.object);
      }

  /* Of a loop's sizes, only the chunk of "gang (static:)" may be computed.  */
  for (const vec<clause> &side : { inner.clauses, inner.cpu_clauses })
    for (const clause &each : side)
      if (each.kind == CLAUSE_GANG && each.values.length () > 1)
        walk (each.values[1]);

  bool is_loop
      = inner.kind == DIRECTIVE_LOOP && !construct_find (inner, CLAUSE_SEQ);
  hidden.insert (privates.begin (), privates.end ());
  uses.has_loop_directive |= is_loop;
  loop_depth += is_loop;
  walk (inner.body);
  loop_depth -= is_loop;
  for (tree decl : privates)
    hidden.erase (hidden.find (decl));
}

/* Whether CALLEE is a built-in function that gets no pointer.  */
static bool
takes_only_numbers (tree callee)
{
  for (tree item = TYPE_ARG_TYPES (TREE_TYPE (callee)); item;
       item = TREE_CHAIN (item))
    if (POINTER_TYPE_P (TREE_VALUE (item)))
      return false;
  return fndecl_built_in_p (callee) && prototype_p (TREE_TYPE (callee));
}

void
use_finder::visit_call (tree call)
{
  tree callee = get_callee_fndecl (call);
  uses.may_store_pointers
      |= CALL_EXPR_FN (call) && !(callee && takes_only_numbers (callee));
  uses.calls_user_code
      |= CALL_EXPR_FN (call)
         && !(callee && (fndecl_built_in_p (callee) || TREE_READONLY (callee)));
}

/* gfortran steps a DO variable straight after the label for CYCLE, which
   is the last.  A DO WHILE ends with that label.  */
tree
do_variable (tree loop)
{
  tree body = LOOP_EXPR_BODY (loop);
  while (TREE_CODE (body) == BIND_EXPR)
    body = BIND_EXPR_BODY (body);
  if (TREE_CODE (body) != STATEMENT_LIST)
    return NULL_TREE;
  tree step = NULL_TREE;
  bool after_label = false;
  for (tree stmt : tsi_range (body))
    {
      if (after_label && TREE_CODE (stmt) == MODIFY_EXPR)
        step = stmt;
      after_label = TREE_CODE (stmt) == LABEL_EXPR
                    && DECL_ARTIFICIAL (LABEL_EXPR_LABEL (stmt));
      if (after_label)
        step = NULL_TREE;
    }
  return step && TREE_CODE (TREE_OPERAND (step, 1)) == PLUS_EXPR
             ? TREE_OPERAND (step, 0)
             : NULL_TREE;
}

static unsigned
count_exits (tree loop)
{
  std::multiset<tree> targets;
  auto note = [] (tree *node, int *, void *data) -> tree {
    auto *all = (std::multiset<tree> *)data;
    if (TREE_CODE (*node) == GOTO_EXPR)
      all->insert (GOTO_DESTINATION (*node));
    return NULL_TREE;
  };
  auto drop = [] (tree *node, int *, void *data) -> tree {
    if (TREE_CODE (*node) == LABEL_EXPR)
      ((std::multiset<tree> *)data)->erase (LABEL_EXPR_LABEL (*node));
    return NULL_TREE;
  };
  walk_tree_without_duplicates (&loop, note, &targets);
  walk_tree_without_duplicates (&loop, drop, &targets);
  return targets.size ();
}

/* An outermost loop accounts for the assignment that starts it, unless it is a
   search, whose index is its result.  */
void
use_finder::note_index (tree loop)
{
  tree variable = do_variable (loop);
  tree index = variable ? whole_variable (variable) : NULL_TREE;
  if (!index || !position.count (index))
    return;
  uses.variables[position[index]].is_counter = true;
  if (!do_depth && count_exits (loop) == 1)
    outer_writes[index]--;
}

/* Return whether NODE's operands have been dealt with.  */
bool
use_finder::visit_node (tree node)
{
  construct inner;
  if (construct_from_tree (node, &inner))
    {
      visit_construct (inner);
      return true;
    }
  switch (TREE_CODE (node))
    {
    case BIND_EXPR:
      for (tree var = BIND_EXPR_VARS (node); var; var = DECL_CHAIN (var))
        if (!is_global_var (var))
          hidden.insert (var);
      return false;

    case TARGET_EXPR:
      hidden.insert (TARGET_EXPR_SLOT (node));
      return false;
    case SAVE_EXPR:
      return !seen.insert (node).second;
    case MODIFY_EXPR:
    case INIT_EXPR:
      walk (TREE_OPERAND (node, 1));
      visit_lvalue (TREE_OPERAND (node, 0), ACCESS_WRITE);
      return true;
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
      visit_lvalue (TREE_OPERAND (node, 0), ACCESS_READ);
      visit_lvalue (TREE_OPERAND (node, 0), ACCESS_WRITE);
      return true;
    case ADDR_EXPR:
      visit_lvalue (TREE_OPERAND (node, 0), ACCESS_ADDRESS);
      return true;
    case OMP_ATOMIC:
    case OMP_ATOMIC_READ:
    case OMP_ATOMIC_CAPTURE_OLD:
    case OMP_ATOMIC_CAPTURE_NEW:
      {
        tree address = TREE_OPERAND (node, 0);
        while (TREE_CODE (address) == SAVE_EXPR || CONVERT_EXPR_P (address))
          address = TREE_OPERAND (address, 0);
        tree target = TREE_CODE (address) == ADDR_EXPR
                          ? whole_variable (TREE_OPERAND (address, 0))
                          : whole_variable (address);
        if (target && (target != address || is_by_reference (target)))
          atomic_targets.insert (target);
        for (int index = 0; index < TREE_OPERAND_LENGTH (node); index++)
          walk (TREE_OPERAND (node, index));
        atomic_targets.clear ();
        return true;
      }
    case CALL_EXPR:
      visit_call (node);
      return false;
    case LOOP_EXPR:
      do_depth++;
      walk (LOOP_EXPR_BODY (node));
      do_depth--;
      if (lang_GNU_Fortran ())
        note_index (node);
      return true;
    default:
      if (tree decl = whole_variable (node))
        {
          /* A bare reference is the address of what it refers to.  */
          note (decl, node == decl && is_by_reference (decl) ? ACCESS_ADDRESS
                                                             : ACCESS_READ);
          return true;
        }
      return TYPE_P (node);
    }
}

tree
use_finder::visit (tree *node, int *walk_subtrees, void *finder)
{
  *walk_subtrees = !((use_finder *)finder)->visit_node (*node);
  return NULL_TREE;
}

void
use_finder::walk (tree node)
{
  walk_tree (&node, visit, this, NULL);
}

/* g++ puts the temporaries of a handler in no BIND_EXPR.  */
tree
use_finder::hide_temporary (tree *node, int *, void *finder)
{
  tree decl
      = TREE_CODE (*node) == DECL_EXPR ? DECL_EXPR_DECL (*node) : NULL_TREE;
  if (decl && VAR_P (decl) && !DECL_NAME (decl) && !is_global_var (decl))
    ((use_finder *)finder)->hidden.insert (decl);
  return NULL_TREE;
}

body_uses
find_uses (tree body)
{
  use_finder finder;
  walk_tree_without_duplicates (&body, use_finder::hide_temporary, &finder);
  finder.walk (body);
  for (variable_use &use : finder.uses.variables)
    use.is_index = use.is_counter && finder.outer_writes[use.decl] <= 0;
  return finder.uses;
}

/* Whether code that BODY does not show may name DECL, or hold its address.  */
static bool
may_be_named_elsewhere (tree decl, const body_uses &body)
{
  cgraph_node *node = cgraph_node::get (current_function_decl);
  return body.calls_user_code
         && (!auto_var_in_fn_p (decl, current_function_decl)
             || DECL_HAS_VALUE_EXPR_P (decl)
             || (node && first_nested_function (node)));
}

bool
is_shared_index (tree decl, const construct &compute, const body_uses &body)
{
  return compute.kind == DIRECTIVE_KERNELS
         && may_be_named_elsewhere (decl, body);
}

bool
is_nvc_result (const variable_use &use, const construct &compute,
               const body_uses &body)
{
  bool has_one_thread = compute.kind == DIRECTIVE_SERIAL
                        || (!compute.combined && !body.has_loop_directive
                            && !body.calls_user_code
                            && !construct_find (compute, CLAUSE_NUM_GANGS));
  /* A queue may outlive a local variable.  */
  return has_one_thread && use.is_written
         && (is_global_var (use.decl) || common_member (use.decl)
             || !construct_find (compute, CLAUSE_ASYNC));
}

bool
outlasts_iteration (const variable_use &use, const construct &compute)
{
  return construct_find (compute, CLAUSE_CONCURRENT) && use.is_written
         && !use.address_taken && !use.is_counter;
}

bool
may_be_moved (tree pointer, const body_uses &body)
{
  if (TREE_READONLY (pointer) || !body.may_store_pointers)
    return false;
  return may_be_named_elsewhere (pointer, body) || is_global_var (pointer)
         || is_by_reference (pointer) || TREE_ADDRESSABLE (pointer);
}

static tree
mark_in_construct (tree *node, int *walk_subtrees, void *)
{
  construct found;
  *walk_subtrees = !TYPE_P (*node);
  if (!construct_from_tree (*node, &found))
    return NULL_TREE;
  for (const clause &each : found.clauses)
    for (const operand &item : each.operands)
      if (each.kind == CLAUSE_REDUCTION && found.kind != DIRECTIVE_LOOP)
        mark_addressable (value_of (item.object));
  body_uses body
      = found.kind <= DIRECTIVE_KERNELS ? find_uses (found.body) : body_uses ();
  for (const variable_use &use : body.variables)
    if ((!use.is_index || is_shared_index (use.decl, found, body))
        && is_users (use.decl)
        && (use.is_written || use.is_atomic
            || (found.kind == DIRECTIVE_KERNELS
                && (!POINTER_TYPE_P (TREE_TYPE (use.decl))
                    || may_be_moved (use.decl, body))))
        && (found.kind == DIRECTIVE_KERNELS || use.read_first || use.reduced
            || outlasts_iteration (use, found)
            || (options.pgi_dialect && is_nvc_result (use, found, body))))
      mark_addressable (value_of (use.decl));
  return NULL_TREE;
}

void
mark_shared_variables (tree function)
{
  walk_tree_without_duplicates (&DECL_SAVED_TREE (function), mark_in_construct,
                                NULL);
}
