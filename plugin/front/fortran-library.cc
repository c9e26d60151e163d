/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write out the array intrinsics that gfortran leaves to its library.

   In: a call, which one thread would run.  Out: nests with the same result.  */

#include "front/fortran-nests.h"
#include "gcc/descriptor.h"
#include "ir/operators.h"
#include "construct/storage-view.h"

enum
{
  RESULT,
  SOURCE
};

/* The source's indices, given those of a nest that runs over a part of it.  */
typedef std::function<tuple (const tuple &)> placement;

/* The dimension that the argument WHICH names, from 0.  */
static tree
dimension_at (nest_writer &out, int which)
{
  return out.hold (ssizetype,
                   index_op (MINUS_EXPR, out.optional (which, ssize_int (1)),
                             ssize_int (1)));
}

static tree
is_at (tree dimension, tree_code code, size_t place)
{
  return compare (code, dimension, ssize_int (place));
}

static tree
item_at (nest_writer &out, const tuple &items, tree dimension)
{
  tree item = items[0];
  for (size_t place = 1; place < items.size (); place++)
    item = select (is_at (dimension, EQ_EXPR, place), items[place], item);
  return out.hold (ssizetype, item);
}

static tuple
without (nest_writer &out, const tuple &items, tree dimension)
{
  tuple rest;
  for (size_t place = 0; place + 1 < items.size (); place++)
    rest.push_back (
        out.hold (ssizetype, select (is_at (dimension, GT_EXPR, place),
                                     items[place], items[place + 1])));
  return rest;
}

static tuple
with (nest_writer &out, const tuple &items, tree dimension, tree added)
{
  tuple all;
  for (size_t place = 0; place <= items.size (); place++)
    {
      tree item = added;
      if (place < items.size ())
        item = select (is_at (dimension, GT_EXPR, place), items[place], item);
      if (place > 0)
        item = select (is_at (dimension, LT_EXPR, place), items[place - 1],
                       item);
      all.push_back (out.hold (ssizetype, item));
    }
  return all;
}

/* The number of the element at INDICES, in array element order; and back.  */
static tree
number_of (const tuple &indices, const tuple &counts)
{
  tree number = ssize_int (0);
  for (size_t place = indices.size (); place--;)
    number = index_op (PLUS_EXPR, index_op (MULT_EXPR, number, counts[place]),
                       indices[place]);
  return number;
}

static tuple
indices_of (nest_writer &out, tree number, const tuple &counts)
{
  tuple indices;
  for (size_t place = 0; place + 1 < counts.size (); place++)
    {
      tree count = index_op (MAX_EXPR, counts[place], ssize_int (1));
      indices.push_back (
          out.hold (ssizetype, index_op (TRUNC_MOD_EXPR, number, count)));
      number = out.hold (ssizetype, index_op (TRUNC_DIV_EXPR, number, count));
    }
  indices.push_back (number);
  return indices;
}

/* Run BODY with the number and the value of each element that MASK selects.  */
static void
for_each_selected (nest_writer &out, int mask, const tuple &counts,
                   const placement &place, tree type,
                   const std::function<void (tree, tree)> &body)
{
  out.nest (counts, [&] (const tuple &indices) {
    tuple at = place (indices);
    out.when (out.is_selected (mask, at), [&] {
      body (number_of (indices, counts),
            out.hold (type, out.element (SOURCE, at)));
    });
  });
}

static tree
beats (reduction_op op, tree value, tree best)
{
  return compare (op == REDUCE_MAX ? GT_EXPR : LT_EXPR, value, best);
}

static tree
reduce (nest_writer &out, reduction_op op, int mask, const tuple &counts,
        const placement &place)
{
  tree type = out.element_type (RESULT);
  tree total = out.hold (type, reduction_identity (op, type));
  if (!SCALAR_FLOAT_TYPE_P (type))
    {
      for_each_selected (
          out, mask, counts, place, type, [&] (tree, tree value) {
            out.set (total, reduction_combine (op, total, value));
          });
      return total;
    }
  /* No element gives the largest number, and no number a NaN.  */
  tree is_filled = out.hold (boolean_type_node, boolean_false_node);
  tree has_number = out.hold (boolean_type_node, boolean_false_node);
  for_each_selected (out, mask, counts, place, type, [&] (tree, tree value) {
    out.set (is_filled, boolean_true_node);
    out.set (has_number,
             reduction_combine (REDUCE_OR, has_number,
                                compare (ORDERED_EXPR, value, value)));
    out.when (beats (op, value, total), [&] { out.set (total, value); });
  });
  REAL_VALUE_TYPE largest, nan;
  real_maxval (&largest, op == REDUCE_MAX, TYPE_MODE (type));
  real_nan (&nan, "", 1, TYPE_MODE (type));
  return select (
      has_number, total,
      select (is_filled, build_real (type, nan), build_real (type, largest)));
}

static tuple
in_place (const tuple &indices)
{
  return indices;
}

/* The number of the first element that equals findloc's value, or under "back"
   of the last; else -1.  */
static tree
find (nest_writer &out, int mask, const tuple &counts, const placement &place)
{
  tree type = out.element_type (SOURCE), none = TYPE_MAX_VALUE (ssizetype);
  tree wanted = out.hold (type, out.value (SOURCE + 1));
  tree is_back = out.hold (boolean_type_node, out.value (out.last_argument ()));
  auto signed_by_direction = [&] (tree number) {
    return select (is_back, fold_build1 (NEGATE_EXPR, ssizetype, number),
                   number);
  };
  tree first = out.hold (ssizetype, none);
  for_each_selected (
      out, mask, counts, place, type, [&] (tree number, tree value) {
        out.set (first, index_op (MIN_EXPR, first,
                                  select (compare (EQ_EXPR, value, wanted),
                                          signed_by_direction (number), none)));
      });
  return out.hold (ssizetype,
                   select (compare (EQ_EXPR, first, none), ssize_int (-1),
                           signed_by_direction (first)));
}

/* The number of the first best element, or -1 if none is selected.  With no OP,
   that of the one that findloc wants.  */
static tree
locate (nest_writer &out, reduction_op op, int mask, const tuple &counts,
        const placement &place)
{
  if (!op)
    return find (out, mask, counts, place);
  tree type = out.element_type (SOURCE);
  tree best = out.hold (type, reduction_identity (op, type));
  tree found = out.hold (ssizetype, ssize_int (-1));
  for_each_selected (out, mask, counts, place, type,
                     [&] (tree number, tree value) {
                       out.when (beats (op, value, best), [&] {
                         out.set (best, value);
                         out.set (found, number);
                       });
                     });

  /* All are the worst that there is, or else NaN, which comes after that.  */
  out.when (compare (LT_EXPR, found, ssize_int (0)), [&] {
    tree none = TYPE_MAX_VALUE (ssizetype),
         nan = ssize_int (HOST_WIDE_INT_1 << 61);
    tree first = out.hold (ssizetype, none);
    for_each_selected (
        out, mask, counts, place, type, [&] (tree number, tree value) {
          tree rank
              = select (compare (EQ_EXPR, value, value), ssize_int (0), nan);
          out.set (first, index_op (MIN_EXPR, first,
                                    index_op (PLUS_EXPR, rank, number)));
        });
    out.set (found, select (compare (EQ_EXPR, first, none), ssize_int (-1),
                            index_op (TRUNC_MOD_EXPR, first, nan)));
  });
  return found;
}

/* Fill the result with what each LINE along the dimension gives.  */
static void
fill_from_lines (
    nest_writer &out, int dimension_place,
    const std::function<tree (const tuple &, const placement &)> &line)
{
  tree dimension = dimension_at (out, dimension_place);
  tuple counts = out.extents (SOURCE);
  tuple length = { item_at (out, counts, dimension) };
  out.fill (without (out, counts, dimension), [&] (const tuple &indices) {
    return line (length, [&] (const tuple &along) {
      return with (out, indices, dimension, along[0]);
    });
  });
}

static void
write_reduction (nest_writer &out, reduction_op op, int mask)
{
  fill_from_lines (out, 2, [&] (const tuple &length, const placement &place) {
    return reduce (out, op, mask, length, place);
  });
}

static void
write_locations (nest_writer &out, reduction_op op, int mask)
{
  fill_from_lines (
      out, op ? 2 : 3, [&] (const tuple &length, const placement &place) {
        return index_op (PLUS_EXPR, locate (out, op, mask, length, place),
                         ssize_int (1));
      });
}

static void
write_location (nest_writer &out, reduction_op op, int mask)
{
  tuple counts = out.extents (SOURCE);
  out.allocate_result ({ ssize_int (counts.size ()) });
  tree found = locate (out, op, mask, counts, in_place);
  tuple indices = indices_of (out, found, counts);

  for (size_t place = 0; place < counts.size (); place++)
    out.set (out.element (RESULT, { ssize_int (place) }),
             select (compare (LT_EXPR, found, ssize_int (0)), ssize_int (0),
                     index_op (PLUS_EXPR, indices[place], ssize_int (1))));
}

static void
write_product (nest_writer &out, reduction_op op, int)
{
  tuple left = out.extents (SOURCE), right = out.extents (SOURCE + 1);
  tuple counts (left.begin (), left.end () - 1);
  counts.insert (counts.end (), right.begin () + 1, right.end ());
  tree type = out.element_type (RESULT);
  out.fill (counts, [&] (const tuple &at) {
    tree total = out.hold (type, build_zero_cst (type));
    out.nest ({ right[0] }, [&] (const tuple &inner) {
      tuple row = inner, column = inner;
      if (left.size () > 1)
        row.insert (row.begin (), at.front ());
      if (right.size () > 1)
        column.push_back (at.back ());
      tree term = reduction_combine (
          TREE_CODE (type) == BOOLEAN_TYPE ? REDUCE_AND : REDUCE_MULTIPLY,
          fold_convert (type, out.element (SOURCE, row)),
          out.element (SOURCE + 1, column));
      out.set (total, reduction_combine (op, total, term));
    });
    return total;
  });
}

static void
write_spread (nest_writer &out, reduction_op, int)
{
  tree dimension = dimension_at (out, 2);
  tree copies = index_op (MAX_EXPR, out.argument (3), ssize_int (0));
  out.fill (
      with (out, out.extents (SOURCE), dimension, out.hold (ssizetype, copies)),
      [&] (const tuple &at) {
        return out.element (SOURCE, without (out, at, dimension));
      });
}

static void
write_shift (nest_writer &out, int dimension_place, bool is_circular)
{
  tree dimension = dimension_at (out, dimension_place);
  tuple counts = out.extents (SOURCE);
  tree length = item_at (out, counts, dimension);
  tree shift = out.optional (2, ssize_int (1)), edge = NULL_TREE;
  if (is_circular)
    out.set (shift, index_op (FLOOR_MOD_EXPR, shift,
                              index_op (MAX_EXPR, length, ssize_int (1))));
  else
    edge = out.optional (3, build_zero_cst (out.element_type (SOURCE)));
  out.fill (counts, [&] (const tuple &at) {
    tree from = out.hold (
        ssizetype, index_op (PLUS_EXPR, item_at (out, at, dimension), shift));
    tree is_short = compare (LT_EXPR, from, length);
    if (is_circular)
      out.set (from,
               select (is_short, from, index_op (MINUS_EXPR, from, length)));
    tree value = out.element (
        SOURCE, with (out, without (out, at, dimension), dimension, from));
    return is_circular
               ? value
               : select (fold_build2 (TRUTH_AND_EXPR, boolean_type_node,
                                      is_short,
                                      compare (GE_EXPR, from, ssize_int (0))),
                         value, edge);
  });
}

static void
write_cshift (nest_writer &out, reduction_op, int)
{
  write_shift (out, 3, true);
}

static void
write_eoshift (nest_writer &out, reduction_op, int)
{
  write_shift (out, 4, false);
}

static void
write_reshape (nest_writer &out, reduction_op, int)
{
  tuple old_counts = out.extents (SOURCE), counts;
  while (counts.size () < descriptor_rank (TREE_TYPE (out.argument (RESULT))))
    counts.push_back (out.hold (
        ssizetype,
        index_op (MAX_EXPR, out.element (2, { ssize_int (counts.size ()) }),
                  ssize_int (0))));
  out.fill (counts, [&] (const tuple &at) {
    tree number = out.hold (ssizetype, number_of (at, counts));
    return out.element (SOURCE, indices_of (out, number, old_counts));
  });
}

static void
write_pack (nest_writer &out, reduction_op, int mask)
{
  const int padding = 3;
  tuple counts = out.extents (SOURCE);
  tree type = out.element_type (SOURCE);
  auto count_selected = [&] (bool stores) {
    tree kept = out.hold (ssizetype, ssize_int (0));
    for_each_selected (
        out, mask, counts, in_place, type, [&] (tree, tree value) {
          if (stores)
            out.set (out.element (RESULT, { kept }), value);
          out.set (kept, index_op (PLUS_EXPR, kept, ssize_int (1)));
        });
    return kept;
  };
  bool is_padded = !integer_zerop (out.value (padding));
  tuple length
      = is_padded ? out.extents (padding) : tuple{ count_selected (false) };
  out.allocate_result (length);
  if (is_padded)
    out.nest (length, [&] (const tuple &at) {
      out.set (out.element (RESULT, at), out.element (padding, at));
    });
  count_selected (true);
}

static void
write_unpack (nest_writer &out, reduction_op, int mask)
{
  const int field = 3;
  tree taken = out.hold (ssizetype, ssize_int (0));
  out.fill (out.extents (mask), [&] (const tuple &at) {
    tree value = out.hold (out.element_type (SOURCE),
                           is_descriptor (TREE_TYPE (out.argument (field)))
                               ? out.element (field, at)
                               : out.argument (field));
    out.when (out.is_selected (mask, at), [&] {
      out.set (value, out.element (SOURCE, { taken }));
      out.set (taken, index_op (PLUS_EXPR, taken, ssize_int (1)));
    });
    return value;
  });
}

/* Whether ARGUMENT is an 'a'rray of numbers or logicals, a 'm'ask, a 's'calar
   that may be absent, a '0', or '.' for anything.  */
static bool
is_of_kind (tree argument, char kind)
{
  tree type = TREE_TYPE (argument);
  if (TREE_SIDE_EFFECTS (argument))
    return false;
  if (kind == '.' || integer_zerop (argument))
    return kind != 'a';
  if (kind == '0' || !POINTER_TYPE_P (type))
    return false;
  type = TREE_TYPE (type);
  if (kind != 's')
    type = is_descriptor (type) && descriptor_rank (type)
               ? descriptor_element_type (build_fold_indirect_ref (argument))
               : void_type_node;
  return (INTEGRAL_TYPE_P (type) || FLOAT_TYPE_P (type))
         && !(TREE_CODE (type) == INTEGER_TYPE && TYPE_STRING_FLAG (type));
}

tree
fortran_expand_call (tree call, tree function, tree allocatable,
                     bool has_result)
{
  static const struct
  {
    const char *name, *arguments;
    void (*write) (nest_writer &, reduction_op, int mask);
    reduction_op op;
  } intrinsics[] = { { "maxval_", "aas", write_reduction, REDUCE_MAX },
                     { "mmaxval_", "aasm", write_reduction, REDUCE_MAX },
                     { "minval_", "aas", write_reduction, REDUCE_MIN },
                     { "mminval_", "aasm", write_reduction, REDUCE_MIN },
                     { "count_", "aas", write_reduction, REDUCE_ADD },
                     { "any_", "aas", write_reduction, REDUCE_OR },
                     { "all_", "aas", write_reduction, REDUCE_AND },
                     { "maxloc0_", "aa0", write_location, REDUCE_MAX },
                     { "mmaxloc0_", "aam0", write_location, REDUCE_MAX },
                     { "minloc0_", "aa0", write_location, REDUCE_MIN },
                     { "mminloc0_", "aam0", write_location, REDUCE_MIN },
                     { "maxloc1_", "aas0", write_locations, REDUCE_MAX },
                     { "mmaxloc1_", "aasm0", write_locations, REDUCE_MAX },
                     { "minloc1_", "aas0", write_locations, REDUCE_MIN },
                     { "mminloc1_", "aasm0", write_locations, REDUCE_MIN },
                     { "findloc0_", "aa..", write_location, REDUCE_NONE },
                     { "mfindloc0_", "aa.m.", write_location, REDUCE_NONE },
                     { "findloc1_", "aa.s.", write_locations, REDUCE_NONE },
                     { "mfindloc1_", "aa.sm.", write_locations, REDUCE_NONE },
                     { "pack", "aam0", write_pack, REDUCE_NONE },
                     { "pack", "aama", write_pack, REDUCE_NONE },
                     { "unpack0", "aams", write_unpack, REDUCE_NONE },
                     { "unpack1", "aama", write_unpack, REDUCE_NONE },
                     { "matmul_l", "aaa", write_product, REDUCE_OR },
                     { "matmul_", "aaa...", write_product, REDUCE_ADD },
                     { "spread", "aass", write_spread, REDUCE_NONE },
                     { "cshift0_", "aass", write_cshift, REDUCE_NONE },
                     { "eoshift0_", "aasss", write_eoshift, REDUCE_NONE },
                     { "reshape", "aaa00", write_reshape, REDUCE_NONE } };
  tree callee = get_callee_fndecl (call);
  for (const auto &each : intrinsics)
    {
      bool holds
          = callee && call_expr_nargs (call) == (int)strlen (each.arguments)
            && startswith (name_of (callee),
                           ("_gfortran_" + std::string (each.name)).c_str ());
      for (int place = 0; holds && each.arguments[place]; place++)
        holds = is_of_kind (CALL_EXPR_ARG (call, place), each.arguments[place]);
      if (!holds)
        continue;
      const char *mask = strchr (each.arguments, 'm');
      nest_writer out (call, function, allocatable);
      out.has_result = has_result;
      each.write (out, each.op, mask ? (int)(mask - each.arguments) : 0);
      return out.finish ();
    }
  return call;
}

void
fortran_drop_inlined_product (tree bind)
{
  bool has_indices = false;
  for (tree each = BIND_EXPR_VARS (bind); each; each = DECL_CHAIN (each))
    has_indices |= startswith (name_of (each), "__var_")
                   && strcmp (strrchr (name_of (each), '_'), "_do") == 0;
  if (has_indices)
    for_each_tree (&BIND_EXPR_BODY (bind), [] (tree *slot) {
      if (TREE_CODE (*slot) != COND_EXPR)
        return TREE_CODE (*slot) == BIND_EXPR
               || TREE_CODE (*slot) == STATEMENT_LIST;
      tree otherwise = COND_EXPR_ELSE (*slot);
      for_each_tree (&otherwise, [&] (tree *part) {
        if (TREE_CODE (*part) == FUNCTION_DECL
            && startswith (name_of (*part), "_gfortran_matmul_"))
          *slot = otherwise;
        return !TYPE_P (*part);
      });
      return false;
    });
}
