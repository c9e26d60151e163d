/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Map the globals that a region's routines name, in whichever files they are.

   In: the region's struct accplug_routine.  Out: a base for each global, and
   where that is absent, for what the code reaches through it.  */

#include "compute/globals.h"
#include "backends/families.h"
#include "common/abi-image.h"
#include "support/checked.h"
#include "support/class-tables.h"
#include "support/message.h"

#include <stdlib.h>
#include <string.h>

struct binding
{
  const struct accplug_image *image;
  const struct accplug_global *global;
  size_t base;
};

struct globals
{
  struct accplug_root *launcher_bases, *bases;
  struct accplug_root_info *infos;
  size_t launcher_count;
  struct routine_list routines;
  size_t global_count;

  struct binding *bindings;
  size_t binding_count;
};

static void
find_routines (const struct accplug_region *region, struct routine_list *found,
               const struct accplug_routine *routine)
{
  for (size_t index = 0; index < found->count; index++)
    if (found->items[index] == routine)
      return;
  check_format_version (&region->site, routine->version);
  routine_complete (routine);
  ARRAY_PUSH (found->items, found->count, routine);
  for (uint64_t index = 0; index < routine->callee_count; index++)
    if (routine->callees[index])
      find_routines (region, found, routine->callees[index]);
}

struct routine_list
routines_reached (const struct accplug_region *region)
{
  struct routine_list found = { 0 };
  if (region->needs)
    find_routines (region, &found, region->needs);
  return found;
}

static bool
is_variable (const struct accplug_global *global)
{
  return !(global->flags
           & (ACCPLUG_GLOBAL_POINTER | ACCPLUG_GLOBAL_DESCRIPTOR));
}

size_t
globals_first_base (const struct frame *frame)
{
  return frame->globals && frame->globals->bases
             ? frame->globals->launcher_count
             : frame->base_count;
}

int64_t
globals_base_at (const struct frame *frame, struct routine_list routines,
                 const void *address)
{
  size_t base = globals_first_base (frame);
  for (size_t index = 0; index < routines.count; index++)
    for (uint64_t each = 0; each < routines.items[index]->global_count;
         each++, base++)
      {
        const struct accplug_global *global
            = &routines.items[index]->globals[each];
        if (is_variable (global) && global->address == address)
          return (int64_t)base;
      }
  return -1;
}

static struct accplug_root
base_of (const struct accplug_global *global)
{
  const uint64_t known = ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_VALID;
  struct accplug_root base = { .base = global->address,
                               .high = (int64_t)global->bytes,
                               .flags = ACCPLUG_ROOT_COPY_IN };
  if (global->flags & ACCPLUG_GLOBAL_WRITTEN)
    base.flags |= ACCPLUG_ROOT_WRITTEN;
  if (global->bytes)
    base.flags |= known;
  if (!is_variable (global))
    memcpy (&base.base, global->address, sizeof base.base);
  if ((global->flags & ACCPLUG_GLOBAL_DESCRIPTOR) && base.base)
    {
      const struct descriptor *array = (struct descriptor *)global->address;
      descriptor_extent (array, &base.low, &base.high);
      base.flags |= known;
    }
  return base;
}

static void
add_routine (struct frame *frame, const struct accplug_routine *routine)
{
  struct globals *globals = frame->globals;
  bool is_present = false;
  for (const struct accplug_global *global = routine->globals;
       global < routine->globals + routine->global_count; global++)
    {
      if (is_variable (global))
        {
          is_present = present_find (frame->action.device,
                                     range_of (global->address, 1));
          globals->bindings[globals->binding_count++]
              = (struct binding){ routine->image, global, frame->base_count };
        }

      struct accplug_root *base = &globals->bases[frame->base_count];
      /* The host's pointer says nothing about a present variable's.  */
      *base = is_present && !is_variable (global) ? (struct accplug_root){ 0 }
                                                  : base_of (global);

      base->device = base->base;
      globals->infos[frame->base_count++] = global->info;
    }
}

/* Warn, once, of each function that ROUTINE calls and that the linker found no
   device code for.  */
static void
warn_of_missing_callees (const struct accplug_routine *routine)
{
  struct accplug_site *calls
      = (struct accplug_site *)(routine->callees + routine->callee_count);
  for (uint64_t index = 0; index < routine->callee_count; index++)
    {
      const char *name = routine->callees[index]
                             ? NULL
                             : __atomic_exchange_n (&calls[index].function,
                                                    NULL, __ATOMIC_RELAXED);
      if (name)
        inform (&calls[index],
                "warning: '%s' has no device code; the program stops if device "
                "code calls it",
                name);
    }
}

void
globals_add_bases (struct frame *frame)
{
  struct globals *globals = frame->globals
      = checked_calloc (1, sizeof *globals);
  globals->routines = routines_reached (frame->region);
  for (size_t index = 0; index < globals->routines.count; index++)
    {
      globals->global_count += globals->routines.items[index]->global_count;
      warn_of_missing_callees (globals->routines.items[index]);
    }

  if (!globals->global_count)
    return;

  size_t most = frame->base_count + globals->global_count;
  globals->launcher_bases = frame->bases;
  globals->launcher_count = frame->base_count;
  globals->bases = checked_malloc (most * sizeof *globals->bases);
  globals->infos = checked_malloc (most * sizeof *globals->infos);
  globals->bindings
      = checked_malloc (globals->global_count * sizeof *globals->bindings);
  for (size_t index = 0; index < frame->base_count; index++)
    {
      globals->bases[index] = frame->bases[index];
      globals->infos[index] = frame->infos[index];
    }
  frame->bases = globals->bases;
  frame->infos = globals->infos;
  for (size_t index = 0; index < globals->routines.count; index++)
    add_routine (frame, globals->routines.items[index]);
}

void
globals_return_bases (const struct frame *frame)
{
  const struct globals *globals = frame->globals;
  for (size_t index = 0; index < globals->launcher_count; index++)
    globals->launcher_bases[index] = globals->bases[index];
}

void
globals_bind (struct frame *frame)
{
  const struct globals *globals = frame->globals;
  for (const struct binding *binding = globals->bindings;
       binding < globals->bindings + globals->binding_count; binding++)
    frame->action.device->ops->bind_global (
        frame->action.queue, frame->region, binding->image, binding->global,
        globals->bases[binding->base].device);
}

void
globals_free (struct frame *frame)
{
  struct globals *globals = frame->globals;
  free (globals->routines.items);
  free (globals->bases);
  free (globals->infos);
  free (globals->bindings);
  free (globals);
}
