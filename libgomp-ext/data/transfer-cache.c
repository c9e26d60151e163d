/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Each line of the cache has the values that a range of the host's memory
   would have, had every transfer been made.  Kernels never touch a line.  */

#include "data/transfer-cache.h"
#include "common/abi-data.h"
#include "data/transfer.h"
#include "device/pool.h"
#include "support/checked.h"
#include "support/settings.h"

#include <stdlib.h>

enum
{
  /* The cache takes at most this part of the device's memory.  */
  MEMORY_SHARE = 4
};

struct cache_line
{
  struct range host;
  struct range dirty; /* The part that the host does not have yet.  */
  struct block *block;
  const char *name;
  const struct accplug_site *site; /* Of the last download.  */
};

static _Thread_local struct
{
  /* Where the stack stood when it was switched on; else null.  */
  char *stack;
  struct device *device;
  struct range_map lines;
  size_t bytes;
} cache;

static struct action
own_action (const struct cache_line *line)
{
  return (struct action){ .device = cache.device,
                          .queue = cache.device->sync_queue,
                          .site = line->site,
                          .construct = acc_construct_update };
}

static char *
line_address (const struct cache_line *line, const char *host)
{
  return line->block->memory.start + (host - line->host.start);
}

static void
write_back (struct cache_line *line)
{
  struct action action = own_action (line);
  struct range dirty = line->dirty;
  line->dirty.bytes = 0;
  if (dirty.bytes)
    transfer_read (&action, line->name, dirty.start,
                   line_address (line, dirty.start), dirty.bytes);
}

void transfer_cache_flush (struct range host)
{
  for (struct cache_line *line
       = cache.bytes ? range_map_first (&cache.lines, host) : NULL;
       line; line = range_map_next (&cache.lines, host, &line->host))
    if (range_meets (line->dirty, host))
      write_back (line);
}

void transfer_cache_evict (struct range host)
{
  for (struct cache_line *line;
       cache.bytes && (line = range_map_any (&cache.lines, host)); free (line))
    {
      struct action action = own_action (line);
      write_back (line);
      range_map_remove (&cache.lines, &line->host);
      cache.bytes -= line->host.bytes;
      pool_free (&action, line->block, action.queue);
    }
}

void
transfer_cache_empty (void)
{
  transfer_cache_evict (range_of (NULL, PTRDIFF_MAX));
}

static bool
may_cache (const struct action *action, struct range host)
{
  /* A callee's frame may be gone before the cache is.  */
  struct range callees
      = range_between (__builtin_frame_address (0), cache.stack);
  return cache.stack && host.bytes >= ACCPLUG_LEAST_CACHED_BYTES
         && queue_is_sync (action->queue) && !range_meets (callees, host)
         && (!cache.bytes || cache.device == action->device);
}

/* A line for HOST, in place of those that meet it; null if there is no room. */
static struct cache_line *
add_line (struct action *action, const char *name, struct range host)
{
  transfer_cache_evict (host);
  transfer_settle (host);
  struct block *block
      = cache.bytes + host.bytes <= action->device->memory_bytes / MEMORY_SHARE
            ? pool_try (action, host.bytes)
            : NULL;
  if (!block)
    return NULL;
  struct cache_line *line = checked_malloc (sizeof *line);
  *line = (struct cache_line){ host, { 0 }, block, name, action->site };
  cache.device = action->device;
  cache.bytes += host.bytes;
  range_map_insert (&cache.lines, &line->host);
  return line;
}

static struct cache_line *find_line (struct range host)
{
  struct cache_line *line = range_map_any (&cache.lines, host);
  return line && range_holds (line->host, host) ? line : NULL;
}

/* The host sees nothing of this copy, so it need not wait for it.  */
static void
copy_within (struct action *action, void *to, const void *from, size_t bytes)
{
  bool must_wait = action->must_wait;
  transfer_copy (action, to, from, (struct rows){ bytes, 1, bytes, bytes });
  action->must_wait = must_wait;
}

bool
transfer_cache_upload (struct action *action, const char *name, void *device,
                       struct range host)
{
  if (!may_cache (action, host))
    return false;
  struct cache_line *line = find_line (host);
  if (!line)
    {
      /* Lines only grow, so sections that overlap come to share one.  */
      struct range *first = range_map_first (&cache.lines, host);
      struct range *last = range_map_last (&cache.lines, host);
      struct range whole
          = first ? range_hull (host, range_hull (*first, *last)) : host;
      if (!(line = add_line (action, name, whole)))
        return false;
      transfer_upload (action, name, line->block->memory.start, whole.start,
                       whole.bytes);
    }
  copy_within (action, device, line_address (line, host.start), host.bytes);
  return true;
}

bool
transfer_cache_download (struct action *action, const char *name,
                         struct range host, const void *device)
{
  if (!may_cache (action, host))
    return false;
  struct cache_line *line = find_line (host);
  if (!line && !(line = add_line (action, name, host)))
    return false;
  copy_within (action, line_address (line, host.start), device, host.bytes);
  /* What lies between two downloads may be memory that cannot be written.  */
  if (!range_meets (line->dirty, host))
    write_back (line);
  line->dirty = line->dirty.bytes ? range_hull (line->dirty, host) : host;
  line->name = name;
  line->site = action->site;
  return true;
}

void
accplug_cache_touch (const void *address, uint64_t bytes, uint64_t writes)
{
  struct range host = range_of (address, bytes);
  if (!cache.bytes || !range_map_any (&cache.lines, host))
    return;
  struct action action;
  action_begin_on (&action, cache.device, NULL, acc_construct_update,
                   acc_async_sync);
  (writes ? transfer_cache_evict : transfer_cache_flush) (host);
  action_end (&action);
}

uint64_t
accplug_cache_switch (uint64_t state)
{
  char *before = cache.stack;
  if (!state)
    accplug_cache_touch (NULL, PTRDIFF_MAX, true);
  if (state != ACCPLUG_CACHE_ON)
    cache.stack = (char *)state;
  else if (!before && !settings.compare)
    cache.stack = __builtin_frame_address (0);
  return (uintptr_t)before;
}
