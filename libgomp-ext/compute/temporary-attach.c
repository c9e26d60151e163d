/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Patch the pointers of present tables, a mapping at a time.  */

#include "compute/temporary-attach.h"
#include "support/checked.h"
#include "compute/implicit.h"
#include "data/host-cache.h"
#include "compute/origins.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

struct temporary_attaches
{
  size_t count, capacity;
  struct temporary_attach items[];
};

void
temporary_attaches_add (struct frame *frame,
                        struct temporary_attach temporary_attach)
{
  struct temporary_attaches *all = frame->temporary_attaches;
  size_t count = all ? all->count : 0;
  if (!all || count == all->capacity)
    {
      size_t capacity = 2 * count + 16;
      all = checked_realloc (all,
                             sizeof *all + capacity * sizeof temporary_attach);
      *all = (struct temporary_attaches){ count, capacity };
    }
  all->items[all->count++] = temporary_attach;
  frame->temporary_attaches = all;
}

static int
compare_places (const void *left, const void *right)
{
  const char *one = ((const struct temporary_attach *)left)->place;
  const char *other = ((const struct temporary_attach *)right)->place;
  return (one > other) - (one < other);
}

/* Several paths may follow one place.  */
static void
sort_and_merge (struct temporary_attaches *all)
{
  qsort (all->items, all->count, sizeof *all->items, compare_places);
  struct temporary_attach *last = all->items;
  for (const struct temporary_attach *each = last + 1;
       each < all->items + all->count; each++)
    if (each->place != last->place)
      *++last = *each;
    else if (each->target && (!last->target || last->is_bare))
      *last = *each;
  all->count = last + 1 - all->items;
}

/* Put in each temporary attach's place on the device what CHANGE makes of its
 * value.  */
static void
patch (struct frame *frame,
       char *(*change) (struct frame *, struct temporary_attach *, char *))
{
  struct action *action = &frame->action;
  struct temporary_attach *end
      = frame->temporary_attaches->items + frame->temporary_attaches->count;
  for (struct temporary_attach *first = frame->temporary_attaches->items, *next;
       first < end; first = next)
    {
      struct mapping *mapping = first->mapping;
      for (next = first; next < end && next->mapping == mapping;)
        next++;
      struct range part
          = range_between (first->place, next[-1].place + sizeof (char *));
      char *device = mapping_address (action, mapping, part.start);
      char *image = checked_malloc (part.bytes);
      transfer_read (action, mapping->name, image, device, part.bytes);
      for (struct temporary_attach *temporary_attach = first;
           temporary_attach < next; temporary_attach++)
        {
          char *word = image + (temporary_attach->place - part.start), *pointer;
          memcpy (&pointer, word, sizeof pointer);
          pointer = change (frame, temporary_attach, pointer);
          memcpy (word, &pointer, sizeof pointer);
        }
      transfer_upload (action, mapping->name, device, image, part.bytes);
      host_cache_forget_values (action, mapping, part);
      free (image);
    }
}

static char *
lend (struct frame *frame, struct temporary_attach *temporary_attach,
      char *pointer)
{
  char *device = temporary_attach->target ? implicit_translate (
                     frame, temporary_attach->target, temporary_attach->is_bare)
                                          : NULL;
  temporary_attach->original = pointer;
  return temporary_attach->lent
         = device ? device + (pointer - temporary_attach->target) : pointer;
}

static char *
take_back (struct frame *frame, struct temporary_attach *temporary_attach,
           char *pointer)
{
  if (pointer == temporary_attach->lent)
    return temporary_attach->original;
  temporary_attach->mapping->is_rearranged = true;
  return origin_of (frame, pointer);
}

void
temporary_attaches_begin (struct frame *frame)
{
  /* The lock is recursive, so the frame's waits no longer give it up.  */
  device_lock (frame->action.device);
  queues_drain (frame->action.device);
  frame->cannot_compare = true;
  sort_and_merge (frame->temporary_attaches);
  patch (frame, lend);
}

void
temporary_attaches_end (struct frame *frame)
{
  patch (frame, take_back);
  queue_drain (frame->action.queue);
  device_unlock (frame->action.device);
  free (frame->temporary_attaches);
}
