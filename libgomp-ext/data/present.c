/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The present table, and the life of each mapping in it.  */

#include "data/present.h"
#include "data/attach.h"
#include "support/checked.h"
#include "data/host-cache.h"
#include "device/pool.h"
#include "device/trace.h"
#include "data/transfer.h"
#include "support/settings.h"
#include "support/host-memory.h"
#include "support/heap.h"

#include <stdlib.h>

enum
{
  LEAST_CACHE_BITS = 8,
  /* A device copy is aligned as its original is, up to this.  */
  KEPT_ALIGNMENT = 16
};

struct alias
{
  struct range base; /* One byte.  */
  struct mapping *mapping;
};

struct present_table
{
  struct range_map ranges, aliases;
  struct range_map on_device;
  bool has_shared_memory; /* The user has mapped some of it twice.  */
  struct mapping *list;
  /* Ended mappings are kept here with an empty range, so that a stale entry of
     the cache only misses.  */
  struct mapping *spare;
  /* The last answer for each hash of an address.  It grows with the table, in
     which a search would touch two lines of memory at each level.  */
  struct mapping **cache;
  unsigned cache_bits;
  size_t record_count; /* Of mappings, with the spare ones.  */
};

const struct range_map *
present_ranges (struct device *device)
{
  return &device->table->ranges;
}

struct mapping *
present_list (struct device *device)
{
  return device->table->list;
}

static void
make_cache (struct present_table *table, unsigned bits)
{
  free ((void *)table->cache);
  table->cache = checked_calloc ((size_t)1 << bits, sizeof (void *));
  table->cache_bits = bits;
}

/* Any mapping that meets RANGE.  */
static struct mapping *
find_any (struct present_table *table, struct range range)
{
  struct mapping **cached
      = &table->cache[(uintptr_t)range.start * UINT64_C (0x9e3779b97f4a7c15)
                      >> (64 - table->cache_bits)];
  if (*cached && range_holds ((*cached)->host, range))
    return *cached;
  struct mapping *mapping = range_map_any (&table->ranges, range);
  if (mapping)
    *cached = mapping;
  return mapping;
}

struct mapping *
present_find (struct device *device, struct range range)
{
  struct mapping *mapping = find_any (device->table, range);
  return mapping && range_holds (mapping->host, range) ? mapping : NULL;
}

struct mapping *
present_find_whole (const struct action *action, const char *name,
                    struct range range)
{
  struct mapping *mapping = find_any (action->device->table, range);
  if (mapping && !range_holds (mapping->host, range))
    fail_partly_present (action, name, range);
  return mapping;
}

struct mapping *
present_find_base (struct device *device, const void *base)
{
  struct range byte = range_of (base, 1);
  struct alias *alias = range_map_any (&device->table->aliases, byte);
  struct mapping *around = find_any (device->table, byte);
  /* Of an array's several sections, the first is the one that it points to.  */
  return alias && !(around && around->host.start == base) ? alias->mapping
                                                          : around;
}

struct mapping *
present_find_device (struct device *device, const void *address)
{
  struct present_table *table = device->table;
  struct range byte = range_of (address, 1);
  for (struct mapping *each = table->list; each && !each->indexed.start;
       each = each->next)
    {
      each->indexed = range_of (each->device, each->host.bytes);
      if (!range_map_any (&table->on_device, each->indexed))
        range_map_insert (&table->on_device, &each->indexed);
      else
        each->indexed.bytes = 0, table->has_shared_memory = true;
    }
  char *found = range_map_any (&table->on_device, byte);
  if (found)
    return (struct mapping *)(found - offsetof (struct mapping, indexed));
  struct mapping *mapping = table->has_shared_memory ? table->list : NULL;
  while (
      mapping
      && !range_holds (range_of (mapping->device, mapping->host.bytes), byte))
    mapping = mapping->next;
  return mapping;
}

static void
drop_alias (struct present_table *table, struct alias *alias)
{
  if (!alias)
    return;
  alias->mapping->alias = NULL;
  range_map_remove (&table->aliases, &alias->base);
  free (alias);
}

void
mapping_set_base (struct device *device, struct mapping *mapping, char *base)
{
  struct present_table *table = device->table;
  struct range byte = range_of (base, 1);
  if (!base || (mapping->alias && mapping->alias->base.start == base))
    return;
  drop_alias (table, range_map_any (&table->aliases, byte));
  if (range_holds (mapping->host, byte))
    return;
  drop_alias (table, mapping->alias);
  mapping->alias = checked_malloc (sizeof *mapping->alias);
  *mapping->alias = (struct alias){ byte, mapping };
  range_map_insert (&table->aliases, &mapping->alias->base);
}

static void
note_user (struct mapping *mapping, struct queue *queue)
{
  if (queue_is_sync (queue) || mapping->user == queue)
    return;
  mapping->many_users |= mapping->user != NULL;
  mapping->user = queue;
}

struct queue *
mapping_next_user (const struct mapping *mapping, struct queue *after)
{
  if (!mapping->user || !after->device->ops->runs_alone)
    return NULL;
  struct queue *queue = after->next;
  while (queue
         && !(queue->oldest && (mapping->many_users || queue == mapping->user)))
    queue = queue->next;
  return queue;
}

void
mapping_follow_users (struct action *action, const struct mapping *mapping)
{
  for (struct queue *queue
       = mapping_next_user (mapping, action->device->sync_queue);
       queue; queue = mapping_next_user (mapping, queue))
    if (!queue_is_sync (action->queue))
      queue_follow (action->queue, queue);
    else if (queue->sync_follows < queue->latest)
      {
        queue->sync_follows = queue->latest;
        queue_follow (action->queue, queue);
        action->must_wait = true;
      }
}

void
mapping_follow_default (struct action *action, const struct mapping *mapping)
{
  struct queue *own = action->queue;
  for (struct queue *queue
       = mapping_next_user (mapping, action->device->sync_queue);
       queue; queue = mapping_next_user (mapping, queue))
    {
      uint64_t *followed
          = own->number == DEFAULT_QUEUE     ? &queue->default_follows
            : queue->number == DEFAULT_QUEUE ? &own->follows_default
                                             : NULL;
      if (followed && *followed < queue->latest)
        {
          *followed = queue->latest;
          queue_follow (own, queue);
        }
    }
}

char *
allocate_twin (struct action *action, const char *name, struct range range,
               struct block **block)
{
  size_t skew = (uintptr_t)range.start % KEPT_ALIGNMENT;
  *block = pool_allocate (action, range.bytes + skew, name);
  return (*block)->memory.start + skew;
}

struct mapping *
mapping_create (struct action *action, const char *name, struct range range,
                void *memory)
{
  struct present_table *table = action->device->table;
  struct block *block = NULL;
  if (!memory)
    memory = allocate_twin (action, name, range, &block);
  struct mapping *mapping = table->spare;
  if (mapping)
    table->spare = mapping->next;
  else
    {
      mapping = checked_malloc (sizeof *mapping);
      if (2 * ++table->record_count >> table->cache_bits)
        make_cache (table, table->cache_bits + 2);
    }
  *mapping = (struct mapping){ .host = range,
                               .device = memory,
                               .block = block,
                               .name = name,
                               .site = action->site,
                               .next = table->list };
  if (table->list)
    table->list->previous = mapping;
  table->list = mapping;
  range_map_insert (&table->ranges, &mapping->host);
  note_user (mapping, action->queue);
  mapping_note_copy (mapping, range);
  trace_point (action, acc_ev_create, name, range, memory);
  return mapping;
}

void
mapping_destroy (struct action *action, struct mapping *mapping)
{
  struct present_table *table = action->device->table;
  trace_point (action, acc_ev_delete, mapping->name, mapping->host,
               mapping->device);
  /* This queue's kernels may have reached it through a stored pointer.  */
  if (action->queue)
    note_user (mapping, action->queue);
  if (mapping->block)
    pool_free (action, mapping->block,
               mapping->many_users ? NULL
               : mapping->user     ? mapping->user
                                   : action->device->sync_queue);
  range_map_remove (&table->ranges, &mapping->host);
  if (mapping->indexed.bytes)
    range_map_remove (&table->on_device, &mapping->indexed);
  range_map_clear (&mapping->attachments, free);
  drop_alias (table, mapping->alias);
  host_cache_free (mapping);
  free (mapping->last_copied);
  *(mapping->previous ? &mapping->previous->next : &table->list)
      = mapping->next;
  if (mapping->next)
    mapping->next->previous = mapping->previous;
  mapping->host.bytes = 0;
  mapping->next = table->spare;
  table->spare = mapping;
}

/* On the synchronous queue, since later work on every queue follows that.  */
static void
upload_deferred (struct action *action, struct mapping *mapping)
{
  struct action sync = *action;
  sync.queue = action->device->sync_queue;
  mapping->deferred = false;
  transfer_upload (&sync, mapping->name, mapping->device, mapping->value,
                   mapping->host.bytes);
  host_cache_write (&sync, mapping, mapping->host, mapping->value);
  queue_follow_sync (action->queue);
}

char *
mapping_address (struct action *action, struct mapping *mapping,
                 const void *host)
{
  if (mapping->deferred)
    upload_deferred (action, mapping);
  note_user (mapping, action->queue);
  return (char *)((uintptr_t)mapping->device
                  + ((uintptr_t)host - (uintptr_t)mapping->host.start));
}

char *
mapping_publish (struct action *action, struct mapping *mapping,
                 const void *host)
{
  mapping->reachable = mapping->many_users = true;
  return mapping_address (action, mapping, host);
}

char *
mapping_escape (struct action *action, struct mapping *mapping,
                const void *host)
{
  char *address = mapping_publish (action, mapping, host);
  action->must_wait = action->device->is_exposed = true;
  if (mapping->escaped)
    return address;
  mapping->escaped = true;
  host_cache_free (mapping);
  for (struct attachment *attached
       = range_map_first (&mapping->attachments, mapping->host);
       attached; attached = range_map_next (&mapping->attachments,
                                            mapping->host, &attached->place))
    {
      struct mapping *target
          = present_find (action->device, range_of (attached->target, 1));
      if (target)
        mapping_escape (action, target, attached->target);
    }
  return address;
}

struct mapping *
mapping_hold (struct action *action, const char *name, struct range range,
              const void *initial, bool zero)
{
  struct mapping *mapping = present_find_whole (action, name, range);
  bool created = !mapping;
  if (created)
    mapping = mapping_create (action, name, range, NULL);
  mapping->held++;
  if (created && initial)
    mapping_store (action, name, mapping, range, initial);
  else if (created && zero)
    mapping_zero (action, mapping, range);
  return mapping;
}

void
mapping_release (struct action *action, struct mapping *mapping)
{
  mapping->held--;
  if (mapping_is_unused (mapping))
    mapping_destroy (action, mapping);
}

void
present_open (struct device *device)
{
  device->table = checked_calloc (1, sizeof *device->table);
  make_cache (device->table, LEAST_CACHE_BITS);
  /* What the driver has allocated lies between this and the first.  */
  heap_add_fence ();
}

void
present_close (struct device *device)
{
  struct present_table *table = device->table;
  struct action action
      = { .device = device, .construct = acc_construct_shutdown };
  while (table->list)
    mapping_destroy (&action, table->list);
  for (struct mapping *mapping; (mapping = table->spare); free (mapping))
    table->spare = mapping->next;
  free ((void *)table->cache);
  free (table);
  device->table = NULL;
}

void
mapping_note_copy (struct mapping *mapping, struct range part)
{
  if (!settings.compare)
    return;
  if (!mapping->last_copied)
    mapping->last_copied = checked_calloc (1, mapping->host.bytes);
  host_read (mapping->last_copied + (part.start - mapping->host.start), part);
}
