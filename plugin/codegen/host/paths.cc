/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the runtime which pointer arrays of pointers the kernels follow; see
   abi-paths.h.  */

#include "common/abi-paths.h"
#include "codegen/prologue.h"
#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"

namespace
{

/* The pointers of one family, or of one loose base, in one pointer array.  */
class path_writer
{
public:
  path_writer (prologue &start, const pointer_flow &flow, int pointee,
               int pointer_array);
  /* Whether the runtime can find them; or only the one that is ONLY bytes into
     its pointer array, if that is not null.  */
  bool find_places (tree only);
  /* The same for those that the region copies from PLACES.  */
  bool take_places (pointer_places places);
  /* The words of their struct accplug_link from its LOW on.  Paths to the same
     pointees share *POINTEES, which starts null.  */
  word_list describe (tree *pointees, bool leads_to_pointer_arrays);

  int pointee, pointer_array;
  bool lacks_bound = false; /* Set by describe.  */

private:
  unsigned use_flags ();
  bool is_followed (int base) const;
  bool find_companion (int other, int64_t *distance) const;
  unsigned find_companions (std::set<int64_t> *distances, bool *takes_all);
  footprint reach_of (int access);
  std::vector<footprint> find_reaches ();

  prologue &start;
  region_model &model;
  const pointer_flow &flow;
  std::vector<int> members;
  int64_t period = 0, offset = 0; /* They lie at OFFSET, modulo PERIOD.  */
  tree element_bytes = NULL_TREE; /* PERIOD, if only the launch knows that.  */
};

}

path_writer::path_writer (prologue &start, const pointer_flow &flow,
                          int pointee, int pointer_array)
    : pointee (pointee), pointer_array (pointer_array), start (start),
      model (start.model), flow (flow)
{
  for (int other = 0; other < model.described_bases; other++)
    if (other == pointee || model.bases[other].family == pointee)
      members.push_back (other);
}

/* The bytes between the elements of the base TABLE, if the launcher can read
   them from a descriptor; else null.  */
static tree
element_span (const region_model &model, int table)
{
  tree data = loaded_from (model.bases[table]);
  return model.bases[table].is_hosts () && data && in_descriptor (data)
             ? descriptor_span (TREE_OPERAND (data, 0))
             : NULL_TREE;
}

bool
path_writer::find_places (tree only)
{
  for (int member : members)
    {
      int holder = flow.holder (member);
      const region_access &load = model.accesses[holder];
      const expr *place = model.abstract->accesses[holder].offset;
      if (!place)
        return false;
      int64_t step, fixed = expr_lattice (model.abstract, place, &step);
      if (only)
        step = 0, fixed = tree_to_shwi (only);
      int64_t size = int_size_in_bytes (
          strip_array_types (TREE_TYPE (get_base_address (load.ref))));
      /* Fortran's pointers and polymorphic arrays step by a number of bytes in
       * the descriptor.  */
      if (step % 8)
        {
          /* A virtual base may lie at any word of its object.  */
          step = lang_GNU_Fortran () ? size : 8;
          element_bytes = element_span (model, load.base);
        }
      if (model.bases[pointee].family < 0
          && !flow.is_unmoved (load.base, pointer_array))
        step = gcd (step, size);
      if (member == members[0])
        offset = fixed;
      period = gcd (gcd (period, step), fixed - offset);
    }
  return take_places ({ pointer_array, offset, period });
}

bool
path_writer::take_places (pointer_places places)
{
  period = places.period ? places.period : HOST_WIDE_INT_1 << 40;
  offset = (places.offset % period + period) % period;
  return period % 8 == 0;
}

static unsigned
container_flag (const region_base &pointee)
{
  tree field = holding_field (pointee);
  if (in_descriptor (loaded_from (pointee)))
    return ACCPLUG_LINK_DESCRIPTOR;
  return field && DECL_NAME (field) && id_equal (DECL_NAME (field), "_M_start")
             ? ACCPLUG_LINK_VECTOR
             : 0;
}

/* HIGH, or if POINTER_ARRAY holds descriptors the end of that element: the
   runtime needs their bounds, which the kernels may not read.  */
num
prologue::whole_descriptors (int pointer_array, num low, num high)
{
  for (int family : model.families)
    {
      const region_base &pointee = model.bases[family];
      if (model.pointer_array_of (family) != pointer_array
          || container_flag (pointee) != ACCPLUG_LINK_DESCRIPTOR)
        continue;
      tree element = strip_array_types (
          TREE_TYPE (get_base_address (model.accesses[pointee.holder].ref)));
      tree dynamic = element_span (model, pointer_array);
      num size = dynamic ? hold (maximum (num (value (dynamic)), 1))
                         : num (MAX (int_size_in_bytes (element), 1));
      high = hold (
          choose (less (low, high), high + (size - high % size) % size, high));
    }
  return high;
}

/* Whether nothing but the end of a loop keeps BLOCK from running.  */
static bool
is_unconditional (const region_model &model, basic_block block)
{
  for (int loop = model.home (block); loop; loop = model.loops[loop].parent)
    if (dominated_by_p (CDI_DOMINATORS, model.loops[loop].gcc->latch, block))
      block = model.loops[loop].gcc->header;
    else
      return false;
  return model.always_reaches (model.loops[0].blocks[0], block);
}

/* What the region does with the pointees, as flags.  */
unsigned
path_writer::use_flags ()
{
  bool is_loose = model.bases[pointee].family < 0, is_sure = false;
  unsigned flags = ACCPLUG_ROOT_COPY_IN | (is_loose ? ACCPLUG_LINK_LOOSE : 0);
  for (int member : members)
    {
      flags |= flow.store_flags (member);
      for (int index : flow.accesses_to (member))
        {
          const model_access &access = model.abstract->accesses[index];
          flags |= access.is_write ? ACCPLUG_ROOT_WRITTEN : 0;
          is_sure |= access.base == member
                     && (is_loose ? is_unconditional (
                             model, model.accesses[index].stmt->bb)
                                  : access.is_certain && !access.condition);
        }
    }
  if (!is_sure || flow.is_copied (pointee))
    flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
  else if (start.footprint_of (model.accesses[flow.holder (pointee)].base)
               .is_exact)
    flags |= ACCPLUG_LINK_USES_ALL;
  return flags
         | (model.source.default_present ? ACCPLUG_ROOT_MUST_BE_PRESENT : 0);
}

/* Bounds on what ACCESS touches of a loose pointee.  */
footprint
path_writer::reach_of (int index)
{
  const region_access &access = model.accesses[index];
  footprint range = {};
  if (!flow.is_unmoved (access.base, pointee))
    return range;
  HOST_WIDE_INT bit, bits;
  poly_int64 first, size, most;
  bool is_reversed;
  tree base = access.ref ? get_ref_base_and_extent (access.ref, &first, &size,
                                                    &most, &is_reversed)
                         : NULL_TREE;
  if (!base || TREE_CODE (base) != MEM_REF || !most.is_constant (&bits)
      || bits <= 0 || !first.is_constant (&bit)
      || TREE_OPERAND (base, 0) != model.bases[access.base].node)
    return analysis_footprint (model.abstract, access.base, 0);
  bit += BITS_PER_UNIT * mem_ref_offset (base).force_shwi ().to_constant ();
  range.low = expr_constant (model.abstract, bit >> LOG2_BITS_PER_UNIT);
  range.high = expr_constant (model.abstract, CEIL (bit + bits, BITS_PER_UNIT));
  return range;
}

std::vector<footprint>
path_writer::find_reaches ()
{
  std::vector<footprint> ranges;
  if (model.bases[pointee].family >= 0)
    for (int member : members)
      ranges.push_back (start.footprint_of (member));
  else
    for (int access : flow.accesses_to (pointee))
      ranges.push_back (reach_of (access));
  return ranges;
}

bool
path_writer::is_followed (int base) const
{
  return !flow.accesses_to (base).empty ();
}

/* Whether the pointer OTHER is loaded from the same records as the path's own,
 *DISTANCE bytes from it.  */
bool
path_writer::find_companion (int other, int64_t *distance) const
{
  int load = flow.holder (other);
  const expr *place = load < 0 ? NULL : model.abstract->accesses[load].offset;
  if (!place)
    return false;
  int table = model.accesses[load].base, own = flow.holder (pointee),
      own_table = model.accesses[own].base;
  const expr *own_place = model.abstract->accesses[own].offset;
  int64_t step, own_step;
  if (!own_place
      || (table != own_table && model.bases[table].family != pointer_array))
    return false;
  *distance = expr_lattice (model.abstract, place, &step)
              - expr_lattice (model.abstract, own_place, &own_step);
  return step == own_step && *distance && labs (*distance) < period;
}

/* An end pointer beside the path's own moves with it: add its distance.  Any
   other that is measured against the pointees must lie in one copy with them.
   Return the flags for that.  */
unsigned
path_writer::find_companions (std::set<int64_t> *distances, bool *takes_all)
{
  unsigned flags = 0;
  for (int member : members)
    for (int other : flow.measured_against (member))
      {
        int64_t distance;
        if (model.bases[other].owner >= 0)
          continue;
        if (!is_followed (other) && find_companion (other, &distance))
          distances->insert (distance);
        else
          {
            flags = ACCPLUG_ROOT_COMPARED;
            *takes_all |= !is_followed (other)
                          && !model.bases[other].is_compared_inside;
          }
      }
  return flags;
}

word_list
path_writer::describe (tree *pointees, bool leads_to_pointer_arrays)
{
  const region_base &first = model.bases[pointee];
  unsigned container = container_flag (first);
  num is_bounded = 1, low = 0, high = 0;
  bool is_first = true, takes_all = false;
  std::set<int64_t> distances;
  unsigned flags = find_companions (&distances, &takes_all);
  if (!is_followed (pointee))
    flags = ACCPLUG_ROOT_OPTIONAL;
  else if (takes_all && !container)
    is_bounded = 0;
  for (const footprint &range :
       container || takes_all ? std::vector<footprint> () : find_reaches ())
    {
      is_bounded = range.low ? start.value (model.assumptions ()) : num (0);
      if ((lacks_bound = !range.low))
        break;
      num from = start.value (range.low), to = start.value (range.high);
      low = hold (is_first ? from : minimum (low, from));
      high = hold (is_first ? to : maximum (high, to));
      is_first = false;
    }

  word_list offsets = { word (offset) };
  if (container == ACCPLUG_LINK_VECTOR)
    distances.insert (8);
  for (int64_t distance : distances)
    offsets.push_back (word (offset + distance));
  word_list places
      = { string_address (model.bases[pointer_array].name.c_str ()),
          element_bytes ? maximum (num (start.value (element_bytes)), 1).node
                        : word (period),
          word (0), word ((HOST_WIDE_INT)offsets.size ()),
          constant_words ("accplug_pointers", offsets) };
  if (!*pointees)
    *pointees = constant_words ("accplug_rows",
                                base_info (model.describe (loaded_from (first)),
                                           first.element_type, false, 0));
  flags |= container | use_flags ()
           | (leads_to_pointer_arrays ? ACCPLUG_LINK_TO_TABLES : 0);
  return { low, high,
           num ((int)flags) | is_bounded * num (ACCPLUG_ROOT_BOUNDED),
           unshare_expr (*pointees),
           element_bytes ? address_of_variable (word_array (places))
                         : constant_words ("accplug_places", places) };
}

/* Where the loose POINTEE may lie in its record, if it is one of a few pointers
   there; else a null alone.  The words beside those are no pointers.  */
static std::vector<tree>
member_offsets (region_model &model, int pointee)
{
  std::vector<tree> offsets;
  for (tree ref : each_element_of (loaded_from (model.bases[pointee])))
    {
      tree offset, pointer = split_address (ref, &offset);
      if (model.bases[pointee].family >= 0 || !model.is_base_node (pointer)
          || !tree_fits_shwi_p (offset))
        return { NULL_TREE };
      offsets.push_back (offset);
    }
  return offsets;
}

/* The paths that start from the pointer arrays in *NUMBERS, which gets a number
   for the pointees of each.  Those of families come first.  */
static std::vector<path_writer>
find_paths (prologue &start, const pointer_flow &flow,
            std::map<int, int> *numbers)
{
  region_model &model = start.model;
  std::vector<path_writer> paths;
  std::set<std::pair<int, int>> tried;
  auto keep = [&] (const path_writer &path) {
    numbers->insert ({ path.pointee, -1 - (int)paths.size () });
    paths.push_back (path);
  };
  std::set<std::pair<int, const pointer_places *>> copied;
  auto add_copied = [&] (int pointee, const pointer_places &places) {
    int family = model.bases[places.base].family;
    path_writer path (start, flow, pointee, family >= 0 ? family : places.base);
    if (numbers->count (path.pointer_array)
        && copied.insert ({ pointee, &places }).second
        && path.take_places (places))
      keep (path);
  };
  auto add = [&] (int pointee, int pointer_array) {
    path_writer path (start, flow, pointee, pointer_array);
    if (model.bases[pointer_array].family >= 0)
      path.pointer_array = model.bases[pointer_array].family;
    if (!numbers->count (path.pointer_array)
        || !tried.insert ({ pointee, path.pointer_array }).second)
      return;
    for (tree only : member_offsets (model, pointee))
      if (path_writer each = path; each.find_places (only))
        keep (each);
  };
  for (int family : model.families)
    add (family, model.pointer_array_of (family));
  for (size_t before = -1; before != paths.size ();)
    {
      before = paths.size ();
      for (int pointee : flow.loose)
        {
          for (int pointer_array :
               flow.sources (model.accesses[flow.holder (pointee)].base))
            add (pointee, pointer_array);
          for (const pointer_places &places : flow.copied_from (pointee))
            add_copied (pointee, places);
        }
    }
  return paths;
}

/* *NUMBERS has the number of each base that is mapped, and gets those of the
   pointees.  *UNBOUNDED gets each path's pointee, or -1 if that has a bound.
   Return whether every family is described.  */
bool
prologue::add_paths (const pointer_flow &flow, std::map<int, int> *numbers,
                     std::vector<int> *unbounded)
{
  std::vector<path_writer> paths = find_paths (*this, flow, numbers);
  std::set<int> pointer_arrays;
  for (const path_writer &path : paths)
    pointer_arrays.insert (path.pointer_array);

  std::map<int, tree> pointees;
  word_list words;
  for (path_writer &path : paths)
    {
      words.push_back (num (numbers->at (path.pointer_array)));
      append_words (&words,
                    path.describe (&pointees[path.pointee],
                                   pointer_arrays.count (path.pointee)));
      linked.insert (path.pointee);
      unbounded->push_back (path.lacks_bound ? path.pointee : -1);
    }
  if (!words.empty ())
    emit_runtime_call ("accplug_link_roots",
                       { frame, num ((int)paths.size ()),
                         address_of_variable (word_array (words)) });
  return std::all_of (model.families.begin (), model.families.end (),
                      [&] (int family) { return linked.count (family); });
}
