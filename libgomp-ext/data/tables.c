/* Notes on present tables.  Tables lead to other tables, so a change to any of
   them outdates all notes.  */

#include "data/tables.h"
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

/* The pointers that some link finds in PART need no attention.  */
struct soundness
{
  uint64_t link[3];
  struct range part;
};

struct table_notes
{
  struct range watched;
  uint64_t age; /* The host's changes, when SOUND was last right.  */
  void *sound;  /* A tree of struct soundness.  */
  struct answer **answers;
  unsigned next_answer;
};

static _Atomic uint64_t host_changes, device_changes;

static struct table_notes *
notes_of (struct mapping *mapping)
{
  if (!mapping->table)
    mapping->table = checked_calloc (1, sizeof *mapping->table);
  return mapping->table;
}

void
table_watch (struct mapping *mapping, struct range part)
{
  struct range *watched = &notes_of (mapping)->watched;
  *watched = watched->bytes ? range_hull (*watched, part) : part;
}

void
table_note_store (struct mapping *mapping, struct range part)
{
  if (mapping->table && range_meets (mapping->table->watched, part))
    host_changes++;
}

void
table_forget (struct mapping *mapping)
{
  struct table_notes *notes = mapping->table;
  if (!notes)
    return;
  host_changes++;
  for (unsigned index = 0; notes->answers && index < MOST_ANSWERS; index++)
    free (notes->answers[index]);
  free (notes->answers);
  tdestroy (notes->sound, free);
  free (notes);
  mapping->table = NULL;
}

void
tables_note_device_stores (void)
{
  device_changes++;
}

/* A region's own links to plain rows are alike if their places are.  What any
   other reaches depends on its region.  */
static struct soundness
soundness_of (const struct accplug_link *link, struct range part)
{
  return (struct soundness){
    { link->places->pointer_offsets[0], link->places->element_bytes,
      link->flags & (ACCPLUG_LINK_TO_TABLES | LINK_FROM_CALLS)
          ? (uintptr_t)link->places
          : link->flags & ACCPLUG_LINK_USES_ALL },
    part
  };
}

static int
compare_soundness (const void *left, const void *right)
{
  const struct soundness *one = left;
  const struct soundness *other = right;
  int order = memcmp (one->link, other->link, sizeof one->link);
  return order ? order : range_compare (&one->part, &other->part);
}

bool
table_is_sound (const struct mapping *mapping, struct range part,
                const struct accplug_link *link)
{
  const struct table_notes *notes = mapping->table;
  struct soundness wanted = soundness_of (link, part);
  struct soundness **found
      = notes && notes->age == host_changes
            ? tfind (&wanted, &notes->sound, compare_soundness)
            : NULL;
  return found && range_holds ((*found)->part, part);
}

void
table_mark_sound (struct mapping *mapping, struct range part,
                  const struct accplug_link *link)
{
  table_watch (mapping, part);
  struct table_notes *notes = mapping->table;
  uint64_t age = host_changes;
  if (notes->age != age)
    {
      tdestroy (notes->sound, free);
      notes->sound = NULL;
      notes->age = age;
    }
  struct soundness *fresh = checked_malloc (sizeof *fresh);
  *fresh = soundness_of (link, part);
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
table_recall (const struct mapping *mapping, const uint64_t *key, size_t count,
              bool *answer)
{
  struct answer **answers = mapping->table ? mapping->table->answers : NULL;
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
table_remember (struct mapping *mapping, const uint64_t *key, size_t count,
                bool answer)
{
  struct table_notes *notes = notes_of (mapping);
  if (!notes->answers)
    notes->answers = checked_calloc (MOST_ANSWERS, sizeof (struct answer *));
  struct answer **slot = &notes->answers[notes->next_answer++ % MOST_ANSWERS];
  *slot = checked_realloc (*slot, sizeof **slot + count * sizeof *key);
  **slot = (struct answer){ host_changes + device_changes, answer, count };
  memcpy ((*slot)->key, key, count * sizeof *key);
}
