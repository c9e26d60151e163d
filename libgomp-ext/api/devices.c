/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The runtime routines about devices.  */

#include "common/abi-data.h"
#include "device/pool.h"

#include <unistd.h>

int
acc_get_num_devices (acc_device_t type)
{
  if (type == acc_device_none)
    return 0;
  /* Without an accelerator not_host selects the CPU, but does not count it.  */
  const struct device_ops *kind = device_kind (NULL, type);
  return type == acc_device_not_host && kind->shares_memory
             ? 0
             : device_count (kind);
}

void
acc_set_device_type (acc_device_t type)
{
  device_select (device_get (NULL, device_kind (NULL, type), -1));
}

acc_device_t
acc_get_device_type (void)
{
  return device_current (NULL)->ops->type;
}

void
acc_set_device_num (int number, acc_device_t type)
{
  const struct device_ops *kind = device_kind (NULL, type);
  device_select_numbered (
      device_get (NULL, kind,
                  number < 0 ? device_default_number (kind) : number),
      NULL);
}

int
acc_get_device_num (acc_device_t type)
{
  const struct device_ops *kind = device_kind (NULL, type);
  return device_count (kind) ? device_get (NULL, kind, -1)->number : -1;
}

/* The device whose property is wanted; null if there is none.  */
static struct device *
described_device (int number, acc_device_t type)
{
  if (type == acc_device_current)
    return device_current (NULL);
  const struct device_ops *kind = device_kind (NULL, type);
  return number >= 0 && number < device_count (kind)
             ? device_get (NULL, kind, number)
             : NULL;
}

static size_t
free_memory (struct device *device)
{
  struct action action;
  if (!action_begin (&action, device, NULL, acc_construct_runtime_api,
                     acc_async_sync))
    return sysconf (_SC_AVPHYS_PAGES) * sysconf (_SC_PAGESIZE);
  size_t bytes = pool_free_bytes (device);
  action_end (&action);
  return bytes;
}

size_t
acc_get_property (int number, acc_device_t type, acc_device_property_t property)
{
  struct device *device = described_device (number, type);
  if (!device)
    return 0;
  switch (property)
    {
    case acc_property_memory:
      return device->memory_bytes;
    case acc_property_free_memory:
      return free_memory (device);
    case acc_property_shared_memory_support:
      return device->ops->shares_memory;
    default:
      return 0;
    }
}

const char *
acc_get_property_string (int number, acc_device_t type,
                         acc_device_property_t property)
{
  struct device *device = described_device (number, type);
  if (!device)
    return NULL;
  switch (property)
    {
    case acc_property_name:
      return device->model;
    case acc_property_vendor:
      return device->vendor;
    case acc_property_driver:
      return device->driver;
    default:
      return NULL;
    }
}

void
acc_init_device (int number, acc_device_t type)
{
  struct device *device = device_get (NULL, device_kind (NULL, type), number);
  device_select (device);
  device_open (device, NULL);
}

void
acc_init (acc_device_t type)
{
  acc_init_device (-1, type);
}

void
acc_shutdown_device (int number, acc_device_t type)
{
  const struct device_ops *kind = device_kind (NULL, type);
  if (kind)
    accplug_shutdown (NULL, UINT64_C (1) << kind->type, number);
}

void
acc_shutdown (acc_device_t type)
{
  acc_shutdown_device (-1, type);
}

/* The compiler answers for device code, so this runs on the host.  */
int
acc_on_device (acc_device_t type)
{
  return type == acc_device_host || type == acc_device_none;
}
