/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Move Fortran's large local variables from the host's stack to its heap.

   -fopenacc puts them on the stack, where nvfortran keeps them static, so its
   users write procedures that no stack holds.  Each variable's block is kept
   between calls; a call that finds it taken, by recursion or by another
   thread, gets a new one.  */

#include "target/large-locals.h"
#include "gcc/edit.h"
#include "gcc/variables.h"
#include "gcc/keep.h"
#include "gcc/words.h"
#include "gcc/optimize.h"
#include "common/abi-compute.h"

namespace
{
struct moves
{
  std::map<tree, tree> blocks; /* By variable.  */
  gimple_seq on_entry = NULL;
};
}

/* A frame that holds a trampoline must stay executable.  */
static bool
holds_trampoline (tree variable)
{
  if (DECL_NONLOCAL_FRAME (variable))
    for (gcall *call : calls_of_function ())
      if (gimple_call_builtin_p (call, BUILT_IN_INIT_TRAMPOLINE))
        return true;
  return false;
}

static bool
is_to_move (tree variable)
{
  return is_large_local (variable)
         && DECL_ALIGN_UNIT (variable) <= alignof (max_align_t)
         && !holds_trampoline (variable);
}

/* Append code that puts VALUE in the word at SLOT, and return what was
   there.  */
static tree
append_exchange (gimple_seq *sequence, tree slot, tree value)
{
  gcall *call = gimple_build_call (
      builtin_decl_explicit (BUILT_IN_ATOMIC_EXCHANGE_8), 3, slot,
      gimple_convert (sequence, uint64_type_node, value),
      build_int_cst (integer_type_node, MEMMODEL_ACQ_REL));
  gimple_call_set_lhs (call, make_ssa_name (uint64_type_node, call));
  gimple_seq_add_stmt (sequence, call);
  return gimple_convert (sequence, ptr_type_node, gimple_call_lhs (call));
}

/* realloc keeps a block that has the size already.  GCC is told that the result
   is fresh, so that it still knows the variables apart.  */
static tree
fresh_realloc ()
{
  static tree decl = keep (external_function (
      "realloc", build_function_type_list (ptr_type_node, ptr_type_node,
                                           size_type_node, NULL_TREE)));
  DECL_IS_MALLOC (decl) = 1;
  return decl;
}

static void
add_block (moves *all, tree variable)
{
  tree slot = writable_words ("accplug_local", { word (0) });
  tree pointer = create_tmp_var (build_pointer_type (TREE_TYPE (variable)));
  DECL_IGNORED_P (pointer) = 0;
  gcall *call = gimple_build_call (
      fresh_realloc (), 2,
      append_exchange (&all->on_entry, slot, null_pointer_node),
      fold_convert (size_type_node, DECL_SIZE_UNIT (variable)));
  tree block = all->blocks[variable] = make_ssa_name (pointer, call);
  gimple_call_set_lhs (call, block);
  gimple_seq_add_stmt (&all->on_entry, call);
  /* For the debugger.  */
  SET_DECL_VALUE_EXPR (variable, build_simple_mem_ref (pointer));
  DECL_HAS_VALUE_EXPR_P (variable) = 1;

  for (greturn *leaving : returns_of_function ())
    {
      gimple_seq sequence = NULL;
      append_call (&sequence, "free", void_type_node,
                   { append_exchange (&sequence, slot, block) });
      gimple_stmt_iterator at = gsi_for_stmt (leaving);
      gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
    }
}

/* Receive a large result in a variable, or GCC would make a place for it on the
   stack.  */
static void
name_result (gcall *call)
{
  tree target = gimple_call_lhs (call);
  if (!target || gimple_call_return_slot_opt_p (call)
      || int_size_in_bytes (TREE_TYPE (target)) <= LARGEST_ON_STACK)
    return;
  tree result = create_tmp_var (TREE_TYPE (target));
  gimple_call_set_lhs (call, result);
  gimple_call_set_return_slot_opt (call, true);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_after (&at, gimple_build_assign (target, result), GSI_SAME_STMT);
}

static void
move_in_function ()
{
  for (gcall *call : calls_of_function ())
    name_result (call);
  moves all;
  /* Adding a block adds to the list.  */
  for (unsigned index = 0; index < vec_safe_length (cfun->local_decls); index++)
    if (is_to_move ((*cfun->local_decls)[index]))
      add_block (&all, (*cfun->local_decls)[index]);
  if (all.blocks.empty ())
    return;
  for (gimple *statement : statements_of_function (true))
    replace_variables (
        statement, [&] (tree node) { return all.blocks.count (node); },
        [&] (tree variable) {
          return object_at (all.blocks[variable], variable);
        },
        &all.on_entry);
  insert_on_entry (all.on_entry);
  finish_editing ();
  compute_fn_summary (cgraph_node::get (cfun->decl), true);
}

void
move_large_locals ()
{
  cgraph_node *node;
  if (lang_GNU_Fortran ())
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
      {
        tree chosen = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (node->decl);
        if (chosen == device_optimization_node (ACCPLUG_TARGET_NVPTX)
            || chosen == device_optimization_node (ACCPLUG_TARGET_SIM))
          continue;
        push_cfun (DECL_STRUCT_FUNCTION (node->decl));
        move_in_function ();
        pop_cfun ();
      }
}
