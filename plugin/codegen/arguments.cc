/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Work out a kernel's arguments, counts and sizes on the host.  */

#include "codegen/arguments.h"
#include "common/abi-image.h"
#include "gcc/descriptor.h"

std::vector<tree>
launch_values::once (launch &job, const std::string &purpose,
                     const std::function<std::vector<tree> ()> &compute)
{
  emitting in_body (function, &body);
  if (!job.values.count (purpose))
    {
      std::vector<tree> values = compute ();
      job.values[purpose] = values;
    }
  return job.values[purpose];
}

std::vector<tree>
launch_values::words_of (tree value, launch &job)
{
  return once (job, "words" + std::to_string ((uintptr_t)value),
               [&] { return split_words (value); });
}

bool
launch_values::may_leave_on_device (tree name)
{
  return model.is_hoisted (name) && !has_value (name)
         && model.may_load_late (name) && !POINTER_TYPE_P (TREE_TYPE (name))
         && !in_descriptor (gimple_assign_rhs1 (SSA_NAME_DEF_STMT (name)));
}

num
launch_values::band_count (launch &job, int loop)
{
  return once (
      job, "count" + std::to_string (loop), [&] () -> std::vector<tree> {
        const expr *bound = job.plan->loops[loop].bound;
        const region_loop &own = model.loops[loop];
        return { hold (
            maximum (bound ? before (job.plan->top, bound)
                           : num (before (job.plan->top,
                                          own.count ? own.count : own.bound)),
                     0)) };
      })[0];
}

num
launch_values::band_iterations (launch &job)
{
  return once (job, "iterations", [&] () -> std::vector<tree> {
    const band &top = job.plan->loops[job.plan->top].band;
    num iterations = 1;
    for (int place = 0; place < top.size; place++)
      iterations = iterations * band_count (job, top.loops[place]);
    return { hold (iterations) };
  })[0];
}

/* The size that the user gave, on the construct; else 0.  */
num
launch_values::asked_size (control_param which)
{
  const region &source = model.source;
  if (which == PARAM_GANGS     ? source.has_gangs
      : which == PARAM_WORKERS ? source.has_workers
                               : source.has_lanes)
    return maximum (function.params[which], 1);
  return 0;
}

num
launch_values::tile_lead (launch &job, int loop)
{
  const kernel_plan &plan = *job.plan;
  if (!plan.anchor || loop != plan.loops[plan.top].band.loops[0])
    return 0;
  return once (job, "lead", [&] () -> std::vector<tree> {
    int access = (int)(plan.anchor - model.abstract->accesses);
    num first
        = num (base_address (plan.anchor->base))
          + before (plan.top, access_start (model.abstract, access, plan.top));
    return { hold ((first & num (machine.line_bytes - 1))
                   / num (plan.anchor->bytes->value)) };
  })[0];
}

bool
launch_values::has_fine_edge (const kernel_plan &plan, int loop)
{
  const band &top = plan.loops[plan.top].band;
  for (int place = 0; place < top.size; place++)
    if ((plan.loops[top.loops[place]].jam > 1) != (top.loops[place] == loop))
      return false;
  return plan.style == STYLE_TILED && !plan.moves_tiles;
}

num
launch_values::whole_tiles (launch &job, int loop)
{
  const loop_plan &planned = job.plan->loops[loop];
  return once (job, "whole" + std::to_string (loop),
               [&] () -> std::vector<tree> {
                 return { hold (band_count (job, loop)
                                / num (planned.threads * planned.jam)) };
               })[0];
}

num
launch_values::tile_count (launch &job, int loop)
{
  const loop_plan &planned = job.plan->loops[loop];
  if (job.plan->style != STYLE_TILED)
    return band_count (job, loop);
  return once (
      job, "tiles" + std::to_string (loop), [&] () -> std::vector<tree> {
        num count = band_count (job, loop),
            extent = planned.threads * planned.jam;
        if (has_fine_edge (*job.plan, loop))
          return { hold (whole_tiles (job, loop)
                         + divide_up (count % extent, planned.threads)) };
        return { hold (divide_up (count + tile_lead (job, loop), extent)) };
      })[0];
}

num
launch_values::flat_threads (launch &job)
{
  const band &top = job.plan->loops[job.plan->top].band;
  if (job.plan->loops[top.loops[top.size - 1]].jam == 1)
    return band_iterations (job);
  return once (job, "threads", [&] () -> std::vector<tree> {
    num total = 1;
    for (int place = 0; place < top.size; place++)
      total = total
              * divide_up (band_count (job, top.loops[place]),
                           job.plan->loops[top.loops[place]].jam);
    return { hold (total) };
  })[0];
}

bool
is_passed_in_words (tree type)
{
  return is_gimple_reg_type (type) && !VECTOR_TYPE_P (type);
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

tree
launch_values::zeroed_memory (launch &job, num bytes)
{
  return job.zeroed = emit_runtime_call ("accplug_zeroed_scratch",
                                         { frame, bytes }, ptr_type_node);
}
