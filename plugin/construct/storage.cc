/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the bytes of a variable or a section.

   In: an object and its subscripts.  Out: expressions for where they lie.  The
   object first becomes a view, which is the same for every language.  */

#include "construct/storage.h"
#include "construct/storage-view.h"

tree
index_op (tree_code code, tree left, tree right)
{
  if (!left || !right)
    return NULL_TREE;
  return fold_build2 (code, ssizetype, fold_convert (ssizetype, left),
                      fold_convert (ssizetype, right));
}

tree
type_bytes (tree type)
{
  if (VOID_TYPE_P (type))
    return ssize_int (1);
  tree size = TYPE_SIZE_UNIT (type);
  return size && size != error_mark_node ? fold_convert (ssizetype, size)
                                         : NULL_TREE;
}

/* The array or the pointer that holds the elements of RECORD, if that is one of
   libstdc++'s contiguous containers.  */
static tree
container_elements (tree record)
{
  tree type = TREE_TYPE (record);
  if (TREE_CODE (type) != RECORD_TYPE)
    return NULL_TREE;
  for (const char *name : { "_M_start", "_M_elems", "_M_ptr", "_M_data" })
    if (tree field = field_named (type, name))
      if (!RECORD_OR_UNION_TYPE_P (TREE_TYPE (field)))
        return field_of (record, field);
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && (!DECL_NAME (field) || id_equal (DECL_NAME (field), "_M_impl")))
      if (tree elements = container_elements (field_of (record, field)))
        return elements;
  return NULL_TREE;
}

static tree
array_extent (tree type)
{
  tree domain = TYPE_DOMAIN (type);
  return index_op (PLUS_EXPR, domain ? TYPE_MAX_VALUE (domain) : NULL_TREE,
                   ssize_int (1));
}

/* Make *RESULT an object of TYPE with up to RANK dimensions.  If TYPE is a
   pointer, the first of them is what it points to.  */
static void
view_c_type (view *result, tree type, unsigned rank)
{
  std::vector<view_dimension> &dimensions = result->dimensions;
  while (dimensions.size () < rank
         && (TREE_CODE (type) == ARRAY_TYPE
             || (dimensions.empty () && POINTER_TYPE_P (type))))
    {
      tree extent = POINTER_TYPE_P (type) ? NULL_TREE : array_extent (type);
      type = TREE_TYPE (type);
      dimensions.insert (dimensions.begin (),
                         { ssize_int (0), extent, type_bytes (type) });
    }
  result->element_type = type;
  result->element_bytes = type_bytes (type);
}

/* The view of the C or C++ OBJECT that RANK subscripts apply to.  */
static view
c_view (tree object, unsigned rank)
{
  view result = {};
  if (INDIRECT_REF_P (object)
      && TREE_CODE (TREE_TYPE (TREE_OPERAND (object, 0))) == REFERENCE_TYPE)
    object = TREE_OPERAND (object, 0);
  if (TREE_CODE (TREE_TYPE (object)) == REFERENCE_TYPE)
    {
      result.pointer = object;
      object = build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (object)), object);
    }
  if (tree elements = rank ? container_elements (object) : NULL_TREE)
    {
      result.pointer = NULL_TREE;
      object = elements;
    }

  if (rank && POINTER_TYPE_P (TREE_TYPE (object)))
    result.base = result.pointer = object;
  else
    result.base = build_fold_addr_expr (object);
  result.holder = result.pointer;
  view_c_type (&result, TREE_TYPE (object), rank);
  return result;
}

/* The elements that a section takes from one dimension.  */
struct selection
{
  tree offset; /* Of the first, in bytes.  */
  tree count;  /* Not negative; null if not known.  */
  tree stride; /* In bytes.  */
};

static selection
select_part (const view_dimension &dimension, const subscript &taken)
{
  tree lower = taken.lower ? taken.lower : dimension.lower;
  tree skipped = index_op (MINUS_EXPR, lower, dimension.lower);
  tree step = taken.stride ? taken.stride : ssize_int (1);
  tree count = taken.length;
  if (!count)
    {
      tree distance
          = taken.upper
                ? index_op (MINUS_EXPR, taken.upper, lower)
                : index_op (MINUS_EXPR, dimension.extent,
                            index_op (PLUS_EXPR, skipped, ssize_int (1)));
      count = index_op (TRUNC_DIV_EXPR, index_op (PLUS_EXPR, distance, step),
                        step);
    }
  return { index_op (MULT_EXPR, skipped, dimension.stride),
           index_op (MAX_EXPR, count, ssize_int (0)),
           index_op (MULT_EXPR, step, dimension.stride) };
}

/* The part of a view that a section covers.  */
struct span
{
  tree offset, bytes;
  std::vector<tree> strides; /* As in struct storage.  */
};

/* SECTION has a subscript for each dimension of WHOLE, in the same order.  */
static span
span_of (const view &whole, const std::vector<subscript> &section)
{
  span result = { ssize_int (0), whole.element_bytes, {} };
  tree elements = ssize_int (1);
  bool has_gaps = whole.strided, is_partial = false;
  for (size_t index = 0; index < section.size (); index++)
    {
      const subscript &taken = section[index];
      selection part = select_part (whole.dimensions[index], taken);
      has_gaps
          |= taken.stride
             || (is_partial
                 && !integer_onep (part.count ? part.count : ssize_int (0)));
      is_partial |= taken.lower || taken.length || taken.upper;

      tree stride = part.stride;
      tree steps = index_op (MINUS_EXPR, part.count, ssize_int (1));
      result.offset = index_op (PLUS_EXPR, result.offset, part.offset);
      if ((whole.strided || taken.stride) && stride && steps)
        {
          tree backwards = index_op (MIN_EXPR, stride, ssize_int (0));
          result.offset = index_op (PLUS_EXPR, result.offset,
                                    index_op (MULT_EXPR, steps, backwards));
          stride = fold_build1 (ABS_EXPR, ssizetype, stride);
        }
      result.bytes = index_op (PLUS_EXPR, result.bytes,
                               index_op (MULT_EXPR, steps, stride));
      elements = index_op (MULT_EXPR, elements, part.count);
      result.strides.push_back (part.count);
      result.strides.push_back (stride);
    }

  if (!has_gaps)
    result.bytes = index_op (MULT_EXPR, elements, whole.element_bytes);
  else if (result.bytes)
    result.bytes = fold_build3 (
        COND_EXPR, ssizetype,
        fold_build2 (EQ_EXPR, boolean_type_node, elements, ssize_int (0)),
        ssize_int (0), result.bytes);
  if (!has_gaps || !result.bytes)
    result.strides.clear ();
  if (!result.offset)
    result.offset = ssize_int (0);
  return result;
}

/* The subscripts of SECTION from FIRST on that apply to the dimensions of
   WHOLE, fastest first.  */
static std::vector<subscript>
subscripts_for (const view &whole, const vec<subscript> &section,
                unsigned first)
{
  std::vector<subscript> result (whole.dimensions.size ());
  for (unsigned index = 0;
       index < result.size () && first + index < section.length (); index++)
    result[index] = section[first + index];
  if (!lang_GNU_Fortran ())
    std::reverse (result.begin (), result.end ());
  return result;
}

/* VALUE as TYPE where WHOLE exists, else zero.  */
static tree
if_exists (const view &whole, tree type, tree value)
{
  if (!value)
    return NULL_TREE;
  value = fold_convert (type, value);
  if (whole.exists)
    value
        = build3 (COND_EXPR, type, whole.exists, value, build_zero_cst (type));
  return unshare_expr (value);
}

/* Follow the subscripts of SECTION that are left after LEVEL, through the
   pointers that are its elements.  */
static void
add_rows (storage *result, view level, const vec<subscript> &section)
{
  for (unsigned used = level.dimensions.size (); used < section.length ();
       used += level.dimensions.size ())
    {
      tree type = level.element_type;
      if (!POINTER_TYPE_P (type))
        {
          result->bytes = NULL_TREE;
          result->has_extra_subscripts = true;
          return;
        }
      level = {};
      view_c_type (&level, type, section.length () - used);
      span row = span_of (level, subscripts_for (level, section, used));
      result->rows.push_back (row.offset);
      result->rows.push_back (row.bytes);
      result->strides.clear ();
    }
  result->element_type = level.element_type;
}

static storage
storage_of (tree object, const vec<subscript> &section)
{
  storage result = {};
  if (error_operand_p (object))
    {
      result.base = result.address = null_pointer_node;
      result.element_type = char_type_node;
      return result;
    }

  view whole = lang_GNU_Fortran () ? fortran_view (object, !section.is_empty ())
                                   : c_view (object, section.length ());
  span part = span_of (whole, subscripts_for (whole, section, 0));
  tree base = fold_convert (ptr_type_node, whole.base);
  result.base = if_exists (whole, ptr_type_node, base);
  result.address = if_exists (whole, ptr_type_node,
                              fold_build_pointer_plus (base, part.offset));
  result.bytes = if_exists (whole, sizetype, part.bytes);
  result.element_bytes = if_exists (whole, sizetype, whole.element_bytes);
  for (tree value : part.strides)
    result.strides.push_back (if_exists (whole, sizetype, value));
  result.pointer = whole.pointer;
  result.descriptor = whole.descriptor;
  result.holder = whole.holder;

  add_rows (&result, whole, section);
  if (!result.element_type)
    result.element_type = whole.element_type;
  result.is_array = !whole.dimensions.empty ()
                    || TREE_CODE (result.element_type) == ARRAY_TYPE;
  while (TREE_CODE (result.element_type) == ARRAY_TYPE)
    result.element_type = TREE_TYPE (result.element_type);
  return result;
}

storage
storage_of_operand (const operand &item)
{
  /* "this" is no variable, so alone it can only mean the object.  */
  tree object = item.object;
  if (item.section.is_empty () && lang_GNU_CXX ()
      && strcmp (item.text, "this") == 0 && POINTER_TYPE_P (TREE_TYPE (object)))
    object = build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (object)), object);
  return storage_of (object, item.section);
}

storage
storage_of_variable (tree decl)
{
  return storage_of (decl, vNULL);
}

const char *
variable_name (tree decl)
{
  decl = lang_hooks.decls.omp_report_decl (decl);
  if (!DECL_NAME (decl))
    return "a temporary";
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  static const char result_prefix[] = "__result_";
  return lang_GNU_Fortran () && startswith (name, result_prefix)
             ? name + strlen (result_prefix)
             : name;
}
