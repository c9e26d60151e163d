/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether two references overlap, and whether a call touches one.

   The proofs are: distinct objects, an address that never escapes, restrict,
   Fortran's rules for dummies and allocatables, and GCC's own oracle.  */

#include "alias/oracle.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/options.h"

type_rule
alias_type_rule ()
{
  bool is_strict
      = TREE_OPTIMIZATION (optimization_default_node)->x_flag_strict_aliasing;
  if (!alias_gives_proofs ()
      || (!is_strict && global_options_set.x_flag_strict_aliasing))
    return TYPES_PROVE_NOTHING;
  return is_strict || lang_GNU_Fortran () ? TYPES_PROVE : TYPES_PROVE_LAST;
}

bool
alias_gives_proofs ()
{
  static const bool answer = optimisation_enabled ("proofs");
  return answer;
}

static bool are_disjoint (const origin_set &, const origin_set &);

static bool
variables_are_disjoint (const origin &one, const origin &other)
{
  if (one.in_frame && other.in_frame && (!one.identity || !other.identity))
    return false;
  return one.identity != other.identity || one.high <= other.low
         || other.high <= one.low;
}

static bool
owned_are_disjoint (const origin &one, const origin &other)
{
  bool members_differ = !one.member.empty () && !other.member.empty ()
                        && one.member != other.member;
  if (lang_GNU_Fortran ())
    return members_differ || are_disjoint (one.holders, other.holders);
  if (one.is_closed && other.is_closed && one.function == other.function)
    return members_differ || are_disjoint (one.holders, other.holders);
  return members_differ && one.holders == other.holders;
}

static bool
is_same_run (const origin &one, const origin &other)
{
  return one.function && one.function == other.function;
}

/* ONE is a variable or an allocation, and OTHER is neither.  */
static bool
object_is_disjoint (const origin &one, const origin &other)
{
  switch (other.kind)
    {
    case ORIGIN_EXCLUSIVE:
      return true;
    case ORIGIN_OWNED:
      /* The region may have given it to that owner.  */
      return !one.is_in_region || !one.escapes;
    case ORIGIN_INCOMING:
      return one.is_in_region || is_same_run (one, other)
             || (one.kind == ORIGIN_ALLOCATION && !one.escapes);
    case ORIGIN_TARGET:
      return !one.escapes || one.is_closed;
    default:
      return !one.escapes;
    }
}

/* ONE is exclusive or owned, and OTHER's kind does not come before its own.  */
static bool
promise_holds (const origin &one, const origin &other)
{
  if (other.kind == ORIGIN_UNKNOWN)
    return false;
  if (other.kind == ORIGIN_EXCLUSIVE)
    return one.identity != other.identity;
  if (one.kind == ORIGIN_OWNED && other.kind == ORIGIN_OWNED)
    return owned_are_disjoint (one, other);
  if (!lang_GNU_Fortran ())
    return one.is_closed && (other.is_closed || other.kind == ORIGIN_INCOMING)
           && is_same_run (one, other);
  /* A procedure may lend its dummy to a nested one's target.  */
  if (one.kind == ORIGIN_EXCLUSIVE && other.kind == ORIGIN_INCOMING)
    return is_same_run (one, other);
  return one.is_closed;
}

static bool
are_disjoint (const origin &one, const origin &other)
{
  if (other.kind < one.kind)
    return are_disjoint (other, one);
  if (one.is_constant || other.is_constant)
    return true;
  if (other.kind == ORIGIN_VARIABLE)
    return variables_are_disjoint (one, other);
  if (other.kind == ORIGIN_ALLOCATION)
    return one.kind == ORIGIN_VARIABLE || one.identity != other.identity
           || one.function != other.function;
  if (one.kind <= ORIGIN_ALLOCATION)
    return object_is_disjoint (one, other);
  return one.kind <= ORIGIN_OWNED && promise_holds (one, other);
}

static bool
are_disjoint (const origin_set &left, const origin_set &right)
{
  for (const origin *one : left)
    for (const origin *other : right)
      if (!are_disjoint (*one, *other))
        return false;
  return true;
}

/* Whether both are surely one scalar variable.  */
static bool
are_one_scalar (const origin_set &left, const origin_set &right)
{
  return left.size () == 1 && right.size () == 1
         && left[0]->kind == ORIGIN_VARIABLE
         && right[0]->kind == ORIGIN_VARIABLE && left[0]->is_scalar
         && right[0]->is_scalar && !are_disjoint (*left[0], *right[0]);
}

bool
alias_is_layout (const reference &data)
{
  return data.ref
         && (POINTER_TYPE_P (TREE_TYPE (data.ref)) || in_descriptor (data.ref));
}

static bool
is_number (const reference &data)
{
  tree type = data.ref ? TREE_TYPE (data.ref) : data.type;
  return type && !alias_is_layout (data) && !POINTER_TYPE_P (type)
         && !AGGREGATE_TYPE_P (strip_array_types (type));
}

/* Whether GCC finds the two disjoint, by their types too if USES_TYPES.  */
static bool
gcc_finds_disjoint (const reference &one, const reference &other,
                    bool uses_types)
{
  tree left = one.ref ? one.ref : one.type;
  tree right = other.ref ? other.ref : other.type;
  if (!left || !right)
    return false;
  int own = std::exchange (flag_strict_aliasing, uses_types);
  bool may_alias = one.ref && other.ref
                       ? refs_may_alias_p (left, right, uses_types)
                       : !uses_types
                             || alias_sets_conflict_p (get_alias_set (left),
                                                       get_alias_set (right));
  flag_strict_aliasing = own;
  return !may_alias;
}

alias_answer
alias_overlap (const reference &one, const reference &other)
{
  const alias_answer unproved = { ALIAS_MAY, "they may be the same data" };
  const alias_answer by_types = { ALIAS_NO, "their types differ" };
  if (!alias_gives_proofs ())
    return unproved;
  if (are_one_scalar (one.origins, other.origins))
    return { ALIAS_MUST, "they are one variable" };
  if (are_disjoint (one.origins, other.origins))
    return { ALIAS_NO, "they lie in different objects" };

  if (gcc_finds_disjoint (one, other, alias_type_rule () == TYPES_PROVE))
    return { ALIAS_NO, "their types or places differ" };
  if (lang_GNU_Fortran ()
      && ((alias_is_layout (one) && is_number (other))
          || (is_number (one) && alias_is_layout (other))))
    return by_types;
  if (one.base >= 0 && other.base >= 0 && one.base != other.base)
    return { ALIAS_NO_IF, "they may overlap", { one.base, other.base } };
  if (alias_type_rule () == TYPES_PROVE_LAST
      && gcc_finds_disjoint (one, other, true))
    return by_types;
  return unproved;
}

/* Whether a callee can reach DATA, given that its arguments lead to GIVEN.
   KNOWS_PARENT if it may name the variables of the function around it.  */
static bool
is_reachable (const origin &data, const origin_set &given, bool knows_parent)
{
  switch (data.kind)
    {
    case ORIGIN_VARIABLE:
      return data.escapes
             || (knows_parent && (data.in_frame || data.is_static));
    case ORIGIN_ALLOCATION:
      return data.escapes;
    case ORIGIN_EXCLUSIVE:
      /* In C, any pointer may be based on a restrict one.  */
      return !lang_GNU_Fortran () || knows_parent;
    case ORIGIN_OWNED:
      return !lang_GNU_Fortran () || !are_disjoint (data.holders, given)
             || std::any_of (data.holders.begin (), data.holders.end (),
                             [&] (const origin *holder) {
                               return is_reachable (*holder, given,
                                                    knows_parent);
                             });
    default:
      return true;
    }
}

alias_answer
alias_call_touches (origin_tracer &tracer, gimple *stmt, const reference &data,
                    bool writes)
{
  const alias_answer unproved = { ALIAS_MAY, "a callee may reach it" };
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!(writes ? gimple_vdef (stmt) : gimple_vuse (stmt)))
    return { ALIAS_NO, "the callee leaves memory alone" };
  if (!call || !alias_gives_proofs ())
    return unproved;

  origin_set given;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      tree argument = gimple_call_arg (call, index);
      if (!contains_pointer (TREE_TYPE (argument))
          || (writes
              && (gimple_call_arg_flags (call, index)
                  & EAF_NO_INDIRECT_CLOBBER)))
        continue;
      origin_set more = POINTER_TYPE_P (TREE_TYPE (argument))
                            ? tracer.of_pointer (argument)
                            : tracer.of_ref (argument);
      given.insert (given.end (), more.begin (), more.end ());
    }
  tree callee = gimple_call_fndecl (call);
  bool knows_parent = !callee || gimple_call_chain (call)
                      || (visible_body (callee)
                          && decl_function_context (DECL_ORIGIN (callee)));
  for (const origin *each : data.origins)
    if (!each->is_constant && is_reachable (*each, given, knows_parent))
      return unproved;
  return { ALIAS_NO, "no callee can reach it" };
}
