/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether two accesses from one base address can touch the same byte, in
   iterations that stand in a given relation.  */

#ifndef ACCPLUG_ANALYSIS_PAIR_H
#define ACCPLUG_ANALYSIS_PAIR_H

#include "analysis/layout.h"

enum
{
  MAX_LEVELS = 16
};

/* How the first access's counters compare with the second's.  */
enum relation
{
  RELATION_ANY,
  RELATION_DIFFERENT, /* At some level.  */
  RELATION_LATER      /* In dictionary order, over the levels around both.  */
};

/* Each array has one item for the first access and one for the second.  */
struct question
{
  struct model *model;
  const void *identity; /* Null at first.  */
  int loops[2];         /* What does not vary in these is the same for both.  */
  int scopes[2];        /* A guard varies in neither.  */
  enum relation relation;
  int level_count;
  int levels[MAX_LEVELS][2]; /* The loops whose counters are compared.  */
  int budget;                /* Uses of isl.  */
};

/* They do not conflict where GUARD holds, and LAYOUT's test if there is one. */
struct outcome
{
  const struct expr *guard;
  const struct layout *layout;
  bool is_too_costly; /* That is why GUARD is false.  */
};

/* If IS_QUICK, only the cheapest tests are tried.  */
const struct outcome *pair_test (struct question *question,
                                 const struct model_access *first,
                                 const struct model_access *second,
                                 bool is_quick);

/* The same for rows of one family, which meet only if they are loaded from the
   same place.  */
const struct outcome *rows_test (struct question *question,
                                 const struct model_access *first,
                                 const struct model_access *second);

/* Whether they meet within the first few iterations of each loop, given only
   that the loops are long enough.  */
bool pair_must_meet (struct question *question,
                     const struct model_access *first,
                     const struct model_access *second);

/* Whether EXPR can be part of a guard.  */
bool question_admits (const struct question *question, const struct expr *expr);

#endif
