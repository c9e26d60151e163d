/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The threads that would share a routine's loops all call its cooperative
   version.  If it has none, the first of them calls its sequential code.  */

#include "codegen/kernel/cooperative.h"
#include "codegen/kernel/barrier.h"
#include "codegen/kernel/combine.h"
#include "codegen/kernel/routine.h"
#include "codegen/kernel/storage.h"
#include "common/abi-image.h"

struct cooperative
{
  struct workspace first; /* That of the first block.  */
};

struct workspace
row_share (struct team *team, struct workspace whole)
{
  tree bytes
      = hold (bit_and (divided (whole.bytes, block_size (team, 1)), -16));
  tree start = offset_by (whole.start, times (bytes, thread_index (team, 1)));
  return (struct workspace){ emit_value (start), bytes };
}

/* What the threads of LEVELS lend to a routine.  */
static struct workspace
workspace_for (struct kernel *kernel, unsigned levels)
{
  if (kernel->routine)
    return routine_workspace (kernel, levels);
  struct workspace *first = &STATE (kernel, cooperative)->first;
  tree *host = host_values (kernel->job, __func__, 0);
  if (!*host)
    {
      ON_HOST (kernel->job);
      tree gangs = maximum (kernel->job->host->asked_gangs, 1);
      *host = hold (minimum (machine.routine_bytes,
                             divided (machine.all_routine_bytes, gangs)));
    }
  if (!first->start)
    first->start = workspace_slot (kernel, LEVELS_BLOCK, *host, &first->bytes);
  tree start = offset_by (first->start,
                          times (block_index (kernel->team), first->bytes));
  struct workspace own = { emit_value (start), num (first->bytes) };
  return levels == LEVEL_VECTOR ? row_share (kernel->team, own) : own;
}

static tree
gang_mode (struct kernel *kernel)
{
  return kernel->routine                  ? routine_gang_mode (kernel)
         : !kernel->job->statements.count ? num (ACCPLUG_GANGS_SHOW)
         : has_gangs (kernel)             ? num (ACCPLUG_GANGS_HIDDEN)
                                          : num (ACCPLUG_GANGS_ALONE);
}

/* The levels whose threads all come to a statement of LOOP together.  */
static unsigned
levels_at (struct kernel *kernel, int loop)
{
  if (kernel->runs_alone || is_serial (kernel))
    return 0;
  unsigned levels
      = kernel->team->has_lanes ? free_levels (kernel, loop) : LEVELS_BLOCK;
  if (has_gangs (kernel) || kernel->job->statements.count)
    levels |= LEVEL_GANG;
  for (; loop > 0; loop = kernel->source->loops[loop].parent)
    if (kernel->plan->loops[loop].in_band
        || kernel->plan->loops[loop].first_gang_only)
      levels &= LEVELS_BLOCK;
  return kernel->routine ? levels & routine_levels (kernel) : levels;
}

/* The words that CALL's cooperative version takes.  */
static value_list
team_arguments (struct kernel *kernel, const struct statement *call,
                tree result)
{
  bool has_lanes = kernel->team->has_lanes;
  struct workspace spare = { NULL_ADDRESS, num (0) };
  if (has_lanes)
    spare = workspace_for (kernel, call->levels & LEVELS_BLOCK);
  value_list words = { 0 };
  while (words.count < ACCPLUG_TEAM_ARGS)
    PUSH (words, NULL);
  words.at[ACCPLUG_TEAM_RESULT] = num (result);
  words.at[ACCPLUG_TEAM_ROOM] = num (spare.start);
  words.at[ACCPLUG_TEAM_ROOM_BYTES] = spare.bytes;
  words.at[ACCPLUG_TEAM_EXCHANGE]
      = has_lanes ? num (exchange_area (kernel)) : num (0);
  words.at[ACCPLUG_TEAM_GANGS] = call->levels & LEVEL_GANG
                                     ? gang_mode (kernel)
                                     : num (ACCPLUG_GANGS_SHOW);
  for (int index = 0; index < call->operands.count; index++)
    {
      tree passed = passed_argument (kernel->copier, call, index);
      if (!is_passed_in_words (type_of (passed)))
        passed = address_of_variable (emit_copy (passed));
      push_words (&words, passed);
    }
  return words;
}

/* Return whether CALL's cooperative version exists, and so has run.  */
static tree
call_cooperative (struct kernel *kernel, const struct statement *call,
                  tree result)
{
  const struct team *team = kernel->team;
  value_list words = team_arguments (
      kernel, call, result ? address_of_variable (result) : NULL_ADDRESS);
  bool is_weak;
  tree code = cooperative_callee (call, team->target, words.count, &is_weak);
  PUSH (words, NULL);
  tree array
      = team->lane ? address_of_variable (emit_word_array (words.at)) : NULL;
  tree on_cpu[] = { array, team->lane, NULL };
  tree has_run = emit_copy (num (0));
  EMIT_IF (is_weak ? emit_value (address_taken (code)) : num (1))
    emit_assign (has_run, emit_call_of (code, array ? on_cpu : words.at));
  return has_run;
}

/* The first thread of GROUP takes the RESULT of CALL, or else makes it.  */
static void
finish_call (struct kernel *kernel, const struct statement *call,
             unsigned group, tree has_run, tree result)
{
  tree is_first = is_leader (kernel->team, group);
  if (call->levels & LEVEL_GANG)
    is_first = bit_and (is_first,
                        bit_or (equal (gang_mode (kernel), ACCPLUG_GANGS_SHOW),
                                is_leader (kernel->team, LEVEL_GANG)));
  EMIT_IF (is_first)
    {
      EMIT_IF (has_run)
        {
          if (call->target)
            emit_assign (call->name
                             ? variable (kernel, call->name)
                             : reference_in (kernel->copier, call->target),
                         result);
        }
      else
        copy_statement (kernel->copier, call);
    }
}

bool
copy_cooperative_call (struct kernel *kernel, const struct statement *call)
{
  struct team *team = kernel->team;
  if (!call->levels || (call->levels & ~levels_at (kernel, call->loop))
      || !call->block->join || (!team->has_lanes && call->levels != LEVELS_ALL)
      || !may_cooperate (call))
    return false;
  kernel->job->called_levels |= call->levels;
  kernel->job->rows_meet = true;

  unsigned group = free_levels (kernel, call->loop);
  tree type = returned_type (call);
  tree result = sort_of (type) == SORT_VOID ? NULL : new_variable (type);
  tree named = call->name ? variable (kernel, call->name) : NULL;
  if (named)
    emit_assign (named, zero_of (type_of (named)));
  team_sync (team, group);
  EMIT_IF (is_leader (team, group & ~call->levels))
    finish_call (kernel, call, group, call_cooperative (kernel, call, result),
                 result);
  team_sync (team, group);
  if (named)
    broadcast (kernel, named, group);
  barrier_passed (kernel);
  return true;
}
