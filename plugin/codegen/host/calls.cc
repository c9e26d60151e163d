/* Tell the runtime which of a region's pointers reach the routines that it
   calls; see abi-calls.h.  */

#include "codegen/prologue.h"
#include "extract/steps.h"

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

/* TABLES has the runtime's number for each root that is mapped or linked.  */
void
prologue::follow_calls (const std::map<int, int> &tables)
{
  if (!calls_any_routine (model))
    return;
  step_list steps;
  auto number_of = [&] (tree operand) {
    bool is_name = TREE_CODE (operand) == SSA_NAME;
    tree base = is_name ? operand : get_base_address (operand);
    if (TREE_CODE (base) == MEM_REF)
      base = TREE_OPERAND (base, 0);
    if (!model.is_root_base (base))
      return -1;
    int index = is_name ? model.root_of_pointer (operand)
                        : model.root_of_ref (operand);
    const region_root &root = model.roots[index];
    auto table = tables.find (root.family >= 0 ? root.family : index);
    if (table != tables.end ())
      steps.add_table (index, table->second, root.is_written);
    else if (root.kind != ROOT_DERIVED)
      steps.add_own (index, root.is_written);
    else
      return -1;
    return index;
  };
  steps.add_region (model.fn,
                    { number_of, [&] (gimple *stmt) {
                       return model.is_fetched (gimple_get_lhs (stmt));
                     } });
  word_list words = steps.words ();
  words.push_back (NULL_TREE);
  emit_runtime_call ("accplug_follow_calls",
                     { frame, writable_words ("accplug_calls", words) });
}
