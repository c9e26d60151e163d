/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Describe a region's GIMPLE and its model to C.  */

#include "codegen/source.h"
#include "common/abi-image.h"
#include "extract/region-model.h"
#include "gcc/emit.h"
#include "gcc/optimize.h"
#include "target/cooperative.h"

const int reserve_bits = RESERVE_BITS;

static_assert (+FROM_OTHERS == BASE_DERIVED && +FROM_LOCAL == BASE_LOCAL);
static_assert (+MARKED_VALUE == RESULT_ARG_VALUE
               && +MARKED_FIRST == RESULT_ARG_FIRST);

static call_kind
kind_of_call (gimple *stmt)
{
  marker_kind marker = marker_of (stmt);
  internal_fn called = gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
                           ? associated_internal_fn (gimple_call_fndecl (stmt))
                           : IFN_LAST;
  return marker == MARKER_LOOP         ? MARKS_LOOP
         : marker == MARKER_REDUCTION  ? MARKS_REDUCTION
         : marker == MARKER_RESULT     ? MARKS_RESULT
         : marker >= MARKER_ADD_FLOAT  ? MARKS_ADDITION
         : gimple_alloca_call_p (stmt) ? CALLS_ALLOCA
         : is_reallocation (stmt)      ? CALLS_REALLOC
         : called == IFN_FMAX          ? CALLS_FMAX
         : called == IFN_FMIN          ? CALLS_FMIN
                                       : CALLS_OTHER;
}

static void
describe_call (gcall *call, statement *made)
{
  made->kind = IS_CALL;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    PUSH (made->operands, gimple_call_arg (call, index));
  if (gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    made->code = DECL_FUNCTION_CODE (gimple_call_fndecl (call));
  made->call = kind_of_call (call);
  made->levels = cooperative_levels_of_call (call);
  made->is_atomic = is_atomic_call (call);
  if (made->call == MARKS_REDUCTION || made->call == MARKS_RESULT)
    made->op = (reduction_op)marker_number (call, RESULT_ARG_OP);
  made->accumulates
      = made->call == MARKS_RESULT
        && marker_number (call, RESULT_ARG_KIND) == RESULT_ACCUMULATE;
}

static void
describe_assignment (const region_model &model, gassign *stmt, statement *made)
{
  bool is_single = gimple_assign_single_p (stmt);
  made->kind = gimple_clobber_p (stmt) ? IS_CLOBBER
               : is_single             ? IS_MOVE
                                       : IS_OPERATION;
  made->code = gimple_assign_rhs_code (stmt);
  for (unsigned index = 1; index < gimple_num_ops (stmt); index++)
    PUSH (made->operands, gimple_op (stmt, index));
  made->is_load = gimple_assign_load_p (stmt);
  made->is_careful_product = is_careful_product (stmt);
  if (is_single && gimple_vuse (stmt))
    made->access = model.find_access (stmt, made->name ? made->operands.at[0]
                                                       : made->target);
}

static const statement *
describe_statement (source *all, gimple *stmt)
{
  statement *made = NEW (statement, 1);
  made->gcc = stmt;
  made->number = all->statement_count++;
  made->block = &all->blocks[stmt->bb->index];
  made->loop = all->gcc->home (stmt->bb);
  made->access = -1;
  made->target = result_of (stmt);
  if (made->target && is_ssa_name (made->target))
    {
      made->name = made->target;
      made->is_unused = has_zero_uses (made->name);
      all->definitions[SSA_NAME_VERSION (made->name)] = made;
    }
  ssa_op_iter at;
  use_operand_p use;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
  if (is_ssa_name (USE_FROM_PTR (use)))
    PUSH (made->uses, USE_FROM_PTR (use));
  made->has_effect = has_effect (stmt);
  made->uses_memory = gimple_vuse (stmt);
  auto step = all->gcc->overflowing_steps.find (stmt);
  if (step != all->gcc->overflowing_steps.end ())
    std::tie (made->running_sum, made->sum_load) = step->second;

  if (gphi *phi = dyn_cast<gphi *> (stmt))
    {
      for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
        PUSH (made->operands, gimple_phi_arg_def (phi, index));
      made->is_true_merge = !degenerate_phi_result (phi);
    }
  else if (is_a<gcall *> (stmt))
    describe_call (as_a<gcall *> (stmt), made);
  else if (is_a<gassign *> (stmt))
    describe_assignment (*all->gcc, as_a<gassign *> (stmt), made);
  else if (is_a<gcond *> (stmt))
    {
      made->kind = IS_TEST;
      made->code = gimple_cond_code (stmt);
      PUSH (made->operands, gimple_cond_lhs (stmt));
      PUSH (made->operands, gimple_cond_rhs (stmt));
    }
  else
    made->kind = is_a<gswitch *> (stmt) ? IS_SWITCH
                 : is_ctrl_stmt (stmt)  ? IS_JUMP
                                        : IS_OTHER;
  return made;
}

static void
describe_block (source *all, basic_block real)
{
  const region_model &model = *all->gcc;
  block &made = all->blocks[real->index];
  made.number = real->index;
  made.position = model.position (real);
  made.loop = model.home (real);
  made.is_header = model.headed_by (real);
  made.is_exit = real->index == EXIT_BLOCK;
  made.join = model.join (real) ? &all->blocks[model.join (real)->index] : NULL;
  for (edge out : real->succs)
    PUSH (made.out, out);
  if (made.out.count == 2 && made.out.at[1]->flags & EDGE_TRUE_VALUE)
    std::swap (made.out.at[0], made.out.at[1]);
  if (real->index < NUM_FIXED_BLOCKS)
    return;
  for_each_phi (real, [&] (gphi *phi) {
    PUSH (made.phis, describe_statement (all, phi));
  });
  for_each_stmt (real, [&] (gimple *stmt) {
    PUSH (made.statements, describe_statement (all, stmt));
  });
}

static reducer
reducer_of (reduction_op op, nan_rule nans)
{
  return { op, nans == NAN_STAYS, nans == NAN_RESTARTS };
}

static carried_value
describe_carried (const carried &real)
{
  value_list web = {};
  for (tree name : real.web)
    PUSH (web, name);
  return { real.name,
           reducer_of (real.op, real.nans),
           web,
           real.rank.key,
           real.rank.order,
           real.rank.winning,
           real.is_reset,
           real.may_overflow };
}

static code_induction
describe_induction (const source *all, const induction &real)
{
  tree type = TREE_TYPE (gimple_phi_result (real.phi));
  return { statement_of (all, real.phi), real.step,
           INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 32
               && TYPE_OVERFLOW_UNDEFINED (type)
               && TREE_CODE (real.step) == INTEGER_CST
               && !integer_zerop (real.step) };
}

static void
describe_loop (source *all, int index)
{
  const region_loop &real = all->gcc->loops[index];
  code_loop &made = all->loops[index];
  made.parent = real.parent;
  made.entry = index ? loop_preheader_edge (real.gcc)
                     : single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (all->gcc->fn));
  for (basic_block each : real.blocks)
    {
      const block *own = &all->blocks[each->index];
      PUSH (made.blocks, own);
      for (const statement_list &part : { own->phis, own->statements })
        for (int place = 0; place < part.count; place++)
          PUSH (made.statements, part.at[place]);
    }
  if (!index)
    return;
  made.header = &all->blocks[real.gcc->header->index];
  made.back = real.gcc->latch ? loop_latch_edge (real.gcc) : NULL;
  made.exit = real.exit;
  made.bounding_exit = real.bounding_exit;
  made.top_tested = real.top_tested;
  made.count = real.count;
  made.bound = real.bound;
  made.chunk = real.directive ? real.directive->chunk : 0;
  made.has_variable_chunk = made.chunk == VARIABLE_CHUNK;
  for (const induction &each : real.inductions)
    PUSH (made.inductions, describe_induction (all, each));
  for (const carried &each : real.results)
    PUSH (made.results, describe_carried (each));
  for (const carried &each : real.scans)
    PUSH (made.scans, describe_carried (each));
}

const source *
source_new (region_model *model)
{
  source *all = NEW (source, 1);
  all->gcc = model;
  all->model = model->abstract;
  all->facts = model->facts.data ();
  all->notes = model->access_notes.data ();
  all->writes_anywhere = model->kernel_flags & ACCPLUG_KERNEL_WRITES_ANYWHERE;
  all->has_block_size = model->source.has_workers || model->source.has_lanes;
  all->definitions = NEW (const statement *, SSANAMES (model->fn)->length ());
  all->block_count = last_basic_block_for_fn (model->fn);
  all->blocks = NEW (block, all->block_count);
  basic_block each;
  FOR_ALL_BB_FN (each, model->fn)
    describe_block (all, each);
  all->loop_count = (int)model->loops.size ();
  all->loops = NEW (code_loop, all->loop_count);
  for (int loop = 0; loop < all->loop_count; loop++)
    describe_loop (all, loop);
  for (const region_access &real : model->accesses)
    PUSH (all->accesses,
          code_access{ statement_of (all, real.stmt), real.ref, real.base,
                       real.writes (), real.role <= ROLE_WRITE,
                       reducer_of (real.update, real.nans) });
  for (const memory_reduction &real : model->reductions)
    PUSH (all->reductions,
          code_reduction{ statement_of (all, real.marker), real.loop, real.base,
                          model->find_access (real.marker, NULL_TREE) });
  return all;
}

const statement *
statement_of (const source *all, gimple *stmt)
{
  const block &own = all->blocks[stmt->bb->index];
  const statement *const *found
      = is_a<gphi *> (stmt) ? own.phis.at : own.statements.at;
  while ((*found)->gcc != stmt)
    found++;
  return *found;
}

/* Each of these is GCC's own or the model's.  */
/* clang-format off */
const block *edge_from (const source *all, edge along)
{ return &all->blocks[along->src->index]; }
const block *edge_to (const source *all, edge along)
{ return &all->blocks[along->dest->index]; }
tree phi_argument (const statement *phi, edge along)
{ return PHI_ARG_DEF_FROM_EDGE (as_a<gphi *> (phi->gcc), along); }
edge first_exit (const source *all, int loop)
{ return all->gcc->exits_of (loop)[0]; }
bool encloses (const source *all, int outer, int inner)
{ return all->gcc->encloses (outer, inner); }
bool is_in_slice (const source *all, int loop, const statement *stmt)
{ return all->gcc->loops[loop].slice.count (stmt->gcc); }
void emit_at_statement (const statement *stmt)
{ emit_at (gimple_location (stmt->gcc)); }
void emit_at_loop (const source *all, int loop)
{ emit_at (all->gcc->loops[loop].location); }
void refuse_statement (const statement *stmt, const char *what)
{ sorry_at (gimple_location (stmt->gcc), "%s", what); }

const statement *statement_defining (const source *all, tree value)
{ return is_ssa_name (value) ? all->definitions[SSA_NAME_VERSION (value)] : 0; }
bool is_invariant (const source *all, tree value)
{ return all->gcc->varying_depth (value) == INVARIANT; }
bool varies_in (const source *all, tree value, int loop)
{ return all->gcc->varies_in (value, loop); }
bool is_used_outside (const source *all, tree name, int loop)
{ return all->gcc->used_outside (name, loop); }
tree pure_definition (const source *all, tree name)
{ return all->gcc->definition (name); }
reduction_op reduction_behind (const source *all, tree value, int *loop)
{ return all->gcc->reduction_behind (value, loop); }
bool has_assumptions (const source *all) { return all->gcc->assumptions (); }

int base_of_pointer (const source *all, tree pointer)
{ return all->gcc->base_of_pointer (pointer); }
int base_of_ref (const source *all, tree ref)
{ return all->gcc->base_of_ref (ref); }
int access_to (const source *all, const statement *stmt, tree ref)
{ return all->gcc->find_access (stmt->gcc, ref); }
bool may_be_base (const source *all, int derived, int base)
{ return all->gcc->bases[derived].candidates.count (base); }
bool are_disjoint (const source *all, int first, int second)
{ return all->gcc->are_disjoint (first, second); }
tree counted_type (const source *all, int base, int loop, reduction_op op)
{ return all->gcc->counted_type (base, loop, op); }
bool may_overflow (const source *all, int base, int loop)
{ return all->gcc->may_overflow (base, loop); }

tree returned_type (const statement *call)
{ return gimple_call_return_type (as_a<gcall *> (call->gcc)); }
bool is_passed_in_words (tree type)
{ return is_gimple_reg_type (type) && !VECTOR_TYPE_P (type); }
bool may_contract ()
{ return device_contracts () && flag_fp_contract_mode == FP_CONTRACT_FAST; }
/* clang-format on */

bool
dominates (const source *all, const block *first, const block *second)
{
  return dominated_by_p (CDI_DOMINATORS,
                         BASIC_BLOCK_FOR_FN (all->gcc->fn, second->number),
                         BASIC_BLOCK_FOR_FN (all->gcc->fn, first->number));
}

tree
zero_unless_reached (const source *all, tree value, tree name, int top)
{
  auto is_settled = [&] (tree operand) {
    return top ? !varies_in (all, operand, top) : is_invariant (all, operand);
  };
  for (basic_block at = SSA_NAME_DEF_STMT (name)->bb; at->index != ENTRY_BLOCK;
       at = get_immediate_dominator (CDI_DOMINATORS, at))
    {
      edge in = single_pred_p (at) ? single_pred_edge (at) : NULL;
      gcond *test = in ? safe_dyn_cast<gcond *> (last_stmt_of (in->src)) : NULL;
      if (!test || !is_settled (gimple_cond_lhs (test))
          || !is_settled (gimple_cond_rhs (test)))
        continue;
      tree zero = build_zero_cst (TREE_TYPE (value));
      bool holds = in->flags & EDGE_TRUE_VALUE;
      value = build3 (COND_EXPR, TREE_TYPE (value),
                      build2 (gimple_cond_code (test), boolean_type_node,
                              gimple_cond_lhs (test), gimple_cond_rhs (test)),
                      holds ? value : zero, holds ? zero : value);
    }
  return value;
}

static void
add_names (tree value, value_list *names)
{
  if (value && is_ssa_name (value))
    PUSH (*names, value);
  else if (value && EXPR_P (value))
    for (int index = 0; index < TREE_OPERAND_LENGTH (value); index++)
      add_names (TREE_OPERAND (value, index), names);
}

value_list
names_in_symbols (const source *all)
{
  value_list names = {};
  for (const region_symbol &symbol : all->gcc->symbols)
    add_names (symbol.value, &names);
  return names;
}

void
source_parameters (const source *all, value_list *types, value_list *names)
{
  for (tree param = DECL_ARGUMENTS (all->gcc->fn->decl); param;
       param = DECL_CHAIN (param))
    {
      PUSH (*types, TREE_TYPE (param));
      PUSH (*names, ssa_default_def (all->gcc->fn, param));
    }
}

code_base
base_at (const source *all, int index)
{
  const region_base &base = all->gcc->bases[index];
  bool is_whole = base.param && base.param->is_object && !base.member_type;
  return { (enum base_origin)base.kind,
           base.node,
           base.owner,
           base.is_atomic,
           base.member_offset,
           is_whole ? int_size_in_bytes (base.param->object_type) : -1 };
}

bool
has_cooperative_signature (tree type, const std::vector<tree> &arguments)
{
  auto is_plain = [] (tree each) {
    return !TREE_ADDRESSABLE (each) && int_size_in_bytes (each) >= 0;
  };
  size_t words = ACCPLUG_TEAM_ARGS;
  for (tree each : arguments)
    words += is_passed_in_words (each) ? word_count (each) : 1;
  tree result = TREE_TYPE (type);
  return !stdarg_p (type) && words < OVERFLOW_ARGUMENT
         && std::all_of (arguments.begin (), arguments.end (), is_plain)
         && (VOID_TYPE_P (result)
             || (is_plain (result) && !VECTOR_TYPE_P (result)));
}

bool
may_cooperate (const statement *call)
{
  std::vector<tree> types;
  for (int index = 0; index < call->operands.count; index++)
    types.push_back (TREE_TYPE (call->operands.at[index]));
  return !gimple_call_chain (call->gcc)
         && has_cooperative_signature (
             TREE_TYPE (gimple_call_fndecl (call->gcc)), types);
}

tree
cooperative_callee (const statement *call, unsigned target, int words,
                    bool *is_weak)
{
  tree code = cooperative_version (gimple_call_fndecl (call->gcc),
                                   (accplug_target)target, words);
  *is_weak = DECL_WEAK (code);
  return code;
}
