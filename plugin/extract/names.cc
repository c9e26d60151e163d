/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write values and accesses as the user would, for messages.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"

#include "tree-pretty-print.h"

/* Deeper expressions are abbreviated.  */
static const int DESCRIPTION_DEPTH = 8;

const char *
region_model::keep_text (const std::string &text)
{
  return texts.insert (text).first->c_str ();
}

static std::string
name_of (tree decl)
{
  std::string name
      = DECL_NAME (decl) ? IDENTIFIER_POINTER (DECL_NAME (decl)) : "";
  /* A lambda's captures, and the compiler's own numbering.  */
  if (TREE_CODE (decl) == FIELD_DECL && name.compare (0, 2, "__") == 0)
    name.erase (0, 2);
  return name.substr (0, name.find ('.'));
}

namespace
{

struct describer
{
  region_model &model;
  int depth;
  std::string text (tree value, int outer_priority = 0);
  std::string of_name (tree name, int outer_priority);
  std::string of_member (tree ref);
  std::string of_memory (tree ref);
  std::string of_element (tree ref);
  tree sized_container (tree bytes);
};

}

std::string
describer::of_name (tree name, int outer_priority)
{
  if (const region_param *param = model.param_of (name))
    return *param->name ? std::string (param->name, strcspn (param->name, "."))
                        : "?";
  tree var = SSA_NAME_VAR (name);
  tree identifier = SSA_NAME_IDENTIFIER (name);
  if (identifier && !strchr (IDENTIFIER_POINTER (identifier), '.')
      && !(var && DECL_ARTIFICIAL (var) && !DECL_NAME (var)))
    return IDENTIFIER_POINTER (identifier);
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (gimple_assign_load_p (stmt))
    return text (gimple_assign_rhs1 (stmt));
  tree pure = is_a<gphi *> (stmt) ? NULL_TREE : model.definition (name);
  if (pure)
    return text (pure, outer_priority);
  return var && DECL_NAME (var) ? name_of (var) : "...";
}

static std::string
member_text (const std::string &owner, bool is_arrow, tree member)
{
  std::string field = name_of (member);
  /* Leave out the insides of classes and of the C++ library.  */
  if (field.empty () || field.compare (0, 3, "_M_") == 0 || field == "_data")
    return owner;
  if (owner == "this" || owner == "__closure" || owner == "?")
    return field;
  return owner + (lang_GNU_Fortran () ? "%" : is_arrow ? "->" : ".") + field;
}

std::string
describer::of_member (tree ref)
{
  tree object = TREE_OPERAND (ref, 0);
  bool is_arrow = TREE_CODE (object) == MEM_REF && !lang_GNU_Fortran ()
                  && TREE_CODE (TREE_OPERAND (object, 0)) == SSA_NAME;
  std::string owner = text (object);
  if (is_arrow && owner[0] == '*')
    owner.erase (0, 1);
  else
    is_arrow = false;
  tree field = TREE_OPERAND (ref, 1);
  if (is_descriptor (TREE_TYPE (object)) && name_of (field) == "data")
    return owner;
  return member_text (owner, is_arrow, field);
}

/* GCC may have turned "p->member" into the memory at an offset from p.  */
static tree
member_behind (tree ref)
{
  tree record = TREE_TYPE (TREE_TYPE (TREE_OPERAND (ref, 0)));
  HOST_WIDE_INT offset = mem_ref_offset (ref).force_shwi ().to_constant ();
  if (TREE_CODE (record) != RECORD_TYPE
      || TYPE_MAIN_VARIANT (record) == TYPE_MAIN_VARIANT (TREE_TYPE (ref)))
    return NULL_TREE;
  for (tree field = TYPE_FIELDS (record); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && tree_fits_shwi_p (byte_position (field))
        && offset >= int_byte_position (field)
        && offset - int_byte_position (field)
               < int_size_in_bytes (TREE_TYPE (field)))
      return field;
  return NULL_TREE;
}

std::string
describer::of_memory (tree ref)
{
  tree pointer = TREE_OPERAND (ref, 0);
  if (TREE_CODE (pointer) == ADDR_EXPR)
    return text (TREE_OPERAND (pointer, 0));
  if (tree field = member_behind (ref))
    return member_text (text (pointer), true, field);
  const region_param *param = model.param_of (pointer);
  if (lang_GNU_Fortran () || (param && param->object_type))
    return text (pointer);

  /* "p + i * 8" was written "p[i]".  */
  tree sum = TREE_CODE (pointer) == SSA_NAME ? model.definition (pointer)
                                             : NULL_TREE;
  HOST_WIDE_INT size = MAX (int_size_in_bytes (TREE_TYPE (ref)), 1);
  HOST_WIDE_INT fixed
      = mem_ref_offset (ref).force_shwi ().to_constant () / size;
  if (!sum || TREE_CODE (sum) != POINTER_PLUS_EXPR)
    return fixed ? text (pointer) + "[" + std::to_string (fixed) + "]"
                 : "*" + text (pointer);
  tree index = TREE_OPERAND (sum, 1);
  for (tree inner = index; inner && size > 1;)
    if (TREE_CODE (inner) == SSA_NAME)
      inner = model.definition (inner);
    else if (TREE_CODE (inner) == MULT_EXPR)
      index = TREE_OPERAND (inner, 0), inner = NULL_TREE;
    else if (TREE_CODE (inner) == PLUS_EXPR
             && TREE_CODE (TREE_OPERAND (inner, 1)) == INTEGER_CST)
      {
        fixed += int_cst_value (TREE_OPERAND (inner, 1)) / size;
        inner = TREE_OPERAND (inner, 0);
      }
    else
      inner = CONVERT_EXPR_P (inner) ? TREE_OPERAND (inner, 0) : NULL_TREE;
  std::string shift
      = !fixed ? ""
               : (fixed < 0 ? " - " : " + ") + std::to_string (labs (fixed));
  return text (TREE_OPERAND (sum, 0)) + "[" + text (index) + shift + "]";
}

/* gfortran has already flattened the subscripts, so they are left out.  */
std::string
describer::of_element (tree ref)
{
  std::string array = text (TREE_OPERAND (ref, 0));
  if (lang_GNU_Fortran ())
    return array;
  if (array[0] == '*')
    array = array.substr (1) + "[0]";
  return array + "[" + text (TREE_OPERAND (ref, 1)) + "]";
}

/* If BYTES is the size of a std::vector, the pointer to its elements.  */
tree
describer::sized_container (tree bytes)
{
  tree pure = TREE_CODE (bytes) == SSA_NAME ? model.definition (bytes) : bytes;
  if (!pure || TREE_CODE (pure) != POINTER_DIFF_EXPR
      || !is_load_of (TREE_OPERAND (pure, 0), "_M_finish"))
    return NULL_TREE;
  return TREE_OPERAND (pure, 1);
}

std::string
describer::text (tree value, int outer_priority)
{
  if (depth >= 3 * DESCRIPTION_DEPTH)
    return "...";
  describer inner = { model, depth + 1 };
  tree_code code = TREE_CODE (value);
  if (code == SSA_NAME)
    return inner.of_name (value, outer_priority);
  if (DECL_P (value))
    return name_of (value);
  if (code == INTEGER_CST)
    return std::to_string (int_cst_value (value));
  if (code == COMPONENT_REF)
    return inner.of_member (value);
  if (code == MEM_REF)
    return inner.of_memory (value);
  if (code == ARRAY_REF)
    return inner.of_element (value);
  if (code == ADDR_EXPR || CONVERT_EXPR_P (value)
      || handled_component_p (value))
    return inner.text (TREE_OPERAND (value, 0), outer_priority);
  if (tree start = sized_container (
          code == EXACT_DIV_EXPR ? TREE_OPERAND (value, 0) : value))
    return inner.text (start) + ".size()"
           + (code == EXACT_DIV_EXPR
                  ? ""
                  : " * sizeof " + inner.text (start) + "[0]");
  if (!BINARY_CLASS_P (value) && !COMPARISON_CLASS_P (value))
    return "...";

  tree right = TREE_OPERAND (value, 1);
  const char *symbol = op_symbol_code (code); /* Such as "/[ex]".  */
  int priority = op_code_prio (code);
  std::string left = inner.text (TREE_OPERAND (value, 0), priority), whole;
  if (code == MIN_EXPR || code == MAX_EXPR)
    return symbol + ("(" + left) + ", " + inner.text (right) + ")";
  if (code == PLUS_EXPR && TREE_CODE (right) == INTEGER_CST
      && int_cst_value (right) < 0)
    whole = left + " - " + std::to_string (-int_cst_value (right));
  else
    whole = left + " " + std::string (symbol, strcspn (symbol, "[")) + " "
            + inner.text (right, priority + 1);
  return priority < outer_priority ? "(" + whole + ")" : whole;
}

std::string
region_model::describe (tree value, bool as_factor)
{
  return describer{ *this, 0 }.text (
      value, as_factor ? op_code_prio (MULT_EXPR) + 1 : 0);
}
