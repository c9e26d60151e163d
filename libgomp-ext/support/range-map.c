/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Ordered sets of address ranges, on the C library's balanced tree.  */

#include "support/range-map.h"
#include "common/allocation.h"

#include <search.h>

int
range_compare (const void *left, const void *right)
{
  const struct range *one = left;
  const struct range *other = right;
  if (one->start < other->start)
    return (uintptr_t)other->start - (uintptr_t)one->start >= one->bytes ? -1
                                                                         : 0;
  return (uintptr_t)one->start - (uintptr_t)other->start >= other->bytes;
}

int
address_compare (const void *left, const void *right)
{
  return (left > right) - (left < right);
}

void
range_map_insert (struct range_map *map, struct range *member)
{
  memory_require (tsearch (member, &map->tree, range_compare));
}

void
range_map_remove (struct range_map *map, struct range *member)
{
  tdelete (member, &map->tree, range_compare);
}

void *
range_map_any (const struct range_map *map, struct range range)
{
  if (!map->tree || !range.bytes)
    return NULL;
  void **node = tfind (&range, &map->tree, range_compare);
  return node ? *node : NULL;
}

void *
range_map_first (const struct range_map *map, struct range range)
{
  struct range *first = NULL;
  for (struct range *met; (met = range_map_any (map, range));)
    {
      first = met;
      range = range_between (range.start, met->start);
    }
  return first;
}

void *
range_map_last (const struct range_map *map, struct range range)
{
  struct range *last = NULL;
  for (struct range *met; (met = range_map_any (map, range));)
    {
      last = met;
      range = range_between (range_end (*met), range_end (range));
    }
  return last;
}

void *
range_map_next (const struct range_map *map, struct range range,
                const struct range *member)
{
  return range_map_first (
      map, range_between (range_end (*member), range_end (range)));
}

static void
keep (void *member)
{
  (void)member;
}

void
range_map_clear (struct range_map *map, void (*release) (void *))
{
  tdestroy (map->tree, release ? release : keep);
  map->tree = NULL;
}
