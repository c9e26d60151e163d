/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a program can tell how its construct is launched.  */

#include "extract/gangs.h"
#include "extract/study.h"
#include "gcc/options.h"
#include "target/queries.h"

static bool
is_reduced (const region_model &model, int base)
{
  for (const memory_reduction &reduction : model.reductions)
    if (reduction.base == base)
      return true;
  return false;
}

bool
needs_gangs (region_model &model)
{
  const region &source = model.source;
  if (source.kind != DIRECTIVE_PARALLEL)
    return false;
  auto is_shared_out = [&] (int loop) {
    bool found = false;
    for (; loop > 0; loop = model.loops[loop].parent)
      found |= model.facts[loop].has_directive && !model.facts[loop].obstacle
               && (!model.facts[loop].levels
                   || (model.facts[loop].levels & LEVEL_GANG));
    return found;
  };
  /* A pointer with no known base may lead into a private object's heap.  */
  bool has_own_heap = false;
  for (const region_base &base : model.bases)
    has_own_heap
        |= base.kind == BASE_ALLOCATION
               ? base.escapes && !is_shared_out (base.owner)
               : base.kind == BASE_DERIVED && TREE_CODE (base.node) == SSA_NAME
                     && is_gimple_call (SSA_NAME_DEF_STMT (base.node))
                     && !is_shared_out (
                         model.home (SSA_NAME_DEF_STMT (base.node)->bb));
  for (const region_access &access : model.accesses)
    {
      const region_base &base = model.bases[access.base];
      bool is_own = base.kind == BASE_DERIVED
                        ? has_own_heap
                        : base.owner >= 0 && !is_shared_out (base.owner);
      if (access.writes () && is_own
          && is_shared_out (model.home (access.stmt->bb))
          && !is_reduced (model, access.base))
        return true;
    }

  bool is_repeated = source.has_gang_reduction, is_observed = false;
  for (const loop_facts &loop : model.facts)
    is_observed |= loop.has_gang_state;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      is_repeated |= has_effect (stmt) && !is_shared_out (model.home (block))
                     && marker_of (stmt) != MARKER_RESULT
                     && !model.is_dead_end (block);
      is_observed |= asks_for_place (stmt);
    });
  return is_observed || (source.has_gangs && is_repeated);
}

/* A program may ask for one gang so that its iterations keep their order.  */
static bool
asks_for_one_gang (const region &source)
{
  cgraph_node *node = cgraph_node::get (source.fallback);
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    if (integer_onep (gimple_call_arg (call->call_stmt, PARAM_GANGS)))
      return true;
  return false;
}

bool
sizes_are_binding (region_model &model)
{
  bool shows = !optimisation_enabled ("hints")
               || model.source.kind == DIRECTIVE_ROUTINE
               || model.facts[0].called_levels || needs_gangs (model)
               || asks_for_one_gang (model.source);
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      shows |= asks_for_place (stmt)
               || (calls_unknown_code (stmt) && !model.is_dead_end (block));
    });
  return shows;
}

void
take_sizes_as_hints (const region &source)
{
  if (source.kind == DIRECTIVE_SERIAL
      || !(source.has_gangs || source.has_workers || source.has_lanes))
    return;
  if (region_model model (source); sizes_are_binding (model))
    return;
  region *own = region_of_function (source.function);
  own->has_gangs = own->has_workers = own->has_lanes = false;
  if (options.info)
    in_users_function (source, [&] {
      inform (source.location, "the sizes in the clauses are only hints here, "
                               "since the program cannot observe them");
    });
}
