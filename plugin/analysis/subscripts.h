/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recover subscripts from the byte offsets of two accesses.

   The first offset less the second is, identically, the sum over dimensions of
   stride * (moving[0] + fixed - moving[1]).  Any such split is sound: whether
   the dimensions really keep apart is for a layout to say.  */

#ifndef ACCPLUG_ANALYSIS_SUBSCRIPTS_H
#define ACCPLUG_ANALYSIS_SUBSCRIPTS_H

#include "analysis/poly.h"

enum
{
  MAX_DIMENSIONS = 16
};

struct dimension
{
  const struct expr *stride;
  const struct expr *moving[2]; /* What each access has for itself.  */
  const struct expr *fixed;     /* Made of what both see alike.  */
};

/* Dimension 0 counts bytes.  The rest are in their likely order.  */
struct subscripts
{
  int count;
  struct dimension dimensions[MAX_DIMENSIONS];
};

/* Give each symbolic stride in BYTES a dimension.  What varies in LOOPS[side]
   belongs to that side.  False if there would be too many.  */
bool subscripts_recover (struct model *model, struct dimension bytes,
                         const int loops[2], struct subscripts *result);

enum split
{
  SPLIT_NEAREST
  = 1, /* A constant offset goes to the nearest row, not towards 0.  */
  SPLIT_DIAGONAL = 2, /* The largest step may be a row and a little more.  */
  SPLIT_DISTANCE
  = 4 /* The accesses may lie side by side in rows of one step.  */
};

/* Give constant strides dimensions too, as for "a[i][j]".  HOW has bits of enum
   split.  False if there are none.  */
bool subscripts_split (struct model *model, struct subscripts *subscripts,
                       unsigned how);

/* Take a symbolic distance in bytes for a step along a further dimension, as
   between "a(:,:,old)" and "a(:,:,new)".  ELEMENT is the likely size of
   an element.  False if there is no such distance.  */
bool subscripts_lift_distance (struct model *model,
                               struct subscripts *subscripts, int64_t element);

/* Whether the stride SMALL is a factor of LARGE, to judge by its first term. */
bool stride_is_below (struct model *model, const struct expr *small,
                      const struct expr *large);

#endif
