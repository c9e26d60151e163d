/* Tell the runtime which tables of pointers the kernels follow; see
   abi-links.h.  */

#include "abi-links.h"
#include "lower/prologue.h"
#include "region/descriptor.h"

/* Where in its table a family's pointers lie: at OFFSET, modulo PERIOD.  */
static bool
find_places (region_model &model, int family, int64_t *period, int64_t *offset)
{
  *period = 0;
  bool is_first = true;
  for (const region_root &row : model.roots)
    if (row.family == family)
      {
        const expr *place = model.abstract->accesses[row.holder].offset;
        if (!place)
          return false;
        int64_t step, fixed = expr_lattice (model.abstract, place, &step);
        /* Fortran's pointers step by a number of bytes in the descriptor.  */
        if (step % 8)
          step = int_size_in_bytes (
              TREE_TYPE (get_base_address (model.accesses[row.holder].ref)));
        if (is_first)
          *offset = fixed;
        *period = gcd (gcd (*period, step), fixed - *offset);
        is_first = false;
      }
  if (!*period)
    *period = HOST_WIDE_INT_1 << 40;
  *offset = (*offset % *period + *period) % *period;
  return *period % 8 == 0;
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

/* What the region does with FAMILY's rows, as flags.  */
static unsigned
use_flags (region_model &model, int family)
{
  unsigned flags = ACCPLUG_ROOT_COPY_IN | ACCPLUG_ROOT_MAY_BE_UNUSED;
  if (model.is_family_written (family))
    flags |= ACCPLUG_ROOT_WRITTEN;
  for (size_t index = 0; index < model.accesses.size (); index++)
    if (model.roots[model.accesses[index].root].family == family
        && model.abstract->accesses[index].is_certain
        && !model.abstract->accesses[index].condition)
      flags &= ~ACCPLUG_ROOT_MAY_BE_UNUSED;
  for (int other : model.families)
    if (model.table_of (other) == family)
      flags |= ACCPLUG_LINK_TO_TABLES;
  return flags
         | (model.source.default_present ? ACCPLUG_ROOT_MUST_BE_PRESENT : 0);
}

/* The words of a struct accplug_link from its LOW on; none if the runtime could
   not find FAMILY's pointers.  */
word_list
prologue::describe_link (int family)
{
  const region_root &first = model.roots[family];
  int64_t period, offset = 0;
  if (!find_places (model, family, &period, &offset))
    return {};
  unsigned container = container_flag (first);
  num is_bounded = 1, low = 0, high = 0;
  bool is_first = true;
  for (int row = 0; row < model.described_roots && !container; row++)
    if (model.roots[row].family == family)
      {
        footprint range = footprint_of (row);
        is_bounded
            = is_bounded & (range.low ? value (model.assumptions ()) : num (0));
        if (!range.low)
          break;
        low = is_first ? value (range.low) : minimum (low, value (range.low));
        high = is_first ? value (range.high)
                        : maximum (high, value (range.high));
        is_first = false;
      }

  word_list offsets = { word (offset) };
  if (container == ACCPLUG_LINK_VECTOR)
    offsets.push_back (word (offset + 8));
  word_list places
      = { string_address (model.roots[model.table_of (family)].name.c_str ()),
          word (period), word (0), word ((HOST_WIDE_INT)offsets.size ()),
          constant_words ("accplug_pointers", offsets) };
  return { low, high,
           num ((int)(container | use_flags (model, family)))
               | is_bounded * num (ACCPLUG_ROOT_BOUNDED),
           constant_words ("accplug_rows",
                           root_info (first.name, first.element_type, false)),
           constant_words ("accplug_places", places) };
}

/* PLACES has each root's number among those that are mapped.  Return whether
   every family is described.  */
bool
prologue::link_roots (const std::map<int, size_t> &places)
{
  const size_t width = sizeof (accplug_link) / 8;
  std::map<int, int> numbers (places.begin (), places.end ());
  word_list words;
  for (int family : model.families)
    {
      auto table = numbers.find (model.table_of (family));
      word_list rest
          = table == numbers.end () ? word_list () : describe_link (family);
      if (rest.empty ())
        continue;
      numbers[family] = -1 - (int)(words.size () / width);
      words.push_back (num (table->second));
      append_words (&words, rest);
      linked.push_back (family);
    }
  if (!words.empty ())
    {
      tree array = new_variable (
          build_array_type_nelts (uint64_type_node, words.size ()));
      for (size_t index = 0; index < words.size (); index++)
        emit_assign (word_at (array, index), words[index]);
      emit_runtime_call (
          "accplug_link_roots",
          { frame, num ((int)linked.size ()), address_of_variable (array) });
    }
  return linked.size () == model.families.size ();
}
