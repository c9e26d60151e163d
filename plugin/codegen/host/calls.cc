/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the runtime which of a region's pointers reach the routines that it
   calls; see abi-calls.h.  */

#include "codegen/prologue.h"
#include "extract/constraints.h"

static bool
calls_any_routine (const region_model &model)
{
  bool found = false;
  for (basic_block block : model.loops[0].blocks)
    for_each_stmt (block, [&] (gimple *stmt) {
      found |= is_gimple_call (stmt) && calls_unknown_code (stmt)
               && calls_routine (as_a<gcall *> (stmt));
    });
  return found;
}

/* POINTER_ARRAYS has the runtime's number for each base that is mapped or
 * linked.  */
void
prologue::follow_calls (const std::map<int, int> &pointer_arrays)
{
  if (!calls_any_routine (model))
    return;
  constraint_list constraints;
  auto number_of = [&] (tree operand) {
    bool is_name = TREE_CODE (operand) == SSA_NAME;
    tree object = is_name ? operand : get_base_address (operand);
    if (TREE_CODE (object) == MEM_REF)
      object = TREE_OPERAND (object, 0);
    if (!model.is_base_node (object))
      return -1;
    int index = is_name ? model.base_of_pointer (operand)
                        : model.base_of_ref (operand);
    const region_base &base = model.bases[index];
    auto pointer_array
        = pointer_arrays.find (base.family >= 0 ? base.family : index);
    if (pointer_array != pointer_arrays.end ())
      constraints.add_pointer_array (index, pointer_array->second,
                                     base.is_written);
    else if (base.kind != BASE_DERIVED)
      constraints.add_own (index, base.is_written);
    else
      return -1;
    return index;
  };
  constraints.add_region (model.fn,
                          { number_of, [&] (gimple *stmt) {
                             return model.is_hoisted (gimple_get_lhs (stmt));
                           } });
  word_list words = constraints.words ();
  words.push_back (NULL_TREE);
  emit_runtime_call ("accplug_follow_calls",
                     { frame, writable_words ("accplug_calls", words) });
}
