/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Decide whether the device's copy of an array is read again before the data
   construct that made it ends.  */

#include "alias/escape.h"
#include "gcc/edit.h"
#include "gcc/statements.h"
#include "ir/directive-calls.h"

/* How many callees deep a function is shown to leave the device alone.  */
static const int CALL_DEPTH = 3;

namespace
{

/* A data construct, or the clauses of a compute construct.  */
class data_construct
{
public:
  data_construct (gimple *begin, origin_tracer &tracer);
  int item_for (tree argument) const;
  bool is_read_after (gcall *call, int item, const reference &data,
                      const region_reads &reads_of);

  data_call opening;

private:
  bool is_end (gimple *stmt) const;
  bool any_from (gimple *first, const std::function<bool (gimple *)> &test);
  bool is_other_item (tree pointer, int item, std::set<tree> *seen);

  gimple *begin;
  origin_tracer &tracer;
  std::vector<tree> bases;
};

}

static tree
without_casts (tree value)
{
  while (TREE_CODE (value) == SSA_NAME
         && (gimple_assign_cast_p (SSA_NAME_DEF_STMT (value))
             || gimple_assign_ssa_name_copy_p (SSA_NAME_DEF_STMT (value))))
    value = gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value));
  return tree_strip_nop_conversions (value);
}

/* What VALUE is loaded from, or null.  */
static tree
source_of (tree value)
{
  return value && TREE_CODE (value) == SSA_NAME
                 && gimple_assign_load_p (SSA_NAME_DEF_STMT (value))
             ? gimple_assign_rhs1 (SSA_NAME_DEF_STMT (value))
             : NULL_TREE;
}

/* The base of each item of CALL; null where it has not just one.  */
static std::vector<tree>
bases_of (const data_call &call)
{
  std::vector<tree> bases (call.flags.size ());
  std::vector<int> stores (bases.size ());
  for (gimple *stmt : statements_of_function ())
    {
      tree target = gimple_assign_single_p (stmt) && !gimple_clobber_p (stmt)
                        ? gimple_assign_lhs (stmt)
                        : NULL_TREE;
      if (!target || start_of_ref (target) != call.table)
        continue;
      size_t offset = item_table_offset (target);
      size_t index = offset / sizeof (accplug_item);
      if (index < bases.size () && offset % sizeof (accplug_item) == 0)
        bases[index] = stores[index]++
                           ? NULL_TREE
                           : without_casts (gimple_assign_rhs1 (stmt));
    }
  return bases;
}

data_construct::data_construct (gimple *begin, origin_tracer &tracer)
    : opening (begin), begin (begin), tracer (tracer),
      bases (bases_of (opening))
{
}

/* The item that seems to create ARGUMENT's data and to drop it, or -1.  The
   runtime checks this guess.  */
int
data_construct::item_for (tree argument) const
{
  const unsigned harmless
      = ACCPLUG_ITEM_TO_DEVICE | ACCPLUG_ITEM_ZERO | ACCPLUG_ITEM_READONLY;
  argument = without_casts (argument);
  tree holder = TREE_CODE (argument) == ADDR_EXPR
                    ? start_of_ref (TREE_OPERAND (argument, 0))
                    : argument;
  for (int index = 0; index < (int)bases.size (); index++)
    {
      tree base = bases[index], from = source_of (base);
      if (!base || (opening.flags[index] & ~harmless))
        continue;
      if (operand_equal_p (base, argument, 0)
          || (TREE_CODE (base) == ADDR_EXPR
              && start_of_ref (TREE_OPERAND (base, 0)) == holder)
          || (from && start_of_ref (from) == holder)
          || (from && source_of (argument)
              && operand_equal_p (from, source_of (argument), 0)))
        return index;
    }
  return -1;
}

bool
data_construct::is_end (gimple *stmt) const
{
  if (gimple_clobber_p (stmt))
    return gimple_assign_lhs (stmt) == opening.table;
  data_call call (stmt);
  return call.kind == DATA_CALL_END && call.table == opening.table;
}

/* Whether TEST holds of a statement from FIRST to the construct's end; or FIRST
   is not in the construct.  */
bool
data_construct::any_from (gimple *first,
                          const std::function<bool (gimple *)> &test)
{
  return may_reach (
      first, [&] (gimple *stmt) { return is_end (stmt); },
      [&] (gimple *stmt) {
        return stmt == begin ? first != begin
                             : is_a<greturn *> (stmt) || test (stmt);
      });
}

/* Whether POINTER is always the base of an item other than ITEM.  It then leads
   into another mapping, since ITEM's has no other user.  */
bool
data_construct::is_other_item (tree pointer, int item, std::set<tree> *seen)
{
  pointer = without_casts (pointer);
  tree variable = source_of (pointer);
  bool is_named = false;
  for (int index = 0; index < (int)bases.size (); index++)
    if (index != item && bases[index] && !opening.has_extents[index]
        && !(opening.flags[index]
             & (ACCPLUG_ITEM_BARE_POINTER | ACCPLUG_ITEM_POINTER_ONLY)))
      {
        if (bases[index] == pointer)
          return true;
        is_named |= variable && source_of (bases[index]) == variable;
      }
  if (TREE_CODE (pointer) != SSA_NAME)
    return false;
  if (!seen->insert (pointer).second)
    return true;
  if (is_named && VAR_P (variable) && !TREE_ADDRESSABLE (variable))
    return !any_from (begin, [&] (gimple *stmt) {
      if (is_gimple_call (stmt) && !data_call (stmt).kind
          && !region_of_function (gimple_call_fndecl (stmt)))
        return !(gimple_call_flags (stmt) & (ECF_CONST | ECF_PURE))
               && !gimple_call_builtin_p (stmt, BUILT_IN_NORMAL);
      return gimple_get_lhs (stmt) == variable
             && !(gimple_assign_single_p (stmt)
                  && is_other_item (gimple_assign_rhs1 (stmt), item, seen));
    });
  gphi *choice = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (pointer));
  for (unsigned index = 0; choice && index < gimple_phi_num_args (choice);
       index++)
    if (!is_other_item (gimple_phi_arg_def (choice, index), item, seen))
      return false;
  return choice;
}

bool
alias_stays_on_host (gimple *stmt, int depth)
{
  gcall *call = dyn_cast<gcall *> (stmt);
  if (!call)
    return !is_a<gasm *> (stmt);
  tree callee = gimple_call_fndecl (call);
  if (!callee)
    return gimple_call_internal_p (call);
  if (fndecl_built_in_p (callee, BUILT_IN_NORMAL))
    return DECL_FUNCTION_CODE (callee) != BUILT_IN_LONGJMP
           && !strstr (symbol_name (callee), "GOMP_");
  if (startswith (symbol_name (callee), "_gfortran_"))
    return !strstr (symbol_name (callee), "derived");
  cgraph_node *node = visible_body (callee);
  if (!node || depth == CALL_DEPTH || region_of_function (callee)
      || node->get_availability () <= AVAIL_INTERPOSABLE)
    return false;
  bool holds = !node->indirect_calls;
  for (cgraph_edge *inner = node->callees; inner; inner = inner->next_callee)
    holds = holds && alias_stays_on_host (inner->call_stmt, depth + 1);
  return holds;
}

bool
data_construct::is_read_after (gcall *call, int item, const reference &data,
                               const region_reads &reads_of)
{
  auto may_meet = [&] (tree pointer, const reference &other) {
    std::set<tree> seen;
    return alias_overlap (data, other).kind != ALIAS_NO
           && !(pointer && is_other_item (pointer, item, &seen));
  };
  return any_from (call, [&] (gimple *stmt) {
    bool found = false;
    data_call directive (stmt);
    if (is_gimple_call (stmt) && region_of_function (gimple_call_fndecl (stmt)))
      reads_of (as_a<gcall *> (stmt),
                [&] (tree pointer, const reference &other) {
                  found |= may_meet (pointer, other);
                });
    else if (!directive.kind)
      return !alias_stays_on_host (stmt, 0)
             && !(gimple_call_fndecl (stmt)
                  && !strcmp (symbol_name (gimple_call_fndecl (stmt)),
                              "accplug_wait"));
    /* A copy to the host, or a count that outlasts the construct.  */
    for (size_t index = 0; index < directive.flags.size (); index++)
      if (directive.kind == DATA_CALL_ENTER
          || (directive.flags[index] & ACCPLUG_ITEM_TO_HOST))
        {
          tree base = bases_of (directive)[index];
          found |= !base || !POINTER_TYPE_P (TREE_TYPE (base))
                   || directive.has_extents[index]
                   || (directive.flags[index] & ACCPLUG_ITEM_BARE_POINTER)
                   || may_meet (base, { tracer.of_pointer (base) });
        }
    return found;
  });
}

tree
alias_last_use_item (origin_tracer &tracer, gcall *call, tree argument,
                     const reference &data, const region_reads &reads_of)
{
  for (gcall *each : calls_of_function ())
    if (alias_gives_proofs () && data_call (each).kind == DATA_CALL_BEGIN)
      {
        data_construct around (each, tracer);
        int item = around.item_for (argument);
        if (item >= 0 && !around.is_read_after (call, item, data, reads_of))
          return build_fold_addr_expr (around.opening.item_word (item, 0));
      }
  return NULL_TREE;
}
