/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The errors about a device's data, each with what the table can add to it.  */

#include "support/message.h"
#include "device/pool.h"
#include "data/present.h"
#include "support/host-memory.h"

#include <stdio.h>

enum
{
  HOLDERS_SHOWN = 3
};

struct description
{
  char text[768];
};

static struct description
describe_mapping (const struct mapping *mapping)
{
  struct description description;
  snprintf (description.text, sizeof description.text,
            "'%.200s', %.20s at %p, created %s %s",
            text_phrase (mapping->name).text,
            bytes_phrase (mapping->host.bytes).text, mapping->host.start,
            mapping->site ? "at" : "by", site_phrase (mapping->site).text);
  return description;
}

void
present_print (struct action *action)
{
  inform (NULL, "present on %s:", action->device->label);
  for (struct mapping *mapping = present_list (action->device); mapping;
       mapping = mapping->next)
    fprintf (
        stderr,
        "  %s; on the device at %p, counts %zu structured and %zu dynamic\n",
        describe_mapping (mapping).text, mapping->device, mapping->structured,
        mapping->dynamic);
}

static size_t
distance (struct range one, struct range other)
{
  return range_hull (one, other).bytes - one.bytes - other.bytes;
}

void
fail_absent (const struct action *action, const char *name, struct range range,
             const char *why, const char *cure)
{
  struct mapping *nearest = present_list (action->device);
  for (struct mapping *other = nearest; other; other = other->next)
    if (distance (other->host, range) < distance (nearest->host, range))
      nearest = other;
  fatal_error (acc_error_not_present, action->site,
               "'%s' %s but is not on %s\n"
               "  it is not present at %p\n"
               "  nearest: %s\n"
               "  %s",
               name, why, action->device->label, range.start,
               nearest ? describe_mapping (nearest).text
                       : "none; the device holds no data",
               cure);
}

void
fail_partly_present (const struct action *action, const char *name,
                     struct range range)
{
  fatal_error (acc_error_partly_present, action->site,
               "'%s' is only partly present on %s\n"
               "  wanted: %s at %p\n"
               "  present: %s\n"
               "  widen that section; if its memory was freed, delete it first",
               name, action->device->label, bytes_phrase (range.bytes).text,
               range.start,
               describe_mapping (
                   range_map_first (present_ranges (action->device), range))
                   .text);
}

/* Whether ONE comes after OTHER in a list of the largest first.  */
static bool
ranks_below (const struct mapping *one, const struct mapping *other)
{
  return one->host.bytes != other->host.bytes
             ? one->host.bytes < other->host.bytes
             : one->host.start > other->host.start;
}

void
fail_out_of_memory (const struct action *action, const char *name, size_t bytes)
{
  struct device *device = action->device;
  char holders[HOLDERS_SHOWN * (sizeof (struct description) + 16) + 64] = "";
  char *end = holders;
  struct mapping *shown = NULL;
  for (int rank = 0; rank < HOLDERS_SHOWN; rank++)
    {
      struct mapping *largest = NULL;
      for (struct mapping *other = present_list (device); other;
           other = other->next)
        if ((!shown || ranks_below (other, shown))
            && (!largest || ranks_below (largest, other)))
          largest = other;
      if (!largest)
        break;
      shown = largest;
      end += sprintf (end, "  holder: %s\n", describe_mapping (shown).text);
    }
  if (pool_lent_bytes (device))
    sprintf (end, "  holder: acc_malloc, %.20s\n",
             bytes_phrase (pool_lent_bytes (device)).text);
  fatal_error (
      acc_error_out_of_memory, action->site,
      "%s is out of memory for '%s'\n"
      "  asked: %s; free: %s of %s\n"
      "%s"
      "  delete data that is no longer needed, or map smaller sections",
      device->label, name, bytes_phrase (bytes).text,
      bytes_phrase (pool_free_bytes (device)).text,
      bytes_phrase (device->memory_bytes).text, holders);
}

void
check_container (const struct action *action, const char *name,
                 const char *pointer)
{
  if ((uintptr_t)pointer > UINT32_MAX && (uintptr_t)pointer < ADDRESS_LIMIT
      && !present_find_device (action->device, pointer)
      && !present_find_device (action->device, pointer - 1)
      && host_is_reserved (pointer))
    fatal (action->site,
           "'%s' was given new memory on %s, which the host cannot use\n"
           "  allocate it, or give it its size, before the compute construct",
           name, action->device->label);
}

void
note_fault_hint (const struct action *action, const char *name,
                 enum fault_hint why)
{
  action->device->fault_hints[why].line = action->site->line;
  snprintf (action->device->fault_hints[why].name,
            sizeof action->device->fault_hints[why].name, "%s", name);
}

struct phrase
fault_advice (const struct device *device, const struct accplug_site *site)
{
  struct phrase advice = {
    "check its subscripts, and that each pointer it follows is attached"
  };
  if (device->fault_hints[HINT_EXTENT].line == site->line)
    snprintf (advice.text, sizeof advice.text,
              "'%s' is not present, and how much of it the region uses cannot "
              "be known; add a clause that gives its size",
              device->fault_hints[HINT_EXTENT].name);
  return advice;
}
