/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Update memory atomically, on each target.  */

#include "target/atomics.h"
#include "gcc/inline-ptx.h"
#include "ir/operators.h"
#include "gcc/thunks.h"
#include "common/abi-compute.h"

gimple *
build_atomic_add (unsigned target, tree old, tree address, tree value)
{
  tree type = TYPE_MAIN_VARIANT (TREE_TYPE (old));
  bool is_float = TYPE_PRECISION (type) == 32;
  if (target == ACCPLUG_TARGET_NVPTX)
    return build_ptx (is_float ? "atom.add.f32 %0, [%1], %2;"
                               : "atom.add.f64 %0, [%1], %2;",
                      old, { address, value }, true);
  tree callee = runtime_function (
      is_float ? "accplug_atomic_add_float" : "accplug_atomic_add_double",
      build_function_type_list (type, ptr_type_node, type, NULL_TREE));
  gcall *call = gimple_build_call (callee, 2, address, value);
  gimple_call_set_lhs (call, old);
  gimple_call_set_nothrow (call, true);
  return call;
}

void
emit_atomic_update (reduction_op op, tree target, tree value, unsigned device)
{
  tree type = TREE_TYPE (target),
       address = emit_value (build_fold_addr_expr (target));
  HOST_WIDE_INT bytes = int_size_in_bytes (type);
  if (TREE_CODE (type) == COMPLEX_TYPE)
    {
      for (int part = 0; part < 2; part++)
        emit_atomic_update (
            op,
            memory_at (TREE_TYPE (type), offset_by (address, part * bytes / 2)),
            emit_value (build1 (part ? IMAGPART_EXPR : REALPART_EXPR,
                                TREE_TYPE (type), value)),
            device);
      return;
    }
  auto sized = [&] (built_in_function first) {
    return builtin_decl_explicit (
        (built_in_function)(first + exact_log2 (bytes)));
  };
  if (op == REDUCE_ADD && INTEGRAL_TYPE_P (type)
      && TREE_CODE (type) != BOOLEAN_TYPE)
    {
      emit_call (sized (BUILT_IN_ATOMIC_FETCH_ADD_1),
                 { address, value, num (MEMMODEL_RELAXED) });
      return;
    }
  if (op == REDUCE_ADD && SCALAR_FLOAT_TYPE_P (type)
      && (bytes == 4 || bytes == 8))
    return emit (build_atomic_add (device, new_variable (type), address,
                                   emit_value (value)));
  num done = emit_copy (num (0));
  tree seen = emit_copy (target);
  emit_while (
      [&] { return equal (done, 0); },
      [&] {
        tree expected = split_words (seen)[0];
        tree wanted
            = split_words (emit_value (reduction_combine (op, seen, value)))[0];
        tree found = emit_call (sized (BUILT_IN_SYNC_VAL_COMPARE_AND_SWAP_1),
                                { address, expected, wanted });
        emit_assign (done,
                     equal (found, fold_convert (TREE_TYPE (found), expected)));
        found = emit_value (fold_convert (uint64_type_node, found));
        emit_assign (seen, join_words (type, &found));
      });
}
