/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a CPU kernel does so that GCC can vectorise its loops.  */

#include "codegen/kernel/kernel.h"
#include "ir/operators.h"

/* Run most of COUNT iterations of LOOP in strips, where each place in a strip
   has sums of its own; return how many ran.  */
num
kernel::run_strips (int loop, num count)
{
  int width = plan.loops[loop].strip;
  if (!width)
    return 0;
  std::vector<partial> parts;
  for (const carried &result : model.loops[loop].results)
    {
      parts.push_back ({ variable (result.name), result.op, NULL_TREE });
      parts.back ().may_overflow = result.may_overflow;
      parts.back ().sum = &result;
    }
  size_t outer_reserves = reserved.size ();
  add_reserves (plan.loops[loop], &parts);
  std::vector<std::pair<partial, tree>> sums;
  for (const partial &part : parts)
    sums.push_back ({ part, new_variable (build_array_type_nelts (
                                TREE_TYPE (part.variable), width)) });
  auto for_each_sum =
      [&] (num place, const std::function<void (const partial &, tree)> &body) {
        for (auto &each : sums)
          body (each.first, build4 (ARRAY_REF, TREE_TYPE (each.first.variable),
                                    each.second, place, NULL_TREE, NULL_TREE));
      };
  auto with_sums = [&] (num place, const std::function<void ()> &body) {
    for_each_sum (place, [&] (const partial &part, tree own) {
      emit_assign (part.variable, own);
    });
    body ();
    for_each_sum (place, [&] (const partial &part, tree own) {
      emit_assign (own, part.variable);
    });
  };
  auto across_strip = [&] (const std::function<void (num)> &body) {
    emit_counted_loop (0, width, 1, body, true);
  };

  num strips
      = hold (choose (less (count, 2 * width), num (0), count / num (width)));
  emit_if (strips, [&] {
    across_strip ([&] (num place) {
      for_each_sum (place, [&] (const partial &part, tree own) {
        emit_assign (own, reduction_identity (part.op, TREE_TYPE (own)));
      });
    });
    for_each_sum (0, [&] (const partial &part, tree own) {
      emit_assign (own, part.variable);
    });
    emit_counted_loop (0, strips, 1, [&] (num) {
      across_strip ([&] (num place) {
        is_in_strip = true;
        with_sums (place, [&] { copy_iteration (loop); });
        is_in_strip = false;
      });
    });
    if (reserved.size () > outer_reserves)
      across_strip ([&] (num place) {
        with_sums (place, [&] { close_reserves (parts); });
      });
    for (int half = width / 2; half; half /= 2)
      emit_counted_loop (0, half, 1, [&] (num place) {
        std::vector<tree> others;
        for_each_sum (hold (place + num (half)),
                      [&] (const partial &, tree other) {
                        others.push_back (emit_value (other));
                      });
        size_t index = 0;
        for_each_sum (place, [&] (const partial &part, tree own) {
          emit_assign (own, reduction_combine (part.op,
                                               emit_value (unshare_expr (own)),
                                               others[index++]));
        });
      });
    for_each_sum (0, [&] (const partial &part, tree own) {
      emit_assign (part.variable, own);
    });
    for (const partial &part : parts)
      reserve_settle (part, part.variable);
  });
  reserved.resize (outer_reserves);
  return strips * num (width);
}

/* Copy STMT if it is fmax or fmin, which on a CPU would stay a call.  */
bool
kernel::copy_extremum (gimple *stmt)
{
  internal_fn called
      = is_gimple_call (stmt) && gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
            ? associated_internal_fn (gimple_call_fndecl (stmt))
            : IFN_LAST;
  tree name = gimple_get_lhs (stmt);
  if (team.has_lanes () || !name || (called != IFN_FMAX && called != IFN_FMIN))
    return false;
  tree left = value (gimple_call_arg (stmt, 0)),
       right = value (gimple_call_arg (stmt, 1));
  auto pick = [&] (tree_code code, tree first, tree otherwise) {
    return emit_value (build3 (COND_EXPR, TREE_TYPE (left),
                               build2 (code, boolean_type_node, first, right),
                               left, otherwise));
  };
  emit_assign (
      variable (name),
      pick (UNORDERED_EXPR, right,
            pick (called == IFN_FMAX ? GT_EXPR : LT_EXPR, left, right)));
  return true;
}
