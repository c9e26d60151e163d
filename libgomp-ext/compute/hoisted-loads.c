/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read for a launcher what its kernels would read; see accplug_fetch.  */

#include "compute/frame.h"
#include "support/host-memory.h"
#include "data/host-cache.h"
#include "data/transfer.h"
#include "data/transfer-cache.h"

#include <string.h>

static void
read_host (struct range from, void *value, uint64_t flags)
{
  transfer_cache_flush (from);
  if (!(flags & ACCPLUG_FETCH_SPECULATIVE))
    memcpy (value, from.start, from.bytes);
  else if (!host_read (value, from))
    memset (value, 0, from.bytes);
}

/* Like accplug_fetch, for FROM in MAPPING.  */
static void *
read_mapping (struct frame *frame, struct mapping *mapping, struct range from,
              void *value, uint64_t flags)
{
  struct action *action = &frame->action;
  if (host_cache_read (action->device, mapping, from, value))
    return NULL;
  char *device = mapping_address (action, mapping, from.start);
  if (queue_is_sync (action->queue) && mapping->written_async)
    mapping_follow_users (action, mapping);
  if (flags & ACCPLUG_FETCH_LAZY)
    {
      action->must_wait |= mapping->escaped;
      return device;
    }
  transfer_read (action, mapping->name, value, device, from.bytes);
  /* The bases' mapping has already forgotten what the kernels will write.  */
  if (!frame->bases_are_mapped)
    host_cache_learn (action, mapping, from, value);
  return NULL;
}

static void
read_pointer (struct frame *frame, struct mapping *mapping, struct range from,
              void *value, uint64_t flags)
{
  struct device *device = frame->action.device;
  char *on_host;
  char *on_device;
  from.bytes = sizeof on_host;
  read_host (from, &on_host, flags);
  if (!on_host || !present_find_base (device, on_host))
    {
      read_mapping (frame, mapping, from, &on_device, 0);
      if (on_device != on_host && device_owns (device, on_device))
        on_host = on_device;
    }
  memcpy (value, &on_host, sizeof on_host);
}

void *
accplug_fetch (struct accplug_frame *space, const void *address, uint64_t bytes,
               void *value, uint64_t flags)
{
  struct frame *frame = frame_of (space);
  struct action *action = &frame->action;
  struct range from = range_of (address, bytes);
  if (frame_shares_memory (frame))
    {
      read_host (from, value, flags);
      return NULL;
    }

  struct mapping *mapping = present_find (action->device, from);
  if (mapping && !(flags & ACCPLUG_FETCH_HOST))
    {
      if (!(flags & ACCPLUG_FETCH_POINTER))
        return read_mapping (frame, mapping, from, value, flags);
      read_pointer (frame, mapping, from, value, flags);
    }
  else if (mapping || !device_owns (action->device, address))
    {
      if (!mapping)
        transfer_settle (from);
      read_host (from, value, flags);
    }
  else
    {
      frame->cannot_compare = action->must_wait = true;
      if ((flags & ACCPLUG_FETCH_LAZY) && !(flags & ACCPLUG_FETCH_POINTER))
        return (void *)address;
      transfer_read (action, "(value)", value, address, bytes);
    }
  return NULL;
}
