/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine's frame: its arguments, and the memory that its threads share.

   What a launcher would compute, the routine computes as it starts.  Variables
   that several threads see lie in the workspace that the caller lends, and once
   that is full, on the heap.  */

#include "codegen/kernel/routine.h"
#include "codegen/kernel/combine.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/storage.h"
#include "common/abi-image.h"

struct routine_frame
{
  unsigned levels;
  tree mode;
  struct workspace left[2]; /* Of the block's workspace, and of this row's.  */
  value_list on_heap;       /* To free as it returns.  */
};

unsigned
routine_levels (const struct kernel *kernel)
{
  return kernel->routine->levels;
}

tree
routine_gang_mode (const struct kernel *kernel)
{
  return kernel->routine->mode;
}

struct workspace
routine_workspace (const struct kernel *kernel, unsigned levels)
{
  return kernel->routine->left[levels == LEVEL_VECTOR];
}

static tree
zero_at_entry (struct kernel *kernel, tree type)
{
  AT_ENTRY (kernel);
  return emit_copy (zero_of (type));
}

tree
routine_storage (struct kernel *kernel, unsigned levels, tree bytes)
{
  tree address = zero_at_entry (kernel, ADDRESS_TYPE);
  tree held = zero_at_entry (kernel, LONG_TYPE);
  tree on_heap = zero_at_entry (kernel, ADDRESS_TYPE);
  PUSH (kernel->routine->on_heap, on_heap);
  struct workspace left = routine_workspace (kernel, levels);
  tree size = hold (num_align_up (maximum (bytes, 1), 16));
  EMIT_IF (less (held, size))
    {
      emit_assign (held, size);
      EMIT_IF (levels ? less (left.bytes, size) : num (1))
        {
          team_sync (kernel->team, levels);
          EMIT_IF (is_leader (kernel->team, levels))
            {
              emit_builtin (BUILTIN_FREE, VALUES (on_heap));
              emit_assign (on_heap,
                           emit_builtin (BUILTIN_MALLOC, VALUES (size)));
            }
          emit_assign (address, on_heap);
          broadcast (kernel, address, levels);
        }
      else
        {
          emit_assign (address, left.start);
          emit_assign (left.start, offset_by (left.start, size));
          emit_assign (left.bytes, minus (left.bytes, size));
        }
    }
  return address;
}

/* While the routine's code is emitted, its body holds only what comes first. */
tree
routine_fixed_storage (struct kernel *kernel, unsigned levels, tree bytes)
{
  EMIT_INTO (kernel->function, &kernel->body);
  return routine_storage (kernel, levels, bytes);
}

static void
receive_arguments (struct kernel *kernel)
{
  value_list types = { 0 }, names = { 0 };
  source_parameters (kernel->source, &types, &names);
  int count = ACCPLUG_TEAM_ARGS;
  for (int index = 0; index < types.count; index++)
    {
      value_list words = { 0 };
      while (words.count < (int)word_count (types.at[index]))
        PUSH (words,
              argument_word (kernel, index ? count++ : ACCPLUG_TEAM_RESULT));
      if (names.at[index])
        input_set (kernel, names.at[index],
                   join_words (types.at[index], words.at));
    }
  while (kernel->job->arguments.count < count)
    PUSH (kernel->job->arguments, NULL);
  tree exchange = argument_word (kernel, ACCPLUG_TEAM_EXCHANGE);
  exchange_area_set (kernel, emit_value (converted (ADDRESS_TYPE, exchange)));
}

/* Where both the block and its rows may need workspace, each side gets half. */
static void
divide_workspace (struct kernel *kernel)
{
  struct routine_frame *frame = kernel->routine;
  bool has_rows = frame->levels & LEVEL_WORKER;
  tree start
      = converted (ADDRESS_TYPE, argument_word (kernel, ACCPLUG_TEAM_ROOM));
  tree bytes = argument_word (kernel, ACCPLUG_TEAM_ROOM_BYTES);
  tree kept = has_rows ? hold (bit_and (shift_right (bytes, 1), -16)) : num (0);
  struct workspace rest = { offset_by (start, kept), minus (bytes, kept) };
  if (has_rows)
    rest = row_share (kernel->team, rest);
  frame->left[0] = (struct workspace){ emit_copy (start), emit_copy (kept) };
  frame->left[1]
      = (struct workspace){ emit_copy (rest.start), emit_copy (rest.bytes) };
}

static void
choose_gangs (struct kernel *kernel)
{
  struct team *team = kernel->team;
  tree mode = emit_copy (num (argument_word (kernel, ACCPLUG_TEAM_GANGS)));
  kernel->routine->mode = mode;
  if (kernel->plan->gangs_may_show)
    emit_assign (mode, choose (equal (mode, ACCPLUG_GANGS_HIDDEN),
                               ACCPLUG_GANGS_ALONE, mode));
  tree is_alone = hold (equal (mode, ACCPLUG_GANGS_ALONE));
  team->fixed_grid = hold (choose (is_alone, 1, grid_size (team)));
  EMIT_INTO (kernel->function, &kernel->body);
  EMIT_IF (bit_and (is_alone, less (0, block_index (team))))
    emit_goto (kernel->end);
}

static gimple_seq
routine_code (struct kernel *kernel)
{
  gimple_seq code = NULL;
  EMIT_INTO (kernel->function, &code);
  copy_between (kernel->copier, kernel->source->loops[0].entry, NULL);
  if (kernel->routine->on_heap.count)
    team_sync (kernel->team, free_levels (kernel, 0));
  FOR_EACH (memory, kernel->routine->on_heap)
    EMIT_IF (memory)
      emit_builtin (BUILTIN_FREE, VALUES (memory));
  free_last_allocations (kernel);
  emit_label (kernel->end);
  emit_return (constant_of (UNSIGNED_TYPE, 1));
  return code;
}

struct kernel *
kernel_build_routine (struct launch *job, new_function *function,
                      enum accplug_target target, unsigned levels)
{
  struct kernel *kernel = kernel_new (job, function, target);
  kernel->routine = NEW (struct routine_frame, 1);
  kernel->routine->levels = levels;
  {
    AT_ENTRY (kernel);
    kernel->end = new_label ();
    receive_arguments (kernel);
    divide_workspace (kernel);
    if (levels & LEVEL_GANG)
      choose_gangs (kernel);
  }
  gimple_seq code = routine_code (kernel);
  EMIT_INTO (function, &kernel->body);
  emit_sequence (&code);
  return kernel;
}
