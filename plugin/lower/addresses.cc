/* A GPU kernel's addresses.

   An affine address is rebuilt as a pointer that the launcher computes, plus
   counters times strides, plus a constant.  Accesses then share their
   arithmetic, and equal addresses in a tile are visibly equal.  */

#include "lower/kernel.h"
#include "lower/launcher.h"

static const expr *
sum (model *abstract, const expr *left, const expr *right, HOST_WIDE_INT times)
{
  return expr_simplify (
      abstract, expr_binary (abstract, EXPR_ADD, left,
                             expr_binary (abstract, EXPR_MULTIPLY, right,
                                          expr_constant (abstract, times))));
}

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

/* Whether nothing can change ROOT's bytes while this kernel runs.  */
bool
kernel::is_read_only (int root)
{
  if (root < 0 || (model.kernel_flags & ACCPLUG_KERNEL_WRITES_ANYWHERE)
      || !job.statements.empty ())
    return false;
  for (const region_access &store : model.accesses)
    if (store.writes () && !model.are_apart (store.root, root)
        && (model.encloses (plan.top, model.home (store.stmt->bb))
            || (job.finishes_region
                && marker_of (store.stmt) != MARKER_RESULT)))
      return false;
  return true;
}

/* POINTER, which leads into ROOT, marked for ptx/spaces.c as global.  */
tree
kernel::as_global (tree pointer, int root)
{
  tree &known = global_pointers[pointer];
  emitting at_entry (function, &entry);
  if (!known)
    known = team.target == ACCPLUG_TARGET_NVPTX && DECL_P (pointer)
                ? emit_ptx (is_read_only (root) ? "cvta.to.global.u64 %0, %1;"
                                                : "cvta.global.u64 %0, %1;",
                            ptr_type_node, { pointer }, false)
                : pointer;
  return known;
}

/* ACCESS's address in the current copy; null if it is not affine.  */
tree
kernel::affine_address (int access)
{
  struct model *abstract = model.abstract;
  const model_access &described = abstract->accesses[access];
  const expr *rest = described.offset;
  int top = plan.top;
  if (!rest || !top || hoisting || !team.has_lanes ()
      || !model.roots[described.root].is_hosts ()
      || model.roots[described.root].kind == ROOT_CONSTANT || runs_alone
      || described.loop != model.home (model.accesses[access].stmt->bb)
      || !model.encloses (top, described.loop)
      || (has_assumptions && !plan.tests_sizes))
    return NULL_TREE;

  std::map<int, const expr *> strides;
  for (int loop = described.loop; model.encloses (top, loop);
       loop = model.loops[loop].parent)
    {
      const expr *stride = strides[loop]
          = expr_stride (abstract, described.offset, loop);
      if (!stride || expr_varies (abstract, stride, top))
        return NULL_TREE;
      rest = sum (abstract, rest,
                  expr_binary (abstract, EXPR_MULTIPLY, stride,
                               expr_counter (abstract, loop)),
                  -1);
    }
  if (expr_varies (abstract, rest, top))
    return NULL_TREE;

  num moving = 0;
  for (auto &each : strides)
    {
      auto place = positions.find (each.first);
      num iteration = place == positions.end () ? counter (each.first)
                                                : place->second.iteration;
      if (place != positions.end () && place->second.steps (copy))
        {
          num distance
              = num (place->second.stride) * num (place->second.steps (copy));
          if (CONSTANT_CLASS_P (distance.node))
            rest = sum (abstract, rest, each.second, tree_to_shwi (distance));
          else
            iteration = iteration + distance;
        }
      if (unrolled.count (each.first))
        rest = sum (abstract, rest, each.second, unrolled[each.first]);
      if (plan.loops[each.first].is_unrolled_whole)
        continue;
      num stride = each.second->kind == EXPR_CONSTANT
                       ? num ((HOST_WIDE_INT)each.second->value)
                       : num (from_host (
                           "stride" + std::to_string ((uintptr_t)each.second),
                           [&] () -> std::vector<tree> {
                             return { hold (host.before (top, each.second)) };
                           })[0]);
      moving = hold (moving + hold (iteration * stride));
    }

  HOST_WIDE_INT fixed = constant_term (rest);
  rest = sum (abstract, rest, expr_constant (abstract, fixed), -1);
  tree start = from_host (
      "start" + std::to_string (described.root) + " "
          + std::to_string ((uintptr_t)rest),
      [&] () -> std::vector<tree> {
        return { emit_copy (offset_by (host.root_address (described.root),
                                       host.before (top, rest))) };
      })[0];
  return offset_by (offset_by (as_global (start, described.root), moving),
                    fixed);
}
