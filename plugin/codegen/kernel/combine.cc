/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Combine the threads' partial results: by shuffles in a warp, through shared
   memory in a block, and across the grid in the block that finishes last.  The
   order depends only on the launch's shape, so results repeat.  */

#include "codegen/kernel/kernel.h"
#include "common/abi-image.h"
#include "ir/operators.h"

/* The widest value, a complex of two 16-byte parts, its key and its stamp.  */
static const int SLOT_BYTES = ACCPLUG_TEAM_EXCHANGE_BYTES / WARP_SIZE;

/* Whether the value with STAMP and KEY is the one that a search in order would
   keep, rather than PART's.  */
static num
outranks (const partial &part, tree stamp, tree key)
{
  auto holds = [&] (tree left, tree right) {
    return num (fold_build2 (part.order, boolean_type_node, left, right));
  };
  num is_later = less (part.stamp, stamp);
  return choose (less (0, part.stamp) & less (0, stamp),
                 choose (is_later, holds (key, part.key),
                         equal (holds (part.key, key), 0)),
                 is_later);
}

void
kernel::combine_into (const partial &part, tree value, tree stamp, tree key)
{
  if (part.op)
    return emit_assign (part.variable,
                        reduction_combine (part.op, part.variable, value));
  emit_if (key ? outranks (part, stamp, key) : less (part.stamp, stamp), [&] {
    if (key)
      emit_assign (part.key, key);
    emit_assign (part.variable, value);
    emit_assign (part.stamp, stamp);
  });
}

static tree
key_in (const partial &part, tree slot)
{
  return memory_at (TREE_TYPE (part.key), offset_by (slot, SLOT_BYTES - 16));
}

static void
store_partial (const partial &part, tree slot)
{
  if (part.key)
    emit_assign (key_in (part, slot), part.key);
  emit_assign (memory_at (TREE_TYPE (part.variable), slot), part.variable);
  if (part.stamp)
    emit_assign (
        memory_at (long_integer_type_node, offset_by (slot, SLOT_BYTES - 8)),
        part.stamp);
}

/* Make PART a value that changes nothing when it is combined.  */
static void
reset (const partial &part)
{
  if (part.op)
    emit_assign (part.variable,
                 reduction_identity (part.op, TREE_TYPE (part.variable)));
  else
    emit_assign (part.stamp, num (-1));
}

void
kernel::combine_slot (const partial &part, tree slot)
{
  tree value = emit_value (memory_at (TREE_TYPE (part.variable), slot));
  combine_into (part, value,
                part.stamp ? emit_value (memory_at (
                    long_integer_type_node, offset_by (slot, SLOT_BYTES - 8)))
                           : NULL_TREE,
                part.key ? emit_value (key_in (part, slot)) : NULL_TREE);
}

void
kernel::combine_warp (const partial &part, unsigned levels)
{
  for (int distance = WARP_SIZE / 2; distance; distance /= 2)
    emit_if (
        levels == LEVEL_VECTOR ? less (distance, team.block_size (0)) : num (1),
        [&] {
          tree value = team.shuffle (part.variable, distance, levels);
          tree stamp
              = part.stamp ? team.shuffle (part.stamp, distance, levels) : NULL;
          combine_into (part, value, stamp,
                        part.key ? team.shuffle (part.key, distance, levels)
                                 : NULL_TREE);
        });
}

tree
kernel::exchange_area ()
{
  if (!exchange)
    exchange = shared (LEVELS_BLOCK, ACCPLUG_TEAM_EXCHANGE_BYTES);
  return exchange;
}

/* Combine a row whose threads lie in different warps.  */
void
kernel::combine_column (const partial &part)
{
  int bytes = part.stamp ? SLOT_BYTES
                         : (int)int_size_in_bytes (TREE_TYPE (part.variable));
  tree &slots = column_slots[bytes];
  if (!slots)
    slots = shared (LEVELS_BLOCK, (HOST_WIDE_INT)machine.columns_block * bytes);
  auto slot = [&] (num lane) {
    return emit_value (offset_by (
        slots, (lane * team.block_size (1) + team.thread (1)) * num (bytes)));
  };
  num lane = team.thread (0), half = emit_copy (team.block_size (0) >> num (1));
  store_partial (part, slot (lane));
  emit_while ([&] { return less (0, half); },
              [&] {
                team.sync (LEVELS_BLOCK);
                emit_if (less (lane, half), [&] {
                  combine_slot (part, slot (lane + half));
                  store_partial (part, slot (lane));
                });
                emit_assign (half, half >> num (1));
              });
  team.sync (LEVELS_BLOCK);
  reset (part);
  combine_slot (part, slot (0));
  team.sync (LEVELS_BLOCK);
}

/* Give the total to all the threads that differ only in LEVELS.  Those that
   differ only in REDUNDANT hold one and the same part.  */
void
kernel::combine (const partial &part, unsigned levels, unsigned redundant)
{
  if (!team.has_lanes () || !levels || levels == redundant)
    return;
  if (redundant)
    emit_if (team.rank (redundant), [&] { reset (part); });
  if (plan.is_transposed)
    return combine_column (part);
  combine_warp (part, levels);

  tree slots = exchange_area ();
  num thread = team.rank (levels), warps = team.count (levels) >> num (5);
  emit_if (less (1, warps), [&] {
    emit_if (equal (thread & num (WARP_SIZE - 1), 0), [&] {
      store_partial (part,
                     offset_by (slots, (thread >> num (5)) * num (SLOT_BYTES)));
    });
    team.sync (LEVELS_BLOCK);
    reset (part);
    num lane = thread & num (WARP_SIZE - 1);
    emit_if (less (lane, warps), [&] {
      combine_slot (part, offset_by (slots, lane * num (SLOT_BYTES)));
    });
    combine_warp (part, LEVELS_BLOCK);
    team.sync (LEVELS_BLOCK);
  });
}

/* Give the first thread's VARIABLE to all that differ only in LEVELS.  */
void
kernel::broadcast (tree variable, unsigned levels)
{
  combine ({ variable, REDUCE_NONE, emit_copy (is_leader (levels)) }, levels,
           0);
}

/* Combine the PARTS of COUNT blocks, from FIRST on and STEP apart, which share
   the ticket numbered TICKET.  Return whether this block is the last of them to
   arrive; it then has the totals.  */
num
kernel::gather (const std::vector<partial> &parts, num ticket, num first,
                num count, num step)
{
  tree unit, slots = workspace_slot (
                 LEVELS_BLOCK, num ((int)parts.size () * SLOT_BYTES), &unit);
  auto slot = [&] (num block, size_t index) {
    return offset_by (slots,
                      block * num (unit) + num ((int)index * SLOT_BYTES));
  };
  tree is_last = emit_copy (integer_zero_node);
  tree arrivals = emit_value (offset_by (
      as_global (reserved_argument (ACCPLUG_ARG_TICKET)), ticket * num (4)));
  emit_if (is_leader (LEVELS_BLOCK), [&] {
    for (size_t index = 0; index < parts.size (); index++)
      store_partial (parts[index], slot (team.rank (LEVEL_GANG), index));
    team.fence ();
    num arrived
        = emit_call (builtin_decl_explicit (BUILT_IN_ATOMIC_FETCH_ADD_4),
                     { arrivals, num (1), num (MEMMODEL_RELAXED) });
    emit_assign (is_last, equal (arrived + num (1), count));
    emit_if (is_last, [&] {
      emit_assign (memory_at (unsigned_type_node, arrivals), integer_zero_node);
    });
  });
  if (team.has_lanes ())
    {
      tree flag = memory_at (integer_type_node, shared (LEVELS_BLOCK, 4));
      emit_if (is_leader (LEVELS_BLOCK), [&] { emit_assign (flag, is_last); });
      team.sync (LEVELS_BLOCK);
      emit_assign (is_last, flag);
    }

  emit_if (is_last, [&] {
    team.fence ();
    for (size_t index = 0; index < parts.size (); index++)
      {
        reset (parts[index]);
        emit_counted_loop (team.rank (LEVELS_BLOCK), count,
                           team.count (LEVELS_BLOCK), [&] (num member) {
                             combine_slot (parts[index],
                                           slot (first + member * step, index));
                           });
        combine (parts[index], LEVELS_BLOCK, 0);
      }
  });
  return is_last;
}

/* Only the last of a split row's blocks goes on, with the totals in PARTS.  */
void
kernel::combine_split_reduction (const std::vector<partial> &parts)
{
  num rows = row_count, row = hold (team.block () % rows);
  num is_last = gather (parts, row, row, hold (team.grid_size () / rows), rows);
  emit_if (equal (is_last, 0), [&] { emit_goto (kernel_end); });
}

/* Run FINISH on one thread of the grid, once PARTS hold the totals and all
   others have ended.  */
void
kernel::combine_grid (const std::vector<partial> &parts, unsigned redundant,
                      const std::function<void ()> &finish)
{
  job.combines_grid = true;
  for (const partial &part : parts)
    combine (part, LEVELS_BLOCK, redundant);
  team.sync (LEVELS_BLOCK);
  if (has_sections (false) || has_sections (true))
    {
      fold_block_sections ();
      team.sync (LEVELS_BLOCK);
    }
  emit_if (gather (parts, 0, 0, team.count (LEVEL_GANG), 1), [&] {
    finish_sections ();
    team.sync (LEVELS_BLOCK);
    emit_if (is_leader (LEVELS_BLOCK), [&] {
      runs_alone = true;
      finish ();
      runs_alone = false;
    });
  });
}
