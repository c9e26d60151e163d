/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose the iterations that a point runs, and weigh them against the traffic
   that they save.

   A point runs the nests in turn on a small window, which it keeps in
   registers.  That is right if it takes from memory only elements that no other
   point stores.  */

#include "schedule/recomputation.h"
#include "analysis/poly.h"
#include "schedule/planner.h"

enum
{
  /* The statements of all instances, and the values that they hold at once.  */
  LARGEST_POINT = 2400,
  LARGEST_WINDOW = 96,
  /* The new loops count in an int.  */
  LONGEST_LOOP = 1 << 30
};

struct choice
{
  struct schedule *schedule;
  struct model *model;
  struct recomputation *plan;
  const struct lattice *lattice;
  const char *is_sure;
};

static bool
is_store (const struct choice *choice, const struct lattice_access *placed)
{
  return choice->model->accesses[placed->access].is_write;
}

/* A store of NEST to FIELD, a sure one if there is any; or null.  */
static const struct lattice_access *
store_of (const struct choice *choice, int nest, int field)
{
  const struct lattice_access *found = NULL;
  for (int index = 0; index < choice->lattice->access_count; index++)
    {
      const struct lattice_access *each = &choice->lattice->accesses[index];
      if (each->nest == nest && each->field == field && is_store (choice, each)
          && (!found || choice->is_sure[each->access]))
        found = each;
    }
  return found;
}

static bool
surely_stores (const struct choice *choice, int nest, int field)
{
  const struct lattice_access *store = store_of (choice, nest, field);
  return store && choice->is_sure[store->access];
}

/* Whether the nests that write a field agree on its elements, and touch only
   those of their own points.  */
static bool
writers_agree (const struct choice *choice)
{
  const struct lattice *lattice = choice->lattice;
  struct model *model = choice->model;
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      for (int nest = 0; nest <= each->nest; nest++)
        {
          const struct lattice_access *store
              = store_of (choice, nest, each->field);
          if (!store || (nest < each->nest && !is_store (choice, each)))
            continue;
          if (!shift_equal (store->shift, each->shift)
              || !shift_equal (lattice->origins[nest],
                               lattice->origins[each->nest]))
            return false;
          for (int level = 0; level < lattice->depth; level++)
            {
              const struct expr *gap = poly_subtract (
                  model, lattice_end (model, lattice, nest, level),
                  lattice_end (model, lattice, each->nest, level));
              choice->plan->guard
                  = both (model, choice->plan->guard,
                          expr_binary (model, EXPR_EQUAL, gap,
                                       expr_constant (model, 0)));
              if (!expr_is (expr_typical (model, gap), 0))
                return false;
            }
        }
    }
  return true;
}

static void
choose_stores (const struct choice *choice, const char *is_dead)
{
  const struct lattice *lattice = choice->lattice;
  for (int index = 0; index < lattice->access_count; index++)
    {
      const struct lattice_access *each = &lattice->accesses[index];
      bool is_needed = is_store (choice, each)
                       && !is_dead[choice->model->accesses[each->access].base];
      for (int nest = each->nest + 1; nest < lattice->nest_count; nest++)
        is_needed = is_needed && !surely_stores (choice, nest, each->field);
      choice->plan->is_stored[index] = is_needed;
      choice->plan->is_plain &= is_needed || !is_store (choice, each);
    }
}

/* Whether NEST stores to memory; or if FIELD is not -1, any nest to that.  */
static bool
has_stores (const struct choice *choice, int nest, int field)
{
  for (int index = 0; index < choice->lattice->access_count; index++)
    if (choice->plan->is_stored[index]
        && (field < 0 ? choice->lattice->accesses[index].nest == nest
                      : choice->lattice->accesses[index].field == field))
      return true;
  return false;
}

/* Whether a point other than the present one may store CELL of FIELD.  */
static bool
is_foreign (const struct choice *choice, int field, struct shift cell)
{
  for (int nest = 0; nest < choice->lattice->nest_count; nest++)
    {
      const struct lattice_access *store = store_of (choice, nest, field);
      if (store && !shift_equal (store->shift, cell))
        return has_stores (choice, nest, field);
    }
  return false;
}

static bool
add_instance (struct recomputation *plan, struct instance wanted)
{
  for (int index = 0; index < plan->instance_count; index++)
    if (plan->instances[index].nest == wanted.nest
        && shift_equal (plan->instances[index].shift, wanted.shift))
      return true;
  if (plan->instance_count == INSTANCE_LIMIT)
    return false;
  plan->instances[plan->instance_count++] = wanted;
  plan->is_plain &= wanted.is_own;
  return true;
}

/* Serve READ of the instance USER, as far as NEST is concerned: add the
   instance that stores its element; or with a NEST of -1, check that memory may
   be read for it.  */
static bool
serve (const struct choice *choice, int nest, struct instance user,
       const struct lattice_access *read)
{
  for (int later = nest + 1; later < user.nest; later++)
    if (surely_stores (choice, later, read->field))
      return true;
  struct shift cell = shift_sum (user.shift, read->shift);
  if (nest < 0)
    return !is_foreign (choice, read->field, cell);
  const struct lattice_access *store = store_of (choice, nest, read->field);
  return !store
         || add_instance (
             choice->plan,
             (struct instance){ nest, shift_difference (cell, store->shift),
                                false });
}

static bool
choose_instances (const struct choice *choice)
{
  const struct lattice *lattice = choice->lattice;
  struct recomputation *plan = choice->plan;
  for (int nest = lattice->nest_count - 1; nest >= -1; nest--)
    {
      int users = plan->instance_count;
      if (nest >= 0
          && (has_stores (choice, nest, -1)
              || choice->schedule->in.loops[lattice->nests[nest]].has_results)
          && !add_instance (plan,
                            (struct instance){ .nest = nest, .is_own = true }))
        return false;
      for (int user = 0; user < users; user++)
        for (int index = 0; index < lattice->access_count; index++)
          {
            const struct lattice_access *read = &lattice->accesses[index];
            if (read->nest == plan->instances[user].nest && read->field >= 0
                && !is_store (choice, read)
                && !serve (choice, nest, plan->instances[user], read))
              return false;
          }
    }
  return plan->instance_count > 0;
}

/* Make BOX meet the points at which EACH exists; or if GROWS, hold them.  */
static void
fit_box (const struct choice *choice, struct box *box, struct instance each,
         bool grows)
{
  struct model *model = choice->model;
  for (int level = 0; level < choice->lattice->depth; level++)
    {
      int steps = each.shift.along[level];
      int low = choice->lattice->origins[each.nest].along[level] - steps;
      const struct expr *end = poly_shift (
          model, lattice_end (model, choice->lattice, each.nest, level),
          -steps);
      if (!box->end[level] || (low < box->low.along[level]) == grows)
        box->low.along[level] = low;
      box->end[level] = box->end[level]
                            ? poly_extreme (model, grows ? EXPR_MAX : EXPR_MIN,
                                            box->end[level], end)
                            : end;
    }
}

/* Find the boxes, and the test that most points are in the interior.  */
static void
choose_boxes (const struct choice *choice)
{
  struct recomputation *plan = choice->plan;
  struct model *model = choice->model;
  for (int index = 0; index < plan->instance_count; index++)
    {
      fit_box (choice, &plan->interior, plan->instances[index], false);
      if (plan->instances[index].is_own)
        fit_box (choice, &plan->whole, plan->instances[index], true);
    }
  const struct expr *one = expr_constant (model, 1), *inner = one, *all = one,
                    *test = NULL;
  for (int level = 0; level < choice->lattice->depth; level++)
    {
      const struct expr *part = poly_shift (model, plan->interior.end[level],
                                            -plan->interior.low.along[level]);
      const struct expr *count = poly_shift (model, plan->whole.end[level],
                                             -plan->whole.low.along[level]);
      plan->has_frame |= !expr_is (
          expr_typical (model, poly_subtract (model, count, part)), 0);
      test = both (model, test,
                   both (model, poly_at_most (model, one, part),
                         poly_at_most (model, count,
                                       expr_constant (model, LONGEST_LOOP))));
      inner = expr_binary (model, EXPR_MULTIPLY, inner, part);
      all = expr_binary (model, EXPR_MULTIPLY, all, count);
    }
  const struct expr *frame = expr_binary (model, EXPR_SUBTRACT, all, inner);
  const struct expr *most_frame = expr_constant (model, 0);
  if (plan->has_frame)
    most_frame = expr_constant (model, LONGEST_LOOP);
  if (choice->schedule->in.is_enabled ("thresholds"))
    {
      test = both (model, test,
                   expr_binary (model, EXPR_LESS_EQUAL,
                                expr_constant (model, machine.launch_points),
                                inner));
      most_frame = expr_binary (
          model, EXPR_MIN, most_frame,
          expr_binary (model, EXPR_DIVIDE, inner, expr_constant (model, 8)));
    }
  plan->guard = both (model, both (model, plan->guard, test),
                      expr_binary (model, EXPR_LESS_EQUAL, frame, most_frame));
  plan->is_plain &= !plan->has_frame;
}

/* Whether the access INDEX is the first of the nests from FIRST on to move its
   field that way.  */
static bool
moves_field (const struct choice *choice, int index, int first)
{
  const struct lattice_access *all = choice->lattice->accesses,
                              *own = &all[index];
  bool writes = is_store (choice, own);
  for (const struct lattice_access *each = all; each < own; each++)
    if (each->nest >= first && each->field == own->field
        && (writes ? is_store (choice, each)
                         && (first == own->nest
                             || choice->plan->is_stored[each - all])
                   : !is_store (choice, each) || choice->is_sure[each->access]))
      return false;
  return own->field >= 0;
}

/* The time of a point that moves BYTES and runs WORK instructions.  */
static int
point_time (int bytes, int work, bool for_cpu)
{
  int traffic = bytes * (for_cpu ? machine.cpu_byte_work : machine.byte_work);
  return traffic > work ? traffic + work / 4 : work + traffic / 4;
}

/* Twice the copies of NEST that a point pays for.  A GPU's tile shares about
   half of those that follow each other along the outermost loop.  */
static int
doubled_copies (const struct recomputation *plan, int nest, bool for_cpu)
{
  int total = 0;
  for (int index = 0; index < plan->instance_count; index++)
    {
      struct shift next = plan->instances[index].shift;
      next.along[0]++;
      bool is_shared = false;
      for (int other = 0; other < plan->instance_count; other++)
        is_shared |= plan->instances[other].nest == nest
                     && shift_equal (plan->instances[other].shift, next);
      if (plan->instances[index].nest == nest)
        total += is_shared && plan->lattice.depth > 1 && !for_cpu ? 1 : 2;
    }
  return total;
}

/* The plan's gain; none if a point would be too large.  */
static int
weigh (const struct choice *choice, bool for_cpu)
{
  const struct lattice *lattice = choice->lattice;
  const struct recomputation *plan = choice->plan;
  int gain = 0, bytes = 0, work = 0, size = 0, window = 0;
  for (int nest = 0; nest < lattice->nest_count; nest++)
    {
      const struct loop_facts *facts
          = &choice->schedule->in.loops[lattice->nests[nest]];
      int copies = doubled_copies (plan, nest, for_cpu), own_bytes = 0,
          loads = 0;
      for (int index = 0; index < lattice->access_count; index++)
        {
          const struct lattice_access *each = &lattice->accesses[index];
          if (each->nest != nest)
            continue;
          int width = (int)choice->model->accesses[each->access].bytes->value;
          bool writes = is_store (choice, each);
          bool is_moved = moves_field (choice, index, 0)
                          && (!writes || plan->is_stored[index]);
          own_bytes += moves_field (choice, index, nest) ? width : 0;
          bytes += is_moved ? width : 0;
          loads += !writes;
          window += writes && !plan->is_stored[index] ? copies / 2 : 0;
          work += is_moved && !writes ? copies * machine.cached_work : 0;
        }
      gain += point_time (
          own_bytes, facts->arithmetic + loads * machine.cached_work, for_cpu);
      work += copies * (facts->arithmetic + 1) / 2;
      size += copies * facts->size / 2;
    }
  /* A tenth is not worth the loss of the nests' own lines in a profile.  */
  gain -= gain / 10 + point_time (bytes, work, for_cpu);
  if (!choice->schedule->in.is_enabled ("thresholds"))
    gain = lattice->nest_count * lattice->nest_count;
  return size <= LARGEST_POINT && window <= LARGEST_WINDOW ? gain : 0;
}

bool
recomputation_plan (struct schedule *schedule, struct recomputation *plan,
                    const char *is_dead, const char *is_sure)
{
  struct choice choice
      = { schedule, schedule->in.model, plan, &plan->lattice, is_sure };
  if (!lattice_place (schedule, &plan->lattice) || !writers_agree (&choice))
    return false;
  plan->is_plain = true;
  plan->is_stored
      = schedule_allocate (schedule, plan->lattice.access_count, sizeof (bool));
  choose_stores (&choice, is_dead);
  if (!choose_instances (&choice))
    return false;
  choose_boxes (&choice);
  plan->gain = weigh (&choice, false);
  plan->suits_cpu = weigh (&choice, true) > 0;
  return plan->gain > 0 && !expr_is (plan->guard, 0);
}

bool
recomputation_prove (struct schedule *schedule, struct recomputation *plan)
{
  const struct expr *apart = lattice_separation (schedule, &plan->lattice);
  plan->guard = both (schedule->in.model, plan->guard, apart);
  return apart;
}
