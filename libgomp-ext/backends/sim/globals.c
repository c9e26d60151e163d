/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Where each global is on a simulated GPU: its private copy for an image's
   slots.

   Any thread that waits for the device may run its kernels, so entries are
   read with no lock.  */

#include "common/abi-image.h"
#include "support/checked.h"
#include "backends/sim/sim.h"

#include <stdlib.h>

struct entry
{
  const void *host;
  void *_Atomic address;
  struct entry *next;
};

static struct entry *
find_entry (struct device *device, const void *host)
{
  struct entry *entry = __atomic_load_n (&device->images, __ATOMIC_ACQUIRE);
  while (entry && entry->host != host)
    entry = entry->next;
  return entry;
}

void *
accplug_sim_global (const void *address)
{
  struct entry *entry = find_entry (sim_running_device (), address);
  return entry ? entry->address : NULL;
}

void
sim_bind_global (struct queue *queue,
                 const struct accplug_region *region __attribute__ ((unused)),
                 const struct accplug_image *image __attribute__ ((unused)),
                 const struct accplug_global *global, void *address)
{
  struct device *device = queue->device;
  struct entry *entry = find_entry (device, global->address);
  if (!entry)
    {
      entry = checked_malloc (sizeof *entry);
      *entry = (struct entry){ global->address, address, device->images };
      __atomic_store_n (&device->images, entry, __ATOMIC_RELEASE);
    }
  else if (entry->address != address)
    {
      /* Queued kernels still want the old address.  */
      queues_drain (device);
      entry->address = address;
    }
}

void
sim_forget_globals (struct device *device)
{
  while (device->images)
    {
      struct entry *entry = device->images;
      device->images = entry->next;
      free (entry);
    }
}
