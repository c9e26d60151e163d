/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the first and last byte that a loop touches in a base.  An access counts
   only where it can run, so an empty loop or a false condition adds nothing. */

#include "analysis/footprint.h"

#include "analysis/cover.h"
#include "analysis/range.h"

/* Below any offset, yet safe to negate and to add to an address.  */
static const int64_t far_below = -((int64_t)1 << 60);

/* The budget: past this many conditions, a footprint heeds only what they have
   in common.  */
enum
{
  MOST_CONDITIONS = 16
};

/* The greatest of some peaks.  */
struct summit
{
  const struct expr *value; /* Meaningless unless ANY holds.  */
  const struct expr *any;
  bool is_exact;
};

/* FIRST and SECOND under KIND, EXPR_AND or EXPR_OR; just one if that will
   do.  */
static const struct expr *
connect (struct model *model, enum expr_kind kind, const struct expr *first,
         const struct expr *second)
{
  if (facts_imply (model, facts_of (model, second), first))
    return kind == EXPR_AND ? second : first;
  if (facts_imply (model, facts_of (model, first), second))
    return kind == EXPR_AND ? first : second;
  return expr_binary (model, kind, first, second);
}

static struct summit
find_summit (struct model *model, const struct peaks *peaks)
{
  struct summit summit = { NULL, expr_constant (model, 0), true };
  struct peak *groups = NULL;
  int count = 0;
  for (int index = 0; index < peaks->count; index++)
    {
      struct peak peak = peaks->items[index];
      int group = 0;
      while (group < count && groups[group].when != peak.when)
        group++;
      if (group == count)
        STORE_PUSH (model, groups, count, peak);
      groups[group].value
          = poly_extreme (model, EXPR_MAX, groups[group].value, peak.value);
      summit.is_exact &= peak.is_exact;
    }
  for (int group = 0; group < count; group++)
    summit.any = connect (model, EXPR_OR, summit.any, groups[group].when);

  for (int group = 0; group < count; group++)
    {
      const struct expr *value = groups[group].value;
      if (groups[group].when != summit.any)
        value = expr_select (model, groups[group].when, value,
                             expr_constant (model, far_below));
      summit.value
          = group ? expr_binary (model, EXPR_MAX, summit.value, value) : value;
    }
  return summit;
}

/* Whether HIGH <= LOW follows from each way in which TEST can fail.  */
static bool
is_empty_unless (struct model *model, const struct expr *test,
                 const struct expr *low, const struct expr *high)
{
  if (test->kind == EXPR_AND)
    return is_empty_unless (model, test->operands[1], low, high)
           && is_empty_unless (model, test->operands[0], low, high);
  return facts_prove (model, facts_of (model, expr_not (model, test)),
                      poly_subtract (model, low, high));
}

/* Fill in the ends of FOOTPRINT from the peaks of the accesses' ends and of
   their negated starts.  */
static void
set_ends (struct model *model, struct footprint *footprint,
          const struct peaks *starts, const struct peaks *ends)
{
  const struct expr *zero = expr_constant (model, 0);
  if (starts->count == 0 || ends->count == 0)
    {
      footprint->low = footprint->high = zero;
      footprint->plain_low = footprint->plain_high = zero;
      footprint->is_exact = true;
      return;
    }

  struct summit start = find_summit (model, starts);
  struct summit end = find_summit (model, ends);
  const struct expr *any = connect (model, EXPR_AND, start.any, end.any);
  footprint->plain_low = poly_scale (model, range_hull (model, starts), -1);
  footprint->plain_high = range_hull (model, ends);
  footprint->low = poly_scale (model, start.value, -1);
  footprint->high = end.value;
  footprint->is_exact = start.is_exact && end.is_exact;
  if (!is_empty_unless (model, any, footprint->low, footprint->high))
    {
      footprint->low = expr_select (model, any, footprint->low, zero);
      footprint->high = expr_select (model, any, footprint->high, zero);
    }
}

static bool
has_conjunct (const struct expr *test, const struct expr *part)
{
  return test == part
         || (test && test->kind == EXPR_AND
             && (has_conjunct (test->operands[1], part)
                 || has_conjunct (test->operands[0], part)));
}

/* The conjuncts of TEST that OTHER has too.  Either may be null, for true.  */
static const struct expr *
common_part (struct model *model, const struct expr *test,
             const struct expr *other)
{
  if (!test || test->kind != EXPR_AND)
    return test && has_conjunct (other, test) ? test : expr_constant (model, 1);
  return expr_and (model, common_part (model, test->operands[0], other),
                   common_part (model, test->operands[1], other));
}

/* If ACCESSES have too many conditions, one that each implies; else null.  */
static const struct expr *
shared_condition (struct model *model, const int *accesses, int count)
{
  const struct expr *seen[MOST_CONDITIONS + 1];
  int seen_count = 0;
  for (int index = 0; index < count && seen_count <= MOST_CONDITIONS; index++)
    {
      int place = 0;
      seen[seen_count] = model->accesses[accesses[index]].condition;
      while (seen[place] != seen[seen_count])
        place++;
      seen_count += place == seen_count;
    }
  if (seen_count <= MOST_CONDITIONS)
    return NULL;
  const struct expr *shared = seen[0];
  for (int index = 0; index < count; index++)
    shared = common_part (model, shared,
                          model->accesses[accesses[index]].condition);
  return shared;
}

struct footprint
footprint_of (struct model *model, const int *accesses, int count, int scope)
{
  struct footprint footprint = { 0 };
  struct peaks starts = { 0 };
  struct peaks ends = { 0 };
  const struct expr *shared = shared_condition (model, accesses, count);
  footprint.is_over_budget = shared;
  for (int index = 0; index < count; index++)
    {
      struct model_access copy = model->accesses[accesses[index]];
      const struct model_access *access = &copy;
      if (shared && copy.condition != shared && copy.condition)
        {
          copy.condition = shared;
          copy.is_certain = false;
        }
      footprint.is_written |= access->is_write;
      footprint.is_read |= !access->is_write || access->is_atomic;
      ends.is_unbounded |= !access->offset || !access->bytes;
      if (starts.is_unbounded || ends.is_unbounded)
        continue;
      const struct expr *domain = access_domain (model, access, scope);
      bool is_certain = access_is_certain (model, access, scope);
      range_collect (model, &starts, poly_scale (model, access->offset, -1),
                     domain, scope, is_certain);
      range_collect (model, &ends,
                     poly_add (model, access->offset, access->bytes), domain,
                     scope, is_certain);
    }
  if (!starts.is_unbounded && !ends.is_unbounded)
    set_ends (model, &footprint, &starts, &ends);
  return footprint;
}

struct footprint
analysis_footprint (struct model *model, int base, int loop)
{
  int *accesses = NULL;
  int count = 0;
  bool has_stray = false;
  for (int index = 0; index < model->access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if ((access->base != base && access->base >= 0)
          || !model_loop_contains (model, loop, access->loop))
        continue;
      if (access->base == base)
        STORE_PUSH (model, accesses, count, index);
      else
        has_stray = true;
    }

  struct footprint footprint = footprint_of (model, accesses, count, loop);
  const struct model_base *object = &model->bases[base];
  if (!footprint.low && loop > 0 && object->contents == CONTENTS_ARRAY)
    {
      footprint.low = footprint.plain_low = object->low;
      footprint.high = footprint.plain_high = object->high;
    }
  else if (footprint.low && footprint.is_written && !has_stray
           && !footprint.is_over_budget)
    {
      const struct expr *test = cover_overwritten (
          model, base, loop, footprint.plain_low, footprint.plain_high);
      footprint.overwritten = expr_is (test, 0) ? NULL : test;
    }
  return footprint;
}
