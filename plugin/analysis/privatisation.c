/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find what lets a loop run in parallel although its iterations share a base:
   a reduction, or a private copy.  */

#include "analysis/cover.h"
#include "analysis/footprint.h"
#include "analysis/inquiry.h"

enum
{
  /* The bytes of an array that each thread may copy to reduce it: where an
     inner loop could run in parallel instead, and elsewhere.  */
  SMALL_COPY = 512,
  LARGEST_COPY = 1 << 18,
  /* The same for scratch space.  A loop around more is a time loop.  */
  LARGEST_SCRATCH = 1 << 22
};

static bool
find_reduction (const struct inquiry *inquiry, const struct group *group,
                enum privatisation_kind *kind)
{
  const struct model *model = inquiry->question.model;
  int loop = inquiry->question.loops[0];
  const struct model_access *first = &model->accesses[group->accesses[0]];
  bool is_element
      = first->offset && !expr_varies (model, first->offset, loop)
        && !expr_varies (model, model->bases[group->base].address, loop);
  for (int index = 0; index < group->count; index++)
    {
      const struct model_access *access
          = &model->accesses[group->accesses[index]];
      if (!access->update || access->update != first->update)
        return false;
      is_element &= access->offset == first->offset;
    }
  *kind
      = is_element ? PRIVATISATION_REDUCE_ELEMENT : PRIVATISATION_REDUCE_ARRAY;
  return true;
}

/* Whether each access of GROUP walks along with a loop inside LOOP.  */
static bool
is_walked_inside (struct model *model, const struct group *group, int loop)
{
  for (int index = 0; index < group->count; index++)
    {
      const struct model_access *access
          = &model->accesses[group->accesses[index]];
      const struct expr *stride
          = access->offset && access->loop != loop
                ? expr_stride (model, access->offset, access->loop)
                : NULL;
      if (!stride || expr_is (stride, 0))
        return false;
    }
  return true;
}

/* The bytes that GROUP spans in SCOPE, or null.  */
static const struct expr *
size_of (struct model *model, const struct group *group, int scope)
{
  struct footprint range
      = footprint_of (model, group->accesses, group->count, scope);
  return range.low ? poly_subtract (model, range.plain_high, range.plain_low)
                   : NULL;
}

/* The test that each thread can afford a copy of all that GROUP may update.  */
static const struct expr *
reducible_test (const struct inquiry *inquiry, const struct group *group)
{
  struct model *model = inquiry->question.model;
  int loop = inquiry->question.loops[0];
  const struct model_base *base = &model->bases[group->base];
  const struct expr *zero = expr_constant (model, 0);
  const struct expr *size = size_of (model, group, inquiry->question.scopes[0]);
  if (base->contents == CONTENTS_RECORDS)
    return zero;
  /* A time loop around "a[i] += ..." should leave the threads to the inner.  */
  if (is_walked_inside (model, group, loop))
    return expr_constant (model, size && size->kind == EXPR_CONSTANT
                                     && size->value <= SMALL_COPY);
  if (size)
    return poly_at_most (model, size, expr_constant (model, LARGEST_COPY));

  const struct expr *bytes = model->accesses[group->accesses[0]].bytes;
  if (base->contents != CONTENTS_ARRAY || !base->low
      || bytes->kind != EXPR_CONSTANT
      || footprint_of (model, group->accesses, group->count, loop).low)
    return zero;
  const struct expr *test = poly_at_most (
      model, base->high, poly_shift (model, base->low, LARGEST_COPY));
  for (int side = 0; side < 2; side++)
    {
      const struct expr *spare = expr_binary (
          model, EXPR_REMAINDER, side ? base->high : base->low, bytes);
      test = expr_and (model, test,
                       expr_binary (model, EXPR_EQUAL, spare, zero));
    }
  return test;
}

const struct expr *
privatisation_find (const struct inquiry *inquiry, const struct group *group,
                    struct privatisation *privatisation)
{
  struct model *model = inquiry->question.model;
  const struct expr *zero = expr_constant (model, 0);
  int loop = inquiry->question.loops[0], scope = inquiry->question.scopes[0];
  for (int index = 0; index < group->count; index++)
    if (model->accesses[group->accesses[index]].is_atomic)
      return zero;
  /* These would reach the copy too, though the group leaves them out.  */
  for (int index = 0; index < model->access_count; index++)
    if (model->accesses[index].is_final
        && model->accesses[index].base == group->base)
      return zero;

  bool is_row = model->bases[group->base].family;
  *privatisation
      = (struct privatisation){ PRIVATISATION_PRIVATISE, group->base };
  if (find_reduction (inquiry, group, &privatisation->kind))
    return privatisation->kind == PRIVATISATION_REDUCE_ARRAY && !is_row
               ? reducible_test (inquiry, group)
               : expr_constant (model, privatisation->kind
                                           == PRIVATISATION_REDUCE_ELEMENT);
  if (is_row || !footprint_of (model, group->accesses, group->count, loop).low)
    return zero;
  const struct expr *test = cover_is_scratch (model, group->base, loop, scope);
  const struct expr *size = size_of (model, group, scope);
  return size ? expr_and (
             model, test,
             poly_at_most (model, size, expr_constant (model, LARGEST_SCRATCH)))
              : test;
}
