/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build the run-time test of sizes behind delinearisation.

   If two offsets meet though some subscripts differ, take the longest stride
   among those: the smaller dimensions must make up at least that much, which
   the test rules out.  */

#include "analysis/layout.h"

/* The test for the dimension numbered OUTER; null if a span is missing.  */
static const struct expr *
dimension_test (struct model *model, const struct layout *layout, int outer)
{
  const struct expr *zero = expr_constant (model, 0);
  const struct expr *stride = layout->strides[outer];
  const struct expr *reach = expr_constant (model, 1);
  /* A dimension with no bound can only be the outermost.  */
  bool sorts_late = !layout->is_ordered && layout->spans[outer];
  for (int inner = 0; inner < (layout->is_ordered ? outer : layout->count);
       inner++)
    {
      bool may_be_larger = sorts_late && inner > 0;
      if (inner == outer || (may_be_larger && !layout->spans[inner]))
        continue;
      if (!layout->spans[inner])
        return NULL;
      const struct expr *length
          = poly_multiply (model, layout->strides[inner], layout->spans[inner]);
      if (may_be_larger && length != zero)
        {
          /* Outside the choice, the element's size cancels.  */
          int64_t factor = poly_content (model, length);
          const struct expr *is_smaller
              = poly_at_most (model, layout->strides[inner], stride);
          length = expr_select (model, is_smaller,
                                poly_shrink (model, length, factor), zero);
          length = poly_scale (model, length, factor);
        }
      reach = poly_add (model, reach, length);
    }

  const struct expr *test = poly_at_most (model, reach, stride);
  /* A dimension of one element has the same stride as the next.  */
  if (sorts_late)
    test = expr_or (model, test,
                    poly_at_most (model, layout->spans[outer], zero));
  return test;
}

const struct expr *
layout_test (struct model *model, const struct layout *layout)
{
  const struct expr *test = expr_constant (model, 1);
  for (int index = 1; index < layout->count; index++)
    {
      const struct expr *part = dimension_test (model, layout, index);
      if (!part)
        return expr_constant (model, 0);
      test = expr_and (model, test, part);
    }
  return test;
}

bool
layout_merge (struct model *model, struct layout *layout,
              const struct layout *other)
{
  if (layout->count != other->count || layout->is_ordered != other->is_ordered)
    return false;
  /* Spans that differ by more than a number may come from loops that do not
     both run, and a maximum would be no shorter than two tests.  */
  int64_t growth[MAX_DIMENSIONS] = { 0 };
  for (int index = 0; index < layout->count; index++)
    if (layout->strides[index] != other->strides[index]
        || !layout->spans[index] != !other->spans[index]
        || (layout->spans[index]
            && !poly_distance (model, other->spans[index], layout->spans[index],
                               &growth[index])))
      return false;
  for (int index = 0; index < layout->count; index++)
    if (growth[index] > 0)
      layout->spans[index] = other->spans[index];
  return true;
}
