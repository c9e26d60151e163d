/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The steps of a scan in one pass.

   Each tile publishes its own state, and the last of each 32 also theirs, and
   so on upwards.  A tile thus waits only for states that wait for nothing at
   their own level, so no chain of waits runs through the grid.  */

#include "codegen/kernel/scanner.h"
#include "ir/operators.h"

/* A published word has 32 bits of a state, and this mark.  */
static const HOST_WIDE_INT IS_PUBLISHED = HOST_WIDE_INT_1 << 32;
static const int LEVEL_BITS = 5, MOST_LEVELS = 13;

tree
combine_in_order (reduction_op op, nan_rule nans, tree earlier, tree later)
{
  tree type = TREE_TYPE (earlier);
  if ((op != REDUCE_MAX && op != REDUCE_MIN) || !HONOR_NANS (type))
    return reduction_combine (op, earlier, later);
  auto compare = [&] (tree_code code, tree left, tree right) {
    return num (fold_build2 (code, boolean_type_node, left, right));
  };
  tree_code beats = op == REDUCE_MAX ? GT_EXPR : LT_EXPR;
  if (nans == NAN_STAYS)
    return choose (compare (beats, later, earlier), later, earlier);
  return choose (compare (beats, earlier, later)
                     | compare (EQ_EXPR, later, reduction_identity (op, type)),
                 earlier, later);
}

scanner::scanner (threads &team, const region_loop &loop)
    : team (team), scans (loop.scans)
{
  bool has_flags = loop.bound;
  for (const carried &scan : scans)
    {
      tree type = plain_type (TREE_TYPE (scan.name));
      types.push_back (POINTER_TYPE_P (type) ? long_integer_type_node : type);
      has_flags |= scan.is_reset || scan.nans == NAN_RESTARTS;
    }
  if (has_flags)
    types.push_back (scans.size () < 31 ? unsigned_type_node
                                        : uint64_type_node);
}

num
scanner::flags_of (const scan_state &state) const
{
  return types.size () > scans.size () ? num (state.back ()) : num (0);
}

scan_state
scanner::make (const std::vector<tree> &values, num flags) const
{
  scan_state made;
  for (size_t index = 0; index < types.size (); index++)
    made.push_back (emit_copy (fold_convert (
        types[index], index < scans.size () ? values[index] : flags.node)));
  return made;
}

scan_state
scanner::empty () const
{
  std::vector<tree> values;
  for (size_t index = 0; index < scans.size (); index++)
    values.push_back (reduction_identity (scans[index].op, types[index]));
  return make (values, 0);
}

scan_state
scanner::combine (const scan_state &earlier, const scan_state &later) const
{
  std::vector<tree> values;
  for (size_t index = 0; index < scans.size (); index++)
    {
      const carried &scan = scans[index];
      tree both = scan.op ? combine_in_order (scan.op, scan.nans,
                                              earlier[index], later[index])
                          : earlier[index];
      values.push_back (
          scan.is_reset || scan.nans == NAN_RESTARTS
              ? choose (flags_of (later) & replaces (index), later[index], both)
              : both);
    }
  return make (values, flags_of (earlier) | flags_of (later));
}

void
scanner::assign (const scan_state &target, const scan_state &source)
{
  for (size_t index = 0; index < target.size (); index++)
    emit_assign (target[index], source[index]);
}

/* The pieces of 32 bits that each word of TYPE has.  */
static int
halves_of (tree type)
{
  return int_size_in_bytes (TREE_CODE (type) == COMPLEX_TYPE ? TREE_TYPE (type)
                                                             : type)
                 > 4
             ? 2
             : 1;
}

int
scanner::bytes () const
{
  int total = 0;
  for (tree type : types)
    total += 8 * (int)word_count (type) * halves_of (type);
  return total;
}

void
scanner::store (tree place, const scan_state &state) const
{
  int offset = 0;
  for (tree value : state)
    for (tree word : split_words (value))
      emit_assign (
          memory_at (uint64_type_node, offset_by (place, 8 * offset++)), word);
}

scan_state
scanner::load (tree place) const
{
  scan_state state;
  int offset = 0;
  for (tree type : types)
    {
      std::vector<tree> words (word_count (type));
      for (tree &word : words)
        word = emit_value (
            memory_at (uint64_type_node, offset_by (place, 8 * offset++)));
      state.push_back (emit_copy (join_words (type, words.data ())));
    }
  return state;
}

/* Each word bears its own mark, so no fence is needed.  */
void
scanner::publish (tree place, const scan_state &state) const
{
  int offset = 0;
  for (tree value : state)
    for (tree word : split_words (value))
      for (int half = 0; half < halves_of (TREE_TYPE (value)); half++)
        team.poke (
            emit_value (offset_by (place, 8 * offset++)),
            hold ((num (word) >> num (32 * half) & num (IS_PUBLISHED - 1))
                  | num (IS_PUBLISHED)));
}

scan_state
scanner::await (tree place) const
{
  std::vector<tree> pieces (bytes () / 8);
  for (tree &piece : pieces)
    piece = new_variable (long_integer_type_node);
  emit_while (
      [&] {
        num marks = IS_PUBLISHED;
        for (size_t index = 0; index < pieces.size (); index++)
          {
            emit_assign (
                pieces[index],
                team.peek (emit_value (offset_by (place, 8 * (int)index))));
            marks = marks & num (pieces[index]);
          }
        return equal (marks, 0);
      },
      [&] { team.yield (); });

  scan_state state;
  auto piece = pieces.begin ();
  for (tree type : types)
    {
      std::vector<tree> words (word_count (type));
      for (tree &word : words)
        {
          num bits = 0;
          for (int half = 0; half < halves_of (type); half++)
            bits = bits
                   | (num (*piece++) & num (IS_PUBLISHED - 1))
                         << num (32 * half);
          word = emit_value (fold_convert (uint64_type_node, bits));
        }
      state.push_back (emit_copy (join_words (type, words.data ())));
    }
  return state;
}

int
scanner::packed_bytes () const
{
  int total = 0;
  for (tree type : types)
    total += (int)int_size_in_bytes (type);
  return total;
}

/* References to the state INDEX of TABLE.  */
scan_state
scanner::cells (const state_table &table, num index) const
{
  scan_state found;
  int start = 0;
  for (tree type : types)
    {
      int bytes = (int)int_size_in_bytes (type);
      found.push_back (memory_at (
          type, offset_by (table.start, num (start) + index * num (bytes))));
      start += table.size * bytes;
    }
  return found;
}

void
scanner::write (const state_table &table, num index,
                const scan_state &state) const
{
  assign (cells (table, index), state);
}

scan_state
scanner::read (const state_table &table, num index) const
{
  scan_state state = cells (table, index);
  for (tree &value : state)
    value = emit_copy (value);
  return state;
}

static scan_state
either (num test, const scan_state &yes, const scan_state &no)
{
  scan_state chosen;
  for (size_t index = 0; index < yes.size (); index++)
    chosen.push_back (emit_copy (choose (test, yes[index], no[index])));
  return chosen;
}

scan_state
scanner::scan_lanes (scan_state *own, int lanes) const
{
  bool commutes
      = std::all_of (scans.begin (), scans.end (), [] (const carried &scan) {
          return !scan.is_reset && scan.nans == NAN_IGNORED;
        });
  scan_state before = empty ();
  for (int distance = 1; distance < lanes; distance *= 2)
    {
      scan_state other;
      for (tree value : *own)
        other.push_back (
            emit_copy (team.shuffle (value, distance, LEVELS_BLOCK)));
      num is_later = hold (team.thread (0) & num (distance));
      before = either (is_later, combine (other, before), before);
      *own = commutes ? combine (other, *own)
                      : combine (either (is_later, other, *own),
                                 either (is_later, *own, other));
    }
  return before;
}

/* The first COUNT states at SLOTS, combined.  */
scan_state
scanner::gather (tree slots, num count) const
{
  scan_state all = empty ();
  if (!team.has_lanes ())
    {
      emit_counted_loop (0, count, 1, [&] (num index) {
        assign (all, combine (all, await (offset_by (slots,
                                                     index * num (bytes ())))));
      });
      return all;
    }
  num lane = team.thread (0) & num (WARP_SIZE - 1);
  emit_if (less (lane, count), [&] {
    assign (all, await (offset_by (slots, lane * num (bytes ()))));
  });
  scan_lanes (&all);
  return all;
}

num
scanner::slots_for (num tiles)
{
  return tiles + tiles / num (WARP_SIZE - 1) + num (MOST_LEVELS);
}

scan_state
scanner::look_back (tree slots, num tiles, num tile, const scan_state &own,
                    num share, int shares) const
{
  scan_state before = empty (), whole = combine (empty (), own);
  num level = emit_copy (num (0)), start = emit_copy (num (0)),
      size = emit_copy (tiles), place = emit_copy (tile);
  num is_last = emit_copy (num (1) * equal (share, 0));
  auto slot = [&] (num index) {
    return emit_value (offset_by (slots, (start + index) * num (bytes ())));
  };
  emit_while ([&] { return place | is_last; },
              [&] {
                team.keep_rolled ();
                emit_if (is_last & equal (team.thread (0), 0),
                         [&] { publish (slot (place), whole); });
                num digit = hold (place & num (WARP_SIZE - 1));
                num is_own = hold (equal (minimum (level, shares - 1), share));
                emit_assign (is_last, is_last & equal (digit, WARP_SIZE - 1));
                emit_if (is_own | is_last, [&] {
                  scan_state part = gather (slot (place - digit), digit);
                  emit_if (is_own,
                           [&] { assign (before, combine (part, before)); });
                  assign (whole, combine (part, whole));
                });
                emit_assign (level, level + num (1));
                emit_assign (start, start + size);
                emit_assign (size, (size >> num (LEVEL_BITS)) + num (1));
                emit_assign (place, place >> num (LEVEL_BITS));
              });
  return before;
}
