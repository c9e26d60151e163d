/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How large an expression grows while a loop runs, in terms that do not vary in
   that loop.  The least value is the negated peak of the negation.  */

#ifndef ACCPLUG_ANALYSIS_RANGE_H
#define ACCPLUG_ANALYSIS_RANGE_H

#include "analysis/facts.h"

struct peak
{
  const struct expr *value;
  const struct expr *when;
  bool is_exact; /* If WHEN holds, VALUE is reached.  */
};

/* Wherever the domain holds, the expression is at most the value of some peak
   whose WHEN holds.  */
struct peaks
{
  struct peak *items;
  int count;
  bool is_unbounded;
};

/* Add to PEAKS those of EXPR over the points of SCOPE where DOMAIN holds.  They
   can be exact only if IS_CERTAIN.  */
void range_collect (struct model *model, struct peaks *peaks,
                    const struct expr *expr, const struct expr *domain,
                    int scope, bool is_certain);

/* The largest value of PEAKS, whatever their conditions; null if unbounded.  */
const struct expr *range_hull (struct model *model, const struct peaks *peaks);

/* Both steps at once.  */
const struct expr *range_upper (struct model *model, const struct expr *expr,
                                const struct expr *domain, int scope);

#endif
