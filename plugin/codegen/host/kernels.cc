/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lend a launcher's values to the emitters, and wrap what they emit.  */

#include "codegen/host/kernels.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/optimize.h"
#include "target/division.h"

launch_values::launch_values (region_model &model, const flow_hooks *hooks,
                              new_function &function, tree frame)
    : statement_copier ((scratch_open (), source_new (&model)), hooks),
      function (function), frame (frame), start (model, function, frame)
{
  static auto self
      = [] (copier *part) { return static_cast<launch_values *> (part); };
  site.copier = this;
  site.function = &function;
  site.body = &body;
  site.frame = frame;
  site.asked_gangs = asked_size (PARAM_GANGS);
  site.term = [] (copier *part, int loop, const expr *term) -> tree {
    return self (part)->before (loop, term, &self (part)->terms);
  };
  site.has_value = [] (copier *part, tree name) {
    return self (part)->start.has_value (name);
  };
  site.may_leave_on_device = [] (copier *part, tree name) {
    const region_model &model = self (part)->model;
    return model.is_hoisted (name)
           && !self (part)->start.has_value (name) && model.may_load_late (name)
                     && !POINTER_TYPE_P (TREE_TYPE (name))
                     && !in_descriptor (
                         gimple_assign_rhs1 (SSA_NAME_DEF_STMT (name)));
  };
  site.load_late = [] (copier *part, tree name, tree *values) {
    std::copy_n (self (part)->start.load_late (name).begin (), 2, values);
  };
}

launch
launch_values::new_launch (const kernel_plan *plan)
{
  launch job = {};
  job.host = &site;
  job.plan = plan;
  return job;
}

num
launch_values::asked_size (control_param which)
{
  const region &own = model.source;
  if (which == PARAM_GANGS     ? own.has_gangs
      : which == PARAM_WORKERS ? own.has_workers
                               : own.has_lanes)
    return maximum (function.params[which], 1);
  return 0;
}

kernel_function::kernel_function (const launch &job, accplug_target target,
                                  const std::string &name)
    : new_function (name, job.host->copier->source->gcc->source.location,
                    device_optimization_node (target))
{
  if (job.plan->tree->is_streaming)
    add_attribute (decl, STREAMING_ATTRIBUTE);
}

tree
kernel_function::finish (kernel *built)
{
  new_function::finish (kernel_finish (built));
  DECL_STRUCT_FUNCTION (decl)->last_clique = BASES_CLIQUE;
  return decl;
}
