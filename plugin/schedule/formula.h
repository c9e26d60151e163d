/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arithmetic on expressions, for sizes and costs that the launcher works out.

   The macros use the variable "model".  An operand is an expression or an
   integer.  */

#ifndef ACCPLUG_SCHEDULE_FORMULA_H
#define ACCPLUG_SCHEDULE_FORMULA_H

#include "analysis/expr.h"

static inline const struct expr *
formula_same (struct model *model __attribute__ ((unused)),
              const struct expr *value)
{
  return value;
}

#define FORMULA(value)                                                         \
  _Generic ((value), const struct expr *: formula_same, default: expr_constant) (model, value)

#define PLUS(left, right)                                                      \
  expr_binary (model, EXPR_ADD, FORMULA (left), FORMULA (right))
#define MINUS(left, right)                                                     \
  expr_binary (model, EXPR_SUBTRACT, FORMULA (left), FORMULA (right))
#define TIMES(left, right)                                                     \
  expr_binary (model, EXPR_MULTIPLY, FORMULA (left), FORMULA (right))
#define OVER(left, right)                                                      \
  expr_binary (model, EXPR_DIVIDE, FORMULA (left), FORMULA (right))
#define LEAST(left, right)                                                     \
  expr_binary (model, EXPR_MIN, FORMULA (left), FORMULA (right))
#define MOST(left, right)                                                      \
  expr_binary (model, EXPR_MAX, FORMULA (left), FORMULA (right))
#define BELOW(left, right)                                                     \
  expr_binary (model, EXPR_LESS, FORMULA (left), FORMULA (right))
#define AT_MOST(left, right)                                                   \
  expr_binary (model, EXPR_LESS_EQUAL, FORMULA (left), FORMULA (right))
#define OVER_UP(value, divisor)                                                \
  formula_divide_up (model, FORMULA (value), FORMULA (divisor))
#define CHOOSE(test, yes, no)                                                  \
  expr_select (model, test, FORMULA (yes), FORMULA (no))

static inline const struct expr *
formula_divide_up (struct model *model, const struct expr *value,
                   const struct expr *divisor)
{
  return OVER (PLUS (value, MINUS (divisor, 1)), divisor);
}

#endif
