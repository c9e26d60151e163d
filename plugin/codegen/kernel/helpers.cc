/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inner loops that a warp shares, with the results that one thread would
   get.  */

#include "codegen/kernel/band-space.h"
#include "ir/operators.h"
#include "target/atomics.h"

/* In each round, each lane finds its iteration's terms.  Then all lanes take in
   all of those, in order.  */
void
kernel::spread_in_order (const band_space &space)
{
  num lane = team.thread (0);
  emit_counted_loop (0, space.total (), WARP_SIZE, [&] (num first) {
    team.keep_rolled ();
    std::vector<tree> totals;
    for (const partial &part : space.parts)
      {
        totals.push_back (emit_copy (part.variable));
        emit_assign (part.variable,
                     reduction_identity (part.op, TREE_TYPE (part.variable)));
      }
    emit_if (less (first + lane, space.total ()), [&] {
      set_position (space, first + lane);
      run_position (space);
    });
    for (size_t index = 0; index < totals.size (); index++)
      {
        const partial &part = space.parts[index];
        for (int other = 0; other < WARP_SIZE; other++)
          {
            reserve_fill (totals[index], part.outer_reserve);
            emit_assign (
                totals[index],
                reduction_combine (part.op, totals[index],
                                   team.read_lane (part.variable, other)));
          }
        emit_assign (part.variable, totals[index]);
      }
  });
}

/* Copy STMT if its ACCESS is part of an addition that the lanes make at once.
   The load finds zero, which leaves the store with what is to be added.  */
bool
kernel::copy_tally (gimple *stmt, int access)
{
  if (plan.accesses[access].kind != ACCESS_TALLIED)
    return false;
  tree target = gimple_assign_lhs (stmt);
  bool is_load = TREE_CODE (target) == SSA_NAME;
  for_each_copy (is_load ? mask_of (target) : ~0u, [&] {
    if (is_load)
      return emit_assign (variable (target),
                          build_zero_cst (TREE_TYPE (variable (target))));
    emit_if (is_present (), [&] {
      emit_atomic_update (REDUCE_ADD, reference (target),
                          value (gimple_assign_rhs1 (stmt)), team.target);
    });
  });
  return true;
}
