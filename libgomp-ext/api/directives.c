/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The entry points of the data and device directives; see abi-data.h.  */

#include "data/clauses.h"
#include "data/host-access.h"
#include "support/message.h"
#include "data/present.h"
#include "device/wait.h"
#include "device/trace.h"

/* As action_begin.  Where that leaves nothing to do, tools still get EVENT.  */
static bool
begin_directive (struct action *action, struct device *device,
                 const struct accplug_directive *directive,
                 acc_construct_t construct, acc_event_t event, int64_t async)
{
  check_format_version (&directive->site, directive->version);
  uint64_t targets = directive->flags >> ACCPLUG_DIRECTIVE_TARGETS_SHIFT;
  if (!device && targets)
    device = device_current_among (&directive->site, targets);
  if (action_begin (action, device, &directive->site, construct, async))
    return true;
  if (event != acc_ev_none)
    trace_empty_span (action, event);
  return false;
}

void
accplug_data_begin (const struct accplug_directive *directive,
                    struct accplug_item *items, int64_t async)
{
  struct action action;
  if (begin_directive (&action, NULL, directive, acc_construct_data,
                       acc_ev_enter_data_start, async))
    {
      clauses_enter (&action, directive, items, true);
      action_end (&action);
    }
  else
    clauses_share (directive, items, CLAUSES_ENTER);
  if (directive->count)
    items->state[0] = (uintptr_t)action.device;
}

void
accplug_data_end (const struct accplug_directive *directive,
                  struct accplug_item *items, int64_t async)
{
  struct action action;
  struct device *device
      = directive->count ? (struct device *)items->state[0] : NULL;
  if (device && (device->is_open || device->was_reset)
      && begin_directive (&action, device, directive, acc_construct_data,
                          acc_ev_exit_data_start, async))
    {
      clauses_exit (&action, directive, items, true);
      action_end (&action);
    }
  else if (device && device->ops->shares_memory)
    clauses_share (directive, items, CLAUSES_EXIT);
}

void
accplug_data_enter (const struct accplug_directive *directive,
                    struct accplug_item *items, int64_t async)
{
  struct action action;
  if (begin_directive (&action, NULL, directive, acc_construct_enter_data,
                       acc_ev_enter_data_start, async))
    {
      clauses_enter (&action, directive, items, false);
      action_end (&action);
    }
  else
    clauses_share (directive, items, CLAUSES_ENTER);
}

void
accplug_data_exit (const struct accplug_directive *directive,
                   struct accplug_item *items, int64_t async)
{
  struct action action;
  if (begin_directive (&action, NULL, directive, acc_construct_exit_data,
                       acc_ev_exit_data_start, async))
    {
      clauses_exit (&action, directive, items, false);
      action_end (&action);
    }
  else
    clauses_share (directive, items, CLAUSES_EXIT);
}

void
accplug_update (const struct accplug_directive *directive,
                struct accplug_item *items, int64_t async)
{
  struct action action;
  if (begin_directive (&action, NULL, directive, acc_construct_update,
                       acc_ev_update_start, async))
    {
      clauses_update (&action, directive, items);
      action_end (&action);
    }
  else
    clauses_share (directive, items, CLAUSES_UPDATE);
}

/* Programs of format 2 were free to touch sim's memory.  A user may also have
   mapped memory that is the host's.  */
static void
watch_mapping (const struct action *action,
               const struct accplug_directive *directive, uint64_t index,
               const struct mapping *mapping)
{
  if ((directive->version > 2 || action->device->ops->type != acc_device_sim)
      && (mapping->block || device_owns (action->device, mapping->device)))
    host_access_watch (action, directive->infos[index].name,
                       range_of (mapping->device, mapping->host.bytes),
                       EXPOSED_BY_HOST_DATA);
}

void
accplug_use_device (const struct accplug_directive *directive,
                    struct accplug_item *items)
{
  struct action action;
  if (!begin_directive (&action, NULL, directive, acc_construct_host_data,
                        acc_ev_none, acc_async_sync))
    return;
  action.must_wait = true;
  for (uint64_t index = 0; index < directive->count; index++)
    {
      struct accplug_item *item = &items[index];
      if (!item->base)
        continue;
      struct mapping *mapping
          = item->address == item->base
                ? NULL
                : present_find (action.device, range_of (item->address, 1));
      if (!mapping)
        mapping = present_find_base (action.device, item->base);
      if (mapping)
        {
          item->base = mapping_escape (&action, mapping, item->base);
          watch_mapping (&action, directive, index, mapping);
        }
      else if (!(directive->flags & ACCPLUG_DIRECTIVE_IF_PRESENT)
               && item->bytes > 0 && !device_owns (action.device, item->base))
        fail_absent (&action, directive->infos[index].name,
                     range_of (item->base, 1), "is in a use_device clause",
                     "put it there first with enter data, or add if_present");
    }
  action_end (&action);
}

void
accplug_wait (const struct accplug_site *site, int64_t number, uint64_t count,
              const int64_t *queues, int64_t async)
{
  if (!count)
    wait_for_all (site, number, async);
  for (uint64_t index = 0; index < count; index++)
    wait_for_queue (site, number, queues[index], async);
}

/* Take the next kind from TYPES, the bits of a device_type clause.  A kind that
   this machine lacks is passed over: the clause only selects.  */
static const struct device_ops *
next_kind (const struct accplug_site *site, uint64_t *types)
{
  while (*types)
    {
      acc_device_t type = __builtin_ctzl (*types);
      *types &= *types - 1;
      const struct device_ops *kind = device_kind (site, type);
      if (device_count (kind))
        return kind;
    }
  return NULL;
}

static uint64_t
types_or_current (uint64_t types)
{
  return types ? types : 1 << acc_device_none;
}

void
accplug_init (const struct accplug_site *site, uint64_t types, int64_t number)
{
  /* Of several types, one with its own memory becomes the current one.  */
  struct device *chosen = NULL;
  bool selects = types || number >= 0;
  types = types_or_current (types);
  for (const struct device_ops *kind; (kind = next_kind (site, &types));)
    {
      struct device *device = device_get (site, kind, number);
      device_open (device, site);
      if (!chosen || chosen->ops->shares_memory)
        chosen = device;
    }
  if (chosen && selects)
    device_select (chosen);
}

void
accplug_shutdown (const struct accplug_site *site, uint64_t types,
                  int64_t number)
{
  types = types_or_current (types);
  for (const struct device_ops *kind; (kind = next_kind (site, &types));)
    for (int each = device_count (kind); each--;)
      device_close (device_get (site, kind, number >= 0 ? number : each), site);
}

void
accplug_set_device (const struct accplug_site *site, uint64_t types,
                    int64_t number)
{
  const struct device_ops *kind
      = device_kind (site, __builtin_ctzl (types_or_current (types)));
  if (number < 0 && number != ACCPLUG_NO_DEVICE_NUMBER)
    number = device_default_number (kind);
  struct device *device = device_get (site, kind, number);
  if (number == ACCPLUG_NO_DEVICE_NUMBER)
    device_select (device);
  else
    device_select_numbered (device, site);
}

void
accplug_set_default_async (const struct accplug_site *site, int64_t async)
{
  queue_set_default (site, async);
}

static _Thread_local struct range dying;

static void
forget_on (struct device *device)
{
  device_lock (device);
  for (struct mapping *mapping;
       device->table
       && (mapping = range_map_any (present_ranges (device), dying))
       && !mapping->structured && !mapping->held;)
    {
      struct action action;
      action_begin_on (&action, device, NULL, acc_construct_exit_data,
                       acc_async_sync);
      mapping_destroy (&action, mapping);
      action_end (&action);
    }
  device_unlock (device);
}

void
accplug_forget (void *host, uint64_t bytes)
{
  dying = range_of (host, bytes);
  devices_visit (forget_on);
}
