/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run each iteration dry: without its stores, without what depends on them, and
   past the loops whose ranges the analysis can tell.  */

#include "codegen/kernel/inspection.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/sequence.h"
#include "codegen/kernel/statement.h"

struct inspection
{
  const bool *is_unknown; /* For each statement: whether it is left out.  */
  int suspect;
  tree low, high; /* Of the suspect, so far.  */
};

/* The loop around STMT that PLAN passes by, or 0.  */
static int
summary_around (const struct source *source, const struct kernel_plan *plan,
                const struct statement *stmt)
{
  int loop = stmt->loop;
  while (loop > 0 && !plan->loops[loop].is_summarised)
    loop = source->loops[loop].parent;
  return loop;
}

/* Whether STMT, in the loop PASSED, gives a value that a dry run lacks.  It has
   those that the loop's test computes alike each time.  */
static bool
is_lost (const struct source *source, const struct statement *stmt, int passed)
{
  return stmt->name && !is_invariant (source, stmt->name)
         && (stmt->block != source->loops[passed].header
             || varies_in (source, stmt->name, passed));
}

/* Whether USER reads a value that IS_UNKNOWN, or that is lost to it.  */
static bool
lacks_operand (const struct source *source, const struct kernel_plan *plan,
               const struct statement *user, const bool *is_unknown)
{
  FOR_EACH (name, user->uses)
    {
      const struct statement *stmt = statement_defining (source, name);
      int passed = stmt ? summary_around (source, plan, stmt) : 0;
      if ((stmt && is_unknown[stmt->number])
          || (passed && !encloses (source, passed, user->loop)
              && is_lost (source, stmt, passed)))
        return true;
    }
  return false;
}

static bool
is_written_in (const struct source *source, int base, int loop)
{
  FOR_EACH_AT (store, source->accesses)
    if (store->writes && store->base == base
        && encloses (source, loop, store->stmt->loop))
      return true;
  return false;
}

/* For each statement: whether it is in the nest, and a dry run does not have
   its value.  */
static const bool *
find_unknowns (const struct source *source, const struct kernel_plan *plan)
{
  const struct code_loop *top = &source->loops[plan->top];
  bool *is_unknown = NEW (bool, source->statement_count);
  FOR_EACH_AT (access, source->accesses)
    is_unknown[access->stmt->number]
        |= encloses (source, plan->top, access->stmt->loop)
           && is_written_in (source, access->base, plan->top);
  FOR_EACH_AT (result, top->results)
    if (result->web.count)
      is_unknown[statement_defining (source, result->name)->number] = true;
  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH (stmt, top->statements)
        if (!is_unknown[stmt->number]
            && lacks_operand (source, plan, stmt, is_unknown))
          changed = is_unknown[stmt->number] = true;
    }
  return is_unknown;
}

bool
may_run_dry (const struct source *source, const struct kernel_plan *plan)
{
  const bool *is_unknown = find_unknowns (source, plan);
  FOR_EACH (stmt, source->loops[plan->top].statements)
    if (is_unknown[stmt->number] && !summary_around (source, plan, stmt)
        && (stmt->kind == IS_TEST || stmt->kind == IS_SWITCH
            || stmt->kind == IS_JUMP))
      return false;
  /* A range may name any symbol.  */
  value_list names = names_in_symbols (source);
  FOR_EACH (name, names)
    {
      const struct statement *stmt = statement_defining (source, name);
      int passed = stmt ? summary_around (source, plan, stmt) : 0;
      if ((stmt && is_unknown[stmt->number])
          || (passed && is_lost (source, stmt, passed)
              && is_used_outside (source, name, passed)))
        return false;
    }
  return true;
}

static void
note_range (const struct inspection *state, tree from, tree to)
{
  EMIT_IF (less (from, to))
    {
      emit_assign (state->low, minimum (state->low, from));
      emit_assign (state->high, maximum (state->high, to));
    }
}

/* Note what STMT would touch of the suspect.  */
static void
note_accesses (struct kernel *kernel, const struct statement *stmt)
{
  for (int index = 0; index < kernel->source->accesses.count; index++)
    if (kernel->source->accesses.at[index].stmt == stmt
        && kernel->source->accesses.at[index].base
               == kernel->inspection->suspect)
      {
        struct model_access access = kernel->model->accesses[index];
        tree offset = hold (term_before (kernel->copier, 0, access.offset));
        note_range (
            kernel->inspection, offset,
            plus (offset, term_before (kernel->copier, 0, access.bytes)));
      }
}

void
inspect_block (struct kernel *kernel, const struct block *block)
{
  FOR_EACH (stmt, block->statements)
    if (kernel->inspection->is_unknown[stmt->number])
      note_accesses (kernel, stmt);
    else
      statement_emit (kernel, stmt);
}

void
inspect_summary (struct flow *piece, int loop)
{
  struct copier *copier = piece->copier;
  const struct source *source = copier->source;
  const struct inspection *state = copier->kernel->inspection;
  FOR_EACH (stmt, source->loops[loop].header->statements)
    if (stmt->name && !state->is_unknown[stmt->number]
        && !is_invariant (source, stmt->name) && !is_lost (source, stmt, loop))
      emit_assign (variable_of (copier, stmt->name),
                   value_before (copier, loop, stmt->name));
  struct footprint range
      = analysis_footprint (source->model, state->suspect, loop);
  note_range (state, hold (term_before (copier, loop, range.low)),
              hold (term_before (copier, loop, range.high)));
  flow_follow (piece, source->loops[loop].exit);
}

/* Compare the iteration FIRST with the next one that touches anything.  */
static void
inspect_from (struct kernel *kernel, tree first, tree count, struct memo start)
{
  struct inspection *state = kernel->inspection;
  int top = kernel->plan->top;
  tree iteration = emit_copy (first), end = emit_copy (num (0));
  EMIT_WHILE (less (iteration, count))
    {
      state->low = emit_copy (num (INT64_MAX));
      state->high = emit_copy (num (INT64_MIN));
      emit_assign (counter_of (kernel->copier, top), iteration);
      set_inductions (kernel->copier, top, start, iteration);
      run_iteration (kernel, top);

      tree is_own = hold (equal (iteration, first));
      tree has_range = hold (less (state->low, state->high));
      EMIT_IF (is_own)
        emit_assign (end, state->high);
      EMIT_IF (less (is_own, less (state->low, end)))
        emit_assign (
            memory_at (WORD_TYPE, argument (kernel, kernel->job->alarm)),
            num (1));
      emit_assign (iteration, choose (equal (is_own, has_range),
                                      plus (iteration, 1), count));
    }
}

void
inspection_run (struct kernel *kernel)
{
  const struct kernel_plan *plan = kernel->plan;
  struct inspection *state = STATE (kernel, inspection);
  state->is_unknown = find_unknowns (kernel->source, plan);
  tree count = num (argument (kernel, band_count (kernel->job, plan->top)));
  struct memo start = loop_start (kernel->copier, plan->top);
  declare_names (kernel->copier, plan->top);
  for (int index = 0; index < plan->suspect_count; index++)
    {
      state->suspect = plan->suspects[index];
      EMIT_FOR (first, team_rank (kernel->team, LEVELS_ALL), count,
                team_count (kernel->team, LEVELS_ALL))
        inspect_from (kernel, first, count, start);
    }
}
