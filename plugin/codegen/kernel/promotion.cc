/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The elements that the plan keeps in registers for one iteration.  */

#include "codegen/kernel/kernel.h"

static void
assign_bits (tree target, tree source)
{
  emit_assign (target,
               fold_build1 (VIEW_CONVERT_EXPR, TREE_TYPE (target), source));
}

void
kernel::copy_iteration (int loop)
{
  const promotion &planned = plan.loops[loop].promotion;
  for (int use = 0; use < planned.use_count; use++)
    promoted[loop].uses[{ planned.uses[use].access, planned.uses[use].step }]
        = use;
  take_passed (loop);
  copier::copy_iteration (loop);
  pass_on (loop);
  store_records (loop);
  promoted.erase (loop);
}

/* The address that LOOP's USE has in the current copy.  */
tree
kernel::use_address (int loop, int use)
{
  tree &known = promoted[loop].addresses[{ use, copy }];
  if (known)
    return known;
  const element_use &anchor = plan.loops[loop].promotion.uses[use];
  const region_access &access = model.accesses[anchor.access];
  std::map<int, int> steps = unrolled;
  int step = anchor.step;
  for (int inner = model.home (access.stmt->bb); inner != loop;
       inner = model.loops[inner].parent)
    {
      unrolled[inner] = step % plan.loops[inner].unroll;
      step /= plan.loops[inner].unroll;
    }
  known = emit_copy (is_affine (anchor.access) ? affine_address (anchor.access)
                                               : address_of (access.ref));
  unrolled = steps;
  return known;
}

tree
kernel::promoted_variable (int loop, int element)
{
  const promotion &planned = plan.loops[loop].promotion;
  int access = planned.uses[planned.elements[element].first].access;
  tree &var = promoted[loop].values[{ element, copy }];
  return var ? var
             : var = new_variable (TREE_TYPE (model.accesses[access].ref));
}

/* Load what lies BEYOND bytes past LOOP's ELEMENT, whose address is affine.  */
tree
kernel::load_element (int loop, int element, num beyond)
{
  const promotion &planned = plan.loops[loop].promotion;
  int use = planned.elements[element].first;
  gcc_assert (is_affine (planned.uses[use].access));
  return emit_copy (memory_like (model.accesses[planned.uses[use].access].ref,
                                 offset_by (use_address (loop, use), beyond)));
}

/* LOOP is about to run COUNT iterations, at least one.  Load what the first
   would have been passed.  */
void
kernel::begin_passing (int loop, num count)
{
  const promotion &planned = plan.loops[loop].promotion;
  passing[loop] = { count, {} };
  for (int index = 0; index < planned.element_count; index++)
    if (planned.elements[index].source >= 0 || planned.elements[index].stride)
      passing[loop].values[index] = load_element (loop, index, 0);
  promoted.erase (loop);
}

/* The last iteration has nothing to load early, and loads its own again.  */
void
kernel::take_passed (int loop)
{
  if (!passing.count (loop) || passing[loop].values.empty ())
    return;
  num has_next = hold (less (num (counter (loop)) + num (unrolled[loop] + 1),
                             passing[loop].count));
  for (auto &each : passing[loop].values)
    {
      const promoted_element &element
          = plan.loops[loop].promotion.elements[each.first];
      emit_assign (promoted_variable (loop, each.first), each.second);
      if (!element.stride)
        continue;
      num step = invariant_of_kernel (element.stride);
      emit_assign (
          each.second,
          load_element (loop, each.first, choose (has_next, step, num (0))));
      if (element.prefetch)
        team.prefetch (offset_by (use_address (loop, element.first),
                                  invariant_of_kernel (element.prefetch)));
    }
}

void
kernel::pass_on (int loop)
{
  if (!passing.count (loop))
    return;
  for (auto &each : passing[loop].values)
    if (int source = plan.loops[loop].promotion.elements[each.first].source;
        source >= 0)
      assign_bits (each.second, promoted_variable (loop, source));
}

/* Issue the loads that come before LOOP's USE.  */
void
kernel::load_promoted (int loop, int use)
{
  const promotion &planned = plan.loops[loop].promotion;
  for (int index = 0; index < planned.record_count; index++)
    if (planned.records[index].anchor == use)
      use_address (loop, use);
  for (int index = 0; index < planned.element_count; index++)
    {
      const promoted_element &element = planned.elements[index];
      if (element.loaded_at >= 0 && element.anchor == use
          && planned.uses[use].is_certain)
        use_address (loop, use);
      if (element.loaded_at != use)
        continue;
      tree address = offset_by (use_address (loop, element.anchor),
                                invariant_of_kernel (element.distance));
      tree ref = model.accesses[planned.uses[element.first].access].ref;
      emit_assign (promoted_variable (loop, index), memory_like (ref, address));
      if (element.prefetch)
        team.prefetch (
            offset_by (address, invariant_of_kernel (element.prefetch)));
    }
}

/* Copy STMT if its ACCESS is to such an element.  */
bool
kernel::copy_promoted (gimple *stmt, int access)
{
  int loop = promoting_loop (model.abstract, &plan, access);
  if (!promoted.count (loop))
    return false;
  int step = 0, scale = 1;
  for (int inner = model.abstract->accesses[access].loop; inner != loop;
       inner = model.loops[inner].parent)
    {
      step += scale * unrolled.at (inner);
      scale *= plan.loops[inner].unroll;
    }
  auto found = promoted[loop].uses.find ({ access, step });
  if (found == promoted[loop].uses.end ())
    return false;

  const element_use &use = plan.loops[loop].promotion.uses[found->second];
  tree target = gimple_assign_lhs (stmt);
  bool is_load = TREE_CODE (target) == SSA_NAME;
  for_each_copy (~0u, [&] { load_promoted (loop, found->second); });
  for_each_copy (is_load ? mask_of (target) : ~0u, [&] {
    if (!use.is_dropped)
      emit_if (is_load ? num (1) : is_present (),
               [&] { copy_statement (stmt); });
    else if (is_load)
      assign_bits (variable (target), promoted_variable (loop, use.element));
  });
  if (!is_load || !use.is_dropped)
    for_each_copy (~0u, [&] {
      assign_bits (promoted_variable (loop, use.element),
                   value (is_load ? target : gimple_assign_rhs1 (stmt)));
    });
  return true;
}
