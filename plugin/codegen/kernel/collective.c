/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The partial results of a band's scalars and elements.  */

#include "codegen/kernel/collective.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/reserves.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/stamps.h"
#include "codegen/kernel/storage.h"
#include "target/atomics.h"

static struct partial
begin_scalar (struct kernel *kernel, const struct carried_value *scalar)
{
  struct partial part = scalar_partial (kernel, scalar);
  if (part.op)
    {
      partial_reset (&part);
      return part;
    }
  int number = stamps_count (kernel);
  part.stamp = stamps_begin (kernel, scalar, 0);
  if (scalar->key)
    part.key = new_variable (type_of (scalar->key));
  FOR_EACH (name, scalar->web)
    *stamp_of (kernel, number, name) = emit_copy (num (0));
  if (scalar->web.count)
    part.stamp = *stamp_of (kernel, number, scalar->name);
  return part;
}

static struct partial
begin_element (struct kernel *kernel, int access, int head)
{
  const struct code_access *store = &kernel->source->accesses.at[access];
  struct partial part
      = partial_of (element_variable (kernel, access, head), store->update.op);
  partial_reset (&part);
  part.access = access;
  part.may_overflow = may_overflow (kernel->source, store->base, head);
  return part;
}

partial_list
partials_begin (struct kernel *kernel, int head)
{
  const struct plan_node *body = kernel->plan->tree->sequences[head];
  partial_list parts = { 0 };
  FOR_EACH_AT (scalar, kernel->source->loops[head].results)
    PUSH (parts, begin_scalar (kernel, scalar));
  if (body->order == ORDER_MEMBER)
    FOR_EACH_ELEMENT (kept, body)
      PUSH (parts, begin_element (kernel, kept->item, head));
  return parts;
}

void
collective_begin (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  FOR_EACH_AT (scalar, kernel->source->loops[run->head].results)
    PUSH (run->incoming,
          scalar->by.op ? emit_copy (variable (kernel, scalar->name)) : NULL);
  run->parts = partials_begin (kernel, run->head);
  reserves_begin (kernel, run->head, &run->parts);
  if (!kernel->plan->loops[run->head].keeps_order)
    return;
  /* In order, the value from before the loop comes first.  */
  for (int index = 0; index < run->incoming.count; index++)
    {
      tree total = run->parts.at[index].variable, identity = emit_copy (total);
      emit_assign (total, run->incoming.at[index]);
      run->incoming.at[index] = identity;
    }
}

void
collective_close (struct band_run *run)
{
  reserves_close (run->kernel, run->parts);
  stamps_end (run->kernel, run->outer_stamps);
  FOR_EACH_AT (part, run->parts)
    if (part->key)
      emit_assign (part->key, best_key (run->kernel, part->scalar));
}

void
collective_combine (struct band_run *run, const struct plan_node *node)
{
  struct kernel *kernel = run->kernel;
  unsigned group = kernel->runs_alone ? 0 : node->levels;
  if (node->scope != COMBINE_IN_ORDER)
    FOR_EACH_AT (part, run->parts)
      {
        combine (kernel, part, group, free_levels (kernel, run->head));
        if (part->scalar)
          stamps_combine (kernel, part->scalar, group);
      }
  if (node->scope == COMBINE_PIECES)
    combine_pieces (kernel, run->parts);
  sections_fold (kernel, run->outer_sections, group);
}

bool
collective_needs_grid (struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  if (run->parts.count || sections_have (kernel, SECTION_FOLDED))
    return true;
  if (sections_have (kernel, SECTION_ATOMIC))
    {
      team_sync (kernel->team, LEVELS_BLOCK);
      sections_fold_block (kernel);
    }
  return false;
}

static void
deliver_scalar (const struct band_run *run, const struct partial *part,
                tree incoming)
{
  tree before = emit_copy (incoming);
  reserve_settle (part, before);
  emit_assign (part->variable,
               combine_in_order (part->scalar->by, before, part->variable));
  /* With no iteration, a logical operator does not turn 5 into 1.  */
  if (part->op >= REDUCE_AND)
    EMIT_IF (less (run->total, 1))
      emit_assign (part->variable, incoming);
}

static void
deliver_element (const struct band_run *run, const struct partial *part)
{
  struct kernel *kernel = run->kernel;
  const struct code_access *store = &kernel->source->accesses.at[part->access];
  int outer = kernel->source->loops[run->head].parent;
  tree total = part->variable;
  tree kept = element_variable (kernel, part->access, outer);
  tree is_writer = is_leader (kernel->team, is_replicated (kernel, store->base)
                                                ? 0
                                                : free_levels (kernel, outer));
  bool is_atomic = run->node->levels & LEVEL_GANG && has_gangs (kernel);
  if (is_atomic && !kept)
    reserve_settle (part, total);
  else
    reserve_settle_element (kernel, run->head, part, kept, is_writer);
  if (kept)
    return emit_assign (kept, combine_in_order (store->update, kept, total));

  /* With no update, there may be no element either.  */
  tree change
      = bits_differ (total, reduction_identity (part->op, type_of (total)));
  EMIT_IF (bit_and (
               bit_and (less (0, run->total), equal (equal (change, 0), 0)),
               is_writer))
    {
      tree target = element_memory (kernel, part->access, run->head);
      if (is_atomic)
        emit_atomic_update (part->op, target, total, kernel->team->target);
      else
        emit_assign (target, combine_in_order (store->update,
                                               emit_value (target), total));
      reserves_after_store (kernel, part->access, target);
    }
}

void
collective_deliver (struct band_run *run)
{
  for (int index = 0; index < run->parts.count; index++)
    {
      const struct partial *part = &run->parts.at[index];
      if (part->scalar && part->op)
        deliver_scalar (run, part, run->incoming.at[index]);
      else if (part->key)
        emit_assign (best_key (run->kernel, part->scalar), part->key);
      else if (part->access >= 0)
        deliver_element (run, part);
    }
  if (run->kernel->plan->loops[run->head].may_resum)
    resum (run);
}
