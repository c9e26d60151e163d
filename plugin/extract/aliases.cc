/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Put the model's questions about aliases to the oracle.

   The model adds what only it knows: that the host's data is older than the
   region's own, what a loop directive asserts, and what a launch can test.  */

#include "alias/escape.h"
#include "extract/constraints.h"
#include "extract/region-model.h"
#include "gcc/descriptor.h"

reference
region_model::reference_to (const region_access &access)
{
  if (access.ref)
    return { tracer.of_ref (access.ref), access.ref };
  reference anywhere = { tracer.of_pointer (access.pointer) };
  if (marker_of (access.stmt) >= MARKER_RESULT)
    anywhere.type = TREE_TYPE (gimple_call_arg (access.stmt, 1));
  return anywhere;
}

origin_set
region_model::origins_of (int index)
{
  const region_base &base = bases[index];
  return base.member                           ? tracer.of_ref (base.member)
         : DECL_P (base.node)                  ? tracer.of_ref (base.node)
         : TREE_CODE (base.node) == STRING_CST ? tracer.of_ref (base.node)
                                               : tracer.of_pointer (base.node);
}

static bool
is_made_in_region (const region_base &base)
{
  return base.kind == BASE_LOCAL || base.kind == BASE_ALLOCATION;
}

/* Whether the bases' kinds alone keep them disjoint.  */
static bool
kinds_differ (const region_base &one, const region_base &other)
{
  return one.kind == BASE_CONSTANT || other.kind == BASE_CONSTANT
         || (one.member && other.member && one.node == other.node
             && one.member_offset != other.member_offset)
         || (is_made_in_region (one) && other.is_hosts ())
         || (is_made_in_region (other) && one.is_hosts ());
}

bool
region_model::are_disjoint (int first, int second)
{
  if (first == second)
    return false;
  auto known = disjoint_bases.find (std::minmax (first, second));
  if (known != disjoint_bases.end ())
    return known->second;
  return disjoint_bases[std::minmax (first, second)]
         = kinds_differ (bases[first], bases[second])
           || alias_overlap ({ origins_of (first) }, { origins_of (second) })
                      .kind
                  == ALIAS_NO;
}

static bool
is_used (const region_base &base)
{
  return base.is_read || base.is_written;
}

bool
region_model::is_exclusive (int index)
{
  const region_base &base = bases[index];
  /* Only an owner keeps one pointee from the next.  */
  if (base.family >= 0)
    for (const origin *each : origins_of (index))
      if (each->kind != ORIGIN_OWNED || !alias_gives_proofs ()
          || !(each->is_closed || lang_GNU_Fortran ()))
        return false;
  /* The analysis takes any row's word for all of its family.  */
  bool is_written
      = base.family >= 0 ? is_family_written (base.family) : base.is_written;
  for (int other = 0; other < (int)bases.size (); other++)
    if (other != index && is_used (bases[other])
        && (base.family < 0 || bases[other].family != base.family)
        && (is_written || bases[other].is_written)
        && !are_disjoint (index, other))
      return false;
  return true;
}

/* Whether BASE is a variable that the host has.  */
static bool
is_variable (const region_base &base)
{
  return base.kind == BASE_GLOBAL || (base.param && base.param->is_object);
}

bool
region_model::is_distinct_object (int index)
{
  if (!is_variable (bases[index]))
    return false;
  for (int other = 0; other < (int)bases.size (); other++)
    if (other != index && is_variable (bases[other]) && is_used (bases[other])
        && !are_disjoint (index, other))
      return false;
  return true;
}

/* Whether STMT runs code that may touch more than its arguments lead to.  The
   device's libraries do not.  */
static bool
runs_users_code (gimple *stmt)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  return calls_unknown_code (stmt) && (!call || calls_routine (call));
}

bool
region_model::may_call_read (gimple *call, int base)
{
  return runs_users_code (call)
         && alias_call_touches (tracer, call, { origins_of (base) }, false).kind
                != ALIAS_NO;
}

/* Whether ACCESS only puts a pointer in memory, where nothing but the model's
   own loads will find it.  */
bool
region_model::is_idle_escape (const region_access &access)
{
  return access.role == ROLE_ESCAPE && is_gimple_assign (access.stmt)
         && !runs_unknown_stores ();
}

/* OTHER against DATA, one of which is written.  A test at launch is offered if
   MAY_TEST.  */
alias_answer
region_model::overlap (const region_access &other, const region_access &data,
                       bool may_test)
{
  if (other.base != data.base
      && kinds_differ (bases[other.base], bases[data.base]))
    return { ALIAS_NO, "they lie in different objects" };
  /* It names the accesses that follow it, and those are listed.  */
  if (marker_of (other.stmt) == MARKER_REDUCTION
      && (other.base != data.base || alias_is_layout (reference_to (data))))
    return { ALIAS_NO, "it is only a clause" };
  if (is_idle_escape (other) && other.base != data.base)
    return { ALIAS_NO, "only a pointer is stored" };
  if (other.role == ROLE_ATOMIC && data.ref && alias_gives_proofs ()
      && !tree_int_cst_equal (other.bytes,
                              TYPE_SIZE_UNIT (TREE_TYPE (data.ref)))
      && alias_type_rule () != TYPES_PROVE_NOTHING)
    return { ALIAS_NO, "an atomic works on a whole object of its own size" };

  reference one = reference_to (other), two = reference_to (data);
  if (may_test && bases[data.base].is_hosts () && is_testable (other, data))
    one.base = other.base, two.base = data.base;
  return alias_overlap (one, two);
}

/* Whether FIRST can run before SECOND within one iteration of LOOP, which is
   around both.  */
bool
region_model::precedes_in (int loop, gimple *first, gimple *second) const
{
  return gimple_uid (first) < gimple_uid (second)
         || common_loop (home (first->bb), home (second->bb)) != loop
         || ((first->bb->flags & second->bb->flags) & BB_IRREDUCIBLE_LOOP);
}

bool
region_model::is_asserted (int loop) const
{
  return loops[loop].directive && source.kind != DIRECTIVE_SERIAL
         && loops[loop].directive->mode == CLAUSE_INDEPENDENT;
}

/* Whether the directives rule out that WRITER changes what LOAD reads later in
   one run of SCOPE.  They speak only of different iterations, so each loop that
   could bring LOAD round again needs one, and LOAD must come first.  */
bool
region_model::is_asserted_disjoint (gimple *writer, gimple *load, int scope)
{
  int loop = common_loop (home (writer->bb), home (load->bb));
  if (!alias_gives_proofs () || precedes_in (loop, writer, load))
    return false;
  for (; loop > 0 && encloses (scope, loop); loop = loops[loop].parent)
    if (!is_asserted (loop))
      return false;
  return true;
}

/* The outermost asserted loop around both, each of whose iterations runs LOAD;
   or 0.  If it has two iterations, no one of them may write what LOAD reads. */
int
region_model::loop_that_always_reads (gimple *writer, gimple *load)
{
  basic_block block = load->bb;
  int found = 0;
  for (int loop = home (block);
       loop > 0
       && dominated_by_p (CDI_DOMINATORS, loops[loop].gcc->latch, block);
       block = loops[loop].gcc->header, loop = loops[loop].parent)
    if (is_asserted (loop) && encloses (loop, home (writer->bb))
        && alias_gives_proofs ())
      found = loop;
  return found;
}

/* Device code can give the host's allocatables no other data or bounds.  */
bool
region_model::is_fixed_layout (const region_access &load)
{
  tree place = load.ref;
  while (in_descriptor (place))
    place = TREE_OPERAND (place, 0);
  if (is_descriptor (TREE_TYPE (place)))
    place = member (place, "data");
  return lang_GNU_Fortran () && bases[load.base].is_hosts ()
         && (TYPE_RESTRICT (TREE_TYPE (place)) || is_member (place, "_vptr"))
         && alias_gives_proofs ();
}

/* Whether WRITER, a store or if STORE is null a call, may change what LOAD
   reads in one run of SCOPE.  If NEEDED is given, the answer may rest on tests
   at launch, which are added there.  */
bool
region_model::may_change (gimple *writer, const region_access *store,
                          const region_access &load, int scope,
                          std::vector<alias_test> *needed)
{
  if (!(store && store->ref) && is_gimple_call (writer)
      && calls_unknown_code (writer) && is_fixed_layout (load))
    return false;
  bool may_test = needed && !source.assumes_nothing;
  alias_answer answer
      = store ? overlap (*store, load, may_test)
        : runs_users_code (writer)
            ? alias_call_touches (tracer, writer, reference_to (load), true)
            : alias_answer{ ALIAS_NO, "a library keeps to its arguments" };
  if (answer.kind == ALIAS_NO)
    return false;
  /* One base may show a dependence that disproves the directive.  */
  if (answer.kind == ALIAS_MUST || (store && store->base == load.base))
    return true;
  if (is_asserted_disjoint (writer, load.stmt, scope))
    return false;
  if (answer.kind == ALIAS_NO_IF)
    {
      needed->push_back ({ TEST_RANGE, load.ref, load.base, store->base });
      return false;
    }
  /* A real is no part of an address, so it may as well stay in memory.  */
  if (!may_test || FLOAT_TYPE_P (TREE_TYPE (load.ref)))
    return true;
  int loop = loop_that_always_reads (writer, load.stmt);
  if (loop)
    needed->push_back ({ TEST_ITERATIONS, load.ref, load.base, loop,
                         home (load.stmt->bb), home (writer->bb) });
  return !loop;
}

bool
region_model::may_change (const region_access &store, const region_access &load)
{
  return may_change (store.stmt, &store, load, 0, NULL);
}

/* What stands against keeping the scalar of parameter INDEX in a register.  If
   only tests do, add them to *NEEDED.  */
alias_answer
region_model::check_promoted (size_t index, std::vector<alias_test> *needed)
{
  const region_param &param = source.params[index];
  tree address = get_or_create_ssa_default_def (
      fn, chain_index (index, DECL_ARGUMENTS (fn->decl)));
  tree ref = build2 (MEM_REF, param.object_type, address,
                     build_int_cst (build_pointer_type (param.object_type), 0));
  region_access own = { NULL, ROLE_WRITE, ref, NULL, NULL, base_of_ref (ref) };

  /* A reduction's variable is private in its loop.  */
  int reducing = -1;
  std::vector<region_access> others;
  for (const region_access &access : accesses)
    if (access.base != own.base || marker_of (access.stmt) != MARKER_RESULT)
      others.push_back (access);
    else if (!param.is_reduced_first
             || !reduction_behind (
                 gimple_call_arg (access.stmt, RESULT_ARG_VALUE), &reducing))
      reducing = -1;
  for (tree name : hoisted_in_order ())
    {
      gimple *load = SSA_NAME_DEF_STMT (name);
      tree read = gimple_assign_rhs1 (load);
      if (start_of_ref (read) != address)
        others.push_back ({ load, ROLE_READ, read, NULL,
                            TYPE_SIZE_UNIT (TREE_TYPE (read)),
                            base_of_ref (read) });
    }
  auto is_exempt = [&] (gimple *stmt) {
    return (reducing > 0 && encloses (reducing, home (stmt->bb)))
           || is_dead_end (stmt->bb);
  };

  for (const region_access &other : others)
    {
      if (is_exempt (other.stmt))
        continue;
      alias_answer answer
          = other.base == own.base
                ? alias_answer{ ALIAS_MUST, "they are one variable" }
                : overlap (other, own, !source.assumes_nothing);
      /* Fortran lets no other name have a DO variable.  */
      if (answer.kind == ALIAS_NO
          || (param.is_index && answer.kind != ALIAS_MUST))
        continue;
      if (answer.kind != ALIAS_NO_IF)
        return answer;
      bool is_fixed
          = varying_depth (other.ref ? other.ref : other.pointer) == INVARIANT;
      needed->push_back ({ TEST_RANGE, ref, own.base, other.base });
      if (is_fixed && other.ref)
        needed->back ().other_ref = other.ref;
    }
  for (gimple *call : unknown_calls ())
    if (!param.is_index && !is_exempt (call) && may_call_read (call, own.base))
      return { ALIAS_MAY, "a callee may reach it" };
  return { ALIAS_NO, "nothing else reaches it" };
}
