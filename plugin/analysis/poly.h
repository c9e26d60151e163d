/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Expressions as polynomials.

   An atom is a symbol, a counter, or any operation but a sum or a product.  A
   monomial is a product of atoms.  Every expression returned here is in the
   form that expr_simplify gives, so equal polynomials are one pointer.  */

#ifndef ACCPLUG_ANALYSIS_POLY_H
#define ACCPLUG_ANALYSIS_POLY_H

#include "analysis/expr.h"

enum
{
  POLY_MAX_DEGREE = 12
};

struct term
{
  int64_t coefficient;         /* Neither zero nor INT64_MIN.  */
  const struct expr *monomial; /* Null in the constant term.  */
};

/* Terms of higher degree come first, and the constant last.  */
struct poly
{
  const struct expr *expr;
  int count;
  struct term terms[];
};

const struct poly *poly_of (struct model *model, const struct expr *expr);
const struct expr *poly_term (struct model *model, struct term term);

const struct expr *poly_add (struct model *model, const struct expr *left,
                             const struct expr *right);
const struct expr *poly_subtract (struct model *model, const struct expr *left,
                                  const struct expr *right);
const struct expr *poly_multiply (struct model *model, const struct expr *left,
                                  const struct expr *right);
const struct expr *poly_shift (struct model *model, const struct expr *expr,
                               int64_t addend);
const struct expr *poly_scale (struct model *model, const struct expr *expr,
                               int64_t factor);
/* EXPR with each coefficient divided by DIVISOR, rounding down.  */
const struct expr *poly_shrink (struct model *model, const struct expr *expr,
                                int64_t divisor);

int64_t poly_constant (struct model *model, const struct expr *expr);
/* Whether LEFT - RIGHT is a number, and which.  */
bool poly_distance (struct model *model, const struct expr *left,
                    const struct expr *right, int64_t *distance);
/* The greatest common divisor of the coefficients; 0 for zero.  */
int64_t poly_content (struct model *model, const struct expr *expr);
/* EXPR over the number, stored in FACTOR, that leaves no common divisor and a
   positive first term.  EXPR is not zero.  */
const struct expr *poly_primitive (struct model *model, const struct expr *expr,
                                   int64_t *factor);
/* The terms of EXPR that vary in LOOP.  */
const struct expr *poly_varying (struct model *model, const struct expr *expr,
                                 int loop);

/* An expression as SLOPE * atom + REST, where no term of REST has the atom as
   a factor.  */
struct linear
{
  const struct expr *slope, *rest;
};

struct linear poly_split (struct model *model, const struct expr *expr,
                          const struct expr *atom);
bool poly_has_factor (struct model *model, const struct expr *expr,
                      const struct expr *atom);
/* EXPR with VALUE for each factor ATOM; other atoms are not looked into.  */
const struct expr *poly_replace (struct model *model, const struct expr *expr,
                                 const struct expr *atom,
                                 const struct expr *value);

/* The EXPR_MIN or EXPR_MAX of two, with their common terms taken outside.  */
const struct expr *poly_extreme (struct model *model, enum expr_kind kind,
                                 const struct expr *left,
                                 const struct expr *right);
/* The test LEFT <= RIGHT, in lowest terms.  */
const struct expr *poly_at_most (struct model *model, const struct expr *left,
                                 const struct expr *right);

/* Store the factors of MONOMIAL in ATOMS, and return their number.  */
int monomial_atoms (const struct expr *monomial,
                    const struct expr *atoms[POLY_MAX_DEGREE]);
/* Whether DIVISOR divides MONOMIAL, and what is left.  */
bool monomial_divide (struct model *model, const struct expr *monomial,
                      const struct expr *divisor, const struct expr **quotient);
/* Whether ATOM wraps a polynomial that is too large to expand.  */
bool atom_is_opaque (const struct expr *atom);

int64_t integer_gcd (int64_t left, int64_t right);
int64_t integer_floor_divide (int64_t dividend, int64_t divisor);

#endif
