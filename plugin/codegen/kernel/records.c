/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each thread puts its record and where it goes in shared memory.  The warp
   then goes through all 32 in order, with a lane for each element.  */

#include "codegen/kernel/records.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/storage.h"
#include "codegen/kernel/unrolled.h"

/* What a round has yet to store of one line.  */
struct piece
{
  int access;
  tree lowest;       /* Where its lowest element goes.  */
  value_list values; /* In the order of the steps.  */
};

struct records
{
  tree buffer; /* The warp's: 32 offsets into the base, and then 32 records. */
  tree is_warp_whole;
  LIST (struct piece) pieces;
};

/* Records of COUNT elements, on their way through BUFFER.  */
struct exchange
{
  tree buffer;
  int size, count;
  /* A record's members may have several types, and may be packed.  */
  tree type, placed_type;
};

void
records_note_warp (struct kernel *kernel, tree is_whole)
{
  STATE (kernel, records)->is_warp_whole = is_whole;
}

static tree
warp_buffer (struct kernel *kernel)
{
  struct records *state = STATE (kernel, records);
  if (state->buffer)
    return state->buffer;
  int bytes = kernel->plan->exchanged_bytes;
  tree all = shared_slot (kernel, LEVELS_BLOCK,
                          (int64_t)bytes * machine.small_block);
  AT_ENTRY (kernel);
  tree first = bit_and (thread_index (kernel->team, 0), -WARP_SIZE);
  return state->buffer = emit_value (offset_by (all, times (first, bytes)));
}

static tree
as_element (const struct exchange *how, tree value)
{
  return sort_of (type_of (value)) <= SORT_DISCRETE
             ? converted (how->type, value)
             : folded (OP_VIEW_CONVERT, how->type, value, NULL);
}

static tree
offset_slot (const struct exchange *how, tree owner)
{
  return memory_at (LONG_TYPE,
                    offset_by (how->buffer, times (owner, sizeof (int64_t))));
}

static tree
element_slot (const struct exchange *how, tree owner, tree place)
{
  tree record = plus (WARP_SIZE * sizeof (int64_t),
                      times (owner, record_pitch (how->count, how->size)));
  return memory_at (
      how->type,
      offset_by (how->buffer, plus (record, times (place, how->size))));
}

/* The buffer is full.  Store its element NUMBER, in the base at START.  */
static void
store_element (const struct exchange *how, tree start, tree number)
{
  tree owner = hold (operation_of (OP_TRUNC_DIV, UNSIGNED_TYPE,
                                   converted (UNSIGNED_TYPE, number),
                                   constant_of (UNSIGNED_TYPE, how->count)));
  tree place = hold (minus (number, times (owner, how->count)));
  tree element = emit_value (element_slot (how, owner, place));
  tree offset
      = plus (emit_value (offset_slot (how, owner)), times (place, how->size));
  emit_assign (memory_at (how->placed_type, offset_by (start, offset)),
               element);
}

void
store_together (struct kernel *kernel, int access, tree address,
                value_list values)
{
  const struct code_access *store = &kernel->source->accesses.at[access];
  int size = (int)bytes_in (type_of (store->ref));
  tree type = size == sizeof (int64_t) ? WORD_TYPE : UNSIGNED_TYPE;
  struct exchange how = { warp_buffer (kernel), size, values.count, type,
                          aligned_like (type, store->ref) };
  EMIT_IF (kernel->records->is_warp_whole)
    {
      tree start = base_address (kernel, store->base);
      tree lane = hold (lane_of (thread_index (kernel->team, 0)));
      emit_assign (offset_slot (&how, lane), minus (address, start));
      for (int place = 0; place < values.count; place++)
        emit_assign (element_slot (&how, lane, num (place)),
                     as_element (&how, values.at[place]));
      team_sync_warp (kernel->team);
      for (int round = 0; round < values.count; round++)
        store_element (&how, start, hold (plus (lane, round * WARP_SIZE)));
      team_sync_warp (kernel->team);
    }
  else
    for (int place = 0; place < values.count; place++)
      emit_assign (
          memory_at (how.placed_type, offset_by (address, place * size)),
          as_element (&how, values.at[place]));
}

static bool
runs_down (struct kernel *kernel, int store, int loop)
{
  return constant_value (stride_of (kernel, store, loop)) < 0;
}

/* A store waits, unless a load was meant to get its value in a register and
   does not.  */
static bool
may_wait (struct kernel *kernel, int store)
{
  const struct kernel_plan *plan = kernel->plan;
  for (int load = 0; load < plan->access_count; load++)
    if (plan->accesses[load].kind == ACCESS_FORWARDED
        && plan->accesses[load].partner == store
        && !is_forwarded (kernel, load))
      return false;
  return is_affine (kernel, store);
}

void
pieces_begin (struct kernel *kernel, const struct plan_node *sequence)
{
  struct records *state = STATE (kernel, records);
  int loop = sequence->loop, last = kernel->plan->loops[loop].unroll - 1;
  FOR_EACH_CHILD (store, sequence, NODE_STATEMENT)
    if (store->treatment == ACCESS_EXCHANGED && may_wait (kernel, store->item))
      {
        kernel->steps[loop] = runs_down (kernel, store->item, loop) ? last : 0;
        tree lowest = emit_copy (affine_address (kernel, store->item, NULL));
        PUSH (state->pieces,
              (struct piece){ .access = store->item, .lowest = lowest });
        kernel->steps[loop] = -1;
      }
}

bool
hold_piece (struct kernel *kernel, const struct statement *stmt)
{
  FOR_EACH_AT (piece, STATE (kernel, records)->pieces)
    if (piece->access == stmt->access)
      {
        PUSH (piece->values, emit_copy (value (kernel, stmt->operands.at[0])));
        return true;
      }
  return false;
}

void
pieces_store (struct kernel *kernel, int loop)
{
  FOR_EACH_AT (piece, kernel->records->pieces)
    {
      bool is_down = runs_down (kernel, piece->access, loop);
      value_list values = { 0 };
      for (int step = 0, count = piece->values.count; step < count; step++)
        PUSH (values, piece->values.at[is_down ? count - 1 - step : step]);
      store_together (kernel, piece->access, piece->lowest, values);
    }
  kernel->records->pieces.count = 0;
}
