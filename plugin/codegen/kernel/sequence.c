/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Run each loop in the order that its node gives.  */

#include "codegen/kernel/sequence.h"
#include "codegen/kernel/band.h"
#include "codegen/kernel/barrier.h"
#include "codegen/kernel/buffer.h"
#include "codegen/kernel/haste.h"
#include "codegen/kernel/inspection.h"
#include "codegen/kernel/ordered.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/promotion.h"
#include "codegen/kernel/stages.h"
#include "codegen/kernel/stamps.h"
#include "codegen/kernel/unrolled.h"
#include "codegen/kernel/vectors.h"

bool
sequence_is_vector (struct kernel *kernel, int loop)
{
  return kernel->plan->loops[loop].vectorise;
}

void
run_iteration (struct kernel *kernel, int loop)
{
  promotion_begin (kernel, loop);
  copy_pass (kernel->copier, loop, ordered_ends_iteration);
  promotion_end (kernel, loop);
}

void
run_share (struct kernel *kernel, int loop, struct memo start)
{
  const struct position *place = &kernel->positions[loop];
  FOR_EACH_AT (each, kernel->source->loops[loop].inductions)
    FOR_COPIES_OF (kernel, each->phi->name)
      set_induction (
          kernel->copier, loop, start, each,
          minus (position_of (kernel, loop), row_shift (kernel, loop)));
  if (!place->run)
    return run_iteration (kernel, loop);
  tree done = run_strips (kernel, loop, place->run);
  EMIT_VECTOR_FOR (index, done, place->run, 1,
                   sequence_is_vector (kernel, loop))
    {
      run_iteration (kernel, loop);
      stamps_advance (kernel);
    }
}

static void
run_member (struct flow *piece, int loop)
{
  struct kernel *kernel = piece->copier->kernel;
  const struct code_loop *real = &kernel->source->loops[loop];
  const struct position *place = &kernel->positions[loop];
  struct memo start = loop_start (kernel->copier, loop);
  copy_phis (kernel->copier, real->entry);
  tree count = place->count;
  tree exists = stamps_count (kernel) ? less (0, count) : num (1);
  if (kernel->plan->loops[loop].bound && loop != kernel->plan->triangle.loop)
    {
      count = hold (
          maximum (value_before (kernel->copier, loop, real->count), 0));
      exists = less (place->iteration, count);
    }
  EMIT_IF (exists)
    run_share (kernel, loop, start);
  set_inductions (kernel->copier, loop, start, count);
  leave_loop (piece, loop);
}

/* The other gangs pass LOOP by, as they would one with no iterations.  */
static void
dismiss_other_gangs (struct flow *piece, int loop)
{
  struct copier *copier = piece->copier;
  EMIT_IF (block_index (copier->kernel->team))
    {
      copy_phis (copier, copier->source->loops[loop].entry);
      declare_names (copier, loop);
      flow_follow (piece, first_exit (copier->source, loop));
    }
}

bool
sequence_enter (struct flow *piece, int loop)
{
  struct kernel *kernel = piece->copier->kernel;
  const struct plan_node *band = kernel->plan->tree->bands[loop];
  const struct plan_node *node = kernel->plan->tree->sequences[loop];
  /* A band that was moved outside LOOP comes here again, to run it.  */
  if (band && !kernel->positions[kernel->plan->loops[loop].band.loops[0]].count)
    {
      band_emit (piece, band);
      return true;
    }

  if (node->order != ORDER_MEMBER && node->order != ORDER_FIRST_GANG)
    {
      barrier_emit (kernel, node->children);
      if (kernel->plan->loops[loop].is_hasty)
        run_hastily (piece, loop);
      buffers_begin (kernel, node);
    }
  switch (node->order)
    {
    case ORDER_MEMBER:
      run_member (piece, loop);
      return true;
    case ORDER_UNROLLED:
      run_unrolled (piece, node);
      return true;
    case ORDER_STAGED:
      run_staged (piece, node);
      return true;
    case ORDER_SUMMARISED:
      inspect_summary (piece, loop);
      return true;
    case ORDER_FIRST_GANG:
      dismiss_other_gangs (piece, loop);
      return false;
    default:
      return false;
    }
}

void
sequence_exit (struct kernel *kernel, int loop)
{
  const struct plan_node *node = kernel->plan->tree->sequences[loop];
  if (node->order == ORDER_MEMBER || node->order == ORDER_FIRST_GANG)
    return;
  buffers_end (kernel, node);
  barrier_emit (kernel, node->last_child);
}
