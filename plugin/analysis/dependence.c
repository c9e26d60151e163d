/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The questions of analysis.h about the order of a region's accesses, each put
   as an inquiry.  */

#include "analysis/inquiry.h"

static bool
is_inside (const struct model *model, int access, int loop)
{
  return model_loop_contains (model, loop, model->accesses[access].loop);
}

/* Whether each iteration of LOOP has its own BASE.  */
static bool
is_owned (const struct model *model, int base, int loop)
{
  return base >= 0 && model->bases[base].owner >= 0
         && model_loop_contains (model, loop, model->bases[base].owner);
}

/* The iterations of LOOP against each other, across all of OUTER.  */
static struct inquiry
start_parallel_inquiry (struct model *model, int loop, int outer, int scope,
                        const char *included)
{
  struct inquiry inquiry
      = inquiry_start (model, outer, scope, RELATION_DIFFERENT);
  inquiry.is_symmetric = true;
  inquiry_add_level (&inquiry, loop, loop);
  for (int index = 0; index < model->access_count && loop > 0; index++)
    if (is_inside (model, index, outer) && (!included || included[index])
        && !model->accesses[index].is_final
        && !is_owned (model, model->accesses[index].base, loop))
      side_add_access (model, &inquiry.sides[0], index);
  return inquiry;
}

struct verdict
analysis_loop (struct model *model, int loop, int scope)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, scope, NULL);
  inquiry.offers_privatisations = true;
  return inquiry_conclude (&inquiry);
}

struct verdict
analysis_part (struct model *model, int loop, const char *included)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, loop, included);
  return inquiry_conclude (&inquiry);
}

static bool
is_regular (const struct model *model, const struct model_access *access,
            int loop)
{
  return access->offset && access->bytes && !access->is_atomic
         && access->bytes->kind == EXPR_CONSTANT
         && access_is_certain (model, access, loop)
         && !(access->condition && expr_varies (model, access->condition, loop))
         && !(access->update && !expr_varies (model, access->offset, loop));
}

struct verdict
analysis_certain_dependence (struct model *model, int loop)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, loop, NULL);
  for (int index = 0; index < inquiry.sides[0].count; index++)
    {
      const struct group *group = &inquiry.sides[0].groups[index];
      /* Each gang has its own copy of what the region owns.  */
      if (group->base < 0 || model->bases[group->base].owner == 0
          || question_base_moves (&inquiry.question, group->base))
        continue;
      struct cursor cursor = cursor_start (group, group);
      while (cursor_advance (&inquiry, &cursor))
        {
          const struct model_access *first
              = &model->accesses[cursor.accesses[0]];
          const struct model_access *second
              = &model->accesses[cursor.accesses[1]];
          if (first->is_write != second->is_write
              && is_regular (model, first, loop)
              && is_regular (model, second, loop)
              && pair_must_meet (&inquiry.question, first, second))
            {
              inquiry_refuse (&inquiry, &cursor, VERDICT_DEPENDENT);
              return inquiry.verdict;
            }
        }
    }
  return inquiry.verdict;
}

struct verdict
analysis_interchange (struct model *model, int loop, int outer, int scope)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, outer, scope, NULL);
  return inquiry_conclude (&inquiry);
}

struct verdict
analysis_undisturbed (struct model *model, int access, int loop, int scope)
{
  struct inquiry inquiry = inquiry_start (model, loop, scope, RELATION_ANY);
  const struct model_access *kept = &model->accesses[access];
  side_add_access (model, &inquiry.sides[0], access);
  for (int index = 0; index < model->access_count; index++)
    {
      const struct model_access *other = &model->accesses[index];
      bool is_same_element = kept->base >= 0 && other->base == kept->base
                             && kept->offset && other->offset == kept->offset
                             && other->bytes == kept->bytes;
      if (other->is_write && !is_same_element && is_inside (model, index, loop))
        side_add_access (model, &inquiry.sides[1], index);
    }
  return inquiry_conclude (&inquiry);
}

struct verdict
analysis_separate (struct model *model, int loop)
{
  const intptr_t key[] = { TOPIC_SEPARATE, loop };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (*slot)
    return *(const struct verdict *)*slot;
  struct verdict *verdict = store_allocate (model, sizeof *verdict);
  *slot = verdict;
  struct inquiry inquiry = inquiry_start (model, loop, loop, RELATION_ANY);
  inquiry.is_symmetric = inquiry.compares_bases = true;
  for (int index = 0; index < model->access_count; index++)
    if (is_inside (model, index, loop))
      {
        /* Rows of one family may be one row, and atomics count too.  */
        const struct model_access *access = &model->accesses[index];
        if (access->base < 0 || model->bases[access->base].family
            || access->is_atomic)
          return *verdict = (struct verdict){ .kind = VERDICT_DEPENDENT };
        side_add_access (model, &inquiry.sides[0], index);
      }
  return *verdict = inquiry_conclude (&inquiry);
}

/* The first loop in LOOP, or -1.  */
static int
first_child (const struct model *model, int loop)
{
  for (int child = loop + 1; child < model->loop_count; child++)
    if (model->loops[child].parent == loop)
      return child;
  return -1;
}

struct verdict
analysis_fusion (struct model *model, int first, int second, int depth)
{
  struct inquiry inquiry
      = inquiry_start (model, first, first, RELATION_DIFFERENT);
  inquiry.question.loops[1] = inquiry.question.scopes[1] = second;
  for (int index = 0; index < model->access_count; index++)
    if (is_inside (model, index, first))
      side_add_access (model, &inquiry.sides[0], index);
    else if (is_inside (model, index, second))
      side_add_access (model, &inquiry.sides[1], index);
  for (int level = 0; level < depth && first > 0 && second > 0; level++)
    {
      inquiry_add_level (&inquiry, first, second);
      first = first_child (model, first);
      second = first_child (model, second);
    }
  return inquiry_conclude (&inquiry);
}

struct verdict
analysis_apart (struct model *model, int first, int second, const char *sides)
{
  struct inquiry inquiry = inquiry_start (model, first, first, RELATION_ANY);
  inquiry.question.loops[1] = inquiry.question.scopes[1] = second;
  for (int index = 0; index < model->access_count; index++)
    if (sides[index])
      side_add_access (model, &inquiry.sides[sides[index] - 1], index);
  return inquiry_conclude (&inquiry);
}

/* Compare the counters of the loops from OUTER down to INNER.  */
static void
add_levels (struct inquiry *inquiry, int outer, int inner)
{
  if (inner != outer)
    add_levels (inquiry, outer, inquiry->question.model->loops[inner].parent);
  inquiry_add_level (inquiry, inner, inner);
}

struct verdict
analysis_distribution (struct model *model, int loop, int cut, int scope)
{
  struct inquiry inquiry = inquiry_start (model, loop, scope, RELATION_LATER);
  for (int index = 0; index < model->access_count; index++)
    if (is_inside (model, index, loop))
      side_add_access (model, &inquiry.sides[index >= cut], index);
  if (inquiry.sides[0].count == 0 || inquiry.sides[1].count == 0)
    return inquiry.verdict;

  /* The cut may pass through inner loops too.  */
  int inner = model->accesses[cut].loop;
  while (inner > loop && !is_inside (model, cut - 1, inner))
    inner = model->loops[inner].parent;
  add_levels (&inquiry, loop,
              model_loop_contains (model, loop, inner) ? inner : loop);

  /* What an iteration owns would not last from one loop to the other.  */
  for (int left = 0; left < inquiry.sides[0].count; left++)
    for (int right = 0; right < inquiry.sides[1].count; right++)
      {
        const struct group *one = &inquiry.sides[0].groups[left];
        const struct group *other = &inquiry.sides[1].groups[right];
        struct cursor cursor = cursor_start (one, other);
        if (one->base == other->base && is_owned (model, one->base, loop)
            && cursor_advance (&inquiry, &cursor))
          {
            inquiry_refuse (&inquiry, &cursor, VERDICT_DEPENDENT);
            return inquiry.verdict;
          }
      }
  return inquiry_conclude (&inquiry);
}
