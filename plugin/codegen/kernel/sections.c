/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Begin private sections, and send accesses to them.  */

#include "codegen/kernel/sections.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/routine.h"
#include "codegen/kernel/storage.h"
#include "target/atomics.h"

#define FOR_EACH_SECTION(section, kernel)                                      \
  FOR_EACH_AT (section, STATE (kernel, sections)->all)

int
sections_count (struct kernel *kernel)
{
  return STATE (kernel, sections)->all.count;
}

bool
sections_have (struct kernel *kernel, enum section_kind kind)
{
  FOR_EACH_SECTION (section, kernel)
    if (section->kind == kind)
      return true;
  return false;
}

/* Give each thread room for a copy of SECTION.  */
static void
place_copies (struct kernel *kernel, struct section *section, tree host_bytes)
{
  struct team *team = kernel->team;
  tree type = section->element_type, element = NULL;
  if (kernel->routine)
    {
      /* Copies are found by a thread's number in the whole grid.  */
      unsigned group
          = free_levels (kernel, kernel->source->loops[section->loop].parent);
      tree unit = section->copy_bytes = hold (num_align_up (host_bytes, 16));
      tree all = routine_storage (kernel, group,
                                  times (unit, team_count (team, group)));
      tree before
          = minus (team_rank (team, group), team_rank (team, LEVELS_ALL));
      section->first_copy = emit_value (offset_by (all, times (before, unit)));
    }
  else
    {
      element = interleaved_type (kernel, section->base, section->loop);
      section->first_copy
          = workspace_slot (kernel, 0, host_bytes, &section->copy_bytes);
    }
  bool is_aggregate
      = sort_of (type) >= SORT_RECORD && sort_of (type) <= SORT_UNION;
  if (element && !is_aggregate && bytes_in (element) == bytes_in (type))
    section->interleave = WARP_SIZE;
  section->copy
      = emit_copy (section_copy (section, team_rank (team, LEVELS_ALL)));
}

/* Give the block a copy of SECTION.  A larger one is updated where it is.  */
static void
place_block_copy (struct kernel *kernel, struct section *section)
{
  int64_t room = machine.histogram_bytes - shared_in_use (kernel);
  if (is_known (section->bytes) && constant_value (section->bytes) < room)
    room = constant_value (section->bytes);
  section->copy = room > 0
                      ? emit_copy (shared_slot (kernel, LEVELS_BLOCK, room))
                      : section->start;
  section->bytes
      = emit_copy (choose (less (section->bytes, room + 1), section->bytes, 0));
  kernel->job->has_block_copies = true;
}

/* Begin SECTION, which has its base, loop, operator, type and start.  The
   threads of LEVELS share that loop.  */
static void
begin (struct kernel *kernel, struct section section, tree host_bytes,
       unsigned levels)
{
  const struct source *source = kernel->source;
  if (section.op && sort_of (section.element_type) == SORT_POINTER)
    section.element_type = type_of (section.element_type);
  section.bytes = argument (kernel, host_bytes);
  tree counted
      = !section.is_window && levels & LEVEL_GANG && kernel->team->has_lanes
            ? counted_type (source, section.base, section.loop, section.op)
            : NULL;
  section.element_type = counted ? counted : section.element_type;
  section.kind = section.is_window || counted ? SECTION_ATOMIC
                 : section.op                 ? SECTION_FOLDED
                                              : SECTION_SCRATCH;
  section.is_whole
      = num_is (section.bytes, base_at (source, section.base).object_bytes);
  section.interleave = 1;
  if (section.kind == SECTION_ATOMIC)
    place_block_copy (kernel, &section);
  else
    place_copies (kernel, &section, host_bytes);
  section.spacing = num (section.interleave);
  if (!section.op && section.interleave > 1)
    section.spacing = emit_copy (section.spacing);
  section_clear (kernel, &section);
  struct sections *state = STATE (kernel, sections);
  PUSH (state->all, section);
}

/* The launcher's values for the section that HEAD is about to begin.  */
static tree *
host_section (struct kernel *kernel, int head)
{
  return host_values (
      kernel->job, __func__,
      (intptr_t)sections_count (kernel) * kernel->source->loop_count + head);
}

static unsigned
levels_of (const struct plan_node *parent)
{
  return parent->kind == NODE_BAND ? parent->levels : LEVELS_ALL;
}

/* Whether the band at HEAD must deal with the clause REDUCTION.  */
static bool
applies_to (struct kernel *kernel, const struct code_reduction *reduction,
            int head)
{
  const struct source *source = kernel->source;
  const struct kernel_plan *plan = kernel->plan;
  FOR_EACH_SECTION (outer, kernel)
    if (outer->base == reduction->base && outer->loop != head)
      return false;
  if (reduction->base < 0
      || (head
          && encloses (source, head, base_at (source, reduction->base).owner)))
    return false;
  if (reduction->loop && !head)
    return plan->loops[reduction->loop].levels & LEVEL_GANG;
  for (int place = 0; place < plan->loops[head].band.size; place++)
    if (plan->loops[head].band.loops[place] == reduction->loop)
      return true;
  /* The construct's own clause covers each nest that writes the array.  */
  for (int index = 0; index < source->accesses.count; index++)
    if (!reduction->loop && head == plan->top
        && source->accesses.at[index].base == reduction->base
        && !source->notes[index].is_note
        && encloses (source, head, source->accesses.at[index].stmt->loop))
      return true;
  return false;
}

static void
begin_clause (struct kernel *kernel, const struct code_reduction *reduction,
              const struct plan_node *parent)
{
  const struct source *source = kernel->source;
  const struct statement *marker = reduction->marker;
  tree start = marker->operands.at[MARKED_ADDRESS];
  tree bytes = marker->operands.at[MARKED_BYTES];
  int head = parent->loop, top = kernel->plan->top;
  if (kernel->routine)
    bytes = hold (value_before (kernel->copier, head, bytes));
  else if ((top ? varies_in (source, bytes, top)
                : !is_invariant (source, bytes))
           || (head && varies_in (source, start, head)))
    return refuse_statement (marker, "a reduction on a section whose bounds "
                                     "change inside the loop nest");
  else
    {
      tree *host = host_section (kernel, head);
      ON_HOST (kernel->job);
      bytes = *host = *host ? *host : hold (host_value (kernel->job, bytes));
    }
  start = value_before (kernel->copier, head ? head : reduction->loop, start);
  begin (kernel,
         (struct section){ .base = reduction->base,
                           .loop = head,
                           .op = marker->op,
                           .element_type
                           = type_of (marker->operands.at[MARKED_ZERO]),
                           .start = emit_copy (start) },
         bytes, levels_of (parent));
}

void
sections_begin_clauses (struct kernel *kernel, const struct plan_node *parent)
{
  /* The loops of one band may each repeat the clause.  */
  struct memo named = { 0 };
  FOR_EACH_AT (reduction, kernel->source->reductions)
    if (applies_to (kernel, reduction, parent->loop))
      {
        tree *seen = &MEMO (named, reduction->base,
                            kernel->model->accesses[reduction->access].offset);
        if (!*seen)
          begin_clause (kernel, reduction, parent);
        *seen = num (1);
      }
}

void
sections_begin_inferred (struct kernel *kernel, const struct plan_node *parent,
                         const struct plan_node *buffer)
{
  const struct source *source = kernel->source;
  int base = buffer->item, head = parent->loop;
  FOR_EACH_SECTION (section, kernel)
    if (section->base == base)
      return;
  const struct code_access *update = NULL;
  FOR_EACH_AT (access, source->accesses)
    if (access->base == base && access->ref
        && encloses (source, head, access->stmt->loop))
      update = access;
  /* Scratch space may be touched by calls alone, such as of memcpy.  */
  if (!update && buffer->use != BUFFER_SCRATCH)
    return;

  struct footprint range = analysis_footprint (kernel->model, base, head);
  tree *host = host_section (kernel, head); /* Its size, and its start.  */
  if (!*host)
    {
      ON_HOST (kernel->job);
      struct copier *launcher = kernel->job->host->copier;
      host[1] = hold (plus (
          term_before (launcher, head, kernel->model->bases[base].address),
          term_before (launcher, head, range.low)));
      host[0] = hold (maximum (minus (term_before (launcher, head, range.high),
                                      term_before (launcher, head, range.low)),
                               0));
    }
  struct section section
      = { .base = base,
          .loop = head,
          .op = buffer->use == BUFFER_SCRATCH ? REDUCE_NONE : update->update.op,
          .element_type = update ? plain_type (type_of (update->ref))
                                 : common_type (COMMON_CHAR) };
  int count = section.op && may_overflow (source, base, head) ? 2 : 1;
  for (int index = 0; index < count; index++)
    {
      section.start
          = emit_copy (converted (ADDRESS_TYPE, argument (kernel, host[1])));
      section.is_reserve = index;
      begin (kernel, section, host[0], levels_of (parent));
    }
}

static bool
subtracts (const struct statement *call)
{
  return call->code == BUILTIN_ATOMIC_FETCH_SUB_4
         || call->code == BUILTIN_ATOMIC_FETCH_SUB_8;
}

/* The type that ACCESS adds to memory, if it does so atomically, nothing reads
   the old value, and iterations contend for it; else null.  */
static tree
gathered_type (const struct kernel *kernel, int access)
{
  const struct statement *call = kernel->source->accesses.at[access].stmt;
  const struct expr *offset = kernel->model->accesses[access].offset;
  if (call->kind != IS_CALL || (call->target && !call->is_unused))
    return NULL;
  tree type = call->call == MARKS_ADDITION ? type_of (call->operands.at[1])
              : call->code == BUILTIN_ATOMIC_FETCH_ADD_4
                      || call->code == BUILTIN_ATOMIC_FETCH_ADD_8
                      || subtracts (call)
                  ? returned_type (call)
                  : NULL;
  int lanes = kernel->plan->loops[kernel->plan->top].band.loops[0];
  const struct expr *stride
      = type && offset ? expr_stride (kernel->model, offset, lanes) : NULL;
  bool moves = stride && (stride->kind != EXPR_CONSTANT || stride->value);
  return type && !moves ? plain_type (type) : NULL;
}

/* That type if all the nest's accesses to BASE have it; else null.  */
static tree
window_type (const struct kernel *kernel, int base)
{
  tree type = NULL;
  for (int index = 0; index < kernel->source->accesses.count; index++)
    {
      const struct code_access *access = &kernel->source->accesses.at[index];
      if (access->base != base || !is_in_nest (kernel, access->stmt->loop))
        continue;
      tree own = gathered_type (kernel, index);
      if (!own || (type && own != type))
        return NULL;
      type = own;
    }
  return type;
}

/* The launcher's choice of how much of BASE's start is gathered.  */
static tree
window_bytes (struct kernel *kernel, int base, int64_t room)
{
  const struct expr *high = kernel->model->bases[base].high;
  if (!high || room <= machine.window_bytes[1] || kernel->routine)
    return num (room);
  tree *bytes = host_values (kernel->job, __func__, base);
  if (!*bytes)
    {
      ON_HOST (kernel->job);
      tree known = hold (minus (host_term (kernel->job, high),
                                base_at (kernel->source, base).member_offset));
      /* The end of the device's own memory is not known.  */
      tree is_large = bit_and (less (machine.window_bytes[0], known),
                               less (known, INT64_C (1) << 48));
      *bytes = hold (
          choose (is_large, machine.window_bytes[1],
                  minimum (num_align_up (maximum (known, 0), 8), room)));
    }
  return *bytes;
}

/* Each block gathers what it adds to a base's first bytes in shared memory.  A
   histogram fits there, and of a larger array only what was really added to is
   ever touched.  */
void
sections_begin_window (struct kernel *kernel)
{
  for (int index = 0; index < kernel->model->base_count; index++)
    {
      tree type = window_type (kernel, index);
      int64_t room = machine.histogram_bytes - shared_in_use (kernel);
      if (!type || room <= 0)
        continue;
      struct code_base base = base_at (kernel->source, index);
      if (base.origin > FROM_GLOBAL)
        continue;
      if (base.object_bytes > 0 && base.object_bytes < room)
        room = base.object_bytes;
      tree start = offset_by (base_address (kernel, index), base.member_offset);
      begin (kernel,
             (struct section){ .base = index,
                               .loop = kernel->plan->top,
                               .op = REDUCE_ADD,
                               .element_type = type,
                               .start = emit_value (start),
                               .is_window = true },
             window_bytes (kernel, index, room), LEVELS_ALL);
    }
}

static tree
lies_in (const struct section *section, tree offset)
{
  return compare (OP_LT, converted (WORD_TYPE, offset),
                  converted (WORD_TYPE, section->bytes));
}

tree
sections_redirect (struct kernel *kernel, tree address, int base, bool always)
{
  tree result = address;
  FOR_EACH_SECTION (section, kernel)
    if (section->base == base && section->kind != SECTION_ATOMIC
        && !section->is_reserve)
      {
        tree offset = hold (minus (address, section->start));
        result = choose (
            always || section->is_whole || !section->op
                ? num (1)
                : lies_in (section, offset),
            offset_by (section->copy, times (offset, section->spacing)),
            result);
      }
  return result;
}

void
sections_keep_scratch (struct kernel *kernel, tree is_last)
{
  FOR_EACH_SECTION (scratch, kernel)
    if (scratch->kind == SECTION_SCRATCH)
      EMIT_IF (is_last)
        {
          emit_assign (scratch->copy, scratch->start);
          if (scratch->interleave > 1)
            emit_assign (scratch->spacing, num (1));
        }
}

/* Apply VALUE to the element at ADDRESS, in the block's copy if it has one.  */
static void
update_atomically (struct kernel *kernel, const struct section *section,
                   tree address, tree value)
{
  tree type = section->element_type;
  tree offset = hold (minus (address, section->start));
  EMIT_IF (lies_in (section, offset))
    emit_atomic_update (section->op,
                        memory_at (type, offset_by (section->copy, offset)),
                        value, kernel->team->target);
  else
    emit_atomic_update (section->op, memory_at (type, address), value,
                        kernel->team->target);
}

static bool
copy_window_update (struct kernel *kernel, const struct statement *call)
{
  FOR_EACH_SECTION (section, kernel)
    if (section->is_window
        && base_of_pointer (kernel->source, call->operands.at[0])
               == section->base)
      {
        tree type = section->element_type;
        tree added = converted (type, value (kernel, call->operands.at[1]));
        added = emit_value (
            subtracts (call) ? folded (OP_NEGATE, type, added, NULL) : added);
        update_atomically (kernel, section,
                           value (kernel, call->operands.at[0]), added);
        return true;
      }
  return false;
}

bool
copy_section_update (struct kernel *kernel, const struct statement *stmt)
{
  if (stmt->is_atomic)
    return copy_window_update (kernel, stmt);
  FOR_EACH_SECTION (section, kernel)
    {
      if (stmt->access < 0
          || section->base != kernel->source->accesses.at[stmt->access].base)
        continue;
      /* "x = x op y" on a shared copy applies Y alone, atomically.  */
      if (section->kind == SECTION_ATOMIC && stmt->name)
        emit_assign (variable (kernel, stmt->name),
                     reduction_identity (section->op, type_of (stmt->name)));
      else if (section->kind == SECTION_ATOMIC)
        {
          tree stored = value (kernel, stmt->operands.at[0]);
          tree memory = reference_in (kernel->copier, stmt->target);
          update_atomically (kernel, section,
                             emit_value (address_taken (memory)), stored);
        }
      else if (section->is_reserve && !stmt->name)
        {
          tree memory = reference_in (kernel->copier, stmt->target);
          emit_assign (memory, value (kernel, stmt->operands.at[0]));
          reserves_after_store (kernel, stmt->access, memory);
        }
      else
        continue;
      return true;
    }
  return false;
}

const struct section *
section_reserves (struct kernel *kernel, int access)
{
  FOR_EACH_SECTION (section, kernel)
    if (section->is_reserve
        && section->base == kernel->source->accesses.at[access].base)
      return section;
  return NULL;
}

tree
section_reserve_of (const struct section *reserves, tree memory)
{
  tree offset = minus (address_taken (memory), reserves[-1].copy);
  return memory_at (type_of (memory),
                    emit_value (offset_by (reserves->copy, offset)));
}

tree
section_copy (const struct section *section, tree thread)
{
  return thread_slot (section->first_copy, section->copy_bytes, thread,
                      section->interleave > 1 ? section->element_type : NULL);
}
