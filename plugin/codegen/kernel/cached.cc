/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy the plan's cached arrays to shared memory as a block starts, each if it
   fits.  Its accesses then go that much further, or no further.  */

#include "codegen/kernel/kernel.h"

/* The type in which BASE is copied.  */
static tree
copy_unit (const region_model &model, int base)
{
  for (const region_access &access : model.accesses)
    if (access.base == base && access.ref
        && int_size_in_bytes (TREE_TYPE (access.ref)) % 4)
      return unsigned_char_type_node;
  return unsigned_type_node;
}

void
kernel::fill_cache ()
{
  if (!plan.cached_count)
    return;
  for (int index = 0; index < plan.cached_count; index++)
    {
      const cached_base &cached = plan.cached[index];
      tree &shift = cache_shifts[cached.base];
      shift = emit_copy (num (0));
      tree unit = copy_unit (model, cached.base);
      int step = (int)int_size_in_bytes (unit);
      int room = cached.room;
      num low = invariant_of_kernel (cached.low),
          high = invariant_of_kernel (cached.high);
      if (CONSTANT_CLASS_P (low.node) && CONSTANT_CLASS_P (high.node))
        room = (int)MIN ((unsigned HOST_WIDE_INT)room,
                         TREE_INT_CST_LOW (high.node)
                             - TREE_INT_CST_LOW (low.node));
      /* A range that is only a bound may reach past the device's data.  */
      num fits = from_host (
          "cached" + std::to_string (cached.base), [&] () -> std::vector<tree> {
            num first = host.before (plan.top, cached.low),
                end = host.before (plan.top, cached.high);
            tree answer = emit_copy (num (0));
            emit_if (less (end, first + num (room + 1)), [&] {
              emit_assign (answer, host.device_holds (cached.base, first, end));
            });
            return { answer };
          })[0];
      tree from = emit_value (offset_by (base_address (cached.base), low));
      tree to = emit_value (
          offset_by (shared (LEVELS_BLOCK, room + machine.vector_bytes),
                     num (from) & num (machine.vector_bytes - 1)));
      num is_whole = equal ((num (from) | (high - low)) & num (step - 1), 0);
      emit_if (fits & is_whole, [&] {
        emit_counted_loop (
            team.rank (LEVELS_BLOCK) * num (step), high - low,
            team.count (LEVELS_BLOCK) * num (step), [&] (num at) {
              emit_assign (memory_at (unit, offset_by (to, at)),
                           emit_value (memory_at (unit, offset_by (from, at))));
            });
        emit_assign (shift, num (to) - num (from));
      });
    }
  team.sync (LEVELS_BLOCK);
}
