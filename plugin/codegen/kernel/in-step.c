/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A thread's tile of iterations: which values they share, and rounds of them
   along one loop.  */

#include "codegen/kernel/in-step.h"
#include "codegen/kernel/collective.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/reserves.h"

/* What branches that the copies take differently mean for a block.  */
enum
{
  IS_DIVERGENT = 1, /* It lies between one and its join...  */
  IS_JOIN = 2       /* ...or is that.  */
};

/* The bits of a copy's number that STMT depends on.  */
static unsigned
statement_mask (struct kernel *kernel, const struct statement *stmt,
                unsigned block_marks)
{
  if (stmt->has_effect || block_marks & IS_DIVERGENT
      || (stmt->is_true_merge && block_marks & IS_JOIN)
      || (stmt->is_load && stmt->access >= 0
          && element_variable (kernel, stmt->access, stmt->loop)))
    return ALL_COPIES;
  unsigned mask = 0;
  FOR_EACH (used, stmt->uses)
    mask |= mask_of (kernel->copier, used);
  return mask;
}

/* Add BITS to *MARKS, and return whether that has changed it.  */
static bool
mark (unsigned *marks, unsigned bits)
{
  unsigned before = *marks;
  return (*marks |= bits) != before;
}

/* The copies may leave BLOCK, which is in TOP, by different edges.  */
static bool
mark_arms (const struct code_loop *top, const struct block *block,
           unsigned *marks)
{
  bool changed = mark (&marks[block->join->number], IS_JOIN);
  FOR_EACH (other, top->blocks)
    if (other->position > block->position
        && other->position < block->join->position)
      changed |= mark (&marks[other->number], IS_DIVERGENT);
  return changed;
}

/* Work out which of a tile's iterations share each value.  */
static void
find_masks (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  const struct source *source = kernel->source;
  const struct code_loop *top = &source->loops[run->head];
  const struct triangle *triangle = &kernel->plan->triangle;
  unsigned *masks = NEW (unsigned, source->statement_count);
  unsigned *marks = NEW (unsigned, source->block_count);
  kernel->copier->masks = masks;
  for (int place = 0; place < run->size; place++)
    if (kernel->plan->loops[run->loops[place]].jam > 1)
      FOR_EACH_AT (each, source->loops[run->loops[place]].inductions)
        masks[each->phi->number] = (unsigned)STEP_MASK << STEP_BITS * place;
  if (triangle->skew)
    FOR_EACH_AT (each, source->loops[triangle->loop].inductions)
      masks[each->phi->number] = ALL_COPIES;
  FOR_EACH_AT (result, top->results)
    masks[statement_defining (source, result->name)->number] = ALL_COPIES;

  for (bool changed = true; changed;)
    {
      changed = false;
      FOR_EACH (stmt, top->statements)
        {
          unsigned mask
              = statement_mask (kernel, stmt, marks[stmt->block->number]);
          edge exit = source->loops[stmt->loop].exit;
          if (stmt->kind == IS_TEST && mask
              && !(exit && edge_from (source, exit) == stmt->block))
            changed |= mark_arms (top, stmt->block, marks);
          changed |= mark (&masks[stmt->number], mask);
        }
    }
}

void
in_step_begin (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  const struct code_loop *head = &kernel->source->loops[run->head];
  PUSH (run->tile, 0);
  for (int place = 0; place < run->size; place++)
    {
      int loop = run->loops[place], count = run->tile.count;
      kernel->positions[loop].shift = STEP_BITS * place;
      for (int index = 0; index < count; index++)
        for (int step = 1; step < kernel->plan->loops[loop].jam; step++)
          PUSH (run->tile, run->tile.at[index] | step << STEP_BITS * place);
    }
  find_masks (run);
  for (int index = 1; index < run->tile.count; index++)
    {
      kernel->copier->copy = run->tile.at[index];
      /* A scalar that only some iterations set starts alike in each copy.  */
      FOR_EACH (phi, head->header->phis)
        if (kernel->copier->copy & mask_of (kernel->copier, phi->name))
          emit_assign (variable (kernel, phi->name),
                       value (kernel, phi_argument (phi, head->entry)));
      PUSH (run->other_parts, partials_begin (kernel, run->head));
    }
  kernel->copier->copy = 0;
}

void
in_step_end (const struct band_run *run)
{
  FOR_EACH_AT (parts, run->other_parts)
    for (int index = 0; index < parts->count; index++)
      {
        const struct partial *total = &run->parts.at[index];
        reserve_fill (total->variable, total->reserve);
        reserve_fill (parts->at[index].variable, total->reserve);
        partial_take (total, &parts->at[index]);
      }
  run->kernel->copier->masks = NULL;
}

void
run_in_step (const struct band_run *run)
{
  struct copier *copier = run->kernel->copier;
  copier->copies = run->tile;
  band_run_position (run);
  copier->copies = (copy_array){ run->tile.at, 1 };
}

/* A warp's tiles lie together, so that their distances are constants.  */
void
run_whole_rounds (const struct band_run *run, tree first, tree threads)
{
  int jam = run->tile.count;
  tree lane = lane_of (first), round = hold (times (threads, jam));
  tree own = hold (plus (times (minus (first, lane), jam), lane));
  tree done = emit_copy (num (0));
  run->kernel->positions[run->head].stride = num (WARP_SIZE);
  EMIT_IF (equal (lane_of (threads), 0))
    EMIT_WHILE (less (plus (done, round), plus (run->total, 1)))
      {
        team_keep_rolled (run->kernel->team);
        band_set_position (run, plus (own, done));
        run_in_step (run);
        emit_add (done, round);
      }
  emit_add (first, done);
}

/* Run the iterations from FIRST on, though they may be fewer than a tile.  The
   other copies repeat the first, and their sums are put back.  */
static void
run_ragged_end (const struct band_run *run, tree first)
{
  struct position *place = &run->kernel->positions[run->head];
  tree left = minimum (minus (run->total, first),
                       position_strides (place, run->tile.count));
  place->left = emit_value (converted (type_of (place->stride), left));
  struct memo saved = { 0 };
  FOR_EACH_AT (parts, run->other_parts)
    FOR_EACH_AT (part, *parts)
      MEMO (saved, part->variable, 0) = emit_copy (part->variable);

  band_set_position (run, first);
  run_in_step (run);

  for (int index = 1; index < run->tile.count; index++)
    FOR_EACH_AT (part, run->other_parts.at[index - 1])
      emit_assign (part->variable,
                   choose (position_is_inside (place, run->tile.at[index]),
                           part->variable, MEMO (saved, part->variable, 0)));
  place->left = NULL;
}

void
run_ragged_rounds (struct band_run run, tree first, tree threads)
{
  struct kernel *kernel = run.kernel;
  run.tile.count = kernel->plan->loops[run.loops[0]].ragged_jam;
  run.other_parts.count = run.tile.count - 1;
  kernel->positions[run.head].stride
      = run.node->levels & LEVEL_GANG
            ? threads
            : emit_value (converted (UNSIGNED_TYPE, threads));
  EMIT_FOR (start, first, run.total, times (threads, run.tile.count))
    {
      team_keep_rolled (kernel->team);
      run_ragged_end (&run, start);
    }
}
