/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Repeat on a device the copy-in and copy-out that gfortran does on the host
   for a strided actual argument; see abi-arguments.h.

   Most callees never use a device, so nothing is copied until a directive runs
   during the call.  */

#include "data/arguments.h"
#include "common/abi-arguments.h"
#include "support/checked.h"
#include "data/host-cache.h"
#include "data/section.h"

#include <stdlib.h>

enum
{
  MAX_RANK = 15
};

/* The first RANK dimensions of a section, from the element FIRST on.  */
struct part
{
  char *first;
  unsigned rank;
  struct range packed; /* Its place in the temporary.  */
};

/* A part that is present, and so has a mapping of its own while it lasts.  */
struct twin
{
  struct part part;
  struct device *device;
  struct mapping *mapping; /* Null once the device has closed.  */
};

struct accplug_argument
{
  const struct accplug_site *site;
  struct part whole;
  int64_t extents[1 + 2 * MAX_RANK]; /* As in an item, but with their signs.  */
  bool is_copied_back;
  struct twin *twins;
  size_t twin_count;
  struct accplug_argument *_Atomic next;
};

/* The arguments of the calls in progress, oldest first, since one temporary may
   be the section of the next.  Take the lock before any device's.  */
static struct accplug_argument *_Atomic arguments;
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* For the visitors of devices.  */
static _Thread_local struct accplug_argument visited;
static _Thread_local bool is_needed;

static void
describe (struct accplug_argument *argument, const struct accplug_site *site,
          const struct descriptor *section, int64_t unit)
{
  int64_t bytes = argument->extents[0] = (int64_t)section->element_bytes;
  for (int index = 0; index < section->rank; index++)
    {
      int64_t count = section->dimensions[index].upper
                      - section->dimensions[index].lower + 1;
      argument->extents[1 + 2 * index] = count;
      argument->extents[2 + 2 * index] = section->dimensions[index].stride
                                         * (unit ? unit : argument->extents[0]);
      bytes *= count > 0 ? count : 0;
    }
  argument->site = site;
  argument->whole
      = (struct part){ section->data, section->rank, range_of (NULL, bytes) };
}

/* From the lowest byte of PART to its highest.  */
static struct range
span_of (const struct accplug_argument *argument, struct part part)
{
  char *low = part.first, *high = low + argument->extents[0];
  for (unsigned index = 0; index < part.rank; index++)
    {
      int64_t distance = (argument->extents[1 + 2 * index] - 1)
                         * argument->extents[2 + 2 * index];
      *(distance < 0 ? &low : &high) += distance;
    }
  return range_between (low, high);
}

static void
refuse_device_memory (struct device *device)
{
  if (device->is_exposed && !device->ops->shares_memory
      && device_owns (device, visited.whole.first))
    fatal (visited.site,
           "this call needs a contiguous copy of a strided section, which the "
           "host cannot make from %s\n  pack the section into a buffer in a "
           "compute construct, and pass that",
           device->label);
}

uint64_t
accplug_argument_is_contiguous (const struct accplug_site *site,
                                const struct descriptor *section, int64_t unit)
{
  if (!section->data)
    return false;
  describe (&visited, site, section, unit);
  bool is_contiguous = true;
  int64_t bytes = visited.extents[0];
  for (int index = 0; index < section->rank; index++)
    {
      int64_t count = visited.extents[1 + 2 * index];
      is_contiguous &= count == 1 || visited.extents[2 + 2 * index] == bytes;
      bytes *= count;
    }
  if (is_contiguous || !visited.whole.packed.bytes)
    return true;
  devices_visit (refuse_device_memory);
  return false;
}

static void
look_for_section (struct device *device)
{
  if (device->ops->shares_memory)
    return;
  device_lock (device);
  is_needed |= device->table
               && range_map_any (present_ranges (device),
                                 span_of (&visited, visited.whole));
  device_unlock (device);
}

struct accplug_argument *
accplug_argument_begin (const struct accplug_site *site,
                        const struct descriptor *section, int64_t unit,
                        char *temporary, uint64_t is_copied_back)
{
  if (!section->data || section->data == temporary)
    return NULL;
  describe (&visited, site, section, unit);
  if (!visited.whole.packed.bytes)
    return NULL;
  /* The section may lie in a temporary that has yet to become present.  */
  is_needed = arguments != NULL;
  devices_visit (look_for_section);
  if (!is_needed)
    return NULL;

  struct accplug_argument *argument = checked_malloc (sizeof *argument);
  *argument = visited;
  argument->whole.packed.start = temporary;
  argument->is_copied_back = is_copied_back;
  pthread_mutex_lock (&lock);
  struct accplug_argument *_Atomic *last = &arguments;
  while (*last)
    last = &(*last)->next;
  *last = argument;
  pthread_mutex_unlock (&lock);
  return argument;
}

/* Copy TWIN from the device's copy of its section, or back.  */
static void
move_twin (struct action *action, const struct accplug_argument *argument,
           const struct twin *twin, bool pack)
{
  struct range span = span_of (argument, twin->part);
  struct mapping *whole = present_find (action->device, span);
  if (!whole)
    return;
  mapping_note_use (whole);
  queues_drain (action->device);
  section_move (
      action, mapping_address (action, whole, twin->part.first),
      mapping_address (action, twin->mapping, twin->part.packed.start),
      twin->part.rank, argument->extents, pack);
  host_cache_forget (action, pack ? twin->mapping : whole,
                     pack ? twin->part.packed : span);
  action->must_wait = true;
}

/* Give a twin to the largest parts of PART that lie in one mapping each.  */
static void
add_twins (struct action *action, struct accplug_argument *argument,
           struct part part)
{
  struct range span = span_of (argument, part);
  struct mapping *whole = range_map_any (present_ranges (action->device), span);
  if (!whole)
    return;
  if (part.rank && !range_holds (whole->host, span))
    {
      int64_t count = argument->extents[2 * part.rank - 1];
      int64_t stride = argument->extents[2 * part.rank--];
      part.packed.bytes /= count;
      for (; count--; part.first += stride)
        {
          add_twins (action, argument, part);
          part.packed.start += part.packed.bytes;
        }
      return;
    }

  if (!range_holds (whole->host, span)
      || (argument->extents[0] > (int64_t)sizeof (double[2])
          && range_map_any (&whole->attachments, span)))
    fatal (argument->site,
           "this call copies a strided section of '%s', whose elements are "
           "only partly on %s or have attached components\n  pass the whole "
           "array, or give the dummy an assumed shape without 'contiguous'",
           text_phrase (whole->name).text, action->device->label);
  struct twin twin
      = { part, action->device,
          mapping_hold (action, whole->name, part.packed, NULL, false) };
  twin.mapping->element_bytes = argument->extents[0];
  if (whole->element_bytes == twin.mapping->element_bytes)
    twin.mapping->element_kind = whole->element_kind;
  ARRAY_PUSH (argument->twins, argument->twin_count, twin);
  move_twin (action, argument, &twin, true);
}

static bool
has_twin_on (const struct accplug_argument *argument, struct device *device)
{
  for (size_t index = 0; index < argument->twin_count; index++)
    if (argument->twins[index].device == device)
      return true;
  return false;
}

void
arguments_refresh (struct device *device)
{
  if (!arguments)
    return;
  pthread_mutex_lock (&lock);
  for (struct accplug_argument *each = arguments; each; each = each->next)
    if (!has_twin_on (each, device))
      {
        struct action action;
        action_begin_on (&action, device, each->site, acc_construct_data,
                         acc_async_sync);
        add_twins (&action, each, each->whole);
        action_end (&action);
      }
  pthread_mutex_unlock (&lock);
}

void
arguments_forget (struct device *device)
{
  for (struct accplug_argument *each = arguments; each; each = each->next)
    for (size_t index = 0; index < each->twin_count; index++)
      if (each->twins[index].device == device)
        each->twins[index].mapping = NULL;
}

void
accplug_argument_end (struct accplug_argument *argument)
{
  pthread_mutex_lock (&lock);
  struct accplug_argument *_Atomic *link = &arguments;
  while (*link != argument)
    link = &(*link)->next;
  *link = argument->next;
  pthread_mutex_unlock (&lock);

  for (size_t index = 0; index < argument->twin_count; index++)
    {
      struct twin *twin = &argument->twins[index];
      if (!twin->mapping)
        continue;
      struct action action;
      action_begin_on (&action, twin->device, argument->site,
                       acc_construct_data, acc_async_sync);
      if (argument->is_copied_back)
        move_twin (&action, argument, twin, false);
      /* What the callee has entered cannot outlive the temporary.  */
      twin->mapping->dynamic = 0;
      mapping_release (&action, twin->mapping);
      action_end (&action);
    }
  free (argument->twins);
  free (argument);
}
