/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build the analysis's model of a region: its loops, its bases, and each access
   with the condition under which it runs.  */

#include "extract/affine.h"
#include "gcc/descriptor.h"

/* Whether IN is the only way on from its block, within an iteration.  */
static bool
is_sure (region_model &region, edge in)
{
  edge exit = region.loops[region.home (in->src)].exit;
  if (single_succ_p (in->src) || (exit && in->src == exit->src))
    return true;
  unsigned live = 0;
  for (edge out : in->src->succs)
    live += !region.is_dead_end (out->dest);
  return live == 1 && !region.is_dead_end (in->dest);
}

/* Where IN's block goes on by IN; null if the model cannot say.  */
const expr *
affine_builder::test_of (edge in)
{
  int loop = region.home (in->src);
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (in->src));
  if (!test || !region.encloses (loop, region.home (in->dest)))
    return NULL;
  int saved = at;
  bool could_assume = may_assume;
  at = loop, may_assume = false;
  const expr *holds
      = translate (build2 (gimple_cond_code (test), boolean_type_node,
                           gimple_cond_lhs (test), gimple_cond_rhs (test)))
            .value;
  at = saved, may_assume = could_assume;
  return in->flags & EDGE_FALSE_VALUE ? make (EXPR_EQUAL, holds, number (0))
                                      : holds;
}

affine_builder::guard
affine_builder::guard_of (edge in)
{
  guard before = guard_of (in->src);
  if (is_sure (region, in))
    return before;
  const expr *holds = test_of (in);
  if (!holds)
    return { before.holds, false };
  return { before.holds ? make (EXPR_AND, before.holds, holds) : holds,
           before.is_certain };
}

/* The nearest block above BLOCK that is in no loop that has since ended.  */
static basic_block
block_above (region_model &region, basic_block block, bool *after_loop)
{
  basic_block above = get_immediate_dominator (CDI_DOMINATORS, block);
  for (*after_loop = false;
       !region.encloses (region.home (above), region.home (block));
       *after_loop = true)
    above = get_immediate_dominator (CDI_DOMINATORS, above);
  return above;
}

static bool
is_forward (region_model &region, edge in)
{
  return !(in->flags & (EDGE_DFS_BACK | EDGE_IRREDUCIBLE_LOOP))
         && region.encloses (region.home (in->src), region.home (in->dest));
}

affine_builder::guard
affine_builder::guard_of (basic_block block)
{
  if (block->index == ENTRY_BLOCK)
    return { NULL, true };
  auto known = guards.find (block);
  if (known != guards.end ())
    return known->second;

  bool after_loop;
  basic_block above = block_above (region, block, &after_loop);
  guard result = guards[block] = guard_of (above);
  if (!region.always_reaches (above, block) && !region.headed_by (block))
    {
      result = { number (0), true };
      for (edge in : block->preds)
        if (after_loop || !is_forward (region, in))
          {
            result = { guards[block].holds, false };
            break;
          }
        else
          {
            guard part = guard_of (in);
            result = { make (EXPR_OR, result.holds, part.holds),
                       result.is_certain && part.is_certain };
          }
    }
  if (region.headed_by (block) && !region.loops[region.home (block)].count)
    result.is_certain = false;
  return guards[block] = result;
}

/* A truth that may differ in each iteration of LOOP.  */
const expr *
affine_builder::unknown_test (int loop)
{
  region.symbols.push_back ({ NULL_TREE, -1 });
  int truth = model_add_symbol (abstract, { loop, "test", false, 0 });
  return make (EXPR_LESS, number (0), expr_symbol (abstract, truth));
}

const expr *
affine_builder::exact_guard (edge in)
{
  const expr *holds = is_sure (region, in) ? number (1) : test_of (in);
  if (!holds && (in->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)))
    {
      const expr *&truth = unknown_tests[in->src];
      holds = truth = truth ? truth : unknown_test (region.home (in->src));
      if (in->flags & EDGE_FALSE_VALUE)
        holds = make (EXPR_EQUAL, holds, number (0));
    }
  return make (EXPR_AND, exact_guard (in->src),
               holds ? holds : unknown_test (region.home (in->src)));
}

/* Like guard_of, with a symbol for each test that the model cannot say.  */
const expr *
affine_builder::exact_guard (basic_block block)
{
  guard plain = guard_of (block);
  if (plain.is_certain)
    return plain.holds ? plain.holds : number (1);
  if (exact_guards.count (block))
    return exact_guards[block];
  bool after_loop;
  basic_block above = block_above (region, block, &after_loop);
  if (region.always_reaches (above, block) || region.headed_by (block))
    return exact_guards[block] = exact_guard (above);
  const expr *result = number (0);
  for (edge in : block->preds)
    if (after_loop || !is_forward (region, in))
      return exact_guards[block] = make (EXPR_AND, exact_guard (above),
                                         unknown_test (region.home (block)));
    else
      result = make (EXPR_OR, result, exact_guard (in));
  return exact_guards[block] = result;
}

void
affine_builder::move_to (basic_block block, int loop)
{
  at = loop;
  where = guard_of (block);
}

/* Whether accesses of different types count as disjoint.  */
static bool
types_separate (region_model &region)
{
  if (alias_type_rule () != TYPES_PROVE_LAST)
    return alias_type_rule () == TYPES_PROVE;
  return !region.has_testable_accesses ();
}

/* Look in PART of ACCESS's offset for a scanned value that it advances.  */
static void
find_cursor (region_model &region, const region_access &access,
             const expr *part, model_access *described)
{
  if (!part)
    return;
  for (const expr *operand : part->operands)
    find_cursor (region, access, operand, described);
  tree value = part->kind == EXPR_SYMBOL ? region.symbols[part->value].value
                                         : NULL_TREE;
  while (value
         && (TREE_CODE (value) == POINTER_DIFF_EXPR || CONVERT_EXPR_P (value)))
    value = TREE_OPERAND (value, 0);
  if (int advance
      = value ? region.advance_of (value, access.stmt, &described->cursor_loop)
              : 0)
    described->cursor = part, described->advance = advance;
}

void
affine_builder::add_access (const region_access &access)
{
  int loop = region.home (access.stmt->bb);
  /* A bound that is read in the test is read once.  */
  const region_loop &around = region.loops[loop];
  if (around.count && around.top_tested
      && dominated_by_p (CDI_DOMINATORS, around.exit->src, access.stmt->bb))
    loop = around.parent;
  move_to (access.stmt->bb, loop);
  starting = region.home (access.stmt->bb);

  model_access described = {};
  described.base = access.base;
  described.loop = loop;
  /* A bit-field shares its bytes with the rest of its record.  */
  tree ref = access.ref;
  while (ref && contains_bitfld_component_ref_p (ref))
    ref = TREE_OPERAND (ref, 0);
  tree bytes
      = ref == access.ref ? access.bytes : TYPE_SIZE_UNIT (TREE_TYPE (ref));
  described.bytes = bytes ? exact (bytes) : number (1);
  if (bytes)
    described.offset = offset_of (ref ? build1 (ADDR_EXPR, ptr_type_node, ref)
                                      : access.pointer,
                                  access.base);
  if (described.offset)
    described.offset = expr_simplify (abstract, described.offset);
  find_cursor (region, access, described.offset, &described);
  described.condition = where.holds;
  if (ref == access.ref && access.role < ROLE_ESCAPE_READ
      && !region.is_dead_end (access.stmt->bb))
    {
      described.is_certain = where.is_certain;
      if (!(access.stmt->bb->flags & BB_IRREDUCIBLE_LOOP))
        described.exact_condition = exact_guard (access.stmt->bb);
    }
  described.is_write = access.writes ();
  described.is_fatal
      = access.role >= ROLE_ESCAPE_READ && region.is_dead_end (access.stmt->bb);
  /* A message may show an array, which must then have its right values.  */
  described.is_final
      = region.is_dead_end (access.stmt->bb)
        && (access.writes () || region.bases[access.base].kind == BASE_DERIVED);
  described.is_atomic = access.role == ROLE_ATOMIC;

  tree type = access.ref ? TREE_TYPE (access.ref) : void_type_node;
  if (access.update && ref == access.ref)
    described.update = access.update + 16 * (int)TYPE_MODE (type);
  if (types_separate (region)
      && (INTEGRAL_TYPE_P (type) || SCALAR_FLOAT_TYPE_P (type))
      && ref == access.ref && get_alias_set (ref) == get_alias_set (type))
    described.type_class = get_alias_set (type);
  model_add_access (abstract, described);
}

static base_contents
contents_of (const region_base &base)
{
  if (!base.element_type || AGGREGATE_TYPE_P (base.element_type))
    return CONTENTS_RECORDS;
  /* A bare pointer's bounds are those of a mapping, which may hold more.  */
  bool is_bare = base.kind == BASE_POINTER && !base.member_type
                 && !(base.param && base.param->object_type)
                 && !(loaded_from (base) && in_descriptor (loaded_from (base)));
  return INTEGRAL_TYPE_P (base.element_type) || !is_bare ? CONTENTS_ARRAY
                                                         : CONTENTS_ELEMENTS;
}

/* A value that the runtime gives once it has mapped the bases.  */
const expr *
affine_builder::mapping_symbol (int base, int limit, const char *name)
{
  region.symbols.push_back ({ NULL_TREE, base, limit });
  return expr_symbol (
      abstract, model_add_symbol (abstract, { INVARIANT, name, false, 0 }));
}

void
affine_builder::build ()
{
  model_loop whole = { -1, number (1), NULL };
  if (!abstract->loop_count)
    model_add_loop (abstract, whole);
  for (size_t index = 1; index < region.loops.size (); index++)
    {
      const region_loop &loop = region.loops[index];
      move_to (loop_preheader_edge (loop.gcc)->src, loop.parent);
      starting = (int)index;
      model_add_loop (
          abstract,
          { loop.parent,
            loop.count ? expr_simplify (abstract, exact (loop.count)) : NULL,
            region.facts[index].is_ordered && loop.bound
                ? expr_simplify (abstract, exact (loop.bound))
                : NULL });
    }

  for (size_t index = 0; index < region.bases.size (); index++)
    {
      const region_base &base = region.bases[index];
      const char *name = region.keep_text (base.name);
      region.symbols.push_back ({ NULL_TREE, (int)index });
      int object = model_add_symbol (
          abstract,
          { base.is_hosts () ? INVARIANT : region.varying_depth (base.node),
            name, false, 0 });
      auto limit = [&] (int side) {
        return base.is_hosts () && base.candidates.empty () ? mapping_symbol (
                   (int)index, side, side < 0 ? "first_byte" : "end_byte")
                                                            : NULL;
      };
      model_add_base (abstract,
                      { expr_symbol (abstract, object),
                        region.is_exclusive ((int)index),
                        region.is_distinct_object ((int)index), base.owner,
                        name, limit (-1), limit (1), contents_of (base),
                        base.family + 1, base.holder });
    }

  if (!region.families.empty ())
    abstract->pointees_disjoint
        = mapping_symbol (-1, POINTEES_DISJOINT, "rows_apart");
  for (const loop_facts &loop : region.facts)
    if (loop.trusts_calls && !region.calls_contained)
      region.calls_contained
          = mapping_symbol (-1, CALLS_CONTAINED, "calls_contained");
  for (const region_access &access : region.accesses)
    add_access (access);
  at = 0, where = {};
  for (tree value : region.assumed_truths)
    unwrap ({ symbol (value), true }, boolean_type_node);
  for (size_t kind = 0; kind < region.assumed_types.size (); kind++)
    region.assumed.push_back (
        model_add_base (abstract, { number (0), true, false, -1, "", NULL, NULL,
                                    CONTENTS_ELEMENTS, 0, -1 }));
  for (const model_access &range : assumed)
    model_add_access (abstract, range);
}

void
region_model::build_abstract ()
{
  affine_builder (*this).build ();
}

bool
region_model::is_symbol (tree name) const
{
  for (const region_symbol &symbol : symbols)
    if (symbol.value == name)
      return true;
  return false;
}

const expr *
region_model::assumptions ()
{
  if (assumptions_made.first != assumed.size ())
    assumptions_made = { assumed.size (), test_assumptions () };
  return assumptions_made.second;
}

const expr *
region_model::test_assumptions ()
{
  const expr *all = NULL;
  for (size_t kind = 0; kind < assumed.size (); kind++)
    {
      footprint range = analysis_footprint (abstract, assumed[kind], 0);
      if (!range.is_read)
        continue;
      auto bound = [&] (tree value, int excess) {
        return expr_constant (abstract,
                              wi::to_widest (value).to_shwi () + excess);
      };
      const expr *holds = expr_constant (abstract, 0);
      if (range.low)
        holds = expr_binary (
            abstract, EXPR_OR,
            expr_binary (abstract, EXPR_LESS_EQUAL, range.high, range.low),
            expr_binary (
                abstract, EXPR_AND,
                expr_binary (abstract, EXPR_LESS_EQUAL,
                             bound (TYPE_MIN_VALUE (assumed_types[kind]), 0),
                             range.low),
                expr_binary (abstract, EXPR_LESS_EQUAL, range.high,
                             bound (TYPE_MAX_VALUE (assumed_types[kind]), 1))));
      all = all ? expr_binary (abstract, EXPR_AND, all, holds) : holds;
    }
  return all;
}
