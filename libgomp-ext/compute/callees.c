/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Join the constraints of a region and of all the routines that it reaches,
   once, and keep what follows from them for each launch.  */

#include "compute/callees.h"
#include "common/abi-image.h"
#include "support/checked.h"
#include "support/class-tables.h"
#include "compute/globals.h"
#include "compute/paths.h"
#include "compute/points-to.h"

#include <stdlib.h>

/* The period of a place that does not repeat.  */
#define ONCE (INT64_C (1) << 40)

/* A path, and what it points to.  Its POINTER_ARRAY counts only these paths, if
   IS_CHAINED.  */
struct added_path
{
  struct accplug_link path;
  bool is_chained;
  struct accplug_root_info places;
  uint64_t offsets[2];
};

/* Flags that the calls add to one of the region's pointer arrays.  */
struct mark
{
  int64_t pointer_array;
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
  struct added_path *paths;
  struct accplug_root_info *pointees; /* By object.  */
  struct mark *marks;
  struct read *reads;

  size_t path_count, mark_count, read_count;
  bool lacks_routine;
  bool is_contained; /* If nothing writes what READS names.  */
};

/* What a summary is made from.  */
struct source
{
  const struct frame *frame;
  struct routine_list routines;
  struct points_to points_to;
};

static struct points_to
find_reach (const struct accplug_calls *calls, struct routine_list routines)
{
  size_t count = calls->step_count;
  for (size_t index = 0; index < routines.count; index++)
    count += routines.items[index]->step_count;
  const struct accplug_step **constraints
      = checked_calloc (count, sizeof (void *));
  for (count = 0; count < calls->step_count; count++)
    constraints[count] = &calls->steps[count];
  for (size_t index = 0; index < routines.count; index++)
    {
      const struct accplug_routine *routine = routines.items[index];
      for (uint64_t constraint = 0; constraint < routine->step_count;
           constraint++)
        constraints[count++] = &routine->steps[constraint];
    }
  struct points_to points_to = points_to_solve (constraints, count);
  free ((void *)constraints);
  return points_to;
}

static bool
is_wanted (const struct object *pointees)
{
  return pointees->is_used || pointees->is_compared;
}

static bool
holds_wanted_pointers (const struct points_to *points_to, size_t object)
{
  for (size_t index = 0; index < points_to->edge_count; index++)
    if (points_to->edges[index].place.object == object
        && is_wanted (&points_to->objects[points_to->edges[index].pointees]))
      return true;
  return false;
}

/* The flags that OBJECT has as a pointer array.  */
static uint64_t
flags_of (const struct points_to *points_to, size_t object)
{
  return (points_to->objects[object].is_written ? ACCPLUG_ROOT_WRITTEN : 0)
         | (points_to->objects[object].gets_pointers
                ? ACCPLUG_LINK_GETS_POINTERS
                : 0)
         | (points_to->objects[object].gets_memory ? ACCPLUG_LINK_GETS_MEMORY
                                                   : 0)
         | (holds_wanted_pointers (points_to, object) ? ACCPLUG_LINK_TO_TABLES
                                                      : 0);
}

/* CONTAINER has EDGE's flags, or none.  */
static void
add_path (struct summary *summary, const struct points_to *points_to,
          const struct edge *edge, uint64_t container, int64_t pointer_array)
{
  const struct object *pointees = &points_to->objects[edge->pointees];
  int64_t period = edge->place.period ? edge->place.period : ONCE;
  uint64_t offset = (edge->place.offset % period + period) % period;
  uint64_t flags = ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_MAY_BE_UNUSED
                   | ACCPLUG_LINK_LOOSE | PATH_FROM_CALLS
                   | flags_of (points_to, edge->pointees);
  if (!pointees->is_used)
    flags |= ACCPLUG_ROOT_OPTIONAL;
  else if (container || !pointees->is_unbounded)
    flags |= container | ACCPLUG_ROOT_BOUNDED;

  struct added_path *added = &summary->paths[summary->path_count++];
  summary->pointees[edge->pointees]
      = (struct accplug_root_info){ .name = pointees->origin->name,
                                    .element_bytes = 1 };
  *added = (struct added_path){
    { pointer_array, pointees->low, pointees->high, flags,
      &summary->pointees[edge->pointees], &added->places },
    points_to->objects[edge->place.object].kind == OBJECT_POINTEES,
    { pointees->origin->name, period, 0, flags & ACCPLUG_LINK_VECTOR ? 2 : 1,
      added->offsets },
    { offset, offset + sizeof (void *) }
  };
}

/* Set *POINTER_ARRAY to OBJECT's number, if the device has it by the paths so
 * far.  */
static bool
find_pointer_array (const struct source *source, const struct summary *summary,
                    size_t object, int64_t *pointer_array)
{
  const struct points_to *points_to = &source->points_to;
  const struct accplug_step *origin = points_to->objects[object].origin;
  switch (points_to->objects[object].kind)
    {
    case OBJECT_POINTER_ARRAY:
      *pointer_array = origin->offset;
      return true;
    case OBJECT_GLOBAL:
      *pointer_array = globals_base_at (source->frame, source->routines,
                                        (const void *)origin->from);
      return *pointer_array >= 0;
    default:
      for (size_t index = 0; index < summary->path_count; index++)
        if (summary->paths[index].path.rows == &summary->pointees[object])
          {
            *pointer_array = -1 - (int64_t)index;
            return true;
          }
      return false;
    }
}

static void
add_paths (const struct source *source, struct summary *summary)
{
  const struct points_to *points_to = &source->points_to;
  bool *is_added = checked_calloc (points_to->edge_count + 1, sizeof *is_added);
  for (size_t before = SIZE_MAX; before != summary->path_count;)
    {
      before = summary->path_count;
      for (size_t index = 0; index < points_to->edge_count; index++)
        {
          const struct edge *edge = &points_to->edges[index];
          int64_t pointer_array;
          if (!is_added[index]
              && is_wanted (&points_to->objects[edge->pointees])
              && find_pointer_array (source, summary, edge->place.object,
                                     &pointer_array))
            {
              add_path (summary, points_to, edge, edge->flags, pointer_array);
              if (edge->flags && edge->is_plain)
                add_path (summary, points_to, edge, 0, pointer_array);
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
  const struct object *object = &source->points_to.objects[index];
  const struct accplug_step *origin = object->origin;
  struct mark mark = { 0, flags_of (&source->points_to, index) };
  if ((object->kind == OBJECT_POINTER_ARRAY || object->kind == OBJECT_GLOBAL)
      && mark.flags
      && find_pointer_array (source, summary, index, &mark.pointer_array))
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
note_path (struct summary *summary, const struct points_to *points_to,
           const struct edge *edge)
{
  const struct object *pointer_array = &points_to->objects[edge->place.object];
  const struct object *pointees = &points_to->objects[edge->pointees];
  bool is_array = edge->flags & ACCPLUG_LINK_DESCRIPTOR;
  if (!pointees->is_used)
    return;
  if (pointer_array->kind != OBJECT_GLOBAL || edge->place.period
      || (!is_array && pointees->is_unbounded))
    {
      summary->is_contained = false;
      return;
    }
  struct read read = { is_array ? READ_ARRAY : READ_TARGET,
                       (char *)pointer_array->origin->from + edge->place.offset,
                       pointees->low, pointees->high };
  ARRAY_PUSH (summary->reads, summary->read_count, read);
}

static struct summary *
summarise (const struct frame *frame)
{
  struct routine_list routines = routines_reached (frame->region);
  struct points_to points_to = find_reach (frame->calls, routines);
  struct source source = { frame, routines, points_to };
  struct summary *summary = checked_malloc (sizeof *summary);
  *summary = (struct summary){
    .paths
    = checked_calloc (2 * points_to.edge_count + 1, sizeof *summary->paths),
    .pointees
    = checked_calloc (points_to.object_count, sizeof *summary->pointees),

    .lacks_routine = points_to.lacks_routine,
    .is_contained = !points_to.has_effects && !points_to.lacks_routine
  };
  add_paths (&source, summary);
  for (size_t index = 0; index < points_to.object_count; index++)
    note_object (&source, summary, index);
  for (size_t index = 0; index < points_to.edge_count; index++)
    note_path (summary, &points_to, &points_to.edges[index]);
  free (points_to.objects);
  free (points_to.edges);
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
callees_add_paths (struct frame *frame)
{
  const struct summary *summary = summary_of (frame);
  size_t own = frame->path_count, count = own + summary->path_count;
  struct accplug_link *paths = frame->joined_paths
      = checked_malloc ((count + 1) * sizeof *paths);
  for (size_t index = 0; index < count; index++)
    if (index < own)
      paths[index] = frame->paths[index];
    else
      {
        paths[index] = summary->paths[index - own].path;
        if (summary->paths[index - own].is_chained)
          paths[index].table -= (int64_t)own;
      }
  for (size_t index = 0; !summary->lacks_routine && index < frame->base_count;
       index++)
    if (frame->bases[index].flags & ACCPLUG_ROOT_FOR_CALLEES)
      frame->bases[index] = (struct accplug_root){ 0 };
  for (const struct mark *mark = summary->marks;
       mark < summary->marks + summary->mark_count; mark++)
    if (mark->pointer_array >= 0)
      {
        struct accplug_root *base = &frame->bases[mark->pointer_array];
        if (base->flags & ACCPLUG_ROOT_HOST_VALUE)
          continue;
        base->flags |= mark->flags & ~(uint64_t)ACCPLUG_LINK_TO_TABLES;
        frame->stores_pointers
            |= (mark->flags & ACCPLUG_LINK_GETS_POINTERS) != 0;
      }
    else
      for (size_t index = 0; index < own; index++)
        if (paths[index].rows == paths[-1 - mark->pointer_array].rows)
          paths[index].flags |= mark->flags;
  accplug_link_roots ((struct accplug_frame *)frame, count, paths);
}

/* Whether the region may write some of the host's bytes MEMORY.  */
static bool
may_write (const struct frame *frame, struct range memory)
{
  for (uint64_t index = 0; index < frame->path_count; index++)
    if (frame->paths[index].flags & ACCPLUG_ROOT_WRITTEN)
      return true;
  for (const struct accplug_root *base = frame->bases;
       base < frame->bases + globals_first_base (frame); base++)
    {
      struct range range = base_range (base);
      if (!base->base || !(base->flags & ACCPLUG_ROOT_WRITTEN))
        continue;
      if (!range.bytes ? !(base->flags & ACCPLUG_ROOT_BOUNDED)
                       : range_meets (range, memory)
                             || (base->device == base->base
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
