/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Compute the region's expressions in another function.  */

#include "codegen/evaluator.h"
#include "analysis/expr.h"
#include "common/abi-spans.h"
#include "gcc/words.h"

/* Values are computed ahead of the tests that protect them.  */
static tree
safe_divisor (tree divisor)
{
  return CONSTANT_CLASS_P (divisor) && !integer_zerop (divisor)
             ? divisor
             : choose (fold_build2 (EQ_EXPR, boolean_type_node, divisor,
                                    build_zero_cst (TREE_TYPE (divisor))),
                       build_one_cst (TREE_TYPE (divisor)), divisor);
}

/* EXPRESSION's operands are values here already.  */
tree
evaluator::operation (tree expression)
{
  if (is_integer_division (TREE_CODE (expression)))
    TREE_OPERAND (expression, 1) = safe_divisor (TREE_OPERAND (expression, 1));
  return emit_value (expression);
}

/* NAME is part of an address that is the same in all iterations, though NAME
   cannot be computed ahead.  Either it cancels out, or all its values are one;
   so any of them will do.  */
static tree
stand_in (region_model &model, tree name)
{
  gphi *merge = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name));
  if (int loop = merge ? model.headed_by (gimple_bb (merge)) : 0)
    return PHI_ARG_DEF_FROM_EDGE (merge,
                                  loop_preheader_edge (model.loops[loop].gcc));
  for (unsigned index = 0; merge && index < gimple_phi_num_args (merge);
       index++)
    {
      tree each = gimple_phi_arg_def (merge, index);
      if (POINTER_TYPE_P (TREE_TYPE (name))
          && model.base_of_pointer (each) == model.base_of_pointer (name)
          && !(TREE_CODE (each) == SSA_NAME
               && is_gimple_call (SSA_NAME_DEF_STMT (each))))
        return each;
    }
  return build_zero_cst (TREE_TYPE (name));
}

tree
evaluator::value (tree expression)
{
  if (CONSTANT_CLASS_P (expression))
    return POINTER_TYPE_P (TREE_TYPE (expression))
               ? fold_convert (plain_type (TREE_TYPE (expression)), expression)
               : expression;
  if (TREE_CODE (expression) == ADDR_EXPR)
    return TREE_CODE (TREE_OPERAND (expression, 0)) == FUNCTION_DECL
               ? build_fold_addr_expr (TREE_OPERAND (expression, 0))
               : emit_value (address_of (TREE_OPERAND (expression, 0)));
  if (TREE_CODE (expression) == SSA_NAME)
    {
      if (!hoisting || !model.defined_in (expression, hoisting)
          || model.varying_depth (expression) == INVARIANT)
        return name_value (expression);
      if (tree pure = model.definition (expression))
        return value (pure);
      gimple *source = SSA_NAME_DEF_STMT (expression);
      if (gimple_assign_load_p (source))
        return load (gimple_assign_rhs1 (source));
      return value (stand_in (model, expression));
    }
  if (REFERENCE_CLASS_P (expression) || DECL_P (expression))
    return load (expression);

  tree copy = copy_node (expression);
  TREE_TYPE (copy) = plain_type (TREE_TYPE (copy));
  for (int index = 0; index < TREE_OPERAND_LENGTH (copy); index++)
    TREE_OPERAND (copy, index) = value (TREE_OPERAND (copy, index));
  return operation (copy);
}

tree
evaluator::address_of (tree ref)
{
  tree offset, pointer = split_address (ref, &offset);
  int base = model.base_of_ref (ref);
  bool is_base
      = TREE_CODE (pointer) == ADDR_EXPR
        || (model.is_base_node (pointer) && model.bases[base].is_hosts ());
  tree object = is_base ? base_address (base) : value (pointer);
  return offset_by (object, value (offset));
}

tree
evaluator::test_spans (const expr *all, std::map<const expr *, tree> &done)
{
  std::vector<const expr *> spans, pending = { all };
  while (!pending.empty ())
    {
      const expr *next = pending.back ();
      pending.pop_back ();
      if (next->kind == EXPR_SPAN)
        spans.push_back (next);
      else
        pending.insert (pending.end (), next->operands, next->operands + 2);
    }
  /* Each word is stored at once, so that few values are alive together.  */
  const size_t words = sizeof (accplug_span) / sizeof (int64_t);
  tree array = word_array (std::vector<tree> (spans.size () * words));
  for (size_t place = 0; place < spans.size () * words; place++)
    {
      const expr *span = spans[place / words];
      emit_assign (word_at (array, place),
                   place % words < 3
                       ? translate (span->operands[place % words], done)
                       : num (span->value));
    }
  return emit_value (num (emit_runtime_call (
      "accplug_spans_are_apart",
      { num ((HOST_WIDE_INT)spans.size ()), address_of_variable (array) },
      uint64_type_node)));
}

num
evaluator::translate (const expr *expression,
                      std::map<const expr *, tree> &done)
{
  if (expression->kind == EXPR_CONSTANT)
    return (HOST_WIDE_INT)expression->value;
  if (expression->kind == EXPR_COUNTER)
    return counter ((int)expression->value);
  if (done.count (expression))
    return done[expression];
  if (expression->kind == EXPR_APART)
    return done[expression] = test_spans (expression->operands[0], done);
  if (expression->kind == EXPR_SYMBOL)
    {
      const region_symbol &symbol = model.symbols[expression->value];
      if (symbol.limit)
        return done[expression] = base_limit (symbol.base, symbol.limit);
      tree base = symbol.value ? symbol.value : model.bases[symbol.base].node;
      bool is_base = !symbol.value
                     && (model.bases[symbol.base].is_hosts ()
                         || TREE_CODE (base) != SSA_NAME);
      return done[expression] = emit_value (
                 num (is_base ? base_address (symbol.base) : value (base)));
    }

  num left = translate (expression->operands[0], done);
  num right = translate (expression->operands[1], done);
  num zero = 0, one = 1, result = 0;
  num divisor
      = expression->kind >= EXPR_DIVIDE && expression->kind <= EXPR_FLOOR_DIVIDE
            ? hold (safe_divisor (right))
            : right;
  bool joins_tests = expr_is_test (expression->operands[0])
                     && expr_is_test (expression->operands[1]);
  switch (expression->kind)
    {
    case EXPR_ADD:
    case EXPR_SUBTRACT:
    case EXPR_MULTIPLY:
      result = expression->kind == EXPR_ADD        ? left + right
               : expression->kind == EXPR_SUBTRACT ? left - right
                                                   : left * right;
      break;
    case EXPR_DIVIDE:
      result = choose (right, left / divisor, zero);
      break;
    case EXPR_REMAINDER:
      result = left % divisor;
      break;
    case EXPR_FLOOR_DIVIDE:
      result = choose (
          right,
          fold_build2 (FLOOR_DIV_EXPR, long_integer_type_node, left, divisor),
          zero);
      break;
    case EXPR_MIN:
      result = minimum (left, right);
      break;
    case EXPR_MAX:
      result = maximum (left, right);
      break;
    case EXPR_LESS:
      result = less (left, right);
      break;
    case EXPR_LESS_EQUAL:
      result = less (right, left) ^ one;
      break;
    case EXPR_EQUAL:
      result = equal (left, right);
      break;
    case EXPR_NOT_EQUAL:
      result = equal (left, right) ^ one;
      break;
    case EXPR_AND:
      result = joins_tests ? left & right
                           : (equal (left, zero) | equal (right, zero)) ^ one;
      break;
    case EXPR_OR:
      result = joins_tests ? left | right : equal (left | right, zero) ^ one;
      break;
    default:
      result = choose (left, right, translate (expression->operands[2], done));
    }
  return done[expression] = emit_value (result);
}

num
evaluator::value (const expr *expression)
{
  std::map<const expr *, tree> done;
  return expression ? translate (expression, done) : num (1);
}

tree
evaluator::before (int loop, tree expression)
{
  std::swap (hoisting, loop);
  tree result = value (expression);
  hoisting = loop;
  return result;
}

num
evaluator::before (int loop, const expr *expression,
                   std::map<const expr *, tree> *known)
{
  std::swap (hoisting, loop);
  num result = expression ? translate (expression, *known) : num (1);
  hoisting = loop;
  return result;
}

num
evaluator::before (int loop, const expr *expression)
{
  std::map<const expr *, tree> known;
  return before (loop, expression, &known);
}
