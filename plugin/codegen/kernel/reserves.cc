/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the partial sums of an inferred reduction from overflowing.

   A thread may get only the positive terms of a sum whose terms cancel.  So a
   partial sum that grows huge moves to a reserve, which counts in a larger
   unit.  What stays behind is too small to make any later sum overflow.  An
   inner loop that can run twice needs none: a total that is not finite is
   worked out again in order.  */

#include "codegen/kernel/kernel.h"
#include "ir/operators.h"

/* Run BODY on each real part of SUM and of RESERVE.  */
static void
for_each_part (tree sum, tree reserve,
               const std::function<void (tree, tree)> &body)
{
  tree type = TREE_TYPE (sum);
  if (TREE_CODE (type) != COMPLEX_TYPE)
    return body (sum, reserve);
  auto part = [&] (tree_code code, tree whole) {
    return emit_copy (build1 (code, TREE_TYPE (type), unshare_expr (whole)));
  };
  tree parts[2][2];
  for (int which = 0; which < 2; which++)
    {
      tree_code code = which ? IMAGPART_EXPR : REALPART_EXPR;
      parts[0][which] = part (code, sum);
      parts[1][which] = part (code, reserve);
      body (parts[0][which], parts[1][which]);
    }
  emit_assign (unshare_expr (sum),
               build2 (COMPLEX_EXPR, type, parts[0][0], parts[0][1]));
  emit_assign (unshare_expr (reserve),
               build2 (COMPLEX_EXPR, type, parts[1][0], parts[1][1]));
}

static tree
power_of_two (tree type, int exponent)
{
  REAL_VALUE_TYPE power;
  real_2expN (&power, exponent, TYPE_MODE (type));
  return build_real (type, power);
}

static num
is_huge (tree sum)
{
  tree type = TREE_TYPE (sum);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return is_huge (build1 (REALPART_EXPR, TREE_TYPE (type), sum))
           | is_huge (build1 (IMAGPART_EXPR, TREE_TYPE (type), sum));
  int largest = REAL_MODE_FORMAT (TYPE_MODE (type))->emax;
  int digits = REAL_MODE_FORMAT (TYPE_MODE (type))->p;
  return fold_build2 (
      GE_EXPR, boolean_type_node, build1 (ABS_EXPR, type, sum),
      power_of_two (type, largest - MAX (RESERVE_BITS, digits + 2)));
}

/* *TARGET += SOURCE * 2^EXPONENT.  */
static void
add_scaled (tree target, tree source, int exponent)
{
  tree type = TREE_TYPE (target);
  emit_assign (unshare_expr (target),
               build2 (PLUS_EXPR, type, unshare_expr (target),
                       build2 (MULT_EXPR, type, unshare_expr (source),
                               power_of_two (type, exponent))));
}

static void
move_to_reserve (tree sum, tree reserve)
{
  for_each_part (sum, reserve, [] (tree own, tree spare) {
    emit_if (is_huge (own), [&] {
      add_scaled (spare, own, -RESERVE_BITS);
      emit_assign (unshare_expr (own),
                   reduction_identity (REDUCE_ADD, TREE_TYPE (own)));
    });
  });
}

void
reserve_fill_unbranched (tree sum, tree reserve)
{
  for_each_part (sum, reserve, [] (tree own, tree spare) {
    tree none = reduction_identity (REDUCE_ADD, TREE_TYPE (own));
    auto pick = [&] (tree if_huge, tree otherwise) {
      return emit_value (build3 (
          COND_EXPR, TREE_TYPE (own),
          fold_convert (boolean_type_node, is_huge (own)), if_huge, otherwise));
    };
    add_scaled (spare, pick (own, none), -RESERVE_BITS);
    emit_assign (own, pick (none, own));
  });
}

void
reserve_drain (tree sum, tree reserve)
{
  for_each_part (sum, reserve, [] (tree own, tree spare) {
    add_scaled (own, spare, RESERVE_BITS);
  });
}

static bool
is_resummed (const loop_plan &planned, const partial &part)
{
  return planned.may_resum && part.may_overflow
         && SCALAR_FLOAT_TYPE_P (TREE_TYPE (part.variable));
}

/* Give a reserve to each of PARTS that needs one.  */
void
add_reserves (const loop_plan &planned, std::vector<partial> *parts)
{
  for (size_t index = 0, count = parts->size (); index < count; index++)
    if ((*parts)[index].may_overflow && !is_resummed (planned, (*parts)[index]))
      {
        tree reserve = emit_copy (reduction_identity (
            REDUCE_ADD, TREE_TYPE ((*parts)[index].variable)));
        (*parts)[index].reserve = reserve;
        parts->push_back ({ reserve, REDUCE_ADD, NULL_TREE });
      }
}

/* PARTS hold the totals: take the reserves back in.  */
void
drain_reserves (std::vector<partial> *parts)
{
  size_t count = parts->size ();
  for (const partial &part : *parts)
    if (part.reserve)
      {
        reserve_drain (part.variable, part.reserve);
        count--;
      }
  parts->resize (count);
}

/* After an iteration.  The copies that run in step share the FIRST's reserves,
   and have OTHERS for sums.  */
void
kernel::fill_reserves (const std::vector<partial> &first,
                       const std::vector<std::vector<partial>> &others)
{
  auto for_each_sum = [&] (const std::function<void (tree, tree)> &body) {
    for (size_t place = 0; place < copies.size (); place++)
      for (size_t index = 0; index < first.size (); index++)
        if (first[index].reserve)
          {
            unsigned saved = std::exchange (copy, copies[place]);
            body ((place ? others[place - 1] : first)[index].variable,
                  first[index].reserve);
            copy = saved;
          }
  };
  num any = 0;
  for_each_sum ([&] (tree sum, tree) { any = any | is_huge (sum); });
  emit_if (any, [&] {
    for_each_sum ([&] (tree sum, tree reserve) {
      emit_if (is_present (), [&] { move_to_reserve (sum, reserve); });
    });
  });
}

/* PARTS hold the totals of HEAD's COUNT iterations, which began with INCOMING.
   A NaN stays, so the first ends the search.  */
void
kernel::resum (int head, const std::vector<partial> &parts,
               const std::vector<tree> &incoming, num count)
{
  auto is_doubtful = [&] (const partial &part, tree total) {
    tree type = TREE_TYPE (total);
    return is_resummed (plan.loops[head], part)
               ? num (fold_build2 (UNGE_EXPR, boolean_type_node,
                                   build1 (ABS_EXPR, type, total),
                                   reduction_identity (REDUCE_MIN, type)))
               : num (0);
  };
  num any = 0;
  for (const partial &part : parts)
    any = any | is_doubtful (part, part.variable);
  emit_if (any, [&] {
    std::vector<tree> totals;
    for (size_t index = 0; index < parts.size (); index++)
      {
        totals.push_back (emit_copy (parts[index].variable));
        emit_assign (parts[index].variable, incoming[index]);
      }
    num iteration = emit_copy (num (0));
    positions[head] = {};
    positions[head].count = count;
    positions[head].iteration = iteration;
    auto goes_on = [&] {
      num is_open = 0;
      for (size_t index = 0; index < parts.size (); index++)
        if (is_resummed (plan.loops[head], parts[index]))
          is_open = is_open
                    | (is_doubtful (parts[index], totals[index])
                       & fold_build2 (ORDERED_EXPR, boolean_type_node,
                                      parts[index].variable,
                                      parts[index].variable));
      return is_open & less (iteration, count);
    };
    emit_while (goes_on, [&] {
      team.keep_rolled ();
      run_chain (head);
      emit_assign (iteration, iteration + num (1));
    });
    positions.erase (head);
    for (size_t index = 0; index < parts.size (); index++)
      emit_assign (parts[index].variable,
                   choose (is_doubtful (parts[index], totals[index]),
                           parts[index].variable, totals[index]));
  });
}

/* MEMORY, which ACCESS touches, has just been updated.  */
void
kernel::fill_reserve_of (int access, tree memory)
{
  for (size_t index = 1; index < private_copies.size (); index++)
    {
      const private_copy &reserve = private_copies[index];
      if (!reserve.is_reserve || reserve.base != model.accesses[access].base)
        continue;
      tree sum = emit_copy (unshare_expr (memory));
      emit_if (is_huge (sum), [&] {
        num offset = num (build_fold_addr_expr (unshare_expr (memory)))
                     - num (private_copies[index - 1].copy);
        move_to_reserve (
            sum, memory_at (TREE_TYPE (sum),
                            emit_value (offset_by (reserve.copy, offset))));
        emit_assign (unshare_expr (memory), sum);
      });
    }
}
