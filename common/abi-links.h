/* Pointers that kernels load from a table and follow: the rows of a T **,
   the components of an array of records, or the nodes of a list.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_LINKS_H
#define ACCPLUG_COMMON_ABI_LINKS_H

#include "common/abi-compute.h"

/* Bits that a link's flags have beside those of enum accplug_root_flag.  */
enum accplug_link_flag
{
  ACCPLUG_LINK_DESCRIPTOR = 1 << 16, /* Each pointer starts a descriptor...  */
  ACCPLUG_LINK_VECTOR = 1 << 17,     /* ...or comes just before its end.  */
  ACCPLUG_LINK_TO_TABLES = 1 << 18,  /* Some link starts from its rows.  */
  ACCPLUG_LINK_USES_ALL = 1 << 19, /* Each pointer of the table is followed.  */
  /* It has no part in accplug_rows_are_apart, and may start from any link.  */
  ACCPLUG_LINK_LOOSE = 1 << 20,
  /* For a root as well: the region stores pointers there, and the host is to
     get its own addresses for them.  */
  ACCPLUG_LINK_GETS_POINTERS = 1 << 21
};

struct accplug_link
{
  /* A root's number; or -1 - N for the rows of link N, which comes earlier,
     and of any other link with the same ROWS.  */
  int64_t table;
  int64_t low, high; /* From each pointer, as for a root.  */
  uint64_t flags;
  const struct accplug_root_info *rows;
  /* The table's elements.  The first of their pointers is the one followed.  */
  const struct accplug_root_info *places;
};

/* Before accplug_map_roots, which then copies absent rows too, and points the
   device's table at them.  LINKS lives until accplug_region_end.  */
void accplug_link_roots (struct accplug_frame *frame, uint64_t count,
                         const struct accplug_link *links);

/* After accplug_map_roots: whether no row overlaps another row or a root, where
   either is written.  */
uint64_t accplug_rows_are_apart (struct accplug_frame *frame);

#endif
