/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether neighbouring nests become one, in which each point works out
   for itself the elements that it needs from the earlier nests.  */

#ifndef ACCPLUG_SCHEDULE_RECOMPUTATION_H
#define ACCPLUG_SCHEDULE_RECOMPUTATION_H

#include "schedule/lattice.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum
  {
    INSTANCE_LIMIT = 64
  };

  /* The iteration of NEST that lies SHIFT from the point.  */
  struct instance
  {
    int nest;
    struct shift shift;
    bool is_own; /* It makes the nest's stores and reductions.  */
  };

  /* The points from LOW up to END.  */
  struct box
  {
    struct shift low;
    const struct expr *end[LATTICE_DEPTH];
  };

  struct recomputation
  {
    struct lattice lattice;
    struct instance
        instances[INSTANCE_LIMIT]; /* A point runs them backwards. */
    int instance_count;
    bool *is_stored; /* For each of the lattice's accesses.  */
    /* The points that store, and those at which every instance exists.  The
       rest, the frame, get a kernel of their own.  */
    struct box whole, interior;
    bool has_frame;
    /* It does no more than join equal loops, as fusion.c would.  */
    bool is_plain;
    int gain; /* Instructions for each point, or their worth in traffic.  */
    bool suits_cpu; /* The host's cores gain too.  */
    const struct expr *guard;
  };

  /* Fill in PLAN, whose lattice has its depth and its nests, but for the guard.
     IS_DEAD tells the bases that nothing reads afterwards, and IS_SURE the
     accesses whose element each iteration touches.  False if it cannot be done.
   */
  bool recomputation_plan (struct schedule *schedule,
                           struct recomputation *plan, const char *is_dead,
                           const char *is_sure);
  /* Complete PLAN's guard, which takes longer.  False if it has none.  */
  bool recomputation_prove (struct schedule *schedule,
                            struct recomputation *plan);

#ifdef __cplusplus
}
#endif

#endif
