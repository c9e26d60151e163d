/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The waiting steps are a local variable: how many there are, whether the first
   has its arguments swapped, and one step's arguments.  */

#include "transform/time-loops.h"
#include "alias/escape.h"
#include "gcc/edit.h"
#include "gcc/optimize.h"
#include "gcc/statements.h"
#include "transform/reshape.h"
#include "transform/transfers.h"

static const int HEADER_BYTES = 16;

static tree
waiting_count (tree state)
{
  return memory_at (long_integer_type_node, state);
}

static tree
first_is_odd (tree state)
{
  return memory_at (long_integer_type_node, offset_by (state, 8));
}

time_loop::time_loop (const construct_run &step)
    : step (step), merged (merge_parameters (step)),
      around (step[0].call->bb->loop_father),
      partners (merged.arguments.size ())
{
  for (size_t place = 0; place < partners.size (); place++)
    partners[place] = place;
}

/* Whether one of STATEMENTS names REF, or what it is a part of, as its target.
 */
static bool
is_assigned (tree ref, const std::vector<gimple *> &statements)
{
  return std::any_of (
      statements.begin (), statements.end (), [&] (gimple *stmt) {
        tree target = gimple_store_p (stmt) && !gimple_clobber_p (stmt)
                          ? gimple_get_lhs (stmt)
                          : NULL_TREE;
        return target && start_of_ref (target) == start_of_ref (ref)
               && refs_may_alias_p (target, ref, false);
      });
}

/* Whether VALUE seems to change from step to step.  */
static bool
changes (tree value, class loop *around,
         const std::vector<gimple *> &statements, std::set<tree> *seen)
{
  gimple *stmt
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  if (!stmt || !stmt->bb || !flow_bb_inside_loop_p (around, stmt->bb)
      || !seen->insert (value).second)
    return false;
  if (is_a<gphi *> (stmt))
    return stmt->bb == around->header || POINTER_TYPE_P (TREE_TYPE (value));
  bool found = gimple_assign_load_p (stmt)
               && is_assigned (gimple_assign_rhs1 (stmt), statements);
  ssa_op_iter at;
  tree operand;
  FOR_EACH_SSA_TREE_OPERAND (operand, stmt, at, SSA_OP_USE)
    found = found || changes (operand, around, statements, seen);
  return found;
}

/* Pair the two arrays that change from step to step; false if there are
   others.  A wrong guess costs only time, since each
   step's arguments are compared with those foreseen.  */
bool
time_loop::guess_swaps (const std::vector<gimple *> &statements)
{
  const std::vector<region_param> &params = merged.source.params;
  std::vector<size_t> changing;
  for (size_t place = CONTROL_PARAMS; place < params.size (); place++)
    {
      tree argument = merged.arguments[place];
      std::set<tree> seen;
      if (POINTER_TYPE_P (TREE_TYPE (argument))
          && (changes (argument, around, statements, &seen)
              || (holds_descriptor (params[place])
                  && is_assigned (build_simple_mem_ref (argument),
                                  statements))))
        changing.push_back (place);
    }
  if (changing.size () != 2)
    return changing.empty ();
  size_t one = changing[0], other = changing[1];
  if (slot_bytes (one) != slot_bytes (other)
      || params[one].element_type != params[other].element_type
      || !params[one].extent != !params[other].extent)
    return false;
  std::swap (partners[one], partners[other]);
  for (int word = 0; word < 2 && params[one].extent; word++)
    std::swap (partners[params[one].extent + word],
               partners[params[other].extent + word]);
  return true;
}

bool
time_loop::may_block ()
{
  if (!around || !loop_outer (around) || !around->latch || cfun->calls_setjmp
      || loops_state_satisfies_p (LOOPS_NEED_FIXUP))
    return false;
  std::vector<gimple *> statements;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (flow_bb_inside_loop_p (around, block))
      {
        for_each_stmt (block,
                       [&] (gimple *stmt) { statements.push_back (stmt); });
        for (edge out : block->succs)
          if (!flow_bb_inside_loop_p (around, out->dest))
            exits.push_back (out);
      }
  if (!guess_swaps (statements))
    return false;
  std::vector<tree> swapped;
  for (size_t place = 0; place < partners.size (); place++)
    if (partners[place] != place)
      swapped.push_back (merged.arguments[place]);
  if (swapped.empty () != (nests_of (step) == 2))
    return false;

  observers = find_observers (step, swapped, statements);
  calculate_dominance_info (CDI_DOMINATORS);
  auto is_always = [&] (gimple *stmt) {
    return dominated_by_p (CDI_DOMINATORS, around->latch, stmt->bb);
  };
  bool holds
      = is_always (step[0].call)
        && std::none_of (observers.begin (), observers.end (), is_always);
  free_dominance_info (CDI_DOMINATORS);
  /* The steps cannot be finished on an edge that an exception takes.  Only an
     observer may throw, by when they have been.  */
  for (edge out : exits)
    holds &= !(out->flags & EDGE_COMPLEX)
             || std::count (observers.begin (), observers.end (),
                            last_stmt_of (out->src));
  return holds;
}

construct_run
time_loop::block () const
{
  construct_run steps;
  for (int count = 0; count < BLOCKED_STEPS; count++)
    for (size_t index = 0; index < step.size (); index++)
      {
        steps.push_back (step[index]);
        const std::vector<size_t> &places = merged.places[index];
        for (size_t own = 0; own < places.size (); own++)
          steps.back ().arguments[own]
              = merged
                    .arguments[count % 2 ? partners[places[own]] : places[own]];
      }
  return steps;
}

size_t
time_loop::slot_bytes (size_t place) const
{
  const region_param &param = merged.source.params[place];
  return int_size_in_bytes (holds_descriptor (param)
                                ? param.object_type
                                : TREE_TYPE (merged.arguments[place]));
}

/* The address at which STATE holds the argument PLACE of a step.  */
tree
time_loop::slot (tree state, size_t place, num is_odd) const
{
  auto start = [&] (size_t end) {
    HOST_WIDE_INT bytes = HEADER_BYTES;
    for (size_t index = 0; index < end; index++)
      bytes += ROUND_UP (slot_bytes (index), 16);
    return num (bytes);
  };
  return emit_value (offset_by (
      state, choose (is_odd, start (partners[place]), start (place))));
}

/* Those of the first step that waits.  */
std::vector<tree>
time_loop::held_arguments (tree state) const
{
  std::vector<tree> arguments;
  for (size_t place = 0; place < partners.size (); place++)
    {
      tree address = slot (state, place, first_is_odd (state));
      arguments.push_back (
          partners[place] != place
                  && holds_descriptor (merged.source.params[place])
              ? address
              : emit_value (memory_at (
                  plain_type (TREE_TYPE (merged.arguments[place])), address)));
    }
  return arguments;
}

static new_function
new_helper (const region &source, const char *suffix)
{
  new_function made (IDENTIFIER_POINTER (clone_function_name_numbered (
                         source.fallback, suffix)),
                     source.location, launcher_optimization_node ());
  DECL_IGNORED_P (made.decl) = 1;
  add_attribute (
      made.decl, STEPS_ATTRIBUTE,
      build_int_cst (integer_type_node, may_copy_implicitly (source)));
  made.add_param (ptr_type_node);
  return made;
}

/* Note that COUNT, an odd number, of STATE's steps have run.  */
static void
drop_steps (tree state, int count)
{
  emit_assign (waiting_count (state),
               num (waiting_count (state)) - num (count));
  emit_assign (first_is_odd (state), num (first_is_odd (state)) ^ num (1));
}

/* The function that runs all waiting steps.  */
tree
time_loop::build_finish () const
{
  new_function made = new_helper (merged.source, "finish_steps");
  tree state = made.params[0];
  gimple_seq body = NULL;
  {
    emitting in_body (made, &body);
    emit_while ([&] { return num (waiting_count (state)); },
                [&] {
                  std::vector<tree> all = held_arguments (state);
                  for (size_t index = 0; index < step.size (); index++)
                    {
                      std::vector<tree> own;
                      for (size_t place : merged.places[index])
                        own.push_back (all[place]);
                      emit_call (step[index].source->fallback, own);
                    }
                  drop_steps (state, 1);
                });
  }
  made.finish (body);
  return made.decl;
}

static bool
is_unset (tree value)
{
  return TREE_CODE (value) == SSA_NAME && SSA_NAME_IS_DEFAULT_DEF (value)
         && TREE_CODE (SSA_NAME_VAR (value)) != PARM_DECL;
}

/* The function that adds a step.  */
tree
time_loop::build_add (tree finish, tree together) const
{
  new_function made = new_helper (merged.source, "add_step");
  tree state = made.params[0];
  for (tree argument : merged.arguments)
    made.add_param (plain_type (TREE_TYPE (argument)));
  gimple_seq body = NULL;
  {
    emitting in_body (made, &body);
    /* Where the new step has each argument's bytes, and how many.  */
    std::vector<std::pair<tree, num>> given;
    for (size_t place = 0; place < partners.size (); place++)
      {
        tree value = made.params[place + 1];
        if (partners[place] != place
            && holds_descriptor (merged.source.params[place]))
          given.emplace_back (value, (HOST_WIDE_INT)slot_bytes (place));
        else
          {
            tree copy = new_variable (TREE_TYPE (value));
            given.emplace_back (address_of_variable (copy),
                                TYPE_SIZE_UNIT (TREE_TYPE (value)));
            emit_assign (copy, value);
          }
      }
    emit_if (waiting_count (state), [&] {
      num is_odd = hold ((num (waiting_count (state)) ^ first_is_odd (state))
                         & num (1));
      num differs = 0;
      for (size_t place = 0; place < partners.size (); place++)
        if (!is_unset (merged.arguments[place]))
          differs = hold (
              differs
              | emit_call (builtin_decl_explicit (BUILT_IN_MEMCMP),
                           { slot (state, place, is_odd), given[place].first,
                             given[place].second }));
      emit_if (differs, [&] { emit_call (finish, { state }); });
    });
    emit_if (equal (waiting_count (state), 0), [&] {
      emit_assign (first_is_odd (state), num (0));
      for (size_t place = 0; place < partners.size (); place++)
        emit_call (builtin_decl_explicit (BUILT_IN_MEMCPY),
                   { slot (state, place, 0), given[place].first,
                     given[place].second });
    });
    emit_assign (waiting_count (state), num (waiting_count (state)) + num (1));
    emit_if (less (BLOCKED_STEPS, waiting_count (state)), [&] {
      emit_call (together, held_arguments (state));
      drop_steps (state, BLOCKED_STEPS);
    });
  }
  made.finish (body);
  return made.decl;
}

void
time_loop::defer_steps (tree together)
{
  tree finish = build_finish (), add = build_add (finish, together);
  compile_new_functions ();

  size_t bytes = HEADER_BYTES;
  for (size_t place = 0; place < partners.size (); place++)
    bytes += ROUND_UP (slot_bytes (place), 16);
  tree variable = create_tmp_var (
      build_array_type_nelts (long_integer_type_node, bytes / 8), "steps");
  SET_DECL_ALIGN (variable, 16 * BITS_PER_UNIT);
  TREE_ADDRESSABLE (variable) = 1;
  gsi_insert_on_edge_immediate (
      single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
      gimple_build_assign (variable,
                           build_constructor (TREE_TYPE (variable), NULL)));

  auto finishing = [&] {
    gcall *call
        = gimple_build_call (finish, 1, build_fold_addr_expr (variable));
    gimple_set_location (call, gimple_location (step[0].call));
    gimple_call_set_nothrow (call, true);
    return call;
  };
  for (gimple *stmt : observers)
    {
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      gsi_insert_before (&at, finishing (), GSI_SAME_STMT);
    }
  for (edge out : exits)
    if (!(out->flags & EDGE_COMPLEX))
      gsi_insert_on_edge_immediate (out, finishing ());

  merged_region adding = merged;
  adding.source.fallback = add;
  adding.arguments.insert (adding.arguments.begin (),
                           build_fold_addr_expr (variable));
  call_merged (step, adding);
}
