/* Tell the runtime which tables of pointers the kernels follow; see
   abi-links.h.  */

#include "common/abi-links.h"
#include "codegen/prologue.h"
#include "extract/pointer-flow.h"
#include "gcc/descriptor.h"

namespace
{

/* The pointers of one family, or of one loose root, in one table.  */
class link_writer
{
public:
  link_writer (prologue &start, const pointer_flow &flow, int row, int table);
  /* Whether the runtime can find them; or only the one that is ONLY bytes into
     its table, if that is not null.  */
  bool find_places (tree only);
  /* The words of their struct accplug_link from its LOW on.  Links to the same
     rows share *ROWS, which starts null.  */
  word_list describe (tree *rows, bool leads_to_tables);

  int row, table;

private:
  unsigned use_flags ();
  footprint reach_of (int access);
  std::vector<footprint> find_reaches ();

  prologue &start;
  region_model &model;
  const pointer_flow &flow;
  std::vector<int> members;
  int64_t period = 0, offset = 0; /* They lie at OFFSET, modulo PERIOD.  */
};

}

link_writer::link_writer (prologue &start, const pointer_flow &flow, int row,
                          int table)
    : row (row), table (table), start (start), model (start.model), flow (flow)
{
  for (int other = 0; other < model.described_roots; other++)
    if (other == row || model.roots[other].family == row)
      members.push_back (other);
}

bool
link_writer::find_places (tree only)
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
      /* Fortran's pointers step by a number of bytes in the descriptor.  */
      if (step % 8)
        step = size;
      if (model.roots[row].family < 0 && !flow.is_unmoved (load.root, table))
        step = gcd (step, size);
      if (member == members[0])
        offset = fixed;
      period = gcd (gcd (period, step), fixed - offset);
    }
  if (!period)
    period = HOST_WIDE_INT_1 << 40;
  offset = (offset % period + period) % period;
  return period % 8 == 0;
}

static unsigned
container_flag (const region_root &row)
{
  tree field = holding_field (row);
  if (in_descriptor (loaded_from (row)))
    return ACCPLUG_LINK_DESCRIPTOR;
  return field && DECL_NAME (field) && id_equal (DECL_NAME (field), "_M_start")
             ? ACCPLUG_LINK_VECTOR
             : 0;
}

/* HIGH, or if TABLE holds descriptors the end of that element: the runtime
   needs their bounds, which the kernels may not read.  */
num
prologue::whole_descriptors (int table, num low, num high)
{
  for (int family : model.families)
    {
      const region_root &row = model.roots[family];
      if (model.table_of (family) != table
          || container_flag (row) != ACCPLUG_LINK_DESCRIPTOR)
        continue;
      tree element = strip_array_types (
          TREE_TYPE (get_base_address (model.accesses[row.holder].ref)));
      num size = MAX (int_size_in_bytes (element), 1);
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

/* What the region does with the rows, as flags.  */
unsigned
link_writer::use_flags ()
{
  bool is_loose = model.roots[row].family < 0, is_sure = false;
  unsigned flags = ACCPLUG_ROOT_COPY_IN | (is_loose ? ACCPLUG_LINK_LOOSE : 0);
  for (int member : members)
    {
      if (flow.gets_pointers (member))
        flags |= ACCPLUG_LINK_GETS_POINTERS;
      for (int index : flow.accesses_to (member))
        {
          const model_access &access = model.abstract->accesses[index];
          flags |= access.is_write ? ACCPLUG_ROOT_WRITTEN : 0;
          is_sure |= access.root == member
                     && (is_loose ? is_unconditional (
                             model, model.accesses[index].stmt->bb)
                                  : access.is_certain && !access.condition);
        }
    }
  if (!is_sure)
    flags |= ACCPLUG_ROOT_MAY_BE_UNUSED;
  else if (start.footprint_of (model.accesses[flow.holder (row)].root).is_exact)
    flags |= ACCPLUG_LINK_USES_ALL;
  return flags
         | (model.source.default_present ? ACCPLUG_ROOT_MUST_BE_PRESENT : 0);
}

/* Bounds on what ACCESS touches of a loose row.  */
footprint
link_writer::reach_of (int index)
{
  const region_access &access = model.accesses[index];
  footprint range = {};
  if (!flow.is_unmoved (access.root, row))
    return range;
  HOST_WIDE_INT bit, bits;
  poly_int64 first, size, most;
  bool is_reversed;
  tree base = access.ref ? get_ref_base_and_extent (access.ref, &first, &size,
                                                    &most, &is_reversed)
                         : NULL_TREE;
  if (!base || TREE_CODE (base) != MEM_REF || !most.is_constant (&bits)
      || bits <= 0 || !first.is_constant (&bit)
      || TREE_OPERAND (base, 0) != model.roots[access.root].base)
    return analysis_footprint (model.abstract, access.root, 0);
  bit += BITS_PER_UNIT * mem_ref_offset (base).force_shwi ().to_constant ();
  range.low = expr_constant (model.abstract, bit >> LOG2_BITS_PER_UNIT);
  range.high = expr_constant (model.abstract, CEIL (bit + bits, BITS_PER_UNIT));
  return range;
}

std::vector<footprint>
link_writer::find_reaches ()
{
  std::vector<footprint> ranges;
  if (model.roots[row].family >= 0)
    for (int member : members)
      ranges.push_back (start.footprint_of (member));
  else
    for (int access : flow.accesses_to (row))
      ranges.push_back (reach_of (access));
  return ranges;
}

word_list
link_writer::describe (tree *rows, bool leads_to_tables)
{
  const region_root &first = model.roots[row];
  unsigned container = container_flag (first);
  num is_bounded = 1, low = 0, high = 0;
  bool is_first = true;
  for (const footprint &range :
       container ? std::vector<footprint> () : find_reaches ())
    {
      is_bounded = range.low ? start.value (model.assumptions ()) : num (0);
      if (!range.low)
        break;
      num from = start.value (range.low), to = start.value (range.high);
      low = hold (is_first ? from : minimum (low, from));
      high = hold (is_first ? to : maximum (high, to));
      is_first = false;
    }

  word_list offsets = { word (offset) };
  if (container == ACCPLUG_LINK_VECTOR)
    offsets.push_back (word (offset + 8));
  word_list places
      = { string_address (model.roots[table].name.c_str ()), word (period),
          word (0), word ((HOST_WIDE_INT)offsets.size ()),
          constant_words ("accplug_pointers", offsets) };
  if (!*rows)
    *rows = constant_words ("accplug_rows",
                            root_info (model.describe (loaded_from (first)),
                                       first.element_type, false));
  unsigned flags = container | use_flags ()
                   | (leads_to_tables ? ACCPLUG_LINK_TO_TABLES : 0);
  return { low, high,
           num ((int)flags) | is_bounded * num (ACCPLUG_ROOT_BOUNDED),
           unshare_expr (*rows), constant_words ("accplug_places", places) };
}

/* Where the loose ROW may lie in its record, if it is one of a few pointers
   there; else a null alone.  The words beside those are no pointers.  */
static std::vector<tree>
member_offsets (region_model &model, int row)
{
  std::vector<tree> offsets;
  for (tree ref : each_element_of (loaded_from (model.roots[row])))
    {
      tree offset, pointer = split_address (ref, &offset);
      if (model.roots[row].family >= 0 || !model.is_root_base (pointer)
          || !tree_fits_shwi_p (offset))
        return { NULL_TREE };
      offsets.push_back (offset);
    }
  return offsets;
}

/* The links that start from the tables in *NUMBERS, which gets a number for the
   rows of each.  Those of families come first.  */
static std::vector<link_writer>
find_links (prologue &start, const pointer_flow &flow,
            std::map<int, int> *numbers)
{
  region_model &model = start.model;
  std::vector<link_writer> links;
  std::set<std::pair<int, int>> tried;
  auto add = [&] (int row, int table) {
    link_writer link (start, flow, row, table);
    if (model.roots[table].family >= 0)
      link.table = model.roots[table].family;
    if (!numbers->count (link.table)
        || !tried.insert ({ row, link.table }).second)
      return;
    for (tree only : member_offsets (model, row))
      if (link_writer each = link; each.find_places (only))
        {
          numbers->insert ({ row, -1 - (int)links.size () });
          links.push_back (each);
        }
  };
  for (int family : model.families)
    add (family, model.table_of (family));
  for (size_t before = -1; before != links.size ();)
    {
      before = links.size ();
      for (int row : flow.loose)
        for (int table : flow.sources (model.accesses[flow.holder (row)].root))
          add (row, table);
    }
  return links;
}

/* *NUMBERS has the number of each root that is mapped, and gets those of the
   rows.  Return whether every family is described.  */
bool
prologue::link_roots (const pointer_flow &flow, std::map<int, int> *numbers)
{

  std::vector<link_writer> links = find_links (*this, flow, numbers);
  std::set<int> tables;
  for (const link_writer &link : links)
    tables.insert (link.table);

  std::map<int, tree> rows;
  word_list words;
  for (link_writer &link : links)
    {
      words.push_back (num (numbers->at (link.table)));
      append_words (&words,
                    link.describe (&rows[link.row], tables.count (link.row)));
      linked.insert (link.row);
    }
  if (!words.empty ())
    emit_runtime_call ("accplug_link_roots",
                       { frame, num ((int)links.size ()),
                         address_of_variable (word_array (words)) });
  return std::all_of (model.families.begin (), model.families.end (),
                      [&] (int family) { return linked.count (family); });
}
