/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make one region of several neighbouring constructs.  */

#include "transform/constructs.h"
#include "gcc/edit.h"
#include "gcc/emit.h"
#include "gcc/optimize.h"

/* The parameter of MERGED that holds the argument INDEX of CALL.  */
static size_t
place_for (merged_region *merged, const neighbour &call, size_t index)
{
  const std::vector<region_param> &own = call.source->params;
  std::vector<region_param> &params = merged->source.params;
  for (size_t place = CONTROL_PARAMS; place < params.size (); place++)
    if (operand_equal_p (merged->arguments[place], call.arguments[index], 0)
        && types_compatible_p (TREE_TYPE (merged->arguments[place]),
                               TREE_TYPE (call.arguments[index])))
      {
        params[place].is_promoted |= own[index].is_promoted;
        return place;
      }
  size_t place = params.size (), extent = own[index].extent;
  auto add = [&] (size_t from) {
    params.push_back (own[from]);
    merged->arguments.push_back (call.arguments[from]);
  };
  add (index);
  if (extent)
    {
      params[place].extent = place + 1;
      add (extent);
      add (extent + 1);
    }
  return place;
}

tree
function_scope (gcall *call)
{
  tree block = gimple_block (call);
  while (block && TREE_CODE (block) == BLOCK
         && !inlined_function_outer_scope_p (block))
    block = BLOCK_SUPERCONTEXT (block);
  return block;
}

/* What is known of a parameter holds for one run of the function around it, and
   for a restrict variable only within its block.  */
static void
drop_promises (merged_region *merged, const construct_run &run)
{
  bool is_one_run
      = std::all_of (run.begin (), run.end (), [&] (const neighbour &each) {
          return each.source->parent == run[0].source->parent
                 && function_scope (each.call)
                 && function_scope (each.call) == function_scope (run[0].call);
        });
  std::vector<region_param> &params = merged->source.params;
  for (size_t place = CONTROL_PARAMS; place < params.size (); place++)
    {
      bool holds = is_one_run;
      if (params[place].restrict_variable
          && VAR_P (params[place].restrict_variable))
        for (const std::vector<size_t> &places : merged->places)
          holds &= std::count (places.begin (), places.end (), place) > 0;
      if (!holds)
        origins_forget (&params[place]);
    }
}

/* A new function like MERGED's that calls CALLEES in turn.  */
static tree
call_in_turn (const merged_region &merged, const std::vector<tree> &callees,
              bool flattens)
{
  tree name = clone_function_name_numbered (merged.source.fallback, "merged");
  new_function function (IDENTIFIER_POINTER (name), merged.source.location,
                         device_optimization_node (0));
  if (flattens)
    add_attribute (function.decl, "flatten");
  /* It comes too late to be described for a debugger.  */
  DECL_IGNORED_P (function.decl) = 1;
  for (tree argument : merged.arguments)
    function.add_param (plain_type (TREE_TYPE (argument)));
  gimple_seq body = NULL;
  {
    emitting in_body (function, &body);
    for (size_t index = 0; index < callees.size (); index++)
      {
        std::vector<tree> arguments;
        for (size_t place : merged.places[index])
          arguments.push_back (function.params[place]);
        emit_call (callees[index], arguments);
      }
  }
  function.finish (body);
  cgraph_node::get (function.decl)->force_output = 0;
  return function.decl;
}

merged_region
merge_parameters (const construct_run &run)
{
  merged_region merged = { *run[0].source, run[0].arguments, {} };
  merged.source.params.resize (CONTROL_PARAMS);
  merged.arguments.resize (CONTROL_PARAMS);
  for (const neighbour &each : run)
    {
      merged.places.emplace_back ();
      for (size_t index = 0; index < each.arguments.size (); index++)
        merged.places.back ().push_back (
            index < CONTROL_PARAMS ? index : place_for (&merged, each, index));
    }

  drop_promises (&merged, run);
  return merged;
}

merged_region
merge_constructs (const construct_run &run)
{
  merged_region merged = merge_parameters (run);
  std::vector<tree> bodies;
  for (const neighbour &each : run)
    {
      cgraph_node *copy
          = clone_function (cgraph_node::get (each.source->function), 0);
      compute_fn_summary (copy, true);
      bodies.push_back (copy->decl);
    }
  merged.source.function = call_in_turn (merged, bodies, true);
  compile_new_functions ();
  return merged;
}

void
add_fallback (const construct_run &run, const std::vector<tree> &more,
              merged_region *merged)
{
  std::vector<tree> fallbacks;
  for (const neighbour &each : run)
    fallbacks.push_back (each.source->fallback);
  merged->arguments.insert (merged->arguments.end (), more.begin (),
                            more.end ());
  merged->source.params.resize (merged->arguments.size ());
  merged->source.fallback = call_in_turn (*merged, fallbacks, false);
  compile_new_functions ();
}

void
call_merged (const construct_run &run, const merged_region &merged)
{
  auto_vec<tree> arguments;
  for (tree argument : merged.arguments)
    arguments.safe_push (unshare_expr (argument));
  gcall *call = gimple_build_call_vec (merged.source.fallback, arguments);
  gimple_set_location (call, gimple_location (run[0].call));
  gimple_call_set_nothrow (call, true);
  for (const neighbour &each : run)
    {
      gimple_stmt_iterator at = gsi_for_stmt (each.call);
      if (&each == &run.back ())
        gsi_insert_before (&at, call, GSI_SAME_STMT);
      remove_statement (each.call);
    }
}
