/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Have the launcher work out the shape that the scheduler chose.  */

#include "codegen/host/launcher.h"
#include "schedule/shape.h"

static num
sum (const value_list &sizes)
{
  num total = 0;
  FOR_EACH (size, sizes)
    total = total + num (size);
  return total;
}

tree
launcher::describe_shape (launch &job, bool for_cpu, unsigned result_words)
{
  std::map<const expr *, tree> known;
  auto symbol_for = [&] (num value) {
    if (tree_fits_shwi_p (value))
      return expr_constant (model.abstract, tree_to_shwi (value));
    model.symbols.push_back ({ NULL_TREE, -1 });
    model_symbol size = {};
    size.loop = INVARIANT;
    const expr *symbol
        = expr_symbol (model.abstract, model_add_symbol (model.abstract, size));
    known[symbol] = hold (value);
    return symbol;
  };
  auto unless_zero
      = [&] (num value) { return value.is (0) ? NULL : symbol_for (value); };

  const kernel_plan &plan = *job.plan;
  const band &top = plan.loops[plan.top].band;
  num tiles = 1;
  for (int place = 0; plan.style == STYLE_TILED && place < top.size; place++)
    tiles = tiles * tile_count (&job, top.loops[place]);
  launch_needs needs = {};
  needs.gangs = unless_zero (asked_size (PARAM_GANGS));
  needs.workers = unless_zero (asked_size (PARAM_WORKERS));
  needs.lanes = unless_zero (asked_size (PARAM_LANES));
  needs.iterations = symbol_for (band_total (&job));
  needs.units = symbol_for (plan.style == STYLE_FLAT ? num (flat_threads (&job))
                                                     : tiles);
  needs.thread_bytes = unless_zero (sum (job.workspace[2]));
  needs.near_count = job.near_bytes.count;
  needs.near_bytes = symbol_for (sum (job.near_bytes));
  std::copy_n (job.shared, 2, needs.shared);
  needs.called_levels = job.called_levels;
  needs.for_cpu = for_cpu;
  for (const value_list &sizes : job.workspace)
    needs.has_workspace |= sizes.count;
  needs.combines_grid = job.combines_grid;
  needs.has_block_copies = job.has_block_copies;
  needs.is_reversible = job.is_reversible;
  needs.cooperates
      = job.flags & (ACCPLUG_KERNEL_COOPERATES | ACCPLUG_KERNEL_CALLS);
  needs.rows_meet = job.rows_meet;

  launch_shape shape = schedule_shape (scheduler, &plan, &needs);
  auto size
      = [&] (const expr *value) { return before (plan.top, value, &known); };
  if (job.near_start)
    emit_assign (job.near_start, size (shape.near_start));
  traffic moved = for_cpu ? traffic () : schedule_traffic (scheduler, &plan);
  return word_array (
      { size (shape.grid), num (1), num (1), size (shape.block[0]),
        size (shape.block[1]),
        num ((int)shape.flags | (for_cpu ? 0 : ACCPLUG_SHAPE_HAS_TRAFFIC)),
        size (shape.shared_bytes), sum (job.workspace[0]),
        sum (job.workspace[1]), sum (job.workspace[2]),
        num (8 * (int)result_words), size (moved.bytes),
        size (moved.scattered) });
}
