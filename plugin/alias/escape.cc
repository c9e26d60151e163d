/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether an address escapes: whether it may come to lie in memory, or
   with a callee, where no statement shows it.  */

#include "alias/escape.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/statements.h"
#include "ir/directive-calls.h"
#include "ir/markers.h"

/* A call's operands before its arguments: result, callee and chain.  */
static const unsigned CHAIN_OPERAND = 2, FIRST_ARGUMENT = 3;
/* How many callees deep an address is followed.  */
static const int CALL_DEPTH = 12;

namespace
{
struct callee_use
{
  bool escapes, is_returned, is_compared;
};
}

/* By function and parameter.  No optimisation makes an answer untrue.  */
static std::map<std::pair<unsigned, unsigned>, callee_use> callee_uses;

void
for_each_operand (gimple *stmt,
                  const std::function<void (tree, unsigned)> &visit)
{
  if (is_a<gphi *> (stmt))
    for (unsigned index = 0; index < gimple_phi_num_args (stmt); index++)
      visit (gimple_phi_arg_def (stmt, index), index);
  else
    for (unsigned index = 0; index < gimple_num_ops (stmt); index++)
      if (tree operand = gimple_op (stmt, index))
        {
          if (TREE_CODE (operand) == TREE_LIST)
            operand = TREE_VALUE (operand);
          /* A choice may hold its test, and a vector its elements.  */
          if (COMPARISON_CLASS_P (operand))
            for (int side = 0; side < 2; side++)
              visit (TREE_OPERAND (operand, side), index);
          else if (TREE_CODE (operand) == CONSTRUCTOR)
            for (unsigned part = 0; part < CONSTRUCTOR_NELTS (operand); part++)
              visit (CONSTRUCTOR_ELT (operand, part)->value, index);
          else
            visit (operand, index);
        }
}

bool
calls_library (gimple *stmt, const char *name)
{
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  return callee && !visible_body (callee)
         && strcmp (symbol_name (callee), name) == 0;
}

bool
may_reach (gimple *first, const std::function<bool (gimple *)> &is_end,
           const std::function<bool (gimple *)> &is_sought)
{
  std::set<basic_block> seen;
  std::vector<gimple_stmt_iterator> pending = { gsi_for_stmt (first) };
  while (!pending.empty ())
    {
      gimple_stmt_iterator at = pending.back ();
      pending.pop_back ();
      for (; !gsi_end_p (at) && !is_end (gsi_stmt (at)); gsi_next (&at))
        if (is_sought (gsi_stmt (at)))
          return true;
      if (gsi_end_p (at))
        for (edge out : gsi_bb (at)->succs)
          if (out->dest->index != EXIT_BLOCK && seen.insert (out->dest).second)
            pending.push_back (gsi_start_bb (out->dest));
    }
  return false;
}

tree
start_of_ref (tree ref)
{
  if (TREE_CODE (ref) == WITH_SIZE_EXPR)
    ref = TREE_OPERAND (ref, 0);
  while (handled_component_p (ref))
    ref = TREE_OPERAND (ref, 0);
  if (TREE_CODE (ref) != MEM_REF)
    return ref;
  tree pointer = TREE_OPERAND (ref, 0);
  return TREE_CODE (pointer) == ADDR_EXPR
             ? start_of_ref (TREE_OPERAND (pointer, 0))
             : pointer;
}

bool
is_item_table (tree ref)
{
  tree table = start_of_ref (ref);
  return VAR_P (table) && DECL_ARTIFICIAL (table) && DECL_NAME (table)
         && startswith (IDENTIFIER_POINTER (DECL_NAME (table)),
                        "accplug_items");
}

/* Fortran's pointers end with the call, unless the dummy is a target.  That
   takes an interface, which gfortran's own library does not need.  */
static bool
is_plain_dummy (gcall *call, unsigned index)
{
  tree callee = gimple_call_fndecl (call), type = gimple_call_fntype (call);
  if (!lang_GNU_Fortran () || !type
      || (callee
          && (fndecl_built_in_p (callee) || region_of_function (callee))))
    return false;
  tree formal = chain_index (index, TYPE_ARG_TYPES (type));
  return !formal || TYPE_RESTRICT (TREE_VALUE (formal))
         || (callee && DECL_ARTIFICIAL (callee) && !visible_body (callee));
}

/* What the statements of CALL's callee do with its argument INDEX.  */
static callee_use
use_in_callee (gcall *call, unsigned index)
{
  static int depth;
  const callee_use unknown = { true, true, true };
  tree callee = gimple_call_fndecl (call);
  cgraph_node *node = callee ? visible_body (callee) : NULL;
  function *body = node ? DECL_STRUCT_FUNCTION (node->decl) : NULL;
  tree param = body ? chain_index (index, DECL_ARGUMENTS (node->decl)) : NULL;
  if (!param || !gimple_in_ssa_p (body) || depth == CALL_DEPTH
      || (node->get_availability () <= AVAIL_INTERPOSABLE
          && !region_of_function (callee))
      || TREE_ADDRESSABLE (param) || !is_gimple_reg_type (TREE_TYPE (param)))
    return unknown;
  /* A recursive call finds it unknown.  */
  auto entry
      = callee_uses.insert ({ { DECL_UID (node->decl), index }, unknown });
  if (!entry.second)
    return entry.first->second;
  address_walk walk;
  depth++;
  if (tree name = ssa_default_def (body, param))
    walk.add_pointer (name);
  depth--;
  return entry.first->second
         = { walk.escapes, walk.is_returned, walk.is_compared };
}

void
address_walk::add_argument (gcall *call, unsigned index)
{
  tree callee = gimple_call_fndecl (call), result = gimple_call_lhs (call);
  const region *outlined = callee ? region_of_function (callee) : NULL;
  if (outlined && use_by)
    {
      parameter_use use = (*use_by) (*outlined, index);
      /* What a region says of one parameter holds of no second name.  */
      escapes |= use == USE_KEEPS
                 || given.insert ({ call, index }).first->second != index;
      if (use == USE_READS && !(harmless && harmless->count ({ call, index })))
        readers.insert (call);
      return;
    }
  if (gimple_call_builtin_p (call, BUILT_IN_FREE)
      || calls_library (call, "acc_free"))
    return;
  readers.insert (call);

  int flags = gimple_call_arg_flags (call, index);
  callee_use use = { false, !(flags & EAF_NOT_RETURNED_DIRECTLY), false };
  if (marker_of (call))
    use.escapes = index != 0; /* The others are values.  */
  else if (callee && startswith (symbol_name (callee), "accplug_"))
    use.escapes = false;
  else if (!POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, index))))
    use.escapes = true;
  else if (!(flags & (EAF_NO_DIRECT_ESCAPE | EAF_UNUSED))
           && !is_plain_dummy (call, index))
    use = gimple_call_builtin_p (call, BUILT_IN_NORMAL)
                  && (startswith (symbol_name (callee), "__atomic_")
                      || startswith (symbol_name (callee), "__sync_"))
              ? callee_use{ index != 0, false, false }
              : use_in_callee (call, index);
  else if (result && !contains_pointer (TREE_TYPE (result)))
    use.is_returned = false;

  escapes |= use.escapes;
  is_compared |= use.is_compared;
  if (use.is_returned && result && TREE_CODE (result) == SSA_NAME)
    add_pointer (result);
  else
    escapes |= use.is_returned && result;
}

/* The address goes into WORD of a directive's table.  Each transfer reads one
   of the two copies.  Only for use_device, and for a pointer that is attached,
   does the program get another name for one.  */
void
address_walk::add_item (tree word)
{
  if (!use_by)
    return;
  size_t offset = item_table_offset (word);
  size_t index = offset / sizeof (accplug_item);
  bool is_used = false;
  basic_block block;
  FOR_EACH_BB_FN (block,
                  DECL_STRUCT_FUNCTION (DECL_CONTEXT (start_of_ref (word))))
    for_each_stmt (block, [&] (gimple *stmt) {
      data_call call (stmt);
      if (call.table != start_of_ref (word) || index >= call.flags.size ())
        return;
      is_used = true;
      if (call.flags[index]
          & (call.kind == DATA_CALL_BEGIN ? ACCPLUG_ITEM_TO_DEVICE
             : call.kind == DATA_CALL_END
                 ? ACCPLUG_ITEM_TO_HOST
                 : ACCPLUG_ITEM_TO_DEVICE | ACCPLUG_ITEM_TO_HOST))
        readers.insert (stmt);
    });
  escapes |= !is_used;
}

void
address_walk::add_operand (gimple *stmt, unsigned index)
{
  tree target = result_of (stmt);
  tree_code code
      = is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt) : ERROR_MARK;
  if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      if (index >= FIRST_ARGUMENT)
        add_argument (call, index - FIRST_ARGUMENT);
      else if (index == CHAIN_OPERAND)
        readers.insert (call); /* A nested function is followed by itself.  */
    }
  else if (is_a<gcond *> (stmt))
    is_compared |= !integer_zerop (gimple_cond_rhs (stmt));
  else if (TREE_CODE_CLASS (code) == tcc_comparison
           || code == POINTER_DIFF_EXPR)
    is_compared |= !integer_zerop (gimple_assign_rhs2 (stmt));
  else if (is_a<greturn *> (stmt))
    is_returned = true;
  else if (target && TREE_CODE (target) == SSA_NAME)
    add_pointer (target);
  else if (target && is_item_table (target))
    add_item (target);
  else
    escapes |= !target || start_of_ref (target) != holder;
}

/* Whether operand INDEX of STMT, a reference to memory, is read.  */
static bool
is_read (gimple *stmt, unsigned index)
{
  return index != 0 || !(is_gimple_assign (stmt) || is_gimple_call (stmt));
}

void
address_walk::add_pointer (tree pointer)
{
  if (escapes || !pointers.insert (pointer).second)
    return;
  for_each_use (pointer, [&] (gimple *user) {
    for_each_operand (user, [&] (tree operand, unsigned index) {
      tree inner = operand;
      while (handled_component_p (inner))
        inner = TREE_OPERAND (inner, 0);
      if (inner == pointer
          || (TREE_CODE (operand) == ADDR_EXPR
              && start_of_ref (TREE_OPERAND (operand, 0)) == pointer))
        add_operand (user, index);
      else if (start_of_ref (operand) == pointer && is_read (user, index))
        readers.insert (user);
    });
  });
}

void
address_walk::add_variable (function *fn, tree variable)
{
  auto visit = [&] (gimple *stmt) {
    for_each_operand (stmt, [&] (tree operand, unsigned index) {
      if (TREE_CODE (operand) == ADDR_EXPR
          && start_of_ref (TREE_OPERAND (operand, 0)) == variable)
        add_operand (stmt, index);
      else if (start_of_ref (operand) == variable && is_read (stmt, index))
        readers.insert (stmt);
    });
  };
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_phi_and_stmt (block, visit);
}

static alias_answer
answer_of (const address_walk &walk)
{
  if (walk.escapes || walk.is_returned || !alias_gives_proofs ())
    return { ALIAS_MAY, "its address may be kept" };
  return { ALIAS_NO, "its address is never kept" };
}

alias_answer
alias_escapes (tree variable)
{
  address_walk walk;
  walk.escapes = !auto_var_in_fn_p (variable, cfun->decl);
  walk.add_variable (cfun, variable);
  return answer_of (walk);
}

alias_answer
alias_argument_escapes (gcall *call, unsigned index)
{
  address_walk walk;
  walk.add_operand (call, FIRST_ARGUMENT + index);
  walk.escapes |= !walk.pointers.empty ();
  return answer_of (walk);
}
