/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Share out a band's index space.  Threads stride over it, so any grid is
   right.  */

#include "codegen/kernel/spread.h"
#include "codegen/kernel/balance.h"
#include "codegen/kernel/in-step.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/records.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/stamps.h"
#include "codegen/kernel/tiles.h"

static void
spread_strided (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  struct team *team = kernel->team;
  const struct kernel_plan *plan = kernel->plan;
  tree first = emit_copy (team_rank (team, run->node->levels));
  tree stride = hold (team_count (team, run->node->levels));
  /* Where rows are split, block B has piece B / ROWS of row B % ROWS.  */
  if (plan->split_loop && run->head == plan->top)
    {
      *split_rows (kernel) = hold (run->total);
      emit_assign (first, modulo (first, *split_rows (kernel)));
    }
  else if (run->head == plan->split_loop)
    {
      tree rows = *split_rows (kernel);
      emit_add (first, times (divided (block_index (team), rows), stride));
      stride = hold (times (stride, divided (grid_size (team), rows)));
    }

  const struct loop_plan *planned = &plan->loops[run->loops[0]];
  if (planned->jam > 1 && !stamps_count (kernel)
      && !sections_have (kernel, SECTION_FOLDED)
      && !sections_have (kernel, SECTION_SCRATCH))
    {
      in_step_begin (run);
      if (!planned->skips_whole_rounds)
        run_whole_rounds (run, first, stride);
      if (planned->may_repeat)
        run_ragged_rounds (*run, first, stride);
      in_step_end (run);
      if (planned->may_repeat)
        return;
    }
  EMIT_FOR (index, first, run->total, stride)
    {
      team_keep_rolled (team);
      if (plan->exchanges)
        records_note_warp (
            kernel, hold (less (bit_or (index, WARP_SIZE - 1), run->total)));
      band_run_at (run, index);
    }
}

/* The iterations that each of GANGS gets at once, out of TOTAL.  */
static tree
dealt_size (const struct band_run *run, tree total, tree gangs)
{
  const struct code_loop *loop = &run->kernel->source->loops[run->head];
  if (!loop->has_variable_chunk)
    return loop->chunk ? num (loop->chunk)
                       : hold (maximum (divide_up (total, gangs), 1));
  tree size = NULL;
  FOR_EACH (stmt, loop->statements)
    if (stmt->call == MARKS_LOOP && stmt->loop == run->head)
      size = stmt->operands.at[2];
  return hold (
      maximum (value_before (run->kernel->copier, run->head, size), 1));
}

static void
spread_gangs (const struct band_run *run)
{
  struct team *team = run->kernel->team;
  tree total = hold (run->total), gangs = team_count (team, LEVEL_GANG);
  tree size = dealt_size (run, total, gangs);
  EMIT_FOR (first, times (block_index (team), size), total, times (gangs, size))
    EMIT_FOR (index, first, minimum (plus (first, size), total), 1)
      band_run_at (run, index);
}

/* On the CPU each gang takes one piece, and runs it a row at a time.  */
static void
spread_chunks (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  tree total = hold (run->total);
  tree gang = team_rank (kernel->team, run->node->levels);
  tree gangs = team_count (kernel->team, run->node->levels);
  tree share = hold (divided (total, gangs));
  tree extra = hold (modulo (total, gangs));
  tree index = emit_copy (plus (times (gang, share), minimum (gang, extra)));
  tree end = hold (plus (plus (index, share), less (gang, extra)));

  struct position *inner = &kernel->positions[run->loops[0]];
  inner->run = new_variable (LONG_TYPE);
  EMIT_WHILE (less (index, end))
    {
      band_set_position (run, index);
      emit_assign (inner->run,
                   sections_have (kernel, SECTION_SCRATCH)
                       ? num (1)
                       : minimum (minus (end, index),
                                  minus (run->sizes[0], inner->iteration)));
      band_run_position (run);
      emit_add (index, inner->run);
    }
}

/* In each round, each lane finds its iteration's terms.  Then all lanes take in
   all of those, in order.  */
static void
spread_terms (const struct band_run *run)
{
  struct team *team = run->kernel->team;
  tree lane = thread_index (team, 0);
  EMIT_FOR (first, 0, run->total, WARP_SIZE)
    {
      team_keep_rolled (team);
      value_list totals = { 0 };
      FOR_EACH_AT (part, run->parts)
        {
          PUSH (totals, emit_copy (part->variable));
          partial_reset (part);
        }
      EMIT_IF (less (plus (first, lane), run->total))
        band_run_at (run, plus (first, lane));
      for (int index = 0; index < totals.count; index++)
        {
          const struct partial *part = &run->parts.at[index];
          tree total = totals.at[index];
          for (int other = 0; other < WARP_SIZE; other++)
            {
              reserve_fill (total, part->outer_reserve);
              tree term = team_read_lane (team, part->variable, num (other));
              emit_assign (total, reduction_combine (part->op, total, term));
            }
          emit_assign (part->variable, total);
        }
    }
}

void
spread (struct band_run *run)
{
  const struct kernel *kernel = run->kernel;
  switch (run->node->spread)
    {
    case SPREAD_GANGS:
      /* Without a chunk, the CPU's pieces are the gangs' own.  */
      if (kernel->team->has_lanes || kernel->source->loops[run->head].chunk)
        return spread_gangs (run);
      return spread_chunks (run);
    case SPREAD_CHUNKS:
      return spread_chunks (run);
    case SPREAD_TERMS:
      return spread_terms (run);
    case SPREAD_BALANCED:
      return spread_balanced (run);
    case SPREAD_TILES:
      return spread_tiles (run);
    case SPREAD_STACKS:
      return spread_stacks (run);
    default:
      return spread_strided (run);
    }
}
