/* SPDX-License-Identifier: GPL-3.0-or-later */
/* While the block works on one chunk, each thread fetches its share of the
   next.  There are two buffers, so one barrier to a chunk is enough.  */

#include "codegen/kernel/stages.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/sequence.h"
#include "codegen/kernel/storage.h"
#include "codegen/kernel/tensors.h"

/* How the threads that fetch a chunk lie over it.  Neighbours fetch
   neighbouring elements.  */
struct fetch_order
{
  tree runs_inwards; /* Whether those are along the staged loop.  */
  int chunk, width;
};

static int
exact_log2 (int power)
{
  return __builtin_ctz (power);
}

/* Values that one thread reads lie together, so that it takes several at once.
 */
tree
stage_slot (const struct stage *stage, tree index)
{
  const struct loop_plan *side = stage->side;
  int bytes = (int)bytes_in (stage->type);
  if (side->jam_stride == 1)
    return times (index, bytes);
  int together = machine.vector_bytes / bytes;
  together = side->jam < together ? side->jam : together;
  tree thread = bit_and (index, side->threads - 1);
  tree step = shift_right (index, exact_log2 (side->threads));
  tree group = plus (
      times (shift_right (step, exact_log2 (together)), side->threads), thread);
  return times (plus (times (group, together), bit_and (step, together - 1)),
                bytes);
}

/* For the value NUMBER of a chunk: its iteration of the staged loop, and of the
   band's.  */
static tree
iteration_of (struct fetch_order order, tree number)
{
  return hold (choose (order.runs_inwards, bit_and (number, order.chunk - 1),
                       shift_right (number, exact_log2 (order.width))));
}

static tree
index_of (struct fetch_order order, tree number)
{
  return hold (choose (order.runs_inwards,
                       shift_right (number, exact_log2 (order.chunk)),
                       bit_and (number, order.width - 1)));
}

static tree
magnitude (tree stride)
{
  return maximum (stride, minus (0, stride));
}

static struct stage
begin_stage (struct kernel *kernel, int access, int loop)
{
  const struct kernel_plan *plan = kernel->plan;
  int along = plan->accesses[access].partner;
  struct stage stage
      = { .access = access,
          .along = along,
          .side = &plan->loops[along],
          .type
          = plain_type (type_of (kernel->source->accesses.at[access].ref)) };
  struct fetch_order order = { NULL, plan->loops[loop].chunk,
                               stage.side->threads * stage.side->jam };
  int bytes = (int)bytes_in (stage.type);
  stage.pitch = order.width * bytes + machine.vector_bytes;
  stage.buffers
      = shared_slot (kernel, LEVELS_BLOCK, 2 * order.chunk * stage.pitch);
  stage.reading = new_variable (ADDRESS_TYPE);
  stage.round_start = new_variable (UNSIGNED_TYPE);

  tree inwards = stride_of (kernel, access, loop);
  tree across = stride_of (kernel, access, along);
  order.runs_inwards
      = num_is (magnitude (inwards), bytes) ? num (1)
        : num_is (magnitude (across), bytes)
            ? num (0)
            : hold (less (magnitude (inwards), magnitude (across)));
  tree iteration = iteration_of (order, team_rank (kernel->team, LEVELS_BLOCK));
  tree index = index_of (order, team_rank (kernel->team, LEVELS_BLOCK));
  tree *iterations = NEW (tree, kernel->source->loop_count);
  iterations[loop] = iteration;
  iterations[along] = plus (kernel->positions[along].block_start, index);
  stage.source = emit_copy (affine_address (kernel, access, iterations));
  stage.target = emit_copy (
      offset_by (stage.buffers, plus (times (iteration, stage.pitch),
                                      stage_slot (&stage, index))));
  int threads = plan->tree->block[0] * plan->tree->block[1];
  for (int number = 0; number < order.width * order.chunk; number += threads)
    {
      tree further = iteration_of (order, num (number));
      tree aside = index_of (order, num (number));
      struct share share = { .value = emit_copy (zero_of (stage.type)) };
      share.iteration = hold (plus (iteration, further));
      share.from
          = hold (plus (times (further, inwards), times (aside, across)));
      share.to = hold (
          plus (times (further, stage.pitch), stage_slot (&stage, aside)));
      PUSH (stage.shares, share);
    }
  return stage;
}

bool
copy_staged (struct kernel *kernel, const struct statement *stmt)
{
  FOR_EACH_AT (stage, STATE (kernel, stages)->all)
    if (stage->access == stmt->access)
      {
        FOR_COPIES_OF (kernel, stmt->name)
          {
            tree slot
                = stage_slot (stage, position_distance (kernel, stage->along));
            emit_assign (
                variable (kernel, stmt->name),
                memory_at (stage->type, offset_by (stage->reading, slot)));
          }
        return true;
      }
  return false;
}

static tree
past_round_start (const struct stage *stage, tree bytes)
{
  return operation_of (OP_PLUS, UNSIGNED_TYPE, stage->round_start,
                       converted (UNSIGNED_TYPE, bytes));
}

void
stage_start_reading (struct team *team, const struct stage *stage, int round,
                     tree bytes, int count)
{
  int together = count * (int)bytes_in (stage->type);
  together = together < machine.vector_bytes ? together : machine.vector_bytes;
  tree offset
      = team_show_aligned (team, past_round_start (stage, bytes), together);
  emit_assign (stage->reading, offset_by (stage->buffers, offset));
  emit_assign (stage->round_start,
               past_round_start (stage, num (round * stage->pitch)));
}

/* Fetch the first LEFT iterations of LOOP's next chunk.  */
static void
fetch (struct kernel *kernel, int loop, tree left)
{
  FOR_EACH_AT (stage, kernel->stages->all)
    {
      FOR_EACH_AT (share, stage->shares)
        EMIT_IF (less (share->iteration, left))
          emit_assign (
              share->value,
              memory_at (stage->type, offset_by (stage->source, share->from)));
      tree stride = stride_of (kernel, stage->access, loop);
      emit_assign (stage->source,
                   offset_by (stage->source,
                              times (stride, kernel->plan->loops[loop].chunk)));
    }
}

/* Put what was fetched in the buffer numbered WHICH, and flip that.  */
static void
publish (struct kernel *kernel, int loop, tree which)
{
  const struct kernel_plan *plan = kernel->plan;
  FOR_EACH_AT (stage, kernel->stages->all)
    {
      tree start = hold (times (which, plan->loops[loop].chunk * stage->pitch));
      FOR_EACH_AT (share, stage->shares)
        emit_assign (
            memory_at (stage->type,
                       offset_by (offset_by (stage->target, start), share->to)),
            share->value);
      int axis = stage->along != plan->loops[plan->top].band.loops[0];
      tree own = times (thread_index (kernel->team, axis),
                        stage->side->jam_stride == 1 ? stage->side->jam : 1);
      emit_assign (stage->round_start, plus (start, stage_slot (stage, own)));
    }
  emit_assign (which, bit_xor (which, 1));
  team_sync (kernel->team, LEVELS_BLOCK);
}

/* Run LOOP up to the iteration END, ROUND iterations at a time.  */
static void
run_rounds (struct kernel *kernel, int loop, tree end, int round)
{
  tree done = counter_of (kernel->copier, loop);
  EMIT_WHILE (less (plus (done, round - 1), end))
    {
      team_keep_rolled (kernel->team);
      FOR_EACH_AT (stage, kernel->stages->all)
        stage_start_reading (kernel->team, stage, round, num (0),
                             stage->side->jam);
      for (int step = 0; step < round; step++)
        {
          run_iteration (kernel, loop);
          FOR_EACH_AT (stage, kernel->stages->all)
            emit_assign (stage->reading,
                         offset_by (stage->reading, stage->pitch));
          emit_add (done, 1);
        }
    }
}

void
run_staged (struct flow *piece, const struct plan_node *sequence)
{
  struct copier *copier = piece->copier;
  struct kernel *kernel = copier->kernel;
  struct stages *state = STATE (kernel, stages);
  int loop = sequence->loop, chunk = kernel->plan->loops[loop].chunk;
  const struct code_loop *real = &kernel->source->loops[loop];
  tree done = counter_of (copier, loop);
  tree count = hold (value_before (copier, loop, real->count));
  struct memo start = loop_start (copier, loop);
  copy_phis (copier, real->entry);
  emit_assign (done, num (0));
  FOR_EACH_CHILD (buffer, sequence, NODE_BUFFER)
    if (buffer->use == BUFFER_STAGE)
      PUSH (state->all, begin_stage (kernel, buffer->item, loop));

  tree which = emit_copy (num (0));
  fetch (kernel, loop, count);
  EMIT_WHILE (less (done, count))
    {
      team_keep_rolled (kernel->team);
      publish (kernel, loop, which);
      fetch (kernel, loop, hold (minus (minus (count, done), chunk)));
      tree end = hold (minimum (count, plus (done, chunk)));
      EMIT_IF (has_tensor_cores (kernel))
        {
          run_tensor_rounds (kernel, end);
          set_inductions (copier, loop, start, done);
        }
      else
        run_rounds (kernel, loop, end, kernel->plan->loops[loop].unroll);
      run_rounds (kernel, loop, end, 1);
    }
  state->all.count = 0;
  /* An outer loop may fill the first buffer again.  */
  team_sync (kernel->team, LEVELS_BLOCK);
  sequence_exit (kernel, loop);
  leave_loop (piece, loop);
}
