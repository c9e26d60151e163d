/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Device memory, kept for reuse in the order of the queues.

   A freed block may still be in use by queued work.  It is handed out again
   only to a queue whose own order, or a finished wait, puts the new use after
   the old.  Everything here needs the device's lock.  */

#ifndef ACCPLUG_DEVICE_POOL_H
#define ACCPLUG_DEVICE_POOL_H

#include "device/action.h"

#define BLOCK_ALIGNMENT 256

struct block
{
  struct range memory; /* At least what was asked for.  */
  struct chunk *chunk; /* What it was cut from, if it is small.  */
  struct block *next;  /* The holder's own while it is in use.  */
  struct queue *user;  /* While it is free: as given to pool_free...  */
  uint64_t freed_at;   /* ...and the device's clock at that time.  */
};

static inline char *
block_align (void *address)
{
  return (char *)address + (-(uintptr_t)address & (BLOCK_ALIGNMENT - 1));
}

void pool_open (struct device *device);
void pool_close (struct device *device);

/* At least BYTES for work on the action's queue.  If the device has too few
   even after the pool gave back all it could, the first returns null and the
   second stops with a message about NAME.  */
struct block *pool_try (struct action *action, size_t bytes);
struct block *pool_allocate (struct action *action, size_t bytes,
                             const char *name);

/* USER is the only queue, beside the synchronous one, whose work may still use
   BLOCK; null if any may.  */
void pool_free (struct action *action, struct block *block, struct queue *user);

/* Give the device all that is idle.  */
void pool_trim (struct action *action);

/* Memory that the user holds, as from acc_malloc.  The second returns whether
   MEMORY came from the first.  */
void *pool_lend (struct action *action, size_t bytes);
bool pool_take_back (struct action *action, void *memory);
size_t pool_lent_bytes (struct device *device);

/* The device's free bytes, those that the pool could give back included.  */
size_t pool_free_bytes (struct device *device);

#endif
