/* SPDX-License-Identifier: GPL-3.0-or-later */
/* List the memory that each statement may touch, in program order.  */

#include "gcc/edit.h"
#include "extract/region-model.h"
#include "gcc/descriptor.h"

void
region_model::add_access (gimple *stmt, access_role role, tree ref,
                          tree pointer, tree bytes)
{
  int base = ref ? base_of_ref (ref) : base_of_pointer (pointer);
  if (base < 0)
    return;
  if (ref)
    bytes = TYPE_SIZE_UNIT (TREE_TYPE (ref));
  accesses_of.insert ({ stmt, (int)accesses.size () });
  accesses.push_back ({ stmt, role, ref, pointer, bytes, base });
}

int
region_model::find_access (gimple *stmt, tree ref) const
{
  auto range = accesses_of.equal_range (stmt);
  for (auto at = range.first; at != range.second; ++at)
    if (accesses[at->second].ref == ref)
      return at->second;
  return -1;
}

bool
is_memory (tree operand)
{
  if (!operand || !(DECL_P (operand) || REFERENCE_CLASS_P (operand)))
    return false;
  tree base = get_base_address (operand);
  return base && TREE_CODE (base) != SSA_NAME
         && (!CONSTANT_CLASS_P (base) || TREE_CODE (base) == STRING_CST);
}

built_in_function
builtin_of (gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
             ? DECL_FUNCTION_CODE (gimple_call_fndecl (stmt))
             : BUILT_IN_NONE;
}

bool
is_atomic_call (gimple *stmt)
{
  built_in_function code = builtin_of (stmt);
  return (code >= BUILT_IN_SYNC_FETCH_AND_ADD_N
          && code <= BUILT_IN_ATOMIC_FETCH_OR_16
          && code != BUILT_IN_SYNC_SYNCHRONIZE)
         || gimple_call_internal_p (stmt, IFN_ATOMIC_COMPARE_EXCHANGE)
         || marker_of (stmt) >= MARKER_ADD_FLOAT;
}

bool
calls_unknown_code (gimple *stmt)
{
  if (is_a<gasm *> (stmt))
    return true;
  if (!is_gimple_call (stmt) || marker_of (stmt) || is_allocation (stmt)
      || is_atomic_call (stmt) || (gimple_call_flags (stmt) & ECF_CONST))
    return false;
  switch (builtin_of (stmt))
    {
    case BUILT_IN_MEMCPY:
    case BUILT_IN_MEMMOVE:
    case BUILT_IN_MEMSET:
    case BUILT_IN_FREE:
    case BUILT_IN_STACK_SAVE:
    case BUILT_IN_STACK_RESTORE:
    case BUILT_IN_PREFETCH:
      return false;
    default:
      return true;
    }
}

const std::vector<gimple *> &
region_model::unknown_calls () const
{
  return opaque_calls;
}

bool
region_model::runs_unknown_stores () const
{
  return std::any_of (opaque_calls.begin (), opaque_calls.end (),
                      [] (gimple *call) { return gimple_vdef (call); });
}

tree
parameter_type (gcall *call, unsigned index)
{
  tree function = gimple_call_fntype (call);
  tree item = function ? chain_index (index, TYPE_ARG_TYPES (function)) : NULL;
  return item ? TREE_VALUE (item) : NULL_TREE;
}

bool
only_reads_argument (gcall *call, unsigned index)
{
  if ((gimple_call_flags (call) & ECF_PURE)
      || (gimple_call_arg_flags (call, index)
          & (EAF_NO_DIRECT_CLOBBER | EAF_UNUSED))
             != 0)
    return true;
  tree type = parameter_type (call, index);
  return type && POINTER_TYPE_P (type) && TYPE_READONLY (TREE_TYPE (type));
}

/* The size of argument INDEX if it is a scalar dummy; else null.  Only a pure
   function or a module's procedure surely has an interface, without which an
   element may stand for an array.  */
static tree
argument_bytes (gcall *call, unsigned index)
{
  tree type = parameter_type (call, index), callee = gimple_call_fndecl (call);
  return lang_GNU_Fortran () && type && TREE_CODE (type) == REFERENCE_TYPE
                 && int_size_in_bytes (TREE_TYPE (type)) > 0
                 && TREE_CODE (TREE_TYPE (type)) != ARRAY_TYPE
                 && ((gimple_call_flags (call) & ECF_PURE)
                     || (callee && strstr (symbol_name (callee), "_MOD_")))

             ? TYPE_SIZE_UNIT (TREE_TYPE (type))
             : NULL_TREE;
}

/* Whether CALL's second argument points to the value that it expects, where it
   leaves the one that it finds.  */
static bool
updates_expected (gcall *call)
{
  return IN_RANGE (builtin_of (call), BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1,
                   BUILT_IN_ATOMIC_COMPARE_EXCHANGE_16);
}

/* The size of what an atomic call works on.  */
static tree
atomic_bytes (gcall *call)
{
  if (gimple_call_internal_p (call))
    return size_int (tree_to_uhwi (gimple_call_arg (call, 3)) & 255);
  if (updates_expected (call))
    return size_int (
        1 << (builtin_of (call) - BUILT_IN_ATOMIC_COMPARE_EXCHANGE_1));
  tree type = gimple_call_return_type (call);
  if (VOID_TYPE_P (type) || TREE_CODE (type) == BOOLEAN_TYPE)
    type = TREE_TYPE (
        gimple_call_arg (call, MIN (2u, gimple_call_num_args (call)) - 1));
  return TYPE_SIZE_UNIT (type);
}

void
region_model::add_call_accesses (gcall *call)
{
  auto argument
      = [&] (unsigned index) { return gimple_call_arg (call, index); };
  built_in_function code = builtin_of (call);
  if (marker_of (call) == MARKER_RESULT)
    {
      tree bytes = TYPE_SIZE_UNIT (TREE_TYPE (argument (RESULT_ARG_VALUE)));
      if (marker_number (call, RESULT_ARG_KIND) == RESULT_ACCUMULATE)
        add_access (call, ROLE_READ, NULL, argument (RESULT_ARG_ADDRESS),
                    bytes);
      add_access (call, ROLE_WRITE, NULL, argument (RESULT_ARG_ADDRESS), bytes);
    }
  else if (marker_of (call) == MARKER_REDUCTION)
    {
      add_access (call, ROLE_READ, NULL, argument (0), argument (1));
      add_access (call, ROLE_WRITE, NULL, argument (0), argument (1));
    }
  else if (is_atomic_call (call))
    {
      add_access (call, ROLE_ATOMIC, NULL, argument (0), atomic_bytes (call));
      for (access_role role : { ROLE_READ, ROLE_WRITE })
        if (updates_expected (call))
          add_access (call, role, NULL, argument (1), atomic_bytes (call));
    }
  else if (code == BUILT_IN_MEMCPY || code == BUILT_IN_MEMMOVE
           || code == BUILT_IN_MEMSET)
    {
      if (code != BUILT_IN_MEMSET)
        add_access (call, ROLE_READ, NULL, argument (1), argument (2));
      add_access (call, ROLE_WRITE, NULL, argument (0), argument (2));
    }
  else
    {
      bool is_unknown = calls_unknown_code (call);
      for (unsigned index = 0; index < gimple_call_num_args (call); index++)
        if (is_memory (argument (index)))
          add_access (call, ROLE_READ, argument (index), NULL, NULL);
        else if (is_unknown && POINTER_TYPE_P (TREE_TYPE (argument (index))))
          add_access (call,
                      only_reads_argument (call, index) ? ROLE_ESCAPE_READ
                                                        : ROLE_ESCAPE,
                      NULL, argument (index), argument_bytes (call, index));
      if (gimple_call_chain (call))
        add_access (call, ROLE_ESCAPE, NULL, gimple_call_chain (call), NULL);
    }
}

/* Whether PLACE is in a descriptor of the region's own, which only goes to
   callees that leave its array alone.  */
static bool
is_lent_for_reading (region_model &model, tree place)
{
  tree descriptor = get_base_address (place);
  if (!VAR_P (descriptor) || is_global_var (descriptor)
      || !is_descriptor (TREE_TYPE (descriptor)))
    return false;
  int base = model.base_of_ref (place);
  for (const region_access &access : model.accesses)
    {
      gcall *call = dyn_cast<gcall *> (access.stmt);
      if (access.base != base || access.role == ROLE_WRITE)
        continue;
      if (!call)
        return false;
      for (unsigned index = 0; index < gimple_call_num_args (call); index++)
        if (gimple_call_arg (call, index)
                == (access.ref ? access.ref : access.pointer)
            && !(gimple_call_flags (call) & ECF_PURE)
            && !(gimple_call_arg_flags (call, index) & EAF_NO_INDIRECT_CLOBBER))
          return false;
    }
  return true;
}

void
region_model::find_accesses ()
{
  accesses.clear ();
  accesses_of.clear ();
  opaque_calls.clear ();
  for (basic_block block : loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      tree target = gimple_get_lhs (stmt);
      if (gimple_clobber_p (stmt) || is_hoisted (target))
        return;
      if (calls_unknown_code (stmt) && !is_dead_end (block))
        opaque_calls.push_back (stmt);
      if (gcall *call = dyn_cast<gcall *> (stmt))
        add_call_accesses (call);
      else if (is_gimple_assign (stmt))
        {
          tree value = gimple_assign_rhs1 (stmt);
          if (is_memory (value))
            add_access (stmt, ROLE_READ, value, NULL, NULL);
          else if (POINTER_TYPE_P (TREE_TYPE (value))
                   && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (TREE_TYPE (value)))
                   && (is_memory (target)
                       || (gimple_assign_cast_p (stmt)
                           && !POINTER_TYPE_P (TREE_TYPE (target)))))
            add_access (stmt, ROLE_ESCAPE, NULL, value, NULL);
        }
      if (is_memory (target))
        add_access (stmt, ROLE_WRITE, target, NULL, NULL);
    });

  for (region_access &access : accesses)
    if (access.role == ROLE_ESCAPE && gimple_assign_single_p (access.stmt)
        && is_lent_for_reading (*this, gimple_assign_lhs (access.stmt)))
      access.role = ROLE_ESCAPE_READ;
}
