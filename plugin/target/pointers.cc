/* Pointers to functions in a GPU's code, and in the simulator's.

   A pointer that device code makes is the address of the device's code, with
   its top bit set.  One that the host made is compared, where it is called,
   with each routine of this file that it could stand for.  */

#include "target/pointers.h"
#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "target/cooperative.h"
#include "gcc/keep.h"
#include "gcc/words.h"
#include "target/image.h"
#include "ir/routine.h"

#define VIRTUAL_ATTRIBUTE "accplug virtual"

namespace
{
struct pointer_fitter
{
  tree device_pointer (tree function);
  void fit_address (gimple *stmt, tree *operand);
  void fit_call (gcall *call);

  const std::function<tree (tree)> &code_of;
  gimple_seq on_entry;
  bool makes_pointers;
};
}

static tree
device_bit ()
{
  return build_int_cstu (uint64_type_node, HOST_WIDE_INT_1U << 63);
}

tree
pointer_fitter::device_pointer (tree function)
{
  tree code = code_of (function);
  tree address = make_ssa_name (uint64_type_node);
  cgraph_node *node = cgraph_node::get_create (code);
  node->mark_address_taken ();
  node->local = 0;
  gimple_seq_add_stmt (
      &on_entry,
      gimple_build_assign (address, NOP_EXPR, build_fold_addr_expr (code)));
  return gimple_build (&on_entry, BIT_IOR_EXPR, uint64_type_node, address,
                       device_bit ());
}

static bool
compares_pointers (gimple *stmt)
{
  if (gcond *test = dyn_cast<gcond *> (stmt))
    return !integer_zerop (gimple_cond_rhs (test));
  return is_gimple_assign (stmt)
         && TREE_CODE_CLASS (gimple_assign_rhs_code (stmt)) == tcc_comparison
         && !integer_zerop (gimple_assign_rhs2 (stmt));
}

static bool
is_function_address (tree operand)
{
  return operand && TREE_CODE (operand) == ADDR_EXPR
         && TREE_CODE (TREE_OPERAND (operand, 0)) == FUNCTION_DECL
         && !is_cooperative_version (TREE_OPERAND (operand, 0));
}

void
pointer_fitter::fit_address (gimple *stmt, tree *operand)
{
  if (compares_pointers (stmt))
    refuse (stmt, "device code cannot compare the addresses of functions; "
                  "compare them before the compute construct");
  *operand = gimple_convert (&on_entry, TREE_TYPE (*operand),
                             device_pointer (TREE_OPERAND (*operand, 0)));
  makes_pointers = true;
}

/* Whether CALL's target comes from a class's table, which only the host has. */
static bool
is_virtual (gcall *call)
{
  tree type = gimple_call_fntype (call), callee = gimple_call_fn (call);
  if (TREE_CODE (type) == METHOD_TYPE
      || lookup_attribute (VIRTUAL_ATTRIBUTE, TYPE_ATTRIBUTES (type)))
    return true;
  gimple *load
      = TREE_CODE (callee) == SSA_NAME ? SSA_NAME_DEF_STMT (callee) : NULL;
  tree slot = load && gimple_assign_load_p (load) ? gimple_assign_rhs1 (load)
                                                  : NULL_TREE;
  tree table = slot && TREE_CODE (slot) == COMPONENT_REF
                   ? TYPE_IDENTIFIER (TREE_TYPE (TREE_OPERAND (slot, 0)))
                   : NULL_TREE;
  return table && startswith (IDENTIFIER_POINTER (table), "__vtype_");
}

static tree
type_by_arguments (gcall *call)
{
  auto_vec<tree> types;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    types.safe_push (TREE_TYPE (gimple_call_arg (call, index)));
  return build_function_type_array (TREE_TYPE (gimple_call_fntype (call)),
                                    (int)types.length (), types.address ());
}

tree
copied_call_type (gcall *call, bool is_invariant)
{
  if (gimple_call_fndecl (call) || !is_virtual (call))
    return gimple_call_fntype (call);
  return is_invariant ? type_by_arguments (call)
                      : build_type_attribute_variant (
                          type_by_arguments (call),
                          build_tree_list (get_identifier (VIRTUAL_ATTRIBUTE),
                                           NULL_TREE));
}

/* An override has a type of its own, and Fortran knows a dummy procedure's only
   from the call.  */
static bool
may_reach (gcall *call, tree function)
{
  tree type = TREE_TYPE (function);
  if (!lang_GNU_Fortran () && TREE_CODE (type) != METHOD_TYPE)
    return useless_type_conversion_p (gimple_call_fntype (call), type);
  return (!prototype_p (type) || stdarg_p (type)
          || (unsigned)type_num_arguments (type) == gimple_call_num_args (call))
         && TYPE_MODE (TREE_TYPE (type))
                == TYPE_MODE (TREE_TYPE (gimple_call_fntype (call)));
}

static std::vector<tree>
routines_for (gcall *call)
{
  std::vector<tree> found;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if ((node->address_taken || (node->definition && TREE_PUBLIC (node->decl)))
        && DECL_ORIGIN (node->decl) == node->decl && routine_find (node->decl)
        && !DECL_STATIC_CHAIN (node->decl) && may_reach (call, node->decl))
      found.push_back (node->decl);
  return found;
}

/* A variable that holds FUNCTION's address on the host.  */
static tree
host_address_holder (tree function)
{
  static std::map<tree, tree> holders;
  tree &holder = holders[function];
  if (!holder)
    {
      holder = keep (
          TREE_OPERAND (writable_words ("accplug_function",
                                        { build_fold_addr_expr (function) }),
                        0));
      varpool_node::get (holder)->force_output = 1;
    }
  return word_at (holder, 0);
}

void
pointer_fitter::fit_call (gcall *call)
{
  std::vector<tree> routines = routines_for (call);
  if (is_virtual (call))
    return refuse (call,
                   "device code can make a virtual call only in a compute "
                   "construct, on an object that is the same throughout "
                   "it; name the function in the call");
  if (routines.empty () && !makes_pointers
      && lookup_attribute (KERNEL_ATTRIBUTE, DECL_ATTRIBUTES (cfun->decl)))
    return refuse (call, "this function pointer or virtual call can lead to no "
                         "routine; give the "
                         "function a %<routine%> directive in this file");

  gimple_seq sequence = NULL;
  tree given
      = gimple_convert (&sequence, uint64_type_node, gimple_call_fn (call));
  tree chosen = given;
  for (tree function : routines)
    {
      tree on_host = make_ssa_name (uint64_type_node);
      gimple_seq_add_stmt (
          &sequence,
          gimple_build_assign (on_host, host_address_holder (function)));
      chosen = gimple_build (
          &sequence, COND_EXPR, uint64_type_node,
          gimple_build (&sequence, EQ_EXPR, boolean_type_node, given, on_host),
          device_pointer (function), chosen);
    }

  if (lang_GNU_Fortran ())
    gimple_call_set_fntype (call, type_by_arguments (call));
  gimple_call_set_fn (
      call,
      gimple_convert (&sequence, build_pointer_type (gimple_call_fntype (call)),
                      gimple_build (&sequence, BIT_XOR_EXPR, uint64_type_node,
                                    chosen, device_bit ())));
  update_stmt (call);

  gimple *before = gimple_build_nop (), *failure = gimple_build_nop ();
  gimple_seq_add_stmt (&sequence, before);
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  at = gsi_start_bb (insert_cond_bb (
      gimple_bb (before), before,
      gimple_build_cond (LT_EXPR, chosen, device_bit (), NULL_TREE, NULL_TREE),
      profile_probability::never ()));
  gimple_set_location (failure, statement_location (call));
  gsi_insert_after (&at, failure, GSI_NEW_STMT);
  fail_before (failure,
               "the pointer leads to a routine that this file declares");
}

void
fit_function_pointers (const std::function<tree (tree)> &code_of)
{
  pointer_fitter fitter = { code_of, NULL, false };
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      for (auto at = gsi_start_phis (block); !gsi_end_p (at); gsi_next (&at))
        for (unsigned index = 0; index < gimple_phi_num_args (at.phi ());
             index++)
          if (tree value = gimple_phi_arg_def (at.phi (), index))
            if (is_function_address (value))
              {
                fitter.fit_address (at.phi (), &value);
                SET_PHI_ARG_DEF (at.phi (), index, value);
              }
      for (auto at = gsi_start_nondebug_bb (block); !gsi_end_p (at);
           gsi_next_nondebug (&at))
        {
          gimple *stmt = gsi_stmt (at);
          /* A call's second operand is its callee.  */
          for (unsigned index = is_gimple_call (stmt) ? 2 : 0;
               index < gimple_num_ops (stmt); index++)
            if (is_function_address (gimple_op (stmt, index)))
              {
                fitter.fit_address (stmt, gimple_op_ptr (stmt, index));
                if (gimple_assign_single_p (stmt))
                  gimple_assign_set_rhs_code (stmt, SSA_NAME);
                update_stmt (stmt);
              }
        }
    }
  for (gcall *call : calls_of_function ())
    if (!gimple_call_internal_p (call) && !gimple_call_fndecl (call))
      fitter.fit_call (call);
  if (!fitter.on_entry)
    return;
  gsi_insert_seq_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)), fitter.on_entry);
}
