/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Store a region's scalars, and combine those that its gangs reduce.  */

#include "codegen/kernel/results.h"
#include "codegen/kernel/combine.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/sections.h"

/* Each gang's part of what the gangs reduce, and the marker of each.  */
struct results
{
  partial_list parts;
  statement_list markers;
};

/* How the gangs reduce MARKER's value, which no clause says.  If they do, only
   the first starts from the variable's value.  */
static enum reduction_op
inferred_reduction (struct kernel *kernel, const struct statement *marker)
{
  tree first = marker->operands.at[MARKED_FIRST];
  tree last = marker->operands.at[MARKED_VALUE];
  int loop;
  enum reduction_op op = reduction_behind (kernel->source, last, &loop);
  if (!op || !(kernel->plan->loops[loop].levels & LEVEL_GANG))
    return REDUCE_NONE;
  if (is_ssa_name (first))
    input_set (kernel, first,
               emit_copy (choose (block_index (kernel->team),
                                  reduction_identity (op, type_of (last)),
                                  value (kernel, first))));
  return op;
}

void
results_begin (struct kernel *kernel)
{
  struct results *state = STATE (kernel, results);
  FOR_EACH (stmt, kernel->source->loops[0].statements)
    {
      enum reduction_op op = stmt->call != MARKS_RESULT ? REDUCE_NONE
                             : stmt->accumulates
                                 ? stmt->op
                                 : inferred_reduction (kernel, stmt);
      if (!op)
        continue;
      tree type = type_of (stmt->operands.at[MARKED_VALUE]);
      PUSH (state->markers, stmt);
      PUSH (state->parts,
            partial_of (emit_copy (reduction_identity (op, type)), op));
    }
}

static void
store_result (struct kernel *kernel, const struct statement *marker,
              tree result)
{
  tree target = memory_at (type_of (result),
                           value (kernel, marker->operands.at[MARKED_ADDRESS]));
  if (marker->accumulates)
    result = reduction_combine (marker->op, emit_value (target), result);
  emit_assign (target, result);
}

void
copy_result (struct kernel *kernel, const struct statement *marker)
{
  const struct results *state = STATE (kernel, results);
  tree result = value (kernel, marker->operands.at[MARKED_VALUE]);
  for (int index = 0; index < state->parts.count; index++)
    if (state->markers.at[index] == marker)
      return emit_assign (state->parts.at[index].variable, result);

  /* A gang that left the variable alone must not undo another's store.  */
  tree changed = num (1);
  if (has_gangs (kernel))
    changed = bits_differ (value (kernel, marker->operands.at[MARKED_FIRST]),
                           result);
  EMIT_IF (is_leader (kernel->team, free_levels (kernel, 0)))
    EMIT_IF (changed)
      store_result (kernel, marker, result);
}

void
results_finish (struct kernel *kernel)
{
  const struct results *state = kernel->results;
  if (!state->parts.count && !sections_count (kernel))
    return;
  AFTER_GRID (kernel, state->parts, free_levels (kernel, 0))
    for (int index = 0; index < state->parts.count; index++)
      store_result (kernel, state->markers.at[index],
                    state->parts.at[index].variable);
}
