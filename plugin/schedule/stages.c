/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Pass the operands of a product through shared memory.

   Where a tile's inner loop reads a value that a whole row or column of the
   block needs, the threads fetch a chunk of those values together.  */

#include "schedule/planner.h"

enum
{
  /* What a thread fetches of one operand for each chunk.  */
  SHARE_BYTES = 32,
  ROUNDS = 2 /* Of unrolled iterations, in a chunk.  */
};

/* The one of the block's two loops along which READ moves in LOOP, or 0.  */
static int
operand_side (const struct planner *planner, int read, int loop)
{
  const struct model_access *access = &planner->model->accesses[read];
  const int *sides = planner->plan->loops[planner->plan->top].band.loops;
  if (access->is_write || !planner->schedule->in.bases[access->base].is_global
      || !access_is_regular (planner, read, loop) || !access->is_certain
      || access->condition || !access_moves (planner, read, loop)
      || access->bytes->kind != EXPR_CONSTANT
      || access->bytes->value > machine.vector_bytes)
    return 0;
  bool along = access_moves (planner, read, sides[0]);
  return along != access_moves (planner, read, sides[1]) ? sides[!along] : 0;
}

static bool
stage_loop (struct planner *planner, int loop)
{
  struct kernel_plan *plan = planner->plan;
  const int *sides = plan->loops[plan->top].band.loops;
  const struct loop_plan *x = &plan->loops[sides[0]],
                         *y = &plan->loops[sides[1]];
  int threads = x->threads * y->threads, room = machine.stage_bytes;
  int widths[] = { x->threads * x->jam, y->threads * y->jam };
  /* A small tile of floats has registers to spare.  */
  bool is_small = x->jam * y->jam <= 4 && widest_access (planner) <= 4;
  int chunk = SHARE_BYTES / (widest_access (planner) > 4 ? 8 : 4) * threads
              * (is_small ? 2 : 1)
              / (widths[0] > widths[1] ? widths[0] : widths[1]);
  if (chunk > threads || chunk < ROUNDS)
    return false;
  for (int read = 0; read < planner->schedule->in.access_count; read++)
    {
      int side = operand_side (planner, read, loop);
      if (!side)
        continue;
      /* There are two buffers, and each row of them is padded.  */
      int width = widths[side == sides[1]];
      int bytes = 2 * chunk
                  * (width * (int)planner->model->accesses[read].bytes->value
                     + machine.vector_bytes);
      if (bytes <= room && width * chunk >= threads && width <= threads
          && keep_unchanged (planner, read))
        {
          room -= bytes;
          plan->accesses[read]
              = (struct access_plan){ ACCESS_STAGED, loop, side };
          plan->loops[loop].chunk = chunk;
          plan->loops[loop].unroll = chunk / ROUNDS < LONGEST_UNROLLED
                                         ? chunk / ROUNDS
                                         : LONGEST_UNROLLED;
        }
    }
  /* One instruction takes four iterations of two by two sums.  */
  plan->may_use_tensors
      = plan->loops[loop].chunk >= TENSOR_DEPTH && x->threads == TENSOR_SIDE
        && y->threads == TENSOR_SIDE && x->jam > 1 && y->jam > 1
        && planner->schedule->in.is_enabled ("tensors");
  return plan->loops[loop].chunk;
}

bool
stages_plan (struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  if (!plan->moves_tiles || !planner->schedule->in.is_enabled ("stages"))
    return false;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    {
      const struct expr *count = planner->model->loops[loop].count;
      if (!plan->loops[loop].in_band
          && (count->kind != EXPR_CONSTANT || count->value > LONGEST_UNROLLED)
          && stage_loop (planner, loop))
        return true;
    }
  return false;
}
