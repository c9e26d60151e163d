/* SPDX-License-Identifier: GPL-3.0-or-later */
/* parallel, serial and kernels.

   In: the construct.  Out: its data clauses around a call of its launcher, and
   its body as a function of its own.  Each outer variable gets its data
   attribute here; what must be copied is worked out later, from the
   accesses.  */

#include "common/abi-compute.h"
#include "construct/data.h"
#include "construct/items.h"
#include "gcc/descriptor.h"
#include "ir/markers.h"
#include "ir/operators.h"
#include "ir/region.h"
#include "construct/scope.h"
#include "construct/storage-view.h"
#include "construct/uses.h"
#include "gcc/keep.h"
#include "gcc/options.h"
#include "construct/outline.h"
#include "construct/handlers.h"
#include "gcc/device-type.h"

namespace
{

class region_builder
{
public:
  region_builder (const construct &compute, gimple_seq *seq);
  void build ();

private:
  tree pass (tree argument, const region_param &param);
  tree pass_address (tree object, tree lvalue);
  region_param describe (tree decl);
  void apply_clause (const clause &, const operand &);
  void apply_implicit (const variable_use &);
  bool shares_pointer (const variable_use &);
  bool keeps_result (const variable_use &);
  void share_scalar (const variable_use &);
  void copy_scalar (const variable_use &);
  void copy_descriptor (tree decl);
  void describe_array (tree decl);
  void send_back (tree address, tree value, tree first, reduction_op,
                  result_kind);

  const construct &compute;
  gimple_seq *seq;
  private_scope scope;
  body_uses uses;
  capture_map captures;
  std::set<tree> privatised;
  region *outlined = new region ();
};

}

static bool
names_data (clause_kind kind)
{
  return kind >= CLAUSE_COPY && kind <= CLAUSE_DEVICEPTR;
}

/* The variable that OBJECT is a part of, or is reached from.  */
static tree
leading_variable (tree object)
{
  while (object && !DECL_P (object))
    object = EXPR_P (object) ? TREE_OPERAND (object, 0) : NULL_TREE;
  return object;
}

/* Whether a data clause that is visible here names DECL or a part of it.  */
static bool
visible_clause (tree decl, clause_kind *kind)
{
  const vec<const construct *> &outer = enclosing_constructs ();
  for (unsigned depth = outer.length (); depth--;)
    for (const clause &each : outer[depth]->clauses)
      for (const operand &item : each.operands)
        if (names_data (each.kind) && leading_variable (item.object) == decl)
          {
            *kind = item.object == decl ? each.kind : CLAUSE_PRESENT;
            return true;
          }
  return declared_clause (decl, kind);
}

/* Whether a visible clause maps the C pointer DECL itself, not its target.  */
static bool
pointer_is_data (tree decl)
{
  if (lang_GNU_Fortran () || !POINTER_TYPE_P (TREE_TYPE (value_of (decl))))
    return false;
  for (const construct *outer : enclosing_constructs ())
    for (const clause &each : outer->clauses)
      for (const operand &item : each.operands)
        if (each.kind >= CLAUSE_COPY && each.kind <= CLAUSE_CREATE
            && item.object == decl && item.section.is_empty ())
          return true;
  return false;
}

/* The innermost visible default clause, or null.  */
static const clause *
visible_default ()
{
  const vec<const construct *> &outer = enclosing_constructs ();
  for (unsigned depth = outer.length (); depth--;)
    for (clause_kind kind : { CLAUSE_DEFAULT_NONE, CLAUSE_DEFAULT_PRESENT })
      if (const clause *found = construct_find (*outer[depth], kind))
        return found;
  return NULL;
}

/* A constant whose value device code can carry with it.  */
static bool
is_constant (tree decl)
{
  return VAR_P (decl) && !DECL_HAS_VALUE_EXPR_P (decl)
         && (is_carried_constant (decl) || is_fortran_table (decl));
}

region_builder::region_builder (const construct &compute, gimple_seq *seq)
    : compute (compute), seq (seq), scope (compute),
      uses (find_uses (compute.body))
{
}

static tree
size_clause (const construct &compute, clause_kind kind)
{
  const clause *found = construct_find (compute, kind);
  tree size = build_int_cst (long_integer_type_node, found != NULL);
  if (found)
    for (tree value : found->values)
      size = fold_build2 (MULT_EXPR, TREE_TYPE (size), size,
                          fold_convert (TREE_TYPE (size), value));
  return size;
}

/* A variable that holds ARGUMENT inside the region.  */
tree
region_builder::pass (tree argument, const region_param &param)
{
  tree holder = create_tmp_var (TYPE_MAIN_VARIANT (TREE_TYPE (argument)));
  captures[holder].argument = argument;
  captures[holder].param = param;
  return holder;
}

region_param
region_builder::describe (tree decl)
{
  region_param param;
  clause_kind kind;
  param.name = variable_name (decl);
  if (!lang_GNU_Fortran () && is_by_reference (decl)
      && TYPE_RESTRICT (TREE_TYPE (decl)))
    param.restrict_variable = decl;
  param.in_clause = visible_clause (decl, &kind);
  if (param.in_clause && kind == CLAUSE_DEVICEPTR)
    param.base_flags = ACCPLUG_ROOT_DEVICE_POINTER;
  else if (param.in_clause && kind == CLAUSE_NO_CREATE)
    param.base_flags = ACCPLUG_ROOT_OPTIONAL;
  return param;
}

/* The address of LVALUE, which is in OBJECT, as a variable of the region.  */
tree
region_builder::pass_address (tree object, tree lvalue)
{
  tree decl = leading_variable (object);
  region_param param = decl ? describe (decl) : region_param ();
  param.is_valid = true;
  param.object_type = TREE_TYPE (lvalue);
  param.is_object = object == decl && !is_by_reference (decl)
                    && !DECL_HAS_VALUE_EXPR_P (decl);
  if (decl && (is_global_var (decl) || common_member (decl))
      && !is_by_reference (decl))
    param.global = keep (decl);
  mark_addressable (lvalue);
  return pass (build_fold_addr_expr (lvalue), param);
}

void
region_builder::send_back (tree address, tree value, tree first,
                           reduction_op op, result_kind kind)
{
  scope.after (build_call_expr (marker_decl (MARKER_RESULT), 5, address, value,
                                first, build_int_cst (integer_type_node, op),
                                build_int_cst (integer_type_node, kind)));
}

void
region_builder::apply_clause (const clause &each, const operand &item)
{
  tree original = value_of (item.object);
  bool is_scalar
      = item.section.is_empty () && is_gimple_reg_type (TREE_TYPE (original))
        && !storage_of_operand (item).is_array && DECL_P (item.object)
        && !(lang_GNU_Fortran ()
             && fortran_form_of (TREE_TYPE (original)) == FORTRAN_ADDRESS);
  if (each.kind == CLAUSE_PRIVATE)
    scope.add_private (item);
  else if (each.kind == CLAUSE_FIRSTPRIVATE && is_scalar)
    copy_scalar ({ item.object });
  else if (each.kind == CLAUSE_FIRSTPRIVATE)
    scope.add_private (item, [&] (tree address) {
      region_param param;
      param.name = item.text;
      param.is_own_copy = param.is_valid = true;
      param.base_flags = ACCPLUG_ROOT_HOST_VALUE;
      return pass (address, param);
    });
  /* On a combined construct the loop reduces, into a shared variable.  */
  else if (each.kind == CLAUSE_REDUCTION && !compute.combined)
    {
      outlined->has_gang_reduction = true;
      bool is_copied
          = scope.add_reduction (item, each.op, [&] (tree whole, tree part) {
              send_back (pass_address (item.object, whole), part, part, each.op,
                         RESULT_ACCUMULATE);
              return NULL_TREE;
            });
      if (!is_copied)
        return;
    }
  else
    {
      /* A "do while" has no loop construct to say so.  */
      for (variable_use &use : uses.variables)
        if (each.kind == CLAUSE_REDUCTION && is_scalar
            && use.decl == item.object)
          use.reduced = each.op;
      return;
    }
  privatised.insert (item.object);
}

/* A scalar that all gangs share with the host.  It stays in memory here, and
   transform/promotion.cc moves it to a register where that is safe.  */
void
region_builder::share_scalar (const variable_use &use)
{
  tree original = value_of (use.decl);
  tree address = pass_address (use.decl, original);
  tree shared = build_simple_mem_ref (address);
  /* A reduction over gangs has its result only when the construct ends.  */
  if (use.reduced && !is_optional (use.decl)
      && (compute.kind == DIRECTIVE_PARALLEL || compute.combined))
    {
      tree first = scope.declare (TREE_TYPE (original), NULL_TREE);
      tree copy = scope.declare (TREE_TYPE (original), use.decl);
      scope.before (build2 (MODIFY_EXPR, void_type_node, first, shared));
      scope.before (build2 (MODIFY_EXPR, void_type_node, copy, first));
      scope.substitute (use.decl, copy);
      return send_back (address, copy, first, use.reduced, RESULT_STORE);
    }

  scope.rebind (use.decl, is_by_reference (use.decl)
                              ? fold_convert (TREE_TYPE (use.decl), address)
                              : shared);
  region_param &param = captures[address].param;
  param.reduced = use.reduced;
  param.is_reduced_first = use.reduced && use.read_first;
  param.is_index = use.is_index;
  param.may_be_promoted
      = (use.is_written || use.address_taken) && !is_optional (use.decl)
        && (use.reduced
            || !(use.is_atomic || TREE_THIS_VOLATILE (use.decl)
                 || pointer_is_data (use.decl)
                 || (use.address_taken && compute.kind != DIRECTIVE_KERNELS)));
}

/* A scalar of which the region gets the host's value.  */
void
region_builder::copy_scalar (const variable_use &use)
{
  tree original = value_of (use.decl);
  region_param param = describe (use.decl);
  if (is_optional (use.decl) && is_by_reference (use.decl))
    {
      param.is_valid = true;
      param.object_type = TREE_TYPE (original);
      param.base_flags = ACCPLUG_ROOT_HOST_VALUE;
      if (use.is_written || use.address_taken)
        param.base_flags = 0;
      captures[use.decl].param = param;
      return;
    }

  tree type = TREE_TYPE (original);
  param.restrict_variable = !lang_GNU_Fortran () && POINTER_TYPE_P (type)
                                    && TYPE_RESTRICT (type)
                                    && original == use.decl
                                ? use.decl
                                : NULL_TREE;
  if (POINTER_TYPE_P (type) && TREE_CODE (TREE_TYPE (type)) == ARRAY_TYPE)
    param.target_type = TREE_TYPE (type);
  if (POINTER_TYPE_P (type) && TREE_CODE (TREE_TYPE (type)) == RECORD_TYPE)
    param.record_type = TREE_TYPE (type);
  param.is_valid
      = DECL_NAME (use.decl) && id_equal (DECL_NAME (use.decl), "this");
  if (param.is_valid)
    param.object_type = TREE_TYPE (type);
  tree first = pass (original, param);
  tree copy = scope.declare (type, use.decl);
  scope.before (build2 (MODIFY_EXPR, void_type_node, copy, first));
  scope.substitute (use.decl, copy);

  bool outlasts = outlasts_iteration (use, compute);
  if (use.is_written && (use.read_first || outlasts) && is_users (use.decl)
      && !POINTER_TYPE_P (type) && compute.kind == DIRECTIVE_PARALLEL)
    send_back (pass_address (use.decl, original), copy, first, REDUCE_NONE,
               outlasts ? RESULT_STORE : RESULT_IF_REDUCED);
}

static bool
is_array_pointer (tree decl)
{
  return is_descriptor (TREE_TYPE (value_of (decl))) && !is_optional (decl)
         && !lang_hooks.decls.omp_allocatable_p (decl);
}

/* A Fortran pointer that the region associates is its own, as a C pointer
   is.  */
void
region_builder::copy_descriptor (tree decl)
{
  tree original = value_of (decl);
  tree copy = scope.declare (TREE_TYPE (original), decl);
  scope.before (build2 (MODIFY_EXPR, void_type_node, copy,
                        build_simple_mem_ref (pass_address (decl, original))));
  scope.substitute (decl, copy);
}

/* Anything but a scalar: pass its address, and its extent if that is known.  */
void
region_builder::describe_array (tree decl)
{
  tree type = TREE_TYPE (decl);
  tree holder = decl;
  if (POINTER_TYPE_P (type))
    {
      region_param param = describe (decl);
      param.is_valid = true;
      param.object_type = TREE_TYPE (type);
      holder = pass (decl, param);
      scope.rebind (decl, holder);
    }
  else
    {
      holder = pass_address (decl, decl);
      captures[holder].param.is_object |= !TREE_CONSTANT (
          TYPE_SIZE_UNIT (type) ? TYPE_SIZE_UNIT (type) : size_zero_node);
      scope.rebind (decl, build1 (INDIRECT_REF, type, holder));
    }

  /* The model reads a descriptor for itself.  */
  storage place = storage_of_variable (decl);
  capture &passed = captures[holder];
  if (lang_GNU_Fortran () && !place.bytes)
    {
      std::vector<view_dimension> shape = fortran_view (decl, false).dimensions;
      passed.param.is_assumed_size
          = shape.size () == 1 && tree_fits_shwi_p (shape[0].lower);
      if (passed.param.is_assumed_size)
        passed.param.first_index = tree_to_shwi (shape[0].lower);
    }
  if (!place.bytes || is_descriptor (passed.param.object_type)
      || POINTER_TYPE_P (passed.param.object_type))
    return;
  passed.param.element_type = place.element_type;
  passed.extent_bytes = place.bytes;
  passed.extent_low = fold_build2 (POINTER_DIFF_EXPR, ssizetype,
                                   fold_convert (ptr_type_node, place.address),
                                   fold_convert (ptr_type_node, place.base));
}

/* Whether another file may hold a declare directive for DECL.  A module's file
   does not record those.  */
static bool
may_be_declared (tree decl)
{
  return lang_GNU_Fortran () && (DECL_EXTERNAL (decl) || common_member (decl));
}

/* Whether the pointer of USE may change in a way that others are to see.  */
bool
region_builder::shares_pointer (const variable_use &use)
{
  bool in_kernels = compute.kind == DIRECTIVE_KERNELS;
  if (use.is_written || use.address_taken)
    return in_kernels || pointer_is_data (use.decl);
  return in_kernels && may_be_moved (use.decl, uses);
}

/* Whether the scalar of USE, which the specification makes firstprivate, is
   shared as under nvc.  If not, warn of a global one that is set in vain.  */
bool
region_builder::keeps_result (const variable_use &use)
{
  if (!is_nvc_result (use, compute, uses))
    return false;
  if (!options.pgi_dialect && !use.is_read && !uses.calls_user_code
      && (TREE_PUBLIC (use.decl) || common_member (use.decl)))
    warning_at (compute.location, 0,
                "%qs is firstprivate here, so the value that it gets is lost; "
                "name it in a %<copy%> clause, or use "
                "%<-fplugin-arg-accplug-dialect=pgi%>",
                variable_name (use.decl));
  return options.pgi_dialect;
}

void
region_builder::apply_implicit (const variable_use &use)
{
  tree decl = use.decl;
  if (privatised.count (decl) || is_constant (decl))
    return;

  tree type = TREE_TYPE (value_of (decl));
  bool is_pointer = POINTER_TYPE_P (type);
  clause_kind kind = CLAUSE_COPY;
  bool in_clause = visible_clause (decl, &kind);
  const clause *fallback = visible_default ();
  if (!in_clause && fallback && fallback->kind == CLAUSE_DEFAULT_NONE
      && is_users (decl) && !use.reduced && !may_be_declared (decl)
      && (use.read_first || AGGREGATE_TYPE_P (TREE_TYPE (decl)))
      && !TREE_READONLY (decl))
    {
      static const char message[]
          = "%qs is in no data clause, which %<default(none)%> requires";
      /* nvc does not ask for scalars, and programs leave them out.  */
      if (is_pointer || !is_gimple_reg_type (type))
        error_at (compute.location, message, variable_name (decl));
      else
        pedwarn (compute.location, 0, message, variable_name (decl));
    }

  bool in_kernels = compute.kind == DIRECTIVE_KERNELS;
  if (lang_GNU_Fortran () && AGGREGATE_TYPE_P (TREE_TYPE (decl))
      && !is_users (decl) && !is_global_var (decl) && !use.read_first
      && !DECL_HAS_VALUE_EXPR_P (decl) && VAR_P (decl))
    /* One statement's temporary, which gfortran declared further out.  */
    scope.rebind (decl, scope.declare_unscoped (decl));
  else if (!in_kernels && use.is_written && is_array_pointer (decl)
           && !declared_clause (decl, &kind)
           && !(is_global_var (decl) && uses.calls_user_code))
    copy_descriptor (decl);
  else if (!is_gimple_reg_type (type)
           || (is_pointer && lang_GNU_Fortran ()
               && (storage_of_variable (decl).pointer && !use.is_written)))
    describe_array (decl);
  else if (!is_users (decl)
           || (use.is_index && !is_shared_index (decl, compute, uses)))
    copy_scalar (use);
  else if (is_pointer ? shares_pointer (use) && kind != CLAUSE_DEVICEPTR
                            && kind != CLAUSE_NO_CREATE
                      : in_kernels || in_clause || use.reduced
                            || (use.is_atomic && !use.is_written)
                            || keeps_result (use))
    share_scalar (use);
  else
    copy_scalar (use);
}

/* The number of gangs, for the device that is current at run time.  */
static tree
gangs_clause (const construct &compute)
{
  tree on_gpu = size_clause (compute, CLAUSE_NUM_GANGS);
  tree on_cpu = size_clause (construct_on_cpu (compute), CLAUSE_NUM_GANGS);
  if (operand_equal_p (on_gpu, on_cpu, OEP_MATCH_SIDE_EFFECTS))
    return on_gpu;
  return build3 (COND_EXPR, TREE_TYPE (on_gpu), is_cpu_current (true), on_cpu,
                 on_gpu);
}

void
region_builder::build ()
{
  const clause *fallback = visible_default ();
  outlined->kind = compute.kind;
  outlined->location = compute.location;
  outlined->default_present
      = fallback && fallback->kind == CLAUSE_DEFAULT_PRESENT;
  outlined->is_async = construct_find (compute, CLAUSE_ASYNC);
  outlined->has_gangs = construct_find (compute, CLAUSE_NUM_GANGS);
  outlined->has_cpu_gangs
      = construct_find (construct_on_cpu (compute), CLAUSE_NUM_GANGS);
  outlined->has_workers = construct_find (compute, CLAUSE_NUM_WORKERS);
  outlined->has_lanes = construct_find (compute, CLAUSE_VECTOR_LENGTH);

  for (const clause &each : compute.clauses)
    for (const operand &item : each.operands)
      apply_clause (each, item);
  for (const variable_use &use : uses.variables)
    apply_implicit (use);

  data_scope data = data_scope_enter (compute, seq);
  tree controls[CONTROL_PARAMS]
      = { data.on_device, data.async, gangs_clause (compute),
          size_clause (compute, CLAUSE_NUM_WORKERS),
          size_clause (compute, CLAUSE_VECTOR_LENGTH) };
  scope.expand_block_operations ();
  gimplify_and_add (scope.host_entry, seq);
  outline_region (outlined, scope.gimplify (), controls, captures, seq);
  gimplify_and_add (scope.host_exit, seq);
  gimple_seq_add_seq (seq, data.leave);
}

void
expand_compute (const construct &compute, gimple_seq *seq)
{
  region_builder (compute, seq).build ();
}
