/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide how a region's loops are rewritten before they are planned.

   transform/ carries these decisions out, on a copy of the region that is right
   only where a guard holds.  The launcher tests that first, on the host's
   addresses.  A guard that is null always holds.  The results belong to the
   schedule.  */

#ifndef ACCPLUG_SCHEDULE_REWRITES_H
#define ACCPLUG_SCHEDULE_REWRITES_H

#include "schedule/recomputation.h"
#include "schedule/skew.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum
  {
    /* An odd number, so that a pass reads one array and stores another.  */
    BLOCKED_STEPS = 3
  };

  /* Neighbouring nests of DEPTH loops, in order.  */
  struct nest_group
  {
    const int *nests;
    int count, depth;
  };

  /* A loop that becomes several.  The part P has the stores among the accesses
     from CUTS[P] to before CUTS[P + 1], and all that those need.  The scalars
     that the loop leaves count as one more access, after its last.  */
  struct distribution
  {
    int loop;
    int *cuts;
    int part_count;
  };

  /* The questions that only a region's statements can answer, and that take too
     long to be facts.  Each is given SELF.  */
  struct statements
  {
    void *self;
    /* The program can tell how gangs run the loops as they were written.  */
    bool has_fixed_shape;
    bool (*needs_gangs) (void *self);
    /* Whether all the work of the DEPTH loops from TOP is in the innermost.  */
    bool (*is_tight_nest) (void *self, int top, int depth);
    /* The same, and any iteration can run by itself.  */
    bool (*has_movable_points) (void *self, int top, int depth);
    /* Whether the code between them lets GROUP's last nest join the others.  If
       MOVES_FREES, memory that it frees is freed afterwards.  */
    bool (*may_join) (void *self, struct nest_group group, bool moves_frees);
    /* Whether each iteration of its loop makes STORE, or one like it on another
       branch.  */
    bool (*is_sure) (void *self, int store);

    /* Mark in IS_NEEDED the accesses of a part of LOOP, from FIRST to before
       END.  Return whether it hands no scalar on but inductions and results. */
    bool (*slice) (void *self, int loop, int first, int end, char *is_needed);
    /* Whether no part repeats an inner loop, and none needs a load that the
       launcher makes of memory that another writes.  */
    bool (*may_cut) (void *self, struct distribution cut);

    /* Whether two accesses have one type, which is no pointer.  */
    bool (*have_one_type) (void *self, int one, int other);
    /* Whether the base of ACCESS has data if LOOP has an iteration.  */
    bool (*has_data) (void *self, int access, int loop);
    /* The store that ends an update which starts with LOAD, or -1.  */
    int (*store_after) (void *self, int load);
  };

  /* launches.c  */
  /* Whether the launcher can know GUARD before it maps any data.  */
  bool is_known_first (struct schedule *schedule, const struct expr *guard);
  /* The test that the nests of a merged region find each base in one mapping;
     null if there is none.  */
  const struct expr *mappings_agree (struct schedule *schedule);

  /* groups.c  */
  struct reshaping
  {
    struct nest_group *fusions;
    struct distribution *distributions;
    int fusion_count, distribution_count;
    const struct expr *guard;
  };

  struct recomputations
  {
    struct recomputation *plans;
    int count;
  };

  /* The loops to distribute, or if there are none the nests to fuse.  */
  struct reshaping plan_reshaping (struct schedule *schedule,
                                   const struct statements *ask);
  /* Whether there are two neighbouring nests that might fuse.  */
  bool may_recompute (struct schedule *schedule, const struct statements *ask);
  /* The groups that gain most by recomputation.  Nothing reads the bases that
     IS_UNREAD marks once the region has ended.  */
  struct recomputations find_recomputations (struct schedule *schedule,
                                             const struct statements *ask,
                                             const char *is_unread);
  /* The region is a few times BLOCKED_STEPS steps of a time loop, in which two
     nests take turns, and one more will follow.  Return its groups, if all of
     them gain.  */
  struct recomputations find_time_blocks (struct schedule *schedule,
                                          const struct statements *ask);
  /* Whether PLAN's nests write BASE, and it does not store that.  */
  bool recomputation_drops (const struct model *model,
                            const struct recomputation *plan, int base);
  /* The nests that run as wavefronts; *COUNT gets their number.  */
  struct wavefront *find_wavefronts (struct schedule *schedule,
                                     const struct statements *ask, int *count);

  /* distribution.c  */
  bool may_distribute (struct schedule *schedule, int loop);
  void find_distributions (struct schedule *schedule,
                           const struct statements *ask,
                           struct reshaping *plan);

  /* forwarding.c.  An element that becomes a scalar in LOOP.  */
  struct forwarding
  {
    int loop;
    int *accesses, access_count; /* A load comes first.  */
    bool is_shared;              /* They are all to one element.  */
  };

  struct forwardings
  {
    struct forwarding *elements;
    int count;
    const struct expr *guard;
  };

  struct forwardings find_forwardings (struct schedule *schedule,
                                       const struct statements *ask);

  /* temporaries.c.  A variable of the function around the region.  */
  struct scratch_variable
  {
    const int *bases; /* One, or the members of a record.  */
    int base_count;
    void *self;
    /* Whether LOOP's pointers into it can all be replaced.  */
    bool (*may_replace) (void *self, int loop);
    /* Set by choose_copies: each iteration of these loops may have a copy,
       where TEST holds.  */
    int *loops, loop_count;
    const struct expr *test;
  };

  /* Only loops with a directive get copies, unless IS_KERNELS.  */
  void choose_copies (struct schedule *schedule,
                      struct scratch_variable *variables, int count,
                      bool is_kernels);

  /* routines.c.  Give the lanes too to each gang loop of a routine that has no
     other use for them.  FACTS are those that SCHEDULE was given.  */
  void widen_gang_loops (struct schedule *schedule, struct loop_facts *facts);

#ifdef __cplusplus
}
#endif

#endif
