/* Where a kernel keeps the region's own variables and allocations.

   One that a single thread owns is a local variable, which ends up in
   registers if it can.  One that a row or a block shares is in shared memory.
   Anything large, or sized at run time, is a slot in the launch's slab, with a
   warp's elements interleaved so that its accesses coalesce.  Short slots
   move to shared memory at run time; see shape.cc.  */

#include "codegen/kernel/kernel.h"
#include "gcc/options.h"

static const HOST_WIDE_INT LOCAL_LIMIT = 2048, CPU_LOCAL_LIMIT = 65536;
static const HOST_WIDE_INT SHARED_LIMITS[] = { 16384, 4096 }; /* Block, row.  */

/* Which of a launch's sizes serves threads that differ only in LEVELS.  */
static int
unit_of (unsigned levels)
{
  return levels == LEVELS_BLOCK ? 0 : levels == LEVEL_VECTOR ? 1 : 2;
}

bool
kernel::is_own (int root) const
{
  int owner = model.roots[root].owner;
  return owner >= 0 && job.statements.empty ()
         && model.encloses (plan.top, owner);
}

/* Whether each thread has a copy of ROOT, and keeps it up to date itself.  */
bool
kernel::is_replicated (int index)
{
  const region_root &root = model.roots[index];
  if (!is_own (index) || root.kind != ROOT_LOCAL)
    return false;
  if (!replicated.count (index))
    {
      bool holds = tree_to_shwi (DECL_SIZE_UNIT (root.base))
                       <= (team.has_lanes () ? LOCAL_LIMIT : CPU_LOCAL_LIMIT)
                   && !(root.is_atomic && team.has_lanes ());
      unsigned group
          = team.has_lanes () ? plan.loops[root.owner].free_levels : 0;
      for (const region_access &access : model.accesses)
        if (group && model.roots[access.root].candidates.count (index))
          holds = false;
        else if (group && access.root == index && access.role != ROLE_READ)
          holds &= access.role == ROLE_WRITE && is_gimple_assign (access.stmt)
                   && plan.loops[model.home (access.stmt->bb)].free_levels
                          == group;
      replicated[index] = holds;
    }
  return replicated[index];
}

tree
kernel::object_for (tree base, int root)
{
  if (model.roots[root].kind == ROOT_CONSTANT)
    return base;
  if (!is_replicated (root))
    return NULL_TREE;
  tree &object = objects[root];
  if (!object)
    {
      object = new_variable (TREE_TYPE (base));
      SET_DECL_ALIGN (object, DECL_ALIGN (base));
      TREE_ADDRESSABLE (object) = 1;
    }
  return object;
}

/* Space for each group of threads that differ only in LEVELS.  Return where
   the first group's starts, and in *UNIT_BYTES the size of one.  */
tree
kernel::slab (unsigned levels, tree host_bytes, tree *unit_bytes)
{
  tree rounded = host.once (
      job, "slab" + std::to_string (slab_count++), [&] () -> std::vector<tree> {
        job.slab[unit_of (levels)].push_back (
            hold (align_up (maximum (host_bytes, 1), 16)));
        return { job.slab[unit_of (levels)].back () };
      })[0];
  *unit_bytes = argument (rounded);
  tree start
      = slab_end ? slab_end : as_global (reserved_argument (ACCPLUG_ARG_SLAB));
  emitting at_entry (function, &entry);
  slab_end = emit_value (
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

/* WARP_SIZE if LOOP touches ROOT only by whole elements of one type, which is
   stored in *ELEMENT; else 1.  */
int
kernel::interleave_of (int root, int loop, tree *element)
{
  *element = NULL_TREE;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (model.roots[access.root].candidates.count (root))
        return 1;
      if (access.root != root || model.access_notes[index].is_note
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

/* ROOT's place for this thread.  SIZE does not vary in the kernel.  */
tree
kernel::private_storage (int root, tree size)
{
  if (addresses.count (root))
    return addresses[root];
  int owner = model.roots[root].owner;
  unsigned group = team.has_lanes () ? plan.loops[owner].free_levels : 0;
  if (group && tree_fits_shwi_p (size)
      && shared_used[unit_of (group)] + tree_to_shwi (size)
             <= SHARED_LIMITS[unit_of (group)])
    return addresses[root] = shared (group, MAX (tree_to_shwi (size), 1));

  tree host_bytes = host.once (job, "bytes" + std::to_string (root),
                               [&] () -> std::vector<tree> {
                                 return { host.before (plan.top, size) };
                               })[0];
  tree unit, element = NULL_TREE, base = slab (group, host_bytes, &unit);
  int interleave = group ? 1 : interleave_of (root, owner, &element);
  emitting at_entry (function, &entry);
  tree slot = thread_slot (base, unit, team.rank (LEVELS_ALL & ~group),
                           interleave, element);
  if (interleave == 1)
    return addresses[root] = slot;
  interleaved.insert (root);
  if (plan.style != STYLE_FLAT || host.has_block_size ()
      || !optimisation_enabled ("privates"))
    return addresses[root] = slot;
  host.once (job, "near" + std::to_string (root), [&] () -> std::vector<tree> {
    job.near_bytes.push_back (job.slab[2].back ());
    job.near_start
        = job.near_start ? job.near_start : new_variable (uint64_type_node);
    return {};
  });
  return addresses[root] = near_slot (slot, unit, element);
}

tree
kernel::address_of (tree ref)
{
  int access = is_access && current ? model.find_access (current, ref) : -1;
  bool is_rebuilt = access >= 0 && !hoisting && is_affine (access);
  tree address
      = is_rebuilt ? affine_address (access) : copier::address_of (ref);
  int root = model.root_of_ref (ref);
  if (!is_access)
    return address;
  if (interleaved.count (root) && !is_rebuilt)
    address
        = offset_by (addresses[root],
                     (num (address) - num (addresses[root])) * num (WARP_SIZE));
  if (cache_shifts.count (root) && !runs_alone)
    return offset_by (address, cache_shifts[root]);
  return redirect (address, root, false);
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
             redirect (passed, model.root_of_pointer (original), true))
                                               : passed;
}

/* Whether ROOT is an allocation that never outlives an iteration.  */
bool
kernel::ends_with_iteration (int index)
{
  if (index < 0 || model.roots[index].kind != ROOT_ALLOCATION
      || !is_own (index))
    return false;
  if (short_lived.count (index))
    return short_lived[index];
  const region_root &root = model.roots[index];
  gimple *call = SSA_NAME_DEF_STMT (root.base);
  bool is_freed = gimple_alloca_call_p (call), lingers = false;
  for (basic_block block : model.loops[0].blocks)
    {
      for_each_stmt (block, [&] (gimple *stmt) {
        bool frees = gimple_call_builtin_p (stmt, BUILT_IN_FREE);
        if (!frees && !is_reallocation (stmt))
          return;
        int freed = model.root_of_pointer (gimple_call_arg (stmt, 0));
        is_freed |= frees && freed == index;
        lingers |= freed >= 0
                   && (model.roots[freed].candidates.count (index)
                       || (!frees && freed == index));
      });
      int loop = model.headed_by (block);
      if (loop && model.encloses (loop, root.owner))
        for_each_phi (block, [&] (gphi *phi) {
          lingers |= model.root_of_pointer (gimple_phi_result (phi)) == index;
        });
    }
  return short_lived[index] = is_freed && !lingers;
}

/* Whether ROOT can also be a slot, since its size is known before the
   launch.  */
bool
kernel::is_pooled (int root)
{
  if (!ends_with_iteration (root))
    return false;
  tree size = gimple_call_arg (SSA_NAME_DEF_STMT (model.roots[root].base), 0);
  return plan.top ? !model.varies_in (size, plan.top)
                  : model.variance (size) == INVARIANT;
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
    return is_pooled (model.root_of_pointer (gimple_call_arg (call, 0)));
  if (!is_allocation (call) || !result)
    return is_allocation (call);

  int root = model.root_of_pointer (result);
  if (is_pooled (root))
    {
      emit_assign (variable (result),
                   private_storage (root, gimple_call_arg (call, 0)));
      return true;
    }
  if (!gimple_alloca_call_p (call))
    return false;

  /* A GPU has no stack that grows, so each such array replaces the last.  */
  tree &last = last_allocations[root];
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
