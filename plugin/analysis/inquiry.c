/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether two sets of accesses can conflict.

   In: a question about loops.  Out: a verdict, with the pair of accesses that
   forbids the change, or the guard and privatisations under which it is safe.
   Accesses to one base are compared in pairs; different bases, by their
   footprints.  */

#include "analysis/inquiry.h"

#include "analysis/footprint.h"
#include "common/abi-spans.h"

enum
{
  ISL_BUDGET = 100,
  /* Past this many pairs of bases, a guard sorts their ranges.  */
  MOST_PAIRS_OF_BASES = 48,
  /* Past this many pairs of accesses, their conditions are at first ignored. */
  MOST_PAIRS_OF_ACCESSES = 1024,
  /* The pairs of one base may need this many different tests at launch.  */
  MOST_TESTS = 256
};

struct inquiry
inquiry_start (struct model *model, int loop, int scope, enum relation relation)
{
  return (struct inquiry){
    .question = { .model = model,

                  .loops = { loop, loop },
                  .scopes = { scope, scope },
                  .relation = relation,
                  .budget = ISL_BUDGET },
    .verdict = { .kind = VERDICT_INDEPENDENT, .source = -1, .sink = -1 }
  };
}

void
inquiry_add_level (struct inquiry *inquiry, int first, int second)
{
  struct question *question = &inquiry->question;
  if (question->level_count == MAX_LEVELS)
    question->relation = RELATION_ANY;
  else
    {
      question->levels[question->level_count][0] = first;
      question->levels[question->level_count++][1] = second;
    }
}

static int
family_of (const struct model *model, int base)
{
  return base < 0 ? 0 : model->bases[base].family;
}

static bool
are_kin (const struct model *model, int first, int second)
{
  return first == second
         || (family_of (model, first)
             && family_of (model, first) == family_of (model, second));
}

void
side_add_access (struct model *model, struct side *side, int index)
{
  const struct model_access *access = &model->accesses[index];
  if (access->is_fatal)
    return;
  int place = 0;
  while (place < side->count
         && !are_kin (model, side->groups[place].base, access->base))
    place++;
  if (place == side->count)
    {
      struct group fresh = { .base = access->base };
      STORE_PUSH (model, side->groups, side->count, fresh);
    }
  struct group *group = &side->groups[place];
  STORE_PUSH (model, group->accesses, group->count, index);
  group->is_written |= access->is_write;
  group->is_mixed |= group->base != access->base;
}

static void
add_test (struct model *model, struct guard *guard, const struct expr *test)
{
  if (expr_is (test, 1))
    return;
  if (!guard->test_count)
    guard->serial = model->private_data->guard_count++;
  const intptr_t key[] = { TOPIC_SEEN, guard->serial, (intptr_t)test };
  const void **slot = store_slot (model, key, LENGTH (key));
  if (!*slot)
    STORE_PUSH (model, guard->tests, guard->test_count, test);
  *slot = test;
}

static void
add_outcome (struct model *model, struct guard *guard,
             const struct outcome *outcome)
{
  add_test (model, guard, outcome->guard);
  if (!outcome->layout)
    return;
  for (int index = 0; index < guard->layout_count; index++)
    if (layout_merge (model, &guard->layouts[index], outcome->layout))
      return;
  STORE_PUSH (model, guard->layouts, guard->layout_count, *outcome->layout);
}

/* Balanced, so that whoever walks it does not recurse deeply.  */
static const struct expr *
conjoin (struct model *model, const struct expr *const *tests, int count)
{
  if (count <= 1)
    return count ? tests[0] : expr_constant (model, 1);
  const struct expr *first = conjoin (model, tests, count / 2);
  return expr_and (model, first,
                   conjoin (model, tests + count / 2, count - count / 2));
}

static const struct expr *
finish_guard (struct model *model, struct guard *guard)
{
  for (int index = 0; index < guard->layout_count; index++)
    add_test (model, guard, layout_test (model, &guard->layouts[index]));
  return conjoin (model, guard->tests, guard->test_count);
}

/* Whether the order of two accesses would matter if they overlapped.  */
static bool
may_conflict (const struct inquiry *inquiry, const struct model_access *first,
              const struct model_access *second)
{
  return (first->is_write || second->is_write)
         && !(inquiry->is_symmetric && first->is_atomic && second->is_atomic)
         && (first->type_class == second->type_class || !first->type_class
             || !second->type_class);
}

struct cursor
cursor_start (const struct group *first, const struct group *second)
{
  return (struct cursor){ .groups = { first, second }, .places = { 0, -1 } };
}

bool
cursor_advance (const struct inquiry *inquiry, struct cursor *cursor)
{
  const struct model_access *accesses = inquiry->question.model->accesses;
  const struct group *first = cursor->groups[0];
  const struct group *second = cursor->groups[1];
  int *places = cursor->places;
  if (!first->is_written && !second->is_written)
    return false;
  while (places[0] < first->count)
    if (++places[1] == second->count)
      {
        places[0]++;
        places[1] = (first == second ? places[0] : 0) - 1;
      }
    else
      {
        cursor->accesses[0] = first->accesses[places[0]];
        cursor->accesses[1] = second->accesses[places[1]];
        if (may_conflict (inquiry, &accesses[cursor->accesses[0]],
                          &accesses[cursor->accesses[1]]))
          return true;
      }
  return false;
}

/* The source is a write.  */
static void
blame (struct inquiry *inquiry, const struct cursor *cursor)
{
  const struct model *model = inquiry->question.model;
  bool first_writes = model->accesses[cursor->accesses[0]].is_write;
  inquiry->verdict.source = cursor->accesses[!first_writes];
  inquiry->verdict.sink = cursor->accesses[first_writes];
}

void
inquiry_refuse (struct inquiry *inquiry, const struct cursor *cursor,
                enum verdict_kind kind)
{
  inquiry->verdict = (struct verdict){ .kind = kind };
  blame (inquiry, cursor);
}

/* Test the pairs of CURSOR as offsets from one address, adding to GUARD.  On
   failure the cursor is at the pair to blame.  */
static enum verdict_kind
test_pairs (struct inquiry *inquiry, struct cursor *cursor, struct guard *guard,
            bool is_quick)
{
  struct model *model = inquiry->question.model;
  const int *loops = inquiry->question.loops;
  const struct outcome *previous = NULL;
  while (cursor_advance (inquiry, cursor))
    {
      const struct model_access *first = &model->accesses[cursor->accesses[0]];
      const struct model_access *second = &model->accesses[cursor->accesses[1]];
      if (!first->offset || !second->offset || !first->bytes || !second->bytes
          || (is_quick
              && poly_varying (model, first->offset, loops[0])
                     != poly_varying (model, second->offset, loops[1])))
        return VERDICT_DEPENDENT;
      const struct outcome *outcome
          = family_of (model, first->base)
                ? rows_test (&inquiry->question, first, second)
                : pair_test (&inquiry->question, first, second, is_quick);
      if (expr_is (outcome->guard, 0))
        return outcome->is_too_costly ? VERDICT_TOO_COSTLY : VERDICT_DEPENDENT;
      if (outcome != previous)
        add_outcome (model, guard, outcome);
      if (guard->test_count + guard->layout_count > MOST_TESTS)
        return VERDICT_TOO_COSTLY;
      previous = outcome;
    }
  return VERDICT_INDEPENDENT;
}

/* GROUP's accesses without their conditions, each only once; null if one has
   no known place.  */
static struct model_access *
outline_of (struct model *model, const struct group *group, int *count)
{
  struct model_access *outline = NULL;
  int serial = model->private_data->guard_count++;
  for (int index = 0; index < group->count; index++)
    {
      struct model_access bare = model->accesses[group->accesses[index]];
      if (!bare.offset || !bare.bytes)
        return NULL;
      bare.condition = NULL;
      const intptr_t key[]
          = { TOPIC_SEEN,           serial,    (intptr_t)bare.offset,
              (intptr_t)bare.bytes, bare.loop, bare.is_write };
      const void **slot = store_slot (model, key, LENGTH (key));
      if (*slot)
        continue;
      *slot = bare.offset;
      STORE_PUSH (model, outline, *count, bare);
    }
  return outline;
}

/* Whether two large groups of one base are independent even in outline, which
   takes far fewer pairs to tell.  If so, set *GUARD.  */
static bool
test_outlines (struct inquiry *inquiry, const struct group *first,
               const struct group *second, struct guard *guard)
{
  struct model *model = inquiry->question.model;
  if ((int64_t)first->count * second->count <= MOST_PAIRS_OF_ACCESSES
      || family_of (model, first->base))
    return false;
  int counts[2] = { 0, 0 };
  const struct model_access *ones = outline_of (model, first, &counts[0]);
  const struct model_access *others = outline_of (model, second, &counts[1]);
  if (!ones || !others
      || 2 * counts[0] * (int64_t)counts[1]
             > (int64_t)first->count * second->count)
    return false;
  struct guard found = { 0 };
  for (int left = 0; left < counts[0]; left++)
    for (int right = first == second ? left : 0; right < counts[1]; right++)
      if (ones[left].is_write || others[right].is_write)
        {
          const struct outcome *outcome = pair_test (
              &inquiry->question, &ones[left], &others[right], false);
          /* A condition might do without a test of the sizes.  */
          if (!expr_is (outcome->guard, 1))
            return false;
          add_outcome (model, &found, outcome);
        }
  *guard = found;
  return true;
}

bool
question_base_moves (const struct question *question, int base)
{
  const struct model *model = question->model;
  const struct model_base *object = &model->bases[base];
  if (object->owner >= 0
      && expr_level (model, object->address) <= object->owner)
    return false;
  return expr_varies (model, object->address, question->loops[0])
         || expr_varies (model, object->address, question->loops[1]);
}

static bool
apply_privatisation (struct inquiry *inquiry, struct group *group)
{
  struct model *model = inquiry->question.model;
  struct privatisation privatisation;
  const struct expr *test = privatisation_find (inquiry, group, &privatisation);
  if (expr_is (test, 0))
    return false;
  add_test (model, &inquiry->guard, test);
  inquiry->verdict.guard_tests_sizes |= !expr_is (test, 1);
  STORE_PUSH (model, inquiry->privatisations,
              inquiry->verdict.privatisation_count, privatisation);
  group->has_privatisation = true;
  return true;
}

static void
rely_on_rows (struct inquiry *inquiry)
{
  add_test (inquiry->question.model, &inquiry->guard,
            inquiry->question.model->pointees_disjoint);
  inquiry->verdict.guard_tests_overlap = true;
}

static void
test_one_base (struct inquiry *inquiry, struct group *first,
               struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = cursor_start (first, second);
  struct guard guard = { 0 };
  enum verdict_kind kind = VERDICT_INDEPENDENT;
  bool is_one_base = first->base >= 0 && first->base == second->base
                     && !first->is_mixed && !second->is_mixed
                     && !question_base_moves (&inquiry->question, first->base);
  bool has_rows = !is_one_base && family_of (model, first->base);
  if (is_one_base && test_outlines (inquiry, first, second, &guard))
    kind = VERDICT_INDEPENDENT;
  else if (is_one_base || has_rows)
    kind = test_pairs (inquiry, &cursor, &guard, false);
  else if (cursor_advance (inquiry, &cursor))
    kind = VERDICT_DEPENDENT;

  if (kind == VERDICT_INDEPENDENT)
    {
      if (has_rows && !model->bases[first->base].is_restrict
          && (first->is_written || second->is_written))
        rely_on_rows (inquiry);
      inquiry->verdict.guard_tests_sizes
          |= guard.test_count > 0 || guard.layout_count > 0;
      for (int index = 0; index < guard.test_count; index++)
        add_test (model, &inquiry->guard, guard.tests[index]);
      for (int index = 0; index < guard.layout_count; index++)
        add_outcome (model, &inquiry->guard,
                     &(struct outcome){ .guard = expr_constant (model, 1),
                                        .layout = &guard.layouts[index] });
    }
  else if (!inquiry->offers_privatisations || first->base < 0 || has_rows
           || !apply_privatisation (inquiry, first))
    inquiry_refuse (inquiry, &cursor, kind);
  else
    blame (inquiry, &cursor);
}

/* Whether OTHER was made before FRESH, and so cannot point into it.  */
static bool
predates (const struct model *model, const struct model_base *other,
          const struct model_base *fresh)
{
  return fresh->owner >= 0
         && (other->family
             || !expr_varies (model, other->address, fresh->owner));
}

static bool
may_alias (const struct model *model, int first, int second)
{
  if (first < 0 || second < 0)
    return true;
  const struct model_base *one = &model->bases[first];
  const struct model_base *other = &model->bases[second];
  return !one->is_restrict && !other->is_restrict
         && !(one->is_object && other->is_object)
         && !predates (model, one, other) && !predates (model, other, one);
}

/* Find GROUP's first and last address; false if a guard cannot know them.  */
static bool
measure (const struct question *question, struct group *group, int side)
{
  struct model *model = question->model;
  if (!group->is_measured && group->base >= 0
      && !family_of (model, group->base))
    {
      const struct model_base *base = &model->bases[group->base];
      const struct expr *object = base->address;
      struct footprint footprint = footprint_of (
          model, group->accesses, group->count, question->scopes[side]);
      if (!footprint.low)
        footprint = (struct footprint){ .low = base->low, .high = base->high };
      if (footprint.low && question_admits (question, object)
          && question_admits (question, footprint.low)
          && question_admits (question, footprint.high))
        {
          group->start = expr_binary (model, EXPR_ADD, object, footprint.low);
          group->end = expr_binary (model, EXPR_ADD, object, footprint.high);
        }
    }
  group->is_measured = true;
  return group->start;
}

/* The test that two bases are one pointer, used element by element.  */
static const struct expr *
twins_test (struct inquiry *inquiry, const struct group *first,
            const struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = cursor_start (first, second);
  struct guard guard = { 0 };
  if (inquiry->compares_bases || first->has_privatisation
      || second->has_privatisation
      || test_pairs (inquiry, &cursor, &guard, true) != VERDICT_INDEPENDENT)
    return expr_constant (model, 0);
  const struct expr *same
      = expr_binary (model, EXPR_EQUAL, model->bases[first->base].address,
                     model->bases[second->base].address);
  return expr_and (model, same, finish_guard (model, &guard));
}

/* Whether the model's test of its rows keeps ROW from OTHER.  */
static bool
rows_cover (const struct model *model, int row, int other)
{
  return family_of (model, row) && other >= 0
         && (family_of (model, other) || model->bases[other].low);
}

/* Whether FIRST and SECOND, of different bases, need a test of their ranges. */
static bool
needs_range_test (struct inquiry *inquiry, struct group *first,
                  struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = cursor_start (first, second);
  if (!may_alias (model, first->base, second->base)
      || !cursor_advance (inquiry, &cursor))
    return false;
  if (rows_cover (model, first->base, second->base)
      || rows_cover (model, second->base, first->base))
    rely_on_rows (inquiry);
  else if (measure (&inquiry->question, first, 0)
           && measure (&inquiry->question, second, 1))
    return true;
  else
    inquiry_refuse (inquiry, &cursor, VERDICT_DEPENDENT);
  return false;
}

static void
test_two_ranges (struct inquiry *inquiry, const struct group *first,
                 const struct group *second)
{
  struct model *model = inquiry->question.model;
  const struct expr *test
      = expr_binary (model, EXPR_LESS_EQUAL, first->end, second->start);
  test = expr_or (
      model, test,
      expr_binary (model, EXPR_LESS_EQUAL, second->end, first->start));
  add_test (model, &inquiry->guard,
            expr_or (model, test, twins_test (inquiry, first, second)));
}

/* A number that groups share if they touch one element in each iteration, the
   same one; else 0.  A written one has been tested against itself.  */
static uint64_t
twin_number (struct inquiry *inquiry, const struct group *group)
{
  struct model *model = inquiry->question.model;
  struct model_access bare = model->accesses[group->accesses[0]];
  if (!inquiry->is_symmetric || inquiry->compares_bases
      || group->has_privatisation || !bare.offset || !bare.bytes)
    return 0;
  const struct expr *condition = bare.condition;
  bare.condition = NULL;
  const struct outcome *alone
      = pair_test (&inquiry->question, &bare, &bare, true);
  bool needs_condition = !expr_is (alone->guard, 1) || alone->layout;
  for (int index = 0; index < group->count; index++)
    {
      const struct model_access *each
          = &model->accesses[group->accesses[index]];
      if (each->offset != bare.offset || each->bytes != bare.bytes
          || each->loop != bare.loop || each->is_atomic
          || (needs_condition && each->condition != condition))
        return 0;
    }
  /* Equal expressions are one node, whose serial number is its own.  */
  const struct expr *pattern = expr_span (
      model, bare.offset, bare.bytes,
      needs_condition && condition ? condition : expr_constant (model, 1),
      bare.loop);
  return 1 + expr_node (pattern)->serial;
}

/* One test for all the groups that are listed.  */
static void
test_sorted_ranges (struct inquiry *inquiry)
{
  struct model *model = inquiry->question.model;
  const struct expr **spans = NULL;
  int count = 0;
  for (int side = 0; side < 2; side++)
    for (int index = 0; index < inquiry->sides[side].count; index++)
      {
        const struct group *group = &inquiry->sides[side].groups[index];
        if (!group->is_listed)
          continue;
        uint64_t traits
            = (group->is_written ? ACCPLUG_SPAN_WRITTEN : 0)
              | (side == 0 ? ACCPLUG_SPAN_FIRST : 0)
              | (side == 1 || inquiry->is_symmetric ? ACCPLUG_SPAN_SECOND : 0)
              | (uint64_t)group->base << ACCPLUG_SPAN_BASE_SHIFT
              | twin_number (inquiry, group) << ACCPLUG_SPAN_TWIN_SHIFT;
        const struct expr *span
            = expr_span (model, group->start, group->end,
                         model->bases[group->base].address, traits);
        STORE_PUSH (model, spans, count, span);
      }
  add_test (model, &inquiry->guard,
            expr_apart (model, conjoin (model, spans, count)));
}

struct verdict
inquiry_conclude (struct inquiry *inquiry)
{
  struct model *model = inquiry->question.model;
  const struct side *first = &inquiry->sides[0];
  const struct side *second = &inquiry->sides[!inquiry->is_symmetric];
  struct group *pairs[MOST_PAIRS_OF_BASES][2];
  int pair_count = 0;
  /* A base against itself comes first: it makes the better report, and its
     privatisation limits how it may overlap others.  */
  for (int pass = 0; pass < 2; pass++)
    for (int left = 0; left < first->count; left++)
      for (int right = inquiry->is_symmetric ? left : 0; right < second->count;
           right++)
        {
          struct group *one = &first->groups[left];
          struct group *other = &second->groups[right];
          bool is_one = are_kin (model, one->base, other->base);
          if (pass == 0 && is_one && !inquiry->compares_bases)
            test_one_base (inquiry, one, other);
          else if (pass == 1 && !is_one
                   && needs_range_test (inquiry, one, other))
            {
              one->is_listed = other->is_listed = true;
              struct group **pair = pairs[pair_count++ % MOST_PAIRS_OF_BASES];
              pair[0] = one, pair[1] = other;
            }
          if (inquiry->verdict.kind != VERDICT_INDEPENDENT)
            return inquiry->verdict;
        }

  inquiry->verdict.guard_tests_overlap |= pair_count > 0;
  if (pair_count > MOST_PAIRS_OF_BASES)
    test_sorted_ranges (inquiry);
  else
    for (int index = 0; index < pair_count; index++)
      test_two_ranges (inquiry, pairs[index][0], pairs[index][1]);
  const struct expr *guard = finish_guard (model, &inquiry->guard);
  inquiry->verdict.guard = expr_is (guard, 1) ? NULL : guard;
  inquiry->verdict.privatisations = inquiry->privatisations;
  return inquiry->verdict;
}
