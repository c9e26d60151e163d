/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose a launch's grid and block.

   In: a plan, and what its kernel turned out to need.  Out: expressions in the
   trip counts, which the launcher evaluates.  */

#ifndef ACCPLUG_SCHEDULE_SHAPE_H
#define ACCPLUG_SCHEDULE_SHAPE_H

#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* An expression that is null stands for none.  */
  struct launch_needs
  {
    const struct expr *gangs, *workers, *lanes; /* The user's; at least 1.  */
    /* The iterations of the plan's band, and the blocks of a tiled kernel or
       the threads of a flat one that cover them.  If null, they are estimated.
     */
    const struct expr *iterations, *units;
    const struct expr *thread_bytes; /* Of workspace.  */
    /* The private arrays that may go to shared memory, and their bytes for each
       thread.  */
    int near_count;
    const struct expr *near_bytes;
    int64_t shared[2];      /* Bytes for each block, and for each row.  */
    unsigned called_levels; /* Those that its routines share.  */
    bool for_cpu, has_workspace, combines_grid, has_block_copies, is_reversible;
    bool cooperates; /* Its warps have to be whole.  */
    bool rows_meet;  /* The threads of a row wait for each other.  */
  };

  struct launch_shape
  {
    const struct expr *grid, *block[2];
    const struct expr *shared_bytes;
    /* Where the private arrays start in shared memory; -1 if they are not
     * there.
     */
    const struct expr *near_start;
    unsigned flags; /* Of enum accplug_shape_flag.  */
  };

  struct launch_shape schedule_shape (struct schedule *schedule,
                                      const struct kernel_plan *plan,
                                      const struct launch_needs *needs);

  /* traffic.c.  The bytes that a launch moves, and those of them that
     neighbouring lanes find far apart.  */
  struct traffic
  {
    const struct expr *bytes, *scattered;
  };

  struct traffic schedule_traffic (struct schedule *schedule,
                                   const struct kernel_plan *plan);

#ifdef __cplusplus
}
#endif

#endif
