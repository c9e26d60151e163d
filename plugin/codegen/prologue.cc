/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The region's invariants, computed once on the host.  */

#include "codegen/prologue.h"
#include "common/abi-compute.h"
#include "gcc/descriptor.h"
#include "gcc/keep.h"

prologue::prologue (region_model &model, new_function &function, tree frame)
    : evaluator (model), function (function), frame (frame)
{
}

tree
prologue::value (tree expression)
{
  emitting at_start (function, &code);
  return evaluator::value (expression);
}

/* Equal operations share a variable, so kernels get each value only once.  */
tree
prologue::operation (tree expression)
{
  std::vector<tree> key
      = { size_int (TREE_CODE (expression)), TREE_TYPE (expression) };
  for (int index = 0; index < TREE_OPERAND_LENGTH (expression); index++)
    key.push_back (TREE_OPERAND (expression, index));
  tree &result = results[key];
  return result ? result : result = evaluator::operation (expression);
}

tree
prologue::counter (int)
{
  gcc_unreachable ();
}

tree
prologue::name_value (tree name)
{
  if (values.count (name))
    return values[name];
  if (const region_param *param = model.param_of (name))
    return function.params[param - model.source.params.data ()];
  if (SSA_NAME_IS_DEFAULT_DEF (name))
    return SSA_NAME_VAR (name)
                   && SSA_NAME_VAR (name) == model.fn->static_chain_decl
               ? function.params.back ()
               : build_zero_cst (plain_type (TREE_TYPE (name)));
  tree result = value (model.is_hoisted (name)
                           ? gimple_assign_rhs1 (SSA_NAME_DEF_STMT (name))
                           : model.definition (name));
  return values[name] = result;
}

tree
prologue::base_address (int base)
{
  tree object = model.bases[base].node;
  if (TREE_CODE (object) == SSA_NAME)
    return value (object);
  tree &address = results[{ object }];
  emitting at_start (function, &code);
  if (!address && DECL_P (object))
    TREE_ADDRESSABLE (object) = 1;
  return address ? address
                 : address = emit_value (build_fold_addr_expr (object));
}

tree
prologue::device_address (int base)
{
  tree &address = devices[base];
  emitting at_start (function, &code);
  if (!address)
    address = new_variable (ptr_type_node);
  if (model.bases[base].follows >= 0)
    device_address (model.bases[base].follows);
  return address;
}

tree
prologue::base_limit (int base, int side)
{
  if (base >= 0)
    device_address (base);
  tree &limit = limits[{ base, side }];
  emitting at_start (function, &code);
  return limit ? limit : limit = new_variable (long_integer_type_node);
}

/* Whether REF lies in a variable, so that reading it cannot fault, unless that
   is an absent argument.  */
bool
prologue::is_safe (tree ref)
{
  tree offset, pointer = split_address (ref, &offset);
  const region_param *param = model.param_of (pointer);
  if (TREE_CODE (offset) != INTEGER_CST)
    return false;
  return TREE_CODE (pointer) == ADDR_EXPR
         || (param && param->is_valid && !param->extent
             && !(param->base_flags & ACCPLUG_ROOT_DEVICE_POINTER))
         || (TREE_CODE (pointer) == SSA_NAME && SSA_NAME_VAR (pointer)
             && SSA_NAME_VAR (pointer) == model.fn->static_chain_decl);
}

/* Enough for a descriptor of any rank.  */
static const unsigned BLANK_BYTES = 512;

/* Zeros to read in place of an absent argument.  */
static tree
blank_memory ()
{
  static tree address = keep (
      constant_words ("accplug_blank", word_list (BLANK_BYTES / 8, word (0))));
  return unshare_expr (address);
}

tree
prologue::hoisted_load (tree ref, unsigned flags, tree *device)
{
  tree type = plain_type (TREE_TYPE (ref)), offset;
  tree pointer = value (split_address (ref, &offset));
  tree distance = value (offset);
  tree &known = results[{ pointer, distance, type, size_int (flags) }];
  if (known && !device)
    return known;

  const region_param *param = model.bases[model.base_of_ref (ref)].param;
  bool is_pointer = POINTER_TYPE_P (type);
  if (is_pointer)
    flags |= ACCPLUG_FETCH_POINTER;
  if ((!is_pointer && in_descriptor (ref))
      || (param && (param->base_flags & ACCPLUG_ROOT_HOST_VALUE)))
    flags = ACCPLUG_FETCH_HOST;
  if (!is_safe (ref))
    flags |= ACCPLUG_FETCH_SPECULATIVE;

  /* A branch for each field of a descriptor would be slow to compile.  */
  if (flags == ACCPLUG_FETCH_HOST && tree_fits_uhwi_p (distance)
      && tree_to_uhwi (distance) + int_size_in_bytes (type) <= BLANK_BYTES)
    {
      tree &source = results[{ pointer, null_pointer_node }];
      if (!source)
        source = emit_value (choose (pointer, pointer, blank_memory ()));
      return known
             = emit_value (memory_at (type, offset_by (source, distance)));
    }

  tree result = emit_copy (build_zero_cst (type));
  emit_if (pointer, [&] {
    tree address = offset_by (pointer, distance);
    if (flags == ACCPLUG_FETCH_HOST)
      return emit_assign (result, memory_at (type, address));
    tree buffer = new_variable (type);
    tree late
        = emit_runtime_call ("accplug_fetch",
                             { frame, address, TYPE_SIZE_UNIT (type),
                               address_of_variable (buffer), num ((int)flags) },
                             ptr_type_node);
    emit_assign (result, buffer);
    if (device)
      emit_assign (*device, late);
  });
  return known = result;
}

tree
prologue::load (tree ref)
{
  return hoisted_load (ref, 0, NULL);
}

std::vector<tree>
prologue::load_late (tree name)
{
  emitting at_start (function, &code);
  std::vector<tree> &late = late_values[name];
  if (late.empty ())
    {
      tree device = emit_copy (null_pointer_node);
      late = { hoisted_load (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (name)),
                             ACCPLUG_FETCH_LAZY, &device),
               device };
    }
  return late;
}
