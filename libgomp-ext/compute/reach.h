/* The memory that a list of steps can reach; see abi-calls.h.  */

#ifndef ACCPLUG_COMPUTE_REACH_H
#define ACCPLUG_COMPUTE_REACH_H

#include "common/abi-calls.h"

#include <stdbool.h>
#include <stddef.h>

enum object_kind
{
  OBJECT_TABLE, /* A root of the region, or the rows of one of its links.  */
  OBJECT_GLOBAL,
  OBJECT_OWN,
  OBJECT_ROWS,   /* What the pointers that one load finds point to.  */
  OBJECT_UNKNOWN /* What a pointer in own memory may point to besides.  */
};

struct object
{
  enum object_kind kind;
  const struct accplug_step *origin;
  bool is_used, is_written, is_compared, gets_pointers;
  bool is_unbounded; /* Else the bytes [LOW, HIGH) hold all that is used.  */
  int64_t low, high;
};

/* OFFSET bytes into an object, plus any multiple of PERIOD.  */
struct position
{
  size_t object;
  int64_t offset, period;
  unsigned moves; /* The steps that made the offset.  */
};

/* The pointers at PLACE lead to the object ROWS.  */
struct path
{
  struct position place;
  size_t rows;
  uint64_t flags; /* Those of the loads.  */
};

struct reach
{
  struct object *objects;
  struct path *paths;
  size_t object_count, path_count;
  bool has_effects, lacks_routine;
};

/* The caller frees both arrays of the result.  */
struct reach reach_find (const struct accplug_step *const *steps, size_t count);

#endif
