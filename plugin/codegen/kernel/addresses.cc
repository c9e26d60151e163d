/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A GPU kernel's addresses.

   An affine address is rebuilt as a pointer that the launcher computes, plus
   counters times strides, plus a constant.  Accesses then share their
   arithmetic, and equal addresses in a tile are visibly equal.  */

#include "codegen/kernel/kernel.h"

/* The term of the simplified VALUE that is a constant.  */
static HOST_WIDE_INT
constant_term (const expr *value)
{
  if (value->kind == EXPR_CONSTANT)
    return value->value;
  if (value->kind != EXPR_ADD && value->kind != EXPR_SUBTRACT)
    return 0;
  HOST_WIDE_INT right = constant_term (value->operands[1]);
  return constant_term (value->operands[0])
         + (value->kind == EXPR_ADD ? right : -right);
}

/* Whether nothing can change BASE's bytes while this kernel runs.  */
bool
kernel::is_read_only (int base)
{
  if (base < 0 || (model.kernel_flags & ACCPLUG_KERNEL_WRITES_ANYWHERE)
      || !job.statements.empty ())
    return false;
  for (const region_access &store : model.accesses)
    if (store.writes () && !model.are_disjoint (store.base, base)
        && (model.encloses (plan.top, model.home (store.stmt->bb))
                ? store.base == base || !is_separate (base)
                : job.finishes_region
                      && marker_of (store.stmt) != MARKER_RESULT))
      return false;
  return true;
}

/* Whether the plan keeps BASE apart from the nest's other bases, and nothing
   else in the kernel touches it.  */
bool
kernel::is_separate (int base)
{
  if (!plan.is_separate || base < 0 || model.bases[base].kind > BASE_GLOBAL)
    return false;
  auto known = separate_bases.find (base);
  if (known != separate_bases.end ())
    return known->second;
  bool is_inside = false, is_after = false;
  for (const region_access &access : model.accesses)
    if (access.base == base)
      (model.encloses (plan.top, model.home (access.stmt->bb)) ? is_inside
                                                               : is_after)
          = true;
  return separate_bases[base] = is_inside && !(is_after && job.finishes_region);
}

/* Tell GCC of the bases that are apart, as if they were restrict.  */
tree
kernel::memory_like (tree ref, tree address)
{
  tree memory = copier::memory_like (ref, address);
  int base = model.base_of_ref (ref);
  if (is_separate (base) && TREE_CODE (memory) == MEM_REF && base < SHRT_MAX)
    {
      MR_DEPENDENCE_CLIQUE (memory) = BASES_CLIQUE;
      MR_DEPENDENCE_BASE (memory) = base + 1;
    }
  return memory;
}

/* POINTER, which leads into BASE, marked for ptx/spaces.c as global.  */
tree
kernel::as_global (tree pointer, int base)
{
  if (cache_shifts.count (base))
    return pointer;
  tree &known = global_pointers[pointer];
  emitting at_entry (function, &entry);
  if (!known)
    known = team.target == ACCPLUG_TARGET_NVPTX && DECL_P (pointer)
                ? emit_ptx (is_read_only (base) ? "cvta.to.global.u64 %0, %1;"
                                                : "cvta.global.u64 %0, %1;",
                            ptr_type_node, { pointer }, false)
                : pointer;
  return known;
}

/* Whether affine_address can find ACCESS.  */
bool
kernel::is_affine (int access)
{
  const region_access &real = model.accesses[access];
  const region_base &base = model.bases[real.base];
  bool is_slot
      = is_own (real.base)
        && (base.kind == BASE_LOCAL
                ? !is_replicated (real.base)
                : is_pooled (real.base) && addresses.count (real.base));
  return team.has_lanes () && !runs_alone
         && (base.kind <= BASE_GLOBAL || is_slot)
         && model.abstract->accesses[access].loop == model.home (real.stmt->bb)
         && (!has_assumptions || plan.tests_sizes)
         && access_start (model.abstract, access, plan.top);
}

/* How far ACCESS, which is affine, moves in one iteration of LOOP.  */
num
kernel::stride_of (int access, int loop)
{
  const expr *stride = planned_stride (
      model.abstract, &plan, model.abstract->accesses[access].offset, loop);
  return invariant_of_kernel (stride);
}

/* ACCESS's address in the current copy, or in the given ITERATIONS of some of
   its loops.  */
tree
kernel::affine_address (int access, const std::map<int, num> &iterations)
{
  struct model *abstract = model.abstract;
  const model_access &described = abstract->accesses[access];
  const expr *rest = access_start (abstract, access, plan.top);
  std::set<int> loops;
  for (int loop = described.loop; model.encloses (plan.top, loop);
       loop = model.loops[loop].parent)
    loops.insert (loop);

  num moving = 0;
  for (int loop : loops)
    {
      num iteration = counter (loop);
      HOST_WIDE_INT ahead = unrolled.count (loop) ? unrolled[loop] : 0;
      if (iterations.count (loop))
        iteration = iterations.at (loop);
      else if (positions.count (loop))
        {
          num distance = positions[loop].distance (copy);
          iteration = positions[loop].iteration;
          if (CONSTANT_CLASS_P (distance.node))
            ahead = tree_to_shwi (distance);
          else
            iteration = iteration + distance;
        }
      const expr *stride
          = planned_stride (abstract, &plan, described.offset, loop);

      rest = offset_advanced (abstract, rest, stride,
                              expr_constant (abstract, ahead));
      if (!plan.loops[loop].is_unrolled_whole)
        moving = hold (moving + hold (iteration * stride_of (access, loop)));
    }

  HOST_WIDE_INT fixed = constant_term (rest);
  rest = offset_advanced (abstract, rest, expr_constant (abstract, fixed),
                          expr_constant (abstract, -1));
  if (is_own (described.base))
    {
      tree slot = addresses.count (described.base)
                      ? addresses[described.base]
                      : base_address (described.base);
      num spacing = interleaved.count (described.base) ? WARP_SIZE : 1;
      return offset_by (
          offset_by (slot, (invariant_of_kernel (rest) + moving) * spacing),
          num (fixed) * spacing);
    }
  tree start = from_host ("start" + std::to_string (described.base) + " "
                              + std::to_string ((uintptr_t)rest),
                          [&] () -> std::vector<tree> {
                            return { emit_copy (offset_by (
                                host.base_address (described.base),
                                host.before (plan.top, rest, &job.terms))) };
                          })[0];
  return offset_by (offset_by (as_global (start, described.base), moving),
                    fixed);
}
