/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps of a scan in one pass.

   Each tile publishes its own state, and the last of each 32 also theirs, and
   so on upwards.  A tile thus waits only for states that wait for nothing at
   their own level, so no chain of waits runs through the grid.  */

#include "codegen/kernel/scanner.h"
#include "codegen/kernel/combine.h"

/* A published word has 32 bits of a state, and this mark.  */
static const int64_t IS_PUBLISHED = (int64_t)1 << 32;

enum
{
  LEVEL_BITS = 5,
  MOST_LEVELS = 13
};

static bool
may_be_replaced (const struct carried_value *scan)
{
  return scan->is_reset || scan->by.restarts_at_nan;
}

struct scanner
scanner_new (struct team *team, const struct code_loop *loop)
{
  struct scanner scan
      = { .team = team, .scans = loop->scans.at, .count = loop->scans.count };
  bool has_flags = loop->bound;
  FOR_EACH_AT (each, loop->scans)
    {
      tree type = plain_type (type_of (each->name));
      PUSH (scan.types, sort_of (type) == SORT_POINTER ? LONG_TYPE : type);
      has_flags |= may_be_replaced (each);
    }
  if (has_flags)
    PUSH (scan.types, scan.count < 31 ? UNSIGNED_TYPE : WORD_TYPE);
  return scan;
}

tree
flag_replaces (int index)
{
  return num ((int64_t)2 << index);
}

tree
state_flags (const struct scanner *scan, scan_state state)
{
  return scan->types.count > scan->count ? num (state[scan->count]) : num (0);
}

scan_state
state_make (const struct scanner *scan, const tree *values, tree flags)
{
  tree *made = NEW (tree, scan->types.count);
  for (int index = 0; index < scan->types.count; index++)
    made[index] = emit_copy (converted (
        scan->types.at[index], index < scan->count ? values[index] : flags));
  return made;
}

scan_state
state_empty (const struct scanner *scan)
{
  tree *values = NEW (tree, scan->count);
  for (int index = 0; index < scan->count; index++)
    values[index]
        = reduction_identity (scan->scans[index].by.op, scan->types.at[index]);
  return state_make (scan, values, num (0));
}

scan_state
state_combine (const struct scanner *scan, scan_state earlier, scan_state later)
{
  tree *values = NEW (tree, scan->count), flags = state_flags (scan, later);
  for (int index = 0; index < scan->count; index++)
    {
      const struct carried_value *each = &scan->scans[index];
      values[index] = each->by.op ? combine_in_order (each->by, earlier[index],
                                                      later[index])
                                  : earlier[index];
      if (may_be_replaced (each))
        values[index] = choose (bit_and (flags, flag_replaces (index)),
                                later[index], values[index]);
    }
  return state_make (scan, values, bit_or (state_flags (scan, earlier), flags));
}

void
state_assign (const struct scanner *scan, scan_state target, scan_state source)
{
  for (int index = 0; index < scan->types.count; index++)
    emit_assign (target[index], source[index]);
}

int
state_bytes (const struct scanner *scan)
{
  int total = 0;
  FOR_EACH (type, scan->types)
    total += 8 * (int)word_count (type) * halves_of (type);
  return total;
}

void
state_store (const struct scanner *scan, tree place, scan_state state)
{
  int offset = 0;
  for (int index = 0; index < scan->types.count; index++)
    {
      value_list words = { 0 };
      push_words (&words, state[index]);
      FOR_EACH (word, words)
        {
          emit_assign (memory_at (WORD_TYPE, offset_by (place, offset)), word);
          offset += 8;
        }
    }
}

scan_state
state_load (const struct scanner *scan, tree place)
{
  value_list state = { 0 };
  int offset = 0;
  FOR_EACH (type, scan->types)
    {
      value_list words = { 0 };
      for (; words.count < (int)word_count (type); offset += 8)
        PUSH (words,
              emit_value (memory_at (WORD_TYPE, offset_by (place, offset))));
      PUSH (state, emit_copy (join_words (type, words.at)));
    }
  return state.at;
}

/* Each word bears its own mark, so no fence is needed.  */
void
state_publish (const struct scanner *scan, tree place, scan_state state)
{
  int offset = 0;
  for (int index = 0; index < scan->types.count; index++)
    {
      value_list words = { 0 };
      push_words (&words, state[index]);
      FOR_EACH (word, words)
        for (int half = 0; half < halves_of (type_of (state[index]));
             half++, offset += 8)
          {
            tree bits
                = bit_and (shift_right (word, 32 * half), IS_PUBLISHED - 1);
            team_poke (scan->team, offset_by (place, offset),
                       bit_or (bits, IS_PUBLISHED));
          }
    }
}

/* Read the COUNT words at PLACE into PIECES; return whether any is missing.  */
static tree
is_incomplete (struct team *team, tree place, const tree *pieces, int count)
{
  tree marks = num (IS_PUBLISHED);
  for (int index = 0; index < count; index++)
    {
      emit_assign (pieces[index],
                   team_peek (team, offset_by (place, 8 * index)));
      marks = bit_and (marks, pieces[index]);
    }
  return equal (marks, 0);
}

scan_state
state_await (const struct scanner *scan, tree place)
{
  int count = state_bytes (scan) / 8;
  tree *piece = NEW (tree, count);
  for (int index = 0; index < count; index++)
    piece[index] = new_variable (LONG_TYPE);
  EMIT_WHILE (is_incomplete (scan->team, place, piece, count))
    team_yield (scan->team);

  value_list state = { 0 };
  FOR_EACH (type, scan->types)
    {
      value_list words = { 0 };
      while (words.count < (int)word_count (type))
        {
          tree bits = num (0);
          for (int half = 0; half < halves_of (type); half++, piece++)
            bits = bit_or (bits, shift_left (bit_and (*piece, IS_PUBLISHED - 1),
                                             32 * half));
          PUSH (words, emit_value (converted (WORD_TYPE, bits)));
        }
      PUSH (state, emit_copy (join_words (type, words.at)));
    }
  return state.at;
}

int
state_packed_bytes (const struct scanner *scan)
{
  int total = 0;
  FOR_EACH (type, scan->types)
    total += (int)bytes_in (type);
  return total;
}

/* References to the state INDEX of TABLE.  */
static tree *
table_cells (const struct scanner *scan, struct state_table table, tree index)
{
  value_list cells = { 0 };
  int start = 0;
  FOR_EACH (type, scan->types)
    {
      int bytes = (int)bytes_in (type);
      PUSH (cells,
            memory_at (type, offset_by (table.start,
                                        plus (start, times (index, bytes)))));
      start += table.size * bytes;
    }
  return cells.at;
}

void
table_write (const struct scanner *scan, struct state_table table, tree index,
             scan_state state)
{
  state_assign (scan, table_cells (scan, table, index), state);
}

scan_state
table_read (const struct scanner *scan, struct state_table table, tree index)
{
  tree *state = table_cells (scan, table, index);
  for (int place = 0; place < scan->types.count; place++)
    state[place] = emit_copy (state[place]);
  return state;
}

static scan_state
either (const struct scanner *scan, tree test, scan_state yes, scan_state no)
{
  tree *chosen = NEW (tree, scan->types.count);
  for (int index = 0; index < scan->types.count; index++)
    chosen[index] = emit_copy (choose (test, yes[index], no[index]));
  return chosen;
}

scan_state
scan_lanes (const struct scanner *scan, scan_state *own, int lanes)
{
  bool commutes = true;
  for (int index = 0; index < scan->count; index++)
    commutes &= !may_be_replaced (&scan->scans[index])
                && !scan->scans[index].by.keeps_nan;
  scan_state before = state_empty (scan);
  for (int distance = 1; distance < lanes; distance *= 2)
    {
      tree *other = NEW (tree, scan->types.count);
      for (int index = 0; index < scan->types.count; index++)
        other[index] = emit_copy (
            team_shuffle (scan->team, (*own)[index], distance, LEVELS_BLOCK));
      tree is_later = hold (bit_and (thread_index (scan->team, 0), distance));
      before = either (scan, is_later, state_combine (scan, other, before),
                       before);
      *own = commutes
                 ? state_combine (scan, other, *own)
                 : state_combine (scan, either (scan, is_later, other, *own),
                                  either (scan, is_later, *own, other));
    }
  return before;
}

static scan_state
await_slot (const struct scanner *scan, tree slots, tree index)
{
  return state_await (scan,
                      offset_by (slots, times (index, state_bytes (scan))));
}

/* The first COUNT states at SLOTS, combined.  */
static scan_state
gather (const struct scanner *scan, tree slots, tree count)
{
  scan_state all = state_empty (scan);
  if (!scan->team->has_lanes)
    {
      EMIT_FOR (index, 0, count, 1)
        state_assign (
            scan, all,
            state_combine (scan, all, await_slot (scan, slots, index)));
      return all;
    }
  tree lane = lane_of (thread_index (scan->team, 0));
  EMIT_IF (less (lane, count))
    state_assign (scan, all, await_slot (scan, slots, lane));
  scan_lanes (scan, &all, WARP_SIZE);
  return all;
}

tree
slots_for_tiles (tree tiles)
{
  return plus (plus (tiles, divided (tiles, WARP_SIZE - 1)), MOST_LEVELS);
}

static tree
slot_at (const struct scanner *scan, struct tile_states all, tree index)
{
  return emit_value (offset_by (all.slots, times (index, state_bytes (scan))));
}

scan_state
look_back (const struct scanner *scan, struct tile_states all, tree tile,
           scan_state own, tree share, int shares)
{
  scan_state before = state_empty (scan);
  scan_state whole = state_combine (scan, state_empty (scan), own);
  tree level = emit_copy (num (0)), start = emit_copy (num (0));
  tree size = emit_copy (all.tiles), place = emit_copy (tile);
  tree is_last = emit_copy (equal (share, 0));
  EMIT_WHILE (bit_or (place, is_last))
    {
      team_keep_rolled (scan->team);
      EMIT_IF (bit_and (is_last, equal (thread_index (scan->team, 0), 0)))
        state_publish (scan, slot_at (scan, all, plus (start, place)), whole);
      tree digit = hold (lane_of (place));
      tree is_own = hold (equal (minimum (level, shares - 1), share));
      emit_assign (is_last, bit_and (is_last, equal (digit, WARP_SIZE - 1)));
      EMIT_IF (bit_or (is_own, is_last))
        {
          tree group = slot_at (scan, all, plus (start, minus (place, digit)));
          scan_state part = gather (scan, group, digit);
          EMIT_IF (is_own)
            state_assign (scan, before, state_combine (scan, part, before));
          state_assign (scan, whole, state_combine (scan, part, whole));
        }
      emit_add (level, 1);
      emit_add (start, size);
      emit_assign (size, plus (shift_right (size, LEVEL_BITS), 1));
      emit_assign (place, shift_right (place, LEVEL_BITS));
    }
  return before;
}
