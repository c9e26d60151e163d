/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Place a function's own run-time-sized memory on a GPU: C's variable-length
   arrays, and Fortran's automatic arrays and temporaries.  */

#include "target/scratch.h"
#include "gcc/edit.h"

enum
{
  /* Every resident thread has its own, so these cost device memory.  */
  BUFFER_BYTES = 1024,
  BUFFERS_PER_FUNCTION = 8
};

static void
replace_stack_allocation ()
{
  tree top = NULL_TREE;
  for (gcall *call : calls_of_function ())
    {
      bool allocates = gimple_alloca_call_p (call);
      bool saves = gimple_call_builtin_p (call, BUILT_IN_STACK_SAVE);
      if (!allocates && !saves
          && !gimple_call_builtin_p (call, BUILT_IN_STACK_RESTORE))
        continue;
      if (!top)
        {
          top = create_tmp_var (ptr_type_node, "stack");
          TREE_ADDRESSABLE (top) = 1;
        }
      gimple_seq sequence = NULL;
      tree list = build_fold_addr_expr (top);
      tree value
          = saves ? append_load (&sequence, ptr_type_node, list, 0)
                  : append_call (&sequence,
                                 allocates ? "__accplug_stack_push"
                                           : "__accplug_stack_restore",
                                 allocates ? ptr_type_node : void_type_node,
                                 { list, gimple_call_arg (call, 0) });
      replace_call (call, sequence, value);
    }
  if (!top)
    return;

  cfun->calls_alloca = false;
  gsi_insert_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
      gimple_build_assign (top, null_pointer_node));
  for (greturn *leaving : returns_of_function ())
    {
      gimple_seq sequence = NULL;
      append_call (&sequence, "__accplug_stack_restore", void_type_node,
                   { build_fold_addr_expr (top), null_pointer_node });
      gimple_stmt_iterator last = gsi_for_stmt (leaving);
      gsi_insert_seq_before (&last, sequence, GSI_SAME_STMT);
    }
}

/* Whether OUT is taken only when POINTER is null.  */
static bool
needs_null (edge out, tree pointer)
{
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (out->src));
  return test && gimple_cond_lhs (test) == pointer
         && integer_zerop (gimple_cond_rhs (test))
         && gimple_cond_code (test)
                == (out->flags & EDGE_TRUE_VALUE ? EQ_EXPR : NE_EXPR);
}

/* The calls that free what ALLOCATION gives, if one of them comes before the
   function returns or gets there again; else none.  */
static std::vector<gcall *>
certain_frees (gcall *allocation)
{
  tree pointer = gimple_call_lhs (allocation);
  std::vector<gcall *> frees;
  std::set<basic_block> done;
  if (!pointer || TREE_CODE (pointer) != SSA_NAME)
    return {};
  imm_use_iterator uses;
  use_operand_p use;
  FOR_EACH_IMM_USE_FAST (use, uses, pointer)
    if (gimple_call_builtin_p (USE_STMT (use), BUILT_IN_FREE))
      {
        frees.push_back (as_a<gcall *> (USE_STMT (use)));
        done.insert (USE_STMT (use)->bb);
      }

  std::vector<basic_block> pending;
  if (!done.count (allocation->bb))
    pending.push_back (allocation->bb);
  while (!pending.empty ())
    {
      basic_block block = pending.back ();
      pending.pop_back ();
      edge out;
      edge_iterator edges;
      FOR_EACH_EDGE (out, edges, block->succs)
        if (needs_null (out, pointer))
          continue;
        else if (out->dest == allocation->bb
                 || out->dest == EXIT_BLOCK_PTR_FOR_FN (cfun))
          return {};
        else if (done.insert (out->dest).second)
          pending.push_back (out->dest);
    }
  return frees;
}

static void
use_buffer (gcall *allocation, const std::vector<gcall *> &frees)
{
  tree buffer = create_tmp_var (
      build_array_type_nelts (char_type_node, BUFFER_BYTES), "buffer");
  SET_DECL_ALIGN (buffer, 16 * BITS_PER_UNIT);
  TREE_ADDRESSABLE (buffer) = 1;
  for (gcall *release : frees)
    {
      gimple_seq sequence = NULL;
      append_call (
          &sequence, "__accplug_buffer_free", void_type_node,
          { build_fold_addr_expr (buffer), gimple_call_arg (release, 0) });
      replace_call (release, sequence, NULL_TREE);
    }

  gimple_seq sequence = NULL;
  tree memory
      = append_call (&sequence, "__accplug_buffer_allocate", ptr_type_node,
                     { build_fold_addr_expr (buffer), size_int (BUFFER_BYTES),
                       gimple_call_arg (allocation, 0) });
  replace_call (allocation, sequence, memory);
}

void
place_scratch_memory ()
{
  replace_stack_allocation ();
  std::vector<gcall *> allocations;
  for (gcall *call : calls_of_function ())
    if (gimple_call_builtin_p (call, BUILT_IN_MALLOC))
      allocations.push_back (call);
  int buffers = 0;
  for (gcall *allocation : allocations)
    {
      std::vector<gcall *> frees = certain_frees (allocation);
      if (!frees.empty () && buffers++ < BUFFERS_PER_FUNCTION)
        use_buffer (allocation, frees);
    }
}
