/* Write out maxval, minval, count, any and all along a dimension as loops.

   In: a call of gfortran's library, which one thread would run.  Out: a nest
   over the same descriptors, which later passes dissolve.  */

#include "front/fortran-dimensions.h"
#include "front/fortran-trees.h"
#include "region/blocks.h"
#include "region/descriptor.h"
#include "region/operators.h"
#include "region/storage-view.h"

namespace
{

class nest_writer
{
public:
  nest_writer (tree call, tree function, reduction_op op, bool has_mask)
      : call (call), function (function), op (op), has_mask (has_mask)
  {
  }
  tree write ();

private:
  enum
  {
    RESULT,
    SOURCE,
    DIMENSION,
    MASK
  };

  tree hold (tree type, tree value, std::vector<tree> *code);
  tree argument (int which);
  tree bound (int which, tree dimension, const char *name);
  tree extent (tree dimension);
  tree source_dimension (int result_dimension);
  tree element (int which, tree along);
  tree loop (tree index, tree count, tree body);
  tree allocate_result ();
  tree reduce ();

  tree call, function, scope = new_scope ();
  reduction_op op;
  bool has_mask;
  tree reduced = NULL_TREE;  /* The dimension, from 0.  */
  std::vector<tree> indices; /* Of the result.  */
};

}

static tree
compare (tree_code code, tree left, tree right)
{
  return build2 (code, boolean_type_node, left, right);
}

static tree
choose (tree test, tree yes, tree no)
{
  return build3 (COND_EXPR, no ? TREE_TYPE (no) : void_type_node, test, yes,
                 no);
}

tree
nest_writer::hold (tree type, tree value, std::vector<tree> *code)
{
  tree variable = add_temporary (type, "part", function, scope);
  code->push_back (assign (variable, value));
  return variable;
}

tree
nest_writer::argument (int which)
{
  return build_fold_indirect_ref (unshare_expr (CALL_EXPR_ARG (call, which)));
}

tree
nest_writer::bound (int which, tree dimension, const char *name)
{
  tree all = member (argument (which), "dim");
  return member (build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (all)), all, dimension,
                         NULL_TREE, NULL_TREE),
                 name);
}

tree
nest_writer::extent (tree dimension)
{
  tree steps = index_op (MINUS_EXPR, bound (SOURCE, dimension, "ubound"),
                         bound (SOURCE, dimension, "lbound"));
  return index_op (MAX_EXPR, index_op (PLUS_EXPR, steps, ssize_int (1)),
                   ssize_int (0));
}

tree
nest_writer::source_dimension (int result_dimension)
{
  tree own = ssize_int (result_dimension);
  return index_op (PLUS_EXPR, own, compare (GE_EXPR, own, reduced));
}

/* The element at INDICES and, except in the result, ALONG the dimension.  */
tree
nest_writer::element (int which, tree along)
{
  tree offset
      = along ? index_op (MULT_EXPR, along, bound (which, reduced, "stride"))
              : ssize_int (0);
  for (int place = 0; place < (int)indices.size (); place++)
    offset = index_op (
        PLUS_EXPR, offset,
        index_op (MULT_EXPR, indices[place],
                  bound (which,
                         along ? source_dimension (place) : ssize_int (place),
                         "stride")));
  tree type = descriptor_element_type (argument (which));
  tree data = fold_convert (build_pointer_type (type),
                            member (argument (which), "data"));
  return build_simple_mem_ref (fold_build_pointer_plus (
      data, index_op (MULT_EXPR, offset, type_bytes (type))));
}

tree
nest_writer::loop (tree index, tree count, tree body)
{
  std::vector<tree> code = { assign (index, integer_zero_node) };
  count = hold (ssizetype, count, &code);
  tree outer
      = std::exchange (current_function_decl, function); /* For labels.  */
  code.push_back (counted_loop (index, count, body, EXPR_LOCATION (call)));
  current_function_decl = outer;
  return list_of (code);
}

/* The library allocates a result that has no data yet.  */
tree
nest_writer::allocate_result ()
{
  std::vector<tree> code;
  tree size = ssize_int (1), data = member (argument (RESULT), "data");
  for (int place = 0; place < (int)indices.size (); place++)
    {
      tree count = hold (ssizetype, extent (source_dimension (place)), &code);
      code.push_back (
          assign (bound (RESULT, ssize_int (place), "stride"), size));
      code.push_back (assign (bound (RESULT, ssize_int (place), "lbound"),
                              integer_zero_node));
      code.push_back (assign (bound (RESULT, ssize_int (place), "ubound"),
                              index_op (MINUS_EXPR, count, ssize_int (1))));
      size = hold (ssizetype, index_op (MULT_EXPR, size, count), &code);
    }
  tree bytes
      = index_op (MULT_EXPR, index_op (MAX_EXPR, size, ssize_int (1)),
                  type_bytes (descriptor_element_type (argument (RESULT))));
  code.push_back (
      assign (member (argument (RESULT), "offset"), integer_zero_node));
  code.push_back (
      assign (data, build_call_expr (builtin_decl_explicit (BUILT_IN_MALLOC), 1,
                                     fold_convert (size_type_node, bytes))));
  return choose (invert_truthvalue (is_set (unshare_expr (data))),
                 list_of (code), NULL_TREE);
}

/* Compute one element of the result.  */
tree
nest_writer::reduce ()
{
  tree type = descriptor_element_type (argument (RESULT));
  tree along = add_temporary (ssizetype, "along", function, scope);
  std::vector<tree> code, step;
  tree total = hold (type, reduction_identity (op, type), &code);
  tree value = hold (type, element (SOURCE, along), &step);
  tree result = total;
  if (SCALAR_FLOAT_TYPE_P (type))
    {
      /* No element gives the largest number, and no number a NaN.  */
      tree is_filled = hold (boolean_type_node, boolean_false_node, &code);
      tree has_number = hold (boolean_type_node, boolean_false_node, &code);
      step.push_back (assign (is_filled, boolean_true_node));
      step.push_back (
          assign (has_number,
                  reduction_combine (REDUCE_OR, has_number,
                                     compare (ORDERED_EXPR, value, value))));
      step.push_back (
          choose (compare (op == REDUCE_MAX ? GT_EXPR : LT_EXPR, value, total),
                  assign (total, value), NULL_TREE));
      REAL_VALUE_TYPE largest, nan;
      real_maxval (&largest, op == REDUCE_MAX, TYPE_MODE (type));
      real_nan (&nan, "", 1, TYPE_MODE (type));
      result = choose (has_number, total,
                       choose (is_filled, build_real (type, nan),
                               build_real (type, largest)));
    }
  else
    step.push_back (assign (total, reduction_combine (op, total, value)));
  tree body
      = has_mask
            ? choose (fold_convert (boolean_type_node, element (MASK, along)),
                      list_of (step), NULL_TREE)
            : list_of (step);
  code.push_back (loop (along, extent (reduced), body));
  code.push_back (assign (element (RESULT, NULL_TREE), result));
  return list_of (code);
}

tree
nest_writer::write ()
{
  std::vector<tree> code;
  reduced = hold (ssizetype,
                  index_op (MINUS_EXPR, argument (DIMENSION), ssize_int (1)),
                  &code);
  while (indices.size () + 1 < descriptor_rank (TREE_TYPE (argument (SOURCE))))
    indices.push_back (add_temporary (ssizetype, "index", function, scope));
  code.push_back (allocate_result ());
  tree nest = reduce ();
  for (int place = 0; place < (int)indices.size (); place++)
    nest = loop (indices[place], extent (source_dimension (place)), nest);
  code.push_back (nest);
  BIND_EXPR_BODY (scope) = list_of (code);
  for_each_tree (&BIND_EXPR_BODY (scope), [this] (tree *slot) {
    if (TREE_CODE (*slot) == MODIFY_EXPR)
      SET_EXPR_LOCATION (*slot, EXPR_LOCATION (call));
    return EXPR_P (*slot) || TREE_CODE (*slot) == STATEMENT_LIST;
  });
  return scope;
}

/* Whether CALL's arguments are plain addresses, of descriptors but for one.  */
static bool
has_plain_arguments (tree call)
{
  for (int index = 0; index < call_expr_nargs (call); index++)
    {
      tree address = CALL_EXPR_ARG (call, index), type = TREE_TYPE (address);
      if (TREE_SIDE_EFFECTS (address) || !POINTER_TYPE_P (type)
          || !(index == 2 ? INTEGRAL_TYPE_P (TREE_TYPE (type))
                          : is_descriptor (TREE_TYPE (type))
                                && descriptor_rank (TREE_TYPE (type))))
        return false;
    }
  return true;
}

tree
fortran_expand_dimension (tree call, tree function)
{
  static const struct
  {
    const char *prefix;
    reduction_op op;
    bool has_mask;
  } intrinsics[] = { { "_gfortran_maxval_", REDUCE_MAX, false },
                     { "_gfortran_mmaxval_", REDUCE_MAX, true },
                     { "_gfortran_minval_", REDUCE_MIN, false },
                     { "_gfortran_mminval_", REDUCE_MIN, true },
                     { "_gfortran_count_", REDUCE_ADD, false },
                     { "_gfortran_any_", REDUCE_OR, false },
                     { "_gfortran_all_", REDUCE_AND, false } };
  tree callee = get_callee_fndecl (call);
  for (const auto &each : intrinsics)
    if (callee && startswith (name_of (callee), each.prefix)
        && call_expr_nargs (call) == 3 + each.has_mask
        && has_plain_arguments (call))
      return nest_writer (call, function, each.op, each.has_mask).write ();
  return call;
}
