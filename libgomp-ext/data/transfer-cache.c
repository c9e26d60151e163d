/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Each line of the cache has the values that a range of the host's memory
   would have, had every transfer been made.  Kernels never touch a line.  */

#include "data/transfer-cache.h"
#include "common/abi-data.h"
#include "data/transfer.h"
#include "device/pool.h"
#include "support/changed-bytes.h"
#include "support/checked.h"
#include "support/settings.h"

#include <stdlib.h>
#include <sys/param.h>

enum
{
  /* The cache takes at most this part of the device's memory.  */
  MEMORY_SHARE = 4,
  COMPARED_BYTES = 32 << 20 /* At a time.  */
};

struct cache_line
{
  struct range host;
  struct range dirty; /* The part that the host does not have yet.  */
  struct block *block;
  const char *name;
  const struct accplug_site *site; /* Of the last download.  */
  struct block *clean; /* If DIRTY may have gaps: the line without it.  */
};

static _Thread_local struct
{
  /* Where the stack stood when it was switched on; else null.  */
  char *stack;
  struct device *device;
  struct range_map lines;
  size_t bytes;
} cache;

/* Whether more than one thread has written to the host's memory for a device.
 */
static atomic_bool has_rivals;

static void
note_writer (void)
{
  static void *_Atomic first;
  void *known = first;
  if (known != &cache
      && (known || !atomic_compare_exchange_strong (&first, &known, &cache)))
    has_rivals = true;
}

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

/* Store only those bytes of PART that LINE's downloads have changed.  */
static void
write_changes (struct action *action, struct cache_line *line,
               struct range part)
{
  char *before = checked_malloc (2 * part.bytes), *after = before + part.bytes;
  transfer_read (action, line->name, before,
                 line->clean->memory.start + (part.start - line->host.start),
                 part.bytes);
  transfer_read (action, line->name, after, line_address (line, part.start),
                 part.bytes);
  store_changed_bytes (part.start, before, after, part.bytes);
  free (before);
}

static void
write_back (struct cache_line *line)
{
  struct action action = own_action (line);
  struct range dirty = line->dirty;
  line->dirty.bytes = 0;
  if (line->clean && has_rivals)
    for (size_t done = 0; done < dirty.bytes; done += COMPARED_BYTES)
      write_changes (&action, line,
                     range_of (dirty.start + done,
                               MIN (dirty.bytes - done, COMPARED_BYTES)));
  else if (dirty.bytes)
    transfer_read (&action, line->name, dirty.start,
                   line_address (line, dirty.start), dirty.bytes);
  if (line->clean)
    pool_free (&action, line->clean, action.queue);
  line->clean = NULL;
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
  note_writer ();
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
  *line = (struct cache_line){ host, { 0 }, block, name, action->site, NULL };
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
                         struct range host, const void *device,
                         bool may_have_gaps)
{
  if (!may_cache (action, host))
    return false;
  struct cache_line *line = find_line (host);
  if (!line && (may_have_gaps || !(line = add_line (action, name, host))))
    return false;
  /* What lies between two downloads may be memory that cannot be written.  */
  if (!range_meets (line->dirty, host))
    write_back (line);
  if (may_have_gaps && !line->clean && !range_holds (line->dirty, host))
    {
      write_back (line);
      if (!(line->clean = pool_try (action, line->host.bytes)))
        return false;
      copy_within (action, line->clean->memory.start, line->block->memory.start,
                   line->host.bytes);
    }
  copy_within (action, line_address (line, host.start), device, host.bytes);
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
