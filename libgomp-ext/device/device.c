/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Choose, open and close devices.

   A thread that has chosen no device uses the one that the program's first
   thread chose, or else the one that the environment names, or else the best
   there is.  */

#include "device/device.h"
#include "support/checked.h"
#include "support/host-memory.h"
#include "support/message.h"
#include "device/pool.h"
#include "support/settings.h"
#include "device/trace.h"
#include "device/hooks.h"
#include "device/ending.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

struct hooks hooks;
_Thread_local enum device_phase device_phase;

static struct device *_Atomic devices[KIND_COUNT][MAX_DEVICES];

/* The current device, and the one last chosen of each kind.  */
struct choice
{
  struct device *_Atomic current;
  struct device *_Atomic of_kind[KIND_COUNT];
};

static struct choice program_choice;
static _Thread_local struct choice thread_choice;

static unsigned
kind_index (const struct device_ops *kind)
{
  unsigned index = 0;
  while (index + 1 < KIND_COUNT && hooks.kinds[index] != kind)
    index++;
  return index;
}

int
device_count (const struct device_ops *kind)
{
  const char *why;
  return kind ? kind->count (&why) : 0;
}

static const struct device_ops *
default_kind (const struct accplug_site *site, uint64_t targets)
{
  const char *name = settings.device_type;
  if (name && strcasecmp (name, "default") != 0)
    {
      if (strcasecmp (name, "not_host") == 0)
        return hooks.kinds[KIND_CUDA];
      for (unsigned index = 0; index < KIND_COUNT; index++)
        if (strcasecmp (name, hooks.kinds[index]->name) == 0)
          return hooks.kinds[index];
      fatal_error (acc_error_device_type_unavailable, site,
                   "ACC_DEVICE_TYPE is '%s', which is no device of accplug's\n"
                   "  set it to nvidia, multicore, host or sim",
                   name);
    }
  if (targets == ACCPLUG_TARGET_NVPTX
      || ((targets & ACCPLUG_TARGET_NVPTX)
          && device_count (hooks.kinds[KIND_CUDA])))
    return hooks.kinds[KIND_CUDA];
  return targets & ACCPLUG_TARGET_MULTICORE ? hooks.kinds[KIND_MULTICORE]
                                            : hooks.kinds[KIND_SIM];
}

const struct device_ops *
device_kind (const struct accplug_site *site, acc_device_t type)
{
  if (type == acc_device_current || type == acc_device_none)
    return device_current (site)->ops;
  if (type == acc_device_default || type == acc_device_not_host)
    {
      const struct device_ops *kind = default_kind (site, UINT64_MAX);
      return type == acc_device_not_host && kind == hooks.kinds[KIND_HOST]
                 ? hooks.kinds[KIND_CUDA]
                 : kind;
    }
  for (unsigned index = 0; index < KIND_COUNT; index++)
    if (hooks.kinds[index]->type == type)
      return hooks.kinds[index];
  return NULL;
}

static struct device *
device_create (const struct device_ops *kind, int number)
{
  struct device *device = checked_calloc (1, sizeof *device);
  device->ops = kind;
  device->number = number;
  snprintf (device->label, sizeof device->label, "%s device %d", kind->name,
            number);
  device->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  kind->describe (device);
  return device;
}

static int
next_usable (const struct device_ops *kind, int number)
{
  return kind && kind->next_usable ? kind->next_usable (number) : number;
}

int
device_default_number (const struct device_ops *kind)
{
  return settings.device_number >= 0 ? settings.device_number
                                     : next_usable (kind, 0);
}

struct device *
device_get (const struct accplug_site *site, const struct device_ops *kind,
            int64_t number)
{
  if (!kind)
    fatal_error (acc_error_device_type_unavailable, site,
                 "accplug has no device of the type asked for\n"
                 "  its types are nvidia, multicore, host and sim");
  unsigned index = kind_index (kind);
  if (number < 0)
    {
      struct device *chosen = thread_choice.of_kind[index];
      if (chosen || (chosen = program_choice.of_kind[index]))
        return chosen;
      number = device_default_number (kind);
    }
  /* Ranks that each ask for their own GPU all get the one CPU.  */
  if (kind->shares_memory)
    number = 0;

  struct device *device = number < MAX_DEVICES ? devices[index][number] : NULL;
  if (device)
    return device;
  const char *why = "";
  int count = kind->count (&why);
  if (!count)
    fatal_error (
        acc_error_device_type_unavailable, site,
        "there is no %s device: %s\n"
        "  to use the CPU, set ACC_DEVICE_TYPE to multicore, host or sim",
        kind->name, why);
  /* Programs written for nvc pass their local rank, and rely on it wrapping. */
  if (number >= count && number < settings.node_ranks)
    {
      static atomic_bool has_told;
      int shared = next_usable (kind, (int)(number % count));
      if (!atomic_exchange (&has_told, true))
        inform (site,
                "there is no %s device %ld, so this rank shares device %d",
                kind->name, number, shared);
      return device_get (site, kind, shared);
    }
  if (number >= count)
    fatal_error (
        acc_error_device_unavailable, site,
        "there is no %s device %ld\n"
        "  choose a number from 0 to %d; acc_get_num_devices gives the count",
        kind->name, number, count - 1);
  struct device *created = device_create (kind, (int)number);
  if (atomic_compare_exchange_strong (&devices[index][number], &device,
                                      created))
    return created;
  free (created->backend);
  free (created);
  return device;
}

struct device *
device_current_among (const struct accplug_site *site, uint64_t targets)
{
  struct device *device = thread_choice.current;
  if (device || (device = program_choice.current))
    return device;
  struct device *best = device_get (site, default_kind (site, targets), -1);
  return atomic_compare_exchange_strong (&program_choice.current, &device, best)
             ? best
             : device;
}

struct device *
device_current (const struct accplug_site *site)
{
  return device_current_among (site, UINT64_MAX);
}

static void
choose (struct choice *choice, struct device *device)
{
  choice->current = device;
  choice->of_kind[kind_index (device->ops)] = device;
}

static void
bind_if_open (struct device *device)
{
  if (device && device->ops->bind && device->is_open)
    device->ops->bind (device);
}

void
device_rebind (const struct device *used)
{
  struct device *current = thread_choice.current;
  if (!current)
    current = program_choice.current;
  if (used != current || current->is_exposed)
    bind_if_open (current);
}

void
device_select (struct device *device)
{
  static _Thread_local enum { UNKNOWN, FIRST, LATER } thread;
  if (thread == UNKNOWN)
    thread = syscall (SYS_gettid) == getpid () ? FIRST : LATER;
  choose (&thread_choice, device);
  if (thread == FIRST)
    choose (&program_choice, device);
  bind_if_open (device);
}

void
device_select_numbered (struct device *device, const struct accplug_site *site)
{
  if (device->ops->bind)
    device_open (device, site);
  device_select (device);
}

bool
device_owns (struct device *device, const void *address)
{
  return address && !host_is_ordinary (range_of (address, 1))
         && device->ops->owns (device, address);
}

bool
device_shares (struct device *device, const void *address)
{
  bool is_shared = address && device->ops->shares
                   && !host_is_ordinary (range_of (address, 1))
                   && device->ops->shares (device, address);
  device->is_exposed |= is_shared;
  return is_shared;
}

static bool
is_reset (struct device *device)
{
  return device->ops->is_reset && device->ops->is_reset (device);
}

bool
device_is_open (struct device *device)
{
  if (device->is_open && device_phase == PHASE_USE && is_reset (device))
    {
      device_lock (device);
      /* Another thread may have closed it, and opened it again.  */
      if (device->is_open && is_reset (device))
        device_close (device, NULL);
      device_unlock (device);
    }
  return device->is_open;
}

void
devices_visit (void (*visit) (struct device *device))
{
  for (unsigned index = 0; index < KIND_COUNT; index++)
    for (unsigned number = 0; number < MAX_DEVICES; number++)
      {
        struct device *device = devices[index][number];
        if (device && device_is_open (device))
          visit (device);
      }
}

_Thread_local unsigned device_locks_held;

void
device_finish (struct device *device)
{
  if (device->ops->shares_memory)
    return;
  device_lock (device);
  queues_drain (device);
  hooks.idle (device);
  device_unlock (device);
}

void
device_open (struct device *device, const struct accplug_site *site)
{
  if (device_is_open (device))
    return;
  hooks.start ();
  device_lock (device);
  if (!device->is_open)
    {
      struct action action = { .device = device,
                               .site = site,
                               .construct = acc_construct_runtime_api };
      struct span span = { .event = acc_ev_device_init_start };
      trace_begin (&action, &span);
      if (!device->ops->shares_memory)
        {
          ending_check_open (device, site);
          device_phase = PHASE_OPEN;
          device->ops->open (device);
          pool_open (device);
          hooks.open (device);
          queue_get (device, acc_async_sync);
          device_phase = PHASE_USE;
          ending_watch (device);
        }
      device->was_open = true;
      device->is_open = true;
      trace_end (&action, &span);
    }
  device_rebind (device);
  device_unlock (device);
}

void
device_close (struct device *device, const struct accplug_site *site)
{
  device_lock (device);
  if (device->is_open)
    {
      struct action action = { .device = device,
                               .site = site,
                               .construct = acc_construct_shutdown };
      struct span span = { .event = acc_ev_device_shutdown_start };
      trace_begin (&action, &span);
      if (!device->ops->shares_memory)
        {
          device_phase = is_reset (device) ? PHASE_DISCARD : PHASE_CLOSE;
          device->was_reset |= device_phase == PHASE_DISCARD;
          device_finish (device);
          hooks.close (device);
          queues_close (device);
          pool_close (device);
          device->ops->close (device);
          device_phase = PHASE_USE;
        }
      device->is_open = false;
      trace_end (&action, &span);
    }
  device_rebind (device);
  device_unlock (device);
}
