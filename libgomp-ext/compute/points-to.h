/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The memory that a list of constraints can reach; see abi-calls.h.  */

#ifndef ACCPLUG_COMPUTE_POINTS_TO_H
#define ACCPLUG_COMPUTE_POINTS_TO_H

#include "common/abi-calls.h"

#include <stdbool.h>
#include <stddef.h>

enum object_kind
{
  OBJECT_POINTER_ARRAY, /* A base of the region, or the pointees of one of its
                           paths.  */
  OBJECT_GLOBAL,
  OBJECT_OWN,
  OBJECT_POINTEES, /* What the pointers that one load finds point to.  */
  OBJECT_UNKNOWN   /* What a pointer in own memory may point to besides.  */
};

struct object
{
  enum object_kind kind;
  const struct accplug_step *origin;
  bool is_used, is_written, is_compared, gets_pointers;
  bool gets_memory;  /* A container in it may get what device code owns.  */
  bool is_unbounded; /* Else the bytes [LOW, HIGH) hold all that is used.  */
  int64_t low, high;
};

/* OFFSET bytes into an object, plus any multiple of PERIOD.  */
struct position
{
  size_t object;
  int64_t offset, period;
  unsigned moves; /* The constraints that made the offset.  */
};

/* The pointers at PLACE lead to the object POINTEES.  */
struct edge
{
  struct position place;
  size_t pointees;
  uint64_t flags; /* Those of the loads.  */
  /* One of those has none.  Related types may have a container and a plain
     pointer in one place.  */
  bool is_plain;
};

struct points_to
{
  struct object *objects;
  struct edge *edges;
  size_t object_count, edge_count;
  bool has_effects, lacks_routine;
};

/* The caller frees both arrays of the result.  */
struct points_to points_to_solve (const struct accplug_step *const *constraints,
                                  size_t count);

#endif
