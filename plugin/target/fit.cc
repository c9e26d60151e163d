/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fit a function, and copies of all that it calls, to one target.

   In: a kernel or an exported routine, in SSA form.  Out: each call in it goes
   to a copy for that target, to a library that the target has, or to another
   file's routine, and each global is reached as the target must.  */

#include "target/fit.h"
#include "gcc/edit.h"
#include "target/families.h"
#include "target/gang-loops.h"
#include "target/globals.h"
#include "target/library.h"
#include "target/nvptx.h"
#include "target/pointers.h"
#include "target/prepare.h"
#include "target/queries.h"
#include "ir/routine.h"
#include "target/cooperative.h"
#include "target/markers.h"
#include "gcc/keep.h"
#include "target/vectors.h"
#include "gcc/refuse.h"
#include "gcc/statements.h"
#include "target/host-words.h"
#include "target/unrunnable.h"
#include "target/virtual.h"
#include "target/tables.h"
#include "target/wide-reals.h"

#include "tree-cfgcleanup.h"

namespace
{
/* What a fitted function reaches by itself.  */
struct fitted
{
  needs own;
  std::vector<cgraph_node *> callees;
};
}

static std::map<cgraph_node *, fitted> all_fitted;
static std::vector<cgraph_node *> for_nvptx;

const std::vector<cgraph_node *> &
nvptx_functions ()
{
  return for_nvptx;
}

std::string
routine_code_name (const std::string &name, accplug_target target)
{
  return name
         + (target == ACCPLUG_TARGET_NVPTX ? "$acc"
            : target == ACCPLUG_TARGET_SIM ? ".acc_sim"
                                           : ".acc_multicore");
}

cgraph_node *
target_copy (cgraph_node *function, accplug_target target)
{
  cgraph_node *copy = clone_function (function, target);
  if (copy)
    {
      confine_gang_loops (copy, target);
      lower_markers (copy, target);
    }
  else
    sorry_at (DECL_SOURCE_LOCATION (function->decl),
              "%qs cannot run on a device, since the address of one of its "
              "labels is taken",
              user_name (function->decl));
  return copy;
}

/* The code that another file has for the routine DECL, which is of TYPE.  */
static tree
imported_code (tree decl, tree type, accplug_target target)
{
  static std::map<std::string, tree> decls;
  std::string name = routine_code_name (symbol_name (decl), target);
  tree &code = decls[name];
  if (!code)
    {
      code = keep (external_function (name.c_str (), type));
      TREE_READONLY (code) = TREE_READONLY (decl);
      DECL_PURE_P (code) = DECL_PURE_P (decl);
      TREE_THIS_VOLATILE (code) = TREE_THIS_VOLATILE (decl);
    }
  return code;
}

/* Whether the program may link though CALL's callee has no device code.  */
static bool
may_be_missing (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return !is_certain (call)
         && (!routine_find (callee) || DECL_VIRTUAL_P (callee));
}

/* Stop before CALL if the linker has found no SYMBOL.  */
static void
stop_if_missing (gcall *call, tree symbol, accplug_target target)
{
  gimple_seq sequence = NULL;
  tree address = append_host_address (&sequence, build_fold_addr_expr (symbol));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  stop_if (call, EQ_EXPR, address, word (0), lack_of_code (call));
  answer_query (as_a<gcall *> (SSA_NAME_DEF_STMT (address)), target);
}

static void fit_alone (cgraph_node *function, accplug_target target);

static cgraph_node *
fitted_copy (cgraph_node *function, accplug_target target)
{
  static std::map<std::pair<cgraph_node *, int>, cgraph_node *> copies;
  auto found = copies.find ({ function, target });
  if (found != copies.end ())
    return found->second;
  cgraph_node *copy = copies[{ function, target }]
      = target_copy (function, target);
  if (copy)
    fit_alone (copy, target);
  return copy;
}

/* The function that TARGET's code in CALLER uses for CALLEE, which is not a
   library's.  CALL is null if only its address is taken.  */
static tree
device_function (tree callee, accplug_target target, fitted *caller,
                 gcall *call)
{
  if (cgraph_node *body = visible_body (callee))
    {
      cgraph_node *copy = fitted_copy (body, target);
      if (!copy)
        return callee;
      caller->callees.push_back (copy);
      return copy->decl;
    }
  if (target == ACCPLUG_TARGET_MULTICORE && !routine_find (callee))
    return callee;
  caller->own.imports.insert (symbol_name (callee));
  /* gfortran may declare a procedure of this file anew.  The GPU's compiler
     joins the two by name, and the caller's image then has that code and its
     globals.  */
  symtab_node *namesake
      = symtab_node::get_for_asmname (DECL_ASSEMBLER_NAME (callee));
  for (symtab_node *each = namesake; each && target == ACCPLUG_TARGET_NVPTX;
       each = each->next_sharing_asm_name)
    if (cgraph_node *body = visible_body (each->decl))
      if (cgraph_node *copy = fitted_copy (body, target))
        caller->callees.push_back (copy);

  tree code = imported_code (callee,
                             call && DECL_VIRTUAL_P (callee)
                                 ? gimple_call_fntype (call)
                                 : TREE_TYPE (callee),
                             target);
  bool is_optional = note_import (callee, call && may_be_missing (call)
                                              ? statement_location (call)
                                              : UNKNOWN_LOCATION);
  bool on_gpu = target == ACCPLUG_TARGET_NVPTX;
  set_weak (code, is_optional && !on_gpu);
  if (is_optional)
    stop_if_missing (
        call, on_gpu ? routine_symbol (symbol_name (callee)) : code, target);
  return code;
}

/* The code that TARGET reaches through a pointer to the function DECL.  */
static tree
pointed_code (tree decl, accplug_target target, fitted *caller)
{
  decl = routine_bound_function (decl);
  if (!visible_body (decl) && is_library_function (decl))
    return decl;
  cgraph_node *copy
      = visible_body (decl) ? prepared_copy (visible_body (decl)) : NULL;
  return device_function (copy ? copy->decl : decl, target, caller, NULL);
}

/* The library's exchange of a byte or two takes the new value as unsigned, and
   would write a sign's bits over the neighbouring bytes.  */
static void
fit_exchange (gcall *call)
{
  tree value = gimple_call_arg (call, 2);
  gimple_seq converted = NULL;
  if (!INTEGRAL_TYPE_P (TREE_TYPE (value)))
    return;
  gimple_call_set_arg (call, 2,
                       gimple_convert (&converted,
                                       unsigned_type_for (TREE_TYPE (value)),
                                       value));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, converted, GSI_SAME_STMT);
  update_stmt (call);
}

static void
fit_call (gcall *call, accplug_target target, fitted *caller)
{
  if (target == ACCPLUG_TARGET_NVPTX
      && gimple_call_internal_p (call, IFN_ATOMIC_COMPARE_EXCHANGE))
    fit_exchange (call);
  if (gimple_call_internal_p (call) || answer_query (call, target)
      || fit_cooperative_call (call))
    return;
  tree callee = gimple_call_fndecl (call);
  if (!callee)
    return;

  if (is_family (callee))
    {
      if (target != ACCPLUG_TARGET_MULTICORE)
        caller->own.imports.insert (symbol_name (callee));
      fit_family_call (call, target);
      if (target == ACCPLUG_TARGET_NVPTX)
        redirect_call (call,
                       imported_code (callee, TREE_TYPE (callee), target));
    }
  else if (!visible_body (callee) && is_library_function (callee))
    fit_library_call (call, target);
  else
    redirect_call (call, device_function (callee, target, caller, call));
}

/* Answer what asks for the type of the device, and drop the branches that this
   rules out.  */
static void
fold_device_tests (accplug_target target)
{
  bool changed = false;
  for (gcall *call : calls_of_function ())
    if (gimple_call_fndecl (call)
        && asks_for_device (gimple_call_fndecl (call)))
      changed |= answer_query (call, target);
  finish_editing ();
  while (changed)
    {
      changed = false;
      for (gimple *stmt : statements_of_function (true))
        {
          tree name = result_of (stmt);
          tree value = is_a<gphi *> (stmt)
                           ? degenerate_phi_result (as_a<gphi *> (stmt))
                       : gimple_assign_single_p (stmt)
                           ? gimple_assign_rhs1 (stmt)
                           : NULL_TREE;
          if (!value || TREE_CODE (value) != INTEGER_CST
              || TREE_CODE (name) != SSA_NAME || has_zero_uses (name))
            continue;
          /* This may replace other statements.  */
          replace_uses_by (name, value);
          changed = true;
          break;
        }
      changed = changed || cleanup_tree_cfg ();
    }
  free_dominance_info (CDI_DOMINATORS);
}

static tree
find_thread_local (tree *node, int *, void *)
{
  return VAR_P (*node) && DECL_THREAD_LOCAL_P (*node) ? *node : NULL_TREE;
}

/* Why TARGET cannot run STMT; empty if it can.  */
static std::string
obstacle_of (gimple *stmt, accplug_target target)
{
  if (tree variable = walk_gimple_op (stmt, find_thread_local, NULL))
    return std::string ("device code cannot use the thread-local variable '")
           + user_name (variable) + "'; pass it as an argument";
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!call || gimple_call_internal_p (call))
    return "";
  tree callee = gimple_call_fndecl (call);
  const char *reason
      = target == ACCPLUG_TARGET_NVPTX ? wide_real_obstacle (call) : NULL;
  if (!reason && !callee)
    reason = pointer_call_obstacle (call);
  if (reason || !callee)
    return reason ? reason : "";
  return visible_body (callee) || !is_library_function (callee)
                 || is_query (callee) || is_cooperative_version (callee)
             ? ""
             : library_call_obstacle (call);
}

static void
fit_alone (cgraph_node *function, accplug_target target)
{
  fitted *result = &all_fitted[function];
  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  /* The early passes may have made a call direct, or made a new one.  */
  strip_host_concerns (target != ACCPLUG_TARGET_MULTICORE);
  fold_device_tests (target);

  if (target != ACCPLUG_TARGET_MULTICORE)
    {
      lower_vectors ();
      read_tables_on_host ();
      cut_unrunnable (
          [&] (gimple *stmt) { return obstacle_of (stmt, target); });
      finish_editing ();
      fit_function_pointers (
          [&] (tree decl) { return pointed_code (decl, target, result); });
      finish_editing ();
    }
  if (target == ACCPLUG_TARGET_NVPTX)
    {
      for_nvptx.push_back (function);
      function->force_output = 1;
      fit_to_nvptx ();
    }
  /* Answers that are the host's addresses must not be redirected.  */
  std::vector<gcall *> calls = calls_of_function ();
  if (target != ACCPLUG_TARGET_MULTICORE)
    redirect_globals (target, &result->own);
  for (gcall *call : calls)
    fit_call (call, target, result);
  finish_editing ();
  pop_cfun ();
}

static void
gather (cgraph_node *function, std::set<cgraph_node *> *seen, needs *wanted)
{
  if (!seen->insert (function).second)
    return;
  needs_merge (wanted, all_fitted[function].own);
  for (cgraph_node *callee : all_fitted[function].callees)
    gather (callee, seen, wanted);
}

void
fit_function (cgraph_node *function, accplug_target target, needs *wanted)
{
  fit_alone (function, target);
  std::set<cgraph_node *> seen;
  gather (function, &seen, wanted);
}
