/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Operations on expressions that only the analysis needs.  */

#ifndef ACCPLUG_ANALYSIS_EXPR_H
#define ACCPLUG_ANALYSIS_EXPR_H

#include "analysis/store.h"

/* LEFT and RIGHT under KIND, with no folding.  */
const struct expr *expr_unfolded (struct model *model, enum expr_kind kind,
                                  const struct expr *left,
                                  const struct expr *right);

/* Apply the binary operator KIND; false if the result needs over 64 bits.  */
bool expr_compute (enum expr_kind kind, int64_t left, int64_t right,
                   int64_t *result);

/* The innermost loop in which EXPR varies, or -1.  */
int expr_level (const struct model *model, const struct expr *expr);

/* Whether EXPR can change with LOOP while the other counters stand still.  */
bool expr_moves_with (struct model *model, const struct expr *expr, int loop);

const struct expr *expr_not (struct model *model, const struct expr *test);

/* Evaluation: forget all values, give some to any expressions, and then ask for
   those of others.  A symbol or counter that has none counts as OTHERWISE, and
   an overflow gives the largest value.  */
void expr_forget_values (struct model *model);
void expr_set_value (struct model *model, const struct expr *expr,
                     int64_t value);
int64_t expr_value (struct model *model, const struct expr *expr,
                    int64_t otherwise);

static inline bool
expr_is (const struct expr *expr, int64_t value)
{
  return expr->kind == EXPR_CONSTANT && expr->value == value;
}

static inline bool
expr_is_test (const struct expr *expr)
{
  return expr->kind >= EXPR_LESS && expr->kind <= EXPR_OR;
}

static inline const struct expr *
expr_and (struct model *model, const struct expr *left,
          const struct expr *right)
{
  return expr_binary (model, EXPR_AND, left, right);
}

static inline const struct expr *
expr_or (struct model *model, const struct expr *left, const struct expr *right)
{
  return expr_binary (model, EXPR_OR, left, right);
}

#endif
