/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find a base, and an access in it.  */

#include "codegen/kernel/addresses.h"
#include "codegen/kernel/cached.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/storage.h"

struct addresses
{
  bool is_exact;        /* The model's offsets are, in this kernel.  */
  struct memo globals;  /* By pointer.  */
  struct memo separate; /* By base: a truth value.  */
};

void
addresses_begin (struct kernel *kernel)
{
  STATE (kernel, addresses)->is_exact
      = !has_assumptions (kernel->source) || kernel->plan->tests_sizes;
}

/* Whether the nest touches BASE, and nothing else in the kernel does.  */
static bool
is_nests_alone (const struct kernel *kernel, int base)
{
  bool is_inside = false;
  FOR_EACH_AT (access, kernel->source->accesses)
    if (access->base == base && is_in_nest (kernel, access->stmt->loop))
      is_inside = true;
    else if (access->base == base && kernel->job->finishes_region)
      return false;
  return is_inside;
}

bool
is_separate (struct kernel *kernel, int base)
{
  if (!kernel->plan->is_separate || base < 0
      || base_at (kernel->source, base).origin > FROM_GLOBAL)
    return false;
  tree *known = &MEMO (kernel->addresses->separate, base, 0);
  if (!*known)
    *known = num (is_nests_alone (kernel, base));
  return num_is (*known, 1);
}

/* Whether nothing can change BASE's bytes while this kernel runs.  */
static bool
is_read_only (struct kernel *kernel, int base)
{
  const struct source *source = kernel->source;
  if (base < 0 || source->writes_anywhere || kernel->job->statements.count)
    return false;
  FOR_EACH_AT (store, source->accesses)
    if (store->writes && !are_disjoint (source, store->base, base)
        && (is_in_nest (kernel, store->stmt->loop)
                ? store->base == base || !is_separate (kernel, base)
                : kernel->job->finishes_region
                      && store->stmt->call != MARKS_RESULT))
      return false;
  return true;
}

/* A routine's pointers may lead into any kind of memory.  */
tree
as_global (struct kernel *kernel, tree pointer, int base)
{
  if (kernel->routine || kernel->team->lane || !is_variable (pointer)
      || cache_shift (kernel, base))
    return pointer;
  tree *known = &MEMO (kernel->addresses->globals, pointer, 0);
  AT_ENTRY (kernel);
  if (!*known)
    *known = emit_instruction (is_read_only (kernel, base)
                                   ? "cvta.to.global.u64 %0, %1;"
                                   : "cvta.global.u64 %0, %1;",
                               ADDRESS_TYPE, VALUES (pointer), false);
  return *known;
}

tree
base_address (struct kernel *kernel, int index)
{
  struct code_base base = base_at (kernel->source, index);
  if (kernel->routine && base.origin == FROM_POINTER)
    return outside_value (kernel, base.node);
  if (kernel->routine && base.origin == FROM_GLOBAL)
    return global_address (base.node);
  tree object = object_for (kernel, base.node, index);
  if (object)
    return emit_value (address_taken (object));
  if (is_own (kernel, index))
    return private_storage (kernel, index, variable_bytes (base.node));
  tree *host = host_values (kernel->job, __func__, index);
  if (!*host)
    {
      ON_HOST (kernel->job);
      *host = base_address_in (kernel->job->host->copier, index);
    }
  return as_global (kernel, argument (kernel, *host), index);
}

bool
is_affine (struct kernel *kernel, int access)
{
  const struct code_access *real = &kernel->source->accesses.at[access];
  enum base_origin origin = base_at (kernel->source, real->base).origin;
  bool is_slot
      = is_own (kernel, real->base)
        && (origin == FROM_LOCAL ? !is_replicated (kernel, real->base)
                                 : is_pooled (kernel, real->base)
                                       && storage_slot (kernel, real->base));
  return kernel->team->has_lanes && !kernel->runs_alone
         && (origin <= FROM_GLOBAL || is_slot)
         && kernel->model->accesses[access].loop == real->stmt->loop
         && kernel->addresses->is_exact
         && access_start (kernel->model, access, kernel->plan->top);
}

static const struct expr *
stride_term (const struct kernel *kernel, int access, int loop)
{
  return planned_stride (kernel->model, kernel->plan,
                         kernel->model->accesses[access].offset, loop);
}

tree
stride_of (struct kernel *kernel, int access, int loop)
{
  return invariant (kernel, stride_term (kernel, access, loop));
}

/* The term of the simplified VALUE that is a constant.  */
static int64_t
constant_term (const struct expr *value)
{
  if (value->kind == EXPR_CONSTANT)
    return value->value;
  if (value->kind != EXPR_ADD && value->kind != EXPR_SUBTRACT)
    return 0;
  int64_t right = constant_term (value->operands[1]);
  return constant_term (value->operands[0])
         + (value->kind == EXPR_ADD ? right : -right);
}

/* The current copy's iteration of LOOP, less the constant *AHEAD.  */
static tree
current_iteration (struct kernel *kernel, int loop, int64_t *ahead)
{
  if (!kernel->positions[loop].count)
    return counter_of (kernel->copier, loop);
  tree distance = position_distance (kernel, loop);
  if (!is_constant (distance))
    return position_of (kernel, loop);
  *ahead = constant_value (distance);
  return kernel->positions[loop].iteration;
}

/* The launcher's pointer to OFFSET in BASE.  */
static tree
host_start (struct launch *job, int base, const struct expr *offset)
{
  tree *start = host_values (job, offset, base);
  if (*start)
    return *start;
  ON_HOST (job);
  tree bytes = job->host->term (job->host->copier, job->plan->top, offset);
  return *start = emit_copy (
             offset_by (base_address_in (job->host->copier, base), bytes));
}

tree
affine_address (struct kernel *kernel, int access, const tree *iterations)
{
  struct model *model = kernel->model;
  int base = model->accesses[access].base, last = model->accesses[access].loop;
  const struct expr *rest = access_start (model, access, kernel->plan->top);
  tree moving = num (0);
  for (int loop = kernel->plan->top; loop <= last; loop++)
    {
      if (!encloses (kernel->source, loop, last) || !is_in_nest (kernel, loop))
        continue;
      int64_t ahead = kernel->steps[loop] > 0 ? kernel->steps[loop] : 0;
      tree iteration = iterations && iterations[loop]
                           ? iterations[loop]
                           : current_iteration (kernel, loop, &ahead);
      rest = offset_advanced (model, rest, stride_term (kernel, access, loop),
                              expr_constant (model, ahead));
      if (!kernel->plan->loops[loop].is_unrolled_whole)
        moving = hold (
            plus (moving,
                  hold (times (iteration, stride_of (kernel, access, loop)))));
    }

  int64_t fixed = constant_term (rest);
  rest = offset_advanced (model, rest, expr_constant (model, fixed),
                          expr_constant (model, -1));
  if (!is_own (kernel, base))
    {
      tree start = argument (kernel, host_start (kernel->job, base, rest));
      return offset_by (offset_by (as_global (kernel, start, base), moving),
                        fixed);
    }
  tree slot = storage_slot (kernel, base);
  slot = slot ? slot : base_address (kernel, base);
  int spacing = is_interleaved (kernel, base) ? WARP_SIZE : 1;
  tree bytes = times (plus (invariant (kernel, rest), moving), spacing);
  return offset_by (offset_by (slot, bytes), times (fixed, spacing));
}

tree
access_address (struct kernel *kernel, tree ref, bool is_early)
{
  const struct source *source = kernel->source;
  int access = kernel->current ? access_to (source, kernel->current, ref) : -1;
  bool is_rebuilt = access >= 0 && !is_early && is_affine (kernel, access);
  tree address = is_rebuilt ? affine_address (kernel, access, NULL)
                            : plain_address (kernel->copier, ref);
  int base = base_of_ref (source, ref);
  if (!is_rebuilt && is_interleaved (kernel, base))
    {
      tree slot = storage_slot (kernel, base);
      address = offset_by (slot, times (minus (address, slot), WARP_SIZE));
    }
  if (cache_shift (kernel, base) && !kernel->runs_alone)
    return offset_by (address, cache_shift (kernel, base));
  return sections_redirect (kernel, address, base, false);
}

tree
pointer_argument (struct kernel *kernel, tree original, tree passed)
{
  int base = base_of_pointer (kernel->source, original);
  return emit_value (sections_redirect (kernel, passed, base, true));
}
