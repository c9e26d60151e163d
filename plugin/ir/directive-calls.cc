/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The constant half of a directive is read from its initialiser.  */

#include "ir/directive-calls.h"
#include "gcc/words.h"

/* The word at BYTES in the constant table at ADDRESS.  */
static tree
table_word (tree address, size_t bytes)
{
  STRIP_NOPS (address);
  return CONSTRUCTOR_ELT (DECL_INITIAL (TREE_OPERAND (address, 0)), bytes / 8)
      ->value;
}

data_call::data_call (gimple *stmt)
{
  static const char *const names[]
      = { "accplug_data_begin", "accplug_data_end", "accplug_data_enter",
          "accplug_data_exit", "accplug_update" };
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  if (!callee || !DECL_NAME (callee) || gimple_call_num_args (stmt) != 3
      || TREE_CODE (gimple_call_arg (stmt, 0)) != ADDR_EXPR
      || TREE_CODE (gimple_call_arg (stmt, 1)) != ADDR_EXPR)
    return;
  for (size_t index = 0; index < ARRAY_SIZE (names); index++)
    if (id_equal (DECL_NAME (callee), names[index]))
      kind = (data_call_kind)(DATA_CALL_BEGIN + index);
  if (!kind)
    return;
  table = get_base_address (TREE_OPERAND (gimple_call_arg (stmt, 1), 0));
  tree directive = gimple_call_arg (stmt, 0);
  tree infos = table_word (directive, offsetof (accplug_directive, infos));
  size_t count = tree_to_uhwi (
      table_word (directive, offsetof (accplug_directive, count)));
  for (size_t index = 0; index < count; index++)
    {
      auto member = [&] (size_t offset) {
        return tree_to_uhwi (
            table_word (infos, index * sizeof (accplug_item_info) + offset));
      };
      flags.push_back (member (offsetof (accplug_item_info, flags)));
      has_extents.push_back (member (offsetof (accplug_item_info, rank))
                             || member (offsetof (accplug_item_info, depth)));
    }
}

tree
data_call::item_word (size_t index, size_t member) const
{
  return word_at (table, (index * sizeof (accplug_item) + member) / 8);
}

HOST_WIDE_INT
item_table_offset (tree ref)
{
  poly_int64 offset;
  return get_addr_base_and_unit_offset (ref, &offset) ? offset.to_constant ()
                                                      : -1;
}
