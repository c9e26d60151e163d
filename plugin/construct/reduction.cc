/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A reduction's scalars, as private copies, and its arrays, as markers.  */

#include "ir/markers.h"
#include "ir/operators.h"
#include "construct/scope.h"

/* The one scalar type of which TYPE is made, or null.  */
static tree
uniform_scalar (tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) != RECORD_TYPE)
    return TYPE_MAIN_VARIANT (type);
  tree found = NULL_TREE;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      {
        tree scalar = uniform_scalar (TREE_TYPE (field));
        if (!scalar || (found && found != scalar))
          return NULL_TREE;
        found = scalar;
      }
  return found;
}

/* Whether OP applies to each scalar of TYPE.  */
static bool
applies_throughout (reduction_op op, tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) != RECORD_TYPE)
    return reduction_applies (op, type);
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && (DECL_BIT_FIELD_TYPE (field)
            || !applies_throughout (op, TREE_TYPE (field))))
      return false;
  return true;
}

static bool
check_operator (location_t location, const operand &item, reduction_op op,
                tree type)
{
  if (applies_throughout (op, type))
    return true;
  error_at (location, "%<reduction(%s)%> does not apply to the type of %qs",
            reduction_spelling (op), item.text);
  return false;
}

/* Mark the BYTES at ADDRESS, whose elements are of TYPE.  */
void
private_scope::mark_elements (const operand &item, reduction_op op,
                              tree address, tree bytes, tree type)
{
  tree scalar = uniform_scalar (type);
  if (check_operator (location, item, op, type))
    append_to_statement_list (
        build_call_expr (
            marker_decl (MARKER_REDUCTION), 4, unshare_expr (address),
            fold_convert (ssizetype, unshare_expr (bytes)),
            build_zero_cst (scalar ? scalar : build_pointer_type (type)),
            build_int_cst (integer_type_node, op)),
        &marks);
}

/* Mark OBJECT, of a fixed size, member by member where those differ in type. */
void
private_scope::mark_members (const operand &item, reduction_op op, tree object)
{
  tree type = TREE_TYPE (object);
  if (TREE_CODE (type) != RECORD_TYPE || uniform_scalar (type))
    {
      mark_addressable (object);
      mark_elements (item, op, build_fold_addr_expr (object),
                     TYPE_SIZE_UNIT (type), strip_array_types (type));
    }
  else
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL)
        mark_members (item, op,
                      build3 (COMPONENT_REF, TREE_TYPE (field), object, field,
                              NULL_TREE));
}

void
private_scope::mark_reduction (const operand &item, reduction_op op)
{
  storage place = storage_of_operand (item);
  if (!place.bytes)
    error_at (location,
              "the size of %qs is not known; give its bounds in the clause",
              item.text);
  else if (!uniform_scalar (place.element_type) && !place.is_array
           && item.section.is_empty () && !is_optional (item.object))
    mark_members (item, op, value_of (item.object));
  else
    mark_elements (item, op, place.address, place.bytes, place.element_type);
}

static bool
holds_array (tree type)
{
  if (TREE_CODE (type) == RECORD_TYPE)
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (TREE_CODE (field) == FIELD_DECL && holds_array (TREE_TYPE (field)))
        return true;
  return TREE_CODE (type) == ARRAY_TYPE;
}

bool
private_scope::add_reduction (const operand &item, reduction_op op,
                              const std::function<tree (tree, tree)> &finish)
{
  tree original = value_of (item.object);
  tree type = TREE_TYPE (original);
  if (!item.section.is_empty () || POINTER_TYPE_P (type) || holds_array (type)
      || is_optional (item.object) || storage_of_operand (item).is_array)
    {
      mark_reduction (item, op);
      return false;
    }

  tree copy = declare (type, item.object);
  for_each_scalar (original, copy, [&] (tree whole, tree part) {
    if (!check_operator (location, item, op, TREE_TYPE (part)))
      return;
    before (assignment (part, reduction_identity (op, TREE_TYPE (part))));
    after (finish (unshare_expr (whole), unshare_expr (part)));
  });
  substitute (item.object, copy);
  return true;
}
