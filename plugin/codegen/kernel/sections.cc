/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reductions into arrays, and scratch arrays that the analysis made private.

   Each thread works on a copy of the section, and the copies are folded in a
   fixed order, so floating-point results repeat.  Integers need no order: a
   block's threads update one copy in shared memory atomically.  */

#include "codegen/kernel/kernel.h"
#include "target/markers.h"
#include "ir/operators.h"
#include "target/atomics.h"

typedef std::function<void (num offset, tree type)> scalar_visitor;

/* Visit each scalar of an object of TYPE that lies at OFFSET.  */
static void
for_each_scalar (tree type, num offset, const scalar_visitor &body)
{
  if (TREE_CODE (type) == RECORD_TYPE)
    {
      for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
        if (TREE_CODE (field) == FIELD_DECL)
          for_each_scalar (TREE_TYPE (field),
                           offset + num (int_byte_position (field)), body);
    }
  else if (TREE_CODE (type) == ARRAY_TYPE)
    emit_counted_loop (offset, offset + num (MAX (int_size_in_bytes (type), 0)),
                       TYPE_SIZE_UNIT (TREE_TYPE (type)), [&] (num start) {
                         for_each_scalar (TREE_TYPE (type), start, body);
                       });
  else
    body (offset, TYPE_MAIN_VARIANT (type));
}

/* The same in SECTION's elements, from FIRST on and STEP apart.  */
static void
for_each_element (const private_copy &section, num first, num step,
                  const scalar_visitor &body)
{
  num size = TYPE_SIZE_UNIT (section.element_type);
  emit_counted_loop (first * size, section.bytes, step * size,
                     [&] (num offset) {
                       for_each_scalar (section.element_type, offset, body);
                     });
}

static tree
element_at (tree type, tree copy, num offset, int interleave)
{
  return memory_at (type, offset_by (copy, offset * num (interleave)));
}

/* Give each thread room for a copy of SECTION.  */
void
kernel::place_copies (private_copy *section, tree host_bytes)
{
  tree element;
  if (interleave_of (section->base, section->loop, &element) > 1
      && !AGGREGATE_TYPE_P (section->element_type)
      && TYPE_SIZE (element) == TYPE_SIZE (section->element_type))
    section->interleave = WARP_SIZE;
  section->first_copy = workspace_slot (0, host_bytes, &section->copy_bytes);
}

void
kernel::begin_section (int base, reduction_op op, tree type, tree start,
                       tree host_bytes, int loop, unsigned levels,
                       bool is_window)
{
  private_copy section = {};
  section.base = base;
  section.loop = loop;
  section.op = op;
  section.element_type = POINTER_TYPE_P (type) && op ? TREE_TYPE (type) : type;
  section.start = start;
  section.bytes = argument (host_bytes);
  section.is_atomic = is_window
                      || ((levels & LEVEL_GANG) && team.has_lanes ()
                          && model.is_counting (base, loop, op));
  section.is_window = is_window;
  if (section.is_atomic && !is_window)
    section.element_type = model.counted_type (base, loop, op);
  const region_param *param = model.bases[base].param;
  section.is_whole = param && param->is_object && !model.bases[base].member_type
                     && tree_fits_shwi_p (section.bytes)
                     && tree_to_shwi (section.bytes)
                            == int_size_in_bytes (param->object_type);
  section.interleave = 1;
  if (section.is_atomic)
    {
      /* A larger section is updated where it is.  */
      HOST_WIDE_INT room = machine.histogram_bytes - shared_used[0];
      if (tree_fits_shwi_p (section.bytes))
        room = MIN (room, tree_to_shwi (section.bytes));
      num fits = less (section.bytes, room + 1);
      section.copy = room > 0 ? emit_copy (shared (LEVELS_BLOCK, room)) : start;
      section.bytes = emit_copy (choose (fits, section.bytes, num (0)));
      job.has_block_copies = true;
    }
  else
    {
      place_copies (&section, host_bytes);
      section.copy = emit_copy (thread_slot (
          section.first_copy, section.copy_bytes, team.rank (LEVELS_ALL),
          section.interleave, section.element_type));
    }
  section.spacing = num (section.interleave);
  if (!op && section.interleave > 1)
    section.spacing = emit_copy (section.spacing);
  unsigned sharers = section.is_atomic ? LEVELS_BLOCK : 0;
  if (op)
    for_each_element (section, team.rank (sharers), team.count (sharers),
                      [&] (num offset, tree scalar) {
                        emit_assign (element_at (scalar, section.copy, offset,
                                                 section.interleave),
                                     reduction_identity (op, scalar));
                      });
  team.sync (sharers);
  private_copies.push_back (section);
}

/* Whether the band at HEAD must deal with the clause REDUCTION.  */
bool
kernel::applies_to (const memory_reduction &reduction, int head)
{
  for (const private_copy &outer : private_copies)
    if (outer.base == reduction.base && outer.loop != head)
      return false;
  if (reduction.base < 0
      || (head && model.encloses (head, model.bases[reduction.base].owner)))
    return false;
  if (!reduction.loop)
    {
      /* The construct's own clause covers each nest that writes the array.  */
      bool is_written = false;
      for (size_t index = 0; index < model.accesses.size (); index++)
        is_written |= model.accesses[index].base == reduction.base
                      && !model.access_notes[index].is_note
                      && model.encloses (
                          head, model.home (model.accesses[index].stmt->bb));
      return is_written && head == plan.top;
    }
  if (!head)
    return plan.loops[reduction.loop].levels & LEVEL_GANG;
  const band &members = plan.loops[head].band;
  return std::count (members.loops, members.loops + members.size,
                     reduction.loop);
}

/* The type that CALL adds to memory, if it does so atomically and nothing reads
   the old value; else null.  */
static tree
blindly_added_type (gimple *call)
{
  tree old = gimple_get_lhs (call);
  if (!is_gimple_call (call)
      || (old && (TREE_CODE (old) != SSA_NAME || !has_zero_uses (old))))
    return NULL_TREE;
  for (built_in_function first :
       { BUILT_IN_ATOMIC_FETCH_ADD_4, BUILT_IN_ATOMIC_FETCH_ADD_8,
         BUILT_IN_ATOMIC_FETCH_SUB_4, BUILT_IN_ATOMIC_FETCH_SUB_8 })
    if (gimple_call_builtin_p (call, first))
      return plain_type (gimple_call_return_type (as_a<gcall *> (call)));
  return marker_of (call) >= MARKER_ADD_FLOAT
             ? plain_type (TREE_TYPE (gimple_call_arg (call, 1)))
             : NULL_TREE;
}

/* Where the kernel only adds to a base atomically, each block gathers what it
   adds to the base's first bytes in shared memory.  A histogram fits there, and
   of a larger array only what was really added to is ever touched.  */
void
kernel::begin_window ()
{
  std::map<int, tree> types;
  for (size_t index = 0; index < model.accesses.size (); index++)
    {
      const region_access &access = model.accesses[index];
      if (!model.encloses (plan.top, model.home (access.stmt->bb)))
        continue;
      tree type = blindly_added_type (access.stmt);
      /* Iterations that each have their own element do not contend.  */
      const expr *offset = model.abstract->accesses[index].offset;
      const expr *stride
          = offset ? expr_stride (model.abstract, offset,
                                  plan.loops[plan.top].band.loops[0])
                   : NULL;
      if (stride && (stride->kind != EXPR_CONSTANT || stride->value))
        type = NULL_TREE;
      if (types.insert ({ access.base, type }).first->second != type)
        types[access.base] = NULL_TREE;
    }
  for (auto &each : types)
    {
      const region_base &base = model.bases[each.first];
      if (!each.second || base.kind > BASE_GLOBAL
          || shared_used[0] >= machine.histogram_bytes)
        continue;
      HOST_WIDE_INT bytes = base.param && base.param->is_object
                                ? int_size_in_bytes (base.param->object_type)
                                : -1;
      if (bytes <= 0 || base.member_type
          || bytes > machine.histogram_bytes - shared_used[0])
        bytes = machine.histogram_bytes - shared_used[0];
      begin_section (each.first, REDUCE_ADD, each.second,
                     emit_value (offset_by (base_address (each.first),
                                            base.member_offset)),
                     num (bytes), plan.top, LEVELS_ALL, true);
    }
}

void
kernel::begin_reduction (const memory_reduction &reduction, int head,
                         unsigned levels)
{
  gcall *marker = reduction.marker;
  tree start = gimple_call_arg (marker, 0), bytes = gimple_call_arg (marker, 1);
  if (plan.top
          ? model.varies_in (bytes, plan.top) || model.varies_in (start, head)
          : model.varying_depth (bytes) != INVARIANT
                || (head && model.varies_in (start, head)))
    return sorry_at (gimple_location (marker),
                     "a reduction on a section whose bounds change inside the "
                     "loop nest");
  tree host_bytes
      = host.once (job,
                   "section" + std::to_string (private_copies.size ()) + " "
                       + std::to_string (head),
                   [&] () -> std::vector<tree> {
                     return { hold (host.before (plan.top, bytes)) };
                   })[0];
  begin_section (reduction.base, (reduction_op)marker_number (marker, 3),
                 TREE_TYPE (gimple_call_arg (marker, 2)),
                 emit_copy (before (head ? head : reduction.loop, start)),
                 host_bytes, head, levels);
}

/* Start the private sections of the band at HEAD, or of the whole region.
   Return the number of those that were in use before.  */
size_t
kernel::begin_sections (int head, unsigned levels)
{
  size_t first = private_copies.size ();
  std::set<std::pair<int, const expr *>> named;
  auto on_host
      = [&] (const std::string &purpose, const std::function<num ()> &compute) {
          return host.once (
              job,
              purpose + std::to_string (private_copies.size ()) + " "
                  + std::to_string (head),
              [&] () -> std::vector<tree> { return { hold (compute ()) }; })[0];
        };
  for (const memory_reduction &reduction : model.reductions)
    {
      gcall *marker = reduction.marker;
      /* The loops of one band may each repeat the clause.  */
      if (!applies_to (reduction, head)
          || !named
                  .insert (
                      { reduction.base,
                        model.abstract
                            ->accesses[model.find_access (marker, NULL_TREE)]
                            .offset })
                  .second)
        continue;
      begin_reduction (reduction, head, levels);
    }

  if (head == plan.top && team.has_lanes () && plan.may_gather_atomics)
    begin_window ();

  const loop_plan &planned = plan.loops[head];
  for (int index = 0; index < planned.privatisation_count; index++)
    {
      const privatisation &chosen = planned.privatisations[index];
      bool is_covered = chosen.kind == PRIVATISATION_REDUCE_ELEMENT;
      for (const private_copy &section : private_copies)
        is_covered |= section.base == chosen.base;
      const region_access *update = NULL;
      for (const region_access &access : model.accesses)
        if (access.base == chosen.base && access.ref
            && model.encloses (head, model.home (access.stmt->bb)))
          update = &access;
      /* Scratch space may be touched by calls alone, such as of memcpy.  */
      if (is_covered || (!update && chosen.kind != PRIVATISATION_PRIVATISE))
        continue;
      footprint range = analysis_footprint (model.abstract, chosen.base, head);
      tree low = on_host ("low", [&] {
        return host.before (head, model.abstract->bases[chosen.base].address)
               + host.before (head, range.low);
      });
      tree bytes = on_host ("section", [&] {
        return maximum (
            host.before (head, range.high) - host.before (head, range.low), 0);
      });
      auto begin = [&] {
        begin_section (chosen.base,
                       chosen.kind == PRIVATISATION_PRIVATISE ? REDUCE_NONE
                                                              : update->update,
                       update ? plain_type (TREE_TYPE (update->ref))
                              : char_type_node,
                       emit_copy (fold_convert (ptr_type_node, argument (low))),
                       bytes, head, levels);
      };
      begin ();
      if (private_copies.back ().op && model.may_overflow (chosen.base, head))
        {
          begin ();
          private_copies.back ().is_reserve = true;
        }
    }
  return first;
}

static num
lies_in (const private_copy &section, num offset)
{
  return fold_build2 (LT_EXPR, boolean_type_node,
                      fold_convert (uint64_type_node, offset),
                      fold_convert (uint64_type_node, section.bytes));
}

/* Apply VALUE to the element at ADDRESS, in the block's copy if it has one.  */
static void
update_section (const private_copy &section, tree address, tree value,
                unsigned target)
{
  num offset = hold (num (address) - num (section.start));
  auto update = [&] (tree where) {
    emit_atomic_update (section.op, memory_at (section.element_type, where),
                        value, target);
  };
  emit_if (
      lies_in (section, offset),
      [&] { update (offset_by (section.copy, offset)); },
      [&] { update (address); });
}

tree
kernel::redirect (tree address, int base, bool always)
{
  tree result = address;
  for (const private_copy &section : private_copies)
    if (section.base == base && !section.is_atomic && !section.is_reserve)
      {
        num offset = hold (num (address) - num (section.start));
        num inside = lies_in (section, offset);
        result = choose (
            always || section.is_whole || !section.op ? num (1) : inside,
            offset_by (section.copy, offset * num (section.spacing)), result);
      }
  return result;
}

/* "x = x op y" on a shared copy: apply Y alone, atomically.  */
bool
kernel::copy_atomic_update (gimple *stmt)
{
  for (const private_copy &section : private_copies)
    if (section.is_window && is_atomic_call (stmt)
        && model.base_of_pointer (gimple_call_arg (stmt, 0)) == section.base)
      {
        tree added = fold_convert (section.element_type,
                                   value (gimple_call_arg (stmt, 1)));
        if (gimple_call_builtin_p (stmt, BUILT_IN_ATOMIC_FETCH_SUB_4)
            || gimple_call_builtin_p (stmt, BUILT_IN_ATOMIC_FETCH_SUB_8))
          added = fold_build1 (NEGATE_EXPR, section.element_type, added);
        update_section (section, value (gimple_call_arg (stmt, 0)),
                        emit_value (added), team.target);
        return true;
      }
  if (!gimple_assign_single_p (stmt) || !gimple_vuse (stmt))
    return false;
  tree target = gimple_assign_lhs (stmt), source = gimple_assign_rhs1 (stmt);
  bool is_load = TREE_CODE (target) == SSA_NAME;
  int access = model.find_access (stmt, is_load ? source : target);
  for (const private_copy &section : private_copies)
    if (access >= 0 && section.is_atomic
        && section.base == model.accesses[access].base)
      {
        if (is_load)
          emit_assign (variable (target),
                       reduction_identity (section.op, TREE_TYPE (target)));
        else
          update_section (
              section, emit_value (build_fold_addr_expr (reference (target))),
              value (source), team.target);
        return true;
      }
    else if (access >= 0 && !is_load && section.is_reserve
             && section.base == model.accesses[access].base)
      {
        tree memory = reference (target);
        emit_assign (memory, value (source));
        fill_reserve_of (access, memory);
        return true;
      }
  return false;
}

bool
kernel::has_sections (bool atomic) const
{
  for (const private_copy &section : private_copies)
    if (section.op && section.is_atomic == atomic)
      return true;
  return false;
}

/* Fold the copies of COUNT threads, from FIRST on and STEP apart.  The threads
   WORKERS share the elements, and pass each total to DELIVER.  */
void
kernel::fold_copies (const private_copy &section, unsigned workers, num first,
                     num count, num step,
                     const std::function<void (num, tree)> &deliver)
{
  for_each_element (
      section, team.rank (workers), team.count (workers),
      [&] (num offset, tree type) {
        tree total = emit_copy (reduction_identity (section.op, type));
        emit_counted_loop (first, first + count * step, step, [&] (num thread) {
          tree copy
              = thread_slot (section.first_copy, section.copy_bytes, thread,
                             section.interleave, section.element_type);
          emit_assign (
              total,
              reduction_combine (section.op, total,
                                 emit_value (element_at (type, copy, offset,
                                                         section.interleave))));
        });
        deliver (offset, total);
      });
}

/* The original is left alone if nothing was added to it: a loop with no
   iterations has no data on the device.  */
static void
add_to_original (const private_copy &section, num offset, tree total)
{
  tree type = TREE_TYPE (total);
  emit_if (fold_build2 (NE_EXPR, boolean_type_node, total,
                        reduction_identity (section.op, type)),
           [&] {
             tree target = element_at (type, section.start, offset, 1);
             if (section.is_reserve)
               reserve_drain (target, total);
             else
               emit_assign (
                   target,
                   reduction_combine (section.op, emit_value (target), total));
           });
}

/* The sections from FIRST on end with a loop that the threads LEVELS share.  */
void
kernel::fold_sections (size_t first, unsigned levels)
{
  for (; private_copies.size () > first; private_copies.pop_back ())
    {
      const private_copy &section = private_copies.back ();
      team.sync (levels);
      fold_copies (section, levels, team.rank (LEVELS_ALL) - team.rank (levels),
                   team.count (levels), 1, [&] (num offset, tree total) {
                     add_to_original (section, offset, total);
                   });
    }
}

/* Fold each block's copies into its first thread's, or, for integers, into the
   original.  */
void
kernel::fold_block_sections ()
{
  num first = team.rank (LEVELS_ALL) - team.rank (LEVELS_BLOCK);
  for (const private_copy &section : private_copies)
    if (section.is_atomic)
      for_each_element (
          section, team.rank (LEVELS_BLOCK), team.count (LEVELS_BLOCK),
          [&] (num offset, tree type) {
            tree total
                = emit_value (element_at (type, section.copy, offset, 1));
            tree identity = reduction_identity (section.op, type);
            emit_if (
                num (split_words (total)[0]) ^ num (split_words (identity)[0]),
                [&] {
                  emit_atomic_update (
                      section.op, element_at (type, section.start, offset, 1),
                      total, team.target);
                });
          });
    else if (section.op && team.has_lanes ())
      fold_copies (section, LEVELS_BLOCK, first, team.count (LEVELS_BLOCK), 1,
                   [&] (num offset, tree total) {
                     tree copy = thread_slot (
                         section.first_copy, section.copy_bytes, first,
                         section.interleave, section.element_type);
                     emit_assign (element_at (TREE_TYPE (total), copy, offset,
                                              section.interleave),
                                  total);
                   });
}

/* In the last block: fold the blocks' results into the original.  */
void
kernel::finish_sections ()
{
  for (; !private_copies.empty (); private_copies.pop_back ())
    {
      const private_copy &section = private_copies.back ();
      if (section.op && !section.is_atomic)
        fold_copies (section, LEVELS_BLOCK, 0, team.count (LEVEL_GANG),
                     team.count (LEVELS_BLOCK), [&] (num offset, tree total) {
                       add_to_original (section, offset, total);
                     });
    }
}
