/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines that stand for a data clause or look at the table.  */

#include "api/api.h"
#include "data/attach.h"
#include "data/clauses.h"
#include "support/message.h"
#include "device/trace.h"

static bool
begin_routine (struct action *action, int async)
{
  return action_begin (action, NULL, NULL, acc_construct_runtime_api, async);
}

/* The same for a routine that stands for a directive, whose EVENT tools get
   even if there is nothing to do.  */
static bool
begin_clause (struct action *action, acc_event_t event, int async)
{
  if (begin_routine (action, async))
    return true;
  trace_empty_span (action, event);
  return false;
}

/* What the device calls HOST; null if it is absent.  */
static void *
device_address (struct action *action, void *host)
{
  struct mapping *mapping = present_find (action->device, range_of (host, 1));
  if (mapping)
    return mapping_escape (action, mapping, host);
  return device_shares (action->device, host) ? host : NULL;
}

/* A routine's arguments, as a directive with one item.  */
struct call
{
  struct accplug_directive directive;
  struct accplug_item_info info;
  struct accplug_item item;
};

static void
describe_call (struct call *call, const char *name, void *host, size_t bytes,
               uint64_t flags)
{
  *call = (struct call){
    .directive = { .count = 1, .infos = &call->info },
    .info = { .name = name, .flags = flags },
    .item = { .base = host, .address = host, .bytes = (int64_t)bytes },
  };
}

static void *
enter_data (void *host, size_t bytes, bool copy, int async, bool gives_address)
{
  struct action action;
  if (!begin_clause (&action, acc_ev_enter_data_start, async))
    return host;
  struct call call;
  describe_call (&call, copy ? "acc_copyin data" : "acc_create data", host,
                 bytes, copy ? ACCPLUG_ITEM_TO_DEVICE : 0);
  clauses_enter (&action, &call.directive, &call.item, false);
  void *address = gives_address ? device_address (&action, host) : NULL;
  action_end (&action);
  return address;
}

void
api_enter_data (void *host, size_t bytes, bool copy, int async)
{
  enter_data (host, bytes, copy, async, false);
}

void *
acc_copyin (void *host, size_t bytes)
{
  return enter_data (host, bytes, true, acc_async_sync, true);
}

void *
acc_create (void *host, size_t bytes)
{
  return enter_data (host, bytes, false, acc_async_sync, true);
}

void
acc_copyin_async (void *host, size_t bytes, int async)
{
  api_enter_data (host, bytes, true, async);
}

void
acc_create_async (void *host, size_t bytes, int async)
{
  api_enter_data (host, bytes, false, async);
}

void *acc_pcopyin (void *, size_t) __attribute__ ((alias ("acc_copyin")));
void *acc_pcreate (void *, size_t) __attribute__ ((alias ("acc_create")));
void *acc_present_or_copyin (void *, size_t)
    __attribute__ ((alias ("acc_copyin")));
void *acc_present_or_create (void *, size_t)
    __attribute__ ((alias ("acc_create")));

static void
exit_data (void *host, size_t bytes, bool copy, bool finalize, int async)
{
  struct action action;
  if (!begin_clause (&action, acc_ev_exit_data_start, async))
    return;
  struct call call;
  describe_call (&call, copy ? "acc_copyout data" : "acc_delete data", host,
                 bytes, copy ? ACCPLUG_ITEM_TO_HOST : 0);
  call.directive.flags = finalize ? ACCPLUG_DIRECTIVE_FINALIZE : 0;
  clauses_exit (&action, &call.directive, &call.item, false);
  action_end (&action);
}

static void
update (void *host, size_t bytes, bool to_device, int async)
{
  struct action action;
  struct call call;
  describe_call (
      &call, to_device ? "acc_update_device data" : "acc_update_self data",
      host, bytes, to_device ? ACCPLUG_ITEM_TO_DEVICE : ACCPLUG_ITEM_TO_HOST);
  if (begin_clause (&action, acc_ev_update_start, async))
    {
      clauses_update (&action, &call.directive, &call.item);
      action_end (&action);
    }
  else
    clauses_share (&call.directive, &call.item, CLAUSES_UPDATE);
}

/* Define NAME and NAME_async as a call of HELPER.  */
#define RANGE_ROUTINE(name, helper, ...)                                       \
  void name##_async (void *host, size_t bytes, int async)                      \
  {                                                                            \
    helper (host, bytes, __VA_ARGS__, async);                                  \
  }                                                                            \
  void name (void *host, size_t bytes)                                         \
  {                                                                            \
    helper (host, bytes, __VA_ARGS__, acc_async_sync);                         \
  }

RANGE_ROUTINE (acc_copyout, exit_data, true, false)
RANGE_ROUTINE (acc_copyout_finalize, exit_data, true, true)
RANGE_ROUTINE (acc_delete, exit_data, false, false)
RANGE_ROUTINE (acc_delete_finalize, exit_data, false, true)
RANGE_ROUTINE (acc_update_device, update, true)
RANGE_ROUTINE (acc_update_self, update, false)

void
acc_attach_async (void **pointer, int async)
{
  struct action action;
  if (begin_routine (&action, async))
    {
      attach_pointer (&action, range_of (pointer, sizeof *pointer), NULL);
      action_end (&action);
    }
}

void
acc_attach (void **pointer)
{
  acc_attach_async (pointer, acc_async_sync);
}

static void
detach (void **pointer, bool finalize, int async)
{
  struct action action;
  if (begin_routine (&action, async))
    {
      detach_pointer (&action, pointer, finalize);
      action_end (&action);
    }
}

void
acc_detach (void **pointer)
{
  detach (pointer, false, acc_async_sync);
}

void
acc_detach_async (void **pointer, int async)
{
  detach (pointer, false, async);
}

void
acc_detach_finalize (void **pointer)
{
  detach (pointer, true, acc_async_sync);
}

void
acc_detach_finalize_async (void **pointer, int async)
{
  detach (pointer, true, async);
}

void
acc_map_data (void *host, void *device, size_t bytes)
{
  struct action action;
  if (!begin_routine (&action, acc_async_sync))
    return;
  struct range range = range_of (host, bytes);
  if (!host || !device || !bytes)
    fatal_error (acc_error_invalid_null_pointer, NULL,
                 "acc_map_data (%p, %p, %zu) has a null or zero argument", host,
                 device, bytes);
  struct mapping *mapping
      = range_map_any (present_ranges (action.device), range);
  if (mapping)
    fatal_error (
        acc_error_present, NULL,
        "acc_map_data: the %s at %p are already present on %s, as '%s'\n"
        "  delete or unmap that data first",
        bytes_phrase (bytes).text, host, action.device->label,
        text_phrase (mapping->name).text);
  mapping = mapping_create (&action, "acc_map_data data", range, device);
  mapping->held = 1;
  mapping_escape (&action, mapping, host);
  action_end (&action);
}

void
acc_unmap_data (void *host)
{
  struct action action;
  if (!begin_routine (&action, acc_async_sync))
    return;
  struct mapping *mapping = present_find (action.device, range_of (host, 1));
  if (!mapping || mapping->block || mapping->host.start != host)
    fatal_error (acc_error_invalid_argument, NULL,
                 "acc_unmap_data: %p was not mapped by acc_map_data on %s\n"
                 "  pass the host address that acc_map_data was given",
                 host, action.device->label);
  if (mapping->structured)
    fatal_error (acc_error_invalid_argument, NULL,
                 "acc_unmap_data: %p is in use by a data construct\n"
                 "  unmap it after that construct ends",
                 host);
  mapping_destroy (&action, mapping);
  action.must_wait = true;
  action_end (&action);
}

void *
acc_deviceptr (void *host)
{
  struct action action;
  if (!begin_routine (&action, acc_async_sync))
    return host;
  void *address = device_address (&action, host);
  action_end (&action);
  return address;
}

void *
acc_hostptr (void *device)
{
  struct action action;
  if (!begin_routine (&action, acc_async_sync))
    return device;
  struct mapping *mapping = present_find_device (action.device, device);
  void *host = mapping
                   ? mapping->host.start + ((char *)device - mapping->device)
               : device_shares (action.device, device) ? device
                                                       : NULL;
  action_end (&action);
  return host;
}

int
acc_is_present (void *host, size_t bytes)
{
  struct action action;
  if (!begin_routine (&action, acc_async_sync))
    return host != NULL;
  bool present
      = present_find (action.device, range_of (host, bytes ? bytes : 1))
        || device_shares (action.device, host);
  action_end (&action);
  return present;
}
