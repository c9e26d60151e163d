/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each row of a block tries its iteration.  Each warp then runs those that its
   rows put off, one by one, as a single row.  The block may do the same for the
   longest.

   No thread leaves early, so a row with no iteration idles through the last. */

#include "codegen/kernel/balance.h"
#include "codegen/kernel/storage.h"

/* While rows try their iterations.  */
struct balance
{
  tree taker; /* The enum row_width that is to run this row's.  */
};

tree
balanced_count (struct kernel *kernel, tree count)
{
  if (!kernel->is_idle)
    return count;
  struct team *team = kernel->team;
  int each = kernel->plan->long_row;
  tree taker = STATE (kernel, balance)->taker;
  tree wanted = choose (bit_and (less (block_size (team, 0), WARP_SIZE),
                                 less (WARP_SIZE * each, count)),
                        ROW_WARP, ROW_AS_LAUNCHED);
  if (kernel->plan->blocks_take_rows)
    wanted
        = choose (less (times (team_count (team, LEVELS_BLOCK), each), count),
                  ROW_BLOCK, wanted);
  emit_assign (taker, choose (kernel->is_idle, ROW_AS_LAUNCHED, wanted));
  emit_assign (kernel->is_idle,
               bit_or (kernel->is_idle, less (ROW_AS_LAUNCHED, taker)));
  return hold (choose (kernel->is_idle, 0, count));
}

static tree
flag_at (tree flags, tree row)
{
  return memory_at (common_type (COMMON_BYTE), offset_by (flags, row));
}

/* Run the iterations of this warp's rows that have IS_PUT_OFF.  This thread's
   row has the one numbered OWN.  */
static void
run_in_warp (const struct band_run *run, tree own, tree is_put_off)
{
  struct team *team = run->kernel->team;
  tree width = block_size (team, 0);
  tree index = emit_copy (
      minus (own, divided (lane_of (team_rank (team, LEVELS_BLOCK)), width)));
  team->rows = ROW_WARP;
  EMIT_FOR (lane, 0, WARP_SIZE, width)
    {
      team_keep_rolled (team);
      EMIT_IF (num (team_read_lane (team, converted (INT_TYPE, is_put_off),
                                    lane)))
        band_run_at (run, index);
      emit_add (index, 1);
    }
  team->rows = ROW_AS_LAUNCHED;
}

/* The same for the block's, which start at FIRST.  */
static void
run_in_block (const struct band_run *run, tree first, tree is_put_off)
{
  struct team *team = run->kernel->team;
  tree flags = shared_slot (run->kernel, LEVELS_BLOCK, machine.most_block / 2);
  tree rows = block_size (team, 1);
  EMIT_IF (is_leader (team, LEVEL_VECTOR))
    emit_assign (flag_at (flags, thread_index (team, 1)), is_put_off);
  team_sync (team, LEVELS_BLOCK);
  team->rows = ROW_BLOCK;
  EMIT_FOR (row, 0, rows, 1)
    {
      team_keep_rolled (team);
      EMIT_IF (num (emit_value (flag_at (flags, row))))
        band_run_at (run, plus (first, row));
    }
  team->rows = ROW_AS_LAUNCHED;
}

void
spread_balanced (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  struct team *team = kernel->team;
  tree stride = hold (team_count (team, run->node->levels));
  EMIT_FOR (first, times (block_index (team), block_size (team, 1)), run->total,
            stride)
    {
      team_keep_rolled (team);
      tree own = hold (plus (first, thread_index (team, 1)));
      tree taker = STATE (kernel, balance)->taker
          = emit_copy (num (ROW_AS_LAUNCHED));
      kernel->is_idle = emit_copy (equal (less (own, run->total), 0));
      band_run_at (run, minimum (own, minus (run->total, 1)));
      kernel->is_idle = NULL;
      EMIT_IF (team_warp_any (team, equal (taker, ROW_WARP)))
        run_in_warp (run, own, equal (taker, ROW_WARP));
      if (kernel->plan->blocks_take_rows)
        {
          EMIT_IF (team_sync_any (team, equal (taker, ROW_BLOCK)))
            run_in_block (run, first, equal (taker, ROW_BLOCK));
        }
    }
}
