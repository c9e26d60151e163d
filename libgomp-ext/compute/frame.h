/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* One execution of a compute construct, as the runtime keeps it in the
   launcher's struct accplug_frame.

   On a device with its own memory the frame holds the device's lock from
   beginning to end, but for its waits.  */

#ifndef ACCPLUG_COMPUTE_FRAME_H
#define ACCPLUG_COMPUTE_FRAME_H

#include "device/result-buffer.h"
#include "data/present.h"
#include "device/trace.h"

enum
{
  MAX_RESULTS = 4
};

/* A scalar that a kernel writes straight to host memory.  */
struct result
{
  struct range host;
  bool is_present; /* It is the value of a deferred mapping.  */
  bool is_one_store;
  char before[SCALAR_BYTES];
};

struct frame
{
  struct action action;
  struct accplug_region *region;
  struct span span;

  bool bases_are_mapped;
  bool cannot_compare;  /* The host fallback could not follow its pointers.  */
  bool stores_pointers; /* Some base or path has ACCPLUG_LINK_GETS_POINTERS.  */
  bool has_shown_copies; /* Device code may store an address in COPIES.  */
  uint64_t base_count;
  struct accplug_root *bases;
  const struct accplug_root_info *infos;
  const struct accplug_extents *extents; /* See extents.h.  */
  const uint64_t *inputs;
  struct term_values *term_values;
  struct range_map enclosures; /* See enclosures.h.  */
  struct host_layout *layout;
  struct globals *globals;
  uint64_t path_count;
  const struct accplug_link *paths;
  struct accplug_calls *calls;
  struct accplug_link *joined_paths; /* Owned: PATHS, with the calls' own.  */
  struct pointee *pointees;          /* See paths.c.  */
  struct temporary_attaches *temporary_attaches;
  struct stored_pointers *stored_pointers;
  struct origins *origins;
  struct implicit_copy *copies;
  struct range_map copy_ranges; /* Those that are not private.  */
  struct block *scratch;

  unsigned launches;
  unsigned size;   /* See run-ahead.h.  */
  int64_t started; /* When it first launched, if it is synchronous.  */
  struct comparison *comparison;

  char *result_slot; /* Where RESULTS lie, SCALAR_BYTES apart.  */
  unsigned result_count;
  struct result results[MAX_RESULTS]; /* Last: it is not cleared.  */
};

_Static_assert(sizeof (struct frame) <= sizeof (struct accplug_frame),
               "launchers leave no more room");

static inline struct frame *
frame_of (struct accplug_frame *frame)
{
  return (struct frame *)frame;
}

static inline bool
frame_shares_memory (const struct frame *frame)
{
  return !frame->action.queue;
}

/* In a base's flags: its bounds are only those of the memory around it.  */
#define BASE_IS_ENCLOSED (UINT64_C (1) << 63)

/* The bytes that a bounded base names, cut to the address space.  */
struct range base_range (const struct accplug_root *base);

/* Settle BASE, or return the host memory that must be copied for it.  */
struct range base_resolve (struct frame *frame, struct accplug_root *base,
                           const struct accplug_root_info *info);

/* Give BASE a place in the result buffer, if it qualifies.  MAPPING may be
 * null.  */
bool result_place (struct frame *frame, struct accplug_root *base,
                   const struct accplug_root_info *info,
                   struct mapping *mapping);
static inline bool
result_holds (const struct frame *frame, const void *device)
{
  return frame->result_slot
         && range_holds (range_of (frame->result_slot, RESULT_SLOT_BYTES),
                         range_of (device, 1));
}

/* Wait for the frame's results, and store them.  */
void results_collect (struct frame *frame);

#endif
