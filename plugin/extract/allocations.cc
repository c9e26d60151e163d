/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell whether a region's memory from malloc can be the launcher's own.

   That is faster and roomier than the device's heap.  But no kernel can free or
   resize it, and it ends with the region.  */

#include "extract/region-model.h"
#include "gcc/descriptor.h"

/* Whether POINTER may lead to the block of the base ALLOCATION.  */
static bool
may_be_block (region_model &model, tree pointer, int allocation)
{
  int base = model.base_of_pointer (pointer);
  if (base < 0)
    return false;
  std::set<int> choices = model.bases[base].candidates;
  if (choices.empty ())
    choices.insert (base);
  return std::any_of (choices.begin (), choices.end (), [&] (int each) {
    return each == allocation
           || (model.bases[each].kind == BASE_DERIVED
               && model.bases[allocation].escapes);
  });
}

/* Whether STMT leaves the block of ALLOCATION where a later region finds it. */
static bool
hands_out (region_model &model, gimple *stmt, int allocation)
{
  if (marker_of (stmt) == MARKER_RESULT)
    return may_be_block (model, gimple_call_arg (stmt, RESULT_ARG_VALUE),
                         allocation);
  if (!gimple_store_p (stmt) || !is_gimple_assign (stmt)
      || gimple_clobber_p (stmt)
      || model.bases[model.base_of_ref (gimple_assign_lhs (stmt))].owner >= 0)
    return false;
  tree value = gimple_assign_rhs1 (stmt);
  return is_memory (value) ? model.bases[allocation].escapes
                                 && contains_pointer (TREE_TYPE (value))
                           : may_be_block (model, value, allocation);
}

void
region_model::check_allocations ()
{
  std::vector<gimple *> allocations, frees, all;
  for (basic_block block : loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      all.push_back (stmt);
      needs_heap |= is_reallocation (stmt);
      if (gimple_call_builtin_p (stmt, BUILT_IN_FREE))
        frees.push_back (stmt);
      else if (gimple_call_builtin_p (stmt, BUILT_IN_MALLOC)
               && gimple_call_lhs (stmt))
        allocations.push_back (stmt);
    });

  std::set<gimple *> matched;
  for (gimple *allocation : allocations)
    {
      int base = base_of_pointer (gimple_call_lhs (allocation));
      int loop = home (allocation->bb);
      if (base < 0)
        continue;
      bool is_freed = false;
      for (gimple *release : frees)
        if (may_be_block (*this, gimple_call_arg (release, 0), base))
          {
            matched.insert (release);
            is_freed = true;
            needs_heap |= home (release->bb) != loop;
          }
      needs_heap |= !is_freed && bases[base].escapes;
      for (gimple *stmt : all)
        needs_heap = needs_heap || hands_out (*this, stmt, base);
    }
  /* The rest free what another region or a callee has allocated.  */
  needs_heap |= matched.size () < frees.size ();
}
