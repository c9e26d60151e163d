/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The launcher's control flow: the region, less what runs in kernels.

   A parallel construct is split into one kernel for each nest, like a kernels
   construct, wherever the number of gangs cannot show.  That is the meaning of
   the region with one gang, at the speed of many.  */

#include "codegen/host/launcher.h"
#include "codegen/kernel/inspection.h"
#include "codegen/kernel/quotients.h"
#include "extract/gangs.h"
#include "target/cooperative.h"
#include "codegen/host/loose.h"
#include "gcc/options.h"
#include "gcc/descriptor.h"

static const unsigned GPU_TARGETS = ACCPLUG_TARGET_NVPTX | ACCPLUG_TARGET_SIM;

const flow_hooks launcher::steps = {
  [] (flow *piece, int loop) {
    return static_cast<launcher *> (piece->copier)->enter_loop (*piece, loop);
  },
  [] (copier *part, const block *copied) {
    launcher *self = static_cast<launcher *> (part);
    self->copy_statements (BASIC_BLOCK_FOR_FN (self->model.fn, copied->number));
  },
  NULL, NULL, NULL
};

launcher::launcher (region_entry &entry, region_model &model,
                    schedule *scheduler)
    : launch_values (model, &steps, entry.function, entry.frame), entry (entry),
      scheduler (scheduler)
{
}

tree
launcher::value (tree expression)
{
  if (!POINTER_TYPE_P (TREE_TYPE (expression)) && !DECL_P (expression)
      && !REFERENCE_CLASS_P (expression)
      && model.varying_depth (expression) == INVARIANT)
    return start.value (expression);
  return statement_copier::value (expression);
}

/* An invariant pointer, as a device address.  */
tree
launcher::outside_value (tree name)
{
  if (model.varying_depth (name) != INVARIANT)
    return variable (name);
  int base = model.base_of_pointer (name);
  if (model.is_base_node (name) && model.bases[base].is_hosts ())
    return base_address (base);
  return value (model.definition (name));
}

tree
launcher::base_address (int index)
{
  if (model.bases[index].is_hosts ())
    return start.device_address (index);
  tree &address = local_addresses[index];
  emitting at_locals (function, &locals);
  if (!address)
    address = emit_runtime_call (
        "accplug_scratch", { frame, DECL_SIZE_UNIT (model.bases[index].node) },
        ptr_type_node);
  return address;
}

tree
launcher::object_for (tree object, int base)
{
  return model.bases[base].kind == BASE_CONSTANT ? object : NULL_TREE;
}

/* The targets of one kind that the region gets kernels for.  */
unsigned
launcher::targets_of (bool for_cpu) const
{
  return for_cpu                   ? options.targets & ACCPLUG_TARGET_MULTICORE
         : model.source.is_for_cpu ? 0
                                   : options.targets & GPU_TARGETS;
}

/* Run BODY for the GPU's targets and for multicore, whichever are wanted.  */
void
launcher::for_each_device (const std::function<void (unsigned)> &run)
{
  unsigned gpu = targets_of (false), cpu = targets_of (true);
  emit_if (
      !gpu   ? num (0)
      : !cpu ? num (1)
             : num (target) & num ((int)GPU_TARGETS),
      [&] { run (gpu); }, [&] { run (cpu); });
}

/* Whether all that follows LOOP is short, and can run in its kernel.  */
bool
launcher::may_finish_region (int loop)
{
  bool holds = model.loops[loop].parent == 0;
  for (basic_block block : model.loops[0].blocks)
    if (model.position (block) > model.position (model.loops[loop].gcc->header)
        && !model.encloses (loop, model.home (block)))
      {
        holds &= model.home (block) == 0;
        for_each_stmt (block, [&] (gimple *stmt) {
          holds &= !is_host_only (model, stmt);
        });
      }
  return holds;
}

/* Run JOB, whose loop is in a band.  If it divides a 64-bit index, it has a
   second kernel for when that stays small.  */
void
launcher::run_by_width (launch &job, unsigned targets)
{
  const kernel_plan &plan = *job.plan;
  const region_loop &loop = model.loops[plan.top];
  for (const induction &each : loop.inductions)
    {
      value_list names
          = long_dividends (source, &plan, gimple_phi_result (each.phi));
      if (!names.count || !plan.loops[plan.top].in_band)
        continue;
      num first = hold (value (
          PHI_ARG_DEF_FROM_EDGE (each.phi, source->loops[plan.top].entry)));
      launch small = job;
      small.small_names = names;
      num count = band_count (&job, plan.top),
          step = hold (before (plan.top, each.step));
      return emit_if (
          equal ((first | count | step | (first + count * step)) >> num (31),
                 0),
          [&] { run (small, targets); }, [&] { run (job, targets); });
    }
  run (job, targets);
}

void
launcher::run_variant (flow &piece, const kernel_plan &plan, unsigned targets)
{
  const region_loop &loop = model.loops[plan.top];
  bool is_band = plan.loops[plan.top].band.size && plan.style != STYLE_ORDERED;
  launch job = new_launch (&plan);
  if (is_band)
    for (const carried &result : loop.results)
      PUSH (job.outputs, result.name);
  else
    {
      for (edge exit : model.exits_of (plan.top))
        PUSH (job.exits, exit);
      auto note = [&] (gimple *stmt) {
        tree name = result_of (stmt);
        if (name && TREE_CODE (name) == SSA_NAME
            && model.varying_depth (name) != INVARIANT
            && model.used_outside (name, plan.top))
          PUSH (job.outputs, name);
      };
      for (basic_block block : loop.blocks)
        for_each_phi_and_stmt (block, note);
    }
  /* Then the host need not wait for the results, only to send them back.  */
  job.finishes_region = (job.outputs.count || job.exits.count > 1)
                        && may_finish_region (plan.top);
  if (job.finishes_region)
    job.outputs.count = job.exits.count = 0;

  memo first
      = is_band && !job.finishes_region ? loop_start (this, plan.top) : memo ();
  if (is_band && !plan.is_rare)
    run_by_width (job, targets);
  else
    run (job, targets);
  if (job.finishes_region || (!is_band && !job.exits.count))
    return emit_goto (finished);
  if (is_band)
    set_inductions (this, plan.top, first, band_count (&job, plan.top));
  for (int index = 0; index < job.exits.count; index++)
    emit_if (index + 1 == job.exits.count ? num (1) : equal (exit_taken, index),
             [&] { flow_follow (&piece, job.exits.at[index]); });
  if (is_band)
    leave_loop (&piece, plan.top);
}

/* Run the inspection PLAN, and return whether it has passed.  */
num
launcher::inspect (const kernel_plan &plan, unsigned targets)
{
  launch job = new_launch (&plan);
  job.alarm = emit_runtime_call ("accplug_scratch", { frame, num (8) },
                                 ptr_type_node);
  write (job.alarm, num (0));
  run (job, targets);
  plans.pop_back ();
  num has_failed = read (job.alarm, uint64_type_node);
  emit_runtime_call ("accplug_scratch_free", { frame, job.alarm });
  return equal (has_failed, 0);
}

/* Run the first of NEST's variants that may; return whether one surely does.
   KNOWN has what is worked out already, and gets the variants' costs.  */
bool
launcher::run_nest (flow &piece, const nest_plan &nest, unsigned targets,
                    std::map<const expr *, tree> known)
{
  auto where_it_may = [&] (const kernel_plan &plan,
                           const std::function<void ()> &then) {
    emit_if (before (plan.top, plan.prefer, &known), [&] {
      std::map<const expr *, tree> here = known;
      emit_if (before (plan.top, plan.guard, plan.prefer ? &here : &known),
               then);
    });
  };
  if (nest.inspection && may_run_dry (source, nest.inspection))
    where_it_may (*nest.inspection, [&] {
      emit_if (inspect (*nest.inspection, targets),
               [&] { run_nest (piece, *nest.inspected, targets, known); });
    });
  bool is_last_sure = false;
  for (int index = 0; index < nest.variant_count; index++)
    {
      const kernel_plan &plan = nest.variants[index];
      is_last_sure = !plan.guard && !plan.prefer;
      where_it_may (plan, [&] { run_variant (piece, plan, targets); });
    }
  return is_last_sure;
}

bool
launcher::enter_loop (flow &piece, int loop)
{
  bool is_covered = true;
  emit_at (model.loops[loop].location);
  const nest_plan *nests[2] = {};
  std::map<const expr *, int> uses;
  for (bool for_cpu : { false, true })
    if (targets_of (for_cpu))
      {
        nests[for_cpu] = schedule_nest (scheduler, loop, for_cpu);
        for (int index = 0; index < nests[for_cpu]->variant_count; index++)
          uses[nests[for_cpu]->variants[index].guard]++;
      }
  /* The first variants mostly share their guard, which may be long.  */
  std::map<const expr *, tree> known;
  for (const nest_plan *nest : nests)
    if (nest && nest->variant_count && uses[nest->variants[0].guard] > 1)
      before (loop, nest->variants[0].guard, &known);
  for_each_device ([&] (unsigned targets) {
    is_covered &= run_nest (piece, *nests[targets == ACCPLUG_TARGET_MULTICORE],
                            targets, known);
  });
  return is_covered;
}

bool
launcher::has_parallel_loop ()
{
  verdict why;
  for (size_t loop = 1; loop < model.loops.size (); loop++)
    if (!schedule_obstacle (scheduler, (int)loop, &why))
      return true;
  bool moves_pointer = false;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      moves_pointer
          |= marker_of (stmt) == MARKER_RESULT && is_host_only (model, stmt);
    });
  return moves_pointer || model.facts[0].called_levels;
}

gimple_seq
launcher::build ()
{
  {
    emitting in_body (function, &body);
    target = emit_runtime_call ("accplug_region_target", { frame },
                                uint64_type_node);
    finished = new_label ();
    bool has_gangs = needs_gangs (model);
    if (has_gangs || !has_parallel_loop ())
      for_each_device ([&] (unsigned targets) {
        bool for_cpu = targets == ACCPLUG_TARGET_MULTICORE;
        launch job = new_launch (has_gangs ? schedule_gangs (scheduler, for_cpu)
                                           : schedule_serial (scheduler));
        run (job, targets);
      });
    else
      copy_between (this, source->loops[0].entry, NULL);
    emit_label (finished);
    emit_runtime_call ("accplug_region_end", { frame });
  }

  gimple_seq code = start.finish (entry.flags & ACCPLUG_KERNEL_CALLS);
  emitting after_mapping (function, &code);
  entry.compare ();
  gimple_seq_add_seq_without_update (&code, locals);
  gimple_seq_add_seq_without_update (&code, body);
  return code;
}
