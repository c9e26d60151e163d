/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the launcher does and knows, for those who rewrite a region's loops.  */

#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/rewrites.h"

/* Whether VALUE has a symbol that the runtime gives once it has mapped the
   bases.  */
static bool
needs_mapping (const struct schedule_input *in, const struct expr *value)
{
  struct model *model = in->model;
  const intptr_t key[] = { TOPIC_MAPPING, (intptr_t)value };
  const void **known = store_slot (model, key, LENGTH (key));
  if (*known)
    return *known == value;
  bool found
      = value == model->pointees_disjoint || value == in->calls_contained;
  for (int base = 0; value->kind == EXPR_SYMBOL && base < in->base_count;
       base++)
    found
        |= value == model->bases[base].low || value == model->bases[base].high;
  for (int index = 0; index < 3 && value->operands[index]; index++)
    found = found || needs_mapping (in, value->operands[index]);
  *known = found ? (const void *)value : model;
  return found;
}

bool
is_known_first (struct schedule *schedule, const struct expr *guard)
{
  return !guard
         || (!expr_is (guard, 0) && !expr_varies (schedule->in.model, guard, 0)
             && !needs_mapping (&schedule->in, guard));
}

bool
is_sequential (struct schedule *schedule, int loop)
{
  struct verdict verdict;
  return schedule_obstacle (schedule, loop, &verdict);
}

bool
is_launched (struct schedule *schedule, int loop)
{
  while ((loop = schedule->in.model->loops[loop].parent) > 0)
    if (!is_sequential (schedule, loop))
      return false;
  return true;
}

int
access_home (const struct schedule *schedule, int access)
{
  int tested = schedule->in.accesses[access].tested_loop;
  return tested ? tested : schedule->in.model->accesses[access].loop;
}

int
outermost_loop (const struct model *model, int loop)
{
  while (model->loops[loop].parent > 0)
    loop = model->loops[loop].parent;
  return loop;
}

/* Sections that do not meet may lie in different mappings.  */
const struct expr *
mappings_agree (struct schedule *schedule)
{
  struct model *model = schedule->in.model;
  const struct expr *holds = FORMULA (1);
  int *users = SCHEDULE_NEW (schedule, int, model->base_count);
  for (int access = 0; access < schedule->in.access_count; access++)
    {
      int base = model->accesses[access].base, earlier = users[base];
      int nest = outermost_loop (model, access_home (schedule, access));
      users[base] = nest ? nest : earlier;
      if (!nest || !earlier || earlier == nest)
        continue;
      struct footprint one = analysis_footprint (model, base, earlier);
      struct footprint other = analysis_footprint (model, base, nest);
      if (!one.low != !other.low)
        return NULL;
      if (one.low && (one.low != other.low || one.high != other.high))
        holds = both (model, holds,
                      both (model, BELOW (one.low, other.high),
                            BELOW (other.low, one.high)));
    }
  return is_known_first (schedule, holds) ? holds : NULL;
}
