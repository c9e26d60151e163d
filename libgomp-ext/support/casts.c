/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Work out a dynamic_cast from the table of an object that the host may not
   have.

   libstdc++ needs the object itself, for the tables of its other parts.  The
   Itanium C++ ABI keeps those in one group with the first, so they can be found
   without it.  */

#include "support/casts.h"
#include "support/checked.h"
#include "support/host-memory.h"
#include "support/message.h"

#include <pthread.h>
#include <stddef.h>
#include <string.h>

/* The ABI's type_info of a class.  Its own class says which form it has.  */
struct class_info
{
  const struct class_info *const *table;
  const char *name;
  union
  {
    const struct class_info *only_base;
    struct
    {
      uint32_t flags, base_count;
    };
  };
  struct base_info
  {
    const struct class_info *type;
    int64_t offset_and_flags;
  } bases[];
};

enum
{
  BASE_IS_VIRTUAL = 1,
  BASE_IS_PUBLIC = 2,
  BASE_OFFSET_SHIFT = 8
};

/* The words just before the place that an object points to.  */
enum
{
  TABLE_TO_TOP = -2,
  TABLE_TYPE = -1
};

/* Parts of the object that have the wanted class.  */
struct matches
{
  int64_t offset;
  bool exists, is_ambiguous, is_public;
};

struct search
{
  const struct accplug_cast *cast;
  const int64_t *first_table;
  int64_t start; /* The offset of the part that is cast.  */
  bool start_is_public;
  struct matches anywhere, around_start;
};

/* A way from the whole object to its part at OFFSET.  */
struct way
{
  int64_t offset;
  bool is_public;
  struct matches last; /* Whether the way from there is public, too.  */
};

/* A shared library may have its own copy of a type_info, unless the name is
   marked as that of one file's class.  */
static bool
is_same_class (const struct class_info *left, const struct class_info *right)
{
  return left->name == right->name
         || (*left->name != '*' && strcmp (left->name, right->name) == 0);
}

static void
add_match (struct matches *all, struct matches one)
{
  all->is_ambiguous |= all->exists && all->offset != one.offset;
  all->is_public |= one.is_public;
  all->exists = true;
  all->offset = one.offset;
}

static bool
is_usable (struct matches all)
{
  return all.is_public && !all.is_ambiguous;
}

/* From TABLE on in DIRECTION, the table of the part at OFFSET.  No other word
   of the group is the address of the type_info.  */
static const int64_t *
table_of_part (const int64_t *table, int direction, int64_t offset)
{
  int64_t type = table[TABLE_TYPE];
  while (table[TABLE_TYPE] != type || table[TABLE_TO_TOP] != -offset)
    table += direction;
  return table;
}

static struct way
way_to_base (const struct search *search, struct way way,
             const struct base_info *base)
{
  int64_t offset = base->offset_and_flags >> BASE_OFFSET_SHIFT;
  if (base->offset_and_flags & BASE_IS_VIRTUAL)
    offset = table_of_part (search->first_table, 1,
                            way.offset)[offset / (int64_t)sizeof offset];
  way.offset += offset;
  if (!(base->offset_and_flags & BASE_IS_PUBLIC))
    way.is_public = way.last.is_public = false;
  return way;
}

static void
visit (struct search *search, const struct class_info *type, struct way way)
{
  if (is_same_class (type, search->cast->to))
    {
      way.last = (struct matches){ way.offset, true, false, way.is_public };
      add_match (&search->anywhere, way.last);
      way.last.is_public = true;
    }
  if (way.offset == search->start && is_same_class (type, search->cast->from))
    {
      search->start_is_public |= way.is_public;
      if (way.last.exists)
        add_match (&search->around_start, way.last);
    }

  const char *form = type->table[TABLE_TYPE]->name;
  if (strcmp (form, "N10__cxxabiv120__si_class_type_infoE") == 0)
    visit (search, type->only_base, way);
  else if (strcmp (form, "N10__cxxabiv121__vmi_class_type_infoE") == 0)
    for (uint32_t index = 0; index < type->base_count; index++)
      visit (search, type->bases[index].type,
             way_to_base (search, way, &type->bases[index]));
}

static uint64_t
outcome (const struct accplug_cast *cast, const int64_t *table)
{
  /* Its class was compiled with -fno-rtti.  */
  if (!table[TABLE_TYPE])
    return ACCPLUG_CAST_FAILS;
  struct search search = { .cast = cast,
                           .first_table = table_of_part (table, -1, 0),
                           .start = -table[TABLE_TO_TOP] };
  visit (&search, (const struct class_info *)table[TABLE_TYPE],
         (struct way){ .is_public = true });
  search.anywhere.is_public &= search.start_is_public;
  struct matches found
      = is_usable (search.around_start) ? search.around_start : search.anywhere;
  return is_usable (found) ? (uint64_t)(found.offset - search.start) * 2 + 1
                           : ACCPLUG_CAST_FAILS;
}

/* A question has the cast's number above any address.  The number moves the low
   bits too, since a GPU keeps its answers by those.  */
enum
{
  NUMBER_SHIFT = 48,
  MOST_CASTS = 1 << 15
};
#define NUMBER_STEP ((UINT64_C (1) << NUMBER_SHIFT) + 37 * sizeof (void *))

static const struct accplug_cast *casts[MOST_CASTS];

static uint64_t
number_of (struct accplug_cast *cast)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static uint64_t count;
  if (!__atomic_load_n (&cast->number, __ATOMIC_ACQUIRE))
    {
      pthread_mutex_lock (&lock);
      if (!cast->number && count + 1 < MOST_CASTS)
        {
          casts[++count] = cast;
          __atomic_store_n (&cast->number, count, __ATOMIC_RELEASE);
        }
      pthread_mutex_unlock (&lock);
    }
  if (!cast->number)
    fatal (NULL, "device code has over %d different casts", MOST_CASTS - 1);
  return cast->number;
}

static const int64_t *
table_in (uint64_t question)
{
  return (const int64_t *)(question - (question >> NUMBER_SHIFT) * NUMBER_STEP);
}

/* One address for all copies of TYPE, as is_same_class has them.  */
static uint64_t
identity_of (const struct class_info *type)
{
  return (uintptr_t)(*type->name == '*' ? type->name
                                        : lasting_text (type->name));
}

bool
cast_is_asked (uint64_t question)
{
  return question >> NUMBER_SHIFT;
}

bool
cast_is_readable (uint64_t question)
{
  /* The first word of an object that nothing constructed may be anything.  */
  struct accplug_cast copy;
  if (question >= ACCPLUG_TYPE_IDENTITY)
    return host_read (&copy,
                      range_of ((char *)(question - ACCPLUG_TYPE_IDENTITY),
                                offsetof (struct class_info, only_base)));
  if (question & ACCPLUG_CAST_SITE)
    return host_read (
        &copy, range_of ((char *)(question - ACCPLUG_CAST_SITE), sizeof copy));
  return casts[question >> NUMBER_SHIFT]
         && host_read (&copy, range_of (table_in (question) + TABLE_TO_TOP,
                                        2 * sizeof (int64_t)));
}

uint64_t
accplug_cast_answer (uint64_t question)
{
  if (question >= ACCPLUG_TYPE_IDENTITY)
    return identity_of (
        (const struct class_info *)(question - ACCPLUG_TYPE_IDENTITY));
  if (question & ACCPLUG_CAST_SITE)
    return number_of ((struct accplug_cast *)(question - ACCPLUG_CAST_SITE))
           * NUMBER_STEP;
  return outcome (casts[question >> NUMBER_SHIFT], table_in (question));
}
