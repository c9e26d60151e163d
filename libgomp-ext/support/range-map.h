/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* An ordered set of disjoint address ranges, with logarithmic operations.

   The caller embeds a struct range at the start of its own record.  */

#ifndef ACCPLUG_SUPPORT_RANGE_MAP_H
#define ACCPLUG_SUPPORT_RANGE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct range
{
  char *start;
  size_t bytes;
};

/* All zero when empty.  */
struct range_map
{
  void *tree;
};

static inline char *
range_end (struct range range)
{
  return range.start + range.bytes;
}

static inline struct range
range_between (char *start, const char *end)
{
  return (struct range){ start, end > start ? (size_t)(end - start) : 0 };
}

static inline struct range
range_of (const void *start, size_t bytes)
{
  return (struct range){ (char *)start, bytes };
}

static inline bool
range_holds (struct range outer, struct range inner)
{
  size_t offset = (uintptr_t)inner.start - (uintptr_t)outer.start;
  return offset < outer.bytes && inner.bytes <= outer.bytes - offset;
}

static inline struct range
range_intersection (struct range one, struct range other)
{
  return range_between (one.start > other.start ? one.start : other.start,
                        range_end (one) < range_end (other)
                            ? range_end (one)
                            : range_end (other));
}

static inline bool
range_meets (struct range one, struct range other)
{
  return range_intersection (one, other).bytes != 0;
}

/* The smallest range that holds both.  */
static inline struct range
range_hull (struct range one, struct range other)
{
  return range_between (one.start < other.start ? one.start : other.start,
                        range_end (one) > range_end (other)
                            ? range_end (one)
                            : range_end (other));
}

/* The order of two ranges, for a search.  Those that meet are equal.  */
int range_compare (const void *left, const void *right);
/* The same for keys that are addresses or numbers themselves.  */
int address_compare (const void *left, const void *right);

/* MEMBER is not empty and meets no other.  */
void range_map_insert (struct range_map *map, struct range *member);
void range_map_remove (struct range_map *map, struct range *member);

/* Any member that meets RANGE, the lowest, or the highest; else null.  */
void *range_map_any (const struct range_map *map, struct range range);
void *range_map_first (const struct range_map *map, struct range range);
void *range_map_last (const struct range_map *map, struct range range);

/* The lowest member that meets RANGE and lies above MEMBER, or null.  */
void *range_map_next (const struct range_map *map, struct range range,
                      const struct range *member);

/* Empty MAP, and pass each member to RELEASE, if that is not null.  */
void range_map_clear (struct range_map *map, void (*release) (void *));

#endif
