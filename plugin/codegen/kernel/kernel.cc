/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's frame: its arguments, what it runs, and what it hands back.  */

#include "codegen/kernel/kernel.h"
#include "target/division.h"
#include "gcc/edit.h"
#include "ir/operators.h"
#include "gcc/optimize.h"

static tree
cpu_param (new_function &function, accplug_target target)
{
  return target == ACCPLUG_TARGET_NVPTX ? NULL_TREE
                                        : function.add_param (ptr_type_node);
}

/* Whether PLAN leaves no loop to run inside an iteration.  */
static bool
is_all_band (const region_model &model, const kernel_plan &plan)
{
  for (int loop = plan.top; loop < (int)model.loops.size (); loop++)
    if (model.encloses (plan.top, loop) && !plan.loops[loop].in_band)
      return false;
  return true;
}

kernel::kernel (launch_values &host, launch &job, accplug_target target,
                const std::string &name)
    : copier (host.model),
      host (host), job (job), plan (*job.plan),
            function (name, host.model.source.location,
                      device_optimization_node (target)),
            argument_array (cpu_param (function, target)),
            team (function, &entry, target, cpu_param (function, target))
{
  has_assumptions = model.assumptions () != NULL;
  const band &top = plan.loops[plan.top].band;
  if (plan.style == STYLE_FLAT || plan.style == STYLE_TILED || plan.split_loop
      || plan.style == STYLE_ORDERED)
    team.fix_block_size (1, 1);
  if (plan.style == STYLE_ORDERED)
    team.fix_block_size (0, ORDERED_BLOCK);
  if (plan.has_helpers)
    team.fix_block_size (0, WARP_SIZE);
  for (int axis = 0; plan.style == STYLE_TILED && axis < MIN (top.size, 2);
       axis++)
    team.fix_block_size (axis, plan.loops[top.loops[axis]].threads);
  product = find_tensor_product (model, plan);
  team.layout = plan.is_transposed ? LAYOUT_TRANSPOSED
                : product.loop     ? LAYOUT_PATCHES
                                   : LAYOUT_PLAIN;
  if ((plan.style == STYLE_FLAT || plan.style == STYLE_TILED)
      && is_all_band (model, plan))
    add_attribute (function.decl, STREAMING_ATTRIBUTE);
  job.arguments.resize (
      MAX (job.arguments.size (), (size_t)ACCPLUG_RESERVED_ARGS));
}

static tree
word_in (tree array, size_t index)
{
  return emit_value (
      memory_at (uint64_type_node, offset_by (array, 8 * (int)index)));
}

tree
kernel::argument_word (size_t index)
{
  if (argument_array)
    return word_in (argument_array, index);
  while (function.params.size () <= index)
    function.add_param (uint64_type_node);
  return function.params[index];
}

tree
kernel::reserved_argument (accplug_reserved_arg which)
{
  tree &known = arguments[size_int (which)];
  emitting at_entry (function, &entry);
  if (!known)
    known = emit_value (fold_convert (ptr_type_node, argument_word (which)));
  return known;
}

tree
kernel::argument (tree host_value)
{
  if (is_gimple_min_invariant (host_value)
      || (DECL_P (host_value) && DECL_CONTEXT (host_value) == function.decl))
    return host_value;
  tree &known = arguments[host_value];
  if (known)
    return known;

  std::vector<tree> words = host.words_of (host_value, job);
  emitting at_entry (function, &entry);
  for (tree &word : words)
    {
      size_t index
          = std::find (job.arguments.begin (), job.arguments.end (), word)
            - job.arguments.begin ();
      if (index == job.arguments.size ())
        job.arguments.push_back (word);
      word = index < OVERFLOW_ARGUMENT
                 ? argument_word (index)
                 : word_in (argument_word (OVERFLOW_ARGUMENT),
                            index - OVERFLOW_ARGUMENT);
    }
  return known = join_words (TREE_TYPE (host_value), words.data ());
}

std::vector<tree>
kernel::from_host (const std::string &purpose,
                   const std::function<std::vector<tree> ()> &compute)
{
  std::vector<tree> values = host.once (job, purpose, compute);
  for (tree &each : values)
    each = argument (each);
  return values;
}

static std::string
key_of (const char *purpose, const void *subject)
{
  return purpose + std::to_string ((uintptr_t)subject);
}

/* EXPRESSION, which does not vary in the kernel, as the launcher has it.  */
tree
kernel::invariant_of_kernel (tree expression)
{
  return from_host (key_of ("value", expression), [&] () -> std::vector<tree> {
    return { host.before (plan.top, expression) };
  })[0];
}

num
kernel::invariant_of_kernel (const expr *expression)
{
  if (expression->kind == EXPR_CONSTANT)
    return (HOST_WIDE_INT)expression->value;
  return from_host (key_of ("term", expression), [&] () -> std::vector<tree> {
    return { hold (host.before (plan.top, expression, &job.terms)) };
  })[0];
}

tree
kernel::outside_value (tree name)
{
  tree &known = inputs[name];
  if (known)
    return known;

  /* A scalar that only the device knows stays there: no wait, no transfer.  */
  tree pure = model.varying_depth (name) == INVARIANT ? model.definition (name)
                                                      : NULL_TREE;
  if (host.may_leave_on_device (name))
    {
      std::vector<tree> late = from_host (
          key_of ("late", name), [&] { return host.load_late (name); });
      emitting at_entry (function, &entry);
      known = emit_copy (late[0]);
      emit_if (late[1], [&] {
        emit_assign (known, memory_at (TREE_TYPE (known), late[1]));
      });
    }
  else if (pure && FLOAT_TYPE_P (TREE_TYPE (name)) && !host.has_value (name))
    {
      emitting at_entry (function, &entry);
      known = value (pure);
    }
  else
    known = invariant_of_kernel (name);
  int base
      = POINTER_TYPE_P (TREE_TYPE (name)) ? model.base_of_pointer (name) : -1;
  if (base >= 0)
    known = as_global (known, base);
  return known;
}

tree
kernel::value (tree expression)
{
  /* The host's pointers may lie in different pieces on the device.  */
  if (TREE_CODE (expression) == POINTER_DIFF_EXPR
      && model.varying_depth (expression) == INVARIANT)
    return invariant_of_kernel (expression);
  return copier::value (expression);
}

tree
kernel::base_address (int index)
{
  const region_base &base = model.bases[index];
  if (tree object = object_for (base.node, index))
    return emit_value (build_fold_addr_expr (object));
  if (is_own (index))
    return private_storage (index, DECL_SIZE_UNIT (base.node));
  return as_global (from_host ("base" + std::to_string (index),
                               [&] () -> std::vector<tree> {
                                 return { host.base_address (index) };
                               })[0],
                    index);
}

tree
kernel::load (tree ref)
{
  return emit_copy (reference (ref));
}

void
kernel::send_outputs (edge exit)
{
  std::vector<tree> words;
  for (tree name : job.outputs)
    for (tree word : split_words (variable (name)))
      words.push_back (word);
  if (job.exits.size () > 1)
    words.push_back (
        num ((int)(std::find (job.exits.begin (), job.exits.end (), exit)
                   - job.exits.begin ())));
  for (size_t index = 0; index < words.size (); index++)
    emit_assign (memory_at (uint64_type_node,
                            offset_by (reserved_argument (ACCPLUG_ARG_RESULT),
                                       8 * (int)index)),
                 words[index]);
}

void
kernel::build_loop ()
{
  flow piece;
  piece.ends = [&] (edge along) {
    bool leaves = model.encloses (plan.top, model.home (along->src))
                  && !model.encloses (plan.top, model.home (along->dest));
    if (!leaves || job.finishes_region)
      return false;
    emit_if (plan.style == STYLE_BLOCK ? is_leader (LEVELS_BLOCK) : num (1),
             [&] { send_outputs (along); });
    return true;
  };
  copy_flow (piece,
             [&] { follow (piece, entry_edge (model.loops[plan.top])); });
}

/* Every gang runs the whole region.  Where the gangs reduce into a variable,
   only the first starts from its value.  */
void
kernel::build_region ()
{
  bool has_gangs = plan.style == STYLE_GANGS;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      if (!has_gangs || marker_of (stmt) != MARKER_RESULT)
        return;
      tree first = gimple_call_arg (stmt, RESULT_ARG_FIRST);
      tree type = TREE_TYPE (gimple_call_arg (stmt, RESULT_ARG_VALUE));
      reduction_op op = (reduction_op)marker_number (stmt, RESULT_ARG_OP);
      if (marker_number (stmt, RESULT_ARG_KIND) != RESULT_ACCUMULATE)
        {
          int loop;
          op = model.reduction_behind (gimple_call_arg (stmt, RESULT_ARG_VALUE),
                                       &loop);
          if (op && !(plan.loops[loop].levels & LEVEL_GANG))
            op = REDUCE_NONE;
          if (op && TREE_CODE (first) == SSA_NAME)
            inputs[first] = emit_copy (choose (
                team.block (), reduction_identity (op, type), value (first)));
        }
      if (op)
        gang_results.push_back (
            { as_a<gcall *> (stmt),
              { emit_copy (reduction_identity (op, type)), op, NULL_TREE } });
    });

  if (has_gangs)
    begin_sections (0, LEVELS_ALL);
  flow piece;
  copy_flow (piece, [&] {
    follow (piece, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (model.fn)));
  });
  if (has_gangs)
    finish_gang_results ();
}

void
kernel::free_last_allocations ()
{
  for (auto &allocation : last_allocations)
    emit_call (builtin_decl_explicit (BUILT_IN_FREE), { allocation.second });
}

void
kernel::build ()
{
  emitting in_body (function, &body);
  team.allow_registers (plan.registers);
  kernel_end = new_label ();
  fill_cache ();
  if (plan.top)
    build_loop ();
  else if (job.statements.empty ())
    build_region ();
  else
    {
      for (gimple *stmt : job.statements)
        copy_one (stmt);
      emit_if (plan.style == STYLE_SERIAL ? num (1) : is_leader (LEVELS_ALL),
               [&] { send_outputs (NULL); });
    }
  emit_label (kernel_end);
  free_last_allocations ();
  if (team.cooperates)
    job.flags |= ACCPLUG_KERNEL_COOPERATES;
}

tree
kernel::finish ()
{
  if (!argument_array)
    argument_word (MIN (job.arguments.size () - 1, OVERFLOW_ARGUMENT));
  gimple_seq_add_seq_without_update (&entry, body);
  function.finish (entry);
  DECL_STRUCT_FUNCTION (function.decl)->last_clique = BASES_CLIQUE;
  return function.decl;
}
