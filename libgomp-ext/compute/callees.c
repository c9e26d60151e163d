/* Join the steps of a region and of all the routines that it reaches, once, and
   keep what follows from them for each launch.  */

#include "compute/callees.h"
#include "common/abi-image.h"
#include "support/checked.h"
#include "common/descriptor.h"
#include "compute/globals.h"
#include "compute/links.h"
#include "compute/reach.h"

#include <stdlib.h>

/* The period of a place that does not repeat.  */
#define ONCE (INT64_C (1) << 40)

/* A link, and what it points to.  Its TABLE counts only these links, if
   IS_CHAINED.  */
struct added_link
{
  struct accplug_link link;
  bool is_chained;
  struct accplug_root_info places;
  uint64_t offsets[2];
};

/* Flags that the calls add to one of the region's tables.  */
struct mark
{
  int64_t table;
  uint64_t flags;
};

/* The bytes [LOW, HIGH) of a global, or from the pointer that it holds; or the
   array of its descriptor.  */
struct read
{
  enum
  {
    READ_VARIABLE,
    READ_TARGET,
    READ_ARRAY
  } kind;
  char *address;
  int64_t low, high;
};

struct summary
{
  struct added_link *links;
  struct accplug_root_info *rows; /* By object.  */
  struct mark *marks;
  struct read *reads;

  size_t link_count, mark_count, read_count;
  bool lacks_routine;
  bool is_contained; /* If nothing writes what READS names.  */
};

/* What a summary is made from.  */
struct source
{
  const struct frame *frame;
  struct routine_list routines;
  struct reach reach;
};

static struct reach
find_reach (const struct accplug_calls *calls, struct routine_list routines)
{
  size_t count = calls->step_count;
  for (size_t index = 0; index < routines.count; index++)
    if (routines.items[index]->version >= ACCPLUG_FORMAT_WITH_STEPS)
      count += routines.items[index]->step_count;
  const struct accplug_step **steps = checked_calloc (count, sizeof (void *));
  for (count = 0; count < calls->step_count; count++)
    steps[count] = &calls->steps[count];
  for (size_t index = 0; index < routines.count; index++)
    {
      const struct accplug_routine *routine = routines.items[index];
      if (routine->version >= ACCPLUG_FORMAT_WITH_STEPS)
        for (uint64_t step = 0; step < routine->step_count; step++)
          steps[count++] = &routine->steps[step];
    }
  struct reach reach = reach_find (steps, count);
  free ((void *)steps);
  return reach;
}

static bool
is_wanted (const struct object *rows)
{
  return rows->is_used || rows->is_compared;
}

static bool
holds_wanted_pointers (const struct reach *reach, size_t object)
{
  for (size_t index = 0; index < reach->path_count; index++)
    if (reach->paths[index].place.object == object
        && is_wanted (&reach->objects[reach->paths[index].rows]))
      return true;
  return false;
}

/* The flags that OBJECT has as a table.  */
static uint64_t
flags_of (const struct reach *reach, size_t object)
{
  return (reach->objects[object].is_written ? ACCPLUG_ROOT_WRITTEN : 0)
         | (reach->objects[object].gets_pointers ? ACCPLUG_LINK_GETS_POINTERS
                                                 : 0)
         | (holds_wanted_pointers (reach, object) ? ACCPLUG_LINK_TO_TABLES : 0);
}

static void
add_link (struct summary *summary, const struct reach *reach,
          const struct path *path, int64_t table)
{
  const struct object *rows = &reach->objects[path->rows];
  int64_t period = path->place.period ? path->place.period : ONCE;
  uint64_t offset = (path->place.offset % period + period) % period;
  uint64_t flags = ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_MAY_BE_UNUSED
                   | ACCPLUG_LINK_LOOSE | LINK_FROM_CALLS
                   | flags_of (reach, path->rows);
  if (!rows->is_used)
    flags |= ACCPLUG_ROOT_OPTIONAL;
  else if (path->flags || !rows->is_unbounded)
    flags |= path->flags | ACCPLUG_ROOT_BOUNDED;

  struct added_link *added = &summary->links[summary->link_count++];
  summary->rows[path->rows]
      = (struct accplug_root_info){ .name = rows->origin->name,
                                    .element_bytes = 1 };
  *added = (struct added_link){
    { table, rows->low, rows->high, flags, &summary->rows[path->rows],
      &added->places },
    reach->objects[path->place.object].kind == OBJECT_ROWS,
    { rows->origin->name, period, 0, flags & ACCPLUG_LINK_VECTOR ? 2 : 1,
      added->offsets },
    { offset, offset + sizeof (void *) }
  };
}

/* Set *TABLE to OBJECT's number, if the device has it by the links so far.  */
static bool
find_table (const struct source *source, const struct summary *summary,
            size_t object, int64_t *table)
{
  const struct reach *reach = &source->reach;
  const struct accplug_step *origin = reach->objects[object].origin;
  switch (reach->objects[object].kind)
    {
    case OBJECT_TABLE:
      *table = origin->offset;
      return true;
    case OBJECT_GLOBAL:
      *table = globals_root_at (source->frame, source->routines,
                                (const void *)origin->from);
      return *table >= 0;
    default:
      for (size_t index = 0; index < summary->link_count; index++)
        if (summary->links[index].link.rows == &summary->rows[object])
          {
            *table = -1 - (int64_t)index;
            return true;
          }
      return false;
    }
}

static void
add_links (const struct source *source, struct summary *summary)
{
  const struct reach *reach = &source->reach;
  bool *is_added = checked_calloc (reach->path_count + 1, sizeof *is_added);
  for (size_t before = SIZE_MAX; before != summary->link_count;)
    {
      before = summary->link_count;
      for (size_t index = 0; index < reach->path_count; index++)
        {
          const struct path *path = &reach->paths[index];
          int64_t table;
          if (!is_added[index] && is_wanted (&reach->objects[path->rows])
              && find_table (source, summary, path->place.object, &table))
            {
              add_link (summary, reach, path, table);
              is_added[index] = true;
            }
        }
    }
  free (is_added);
}

/* Note what the calls do to an object, or that they are not contained.  */
static void
note_object (const struct source *source, struct summary *summary, size_t index)
{
  const struct object *object = &source->reach.objects[index];
  const struct accplug_step *origin = object->origin;
  struct mark mark = { 0, flags_of (&source->reach, index) };
  if ((object->kind == OBJECT_TABLE || object->kind == OBJECT_GLOBAL)
      && mark.flags && find_table (source, summary, index, &mark.table))
    ARRAY_PUSH (summary->marks, summary->mark_count, mark);
  if (!object->is_used)
    return;
  if (object->kind == OBJECT_UNKNOWN
      || (object->is_written && !(origin->flags & ACCPLUG_ROOT_WRITTEN))
      || (object->kind == OBJECT_GLOBAL && origin->bytes <= 0))
    summary->is_contained = false;
  else if (object->kind == OBJECT_GLOBAL)
    ARRAY_PUSH (summary->reads, summary->read_count,
                ((struct read){ READ_VARIABLE, (char *)origin->from, 0,
                                origin->bytes }));
}

/* Of the pointers that may be followed, only a global's are cheap to test.  */
static void
note_path (struct summary *summary, const struct reach *reach,
           const struct path *path)
{
  const struct object *table = &reach->objects[path->place.object];
  const struct object *rows = &reach->objects[path->rows];
  bool is_array = path->flags & ACCPLUG_LINK_DESCRIPTOR;
  if (!rows->is_used)
    return;
  if (table->kind != OBJECT_GLOBAL || path->place.period
      || (!is_array && rows->is_unbounded))
    {
      summary->is_contained = false;
      return;
    }
  struct read read = { is_array ? READ_ARRAY : READ_TARGET,
                       (char *)table->origin->from + path->place.offset,
                       rows->low, rows->high };
  ARRAY_PUSH (summary->reads, summary->read_count, read);
}

static struct summary *
summarise (const struct frame *frame)
{
  struct routine_list routines = routines_reached (frame->region);
  struct reach reach = find_reach (frame->calls, routines);
  struct source source = { frame, routines, reach };
  struct summary *summary = checked_malloc (sizeof *summary);
  *summary = (struct summary){
    .links = checked_calloc (reach.path_count + 1, sizeof *summary->links),
    .rows = checked_calloc (reach.object_count, sizeof *summary->rows),

    .lacks_routine = reach.lacks_routine,
    .is_contained = !reach.has_effects && !reach.lacks_routine
  };
  add_links (&source, summary);
  for (size_t index = 0; index < reach.object_count; index++)
    note_object (&source, summary, index);
  for (size_t index = 0; index < reach.path_count; index++)
    note_path (summary, &reach, &reach.paths[index]);
  free (reach.objects);
  free (reach.paths);
  free ((void *)routines.items);
  return summary;
}

static const struct summary *
summary_of (const struct frame *frame)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  void **cache = &frame->calls->cache;
  if (!__atomic_load_n (cache, __ATOMIC_ACQUIRE))
    {
      pthread_mutex_lock (&lock);
      if (!*cache)
        __atomic_store_n (cache, summarise (frame), __ATOMIC_RELEASE);
      pthread_mutex_unlock (&lock);
    }
  return *cache;
}

void
accplug_follow_calls (struct accplug_frame *space, struct accplug_calls *calls)
{
  frame_of (space)->calls = calls;
}

void
callees_add_links (struct frame *frame)
{
  const struct summary *summary = summary_of (frame);
  size_t own = frame->link_count, count = own + summary->link_count;
  struct accplug_link *links = frame->joined_links
      = checked_malloc ((count + 1) * sizeof *links);
  for (size_t index = 0; index < count; index++)
    if (index < own)
      links[index] = frame->links[index];
    else
      {
        links[index] = summary->links[index - own].link;
        if (summary->links[index - own].is_chained)
          links[index].table -= (int64_t)own;
      }
  for (size_t index = 0; !summary->lacks_routine && index < frame->root_count;
       index++)
    if (frame->roots[index].flags & ACCPLUG_ROOT_FOR_CALLEES)
      frame->roots[index] = (struct accplug_root){ 0 };
  for (const struct mark *mark = summary->marks;
       mark < summary->marks + summary->mark_count; mark++)
    if (mark->table >= 0)
      {
        struct accplug_root *root = &frame->roots[mark->table];
        if (root->flags & ACCPLUG_ROOT_HOST_VALUE)
          continue;
        root->flags |= mark->flags & ~(uint64_t)ACCPLUG_LINK_TO_TABLES;
        frame->stores_pointers
            |= (mark->flags & ACCPLUG_LINK_GETS_POINTERS) != 0;
      }
    else
      for (size_t index = 0; index < own; index++)
        if (links[index].rows == links[-1 - mark->table].rows)
          links[index].flags |= mark->flags;
  accplug_link_roots ((struct accplug_frame *)frame, count, links);
}

/* Whether the region may write some of the host's bytes MEMORY.  */
static bool
may_write (const struct frame *frame, struct range memory)
{
  for (uint64_t index = 0; index < frame->link_count; index++)
    if (frame->links[index].flags & ACCPLUG_ROOT_WRITTEN)
      return true;
  for (const struct accplug_root *root = frame->roots;
       root < frame->roots + globals_first_root (frame); root++)
    {
      struct range range = root_range (root);
      if (!root->base || !(root->flags & ACCPLUG_ROOT_WRITTEN))
        continue;
      if (!range.bytes ? !(root->flags & ACCPLUG_ROOT_BOUNDED)
                       : range_meets (range, memory)
                             || (root->device == root->base
                                 && !frame_shares_memory (frame)))
        return true;
    }
  return false;
}

static struct range
memory_of (struct read read)
{
  char *start
      = read.kind == READ_VARIABLE ? read.address : *(char **)read.address;
  if (!start)
    return (struct range){ 0 };
  if (read.kind == READ_ARRAY)
    descriptor_extent ((struct descriptor *)read.address, &read.low,
                       &read.high);
  return range_between (start + read.low, start + read.high);
}

uint64_t
accplug_calls_are_contained (struct accplug_frame *space)
{
  const struct frame *frame = frame_of (space);
  const struct summary *summary = summary_of (frame);
  for (size_t index = 0; summary->is_contained && index < summary->read_count;
       index++)
    if (may_write (frame, memory_of (summary->reads[index])))
      return false;
  return summary->is_contained;
}
