/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have each iteration of a thread's loop supply the elements of the next.

   What both touch stays in a register.  The rest is loaded an iteration early,
   as far as registers allow.  A line solver then never waits for a value that
   it has just stored, nor for the next row of its matrix.  */

#include "analysis/poly.h"
#include "schedule/promoter.h"

bool
element_is_passed (const struct promoted_element *element)
{
  return element->source >= 0 || element->stride;
}

static const struct model_access *
described (const struct promoter *promoter, int element)
{
  return &promoter->planner->model->accesses[first_access (promoter, element)];
}

/* The element whose register ends up with what lies at NEXT, which is an offset
   like ELEMENT's; or -1.  */
static int
find_source (const struct promoter *promoter, int element,
             const struct expr *next)
{
  const struct model_access *own = described (promoter, element);
  for (int other = 0; other < promoter->result.element_count; other++)
    if (promoter->lives[other].offset == next
        && promoter->lives[other].is_certain
        && described (promoter, other)->base == own->base
        && described (promoter, other)->bytes == own->bytes)
      return other;
  return -1;
}

/* Whether an iteration leaves alone what lies there.  */
static bool
stays_unwritten (struct promoter *promoter, int element,
                 const struct expr *next)
{
  struct life later = promoter->lives[element];
  later.offset = next;
  int tests = promoter->test_count;
  for (int other = 0; other < promoter->result.element_count; other++)
    if (promoter->lives[other].is_written
        && described (promoter, other)->base
               == described (promoter, element)->base
        && !may_tell_apart (promoter, &later, &promoter->lives[other]))
      {
        promoter->test_count = tests;
        return false;
      }
  return true;
}

int64_t
passing_plan (struct promoter *promoter, int64_t room)
{
  struct model *model = promoter->planner->model;
  struct promotion *result = &promoter->result;
  for (int index = 0; index < result->element_count; index++)
    room -= described (promoter, index)->bytes->value;
  int64_t taken = 0;
  for (int index = 0; index < result->element_count; index++)
    {
      const struct life *life = &promoter->lives[index];
      struct promoted_element *element = &result->elements[index];
      if (!life->is_input || !life->is_certain
          || !access_start (model, first_access (promoter, index),
                            promoter->planner->plan->top))
        continue;
      const struct expr *stride
          = expr_stride (model, life->offset, promoter->loop);
      const struct expr *next = poly_add (model, life->offset, stride);
      int64_t bytes = described (promoter, index)->bytes->value;
      element->source = find_source (promoter, index, next);
      if (element->source < 0 && taken + bytes <= room
          && stays_unwritten (promoter, index, next))
        {
          element->stride = stride;
          taken += bytes;
        }
    }
  return taken;
}
