/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the scheduler what only the statements show about each loop.  */

#include "common/abi-paths.h"
#include "target/cooperative.h"
#include "extract/pointer-flow.h"
#include "extract/constraints.h"
#include "ir/operators.h"
#include "common/levels.h"
#include "schedule/machine.h"
#include "target/library.h"

static bool
is_identity (tree value, reduction_op op)
{
  return CONSTANT_CLASS_P (value)
         && (operand_equal_p (value, reduction_identity (op, TREE_TYPE (value)),
                              0)
             || (op == REDUCE_ADD && zerop (value)));
}

/* Whether NAME, a part of INNER's reduction, only goes on into OUTER.  Add the
   statements that take it in to *FED.  */
static bool
feeds (region_model &model, tree name, int inner, const carried &outer,
       std::set<gimple *> *fed)
{
  bool holds = true;
  for_each_use (name, [&] (gimple *user) {
    if (model.encloses (inner, model.home (user->bb))
        || !fed->insert (user).second)
      return;
    tree result = result_of (user);
    if (result && outer.web.count (result))
      return;
    if (gphi *merge = dyn_cast<gphi *> (user))
      for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
        holds &= gimple_phi_arg_def (merge, index) == name
                 || is_identity (gimple_phi_arg_def (merge, index), outer.op);
    else
      holds &= gimple_assign_cast_p (user)
               || (outer.op >= REDUCE_AND && is_gimple_assign (user)
                   && gimple_assign_rhs_code (user) == NE_EXPR
                   && zerop (gimple_assign_rhs2 (user)));
    holds = holds && feeds (model, result, inner, outer, fed);
  });
  return holds;
}

/* Whether NAME leaves INNER only to be merged and carried round OUTER.  */
static bool
is_only_merged (region_model &model, tree name, int inner, int outer,
                std::set<gimple *> *seen)
{
  bool holds = true;
  for_each_use (name, [&] (gimple *user) {
    int home = model.home (user->bb);
    if (!model.encloses (inner, home) && model.encloses (outer, home)
        && seen->insert (user).second)
      holds = holds && is_a<gphi *> (user)
              && is_only_merged (model, result_of (user), inner, outer, seen);
  });
  return holds;
}

/* The name under which code after LOOP sees RESULT.  */
static tree
final_name (const region_loop &loop, const carried &result)
{
  gimple *stmt = SSA_NAME_DEF_STMT (result.name);
  return loop.top_tested || result.web.empty ()
             ? result.name
             : PHI_ARG_DEF_FROM_EDGE (stmt, loop_latch_edge (loop.gcc));
}

/* Whether RESULT of LOOP's child stays right if each of the child's iterations
   runs inside an iteration of LOOP of its own.  */
static bool
passes_through (region_model &model, int loop, const carried &result,
                std::set<gimple *> *fed)
{
  int child = model.loops[loop].children[0];
  tree name = final_name (model.loops[child], result);
  bool outer_has_last = false;
  for (const carried &outer : model.loops[loop].results)
    {
      outer_has_last |= !outer.op;
      if (outer.op == result.op && outer.web.count (result.name))
        return result.op
               || (outer.rank.winning == result.rank.winning
                   && is_only_merged (model, name, child, loop, fed));
    }
  if (!result.op)
    return !result.rank.key && (!outer_has_last || result.web.size () <= 1)
           && is_only_merged (model, name, child, loop, fed);

  tree first
      = PHI_ARG_DEF_FROM_EDGE (SSA_NAME_DEF_STMT (result.name),
                               loop_preheader_edge (model.loops[child].gcc));
  for (const carried &outer : model.loops[loop].results)
    {
      std::set<gimple *> reached;
      if (outer.op == result.op && is_identity (first, result.op)
          && feeds (model, name, child, outer, &reached))
        {
          fed->insert (reached.begin (), reached.end ());
          return true;
        }
    }
  return false;
}

/* Whether STMT, in the web of a reduction, brings in a new term.  */
static bool
adds_term (gimple *stmt, const carried &result)
{
  if (gphi *merge = dyn_cast<gphi *> (stmt))
    {
      for (unsigned index = 0; index < gimple_phi_num_args (merge); index++)
        if (!result.web.count (gimple_phi_arg_def (merge, index)))
          return gimple_phi_result (merge) != result.name;
      return false;
    }
  return is_gimple_call (stmt)
         || (gimple_num_ops (stmt) > 2
             && !(gimple_assign_rhs_code (stmt) == NE_EXPR
                  && zerop (gimple_assign_rhs2 (stmt))));
}

static bool
has_single_terms (region_model &model, int loop)
{
  for (const carried &result : model.loops[loop].results)
    {
      tree type = TREE_TYPE (result.name);
      if ((result.op != REDUCE_ADD && result.op != REDUCE_MULTIPLY)
          || TREE_CODE (type) == COMPLEX_TYPE)
        return false;
      int terms = 0;
      for (tree name : result.web)
        {
          gimple *stmt = SSA_NAME_DEF_STMT (name);
          terms += adds_term (stmt, result);
          if (terms > 1 || is_gimple_call (stmt)
              || model.home (stmt->bb) != loop
              || (stmt->bb->flags & BB_IRREDUCIBLE_LOOP)
              || !types_compatible_p (TREE_TYPE (name), type))
            return false;
        }
    }
  return true;
}

bool
region_model::is_bare (int index)
{
  const region_loop &loop = loops[index];
  if (loop.children.size () != 1 || !loop.count)
    return false;
  bool holds = true;
  for (basic_block block : loop.blocks)
    if (home (block) == index && !is_dead_end (block))
      for_each_stmt (block, [&] (gimple *stmt) {
        holds &= !has_effect (stmt) && marker_of (stmt) != MARKER_REDUCTION
                 && !(calls_unknown_code (stmt) && gimple_vuse (stmt));
      });

  std::set<gimple *> fed;
  for (const carried &result : loops[loop.children[0]].results)
    holds = holds && passes_through (*this, index, result, &fed);
  for (const carried &result : loop.results)
    for (tree name : result.web)
      {
        gimple *stmt = SSA_NAME_DEF_STMT (name);
        holds &= !result.op || home (stmt->bb) != index || fed.count (stmt)
                 || !adds_term (stmt, result);
      }
  return holds;
}

/* Note what keeps the analysis from speaking for the loops around STMT.  */
static void
note_obstacle (region_model &model, gimple *stmt, loop_obstacle obstacle,
               const std::function<bool (int)> &applies)
{
  for (int loop = model.home (stmt->bb); loop > 0;
       loop = model.loops[loop].parent)
    if ((!model.facts[loop].obstacle || model.facts[loop].is_ordered)
        && !model.facts[loop].is_asserted && applies (loop))
      {
        model.facts[loop].is_ordered = false;
        model.facts[loop].obstacle = obstacle;
        model.loops[loop].culprit = stmt;
      }
}

/* Whether LOOP writes a base that IS_EXPOSED accepts and that outlives it.  */
static bool
writes_exposed (region_model &model, int loop,
                const std::function<bool (int)> &is_exposed)
{
  for (const region_access &access : model.accesses)
    if (access.writes () && model.encloses (loop, model.home (access.stmt->bb))
        && !model.encloses (loop, model.bases[access.base].owner)
        && is_exposed (access.base))
      return true;
  return false;
}

static bool
is_countable (tree type)
{
  return TREE_CODE (type) == INTEGER_TYPE
         && IN_RANGE (TYPE_PRECISION (type), 32, 64);
}

tree
region_model::counted_type (int base, int loop, reduction_op op) const
{
  tree found = NULL_TREE;
  for (const region_access &access : accesses)
    if (access.base == base && marker_of (access.stmt) != MARKER_REDUCTION
        && encloses (loop, home (access.stmt->bb)))
      {
        tree type = op && access.update == op ? TREE_TYPE (access.ref) : NULL;
        if (!type || !is_countable (type)
            || (found && !types_compatible_p (found, type)))
          return NULL_TREE;
        found = TYPE_MAIN_VARIANT (type);
      }
  return found;
}

/* Keep the levels of STMT's routine for it, unless a loop's clause took
   them.  */
static void
note_cooperative_call (region_model &model, gimple *stmt)
{
  unsigned levels = cooperative_levels_of_call (stmt);
  int home = model.home (stmt->bb);
  for (int loop = home; loop > 0; loop = model.loops[loop].parent)
    if (levels & LEVEL_GANG)
      {
        /* It expects every gang to call it alike.  */
        model.facts[loop].obstacle = OBSTACLE_CALL;
        model.facts[loop].is_asserted = false;
        model.loops[loop].culprit = stmt;
      }
    else if (levels & model.facts[loop].levels)
      return;
  for (int loop = home; loop >= 0; loop = model.loops[loop].parent)
    model.facts[loop].called_levels |= levels;
}

/* Whether the runtime can tell what STMT touches, and what LOOP writes.  */
static bool
may_be_contained (region_model &model, gimple *stmt, int loop)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  return call && gimple_call_fndecl (call) && calls_routine (call)
         && !cooperative_levels_of_call (call)
         && !writes_exposed (model, loop, [&] (int base) {
              return model.bases[base].kind == BASE_DERIVED
                     && model.bases[base].family < 0;
            });
}

void
region_model::note_unknown_code (gimple *stmt)
{
  if (has_effect (stmt))
    kernel_flags |= ACCPLUG_KERNEL_WRITES_ANYWHERE;
  for (int loop = home (stmt->bb); loop > 0; loop = loops[loop].parent)
    facts[loop].has_unknown_calls = true;
  note_obstacle (*this, stmt, OBSTACLE_CALL, [&] (int loop) {
    /* A library's pure function, such as strcmp, keeps to its arguments.  */
    if (!has_effect (stmt) && is_gimple_call (stmt)
        && !calls_routine (as_a<gcall *> (stmt)))
      return false;
    /* A pure function may read any global, and in C that may be based on a
       restrict pointer.  */
    bool may_be_based = !lang_GNU_Fortran () && is_gimple_call (stmt);
    if (!has_effect (stmt) && !writes_exposed (*this, loop, [&] (int base) {
          bool is_unnamed = bases[base].param || bases[base].owner >= 0;
          return may_be_based || !is_unnamed || !is_exclusive (base);
        }))
      return false;
    facts[loop].trusts_calls = may_be_contained (*this, stmt, loop);
    return !facts[loop].trusts_calls;
  });
}

/* The instructions that STMT takes, if it computes a real.  */
static int
arithmetic_of (gimple *stmt)
{
  tree result = gimple_get_lhs (stmt);
  if (!result || !FLOAT_TYPE_P (TREE_TYPE (result))
      || gimple_assign_single_p (stmt) || marker_of (stmt))
    return 0;
  return is_gimple_call (stmt)                        ? machine.call_work
         : gimple_assign_rhs_code (stmt) == RDIV_EXPR ? machine.division_work
                                                      : 1;
}

static bool
is_long_call (gimple *stmt)
{
  if (!is_gimple_call (stmt) || gimple_call_internal_p (stmt)
      || !arithmetic_of (stmt))
    return false;
  switch (builtin_of (stmt))
    {
      CASE_FLT_FN (BUILT_IN_SQRT)
          : CASE_FLT_FN (BUILT_IN_FMAX)
          : CASE_FLT_FN (BUILT_IN_FMIN)
          : CASE_FLT_FN (BUILT_IN_FMA)
          : CASE_FLT_FN (BUILT_IN_COPYSIGN)
          : CASE_FLT_FN (BUILT_IN_FLOOR)
          : CASE_FLT_FN (BUILT_IN_CEIL)
          : CASE_FLT_FN (BUILT_IN_TRUNC)
          : CASE_FLT_FN (BUILT_IN_RINT)
          : CASE_FLT_FN (BUILT_IN_ROUND) : return false;
    default:
      return element_precision (TREE_TYPE (gimple_get_lhs (stmt))) > 32;
    }
}

bool
is_careful_product (gimple *stmt)
{
  if (!is_gimple_assign (stmt) || gimple_assign_rhs_code (stmt) != MULT_EXPR)
    return false;
  machine_mode mode = TYPE_MODE (TREE_TYPE (gimple_assign_lhs (stmt)));
  return flag_complex_method == 2 && (mode == SCmode || mode == DCmode);
}

void
region_model::note_statement (gimple *stmt)
{
  bool is_fatal = is_dead_end (stmt->bb);
  bool is_opaque = calls_unknown_code (stmt);
  if (is_gimple_call (stmt) && !marker_of (stmt))
    kernel_flags |= device_call_flags (as_a<gcall *> (stmt));
  if (is_reallocation (stmt))
    kernel_flags |= ACCPLUG_KERNEL_CALLS;
  if (!is_fatal && source.kind != DIRECTIVE_SERIAL)
    note_cooperative_call (*this, stmt);
  if (is_opaque && !is_fatal)
    note_unknown_code (stmt);
  if (cooperative_levels_of_call (stmt) & LEVEL_GANG)
    facts[home (stmt->bb)].gang_calls++;
  else if (is_opaque && !is_fatal && has_effect (stmt))
    facts[home (stmt->bb)].has_unknown_effects = true;

  if (is_atomic_call (stmt) && source.kind != DIRECTIVE_KERNELS)
    note_obstacle (*this, stmt, OBSTACLE_ATOMIC,
                   [&] (int loop) { return !facts[loop].has_directive; });

  bool divides = is_gimple_assign (stmt)
                 && is_integer_division (gimple_assign_rhs_code (stmt))
                 && !CONSTANT_CLASS_P (gimple_assign_rhs2 (stmt));
  bool is_long_division
      = is_gimple_assign (stmt) && !flag_unsafe_math_optimizations
        && gimple_assign_rhs_code (stmt) == RDIV_EXPR
        && varying_depth (gimple_assign_rhs2 (stmt)) != INVARIANT;
  bool is_clause = marker_of (stmt) == MARKER_REDUCTION;
  bool is_shared = is_clause || is_atomic_call (stmt);
  bool is_plain
      = (!is_gimple_call (stmt) || !has_effect (stmt) || is_shared)
        && !is_opaque && !is_fatal
        && (!gimple_has_volatile_ops (stmt) || gimple_clobber_p (stmt))
        && !is_a<gswitch *> (stmt);
  if (is_clause)
    is_plain
        = is_counting (base_of_pointer (gimple_call_arg (stmt, 0)),
                       home (stmt->bb), (reduction_op)marker_number (stmt, 3));
  for (int loop = home (stmt->bb); loop >= 0; loop = loops[loop].parent)
    {
      facts[loop].size
          += is_gimple_call (stmt) && !marker_of (stmt) && !is_shared
                 ? machine.call_work
                 : 1;
      facts[loop].arithmetic += arithmetic_of (stmt);
      facts[loop].is_plain &= is_plain && !is_shared;
      facts[loop].may_interleave &= is_plain;
      facts[loop].may_vectorise &= is_plain && !is_shared;
      facts[loop].has_reduction_clause |= is_clause;
      facts[loop].divides |= divides;
      facts[loop].has_careful_product |= is_careful_product (stmt);
      facts[loop].has_long_division |= is_long_division;
      facts[loop].has_long_call |= is_long_call (stmt);
    }
  if (is_clause)
    note_reduction (as_a<gcall *> (stmt));
}

void
region_model::note_reduction (gcall *marker)
{
  int own = home (marker->bb);
  tree start = gimple_call_arg (marker, 0), bytes = gimple_call_arg (marker, 1);
  reductions.push_back ({ marker, own, base_of_pointer (start) });
  for (int loop = own; loop > 0; loop = loops[loop].parent)
    facts[loop].is_bare &= !varies_in (start, loop);
  /* The launcher sizes the copies, and they start before the loop does.  */
  if (own && !facts[own].obstacle
      && (varying_depth (bytes) > 0 || varies_in (start, own)))
    {
      facts[own].obstacle = OBSTACLE_POINTER;
      loops[own].culprit = marker;
    }
}

/* Whether ACCESS is part of adding one to a float or a double.  */
static bool
is_tally (const region_access &access)
{
  machine_mode mode = TYPE_MODE (TREE_TYPE (access.ref));
  if (access.update != REDUCE_ADD || (mode != SFmode && mode != DFmode))
    return false;
  gimple *sum = NULL;
  use_operand_p use;
  if (!access.writes ())
    single_imm_use (gimple_assign_lhs (access.stmt), &use, &sum);
  else if (TREE_CODE (gimple_assign_rhs1 (access.stmt)) == SSA_NAME)
    sum = SSA_NAME_DEF_STMT (gimple_assign_rhs1 (access.stmt));
  return sum && is_gimple_assign (sum)
         && gimple_assign_rhs_code (sum) == PLUS_EXPR
         && real_onep (gimple_assign_rhs2 (sum));
}

void
region_model::note_access (const region_access &access)
{
  const region_base &base = bases[access.base];
  int loop = home (access.stmt->bb);
  bool is_scalar = access.ref && gimple_assign_single_p (access.stmt)
                   && is_gimple_reg_type (TREE_TYPE (access.ref))
                   && !contains_bitfld_component_ref_p (access.ref)
                   && !gimple_has_volatile_ops (access.stmt);
  bool is_in_test = loops[loop].count && loops[loop].top_tested
                    && dominated_by_p (CDI_DOMINATORS, loops[loop].exit->src,
                                       access.stmt->bb);
  access_notes.push_back (
      { is_scalar,
        loop > 0
            && dominated_by_p (CDI_DOMINATORS, loops[loop].gcc->latch,
                               access.stmt->bb),
        access.update && is_countable (TREE_TYPE (access.ref)),
        is_scalar && is_tally (access),
        (access.stmt->bb->flags & BB_IRREDUCIBLE_LOOP) || is_in_test,
        marker_of (access.stmt) == MARKER_REDUCTION, false,
        is_dead_end (access.stmt->bb)
            || (source.kind == DIRECTIVE_ROUTINE
                && base.param == source.params.data ())
            || (cooperative_levels_of_call (access.stmt) & LEVEL_GANG),
        is_in_test ? loop : 0 });

  for (int outer = base.owner; outer > 0; outer = loops[outer].parent)
    facts[outer].may_interleave = facts[outer].may_vectorise = false;
  if (base.kind != BASE_DERIVED || is_dead_end (access.stmt->bb))
    return;
  for (int outer = loop; outer > 0; outer = loops[outer].parent)
    facts[outer].is_only_seq = false;
  if (access.writes () && base.candidates.empty ())
    kernel_flags |= ACCPLUG_KERNEL_WRITES_ANYWHERE;
  if (base.family < 0 && !is_exclusive (access.base))
    note_obstacle (*this, access.stmt, OBSTACLE_POINTER, [&] (int outer) {
      return varies_in (base.node, outer)
             && writes_exposed (*this, outer, [&] (int other) {
                  return access.writes () || !is_exclusive (other);
                });
    });
}

void
region_model::gather_facts ()
{
  for (size_t index = 1; index < loops.size (); index++)
    {
      const region_loop &loop = loops[index];
      loop_facts &known = facts[index];
      if (loop.directive)
        {
          known.has_directive = true;
          known.is_asserted = loop.directive->mode == CLAUSE_INDEPENDENT;
          known.is_collapsed = loop.directive->is_collapsed;
          known.levels = loop.directive->levels;
          known.is_static = loop.directive->chunk;
          known.tile = (int)loop.directive->tile;
          known.block_lanes = (int)loop.directive->block_lanes;
        }
      /* What a recurrence leaves counts too, though no thread shares in it.  */
      known.has_results
          = !loop.results.empty () || known.obstacle == OBSTACLE_RECURRENCE;
      if (source.kind == DIRECTIVE_SERIAL)
        known.obstacle = OBSTACLE_SERIAL;
      else if (loop.directive && loop.directive->mode == CLAUSE_SEQ)
        {
          known.is_only_seq = loop.count && !known.obstacle
                              && !is_dead_end (loop.gcc->header);
          known.obstacle = OBSTACLE_SEQ;
        }
      else if (!loop.count || is_dead_end (loop.gcc->header))
        known.obstacle = OBSTACLE_UNCOUNTED;
      known.is_ordered &= known.obstacle >= OBSTACLE_UNCOUNTED
                          && !is_dead_end (loop.gcc->header);
      known.is_top_tested = loop.count && loop.top_tested;
      known.count_loop = varying_depth (loop.count);

      known.has_single_terms
          = !loop.results.empty () && has_single_terms (*this, (int)index);
      known.is_bare = is_bare ((int)index);
      for (const carried &result : loop.results)
        {
          known.has_last_values |= !result.op;
          known.carried_bytes
              += (int)int_size_in_bytes (TREE_TYPE (result.name));
          known.reduces_reals
              |= result.op && FLOAT_TYPE_P (TREE_TYPE (result.name));
        }
      known.is_plain = known.may_interleave = known.may_vectorise = true;
      known.is_always
          = loop.parent
            && dominated_by_p (CDI_DOMINATORS, loops[loop.parent].gcc->latch,
                               loop.gcc->header);
    }
  for (basic_block block : loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) { note_statement (stmt); });
  for (const region_access &access : accesses)
    note_access (access);
  if (source.kind != DIRECTIVE_ROUTINE && keeps_pointers (*this))
    kernel_flags |= ACCPLUG_KERNEL_KEEPS_POINTERS;
  for (size_t index = 1; index < loops.size (); index++)
    facts[index].is_tight
        = facts[index].is_bare && loops[index + 1].may_count_early;
  for (size_t index = 1; index < loops.size (); index++)
    if (facts[index].is_ordered)
      note_scans ((int)index);
}

/* Whether LOOP has an atomic statement whose accesses look like plain ones.  */
static bool
takes_lock (const region_loop &loop)
{
  bool found = false;
  for (basic_block block : loop.blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      found |= gimple_call_builtin_p (stmt, BUILT_IN_GOMP_ATOMIC_START);
    });
  return found;
}

/* A bare directive on a loop that surely has a dependence would give a wrong
   result.  Leave such a loop to the analysis, as if it said "auto".  */
void
region_model::check_assertions ()
{
  for (size_t index = 1; index < loops.size (); index++)
    {
      loop_facts &known = facts[index];
      if (!known.is_asserted || !loops[index].directive->is_bare
          || known.obstacle || known.has_reduction_clause
          || takes_lock (loops[index]))
        continue;
      known.is_disproved
          = analysis_certain_dependence (abstract, (int)index).kind
            == VERDICT_DEPENDENT;
      known.is_asserted = !known.is_disproved;
    }
}
