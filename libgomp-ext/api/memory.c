/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines about plain device memory.  */

#include "data/host-cache.h"
#include "support/message.h"
#include "device/pool.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

/* The user's own code may use this memory as soon as the routine returns.  */
static bool
begin_routine (struct action *action, struct device *device, int async)
{
  if (!action_begin (action, device, NULL, acc_construct_runtime_api, async))
    return false;
  action->must_wait = action->device->is_exposed = true;
  return true;
}

void *
acc_malloc (size_t bytes)
{
  struct action action;
  if (!bytes)
    return NULL;
  if (!begin_routine (&action, NULL, acc_async_sync))
    return malloc (bytes);
  void *memory = pool_lend (&action, bytes);
  action_end (&action);
  return memory;
}

void
acc_free (void *memory)
{
  struct action action;
  if (!memory)
    return;
  if (!begin_routine (&action, NULL, acc_async_sync))
    {
      free (memory);
      return;
    }
  struct mapping *mapping = present_find_device (action.device, memory);
  if (mapping)
    fatal_error (acc_error_invalid_argument, NULL,
                 "acc_free: %p still holds '%s' on %s\n"
                 "  use acc_unmap_data first, or acc_delete instead",
                 memory, text_phrase (mapping->name).text,
                 action.device->label);
  if (!pool_take_back (&action, memory))
    fatal_error (acc_error_invalid_argument, NULL,
                 "acc_free: %p did not come from acc_malloc on %s\n"
                 "  free it once, with the device current that allocated it",
                 memory, action.device->label);
  action_end (&action);
}

static void
check_device_address (const struct action *action, const char *routine,
                      const void *address)
{
  if (!device_owns (action->device, address))
    fatal_error (acc_error_invalid_argument, NULL,
                 "%s: %p is no address on %s\n"
                 "  get one from acc_malloc or acc_deviceptr",
                 routine, address, action->device->label);
  action->device->is_exposed = true;
}

/* Begin a copy; if the device shares the host's memory, make it too.  */
static bool
begin_copy (struct action *action, void *to, void *from, size_t bytes,
            int async)
{
  if (!bytes || to == from)
    return false;
  if (!to || !from)
    fatal_error (acc_error_invalid_null_pointer, NULL,
                 "an acc_memcpy routine was given a null address");
  if (begin_routine (action, NULL, async))
    return true;
  memmove (to, from, bytes);
  return false;
}

void
acc_memcpy_to_device_async (void *device, void *host, size_t bytes, int async)
{
  struct action action;
  if (!begin_copy (&action, device, host, bytes, async))
    return;
  check_device_address (&action, "acc_memcpy_to_device", device);
  transfer_upload (&action, "acc_memcpy data", device, host, bytes);
  host_cache_forget_reachable (&action);
  action_end (&action);
}

void
acc_memcpy_from_device_async (void *host, void *device, size_t bytes, int async)
{
  struct action action;
  if (!begin_copy (&action, host, device, bytes, async))
    return;
  check_device_address (&action, "acc_memcpy_from_device", device);
  transfer_download (&action, "acc_memcpy data", host, device, bytes);
  action_end (&action);
}

void
acc_memcpy_device_async (void *to, void *from, size_t bytes, int async)
{
  struct action action;
  if (!begin_copy (&action, to, from, bytes, async))
    return;
  check_device_address (&action, "acc_memcpy_device", to);
  check_device_address (&action, "acc_memcpy_device", from);
  transfer_copy (&action, to, from,
                 (struct rows){ .bytes = bytes, .count = 1 });
  host_cache_forget_reachable (&action);
  action_end (&action);
}

void
acc_memcpy_to_device (void *device, void *host, size_t bytes)
{
  acc_memcpy_to_device_async (device, host, bytes, acc_async_sync);
}

void
acc_memcpy_from_device (void *host, void *device, size_t bytes)
{
  acc_memcpy_from_device_async (host, device, bytes, acc_async_sync);
}

void
acc_memcpy_device (void *to, void *from, size_t bytes)
{
  acc_memcpy_device_async (to, from, bytes, acc_async_sync);
}

/* The address of HOST on DEVICE, once its synchronous work is done.  */
static char *
peer_address (struct device *device, struct range host, const char *name)
{
  struct action action;
  if (!begin_routine (&action, device, acc_async_sync))
    return host.start;
  struct mapping *mapping = present_find_whole (&action, name, host);
  if (!mapping && !device_shares (device, host.start))
    fail_absent (&action, name, host, "is to be copied",
                 "put it there first with enter data");
  char *address
      = mapping ? mapping_escape (&action, mapping, host.start) : host.start;
  action_end (&action);
  return address;
}

void
acc_memcpy_d2d_async (void *to, void *from, size_t bytes, int to_number,
                      int from_number, int async)
{
  if (!bytes)
    return;
  const struct device_ops *kind = device_current (NULL)->ops;
  struct device *source = device_get (NULL, kind, from_number);
  to = peer_address (device_get (NULL, kind, to_number), range_of (to, bytes),
                     "acc_memcpy_d2d destination");
  from = peer_address (source, range_of (from, bytes), "acc_memcpy_d2d source");
  struct action action;
  if (!begin_routine (&action, source, async))
    {
      memmove (to, from, bytes);
      return;
    }
  if (to != from)
    transfer_copy (&action, to, from,
                   (struct rows){ .bytes = bytes, .count = 1 });
  action_end (&action);
}

void
acc_memcpy_d2d (void *to, void *from, size_t bytes, int to_number,
                int from_number)
{
  acc_memcpy_d2d_async (to, from, bytes, to_number, from_number,
                        acc_async_sync);
}
