/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make expressions, each only once, folding constants and identities; and say
   in which loops they vary.  */

#include "analysis/expr.h"

static const struct expr *
intern (struct model *model, struct expr expr)
{
  const intptr_t key[] = { TOPIC_EXPR,
                           expr.kind,
                           expr.value,
                           (intptr_t)expr.operands[0],
                           (intptr_t)expr.operands[1],
                           (intptr_t)expr.operands[2] };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      struct expr_node *node = store_allocate (model, sizeof *node);
      node->expr = expr;
      node->serial = model->private_data->node_count++;
      node->degree = expr.kind == EXPR_MULTIPLY
                         ? expr_node (expr.operands[0])->degree + 1
                         : 1;
      *slot = node;
    }
  return *slot;
}

const struct expr *
expr_constant (struct model *model, int64_t value)
{
  return intern (model, (struct expr){ .kind = EXPR_CONSTANT, .value = value });
}

const struct expr *
expr_symbol (struct model *model, int symbol)
{
  return intern (model, (struct expr){ .kind = EXPR_SYMBOL, .value = symbol });
}

const struct expr *
expr_counter (struct model *model, int loop)
{
  if (loop == 0)
    return expr_constant (model, 0);
  return intern (model, (struct expr){ .kind = EXPR_COUNTER, .value = loop });
}

const struct expr *
expr_unfolded (struct model *model, enum expr_kind kind,
               const struct expr *left, const struct expr *right)
{
  return intern (model,
                 (struct expr){ .kind = kind, .operands = { left, right } });
}

const struct expr *
expr_apart (struct model *model, const struct expr *spans)
{
  return expr_unfolded (model, EXPR_APART, spans, NULL);
}

const struct expr *
expr_span (struct model *model, const struct expr *start,
           const struct expr *end, const struct expr *base, uint64_t traits)
{
  return intern (
      model, (struct expr){ EXPR_SPAN, (int64_t)traits, { start, end, base } });
}

static bool
compute_division (enum expr_kind kind, int64_t left, int64_t right,
                  int64_t *result)
{
  if (left == INT64_MIN && right == -1)
    return false;
  if (right == 0)
    *result = 0;
  else if (kind == EXPR_REMAINDER)
    *result = left % right;
  else
    *result = left / right
              - (kind == EXPR_FLOOR_DIVIDE && left % right != 0
                 && (left < 0) != (right < 0));
  return true;
}

bool
expr_compute (enum expr_kind kind, int64_t left, int64_t right, int64_t *result)
{
  switch (kind)
    {
    case EXPR_ADD:
      return !__builtin_add_overflow (left, right, result);
    case EXPR_SUBTRACT:
      return !__builtin_sub_overflow (left, right, result);
    case EXPR_MULTIPLY:
      return !__builtin_mul_overflow (left, right, result);
    case EXPR_MIN:
      *result = left < right ? left : right;
      return true;
    case EXPR_MAX:
      *result = left > right ? left : right;
      return true;
    case EXPR_LESS:
      *result = left < right;
      return true;
    case EXPR_LESS_EQUAL:
      *result = left <= right;
      return true;
    case EXPR_EQUAL:
      *result = left == right;
      return true;
    case EXPR_NOT_EQUAL:
      *result = left != right;
      return true;
    case EXPR_AND:
      *result = left && right;
      return true;
    case EXPR_OR:
      *result = left || right;
      return true;
    default:
      return compute_division (kind, left, right, result);
    }
}

/* The result when both operands are OPERAND, or null if it is no simpler.  */
static const struct expr *
fold_twins (struct model *model, enum expr_kind kind,
            const struct expr *operand)
{
  switch (kind)
    {
    case EXPR_SUBTRACT:
    case EXPR_REMAINDER:
    case EXPR_LESS:
    case EXPR_NOT_EQUAL:
      return expr_constant (model, 0);
    case EXPR_LESS_EQUAL:
    case EXPR_EQUAL:
      return expr_constant (model, 1);
    case EXPR_MIN:
    case EXPR_MAX:
    case EXPR_AND:
    case EXPR_OR:
      return operand;
    default:
      return NULL;
    }
}

/* The result when the right operand is CONSTANT, or null likewise.  */
static const struct expr *
fold_identity (struct model *model, enum expr_kind kind,
               const struct expr *other, const struct expr *constant)
{
  int64_t value = constant->value;
  switch (kind)
    {
    case EXPR_ADD:
    case EXPR_SUBTRACT:
      return value == 0 ? other : NULL;
    case EXPR_MULTIPLY:
    case EXPR_DIVIDE:
    case EXPR_FLOOR_DIVIDE:
      if (value == 0)
        return constant;
      return value == 1 ? other : NULL;
    case EXPR_REMAINDER:
      return value >= -1 && value <= 1 ? expr_constant (model, 0) : NULL;
    case EXPR_AND:
      return value ? other : constant;
    case EXPR_OR:
      return value ? expr_constant (model, 1) : other;
    case EXPR_EQUAL:
      return value == 0 && expr_is_test (other) ? expr_not (model, other)
                                                : NULL;
    case EXPR_NOT_EQUAL:
      return value == 0 && expr_is_test (other) ? other : NULL;
    default:
      return NULL;
    }
}

const struct expr *
expr_binary (struct model *model, enum expr_kind kind, const struct expr *left,
             const struct expr *right)
{
  bool commutes = kind == EXPR_ADD || kind == EXPR_MULTIPLY || kind == EXPR_AND
                  || kind == EXPR_OR;
  const struct expr *folded = NULL;
  int64_t value;
  if (left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT
      && expr_compute (kind, left->value, right->value, &value))
    folded = expr_constant (model, value);
  else if (left == right)
    folded = fold_twins (model, kind, left);
  else if (right->kind == EXPR_CONSTANT)
    folded = fold_identity (model, kind, left, right);
  else if (left->kind == EXPR_CONSTANT && commutes)
    folded = fold_identity (model, kind, right, left);
  return folded ? folded : expr_unfolded (model, kind, left, right);
}

const struct expr *
expr_select (struct model *model, const struct expr *test,
             const struct expr *yes, const struct expr *no)
{
  if (test->kind == EXPR_CONSTANT)
    return test->value ? yes : no;
  if (yes == no)
    return yes;
  return intern (model, (struct expr){ .kind = EXPR_SELECT,
                                       .operands = { test, yes, no } });
}

const struct expr *
expr_not (struct model *model, const struct expr *test)
{
  const struct expr *first = test->operands[0];
  const struct expr *second = test->operands[1];
  switch (test->kind)
    {
    case EXPR_LESS:
      return expr_binary (model, EXPR_LESS_EQUAL, second, first);
    case EXPR_LESS_EQUAL:
      return expr_binary (model, EXPR_LESS, second, first);
    case EXPR_EQUAL:
      return expr_binary (model, EXPR_NOT_EQUAL, first, second);
    case EXPR_NOT_EQUAL:
      return expr_binary (model, EXPR_EQUAL, first, second);
    case EXPR_AND:
    case EXPR_OR:
      break;
    default:
      return expr_binary (model, EXPR_EQUAL, test, expr_constant (model, 0));
    }

  const intptr_t key[] = { TOPIC_NEGATION, (intptr_t)test };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      first = expr_not (model, first);
      *slot = expr_binary (model, test->kind == EXPR_AND ? EXPR_OR : EXPR_AND,
                           first, expr_not (model, second));
    }
  return *slot;
}

int
expr_level (const struct model *model, const struct expr *expr)
{
  struct expr_node *node = expr_node (expr);
  if (node->has_level)
    return node->level;

  node->has_level = true;
  node->level = node->symbol_level = -1;
  if (expr->kind == EXPR_COUNTER)
    node->level = (int)expr->value;
  else if (expr->kind == EXPR_SYMBOL)
    node->level = node->symbol_level = model->symbols[expr->value].loop;
  for (int index = 0; index < 3 && expr->operands[index]; index++)
    {
      int level = expr_level (model, expr->operands[index]);
      int outer = level < node->level ? level : node->level;
      if (level > node->level)
        node->level = level;
      const struct expr_node *operand = expr_node (expr->operands[index]);
      if (operand->symbol_level > node->symbol_level)
        node->symbol_level = operand->symbol_level;
      node->is_mixed |= operand->is_mixed
                        || !model_loop_contains (model, outer, node->level);
    }
  return node->level;
}

bool
expr_varies (const struct model *model, const struct expr *expr, int loop)
{
  int level = expr_level (model, expr);
  if (level < 0 || level < loop)
    return false;
  if (model_loop_contains (model, loop, level))
    return true;
  if (expr_node (expr)->is_mixed)
    for (int index = 0; index < 3 && expr->operands[index]; index++)
      if (expr_varies (model, expr->operands[index], loop))
        return true;
  return false;
}

bool
expr_moves_with (struct model *model, const struct expr *expr, int loop)
{
  if (!expr_varies (model, expr, loop))
    return false;
  if (!expr->operands[0])
    return expr->kind == EXPR_SYMBOL || expr->value == loop;

  const intptr_t key[] = { TOPIC_MOVES, (intptr_t)expr, loop };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    {
      bool moves = false;
      for (int index = 0; index < 3 && expr->operands[index]; index++)
        moves = moves || expr_moves_with (model, expr->operands[index], loop);
      *slot = expr_constant (model, moves);
    }
  return expr_is (*slot, 1);
}

void
expr_forget_values (struct model *model)
{
  model->private_data->valuation++;
}

void
expr_set_value (struct model *model, const struct expr *expr, int64_t value)
{
  expr_node (expr)->valuation = model->private_data->valuation;
  expr_node (expr)->number = value;
}

int64_t
expr_value (struct model *model, const struct expr *expr, int64_t otherwise)
{
  if (expr->kind == EXPR_CONSTANT)
    return expr->value;
  if (expr_node (expr)->valuation == model->private_data->valuation)
    return expr_node (expr)->number;
  if (!expr->operands[0] || expr->kind == EXPR_APART)
    return otherwise;
  int64_t value = expr_value (model, expr->operands[0], otherwise);
  if (expr->kind == EXPR_SELECT)
    value = expr_value (model, expr->operands[value ? 1 : 2], otherwise);
  else if (!expr_compute (expr->kind, value,
                          expr_value (model, expr->operands[1], otherwise),
                          &value))
    value = INT64_MAX;
  expr_set_value (model, expr, value);
  return value;
}
