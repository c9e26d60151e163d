/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Use one load of an integer for several, as in "do k = 1, levels(i)" twice.

   GCC cannot, since the region's function has lost what keeps its arrays apart.
   The analysis would take each load for a number of its own.  */

#include "transform/prepare.h"
#include "extract/region-model.h"

static bool
loads_integer (gimple *stmt)
{
  return gimple_assign_load_p (stmt) && !gimple_has_volatile_ops (stmt)
         && TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME
         && TREE_CODE (TREE_TYPE (gimple_assign_lhs (stmt))) == INTEGER_TYPE;
}

/* Whether the address of REF is the same in all of the region.  */
static bool
is_fixed (tree ref)
{
  tree offset, pointer = split_address (ref, &offset);
  return TREE_CODE (offset) == INTEGER_CST
         && (TREE_CODE (pointer) != SSA_NAME
             || SSA_NAME_IS_DEFAULT_DEF (pointer));
}

/* Each load of the current function that repeats one which surely ran before,
   with that one.  */
static std::vector<std::pair<gimple *, gimple *>>
find_redundant_accesses ()
{
  std::vector<std::pair<gimple *, gimple *>> repeats;
  std::multimap<hashval_t, gimple *> loads;
  for (basic_block block : get_all_dominated_blocks (
           CDI_DOMINATORS, single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun))))
    for_each_stmt (block, [&] (gimple *stmt) {
      if (!loads_integer (stmt) || is_fixed (gimple_assign_rhs1 (stmt)))
        return;
      tree ref = gimple_assign_rhs1 (stmt);
      hashval_t hash = iterative_hash_expr (ref, 0);
      for (auto at = loads.lower_bound (hash); at != loads.upper_bound (hash);
           ++at)
        {
          gimple *first = at->second;
          if (operand_equal_p (gimple_assign_rhs1 (first), ref, 0)
              && dominated_by_p (CDI_DOMINATORS, block, first->bb)
              && loop_outer (first->bb->loop_father)
              && flow_bb_inside_loop_p (first->bb->loop_father, block))
            return repeats.push_back ({ stmt, first });
        }
      loads.insert ({ hash, stmt });
    });
  return repeats;
}

static bool
is_unchanged (region_model &model, gimple *load)
{
  int base = model.base_of_ref (gimple_assign_rhs1 (load));
  for (const region_access &store : model.accesses)
    if (store.writes () && !model.are_disjoint (store.base, base))
      return false;
  return !model.is_hoisted (gimple_assign_lhs (load))
         && !model.runs_unknown_stores ();
}

void
merge_repeated_loads (const region &outlined)
{
  std::vector<std::pair<gimple *, gimple *>> repeats
      = find_redundant_accesses (),
      safe;
  if (repeats.empty ())
    return;
  {
    region_model model (outlined);
    for (auto &each : repeats)
      if (is_unchanged (model, each.first))
        safe.push_back (each);
  }
  for (auto &each : safe)
    {
      gimple_stmt_iterator at = gsi_for_stmt (each.first);
      gimple_assign_set_rhs_from_tree (&at, gimple_assign_lhs (each.second));
      update_stmt (gsi_stmt (at));
    }
}
