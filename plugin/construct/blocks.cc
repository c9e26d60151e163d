/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whole-array copies and fills, as loops that can run in parallel.  gfortran
   makes memcpy, memset and aggregate assignments of much array syntax.  */

#include "construct/blocks.h"

/* Below this a copy is a few moves, and a loop would only hide them.  */
static const unsigned SMALL_BYTES = 64;

/* The arithmetic type of the elements at POINTER, or null.  */
static tree
element_at (tree pointer)
{
  for (;; pointer = TREE_OPERAND (pointer, 0))
    {
      if (!POINTER_TYPE_P (TREE_TYPE (pointer)))
        return NULL_TREE;
      tree type = strip_array_types (TREE_TYPE (TREE_TYPE (pointer)));
      if (INTEGRAL_TYPE_P (type) || FLOAT_TYPE_P (type))
        return TYPE_MAIN_VARIANT (type);
      if (!CONVERT_EXPR_P (pointer) && TREE_CODE (pointer) != SAVE_EXPR)
        return NULL_TREE;
    }
}

static tree
hold (tree value, tree *variables, tree *code)
{
  tree var = create_tmp_var_raw (TREE_TYPE (value));
  DECL_CHAIN (var) = *variables;
  append_to_statement_list (build2 (MODIFY_EXPR, void_type_node, var, value),
                            code);
  return *variables = var;
}

static tree
element (tree type, tree base, tree index)
{
  tree offset
      = fold_build2 (MULT_EXPR, sizetype, fold_convert (sizetype, index),
                     TYPE_SIZE_UNIT (type));
  return build2 (MEM_REF, type, fold_build_pointer_plus (base, offset),
                 build_int_cst (build_pointer_type (type), 0));
}

tree
counted_loop (tree index, tree count, tree work, location_t location)
{
  tree done = create_artificial_label (location), type = TREE_TYPE (index);
  tree body = NULL_TREE, code = NULL_TREE;
  append_to_statement_list (
      build3_loc (
          location, COND_EXPR, void_type_node,
          build2_loc (location, GE_EXPR, boolean_type_node, index, count),
          build1 (GOTO_EXPR, void_type_node, done), NULL_TREE),
      &body);
  append_to_statement_list (work, &body);
  append_to_statement_list (
      build2 (MODIFY_EXPR, void_type_node, index,
              build2 (PLUS_EXPR, type, index, build_one_cst (type))),
      &body);
  append_to_statement_list (build1 (LOOP_EXPR, void_type_node, body), &code);
  append_to_statement_list (build1 (LABEL_EXPR, void_type_node, done), &code);
  return code;
}

/* A loop that copies BYTES from SOURCE, or else zeros, to TARGET; or null.  */
static tree
copy_loop (tree target, tree source, tree bytes, location_t location)
{
  tree type = element_at (target), word = long_integer_type_node;
  if (!type || (source && element_at (source) != type)
      || (tree_fits_uhwi_p (bytes) && tree_to_uhwi (bytes) <= SMALL_BYTES))
    return NULL_TREE;
  /* C may copy part of an element.  */
  bytes = fold_convert (sizetype, bytes);
  if (!lang_GNU_Fortran ()
      && !multiple_of_p (sizetype, bytes, TYPE_SIZE_UNIT (type)))
    return NULL_TREE;

  tree variables = NULL_TREE, code = NULL_TREE;
  target = hold (target, &variables, &code);
  source = source ? hold (source, &variables, &code) : NULL_TREE;
  tree count
      = hold (fold_build2 (TRUNC_DIV_EXPR, word, fold_convert (word, bytes),
                           fold_convert (word, TYPE_SIZE_UNIT (type))),
              &variables, &code);
  tree index = hold (build_zero_cst (word), &variables, &code);
  tree copy = build2_loc (
      location, MODIFY_EXPR, void_type_node, element (type, target, index),
      source ? element (type, source, index) : build_zero_cst (type));
  append_to_statement_list (counted_loop (index, count, copy, location), &code);
  tree bind = build3 (BIND_EXPR, void_type_node, variables, code, NULL_TREE);
  TREE_SIDE_EFFECTS (bind) = 1;
  return bind;
}

static tree
loop_for_call (tree call, location_t location)
{
  tree callee = get_callee_fndecl (call);
  if (!callee || call_expr_nargs (call) != 3)
    return NULL_TREE;
  tree target = CALL_EXPR_ARG (call, 0), source = CALL_EXPR_ARG (call, 1);
  if (fndecl_built_in_p (callee, BUILT_IN_MEMCPY))
    return copy_loop (target, source, CALL_EXPR_ARG (call, 2), location);
  if (fndecl_built_in_p (callee, BUILT_IN_MEMSET) && integer_zerop (source))
    return copy_loop (target, NULL_TREE, CALL_EXPR_ARG (call, 2), location);
  return NULL_TREE;
}

static tree
address_of (tree lvalue)
{
  mark_addressable (lvalue);
  return build_fold_addr_expr (lvalue);
}

static tree
loop_for_assignment (tree stmt, location_t location)
{
  tree target = TREE_OPERAND (stmt, 0), source = TREE_OPERAND (stmt, 1);
  tree bytes = TYPE_SIZE_UNIT (TREE_TYPE (target));
  if (TREE_CODE (TREE_TYPE (target)) != ARRAY_TYPE || !bytes
      || TREE_CLOBBER_P (source))
    return NULL_TREE;
  if (TREE_CODE (source) == CONSTRUCTOR && !CONSTRUCTOR_NELTS (source))
    return copy_loop (address_of (target), NULL_TREE, bytes, location);
  if (DECL_P (source) || REFERENCE_CLASS_P (source))
    return copy_loop (address_of (target), address_of (source), bytes,
                      location);
  return NULL_TREE;
}

/* Replace *STMT, whose value is not used.  */
static void
expand_statement (tree *stmt)
{
  location_t location = EXPR_LOC_OR_LOC (*stmt, input_location);
  tree inner = *stmt, loop = NULL_TREE;
  while (CONVERT_EXPR_P (inner) || TREE_CODE (inner) == CLEANUP_POINT_EXPR)
    inner = TREE_OPERAND (inner, 0);
  if (TREE_CODE (inner) == CALL_EXPR)
    loop = loop_for_call (inner, location);
  else if (TREE_CODE (inner) == MODIFY_EXPR)
    loop = loop_for_assignment (inner, location);
  if (loop)
    *stmt = loop;
}

static tree
visit (tree *node, int *, void *)
{
  if (TREE_CODE (*node) == STATEMENT_LIST)
    for (auto at = tsi_start (*node); !tsi_end_p (at); tsi_next (&at))
      expand_statement (tsi_stmt_ptr (at));
  else if (TREE_CODE (*node) == BIND_EXPR && VOID_TYPE_P (TREE_TYPE (*node))
           && BIND_EXPR_BODY (*node))
    expand_statement (&BIND_EXPR_BODY (*node));
  return NULL_TREE;
}

void
expand_blocks (tree *code)
{
  if (*code)
    expand_statement (code);
  walk_tree_without_duplicates (code, visit, NULL);
}
