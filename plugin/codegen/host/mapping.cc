/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The implicit data clauses: which bytes of each base the region needs, and in
   which direction.

   The analysis's footprint is the first choice.  Where there is none, a whole
   variable or container serves.  Else the runtime bounds it; see
   extents.h.  */

#include "common/abi-paths.h"
#include "construct/items.h"
#include "codegen/prologue.h"
#include "extract/pointer-flow.h"
#include "target/host-words.h"
#include "gcc/descriptor.h"
#include "gcc/words.h"
#include "codegen/host/extents.h"

/* Further than any address, yet safe to add to one.  */
static const HOST_WIDE_INT NO_LIMIT = HOST_WIDE_INT_1 << 60;

struct prologue::base_entry
{
  tree object, low, high, flags;
  std::string name;
  tree element_type;
  bool holds_pointers;
  HOST_WIDE_INT first; /* Where an element starts, from OBJECT.  */
};

/* The type of the one object that BASE is, or null.  */
static tree
object_type_of (const region_base &base)
{
  if (base.member_type)
    return base.member_type;
  if (TREE_CODE (base.node) != SSA_NAME)
    return TREE_TYPE (base.node);
  if (base.param)
    return base.param->object_type;
  tree type = TREE_TYPE (base.node), var = SSA_NAME_VAR (base.node);
  bool is_chain = var && TREE_CODE (var) == PARM_DECL;
  /* Fortran's scalar pointers and allocatables, and C++'s references.  */
  return is_chain || TREE_CODE (type) == REFERENCE_TYPE || lang_GNU_Fortran ()
             ? TREE_TYPE (type)
             : NULL_TREE;
}

static bool
has_virtual_base (tree binfo)
{
  tree parent;
  for (int index = 0; binfo && BINFO_BASE_ITERATE (binfo, index, parent);
       index++)
    if (BINFO_VIRTUAL_P (parent) || has_virtual_base (parent))
      return true;
  return false;
}

/* Whether the region may reach past the record of TYPE that the base INDEX
   points to, into an object that is derived from it.  */
static bool
may_leave_record (region_model &model, int index, tree type)
{
  const region_base &base = model.bases[index];
  if (!lang_GNU_CXX () || TREE_CODE (type) != RECORD_TYPE || base.member_type
      || TREE_CODE (base.node) != SSA_NAME
      || (base.param && base.param->is_object))
    return false;
  bool leaves = has_virtual_base (TYPE_BINFO (type));
  for (size_t each = 0; each < model.accesses.size (); each++)
    if (tree ref = model.accesses[each].ref;
        ref && model.accesses[each].base == index)
      {
        const expr *place = model.abstract->accesses[each].offset;
        int64_t step,
            fixed = place ? expr_lattice (model.abstract, place, &step) : 0;
        leaves |= int_size_in_bytes (TREE_TYPE (get_base_address (ref)))
                      > int_size_in_bytes (type)
                  || fixed < 0 || fixed >= int_size_in_bytes (type);
      }
  return leaves;
}

bool
prologue::extent_of (int index, num *low, num *high)
{
  const region_base &base = model.bases[index];
  tree from, to, type = object_type_of (base);
  if (!base.member_type && base.param && base.param->extent)
    {
      *low = function.params[base.param->extent];
      *high = *low + num (function.params[base.param->extent + 1]);
    }
  else if (!base.member_type && loaded_from (base)
           && container_extent (loaded_from (base), &from, &to))
    {
      *low = value (from);
      *high = value (to);
    }
  else if (type && int_size_in_bytes (type) > 0
           && !may_leave_record (model, index, type))
    {
      *low = base.member_offset;
      *high = base.member_offset + int_size_in_bytes (type);
    }
  else
    return false;
  return true;
}

/* Whether the derived pointer NAME is always the very base of a base.  */
static bool
is_plain_choice (region_model &model, tree name, std::set<tree> *seen)
{
  gphi *phi = TREE_CODE (name) == SSA_NAME
                  ? dyn_cast<gphi *> (SSA_NAME_DEF_STMT (name))
                  : NULL;
  if (!phi)
    return model.is_base_node (name) || integer_zerop (name);
  bool holds = true;
  if (seen->insert (name).second)
    for (unsigned index = 0; index < gimple_phi_num_args (phi); index++)
      holds = holds
              && is_plain_choice (model, gimple_phi_arg_def (phi, index), seen);
  return holds;
}

/* BASE's own footprint, with those of the pointers that may stand for it.  */
footprint
prologue::footprint_of (int base)
{
  if (base >= model.described_bases)
    return {};
  footprint range = analysis_footprint (model.abstract, base, 0);
  for (int other = 0; other < model.described_bases; other++)
    {
      if (!model.bases[other].candidates.count (base))
        continue;
      footprint more = analysis_footprint (model.abstract, other, 0);
      std::set<tree> seen;
      if (!more.is_read && !more.is_written)
        continue;
      if (!more.low || !is_plain_choice (model, model.bases[other].node, &seen))
        return {};
      if (!range.is_read && !range.is_written)
        range = more;
      else if (range.low)
        {
          range.low
              = expr_binary (model.abstract, EXPR_MIN, range.low, more.low);
          range.high
              = expr_binary (model.abstract, EXPR_MAX, range.high, more.high);
        }
      range.is_exact = false;
      range.overwritten = NULL;
    }
  return range;
}

static bool
only_results (region_model &model, int base)
{
  for (const region_access &access : model.accesses)
    if (access.base == base && marker_of (access.stmt) != MARKER_RESULT)
      return false;
  return true;
}

/* The size of the record that BASE points to, unless BASE stands for just one
   member; else 0.  */
static HOST_WIDE_INT
record_bytes (const region_base &base)
{
  tree type = object_type_of (base);
  if (!type && TREE_CODE (base.node) == SSA_NAME)
    type = base.param ? base.param->record_type
                      : TREE_TYPE (TREE_TYPE (base.node));
  return type && base.member_bytes < 0 && TREE_CODE (type) == RECORD_TYPE
                 && !is_descriptor (type)
             ? MAX (int_size_in_bytes (type), 0)
             : 0;
}

/* Whether BASE is measured against a loaded pointer, which may lie anywhere in
   its object.  An end that is only compared moves with that pointer instead. */
static bool
needs_whole_object (const region_model &model, const pointer_flow &flow,
                    int index)
{
  const region_base &base = model.bases[index];
  if (base.measured.empty ()
      || !(base.is_read || base.is_written || base.is_compared_inside))
    return false;
  std::set<int> others = flow.measured_against (index);
  return std::any_of (others.begin (), others.end (),
                      [&] (int other) { return flow.holder (other) >= 0; });
}

prologue::base_entry
prologue::describe_base (const pointer_flow &flow, int index)
{
  const region_base &base = model.bases[index];
  tree type = object_type_of (base);
  base_entry entry = { base_address (index),
                       num (0),
                       num (0),
                       NULL_TREE,
                       base.name,
                       base.element_type,
                       base.holds_pointers,
                       base.member_offset };
  if (!entry.element_type && type && COMPLETE_TYPE_P (strip_array_types (type)))
    entry.element_type = strip_array_types (type);
  unsigned fixed = base.param ? base.param->base_flags : 0;
  if (base.escapes)
    fixed |= ACCPLUG_ROOT_STORED;
  if (!base.compared.empty ())
    fixed |= ACCPLUG_ROOT_COMPARED;
  bool is_used = base.is_read || base.is_written;
  bool takes_all = needs_whole_object (model, flow, index);
  if (!is_used && !takes_all && base.kind != BASE_CONSTANT)
    {
      /* A stream may lie in the memory around data that is copied.  */
      if (!base.escapes && base.compared.empty () && is_handed_back (base.node))
        fixed |= ACCPLUG_ROOT_DEVICE_POINTER;
      entry.flags = num ((int)(fixed & ~ACCPLUG_ROOT_HOST_VALUE)
                         | ACCPLUG_ROOT_OPTIONAL);
      return entry;
    }

  if (base.is_written && base.kind != BASE_CONSTANT)
    fixed |= ACCPLUG_ROOT_WRITTEN;
  fixed |= flow.store_flags (index);
  if (!(base.param && base.param->in_clause))
    fixed |= ACCPLUG_ROOT_UNNAMED;
  if (is_used && only_results (model, index))
    fixed |= ACCPLUG_ROOT_RESULT;
  if (model.source.default_present && is_used && base.kind != BASE_CONSTANT
      && !(fixed & (ACCPLUG_ROOT_HOST_VALUE | ACCPLUG_ROOT_OPTIONAL))
      && !(type && (is_gimple_reg_type (type) || is_descriptor (type))))
    fixed |= ACCPLUG_ROOT_MUST_BE_PRESENT;

  num low = 0, high = 0, flags = (int)(fixed | ACCPLUG_ROOT_COPY_IN);
  footprint range = is_used && !takes_all ? footprint_of (index) : footprint ();
  bool is_whole = (!range.low || !range.is_exact || model.assumptions ())
                  && extent_of (index, &low, &high);
  if (is_whole)
    flags = flags | num (ACCPLUG_ROOT_BOUNDED | ACCPLUG_ROOT_VALID);
  if (range.low)
    {
      num holds = value (model.assumptions ());
      num first = value (range.low), end = value (range.high);
      if (is_whole && !range.is_exact)
        first = maximum (first, low), end = minimum (end, high);
      low = choose (holds, first, low);
      high = choose (holds, end, high);
      bool is_exact = range.is_exact && !(base.param && base.param->in_clause);
      flags = flags
              | holds
                    * num (ACCPLUG_ROOT_BOUNDED
                           | (is_exact ? ACCPLUG_ROOT_EXACT : 0));
      if (range.overwritten)
        flags = flags
                ^ (holds & value (range.overwritten))
                      * num (ACCPLUG_ROOT_COPY_IN);
    }
  if (HOST_WIDE_INT bytes = record_bytes (base))
    flags = flags
            | less (num (-1), low) * less (high, num (bytes + 1))
                  * less (low, high) * num (ACCPLUG_ROOT_SPANS_MEMBERS);
  entry.low = low;
  entry.high = whole_descriptors (index, low, high);
  entry.flags = flags;
  mapped.push_back ({ index, range, is_whole || range.low,
                      (fixed & ACCPLUG_ROOT_RESULT) != 0,
                      (fixed & ACCPLUG_ROOT_MUST_BE_PRESENT) != 0 });
  return entry;
}

/* A callee that gets OBJECT can reach the arrays that its descriptors hold.  */
void
prologue::add_containers (tree object, unsigned flags, const std::string &name,
                          std::vector<base_entry> *entries)
{
  tree type = TREE_TYPE (object), low, high;
  if (TREE_CODE (type) != RECORD_TYPE)
    return;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL)
      {
        tree part = build3 (COMPONENT_REF, TREE_TYPE (field), object, field,
                            NULL_TREE);
        if (container_extent (part, &low, &high))
          entries->push_back ({ value (part), value (low), value (high),
                                num ((int)flags), name, NULL_TREE, false, 0 });
        else
          add_containers (part, flags, name, entries);
      }
}

word_list
base_info (const std::string &name, tree type, bool holds_pointers,
           HOST_WIDE_INT first)
{
  word_list offsets;
  if (type && holds_pointers)
    for (const auto &pointer : pointers_in_type (type))
      offsets.push_back (
          word ((first + pointer.first) % MAX (int_size_in_bytes (type), 1)));
  int kind = type ? element_kind (type) : 0;
  return { string_address (name.c_str ()),
           word (type ? MAX (int_size_in_bytes (type), 1) : 1), word (kind),
           word ((HOST_WIDE_INT)offsets.size ()),
           constant_words ("accplug_pointers", offsets) };
}

/* Whether a search may read more of BASE than the program would.  */
static bool
is_searched (region_model &model, int base)
{
  const struct model *abstract = model.abstract;
  for (size_t index = 0; index < model.accesses.size (); index++)
    if (abstract->accesses[index].base == base
        && model.access_notes[index].is_term)
      for (int loop = abstract->accesses[index].loop; loop > 0;
           loop = abstract->loops[loop].parent)
        if (abstract->loops[loop].bound)
          return true;
  return false;
}

gimple_seq
prologue::finish (bool always_map)
{
  emitting at_start (function, &code);
  std::vector<base_entry> entries;
  std::map<int, size_t> places;
  pointer_flow flow (model);
  for (auto &asked : devices)
    {
      int index = asked.first;
      if (model.bases[index].follows >= 0)
        continue;
      places[index] = entries.size ();
      entries.push_back (describe_base (flow, index));

      const region_base base = model.bases[index];
      tree type = object_type_of (base);
      if (base.escapes && type && TREE_CODE (type) == RECORD_TYPE)
        {
          entries.back ().element_type = type;
          tree object = build2 (
              MEM_REF, type,
              TREE_CODE (base.node) == SSA_NAME
                  ? base.node
                  : build_fold_addr_expr (base.node),
              build_int_cst (build_pointer_type (type), base.member_offset));
          add_containers (object,
                          ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_BOUNDED
                              | ACCPLUG_ROOT_VALID | ACCPLUG_ROOT_FOR_CALLEES
                              | (base.is_written ? ACCPLUG_ROOT_WRITTEN : 0),
                          base.name, &entries);
        }
    }
  if (entries.empty () && !always_map)
    return code;

  const size_t width = sizeof (accplug_root) / 8;
  tree table = new_variable (build_array_type_nelts (
      uint64_type_node, width * MAX (entries.size (), 1)));
  word_list infos;
  for (size_t index = 0; index < entries.size (); index++)
    {
      const base_entry &entry = entries[index];
      size_t member = 0;
      for (tree part : { entry.object, entry.low, entry.high, entry.flags })
        emit_assign (word_at (table, index * width + member++), part);
      append_words (&infos, base_info (entry.name, entry.element_type,
                                       entry.holds_pointers, entry.first));
    }
  std::map<int, int> tables (places.begin (), places.end ());
  std::vector<int> roots (entries.size (), -1), links;
  bool has_all_paths = add_paths (flow, &tables, &links);
  for (const mapped_base &each : mapped)
    {
      const region_param *param = model.bases[each.base].param;
      if (!each.is_bounded && !needs_whole_object (model, flow, each.base)
          && !(param && (param->base_flags & ACCPLUG_ROOT_DEVICE_POINTER)))
        roots[places[each.base]] = each.base;
    }
  emit_extents (*this, frame, flow, roots, links);
  if (always_map)
    follow_calls (tables);

  emit_runtime_call ("accplug_map_roots",
                     { frame, num ((int)entries.size ()),
                       address_of_variable (table),
                       constant_words ("accplug_roots", infos) });
  for (auto &place : places)
    emit_assign (devices[place.first],
                 word_at (table, place.second * width
                                     + offsetof (accplug_root, device) / 8));
  for (auto &asked : limits)
    {
      if (asked.first.second == CALLS_CONTAINED)
        {
          emit_assign (asked.second,
                       emit_runtime_call ("accplug_calls_are_contained",
                                          { frame }, uint64_type_node));
          continue;
        }
      if (asked.first.second == POINTEES_DISJOINT)

        {
          emit_assign (asked.second, has_all_paths ? emit_runtime_call (
                                         "accplug_rows_are_apart", { frame },
                                         uint64_type_node)
                                                   : num (0).node);
          continue;
        }
      size_t first = places[asked.first.first] * width;
      num low = word_at (table, first + offsetof (accplug_root, low) / 8);
      num high = word_at (table, first + offsetof (accplug_root, high) / 8);
      int side = asked.first.second;
      num is_known = less (low, high);
      if (is_searched (model, asked.first.first))
        is_known = is_known
                   & emit_runtime_call (
                       "accplug_root_is_readable",
                       { frame, offset_by (address_of_variable (table),
                                           8 * (int)first) },
                       uint64_type_node);
      emit_assign (asked.second, choose (is_known, side < 0 ? low : high,
                                         num (side * NO_LIMIT)));
    }
  for (auto &asked : devices)
    {
      int leader = model.bases[asked.first].follows;
      if (leader >= 0)
        emit_assign (
            asked.second,
            offset_by (devices[leader], num (base_address (asked.first))
                                            - num (base_address (leader))));
    }
  return code;
}
