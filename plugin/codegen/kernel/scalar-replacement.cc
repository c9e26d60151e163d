/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Array elements that the plan keeps in a register throughout a loop.  */

#include "codegen/kernel/kernel.h"

/* The variable that stands for ACCESS in FROM_LOOP, or null.  */
tree
kernel::element_variable (int access, int from_loop)
{
  const model_access *all = model.abstract->accesses;
  for (int loop = from_loop; loop > 0 && model.encloses (plan.top, loop);
       loop = model.loops[loop].parent)
    for (int index = 0; index < plan.loops[loop].element_count; index++)
      {
        int kept = plan.loops[loop].elements[index];
        if (all[kept].base != all[access].base
            || all[kept].offset != all[access].offset)
          continue;
        tree &var = elements[std::make_tuple (loop, index, copy)];
        return var ? var
                   : var = new_variable (TREE_TYPE (model.accesses[kept].ref));
      }
  return NULL_TREE;
}

/* ACCESS's memory, as seen from just outside LOOP.  */
tree
kernel::element_memory (int access, int loop)
{
  /* One that lies in a loop of the band is found by the counters.  */
  bool is_inner = plan.loops[model.abstract->accesses[access].loop].in_band
                  && !plan.loops[loop].in_band;
  if (is_inner)
    current = model.accesses[access].stmt;
  int outer = std::exchange (hoisting, is_inner ? 0 : loop);
  tree memory = reference (model.accesses[access].ref);
  hoisting = outer;
  return memory;
}

void
kernel::move_elements (int loop, bool inwards)
{
  const loop_plan &planned = plan.loops[loop];
  if (!planned.element_count)
    return;
  emit_if (less (0, before (loop, model.loops[loop].count)), [&] {
    for (int index = 0; index < planned.element_count; index++)
      for_each_copy (~0u, [&] {
        tree memory = element_memory (planned.elements[index], loop);
        tree var = element_variable (planned.elements[index], loop);
        if (inwards)
          emit_assign (var, memory);
        else
          emit_if (is_present (), [&] {
            emit_assign (memory, var);
            fill_reserve_of (planned.elements[index], memory);
          });
      });
  });
}
