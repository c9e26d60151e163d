/* Patch the pointers of present tables, a mapping at a time.  */

#include "compute/loans.h"
#include "support/checked.h"
#include "compute/implicit.h"
#include "data/known.h"
#include "compute/origins.h"
#include "data/transfer.h"

#include <stdlib.h>
#include <string.h>

struct loans
{
  size_t count, capacity;
  struct loan items[];
};

void
loans_add (struct frame *frame, struct loan loan)
{
  struct loans *all = frame->loans;
  size_t count = all ? all->count : 0;
  if (!all || count == all->capacity)
    {
      size_t capacity = 2 * count + 16;
      all = checked_realloc (all, sizeof *all + capacity * sizeof loan);
      *all = (struct loans){ count, capacity };
    }
  all->items[all->count++] = loan;
  frame->loans = all;
}

static int
compare_places (const void *left, const void *right)
{
  const char *one = ((const struct loan *)left)->place;
  const char *other = ((const struct loan *)right)->place;
  return (one > other) - (one < other);
}

/* Several links may follow one place.  */
static void
sort_and_merge (struct loans *all)
{
  qsort (all->items, all->count, sizeof *all->items, compare_places);
  struct loan *last = all->items;
  for (const struct loan *each = last + 1; each < all->items + all->count;
       each++)
    if (each->place != last->place)
      *++last = *each;
    else
      {
        last->target = last->target ? last->target : each->target;
      }
  all->count = last + 1 - all->items;
}

/* Put in each loan's place on the device what CHANGE makes of its value.  */
static void
patch (struct frame *frame,
       char *(*change) (struct frame *, struct loan *, char *))
{
  struct action *action = &frame->action;
  struct loan *end = frame->loans->items + frame->loans->count;
  for (struct loan *first = frame->loans->items, *next; first < end;
       first = next)
    {
      struct mapping *mapping = first->mapping;
      for (next = first; next < end && next->mapping == mapping;)
        next++;
      struct range part
          = range_between (first->place, next[-1].place + sizeof (char *));
      char *device = mapping_address (action, mapping, part.start);
      char *image = checked_malloc (part.bytes);
      transfer_read (action, mapping->name, image, device, part.bytes);
      for (struct loan *loan = first; loan < next; loan++)
        {
          char *word = image + (loan->place - part.start), *pointer;
          memcpy (&pointer, word, sizeof pointer);
          pointer = change (frame, loan, pointer);
          memcpy (word, &pointer, sizeof pointer);
        }
      transfer_upload (action, mapping->name, device, image, part.bytes);
      known_forget_values (action, mapping, part);
      free (image);
    }
}

static char *
lend (struct frame *frame, struct loan *loan, char *pointer)
{
  char *device = loan->target ? implicit_translate (frame, loan->target) : NULL;
  loan->original = pointer;
  return loan->lent = device ? device + (pointer - loan->target) : pointer;
}

static char *
take_back (struct frame *frame, struct loan *loan, char *pointer)
{
  if (pointer == loan->lent)
    return loan->original;
  loan->mapping->is_rearranged = true;
  return origin_of (frame, pointer);
}

void
loans_begin (struct frame *frame)
{
  /* The lock is recursive, so the frame's waits no longer give it up.  */
  device_lock (frame->action.device);
  queues_drain (frame->action.device);
  frame->cannot_compare = true;
  sort_and_merge (frame->loans);
  patch (frame, lend);
}

void
loans_end (struct frame *frame)
{
  patch (frame, take_back);
  queue_drain (frame->action.queue);
  device_unlock (frame->action.device);
  free (frame->loans);
}
