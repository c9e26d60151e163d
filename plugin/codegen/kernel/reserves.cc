/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep the partial sums of an inferred reduction from overflowing.

   A thread may get only the positive terms of a sum whose terms cancel.  So
   before each addition a partial sum that has grown huge moves to a reserve,
   which counts in a larger unit.  What stays behind is too small to make any
   later sum overflow.  An inner loop that can run twice needs none: a total
   that is not finite is worked out again in order.  */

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

/* Whether SUM, which may be of a wider type, belongs in RESERVE.  */
static num
is_huge (tree sum, tree reserve)
{
  tree type = TREE_TYPE (sum);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    return is_huge (build1 (REALPART_EXPR, TREE_TYPE (type), sum), reserve)
           | is_huge (build1 (IMAGPART_EXPR, TREE_TYPE (type), sum), reserve);
  const real_format *format
      = REAL_MODE_FORMAT (element_mode (TREE_TYPE (reserve)));
  return fold_build2 (
      GE_EXPR, boolean_type_node, build1 (ABS_EXPR, type, sum),
      power_of_two (type, format->emax - MAX (RESERVE_BITS, format->p + 2)));
}

static tree
scaled (tree value, int exponent)
{
  return build2 (MULT_EXPR, TREE_TYPE (value), unshare_expr (value),
                 power_of_two (TREE_TYPE (value), exponent));
}

static void
add_to (tree target, tree value)
{
  tree type = TREE_TYPE (target);
  emit_assign (unshare_expr (target),
               build2 (PLUS_EXPR, type, unshare_expr (target),
                       fold_convert (type, value)));
}

static tree
pick (num holds, tree value, tree otherwise)
{
  return emit_value (build3 (COND_EXPR, TREE_TYPE (value),
                             fold_convert (boolean_type_node, holds), value,
                             otherwise));
}

/* Move the variable SUM to RESERVE if it is huge, in a form that vectorises. */
static void
fill_unbranched (tree sum, tree reserve)
{
  for_each_part (sum, reserve, [] (tree own, tree spare) {
    tree none = reduction_identity (REDUCE_ADD, TREE_TYPE (own));
    add_to (spare,
            scaled (pick (is_huge (own, spare), own, none), -RESERVE_BITS));
    emit_assign (own, pick (is_huge (own, spare), none, own));
  });
}

void
reserve_fill (tree sum, tree reserve)
{
  if (reserve)
    emit_if (is_huge (sum, reserve), [&] { fill_unbranched (sum, reserve); });
}

/* The two are added in the reserve's unit, since it may stand for more than the
   largest number.  */
void
reserve_drain (tree sum, tree reserve)
{
  for_each_part (sum, reserve, [] (tree own, tree spare) {
    tree type = TREE_TYPE (own), before = emit_value (unshare_expr (own));
    tree after = scaled (
        build2 (PLUS_EXPR, type, scaled (before, -RESERVE_BITS), spare),
        RESERVE_BITS);
    emit_assign (unshare_expr (own),
                 pick (fold_build2 (EQ_EXPR, boolean_type_node, spare,
                                    build_zero_cst (type)),
                       before, emit_value (after)));
  });
}

/* The reserve of the innermost band that sums NAME, or else ACCESS's element;
   null if there is none.  */
tree
kernel::reserve_of (tree name, int access)
{
  const model_access *all = model.abstract->accesses;
  for (auto part = reserved.rbegin (); part != reserved.rend (); ++part)
    if (part->sum ? name && part->sum->web.count (name)
                  : access >= 0 && all[part->access].base == all[access].base
                        && all[part->access].offset == all[access].offset)
      return part->reserve;
  return NULL_TREE;
}

/* The private copy that holds the reserves of ACCESS's base, or null.  */
const private_copy *
kernel::reserves_of (int access)
{
  for (const private_copy &section : private_copies)
    if (section.is_reserve && section.base == model.accesses[access].base)
      return &section;
  return NULL;
}

/* The reserve of MEMORY, which lies in the copy before RESERVES.  */
static tree
reserve_in (const private_copy *reserves, tree memory)
{
  num offset = num (build_fold_addr_expr (unshare_expr (memory)))
               - num (reserves[-1].copy);
  return memory_at (TREE_TYPE (memory),
                    emit_value (offset_by (reserves->copy, offset)));
}

static bool
is_resummed (const loop_plan &planned, const partial &part)
{
  return planned.may_resum && part.may_overflow && !part.reserve
         && SCALAR_FLOAT_TYPE_P (TREE_TYPE (part.variable));
}

/* Give a reserve to each of PARTS that needs one.  A sum that is part of
   another needs one if that has one.  */
void
kernel::add_reserves (const loop_plan &planned, std::vector<partial> *parts)
{
  bool is_inside = false;
  for (partial &part : *parts)
    {
      part.outer_reserve
          = reserve_of (part.sum ? part.sum->name : NULL_TREE, part.access);
      is_inside |= part.outer_reserve != NULL_TREE;
    }
  for (size_t index = 0, count = parts->size ();
       index < count && !planned.keeps_order; index++)
    {
      partial &part = (*parts)[index];
      if (!part.outer_reserve
          && (!part.may_overflow
              || (!is_inside && is_resummed (planned, part))))
        continue;
      part.reserve = emit_copy (
          reduction_identity (REDUCE_ADD, TREE_TYPE (part.variable)));
      reserved.push_back (part);
      parts->push_back ({ reserved.back ().reserve, REDUCE_ADD, NULL_TREE });
    }
}

/* No more is added to PARTS, which are about to be combined.  */
void
kernel::close_reserves (const std::vector<partial> &parts)
{
  for (const partial &part : parts)
    if (part.reserve)
      {
        reserve_fill (part.variable, part.reserve);
        reserved.pop_back ();
      }
}

void
reserve_settle (const partial &part, tree before)
{
  if (part.reserve && part.outer_reserve)
    add_to (part.outer_reserve, part.reserve);
  else if (part.reserve)
    reserve_drain (before, part.reserve);
  reserve_fill (before, part.outer_reserve);
}

/* The same for a PART that HEAD adds to an element.  KEPT is the variable that
   stands for that around HEAD, if any; IS_WRITER is for one of its threads.  */
void
kernel::settle_element (int head, const partial &part, tree kept, num is_writer)
{
  const private_copy *reserves = reserves_of (part.access);
  if (!part.reserve || (kept && (part.outer_reserve || !reserves)))
    return kept ? reserve_settle (part, kept) : (void)0;
  emit_if (is_writer
               & num (fold_build2 (NE_EXPR, boolean_type_node, part.reserve,
                                   build_zero_cst (TREE_TYPE (part.reserve)))),
           [&] {
             tree memory = element_memory (part.access, head);
             if (reserves)
               add_to (reserve_in (reserves, memory), part.reserve);
             else
               reserve_drain (memory, part.reserve);
           });
}

/* STMT is about to run.  If it could make a partial sum overflow, fill that
   sum's reserve.  */
void
kernel::fill_reserve_before (gimple *stmt)
{
  auto step = model.overflowing_steps.find (stmt);
  if (step == model.overflowing_steps.end ())
    return;
  tree name = step->second.first;
  int access = step->second.second;
  tree reserve = reserve_of (name, access);
  const private_copy *reserves = access < 0 ? NULL : reserves_of (access);
  /* What a copy holds in memory was seen to when it was stored.  */
  if (!reserve
      && (!reserves
          || (SSA_NAME_DEF_STMT (name) == model.accesses[access].stmt
              && !element_variable (access, model.home (stmt->bb)))))
    return;
  if (is_in_strip && reserve)
    return fill_unbranched (variable (name), reserve);

  tree like = reserve ? reserve : model.accesses[access].ref;
  num any = 0;
  for_each_copy (mask_of (name),
                 [&] { any = any | is_huge (variable (name), like); });
  emit_if (any, [&] {
    for_each_copy (mask_of (name), [&] {
      /* Of threads that run the same code, one stores.  */
      unsigned group = reserve ? 0 : free_levels (model.home (stmt->bb));
      emit_if (is_present () & is_leader (group), [&] {
        current = reserve ? stmt : model.accesses[access].stmt;
        fill_unbranched (variable (name),
                         reserve ? reserve
                                 : reserve_in (reserves, reference (like)));
        current = stmt;
      });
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
    for (size_t index = 0; index < incoming.size (); index++)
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
      for (size_t index = 0; index < incoming.size (); index++)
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
    for (size_t index = 0; index < incoming.size (); index++)
      emit_assign (parts[index].variable,
                   choose (is_doubtful (parts[index], totals[index]),
                           parts[index].variable, totals[index]));
  });
}

/* MEMORY, which ACCESS touches, has just been updated.  */
void
kernel::fill_reserve_of (int access, tree memory)
{
  const private_copy *reserves = reserves_of (access);
  if (!reserves)
    return;
  tree sum = emit_copy (unshare_expr (memory));
  emit_if (is_huge (sum, sum), [&] {
    fill_unbranched (sum, reserve_in (reserves, memory));
    emit_assign (unshare_expr (memory), sum);
  });
}
