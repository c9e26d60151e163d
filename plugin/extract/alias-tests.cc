/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The test at launch on which a model rests: that no store reaches what it has
   hoisted, and no access a scalar that it keeps in a register.

   It is made on the host's addresses, before anything is mapped.  The bounds in
   it may come from the very values that it protects.  That is sound, since they
   hold until the first stray store, which therefore lies within them.  */

#include "extract/region-model.h"
#include "common/abi-spans.h"
#include "gcc/descriptor.h"

/* How deep an address is searched for loads.  */
static const int ADDRESS_BUDGET = 200;
/* Past this many tests, their ranges are sorted instead.  */
static const size_t MOST_PAIRS = 96;

/* Whether VALUE is made of invariants and of what loops count.  */
static bool
is_computed (region_model &model, tree value, int *budget)
{
  if (!value || model.varying_depth (value) == INVARIANT)
    return true;
  if (--*budget < 0)
    return false;
  if (TREE_CODE (value) != SSA_NAME)
    {
      bool holds = EXPR_P (value);
      for (int index = 0; holds && index < TREE_OPERAND_LENGTH (value); index++)
        holds = is_computed (model, TREE_OPERAND (value, index), budget);
      return holds;
    }
  if (tree pure = model.definition (value))
    return is_computed (model, pure, budget);
  gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (value));
  int loop = phi ? model.headed_by (phi->bb) : 0;
  return loop
         && is_computed (model,
                         PHI_ARG_DEF_FROM_EDGE (
                             phi, loop_preheader_edge (model.loops[loop].gcc)),
                         budget);
}

/* The bytes from its address that no access to BASE leaves, as trees.  */
bool
region_model::extent_of (int index, tree *low, tree *high)
{
  const region_base &base = bases[index];
  auto argument = [&] (size_t place) {
    return get_or_create_ssa_default_def (
        fn, chain_index (place, DECL_ARGUMENTS (fn->decl)));
  };
  tree type = base.member_type                    ? base.member_type
              : TREE_CODE (base.node) != SSA_NAME ? TREE_TYPE (base.node)
              : base.param && (base.param->is_object || lang_GNU_Fortran ())
                  ? base.param->object_type
                  : NULL_TREE;
  if (!base.member_type && base.param && base.param->extent)
    {
      *low = argument (base.param->extent);
      *high = build2 (PLUS_EXPR, TREE_TYPE (*low), *low,
                      argument (base.param->extent + 1));
      return true;
    }
  if (!base.member_type && is_hoisted (base.node)
      && container_extent (loaded_from (base), low, high))
    return true;
  if (!type || int_size_in_bytes (type) <= 0)
    return false;
  *low = ssize_int (base.member_offset);
  *high = ssize_int (base.member_offset + int_size_in_bytes (type));
  return true;
}

/* Whether BASE is a whole variable, which a pointer reaches only from within it
   or from its end.  */
static bool
is_whole_variable (const region_base &base)
{
  return !base.member_type && !lang_GNU_Fortran ()
         && (base.kind == BASE_GLOBAL || (base.param && base.param->is_object));
}

/* BASE with the members that it was later split into, or what it may be if it
   is a choice.  */
static std::set<int>
choices_of (const region_model &model, int base)
{
  const region_base &whole = model.bases[base];
  std::set<int> found = whole.candidates;
  if (found.empty ())
    found.insert (base);
  for (int part = 0; !whole.member && part < (int)model.bases.size (); part++)
    if (model.bases[part].member && model.bases[part].node == whole.node)
      found.insert (part);
  return found;
}

/* Whether a launch is likely to be able to keep OTHER from DATA.  A wrong yes
   costs time alone, since the test then fails.  */
bool
region_model::is_testable (const region_access &other,
                           const region_access &data)
{
  int budget = ADDRESS_BUDGET;
  tree low, high;
  bool is_bounded
      = bases[other.base].is_hosts () && other.bytes
        && is_computed (*this, other.ref ? other.ref : other.pointer, &budget);
  for (int base : choices_of (*this, other.base))
    if (!bases[base].is_hosts ()
        || !(is_bounded || extent_of (base, &low, &high)
             || (is_whole_variable (bases[data.base])
                 && extent_of (data.base, &low, &high))))
      return false;
  return true;
}

bool
region_model::has_testable_accesses ()
{
  if (all_testable < 0)
    all_testable = std::all_of (
        accesses.begin (), accesses.end (), [&] (const region_access &each) {
          return bases[each.base].owner >= 0 || is_testable (each, each);
        });
  return all_testable;
}

const expr *
region_model::invariant (tree value)
{
  if (tree_fits_shwi_p (value))
    return expr_constant (abstract, tree_to_shwi (value));
  symbols.push_back ({ value, -1 });
  return expr_symbol (
      abstract, model_add_symbol (abstract, { INVARIANT, "tested", false, 0 }));
}

namespace
{
struct test_builder
{
  region_model &model;
  std::map<tree, const expr *> addresses = {};
  std::vector<const expr *> spans = {};
  std::set<const expr *> listed = {};
  std::map<int, bool> is_spanned = {};
  std::map<tree, uint64_t> objects = {};

  const expr *
  make (expr_kind kind, const expr *left, const expr *right)
  {
    return expr_binary (model.abstract, kind, left, right);
  }
  const expr *address_of (tree ref);
  const expr *address_of (int base);
  const expr *end_of (tree ref);
  const expr *misses (const expr *start, const expr *end, tree ref);
  const expr *base_misses (int base, bool is_chosen, const alias_test &);
  const expr *has_two_iterations (const alias_test &);
  const expr *holds (const alias_test &);
  void add_span (const expr *start, const expr *end, int base, uint64_t traits);
  bool add_footprints (int whole);
  bool add_spans (const alias_test &);
  const expr *all_of (std::vector<const expr *> parts);
};
}

const expr *
test_builder::address_of (tree ref)
{
  const expr *&address = addresses[ref];
  return address ? address
                 : address
                   = model.invariant (build1 (ADDR_EXPR, ptr_type_node, ref));
}

const expr *
test_builder::address_of (int base)
{
  tree node = model.bases[base].node;
  if (TREE_CODE (node) != SSA_NAME)
    return address_of (node);
  const expr *&address = addresses[node];
  return address ? address : address = model.invariant (node);
}

const expr *
test_builder::end_of (tree ref)
{
  return make (EXPR_ADD, address_of (ref),
               expr_constant (model.abstract,
                              MAX (int_size_in_bytes (TREE_TYPE (ref)), 1)));
}

const expr *
test_builder::misses (const expr *start, const expr *end, tree ref)
{
  return make (EXPR_OR, make (EXPR_LESS_EQUAL, end, address_of (ref)),
               make (EXPR_LESS_EQUAL, end_of (ref), start));
}

/* Any one of three proofs will do: by subscripts, by BASE's extent, and by
   where its pointer is.  */
const expr *
test_builder::base_misses (int base, bool is_chosen, const alias_test &test)
{
  const expr *start = address_of (base);
  const expr *any = expr_constant (model.abstract, 0);
  footprint range = is_chosen || base >= model.described_bases
                        ? footprint ()
                        : analysis_footprint (model.abstract, base, 0);
  if (range.low)
    any = make (EXPR_OR, make (EXPR_LESS_EQUAL, range.high, range.low),
                misses (make (EXPR_ADD, start, range.low),
                        make (EXPR_ADD, start, range.high), test.ref));
  if (const expr *is_exact = model.assumptions ())
    any = make (EXPR_AND, is_exact, any);
  else if (range.low)
    return any;

  tree low, high;
  if (model.extent_of (base, &low, &high))
    return make (EXPR_OR, any,
                 misses (make (EXPR_ADD, start, model.invariant (low)),
                         make (EXPR_ADD, start, model.invariant (high)),
                         test.ref));
  if (!is_whole_variable (model.bases[test.base])
      || !model.extent_of (test.base, &low, &high))
    return any;
  const expr *variable = address_of (test.base);
  const expr *end = make (EXPR_ADD, variable, model.invariant (high));
  return make (EXPR_OR, any,
               make (EXPR_OR, make (EXPR_LESS, start, variable),
                     make (EXPR_LESS, end, start)));
}

const expr *
test_builder::has_two_iterations (const alias_test &test)
{
  const expr *never = expr_constant (model.abstract, 0), *any = never;
  /* The load runs as often in each iteration, if the counts are all fixed.  */
  for (int loop = test.inner; loop > 0; loop = model.loops[loop].parent)
    {
      const expr *count = model.abstract->loops[loop].count;
      if (!count || expr_varies (model.abstract, count, 0))
        break;
      if (model.is_asserted (loop) && model.encloses (loop, test.writing))
        any = make (
            EXPR_OR, any,
            make (EXPR_NOT_EQUAL, count, expr_constant (model.abstract, 1)));
      if (loop == test.other)
        break;
    }
  return any;
}

const expr *
test_builder::holds (const alias_test &test)
{
  if (test.kind == TEST_ITERATIONS)
    return has_two_iterations (test);
  if (test.other_ref)
    return misses (address_of (test.other_ref), end_of (test.other_ref),
                   test.ref);
  const expr *all = expr_constant (model.abstract, 1);
  for (int base : choices_of (model, test.other))
    all = make (
        EXPR_AND, all,
        base_misses (base, !model.bases[test.other].candidates.empty (), test));
  return all;
}

void
test_builder::add_span (const expr *start, const expr *end, int base,
                        uint64_t traits)
{
  uint64_t object
      = objects.emplace (model.bases[base].node, objects.size ()).first->second;
  const expr *span = expr_span (model.abstract, start, end, address_of (base),
                                traits | object << ACCPLUG_SPAN_BASE_SHIFT);
  if (listed.insert (span).second)
    spans.push_back (span);
}

/* Add what the region touches of the base WHOLE; false if that has no bound. */
bool
test_builder::add_footprints (int whole)
{
  if (!is_spanned.emplace (whole, false).second)
    return is_spanned[whole];
  for (int base : choices_of (model, whole))
    {
      footprint range = base < model.described_bases
                            ? analysis_footprint (model.abstract, base, 0)
                            : footprint ();
      if (!range.low)
        return false;
      add_span (make (EXPR_ADD, address_of (base), range.low),
                make (EXPR_ADD, address_of (base), range.high), base,
                ACCPLUG_SPAN_SECOND);
    }
  return is_spanned[whole] = true;
}

/* Make TEST a part of one sorted test, or return false.  That passes over the
   spans of one object.  */
bool
test_builder::add_spans (const alias_test &test)
{
  if (test.kind != TEST_RANGE || !model.bases[test.other].candidates.empty ()
      || model.bases[test.other].node == model.bases[test.base].node)
    return false;
  if (test.other_ref)
    add_span (address_of (test.other_ref), end_of (test.other_ref), test.other,
              ACCPLUG_SPAN_SECOND);
  else if (!add_footprints (test.other))
    return false;
  add_span (address_of (test.ref), end_of (test.ref), test.base,
            ACCPLUG_SPAN_FIRST | ACCPLUG_SPAN_WRITTEN);
  return true;
}

/* Balanced, so that whoever walks it does not recurse deeply.  */
const expr *
test_builder::all_of (std::vector<const expr *> parts)
{
  for (size_t index = 0; index + 1 < parts.size (); index += 2)
    parts.push_back (make (EXPR_AND, parts[index], parts[index + 1]));
  return parts.empty () ? expr_constant (model.abstract, 1) : parts.back ();
}

const expr *
region_model::test_of (const std::vector<alias_test> &tests)
{
  test_builder builder = { *this };
  std::vector<const expr *> parts;
  std::multimap<hashval_t, const alias_test *> done;
  for (const alias_test &test : tests)
    {
      if (tests.size () > MOST_PAIRS && builder.add_spans (test))
        continue;
      hashval_t hash = iterative_hash_expr (test.ref, test.other);
      auto is_same = [&] (const std::pair<hashval_t, const alias_test *> &old) {
        return old.second->kind == test.kind && old.second->other == test.other
               && old.second->inner == test.inner
               && old.second->writing == test.writing
               && old.second->other_ref == test.other_ref
               && operand_equal_p (old.second->ref, test.ref, 0);
      };
      if (std::any_of (done.lower_bound (hash), done.upper_bound (hash),
                       is_same))
        continue;
      done.insert ({ hash, &test });
      parts.push_back (builder.holds (test));
    }
  if (!builder.spans.empty ())
    parts.push_back (expr_apart (abstract, builder.all_of (builder.spans)));
  if (!builder.spans.empty () && assumptions ())
    parts.push_back (assumptions ());
  return builder.all_of (parts);
}

std::vector<size_t>
region_model::unsafe_promotions (bool *others_need_tests)
{
  std::vector<size_t> unsafe;
  for (size_t index = 0; index < source.params.size (); index++)
    {
      std::vector<alias_test> needed;
      if (source.params[index].is_promoted
          && (check_promoted (index, &needed).kind != ALIAS_NO
              || test_of (needed) == expr_constant (abstract, 0)))
        unsafe.push_back (index);
      else
        *others_need_tests |= !needed.empty ();
    }
  return unsafe;
}

const expr *
region_model::alias_guard ()
{
  if (alias_guard_made)
    return alias_guard_made;
  bool is_possible = true;
  for (size_t index = 0; index < source.params.size (); index++)
    if (source.params[index].is_promoted)
      is_possible &= check_promoted (index, &alias_tests).kind == ALIAS_NO;
  return alias_guard_made
         = is_possible ? test_of (alias_tests) : expr_constant (abstract, 0);
}
