/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make the device code of the routines that other files may call.  */

#include "pipeline/exports.h"
#include "codegen/host/routines.h"
#include "extract/constraints.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "gcc/options.h"
#include "ir/routine.h"
#include "target/families.h"
#include "target/fit.h"
#include "target/globals.h"
#include "target/image.h"
#include "target/nohost.h"
#include "target/prepare.h"
#include "target/cooperative.h"
#include "target/unrunnable.h"

namespace
{
struct exported_routine
{
  tree decl;
  cgraph_node *prepared, *on_cpu;
};
}

static std::vector<exported_routine> exports;

void
prepare_routines ()
{
  for (cgraph_node *node : routines_to_export ())
    {
      cgraph_node *copies[2] = {};
      for (bool on_cpu : { false, true })
        if (cgraph_node *body
            = visible_body (routine_bound_function (node->decl, on_cpu)))
          copies[on_cpu] = prepared_copy (body, on_cpu);
      if (!copies[0] || !copies[1])
        continue;
      copies[0]->force_output = copies[1]->force_output = 1;
      exports.push_back ({ keep (node->decl), copies[0], copies[1] });
    }
  set_nohost_apart ();
  offer_bindings ();
}

static void
export_routine (const exported_routine &routine)
{
  needs wanted;
  tree sim_code = NULL_TREE;
  constraint_list constraints;
  constraints.add_routine (routine.prepared, routine.decl);
  constraints.add_routine (routine.on_cpu, routine.decl);
  wanted.constraints = constraints.words ();
  for (accplug_target target :
       { ACCPLUG_TARGET_NVPTX, ACCPLUG_TARGET_MULTICORE, ACCPLUG_TARGET_SIM })
    if (cgraph_node *copy
        = options.targets & target ? target_copy (
              target == ACCPLUG_TARGET_MULTICORE ? routine.on_cpu
                                                 : routine.prepared,
              target)
                                   : NULL)
      {
        std::string name
            = routine_code_name (symbol_name (routine.decl), target);
        symtab->change_decl_assembler_name (copy->decl,
                                            get_identifier (name.c_str ()));
        copy->local = copy->unique_name = 0;
        if (target != ACCPLUG_TARGET_NVPTX)
          copy_linkage (copy->decl, routine.decl);
        if (target == ACCPLUG_TARGET_SIM)
          sim_code = copy->decl;
        device_add_export (copy, target, &wanted);
      }
  offer_routine (
      routine.decl,
      needs_describe (wanted, routine.decl, exports_image_address (), true),
      sim_code);
}

/* Build the cooperative version that other files, or calls that were not
   inlined, may want.  It reaches nothing that the sequential code does not.  */
static void
add_cooperative_versions ()
{
  /* Each with the routine that it is exported as, if any.  */
  std::vector<std::pair<built_kernel, tree>> all;
  std::set<std::pair<cgraph_node *, unsigned>> done;
  auto build = [&] (cgraph_node *body, tree exported, unsigned targets) {
    tree named = exported ? exported : body->decl;
    unsigned levels = cooperative_levels (named);
    if (levels && (done.insert ({ body, levels }).second || exported))
      for (const built_kernel &code : lower_routine (
               body, levels, targets & options.targets, symbol_name (named)))
        all.emplace_back (code, exported);
  };
  const unsigned cpu = ACCPLUG_TARGET_MULTICORE;
  for (const exported_routine &routine : exports)
    {
      bool is_one = routine.prepared == routine.on_cpu;
      build (routine.prepared, routine.decl, is_one ? ~0u : ~cpu);
      if (!is_one)
        build (routine.on_cpu, routine.decl, cpu);
    }
  for (const prepared_function &each : prepared_functions ())
    if (cgraph_node *body = visible_body (each.decl))
      if (body->callers)
        build (body, NULL_TREE, each.is_for_cpu ? cpu : ~0u);

  for (const auto &item : all)
    {
      const built_kernel &code = item.first;
      needs known;
      if (item.second && code.target != ACCPLUG_TARGET_NVPTX)
        copy_linkage (code.decl, item.second);
      if (item.second)
        device_add_export (cgraph_node::get (code.decl), code.target, &known);
      else
        fit_function (cgraph_node::get (code.decl), code.target, &known);
    }
}

void
export_routines ()
{
  finish_preparing ();
  for (const exported_routine &routine : exports)
    note_certain_statements (routine.prepared);
  add_cooperative_versions ();
  for (const exported_routine &routine : exports)
    export_routine (routine);
  for (const exported_routine &routine : exports)
    routine.prepared->force_output = routine.on_cpu->force_output = 0;
}
