/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Call a gang, worker or vector routine that was not inlined.

   The threads that would share its loops all call its cooperative version.  If
   it has none, the first of them calls its sequential code.  */

#include "common/abi-image.h"
#include "target/cooperative.h"
#include "codegen/kernel/kernel.h"

kernel::workspace
kernel::row_share (const workspace &whole)
{
  num bytes = hold ((whole.bytes / team.block_size (1)) & num (-16));
  return { emit_value (offset_by (whole.start, bytes * team.thread (1))),
           bytes };
}

kernel::workspace
kernel::workspace_for (unsigned levels)
{
  if (!routine_workspace)
    {
      tree bytes = host.once (job, "workspace", [&] () -> std::vector<tree> {
        num gangs = maximum (host.asked_size (PARAM_GANGS), 1);
        return { hold (minimum (machine.routine_bytes,
                                num (machine.all_routine_bytes) / gangs)) };
      })[0];
      routine_workspace
          = workspace_slot (LEVELS_BLOCK, bytes, &routine_workspace_bytes);
    }
  workspace own = { emit_value (offset_by (
                        routine_workspace,
                        team.block () * num (routine_workspace_bytes))),
                    routine_workspace_bytes };
  return levels == LEVEL_VECTOR ? row_share (own) : own;
}

num
kernel::gang_mode ()
{
  return job.statements.empty ()     ? ACCPLUG_GANGS_SHOW
         : plan.style == STYLE_GANGS ? ACCPLUG_GANGS_HIDDEN
                                     : ACCPLUG_GANGS_ALONE;
}

/* The levels whose threads all come to a statement of LOOP together.  */
unsigned
kernel::levels_at (int loop)
{
  if (runs_alone || plan.style == STYLE_SERIAL)
    return 0;
  unsigned levels
      = team.has_lanes () ? free_levels (loop) : (unsigned)LEVELS_BLOCK;
  bool has_gangs = plan.style == STYLE_GANGS || !job.statements.empty ();
  for (; loop > 0; loop = model.loops[loop].parent)
    has_gangs &= !plan.loops[loop].in_band && !plan.loops[loop].first_gang_only;
  return (levels | (has_gangs ? LEVEL_GANG : 0)) & own_levels;
}

static bool
fits_cooperative (gcall *call)
{
  std::vector<tree> types;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    types.push_back (TREE_TYPE (gimple_call_arg (call, index)));
  return !gimple_call_chain (call)
         && has_cooperative_signature (TREE_TYPE (gimple_call_fndecl (call)),
                                       types);
}

/* Return whether CALL's cooperative version exists, and so has run.  */
num
kernel::call_cooperative (gcall *call, unsigned levels, tree result)
{
  workspace spare = team.has_lanes () ? workspace_for (levels & LEVELS_BLOCK)
                                      : workspace{ null_pointer_node, 0 };
  std::vector<tree> words (ACCPLUG_TEAM_ARGS);
  words[ACCPLUG_TEAM_RESULT] = num (result);
  words[ACCPLUG_TEAM_ROOM] = num (spare.start);
  words[ACCPLUG_TEAM_ROOM_BYTES] = spare.bytes;
  words[ACCPLUG_TEAM_EXCHANGE] = team.has_lanes () ? num (exchange_area ()) : 0;
  words[ACCPLUG_TEAM_GANGS]
      = levels & LEVEL_GANG ? gang_mode () : ACCPLUG_GANGS_SHOW;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    {
      tree passed = argument_of (call, index);
      if (!is_passed_in_words (TREE_TYPE (passed)))
        passed = address_of_variable (emit_copy (passed));
      append_words (&words, split_words (passed));
    }

  tree code = cooperative_version (gimple_call_fndecl (call), team.target,
                                   words.size ());
  if (argument_array)
    words = { address_of_variable (word_array (words)), function.params[1] };
  num has_run = emit_copy (num (0));
  emit_if (DECL_WEAK (code) ? num (emit_value (build_fold_addr_expr (code)))
                            : 1,
           [&] { emit_assign (has_run, emit_call (code, words)); });
  return has_run;
}

/* Copy STMT if it calls a routine whose levels are free here.  */
bool
kernel::copy_cooperative_call (gimple *stmt)
{
  unsigned levels = cooperative_levels_of_call (stmt);
  int loop = model.home (stmt->bb);
  if (!levels || (levels & ~levels_at (loop)) || model.is_dead_end (stmt->bb)
      || (!team.has_lanes () && levels != LEVELS_ALL)
      || !fits_cooperative (as_a<gcall *> (stmt)))
    return false;
  gcall *call = as_a<gcall *> (stmt);
  job.called_levels |= levels;
  job.rows_meet = true;

  unsigned group = free_levels (loop);
  tree target = gimple_call_lhs (call), type = gimple_call_return_type (call);
  bool is_name = target && TREE_CODE (target) == SSA_NAME;
  tree result = VOID_TYPE_P (type) ? NULL_TREE : new_variable (type);
  if (is_name)
    emit_assign (variable (target),
                 build_zero_cst (TREE_TYPE (variable (target))));
  team.sync (group);
  emit_if (is_leader (group & ~levels), [&] {
    num has_run = call_cooperative (call, levels,
                                    result ? address_of_variable (result)
                                           : null_pointer_node);
    num is_first = is_leader (group);
    if (levels & LEVEL_GANG)
      is_first = is_first
                 & (equal (gang_mode (), ACCPLUG_GANGS_SHOW)
                    | is_leader (LEVEL_GANG));
    emit_if (is_first, [&] {
      emit_if (
          has_run,
          [&] {
            if (target)
              emit_assign (is_name ? variable (target) : reference (target),
                           result);
          },
          [&] { copy_statement (call); });
    });
  });
  team.sync (group);
  if (is_name)
    broadcast (variable (target), group);
  reads_pending = writes_pending = false;
  return true;
}
