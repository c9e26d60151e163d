/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make a region, and all that it calls, ready for GCC's early passes.

   In: an outlined function in SSA form.  Out: it calls private copies of its
   callees, which have its options and so inline into it at any -O level.  None
   of them handles exceptions, sets errno or calls a sanitizer.  */

#include "target/prepare.h"
#include "gcc/edit.h"
#include "target/casts.h"
#include "target/ieee.h"
#include "target/library.h"
#include "target/nohost.h"
#include "target/queries.h"
#include "gcc/refuse.h"
#include "ir/routine.h"
#include "target/markers.h"
#include "ir/markers.h"
#include "ir/region.h"
#include "gcc/keep.h"
#include "target/output.h"
#include "target/virtual.h"
#include "target/tables.h"
#include "target/unrunnable.h"

static void
drop_exception_edges ()
{
  for (gimple *statement : statements_of_function ())
    {
      if (gcall *call = dyn_cast<gcall *> (statement))
        gimple_call_set_nothrow (call, true);
      if (!is_a<gresx *> (statement))
        remove_stmt_from_eh_lp (statement);
    }
  cfun->can_throw_non_call_exceptions = false;
  free_dominance_info (CDI_DOMINATORS);
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    {
      edge out;
      for (edge_iterator at = ei_start (block->succs);
           (out = ei_safe_edge (at));)
        if (out->flags & EDGE_EH)
          remove_edge (out);
        else
          ei_next (&at);
    }
  if (delete_unreachable_blocks () && current_loops)
    loops_state_set (LOOPS_NEED_FIXUP);
  if (cfun->eh && cfun->eh->region_tree)
    {
      while (cfun->eh->region_tree)
        remove_eh_handler (cfun->eh->region_tree);
      DECL_FUNCTION_PERSONALITY (cfun->decl) = NULL_TREE;
    }
}

static void
replace_with_arithmetic (gcall *call, tree_code code)
{
  gimple_seq sequence = NULL;
  tree left = gimple_call_arg (call, 0);
  tree value = gimple_build (&sequence, code, TREE_TYPE (left), left,
                             gimple_call_arg (call, 1));
  replace_call (call, sequence, value);
}

/* Undo CALL if a sanitizer or a profiler put it there.  */
static bool
drop_instrumentation (gcall *call)
{
  if (tree callee = gimple_call_fndecl (call))
    {
      const char *name = symbol_name (callee);
      if (!startswith (name, "__ubsan_") && !startswith (name, "__asan_")
          && !startswith (name, "__sanitizer_ptr_")
          && !startswith (name, "__cyg_profile_func_"))
        return false;
      if (gimple_call_noreturn_p (call))
        {
          redirect_call (call, builtin_decl_explicit (BUILT_IN_TRAP));
          return true;
        }
    }
  else if (!gimple_call_internal_p (call))
    return false;
  else
    switch (gimple_call_internal_fn (call))
      {
      case IFN_UBSAN_CHECK_ADD:
        replace_with_arithmetic (call, PLUS_EXPR);
        return true;
      case IFN_UBSAN_CHECK_SUB:
        replace_with_arithmetic (call, MINUS_EXPR);
        return true;
      case IFN_UBSAN_CHECK_MUL:
        replace_with_arithmetic (call, MULT_EXPR);
        return true;
      case IFN_UBSAN_NULL:
      case IFN_UBSAN_BOUNDS:
      case IFN_UBSAN_VPTR:
      case IFN_UBSAN_PTR:
      case IFN_UBSAN_OBJECT_SIZE:
      case IFN_ASAN_MARK:
        break;
      default:
        return false;
      }
  replace_call (call, NULL, NULL_TREE);
  return true;
}

/* Whether the built-in function DECL maps numbers to a number.  */
static bool
is_plain_maths (tree decl)
{
  if (!fndecl_built_in_p (decl, BUILT_IN_NORMAL)
      || !prototype_p (TREE_TYPE (decl)) || stdarg_p (TREE_TYPE (decl))
      || VOID_TYPE_P (TREE_TYPE (TREE_TYPE (decl))))
    return false;
  bool takes_real = false;
  for (tree item = TYPE_ARG_TYPES (TREE_TYPE (decl)); item;
       item = TREE_CHAIN (item))
    if (POINTER_TYPE_P (TREE_VALUE (item)))
      return false;
    else
      takes_real |= FLOAT_TYPE_P (TREE_VALUE (item));
  return takes_real;
}

/* Whether CALLEE starts to throw a C++ exception.  */
static bool
starts_throw (tree callee)
{
  const char *name = symbol_name (callee);
  return strcmp (name, "__cxa_allocate_exception") == 0
         || startswith (name, "__cxa_throw_bad_")
         || startswith (name, "__cxa_bad_")
         || strcmp (name, "_ZSt9terminatev") == 0
         || (startswith (name, "_ZSt") && TREE_THIS_VOLATILE (callee)
             && (strstr (name, "__throw_") || strstr (name, "assert_fail")));
}

/* MPI's abort does not return, though no header says so.  */
static void
end_after_abort (gcall *call)
{
  const char *name = symbol_name (gimple_call_fndecl (call));
  if (gimple_call_noreturn_p (call)
      || (strcmp (name, "MPI_Abort") != 0 && strcmp (name, "mpi_abort_") != 0
          && strcmp (name, "mpi_abort_f08_") != 0))
    return;
  gimple *after = gimple_build_nop ();
  gimple_set_location (after, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_after (&at, after, GSI_SAME_STMT);
  fail_before (after, "MPI_Abort ends the program");
}

void
strip_host_concerns (bool is_on_gpu)
{
  drop_exception_edges ();
  if (is_on_gpu)
    send_output ();
  for (gcall *call : calls_of_function ())
    {
      tree callee = gimple_call_fndecl (call);
      if (drop_instrumentation (call) || !callee)
        continue;
      if (starts_throw (callee))
        fail_before (call, "no exception is thrown");
      else if (moves_data (callee))
        replace_call (call, NULL, NULL_TREE);
      else if (is_query (callee))
        narrow_query (call, is_on_gpu);
      else if (!TREE_READONLY (callee)
               && (is_plain_maths (callee)
                   || strcmp (symbol_name (callee), "_gfortran_is_extension_of")
                          == 0))
        redirect_call (call, const_twin (callee));
      else
        end_after_abort (call);
    }
}

static bool
call_differs_on_cpu (cgraph_edge *call)
{
  if (!call->callee)
    return is_virtual_call (call->call_stmt);
  tree callee = call->callee->decl;
  return asks_for_device (callee) || uses_ieee_state (callee)
         || is_output (call->call_stmt) || is_dynamic_cast (callee)
         || is_type_comparison (callee)
         || (marker_of (call->call_stmt) == MARKER_LOOP
                 ? loop_directive_at (marker_number (call->call_stmt, 1)).on_cpu
                 : routine_bound_function (callee)
                       != routine_bound_function (callee, true));
}

static cgraph_node *
body_of_callee (cgraph_edge *call)
{
  return visible_body (call->callee->decl);
}

bool
differs_on_cpu (cgraph_node *function)
{
  return reaches (function, body_of_callee, call_differs_on_cpu);
}

bool
differs_when_closed (cgraph_node *function)
{
  return reaches (function, body_of_callee, [] (cgraph_edge *call) {
    return !call->callee && gains_by_closing (call->call_stmt);
  });
}

/* Programs for nvc's GPU target may define only the bind target of CALL.  */
static void
fall_back_on_bind (gcall *call, tree callee)
{
  gimple_seq sequence = NULL;
  tree type = build_pointer_type (TREE_TYPE (callee));
  tree own = make_ssa_name (type), chosen = make_ssa_name (type);
  gimple_seq_add_stmt (
      &sequence, gimple_build_assign (
                     own, build_fold_addr_expr (weak_reference (callee))));
  tree exists = gimple_build (&sequence, NE_EXPR, boolean_type_node, own,
                              build_zero_cst (type));
  gimple_seq_add_stmt (
      &sequence,
      gimple_build_assign (chosen, COND_EXPR, exists, own,
                           build_fold_addr_expr_with_type (
                               routine_bound_function (callee), type)));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  gimple_call_set_fn (call, chosen);
  update_stmt (call);
}

/* Apply to CALL what the clauses say for one side.  */
static void
take_side (gcall *call, bool on_cpu)
{
  tree callee = gimple_call_fndecl (call);
  if (!callee)
    return;
  int other = on_cpu && marker_of (call) == MARKER_LOOP
                  ? loop_directive_at (marker_number (call, 1)).on_cpu
                  : 0;
  if (other)
    gimple_call_set_arg (call, 1, build_int_cst (integer_type_node, other));
  else if (routine_bound_function (callee, on_cpu) != callee)
    redirect_call (call, routine_bound_function (callee, on_cpu));
  else if (routine_bound_function (callee) != callee && !visible_body (callee))
    fall_back_on_bind (call, callee);
}

static std::set<tree> all_prepared;
static bool is_closing; /* A closed version is being prepared.  */

bool
is_prepared (tree function)
{
  return all_prepared.count (function) || region_of_function (function);
}

static void
prepare (cgraph_node *function, bool on_cpu)
{
  all_prepared.insert (keep (function->decl));
  add_attribute (function->decl, "flatten");
  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  for (gcall *call : calls_of_function ())
    take_side (call, on_cpu);
  drop_exception_edges ();
  expand_ieee_calls (!on_cpu);
  expand_dynamic_casts (!on_cpu);
  expand_virtual_calls (!on_cpu, is_closing);
  strip_host_concerns (!on_cpu);
  finish_editing ();
  std::vector<gcall *> calls = calls_of_function ();
  pop_cfun ();

  /* Copy with no function current, since copying switches functions.  */
  std::vector<std::pair<gcall *, cgraph_node *>> copies;
  for (gcall *call : calls)
    if (tree callee = gimple_call_fndecl (call))
      if (cgraph_node *body = visible_body (callee))
        if (cgraph_node *copy = prepared_copy (body, on_cpu))
          copies.emplace_back (call, copy);

  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  for (const auto &item : copies)
    redirect_call (item.first, item.second->decl);
  finish_editing ();
  pop_cfun ();
}

static std::vector<prepared_function> prepared;

const std::vector<prepared_function> &
prepared_functions ()
{
  return prepared;
}

cgraph_node *
prepared_copy (cgraph_node *function, bool on_cpu)
{
  /* By declarations: GCC drops a function once it is inlined everywhere, and
     uses its node again.  */
  static std::map<tree, tree> sides[3];
  on_cpu = on_cpu && differs_on_cpu (function);
  std::map<tree, tree> &copies
      = sides[is_closing && differs_on_cpu (function) ? 2 : on_cpu];
  /* Of each copy that is being prepared: how many calls lead back to it.  Where
     recursion forks, each round of inlining would multiply its size.  */
  static std::map<cgraph_node *, int> open;
  tree &known = copies[keep (function->decl)];
  if (cgraph_node *found = known ? visible_body (known) : NULL)
    {
      if (open.count (found) && ++open[found] == 2)
        forbid_inlining (known);
      return found;
    }
  cgraph_node *copy = clone_function (function, 0);
  if (copy)
    {
      known = copies[copy->decl] = copy->decl;
      prepared.push_back ({ keep (copy->decl), on_cpu });
      if (is_for_gpu_alone (copy))
        forbid_inlining (copy->decl);
      /* A nested construct's clauses would pass for those of the outer one.  */
      if (region_of_function (function->decl))
        lower_clause_markers (copy);
      open[copy] = 0;
      prepare (copy, on_cpu);
      open.erase (copy);
    }
  return copy;
}

void
prepare_for_cpu (cgraph_node *function)
{
  prepare (function, true);
}

void
prepare_closed (cgraph_node *function)
{
  is_closing = true;
  prepare (function, false);
  is_closing = false;
}

void
device_prepare_region (cgraph_node *region)
{
  prepare (region, false);
}

void
finish_preparing ()
{
  std::vector<prepared_function> all = prepared;
  /* A region's function may be copied afresh from its fallback.  */
  for (const region *each : all_regions ())
    for (tree function : { each->fallback, each->function })
      all.push_back ({ function, each->is_for_cpu });
  for (const prepared_function &each : all)
    if (cgraph_node *body = each.is_for_cpu ? NULL : visible_body (each.decl))
      {
        push_cfun (DECL_STRUCT_FUNCTION (body->decl));
        if (read_tables_on_host ())
          {
            finish_editing ();
            /* The early inliner will look at it from the kernels.  */
            compute_fn_summary (body, true);
          }
        pop_cfun ();
        if (region_of_function (body->decl))
          note_certain_statements (body);
      }
}
