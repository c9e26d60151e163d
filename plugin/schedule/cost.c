/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Estimate how long a kernel takes, as an expression in its trip counts.

   The busiest multiprocessor has to do the work of all its threads, and each
   wave of threads waits for its own chain of loads and operations:

     time = threads * work + max (threads / resident, 1) * latency

   The unit is the time in which a multiprocessor does one lane's instruction.
   Only the order of a nest's plans matters, so this is no forecast.  */

#include <stdlib.h>
#include "schedule/formula.h"
#include "schedule/planner.h"
#include "schedule/shape.h"

struct pricer
{
  const struct planner *planner;
  struct launch_shape shape;
  /* Null, or the test that the strides which only the launcher knows are one
     element long along the lanes.  */
  const struct expr *is_dense;
  const struct expr *work, *latency; /* Of a thread; the latter in cycles.  */
  int64_t straggler; /* The cycles for which one long row may keep a launch.  */
};

/* The loops along which the lanes of a warp lie, fastest first.  */
struct warp
{
  int loops[BAND_LIMIT], widths[BAND_LIMIT], size;
};

static struct warp
warp_along (const struct planner *planner, const struct band *band)
{
  struct warp warp = { .size = band->size };
  for (int place = 0; place < band->size; place++)
    {
      int loop = warp.loops[place] = band->loops[place];
      const struct expr *count = band_extent (planner, loop);
      warp.widths[place] = planner->plan->style == STYLE_TILED
                               ? planner->plan->loops[loop].threads
                           : count->kind == EXPR_CONSTANT && count->value > 0
                                   && count->value < WARP_SIZE
                               ? (int)count->value
                               : WARP_SIZE;
    }
  return warp;
}

/* Whether ACCESS has no stride that the compiler knows, as in an assumed-shape
   array.  */
static bool
has_only_unknown_strides (const struct planner *planner, int access)
{
  struct model *model = planner->model;
  const struct model_access *described = &model->accesses[access];
  for (int loop = described->loop; loop >= planner->plan->top;
       loop = model->loops[loop].parent)
    {
      const struct expr *stride = expr_stride (model, described->offset, loop);
      if (!stride || (stride->kind == EXPR_CONSTANT && stride->value)
          || expr_varies (model, stride, planner->plan->top))
        return false;
    }
  return true;
}

/* The bytes from ACCESS in one lane to the next along WARP's loop at PLACE.  */
static int64_t
lane_stride (struct pricer *pricer, int access, const struct warp *warp,
             int place, bool if_dense)
{
  const struct planner *planner = pricer->planner;
  struct model *model = planner->model;
  const struct model_access *described = &model->accesses[access];
  const int64_t far = (int64_t)machine.line_bytes * WARP_SIZE << (5 * place);
  int loop = warp->loops[place];
  if (!described->offset
      || expr_varies (model, model->bases[described->base].address, loop))
    return far;
  const struct expr *stride
      = planned_stride (model, planner->plan,
                        offset_along (model, described->offset, loop), loop);
  if (stride && stride->kind == EXPR_CONSTANT)
    return stride->value > -far && stride->value < far ? llabs (stride->value)
                                                       : far;
  if (!stride || place || !has_only_unknown_strides (planner, access))
    return far;
  if (!pricer->is_dense)
    pricer->is_dense
        = AT_MOST (magnitude (model, stride), machine.vector_bytes);
  return if_dense ? widest_access (planner) : far;
}

/* How many different blocks of SIZE bytes the lanes' ADDRESSES lie in.  */
static int
count_blocks (const int64_t *addresses, int size)
{
  int count = 0;
  for (int lane = 0; lane < WARP_SIZE; lane++)
    {
      int other = 0;
      while (addresses[other] / size != addresses[lane] / size)
        other++;
      count += other == lane;
    }
  return count;
}

/* Whether no two iterations of the nest use ACCESS for the same bytes, so that
   it finds none in a cache.  */
static bool
is_streamed (const struct planner *planner, int access)
{
  const struct model_access *described = &planner->model->accesses[access];
  for (int loop = described->loop;
       described->offset && loop >= planner->plan->top;
       loop = planner->model->loops[loop].parent)
    if (!planner->plan->loops[loop].is_unrolled_whole
        && planned_stride (
               planner->model, planner->plan,
               offset_along (planner->model, described->offset, loop), loop)
               == expr_constant (planner->model, 0))
      return false;
  return true;
}

static bool
is_on_chip (const struct planner *planner, int access)
{
  const struct model *model = planner->model;
  return planner->plan->accesses[access].kind == ACCESS_STAGED
         || model->bases[model->accesses[access].base].owner
                >= planner->plan->top;
}

/* Whether ACCESS is part of a stencil whose rows only share a block's cache, so
   that another row has fetched its bytes.  */
static bool
is_fetched_beside (const struct planner *planner, int access)
{
  const struct kernel_plan *plan = planner->plan;
  const struct model_access *all = planner->model->accesses;
  for (int other = 0;
       plan->style == STYLE_TILED && tile_size (plan) == 1 && other < access;
       other++)
    if (all[other].base == all[access].base && !all[other].is_write
        && access_is_in (planner, other, plan->top))
      return true;
  return false;
}

/* What ACCESS costs each lane of WARP.  */
static int
access_work (struct pricer *pricer, int access, const struct warp *warp,
             bool if_dense)
{
  const struct planner *planner = pricer->planner;
  if (is_on_chip (planner, access))
    return machine.shared_work;
  int64_t addresses[WARP_SIZE] = { 0 };
  /* It passes through shared memory, and then has a lane for each element.  */
  if (planner->plan->accesses[access].kind == ACCESS_EXCHANGED)
    {
      int64_t bytes = WARP_SIZE * planner->model->accesses[access].bytes->value;
      return (int)((3 + bytes / machine.line_bytes) * machine.line_work
                   + bytes / machine.sector_bytes * machine.store_work);
    }
  for (int place = 0, step = 1; place < warp->size && step < WARP_SIZE;
       step *= warp->widths[place++])
    {
      int64_t stride = lane_stride (pricer, access, warp, place, if_dense);
      for (int lane = 0; lane < WARP_SIZE; lane++)
        addresses[lane] += lane / step % warp->widths[place] * stride;
    }
  int sector_work
      = planner->model->accesses[access].is_write ? machine.store_work
        : is_streamed (planner, access) && !is_fetched_beside (planner, access)
            ? machine.load_work
            : 0;
  return count_blocks (addresses, machine.line_bytes) * machine.line_work
         + count_blocks (addresses, machine.sector_bytes) * sector_work;
}

static bool
is_in_register (const struct planner *planner, int access)
{
  enum access_kind kind = planner->plan->accesses[access].kind;
  return is_kept_element (planner, access) || kind == ACCESS_FORWARDED
         || kind == ACCESS_REDUNDANT || kind == ACCESS_DEAD;
}

/* How many times a thread's tile makes ACCESS.  */
static int
tile_copies (const struct planner *planner, int access)
{
  const struct kernel_plan *plan = planner->plan;
  const struct band *band = &plan->loops[plan->top].band;
  const struct model_access *described = &planner->model->accesses[access];
  int copies = 1;
  for (int place = 0; place < band->size; place++)
    {
      const struct loop_plan *each = &plan->loops[band->loops[place]];
      const struct expr *stride
          = described->offset && each->jam > 1 && !described->is_write
                ? planned_stride (planner->model, plan, described->offset,
                                  band->loops[place])
                : NULL;
      if (!stride
          || (!expr_is (stride, 0)
              && !(each->jam_stride == 1
                   && has_neighbour (planner, access, stride))))
        copies *= each->jam;
    }
  return copies;
}

/* The work of the accesses in LOOP's own body, with the lanes along BAND.  */
static const struct expr *
memory_work (struct pricer *pricer, int loop, const struct band *band)
{
  const struct planner *planner = pricer->planner;
  struct model *model = planner->model;
  struct warp warp = warp_along (planner, band);
  int64_t work[2] = { 0 };
  for (int access = 0; access < planner->plan->access_count; access++)
    if (model->accesses[access].loop == loop
        && access_is_in (planner, access, loop)
        && !is_in_register (planner, access))
      for (int if_dense = 0; if_dense < 2; if_dense++)
        work[if_dense] += (int64_t)tile_copies (planner, access)
                          * access_work (pricer, access, &warp, if_dense);
  return pricer->is_dense ? CHOOSE (pricer->is_dense, work[1], work[0])
                          : FORMULA (work[0]);
}

/* The same where ROW, if not null, has the lanes.  A warp that holds several
   rows has neighbours both ways.  */
static const struct expr *
body_memory_work (struct pricer *pricer, int loop, const struct band *row)
{
  struct model *model = pricer->planner->model;
  const struct kernel_plan *plan = pricer->planner->plan;
  const struct band *top = &plan->loops[plan->top].band;
  const struct expr *width = pricer->shape.block[0];
  if (!row)
    return OVER (memory_work (pricer, loop, top),
                 plan->style == STYLE_ROWS ? 4 : 1);
  const struct expr *near
      = memory_work (pricer, loop, plan->is_transposed ? top : row);
  struct pricer other = *pricer;
  const struct expr *across
      = memory_work (&other, loop, plan->is_transposed ? row : top);
  return PLUS (near, OVER (MOST (MINUS (across, near), 0), width));
}

/* The cycles for which one pass through LOOP's own body waits for its loads. */
static int
load_latency (const struct planner *planner, int loop)
{
  struct model *model = planner->model;
  const struct loop_plan *planned = &planner->plan->loops[loop];
  int latency = 0, overlap = planned->unroll > 1 ? planned->unroll : 1;
  for (int access = 0; access < planner->plan->access_count; access++)
    {
      const struct model_access *read = &model->accesses[access];
      if (read->loop != loop || read->is_write
          || !access_is_in (planner, access, loop)
          || is_in_register (planner, access)
          || planner->plan->accesses[access].kind == ACCESS_PASSED)
        continue;
      bool is_indexed
          = !read->offset || !expr_stride (model, read->offset, loop);
      int own = is_on_chip (planner, access) ? machine.shared_latency
                : is_indexed ? machine.memory_latency + machine.cache_latency
                : is_streamed (planner, access) ? machine.memory_latency
                                                : machine.cache_latency;
      latency = own > latency ? own : latency;
    }
  /* Short of registers, a thread issues about half of its loads at a time.  */
  if (planner->plan->is_roomy)
    latency /= 2;
  /* A loop that is unrolled whole overlaps with all around it.  */
  for (int outer = model->loops[loop].parent;
       outer > 0 && planned->is_unrolled_whole
       && planner->plan->loops[outer].is_unrolled_whole;
       outer = model->loops[outer].parent)
    overlap *= planner->plan->loops[outer].unroll;
  return latency
         / (planned->band.size && loop != planner->plan->top ? planned->jam
                                                             : overlap);
}

static void
add_steps (struct pricer *pricer, const struct expr *times,
           const struct expr *work, int64_t latency)
{
  struct model *model = pricer->planner->model;
  pricer->work = PLUS (pricer->work, TIMES (times, work));
  pricer->latency = PLUS (pricer->latency, TIMES (times, latency));
}

/* The threads that share the band at HEAD, which lies inside the plan's own. */
static const struct expr *
sharers (const struct pricer *pricer, int head)
{
  const struct planner *planner = pricer->planner;
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  unsigned levels = plan->loops[head].band.levels;
  const struct expr *threads = FORMULA (1);
  if (levels & LEVEL_VECTOR)
    threads = pricer->shape.block[plan->is_transposed];
  if (levels & LEVEL_WORKER)
    threads = TIMES (threads, pricer->shape.block[1]);
  if (head == plan->split_loop)
    threads = TIMES (
        threads,
        OVER (pricer->shape.grid,
              band_iterations (planner, &plan->loops[plan->top].band)));
  return threads;
}

/* How many values in COUNT are loaded in the nest.  */
static int
loaded_terms (const struct planner *planner, const struct expr *count)
{
  if (!count || !expr_varies (planner->model, count, planner->plan->top))
    return 0;
  return (count->kind == EXPR_SYMBOL)
         + loaded_terms (planner, count->operands[0])
         + loaded_terms (planner, count->operands[1]);
}

/* Add LOOP, which a thread enters TIMES times.  ROW is the band around it that
   has the lanes, unless that is the plan's own.  */
static void
price_loop (struct pricer *pricer, int loop, const struct expr *times,
            const struct band *row)
{
  const struct planner *planner = pricer->planner;
  const struct schedule *schedule = planner->schedule;
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  const struct loop_plan *planned = &plan->loops[loop];
  if (planned->band.size && loop != plan->top)
    {
      bool combines
          = planner->facts[loop].has_results || planned->element_count;
      add_steps (pricer, times,
                 FORMULA (machine.start_work + combines * machine.combine_work),
                 combines ? machine.combine_latency : 0);
      const struct expr *length = FORMULA (1);
      for (int place = 0; place < planned->band.size; place++)
        length
            = TIMES (length, usual_count (planner, planned->band.loops[place]));
      times = TIMES (times, OVER_UP (length, sharers (pricer, loop)));
      if (planned->keeps_order)
        add_steps (pricer, times, FORMULA (WARP_SIZE * machine.line_work),
                   (int64_t)WARP_SIZE * machine.operation_latency);
      row = planned->band.levels & LEVEL_VECTOR ? &planned->band : row;
    }
  if (!planned->in_band)
    times = TIMES (times, usual_count (planner, loop));

  int size = own_size (planner, loop),
      arithmetic = planner->facts[loop].arithmetic;
  for (int child = schedule->first_child[loop]; child;
       child = schedule->next_sibling[child])
    {
      arithmetic -= planner->facts[child].arithmetic;
      price_loop (pricer, child, times, row);
    }
  /* Most other statements find addresses, which a tile's iterations share.  */
  int instructions = tile_size (plan) * arithmetic
                     + (planned->is_unrolled_whole ? 0 : size / 4);
  int latency = load_latency (planner, loop) + instructions
                + (machine.operation_latency - 1) * arithmetic;
  add_steps (pricer, times,
             PLUS (body_memory_work (pricer, loop, row), instructions),
             latency);
  /* A range between two entries of a table may be far longer than the rest.  */
  if (!planned->in_band && loaded_terms (planner, model->loops[loop].count) > 1)
    pricer->straggler += (int64_t)machine.longest_row * latency;
}

const struct expr *
plan_cost (const struct planner *planner)
{
  struct model *model = planner->model;
  const struct kernel_plan *plan = planner->plan;
  struct launch_needs needs
      = { .called_levels = planner->facts[plan->top].called_levels };
  struct pricer pricer
      = { planner,
          schedule_shape (planner->schedule, plan, &needs),
          NULL,
          FORMULA (machine.start_work * plan->loops[plan->top].band.size),
          FORMULA (plan->split_loop ? machine.gather_latency : 0),
          0 };
  /* Other threads stride over the grid, in a loop.  */
  if (plan->style != STYLE_TILED)
    pricer.work = PLUS (pricer.work, machine.start_work / 2);
  price_loop (&pricer, plan->top, FORMULA (1), NULL);

  /* The registers that hold a record leave room for fewer threads.  */
  if (plan->exchanges)
    pricer.work = OVER (TIMES (pricer.work, 9), 8);

  /* One row in many may be long, and the other plans would wait for it.  */
  if (plan->blocks_take_rows)
    pricer.latency = OVER (TIMES (pricer.latency, 3), 4);

  const struct expr *block
      = MOST (TIMES (pricer.shape.block[0], pricer.shape.block[1]), WARP_SIZE);
  const struct expr *threads
      = TIMES (OVER_UP (pricer.shape.grid, machine.multiprocessors), block);
  int lanes = machine.schedulers * WARP_SIZE;
  return PLUS (
      PLUS (TIMES (threads, pricer.work), pricer.straggler * lanes),
      TIMES (MOST (OVER (threads, machine.resident_threads / lanes), lanes),
             pricer.latency));
}

int64_t
launch_cost (void)
{
  return (int64_t)machine.launch_latency * machine.schedulers * WARP_SIZE;
}
