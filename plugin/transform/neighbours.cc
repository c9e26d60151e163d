/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find compute constructs that follow each other with nothing of note between.

   The code between may compute arguments, and check that data is present.  It
   must not touch what the constructs before it do.  */

#include "ir/directive-calls.h"
#include "transform/temporaries.h"
#include "gcc/edit.h"
#include "transform/constructs.h"
#include "extract/constraints.h"
#include "gcc/descriptor.h"
#include "gcc/keep.h"
#include "alias/escape.h"

namespace
{

/* Memory that a region touches.  */
struct touch
{
  /* It lies behind this argument; or if that is -1, in these objects.  */
  int argument;
  origin_set origins;
  tree type; /* Null for any.  */
  bool writes, is_result, reads;
  int variable; /* The parameter whose data it is, or -1.  */
};

struct construct_facts
{
  int depth; /* If not 0, it has one nest, which might fuse.  */
  int nests;
  bool has_row; /* It has several that might fuse with each other.  */
  std::vector<touch> touches;
};

class run_finder
{
public:
  std::vector<construct_run> find ();
  bool may_pass (gimple *stmt);

  construct_run run;
  /* Arguments whose data the run both reads and writes, from step to step.  If
     they point to descriptors, it is given copies of those.  */
  std::vector<tree> swapped;

private:
  bool is_swapped (const neighbour &each, int argument) const;
  void visit (gimple *stmt);
  reference reference_to (const neighbour &each, const touch &touched);
  bool may_conflict (tree ref, bool writes);
  bool is_same (tree earlier, tree later, int depth);
  bool has_same_shape (const neighbour &earlier, size_t place,
                       const neighbour &later, size_t index);
  bool may_see_result (const neighbour &next);
  bool add (neighbour next);
  void close ();

  std::vector<construct_run> runs;
  std::set<gimple *> passed; /* The statements since the run began.  */
  origin_tracer tracer = origin_tracer (cfun, NULL);
};

}

static std::map<const region *, construct_facts> known;
/* How deep two expressions are compared.  */
static const int COMPARED_DEPTH = 8;

void
note_construct (region_model &model, schedule *scheduler, bool may_fuse)
{
  const region &source = model.source;
  construct_facts facts = {};
  if (may_fuse && !has_fixed_shape (model) && !source.has_workers
      && !source.has_lanes)
    {
      if (model.loops[0].children.size () == 1)
        facts.depth = schedule_fusible_depth (scheduler, 1);
      facts.nests = (int)model.loops[0].children.size ();
      statements ask = statements_of (model);
      facts.has_row = may_recompute (scheduler, &ask);
    }
  std::vector<int> variables = sole_parameters (model);
  auto note = [&] (const region_access &access) {
    const region_base &base = model.bases[access.base];
    reference data = model.reference_to (access);
    bool is_plain = access.ref && !in_descriptor (access.ref)
                    && get_alias_set (access.ref)
                           == get_alias_set (TREE_TYPE (access.ref));
    if (base.owner < 0)
      facts.touches.push_back (
          { base.param ? (int)(base.param - source.params.data ()) : -1,
            origins_anywhere (data.origins),
            keep (is_plain ? TREE_TYPE (access.ref) : data.type),
            access.writes (), marker_of (access.stmt) == MARKER_RESULT,
            access.role != ROLE_WRITE,
            access.base < model.described_bases ? variables[access.base]
                                                : -1 });
  };
  for (const region_access &access : model.accesses)
    note (access);
  for (tree name : model.hoisted_in_order ())
    {
      gimple *load = SSA_NAME_DEF_STMT (name);
      tree ref = gimple_assign_rhs1 (load);
      note ({ load, ROLE_READ, ref, NULL, NULL, model.base_of_ref (ref) });
    }
  for (gimple *call : model.unknown_calls ())
    if (!is_gimple_call (call) || calls_routine (as_a<gcall *> (call)))
      facts.touches.push_back ({ -1, origins_unknown (), NULL_TREE,
                                 gimple_vdef (call) != NULL, false, true, -1 });
  known[&source] = facts;
}

static const region *
region_called (gimple *stmt)
{
  return is_gimple_call (stmt) ? region_of_function (gimple_call_fndecl (stmt))
                               : NULL;
}

/* Whether STMT begins or ends clauses that only ask for data to be present.  */
static bool
checks_presence (gimple *stmt)
{
  data_call call (stmt);
  return (call.kind == DATA_CALL_BEGIN || call.kind == DATA_CALL_END)
         && std::all_of (call.flags.begin (), call.flags.end (),
                         [] (unsigned flags) {
                           return flags & ACCPLUG_ITEM_MUST_BE_PRESENT;
                         });
}

void
for_each_touch (
    origin_tracer &tracer, gcall *call,
    const std::function<void (int, bool, tree, const reference &)> &visit)
{
  auto facts = known.find (region_called (call));
  if (facts == known.end ())
    return visit (-1, true, NULL_TREE, { origins_unknown () });
  for (const touch &each : facts->second.touches)
    {
      tree pointer
          = each.argument < 0 ? NULL : gimple_call_arg (call, each.argument);
      visit (each.variable, each.reads, pointer,
             { pointer ? tracer.of_pointer (pointer) : each.origins, NULL_TREE,
               each.type });
    }
}

reference
run_finder::reference_to (const neighbour &each, const touch &touched)
{
  origin_set origins = touched.origins;
  if (touched.argument >= 0)
    origins = tracer.of_pointer (each.arguments[touched.argument]);
  return { origins, NULL_TREE, touched.type };
}

bool
run_finder::is_swapped (const neighbour &each, int argument) const
{
  return argument >= 0
         && std::count (swapped.begin (), swapped.end (),
                        each.arguments[argument]);
}

/* Whether the run may write REF; or if WRITES, touch it at all.  */
bool
run_finder::may_conflict (tree ref, bool writes)
{
  reference data = { tracer.of_ref (ref), ref };
  for (const neighbour &each : run)
    for (const touch &touched : known[each.source].touches)
      if ((writes || touched.writes || is_swapped (each, touched.variable))
          && !(is_swapped (each, touched.argument)
               && holds_descriptor (each.source->params[touched.argument]))
          && alias_overlap (data, reference_to (each, touched)).kind
                 != ALIAS_NO)
        return true;
  return false;
}

/* Whether the run can wait until after STMT.  */
bool
run_finder::may_pass (gimple *stmt)
{
  if (is_a<gcond *> (stmt) || checks_presence (stmt))
    return true;
  if (!is_gimple_assign (stmt)
      || (gimple_has_volatile_ops (stmt) && !gimple_clobber_p (stmt))
      || stmt_could_throw_p (cfun, stmt)
      || (gimple_assign_load_p (stmt)
          && may_conflict (gimple_assign_rhs1 (stmt), false)))
    return false;
  if (!gimple_vdef (stmt))
    return true;
  tree target = gimple_assign_lhs (stmt);
  return is_item_table (target) || !may_conflict (target, true);
}

bool
run_finder::is_same (tree earlier, tree later, int depth)
{
  if (!earlier || !later)
    return earlier == later;
  if (!types_compatible_p (TREE_TYPE (earlier), TREE_TYPE (later)))
    return false;
  if (operand_equal_p (earlier, later, 0))
    return true;
  if (TREE_CODE (earlier) != TREE_CODE (later) || !depth)
    return false;
  if (EXPR_P (earlier))
    {
      for (int index = 0; index < TREE_OPERAND_LENGTH (earlier); index++)
        if (!is_same (TREE_OPERAND (earlier, index),
                      TREE_OPERAND (later, index), depth))
          return false;
      return true;
    }
  if (TREE_CODE (earlier) != SSA_NAME)
    return false;
  gimple *one = SSA_NAME_DEF_STMT (earlier), *other = SSA_NAME_DEF_STMT (later);
  if (!is_gimple_assign (one) || !is_gimple_assign (other)
      || gimple_assign_rhs_code (one) != gimple_assign_rhs_code (other))
    return false;
  for (unsigned index = 1; index < gimple_num_ops (one); index++)
    if (!is_same (gimple_op (one, index), gimple_op (other, index), depth - 1))
      return false;
  /* Nothing between two loads may have changed the memory.  */
  for (tree state = gimple_vuse (other); state != gimple_vuse (one);
       state = gimple_vuse (SSA_NAME_DEF_STMT (state)))
    {
      gimple *change = state ? SSA_NAME_DEF_STMT (state) : NULL;
      if (!(passed.count (change)
            || (change
                && (is_gimple_assign (change) || checks_presence (change))))
          || may_conflict (gimple_assign_rhs1 (other), false)
          || (is_gimple_assign (change)
              && stmt_may_clobber_ref_p (change, gimple_assign_rhs1 (other))))
        return false;
    }
  return true;
}

/* Whether two parameters with one value take it for the same object.  Each
   Fortran procedure has its own type for an array.  */
bool
run_finder::has_same_shape (const neighbour &earlier, size_t place,
                            const neighbour &later, size_t index)
{
  const region_param &one = earlier.source->params[place],
                     &other = later.source->params[index];
  if (one.object_type == other.object_type)
    return true;
  return one.extent && other.extent && one.element_type == other.element_type
         && is_same (earlier.arguments[one.extent],
                     later.arguments[other.extent], COMPARED_DEPTH)
         && is_same (earlier.arguments[one.extent + 1],
                     later.arguments[other.extent + 1], COMPARED_DEPTH);
}

/* Whether NEXT may touch a scalar that the run sends back.  In one region, GCC
   would not take that for a store.  */
bool
run_finder::may_see_result (const neighbour &next)
{
  for (const neighbour &each : run)
    for (const touch &result : known[each.source].touches)
      for (const touch &touched : known[next.source].touches)
        if (result.is_result
            && alias_overlap (reference_to (each, result),
                              reference_to (next, touched))
                       .kind
                   != ALIAS_NO)
          return true;
  return false;
}

/* Add NEXT to the run if it fits.  */
bool
run_finder::add (neighbour next)
{
  const region *source = next.source,
               *first = run.empty () ? source : run[0].source;
  if (source->kind != first->kind || (!run.empty () && !known[source].depth)
      || source->default_present != first->default_present
      || known[source].depth != known[first].depth || may_see_result (next))
    return false;
  for (size_t index = 0; index < next.arguments.size (); index++)
    {
      const region_param &param = source->params[index];
      tree &argument = next.arguments[index];
      bool is_named_before = false, is_known = false;
      for (const neighbour &each : run)
        for (size_t place = 0; place < each.arguments.size () && !is_known;
             place++)
          {
            const region_param &earlier = each.source->params[place];
            if ((index < CONTROL_PARAMS || place < CONTROL_PARAMS)
                && index != place)
              continue;
            /* Names mean nothing from one inlined call to another.  */
            bool has_name
                = POINTER_TYPE_P (TREE_TYPE (argument))
                  && function_scope (each.call) == function_scope (next.call);
            is_named_before
                |= index < CONTROL_PARAMS
                   || (has_name && strcmp (earlier.name, param.name) == 0);
            is_known
                = is_same (each.arguments[place], argument, COMPARED_DEPTH);
            if (is_known
                && (earlier.base_flags != param.base_flags
                    || !has_same_shape (each, place, next, index)
                    || (has_name && strcmp (earlier.name, param.name) != 0)))
              return false;
            if (is_known)
              argument = each.arguments[place];
          }
      /* Two copies of one restrict pointer would pass for different arrays.  */
      if (is_named_before && !is_known)
        return false;
    }
  run.push_back (next);
  return true;
}

void
run_finder::close ()
{
  if (!run.empty ())
    runs.push_back (run);
  run.clear ();
  passed.clear ();
}

void
run_finder::visit (gimple *stmt)
{
  const region *source = region_called (stmt);
  if (known.count (source) && (known[source].depth || known[source].has_row)
      && integer_onep (gimple_call_arg (stmt, PARAM_ON_DEVICE)))
    {
      neighbour next = { as_a<gcall *> (stmt), source, {} };
      for (unsigned index = 0; index < gimple_call_num_args (stmt); index++)
        next.arguments.push_back (gimple_call_arg (stmt, index));
      if (!add (next))
        {
          close ();
          add (next);
        }
    }
  else if (!run.empty () && !may_pass (stmt))
    close ();
  if (!run.empty ())
    passed.insert (stmt);
}

std::vector<construct_run>
run_finder::find ()
{
  std::set<basic_block> seen;
  /* Whether all from BLOCK to JOIN only chooses values.  */
  std::function<bool (basic_block, basic_block, std::set<basic_block>)>
      only_chooses
      = [&] (basic_block block, basic_block join, std::set<basic_block> path) {
          if (block == join)
            return true;
          bool holds = path.insert (block).second
                       && path.size () <= COMPARED_DEPTH
                       && EDGE_COUNT (block->succs);
          if (holds)
            for_each_stmt (block, [&] (gimple *stmt) {
              holds &= !gimple_vdef (stmt) && may_pass (stmt);
            });
          for (edge out : block->succs)
            holds = holds && only_chooses (out->dest, join, path);
          return holds;
        };
  calculate_dominance_info (CDI_DOMINATORS);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  for (basic_block block : get_all_dominated_blocks (
           CDI_DOMINATORS, single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun))))
    {
      while (block && block->index != EXIT_BLOCK && seen.insert (block).second)
        {
          for_each_stmt (block, [&] (gimple *stmt) { visit (stmt); });
          basic_block join
              = get_immediate_dominator (CDI_POST_DOMINATORS, block);
          bool goes_on
              = !run.empty () && join && join->index != EXIT_BLOCK
                && !bb_loop_header_p (join)
                && get_immediate_dominator (CDI_DOMINATORS, join) == block;
          for (edge out : block->succs)
            goes_on = goes_on && only_chooses (out->dest, join, { block });
          block = goes_on ? join : NULL;
        }
      close ();
    }
  free_dominance_info (CDI_POST_DOMINATORS);
  free_dominance_info (CDI_DOMINATORS);
  return runs;
}

int
nests_of (const construct_run &run)
{
  int count = 0;
  for (const neighbour &each : run)
    count += known[each.source].nests;
  return count;
}

bool
holds_descriptor (const region_param &param)
{
  return param.object_type && is_descriptor (param.object_type);
}

std::vector<gimple *>
find_observers (const construct_run &run, const std::vector<tree> &swapped,
                const std::vector<gimple *> &statements)
{
  run_finder finder;
  finder.run = run;
  finder.swapped = swapped;
  std::vector<gimple *> found;
  for (gimple *stmt : statements)
    if (!finder.may_pass (stmt) && !is_a<glabel *> (stmt)
        && !is_a<gswitch *> (stmt) && gimple_code (stmt) != GIMPLE_PREDICT
        && !(is_gimple_call (stmt) && !gimple_vuse (stmt)
             && !gimple_has_side_effects (stmt))
        && std::none_of (run.begin (), run.end (), [&] (const neighbour &each) {
             return each.call == stmt;
           }))
      found.push_back (stmt);
  return found;
}

std::vector<construct_run>
find_construct_runs ()
{
  return run_finder ().find ();
}
