/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Neighbouring nests of one depth, seen on one grid of points.

   A field is an array that the nests walk in step with their loops.  Each
   access to it is a fixed number of elements away from the point, so what one
   iteration leaves for another can be read off.  */

#ifndef ACCPLUG_SCHEDULE_LATTICE_H
#define ACCPLUG_SCHEDULE_LATTICE_H

#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  enum
  {
    LATTICE_DEPTH = 4,
    LATTICE_NESTS = 12
  };

  /* A distance on the grid; the outermost loop comes first.  */
  struct shift
  {
    int along[LATTICE_DEPTH];
  };

  struct field
  {
    int access; /* Its first.  */
    const struct expr *start, *strides[LATTICE_DEPTH];
    bool is_written;
  };

  struct lattice_access
  {
    int access, nest;
    int field; /* -1 for a read that no write of the nests can meet.  */
    struct shift shift;
  };

  struct lattice
  {
    int depth, nest_count;
    int nests[LATTICE_NESTS];
    /* The point of each nest's first iteration.  */
    struct shift origins[LATTICE_NESTS];
    struct field *fields;
    struct lattice_access *accesses; /* In program order.  */
    int field_count, access_count;
    /* The shifts are right where this holds; null for everywhere.  */
    const struct expr *guard;
  };

  struct shift shift_sum (struct shift left, struct shift right);
  struct shift shift_difference (struct shift left, struct shift right);
  bool shift_equal (struct shift left, struct shift right);

  /* Fill in the rest of LATTICE, which has its depth and its nests.  False if
     they store to anything but a field.  */
  bool lattice_place (struct schedule *schedule, struct lattice *lattice);
  /* The point after the last of NEST, along LEVEL.  */
  const struct expr *lattice_end (struct model *model,
                                  const struct lattice *lattice, int nest,
                                  int level);
  /* The test that the accesses share a written byte only where they are to one
     element of one field; null if there is none.  */
  const struct expr *lattice_separation (struct schedule *schedule,
                                         const struct lattice *lattice);

  /* Whether the children of PARENT that are numbered FIRST or more read only
     such elements of BASE as they have stored, and only children read it.  */
  bool schedule_is_rewritten (struct schedule *schedule, int base, int parent,
                              int first);

#ifdef __cplusplus
}
#endif

#endif
