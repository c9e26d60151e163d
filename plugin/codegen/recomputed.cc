/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Emit fused nests: one for the interior, which tests nothing, and one flat
   loop for the frame around it.

   Each element of the window is a variable, with a flag that tells whether an
   instance has set it.  In the interior GCC folds the flags away.  */

#include "codegen/recomputed.h"
#include "codegen/rewriter.h"

namespace
{

class recomputer : public rewriter
{
public:
  recomputer (region_model &model, const std::vector<recomputation> &plans)
      : rewriter (model), plans (plans)
  {
  }

private:
  struct cell
  {
    tree value, is_set;
  };

  bool is_replaced (int top) override;
  void replace (int top) override;
  void copy_statement (gimple *stmt) override;

  cell cell_for (const lattice_access &placed, tree type);
  void emit_instance (const std::vector<tree> &point);
  void emit_point (const std::vector<tree> &point);
  void emit_frame ();
  num length (const box &points, int level);

  const std::vector<recomputation> &plans;
  const recomputation *plan = NULL;
  const instance *running = NULL;
  bool in_frame = false;
  std::map<std::vector<int>, cell> window;
  gimple_seq clearing = NULL; /* The window's flags.  */
  std::vector<num> inner_lengths;
};

}

bool
recomputer::is_replaced (int top)
{
  for (const recomputation &each : plans)
    if (std::count (each.lattice.nests,
                    each.lattice.nests + each.lattice.nest_count, top))
      return true;
  return false;
}

recomputer::cell
recomputer::cell_for (const lattice_access &placed, tree type)
{
  shift element = shift_sum (running->shift, placed.shift);
  std::vector<int> key (element.along, element.along + LATTICE_DEPTH);
  key.push_back (placed.field);
  cell &found = window[key];
  emitting at_start (function, &clearing);
  if (!found.value)
    found
        = { emit_copy (build_zero_cst (type)), emit_copy (boolean_false_node) };
  return found;
}

void
recomputer::copy_statement (gimple *stmt)
{
  int index = running ? place_in (plan->lattice, stmt) : -1;
  if (index < 0)
    return rewriter::copy_statement (stmt);
  const lattice_access &placed = plan->lattice.accesses[index];
  const region_access &access = model.accesses[placed.access];
  bool is_sure = !in_frame && model.access_notes[placed.access].is_always;
  if (placed.field < 0
      || !(is_sure || plan->lattice.fields[placed.field].is_written))
    return rewriter::copy_statement (stmt);

  cell element = cell_for (placed, TREE_TYPE (access.ref));
  if (access.writes ())
    {
      if (running->is_own && plan->is_stored[index])
        rewriter::copy_statement (stmt);
      /* A stored value is rounded, so no multiply-add may span it.  */
      tree stored = copy_of (gimple_assign_rhs1 (stmt));
      if (SCALAR_FLOAT_TYPE_P (TREE_TYPE (stored)))
        stored = emit_value (build1 (PAREN_EXPR, TREE_TYPE (stored), stored));
      assign_bits (element.value, stored);
      return emit_assign (element.is_set, boolean_true_node);
    }
  tree loaded = copy_of (gimple_assign_lhs (stmt));
  emit_if (
      element.is_set, [&] { assign_bits (loaded, element.value); },
      [&] { rewriter::copy_statement (stmt); });
  if (is_sure)
    {
      assign_bits (element.value, loaded);
      emit_assign (element.is_set, boolean_true_node);
    }
}

static tree
int_sum (tree value, int addend)
{
  return emit_value (fold_build2 (PLUS_EXPR, integer_type_node,
                                  fold_convert (integer_type_node, value),
                                  build_int_cst (integer_type_node, addend)));
}

/* Run the instance for POINT, which is counted from the interior's first.  */
void
recomputer::emit_instance (const std::vector<tree> &point)
{
  int top = plan->lattice.nests[running->nest];
  shift distance
      = shift_difference (shift_sum (plan->interior.low, running->shift),
                          plan->lattice.origins[running->nest]);
  std::vector<tree> counters;
  num exists = 1;
  for (size_t level = 0; level < point.size (); level++)
    {
      counters.push_back (int_sum (point[level], distance.along[level]));
      if (!in_frame)
        continue;
      num inside = clamped (top + (int)level, counters.back ());
      exists = exists & equal (inside, counters.back ());
      counters.back () = inside;
    }
  emit_if (exists, [&] { emit_iteration (top, counters); });
}

void
recomputer::emit_point (const std::vector<tree> &point)
{
  gimple_seq code = NULL;
  window.clear ();
  {
    emitting in_code (function, &code);
    for (int index = plan->instance_count; index--;)
      {
        running = &plan->instances[index];
        emit_instance (point);
      }
    running = NULL;
  }
  gimple_seq_add_seq_without_update (&clearing, code);
  emit (gimple_build_bind (NULL_TREE, std::exchange (clearing, nullptr),
                           NULL_TREE));
}

num
recomputer::length (const box &points, int level)
{
  return hold (value (points.end[level]) - num (points.low.along[level]));
}

/* The frame has a slab for each level: the points that lie beside the interior
   along that one, and within it along those before.  */
void
recomputer::emit_frame ()
{
  int depth = plan->lattice.depth;
  std::vector<num> lengths, ends;
  for (int level = 0; level < depth; level++)
    lengths.push_back (length (plan->whole, level));
  auto extent = [&] (num slab, int level) {
    num inner = inner_lengths[level];
    return hold (choose (less (level, slab), inner,
                         lengths[level] - equal (slab, level) * inner));
  };
  for (int slab = 0; slab < depth; slab++)
    {
      num points = 1;
      for (int level = 0; level < depth; level++)
        points = points * extent (slab, level);
      ends.push_back (hold (slab ? ends.back () + points : points));
    }
  emit_loop (
      directive_for (plan->lattice.nests[0], CLAUSE_INDEPENDENT), ends.back (),
      [&] (tree index) {
        num slab = 0, rest = index;
        for (int each = 0; each + 1 < depth; each++)
          {
            num is_before = hold (less (index, ends[each]));
            slab = hold (choose (is_before, slab, num (each + 1)));
            rest = hold (choose (is_before, rest, num (index) - ends[each]));
          }
        std::vector<tree> point (depth);
        for (int level = depth; level--;)
          {
            num count
                = level ? hold (maximum (extent (slab, level), 1)) : num (1);
            num own = level ? hold (rest % count) : rest;
            rest = hold (rest / count);
            num beside = hold (own
                               + num (plan->whole.low.along[level]
                                      - plan->interior.low.along[level]));
            num skips = equal (slab, level) & less (-1, beside);
            point[level]
                = hold (choose (less (level, slab), own,
                                beside + skips * inner_lengths[level]));
          }
        emit_point (point);
      });
}

/* All waits for the last nest, by when the others have their operands.  */
void
recomputer::replace (int top)
{
  for (const recomputation &each : plans)
    if (each.lattice.nests[each.lattice.nest_count - 1] == top)
      {
        plan = &each;
        inner_lengths.clear ();
        for (int level = 0; level < each.lattice.depth; level++)
          inner_lengths.push_back (length (each.interior, level));
        in_frame = true;
        if (each.has_frame)
          emit_frame ();
        in_frame = false;
        emit_nest (directive_for (each.lattice.nests[0], CLAUSE_INDEPENDENT),
                   inner_lengths, [&] (const std::vector<tree> &point) {
                     emit_point (point);
                   });
      }
}

region
recomputed_region (region_model &model, const std::vector<recomputation> &plans)
{
  return recomputer (model, plans).build ();
}
