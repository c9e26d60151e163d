/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The only file that calls isl.  Variables are numbered as they are met, so
   problems that differ only in their names share one remembered answer.  */

#include "analysis/solver.h"
#include "common/allocation.h"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/local_space.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

enum
{
  MAX_OPERATIONS = 60000,
  SIDE_BOTH = 2
};

struct solver
{
  isl_ctx *context;
  struct model *scratch; /* Its symbols are isl's variables.  */
  int problem_count;
  isl_local_space *space;
};

static void
free_solver (struct solver *solver)
{
  isl_ctx_free (solver->context);
  model_free (solver->scratch);
}

struct problem
problem_start (struct model *model, const int loops[2])
{
  struct solver *solver = model->private_data->solver;
  if (!solver)
    {
      solver = store_allocate (model, sizeof *solver);
      solver->context = memory_require (isl_ctx_alloc ());
      solver->scratch = model_new ();
      isl_options_set_on_error (solver->context, ISL_ON_ERROR_CONTINUE);
      isl_ctx_set_max_operations (solver->context, MAX_OPERATIONS);
      model->private_data->solver = solver;
      model->private_data->free_solver = free_solver;
    }
  return (struct problem){ .model = model,
                           .scratch = solver->scratch,
                           .loops = { loops[0], loops[1] },
                           .serial = solver->problem_count++,
                           .axioms = expr_constant (solver->scratch, 1) };
}

static const struct expr *
new_variable (struct problem *problem)
{
  if (problem->variable_count == problem->scratch->symbol_count)
    model_add_symbol (problem->scratch, (struct model_symbol){ .loop = -1 });
  return expr_symbol (problem->scratch, problem->variable_count++);
}

static const void **
import_slot (struct problem *problem, const struct expr *expr, int side)
{
  const intptr_t key[]
      = { TOPIC_IMPORT, problem->serial, (intptr_t)expr, side };
  return store_slot (problem->scratch, key, LENGTH (key));
}

/* In "i = k / n, j = k % n", equal pairs come only from equal values of k.  */
static void
relate_remainders (struct problem *problem, const struct expr *remainder)
{
  struct model *scratch = problem->scratch;
  const struct expr *dividend = remainder->operands[0];
  const struct expr *divisor = remainder->operands[1];
  if (expr_varies (problem->model, divisor, problem->loops[0])
      || expr_varies (problem->model, divisor, problem->loops[1]))
    return;
  const struct expr *quotient
      = expr_simplify (problem->model, expr_binary (problem->model, EXPR_DIVIDE,
                                                    dividend, divisor));
  const struct expr *axiom
      = expr_binary (scratch, EXPR_EQUAL, problem_import (problem, divisor, 0),
                     expr_constant (scratch, 0));
  const struct expr *const parts[] = { dividend, quotient, remainder };
  for (size_t index = 0; index < LENGTH (parts); index++)
    {
      const struct expr *first = problem_import (problem, parts[index], 0);
      axiom = expr_or (scratch, axiom,
                       expr_binary (scratch,
                                    index ? EXPR_NOT_EQUAL : EXPR_EQUAL, first,
                                    problem_import (problem, parts[index], 1)));
    }
  problem->axioms = expr_and (scratch, problem->axioms, axiom);
  problem->divisor = divisor;
}

/* The trip count of such a loop is a product, which shows that n is not 0.  */
static void
relate_product (struct problem *problem, const struct expr *product,
                const struct expr *variable)
{
  struct model *scratch = problem->scratch;
  if (!problem->divisor
      || !poly_has_factor (problem->model, product, problem->divisor))
    return;
  const struct expr *zero = expr_constant (scratch, 0);
  const struct expr *divisor = problem_import (problem, problem->divisor, 0);
  const struct expr *axiom = expr_binary (scratch, EXPR_EQUAL, variable, zero);
  axiom = expr_or (scratch, axiom,
                   expr_binary (scratch, EXPR_NOT_EQUAL, divisor, zero));
  problem->axioms = expr_and (scratch, problem->axioms, axiom);
}

static bool
is_affine_operation (const struct expr *monomial)
{
  switch (monomial->kind)
    {
    case EXPR_SYMBOL:
    case EXPR_COUNTER:
    case EXPR_MULTIPLY:
      return false;
    case EXPR_DIVIDE:
    case EXPR_FLOOR_DIVIDE:
    case EXPR_REMAINDER:
      return monomial->operands[1]->kind == EXPR_CONSTANT
             && monomial->operands[1]->value > 1;
    default:
      return true;
    }
}

static const struct expr *
import_monomial (struct problem *problem, const struct expr *monomial, int side)
{
  struct model *scratch = problem->scratch;
  bool varies = expr_varies (problem->model, monomial, problem->loops[side]);
  const void **slot
      = import_slot (problem, monomial, varies ? side : SIDE_BOTH);
  if (*slot)
    return *slot;

  if (is_affine_operation (monomial))
    {
      const struct expr *operands[3] = { NULL };
      for (int index = 0; index < 3 && monomial->operands[index]; index++)
        operands[index]
            = problem_import (problem, monomial->operands[index], side);
      *slot = operands[2]
                  ? expr_select (scratch, operands[0], operands[1], operands[2])
                  : expr_binary (scratch, monomial->kind, operands[0],
                                 operands[1]);
      return *slot;
    }

  *slot = new_variable (problem);
  if (monomial->kind == EXPR_COUNTER)
    problem->axioms
        = expr_and (scratch, problem->axioms,
                    expr_binary (scratch, EXPR_LESS_EQUAL,
                                 expr_constant (scratch, 0), *slot));
  if (monomial->kind == EXPR_MULTIPLY)
    relate_product (problem, monomial, *slot);
  if (monomial->kind == EXPR_REMAINDER && varies
      && *import_slot (problem, monomial, !side))
    relate_remainders (problem, monomial);
  return *slot;
}

const struct expr *
problem_import (struct problem *problem, const struct expr *expr, int side)
{
  struct model *scratch = problem->scratch;
  const struct poly *poly = poly_of (problem->model, expr);
  const struct expr *sum = expr_constant (scratch, 0);
  for (int index = 0; index < poly->count; index++)
    {
      struct term term = poly->terms[index];
      const struct expr *value = expr_constant (scratch, term.coefficient);
      if (term.monomial)
        value = expr_binary (scratch, EXPR_MULTIPLY, value,
                             import_monomial (problem, term.monomial, side));
      sum = expr_binary (scratch, EXPR_ADD, sum, value);
    }
  return sum;
}

static isl_set *make_set (struct solver *solver, const struct expr *test);

static bool
has_failed (struct solver *solver)
{
  return isl_ctx_last_error (solver->context) != isl_error_none;
}

static isl_pw_aff *
make_value (struct solver *solver, const struct expr *expr)
{
  if (has_failed (solver))
    return NULL;
  if (expr->kind == EXPR_CONSTANT)
    return isl_pw_aff_from_aff (isl_aff_val_on_domain (
        isl_local_space_copy (solver->space),
        isl_val_int_from_si (solver->context, expr->value)));
  if (expr->kind == EXPR_SYMBOL)
    return isl_pw_aff_var_on_domain (isl_local_space_copy (solver->space),
                                     isl_dim_set, expr->value);
  if (expr_is_test (expr))
    return isl_set_indicator_function (make_set (solver, expr));

  isl_pw_aff *first = make_value (solver, expr->operands[0]);
  isl_pw_aff *second = make_value (solver, expr->operands[1]);
  switch (expr->kind)
    {
    case EXPR_ADD:
      return isl_pw_aff_add (first, second);
    case EXPR_SUBTRACT:
      return isl_pw_aff_sub (first, second);
    case EXPR_MULTIPLY:
      return isl_pw_aff_mul (first, second);
    case EXPR_DIVIDE:
      return isl_pw_aff_tdiv_q (first, second);
    case EXPR_REMAINDER:
      return isl_pw_aff_tdiv_r (first, second);
    case EXPR_FLOOR_DIVIDE:
      return isl_pw_aff_floor (isl_pw_aff_div (first, second));
    case EXPR_MIN:
      return isl_pw_aff_min (first, second);
    case EXPR_MAX:
      return isl_pw_aff_max (first, second);
    default:
      return isl_pw_aff_cond (first, second,
                              make_value (solver, expr->operands[2]));
    }
}

static isl_set *
make_set (struct solver *solver, const struct expr *test)
{
  if (has_failed (solver))
    return NULL;
  if (!expr_is_test (test))
    return isl_pw_aff_non_zero_set (make_value (solver, test));
  if (test->kind == EXPR_AND || test->kind == EXPR_OR)
    {
      isl_set *first = make_set (solver, test->operands[0]);
      isl_set *second = make_set (solver, test->operands[1]);
      return test->kind == EXPR_AND ? isl_set_intersect (first, second)
                                    : isl_set_union (first, second);
    }

  isl_pw_aff *first = make_value (solver, test->operands[0]);
  isl_pw_aff *second = make_value (solver, test->operands[1]);
  switch (test->kind)
    {
    case EXPR_LESS:
      return isl_pw_aff_lt_set (first, second);
    case EXPR_LESS_EQUAL:
      return isl_pw_aff_le_set (first, second);
    case EXPR_EQUAL:
      return isl_pw_aff_eq_set (first, second);
    default:
      return isl_pw_aff_ne_set (first, second);
    }
}

static enum answer
ask_isl (struct solver *solver, const struct expr *test, int variable_count)
{
  isl_ctx_reset_operations (solver->context);
  isl_ctx_reset_error (solver->context);
  solver->space = isl_local_space_from_space (
      isl_space_set_alloc (solver->context, 0, variable_count));
  isl_set *set = make_set (solver, test);
  isl_bool is_empty = isl_set_is_empty (set);
  isl_set_free (set);
  isl_local_space_free (solver->space);
  if (is_empty == isl_bool_error || has_failed (solver))
    return ANSWER_TOO_COSTLY;
  return is_empty ? ANSWER_NEVER : ANSWER_MAYBE;
}

enum answer
problem_solve (struct problem *problem, const struct expr *test, int *budget)
{
  struct model *scratch = problem->scratch;
  test = expr_and (scratch, test, problem->axioms);
  if (test->kind == EXPR_CONSTANT)
    return test->value ? ANSWER_MAYBE : ANSWER_NEVER;

  const intptr_t key[] = { TOPIC_ANSWER, (intptr_t)test };
  const void **slot = store_slot (scratch, key, LENGTH (key));
  if (!*slot)
    {
      if (--*budget < 0)
        return ANSWER_TOO_COSTLY;
      *slot = expr_constant (scratch,
                             ask_isl (problem->model->private_data->solver,
                                      test, problem->variable_count));
    }
  return (enum answer) ((const struct expr *)*slot)->value;
}
