/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the arrays that a loop uses only as scratch space, for a loop that is
   declared independent but lacks a private clause for them.  */

#include "analysis/analysis.h"
#include "analysis/cover.h"
#include "analysis/expr.h"

/* Whether LOOP reads BASE, and always writes the same bytes of it.  */
static bool
may_be_scratch (struct model *model, int base, int loop)
{
  bool is_read = false;
  bool is_written = false;
  for (int index = 0; index < model->access_count; index++)
    {
      const struct model_access *access = &model->accesses[index];
      if (access->base != base
          || !model_loop_contains (model, loop, access->loop))
        continue;
      if (access->is_atomic || !access->offset
          || (access->is_write
              && expr_moves_with (model, access->offset, loop)))
        return false;
      is_read |= !access->is_write;
      is_written |= access->is_write && access->is_certain;
    }
  return is_read && is_written;
}

struct verdict
analysis_scratch (struct model *model, int loop)
{
  struct verdict verdict = { .kind = VERDICT_INDEPENDENT };
  struct privatisation *privatisations = NULL;
  for (int base = 0; base < model->base_count; base++)
    if (model->bases[base].low && may_be_scratch (model, base, loop)
        && expr_is (cover_is_scratch (model, base, loop, loop), 1)
        && analysis_footprint (model, base, loop).is_exact)
      {
        struct privatisation privatisation = { PRIVATISATION_PRIVATISE, base };
        STORE_PUSH (model, privatisations, verdict.privatisation_count,
                    privatisation);
      }
  verdict.privatisations = privatisations;
  return verdict;
}
