/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a kernel keeps the region's own variables and allocations.

   One that a single thread owns is a local variable, which ends up in
   registers if it can.  One that a row or a block shares is in shared memory.
   Anything large, or sized at run time, is a slot in the launch's workspace,
   with a warp's elements interleaved so that its accesses coalesce.  Short
   slots move to shared memory at run time; see schedule/shape.c.  */

#include "codegen/kernel/kernel.h"

/* Which of a launch's sizes serves threads that differ only in LEVELS.  */
static int
unit_of (unsigned levels)
{
  return levels == LEVELS_BLOCK ? 0 : levels == LEVEL_VECTOR ? 1 : 2;
}

bool
kernel::is_own (int base) const
{
  int owner = model.bases[base].owner;
  return owner >= 0 && job.statements.empty ()
         && model.encloses (plan.top, owner);
}

/* Whether each thread has a copy of BASE, and keeps it up to date itself.  */
bool
kernel::is_replicated (int index)
{
  const region_base &base = model.bases[index];
  if (!is_own (index) || base.kind != BASE_LOCAL)
    return false;
  if (!replicated.count (index))
    {
      bool holds = tree_to_shwi (DECL_SIZE_UNIT (base.node))
                       <= (team.has_lanes () ? machine.stack_bytes
                                             : machine.cpu_stack_bytes)
                   && !(base.is_atomic && team.has_lanes ());
      unsigned group
          = team.has_lanes () ? plan.loops[base.owner].free_levels : 0;
      for (const region_access &access : model.accesses)
        if (group && model.bases[access.base].candidates.count (index))
          holds = false;
        else if (group && access.base == index && access.role != ROLE_READ)
          holds &= access.role == ROLE_WRITE && is_gimple_assign (access.stmt)
                   && plan.loops[model.home (access.stmt->bb)].free_levels
                          == group;
      replicated[index] = holds;
    }
  return replicated[index];
}

tree
kernel::object_for (tree node, int base)
{
  if (model.bases[base].kind == BASE_CONSTANT)
    return node;
  if (!is_replicated (base))
    return NULL_TREE;
  tree &object = objects[base];
  if (!object)
    {
      object = new_variable (TREE_TYPE (node));
      SET_DECL_ALIGN (object, DECL_ALIGN (node));
      TREE_ADDRESSABLE (object) = 1;
    }
  return object;
}

/* Space for each group of threads that differ only in LEVELS.  Return where
   the first group's starts, and in *UNIT_BYTES the size of one.  */
tree
kernel::workspace_slot (unsigned levels, tree host_bytes, tree *unit_bytes)
{
  tree rounded
      = host.once (job, "slot" + std::to_string (workspace_count++),
                   [&] () -> std::vector<tree> {
                     job.workspace[unit_of (levels)].push_back (
                         hold (align_up (maximum (host_bytes, 1), 16)));
                     return { job.workspace[unit_of (levels)].back () };
                   })[0];
  *unit_bytes = argument (rounded);
  tree start = workspace_end ? workspace_end
                             : as_global (reserved_argument (ACCPLUG_ARG_SLAB));
  emitting at_entry (function, &entry);
  workspace_end = emit_value (
      offset_by (start, num (*unit_bytes) * team.count (LEVELS_ALL & ~levels)));
  return start;
}

/* This thread's group's piece of shared memory.  */
tree
kernel::shared (unsigned levels, HOST_WIDE_INT bytes)
{
  bytes = ROUND_UP (bytes, 16);
  HOST_WIDE_INT &used = shared_used[unit_of (levels)];
  used += bytes;
  job.shared[unit_of (levels)] = MAX (job.shared[unit_of (levels)], used);
  tree start = shared_end ? shared_end : team.shared_memory ();
  emitting at_entry (function, &entry);
  unsigned apart = LEVELS_BLOCK & ~levels;
  shared_end = emit_value (offset_by (start, num (bytes) * team.count (apart)));
  return emit_value (offset_by (start, num (bytes) * team.rank (apart)));
}

/* WARP_SIZE if LOOP touches BASE only by whole elements of one type, which is
   stored in *ELEMENT; else 1.  */
int
kernel::interleave_of (int base, int loop, tree *element)
{
  *element = NULL_TREE;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (model.bases[access.base].candidates.count (base))
        return 1;
      if (access.base != base || model.access_notes[index].is_note
          || !model.encloses (loop, model.home (access.stmt->bb)))
        continue;
      tree type
          = access.ref ? TYPE_MAIN_VARIANT (TREE_TYPE (access.ref)) : NULL_TREE;
      if (!model.access_notes[index].is_scalar
          || TREE_CODE (type) == COMPLEX_TYPE
          || contains_bitfld_component_ref_p (access.ref)
          || get_object_alignment (access.ref) < tree_to_uhwi (TYPE_SIZE (type))
          || (*element && TYPE_SIZE (*element) != TYPE_SIZE (type)))
        return 1;
      *element = type;
    }
  return *element && team.has_lanes () && plan.style != STYLE_SERIAL ? WARP_SIZE
                                                                     : 1;
}

tree
kernel::thread_slot (tree base, num unit_bytes, num thread, int interleave,
                     tree element)
{
  num lane = thread & num (interleave - 1);
  num within = interleave > 1 ? lane * num (TYPE_SIZE_UNIT (element)) : num (0);
  return emit_value (offset_by (base, (thread - lane) * unit_bytes + within));
}

/* An interleaved slot in shared memory if the launcher has made room, else
   FAR.  */
tree
kernel::near_slot (tree far, num unit_bytes, tree element)
{
  num first = argument (job.near_start);
  tree start = near_end ? near_end
                        : emit_value (offset_by (team.shared_memory (), first));
  near_end
      = emit_value (offset_by (start, unit_bytes * team.count (LEVELS_BLOCK)));
  return emit_value (
      choose (less (first, 0), far,
              thread_slot (start, unit_bytes, team.rank (LEVELS_BLOCK),
                           WARP_SIZE, element)));
}

/* BASE's place for this thread.  SIZE does not vary in the kernel.  */
tree
kernel::private_storage (int base, tree size)
{
  if (addresses.count (base))
    return addresses[base];
  int owner = model.bases[base].owner;
  unsigned group = team.has_lanes () ? plan.loops[owner].free_levels : 0;
  if (group && tree_fits_shwi_p (size)
      && shared_used[unit_of (group)] + tree_to_shwi (size)
             <= machine.private_bytes[unit_of (group)])
    return addresses[base] = shared (group, MAX (tree_to_shwi (size), 1));

  tree host_bytes = host.once (job, "bytes" + std::to_string (base),
                               [&] () -> std::vector<tree> {
                                 return { host.before (plan.top, size) };
                               })[0];
  tree unit, element = NULL_TREE,
             object = workspace_slot (group, host_bytes, &unit);
  int interleave = group ? 1 : interleave_of (base, owner, &element);
  emitting at_entry (function, &entry);
  tree slot = thread_slot (object, unit, team.rank (LEVELS_ALL & ~group),
                           interleave, element);
  if (interleave == 1)
    return addresses[base] = slot;
  interleaved.insert (base);
  if (!plan.may_share_privates || host.has_block_size ())
    return addresses[base] = slot;
  host.once (job, "near" + std::to_string (base), [&] () -> std::vector<tree> {
    job.near_bytes.push_back (job.workspace[2].back ());
    job.near_start
        = job.near_start ? job.near_start : new_variable (uint64_type_node);
    return {};
  });
  return addresses[base] = near_slot (slot, unit, element);
}

tree
kernel::address_of (tree ref)
{
  int access = is_access && current ? model.find_access (current, ref) : -1;
  bool is_rebuilt = access >= 0 && !hoisting && is_affine (access);
  tree address
      = is_rebuilt ? affine_address (access) : copier::address_of (ref);
  int base = model.base_of_ref (ref);
  if (!is_access)
    return address;
  if (interleaved.count (base) && !is_rebuilt)
    address
        = offset_by (addresses[base],
                     (num (address) - num (addresses[base])) * num (WARP_SIZE));
  if (cache_shifts.count (base) && !runs_alone)
    return offset_by (address, cache_shifts[base]);
  return redirect (address, base, false);
}

/* Only accesses move; pointers keep their plain arithmetic.  */
tree
kernel::reference (tree ref)
{
  bool was_access = is_access;
  is_access = true;
  tree lowered = copier::reference (ref);
  is_access = was_access;
  return lowered;
}

tree
kernel::argument_of (gcall *call, unsigned index)
{
  tree original = gimple_call_arg (call, index),
       passed = copier::argument_of (call, index);
  return POINTER_TYPE_P (TREE_TYPE (original)) ? emit_value (
             redirect (passed, model.base_of_pointer (original), true))
                                               : passed;
}

/* Whether BASE is an allocation that never outlives an iteration.  */
bool
kernel::ends_with_iteration (int index)
{
  if (index < 0 || model.bases[index].kind != BASE_ALLOCATION
      || !is_own (index))
    return false;
  if (short_lived.count (index))
    return short_lived[index];
  const region_base &base = model.bases[index];
  gimple *call = SSA_NAME_DEF_STMT (base.node);
  bool is_freed = gimple_alloca_call_p (call), lingers = false;
  for (basic_block block : model.loops[0].blocks)
    {
      for_each_stmt (block, [&] (gimple *stmt) {
        bool frees = gimple_call_builtin_p (stmt, BUILT_IN_FREE);
        if (!frees && !is_reallocation (stmt))
          return;
        int freed = model.base_of_pointer (gimple_call_arg (stmt, 0));
        is_freed |= frees && freed == index;
        lingers |= freed >= 0
                   && (model.bases[freed].candidates.count (index)
                       || (!frees && freed == index));
      });
      int loop = model.headed_by (block);
      if (loop && model.encloses (loop, base.owner))
        for_each_phi (block, [&] (gphi *phi) {
          lingers |= model.base_of_pointer (gimple_phi_result (phi)) == index;
        });
    }
  return short_lived[index] = is_freed && !lingers;
}

/* Whether BASE can also be a slot, since its size is known before the
   launch.  */
bool
kernel::is_pooled (int base)
{
  if (!ends_with_iteration (base))
    return false;
  tree size = gimple_call_arg (SSA_NAME_DEF_STMT (model.bases[base].node), 0);
  return plan.top ? !model.varies_in (size, plan.top)
                  : model.varying_depth (size) == INVARIANT;
}

bool
kernel::copy_allocation (gcall *call)
{
  tree result = gimple_call_lhs (call);
  if (gimple_call_builtin_p (call, BUILT_IN_STACK_SAVE) && result)
    emit_assign (variable (result), null_pointer_node);
  if (gimple_call_builtin_p (call, BUILT_IN_STACK_SAVE)
      || gimple_call_builtin_p (call, BUILT_IN_STACK_RESTORE))
    return true;
  if (gimple_call_builtin_p (call, BUILT_IN_FREE))
    return is_pooled (model.base_of_pointer (gimple_call_arg (call, 0)));
  if (!is_allocation (call) || !result)
    return is_allocation (call);

  int base = model.base_of_pointer (result);
  if (is_pooled (base))
    {
      emit_assign (variable (result),
                   private_storage (base, gimple_call_arg (call, 0)));
      return true;
    }
  if (!gimple_alloca_call_p (call))
    return false;

  /* A GPU has no stack that grows, so each such array replaces the last.  */
  tree &last = last_allocations[base];
  if (!last)
    {
      emitting at_entry (function, &entry);
      last = emit_copy (null_pointer_node);
    }
  unsigned group = free_levels (model.home (call->bb));
  team.sync (group);
  emit_if (is_leader (group), [&] {
    emit_call (builtin_decl_explicit (BUILT_IN_FREE), { last });
    emit_assign (last, emit_call (builtin_decl_explicit (BUILT_IN_MALLOC),
                                  { value (gimple_call_arg (call, 0)) }));
  });
  emit_assign (variable (result), last);
  broadcast (variable (result), group);
  job.flags |= ACCPLUG_KERNEL_CALLS;
  return true;
}
