/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a device copy to what is allocated through a declared Fortran pointer.

   The runtime sees allocatables change by itself, but it cannot tell a pointer
   that was allocated from one that was assigned.  So this pass reports each
   allocate statement that names such a pointer, and the deallocation of any
   pointer, which may be another name for it.  */

#include "common/abi-declare.h"
#include "construct/declare.h"
#include "construct/items.h"
#include "gcc/descriptor.h"
#include "construct/storage-view.h"
#include "gcc/keep.h"

struct declared_pointer
{
  tree lvalue;
  std::string name;
  tree declaration; /* Of its targets; null for a new one at each allocate.  */
};

static std::vector<declared_pointer> pointers;

/* OBJECT as GIMPLE names it.  */
static tree
resolve (tree object)
{
  if (TREE_CODE (object) == COMPONENT_REF)
    return build3 (COMPONENT_REF, TREE_TYPE (object),
                   resolve (TREE_OPERAND (object, 0)), TREE_OPERAND (object, 1),
                   NULL_TREE);
  if (INDIRECT_REF_P (object))
    return build_simple_mem_ref (resolve (TREE_OPERAND (object, 0)));
  tree member = common_member (object);
  return member ? member : object;
}

void
watch_allocations (const operand &source, tree declaration)
{
  pointers.push_back ({ keep (resolve (storage_of_operand (source).pointer)),
                        source.text, keep (declaration) });
}

static const declared_pointer *
find_pointer (tree lvalue)
{
  for (const declared_pointer &pointer : pointers)
    if (operand_equal_p (lvalue, pointer.lvalue, OEP_ADDRESS_OF))
      return &pointer;
  return NULL;
}

static void
insert_call (gimple_stmt_iterator *place, tree call)
{
  force_gimple_operand_gsi (place, call, true, NULL_TREE, false,
                            GSI_CONTINUE_LINKING);
}

/* PLACE is a call of malloc.  */
static void
instrument_allocate (gimple_stmt_iterator *place)
{
  gimple *call = gsi_stmt (*place);
  tree result = gimple_call_lhs (call);
  if (!result)
    return;
  const declared_pointer *pointer = find_pointer (result);
  gimple_stmt_iterator next = *place;
  gsi_next (&next);
  if (!pointer && !gsi_end_p (next) && gimple_assign_single_p (gsi_stmt (next))
      && gimple_assign_rhs1 (gsi_stmt (next)) == result)
    pointer = find_pointer (gimple_assign_lhs (gsi_stmt (next)));
  if (!pointer)
    return;

  declared_variable target = {};
  target.address = result;
  target.bytes = gimple_call_arg (call, 0);
  tree declaration = pointer->declaration;
  if (!declaration)
    declaration = build_declaration (
        target, pointer->name.c_str (), ACCPLUG_DECLARE_CREATE,
        gimple_location (call), current_function_decl);
  insert_call (place, declare_call (declaration, target));
}

/* Whether the address in LVALUE is that of a user's Fortran pointer.  */
static bool
is_users_pointer (tree lvalue)
{
  if (TREE_CODE (lvalue) == COMPONENT_REF && in_descriptor (lvalue))
    lvalue = TREE_OPERAND (lvalue, 0);
  else if (TYPE_RESTRICT (TREE_TYPE (lvalue)))
    return false;
  if (is_member (lvalue, "_data"))
    lvalue = TREE_OPERAND (lvalue, 0);
  tree decl = declaration_of (
      TREE_CODE (lvalue) == MEM_REF ? TREE_OPERAND (lvalue, 0) : lvalue);
  return DECL_P (decl) && !DECL_ARTIFICIAL (decl)
         && !lang_hooks.decls.omp_allocatable_p (decl);
}

/* PLACE is a call of free.  */
static void
instrument_deallocate (gimple_stmt_iterator *place)
{
  tree argument = gimple_call_arg (gsi_stmt (*place), 0), source = argument;
  gimple_stmt_iterator previous = *place;
  gsi_prev (&previous);
  if (!gsi_end_p (previous) && gimple_assign_single_p (gsi_stmt (previous))
      && gimple_assign_lhs (gsi_stmt (previous)) == argument)
    source = gimple_assign_rhs1 (gsi_stmt (previous));
  if (find_pointer (source) || is_users_pointer (source))
    force_gimple_operand_gsi (place,
                              undeclare_call (null_pointer_node, argument),
                              true, NULL_TREE, true, GSI_SAME_STMT);
}

unsigned
instrument_allocations (function *body)
{
  if (!lang_GNU_Fortran ())
    return 0;
  basic_block block;
  FOR_EACH_BB_FN (block, body)
    for (gimple_stmt_iterator place = gsi_start_bb (block); !gsi_end_p (place);
         gsi_next (&place))
      if (gimple_call_builtin_p (gsi_stmt (place), BUILT_IN_MALLOC))
        instrument_allocate (&place);
      else if (gimple_call_builtin_p (gsi_stmt (place), BUILT_IN_FREE))
        instrument_deallocate (&place);
  return 0;
}
