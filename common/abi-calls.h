/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What code that is not inlined does with pointers.

   Each routine, and each region that calls one, lists its constraints.  A
   constraint relates nodes, and a node stands for all the values of one
   pointer.  Order does not matter, so the constraints of several files join
   into one list.  From it the runtime learns which pointers in a region's data
   are followed, and whether the calls touch anything but their arguments.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_CALLS_H
#define ACCPLUG_COMMON_ABI_CALLS_H

#include "common/abi-compute.h"

/* A routine's number is the 64-bit FNV-1a hash of its symbol's NAME.  The empty
   name stands for whatever is called through a pointer.  */
static inline uint64_t
accplug_routine_number (const char *name)
{
  uint64_t hash = 0xcbf29ce484222325;
  for (; *name; name++)
    hash = (hash ^ (unsigned char)*name) * 0x100000001b3;
  return hash;
}

/* These nodes follow it.  For an aggregate, a node holds the address.  */
enum accplug_node
{
  ACCPLUG_NODE_RESULT = 1,
  ACCPLUG_NODE_CHAIN,
  ACCPLUG_NODE_ARGUMENTS
};

/* "The place" is FROM + OFFSET, plus any multiple of PERIOD.  */
enum accplug_step_kind
{
  ACCPLUG_STEP_MOVE, /* TO may be the place.  */
  /* TO may be the pointer NAME at the place, which lies in a record of
     BYTES.  */
  ACCPLUG_STEP_LOAD,
  ACCPLUG_STEP_STORE,   /* The place may get TO.  */
  ACCPLUG_STEP_READ,    /* BYTES at the place are read...  */
  ACCPLUG_STEP_WRITE,   /* ...or written.  */
  ACCPLUG_STEP_COMPARE, /* The place is measured against another pointer.  */
  ACCPLUG_STEP_OWN,     /* TO points to memory that device code owns.  */
  ACCPLUG_STEP_GLOBAL,  /* TO is the host address FROM, of a variable of BYTES.
                         */
  ACCPLUG_STEP_TABLE,   /* TO is the pointer array OFFSET; see struct
                           accplug_link.  */
  ACCPLUG_STEP_DEFINE, /* The constraints of the routine TO are in the list.  */
  ACCPLUG_STEP_CALL,   /* The routine TO is called.  */
  ACCPLUG_STEP_EFFECT  /* Something happens that no constraint describes.  */
};

struct accplug_step
{
  uint64_t kind;
  /* For a load, ACCPLUG_LINK_DESCRIPTOR or ACCPLUG_LINK_VECTOR.  For a pointer
     array or own memory, ACCPLUG_ROOT_WRITTEN if the region expects that.  For
     a store, ACCPLUG_LINK_GETS_MEMORY if a container owns the pointer.  */
  uint64_t flags;
  uint64_t to, from;
  int64_t offset, period, bytes;
  const char *name;
};

/* Static and writable: the constraints of a region and of its file's callees.
 */
struct accplug_calls
{
  uint64_t step_count;
  const struct accplug_step *steps;
  void *cache; /* The runtime's own; starts null.  */
};

/* Before accplug_map_roots, which then adds paths for what the calls follow. */
void accplug_follow_calls (struct accplug_frame *frame,
                           struct accplug_calls *calls);

/* After accplug_map_roots: whether the calls write only through arguments that
   the region expects, and read besides only globals that it leaves alone.  */
uint64_t accplug_calls_are_contained (struct accplug_frame *frame);

#endif
