/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pointers to functions in a GPU's code, and in the simulator's.

   A pointer that device code makes is the address of the device's code, with
   its top bit set.  One that the host made is compared, where it is called,
   with each routine of this file that it could stand for.  */

#include "target/pointers.h"
#include "gcc/edit.h"
#include "gcc/refuse.h"
#include "target/cooperative.h"
#include "gcc/words.h"
#include "target/image.h"
#include "ir/routine.h"
#include "target/host-words.h"
#include "target/unrunnable.h"
#include "target/virtual.h"

namespace
{
struct pointer_fitter
{
  tree device_pointer (tree function);
  void fit_address (gimple *stmt, tree *operand);
  void fit_call (gcall *call);

  const std::function<tree (tree)> &code_of;
  gimple_seq on_entry;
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

/* An override has a type of its own, and Fortran knows a dummy procedure's only
   from the call.  */
bool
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

/* Whether cfun takes the address of a function.  */
static bool
makes_pointers ()
{
  for (gimple *stmt : statements_of_function (true))
    {
      gphi *phi = dyn_cast<gphi *> (stmt);
      /* A call's second operand is its callee.  */
      for (unsigned index = is_gimple_call (stmt) ? 2 : 0;
           index < (phi ? gimple_phi_num_args (phi) : gimple_num_ops (stmt));
           index++)
        if (is_function_address (phi ? gimple_phi_arg_def (phi, index)
                                     : gimple_op (stmt, index)))
          return true;
    }
  return false;
}

const char *
pointer_call_obstacle (gcall *call)
{
  if (routines_for (call).empty () && !is_choice (call)
      && ((is_virtual_call (call) && !calls_member_pointer (call))
          || (lookup_attribute (KERNEL_ATTRIBUTE, DECL_ATTRIBUTES (cfun->decl))
              && !makes_pointers ())))
    return "this function pointer or virtual call can lead to no routine; give "
           "the function a 'routine' directive in this file";
  return NULL;
}

void
pointer_fitter::fit_call (gcall *call)
{
  std::vector<tree> routines = routines_for (call);
  if (TREE_CODE (gimple_call_fn (call)) == OBJ_TYPE_REF)
    gimple_call_set_fn (call, OBJ_TYPE_REF_EXPR (gimple_call_fn (call)));
  gimple_seq sequence = NULL;
  tree given
      = gimple_convert (&sequence, uint64_type_node, gimple_call_fn (call));
  tree chosen = given;
  for (tree function : routines)
    {
      tree on_host
          = append_host_address (&sequence, build_fold_addr_expr (function));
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

  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  stop_if (call, LT_EXPR, chosen, device_bit (),
           "this pointer leads to a function that its file does not declare as "
           "a routine");
}

void
fit_function_pointers (const std::function<tree (tree)> &code_of)
{
  pointer_fitter fitter = { code_of, NULL };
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
