/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy the region's control flow into another function.  */

#include "codegen/copier.h"
#include "codegen/statements.h"
#include "gcc/num.h"

void
copier_start (struct copier *copier, const struct source *source,
              const struct flow_hooks *hooks)
{
  *copier = (struct copier){ .source = source, .hooks = hooks };
  PUSH (copier->copies, 0);
}

bool
copy_walk_next (struct copy_walk *walk)
{
  while (walk->next < walk->copies.count)
    {
      unsigned copy = walk->copies.at[walk->next];
      int first = 0;
      while ((walk->copies.at[first] ^ copy) & walk->mask)
        first++;
      walk->copier->copy = copy;
      if (first == walk->next++)
        return true;
    }
  walk->copier->copy = walk->saved;
  return false;
}

unsigned
mask_of (const struct copier *copier, tree value)
{
  const struct statement *stmt
      = copier->masks ? statement_defining (copier->source, value) : NULL;
  return stmt ? copier->masks[stmt->number] : 0;
}

tree
existing_variable (struct copier *copier, tree name)
{
  return MEMO (copier->variables, name, copier->copy & mask_of (copier, name));
}

tree
variable_of (struct copier *copier, tree name)
{
  tree *known
      = &MEMO (copier->variables, name, copier->copy & mask_of (copier, name));
  return *known ? *known : (*known = new_variable (type_of (name)));
}

tree
counter_of (struct copier *copier, int loop)
{
  tree *known = &MEMO (copier->counters, loop, 0);
  return *known ? *known : (*known = new_variable (LONG_TYPE));
}

void
declare_names (struct copier *copier, int loop)
{
  FOR_EACH (stmt, copier->source->loops[loop].statements)
    if (stmt->name && !is_invariant (copier->source, stmt->name))
      FOR_EACH_COPY (copier, mask_of (copier, stmt->name))
        variable_of (copier, stmt->name);
}

void
copy_phis (struct copier *copier, edge along)
{
  move_list moves = { 0 };
  FOR_EACH (phi, edge_to (copier->source, along)->phis)
    if (!is_invariant (copier->source, phi->name))
      FOR_EACH_COPY (copier, mask_of (copier, phi->name))
        {
          tree incoming
              = emit_copy (value_in (copier, phi_argument (phi, along)));
          PUSH (moves,
                (struct move){ variable_of (copier, phi->name), incoming });
        }
  emit_moves (&moves);
  if (copier->hooks->note_phis)
    copier->hooks->note_phis (copier->kernel, along);
}

struct flow
flow_begin (struct copier *copier)
{
  return (struct flow){ .copier = copier, .done = new_label () };
}

void
flow_go_to (struct flow *piece, const struct block *block)
{
  tree *label = &MEMO (piece->labels, block, 0);
  if (!*label)
    {
      *label = new_label ();
      PUSH (piece->pending, block);
    }
  emit_goto (*label);
}

void
flow_follow (struct flow *piece, edge along)
{
  struct copier *copier = piece->copier;
  const struct block *next = edge_to (copier->source, along);
  bool joins = piece->join && next == piece->join;
  if (joins)
    copy_phis (copier, along);
  if (next->is_exit || joins || along == piece->last
      || (piece->ends && piece->ends (copier->kernel, along)))
    return emit_goto (piece->done);
  if (next->is_header)
    {
      bool is_entry = along == copier->source->loops[next->loop].entry;
      if (is_entry && copier->hooks->enter_loop (piece, next->loop))
        return;
      tree counter = counter_of (copier, next->loop);
      emit_assign (counter, is_entry ? num (0) : plus (counter, 1));
    }
  copy_phis (copier, along);
  flow_go_to (piece, next);
}

static void
follow_switch (struct flow *piece, const struct statement *stmt)
{
  edge_array out = stmt->block->out;
  tree arms[out.count];
  for (int index = 0; index < out.count; index++)
    arms[index] = new_label ();
  copy_switch (piece->copier, stmt, arms);
  for (int index = 0; index < out.count; index++)
    {
      emit_label (arms[index]);
      flow_follow (piece, out.at[index]);
    }
}

static void
follow_test (struct flow *piece, const struct statement *test)
{
  struct copier *copier = piece->copier;
  const struct flow_hooks *hooks = copier->hooks;
  const edge *out = test->block->out.at;
  edge exit = copier->source->loops[test->loop].exit;
  tree arms[2] = { new_label (), new_label () };
  emit_at_statement (test);
  tree left = value_in (copier, test->operands.at[0]);
  tree right = value_in (copier, test->operands.at[1]);
  tree truth = emit_value (operation_of (test->code, TRUTH_TYPE, left, right));
  if ((exit == out[0] || exit == out[1]) && hooks->is_vector_loop
      && hooks->is_vector_loop (copier->kernel, test->loop))
    truth = annotate_vector_loop (truth);
  emit_branch (truth, arms[0], arms[1]);
  for (int index = 0; index < 2; index++)
    {
      emit_label (arms[index]);
      if (out[index] == exit && hooks->exit_loop)
        hooks->exit_loop (copier->kernel, test->loop);
      flow_follow (piece, out[index]);
    }
}

/* A branch that the copies take differently: finish it for each in turn.  */
static void
follow_divergent (struct flow *piece, const struct statement *test)
{
  struct copier *copier = piece->copier;
  copy_array all = copier->copies;
  FOR_EACH_COPY (copier, ALL_COPIES)
    {
      copier->copies = (copy_array){ &all.at[walk.next - 1], 1 };
      struct flow arms = flow_begin (copier);
      arms.join = test->block->join;
      follow_test (&arms, test);
      flow_end (&arms);
    }
  copier->copies = all;
  flow_go_to (piece, test->block->join);
}

static void
leave_block (struct flow *piece, const struct block *block)
{
  struct copier *copier = piece->copier;
  const struct statement *last
      = block->statements.count ? LAST (block->statements) : NULL;
  const edge *out = block->out.at;
  if (!block->out.count)
    emit_goto (piece->done);
  else if (last && last->kind == IS_SWITCH)
    follow_switch (piece, last);
  else if (!last || last->kind != IS_TEST || piece->never_taken == out[1])
    flow_follow (piece, out[0]);
  else if (piece->never_taken == out[0])
    flow_follow (piece, out[1]);
  else if (copier->copies.count > 1
           && (mask_of (copier, last->operands.at[0])
               || mask_of (copier, last->operands.at[1])))
    follow_divergent (piece, last);
  else
    follow_test (piece, last);
}

void
flow_end (struct flow *piece)
{
  while (piece->pending.count)
    {
      const struct block **first = piece->pending.at;
      FOR_EACH_AT (other, piece->pending)
        first = (*other)->position < (*first)->position ? other : first;
      const struct block *block = *first;
      *first = piece->pending.at[--piece->pending.count];
      emit_label (MEMO (piece->labels, block, 0));
      piece->copier->hooks->copy_block (piece->copier, block);
      leave_block (piece, block);
    }
  emit_label (piece->done);
}

void
copy_between (struct copier *copier, edge first, edge last)
{
  struct flow piece = flow_begin (copier);
  piece.last = last;
  flow_follow (&piece, first);
  flow_end (&piece);
}

struct memo
loop_start (struct copier *copier, int index)
{
  struct memo start = { 0 };
  const struct code_loop *loop = &copier->source->loops[index];
  FOR_EACH_AT (each, loop->inductions)
    FOR_EACH_COPY (copier, mask_of (copier, each->phi->name))
      MEMO (start, each, copier->copy & walk.mask) = emit_copy (
          value_in (copier, phi_argument (each->phi, loop->entry)));
  return start;
}

void
set_induction (struct copier *copier, int loop, struct memo start,
               const struct code_induction *induction, tree iteration)
{
  tree name = induction->phi->name;
  tree first = MEMO (start, induction, copier->copy & mask_of (copier, name));
  first = first ? first : MEMO (start, induction, 0);
  tree distance
      = times (iteration, value_before (copier, loop, induction->step));
  tree type = type_of (first), next;
  if (sort_of (type) == SORT_POINTER)
    next = offset_by (first, distance);
  else if (type_bits (type) > 64)
    next = folded (OP_PLUS, type, first, converted (type, distance));
  else
    next = plus (first, distance);
  emit_assign (variable_of (copier, name), next);
}

void
set_inductions (struct copier *copier, int loop, struct memo start,
                tree iteration)
{
  FOR_EACH_AT (each, copier->source->loops[loop].inductions)
    FOR_EACH_COPY (copier, mask_of (copier, each->phi->name))
      set_induction (copier, loop, start, each, iteration);
}

void
copy_pass (struct copier *copier, int index,
           bool (*ends) (struct kernel *, edge))
{
  const struct code_loop *loop = &copier->source->loops[index];
  struct flow body = flow_begin (copier);
  body.never_taken = loop->exit ? loop->exit : loop->bounding_exit;
  body.join = loop->header;
  body.ends = ends;
  flow_go_to (&body, loop->header);
  flow_end (&body);
}

/* Whether later code needs the value of STMT, which is in LOOP.  */
static bool
outlives (const struct source *source, const struct statement *stmt, int loop)
{
  return stmt->name && !is_invariant (source, stmt->name)
         && is_used_outside (source, stmt->name, loop);
}

/* Whether it needs one that LOOP computes on the way to its test.  */
static bool
is_test_used (const struct source *source, int index)
{
  const struct code_loop *loop = &source->loops[index];
  FOR_EACH (stmt, loop->statements)
    if ((stmt->kind != IS_PHI || stmt->block != loop->header)
        && dominates (source, stmt->block, edge_from (source, loop->exit))
        && outlives (source, stmt, index))
      return true;
  return false;
}

void
leave_loop (struct flow *piece, int index)
{
  struct copier *copier = piece->copier;
  const struct source *source = copier->source;
  const struct code_loop *loop = &source->loops[index];
  if (!loop->top_tested)
    FOR_EACH (phi, loop->header->phis)
      {
        const struct statement *next
            = statement_defining (source, phi_argument (phi, loop->back));
        if (next && encloses (source, index, next->loop)
            && outlives (source, next, index))
          FOR_EACH_COPY (copier, mask_of (copier, next->name))
            emit_assign (variable_of (copier, next->name),
                         variable_of (copier, phi->name));
      }
  else if (is_test_used (source, index))
    {
      const edge *out = edge_from (source, loop->exit)->out.at;
      struct flow test = flow_begin (copier);
      test.never_taken = out[out[0] == loop->exit];
      test.last = loop->exit;
      flow_go_to (&test, loop->header);
      flow_end (&test);
    }
  flow_follow (piece, loop->exit);
}
