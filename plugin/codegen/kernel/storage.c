/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Place private data on the stack, in shared memory or in the workspace.  */

#include "codegen/kernel/storage.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/combine.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/routine.h"

enum answer
{
  UNASKED,
  YES,
  NO
};

/* What is known of one base.  */
struct home
{
  enum answer is_replicated, is_short_lived;
  tree object; /* If it is replicated.  */
  tree slot;
  bool is_interleaved;
  tree last_allocation; /* If each takes the place of the one before.  */
};

struct storage
{
  LIST (struct home *) homes;
  tree workspace_end, shared_end, near_end;
  int workspace_count;
  int64_t shared_used[2];
};

static struct home *
home_of (struct kernel *kernel, int base)
{
  struct storage *state = STATE (kernel, storage);
  while (state->homes.count <= base)
    PUSH (state->homes, NEW (struct home, 1));
  return state->homes.at[base];
}

/* Which of a launch's sizes serves threads that differ only in LEVELS.  */
static int
unit_of (unsigned levels)
{
  return levels == LEVELS_BLOCK ? 0 : levels == LEVEL_VECTOR ? 1 : 2;
}

tree
workspace_slot (struct kernel *kernel, unsigned levels, tree host_bytes,
                tree *unit_bytes)
{
  struct storage *state = STATE (kernel, storage);
  tree *rounded = host_values (kernel->job, __func__, state->workspace_count++);
  if (!*rounded)
    {
      ON_HOST (kernel->job);
      *rounded = hold (num_align_up (maximum (host_bytes, 1), 16));
      PUSH (kernel->job->workspace[unit_of (levels)], *rounded);
    }
  *unit_bytes = argument (kernel, *rounded);
  tree start = state->workspace_end;
  if (!start)
    start
        = as_global (kernel, reserved_argument (kernel, ACCPLUG_ARG_SLAB), -1);
  AT_ENTRY (kernel);
  tree groups = team_count (kernel->team, LEVELS_ALL & ~levels);
  state->workspace_end
      = emit_value (offset_by (start, times (*unit_bytes, groups)));
  return start;
}

tree
shared_slot (struct kernel *kernel, unsigned levels, int64_t bytes)
{
  struct storage *state = STATE (kernel, storage);
  struct team *team = kernel->team;
  int64_t *most = &kernel->job->shared[unit_of (levels)];
  bytes = (bytes + 15) & -16;
  int64_t used = state->shared_used[unit_of (levels)] += bytes;
  *most = used > *most ? used : *most;
  tree start
      = state->shared_end ? state->shared_end : team_shared_memory (team);
  AT_ENTRY (kernel);
  unsigned apart = LEVELS_BLOCK & ~levels;
  state->shared_end
      = emit_value (offset_by (start, times (bytes, team_count (team, apart))));
  return emit_value (offset_by (start, times (bytes, team_rank (team, apart))));
}

int64_t
shared_in_use (struct kernel *kernel)
{
  return STATE (kernel, storage)->shared_used[0];
}

tree
thread_slot (tree start, tree unit_bytes, tree thread, tree element)
{
  tree lane = element ? lane_of (thread) : num (0);
  tree within = element ? times (lane, type_size (element)) : num (0);
  return emit_value (offset_by (
      start, plus (times (minus (thread, lane), unit_bytes), within)));
}

tree
interleaved_type (struct kernel *kernel, int base, int loop)
{
  const struct source *source = kernel->source;
  tree element = NULL;
  for (int index = 0; index < source->accesses.count; index++)
    {
      const struct code_access *access = &source->accesses.at[index];
      if (may_be_base (source, access->base, base))
        return NULL;
      if (access->base != base || source->notes[index].is_note
          || !encloses (source, loop, access->stmt->loop))
        continue;
      if (!source->notes[index].is_scalar || !is_natural (access->ref)
          || (element
              && bytes_in (element) != bytes_in (type_of (access->ref))))
        return NULL;
      element = main_type (type_of (access->ref));
    }
  return kernel->team->has_lanes && !is_serial (kernel) ? element : NULL;
}

bool
is_own (struct kernel *kernel, int base)
{
  int owner = base_at (kernel->source, base).owner;
  return owner >= 0 && !kernel->job->statements.count
         && is_in_nest (kernel, owner);
}

/* The levels whose threads share what an iteration of OWNER owns.  */
static unsigned
sharers_of (const struct kernel *kernel, int owner)
{
  return kernel->team->has_lanes ? kernel->plan->loops[owner].free_levels : 0;
}

/* Whether the local BASE is small, and all who share it make each store.  */
static bool
may_replicate (struct kernel *kernel, int index)
{
  const struct source *source = kernel->source;
  struct code_base base = base_at (source, index);
  bool has_lanes = kernel->team->has_lanes;
  if (constant_value (variable_bytes (base.node))
          > (has_lanes ? machine.stack_bytes : machine.cpu_stack_bytes)
      || (base.is_atomic && has_lanes))
    return false;
  unsigned group = sharers_of (kernel, base.owner);
  if (!group)
    return true;
  FOR_EACH_AT (access, source->accesses)
    {
      const struct statement *stmt = access->stmt;
      bool is_made_by_all
          = access->is_direct
            && (!access->writes
                || ((stmt->kind == IS_MOVE || stmt->kind == IS_OPERATION)
                    && kernel->plan->loops[stmt->loop].free_levels == group));
      if (may_be_base (source, access->base, index)
          || (access->base == index && !is_made_by_all))
        return false;
    }
  return true;
}

bool
is_replicated (struct kernel *kernel, int index)
{
  struct code_base base = base_at (kernel->source, index);
  if (base.origin != FROM_LOCAL)
    return false;
  struct home *home = home_of (kernel, index);
  if (!home->is_replicated)
    home->is_replicated
        = is_own (kernel, index) && may_replicate (kernel, index) ? YES : NO;
  /* What one thread of a routine owns is on its stack, as in sequential code.
   */
  return home->is_replicated == YES
         || (kernel->routine && !free_levels (kernel, base.owner)
             && !base.is_atomic);
}

tree
object_for (struct kernel *kernel, tree object, int base)
{
  if (base_at (kernel->source, base).origin == FROM_CONSTANT)
    return object;
  if (!is_replicated (kernel, base))
    return NULL;
  struct home *home = home_of (kernel, base);
  return home->object ? home->object : (home->object = variable_like (object));
}

/* The end of a thread's own variable lets GCC drop the last stores to it.  */
void
storage_clobber (struct kernel *kernel, tree object)
{
  const struct storage *state = STATE (kernel, storage);
  for (int base = 0; base < state->homes.count && !kernel->team->lane; base++)
    if (state->homes.at[base]->object
        && base_at (kernel->source, base).node == object)
      emit_clobber (state->homes.at[base]->object);
}

/* BASE's slot in shared memory if the launcher has made room, else FAR.  */
static tree
near_slot (struct kernel *kernel, int base, tree far, tree unit_bytes,
           tree element)
{
  struct launch *job = kernel->job;
  struct team *team = kernel->team;
  tree *bytes = host_values (job, __func__, base);
  if (!*bytes)
    {
      ON_HOST (job);
      PUSH (job->near_bytes, *bytes = LAST (job->workspace[2]));
      job->near_start
          = job->near_start ? job->near_start : new_variable (WORD_TYPE);
    }
  tree first = argument (kernel, job->near_start);
  tree start = kernel->storage->near_end;
  if (!start)
    start = emit_value (offset_by (team_shared_memory (team), first));
  kernel->storage->near_end = emit_value (
      offset_by (start, times (unit_bytes, team_count (team, LEVELS_BLOCK))));
  tree near = thread_slot (start, unit_bytes, team_rank (team, LEVELS_BLOCK),
                           element);
  return emit_value (choose (less (first, 0), far, near));
}

/* A slot of SIZE for BASE, which the threads of GROUP share.  */
static tree
slot_in_workspace (struct kernel *kernel, int base, unsigned group, tree size)
{
  tree *host_bytes = host_values (kernel->job, __func__, base);
  if (!*host_bytes)
    {
      ON_HOST (kernel->job);
      struct code_base own = base_at (kernel->source, base);
      /* The size of a block that is never allocated may be anything.  */
      if (own.origin == FROM_ALLOCATION)
        size = zero_unless_reached (kernel->source, size, own.node,
                                    kernel->plan->top);
      *host_bytes = host_value (kernel->job, size);
    }
  tree unit, start = workspace_slot (kernel, group, *host_bytes, &unit);
  int owner = base_at (kernel->source, base).owner;
  tree element = group ? NULL : interleaved_type (kernel, base, owner);
  home_of (kernel, base)->is_interleaved = element;
  AT_ENTRY (kernel);
  tree slot = thread_slot (
      start, unit, team_rank (kernel->team, LEVELS_ALL & ~group), element);
  if (!element || !kernel->plan->may_share_privates
      || kernel->source->has_block_size)
    return slot;
  return near_slot (kernel, base, slot, unit, element);
}

tree
private_storage (struct kernel *kernel, int index, tree size)
{
  struct code_base base = base_at (kernel->source, index);
  struct home *home = home_of (kernel, index);
  if (kernel->routine && base.origin == FROM_ALLOCATION)
    return routine_storage (kernel, free_levels (kernel, base.owner),
                            value (kernel, size));
  if (home->slot)
    return home->slot;
  unsigned group = sharers_of (kernel, base.owner);
  bool is_row = group == LEVEL_VECTOR;
  if (kernel->routine)
    home->slot = routine_fixed_storage (kernel,
                                        free_levels (kernel, base.owner), size);
  else if (group && is_known (size)
           && kernel->storage->shared_used[is_row] + constant_value (size)
                  <= machine.private_bytes[is_row])
    home->slot
        = shared_slot (kernel, group, constant_value (maximum (size, 1)));
  else
    home->slot = slot_in_workspace (kernel, index, group, size);
  return home->slot;
}

tree
storage_slot (struct kernel *kernel, int base)
{
  return home_of (kernel, base)->slot;
}

bool
is_interleaved (struct kernel *kernel, int base)
{
  return base >= 0 && home_of (kernel, base)->is_interleaved;
}

/* Whether the allocation INDEX never outlives an iteration.  */
static bool
ends_with_iteration (const struct source *source, int index)
{
  struct code_base base = base_at (source, index);
  bool is_freed = statement_defining (source, base.node)->call == CALLS_ALLOCA;
  bool lingers = false;
  FOR_EACH (stmt, source->loops[0].statements)
    {
      bool frees = stmt->kind == IS_CALL && stmt->code == BUILTIN_FREE;
      if (stmt->kind == IS_PHI && stmt->block->is_header
          && encloses (source, stmt->loop, base.owner))
        lingers |= base_of_pointer (source, stmt->name) == index;
      if (!frees && stmt->call != CALLS_REALLOC)
        continue;
      int freed = base_of_pointer (source, stmt->operands.at[0]);
      is_freed |= frees && freed == index;
      lingers |= freed >= 0
                 && (may_be_base (source, freed, index)
                     || (!frees && freed == index));
    }
  return is_freed && !lingers;
}

bool
is_pooled (struct kernel *kernel, int index)
{
  const struct source *source = kernel->source;
  if (index < 0 || base_at (source, index).origin != FROM_ALLOCATION
      || !is_own (kernel, index))
    return false;
  struct code_base base = base_at (source, index);
  struct home *home = home_of (kernel, index);
  if (!home->is_short_lived)
    home->is_short_lived = ends_with_iteration (source, index) ? YES : NO;
  if (home->is_short_lived == NO)
    return false;
  if (kernel->routine)
    return free_levels (kernel, base.owner);
  /* Its size has to be known before the launch.  */
  tree size = statement_defining (source, base.node)->operands.at[0];
  return kernel->plan->top ? !varies_in (source, size, kernel->plan->top)
                           : is_invariant (source, size);
}

/* A GPU has no stack that grows, so each array that CALL makes for BASE
   replaces the last.  */
static void
replace_allocation (struct kernel *kernel, const struct statement *call,
                    int base)
{
  tree *last = &home_of (kernel, base)->last_allocation;
  if (!*last)
    {
      AT_ENTRY (kernel);
      *last = emit_copy (NULL_ADDRESS);
    }
  unsigned group = free_levels (kernel, call->loop);
  team_sync (kernel->team, group);
  EMIT_IF (is_leader (kernel->team, group))
    {
      emit_builtin (BUILTIN_FREE, VALUES (*last));
      emit_assign (
          *last, emit_builtin (BUILTIN_MALLOC,
                               VALUES (value (kernel, call->operands.at[0]))));
    }
  emit_assign (variable (kernel, call->name), *last);
  broadcast (kernel, variable (kernel, call->name), group);
  kernel->job->flags |= ACCPLUG_KERNEL_CALLS;
}

bool
copy_allocation (struct kernel *kernel, const struct statement *call)
{
  const struct source *source = kernel->source;
  if (call->code == BUILTIN_STACK_SAVE && call->name)
    emit_assign (variable (kernel, call->name), NULL_ADDRESS);
  if (call->code == BUILTIN_STACK_SAVE || call->code == BUILTIN_STACK_RESTORE)
    return true;
  if (call->code == BUILTIN_FREE)
    return is_pooled (kernel, base_of_pointer (source, call->operands.at[0]));
  if (call->code != BUILTIN_MALLOC && call->call != CALLS_ALLOCA)
    return false;
  if (!call->target)
    return true;

  int base = base_of_pointer (source, call->target);
  if (is_pooled (kernel, base))
    emit_assign (variable (kernel, call->name),
                 private_storage (kernel, base, call->operands.at[0]));
  else if (call->call == CALLS_ALLOCA)
    replace_allocation (kernel, call, base);
  else
    return false;
  return true;
}

void
free_last_allocations (struct kernel *kernel)
{
  const struct storage *state = STATE (kernel, storage);
  FOR_EACH (home, state->homes)
    if (home->last_allocation)
      emit_builtin (BUILTIN_FREE, VALUES (home->last_allocation));
}
