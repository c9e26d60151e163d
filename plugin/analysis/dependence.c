/* Decide whether two sets of accesses can conflict.

   In: a question about loops.  Out: a verdict, with the pair of accesses that
   forbids the change, or the guard and remedies under which it is safe.
   Accesses to one root are compared in pairs; different roots, by their
   footprints.  */

#include "analysis/analysis.h"

#include "analysis/cover.h"
#include "analysis/footprint.h"
#include "analysis/pair.h"

enum
{
  ISL_BUDGET = 100,
  /* The bytes of an array that each thread may copy to reduce it: where an
     inner loop could run in parallel instead, and elsewhere.  */
  SMALL_COPY = 512,
  LARGEST_COPY = 1 << 18
};

/* The accesses to one root on one side of a question.  */
struct group
{
  int root;
  int *accesses;
  int count;
  bool is_written, has_remedy, is_measured;
  bool is_mixed; /* It holds other rows of ROOT's family too.  */
  const struct expr *start, *end; /* Addresses; null if there is no bound.  */
};

struct side
{
  struct group *groups;
  int count;
};

/* A conjunction under construction.  */
struct guard
{
  const struct expr **tests;
  struct layout *layouts;
  int test_count, layout_count;
};

struct inquiry
{
  struct question question;
  struct side sides[2]; /* The second is unused if IS_SYMMETRIC.  */
  bool is_symmetric;    /* Iterations of one loop against each other.  */
  bool offers_remedies;
  struct guard guard;
  struct remedy *remedies;
  struct verdict verdict;
};

static struct inquiry
start_inquiry (struct model *model, int loop, int scope, enum relation relation)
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

/* Compare the counters of FIRST and SECOND, inside those added so far.  */
static void
add_level (struct inquiry *inquiry, int first, int second)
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
family_of (const struct model *model, int root)
{
  return root < 0 ? 0 : model->roots[root].family;
}

static bool
are_kin (const struct model *model, int first, int second)
{
  return first == second
         || (family_of (model, first)
             && family_of (model, first) == family_of (model, second));
}

static void
add_access (struct model *model, struct side *side, int index)
{
  const struct model_access *access = &model->accesses[index];
  int place = 0;
  while (place < side->count
         && !are_kin (model, side->groups[place].root, access->root))
    place++;
  if (place == side->count)
    {
      struct group fresh = { .root = access->root };
      STORE_PUSH (model, side->groups, side->count, fresh);
    }
  struct group *group = &side->groups[place];
  STORE_PUSH (model, group->accesses, group->count, index);
  group->is_written |= access->is_write;
  group->is_mixed |= group->root != access->root;
}

static bool
is_inside (const struct model *model, int access, int loop)
{
  return model_loop_contains (model, loop, model->accesses[access].loop);
}

/* Whether each iteration of LOOP has its own ROOT.  */
static bool
is_owned (const struct model *model, int root, int loop)
{
  return root >= 0 && model->roots[root].owner >= 0
         && model_loop_contains (model, loop, model->roots[root].owner);
}

static void
add_test (struct model *model, struct guard *guard, const struct expr *test)
{
  if (!expr_is (test, 1))
    STORE_PUSH (model, guard->tests, guard->test_count, test);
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
  int serial = model->private_data->guard_count++;
  int kept = 0;
  for (int index = 0; index < guard->test_count; index++)
    {
      const struct expr *test = guard->tests[index];
      const intptr_t key[] = { TOPIC_SEEN, serial, (intptr_t)test };
      const void **slot = store_slot (model, key, LENGTH (key));
      if (!*slot)
        *slot = guard->tests[kept++] = test;
    }
  return conjoin (model, guard->tests, kept);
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

/* A walk over the pairs from two groups that may conflict.  */
struct cursor
{
  const struct group *groups[2];
  int places[2];
  int accesses[2];
};

static struct cursor
start_cursor (const struct group *first, const struct group *second)
{
  return (struct cursor){ .groups = { first, second }, .places = { 0, -1 } };
}

static bool
next_pair (const struct inquiry *inquiry, struct cursor *cursor)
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

static void
refuse (struct inquiry *inquiry, const struct cursor *cursor,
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
  while (next_pair (inquiry, cursor))
    {
      const struct model_access *first = &model->accesses[cursor->accesses[0]];
      const struct model_access *second = &model->accesses[cursor->accesses[1]];
      if (!first->offset || !second->offset || !first->bytes || !second->bytes
          || (is_quick
              && poly_varying (model, first->offset, loops[0])
                     != poly_varying (model, second->offset, loops[1])))
        return VERDICT_DEPENDENT;
      const struct outcome *outcome
          = family_of (model, first->root)
                ? rows_test (&inquiry->question, first, second)
                : pair_test (&inquiry->question, first, second, is_quick);
      if (expr_is (outcome->guard, 0))
        return outcome->is_too_costly ? VERDICT_TOO_COSTLY : VERDICT_DEPENDENT;
      if (outcome != previous)
        add_outcome (model, guard, outcome);
      previous = outcome;
    }
  return VERDICT_INDEPENDENT;
}

/* Whether ROOT may start at another address for each of two accesses.  */
static bool
base_moves (const struct question *question, int root)
{
  const struct model *model = question->model;
  const struct model_root *object = &model->roots[root];
  if (object->owner >= 0 && expr_level (model, object->base) <= object->owner)
    return false;
  return expr_varies (model, object->base, question->loops[0])
         || expr_varies (model, object->base, question->loops[1]);
}

static bool
find_reduction (const struct inquiry *inquiry, const struct group *group,
                enum remedy_kind *kind)
{
  const struct model *model = inquiry->question.model;
  int loop = inquiry->question.loops[0];
  const struct model_access *first = &model->accesses[group->accesses[0]];
  bool is_element
      = first->offset && !expr_varies (model, first->offset, loop)
        && !expr_varies (model, model->roots[group->root].base, loop);
  for (int index = 0; index < group->count; index++)
    {
      const struct model_access *access
          = &model->accesses[group->accesses[index]];
      if (!access->update || access->update != first->update)
        return false;
      is_element &= access->offset == first->offset;
    }
  *kind = is_element ? REMEDY_REDUCE_ELEMENT : REMEDY_REDUCE_ARRAY;
  return true;
}

/* Whether each access of GROUP walks along with a loop inside LOOP.  */
static bool
is_walked_inside (struct model *model, const struct group *group, int loop)
{
  for (int index = 0; index < group->count; index++)
    {
      const struct model_access *access
          = &model->accesses[group->accesses[index]];
      const struct expr *stride
          = access->offset && access->loop != loop
                ? expr_stride (model, access->offset, access->loop)
                : NULL;
      if (!stride || expr_is (stride, 0))
        return false;
    }
  return true;
}

/* The test that each thread can afford a copy of all that GROUP may update.  */
static const struct expr *
reducible_test (const struct inquiry *inquiry, const struct group *group)
{
  struct model *model = inquiry->question.model;
  int loop = inquiry->question.loops[0];
  const struct model_root *root = &model->roots[group->root];
  const struct expr *zero = expr_constant (model, 0);
  struct footprint range = footprint_of (model, group->accesses, group->count,
                                         inquiry->question.scopes[0]);
  const struct expr *size
      = range.low ? poly_subtract (model, range.plain_high, range.plain_low)
                  : NULL;
  if (root->contents == CONTENTS_RECORDS)
    return zero;
  /* A time loop around "a[i] += ..." should leave the threads to the inner.  */
  if (is_walked_inside (model, group, loop))
    return expr_constant (model, size && size->kind == EXPR_CONSTANT
                                     && size->value <= SMALL_COPY);
  if (size)
    return poly_at_most (model, size, expr_constant (model, LARGEST_COPY));

  const struct expr *bytes = model->accesses[group->accesses[0]].bytes;
  if (root->contents != CONTENTS_ARRAY || !root->low
      || bytes->kind != EXPR_CONSTANT
      || footprint_of (model, group->accesses, group->count, loop).low)
    return zero;
  const struct expr *test = poly_at_most (
      model, root->high, poly_shift (model, root->low, LARGEST_COPY));
  for (int side = 0; side < 2; side++)
    {
      const struct expr *spare = expr_binary (
          model, EXPR_REMAINDER, side ? root->high : root->low, bytes);
      test = expr_and (model, test,
                       expr_binary (model, EXPR_EQUAL, spare, zero));
    }
  return test;
}

static bool
apply_remedy (struct inquiry *inquiry, struct group *group)
{
  struct model *model = inquiry->question.model;
  int loop = inquiry->question.loops[0];
  for (int index = 0; index < group->count; index++)
    if (model->accesses[group->accesses[index]].is_atomic)
      return false;

  bool is_row = family_of (model, group->root);
  struct remedy remedy = { REMEDY_PRIVATISE, group->root };
  const struct expr *test = expr_constant (model, 0);
  if (find_reduction (inquiry, group, &remedy.kind))
    test = remedy.kind == REMEDY_REDUCE_ARRAY && !is_row
               ? reducible_test (inquiry, group)
               : expr_constant (model, remedy.kind == REMEDY_REDUCE_ELEMENT);
  else if (!is_row
           && footprint_of (model, group->accesses, group->count, loop).low)
    test = cover_is_scratch (model, group->root, loop,
                             inquiry->question.scopes[0]);
  if (expr_is (test, 0))
    return false;
  add_test (model, &inquiry->guard, test);
  inquiry->verdict.guard_tests_sizes |= !expr_is (test, 1);
  STORE_PUSH (model, inquiry->remedies, inquiry->verdict.remedy_count, remedy);
  group->has_remedy = true;
  return true;
}

static void
rely_on_rows (struct inquiry *inquiry)
{
  add_test (inquiry->question.model, &inquiry->guard,
            inquiry->question.model->rows_apart);
  inquiry->verdict.guard_tests_overlap = true;
}

static void
test_one_root (struct inquiry *inquiry, struct group *first,
               struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = start_cursor (first, second);
  struct guard guard = { 0 };
  enum verdict_kind kind = VERDICT_INDEPENDENT;
  bool is_one_base = first->root >= 0 && first->root == second->root
                     && !first->is_mixed && !second->is_mixed
                     && !base_moves (&inquiry->question, first->root);
  bool has_rows = !is_one_base && family_of (model, first->root);
  if (is_one_base || has_rows)
    kind = test_pairs (inquiry, &cursor, &guard, false);
  else if (next_pair (inquiry, &cursor))
    kind = VERDICT_DEPENDENT;

  if (kind == VERDICT_INDEPENDENT)
    {
      if (has_rows && !model->roots[first->root].is_restrict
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
  else if (!inquiry->offers_remedies || first->root < 0 || has_rows
           || !apply_remedy (inquiry, first))
    refuse (inquiry, &cursor, kind);
  else
    blame (inquiry, &cursor);
}

/* Whether OTHER was made before FRESH, and so cannot point into it.  */
static bool
predates (const struct model *model, const struct model_root *other,
          const struct model_root *fresh)
{
  return fresh->owner >= 0
         && (other->family || !expr_varies (model, other->base, fresh->owner));
}

static bool
may_alias (const struct model *model, int first, int second)
{
  if (first < 0 || second < 0)
    return true;
  const struct model_root *one = &model->roots[first];
  const struct model_root *other = &model->roots[second];
  return !one->is_restrict && !other->is_restrict
         && !(one->is_object && other->is_object)
         && !predates (model, one, other) && !predates (model, other, one);
}

/* Find GROUP's first and last address; false if a guard cannot know them.  */
static bool
measure (const struct question *question, struct group *group, int side)
{
  struct model *model = question->model;
  if (!group->is_measured && group->root >= 0
      && !family_of (model, group->root))
    {
      const struct model_root *root = &model->roots[group->root];
      const struct expr *base = root->base;
      struct footprint footprint = footprint_of (
          model, group->accesses, group->count, question->scopes[side]);
      if (!footprint.low)
        footprint = (struct footprint){ .low = root->low, .high = root->high };
      if (footprint.low && question_admits (question, base)
          && question_admits (question, footprint.low)
          && question_admits (question, footprint.high))
        {
          group->start = expr_binary (model, EXPR_ADD, base, footprint.low);
          group->end = expr_binary (model, EXPR_ADD, base, footprint.high);
        }
    }
  group->is_measured = true;
  return group->start;
}

/* The test that two roots are one pointer, used element by element.  */
static const struct expr *
twins_test (struct inquiry *inquiry, const struct group *first,
            const struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = start_cursor (first, second);
  struct guard guard = { 0 };
  if (first->has_remedy || second->has_remedy
      || test_pairs (inquiry, &cursor, &guard, true) != VERDICT_INDEPENDENT)
    return expr_constant (model, 0);
  const struct expr *same
      = expr_binary (model, EXPR_EQUAL, model->roots[first->root].base,
                     model->roots[second->root].base);
  return expr_and (model, same, finish_guard (model, &guard));
}

/* Whether the model's test of its rows keeps ROW from OTHER.  */
static bool
rows_cover (const struct model *model, int row, int other)
{
  return family_of (model, row) && other >= 0
         && (family_of (model, other) || model->roots[other].low);
}

static void
test_two_roots (struct inquiry *inquiry, struct group *first,
                struct group *second)
{
  struct model *model = inquiry->question.model;
  struct cursor cursor = start_cursor (first, second);
  if (!may_alias (model, first->root, second->root)
      || !next_pair (inquiry, &cursor))
    return;
  if (rows_cover (model, first->root, second->root)
      || rows_cover (model, second->root, first->root))
    {
      rely_on_rows (inquiry);
      return;
    }
  if (!measure (&inquiry->question, first, 0)
      || !measure (&inquiry->question, second, 1))
    {
      refuse (inquiry, &cursor, VERDICT_DEPENDENT);
      return;
    }
  const struct expr *test
      = expr_binary (model, EXPR_LESS_EQUAL, first->end, second->start);
  test = expr_or (
      model, test,
      expr_binary (model, EXPR_LESS_EQUAL, second->end, first->start));
  add_test (model, &inquiry->guard,
            expr_or (model, test, twins_test (inquiry, first, second)));
  inquiry->verdict.guard_tests_overlap = true;
}

static struct verdict
conclude (struct inquiry *inquiry)
{
  struct model *model = inquiry->question.model;
  const struct side *first = &inquiry->sides[0];
  const struct side *second = &inquiry->sides[!inquiry->is_symmetric];
  /* A root against itself comes first: it makes the better report, and its
     remedy limits how it may overlap others.  */
  for (int pass = 0; pass < 2; pass++)
    for (int left = 0; left < first->count; left++)
      for (int right = inquiry->is_symmetric ? left : 0; right < second->count;
           right++)
        {
          struct group *one = &first->groups[left];
          struct group *other = &second->groups[right];
          bool is_one = are_kin (model, one->root, other->root);
          if (pass == 0 && is_one)
            test_one_root (inquiry, one, other);
          else if (pass == 1 && !is_one)
            test_two_roots (inquiry, one, other);
          if (inquiry->verdict.kind != VERDICT_INDEPENDENT)
            return inquiry->verdict;
        }

  const struct expr *guard = finish_guard (model, &inquiry->guard);
  inquiry->verdict.guard = expr_is (guard, 1) ? NULL : guard;
  inquiry->verdict.remedies = inquiry->remedies;
  return inquiry->verdict;
}

/* The iterations of LOOP against each other, across all of OUTER.  */
static struct inquiry
start_parallel_inquiry (struct model *model, int loop, int outer, int scope,
                        const char *included)
{
  struct inquiry inquiry
      = start_inquiry (model, outer, scope, RELATION_DIFFERENT);
  inquiry.is_symmetric = true;
  add_level (&inquiry, loop, loop);
  for (int index = 0; index < model->access_count && loop > 0; index++)
    if (is_inside (model, index, outer) && (!included || included[index])
        && !is_owned (model, model->accesses[index].root, loop))
      add_access (model, &inquiry.sides[0], index);
  return inquiry;
}

struct verdict
analysis_loop (struct model *model, int loop, int scope)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, scope, NULL);
  inquiry.offers_remedies = true;
  return conclude (&inquiry);
}

struct verdict
analysis_part (struct model *model, int loop, const char *included)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, loop, included);
  return conclude (&inquiry);
}

static bool
is_regular (const struct model *model, const struct model_access *access,
            int loop)
{
  return access->offset && access->bytes && !access->is_atomic
         && access->bytes->kind == EXPR_CONSTANT
         && access_is_certain (model, access, loop)
         && !(access->condition && expr_varies (model, access->condition, loop))
         && !(access->update && !expr_varies (model, access->offset, loop));
}

struct verdict
analysis_certain_dependence (struct model *model, int loop)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, loop, loop, NULL);
  for (int index = 0; index < inquiry.sides[0].count; index++)
    {
      const struct group *group = &inquiry.sides[0].groups[index];
      /* Each gang has its own copy of what the region owns.  */
      if (group->root < 0 || model->roots[group->root].owner == 0
          || base_moves (&inquiry.question, group->root))
        continue;
      struct cursor cursor = start_cursor (group, group);
      while (next_pair (&inquiry, &cursor))
        {
          const struct model_access *first
              = &model->accesses[cursor.accesses[0]];
          const struct model_access *second
              = &model->accesses[cursor.accesses[1]];
          if (first->is_write != second->is_write
              && is_regular (model, first, loop)
              && is_regular (model, second, loop)
              && pair_must_meet (&inquiry.question, first, second))
            {
              refuse (&inquiry, &cursor, VERDICT_DEPENDENT);
              return inquiry.verdict;
            }
        }
    }
  return inquiry.verdict;
}

struct verdict
analysis_interchange (struct model *model, int loop, int outer, int scope)
{
  struct inquiry inquiry
      = start_parallel_inquiry (model, loop, outer, scope, NULL);
  return conclude (&inquiry);
}

struct verdict
analysis_undisturbed (struct model *model, int access, int loop, int scope)
{
  struct inquiry inquiry = start_inquiry (model, loop, scope, RELATION_ANY);
  const struct model_access *kept = &model->accesses[access];
  add_access (model, &inquiry.sides[0], access);
  for (int index = 0; index < model->access_count; index++)
    {
      const struct model_access *other = &model->accesses[index];
      bool is_same_element = kept->root >= 0 && other->root == kept->root
                             && kept->offset && other->offset == kept->offset
                             && other->bytes == kept->bytes;
      if (other->is_write && !is_same_element && is_inside (model, index, loop))
        add_access (model, &inquiry.sides[1], index);
    }
  return conclude (&inquiry);
}

/* The first loop in LOOP, or -1.  */
static int
first_child (const struct model *model, int loop)
{
  for (int child = loop + 1; child < model->loop_count; child++)
    if (model->loops[child].parent == loop)
      return child;
  return -1;
}

struct verdict
analysis_fusion (struct model *model, int first, int second, int depth)
{
  struct inquiry inquiry
      = start_inquiry (model, first, first, RELATION_DIFFERENT);
  inquiry.question.loops[1] = inquiry.question.scopes[1] = second;
  for (int index = 0; index < model->access_count; index++)
    if (is_inside (model, index, first))
      add_access (model, &inquiry.sides[0], index);
    else if (is_inside (model, index, second))
      add_access (model, &inquiry.sides[1], index);
  for (int level = 0; level < depth && first > 0 && second > 0; level++)
    {
      add_level (&inquiry, first, second);
      first = first_child (model, first);
      second = first_child (model, second);
    }
  return conclude (&inquiry);
}

/* Compare the counters of the loops from OUTER down to INNER.  */
static void
add_levels (struct inquiry *inquiry, int outer, int inner)
{
  if (inner != outer)
    add_levels (inquiry, outer, inquiry->question.model->loops[inner].parent);
  add_level (inquiry, inner, inner);
}

struct verdict
analysis_distribution (struct model *model, int loop, int cut, int scope)
{
  struct inquiry inquiry = start_inquiry (model, loop, scope, RELATION_LATER);
  for (int index = 0; index < model->access_count; index++)
    if (is_inside (model, index, loop))
      add_access (model, &inquiry.sides[index >= cut], index);
  if (inquiry.sides[0].count == 0 || inquiry.sides[1].count == 0)
    return inquiry.verdict;

  /* The cut may pass through inner loops too.  */
  int inner = model->accesses[cut].loop;
  while (inner > loop && !is_inside (model, cut - 1, inner))
    inner = model->loops[inner].parent;
  add_levels (&inquiry, loop,
              model_loop_contains (model, loop, inner) ? inner : loop);

  /* What an iteration owns would not last from one loop to the other.  */
  for (int left = 0; left < inquiry.sides[0].count; left++)
    for (int right = 0; right < inquiry.sides[1].count; right++)
      {
        const struct group *one = &inquiry.sides[0].groups[left];
        const struct group *other = &inquiry.sides[1].groups[right];
        struct cursor cursor = start_cursor (one, other);
        if (one->root == other->root && is_owned (model, one->root, loop)
            && next_pair (&inquiry, &cursor))
          {
            refuse (&inquiry, &cursor, VERDICT_DEPENDENT);
            return inquiry.verdict;
          }
      }
  return conclude (&inquiry);
}
