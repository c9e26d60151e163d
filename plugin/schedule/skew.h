/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether a nest whose loops all carry dependences runs as wavefronts.

   Its points get skewed coordinates, along none of which a dependence goes
   back.  The last is the step: no two points of one step depend on each other.
   A block takes a tile of those coordinates, and a launch takes all the tiles
   whose numbers have one sum.  */

#ifndef ACCPLUG_SCHEDULE_SKEW_H
#define ACCPLUG_SCHEDULE_SKEW_H

#include "schedule/lattice.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* The part of a field that a tile keeps in shared memory.  */
  struct tile_buffer
  {
    /* In skewed coordinates from the tile's corner.  The last size is the
       distance between rows.  */
    struct shift low, sizes;
    int cells; /* 0 if the field has no buffer.  */
    /* The offsets of the first and last elements that surely exist.  */
    const struct expr *first, *last;
  };

  struct wavefront
  {
    struct lattice lattice; /* Of one nest.  */
    /* How far the coordinate [A] moves with the counter [B], for B below A.  */
    int slopes[LATTICE_DEPTH][LATTICE_DEPTH];
    struct shift tile;
    int lanes;
    struct tile_buffer *buffers; /* For each field.  */
    const struct expr *guard;
  };

  /* How many loops the nest TOP has, if only wavefronts could run it in
     parallel; else 0.  */
  int wavefront_depth (struct schedule *schedule, int top);

  /* Fill in PLAN, whose lattice has its depth and its nest.  IS_SURE tells the
     accesses whose element each iteration touches.  False if it cannot be
     done.  */
  bool wavefront_plan (struct schedule *schedule, struct wavefront *plan,
                       const char *is_sure);

  /* DISTANCE in PLAN's coordinates.  */
  struct shift wavefront_skew (const struct wavefront *plan,
                               struct shift distance);

#ifdef __cplusplus
}
#endif

#endif
