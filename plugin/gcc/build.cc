/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC's types and trees, for C.  */

#include "gcc/build.h"
#include "gcc/inline-ptx.h"

#define DEFINE_OPERATION(name) const int OP_##name = name##_EXPR;
#define DEFINE_BUILTIN(name) const int BUILTIN_##name = BUILT_IN_##name;
OPERATIONS (DEFINE_OPERATION)
BUILTINS (DEFINE_BUILTIN)

tree
common_type (enum common_type which)
{
  const tree all[]
      = { long_integer_type_node,  uint64_type_node,   sizetype,
          integer_type_node,       unsigned_type_node, char_type_node,
          unsigned_char_type_node, ptr_type_node,      boolean_type_node,
          void_type_node };
  return all[which];
}

enum sort
sort_of (tree type)
{
  tree_code code = TREE_CODE (type);
  return code == INTEGER_TYPE      ? SORT_INTEGER
         : INTEGRAL_TYPE_P (type)  ? SORT_DISCRETE
         : POINTER_TYPE_P (type)   ? SORT_POINTER
         : code == REAL_TYPE       ? SORT_REAL
         : code == COMPLEX_TYPE    ? SORT_COMPLEX
         : code == RECORD_TYPE     ? SORT_RECORD
         : code == ARRAY_TYPE      ? SORT_ARRAY
         : AGGREGATE_TYPE_P (type) ? SORT_UNION
         : code == VOID_TYPE       ? SORT_VOID
                                   : SORT_OTHER;
}

static std::vector<tree>
listed (const tree *values)
{
  std::vector<tree> all;
  while (values && *values)
    all.push_back (*values++);
  return all;
}

/* Each of these is GCC's own, under the name that build.h gives it.  */
/* clang-format off */
tree unsigned_of_bits (int bits)
{ return build_nonstandard_integer_type (bits, 1); }
tree unsigned_twin (tree type) { return unsigned_type_for (type); }
tree array_of (tree type, int count)
{ return build_array_type_nelts (type, count); }
tree main_type (tree type) { return TYPE_MAIN_VARIANT (type); }
tree type_of (tree value) { return TREE_TYPE (value); }
int64_t bytes_in (tree type) { return int_size_in_bytes (type); }
tree type_size (tree type) { return TYPE_SIZE_UNIT (type); }
int type_bits (tree type) { return TYPE_PRECISION (type); }
bool type_is_unsigned (tree type) { return TYPE_UNSIGNED (type); }
bool type_is_double (tree type) { return TYPE_MODE (type) == DFmode; }
bool type_is_floating (tree type) { return FLOAT_TYPE_P (type); }
bool type_has_nans (tree type) { return HONOR_NANS (type); }
bool types_agree (tree target, tree source)
{ return useless_type_conversion_p (target, source); }
int real_digits (tree type) { return REAL_MODE_FORMAT (TYPE_MODE (type))->p; }
int real_range (tree type) { return REAL_MODE_FORMAT (TYPE_MODE (type))->emax; }
int64_t field_offset (tree field) { return int_byte_position (field); }

tree constant_of (tree type, int64_t value)
{ return build_int_cst (type, value); }
tree zero_of (tree type) { return build_zero_cst (type); }
bool is_constant (tree value) { return CONSTANT_CLASS_P (value); }
bool is_known (tree value) { return tree_fits_shwi_p (value); }
int64_t constant_value (tree value) { return tree_to_shwi (value); }

tree converted (tree type, tree value) { return fold_convert (type, value); }
tree selection_of (tree type, tree truth, tree yes, tree no)
{ return build3 (COND_EXPR, type, truth, yes, no); }
tree address_taken (tree lvalue)
{ return build_fold_addr_expr (unshare_expr (lvalue)); }
tree variable_bytes (tree variable) { return DECL_SIZE_UNIT (variable); }
bool is_variable (tree value) { return DECL_P (value); }
bool is_ssa_name (tree value) { return TREE_CODE (value) == SSA_NAME; }

void emit_clobber (tree variable)
{ emit (gimple_build_assign (variable, build_clobber (TREE_TYPE (variable)))); }
void emit_return (tree value) { emit (gimple_build_return (value)); }
tree emit_call_of (tree callee, const tree *arguments)
{ return emit_call (callee, listed (arguments)); }
tree emit_runtime (const char *name, tree result_type, const tree *arguments)
{ return emit_runtime_call (name, listed (arguments), result_type); }
tree emit_word_array (const tree *values)
{ return word_array (listed (values)); }
/* clang-format on */

tree
aligned_like (tree type, tree ref)
{
  return build_aligned_type (
      type, MIN (get_object_alignment (ref), TYPE_ALIGN (type)));
}

tree
next_field (tree record, tree field)
{
  field = field ? DECL_CHAIN (field) : TYPE_FIELDS (record);
  while (field && TREE_CODE (field) != FIELD_DECL)
    field = DECL_CHAIN (field);
  return field;
}

tree
power_of_two (tree type, int exponent)
{
  REAL_VALUE_TYPE power;
  real_2expN (&power, exponent, TYPE_MODE (type));
  return build_real (type, power);
}

tree
operation_of (int code, tree type, tree left, tree right)
{
  return right ? build2 ((tree_code)code, type, left, right)
               : build1 ((tree_code)code, type, left);
}

tree
folded (int code, tree type, tree left, tree right)
{
  return right ? fold_build2 ((tree_code)code, type, left, right)
               : fold_build1 ((tree_code)code, type, left);
}

tree
array_element (tree array, tree index)
{
  return build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (array)), array, index,
                 NULL_TREE, NULL_TREE);
}

bool
is_natural (tree ref)
{
  return TREE_CODE (TREE_TYPE (ref)) != COMPLEX_TYPE
         && !contains_bitfld_component_ref_p (ref)
         && get_object_alignment (ref)
                >= tree_to_uhwi (TYPE_SIZE (TREE_TYPE (ref)));
}

tree
variable_like (tree object)
{
  tree twin = new_variable (TREE_TYPE (object));
  SET_DECL_ALIGN (twin, DECL_ALIGN (object));
  TREE_ADDRESSABLE (twin) = 1;
  return twin;
}

tree
emit_builtin (int code, const tree *arguments)
{
  return emit_call_of (builtin_decl_explicit ((built_in_function)code),
                       arguments);
}

void
emit_library_call (const char *name)
{
  emit_call (build_fn_decl (
                 name, build_function_type_list (integer_type_node, NULL_TREE)),
             {});
}

tree
emit_instruction (const char *text, tree result_type, const tree *inputs,
                  bool is_volatile)
{
  return emit_ptx (text, result_type, listed (inputs), is_volatile);
}

void
emit_instruction_into (const char *text, const tree *results,
                       const tree *inputs)
{
  emit (build_ptx_for (text, listed (results), listed (inputs), true));
}

void
split_into_words (tree value, tree *words)
{
  for (tree word : split_words (value))
    *words++ = word;
}

tree
add_parameter (new_function *function, tree type)
{
  return function->add_param (type);
}

bool
is_usable_in (new_function *function, tree value)
{
  return is_gimple_min_invariant (value)
         || (DECL_P (value) && DECL_CONTEXT (value) == function->decl);
}
