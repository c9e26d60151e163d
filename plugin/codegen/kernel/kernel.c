/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A kernel's frame: the root of its tree, and what it hands back.  */

#include "codegen/kernel/addresses.h"
#include "codegen/kernel/barrier.h"
#include "codegen/kernel/buffer.h"
#include "codegen/kernel/inputs.h"
#include "codegen/kernel/inspection.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/results.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/sequence.h"
#include "codegen/kernel/stamps.h"
#include "codegen/kernel/statement.h"
#include "codegen/kernel/storage.h"
#include "codegen/kernel/tensor-product.h"

bool
is_serial (const struct kernel *kernel)
{
  return !kernel->plan->tree->root->levels;
}

bool
has_gangs (const struct kernel *kernel)
{
  return !kernel->plan->top && kernel->plan->tree->root->levels & LEVEL_GANG;
}

bool
is_in_nest (const struct kernel *kernel, int loop)
{
  return encloses (kernel->source, kernel->plan->top, loop);
}

unsigned
free_levels (const struct kernel *kernel, int loop)
{
  if (!kernel->team->has_lanes || kernel->runs_alone)
    return 0;
  return kernel->plan->loops[loop > 0 ? loop : 0].free_levels;
}

static const struct flow_hooks flow_hooks
    = { sequence_enter, statements_emit, sequence_exit, stamps_follow,
        sequence_is_vector };

static const struct value_hooks value_hooks
    = { outside_value,  pointer_distance, base_address, object_for,
        access_address, pointer_argument, is_separate };

struct kernel *
kernel_new (struct launch *job, new_function *function,
            enum accplug_target target)
{
  const struct source *source = job->host->copier->source;
  const struct kernel_plan *plan = job->plan;
  struct kernel *kernel = NEW (struct kernel, 1);
  *kernel
      = (struct kernel){ .source = source,
                         .model = source->model,
                         .plan = plan,
                         .job = job,
                         .function = function,
                         .copier = copier_new (source, kernel, &flow_hooks,
                                               &value_hooks),
                         .positions = NEW (struct position, source->loop_count),
                         .steps = NEW (int, source->loop_count) };
  for (int loop = 0; loop < source->loop_count; loop++)
    kernel->steps[loop] = -1;
  inputs_begin (kernel, target);
  kernel->team = team_new (function, &kernel->entry, target, plan->tree->block);
  addresses_begin (kernel);
  kernel->team->layout = plan->is_transposed ? LAYOUT_TRANSPOSED
                         : tensor_product_find (source, plan).loop
                             ? LAYOUT_PATCHES
                             : LAYOUT_PLAIN;
  return kernel;
}

/* Hand the launcher its names, and tell it if the nest ended by EXIT.  */
static void
send_outputs (struct kernel *kernel, edge exit)
{
  const struct launch *job = kernel->job;
  value_list words = { 0 };
  FOR_EACH (name, job->outputs)
    push_words (&words, variable (kernel, name));
  int taken = 0;
  while (taken < job->exits.count && job->exits.at[taken] != exit)
    taken++;
  if (job->exits.count > 1)
    PUSH (words, num (taken));
  for (int index = 0; index < words.count; index++)
    emit_assign (
        memory_at (WORD_TYPE,
                   offset_by (reserved_argument (kernel, ACCPLUG_ARG_RESULT),
                              8 * index)),
        words.at[index]);
}

static bool
ends_nest (struct kernel *kernel, edge along)
{
  if (kernel->job->finishes_region
      || !is_in_nest (kernel, edge_from (kernel->source, along)->loop)
      || is_in_nest (kernel, edge_to (kernel->source, along)->loop))
    return false;
  bool is_block = kernel->plan->tree->root->levels == LEVELS_BLOCK;
  EMIT_IF (is_leader (kernel->team, is_block ? LEVELS_BLOCK : 0))
    send_outputs (kernel, along);
  return true;
}

static void
run_loose_statements (struct kernel *kernel)
{
  FOR_EACH (stmt, kernel->job->statements)
    statement_emit (kernel, stmt);
  EMIT_IF (is_leader (kernel->team, is_serial (kernel) ? 0 : LEVELS_ALL))
    send_outputs (kernel, NULL);
}

static void
run_root (struct kernel *kernel, const struct plan_node *root)
{
  int top = kernel->plan->top;
  bool combines = plan_next (root->children, NODE_COLLECTIVE);
  if (combines)
    results_begin (kernel);
  buffers_begin (kernel, root);
  FOR_EACH_CHILD (barrier, root, NODE_BARRIER)
    barrier_emit (kernel, barrier);
  struct flow piece = flow_begin (kernel->copier);
  piece.ends = top ? ends_nest : NULL;
  flow_follow (&piece, kernel->source->loops[top].entry);
  flow_end (&piece);
  if (combines)
    results_finish (kernel);
}

struct kernel *
kernel_build (struct launch *job, new_function *function,
              enum accplug_target target)
{
  struct kernel *kernel = kernel_new (job, function, target);
  EMIT_INTO (function, &kernel->body);
  team_allow_registers (kernel->team, job->plan->registers);
  kernel->end = new_label ();
  if (job->statements.count)
    run_loose_statements (kernel);
  else if (plan_spreads (job->plan, SPREAD_DRY))
    inspection_run (kernel);
  else
    run_root (kernel, job->plan->tree->root);
  emit_label (kernel->end);
  free_last_allocations (kernel);
  if (kernel->team->cooperates)
    job->flags |= ACCPLUG_KERNEL_COOPERATES;
  return kernel;
}

gimple_seq
kernel_finish (struct kernel *kernel)
{
  inputs_finish (kernel);
  AT_ENTRY (kernel);
  emit_sequence (&kernel->body);
  return kernel->entry;
}
