/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Record what the program declares.  No device is touched here, since most of
   these calls come from constructors and destructors.  */

#include "data/declare-list.h"
#include "support/checked.h"
#include "support/message.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

_Atomic uint64_t declared_latest, declared_ended;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct declared *newest;

/* The records at one address.  A directive in a header makes one for each file
   that includes it, and the devices need to see only one of those.  */
struct place
{
  const char *address;
  struct declared *records;
};

static void *places;

static int
compare_places (const void *one, const void *other)
{
  const char *first = ((const struct place *)one)->address;
  const char *second = ((const struct place *)other)->address;
  return (first > second) - (first < second);
}

static struct place *
place_find (const void *address)
{
  struct place key = { address, NULL };
  struct place **found = tfind (&key, &places, compare_places);
  return found ? *found : NULL;
}

static struct place *
place_get (const void *address)
{
  struct place *place = place_find (address);
  if (place)
    return place;
  place = checked_calloc (1, sizeof *place);
  place->address = address;
  if (!tsearch (place, &places, compare_places))
    fatal (NULL, "the host has no memory left for declared data");
  return place;
}

static bool
stands_for (const struct declared *listed, const struct declared *record)
{
  /* An initial value is the defining file's to give.  */
  return listed->serial && listed->host.bytes == record->host.bytes
         && !(record->flags & (ACCPLUG_DECLARE_LOCAL | ~listed->flags))
         && (listed->is_watched || !record->is_watched);
}

/* Show RECORD to the devices, unless another at PLACE stands for it.  */
static void
list_unless_covered (const struct place *place, struct declared *record)
{
  for (struct declared *other = place->records; other;
       other = other->next_alike)
    if (stands_for (other, record))
      return;
  record->serial = declared_latest + 1;
  record->older = newest;
  if (newest)
    newest->newer = record;
  newest = record;
  declared_latest = record->serial;
}

static void
unlist (struct declared *record)
{
  if (record->older)
    record->older->newer = record->newer;
  *(record->newer ? &record->newer->older : &newest) = record->older;
}

void
accplug_declare (const struct accplug_declaration *declaration, void *address,
                 uint64_t bytes, const int64_t *length)
{
  check_format_version (&declaration->site, declaration->version);
  if (!address || !bytes)
    return;

  struct declared *record = checked_calloc (1, sizeof *record);
  record->host = range_of (address, bytes);
  record->declaration = declaration;
  record->length = length;
  record->flags = declaration->flags;
  record->thread = pthread_self ();
  record->is_watched = declaration->members != NULL;
  record->owners = 1;
  if (record->flags & ACCPLUG_DECLARE_INITIALISED)
    record->initial = memcpy (checked_malloc (bytes), address, bytes);

  pthread_mutex_lock (&lock);
  struct place *place = place_get (address);
  list_unless_covered (place, record);
  record->next_alike = place->records;
  place->records = record;
  pthread_mutex_unlock (&lock);
}

static bool
is_meant (const struct declared *record,
          const struct accplug_declaration *declaration)
{
  return (!declaration || record->declaration == declaration)
         && (!(record->flags & ACCPLUG_DECLARE_LOCAL)
             || pthread_equal (record->thread, pthread_self ()));
}

/* End the record at PLACE that DECLARATION made.  */
static void
end_record (struct place *place, const struct accplug_declaration *declaration)
{
  struct declared **link = &place->records;
  while (*link && !is_meant (*link, declaration))
    link = &(*link)->next_alike;
  struct declared *record = *link;
  if (!record)
    return;

  *link = record->next_alike;
  if (record->serial)
    {
      unlist (record);
      for (struct declared *other = place->records; other;
           other = other->next_alike)
        if (!other->serial)
          list_unless_covered (place, other);
    }
  record->has_ended = true;
  declared_ended++;
  declared_drop (record);
}

void
accplug_undeclare (const struct accplug_declaration *declaration, void *address)
{
  pthread_mutex_lock (&lock);
  struct place *place = place_find (address);
  if (place)
    end_record (place, declaration);
  if (place && !place->records)
    {
      tdelete (place, &places, compare_places);
      free (place);
    }
  pthread_mutex_unlock (&lock);
}

/* The first to make a copy gives it its value, so the largest goes first, and
   then the one that knows the most about that value.  */
static int
compare_priority (const void *one, const void *other)
{
  const struct declared *first = *(struct declared *const *)one;
  const struct declared *second = *(struct declared *const *)other;
  if (first->host.bytes != second->host.bytes)
    return first->host.bytes > second->host.bytes ? -1 : 1;
  if (!first->initial != !second->initial)
    return first->initial ? -1 : 1;
  return (int)(second->flags & ACCPLUG_DECLARE_COPY_IN)
         - (int)(first->flags & ACCPLUG_DECLARE_COPY_IN);
}

struct declared **
declared_since (uint64_t *seen, size_t *count)
{
  pthread_mutex_lock (&lock);
  *count = 0;
  for (struct declared *record = newest; record && record->serial > *seen;
       record = record->older)
    ++*count;

  struct declared **records
      = checked_calloc (*count + 1, sizeof (struct declared *));
  struct declared *record = newest;
  for (size_t index = 0; index < *count; index++, record = record->older)
    {
      record->owners++;
      records[index] = record;
    }
  *seen = declared_latest;
  pthread_mutex_unlock (&lock);

  qsort (records, *count, sizeof (struct declared *), compare_priority);
  return records;
}

void
declared_drop (struct declared *record)
{
  if (--record->owners == 0)
    {
      free (record->initial);
      free (record);
    }
}
