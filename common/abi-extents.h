/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How far a region reaches from a pointer whose subscripts are loaded, as in
   a[index[i]].

   The region lists the arithmetic behind such addresses.  The runtime works it
   out on sets of values, and only if the pointer turns out to be absent.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_EXTENTS_H
#define ACCPLUG_COMMON_ABI_EXTENTS_H

#include "common/abi-compute.h"

/* A term stands for all the values that an expression takes in one run of the
   region.  LEFT and RIGHT are the numbers of earlier terms, but as noted.  */
enum accplug_term_kind
{
  ACCPLUG_TERM_ANY,      /* Any value of its type.  */
  ACCPLUG_TERM_CONSTANT, /* LEFT holds its bits.  */
  ACCPLUG_TERM_INPUT,    /* The input numbered LEFT does.  */
  ACCPLUG_TERM_LOAD,     /* From LEFT.  RIGHT is an accplug_load_kind.  */
  /* The region may write the bytes at LEFT.  It has no value.  */
  ACCPLUG_TERM_STORE,
  ACCPLUG_TERM_CONVERT,
  ACCPLUG_TERM_ROUND,   /* LEFT as a whole number, rounded either way.  */
  ACCPLUG_TERM_COUNTER, /* From zero to LEFT - 1.  */
  ACCPLUG_TERM_ONWARDS, /* LEFT, after any number of steps of RIGHT.  */
  ACCPLUG_TERM_ADD,
  ACCPLUG_TERM_SUBTRACT,
  ACCPLUG_TERM_MULTIPLY,
  ACCPLUG_TERM_DIVIDE, /* An integer is rounded down, or towards zero.  */
  ACCPLUG_TERM_REMAINDER,
  ACCPLUG_TERM_AND,
  ACCPLUG_TERM_MIN,
  ACCPLUG_TERM_MAX,
  ACCPLUG_TERM_EITHER,
  ACCPLUG_TERM_WHEN, /* LEFT, unless RIGHT has no value at all.  */
  /* The values of LEFT that stand so to some value of RIGHT.  */
  ACCPLUG_TERM_BELOW,
  ACCPLUG_TERM_AT_MOST,
  ACCPLUG_TERM_ABOVE,
  ACCPLUG_TERM_AT_LEAST,
  ACCPLUG_TERM_OTHER_THAN
};

enum accplug_load_kind
{
  ACCPLUG_LOAD_UNWRITTEN, /* The region leaves this memory alone.  */
  ACCPLUG_LOAD_CHECKED,   /* It does, unless some store says otherwise.  */
  ACCPLUG_LOAD_HOSTS      /* It does, and sees the host's copy.  */
};

struct accplug_term
{
  uint64_t kind;
  uint64_t type; /* 'i', 'u', 'f', or 'p' for a host address.  */
  uint64_t bytes;
  int64_t left, right;
};

struct accplug_extents
{
  uint64_t term_count;
  const struct accplug_term *terms;
  /* For each base, the term for the addresses of the bytes that it touches.
     Then for each path, the same as distances from a pointee's pointer.  -1
     stands for no term.  */
  uint64_t root_count, link_count;
  const int64_t *reaches;
};

/* Before accplug_map_roots.  INPUTS lives until the region ends.  */
void accplug_bound_roots (struct accplug_frame *frame,
                          const struct accplug_extents *extents,
                          const uint64_t *inputs);

#endif
