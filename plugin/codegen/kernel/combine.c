/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Combine partial results: by shuffles in a warp, through shared memory in a
   block, and across the grid in the block that finishes last.  */

#include "codegen/kernel/combine.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/storage.h"
#include "common/abi-image.h"

/* A slot holds the widest value, a complex of two 16-byte parts, its key and
   its stamp.  */
enum
{
  SLOT_BYTES = ACCPLUG_TEAM_EXCHANGE_BYTES / WARP_SIZE,
  KEY_OFFSET = SLOT_BYTES - 16,
  STAMP_OFFSET = SLOT_BYTES - 8
};

struct combine
{
  tree exchange, rows;
  struct memo column_slots; /* By their size.  */
};

struct partial
partial_of (tree variable, enum reduction_op op)
{
  return (struct partial){ .variable = variable, .op = op, .access = -1 };
}

struct partial
scalar_partial (struct kernel *kernel, const struct carried_value *scalar)
{
  struct partial part
      = partial_of (variable (kernel, scalar->name), scalar->by.op);
  part.scalar = scalar;
  part.may_overflow = scalar->may_overflow;
  return part;
}

void
partial_reset (const struct partial *part)
{
  if (part->op)
    emit_assign (part->variable,
                 reduction_identity (part->op, type_of (part->variable)));
  else
    emit_assign (part->stamp, num (-1));
}

/* Whether a search in order would keep OTHER's value rather than PART's.  */
static tree
outranks (const struct partial *part, const struct partial *other)
{
  tree is_later = less (part->stamp, other->stamp);
  if (!part->key)
    return is_later;
  int order = part->scalar->order;
  return choose (bit_and (less (0, part->stamp), less (0, other->stamp)),
                 choose (is_later, compare (order, other->key, part->key),
                         equal (compare (order, part->key, other->key), 0)),
                 is_later);
}

void
partial_take (const struct partial *part, const struct partial *other)
{
  if (part->op)
    return emit_assign (
        part->variable,
        reduction_combine (part->op, part->variable, other->variable));
  EMIT_IF (outranks (part, other))
    {
      if (part->key)
        emit_assign (part->key, other->key);
      emit_assign (part->variable, other->variable);
      emit_assign (part->stamp, other->stamp);
    }
}

tree
combine_in_order (struct reducer by, tree earlier, tree later)
{
  tree type = type_of (earlier);
  if ((by.op != REDUCE_MAX && by.op != REDUCE_MIN) || !type_has_nans (type))
    return reduction_combine (by.op, earlier, later);
  int beats = by.op == REDUCE_MAX ? OP_GT : OP_LT;
  if (by.keeps_nan)
    return choose (compare (beats, later, earlier), later, earlier);
  tree is_idle = compare (OP_EQ, later, reduction_identity (by.op, type));
  return choose (bit_or (compare (beats, earlier, later), is_idle), earlier,
                 later);
}

static tree
member_at (tree like, tree slot, int offset)
{
  return memory_at (type_of (like), offset_by (slot, offset));
}

static void
store_slot (const struct partial *part, tree slot)
{
  if (part->key)
    emit_assign (member_at (part->key, slot, KEY_OFFSET), part->key);
  emit_assign (member_at (part->variable, slot, 0), part->variable);
  if (part->stamp)
    emit_assign (member_at (part->stamp, slot, STAMP_OFFSET), part->stamp);
}

static void
take_slot (const struct partial *part, tree slot)
{
  struct partial other = { 0 };
  other.variable = emit_value (member_at (part->variable, slot, 0));
  if (part->key)
    other.key = emit_value (member_at (part->key, slot, KEY_OFFSET));
  if (part->stamp)
    other.stamp = emit_value (member_at (part->stamp, slot, STAMP_OFFSET));
  partial_take (part, &other);
}

static void
combine_warp (struct team *team, const struct partial *part, unsigned levels)
{
  for (int distance = WARP_SIZE / 2; distance; distance /= 2)
    EMIT_IF (levels == LEVEL_VECTOR ? less (distance, block_size (team, 0))
                                    : num (1))
      {
        struct partial other = { 0 };
        other.variable = team_shuffle (team, part->variable, distance, levels);
        other.stamp = team_shuffle (team, part->stamp, distance, levels);
        other.key = team_shuffle (team, part->key, distance, levels);
        partial_take (part, &other);
      }
}

tree
exchange_area (struct kernel *kernel)
{
  struct combine *state = STATE (kernel, combine);
  if (!state->exchange)
    state->exchange
        = shared_slot (kernel, LEVELS_BLOCK, ACCPLUG_TEAM_EXCHANGE_BYTES);
  return state->exchange;
}

void
exchange_area_set (struct kernel *kernel, tree area)
{
  STATE (kernel, combine)->exchange = area;
}

/* The place of LANE of this thread's row, among SLOTS of BYTES.  */
static tree
column_slot (struct team *team, tree slots, int bytes, tree lane)
{
  tree number
      = plus (times (lane, block_size (team, 1)), thread_index (team, 1));
  return emit_value (offset_by (slots, times (number, bytes)));
}

/* Combine a row whose threads lie in different warps.  */
static void
combine_column (struct kernel *kernel, const struct partial *part)
{
  struct team *team = kernel->team;
  int bytes
      = part->stamp ? SLOT_BYTES : (int)bytes_in (type_of (part->variable));
  tree *slots = &MEMO (STATE (kernel, combine)->column_slots, bytes, 0);
  if (!*slots)
    *slots = shared_slot (kernel, LEVELS_BLOCK, machine.columns_block * bytes);
  tree lane = thread_index (team, 0);
  tree half = emit_copy (shift_right (block_size (team, 0), 1));
  store_slot (part, column_slot (team, *slots, bytes, lane));
  EMIT_WHILE (less (0, half))
    {
      team_sync (team, LEVELS_BLOCK);
      EMIT_IF (less (lane, half))
        {
          take_slot (part,
                     column_slot (team, *slots, bytes, plus (lane, half)));
          store_slot (part, column_slot (team, *slots, bytes, lane));
        }
      emit_assign (half, shift_right (half, 1));
    }
  team_sync (team, LEVELS_BLOCK);
  partial_reset (part);
  take_slot (part, column_slot (team, *slots, bytes, num (0)));
  team_sync (team, LEVELS_BLOCK);
}

void
combine (struct kernel *kernel, const struct partial *part, unsigned levels,
         unsigned redundant)
{
  struct team *team = kernel->team;
  if (!team->has_lanes || !levels || levels == redundant)
    return;
  EMIT_IF (team_rank (team, redundant))
    partial_reset (part);
  if (team->layout == LAYOUT_TRANSPOSED)
    return combine_column (kernel, part);
  combine_warp (team, part, levels);

  tree slots = exchange_area (kernel);
  tree thread = team_rank (team, levels), lane = lane_of (thread);
  tree warps = shift_right (team_count (team, levels), 5);
  EMIT_IF (less (1, warps))
    {
      EMIT_IF (equal (lane, 0))
        store_slot (part, offset_by (slots, times (shift_right (thread, 5),
                                                   SLOT_BYTES)));
      team_sync (team, LEVELS_BLOCK);
      partial_reset (part);
      EMIT_IF (less (lane, warps))
        take_slot (part, offset_by (slots, times (lane, SLOT_BYTES)));
      combine_warp (team, part, LEVELS_BLOCK);
      team_sync (team, LEVELS_BLOCK);
    }
}

void
broadcast (struct kernel *kernel, tree variable, unsigned levels)
{
  struct partial part = partial_of (variable, REDUCE_NONE);
  part.stamp = emit_copy (is_leader (kernel->team, levels));
  combine (kernel, &part, levels, 0);
}

/* Combine the PARTS of COUNT blocks, from FIRST on and STEP apart, which share
   the ticket numbered FIRST.  Return whether this block is the last of them to
   arrive; it then has the totals.  */
static tree
gather (struct kernel *kernel, partial_list parts, tree first, tree count,
        tree step)
{
  struct team *team = kernel->team;
  tree unit, slots = workspace_slot (kernel, LEVELS_BLOCK,
                                     num (parts.count * SLOT_BYTES), &unit);
  tree is_last = emit_copy (zero_of (INT_TYPE));
  tree tickets
      = as_global (kernel, reserved_argument (kernel, ACCPLUG_ARG_TICKET), -1);
  tree arrivals = emit_value (offset_by (tickets, times (first, 4)));
  EMIT_IF (is_leader (team, LEVELS_BLOCK))
    {
      for (int index = 0; index < parts.count; index++)
        store_slot (&parts.at[index],
                    offset_by (slots, plus (times (block_index (team), unit),
                                            index * SLOT_BYTES)));
      team_fence (team);
      emit_assign (is_last, equal (plus (take_ticket (arrivals, 4), 1), count));
      EMIT_IF (is_last)
        emit_assign (memory_at (UNSIGNED_TYPE, arrivals), zero_of (INT_TYPE));
    }
  if (team->has_lanes)
    {
      tree flag = memory_at (INT_TYPE, shared_slot (kernel, LEVELS_BLOCK, 4));
      EMIT_IF (is_leader (team, LEVELS_BLOCK))
        emit_assign (flag, is_last);
      team_sync (team, LEVELS_BLOCK);
      emit_assign (is_last, flag);
    }

  EMIT_IF (is_last)
    {
      team_fence (team);
      for (int index = 0; index < parts.count; index++)
        {
          partial_reset (&parts.at[index]);
          EMIT_FOR (member, team_rank (team, LEVELS_BLOCK), count,
                    team_count (team, LEVELS_BLOCK))
            {
              tree block = plus (first, times (member, step));
              take_slot (&parts.at[index],
                         offset_by (slots, plus (times (block, unit),
                                                 index * SLOT_BYTES)));
            }
          combine (kernel, &parts.at[index], LEVELS_BLOCK, 0);
        }
    }
  return is_last;
}

tree *
split_rows (struct kernel *kernel)
{
  return &STATE (kernel, combine)->rows;
}

void
combine_pieces (struct kernel *kernel, partial_list parts)
{
  tree rows = *split_rows (kernel);
  tree row = hold (modulo (block_index (kernel->team), rows));
  tree pieces = hold (divided (grid_size (kernel->team), rows));
  EMIT_IF (equal (gather (kernel, parts, row, pieces, rows), 0))
    emit_goto (kernel->end);
}

tree
combine_grid (struct kernel *kernel, partial_list parts, unsigned redundant)
{
  kernel->job->combines_grid = true;
  FOR_EACH_AT (part, parts)
    combine (kernel, part, LEVELS_BLOCK, redundant);
  team_sync (kernel->team, LEVELS_BLOCK);
  if (sections_have (kernel, SECTION_FOLDED)
      || sections_have (kernel, SECTION_ATOMIC))
    {
      sections_fold_block (kernel);
      team_sync (kernel->team, LEVELS_BLOCK);
    }
  return gather (kernel, parts, num (0), grid_size (kernel->team), num (1));
}

tree
finish_last_block (struct kernel *kernel)
{
  sections_fold_grid (kernel);
  team_sync (kernel->team, LEVELS_BLOCK);
  return is_leader (kernel->team, LEVELS_BLOCK);
}
