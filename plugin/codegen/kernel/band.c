/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run a band: set up what its threads accumulate, give each its iterations, and
   leave the rest to its collective.

   The launcher turns the divisions that unflatten an index into
   multiplications.  */

#include <stdlib.h>

#include "codegen/kernel/band.h"
#include "codegen/kernel/balance.h"
#include "codegen/kernel/barrier.h"
#include "codegen/kernel/buffer.h"
#include "codegen/kernel/collective.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/ordered.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/sequence.h"
#include "codegen/kernel/spread.h"
#include "codegen/kernel/stamps.h"

/* M and S such that, for 0 <= N < 2^(BITS - 1), N over LOOP's tiles is the
   upper half of M * 2N, shifted right by S.  */
static const tree *
host_reciprocal (struct launch *job, int loop, int bits)
{
  tree *magic = host_values (job, __func__, 2 * loop + (bits > 32));
  if (*magic)
    return magic;
  ON_HOST (job);
  tree divisor = maximum (tile_count (job, loop), 1);
  tree wide = unsigned_of_bits (2 * bits), one = constant_of (wide, 1);
  magic[1] = hold (minimum (num_ceiling_log2 (divisor), bits));
  tree power = operation_of (OP_LSHIFT, wide, one, plus (magic[1], bits - 1));
  tree quotient = operation_of (OP_TRUNC_DIV, wide, power,
                                converted (wide, maximum (divisor, 1)));
  magic[0] = hold (operation_of (OP_PLUS, wide, quotient, one));
  return magic;
}

/* INDEX / SIZE in the unsigned TYPE, where SIZE is that of LOOP.  */
static tree
divide_index (const struct band_run *run, int loop, tree type, tree index,
              tree size)
{
  struct kernel *kernel = run->kernel;
  if (run->head != kernel->plan->top || !kernel->team->has_lanes
      || is_constant (size))
    return emit_in_type (OP_TRUNC_DIV, type, index, maximum (size, 1));
  tree magic[MEMO_VALUES];
  arguments (kernel, host_reciprocal (kernel->job, loop, type_bits (type)),
             magic);
  tree upper = team_multiply_high (kernel->team, converted (type, magic[0]),
                                   emit_in_type (OP_PLUS, type, index, index));
  return emit_in_type (OP_RSHIFT, type, upper, magic[1]);
}

/* Split INDEX among the loops, in the unsigned TYPE.  */
static void
split_index (const struct band_run *run, tree index, tree type)
{
  struct kernel *kernel = run->kernel;
  index = emit_value (converted (type, index));
  for (int place = 0; place + 1 < run->size; place++)
    {
      int loop = run->loops[place];
      tree size = run->node->spread == SPREAD_TILES
                      ? argument (kernel, tile_count (kernel->job, loop))
                      : run->sizes[place];
      tree rest = divide_index (run, loop, type, index, size);
      emit_assign (kernel->positions[loop].iteration,
                   emit_in_type (OP_MINUS, type, index,
                                 emit_in_type (OP_MULT, type, rest, size)));
      index = rest;
    }
  emit_assign (kernel->positions[run->loops[run->size - 1]].iteration, index);
}

/* A GPU takes several instructions for each operation on 64 bits.  */
void
band_set_position (const struct band_run *run, tree index)
{
  struct kernel *kernel = run->kernel;
  tree fits = !kernel->team->has_lanes            ? num (0)
              : run->node->spread == SPREAD_TILES ? num (1)
              : run->size > 1 ? less (run->total, (int64_t)1 << 31)
                              : num (0);
  EMIT_IF (fits)
    split_index (run, index, UNSIGNED_TYPE);
  else
    split_index (run, index, WORD_TYPE);
  for (int place = 0; place < run->size; place++)
    {
      tree iteration = kernel->positions[run->loops[place]].iteration;
      emit_assign (iteration, narrowed (kernel, run->loops[place], iteration));
    }
}

void
band_run_body (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  const struct code_loop *head = &kernel->source->loops[run->head];
  if (kernel->plan->tree->sequences[run->head]->order == ORDER_MEMBER)
    run_share (kernel, run->head, run->start);
  else
    copy_between (kernel->copier, head->entry, head->exit);
}

void
band_run_position (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  /* Count the iterations in the program's own order, from 1.  */
  tree number = num (0);
  for (int loop = run->head; loop < kernel->source->loop_count; loop++)
    for (int place = 0; place < run->size; place++)
      if (run->loops[place] == loop)
        number = plus (times (number, run->sizes[place]),
                       kernel->positions[loop].iteration);
  number = plus (number, 1);
  stamps_set (kernel, run->outer_stamps, number);
  if (run->head == kernel->plan->top)
    sections_keep_scratch (kernel, equal (number, run->total));
  band_run_body (run);
}

void
band_run_at (const struct band_run *run, tree index)
{
  band_set_position (run, index);
  band_run_position (run);
}

static tree
count_of (const struct band_run *run, int loop)
{
  struct kernel *kernel = run->kernel;
  if (run->head == kernel->plan->top)
    return num (argument (kernel, band_count (kernel->job, loop)));
  return hold (maximum (value_before (kernel->copier, run->head,
                                      kernel->source->loops[loop].count),
                        0));
}

static int
inner_first (const void *left, const void *right)
{
  return *(const int *)right - *(const int *)left;
}

void
band_open (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  const struct band *shape = &kernel->plan->loops[run->head].band;
  run->size = shape->size;
  for (int place = 0; place < run->size; place++)
    run->loops[place] = shape->loops[place];
  /* A thread keeps the value that it sets last, so it has to go in order.  */
  bool is_in_order
      = run->node->spread == SPREAD_CHUNKS || run->node->spread == SPREAD_GANGS;
  FOR_EACH_AT (part, run->parts)
    is_in_order |= part->stamp && part->scalar->web.count > 1;
  if (is_in_order)
    qsort (run->loops, run->size, sizeof *run->loops, inner_first);

  bool has_stamps = stamps_count (kernel) > run->outer_stamps;
  run->total = num (1);
  for (int place = 0; place < run->size; place++)
    {
      int loop = run->loops[place];
      tree count = balanced_count (kernel, count_of (run, loop));
      kernel->positions[loop]
          = (struct position){ .count = count,
                               .iteration = new_variable (LONG_TYPE) };
      /* An outer loop assigns its last values even if an inner one is empty. */
      run->sizes[place]
          = loop != run->head && has_stamps ? hold (maximum (count, 1)) : count;
      run->total = times (run->total, run->sizes[place]);
    }
  if (run->head == kernel->plan->top && !has_stamps)
    run->total = num (argument (kernel, band_total (kernel->job)));
}

void
band_close (struct band_run *run)
{
  struct position *positions = run->kernel->positions;
  run->head_count = positions[run->head].count ? positions[run->head].count
                                               : count_of (run, run->head);
  for (int place = 0; place < run->size; place++)
    positions[run->loops[place]] = (struct position){ 0 };
}

static bool
has_effects (const struct code_loop *loop)
{
  FOR_EACH (stmt, loop->statements)
    if (stmt->has_effect)
      return true;
  return false;
}

/* Go on after RUN, whose threads have their totals.  */
static void
leave_band (struct flow *piece, struct band_run *run, bool has_barriers)
{
  struct kernel *kernel = run->kernel;
  collective_deliver (run);
  if (has_barriers)
    barrier_emit (kernel, run->node->last_child);
  kernel->team->is_converged = false;
  set_inductions (kernel->copier, run->head, run->start, run->head_count);
  leave_loop (piece, run->head);
}

void
band_emit (struct flow *piece, const struct plan_node *band)
{
  struct kernel *kernel = piece->copier->kernel;
  const struct code_loop *loop = &kernel->source->loops[band->loop];
  const struct plan_node *collective
      = plan_next (band->children, NODE_COLLECTIVE);
  struct band_run run = { .kernel = kernel,
                          .node = band,
                          .head = band->loop,
                          .outer_stamps = stamps_count (kernel),
                          .outer_sections = sections_count (kernel) };
  emit_at_loop (kernel->source, band->loop);
  if (collective->scope == COMBINE_SCAN)
    return ordered_run (piece, &run);

  bool has_barriers = has_effects (loop);
  bool is_converged
      = collective->scope != COMBINE_GRID
        && all_rows_pass (kernel, edge_from (kernel->source, loop->entry));
  kernel->team->is_converged = is_converged;
  if (has_barriers)
    barrier_emit (kernel, band->children);
  kernel->team->is_converged = false;

  run.start = loop_start (kernel->copier, run.head);
  copy_phis (kernel->copier, loop->entry);
  collective_begin (&run);
  buffers_begin (kernel, band);
  band_open (&run);
  spread (&run);
  band_close (&run);
  collective_close (&run);

  if (collective->scope != COMBINE_GRID)
    {
      kernel->team->is_converged = is_converged;
      collective_combine (&run, collective);
      return leave_band (piece, &run, has_barriers);
    }
  if (collective_needs_grid (&run))
    AFTER_GRID (kernel, run.parts, free_levels (kernel, run.head))
      {
        struct flow rest = flow_begin (kernel->copier);
        rest.ends = piece->ends;
        leave_band (&rest, &run, false);
        flow_end (&rest);
      }
  emit_goto (piece->done);
}
