/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's threads: PTX instructions on a GPU, calls on the simulator, and
   constants on multicore, where a block is one thread.  */

#include "codegen/kernel/threads.h"
#include "ptx/ptx.h"

static tree
narrow (tree value)
{
  return fold_convert (unsigned_type_node, value);
}

threads::threads (new_function &function, gimple_seq *entry,
                  accplug_target target, tree lane)
    : target (target), function (function), entry (entry), lane (lane)
{
}

num
threads::query (const char *name, int axis, size_t offset)
{
  std::string instruction
      = std::string ("mov.u32 %0, %%") + name + "." + "xyz"[axis] + ";";
  tree &value = known[instruction];
  emitting at_entry (function, entry);
  if (!value)
    value = emit_value (num (
        lane ? memory_at (uint64_type_node,
                          offset_by (lane, (int)offset + 8 * axis))
             : emit_ptx (instruction.c_str (), unsigned_type_node, {}, false)));
  return value;
}

num
threads::launched_thread (int axis)
{
  return query ("tid", axis, offsetof (accplug_lane, thread));
}

num
threads::thread (int axis)
{
  if (!has_lanes () || fixed_sizes[axis] == 1)
    return 0;
  if (layout != LAYOUT_PATCHES)
    return launched_thread (axis ^ (layout == LAYOUT_TRANSPOSED));
  num number = rank (LEVELS_BLOCK);
  return axis ? (number >> num (2) & num (7)) | (number >> num (4) & num (8))
              : (number & num (3)) | (number >> num (3) & num (12));
}

num
threads::block_size (int axis)
{
  if (!has_lanes () || fixed_sizes[axis])
    return has_lanes () ? fixed_sizes[axis] : 1;
  return query ("ntid", axis ^ (layout == LAYOUT_TRANSPOSED),
                offsetof (accplug_lane, threads));
}

num
threads::block ()
{
  return query ("ctaid", 0, offsetof (accplug_lane, block));
}

num
threads::grid_size ()
{
  return fixed_grid ? fixed_grid
                    : query ("nctaid", 0, offsetof (accplug_lane, blocks)).node;
}

num
threads::rank (unsigned levels)
{
  num number = 0;
  if (levels & LEVEL_GANG)
    number = block ();
  if (layout != LAYOUT_PLAIN && (levels & LEVELS_BLOCK) == LEVELS_BLOCK)
    return number * count (LEVELS_BLOCK) + launched_thread (0)
           + launched_thread (1) * block_size (layout == LAYOUT_TRANSPOSED);
  if (levels & LEVEL_WORKER)
    number = number * block_size (1) + thread (1);
  return levels & LEVEL_VECTOR ? number * block_size (0) + thread (0) : number;
}

num
threads::count (unsigned levels)
{
  num total = 1;
  if (levels & LEVEL_GANG)
    total = grid_size ();
  if (levels & LEVEL_WORKER)
    total = total * block_size (1);
  return levels & LEVEL_VECTOR ? total * block_size (0) : total;
}

tree
threads::shared_memory ()
{
  tree &value = known["shared"];
  emitting at_entry (function, entry);
  if (!value)
    value = lane ? emit_value (memory_at (
                ptr_type_node,
                offset_by (lane, (int)offsetof (accplug_lane, shared))))
                 : emit_ptx ("cvta.shared.u64 %0, accplug_shared;",
                             ptr_type_node, {}, false);
  return value;
}

/* The lanes of this warp that are in the group.  */
num
threads::warp_mask (unsigned levels)
{
  if (levels != LEVEL_VECTOR || is_converged || fixed_sizes[0] == WARP_SIZE)
    return (HOST_WIDE_INT)0xffffffff;
  tree &value = known["mask"];
  emitting at_entry (function, entry);
  if (!value)
    {
      num width = minimum (block_size (0), WARP_SIZE);
      num first = (thread (1) * width) & num (WARP_SIZE - 1);
      value = emit_value (((num (1) << width) - num (1)) << first);
    }
  return value;
}

/* Wait for the lanes of MASK.  */
void
threads::meet (num mask)
{
  if (lane)
    emit_runtime_call ("accplug_sim_sync_warp", { mask });
  else
    emit_ptx ("bar.warp.sync %0;", NULL_TREE, { narrow (mask) }, true);
}

void
threads::sync (unsigned levels)
{
  if (!levels || !has_lanes ())
    return;
  cooperates = true;
  emit_if (
      levels == LEVEL_VECTOR && layout == LAYOUT_PLAIN
          ? less (WARP_SIZE, block_size (0))
          : num (1),
      [&] {
        /* Not bar.sync, since GCC may copy it into both arms of a branch. */
        if (lane)
          emit_runtime_call ("accplug_sim_sync_block", {});
        else
          emit_ptx ("barrier.sync 0;", NULL_TREE, {}, true);
      },
      [&] { meet (warp_mask (levels)); });
}

void
threads::sync_warp ()
{
  cooperates = true;
  meet (warp_mask (LEVELS_BLOCK));
}

/* VALUE in the lane WHICH; or if IS_RELATIVE, that differs by those bits.  */
tree
threads::fetch (tree value, num mask, num which, bool is_relative)
{
  cooperates = true;
  auto half = [&] (tree bits) {
    num own = rank (LEVELS_BLOCK) & num (WARP_SIZE - 1);
    return fold_convert (
        uint64_type_node,
        lane ? emit_runtime_call (
            "accplug_sim_shuffle",
            { mask, narrow (bits), is_relative ? own ^ which : which },
            unsigned_type_node)
             : emit_ptx (is_relative ? "shfl.sync.bfly.b32 %0, %1, %2, 31, %3;"
                                     : "shfl.sync.idx.b32 %0, %1, %2, 31, %3;",
                         unsigned_type_node,
                         { narrow (bits), narrow (which), narrow (mask) },
                         true));
  };
  tree type = TREE_TYPE (value), shift = num (32);
  bool is_wide = int_size_in_bytes (
                     TREE_CODE (type) == COMPLEX_TYPE ? TREE_TYPE (type) : type)
                 > 4;
  std::vector<tree> words = split_words (value);
  for (tree &bits : words)
    {
      tree low = half (bits);
      if (is_wide)
        low = build2 (
            BIT_IOR_EXPR, uint64_type_node, low,
            build2 (LSHIFT_EXPR, uint64_type_node,
                    half (build2 (RSHIFT_EXPR, uint64_type_node, bits, shift)),
                    shift));
      bits = emit_value (low);
    }
  return join_words (type, words.data ());
}

tree
threads::shuffle (tree value, num distance, unsigned levels)
{
  return fetch (value, warp_mask (levels), distance, true);
}

tree
threads::read_lane (tree value, int source)
{
  return fetch (value, warp_mask (LEVELS_BLOCK), source, false);
}

void
threads::fence ()
{
  if (lane)
    emit_call (builtin_decl_explicit (BUILT_IN_ATOMIC_THREAD_FENCE),
               { num (MEMMODEL_SEQ_CST) });
  else
    emit_ptx ("fence.acq_rel.gpu;", NULL_TREE, {}, true);
}

num
threads::peek (tree address)
{
  return lane ? emit_call (builtin_decl_explicit (BUILT_IN_ATOMIC_LOAD_8),
                           { address, num (MEMMODEL_RELAXED) })
              : emit_ptx ("ld.relaxed.gpu.u64 %0, [%1];", uint64_type_node,
                          { address }, true);
}

void
threads::poke (tree address, num word)
{
  if (lane)
    emit_call (builtin_decl_explicit (BUILT_IN_ATOMIC_STORE_8),
               { address, word, num (MEMMODEL_RELAXED) });
  else
    emit_ptx ("st.relaxed.gpu.u64 [%0], %1;", NULL_TREE, { address, word },
              true);
}

void
threads::yield ()
{
  if (!has_lanes ())
    emit_call (build_fn_decl ("sched_yield", build_function_type_list (
                                                 integer_type_node, NULL_TREE)),
               {});
}

void
threads::keep_rolled ()
{
  if (!lane)
    emit_ptx (".pragma \"nounroll\";", NULL_TREE, {}, true);
}

num
threads::fresh (num value)
{
  return lane ? value.node
              : emit_ptx ("mov.b32 %0, %1;", unsigned_type_node,
                          { narrow (value) }, true);
}

num
threads::show_aligned (tree offset, int bytes)
{
  return lane ? offset
              : emit_ptx ("and.b32 %0, %1, %2;", unsigned_type_node,
                          { narrow (offset), narrow (num (-bytes)) }, false);
}

/* ptx/registers.c moves this to the kernel's head.  */
void
threads::allow_registers (int count)
{
  if (!lane && count)
    emit_ptx ((PTX_REGISTERS_NOTE + std::to_string (count)).c_str (), NULL_TREE,
              {}, true);
}

tree
threads::multiply_high (tree left, tree right)
{
  tree type = TREE_TYPE (left);
  int bits = TYPE_PRECISION (type);
  if (!lane)
    return emit_ptx (bits == 32 ? "mul.hi.u32 %0, %1, %2;"
                                : "mul.hi.u64 %0, %1, %2;",
                     type, { left, right }, false);
  tree wide = build_nonstandard_integer_type (2 * bits, 1);
  return emit_value (fold_convert (
      type, build2 (RSHIFT_EXPR, wide,
                    build2 (MULT_EXPR, wide, fold_convert (wide, left),
                            fold_convert (wide, right)),
                    num (bits))));
}

void
threads::prefetch (tree address)
{
  if (!lane)
    emit_ptx ("prefetch.global.L2 [%0];", NULL_TREE, { address }, true);
}
