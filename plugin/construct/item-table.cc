/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hand a directive's items to the runtime.

   In: the items.  Out: a constant description of them, and code that stores
   where they lie.  */

#include "construct/items.h"
#include "common/abi-data.h"
#include "gcc/options.h"

static const unsigned item_words = sizeof (accplug_item) / sizeof (uint64_t);
static const unsigned transfers = ACCPLUG_ITEM_TO_DEVICE | ACCPLUG_ITEM_TO_HOST;

/* The holder of ENTRY's base, if it could be present on a device.  A local one
   cannot, unless the program takes its address.  */
static tree
attachable_holder (const item &entry)
{
  tree holder = entry.place.holder;
  if (!holder || !DECL_P (holder))
    return holder && REFERENCE_CLASS_P (holder) ? holder : NULL_TREE;
  if (is_global_var (holder) || DECL_HAS_VALUE_EXPR_P (holder))
    return holder;
  return !lang_GNU_Fortran () && TREE_ADDRESSABLE (holder) ? holder : NULL_TREE;
}

/* What the EXTENTS of ENTRY hold.  */
static word_list
extents_of (const item &entry)
{
  const storage &place = entry.place;
  if (!place.rows.empty ())
    return place.rows;
  if (place.strides.empty () || !(entry.flags & transfers))
    return {};
  word_list extents = { place.element_bytes };
  append_words (&extents, place.strides);
  return extents;
}

int
element_kind (tree type)
{
  if (SCALAR_FLOAT_TYPE_P (type))
    return 'f';
  if (INTEGRAL_TYPE_P (type))
    return TYPE_UNSIGNED (type) ? 'u' : 'i';
  return 0;
}

/* The words of ENTRY's struct accplug_item_info.  */
static word_list
describe (const item &entry)
{
  const storage &place = entry.place;
  tree element = place.element_type;
  if (TREE_CODE (element) == COMPLEX_TYPE)
    element = TREE_TYPE (element);
  tree holder = place.holder;
  size_t depth = place.rows.size () / 2;
  return { string_address (entry.source.text),
           word (entry.flags),
           word (MAX (int_size_in_bytes (element), 0)),
           word (element_kind (element)),
           word (holder ? int_size_in_bytes (TREE_TYPE (holder)) : 0),
           word (depth ? 0 : extents_of (entry).size () / 2),
           word (depth) };
}

static tree
describe (const construct &directive, const std::vector<item> &items)
{
  word_list infos;
  for (const item &entry : items)
    append_words (&infos, describe (entry));

  uint64_t flags = (uint64_t)options.targets << ACCPLUG_DIRECTIVE_TARGETS_SHIFT;
  if (construct_find (directive, CLAUSE_FINALIZE))
    flags |= ACCPLUG_DIRECTIVE_FINALIZE;
  if (construct_find (directive, CLAUSE_IF_PRESENT))
    flags |= ACCPLUG_DIRECTIVE_IF_PRESENT;

  word_list words = { word (ACCPLUG_FORMAT_VERSION) };
  append_words (&words, site_words (directive.location, current_function_decl));
  append_words (&words, { word (flags), word (items.size ()),
                          constant_words ("accplug_infos", infos) });
  return constant_words ("accplug_directive", words);
}

static void
store_words (tree array, size_t first, const word_list &values, gimple_seq *seq)
{
  for (tree value : values)
    gimplify_assign (word_at (array, first++), unshare_expr (to_word (value)),
                     seq);
}

item_table
item_table_fill (const construct &directive, const std::vector<item> &items,
                 gimple_seq *seq)
{
  /* The extents follow the items in the same array.  */
  size_t size = items.size () * item_words;
  size_t next_extent = size;
  for (const item &entry : items)
    size += extents_of (entry).size ();
  item_table table
      = { describe (directive, items), local_words ("accplug_items", size) };

  for (size_t index = 0; index < items.size (); index++)
    {
      const storage &place = items[index].place;
      tree holder = attachable_holder (items[index]);
      word_list extents = extents_of (items[index]);
      store_words (
          table.items, index * item_words,
          { place.base, place.address, place.bytes ? place.bytes : word (1),
            holder ? build_fold_addr_expr (holder) : NULL_TREE,
            extents.empty ()
                ? NULL_TREE
                : build_fold_addr_expr (word_at (table.items, next_extent)) },
          seq);
      store_words (table.items, next_extent, extents, seq);
      next_extent += extents.size ();
    }
  return table;
}

tree
item_table_base (const item_table &table, size_t index)
{
  return word_at (table.items, index * item_words);
}

void
item_table_end (const item_table &table, gimple_seq *seq)
{
  gimple_seq_add_stmt (
      seq, gimple_build_assign (table.items,
                                build_end_of_life (TREE_TYPE (table.items))));
}
