/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Find the objects into which each node may point, by applying all the
   constraints until nothing changes.  */

#include "compute/points-to.h"
#include "common/abi-paths.h"
#include "support/checked.h"

#include <stdlib.h>

enum
{
  /* A node's positions in one object merge into one beyond this many, or once a
     pointer has moved so often that it must be stepped in a loop.  */
  MOST_POSITIONS = 256,
  MOST_MOVES = 8,
  UNKNOWN = 0 /* The first object.  */
};

struct node
{
  uint64_t name;
  bool is_defined;
  struct position *positions;
  size_t count;
};

struct bound_constraint
{
  const struct accplug_step *constraint;
  struct node *to, *from;
  size_t pointees; /* A load's own object, once it has one.  */
};

/* The pointers at PLACE may be VALUE.  */
struct store
{
  struct position place;
  const struct node *value;
};

struct solver
{
  struct points_to points_to;
  struct node *nodes;
  struct store *stores;
  size_t node_count, store_count;
  bool has_changed;
};

static int64_t
common_divisor (int64_t one, int64_t other)
{
  return other ? common_divisor (other, one % other) : llabs (one);
}

/* Whether each place of PART is one of WHOLE.  */
static bool
covers (struct position whole, struct position part)
{
  int64_t gap = common_divisor (part.period, part.offset - whole.offset);
  return whole.object == part.object
         && (whole.period ? gap % whole.period : gap) == 0;
}

static bool
may_meet (struct position one, struct position other)
{
  one.period = other.period = common_divisor (one.period, other.period);
  return covers (one, other);
}

static void
add_position (struct solver *solver, struct node *node, struct position fresh)
{
  struct position merged = fresh;
  size_t alike = 0;
  for (size_t index = 0; index < node->count; index++)
    {
      struct position known = node->positions[index];
      if (known.object != fresh.object)
        continue;
      if (covers (known, fresh))
        return;
      merged.period
          = common_divisor (common_divisor (merged.period, known.period),
                            known.offset - fresh.offset);
      alike++;
    }
  ARRAY_PUSH (node->positions, node->count,
              alike < MOST_POSITIONS && fresh.moves < MOST_MOVES ? fresh
                                                                 : merged);
  solver->has_changed = true;
}

static size_t
add_object (struct solver *solver, enum object_kind kind,
            const struct accplug_step *origin)
{
  struct points_to *points_to = &solver->points_to;
  struct object fresh = { .kind = kind, .origin = origin };
  ARRAY_PUSH (points_to->objects, points_to->object_count, fresh);
  return points_to->object_count - 1;
}

/* The object that LOAD finds at PLACE.  Loads of one place share theirs.  */
static size_t
pointees_at (struct solver *solver, struct bound_constraint *load,
             struct position place)
{
  struct points_to *points_to = &solver->points_to;
  for (size_t index = 0; index < points_to->edge_count; index++)
    {
      struct edge *edge = &points_to->edges[index];
      if (covers (edge->place, place) && covers (place, edge->place))
        {
          edge->flags |= load->constraint->flags;
          edge->is_plain |= !load->constraint->flags;
          return edge->pointees;
        }
    }
  if (!load->pointees)
    load->pointees = add_object (solver, OBJECT_POINTEES, load->constraint);
  struct edge fresh = { place, load->pointees, load->constraint->flags,
                        !load->constraint->flags };
  ARRAY_PUSH (points_to->edges, points_to->edge_count, fresh);
  return load->pointees;
}

static void
apply_load (struct solver *solver, struct bound_constraint *load,
            struct position place)
{
  for (size_t index = 0; index < solver->store_count; index++)
    {
      const struct node *value = solver->stores[index].value;
      if (solver->stores[index].place.object == place.object
          && may_meet (solver->stores[index].place, place))
        for (size_t each = 0; each < value->count; each++)
          add_position (solver, load->to, value->positions[each]);
    }

  enum object_kind kind = solver->points_to.objects[place.object].kind;
  /* A pointer may get there as plain bytes, unless it is a descriptor's.  */
  if (kind == OBJECT_OWN && (load->constraint->flags & ACCPLUG_LINK_DESCRIPTOR))
    return;
  /* Fortran's pointers constraint by a number of bytes in the descriptor.  */
  if (place.period && place.period < (int64_t)sizeof (void *))
    place.period = load->constraint->bytes;
  size_t pointees = kind == OBJECT_OWN || kind == OBJECT_UNKNOWN

                        ? UNKNOWN
                        : pointees_at (solver, load, place);
  add_position (solver, load->to, (struct position){ .object = pointees });
}

static void
apply_store (struct solver *solver, struct store fresh)
{
  for (size_t index = 0; index < solver->store_count; index++)
    if (solver->stores[index].value == fresh.value
        && covers (solver->stores[index].place, fresh.place))
      return;
  ARRAY_PUSH (solver->stores, solver->store_count, fresh);
  solver->points_to.objects[fresh.place.object].gets_pointers = true;
  solver->has_changed = true;
}

static void
apply_access (struct object *object, const struct accplug_step *constraint,
              struct position place)
{
  int64_t end = place.offset + constraint->bytes;
  if (!object->is_used || place.offset < object->low)
    object->low = place.offset;
  if (!object->is_used || end > object->high)
    object->high = end;
  object->is_used = true;
  object->is_written |= constraint->kind == ACCPLUG_STEP_WRITE;
  object->is_unbounded |= place.period != 0;
}

static bool
may_be_own (const struct solver *solver, const struct node *node)
{
  for (size_t index = 0; index < node->count; index++)
    {
      enum object_kind kind
          = solver->points_to.objects[node->positions[index].object].kind;
      if (kind == OBJECT_OWN || kind == OBJECT_UNKNOWN)
        return true;
    }
  return false;
}

static void
apply (struct solver *solver, struct bound_constraint *bound)
{
  const struct accplug_step *constraint = bound->constraint;
  for (size_t index = 0; index < bound->from->count; index++)
    {
      struct position place = bound->from->positions[index];
      place.offset += constraint->offset;
      place.moves += constraint->offset != 0;
      place.period = common_divisor (place.period, constraint->period);
      if (constraint->kind == ACCPLUG_STEP_MOVE)
        add_position (solver, bound->to, place);
      else if (constraint->kind == ACCPLUG_STEP_LOAD)
        apply_load (solver, bound, place);
      else if (constraint->kind == ACCPLUG_STEP_STORE)
        {
          apply_store (solver, (struct store){ place, bound->to });
          solver->points_to.objects[place.object].gets_memory
              |= (constraint->flags & ACCPLUG_LINK_GETS_MEMORY)
                 && may_be_own (solver, bound->to);
        }
      else if (constraint->kind == ACCPLUG_STEP_COMPARE)
        solver->points_to.objects[place.object].is_compared = true;
      else
        apply_access (&solver->points_to.objects[place.object], constraint,
                      place);
    }
}

static int
compare_nodes (const void *left, const void *right)
{
  uint64_t one = ((const struct node *)left)->name;
  uint64_t other = ((const struct node *)right)->name;
  return (one > other) - (one < other);
}

static void
list_nodes (struct solver *solver,
            const struct accplug_step *const *constraints, size_t count)
{
  struct node *nodes = solver->nodes
      = checked_calloc (2 * count + 1, sizeof *nodes);
  for (size_t index = 0; index < count; index++)
    {
      nodes[2 * index].name = constraints[index]->to;
      nodes[2 * index + 1].name = constraints[index]->from;
    }
  qsort (nodes, 2 * count, sizeof *nodes, compare_nodes);
  for (size_t index = 0; index < 2 * count; index++)
    if (!index || nodes[index].name != nodes[solver->node_count - 1].name)
      nodes[solver->node_count++] = nodes[index];
}

static struct node *
node_named (const struct solver *solver, uint64_t name)
{
  return bsearch (&(struct node){ .name = name }, solver->nodes,
                  solver->node_count, sizeof *solver->nodes, compare_nodes);
}

/* Apply a constraint that depends on no other.  */
static void
start (struct solver *solver, const struct bound_constraint *bound)
{
  uint64_t kind = bound->constraint->kind;
  bound->to->is_defined |= kind == ACCPLUG_STEP_DEFINE;
  solver->points_to.has_effects |= kind == ACCPLUG_STEP_EFFECT;
  /* Many functions may name one global.  */
  if (kind == ACCPLUG_STEP_TABLE
      || ((kind == ACCPLUG_STEP_OWN || kind == ACCPLUG_STEP_GLOBAL)
          && !bound->to->count))
    {
      size_t object
          = add_object (solver,
                        kind == ACCPLUG_STEP_TABLE ? OBJECT_POINTER_ARRAY
                        : kind == ACCPLUG_STEP_OWN ? OBJECT_OWN
                                                   : OBJECT_GLOBAL,
                        bound->constraint);
      add_position (solver, bound->to, (struct position){ .object = object });
    }
}

/* Positions that were merged late have left a edge each.  */
static void
drop_covered_paths (struct points_to *points_to)
{
  size_t kept = 0;
  for (size_t index = 0; index < points_to->edge_count; index++)
    {
      struct edge edge = points_to->edges[index];
      bool is_covered = false;
      for (size_t later = index + 1; later < points_to->edge_count; later++)
        is_covered |= points_to->edges[later].pointees == edge.pointees
                      && covers (points_to->edges[later].place, edge.place);
      if (!is_covered)
        points_to->edges[kept++] = edge;
    }
  points_to->edge_count = kept;
}

struct points_to
points_to_solve (const struct accplug_step *const *constraints, size_t count)
{
  struct solver solver = { 0 };
  struct bound_constraint *all = checked_calloc (count + 1, sizeof *all);
  add_object (&solver, OBJECT_UNKNOWN, NULL);
  list_nodes (&solver, constraints, count);
  for (size_t index = 0; index < count; index++)
    {
      all[index] = (struct bound_constraint){
        constraints[index], node_named (&solver, constraints[index]->to),
        node_named (&solver, constraints[index]->from), 0
      };
      start (&solver, &all[index]);
    }
  while (solver.has_changed)
    {
      solver.has_changed = false;
      for (size_t index = 0; index < count; index++)
        if (constraints[index]->kind <= ACCPLUG_STEP_COMPARE)
          apply (&solver, &all[index]);
    }
  for (size_t index = 0; index < count; index++)
    if (constraints[index]->kind == ACCPLUG_STEP_CALL)
      solver.points_to.lacks_routine |= !all[index].to->is_defined;
  drop_covered_paths (&solver.points_to);

  for (size_t index = 0; index < solver.node_count; index++)
    free (solver.nodes[index].positions);
  free (solver.nodes);
  free (solver.stores);
  free (all);
  return solver.points_to;
}
