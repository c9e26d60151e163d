/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The pool of device memory: a list of free blocks for each class of sizes.

   Small blocks are cut from chunks.  Memory goes back to the device when that
   is full, or when a quarter of it lies idle here.  */

#include "device/pool.h"
#include "support/checked.h"
#include "device/hooks.h"
#include "support/settings.h"
#include "device/trace.h"
#include "support/message.h"

#include <stdlib.h>

enum
{
  CLASS_BITS = 3, /* Eight classes for each power of two.  */
  CLASS_COUNT = 64 << CLASS_BITS,
  LARGEST_CUT = 256 << 10,
  CHUNK_BYTES = 2 << 20,
  /* With this many blocks of a class held up by other queues, waiting for those
     is better than growing.  */
  MOST_HELD_UP = 8
};

struct chunk
{
  char *memory;
  size_t cut_bytes;
  size_t blocks_in_use;
  struct chunk *next;
};

struct pool
{
  struct block *free[CLASS_COUNT];
  struct chunk *chunks; /* The first is the one being cut.  */
  size_t idle_bytes;
  struct range_map lent;
  size_t lent_bytes;
};

static unsigned
class_shift (size_t bytes)
{
  return 63 - __builtin_clzl (bytes) - CLASS_BITS;
}

static size_t
rounded_bytes (size_t bytes)
{
  if (bytes <= BLOCK_ALIGNMENT)
    return BLOCK_ALIGNMENT;
  size_t step = (size_t)1 << class_shift (bytes);
  if (step < BLOCK_ALIGNMENT)
    step = BLOCK_ALIGNMENT;
  if (step > CHUNK_BYTES)
    step = CHUNK_BYTES;
  return (bytes + step - 1) & -step;
}

static struct block **
class_list (struct pool *pool, size_t bytes)
{
  unsigned shift = class_shift (bytes);
  return &pool->free[(shift << CLASS_BITS)
                     + ((bytes >> shift) & ((1 << CLASS_BITS) - 1))];
}

static char *
allocate_memory (struct action *action, size_t bytes)
{
  char *memory = action->device->ops->allocate (action->device, bytes);
  if (memory)
    trace_point (action, acc_ev_alloc, NULL, range_of (NULL, bytes), memory);
  return memory;
}

static void
release_memory (struct action *action, struct range memory)
{
  trace_point (action, acc_ev_free, NULL, range_of (NULL, memory.bytes),
               memory.start);
  action->device->ops->release (action->device, memory.start);
}

void
pool_trim (struct action *action)
{
  struct pool *pool = action->device->pool;
  queues_drain (action->device);
  for (unsigned index = 0; index < CLASS_COUNT; index++)
    for (struct block **link = &pool->free[index], *block; (block = *link);)
      if (block->chunk && block->chunk->blocks_in_use)
        link = &block->next;
      else
        {
          *link = block->next;
          pool->idle_bytes -= block->memory.bytes;
          if (!block->chunk)
            release_memory (action, block->memory);
          free (block);
        }
  for (struct chunk **link = &pool->chunks, *chunk; (chunk = *link);)
    if (chunk->blocks_in_use)
      link = &chunk->next;
    else
      {
        *link = chunk->next;
        pool->idle_bytes -= CHUNK_BYTES - chunk->cut_bytes;
        release_memory (action, range_of (chunk->memory, CHUNK_BYTES));
        free (chunk);
      }
}

/* Whether work of OTHER, which QUEUE does not follow, may still use BLOCK.  */
static bool
holds_up (const struct queue *other, const struct block *block,
          const struct queue *queue)
{
  return other != queue && !queue_is_sync (other) && other->oldest
         && other->oldest <= block->freed_at
         && (!block->user || block->user == other);
}

static bool
is_held_up (const struct block *block, const struct queue *queue)
{
  if (block->user)
    return holds_up (block->user, block, queue);
  for (struct queue *other = queue->device->sync_queue; other;
       other = other->next)
    if (holds_up (other, block, queue))
      return true;
  return false;
}

static struct block *
reuse_block (struct action *action, size_t bytes)
{
  struct queue *queue = action->queue;
  unsigned held_up = 0;
  for (struct block **link = class_list (action->device->pool, bytes), *block;
       (block = *link); link = &block->next)
    {
      if (block->memory.bytes < bytes)
        continue;
      if (is_held_up (block, queue))
        {
          if (++held_up < MOST_HELD_UP)
            continue;
          for (struct queue *other = action->device->sync_queue; other;
               other = other->next)
            if (holds_up (other, block, queue))
              queue_follow (queue, other);
        }
      *link = block->next;
      action->device->pool->idle_bytes -= block->memory.bytes;
      return block;
    }
  return NULL;
}

static struct chunk *
chunk_with_room (struct action *action, size_t bytes)
{
  struct pool *pool = action->device->pool;
  if (pool->chunks && pool->chunks->cut_bytes + bytes <= CHUNK_BYTES)
    return pool->chunks;
  char *memory = allocate_memory (action, CHUNK_BYTES);
  if (!memory)
    return NULL;
  struct chunk *chunk = checked_malloc (sizeof *chunk);
  *chunk = (struct chunk){ .memory = memory, .next = pool->chunks };
  pool->chunks = chunk;
  pool->idle_bytes += CHUNK_BYTES;
  return chunk;
}

static struct block *
new_block (struct action *action, size_t bytes, bool cut)
{
  struct chunk *chunk = NULL;
  char *memory = NULL;
  if (!cut)
    memory = allocate_memory (action, bytes);
  else if ((chunk = chunk_with_room (action, bytes)))
    {
      memory = chunk->memory + chunk->cut_bytes;
      chunk->cut_bytes += bytes;
      action->device->pool->idle_bytes -= bytes;
    }
  if (!memory)
    return NULL;
  struct block *block = checked_malloc (sizeof *block);
  *block = (struct block){ .memory = { memory, bytes }, .chunk = chunk };
  return block;
}

struct block *
pool_try (struct action *action, size_t bytes)
{
  struct device *device = action->device;
  if (bytes > device->memory_bytes)
    return NULL;
  size_t rounded = settings.pool || !bytes ? rounded_bytes (bytes) : bytes;
  struct block *block = settings.pool ? reuse_block (action, rounded) : NULL;
  if (!block)
    {
      bool cut = settings.pool && rounded <= LARGEST_CUT;
      if (!cut && device->pool->idle_bytes > device->memory_bytes / 4)
        pool_trim (action);
      block = new_block (action, rounded, cut);
      if (!block)
        {
          pool_trim (action);
          block = new_block (action, rounded, cut);
        }
      if (!block)
        return NULL;
    }
  if (block->chunk)
    block->chunk->blocks_in_use++;
  block->next = NULL;
  if (device->ops->poison)
    {
      device->ops->fill (action->queue, block->memory.start,
                         device->ops->poison, rounded);
      queue_note_work (action->queue);
    }
  return block;
}

struct block *
pool_allocate (struct action *action, size_t bytes, const char *name)
{
  struct block *block = pool_try (action, bytes);
  if (block)
    return block;
  hooks.reclaim ();
  if (!(block = pool_try (action, bytes)))
    hooks.out_of_memory (action, name, bytes);
  return block;
}

void
pool_free (struct action *action, struct block *block, struct queue *user)
{
  struct pool *pool = action->device->pool;
  if (!settings.pool)
    {
      queues_drain (action->device);
      release_memory (action, block->memory);
      free (block);
      return;
    }
  if (block->chunk)
    block->chunk->blocks_in_use--;
  block->user = user;
  block->freed_at = action->device->clock;
  struct block **list = class_list (pool, block->memory.bytes);
  block->next = *list;
  *list = block;
  pool->idle_bytes += block->memory.bytes;
}

void *
pool_lend (struct action *action, size_t bytes)
{
  struct pool *pool = action->device->pool;
  struct block *block = pool_try (action, bytes);
  if (!block)
    return NULL;
  range_map_insert (&pool->lent, &block->memory);
  pool->lent_bytes += block->memory.bytes;
  return block->memory.start;
}

bool
pool_take_back (struct action *action, void *memory)
{
  struct pool *pool = action->device->pool;
  struct block *block = range_map_any (&pool->lent, range_of (memory, 1));
  if (!block || block->memory.start != memory)
    return false;
  range_map_remove (&pool->lent, &block->memory);
  pool->lent_bytes -= block->memory.bytes;
  pool_free (action, block, NULL);
  return true;
}

size_t
pool_lent_bytes (struct device *device)
{
  return device->pool->lent_bytes;
}

size_t
pool_free_bytes (struct device *device)
{
  return device->ops->free_bytes (device) + device->pool->idle_bytes;
}

void
pool_open (struct device *device)
{
  device->pool = checked_calloc (1, sizeof *device->pool);
}

void
pool_close (struct device *device)
{
  struct action action
      = { .device = device, .construct = acc_construct_shutdown };
  for (struct block *block;
       (block
        = range_map_any (&device->pool->lent, range_of (NULL, SIZE_MAX)));)
    pool_take_back (&action, block->memory.start);
  for (struct chunk *chunk = device->pool->chunks; chunk; chunk = chunk->next)
    chunk->blocks_in_use = 0;
  pool_trim (&action);
  free (device->pool);
  device->pool = NULL;
}
