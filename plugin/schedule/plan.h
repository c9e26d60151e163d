/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide how each nest runs.

   In: a model and its facts.  Out: for each nest, a few kernel plans with the
   run-time condition that picks each.  The report prints these, and the
   lowering obeys them.  */

#ifndef ACCPLUG_SCHEDULE_PLAN_H
#define ACCPLUG_SCHEDULE_PLAN_H

#include <stdio.h>

#include "analysis/analysis.h"
#include "schedule/facts.h"
#include "common/levels.h"
#include "schedule/machine.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum
  {
    BAND_LIMIT = 8,
    CACHED_LIMIT = 4,
    ELEMENT_LIMIT = 8,
    SUSPECT_LIMIT = 8,
    ORDERED_BLOCK = 256,
    /* So many of its warps wait for the earlier tiles, each for one level.  */
    LOOKING_WARPS = 4,
    VARIANT_LIMIT = 17,
    /* The iterations in one instruction of the tensor cores, and the side of a
       block that uses them.  */
    TENSOR_DEPTH = 4,
    TENSOR_SIDE = 16
  };

  /* Loops that are shared out together, as one index space.  */
  struct band
  {
    int loops[BAND_LIMIT]; /* Fastest first; the first is on the lanes.  */
    int size;
    unsigned levels;
  };

  /* An access, in one step of the loops around it that are unrolled whole.  */
  struct element_use
  {
    int access;
    int step; /* A digit for each such loop; the innermost is the lowest.  */
    int element;
    bool is_certain; /* Each iteration makes it.  */
    bool is_dropped; /* It touches only the element's register.  */
  };

  struct promoted_element
  {
    int first; /* Its first use.  */
    /* If not -1, the use before which it is loaded, from DISTANCE bytes past
       the address of the use ANCHOR.  */
    int loaded_at, anchor;
    const struct expr *distance;
    /* If not null, the cache then fetches what lies so many bytes on.  */
    const struct expr *prefetch;
    /* The iteration before may supply it instead: from the register of the
       element SOURCE, if that is not -1; or by loading it early, from STRIDE
       bytes past its own.  */
    int source;
    const struct expr *stride;
  };

  /* Elements that lie side by side, in order.  When an iteration ends, a warp
     stores them together, with neighbouring lanes on neighbouring elements. */
  struct stored_record
  {
    int anchor; /* A use of the first that each iteration makes.  */
    int *elements;
    int count;
  };

  /* The elements that have a register for one iteration, and their uses in the
     order in which it makes them.  */
  struct promotion
  {
    struct promoted_element *elements;
    struct element_use *uses;
    struct stored_record *records;
    int element_count, use_count, record_count;
  };

  struct loop_plan
  {
    /* Set on the loop at which a band starts.  That loop is not itself in the
       band if the band has been moved outside it.  */
    struct band band;
    bool in_band;
    /* Where its count varies within its band: what it never exceeds.  */
    const struct expr *bound;
    unsigned levels;        /* Those of its band.  */
    unsigned free_levels;   /* Those over which its body runs redundantly.  */
    int jam;                /* Iterations that one thread interleaves...  */
    int jam_stride;         /* ...and in a tile, how far apart they are.  */
    int threads;            /* A tile's threads along this loop.  */
    int unroll;             /* If not 0, how many times to unroll it.  */
    bool is_unrolled_whole; /* UNROLL is then its greatest count.  */
    struct promotion promotion;
    bool may_repeat; /* An iteration may run twice if it stores only once.  */
    /* Then: whether a row first runs in whole rounds of JAM iterations for each
       lane, and how many run in step after those.  */
    bool skips_whole_rounds;
    int ragged_jam;
    int chunk; /* If not 0, its iterations for each filling of shared memory. */
    bool is_summarised; /* An inspection takes its ranges, and passes it by.  */
    bool is_hasty;      /* It first runs with plain complex products.  */
    /* Its sums need no reserve: one that is not finite is taken again, in
       order.  */
    bool may_resum;
    /* Its row works out the terms of its reductions side by side, and combines
       them one by one.  */
    bool keeps_order;
    bool first_gang_only; /* A gang loop that has to run sequentially.  */
    bool vectorise; /* On the CPU: independent, and on the vector units.  */
    int strip;      /* If not 0, each reduction has this many sums.  */
    /* Stores whose element lives in a register throughout the loop.  In a band
       they are reductions.  */
    int elements[ELEMENT_LIMIT];
    int element_count;
    const struct privatisation *privatisations;
    int privatisation_count;
  };

  enum access_kind
  {
    ACCESS_PLAIN,
    ACCESS_EARLY,     /* Issued while the iterations before it run.  */
    ACCESS_FORWARDED, /* The value that the store PARTNER left, a step ago.  */
    ACCESS_STAGED, /* From shared memory; it moves along the loop PARTNER.  */
    /* A load and a store that LOOP's promotion drops.  */
    ACCESS_REDUNDANT,
    ACCESS_DEAD,
    /* A load that it leaves to the iteration before.  */
    ACCESS_PASSED,
    /* A store that is left to the warp: as part of a record, or with those of
       the other iterations of a round.  */
    ACCESS_EXCHANGED,
    ACCESS_TALLIED /* Part of an addition that LOOP's threads make atomically.
                    */
  };

  /* What LOOP does in place of an access.  */
  struct access_plan
  {
    enum access_kind kind;
    int loop, partner;
  };

  enum kernel_style
  {
    STYLE_SERIAL, /* One thread.  */
    STYLE_FLAT,   /* A thread for each iteration of the band.  */
    STYLE_TILED,  /* A thread for each small tile of it.  */
    STYLE_ROWS,   /* A row of threads for each, which inner loops share.  */
    STYLE_BLOCK,  /* One block, whose threads share the inner loops.  */
    STYLE_GANGS,  /* The whole region, run by every gang.  */
    STYLE_CHUNKS, /* On the CPU: a piece of the band for each thread.  */
    STYLE_ORDERED /* Blocks take tiles in turn, and hand their scans on.  */
  };

  /* A triangle that is run as a rectangle.  In the row R, the positions along
     LOOP from SKEW * R up to END + SLOPE * R are its iterations.  */
  struct triangle
  {
    int loop; /* 0 for none.  */
    int skew;
    const struct expr *end;
    int64_t slope;
  };

  /* The bytes [LOW, HIGH) of BASE are read from shared memory, if they fit.  */
  struct cached_base
  {
    int base;
    const struct expr *low, *high;
    int room; /* Bytes.  */
  };

  struct kernel_plan
  {
    enum kernel_style style;
    const char *strategy; /* That proposed it, if any.  */
    int top;
    const struct expr *guard;  /* It is right only where this holds...  */
    const struct expr *prefer; /* ...and fastest only where this does.  */
    bool tests_overlap, tests_sizes;
    bool is_separate; /* No base meets another that the nest writes.  */
    /* It is the fastest for few of the trip counts that a nest may have.  */
    bool is_rare;
    bool joins_short_loops; /* Its band has loops that could be unrolled.  */
    bool overrules_seq;     /* And it may have loops that say "seq".  */
    /* Lanes that would be idle share inner loops, with the same result.  */
    bool has_helpers;
    bool is_large;  /* Its threads are likely to take many registers.  */
    bool is_roomy;  /* Its threads are so few that each has all it can use.  */
    bool exchanges; /* It is meant to have records, which its warps store.  */
    int exchanged_bytes; /* What those take of shared memory, for a thread.  */
    /* If not null, the statements that a thread runs.  The more they are, the
       more thinly a few iterations are spread over the card.  */
    const struct expr *statements;
    /* The rows' inner loop is strided, so a warp should span several rows.  */
    bool has_narrow_rows;
    /* The same, and neighbouring threads are in neighbouring rows.  */
    bool is_transposed;
    bool gathers; /* The rows read through an index.  */
    /* They go through data that no other row reads, or are so unequal that each
       block had better take many in turn.  */
    bool wants_wide_rows;
    /* A tile at the edge repeats iterations, rather than run one by one.  */
    bool moves_tiles;
    /* If not null, the first tile starts where this store's cache line does. */
    const struct model_access *anchor;
    int split_loop; /* If not 0, several blocks share each run of this loop.  */
    /* If not 0, a whole warp takes a row that has more iterations than this for
       each of its threads; and so may a block.  */
    int long_row;
    bool blocks_take_rows;
    int lanes;     /* If not 0, each row has so many.  */
    int rounds;    /* An ordered tile's iterations for each thread.  */
    int registers; /* If not 0, how many each thread may use.  */
    /* What the kernel may do, where its statements allow that.  */
    bool may_reverse;        /* Take its tiles backwards.  */
    bool may_use_tensors;    /* Add up a staged product on the tensor cores.  */
    bool may_gather_atomics; /* In a copy for each block.  */
    bool may_share_privates; /* Keep private arrays in shared memory.  */
    bool has_reciprocals;    /* Multiply in place of dividing an integer.  */
    /* For an inspection: the bases whose ranges have to ascend with TOP.  */
    int suspects[SUSPECT_LIMIT];
    int suspect_count;
    bool is_inspected; /* It is right only where that has passed.  */
    /* Of a routine: several gangs could give another result than one.  */
    bool gangs_may_show;
    struct triangle triangle;
    struct cached_base cached[CACHED_LIMIT];
    int cached_count;
    /* Indexed like the model's loops and accesses.  */
    struct loop_plan *loops;
    struct access_plan *accesses;
    int access_count;
    /* All of the above in the order in which it happens; see schedule/tree.h.
       Null until the plan is finished.  */
    const struct plan_tree *tree;
  };

  /* The first variant whose conditions hold runs.  If none does, or there is
     none, the launcher runs the loop and launches its children.  */
  struct nest_plan
  {
    struct kernel_plan variants[VARIANT_LIMIT];
    int variant_count;
    /* If not null, a kernel to run first; where it passes, INSPECTED is tried
       before the variants here.  */
    const struct kernel_plan *inspection;
    const struct nest_plan *inspected;
  };

  struct schedule_input
  {
    struct model *model;
    const struct loop_facts *loops;
    const struct access_facts *accesses;
    int access_count; /* The model's further accesses are not real.  */
    const struct base_facts *bases;
    int base_count;                     /* Nor are its further bases.  */
    const struct expr *assumptions;     /* Under which the model is exact.  */
    const struct expr *calls_contained; /* For loops that trust calls.  */
    /* The user chose the launch's shape, and it has to be obeyed.  */
    bool has_sizes;
    int loop_lanes;     /* The same for a loop's "vector" clause; else 0.  */
    const char *forced; /* Null, or the strategy to take wherever it applies. */
    bool (*is_enabled) (const char *optimisation);
  };

  struct schedule;

  struct schedule *schedule_new (const struct schedule_input *input);
  void schedule_free (struct schedule *schedule);
  struct model *schedule_model (const struct schedule *schedule);

  /* These plans belong to SCHEDULE.  */
  const struct nest_plan *schedule_nest (struct schedule *schedule, int loop,
                                         bool for_cpu);
  /* One kernel for the whole region, or one thread for any part of it.  */
  const struct kernel_plan *schedule_gangs (struct schedule *schedule,
                                            bool for_cpu);
  const struct kernel_plan *schedule_serial (struct schedule *schedule);

  /* The same for one block, or all, that only call a routine.  */
  const struct kernel_plan *schedule_call (struct schedule *schedule,
                                           bool has_gangs);
  /* A routine, which the threads of LEVELS call together.  */
  const struct kernel_plan *schedule_routine (struct schedule *schedule,
                                              unsigned levels, bool for_cpu);

  /* Why LOOP cannot run in parallel; fills *VERDICT for a dependence.  */
  enum loop_obstacle schedule_obstacle (struct schedule *schedule, int loop,
                                        struct verdict *verdict);

  /* verify.c.  What makes PLAN wrong for the model; null if nothing does.  */
  const char *plan_fault (struct schedule *schedule,
                          const struct kernel_plan *plan);

  /* affine.c.  ACCESS's offset where the counters of TOP and the loops in it
     are zero; null unless it is linear in them, and nothing else varies in
     TOP.  */
  const struct expr *access_start (struct model *model, int access, int top);
  /* LOOP's count halfway through the nest TOP; null if that is not known before
     it.  */
  const struct expr *typical_count (struct model *model, int loop, int top);
  /* OFFSET + STRIDE * STEPS, simplified.  */
  const struct expr *offset_advanced (struct model *model,
                                      const struct expr *offset,
                                      const struct expr *stride,
                                      const struct expr *steps);

  /* unroll.c.  The count of LOOP, which is unrolled whole.  STEPS has the
     counter of each such loop around it, and -1 for other loops.  */
  int unrolled_count (struct model *model, int loop, const int *steps);

  /* promotion.c.  The loop whose promotion may hold ACCESS.  */
  int promoting_loop (const struct model *model, const struct kernel_plan *plan,
                      int access);

  /* records.c.  The bytes from one thread's COUNT elements of SIZE to the next
     one's, in shared memory.  */
  int record_pitch (int count, int size);

  /* triangles.c.  How far OFFSET moves with one position of LOOP in PLAN.  */
  const struct expr *planned_stride (struct model *model,
                                     const struct kernel_plan *plan,
                                     const struct expr *offset, int loop);

  /* fusion.c.  How many loops the nest TOP has, if it could fuse; else 0.  */
  int schedule_fusible_depth (struct schedule *schedule, int top);
  /* Where the last of COUNT NESTS may join the others, and should; null for
     nowhere.  */
  const struct expr *schedule_fusion (struct schedule *schedule,
                                      const int *nests, int count, int depth);

  /* LEFT and RIGHT, either of which may be null for true.  */
  const struct expr *both (struct model *model, const struct expr *left,
                           const struct expr *right);

  const char *kernel_style_name (enum kernel_style style);

#ifdef __cplusplus
}
#endif

#endif
