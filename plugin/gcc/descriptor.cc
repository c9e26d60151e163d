/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Containers that know their own size.  */

#include "gcc/descriptor.h"

tree
field_named (tree type, const char *name)
{
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && DECL_NAME (field)
          && id_equal (DECL_NAME (field), name))
        return field;
  return NULL_TREE;
}

tree
field_of (tree record, tree field)
{
  return build3 (COMPONENT_REF, TREE_TYPE (field), record, field, NULL_TREE);
}

tree
member (tree object, const char *name)
{
  tree field = field_named (TREE_TYPE (object), name);
  return field ? field_of (unshare_expr (object), field) : NULL_TREE;
}

bool
is_member (tree ref, const char *name)
{
  return TREE_CODE (ref) == COMPONENT_REF
         && TREE_OPERAND (ref, 1)
                == field_named (TREE_TYPE (TREE_OPERAND (ref, 0)), name);
}

bool
is_load_of (tree value, const char *name)
{
  gimple *load
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  return load && gimple_assign_load_p (load)
         && is_member (gimple_assign_rhs1 (load), name);
}

bool
is_descriptor (tree type)
{
  return lang_GNU_Fortran () && field_named (type, "dtype")
         && field_named (type, "span") && field_named (type, "data");
}

bool
contains_pointer (tree type)
{
  type = strip_array_types (type);
  if (RECORD_OR_UNION_TYPE_P (type))
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL
          && contains_pointer (TREE_TYPE (field)))
        return true;
  return POINTER_TYPE_P (type);
}

bool
is_fortran_table (tree object)
{
  tree name = TYPE_IDENTIFIER (TREE_TYPE (object));
  return name && lang_GNU_Fortran ()
         && TREE_CODE (TREE_TYPE (object)) == RECORD_TYPE
         && startswith (IDENTIFIER_POINTER (name), "__vtype_");
}

bool
is_table_pointer (tree field)
{
  return DECL_VIRTUAL_P (field)
         || (lang_GNU_Fortran () && DECL_NAME (field)
             && id_equal (DECL_NAME (field), "_vptr"));
}

bool
is_stream (tree type)
{
  tree name
      = POINTER_TYPE_P (type) && TREE_CODE (TREE_TYPE (type)) == RECORD_TYPE
            ? TYPE_IDENTIFIER (TYPE_MAIN_VARIANT (TREE_TYPE (type)))
            : NULL_TREE;
  return name
         && (id_equal (name, "_IO_FILE") || id_equal (name, "basic_ostream"));
}

std::map<HOST_WIDE_INT, bool>
pointers_in_type (tree type)
{
  const size_t most_of_array = 256;
  std::map<HOST_WIDE_INT, bool> found;
  auto add = [&] (tree part, HOST_WIDE_INT offset) {
    for (const auto &pointer : pointers_in_type (part))
      found.emplace (offset + pointer.first, pointer.second);
  };
  if (is_descriptor (type)
      || (POINTER_TYPE_P (type) && !FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
          && !is_stream (type)))
    found.emplace (0, is_descriptor (type));
  else if (RECORD_OR_UNION_TYPE_P (type))
    {
      for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
        if (TREE_CODE (field) == FIELD_DECL && !is_table_pointer (field)
            && tree_fits_shwi_p (byte_position (field)))
          add (TREE_TYPE (field), int_byte_position (field));
    }
  else if (TREE_CODE (type) == ARRAY_TYPE && contains_pointer (type))
    for (HOST_WIDE_INT at = 0, stride = int_size_in_bytes (TREE_TYPE (type));
         stride > 0 && at < int_size_in_bytes (type)
         && (!at || IN_RANGE (found.size (), 1, most_of_array - 1));
         at += stride)
      add (TREE_TYPE (type), at);
  return found;
}

std::vector<tree>
each_element_of (tree ref)
{
  const int most_elements = 32;
  tree copy = unshare_expr (ref), part = copy;
  while (handled_component_p (part)
         && (TREE_CODE (part) != ARRAY_REF
             || TREE_CONSTANT (TREE_OPERAND (part, 1))))
    part = TREE_OPERAND (part, 0);
  if (TREE_CODE (part) != ARRAY_REF
      || TREE_CODE (TREE_OPERAND (part, 0)) != COMPONENT_REF)
    return { ref };
  tree low = array_ref_low_bound (part), high = array_ref_up_bound (part);
  /* An array of one element may stand for a longer one.  */
  if (!tree_fits_shwi_p (low) || !tree_fits_shwi_p (high)
      || !IN_RANGE (tree_to_shwi (high) - tree_to_shwi (low), 1,
                    most_elements - 1))
    return { ref };
  std::vector<tree> all;
  for (HOST_WIDE_INT index = tree_to_shwi (low); index <= tree_to_shwi (high);
       index++)
    {
      TREE_OPERAND (part, 1) = build_int_cst (TREE_TYPE (low), index);
      all.push_back (unshare_expr (copy));
    }
  return all;
}

bool
is_plain_number (tree type)
{
  return FLOAT_TYPE_P (type)
         || (INTEGRAL_TYPE_P (type) && int_size_in_bytes (type) > 1);
}

bool
is_carried_constant (tree variable)
{
  auto find_variable = [] (tree *node, int *, void *) -> tree {
    return VAR_P (*node) && !TREE_READONLY (*node) ? *node : NULL_TREE;
  };
  return is_global_var (variable) && TREE_READONLY (variable)
         && DECL_INITIAL (variable)
         && !(contains_pointer (TREE_TYPE (variable))
              && walk_tree (&DECL_INITIAL (variable), find_variable, NULL,
                            NULL));
}

bool
in_descriptor (tree ref)
{
  while (handled_component_p (ref))
    if (is_descriptor (TREE_TYPE (ref = TREE_OPERAND (ref, 0))))
      return true;
  return false;
}

static tree
arithmetic (tree_code code, tree left, tree right)
{
  tree type = long_integer_type_node;
  return fold_build2 (code, type, fold_convert (type, unshare_expr (left)),
                      fold_convert (type, unshare_expr (right)));
}

tree
descriptor_span (tree descriptor)
{
  return arithmetic (MAX_EXPR, member (descriptor, "span"),
                     member (member (descriptor, "dtype"), "elem_len"));
}

static void
descriptor_extent (tree descriptor, tree *low, tree *high)
{
  tree zero = build_zero_cst (long_integer_type_node);
  tree size = member (member (descriptor, "dtype"), "elem_len");
  tree span = descriptor_span (descriptor);
  /* A polymorphic array may give only the size of its declared type.  */
  if (is_member (descriptor, "_data"))
    size = span;
  tree dimensions = member (descriptor, "dim");
  tree last = dimensions ? TYPE_MAX_VALUE (TYPE_DOMAIN (TREE_TYPE (dimensions)))
                         : NULL_TREE;
  tree is_filled = build_one_cst (long_integer_type_node);
  *low = *high = zero;
  for (int rank = 0; last && rank <= tree_to_shwi (last); rank++)
    {
      tree dimension
          = build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (dimensions)), dimensions,
                    size_int (rank), NULL_TREE, NULL_TREE);
      tree steps = arithmetic (MINUS_EXPR, member (dimension, "ubound"),
                               member (dimension, "lbound"));
      tree reach = arithmetic (MULT_EXPR, steps, member (dimension, "stride"));
      *low = arithmetic (PLUS_EXPR, *low, arithmetic (MIN_EXPR, reach, zero));
      *high = arithmetic (PLUS_EXPR, *high, arithmetic (MAX_EXPR, reach, zero));
      is_filled = arithmetic (
          BIT_AND_EXPR, is_filled,
          fold_build2 (GE_EXPR, boolean_type_node, unshare_expr (steps), zero));
    }
  *low = arithmetic (MULT_EXPR, arithmetic (MULT_EXPR, *low, span), is_filled);
  *high = arithmetic (
      MULT_EXPR,
      arithmetic (PLUS_EXPR, arithmetic (MULT_EXPR, *high, span), size),
      is_filled);
}

bool
container_extent (tree pointer, tree *low, tree *high)
{
  if (TREE_CODE (pointer) != COMPONENT_REF
      || !POINTER_TYPE_P (TREE_TYPE (pointer)))
    return false;
  tree container = TREE_OPERAND (pointer, 0), field = TREE_OPERAND (pointer, 1);
  tree type = TREE_TYPE (container);
  if (is_descriptor (type) && field == field_named (type, "data"))
    {
      descriptor_extent (container, low, high);
      return true;
    }

  *low = build_zero_cst (long_integer_type_node);
  if (field == field_named (type, "_M_start")
      && field_named (type, "_M_finish"))
    {
      *high = build2 (POINTER_DIFF_EXPR, long_integer_type_node,
                      member (container, "_M_finish"), unshare_expr (pointer));
      return true;
    }
  tree extent = field == field_named (type, "_M_ptr")
                    ? member (container, "_M_extent")
                    : NULL_TREE;
  tree count = extent ? member (extent, "_M_extent_value") : NULL_TREE;
  if (count)
    *high = arithmetic (MULT_EXPR, count,
                        TYPE_SIZE_UNIT (TREE_TYPE (TREE_TYPE (field))));
  return count;
}
