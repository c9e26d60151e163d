/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an expression comes to when sizes and strides are large.  */

#include "analysis/poly.h"

#include <string.h>

/* The first symbol with SYMBOL's name: each array may have its own copy of one
   size.  */
static const struct expr *
namesake (struct model *model, const struct expr *symbol)
{
  const char *name = model->symbols[symbol->value].name;
  for (int index = 0; name && index < symbol->value; index++)
    if (model->symbols[index].name
        && strcmp (model->symbols[index].name, name) == 0)
      return expr_symbol (model, index);
  return symbol;
}

/* The sign that all of EXPR's terms of the highest degree have, or 0.  */
static int
typical_sign (struct model *model, const struct expr *expr)
{
  const struct poly *poly = poly_of (model, expr);
  if (poly->count == 0 || !poly->terms[0].monomial)
    return 0;
  struct term lead = poly->terms[0];
  for (int index = 1; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      if (term.monomial && (term.coefficient > 0) != (lead.coefficient > 0)
          && expr_node (term.monomial)->degree
                 == expr_node (lead.monomial)->degree)
        return 0;
    }
  return lead.coefficient > 0 ? 1 : -1;
}

const struct expr *
expr_typical (struct model *model, const struct expr *expr)
{
  if (!expr->operands[0])
    return expr->kind == EXPR_SYMBOL ? namesake (model, expr) : expr;
  const intptr_t key[] = { TOPIC_TYPICAL, (intptr_t)expr };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (*slot)
    return *slot;

  const struct expr *first = expr_typical (model, expr->operands[0]);
  const struct expr *second = expr_typical (model, expr->operands[1]);
  const struct expr *result;
  bool is_comparison = expr->kind >= EXPR_LESS && expr->kind <= EXPR_NOT_EQUAL;
  int sign = expr->kind == EXPR_MIN || expr->kind == EXPR_MAX || is_comparison
                 ? typical_sign (model, poly_subtract (model, first, second))
                 : 0;
  if (expr->kind == EXPR_SELECT)
    result = expr_select (model, first, second,
                          expr_typical (model, expr->operands[2]));
  else if (sign && is_comparison)
    result = expr_binary (model, expr->kind, expr_constant (model, sign),
                          expr_constant (model, 0));
  else if (sign)
    result = (sign > 0) == (expr->kind == EXPR_MAX) ? first : second;
  else
    result = expr_binary (
        model, expr->kind == EXPR_FLOOR_DIVIDE ? EXPR_DIVIDE : expr->kind,
        first, second);
  *slot = expr_simplify (model, result);
  return *slot;
}
