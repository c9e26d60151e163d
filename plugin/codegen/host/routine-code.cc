/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A routine's frame: its arguments, and the memory that its threads share.

   What a launcher would compute, the routine computes as it starts.  Variables
   that several threads see lie in the workspace that the caller lends, and once
   that is full, on the heap.  */

#include "codegen/host/routine-code.h"
#include "common/abi-image.h"
#include "codegen/host/launcher.h"
#include "codegen/host/routines.h"

routine_code::routine_code (launch_values &host, launch &job,
                            accplug_target target, const std::string &name,
                            unsigned levels)
    : kernel (host, job, target, name)
{
  own_levels = levels;
  TREE_TYPE (DECL_RESULT (function.decl)) = unsigned_type_node;
  relayout_decl (DECL_RESULT (function.decl));
}

void
routine_code::receive_arguments ()
{
  emitting at_entry (function, &entry);
  size_t count = ACCPLUG_TEAM_ARGS;
  tree first = DECL_ARGUMENTS (model.fn->decl);
  for (tree param = first; param; param = DECL_CHAIN (param))
    {
      std::vector<tree> words;
      while (words.size () < word_count (TREE_TYPE (param)))
        words.push_back (
            argument_word (param == first ? +ACCPLUG_TEAM_RESULT : count++));
      if (tree name = ssa_default_def (model.fn, param))
        inputs[name] = join_words (TREE_TYPE (param), words.data ());
    }
  job.arguments.resize (count);
  exchange = emit_value (
      fold_convert (ptr_type_node, argument_word (ACCPLUG_TEAM_EXCHANGE)));
}

void
routine_code::choose_gangs ()
{
  emitting at_entry (function, &entry);
  mode = emit_copy (num (argument_word (ACCPLUG_TEAM_GANGS)));
  if (plan.gangs_may_show)
    emit_assign (mode, choose (equal (mode, ACCPLUG_GANGS_HIDDEN),
                               num (ACCPLUG_GANGS_ALONE), mode));
  num is_alone = hold (equal (mode, ACCPLUG_GANGS_ALONE));
  team.fix_grid_size (hold (choose (is_alone, num (1), team.grid_size ())));
  emitting at_opening (function, &opening);
  emit_if (is_alone & less (0, team.block ()), [&] { emit_goto (kernel_end); });
}

/* Where both the block and its rows may need workspace, each side gets half. */
void
routine_code::divide_workspace ()
{
  emitting at_entry (function, &entry);
  workspace lent
      = { fold_convert (ptr_type_node, argument_word (ACCPLUG_TEAM_ROOM)),
          argument_word (ACCPLUG_TEAM_ROOM_BYTES) };
  num kept = own_levels & LEVEL_WORKER
                 ? hold ((lent.bytes >> num (1)) & num (-16))
                 : num (0);
  workspace rest = { offset_by (lent.start, kept), lent.bytes - kept };
  if (own_levels & LEVEL_WORKER)
    rest = row_share (rest);
  workspaces[0] = { emit_copy (lent.start), emit_copy (kept) };
  workspaces[1] = { emit_copy (rest.start), emit_copy (rest.bytes) };
}

tree
routine_code::build_whole ()
{
  gimple_seq rest = NULL;
  emitting in_body (function, &rest);
  kernel_end = new_label ();
  receive_arguments ();
  divide_workspace ();
  if (own_levels & LEVEL_GANG)
    choose_gangs ();

  flow piece;
  copy_flow (piece, [&] {
    follow (piece, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (model.fn)));
  });
  if (!holdings.empty ())
    team.sync (free_levels (0));
  for (const holding &each : holdings)
    emit_if (each.on_heap, [&] {
      emit_call (builtin_decl_explicit (BUILT_IN_FREE), { each.on_heap });
    });
  free_last_allocations ();
  emit_label (kernel_end);
  emit (gimple_build_return (build_one_cst (unsigned_type_node)));
  body = opening;
  gimple_seq_add_seq_without_update (&body, rest);
  return finish ();
}

tree
routine_code::outside_value (tree name)
{
  tree &known = inputs[name];
  emitting at_entry (function, &entry);
  bool was_access = std::exchange (is_access, false);
  if (!known)
    known = value (model.definition (name));
  is_access = was_access;
  return known;
}

/* A kernel would leave some values to its launcher.  */
tree
routine_code::value (tree expression)
{
  /* NOLINTNEXTLINE(bugprone-parent-virtual-call) */
  return copier::value (expression);
}

tree
routine_code::base_address (int index)
{
  const region_base &base = model.bases[index];
  if (base.kind == BASE_POINTER)
    return outside_value (base.node);
  if (base.kind != BASE_GLOBAL)
    return kernel::base_address (index);
  mark_addressable (base.node);
  return emit_value (build_fold_addr_expr (base.node));
}

/* The caller's pointers may lead into any kind of memory.  */
tree
routine_code::as_global (tree pointer, int)
{
  return pointer;
}

/* What one thread owns is on its stack, as in sequential code.  */
bool
routine_code::is_replicated (int index)
{
  const region_base &base = model.bases[index];
  return kernel::is_replicated (index)
         || (base.kind == BASE_LOCAL && !free_levels (base.owner)
             && !base.is_atomic);
}

bool
routine_code::is_pooled (int base)
{
  return ends_with_iteration (base) && free_levels (model.bases[base].owner);
}

/* BYTES for the threads that differ only in LEVELS.  When they come here again,
   they get the same memory if it is large enough.  */
tree
routine_code::team_storage (unsigned levels, num bytes)
{
  {
    emitting at_entry (function, &entry);
    holdings.push_back ({ emit_copy (null_pointer_node), emit_copy (num (0)),
                          emit_copy (null_pointer_node) });
  }
  holding held = holdings.back ();
  workspace &left = workspaces[levels == LEVEL_VECTOR];
  num size = hold (align_up (maximum (bytes, 1), 16));
  auto take_from_heap = [&] {
    team.sync (levels);
    emit_if (is_leader (levels), [&] {
      emit_call (builtin_decl_explicit (BUILT_IN_FREE), { held.on_heap });
      emit_assign (
          held.on_heap,
          emit_call (builtin_decl_explicit (BUILT_IN_MALLOC), { size }));
    });
    emit_assign (held.address, held.on_heap);
    broadcast (held.address, levels);
  };
  emit_if (less (held.bytes, size), [&] {
    emit_assign (held.bytes, size);
    emit_if (levels ? less (left.bytes, size) : num (1), take_from_heap, [&] {
      emit_assign (held.address, left.start);
      emit_assign (left.start, offset_by (left.start, size));
      emit_assign (left.bytes, left.bytes - size);
    });
  });
  return held.address;
}

tree
routine_code::private_storage (int index, tree size)
{
  const region_base &base = model.bases[index];
  if (base.kind == BASE_ALLOCATION)
    return team_storage (free_levels (base.owner), value (size));
  emitting at_opening (function, &opening);
  tree &address = addresses[index];
  if (!address)
    address = team_storage (free_levels (base.owner), size);
  return address;
}

void
routine_code::begin_reduction (const memory_reduction &reduction, int head,
                               unsigned levels)
{
  gcall *marker = reduction.marker;
  begin_section (reduction.base, (reduction_op)marker_number (marker, 3),
                 TREE_TYPE (gimple_call_arg (marker, 2)),
                 emit_copy (before (head, gimple_call_arg (marker, 0))),
                 hold (before (head, gimple_call_arg (marker, 1))), head,
                 levels);
}

/* Copies are found by a thread's number in the whole grid.  */
void
routine_code::place_copies (private_copy *section, tree bytes)
{
  unsigned group = free_levels (model.loops[section->loop].parent);
  num unit = hold (align_up (bytes, 16));
  tree all = team_storage (group, unit * team.count (group));
  section->copy_bytes = unit;
  section->first_copy = emit_value (
      offset_by (all, (team.rank (group) - team.rank (LEVELS_ALL)) * unit));
}

kernel::workspace
routine_code::workspace_for (unsigned levels)
{
  return workspaces[levels == LEVEL_VECTOR];
}

num
routine_code::gang_mode ()
{
  return mode;
}
