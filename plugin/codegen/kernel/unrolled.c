/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Unroll a loop, and hold the values that are loaded ahead of their round.  A
   loop that is tested at its end runs its last iteration as it was written.  */

#include "codegen/kernel/unrolled.h"
#include "codegen/kernel/addresses.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/promotion.h"
#include "codegen/kernel/records.h"
#include "codegen/kernel/sections.h"
#include "codegen/kernel/sequence.h"

/* The value of a load that is done already.  */
struct held
{
  int access, step;
  unsigned copy;
  tree variable, incoming; /* For this round, and for the next.  */
};

struct unrolled
{
  LIST (struct held) held; /* Each load's steps ascend.  */
  move_list moves;         /* What the next round's variables will get.  */
  bool is_priming;         /* They are being stored for the first time.  */
};

/* A loop that runs in rounds.  */
struct rounds
{
  struct kernel *kernel;
  const struct plan_node *node;
  int size;
  tree done, count;
};

static struct held *
find_held (struct kernel *kernel, struct held key)
{
  FOR_EACH_AT (each, STATE (kernel, unrolled)->held)
    if (each->access == key.access && each->step == key.step
        && each->copy == key.copy)
      return each;
  return NULL;
}

/* The variable for KEY, or null.  */
static tree
held_variable (struct kernel *kernel, struct held key)
{
  const struct held *found = find_held (kernel, key);
  return found ? found->variable : NULL;
}

static struct held
key_of (const struct kernel *kernel, int load, int step)
{
  tree name = kernel->source->accesses.at[load].stmt->name;
  unsigned copy = kernel->copier->copy & mask_of (kernel->copier, name);
  return (struct held){ .access = load, .step = step, .copy = copy };
}

bool
is_forwarded (struct kernel *kernel, int load)
{
  return held_variable (kernel, (struct held){ .access = load });
}

/* Whether the load of NODE can be taken out of its iteration.  */
static bool
may_hold (struct kernel *kernel, const struct plan_node *node)
{
  const struct code_access *all = kernel->source->accesses.at;
  const struct code_access *load = &all[node->item];
  FOR_EACH_AT (section, STATE (kernel, sections)->all)
    if (section->base == load->base && section->op)
      return false;
  int store = kernel->plan->accesses[node->item].partner;
  return (!kernel->team->has_lanes || is_affine (kernel, node->item))
         && !element_variable (kernel, node->item, node->loop)
         && (node->treatment != ACCESS_FORWARDED
             || types_agree (type_of (load->stmt->name),
                             type_of (all[store].ref)));
}

/* Make the variables for the loads of KIND at STEP of a round.  They start from
   zero, since one that only some paths set would take a register throughout the
   kernel.  */
static void
begin_holding (const struct rounds *rounds, enum access_kind kind, int step)
{
  struct kernel *kernel = rounds->kernel;
  FOR_EACH_CHILD (node, rounds->node, NODE_STATEMENT)
    {
      if (node->treatment != kind || !may_hold (kernel, node))
        continue;
      tree name = kernel->source->accesses.at[node->item].stmt->name;
      FOR_COPIES_OF (kernel, name)
        {
          struct held fresh = key_of (kernel, node->item, step);
          fresh.variable = new_variable (type_of (name));
          fresh.incoming = emit_copy (zero_of (type_of (name)));
          PUSH (kernel->unrolled->held, fresh);
        }
    }
}

/* For the loads of KIND at STEP of a round, load what they will find AHEAD
   iterations from now.  */
static void
load_ahead (const struct rounds *rounds, enum access_kind kind, int step,
            int ahead)
{
  struct kernel *kernel = rounds->kernel;
  FOR_EACH_CHILD (node, rounds->node, NODE_STATEMENT)
    {
      if (node->treatment != kind || !kernel->team->has_lanes
          || !may_hold (kernel, node))
        continue;
      const struct code_access *load = &kernel->source->accesses.at[node->item];
      kernel->current = load->stmt;
      kernel->steps[node->loop] = step + ahead;
      FOR_COPIES_OF (kernel, load->stmt->name)
        {
          const struct held *place
              = find_held (kernel, key_of (kernel, node->item, step));
          emit_assign (place->incoming,
                       reference_in (kernel->copier, load->ref));
          PUSH (kernel->unrolled->moves,
                (struct move){ place->variable, place->incoming });
        }
      kernel->steps[node->loop] = -1;
    }
}

bool
copy_held (struct kernel *kernel, const struct statement *stmt)
{
  const struct kernel_plan *plan = kernel->plan;
  bool is_store = kernel->source->accesses.at[stmt->access].writes,
       is_done = false;
  if (!STATE (kernel, unrolled)->held.count
      || (kernel->unrolled->is_priming && !is_store))
    return false;
  for (int load = 0; load < plan->access_count; load++)
    {
      struct access_plan planned = plan->accesses[load];
      bool is_stored = planned.kind == ACCESS_FORWARDED;
      int step = kernel->steps[planned.loop];
      if (step < 0
          || (is_store ? !is_stored || planned.partner != stmt->access
                       : load != stmt->access))
        continue;
      tree name = kernel->source->accesses.at[load].stmt->name;
      FOR_COPIES_OF (kernel, name)
        {
          tree held = held_variable (
              kernel, key_of (kernel, load, is_stored ? 0 : step));
          if (held && is_store)
            emit_assign (held, value (kernel, stmt->operands.at[0]));
          else if (held)
            emit_assign (variable (kernel, name), held);
          is_done |= held && !is_store;
        }
    }
  return is_done;
}

static void
run_steps (const struct rounds *rounds, int steps)
{
  int loop = rounds->node->loop;
  for (int step = 0; step < steps; step++)
    {
      rounds->kernel->steps[loop] = step;
      run_iteration (rounds->kernel, loop);
    }
  rounds->kernel->steps[loop] = -1;
  emit_add (rounds->done, steps);
}

static void
run_whole (const struct rounds *rounds)
{
  struct kernel *kernel = rounds->kernel;
  int *steps = NEW (int, kernel->source->loop_count);
  for (int loop = 0; loop < kernel->source->loop_count; loop++)
    steps[loop] = kernel->plan->loops[loop].is_unrolled_whole
                      ? kernel->steps[loop]
                      : -1;
  declare_names (kernel->copier, rounds->node->loop);
  run_steps (rounds, unrolled_count (kernel->model, rounds->node->loop, steps));
}

/* Issue the early loads of the round that starts AHEAD iterations from now.  */
static void
load_round (const struct rounds *rounds, int ahead)
{
  tree count = rounds->count, done = rounds->done;
  tree left = hold (minimum (minus (count, done), 2 * rounds->size));
  tree few = emit_value (converted (INT_TYPE, left));
  /* A constant count has a known rest, so some tests cannot fail or repeat
     another.  GCC 14 infers wrong ranges from their impossible branches.  */
  int64_t rest = -1;
  if (ahead && is_known (count))
    rest = (constant_value (count) - !rounds->kernel->team->has_lanes)
           % rounds->size;
  for (int step = 0; step < rounds->size; step++)
    EMIT_IF (rest < 0      ? less (ahead + step, few)
             : step < rest ? num (1)
                           : less (plus (done, 2 * rounds->size - 1), count))
      load_ahead (rounds, ACCESS_EARLY, step, ahead);
}

/* After a single step, each held value is that of the step before.  */
static void
shift_held (struct kernel *kernel)
{
  FOR_EACH_AT (each, kernel->unrolled->held)
    {
      struct held key = *each;
      key.step++;
      tree next = held_variable (kernel, key);
      if (next)
        emit_assign (each->variable, next);
    }
}

/* There is at least one iteration.  */
static void
run_rounds (const struct rounds *rounds)
{
  struct kernel *kernel = rounds->kernel;
  struct unrolled *state = STATE (kernel, unrolled);
  int size = rounds->size;
  passing_begin (kernel, rounds->node->loop, rounds->count);
  begin_holding (rounds, ACCESS_FORWARDED, 0);
  for (int step = 0; step < size; step++)
    begin_holding (rounds, ACCESS_EARLY, step);
  load_ahead (rounds, ACCESS_FORWARDED, 0, 0);
  load_round (rounds, 0);
  emit_moves (&state->moves);
  /* A CPU kernel has no address but the loop's own, so its first step loads. */
  state->is_priming = !kernel->team->has_lanes;
  if (state->is_priming)
    run_steps (rounds, 1);
  state->is_priming = false;
  EMIT_WHILE (less (plus (rounds->done, size - 1), rounds->count))
    {
      if (state->held.count)
        team_keep_rolled (kernel->team);
      load_round (rounds, size);
      move_list moves = state->moves;
      state->moves = (move_list){ 0 };
      pieces_begin (kernel, rounds->node);
      run_steps (rounds, size);
      pieces_store (kernel, rounds->node->loop);
      emit_moves (&moves);
    }
  /* The last few find their values loaded too.  */
  bool has_rest = size > 1 && !num_is (modulo (rounds->count, size), 0);
  EMIT_WHILE (bit_and (less (rounds->done, rounds->count), has_rest))
    {
      team_keep_rolled (kernel->team);
      run_steps (rounds, 1);
      shift_held (kernel);
    }
  passing_end (kernel, rounds->node->loop);
}

void
run_unrolled (struct flow *piece, const struct plan_node *sequence)
{
  struct copier *copier = piece->copier;
  struct kernel *kernel = copier->kernel;
  int index = sequence->loop;
  const struct code_loop *loop = &kernel->source->loops[index];
  const struct loop_plan *planned = &kernel->plan->loops[index];
  tree count
      = minus (value_before (copier, index, loop->count), !loop->top_tested);
  struct rounds rounds = { kernel, sequence, planned->unroll,
                           counter_of (copier, index), hold (count) };
  copy_phis (copier, loop->entry);
  emit_assign (rounds.done, num (0));
  if (planned->is_unrolled_whole)
    run_whole (&rounds);
  else
    {
      EMIT_IF (less (0, rounds.count))
        run_rounds (&rounds);
      STATE (kernel, unrolled)->held.count = 0;
      if (!loop->top_tested)
        return flow_go_to (piece, loop->header);
    }
  sequence_exit (kernel, index);
  leave_loop (piece, index);
}
