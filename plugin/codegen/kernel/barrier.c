/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make threads wait for each other where they share memory.  */

#include "codegen/kernel/barrier.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/storage.h"

/* What has happened to shared data since the last barrier.  */
struct barrier
{
  bool has_read, has_written;
};

void
barrier_emit (struct kernel *kernel, const struct plan_node *node)
{
  if (node && node->kind == NODE_BARRIER && !kernel->runs_alone)
    team_sync (kernel->team, node->levels);
}

bool
all_rows_pass (struct kernel *kernel, const struct block *block)
{
  const struct source *source = kernel->source;
  const struct kernel_plan *plan = kernel->plan;
  bool holds = plan->tree->rows_converge
               && !source->loops[plan->top].results.count
               && !sections_count (kernel);
  for (int loop = block->loop; holds && loop >= plan->top;
       loop = source->loops[loop].parent)
    {
      holds = plan->loops[loop].levels == plan->loops[plan->top].band.levels
              && !plan->loops[loop].bound
              && dominates (source, block,
                            edge_from (source, source->loops[loop].back));
      block = source->loops[loop].header;
    }
  return holds;
}

/* Whether STMT reads, or if WRITES writes, REF where other threads can see.  */
static bool
is_shared (struct kernel *kernel, const struct statement *stmt, tree ref,
           bool writes)
{
  int access = ref ? access_to (kernel->source, stmt, ref) : -1;
  return access >= 0 && kernel->source->accesses.at[access].writes == writes
         && !is_replicated (kernel, kernel->source->accesses.at[access].base)
         && !element_variable (kernel, access, stmt->loop);
}

static bool
touches_shared (struct kernel *kernel, const struct statement *stmt,
                bool writes)
{
  if (stmt->kind == IS_CLOBBER)
    return false;
  if (stmt->kind == IS_CALL && (writes ? stmt->has_effect : stmt->uses_memory))
    return true;
  bool touches = is_shared (kernel, stmt, stmt->target, writes);
  FOR_EACH (operand, stmt->operands)
    touches = touches || is_shared (kernel, stmt, operand, writes);
  return touches;
}

bool
barrier_before (struct kernel *kernel, const struct statement *stmt,
                unsigned group)
{
  struct barrier *state = STATE (kernel, barrier);
  bool writes = group && touches_shared (kernel, stmt, true);
  if (!writes && !(group && touches_shared (kernel, stmt, false)))
    return false;
  if (writes ? state->has_read : state->has_written)
    team_sync (kernel->team, group);
  *state = (struct barrier){ !writes, writes };
  return writes;
}

void
barrier_passed (struct kernel *kernel)
{
  *STATE (kernel, barrier) = (struct barrier){ false, false };
}

void
barrier_begin_block (struct kernel *kernel, const struct block *block)
{
  STATE (kernel, barrier)->has_read = true;
  kernel->team->is_converged = all_rows_pass (kernel, block);
}

void
barrier_end_block (struct kernel *kernel, const struct block *block)
{
  unsigned group = free_levels (kernel, block->loop);
  if (kernel->barrier->has_written)
    team_sync (kernel->team, group);
  kernel->barrier->has_written = kernel->team->is_converged = false;
  kernel->job->rows_meet |= group == LEVEL_VECTOR;
}
