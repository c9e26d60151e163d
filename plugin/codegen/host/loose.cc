/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The statements that lie outside every nest.  The launcher runs what it can,
   and gives the rest to a kernel of their own.  */

#include "codegen/host/loose.h"
#include "target/cooperative.h"
#include "codegen/host/launcher.h"
#include "gcc/descriptor.h"

static bool
is_constant_ref (tree ref)
{
  tree base = get_base_address (ref);
  return TREE_CODE (base) != MEM_REF
         && (TREE_CODE (base) == SSA_NAME || is_constant_object (base));
}

tree
launcher::load (tree ref)
{
  return is_constant_ref (ref) ? emit_copy (reference (ref))
                               : read (address_of (ref), TREE_TYPE (ref));
}

tree
launcher::read (tree address, tree type)
{
  tree buffer = new_variable (type);
  emit_runtime_call ("accplug_read", { frame, address, TYPE_SIZE_UNIT (type),
                                       address_of_variable (buffer) });
  return emit_value (buffer);
}

void
launcher::write (tree address, tree value)
{
  tree buffer = new_variable (TREE_TYPE (value));
  tree source = address_of_variable (buffer);
  emit_assign (buffer, value);
  emit_runtime_call (
      "accplug_write",
      { frame, address, TYPE_SIZE_UNIT (TREE_TYPE (value)), source });
}

/* A pointer variable that the region moved gets a host address back.  */
void
launcher::return_pointer (gcall *marker)
{
  tree pointer = gimple_call_arg (marker, RESULT_ARG_VALUE);
  tree device = value (pointer), result = device;
  int base = model.base_of_pointer (pointer);
  std::set<int> sources
      = base < 0 ? std::set<int> () : model.bases[base].candidates;
  if (base >= 0 && sources.empty ())
    sources.insert (base);

  auto is_hosts = [&] (int source) { return model.bases[source].is_hosts (); };
  if (!std::all_of (sources.begin (), sources.end (), is_hosts))
    {
      result = emit_runtime_call ("accplug_host_address", { frame, device },
                                  ptr_type_node);
      sources.clear ();
    }

  /* Of several arrays, it is in the one that starts nearest below it.  */
  tree nearest = build_all_ones_cst (uint64_type_node);
  for (int source : sources)
    {
      tree distance
          = emit_value (to_word (num (device) - num (base_address (source))));
      num is_nearer
          = hold (fold_build2 (LE_EXPR, boolean_type_node, distance, nearest));
      result = emit_value (
          choose (is_nearer, offset_by (start.base_address (source), distance),
                  result));
      nearest = emit_value (choose (is_nearer, distance, nearest));
    }
  emit_assign (memory_at (ptr_type_node, start.value (gimple_call_arg (
                                             marker, RESULT_ARG_ADDRESS))),
               choose (device, result, device));
}

static bool
is_small_scalar (tree ref)
{
  return is_gimple_reg_type (TREE_TYPE (ref))
         && int_size_in_bytes (TREE_TYPE (ref)) <= 16
         && !contains_bitfld_component_ref_p (ref)
         && TREE_CODE (ref) != BIT_FIELD_REF;
}

/* STMT is one that never goes into a kernel.  */
void
launcher::copy_on_host (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (marker_of (stmt) == MARKER_RESULT
      && POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (stmt, RESULT_ARG_VALUE))))
    return_pointer (as_a<gcall *> (stmt));
  else if (is_allocation (stmt) && result)
    emit_assign (
        variable (result),
        emit_runtime_call ("accplug_scratch",
                           { frame, value (gimple_call_arg (stmt, 0)) },
                           ptr_type_node));
  else if (gimple_call_builtin_p (stmt, BUILT_IN_FREE))
    emit_runtime_call ("accplug_scratch_free",
                       { frame, value (gimple_call_arg (stmt, 0)) });
  else if (gimple_call_builtin_p (stmt, BUILT_IN_STACK_SAVE) && result)
    emit_assign (variable (result), null_pointer_node);
}

bool
is_host_only (const region_model &model, gimple *stmt)
{
  bool is_heaps = gimple_call_builtin_p (stmt, BUILT_IN_MALLOC)
                  || gimple_call_builtin_p (stmt, BUILT_IN_FREE);
  return (is_heaps ? !model.needs_heap : is_allocation (stmt))
         || gimple_call_builtin_p (stmt, BUILT_IN_STACK_SAVE)
         || (marker_of (stmt) == MARKER_RESULT
             && POINTER_TYPE_P (
                 TREE_TYPE (gimple_call_arg (stmt, RESULT_ARG_VALUE))));
}

static bool
is_idle (region_model &model, gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  return gimple_clobber_p (stmt) || marker_of (stmt) == MARKER_REDUCTION
         || gimple_call_builtin_p (stmt, BUILT_IN_STACK_RESTORE)
         || !(is_gimple_assign (stmt) || is_gimple_call (stmt)
              || is_a<gasm *> (stmt))
         || (result && TREE_CODE (result) == SSA_NAME
             && model.varying_depth (result) == INVARIANT);
}

/* A built-in that computes the same everywhere.  */
static bool
is_pure_builtin (gimple *stmt)
{
  return gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
         && (gimple_call_flags (stmt) & ECF_CONST)
         && !gimple_call_builtin_p (stmt, BUILT_IN_ACC_ON_DEVICE)
         && !gimple_call_builtin_p (stmt, BUILT_IN_GOACC_PARLEVEL_ID)
         && !gimple_call_builtin_p (stmt, BUILT_IN_GOACC_PARLEVEL_SIZE);
}

/* Calls count too: acc_on_device and a routine's bind differ there.  */
bool
launcher::needs_device (gimple *stmt)
{
  if (is_gimple_call (stmt))
    return !gimple_call_internal_p (stmt)
               ? marker_of (stmt) != MARKER_LOOP && !is_pure_builtin (stmt)
               : gimple_vuse (stmt) != NULL;
  return gimple_vdef (stmt)
         || (gimple_vuse (stmt)
             && !(gimple_assign_load_p (stmt)
                  && is_constant_ref (gimple_assign_rhs1 (stmt))));
}

/* The levels that STMT's routine shares; it then has a launch of its own.  */
static unsigned
called_levels (const region_model &model, gimple *stmt)
{
  return cooperative_levels_of_call (stmt) & model.facts[0].called_levels;
}

const kernel_plan *
launcher::plan_statements (gimple *first, bool for_cpu)
{
  unsigned levels = called_levels (model, first);
  /* The region has one copy of its own arrays, which serves only one gang.  */
  for (const region_base &base : model.bases)
    if (base.escapes && base.owner >= 0
        && (base.kind == BASE_ALLOCATION
            || (AGGREGATE_TYPE_P (TREE_TYPE (base.node))
                && !is_descriptor (TREE_TYPE (base.node)))))
      levels &= LEVELS_BLOCK;
  bool has_gangs = levels & LEVEL_GANG;
  return has_gangs || (levels && !for_cpu)
             ? schedule_call (scheduler, has_gangs)
             : schedule_serial (scheduler);
}

/* Run STATEMENTS, which start and end with one that needs the device.  */
void
launcher::run_statements (const std::vector<gimple *> &statements)
{
  gimple *only = statements.size () == 1 ? statements[0] : NULL;
  /* The host cannot reach the device's heap.  */
  if (only && gimple_assign_single_p (only) && !model.needs_heap
      && is_small_scalar (gimple_assign_lhs (only))
      && is_small_scalar (gimple_assign_rhs1 (only)))
    {
      tree target = gimple_assign_lhs (only),
           source = gimple_assign_rhs1 (only);
      if (TREE_CODE (target) == SSA_NAME)
        return emit_assign (variable (target), load (source));
      return write (address_of (target), value (source));
    }
  bool only_stores = true;
  for (gimple *stmt : statements)
    only_stores
        &= marker_of (stmt) == MARKER_RESULT
           && marker_number (stmt, RESULT_ARG_KIND) != RESULT_ACCUMULATE
           && is_small_scalar (gimple_call_arg (stmt, RESULT_ARG_VALUE));
  if (only_stores)
    {
      for (gimple *stmt : statements)
        write (value (gimple_call_arg (stmt, RESULT_ARG_ADDRESS)),
               value (gimple_call_arg (stmt, RESULT_ARG_VALUE)));
      return;
    }

  launch job = new_launch (NULL);
  for (gimple *stmt : statements)
    {
      PUSH (job.statements, statement_of (source, stmt));
      tree name = gimple_get_lhs (stmt);
      /* Kernels get their addresses from the model's symbols.  */
      bool is_needed = name && model.is_symbol (name);
      if (name && TREE_CODE (name) == SSA_NAME)
        for_each_use (name, [&] (gimple *user) {
          is_needed
              |= !std::count (statements.begin (), statements.end (), user);
        });
      if (is_needed)
        PUSH (job.outputs, name);
    }
  for_each_device ([&] (unsigned targets) {
    launch copy = job;
    copy.plan
        = plan_statements (statements[0], targets == ACCPLUG_TARGET_MULTICORE);
    run (copy, targets);
  });
}

void
launcher::copy_statements (basic_block block)
{
  std::vector<gimple *> run;
  auto flush = [&] {
    size_t end = run.size ();
    while (end && !needs_device (run[end - 1]))
      end--;
    if (end)
      run_statements ({ run.begin (), run.begin () + (long)end });
    for (; end < run.size (); end++)
      copy_statement (run[end]);
    run.clear ();
  };
  for_each_stmt (block, [&] (gimple *stmt) {
    if (is_idle (model, stmt))
      return;
    emit_at (gimple_location (stmt));
    if (is_host_only (model, stmt))
      {
        flush ();
        copy_on_host (stmt);
      }
    else if (called_levels (model, stmt))
      {
        flush ();
        run_statements ({ stmt });
      }
    else if (run.empty () && !needs_device (stmt))
      copy_statement (stmt);
    else
      run.push_back (stmt);
  });
  flush ();
}
