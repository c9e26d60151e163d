/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Pointers that kernels load from a pointer array and follow: the pointees of a
   T **, the components of an array of records, or the nodes of a list.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_PATHS_H
#define ACCPLUG_COMMON_ABI_PATHS_H

#include "common/abi-compute.h"

/* Bits that a path's flags have beside those of enum accplug_root_flag.  */
enum accplug_link_flag
{
  ACCPLUG_LINK_DESCRIPTOR = 1 << 16, /* Each pointer starts a descriptor...  */
  ACCPLUG_LINK_VECTOR = 1 << 17,     /* ...or comes just before its end.  */
  ACCPLUG_LINK_TO_TABLES = 1 << 18,  /* Some path starts from its pointees.  */
  ACCPLUG_LINK_USES_ALL
  = 1 << 19, /* Each pointer of the pointer array is followed.  */
  /* It has no part in accplug_rows_are_apart, and may start from any path.  */
  ACCPLUG_LINK_LOOSE = 1 << 20,
  /* For a base as well: the region stores pointers there, and the host is to
     get its own addresses for them.  */
  ACCPLUG_LINK_GETS_POINTERS = 1 << 21,
  /* With that: a descriptor or a container there may get new memory.  */
  ACCPLUG_LINK_GETS_MEMORY = 1 << 27,
  /* For a base alone: no clause says which section of its array is meant.  */
  ACCPLUG_ROOT_UNNAMED = 1 << 28,
  /* The same: its range lies in one record, whose members may be present each
     by itself.  */
  ACCPLUG_ROOT_SPANS_MEMBERS = 1 << 29
};

struct accplug_link
{
  /* A base's number; or -1 - N for the pointees of path N, which comes earlier,
     and of any other path with the same POINTEES.  */
  int64_t table;
  int64_t low, high; /* From each pointer, as for a base.  */
  uint64_t flags;
  const struct accplug_root_info *rows;
  /* The pointer array's elements.  The first of their pointers is the one
     followed, and the others move with it.  */
  const struct accplug_root_info *places;
};

/* Before accplug_map_roots, which then copies absent pointees too, and points
   the device's pointer array at them.  PATHS lives until accplug_region_end. */
void accplug_link_roots (struct accplug_frame *frame, uint64_t count,
                         const struct accplug_link *paths);

/* After accplug_map_roots: whether no pointee overlaps another pointee or a
   base, where either is written.  */
uint64_t accplug_rows_are_apart (struct accplug_frame *frame);

#endif
