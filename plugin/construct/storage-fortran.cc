/* SPDX-License-Identifier: GPL-3.0-or-later */
/* See through gfortran's representations to the data of an object.

   In: a variable or a component.  Out: its view.  Only GCC's language hooks and
   the types themselves are consulted.  */

#include "construct/storage-view.h"
#include "gcc/variables.h"

static bool
is_string (tree type)
{
  return TREE_CODE (type) == ARRAY_TYPE && TYPE_STRING_FLAG (type);
}

fortran_form
fortran_form_of (tree type)
{
  /* A pointer to void is a type(c_ptr), which is a value like any other.  */
  if (POINTER_TYPE_P (type))
    return VOID_TYPE_P (TREE_TYPE (type))
                   || FUNC_OR_METHOD_TYPE_P (TREE_TYPE (type))
               ? FORTRAN_PLAIN
               : FORTRAN_ADDRESS;
  if (TREE_CODE (type) != RECORD_TYPE)
    return FORTRAN_PLAIN;
  if (lang_hooks.decls.omp_array_data (build0 (PLACEHOLDER_EXPR, type), true))
    return FORTRAN_DESCRIPTOR;
  return field_named (type, "_data") && field_named (type, "_vptr")
             ? FORTRAN_CLASS
             : FORTRAN_PLAIN;
}

bool
is_fortran_pointer (tree object)
{
  if (!lang_GNU_Fortran ())
    return false;
  tree declared = declaration_of (object), type = TREE_TYPE (value_of (object));
  if (fortran_form_of (type) == FORTRAN_CLASS)
    return !lang_hooks.decls.omp_allocatable_p (field_named (type, "_data"));
  if (!DECL_P (declared) || lang_hooks.decls.omp_allocatable_p (declared))
    return false;
  return fortran_form_of (type) == FORTRAN_DESCRIPTOR
         || (fortran_form_of (type) == FORTRAN_ADDRESS
             && (TREE_CODE (declared) == FIELD_DECL
                 || lang_hooks.decls.omp_is_allocatable_or_ptr (declared)));
}

unsigned
descriptor_rank (tree type)
{
  tree dimensions = field_named (type, "dim");
  if (!dimensions)
    return 0;
  return tree_to_uhwi (TYPE_MAX_VALUE (TYPE_DOMAIN (TREE_TYPE (dimensions))))
         + 1;
}

tree
descriptor_element_type (tree descriptor)
{
  tree data = TREE_TYPE (lang_hooks.decls.omp_array_data (descriptor, true));
  return TREE_CODE (data) == ARRAY_TYPE && !is_string (data) ? TREE_TYPE (data)
                                                             : data;
}

tree
length_field (tree field)
{
  if (!DECL_NAME (field))
    return NULL_TREE;
  std::string name = IDENTIFIER_POINTER (DECL_NAME (field));
  return field_named (DECL_CONTEXT (field), ("_" + name + "_length").c_str ());
}

/* A string's TYPE_SIZE_UNIT is computed once, so it is stale for a deferred
   length; the bound of its domain is not.  */
static tree
element_size (tree type)
{
  if (!is_string (type))
    return type_bytes (type);
  return index_op (MULT_EXPR,
                   TYPE_DOMAIN (type) ? TYPE_MAX_VALUE (TYPE_DOMAIN (type))
                                      : NULL_TREE,
                   type_bytes (TREE_TYPE (type)));
}

static void
require (view *result, tree condition)
{
  result->exists = result->exists
                       ? fold_build2 (TRUTH_ANDIF_EXPR, boolean_type_node,
                                      result->exists, condition)
                       : condition;
}

tree
is_set (tree pointer)
{
  return fold_build2 (NE_EXPR, boolean_type_node, pointer,
                      build_zero_cst (TREE_TYPE (pointer)));
}

static bool
may_be_absent (tree decl)
{
  return DECL_P (decl) && fortran_form_of (TREE_TYPE (decl)) == FORTRAN_ADDRESS
         && lang_hooks.decls.omp_check_optional_argument (decl, true);
}

static bool
may_be_null (tree pointer)
{
  if (TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE)
    return false;
  return !DECL_P (pointer) || may_be_absent (pointer)
         || !lang_hooks.decls.omp_privatize_by_reference (pointer);
}

/* A component exists only if the optional argument that it is part of does.  */
static void
require_parent (view *result, tree object)
{
  tree root = object;
  while (handled_component_p (root) || INDIRECT_REF_P (root)
         || CONVERT_EXPR_P (root) || TREE_CODE (root) == POINTER_PLUS_EXPR)
    root = TREE_OPERAND (root, 0);
  if (root != object && may_be_absent (root))
    require (result, is_set (root));
}

/* The size of the dynamic type of the class CONTAINER.  */
static tree
dynamic_size (tree container)
{
  tree table = build_fold_indirect_ref (member (container, "_vptr"));
  tree size = fold_convert (ssizetype, member (table, "_size"));
  if (!field_named (TREE_TYPE (container), "_len"))
    return size;
  tree length = index_op (MAX_EXPR, member (container, "_len"), ssize_int (1));
  return index_op (MULT_EXPR, size, length);
}

tree
descriptor_bound (tree descriptor, unsigned dimension, const char *name)
{
  tree all = member (descriptor, "dim");
  return member (build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (all)), all,
                         ssize_int (dimension), NULL_TREE, NULL_TREE),
                 name);
}

static tree
bound (tree descriptor, unsigned dimension, const char *name)
{
  return fold_convert (ssizetype,
                       descriptor_bound (descriptor, dimension, name));
}

static tree
extent_of (tree lower, tree upper)
{
  return index_op (PLUS_EXPR, index_op (MINUS_EXPR, upper, lower),
                   ssize_int (1));
}

tree
declaration_of (tree object)
{
  while (INDIRECT_REF_P (object))
    object = TREE_OPERAND (object, 0);
  return TREE_CODE (object) == COMPONENT_REF ? TREE_OPERAND (object, 1)
                                             : object;
}

static void
view_descriptor (view *result, tree descriptor)
{
  result->descriptor = descriptor;
  result->pointer = result->base = member (descriptor, "data");
  require (result, is_set (result->pointer));
  result->element_type = descriptor_element_type (descriptor);
  result->strided
      = !lang_hooks.decls.omp_allocatable_p (declaration_of (descriptor));

  tree type = member (descriptor, "dtype");
  if (!result->element_bytes)
    {
      tree size = element_size (result->element_type);
      result->element_bytes
          = size && TREE_CONSTANT (size) && !integer_zerop (size)
                ? size
                : fold_convert (ssizetype, member (type, "elem_len"));
    }

  tree step = fortran_steps_by_span (declaration_of (descriptor))
                  ? member (descriptor, "span")
                  : result->element_bytes;

  const unsigned assumed_rank = 15;
  unsigned rank = descriptor_rank (TREE_TYPE (descriptor));
  for (unsigned index = 0; index < rank; index++)
    {
      tree lower = bound (descriptor, index, "lbound");
      tree extent = extent_of (lower, bound (descriptor, index, "ubound"));
      tree stride = bound (descriptor, index, "stride");
      if (rank == assumed_rank)
        {
          tree is_used
              = fold_build2 (GT_EXPR, boolean_type_node,
                             fold_convert (ssizetype, member (type, "rank")),
                             ssize_int (index));
          extent
              = build3 (COND_EXPR, ssizetype, is_used, extent, ssize_int (1));
          stride
              = build3 (COND_EXPR, ssizetype, is_used, stride, ssize_int (0));
        }
      else if (index == 0 && !result->strided)
        stride = ssize_int (1);
      result->dimensions.push_back (
          { lower, extent, index_op (MULT_EXPR, stride, step) });
    }
}

/* Fill in the dimensions of the array TYPE, which has no descriptor.  It is
   flat, but its name describes the user's bounds for the debugger.  */
static void
view_array (view *result, tree type)
{
  tree name = TYPE_NAME (type);
  tree shape
      = name && TREE_CODE (name) == TYPE_DECL && DECL_ORIGINAL_TYPE (name)
            ? DECL_ORIGINAL_TYPE (name)
            : type;
  tree stride = result->element_bytes;
  do
    {
      tree domain = TYPE_DOMAIN (shape);
      tree lower = domain && TYPE_MIN_VALUE (domain)
                       ? fold_convert (ssizetype, TYPE_MIN_VALUE (domain))
                       : ssize_int (0);
      tree extent
          = extent_of (lower, domain ? TYPE_MAX_VALUE (domain) : NULL_TREE);
      result->dimensions.push_back ({ lower, extent, stride });
      stride = index_op (MULT_EXPR, stride, extent);
      shape = TREE_TYPE (shape);
    }
  while (TREE_CODE (shape) == ARRAY_TYPE && !is_string (shape));
}

/* The body reaches an assumed-shape array through a pointer of gfortran's own.
   Return the record that the argument behind such an OBJECT points to.  */
static tree
argument_behind (tree object)
{
  tree argument
      = DECL_P (object) ? lang_hooks.decls.omp_report_decl (object) : object;
  if (argument == object || !POINTER_TYPE_P (TREE_TYPE (argument)))
    return NULL_TREE;
  tree record = build_fold_indirect_ref (argument);
  fortran_form form = fortran_form_of (TREE_TYPE (record));
  return form == FORTRAN_DESCRIPTOR || form == FORTRAN_CLASS ? record
                                                             : NULL_TREE;
}

static void
take_strides (view *result, tree descriptor)
{
  result->descriptor = descriptor;
  result->strided = true;
  /* -frepack-arrays may have made a packed copy.  */
  tree is_original = fold_build2 (
      EQ_EXPR, boolean_type_node, fold_convert (ptr_type_node, result->base),
      fold_convert (ptr_type_node, member (descriptor, "data")));
  for (unsigned index = 0; index < result->dimensions.size (); index++)
    {
      tree *stride = &result->dimensions[index].stride;
      tree given = index_op (MULT_EXPR, bound (descriptor, index, "stride"),
                             result->element_bytes);
      if (given && *stride)
        *stride = build3 (COND_EXPR, ssizetype, is_original, given, *stride);
    }
}

/* Undo what gfortran adds to the name of a pointer or a polymorphic object to
   get its value, since the pointer itself matters here.  */
static tree
strip_value_access (tree object)
{
  if (INDIRECT_REF_P (object))
    {
      tree pointer = TREE_OPERAND (object, 0);
      if (DECL_P (pointer) || INDIRECT_REF_P (pointer)
          || TREE_CODE (pointer) == COMPONENT_REF)
        return strip_value_access (pointer);
    }
  if (TREE_CODE (object) == COMPONENT_REF
      && fortran_form_of (TREE_TYPE (TREE_OPERAND (object, 0))) == FORTRAN_CLASS
      && id_equal (DECL_NAME (TREE_OPERAND (object, 1)), "_data"))
    return strip_value_access (TREE_OPERAND (object, 0));
  return object;
}

static tree
follow (view *result, tree pointer)
{
  if (may_be_null (pointer))
    require (result, is_set (pointer));
  result->pointer = result->holder = pointer;
  return build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (pointer)), pointer);
}

/* The variable or argument that holds the length of the string VARIABLE.  */
static tree
length_by_name (tree variable)
{
  std::string name = IDENTIFIER_POINTER (DECL_NAME (variable));
  if (TREE_CODE (variable) == PARM_DECL)
    {
      tree dummy = DECL_ARGUMENTS (DECL_CONTEXT (variable));
      while (dummy
             && !(DECL_NAME (dummy)
                  && id_equal (DECL_NAME (dummy), ("_" + name).c_str ())))
        dummy = DECL_CHAIN (dummy);
      return dummy && POINTER_TYPE_P (TREE_TYPE (dummy))
                 ? build_fold_indirect_ref (dummy)
                 : dummy;
    }

  /* That of __m_MOD_s is _F.m_MOD_s; that of a local s ends in ".s".  */
  if (TREE_PUBLIC (variable))
    name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (variable)) + strlen ("__");
  auto holds_length = [&] (tree decl) {
    const char *dot = VAR_P (decl) && DECL_NAME (decl)
                          ? strrchr (IDENTIFIER_POINTER (DECL_NAME (decl)), '.')
                          : NULL;
    return dot && name == dot + 1;
  };
  std::vector<tree> blocks;
  for (tree function = current_function_decl; function;
       function = decl_function_context (function))
    blocks.push_back (DECL_INITIAL (function));
  for (size_t index = 0; index < blocks.size (); index++)
    if (tree block = blocks[index]; block && TREE_CODE (block) == BLOCK)
      {
        for (tree decl = BLOCK_VARS (block); decl; decl = DECL_CHAIN (decl))
          if (holds_length (decl))
            return decl;
        blocks.insert (blocks.end (),
                       { BLOCK_SUBBLOCKS (block), BLOCK_CHAIN (block) });
      }
  varpool_node *node;
  FOR_EACH_VARIABLE (node)
    if (holds_length (node->decl))
      return node->decl;
  return NULL_TREE;
}

tree
deferred_length_of (tree object, tree type)
{
  /* GCC 16 gives such a string the type of one character, which is the only
     one that is unsigned.  */
  bool is_character = TREE_CODE (type) == INTEGER_TYPE && TYPE_UNSIGNED (type);
  if (!is_character && !is_string (type))
    return NULL_TREE;
  if (TREE_CODE (object) == COMPONENT_REF)
    {
      tree field = length_field (TREE_OPERAND (object, 1));
      return field ? field_of (TREE_OPERAND (object, 0), field) : NULL_TREE;
    }
  while (INDIRECT_REF_P (object))
    object = TREE_OPERAND (object, 0);
  if (is_character)
    return DECL_P (object) && DECL_NAME (object) ? length_by_name (object)
                                                 : NULL_TREE;
  tree length
      = TYPE_DOMAIN (type) ? TYPE_MAX_VALUE (TYPE_DOMAIN (type)) : NULL_TREE;
  return length && (INDIRECT_REF_P (length) || VAR_P (length)) ? length
                                                               : NULL_TREE;
}

/* The bytes of the string in OBJECT, if its length is deferred.  */
static tree
deferred_length (tree object, tree type)
{
  tree length = deferred_length_of (object, type);
  return length ? index_op (MULT_EXPR, length,
                            type_bytes (strip_array_types (type)))
                : NULL_TREE;
}

static void
view_data (view *result, tree object, tree data, bool subscripted)
{
  tree type = TREE_TYPE (data);
  bool is_array
      = TREE_CODE (type) == ARRAY_TYPE && (subscripted || !is_string (type));
  result->base
      = result->pointer ? result->pointer : build_fold_addr_expr (data);
  result->element_type = is_array ? TREE_TYPE (type) : type;

  tree descriptor = argument_behind (object);
  if (descriptor && fortran_form_of (TREE_TYPE (descriptor)) == FORTRAN_CLASS)
    {
      result->element_bytes = dynamic_size (descriptor);
      descriptor = member (descriptor, "_data");
    }
  if (!result->element_bytes)
    result->element_bytes = deferred_length (object, result->element_type);
  if (!result->element_bytes)
    result->element_bytes = element_size (result->element_type);

  if (is_array)
    view_array (result, type);
  if (descriptor
      && fortran_form_of (TREE_TYPE (descriptor)) == FORTRAN_DESCRIPTOR)
    take_strides (result, descriptor);
}

view
fortran_view (tree object, bool subscripted)
{
  view result = {};
  object = strip_value_access (object);
  require_parent (&result, object);

  tree data = object;
  while (fortran_form_of (TREE_TYPE (data)) == FORTRAN_ADDRESS)
    data = follow (&result, data);

  tree container = NULL_TREE;
  if (fortran_form_of (TREE_TYPE (data)) == FORTRAN_CLASS)
    {
      container = data;
      result.element_bytes = dynamic_size (container);
      data = member (container, "_data");
      if (POINTER_TYPE_P (TREE_TYPE (data)))
        data = follow (&result, data);
    }

  if (fortran_form_of (TREE_TYPE (data)) == FORTRAN_DESCRIPTOR)
    {
      result.holder = data;
      if (!container)
        result.element_bytes
            = deferred_length (object, descriptor_element_type (data));
      view_descriptor (&result, data);
    }
  else
    view_data (&result, object, data, subscripted);
  if (container)
    result.holder = container;
  return result;
}
