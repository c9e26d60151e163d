/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A callee that has directives announces its accesses too, which costs little
   where the cache is off.  An inner loop with none runs with the cache off.  */

#include "transform/transfers.h"
#include "alias/host-effects.h"
#include "extract/study.h"
#include "gcc/edit.h"
#include "gcc/words.h"
#include "ir/directive-calls.h"

#include "gimplify-me.h"

namespace
{

/* What some code of the host's does.  */
struct behaviour
{
  bool uses_device, may_transfer;
  bool touches;  /* It has an access to announce, or needs the cache off.  */
  bool observes; /* It needs the cache off each time that it runs.  */
  std::set<cgraph_node *> callees = {}; /* Those that have to announce too.  */
};

class transfer_caching
{
public:
  explicit transfer_caching (const std::map<tree, bool> &launchers)
      : launchers (launchers)
  {
  }
  void find_loops (cgraph_node *node, class loop *outer);
  void announce (class loop *loop);
  behaviour of_function (cgraph_node *node);

  /* By each function's order: itself, and the numbers of its loops that gain by
     the cache.  */
  std::map<int, std::pair<cgraph_node *, std::vector<int>>> edited;
  std::set<cgraph_node *> callees;

private:
  behaviour of_call (gcall *call);
  behaviour of_statement (gimple *stmt);
  behaviour of_loop (class loop *loop);

  const std::map<tree, bool> &launchers;
  std::map<cgraph_node *, behaviour> functions;
};

}

static const behaviour unknown = { false, false, true, true };

bool
may_copy_implicitly (const region &source)
{
  tree decl = DECL_ARGUMENTS (source.fallback);
  for (const region_param &param : source.params)
    {
      bool is_number = param.object_type
                       && is_gimple_reg_type (param.object_type)
                       && !POINTER_TYPE_P (param.object_type);
      if (POINTER_TYPE_P (TREE_TYPE (decl)) && !param.in_clause && !is_number)
        return !source.default_present;
      decl = DECL_CHAIN (decl);
    }
  return false;
}

/* Call VISIT with each statement of LOOP that is in no loop inside it.  */
static void
for_each_own_statement (class loop *loop,
                        const std::function<void (gimple *)> &visit)
{
  std::vector<gimple *> statements;
  for (basic_block block : blocks_of (loop))
    if (block->loop_father == loop && block->index >= NUM_FIXED_BLOCKS)
      for_each_stmt (block,
                     [&] (gimple *stmt) { statements.push_back (stmt); });
  for (gimple *stmt : statements)
    visit (stmt);
}

/* Whether BODY has jumps on which no call can be put: setjmp, or a goto to a
   label that is computed or in another function.  */
static bool
has_abnormal_edges (function *body)
{
  basic_block block;
  FOR_EACH_BB_FN (block, body)
    if (bb_has_abnormal_pred (block))
      return true;
  return false;
}

behaviour
transfer_caching::of_function (cgraph_node *node)
{
  /* A recursive call finds this.  */
  if (!functions.insert ({ node, unknown }).second)
    return functions[node];
  function *body = DECL_STRUCT_FUNCTION (node->decl);
  if (!body->cfg || !gimple_in_ssa_p (body) || has_abnormal_edges (body)
      || body->can_throw_non_call_exceptions)
    return unknown;
  behaviour found;
  within (node->decl, [&] { found = of_loop (current_loops->tree_root); });
  return functions[node] = found;
}

behaviour
transfer_caching::of_call (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  data_call directive (call);
  if (directive.kind)
    return { true,
             std::any_of (directive.flags.begin (), directive.flags.end (),
                          [] (unsigned flags) {
                            return flags
                                   & (ACCPLUG_ITEM_TO_DEVICE
                                      | ACCPLUG_ITEM_TO_HOST);
                          }),
             false, false };
  if (alias_is_blind_call (call)
      || (callee && !strcmp (symbol_name (callee), "accplug_wait")))
    return {};
  if (launchers.count (callee))
    return integer_onep (gimple_call_arg (call, PARAM_ON_DEVICE))
               ? behaviour{ true, launchers.at (callee), false, false }
               : unknown;
  if (tree steps
      = callee ? lookup_attribute (STEPS_ATTRIBUTE, DECL_ATTRIBUTES (callee))
               : NULL_TREE)
    return { true, integer_onep (TREE_VALUE (steps)), false, false };

  cgraph_node *node = callee ? visible_body (callee) : NULL;
  if (!node
      || cgraph_node::get (callee)->get_availability () <= AVAIL_INTERPOSABLE)
    return unknown;
  behaviour found = of_function (node);
  if (!found.touches)
    return found;
  found.callees.insert (node);
  /* The linker may take another file's copy, which announces nothing.  */
  return found.uses_device && decl_binds_to_current_def_p (callee) ? found
                                                                   : unknown;
}

behaviour
transfer_caching::of_statement (gimple *stmt)
{
  std::vector<host_access> accesses;
  if (!alias_list_host_accesses (stmt, &accesses) || is_a<gresx *> (stmt))
    return unknown;
  behaviour found = {};
  if (gcall *call = dyn_cast<gcall *> (stmt))
    {
      /* A call's result is stored after whatever the callee has done.  */
      if (!accesses.empty ())
        return unknown;
      found = of_call (call);
    }
  found.touches |= !accesses.empty ();
  return found;
}

behaviour
transfer_caching::of_loop (class loop *loop)
{
  behaviour all = {};
  auto add = [&] (behaviour part, basic_block block) {
    edge leaving = loop_outer (loop) ? loop_latch_edge (loop)
                   : EDGE_COUNT (loop->latch->preds) == 1
                       ? single_pred_edge (loop->latch)
                       : NULL;
    all.uses_device |= part.uses_device;
    all.may_transfer |= part.may_transfer;
    all.touches |= part.touches;
    all.callees.insert (part.callees.begin (), part.callees.end ());
    all.observes |= part.observes && leaving
                    && dominated_by_p (CDI_DOMINATORS, leaving->src, block);
  };
  for_each_own_statement (
      loop, [&] (gimple *stmt) { add (of_statement (stmt), stmt->bb); });
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    {
      behaviour part = of_loop (inner);
      part.observes |= part.touches && !part.uses_device;
      add (part, inner->header);
    }
  return all;
}

/* Note the outermost such loops in OUTER, which is in NODE.  */
void
transfer_caching::find_loops (cgraph_node *node, class loop *outer)
{
  for (class loop *loop = outer->inner; loop; loop = loop->next)
    {
      behaviour inside = of_loop (loop);
      if (inside.may_transfer && inside.observes)
        find_loops (node, loop);
      if (!inside.may_transfer || inside.observes)
        continue;
      edited[node->order].first = node;
      edited[node->order].second.push_back (loop->num);
      for (cgraph_node *callee : inside.callees)
        callees.insert (edited[callee->order].first = callee);
    }
}

static gcall *
runtime_statement (const char *name, tree result_type,
                   const word_list &arguments)
{
  auto_vec<tree> values;
  for (tree each : arguments)
    values.safe_push (each);
  return gimple_build_call_vec (
      get_callee_fndecl (
          runtime_call (UNKNOWN_LOCATION, name, arguments, result_type)),
      values);
}

/* A call that sets the cache to STATE; its result is the state before.  */
static gcall *
switching (tree state)
{
  gcall *call
      = runtime_statement ("accplug_cache_switch", uint64_type_node, { state });
  gimple_call_set_lhs (call, make_ssa_name (uint64_type_node));
  return call;
}

/* Have LOOP run with the cache in STATE.  An exception leaves it off.  */
static void
switch_around (class loop *loop, int state)
{
  gcall *entering = switching (build_int_cst (uint64_type_node, state));
  gsi_insert_on_edge (loop_preheader_edge (loop), entering);
  for (edge out : get_loop_exit_edges (loop))
    if (!(out->flags & EDGE_COMPLEX))
      gsi_insert_on_edge (out, switching (gimple_call_lhs (entering)));
}

static void
switch_off_around (gimple *stmt)
{
  gcall *entering = switching (build_zero_cst (uint64_type_node));
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  gsi_insert_before (&at, entering, GSI_SAME_STMT);
  if (!stmt_ends_bb_p (stmt))
    gsi_insert_after (&at, switching (gimple_call_lhs (entering)),
                      GSI_SAME_STMT);
  else if (edge onwards = find_fallthru_edge (stmt->bb->succs))
    gsi_insert_on_edge (onwards, switching (gimple_call_lhs (entering)));
}

static void
announce_accesses (gimple *stmt)
{
  std::vector<host_access> accesses;
  alias_list_host_accesses (stmt, &accesses);
  gimple_stmt_iterator at = gsi_for_stmt (stmt);
  for (const host_access &each : accesses)
    {
      mark_addressable (each.ref);
      tree address = force_gimple_operand_gsi (
          &at, build_fold_addr_expr (unshare_expr (each.ref)), true, NULL_TREE,
          true, GSI_SAME_STMT);
      gsi_insert_before (
          &at,
          runtime_statement (
              "accplug_cache_touch", void_type_node,
              { address,
                fold_convert (uint64_type_node,
                              TYPE_SIZE_UNIT (TREE_TYPE (each.ref))),
                build_int_cst (uint64_type_node, each.writes) }),
          GSI_SAME_STMT);
    }
}

/* Edges get their calls from the inside out, the order in which they run.  */
void
transfer_caching::announce (class loop *loop)
{
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    {
      behaviour inside = of_loop (inner);
      if (inside.uses_device)
        announce (inner);
      else if (inside.touches)
        switch_around (inner, 0);
    }
  for_each_own_statement (loop, [&] (gimple *stmt) {
    behaviour own = of_statement (stmt);
    bool is_announced
        = own.uses_device
          && std::includes (callees.begin (), callees.end (),
                            own.callees.begin (), own.callees.end ());
    if (!own.touches || is_announced)
      return;
    if (own.observes || own.uses_device)
      switch_off_around (stmt);
    else
      announce_accesses (stmt);
  });
}

/* That of LOOP's test, or else of its first statement that has one.  */
static location_t
location_of (class loop *loop)
{
  location_t found = UNKNOWN_LOCATION;
  for (edge out : get_loop_exit_edges (loop))
    if (out->src == loop->header && !(out->flags & EDGE_COMPLEX))
      found = gimple_location (last_stmt_of (out->src));
  for_each_own_statement (loop, [&] (gimple *stmt) {
    found = LOCATION_LOCUS (found) ? found : gimple_location (stmt);
  });
  return found;
}

/* The functions from which a call leads to a launcher or a data directive.  */
static std::vector<cgraph_node *>
find_users (const std::map<tree, bool> &launchers)
{
  std::vector<cgraph_node *> found;
  std::set<cgraph_node *> seen;
  auto add_callers = [&] (cgraph_node *callee) {
    for (cgraph_edge *call = callee->callers; call; call = call->next_caller)
      if (!launchers.count (call->caller->decl)
          && seen.insert (call->caller).second)
        found.push_back (call->caller);
  };
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (launchers.count (node->decl)
        || (node->callers && node->callers->call_stmt
            && data_call (node->callers->call_stmt).kind))
      add_callers (node);
  for (size_t index = 0; index < found.size (); index++)
    add_callers (found[index]);
  return found;
}

void
cache_transfers (const std::map<tree, bool> &launchers,
                 const std::function<void (location_t)> &report)
{
  transfer_caching caching (launchers);
  for (cgraph_node *node : find_users (launchers))
    if (node->has_gimple_body_p ()
        && number_of_loops (DECL_STRUCT_FUNCTION (node->decl)) > 1
        && caching.of_function (node).may_transfer)
      within (node->decl,
              [&] { caching.find_loops (node, current_loops->tree_root); });

  for (auto &each : caching.edited)
    within (each.second.first->decl, [&] {
      bool is_callee = caching.callees.count (each.second.first);
      if (is_callee)
        caching.announce (current_loops->tree_root);
      for (int number : each.second.second)
        {
          class loop *loop = get_loop (cfun, number);
          report (location_of (loop));
          if (!is_callee)
            caching.announce (loop);
          switch_around (loop, ACCPLUG_CACHE_ON);
        }
      gsi_commit_edge_inserts ();
      finish_editing ();
    });
}
