/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which values change in which loops.

   A load at a fixed address that no earlier store can touch is "hoisted": the
   launcher reads it once and passes it by value.  That dissolves descriptors,
   "this" and closures, so kernels see only plain pointers and sizes.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"

/* How many branches a PHI may hang on and still count as a choice.  */
static const int GATE_BUDGET = 12;

bool
is_integer_division (tree_code code)
{
  return (code >= TRUNC_DIV_EXPR && code <= ROUND_MOD_EXPR)
         || code == EXACT_DIV_EXPR;
}

const region_param *
region_model::param_of (tree name) const
{
  if (TREE_CODE (name) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF (name))
    return NULL;
  size_t index = 0;
  for (tree param = DECL_ARGUMENTS (fn->decl); param;
       param = DECL_CHAIN (param), index++)
    if (param == SSA_NAME_VAR (name))
      return &source.params[index];
  return NULL;
}

/* The value, from the end of FROM, that is ARRIVE's on each path into TO and
   MISS on the others.  A null MISS may be anything.  error_mark_node if that is
   no simple choice.  */
tree
region_model::gate (basic_block from, basic_block to,
                    const std::function<tree (edge)> &arrive, tree miss,
                    int *budget)
{
  auto along = [&] (edge out) -> tree {
    if (out->dest == to)
      return arrive (out);
    if (is_dead_end (out->dest) || position (out->dest) > position (to)
        || (out->flags & EDGE_DFS_BACK))
      return miss;
    return gate (out->dest, to, arrive, miss, budget);
  };
  if (home (from) != home (to))
    return error_mark_node;
  if (single_succ_p (from))
    return along (single_succ_edge (from));
  gcond *test = safe_dyn_cast<gcond *> (last_stmt_of (from));
  if (!test || --*budget < 0)
    return error_mark_node;

  edge if_true, if_false;
  extract_true_false_edges_from_block (from, &if_true, &if_false);
  tree yes = along (if_true), no = along (if_false);
  if (!yes || no == error_mark_node || yes == no)
    return no;
  if (!no || yes == error_mark_node)
    return yes;
  return build3 (COND_EXPR, TREE_TYPE (yes),
                 build2 (gimple_cond_code (test), boolean_type_node,
                         gimple_cond_lhs (test), gimple_cond_rhs (test)),
                 yes, no);
}

/* 1 where an iteration of LOOP's parent enters LOOP, else 0; or null.  */
tree
region_model::entry_condition (int loop)
{
  basic_block entry = loop_preheader_edge (loops[loop].gcc)->src, from = entry;
  basic_block header = loops[loops[loop].parent].gcc->header;
  /* The parent's own test, which leaves it, is not a condition.  */
  auto leaves = [&] (basic_block block) {
    return loop_exits_from_bb_p (header->loop_father, block)
           && EDGE_COUNT (block->succs) == 2
           && !is_dead_end (EDGE_SUCC (block, 0)->dest)
           && !is_dead_end (EDGE_SUCC (block, 1)->dest);
  };
  while (from != header
         && !leaves (get_immediate_dominator (CDI_DOMINATORS, from)))
    from = get_immediate_dominator (CDI_DOMINATORS, from);
  tree one = build_one_cst (long_integer_type_node);
  int budget = GATE_BUDGET;
  tree value = from == entry
                   ? one
                   : gate (
                       from, entry, [&] (edge) { return one; },
                       build_zero_cst (long_integer_type_node), &budget);
  return value == error_mark_node ? NULL_TREE : value;
}

static tree
assigned_expression (gassign *stmt)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree first = gimple_assign_rhs1 (stmt);
  switch (get_gimple_rhs_class (code))
    {
    case GIMPLE_TERNARY_RHS:
      return build3 (code, type, first, gimple_assign_rhs2 (stmt),
                     gimple_assign_rhs3 (stmt));
    case GIMPLE_BINARY_RHS:
      return build2 (code, type, first, gimple_assign_rhs2 (stmt));
    case GIMPLE_UNARY_RHS:
      /* A number made of an address would differ from device to device.  */
      if (POINTER_TYPE_P (type) != POINTER_TYPE_P (TREE_TYPE (first)))
        return NULL_TREE;
      return build1 (code, type, first);
    default:
      return code == SSA_NAME || code == ADDR_EXPR || CONSTANT_CLASS_P (first)
                 ? first
                 : NULL_TREE;
    }
}

tree
region_model::definition (tree name)
{
  auto known = definitions.find (name);
  if (known != definitions.end ())
    return known->second;

  gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree value = NULL_TREE;
  if (gassign *assign = dyn_cast<gassign *> (stmt))
    {
      /* Floating point may trap, so it is not computed on speculation.  */
      bool is_float = FLOAT_TYPE_P (TREE_TYPE (name))
                      || FLOAT_TYPE_P (TREE_TYPE (gimple_assign_rhs1 (stmt)));
      if (!VECTOR_TYPE_P (TREE_TYPE (name))
          && (!is_float
              || ((!home (stmt->bb)
                   || (headed_by (stmt->bb) && !loops[home (stmt->bb)].parent))
                  && always_reaches (loops[0].blocks[0], stmt->bb))))
        value = assigned_expression (assign);
    }
  else if (gimple_call_builtin_p (stmt, BUILT_IN_EXPECT)
           || gimple_call_internal_p (stmt, IFN_BUILTIN_EXPECT)
           || gimple_call_builtin_p (stmt, BUILT_IN_ASSUME_ALIGNED))
    value = gimple_call_arg (stmt, 0);
  else if (is_a<gphi *> (stmt) && gimple_phi_num_args (stmt) == 1)
    value = gimple_phi_arg_def (stmt, 0); /* It only marks a loop's exit.  */
  else if (is_a<gphi *> (stmt) && !headed_by (stmt->bb)
           && degenerate_phi_result (as_a<gphi *> (stmt)))
    value = degenerate_phi_result (as_a<gphi *> (stmt));
  else if (is_a<gphi *> (stmt) && !headed_by (stmt->bb))
    {
      int budget = GATE_BUDGET;
      value = gate (
          get_immediate_dominator (CDI_DOMINATORS, stmt->bb), stmt->bb,
          [&] (edge in) { return PHI_ARG_DEF_FROM_EDGE (stmt, in); }, NULL_TREE,
          &budget);
    }
  return definitions[name] = value == error_mark_node ? NULL_TREE : value;
}

static int
varying_depth_of_object (tree object, const std::map<tree, int> &owners)
{
  auto owner = owners.find (object);
  if (owner != owners.end ())
    return owner->second;
  return is_constant_object (object) ? 0 : INVARIANT;
}

/* A bound is steady in its own loop.  A row's pointer and layout are so in each
   loop that does not move their address.  */
int
region_model::varying_depth_of_load (gimple *load)
{
  int loop = home (load->bb);
  if (load->bb == loops[loop].gcc->header && is_steady (load, loop))
    loop = loops[loop].parent;
  tree ref = gimple_assign_rhs1 (load);
  int access = find_access (load, ref);
  if (access < 0 || families.empty ())
    return loop;
  int base = accesses[access].base;
  bool is_table = false;
  for (int family : families)
    is_table |= pointer_array_of (family) == base
                || pointer_array_of (family) == bases[base].family;
  if (!is_table || !(POINTER_TYPE_P (TREE_TYPE (ref)) || in_descriptor (ref)))
    return loop;
  /* Counts are computed ahead, so what they need must be safe to read.  */
  bool may_count = !in_descriptor (ref) || is_member (ref, "lbound")
                   || is_member (ref, "ubound");
  for (basic_block block = loop == home (load->bb)
                               ? load->bb
                               : loops[home (load->bb)].gcc->header;
       loop > 0 && is_steady (load, loop)
       && (!may_count
           || dominated_by_p (CDI_DOMINATORS, loops[loop].gcc->latch, block));
       loop = loops[loop].parent)
    block = loops[loop].gcc->header;
  return loop;
}

int
region_model::varying_depth (tree value)
{
  if (!value || (CONSTANT_CLASS_P (value) && TREE_CODE (value) != STRING_CST)
      || TREE_CODE (value) == FIELD_DECL)
    return INVARIANT;
  if (TREE_CODE (value) != SSA_NAME)
    {
      if (!EXPR_P (value))
        return varying_depth_of_object (value, owners);
      int deepest = INVARIANT;
      for (int index = 0; index < TREE_OPERAND_LENGTH (value); index++)
        deepest = MAX (deepest, varying_depth (TREE_OPERAND (value, index)));
      return deepest;
    }

  auto known = varying_depths.find (value);
  if (known != varying_depths.end ())
    return known->second;
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (SSA_NAME_IS_DEFAULT_DEF (value) || is_hoisted (value))
    return INVARIANT;

  int loop = home (stmt->bb);
  if (tree pure = definition (value))
    {
      std::function<int (tree)> seen_here = [&] (tree part) {
        if (!part || !EXPR_P (part))
          return varying_depth (part) < 0
                     ? INVARIANT
                     : common_loop (varying_depth (part), loop);
        int deepest = INVARIANT;
        for (int index = 0; index < TREE_OPERAND_LENGTH (part); index++)
          deepest = MAX (deepest, seen_here (TREE_OPERAND (part, index)));
        return deepest;
      };
      loop = seen_here (pure);
    }
  else if (loop && gimple_assign_load_p (stmt))
    {
      /* The address of a store that might change it may depend on it.  */
      varying_depths[value] = loop;
      loop = varying_depth_of_load (stmt);
    }
  return varying_depths[value] = loop;
}

bool
region_model::varies_in (tree value, int loop)
{
  if (value && EXPR_P (value))
    {
      for (int index = 0; index < TREE_OPERAND_LENGTH (value); index++)
        if (varies_in (TREE_OPERAND (value, index), loop))
          return true;
      return false;
    }
  return encloses (loop, varying_depth (value));
}

static bool
is_plain_load (gimple *stmt)
{
  if (!gimple_assign_load_p (stmt) || gimple_has_volatile_ops (stmt))
    return false;
  tree name = gimple_assign_lhs (stmt), ref = gimple_assign_rhs1 (stmt);
  return TREE_CODE (name) == SSA_NAME && gimple_vuse (stmt)
         && !VECTOR_TYPE_P (TREE_TYPE (name))
         && int_size_in_bytes (TREE_TYPE (name)) <= 16
         && !contains_bitfld_component_ref_p (ref)
         && TREE_CODE (ref) != BIT_FIELD_REF;
}

/* Whether a load in LOOP gives the same value in every iteration.  */
bool
region_model::is_steady (gimple *load, int loop)
{
  if (!is_plain_load (load) || accesses.empty ())
    return false;
  tree ref = gimple_assign_rhs1 (load);
  int index = find_access (load, ref);
  if (index < 0 || varies_in (ref, loop))
    return false;
  std::vector<alias_test> needed;
  bool is_fixed
      = source.kind != DIRECTIVE_ROUTINE && varying_depth (ref) == INVARIANT;
  auto changes = [&] (gimple *writer, const region_access *store) {
    return encloses (loop, home (writer->bb))
           && may_change (writer, store, accesses[index], loop,
                          is_fixed ? &needed : NULL);
  };
  for (const region_access &store : accesses)
    if (store.writes () && !is_dead_end (store.stmt->bb)
        && changes (store.stmt, &store))
      return false;
  for (gimple *call : unknown_calls ())
    if (changes (call, NULL))
      return false;
  alias_tests.insert (alias_tests.end (), needed.begin (), needed.end ());
  return true;
}

/* Whether no store can change what NAME loads, before it is loaded.  */
bool
region_model::may_hoist (tree name)
{
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree ref = gimple_assign_rhs1 (stmt);
  region_access load = { stmt, ROLE_READ, ref, NULL, NULL, base_of_ref (ref) };
  std::vector<alias_test> needed;
  auto changes = [&] (gimple *writer, const region_access *store) {
    if (may_precede (writer, stmt))
      return may_change (writer, store, load, 0, &needed);
    if (marker_of (writer) != MARKER_RESULT
        && may_change (writer, store, load, 0, NULL))
      overwritten.insert (name);
    return false;
  };
  for (const region_access &store : accesses)
    if (store.writes () && !is_dead_end (store.stmt->bb)
        && changes (store.stmt, &store))
      return false;
  for (gimple *call : unknown_calls ())
    if (changes (call, NULL))
      return false;
  alias_tests.insert (alias_tests.end (), needed.begin (), needed.end ());
  return !POINTER_TYPE_P (TREE_TYPE (ref)) || !has_loaded_siblings (name);
}

/* In an order that is the same on each run.  */
std::vector<tree>
region_model::hoisted_in_order () const
{
  std::vector<tree> names (hoisted.begin (), hoisted.end ());
  std::sort (names.begin (), names.end (), [] (tree left, tree right) {
    return SSA_NAME_VERSION (left) < SSA_NAME_VERSION (right);
  });
  return names;
}

/* The launcher would not know to translate such a pointer.  */
static bool
may_hide_pointer (tree ref)
{
  return is_byte_copy (ref) && TYPE_PRECISION (TREE_TYPE (ref)) >= POINTER_SIZE;
}

/* Start from every load that could be hoisted, and drop those that a store may
   change.  Each one dropped can change where other pointers come from.  */
void
region_model::find_hoisted_loads ()
{
  std::set<tree> refused;
  for (size_t before = -1; before != refused.size ();)
    {
      before = refused.size ();
      hoisted.clear ();
      overwritten.clear ();
      varying_depths.clear ();
      accesses.clear ();
      accesses_of.clear ();
      for (basic_block block : loops[0].blocks)
        for_each_stmt (block, [&] (gimple *stmt) {
          if (source.kind != DIRECTIVE_ROUTINE && is_plain_load (stmt)
              && !may_hide_pointer (gimple_assign_rhs1 (stmt))
              && !refused.count (gimple_get_lhs (stmt))
              && varying_depth (gimple_assign_rhs1 (stmt)) == INVARIANT)
            hoisted.insert (gimple_get_lhs (stmt));
        });
      find_bases ();
      find_accesses ();
      alias_tests.clear ();
      for (tree name : hoisted_in_order ())
        if (!may_hoist (name))
          refused.insert (name);
    }
  varying_depths.clear ();
}
