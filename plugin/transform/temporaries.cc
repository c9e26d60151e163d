/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the variables that may be temporaries, and give copies of them to the
   loops that schedule/temporaries.c chooses.  */

#include "transform/temporaries.h"
#include "common/abi-compute.h"
#include "extract/study.h"
#include "gcc/edit.h"
#include "gcc/descriptor.h"
#include "schedule/rewrites.h"

/* Of a larger array a loop most likely uses a part, which the analysis can make
   private by itself.  */
static const HOST_WIDE_INT LARGEST_TEMPORARY = 1 << 20;

static bool
is_in (const temporary &each, int base)
{
  return std::count (each.bases.begin (), each.bases.end (), base);
}

static bool
is_chosen (const region_model &model, int base)
{
  for (const region_base &other : model.bases)
    if (other.candidates.count (base))
      return true;
  return false;
}

/* Whether the launcher reads a value from BASE, which is then no access.  */
static bool
is_hoisted_from (region_model &model, int base)
{
  bool found = false;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      tree ref = model.is_hoisted (gimple_get_lhs (stmt))
                     ? gimple_assign_rhs1 (stmt)
                     : NULL_TREE;
      found |= ref && !in_descriptor (ref)
               && model.bases[model.base_of_ref (ref)].node
                      == model.bases[base].node;
    });
  return found;
}

/* The variable that BASE is, or is a member of; its PARAM is null if none.  */
static temporary
variable_of (region_model &model, const region_base &base)
{
  temporary found = { {}, base.param, NULL_TREE, NULL_TREE, NULL_TREE, {} };
  tree ref = loaded_from (base), high;
  auto parameter = [&] (unsigned index) {
    return get_or_create_ssa_default_def (
        model.fn, chain_index (index, DECL_ARGUMENTS (model.fn->decl)));
  };
  tree type = base.param ? base.param->object_type : NULL_TREE;
  if (type && AGGREGATE_TYPE_P (type) && !is_descriptor (type)
      && !TREE_ADDRESSABLE (type)
      && IN_RANGE (int_size_in_bytes (type), 1, LARGEST_TEMPORARY))
    found.type = type;
  else if (base.param && base.param->extent)
    {
      found.low = parameter (base.param->extent);
      found.bytes = parameter (base.param->extent + 1);
    }

  else if (base.kind == BASE_POINTER && ref && in_descriptor (ref)
           && TREE_CODE (TREE_OPERAND (ref, 0)) == MEM_REF
           && container_extent (ref, &found.low, &high))
    {
      found.param = model.param_of (TREE_OPERAND (TREE_OPERAND (ref, 0), 0));
      found.bytes = fold_build2 (MINUS_EXPR, TREE_TYPE (high), high,
                                 unshare_expr (found.low));
    }
  else
    found.param = NULL;
  return found;
}

/* POINTER, which leads into the variable, given BASE in its place; or null.  */
static tree
rebased (region_model &model, tree pointer, tree base)
{
  tree offset;
  if (TREE_CODE (pointer) == SSA_NAME && model.is_base_node (pointer))
    return base;
  if (TREE_CODE (pointer) == SSA_NAME)
    return is_gimple_assign (SSA_NAME_DEF_STMT (pointer))
                   && model.definition (pointer)
               ? rebased (model, model.definition (pointer), base)
               : NULL_TREE;
  if (CONVERT_EXPR_P (pointer))
    return rebased (model, TREE_OPERAND (pointer, 0), base);
  if (TREE_CODE (pointer) == ADDR_EXPR)
    pointer = split_address (TREE_OPERAND (pointer, 0), &offset);
  else if (TREE_CODE (pointer) == POINTER_PLUS_EXPR)
    offset = TREE_OPERAND (pointer, 1), pointer = TREE_OPERAND (pointer, 0);
  else
    return NULL_TREE;
  tree start = rebased (model, pointer, base);
  return start ? fold_build_pointer_plus (start, unshare_expr (offset)) : NULL;
}

/* The edge by which a counted loop goes on after its test.  */
static edge
staying_edge (const region_loop &loop)
{
  return EDGE_SUCC (loop.exit->src, EDGE_SUCC (loop.exit->src, 0) == loop.exit);
}

/* Add to *NAMES the pointers into VARIABLE that LOOP starts from.  Return
   whether they can all be replaced, and none comes out of an iteration.  */
static bool
find_entries (region_model &model, const temporary &variable, int index,
              std::set<tree> *names)
{
  const region_loop &loop = model.loops[index];
  auto leads_in = [&] (tree name) {
    int base = name && TREE_CODE (name) == SSA_NAME
                   ? model.base_of_pointer (name)
                   : -1;
    return base >= 0
           && model.bases[base].node == model.bases[variable.bases[0]].node;
  };
  bool holds = true;
  auto note = [&] (gimple *stmt) {
    bool is_in_body
        = loop.top_tested
              ? !dominated_by_p (CDI_DOMINATORS, loop.exit->src, stmt->bb)
              : !is_a<gphi *> (stmt) || stmt->bb != loop.gcc->header;
    tree result = result_of (stmt);
    holds &= !leads_in (result) || model.is_base_node (result)
             || !model.used_outside (result, index);
    ssa_op_iter at;
    use_operand_p use;
    FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
    if (tree name = leads_in (USE_FROM_PTR (use)) ? USE_FROM_PTR (use) : NULL)
      {
        holds &= is_in_body;
        if (model.is_base_node (name) || !model.defined_in (name, index))
          {
            holds &= rebased (model, name, null_pointer_node) != NULL_TREE;
            names->insert (name);
          }
      }
  };
  for (basic_block block : loop.blocks)
    for_each_phi_and_stmt (block, note);
  return holds;
}

static std::vector<temporary>
find_variables (region_model &model)
{
  std::vector<temporary> variables;
  std::map<tree, size_t> places;
  for (int index = 0; index < model.described_bases; index++)
    {
      const region_base &base = model.bases[index];
      if (base.kind != BASE_POINTER || !(base.is_read || base.is_written))
        continue;
      if (places.insert ({ base.node, variables.size () }).second)
        variables.push_back (variable_of (model, base));
      temporary &variable = variables[places[base.node]];
      variable.bases.push_back (index);
      if (!base.is_written || base.escapes || base.is_atomic
          || is_chosen (model, index) || is_hoisted_from (model, index))
        variable.param = NULL;
    }
  auto is_out = [] (const temporary &each) {
    return !each.param || each.param->in_clause || each.param->base_flags;
  };
  variables.erase (
      std::remove_if (variables.begin (), variables.end (), is_out),
      variables.end ());
  return variables;
}

temporary_plan
find_temporaries (region_model &model, schedule *scheduler,
                  const std::function<bool (size_t, bool)> &is_dead)
{
  std::vector<temporary> variables = find_variables (model);
  using context = std::pair<region_model *, const temporary *>;
  auto may_replace = [] (void *self, int loop) {
    std::set<tree> names;
    const context &own = *(context *)self;
    return find_entries (*own.first, *own.second, loop, &names);
  };
  std::deque<context> contexts;
  std::vector<scratch_variable> choices;
  choices.reserve (variables.size ());
  for (const temporary &each : variables)
    choices.push_back ({ each.bases.data (), (int)each.bases.size (),
                         &contexts.emplace_back (&model, &each), may_replace,
                         NULL, 0, NULL });
  choose_copies (scheduler, choices.data (), (int)choices.size (),
                 model.source.kind == DIRECTIVE_KERNELS);

  temporary_plan plan;
  const expr *one = expr_constant (model.abstract, 1);
  for (const scratch_variable &choice : choices)
    {
      temporary &variable = variables[&choice - choices.data ()];
      const expr *test = choice.test;
      if (!choice.loop_count
          || !is_dead (variable.param - model.source.params.data (),
                       test != one))
        continue;
      variable.loops.assign (choice.loops, choice.loops + choice.loop_count);
      plan.temporaries.push_back (variable);
      if (test != one)
        plan.guard = both (model.abstract, plan.guard, test);
      if (variable.type)
        continue;
      model.symbols.push_back ({ variable.bytes, -1 });
      int size
          = model_add_symbol (model.abstract, { INVARIANT, "size", false, 0 });
      plan.guard = both (
          model.abstract, plan.guard,
          expr_binary (model.abstract, EXPR_LESS_EQUAL,
                       expr_symbol (model.abstract, size),
                       expr_constant (model.abstract, LARGEST_TEMPORARY)));
    }
  if (!plan.temporaries.empty ())
    plan.guard = both (model.abstract, plan.guard, model.assumptions ());
  return plan;
}

static parameter_use
use_of_parameter (region_model &model, size_t index)
{
  parameter_use use = USE_WRITES_FIRST;
  const region_param *param = &model.source.params[index];
  for (int base = 0; base < model.described_bases; base++)
    {
      const region_base &each = model.bases[base];
      if (each.param != param && variable_of (model, each).param != param)
        continue;
      if (each.escapes || is_chosen (model, base))
        return USE_KEEPS;
      if (is_hoisted_from (model, base)
          || analysis_writes_first (model.abstract, base, 0)
                 != expr_constant (model.abstract, 1))
        use = USE_READS;
    }
  return use;
}

parameter_use
use_by_region (const region &source, size_t index)
{
  static std::map<std::pair<tree, size_t>, parameter_use> known;
  if (!known.count ({ source.function, index }))
    within (source.function, [&] {
      region cautious = source;
      cautious.assumes_nothing = true;
      region_model model (cautious);
      for (size_t each = 0; each < source.params.size (); each++)
        known[{ source.function, each }] = use_of_parameter (model, each);
    });
  return known[{ source.function, index }];
}

std::vector<int>
sole_parameters (region_model &model)
{
  auto is_touched = [] (const region_base &base) {
    return base.is_read || base.is_written || base.escapes;
  };
  std::vector<const region_param *> params;
  std::map<const region_param *, int> touching;
  for (int base = 0; base < model.described_bases; base++)
    {
      const region_base &own = model.bases[base];
      params.push_back (own.param ? own.param : variable_of (model, own).param);
      touching[params.back ()] += is_touched (own);
    }
  std::vector<int> places (params.size (), -1);
  for (int base = 0; base < model.described_bases; base++)
    {
      const region_base &own = model.bases[base];
      const region_param *param = params[base];
      if (own.kind == BASE_POINTER && param
          && !(param->base_flags & ~ACCPLUG_ROOT_DEVICE_POINTER) && !own.escapes
          && touching[param] == (int)is_touched (own)
          && !(own.param && param->object_type
               && is_descriptor (param->object_type))
          && !is_chosen (model, base) && !is_hoisted_from (model, base))
        places[base] = (int)(param - model.source.params.data ());
    }
  return places;
}

namespace
{

/* A copy for each iteration of LOOP.  */
struct private_copy
{
  int loop;
  gimple_seq opening, closing;
  std::vector<std::pair<tree, tree>> names; /* Each old one, and the new.  */
};

}

static tree
append_value (gimple_seq *seq, tree value)
{
  gimple_seq more = NULL;
  value = force_gimple_operand (unshare_expr (value), &more, true, NULL_TREE);
  gimple_seq_add_seq_without_update (seq, more);
  return value;
}

static private_copy
make_copy (region_model &model, const temporary &variable, int loop)
{
  private_copy copy = { loop, NULL, NULL, {} };
  tree base;
  if (variable.type)
    {
      tree object = create_tmp_var (variable.type, variable.param->name);
      TREE_ADDRESSABLE (object) = 1;
      base = build_fold_addr_expr (object);
      gimple_seq_add_stmt_without_update (
          &copy.closing,
          gimple_build_assign (object, build_clobber (variable.type)));
    }
  else
    {
      tree buffer
          = make_temp_ssa_name (ptr_type_node, NULL, variable.param->name);
      gcall *call = gimple_build_call (
          builtin_decl_explicit (BUILT_IN_MALLOC), 1,
          append_value (&copy.opening,
                        fold_convert (size_type_node, variable.bytes)));
      gimple_call_set_lhs (call, buffer);
      gimple_seq_add_stmt_without_update (&copy.opening, call);
      gimple_seq_add_stmt_without_update (
          &copy.closing,
          gimple_build_call (builtin_decl_explicit (BUILT_IN_FREE), 1, buffer));
      base = fold_build_pointer_plus (
          buffer,
          fold_build1 (NEGATE_EXPR, TREE_TYPE (variable.low), variable.low));
    }

  std::set<tree> names;
  find_entries (model, variable, loop, &names);
  std::map<unsigned, tree> in_order;
  for (tree name : names)
    in_order[SSA_NAME_VERSION (name)] = name;
  for (auto &each : in_order)
    {
      tree value = append_value (
          &copy.opening,
          fold_convert (ptr_type_node, rebased (model, each.second, base)));
      tree name = make_ssa_name (ptr_type_node);
      gimple_seq_add_stmt_without_update (&copy.opening,
                                          gimple_build_assign (name, value));
      copy.names.emplace_back (each.second, name);
    }
  return copy;
}

static void
rename_in_loop (region_model &model, int loop, tree old, tree name)
{
  imm_use_iterator uses;
  use_operand_p use;
  gimple *user;
  FOR_EACH_IMM_USE_STMT (user, uses, old)
    if (model.encloses (loop, model.home (user->bb)))
      {
        FOR_EACH_IMM_USE_ON_STMT (use, uses)
          SET_USE (use, name);
        update_stmt (user);
      }
}

/* Whether all that LOOP does with VARIABLE is to store numbers in it, as when
   GCC has forwarded them to their uses.  Add those statements to *STORES.  */
static bool
is_only_stored (region_model &model, const temporary &variable, int loop,
                std::vector<gimple *> *stores)
{
  std::vector<gimple *> found;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (!is_in (variable, access.base)
          || !model.encloses (loop, model.home (access.stmt->bb)))
        continue;
      if (access.role != ROLE_WRITE || !model.access_notes[index].is_scalar)
        return false;
      found.push_back (access.stmt);
    }
  stores->insert (stores->end (), found.begin (), found.end ());
  return true;
}

void
privatise (region_model &model, const temporary_plan &plan, region *target)
{
  std::vector<private_copy> copies;
  std::vector<gimple *> useless;
  for (const temporary &variable : plan.temporaries)
    for (int loop : variable.loops)
      {
        if (!is_only_stored (model, variable, loop, &useless))
          copies.push_back (make_copy (model, variable, loop));
        target->temporaries.insert (
            { model.loops[loop].location, variable.param->name });
      }
  for (gimple *store : useless)
    remove_statement (store);
  for (const private_copy &copy : copies)
    for (auto &each : copy.names)
      rename_in_loop (model, copy.loop, each.first, each.second);

  for (const private_copy &copy : copies)
    {
      const region_loop &loop = model.loops[copy.loop];
      gimple_seq_set_location (copy.opening, loop.location);
      gimple_seq_set_location (copy.closing, loop.location);
      basic_block first = loop.top_tested ? split_edge (staying_edge (loop))
                                          : loop.gcc->header;
      gimple_stmt_iterator at = gsi_after_labels (first);
      gsi_insert_seq_before (&at, copy.opening, GSI_SAME_STMT);
      at = gsi_last_bb (loop.top_tested ? loop.gcc->latch : loop.exit->src);
      if (loop.top_tested)
        gsi_insert_seq_after (&at, copy.closing, GSI_NEW_STMT);
      else
        gsi_insert_seq_before (&at, copy.closing, GSI_SAME_STMT);
    }
}
