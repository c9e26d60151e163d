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
  tree variable;
};

struct unrolled
{
  LIST (struct held) held; /* In the order of those three keys.  */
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

static bool
precedes (const struct held *left, const struct held *right)
{
  return left->access != right->access ? left->access < right->access
         : left->step != right->step   ? left->step < right->step
                                       : left->copy < right->copy;
}

/* The variable for KEY.  If there is none, one of TYPE is made, unless that is
   null.  */
static tree
held_variable (struct kernel *kernel, struct held key, tree type)
{
  struct unrolled *state = STATE (kernel, unrolled);
  FOR_EACH_AT (each, state->held)
    if (!precedes (each, &key) && !precedes (&key, each))
      return each->variable;
  if (!type)
    return NULL;
  key.variable = new_variable (type);
  PUSH (state->held, key);
  struct held *place = &LAST (state->held);
  for (; place != state->held.at && precedes (&key, place - 1); place--)
    place[0] = place[-1];
  *place = key;
  return key.variable;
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
  return held_variable (kernel, (struct held){ .access = load }, NULL);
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

/* For the loads of KIND at STEP of a round, load what they will find AHEAD
   iterations from now.  */
static void
load_ahead (const struct rounds *rounds, enum access_kind kind, int step,
            int ahead)
{
  struct kernel *kernel = rounds->kernel;
  FOR_EACH_CHILD (node, rounds->node, NODE_STATEMENT)
    {
      if (node->treatment != kind || !may_hold (kernel, node))
        continue;
      const struct code_access *load = &kernel->source->accesses.at[node->item];
      tree name = load->stmt->name;
      kernel->current = load->stmt;
      kernel->steps[node->loop] = step + ahead;
      FOR_COPIES_OF (kernel, name)
        {
          tree place = held_variable (kernel, key_of (kernel, node->item, step),
                                      type_of (name));
          if (!kernel->team->has_lanes)
            continue;
          tree loaded = emit_copy (reference_in (kernel->copier, load->ref));
          PUSH (kernel->unrolled->moves, (struct move){ place, loaded });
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
              kernel, key_of (kernel, load, is_stored ? 0 : step), NULL);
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
      struct held key = { each->access, each->step + 1, each->copy, NULL };
      tree next = held_variable (kernel, key, NULL);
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
