/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's threads: PTX instructions on a GPU, calls on the simulator, and
   constants on multicore, where a block is one thread.  */

#include <stdio.h>

#include "codegen/kernel/threads.h"
#include "gcc/control.h"
#include "ptx/ptx.h"

#define AT_START(team) EMIT_INTO ((team)->function, (team)->entry)
#define LANE_OFFSET(member) offsetof (struct accplug_lane, member)

static tree
narrow (tree value)
{
  return converted (UNSIGNED_TYPE, value);
}

struct team *
team_new (new_function *function, gimple_seq *entry, enum accplug_target target,
          const int *sizes)
{
  struct team *team = NEW (struct team, 1);
  *team = (struct team){ .target = target,
                         .has_lanes = target != ACCPLUG_TARGET_MULTICORE,
                         .function = function,
                         .entry = entry,
                         .sizes = sizes };
  if (target != ACCPLUG_TARGET_NVPTX)
    team->lane = add_parameter (function, ADDRESS_TYPE);
  return team;
}

/* The GPU's register NAME, or what lies at OFFSET in the lane, for AXIS.  */
static tree
query (struct team *team, const char *name, size_t offset, int axis)
{
  tree *known = &MEMO (team->answers, offset, axis);
  if (*known)
    return *known;
  char text[32];
  (void)snprintf (text, sizeof text, "mov.u32 %%0, %%%%%s.%c;", name,
                  "xyz"[axis]);
  AT_START (team);
  tree answer
      = team->lane
            ? memory_at (WORD_TYPE, offset_by (team->lane, offset + 8 * axis))
            : emit_instruction (text, UNSIGNED_TYPE, NULL, false);
  return *known = emit_value (num (answer));
}

static tree
launched_thread (struct team *team, int axis)
{
  return query (team, "tid", LANE_OFFSET (thread), axis);
}

static tree
launched_size (struct team *team, int axis)
{
  if (team->rows && team->sizes[axis])
    return num (team->sizes[axis]);
  return query (team, "ntid", LANE_OFFSET (threads), axis);
}

tree
thread_index (struct team *team, int axis)
{
  if (team->rows)
    {
      tree number
          = plus (times (launched_thread (team, 1), launched_size (team, 0)),
                  launched_thread (team, 0));
      if (team->rows == ROW_WARP)
        return axis ? divided (number, WARP_SIZE) : lane_of (number);
      return axis ? num (0) : number;
    }
  if (!team->has_lanes || team->sizes[axis] == 1)
    return num (0);
  if (team->layout != LAYOUT_PATCHES)
    return launched_thread (team, axis ^ (team->layout == LAYOUT_TRANSPOSED));
  tree number = team_rank (team, LEVELS_BLOCK);
  return axis ? bit_or (bit_and (shift_right (number, 2), 7),
                        bit_and (shift_right (number, 4), 8))
              : bit_or (bit_and (number, 3),
                        bit_and (shift_right (number, 3), 12));
}

tree
block_size (struct team *team, int axis)
{
  if (team->rows)
    {
      tree all = times (launched_size (team, 0), launched_size (team, 1));
      if (team->rows == ROW_WARP)
        return axis ? divided (all, WARP_SIZE) : num (WARP_SIZE);
      return axis ? num (1) : all;
    }
  if (!team->has_lanes || team->sizes[axis])
    return num (team->has_lanes ? team->sizes[axis] : 1);
  return launched_size (team, axis ^ (team->layout == LAYOUT_TRANSPOSED));
}

tree
block_index (struct team *team)
{
  return query (team, "ctaid", LANE_OFFSET (block), 0);
}

tree
grid_size (struct team *team)
{
  return team->fixed_grid ? team->fixed_grid
                          : query (team, "nctaid", LANE_OFFSET (blocks), 0);
}

tree
team_rank (struct team *team, unsigned levels)
{
  tree number = levels & LEVEL_GANG ? block_index (team) : num (0);
  if (team->layout != LAYOUT_PLAIN && (levels & LEVELS_BLOCK) == LEVELS_BLOCK)
    return plus (plus (times (number, team_count (team, LEVELS_BLOCK)),
                       launched_thread (team, 0)),
                 times (launched_thread (team, 1),
                        block_size (team, team->layout == LAYOUT_TRANSPOSED)));
  for (int axis = 1; axis >= 0; axis--)
    if (levels & (axis ? LEVEL_WORKER : LEVEL_VECTOR))
      number = plus (times (number, block_size (team, axis)),
                     thread_index (team, axis));
  return number;
}

tree
team_count (struct team *team, unsigned levels)
{
  tree total = levels & LEVEL_GANG ? grid_size (team) : num (1);
  if (levels & LEVEL_WORKER)
    total = times (total, block_size (team, 1));
  return levels & LEVEL_VECTOR ? times (total, block_size (team, 0)) : total;
}

tree
is_leader (struct team *team, unsigned levels)
{
  return equal (team_rank (team, levels), 0);
}

tree
lane_of (tree thread)
{
  return bit_and (thread, WARP_SIZE - 1);
}

tree
team_shared_memory (struct team *team)
{
  AT_START (team);
  if (!team->shared && team->lane)
    team->shared = emit_value (
        memory_at (ADDRESS_TYPE, offset_by (team->lane, LANE_OFFSET (shared))));
  else if (!team->shared)
    team->shared = emit_instruction ("cvta.shared.u64 %0, accplug_shared;",
                                     ADDRESS_TYPE, NULL, false);
  return team->shared;
}

/* The lanes of this warp that are in the group.  */
static tree
warp_mask (struct team *team, unsigned levels)
{
  if (levels != LEVEL_VECTOR || team->is_converged || team->rows
      || team->sizes[0] == WARP_SIZE)
    return num (UINT32_MAX);
  if (team->row_mask)
    return team->row_mask;
  AT_START (team);
  tree width = minimum (block_size (team, 0), WARP_SIZE);
  tree first = lane_of (times (thread_index (team, 1), width));
  return team->row_mask
         = emit_value (shift_left (minus (shift_left (1, width), 1), first));
}

/* Wait for the lanes of MASK.  */
static void
meet (struct team *team, tree mask)
{
  if (team->lane)
    emit_runtime ("accplug_sim_sync_warp", common_type (COMMON_VOID),
                  VALUES (mask));
  else
    emit_instruction ("bar.warp.sync %0;", NULL, VALUES (narrow (mask)), true);
}

void
team_sync (struct team *team, unsigned levels)
{
  if (!levels || !team->has_lanes)
    return;
  team->cooperates = true;
  bool may_be_warp = levels == LEVEL_VECTOR && team->layout == LAYOUT_PLAIN;
  EMIT_IF (may_be_warp ? less (WARP_SIZE, block_size (team, 0)) : num (1))
    {
      /* Not bar.sync, since GCC may copy it into both arms of a branch.  */
      if (team->lane)
        emit_runtime ("accplug_sim_sync_block", common_type (COMMON_VOID),
                      NULL);
      else
        emit_instruction ("barrier.sync 0;", NULL, NULL, true);
    }
  else
    meet (team, warp_mask (team, levels));
}

tree
team_sync_any (struct team *team, tree flag)
{
  team->cooperates = true;
  if (!team->lane)
    return num (
        emit_instruction ("{ .reg .pred %%any; setp.ne.u32 %%any, %1, 0;\n\t"
                          "barrier.red.or.pred %%any, 0, %%any;\n\t"
                          "selp.u32 %0, 1, 0, %%any; }",
                          UNSIGNED_TYPE, VALUES (narrow (flag)), true));
  team_sync (team, LEVELS_BLOCK);
  return num (1);
}

tree
team_warp_any (struct team *team, tree flag)
{
  team->cooperates = true;
  if (team->lane)
    return num (1);
  return num (
      emit_instruction ("{ .reg .pred %%any; setp.ne.u32 %%any, %1, 0;\n\t"
                        "vote.sync.any.pred %%any, %%any, -1;\n\t"
                        "selp.u32 %0, 1, 0, %%any; }",
                        UNSIGNED_TYPE, VALUES (narrow (flag)), true));
}

void
team_sync_warp (struct team *team)
{
  team->cooperates = true;
  meet (team, warp_mask (team, LEVELS_BLOCK));
}

int
halves_of (tree type)
{
  return bytes_in (sort_of (type) == SORT_COMPLEX ? type_of (type) : type) > 4
             ? 2
             : 1;
}

/* The low half of BITS in the lane WHICH; or if IS_RELATIVE, in the one that
   differs by those bits.  */
static tree
fetch_half (struct team *team, tree bits, tree mask, tree which,
            bool is_relative)
{
  tree own = lane_of (team_rank (team, LEVELS_BLOCK));
  if (team->lane)
    bits = emit_runtime ("accplug_sim_shuffle", UNSIGNED_TYPE,
                         VALUES (mask, narrow (bits),
                                 is_relative ? bit_xor (own, which) : which));
  else
    bits = emit_instruction (
        is_relative ? "shfl.sync.bfly.b32 %0, %1, %2, 31, %3;"
                    : "shfl.sync.idx.b32 %0, %1, %2, 31, %3;",
        UNSIGNED_TYPE, VALUES (narrow (bits), narrow (which), narrow (mask)),
        true);
  return converted (WORD_TYPE, bits);
}

static tree
fetch (struct team *team, tree value, tree mask, tree which, bool is_relative)
{
  team->cooperates = true;
  value_list words = { 0 };
  push_words (&words, value);
  FOR_EACH_AT (word, words)
    {
      tree bits = fetch_half (team, *word, mask, which, is_relative);
      if (halves_of (type_of (value)) > 1)
        {
          tree high = fetch_half (
              team, operation_of (OP_RSHIFT, WORD_TYPE, *word, num (32)), mask,
              which, is_relative);
          bits = operation_of (
              OP_BIT_IOR, WORD_TYPE, bits,
              operation_of (OP_LSHIFT, WORD_TYPE, high, num (32)));
        }
      *word = emit_value (bits);
    }
  return join_words (type_of (value), words.at);
}

tree
team_shuffle (struct team *team, tree value, int distance, unsigned levels)
{
  return value ? fetch (team, value, warp_mask (team, levels), num (distance),
                        true)
               : NULL;
}

tree
team_read_lane (struct team *team, tree value, tree source)
{
  return fetch (team, value, warp_mask (team, LEVELS_BLOCK), source, false);
}

void
team_fence (struct team *team)
{
  if (team->lane)
    emit_builtin (BUILTIN_ATOMIC_THREAD_FENCE, VALUES (num (__ATOMIC_SEQ_CST)));
  else
    emit_instruction ("fence.acq_rel.gpu;", NULL, NULL, true);
}

tree
team_peek (struct team *team, tree address)
{
  address = emit_value (address);
  return num (team->lane
                  ? emit_builtin (BUILTIN_ATOMIC_LOAD_8,
                                  VALUES (address, num (__ATOMIC_RELAXED)))
                  : emit_instruction ("ld.relaxed.gpu.u64 %0, [%1];", WORD_TYPE,
                                      VALUES (address), true));
}

void
team_poke (struct team *team, tree address, tree word)
{
  word = hold (word);
  address = emit_value (address);
  if (team->lane)
    emit_builtin (BUILTIN_ATOMIC_STORE_8,
                  VALUES (address, word, num (__ATOMIC_RELAXED)));
  else
    emit_instruction ("st.relaxed.gpu.u64 [%0], %1;", NULL,
                      VALUES (address, word), true);
}

tree
take_ticket (tree address, int bytes)
{
  return num (emit_builtin (bytes == 4 ? BUILTIN_ATOMIC_FETCH_ADD_4
                                       : BUILTIN_ATOMIC_FETCH_ADD_8,
                            VALUES (address, num (1), num (__ATOMIC_RELAXED))));
}

void
team_yield (struct team *team)
{
  if (!team->has_lanes)
    emit_library_call ("sched_yield");
}

void
team_prefetch (struct team *team, tree address)
{
  if (!team->lane)
    emit_instruction ("prefetch.global.L2 [%0];", NULL, VALUES (address), true);
}

void
team_keep_rolled (struct team *team)
{
  if (!team->lane)
    emit_instruction (".pragma \"nounroll\";", NULL, NULL, true);
}

/* ptx/registers.c moves this to the kernel's head.  */
void
team_allow_registers (struct team *team, int count)
{
  char text[32];
  (void)snprintf (text, sizeof text, PTX_REGISTERS_NOTE "%d", count);
  if (!team->lane && count)
    emit_instruction (text, NULL, NULL, true);
}

tree
team_fresh (struct team *team, tree value)
{
  return num (team->lane ? value
                         : emit_instruction ("mov.b32 %0, %1;", UNSIGNED_TYPE,
                                             VALUES (narrow (value)), true));
}

tree
team_show_aligned (struct team *team, tree offset, int bytes)
{
  return num (team->lane
                  ? offset
                  : emit_instruction (
                      "and.b32 %0, %1, %2;", UNSIGNED_TYPE,
                      VALUES (narrow (offset), narrow (num (-bytes))), false));
}

tree
team_multiply_high (struct team *team, tree left, tree right)
{
  tree type = type_of (left);
  int bits = type_bits (type);
  if (!team->lane)
    return emit_instruction (bits == 32 ? "mul.hi.u32 %0, %1, %2;"
                                        : "mul.hi.u64 %0, %1, %2;",
                             type, VALUES (left, right), false);
  tree wide = unsigned_of_bits (2 * bits);
  tree product = operation_of (OP_MULT, wide, converted (wide, left),
                               converted (wide, right));
  return emit_value (
      converted (type, operation_of (OP_RSHIFT, wide, product, num (bits))));
}
