/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The statements from which fortran-library.cc builds its nests.  */

#include "front/fortran-nests.h"
#include "construct/blocks.h"
#include "gcc/descriptor.h"
#include "construct/storage-view.h"

tree
nest_writer::argument (int which)
{
  return build_fold_indirect_ref (unshare_expr (CALL_EXPR_ARG (call, which)));
}

tree
nest_writer::optional (int which, tree otherwise)
{
  tree address = CALL_EXPR_ARG (call, which), type = TREE_TYPE (otherwise);
  if (integer_zerop (address))
    return hold (type, otherwise);
  tree value = fold_convert (type, argument (which));
  return hold (
      type, TREE_CODE (address) == ADDR_EXPR
                ? value
                : select (is_set (unshare_expr (address)), value, otherwise));
}

tree
nest_writer::element_type (int which)
{
  return descriptor_element_type (argument (which));
}

static tree
extent (tree descriptor, size_t dimension)
{
  tree steps = index_op (MINUS_EXPR,
                         descriptor_bound (descriptor, dimension, "ubound"),
                         descriptor_bound (descriptor, dimension, "lbound"));
  return index_op (MAX_EXPR, index_op (PLUS_EXPR, steps, ssize_int (1)),
                   ssize_int (0));
}

tuple
nest_writer::extents (int which)
{
  tuple counts;
  for (size_t place = 0; place < descriptor_rank (TREE_TYPE (argument (which)));
       place++)
    counts.push_back (hold (ssizetype, extent (argument (which), place)));
  return counts;
}

tree
nest_writer::element (int which, const tuple &indices)
{
  tree offset = ssize_int (0), type = element_type (which);
  for (size_t place = 0; place < indices.size (); place++)
    offset = index_op (
        PLUS_EXPR, offset,
        index_op (MULT_EXPR, unshare_expr (indices[place]),
                  descriptor_bound (argument (which), place, "stride")));
  tree data = fold_convert (build_pointer_type (type),
                            member (argument (which), "data"));
  return build_simple_mem_ref (fold_build_pointer_plus (
      data, index_op (MULT_EXPR, offset, type_bytes (type))));
}

tree
nest_writer::is_selected (int which, const tuple &indices)
{
  if (!which || integer_zerop (CALL_EXPR_ARG (call, which)))
    return boolean_true_node;
  return select (is_set (unshare_expr (CALL_EXPR_ARG (call, which))),
                 fold_convert (boolean_type_node, element (which, indices)),
                 boolean_true_node);
}

void
nest_writer::set (tree target, tree value)
{
  code.push_back (assign (target, unshare_expr (value)));
  SET_EXPR_LOCATION (code.back (), location);
}

tree
nest_writer::hold (tree type, tree value)
{
  tree variable = add_temporary (type, "part", function, scope);
  set (variable, value);
  return variable;
}

tree
nest_writer::collect (const std::function<void ()> &body)
{
  std::vector<tree> before = std::exchange (code, {});
  body ();
  return list_of (std::exchange (code, before));
}

void
nest_writer::when (tree test, const std::function<void ()> &body,
                   tree otherwise)
{
  tree work = collect (body);
  code.push_back (build3 (COND_EXPR, void_type_node, test, work, otherwise));
}

void
nest_writer::nest (const tuple &counts,
                   const std::function<void (const tuple &)> &body)
{
  tuple indices;
  for (size_t place = 0; place < counts.size (); place++)
    indices.push_back (add_temporary (ssizetype, "index", function, scope));
  tree work = collect ([&] { body (indices); });
  /* Labels belong to the current function.  */
  tree outer = std::exchange (current_function_decl, function);
  for (size_t place = 0; place < counts.size (); place++)
    work = list_of (
        { assign (indices[place], integer_zero_node),
          counted_loop (indices[place], counts[place], work, location) });
  current_function_decl = outer;
  code.push_back (work);
}

void
nest_writer::allocate (tree descriptor, const tuple &counts, int lower)
{
  tree size = ssize_int (1), offset = ssize_int (0);
  for (size_t place = 0; place < counts.size (); place++)
    {
      set (descriptor_bound (descriptor, place, "stride"), size);
      set (descriptor_bound (descriptor, place, "lbound"), ssize_int (lower));
      set (descriptor_bound (descriptor, place, "ubound"),
           index_op (PLUS_EXPR, counts[place], ssize_int (lower - 1)));
      offset = index_op (MINUS_EXPR, offset,
                         index_op (MULT_EXPR, size, ssize_int (lower)));
      size = hold (ssizetype, index_op (MULT_EXPR, size, counts[place]));
    }
  tree each = type_bytes (element_type (0));
  tree bytes
      = index_op (MULT_EXPR, index_op (MAX_EXPR, size, ssize_int (1)), each);
  set (member (descriptor, "offset"), offset);
  set (member (descriptor, "span"), each);
  set (member (descriptor, "data"),
       build_call_expr (builtin_decl_explicit (BUILT_IN_MALLOC), 1,
                        fold_convert (size_type_node, bytes)));
}

/* The library allocates a result that has no data yet.  */
void
nest_writer::allocate_result (const tuple &counts)
{
  if (has_result)
    return;
  tree result = allocatable ? allocatable : argument (0);
  tree is_needed = invert_truthvalue (is_set (member (result, "data")));
  for (size_t place = 0; allocatable && place < counts.size (); place++)
    is_needed
        = build2 (TRUTH_ORIF_EXPR, boolean_type_node, is_needed,
                  compare (NE_EXPR, extent (result, place), counts[place]));
  when (is_needed, [&] {
    if (allocatable)
      code.push_back (build_call_expr (builtin_decl_explicit (BUILT_IN_FREE), 1,
                                       member (result, "data")));
    allocate (result, counts, allocatable ? 1 : 0);
  });
  reallocation = code;
}

void
nest_writer::fill (const tuple &counts,
                   const std::function<tree (const tuple &)> &value)
{
  allocate_result (counts);
  nest (counts, [&] (const tuple &indices) {
    tree result = value (indices);
    set (element (0, indices), result);
  });
}

tree
nest_writer::finish ()
{
  BIND_EXPR_BODY (scope) = list_of (allocatable ? reallocation : code);
  return scope;
}
