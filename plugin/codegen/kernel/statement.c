/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Offer each statement to the mechanisms that may stand in for it, and copy it
   if none does.  */

#include "codegen/kernel/statement.h"
#include "codegen/kernel/barrier.h"
#include "codegen/kernel/combine.h"
#include "codegen/kernel/cooperative.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/haste.h"
#include "codegen/kernel/inspection.h"
#include "codegen/kernel/ordered.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/promotion.h"
#include "codegen/kernel/quotients.h"
#include "codegen/kernel/records.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/results.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/stages.h"
#include "codegen/kernel/storage.h"
#include "codegen/kernel/unrolled.h"
#include "codegen/kernel/vectors.h"
#include "target/atomics.h"

/* Copy STMT if it is part of an addition that the lanes make at once.  The load
   finds zero, which leaves the store with what is to be added.  */
static bool
copy_tally (struct kernel *kernel, const struct statement *stmt)
{
  if (kernel->plan->accesses[stmt->access].kind != ACCESS_TALLIED)
    return false;
  FOR_COPIES_OF (kernel, stmt->name)
    if (stmt->name)
      emit_assign (variable (kernel, stmt->name),
                   zero_of (plain_type (type_of (stmt->name))));
    else EMIT_IF (is_present (kernel))
      emit_atomic_update (
          REDUCE_ADD, reference_in (kernel->copier, stmt->target),
          value (kernel, stmt->operands.at[0]), kernel->team->target);
  return true;
}

/* Copy STMT if it is one that every thread deals with in a way of its own.  */
static bool
copy_special (struct kernel *kernel, const struct statement *stmt)
{
  if (stmt->call == MARKS_RESULT)
    copy_result (kernel, stmt);
  if (stmt->call == MARKS_RESULT || stmt->call == MARKS_REDUCTION)
    return true;
  if (stmt->kind == IS_CALL)
    return copy_allocation (kernel, stmt)
           || copy_cooperative_call (kernel, stmt);
  return stmt->access >= 0
         && (copy_element (kernel, stmt) || copy_promoted (kernel, stmt)
             || copy_staged (kernel, stmt) || copy_held (kernel, stmt)
             || hold_piece (kernel, stmt) || copy_tally (kernel, stmt));
}

static void
copy_addition (struct kernel *kernel, const struct statement *stmt)
{
  tree address = passed_argument (kernel->copier, stmt, 0);
  tree added = value (kernel, stmt->operands.at[1]);
  tree old = stmt->name ? variable (kernel, stmt->name)
                        : new_variable (type_of (added));
  emit (build_atomic_add (kernel->team->target, old, address, added));
}

static void
copy_in_step (struct kernel *kernel, const struct statement *stmt)
{
  FOR_COPIES_OF (kernel, stmt->name)
    {
      if (copy_section_update (kernel, stmt) || copy_extremum (kernel, stmt)
          || copy_quotient (kernel, stmt) || copy_hasty_product (kernel, stmt))
        continue;
      if (stmt->call == MARKS_ADDITION)
        copy_addition (kernel, stmt);
      else EMIT_IF (stmt->has_effect ? is_present (kernel) : num (1))
        copy_statement (kernel->copier, stmt);
    }
}

void
statement_emit (struct kernel *kernel, const struct statement *stmt)
{
  if ((stmt->name && is_invariant (kernel->source, stmt->name))
      || ordered_skips (kernel, stmt))
    return;
  emit_at_statement (stmt);
  kernel->current = stmt;
  if (copy_special (kernel, stmt))
    return;
  reserves_before (kernel, stmt);
  if (stmt->kind == IS_CLOBBER)
    storage_clobber (kernel, stmt->target);

  unsigned group = free_levels (kernel, stmt->loop);
  if (!barrier_before (kernel, stmt, group))
    return copy_in_step (kernel, stmt);
  tree result = stmt->name ? variable (kernel, stmt->name) : NULL;
  if (result)
    emit_assign (result, zero_of (type_of (result)));
  EMIT_IF (is_leader (kernel->team, group))
    copy_in_step (kernel, stmt);
  if (result)
    broadcast (kernel, result, group);
}

void
statements_emit (struct copier *copier, const struct block *block)
{
  struct kernel *kernel = copier->kernel;
  if (kernel->inspection)
    return inspect_block (kernel, block);
  barrier_begin_block (kernel, block);
  FOR_EACH (stmt, block->statements)
    statement_emit (kernel, stmt);
  barrier_end_block (kernel, block);
}
