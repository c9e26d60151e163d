/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Take a routine from SSA form to its cooperative version.

   The routine is flattened into a function of the same form as a region's, and
   is then modelled and scheduled as one.  No launcher runs before it, so its
   plan relies on no run-time test.  */

#include "codegen/host/routines.h"
#include "common/abi-image.h"
#include "gcc/edit.h"
#include "target/cooperative.h"
#include "codegen/host/explain.h"
#include "schedule/rewrites.h"
#include "extract/study.h"
#include "gcc/keep.h"
#include "gcc/optimize.h"
#include "codegen/host/launcher.h"

/* A region that calls ROUTINE, with arguments of TYPES.  Its first parameter is
   the address for the result.  */
static region *
enclose (tree routine, const std::vector<tree> &types)
{
  region *source = new region ();
  source->kind = DIRECTIVE_ROUTINE;
  source->location = DECL_SOURCE_LOCATION (routine);
  source->parent = keep (DECL_ORIGIN (routine));
  source->parent_name = user_name (routine);
  new_function function (
      IDENTIFIER_POINTER (clone_function_name_numbered (routine, "team")),
      source->location, device_optimization_node (0));
  source->function = keep (function.decl);
  add_attribute (function.decl, "flatten");
  /* With --coverage, GCC inlines only where both sides agree on this.  */
  DECL_ATTRIBUTES (function.decl) = remove_attribute (
      "no_profile_instrument_function", DECL_ATTRIBUTES (function.decl));
  auto add_param = [&] (tree type, tree name, bool is_restrict) {
    tree param = function.add_param (type);
    DECL_NAME (param) = name;
    source->params.emplace_back ();
    source->params.back ().name = name ? IDENTIFIER_POINTER (name) : "";
    source->params.back ().is_restrict = is_restrict;
    return param;
  };

  gimple_seq body = NULL;
  emitting in_body (function, &body);
  tree place = add_param (ptr_type_node, NULL_TREE, true);
  std::vector<tree> arguments;
  tree original = DECL_ARGUMENTS (routine);
  for (tree type : types)
    {
      tree name = DECL_NAME (original);
      arguments.push_back (
          is_passed_in_words (type)
              ? add_param (plain_type (type), name, TYPE_RESTRICT (type))
              : emit_copy (
                  memory_at (type, add_param (ptr_type_node, name, true))));
      original = DECL_CHAIN (original);
    }
  gcall *call = emit_plain_call (routine, arguments);
  gimple_set_location (call, BUILTINS_LOCATION);
  if (tree result = gimple_call_lhs (call))
    emit_assign (memory_at (TREE_TYPE (result), place), result);
  function.finish (body);
  region_add (source);
  return source;
}

/* Whether GCC could inline the routine into cfun, which encloses it.  */
static bool
is_flattened ()
{
  for (gcall *call : calls_of_function ())
    if (cooperative_levels_of_call (call)
        && LOCATION_LOCUS (gimple_location (call)) == BUILTINS_LOCATION)
      return false;
  return true;
}

/* Whether PLAN shares out some work, and needs nothing that only a launch can
   do.  */
static bool
is_worth_building (const region_model &model, const kernel_plan &plan,
                   unsigned levels)
{
  bool shares = model.facts[0].called_levels & levels;
  for (size_t loop = 1; loop < model.loops.size (); loop++)
    shares |= plan.loops[loop].in_band;
  for (const memory_reduction &reduction : model.reductions)
    shares &= !(plan.loops[reduction.loop].levels & LEVEL_GANG);
  return shares;
}

static std::vector<built_kernel>
build_targets (const region &source, unsigned levels, unsigned targets,
               const char *name)
{
  study subject (source);
  if (levels & LEVEL_GANG)
    widen_gang_loops (subject.scheduler, subject.model.facts.data ());
  region_entry unused (source);
  launcher host (unused, subject.model, subject.scheduler);
  std::vector<built_kernel> built;
  for (accplug_target target :
       { ACCPLUG_TARGET_NVPTX, ACCPLUG_TARGET_SIM, ACCPLUG_TARGET_MULTICORE })
    {
      bool for_cpu = target == ACCPLUG_TARGET_MULTICORE;
      if (!(targets & target) || (for_cpu && !(levels & LEVEL_GANG)))
        continue;
      launch job = host.new_launch (
          schedule_routine (subject.scheduler, levels, for_cpu));
      if (!is_worth_building (subject.model, *job.plan,
                              for_cpu ? levels & LEVEL_GANG : levels))
        continue;
      host.adopt (job.plan);
      kernel_function code (job, target,
                            cooperative_name (name, levels, target));
      TREE_TYPE (DECL_RESULT (code.decl)) = unsigned_type_node;
      relayout_decl (DECL_RESULT (code.decl));
      kernel *emitted = kernel_build_routine (&job, &code, target, levels);
      built.push_back ({ code.finish (emitted), target });
    }
  if (!built.empty ())
    explain (subject, host.source, host.plans, {});
  return built;
}

std::vector<built_kernel>
lower_routine (cgraph_node *function, unsigned levels, unsigned targets,
               const char *name)
{
  tree routine = function->decl;
  std::vector<tree> types;
  for (tree param = DECL_ARGUMENTS (routine); param; param = DECL_CHAIN (param))
    types.push_back (TREE_TYPE (param));
  if (DECL_STATIC_CHAIN (routine) || DECL_BY_REFERENCE (DECL_RESULT (routine))
      || !has_cooperative_signature (TREE_TYPE (routine), types))
    return {};

  region *source = enclose (routine, types);
  symtab->process_new_functions ();
  cgraph_node::get (source->function)->force_output = 0;
  std::vector<built_kernel> built;
  within (source->function, [&] {
    if (is_flattened ())
      built = build_targets (*source, levels, targets, name);
  });
  symtab->process_new_functions ();
  for (const built_kernel &code : built)
    cooperative_record (routine, levels, code.target, code.decl);
  return built;
}
