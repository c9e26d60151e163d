/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is known to hold where an access runs, and quick proofs from it.  A
   proof may fail though the claim is true; it never succeeds otherwise.  */

#ifndef ACCPLUG_ANALYSIS_FACTS_H
#define ACCPLUG_ANALYSIS_FACTS_H

#include "analysis/poly.h"

enum
{
  FACTS_MAX_ITEMS = 48,
  FACTS_MAX_CHOICES = 8
};

/* A conjunction.  That no counter is negative goes without saying.  */
struct facts
{
  int count, choice_count;
  bool is_false;
  bool is_partial; /* Something that was assumed has been forgotten.  */
  const struct expr *items[FACTS_MAX_ITEMS];     /* Each is at least zero.  */
  const struct expr *choices[FACTS_MAX_CHOICES]; /* EXPR_OR or _NOT_EQUAL.  */
};

/* The test that ACCESS can run, over the loops around it from LOOP inwards.  */
const struct expr *access_domain (struct model *model,
                                  const struct model_access *access, int loop);
/* Whether ACCESS surely runs wherever that test holds.  */
bool access_is_certain (const struct model *model,
                        const struct model_access *access, int loop);

const struct facts *facts_of (struct model *model, const struct expr *test);
const struct expr *facts_test (struct model *model, const struct facts *facts);

/* Add that EXPR is at least zero; that TEST holds.  */
void facts_add (struct model *model, struct facts *facts,
                const struct expr *expr);
void facts_assume (struct model *model, struct facts *facts,
                   const struct expr *test);
/* Remove the items that follow from the others.  */
void facts_prune (struct model *model, struct facts *facts);

/* A number that ATOM is never below, whatever holds; null if there is none.  */
const struct expr *atom_natural_floor (struct model *model,
                                       const struct expr *atom);

/* Whether EXPR is at least zero; whether TEST holds.  */
bool facts_prove (struct model *model, const struct facts *facts,
                  const struct expr *expr);
bool facts_imply (struct model *model, const struct facts *facts,
                  const struct expr *test);
/* TEST without the parts that FACTS settle either way.  */
const struct expr *facts_reduce (struct model *model, const struct facts *facts,
                                 const struct expr *test);

/* TEST without the parts that follow from the rest.  */
const struct expr *facts_condense (struct model *model,
                                   const struct expr *test);

/* EXPR_MAX or EXPR_MIN of two, where FACTS hold.  */
const struct expr *facts_extreme (struct model *model,
                                  const struct facts *facts,
                                  enum expr_kind kind, const struct expr *left,
                                  const struct expr *right);
/* The same of EXPR and zero.  */
const struct expr *facts_clamp (struct model *model, const struct facts *facts,
                                enum expr_kind kind, const struct expr *expr);
const struct expr *facts_magnitude (struct model *model,
                                    const struct facts *facts,
                                    const struct expr *expr);

#endif
