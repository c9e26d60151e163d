/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the scheduler's passes share.  */

#ifndef ACCPLUG_SCHEDULE_PLANNER_H
#define ACCPLUG_SCHEDULE_PLANNER_H

#include "analysis/store.h"
#include "schedule/plan.h"

enum
{
  /* A loop of this many iterations or fewer may be unrolled whole.  */
  LONGEST_UNROLLED = 16,
  /* The length that a loop is taken to have if the launcher cannot know it.  */
  COMMON_ROW = 48,
  /* An inner loop shorter than this is not worth a row of threads.  */
  ROW_MINIMUM = 8
};

struct schedule
{
  struct schedule_input in;
  int *first_child, *next_sibling; /* 0 for none.  */
  /* For a GPU and for the CPU: how many guards have failed by the time that a
     loop's body is entered on the host.  */
  int *failures[2];
  int inspected; /* The loop being planned as if it had passed that; or 0.  */
  struct owned *memory;
  bool owns_model;
};

/* One kernel plan in the making.  */
struct planner
{
  struct schedule *schedule;
  struct model *model;
  const struct loop_facts *facts;
  struct kernel_plan *plan;
  bool may_guard;  /* Whether it may rely on run-time tests.  */
  bool is_frugal;  /* It has only those that its parallel loops need.  */
  bool keeps_rows; /* It takes no triangle as a rectangle.  */
};

/* Zeroed memory that lives as long as SCHEDULE.  */
void *schedule_allocate (struct schedule *schedule, size_t count, size_t size);
#define SCHEDULE_NEW(schedule, type, count)                                    \
  ((type *)schedule_allocate (schedule, count, sizeof (type)))

/* launches.c  */
bool is_sequential (struct schedule *schedule, int loop);
/* Whether each run of LOOP is a launch, or several.  */
bool is_launched (struct schedule *schedule, int loop);
/* The innermost loop that has the statement of ACCESS.  */
int access_home (const struct schedule *schedule, int access);
/* The outermost loop around LOOP, or itself.  */
int outermost_loop (const struct model *model, int loop);

/* plan.c  */
struct planner start_plan (struct schedule *schedule, struct kernel_plan *plan,
                           enum kernel_style style, int top, bool may_guard);
/* The levels that directives ask for on parallel loops and on routines inside
   LOOP.  */
unsigned levels_asked_below (const struct planner *planner, int loop);
/* The parallel loop inside LOOP that best suits the lanes, or 0.  */
int best_inner_loop (const struct planner *planner, int loop);
/* One kernel for all the loops, which the threads of LEVELS run together.  */
struct kernel_plan *plan_whole (struct schedule *schedule, unsigned levels,
                                bool for_cpu);
/* Share AVAILABLE, levels of one block, among the loops inside LOOP.  */
void assign_inside (struct planner *planner, int loop, unsigned available);

/* ordered.c  */
/* Plan the nest as a scan or a search, or return false.  */
bool ordered_plan (struct planner *planner, bool for_cpu);

/* strategies.c  */
struct strategy
{
  const char *name;
  const char *optimisation; /* That it belongs to.  */
  enum kernel_style style;
  /* Fill in the plan, or return false.  Its PREFER gets the sizes for which it
     can run, if not all.  */
  bool (*propose) (struct planner *planner);
};

/* The last is the plainest, and is followed by a null name.  */
extern const struct strategy strategies[];
/* Give the nest's band all the levels.  Return its innermost loop, or 0.  */
int form_top_band (struct planner *planner);
/* The innermost loop of the plan's band.  */
int band_bottom (const struct kernel_plan *plan);
/* Whether the rows that directives ask for must be kept.  */
bool rows_are_binding (const struct planner *planner);
bool propose_rows (struct planner *planner);
bool propose_block (struct planner *planner);
/* Run the passes that improve any plan of a nest.  */
void finish_plan (struct planner *planner);

/* cost.c.  The time that the plan takes, in the trip counts; and that of a
   launch, in the same unit.  */
const struct expr *plan_cost (const struct planner *planner);
int64_t launch_cost (void);

/* legality.c  */
struct planner planner_new (struct schedule *schedule, struct kernel_plan *plan,
                            bool may_guard);
bool loop_encloses (const struct model *model, int outer, int inner);
/* The same, for a LOOP that may be one past the last.  */
bool loop_is_inside (const struct planner *planner, int loop, int outer);
/* Whether ACCESS is real, and runs in LOOP.  */
bool access_is_in (const struct planner *planner, int access, int loop);
/* Whether nothing could tell that LOOP ran in parallel despite its "seq", so
   long as its accesses are independent.  */
bool may_overrule_seq (const struct planner *planner, int loop);
/* Whether LOOP may run in parallel.  *VERDICT says on what terms.  */
bool may_run_parallel (const struct planner *planner, int loop,
                       struct verdict *verdict);
bool holds_parallel_loop (const struct planner *planner, int loop);
/* Whether the plan can rely on VERDICT.  */
bool verdict_usable (const struct planner *planner,
                     const struct verdict *verdict);
/* Make the plan rely on it.  */
void verdict_adopt (struct planner *planner, const struct verdict *verdict);
/* The same for an optimisation, which the plan could do without.  */
bool verdict_affordable (const struct planner *planner,
                         const struct verdict *verdict);
/* Make the plan rely on no access in LOOP meeting another's write, if it can
   afford to.  */
bool keep_disjoint (struct planner *planner, int loop);
/* The same for nothing in the kernel writing what READ reads.  */
bool keep_unchanged (struct planner *planner, int read);

/* LOOP's statements, less those of the loops in it.  */
int own_size (const struct planner *planner, int loop);
/* Whether one thread runs LOOP with no further loop in it: any that it holds
   belong to the band around it.  */
bool is_threads_leaf (const struct planner *planner, int loop);

/* band.c  */
bool may_repeat_reads (struct planner *planner, int loop);
/* Plan the longest band that starts at HEAD; false if there is none.  Return
   in *BOTTOM the innermost loop of its chain.  */
bool band_form (struct planner *planner, int head, int *bottom);
void band_assign (struct planner *planner, int head, unsigned levels,
                  unsigned available);
/* Whether LOOP is so short that it is better unrolled than in a band.  */
bool is_short_member (const struct planner *planner, int loop);
/* How far a band reaches along LOOP.  */
const struct expr *band_extent (const struct planner *planner, int loop);
bool band_is_ragged (const struct planner *planner, int head);
const struct expr *band_iterations (const struct planner *planner,
                                    const struct band *band);
/* The iterations of the plan's own band that a thread runs in step.  */
int tile_size (const struct kernel_plan *plan);

/* affine.c  */
/* LOOP's typical count, or a guess where the launcher cannot know that.  */
const struct expr *usual_count (const struct planner *planner, int loop);
/* ACCESS as a plain one that each iteration of LOOP makes.  */
struct model_access access_made_certain (struct model_access access, int loop);
/* Whether ACCESS, which is affine, has another address in each iteration.  */
bool access_moves (const struct planner *planner, int access, int loop);
/* OFFSET less the loaded values that are likely to be the same in neighbouring
   iterations of LOOP.  It serves to weigh costs, and proves nothing.  */
const struct expr *offset_along (struct model *model, const struct expr *offset,
                                 int loop);
/* Whether ACCESS is an affine scalar one that a thread makes once in each
   iteration of the sequential LOOP.  */
bool access_is_regular (const struct planner *planner, int access, int loop);

/* Whether an iteration of NEST that runs again, on data that its owner is
   changing, does no harm so long as it stores nothing.  */
bool may_repeat (const struct planner *planner, int nest);

/* strides.c  */
const struct expr *magnitude (struct model *model, const struct expr *value);
/* The bytes of the nest's widest access.  */
int widest_access (const struct planner *planner);
/* What LOOP's accesses cost in memory traffic if it is put on the lanes.  */
double lane_cost (const struct planner *planner, int loop, int within);
/* Whether all of LOOP's accesses would coalesce.  */
bool is_dense (const struct planner *planner, int loop);

/* Note how the rows under BOTTOM use memory.  */
void describe_rows (struct planner *planner, int bottom);

/* triangles.c.  Square off a ragged band; false if that is not safe.  */
bool triangles_plan (struct planner *planner);

/* cache.c  */
void cache_plan (struct planner *planner);

/* scalar-replacement.c  */
/* Whether ONE lies a fixed distance from OTHER, and clear of it.  */
bool is_beside (struct model *model, const struct model_access *one,
                const struct model_access *other);
void scalar_replacement_plan (struct planner *planner);
/* Whether a loop around ACCESS keeps its element in a register.  */
bool is_kept_element (const struct planner *planner, int access);

/* tiles.c.  Whether the iteration that is STRIDE bytes on reads what the read
   ACCESS does.  */
bool has_neighbour (const struct planner *planner, int access,
                    const struct expr *stride);
/* Whether another read lies STRIDE bytes on from ACCESS.  */
bool is_read_beside (const struct planner *planner, int access,
                     const struct expr *stride);
/* Turn a flat plan into a tiled one; false if that gains nothing.  */
bool tiles_plan (struct planner *planner);
/* The same for a product whose operands can be staged.  Each RANK from 0 has
   smaller tiles than the one before.  */
bool tiles_plan_staged (struct planner *planner, int rank);
/* Leave a batch of small nests flat, but give each thread the same iteration of
   several, which share what they read alike.  */
bool tiles_plan_stacked (struct planner *planner);

/* stages.c.  False if the tiled plan has nothing to stage.  */
bool stages_plan (struct planner *planner);

/* split-reduction.c.  Split the rows under BOTTOM; false if that cannot be
 * done.  */
bool split_reduction_plan (struct planner *planner, int bottom);
/* The one loop under BOTTOM, if that is on the lanes and the rows have nothing
   to combine among themselves; else 0.  */
int plain_row (const struct planner *planner, int bottom);

/* unroll.c  */
void unroll_plan (struct planner *planner);
/* Whether LOOP has no effect but on scalars.  */
bool only_reads (const struct planner *planner, int loop);
/* Steps for unrolled_count in which no loop is unrolled.  */
int *no_steps (struct schedule *schedule);
/* VALUE with STEPS for the counters.  */
const struct expr *at_steps (struct model *model, const struct expr *value,
                             const int *steps);

/* vectors.c  */
void vectors_plan (struct planner *planner);

/* loads.c  */
void loads_plan (struct planner *planner);
/* Whether LOOP is simple enough for that to spare it every wait.  */
bool suits_early_loads (const struct planner *planner, int loop);

/* balance.c  */
bool rows_may_be_put_off (const struct planner *planner);
/* Have long rows put off, where that can be done.  Return false if the plan is
   of no use without it.  */
bool balance_plan (struct planner *planner);
bool propose_balanced (struct planner *planner);

/* haste.c  */
void haste_plan (struct planner *planner);

/* helpers.c  */
bool propose_helpers (struct planner *planner);
/* Whether LOOP's writes all add one, to global arrays that it uses for nothing
   else.  */
bool only_tallies (const struct planner *planner, int loop);

/* inspection.c.  The kernel that tests TOP's ranges; null if none would
   help.  */
const struct kernel_plan *inspection_plan (struct schedule *schedule, int top);

/* promotion.c  */
void promotion_plan (struct planner *planner);

/* records.c.  Whether STORE goes along a line, an element in each iteration of
   its thread's loop.  */
bool walks_own_line (const struct planner *planner, int store);
/* Have a warp store its threads' lines together, a round of each at a time.  */
void lines_plan (struct planner *planner);

/* separation.c  */
void separation_plan (struct planner *planner);
/* Make the plan rely on its bases being apart, if it can afford to.  */
bool keep_separate (struct planner *planner);

/* registers.c  */
/* The threads that a multiprocessor holds of a roomy plan.  */
int roomy_threads (void);
void registers_plan (struct planner *planner);

#endif
