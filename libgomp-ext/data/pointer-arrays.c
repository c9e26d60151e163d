/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Notes on present tables.  Pointer arrays lead to other pointer arrays, so a
   change to any of them outdates all notes.  */

#include "data/pointer-arrays.h"
#include "support/checked.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

enum
{
  MOST_ANSWERS = 32
};

struct answer
{
  uint64_t age; /* The sum of both counts of changes.  */
  bool value;
  size_t count;
  uint64_t key[];
};

/* The pointers that some path finds in PART need no attention.  */
struct soundness
{
  uint64_t path[3];
  struct range part;
};

struct pointer_array_notes
{
  struct range watched;
  uint64_t age; /* The host's changes, when SOUND was last right.  */
  void *sound;  /* A tree of struct soundness.  */
  struct answer **answers;
  unsigned next_answer;
};

static _Atomic uint64_t host_changes, device_changes;

static struct pointer_array_notes *
notes_of (struct mapping *mapping)
{
  if (!mapping->pointer_array)
    mapping->pointer_array = checked_calloc (1, sizeof *mapping->pointer_array);
  return mapping->pointer_array;
}

void
pointer_array_watch (struct mapping *mapping, struct range part)
{
  struct range *watched = &notes_of (mapping)->watched;
  *watched = watched->bytes ? range_hull (*watched, part) : part;
}

void
pointer_array_note_store (struct mapping *mapping, struct range part)
{
  if (mapping->pointer_array
      && range_meets (mapping->pointer_array->watched, part))
    host_changes++;
}

void
pointer_array_forget (struct mapping *mapping)
{
  struct pointer_array_notes *notes = mapping->pointer_array;
  if (!notes)
    return;
  host_changes++;
  for (unsigned index = 0; notes->answers && index < MOST_ANSWERS; index++)
    free (notes->answers[index]);
  free (notes->answers);
  tdestroy (notes->sound, free);
  free (notes);
  mapping->pointer_array = NULL;
}

void
pointer_arrays_note_device_stores (void)
{
  device_changes++;
}

/* A region's own paths to plain pointees are alike if their places are.  What
   any other reaches depends on its region.  */
static struct soundness
soundness_of (const struct accplug_link *path, struct range part)
{
  return (struct soundness){
    { path->places->pointer_offsets[0], path->places->element_bytes,
      path->flags
              & (ACCPLUG_LINK_TO_TABLES | PATH_FROM_CALLS
                 | ACCPLUG_ROOT_OPTIONAL)
          ? (uintptr_t)path->rows
          : path->flags & ACCPLUG_LINK_USES_ALL },
    part
  };
}

static int
compare_soundness (const void *left, const void *right)
{
  const struct soundness *one = left;
  const struct soundness *other = right;
  int order = memcmp (one->path, other->path, sizeof one->path);
  return order ? order : range_compare (&one->part, &other->part);
}

bool
pointer_array_is_sound (const struct mapping *mapping, struct range part,
                        const struct accplug_link *path)
{
  const struct pointer_array_notes *notes = mapping->pointer_array;
  struct soundness wanted = soundness_of (path, part);
  struct soundness **found
      = notes && notes->age == host_changes
            ? tfind (&wanted, &notes->sound, compare_soundness)
            : NULL;
  return found && range_holds ((*found)->part, part);
}

void
pointer_array_mark_sound (struct mapping *mapping, struct range part,
                          const struct accplug_link *path)
{
  pointer_array_watch (mapping, part);
  struct pointer_array_notes *notes = mapping->pointer_array;
  uint64_t age = host_changes;
  if (notes->age != age)
    {
      tdestroy (notes->sound, free);
      notes->sound = NULL;
      notes->age = age;
    }
  struct soundness *fresh = checked_malloc (sizeof *fresh);
  *fresh = soundness_of (path, part);
  for (struct soundness **found;
       (found = tfind (fresh, &notes->sound, compare_soundness));)
    {
      struct soundness *old = *found;
      fresh->part = range_hull (fresh->part, old->part);
      tdelete (old, &notes->sound, compare_soundness);
      free (old);
    }
  memory_require (tsearch (fresh, &notes->sound, compare_soundness));
}

bool
pointer_array_recall (const struct mapping *mapping, const uint64_t *key,
                      size_t count, bool *answer)
{
  struct answer **answers
      = mapping->pointer_array ? mapping->pointer_array->answers : NULL;
  uint64_t age = host_changes + device_changes;
  for (unsigned index = 0; answers && index < MOST_ANSWERS && answers[index];
       index++)
    if (answers[index]->age == age && answers[index]->count == count
        && memcmp (answers[index]->key, key, count * sizeof *key) == 0)
      {
        *answer = answers[index]->value;
        return true;
      }
  return false;
}

void
pointer_array_remember (struct mapping *mapping, const uint64_t *key,
                        size_t count, bool answer)
{
  struct pointer_array_notes *notes = notes_of (mapping);
  if (!notes->answers)
    notes->answers = checked_calloc (MOST_ANSWERS, sizeof (struct answer *));
  struct answer **slot = &notes->answers[notes->next_answer++ % MOST_ANSWERS];
  *slot = checked_realloc (*slot, sizeof **slot + count * sizeof *key);
  **slot = (struct answer){ host_changes + device_changes, answer, count };
  memcpy ((*slot)->key, key, count * sizeof *key);
}
