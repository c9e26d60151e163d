/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One instruction takes four iterations for two by two of each thread's sums,
   in order and each with one rounding, as fused multiply-adds would.  A warp
   has to be four threads wide and eight high, and each thread supplies the
   factors of one of the four iterations.  */

#include "codegen/kernel/tensors.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/stages.h"
#include "codegen/kernel/tensor-product.h"
#include "common/ptx-text/specialise.h"

/* The older card has half of the newer one's instruction.  */
/* clang-format off */
static const char product_text[]
    = PTX_ONLY_FOR (90, "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%7, %8, %9, %10};")
      PTX_ONLY_FOR (80, "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                        "{%0, %1}, {%4}, {%6}, {%7, %8};")
      PTX_ONLY_FOR (80, "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                        "{%2, %3}, {%5}, {%6}, {%9, %10};");
static const char query_text[]
    = "mov.u32 %0, 0;\n"
      PTX_ONLY_FOR (80, "mov.u32 %0, 1;")
      PTX_ONLY_FOR (90, "mov.u32 %0, 1;");
/* clang-format on */

tree
has_tensor_cores (struct kernel *kernel)
{
  if (kernel->team->lane || kernel->team->layout != LAYOUT_PATCHES
      || reserves_count (kernel))
    return num (0);
  return emit_instruction (query_text, UNSIGNED_TYPE, NULL, false);
}

/* FACTOR in the round's iteration FIRST, and the block's iteration INDEX, both
   counted from this thread's.  */
static tree
read_factor (struct kernel *kernel, tree factor, int first, int index)
{
  if (!varies_in (kernel->source, factor, kernel->plan->top))
    return emit_value (value (kernel, factor));
  FOR_EACH_AT (stage, kernel->stages->all)
    if (stage->access == load_of (kernel->source, factor))
      {
        tree bytes
            = plus (first * stage->pitch, stage_slot (stage, num (index)));
        return emit_value (
            memory_at (stage->type, offset_by (stage->reading, bytes)));
      }
  const struct statement *stmt = statement_defining (kernel->source, factor);
  tree operands[2] = { NULL, NULL };
  for (int place = 0; place < stmt->operands.count; place++)
    operands[place]
        = read_factor (kernel, stmt->operands.at[place], first, index);
  return emit_value (operation_of (stmt->code, plain_type (type_of (factor)),
                                   operands[0], operands[1]));
}

/* One instruction: the sums at COLUMN and ROW of the thread's tile, and their
   neighbours, take in the three FACTORS.  */
static void
multiply (struct kernel *kernel, const struct tensor_product *product,
          unsigned column, unsigned row, const tree *factors)
{
  const struct kernel_plan *plan = kernel->plan;
  const int *sides = plan->loops[plan->top].band.loops;
  tree sums[4], results[5] = { NULL };
  for (unsigned corner = 0; corner < 4; corner++)
    {
      kernel->copier->copy
          = (column + corner % 2) << kernel->positions[sides[0]].shift
            | (row + corner / 2) << kernel->positions[sides[1]].shift;
      sums[corner] = product->sum
                         ? variable (kernel, product->sum)
                         : element_variable (
                             kernel, plan->loops[product->loop].elements[0],
                             product->loop);
      results[corner] = new_variable (type_of (sums[corner]));
    }
  kernel->copier->copy = 0;
  emit_instruction_into (product_text, results,
                         VALUES (factors[0], factors[1], factors[2], sums[0],
                                 sums[1], sums[2], sums[3]));
  for (unsigned corner = 0; corner < 4; corner++)
    emit_assign (sums[corner], results[corner]);
}

/* The TENSOR_DEPTH iterations from FIRST on, in a round.  */
static void
run_depth (struct kernel *kernel, const struct tensor_product *product,
           int first)
{
  const struct kernel_plan *plan = kernel->plan;
  value_list factors[2] = { { 0 } };
  for (int axis = 0; axis < 2; axis++)
    {
      const struct loop_plan *side
          = &plan->loops[plan->loops[plan->top].band.loops[axis]];
      for (int step = 0; step < side->jam; step += axis ? 1 : 2)
        PUSH (factors[axis], read_factor (kernel, product->factors[axis], first,
                                          step * side->jam_stride));
    }
  if (product->subtracts)
    FOR_EACH_AT (factor, factors[0])
      *factor = emit_value (
          operation_of (OP_NEGATE, type_of (*factor), *factor, NULL));
  for (int row = 0; row < factors[1].count; row += 2)
    for (int pair = 0; pair < factors[0].count; pair++)
      multiply (kernel, product, 2 * pair, row,
                VALUES (factors[1].at[row], factors[1].at[row + 1],
                        factors[0].at[pair]));
}

void
run_tensor_rounds (struct kernel *kernel, tree end)
{
  const struct kernel_plan *plan = kernel->plan;
  struct team *team = kernel->team;
  struct tensor_product product = tensor_product_find (kernel->source, plan);
  int lanes = plan->loops[plan->top].band.loops[0];
  int round = plan->loops[product.loop].chunk;
  round = round < TENSOR_SIDE ? round : TENSOR_SIDE;
  tree done = counter_of (kernel->copier, product.loop);
  tree thread = thread_index (team, 0);
  tree depth = hold (bit_and (thread, TENSOR_DEPTH - 1));
  /* A thread's row in the warp says whose column it supplies.  */
  tree row = bit_and (thread_index (team, 1), 7);
  tree column
      = hold (plus (plus (minus (thread, depth), shift_right (row, 1)),
                    times (bit_and (row, 1), plan->loops[lanes].jam_stride)));
  EMIT_WHILE (less (plus (done, round - 1), end))
    {
      team_keep_rolled (team);
      FOR_EACH_AT (stage, kernel->stages->all)
        {
          tree bytes = times (depth, stage->pitch);
          if (stage->along == lanes)
            bytes = minus (plus (bytes, stage_slot (stage, column)),
                           stage_slot (stage, thread));
          stage_start_reading (team, stage, round, bytes,
                               stage->along == lanes ? 1 : stage->side->jam);
        }
      for (int first = 0; first < round; first += TENSOR_DEPTH)
        run_depth (kernel, &product, first);
      emit_add (done, round);
    }
}
