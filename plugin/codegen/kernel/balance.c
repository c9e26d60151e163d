/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each row of a block tries its iteration.  The block then meets, and runs
   those that were put off one by one, as a single row.

   No thread leaves early, so a row with no iteration idles through the last. */

#include "codegen/kernel/balance.h"
#include "codegen/kernel/storage.h"

/* While rows try their iterations.  */
struct balance
{
  tree is_put_off;
};

tree
balanced_count (struct kernel *kernel, tree count)
{
  if (!kernel->is_idle)
    return count;
  struct team *team = kernel->team;
  tree most = times (team_count (team, LEVELS_BLOCK), kernel->plan->long_row);
  tree is_put_off = STATE (kernel, balance)->is_put_off;
  emit_assign (is_put_off,
               bit_and (less (most, count), equal (kernel->is_idle, 0)));
  emit_assign (kernel->is_idle, bit_or (kernel->is_idle, is_put_off));
  return hold (choose (kernel->is_idle, 0, count));
}

static tree
flag_at (tree flags, tree row)
{
  return memory_at (common_type (COMMON_BYTE), offset_by (flags, row));
}

/* Run the iterations from FIRST on whose rows have IS_PUT_OFF.  */
static void
run_put_off (const struct band_run *run, tree first, tree is_put_off)
{
  struct team *team = run->kernel->team;
  tree flags = shared_slot (run->kernel, LEVELS_BLOCK, machine.most_block / 2);
  tree rows = block_size (team, 1);
  EMIT_IF (is_leader (team, LEVEL_VECTOR))
    emit_assign (flag_at (flags, thread_index (team, 1)), is_put_off);
  team_sync (team, LEVELS_BLOCK);
  team->is_one_row = true;
  EMIT_FOR (row, 0, rows, 1)
    {
      team_keep_rolled (team);
      EMIT_IF (num (emit_value (flag_at (flags, row))))
        band_run_at (run, plus (first, row));
    }
  team->is_one_row = false;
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
      tree is_put_off = STATE (kernel, balance)->is_put_off
          = emit_copy (num (0));
      kernel->is_idle = emit_copy (equal (less (own, run->total), 0));
      band_run_at (run, minimum (own, minus (run->total, 1)));
      kernel->is_idle = NULL;
      EMIT_IF (team_sync_any (team, is_put_off))
        run_put_off (run, first, is_put_off);
    }
}
