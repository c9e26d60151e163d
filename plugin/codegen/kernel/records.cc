/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Store the records of a warp's threads together, or pieces of their lines.

   Each thread puts its record and where it goes in shared memory.  The warp
   then goes through all 32 in order, with a lane for each element.  */

#include "codegen/kernel/kernel.h"

/* Store VALUES side by side from ADDRESS on, which is one of ACCESS's.  The
   warp's buffer has 32 offsets into the base, and then 32 records.  */
void
kernel::store_together (int access, tree address,
                        const std::vector<tree> &values)
{
  tree ref = model.accesses[access].ref;
  const int size = (int)int_size_in_bytes (TREE_TYPE (ref)),
            word = sizeof (int64_t), count = (int)values.size ();
  /* A record's members may have several types, and may be packed.  */
  tree type = size == word ? uint64_type_node : uint32_type_node;
  tree placed = build_aligned_type (
      type, MIN (get_object_alignment (ref), TYPE_ALIGN (type)));
  if (!warp_buffer)
    {
      tree all = shared (LEVELS_BLOCK, (HOST_WIDE_INT)plan.exchanged_bytes
                                           * machine.small_block);
      emitting at_entry (function, &entry);
      warp_buffer
          = emit_value (offset_by (all, (team.thread (0) & num (-WARP_SIZE))
                                            * num (plan.exchanged_bytes)));
    }
  auto element = [&] (int place) {
    return INTEGRAL_TYPE_P (TREE_TYPE (values[place]))
               ? fold_convert (type, values[place])
               : fold_build1 (VIEW_CONVERT_EXPR, type, values[place]);
  };
  auto in_base = [&] (tree at) { return memory_at (placed, at); };
  auto offset_slot = [&] (num owner) {
    return memory_at (long_integer_type_node,
                      offset_by (warp_buffer, owner * num (word)));
  };
  auto slot = [&] (num owner, num place) {
    return memory_at (
        type,
        offset_by (warp_buffer, num (WARP_SIZE * word)
                                    + owner * num (record_pitch (count, size))
                                    + place * num (size)));
  };
  auto together = [&] {
    tree start = base_address (model.accesses[access].base);
    num lane = hold (team.thread (0) & num (WARP_SIZE - 1));
    emit_assign (offset_slot (lane), num (address) - num (start));
    for (int place = 0; place < count; place++)
      emit_assign (slot (lane, place), element (place));
    team.sync_warp ();
    for (int round = 0; round < count; round++)
      {
        num number = hold (lane + num (round * WARP_SIZE));
        num owner = hold (build2 (TRUNC_DIV_EXPR, unsigned_type_node,
                                  fold_convert (unsigned_type_node, number),
                                  build_int_cst (unsigned_type_node, count)));
        num place = hold (number - owner * num (count));
        emit_assign (
            in_base (offset_by (start, num (emit_value (offset_slot (owner)))
                                           + place * num (size))),
            emit_value (slot (owner, place)));
      }
    team.sync_warp ();
  };
  emit_if (is_warp_whole, together, [&] {
    for (int place = 0; place < count; place++)
      emit_assign (in_base (offset_by (address, place * size)),
                   element (place));
  });
}

/* An iteration of LOOP has ended.  */
void
kernel::store_records (int loop)
{
  const promotion &planned = plan.loops[loop].promotion;
  for (int index = 0; index < planned.record_count; index++)
    {
      const stored_record &record = planned.records[index];
      std::vector<tree> values;
      for (int place = 0; place < record.count; place++)
        values.push_back (promoted_variable (loop, record.elements[place]));
      store_together (planned.uses[record.anchor].access,
                      use_address (loop, record.anchor), values);
    }
}

/* A round of LOOP starts.  A store waits for its end, unless a load was meant
   to get its value in a register and does not.  */
void
kernel::begin_pieces (int loop)
{
  const loop_plan &planned = plan.loops[loop];
  for (int store = 0; store < plan.access_count; store++)
    {
      bool waits = plan.accesses[store].kind == ACCESS_EXCHANGED
                   && plan.accesses[store].loop == loop && is_affine (store);
      for (int load = 0; waits && load < plan.access_count; load++)
        waits = plan.accesses[load].kind != ACCESS_FORWARDED
                || plan.accesses[load].partner != store
                || held.count (std::make_tuple (load, 0, 0u));
      if (!waits)
        continue;
      unrolled[loop] = tree_int_cst_sgn (stride_of (store, loop)) < 0
                           ? planned.unroll - 1
                           : 0;
      pieces[store].first = emit_copy (affine_address (store));
      unrolled.erase (loop);
    }
}

/* Keep what STMT stores, if its ACCESS waits.  */
bool
kernel::hold_piece (gimple *stmt, int access)
{
  if (!pieces.count (access))
    return false;
  pieces[access].second.push_back (
      emit_copy (value (gimple_assign_rhs1 (stmt))));
  return true;
}

void
kernel::store_pieces (int loop)
{
  for (auto &each : pieces)
    {
      std::vector<tree> &values = each.second.second;
      if (tree_int_cst_sgn (stride_of (each.first, loop)) < 0)
        std::reverse (values.begin (), values.end ());
      store_together (each.first, each.second.first, values);
    }
  pieces.clear ();
}
