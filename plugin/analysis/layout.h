/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The test that two offsets meet only if all their subscripts do: each stride
   is longer than the smaller dimensions can reach together.  */

#ifndef ACCPLUG_ANALYSIS_LAYOUT_H
#define ACCPLUG_ANALYSIS_LAYOUT_H

#include "analysis/facts.h"
#include "analysis/subscripts.h"

struct layout
{
  int count;
  bool is_ordered; /* Else the order of the strides is found at run time.  */
  const struct expr *strides[MAX_DIMENSIONS]; /* Magnitudes; the first is 1.  */
  /* How far two subscripts can differ; null if that has no bound.  */
  const struct expr *spans[MAX_DIMENSIONS];
};

const struct expr *layout_test (struct model *model,
                                const struct layout *layout);

/* Widen LAYOUT so that its test implies OTHER's, if they have one shape.  */
bool layout_merge (struct model *model, struct layout *layout,
                   const struct layout *other);

#endif
