/* Map the globals that a region's routines name, in whichever files they are.

   In: the region's struct accplug_routine.  Out: a root for each global, and
   where that is absent, for what the code reaches through it.  */

#include "compute/globals.h"
#include "common/abi-image.h"
#include "support/checked.h"
#include "common/descriptor.h"
#include "support/message.h"

#include <stdlib.h>
#include <string.h>

struct binding
{
  const struct accplug_image *image;
  const struct accplug_global *global;
  size_t root;
};

struct globals
{
  struct accplug_root *launcher_roots, *roots;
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
  ARRAY_PUSH (found->items, found->count, routine);
  for (uint64_t index = 0; index < routine->callee_count; index++)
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
globals_first_root (const struct frame *frame)
{
  return frame->globals && frame->globals->roots
             ? frame->globals->launcher_count
             : frame->root_count;
}

int64_t
globals_root_at (const struct frame *frame, struct routine_list routines,
                 const void *address)
{
  size_t root = globals_first_root (frame);
  for (size_t index = 0; index < routines.count; index++)
    for (uint64_t each = 0; each < routines.items[index]->global_count;
         each++, root++)
      {
        const struct accplug_global *global
            = &routines.items[index]->globals[each];
        if (is_variable (global) && global->address == address)
          return (int64_t)root;
      }
  return -1;
}

static struct accplug_root
root_of (const struct accplug_global *global)
{
  const uint64_t known = ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_VALID;
  struct accplug_root root = { .base = global->address,
                               .high = (int64_t)global->bytes,
                               .flags = ACCPLUG_ROOT_COPY_IN };
  if (global->flags & ACCPLUG_GLOBAL_WRITTEN)
    root.flags |= ACCPLUG_ROOT_WRITTEN;
  if (global->bytes)
    root.flags |= known;
  if (!is_variable (global))
    memcpy (&root.base, global->address, sizeof root.base);
  if ((global->flags & ACCPLUG_GLOBAL_DESCRIPTOR) && root.base)
    {
      const struct descriptor *array = (struct descriptor *)global->address;
      descriptor_extent (array, &root.low, &root.high);
      root.flags |= known;
    }
  return root;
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
              = (struct binding){ routine->image, global, frame->root_count };
        }

      struct accplug_root *root = &globals->roots[frame->root_count];
      /* The host's pointer says nothing about a present variable's.  */
      *root = is_present && !is_variable (global) ? (struct accplug_root){ 0 }
                                                  : root_of (global);

      root->device = root->base;
      globals->infos[frame->root_count++] = global->info;
    }
}

void
globals_add_roots (struct frame *frame)
{
  struct globals *globals = frame->globals
      = checked_calloc (1, sizeof *globals);
  globals->routines = routines_reached (frame->region);
  for (size_t index = 0; index < globals->routines.count; index++)
    globals->global_count += globals->routines.items[index]->global_count;

  if (!globals->global_count)
    return;

  size_t most = frame->root_count + globals->global_count;
  globals->launcher_roots = frame->roots;
  globals->launcher_count = frame->root_count;
  globals->roots = checked_malloc (most * sizeof *globals->roots);
  globals->infos = checked_malloc (most * sizeof *globals->infos);
  globals->bindings
      = checked_malloc (globals->global_count * sizeof *globals->bindings);
  for (size_t index = 0; index < frame->root_count; index++)
    {
      globals->roots[index] = frame->roots[index];
      globals->infos[index] = frame->infos[index];
    }
  frame->roots = globals->roots;
  frame->infos = globals->infos;
  for (size_t index = 0; index < globals->routines.count; index++)
    add_routine (frame, globals->routines.items[index]);
}

void
globals_return_roots (const struct frame *frame)
{
  const struct globals *globals = frame->globals;
  for (size_t index = 0; index < globals->launcher_count; index++)
    globals->launcher_roots[index] = globals->roots[index];
}

void
globals_bind (struct frame *frame)
{
  const struct globals *globals = frame->globals;
  for (const struct binding *binding = globals->bindings;
       binding < globals->bindings + globals->binding_count; binding++)
    frame->action.device->ops->bind_global (
        frame->action.queue, frame->region, binding->image, binding->global,
        globals->roots[binding->root].device);
}

void
globals_free (struct frame *frame)
{
  struct globals *globals = frame->globals;
  free (globals->routines.items);
  free (globals->roots);
  free (globals->infos);
  free (globals->bindings);
  free (globals);
}
