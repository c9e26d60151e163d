/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The element is loaded before the loop.  A shared one is stored after it, and
   any other where it was.  */

#include "transform/forwarding.h"
#include "extract/reductions.h"
#include "gcc/options.h"

#include "gimplify-me.h"

static std::vector<int>
accesses_in (const region_model &model, int loop)
{
  std::vector<int> found;
  for (int index = 0; index < (int)model.accesses.size (); index++)
    if (model.encloses (loop, model.abstract->accesses[index].loop))
      found.push_back (index);
  return found;
}

static bool
is_plain (const region_model &model, int access)
{
  return model.access_notes[access].is_scalar
         && model.abstract->accesses[access].offset
         && !POINTER_TYPE_P (TREE_TYPE (model.accesses[access].ref));
}

/* Whether ONE and OTHER are plain, and to elements of one type and base.  */
static bool
are_alike (const region_model &model, int one, int other)
{
  return is_plain (model, one) && is_plain (model, other)
         && model.accesses[one].base == model.accesses[other].base
         && types_compatible_p (TREE_TYPE (model.accesses[one].ref),
                                TREE_TYPE (model.accesses[other].ref));
}

/* Whether the element of ACCESS exists, if LOOP has an iteration.  */
static bool
is_there (region_model &model, int access, int loop)
{
  const region_base &base = model.bases[model.accesses[access].base];
  const model_access &own = model.abstract->accesses[access];
  bool found = base.kind == BASE_GLOBAL || (base.param && base.param->is_valid);
  if (base.kind == BASE_POINTER)
    for_each_use (base.node, [&] (gimple *user) {
      found |= gimple_assign_single_p (user) && gimple_vuse (user)
               && TREE_CODE (model.accesses[access].ref) == COMPONENT_REF
               && gimple_assign_rhs1 (user) != base.node
               && dominated_by_p (CDI_DOMINATORS, model.loops[loop].gcc->latch,
                                  user->bb);
    });
  return (found && own.offset->kind == EXPR_CONSTANT)
         || (own.loop == loop && model.access_notes[access].is_always);
}

/* All LOOP's accesses to the element of LOAD, if that is the same in each
   iteration and some store to it.  */
static std::vector<int>
find_shared (region_model &model, schedule *scheduler, int loop, int load)
{
  const model_access *all = model.abstract->accesses;
  verdict why;
  for (int inner = loop + 1;
       inner < (int)model.loops.size () && model.encloses (loop, inner);
       inner++)
    if (!schedule_obstacle (scheduler, inner, &why))
      return {};
  std::vector<int> found = { load };
  bool is_stored = false, exists = false;
  for (int index : accesses_in (model, loop))
    if (are_alike (model, load, index) && all[index].offset == all[load].offset)
      {
        is_stored |= all[index].is_write;
        exists |= is_there (model, index, loop);
        if (index != load)
          found.push_back (index);
      }
  return is_stored && exists ? found : std::vector<int> ();
}

/* LOAD and the store that updates its value for the next iteration of LOOP.  */
static std::vector<int>
find_handed_on (region_model &model, int loop, int load)
{
  model_access *all = model.abstract->accesses;
  const expr *stride = expr_stride (model.abstract, all[load].offset, loop);
  carried update
      = { gimple_get_lhs (model.accesses[load].stmt), REDUCE_NONE, {} };
  gimple *end = end_of_update (model, &update);
  int store = end ? model.find_access (end, gimple_get_lhs (end)) : -1;
  if (store < 0 || !stride || !are_alike (model, load, store)
      || all[load].loop != loop || !model.access_notes[load].is_always
      || all[store].loop != loop || !model.access_notes[store].is_always
      || expr_simplify (model.abstract, all[store].offset)
             != expr_simplify (
                 model.abstract,
                 offset_advanced (model.abstract, all[load].offset, stride,
                                  expr_constant (model.abstract, 1))))
    return {};
  return { load, store };
}

/* The test that no other access in its loop disturbs ELEMENT.  */
static verdict
separation_of (region_model &model, const forwarding &element)
{
  std::vector<char> sides (model.abstract->access_count);
  for (int index : accesses_in (model, element.loop))
    sides[index] = element.is_shared || model.accesses[index].writes () ? 2 : 0;
  for (int index : element.accesses)
    sides[index] = (char)(element.is_shared || index == element.accesses[0]);
  return analysis_apart (model.abstract, element.loop, element.loop,
                         sides.data ());
}

/* Add to PLAN what LOOP hands on through the element of LOAD.  */
static void
try_load (region_model &model, schedule *scheduler, int loop, int load,
          forwarding_plan *plan)
{
  struct model *abstract = model.abstract;
  const model_access &own = abstract->accesses[load];
  if (own.is_write || !is_plain (model, load)
      || !model.bases[own.base].is_written
      || !model.bases[own.base].is_hosts ())
    return;
  for (const forwarding &each : plan->elements)
    if (std::count (each.accesses.begin (), each.accesses.end (), load))
      return;
  forwarding element = { loop, {}, !expr_varies (abstract, own.offset, loop) };
  element.accesses = element.is_shared
                         ? find_shared (model, scheduler, loop, load)
                         : find_handed_on (model, loop, load);
  if (element.accesses.empty ())
    return;
  verdict apart = separation_of (model, element);
  const expr *guard = both (
      abstract, both (abstract, model.assumptions (), apart.guard),
      expr_binary (abstract, EXPR_LESS_EQUAL, expr_constant (abstract, 1),
                   abstract->loops[loop].count));
  if (apart.kind != VERDICT_INDEPENDENT || !is_known_first (model, guard))
    return;
  plan->elements.push_back (element);
  plan->guard = both (abstract, plan->guard, guard);
}

forwarding_plan
find_forwardings (region_model &model, schedule *scheduler)
{
  forwarding_plan plan;
  if (!optimisation_enabled ("scans") || has_fixed_shape (model))
    return plan;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    {
      verdict why;
      if (!model.abstract->loops[loop].count
          || model.facts[loop].has_unknown_calls
          || (!plan.elements.empty ()
              && model.encloses (plan.elements.back ().loop, loop))
          || !is_launched (model, scheduler, loop))
        continue;
      loop_obstacle obstacle = schedule_obstacle (scheduler, loop, &why);
      if (obstacle == OBSTACLE_DEPENDENCE || obstacle == OBSTACLE_RECURRENCE)
        for (int index : accesses_in (model, loop))
          try_load (model, scheduler, loop, index, &plan);
    }
  return plan;
}

namespace
{

/* Works out on a loop's entry what its first iteration would.  */
struct first_values
{
  region_model &model;
  int loop;
  gimple_seq code = NULL;
  std::map<tree, tree> known = {};

  tree of_name (tree name);
  static tree visit (tree *node, int *walk_subtrees, void *self);
};

}

tree
first_values::visit (tree *node, int *walk_subtrees, void *self)
{
  *walk_subtrees = EXPR_P (*node);
  if (TREE_CODE (*node) == SSA_NAME)
    *node = ((first_values *)self)->of_name (*node);
  return NULL_TREE;
}

tree
first_values::of_name (tree name)
{
  if (!model.defined_in (name, loop))
    return name;
  if (known.count (name))
    return known[name];
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  tree value;
  if (is_a<gphi *> (stmt) && stmt->bb == model.loops[loop].gcc->header)
    value = PHI_ARG_DEF_FROM_EDGE (stmt,
                                   loop_preheader_edge (model.loops[loop].gcc));
  else
    value = gimple_assign_load_p (stmt) ? gimple_assign_rhs1 (stmt)
                                        : model.definition (name);
  value = unshare_expr (value);
  walk_tree (&value, visit, this, NULL);
  gimple_seq own = NULL;
  value = force_gimple_operand (value, &own, true, NULL_TREE);
  gimple_seq_add_seq (&code, own);
  /* A constant would not fit every place that has the name.  */
  gimple_seq_add_stmt (
      &code, gimple_build_assign (known[name] = copy_ssa_name (name), value));
  return known[name];
}

static void
forward (region_model &model, const forwarding &element)
{
  const region_access &load = model.accesses[element.accesses[0]];
  tree scalar = create_tmp_reg (TYPE_MAIN_VARIANT (TREE_TYPE (load.ref)));
  DECL_NAME (scalar)
      = get_identifier (model.describe_access (element.accesses[0]).c_str ());
  first_values first = { model, element.loop };
  tree memory = unshare_expr (load.ref);
  walk_tree (&memory, first_values::visit, &first, NULL);
  gimple_seq_add_stmt (&first.code, gimple_build_assign (scalar, memory));
  gimple_seq_set_location (first.code, gimple_location (load.stmt));
  gsi_insert_seq_on_edge (loop_preheader_edge (model.loops[element.loop].gcc),
                          first.code);

  for (int index : element.accesses)
    {
      gimple *stmt = model.accesses[index].stmt;
      gimple_stmt_iterator at = gsi_for_stmt (stmt);
      bool is_store = model.accesses[index].writes ();
      gimple *move
          = is_store ? gimple_build_assign (scalar, gimple_assign_rhs1 (stmt))
                     : gimple_build_assign (gimple_assign_lhs (stmt), scalar);
      gimple_set_location (move, gimple_location (stmt));
      gsi_insert_before (&at, move, GSI_SAME_STMT);
      if (is_store && !element.is_shared)
        continue;
      unlink_stmt_vdef (stmt);
      gsi_remove (&at, true);
    }
  for (edge out : model.exits_of (element.loop))
    if (element.is_shared)
      {
        gimple *store = gimple_build_assign (unshare_expr (memory), scalar);
        gimple_set_location (store, gimple_location (load.stmt));
        gsi_insert_on_edge (out, store);
      }
}

void
apply_forwardings (region_model &model, const forwarding_plan &plan)
{
  for (const forwarding &element : plan.elements)
    forward (model, element);
  gsi_commit_edge_inserts ();
  renew_after_editing ();
}
