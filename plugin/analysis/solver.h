/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ask isl whether a test on two executions of some code can hold.  */

#ifndef ACCPLUG_ANALYSIS_SOLVER_H
#define ACCPLUG_ANALYSIS_SOLVER_H

#include "analysis/poly.h"

enum answer
{
  ANSWER_NEVER,
  ANSWER_MAYBE,
  ANSWER_TOO_COSTLY
};

/* A test is built in SCRATCH, from imported expressions, constants, sums,
   comparisons, EXPR_AND and EXPR_OR.  */
struct problem
{
  struct model *model, *scratch;
  /* On each side, what varies in this loop has a value of its own.  */
  int loops[2];
  int serial, variable_count;
  const struct expr *axioms;
  const struct expr *divisor; /* The latest that is not a number.  */
};

struct problem problem_start (struct model *model, const int loops[2]);
/* EXPR of the model as SIDE sees it.  What is not affine becomes unknown.  */
const struct expr *problem_import (struct problem *problem,
                                   const struct expr *expr, int side);
/* Each use of isl takes one from *BUDGET; a remembered answer is free.  */
enum answer problem_solve (struct problem *problem, const struct expr *test,
                           int *budget);

#endif
