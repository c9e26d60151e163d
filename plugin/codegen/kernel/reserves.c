/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fill and drain the reserves of sums.  */

#include "codegen/kernel/reserves.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/sections.h"

struct reserves
{
  partial_list open; /* The sums being run that have one.  */
  bool avoids_branches;
};

/* Run BODY on each real part of SUM and of RESERVE.  */
static void
for_each_part (tree sum, tree reserve, void (*body) (tree, tree))
{
  tree type = type_of (sum), own[2], spare[2];
  if (sort_of (type) != SORT_COMPLEX)
    return body (sum, reserve);
  for (int which = 0; which < 2; which++)
    {
      int code = which ? OP_IMAGPART : OP_REALPART;
      own[which] = emit_copy (operation_of (code, type_of (type), sum, NULL));
      spare[which]
          = emit_copy (operation_of (code, type_of (type), reserve, NULL));
      body (own[which], spare[which]);
    }
  emit_assign (sum, operation_of (OP_COMPLEX, type, own[0], own[1]));
  emit_assign (reserve, operation_of (OP_COMPLEX, type, spare[0], spare[1]));
}

/* Whether SUM, which may be of a wider type, belongs in RESERVE.  */
static tree
is_huge (tree sum, tree reserve)
{
  tree type = type_of (sum), format = type_of (reserve);
  if (sort_of (type) == SORT_COMPLEX)
    return bit_or (
        is_huge (operation_of (OP_REALPART, type_of (type), sum, NULL),
                 reserve),
        is_huge (operation_of (OP_IMAGPART, type_of (type), sum, NULL),
                 reserve));
  if (sort_of (format) == SORT_COMPLEX)
    format = type_of (format);
  int margin = real_digits (format) + 2;
  margin = margin > reserve_bits ? margin : reserve_bits;
  return compare (OP_GE, operation_of (OP_ABS, type, sum, NULL),
                  power_of_two (type, real_range (format) - margin));
}

static tree
scaled (tree value, int exponent)
{
  return operation_of (OP_MULT, type_of (value), value,
                       power_of_two (type_of (value), exponent));
}

static void
add_to (tree target, tree value)
{
  tree type = type_of (target);
  emit_assign (target,
               operation_of (OP_PLUS, type, target, converted (type, value)));
}

static tree
pick (tree holds, tree value, tree otherwise)
{
  return emit_value (selection_of (
      type_of (value), converted (TRUTH_TYPE, holds), value, otherwise));
}

static void
fill_part (tree own, tree spare)
{
  tree none = reduction_identity (REDUCE_ADD, type_of (own));
  add_to (spare,
          scaled (pick (is_huge (own, spare), own, none), -reserve_bits));
  emit_assign (own, pick (is_huge (own, spare), none, own));
}

void
reserve_fill (tree sum, tree reserve)
{
  if (reserve)
    EMIT_IF (is_huge (sum, reserve))
      for_each_part (sum, reserve, fill_part);
}

/* The two are added in the reserve's unit, since it may stand for more than the
   largest number.  */
static void
drain_part (tree own, tree spare)
{
  tree type = type_of (own), before = emit_value (own);
  tree both
      = operation_of (OP_PLUS, type, scaled (before, -reserve_bits), spare);
  tree after = emit_value (scaled (both, reserve_bits));
  emit_assign (own,
               pick (compare (OP_EQ, spare, zero_of (type)), before, after));
}

void
reserve_drain (tree sum, tree reserve)
{
  for_each_part (sum, reserve, drain_part);
}

/* The reserve of the innermost band that sums NAME, or else ACCESS's element;
   null if there is none.  */
static tree
reserve_of (struct kernel *kernel, tree name, int access)
{
  partial_list open = STATE (kernel, reserves)->open;
  for (int index = open.count; index--;)
    if (open.at[index].scalar
            ? place_of (open.at[index].scalar->web, name) >= 0
            : access >= 0
                  && is_same_element (kernel->model, open.at[index].access,
                                      access))
      return open.at[index].reserve;
  return NULL;
}

static bool
is_resummed (const struct loop_plan *planned, const struct partial *part)
{
  return planned->may_resum && part->may_overflow && !part->reserve
         && sort_of (type_of (part->variable)) == SORT_REAL;
}

/* A sum that is part of another needs one if that has one.  */
void
reserves_begin (struct kernel *kernel, int loop, partial_list *parts)
{
  const struct loop_plan *planned = &kernel->plan->loops[loop];
  struct reserves *state = STATE (kernel, reserves);
  bool is_inside = false;
  FOR_EACH_AT (part, *parts)
    {
      part->outer_reserve = reserve_of (
          kernel, part->scalar ? part->scalar->name : NULL, part->access);
      is_inside |= part->outer_reserve != NULL;
    }
  for (int index = 0, count = parts->count;
       index < count && !planned->keeps_order; index++)
    {
      struct partial *part = &parts->at[index];
      if (!part->outer_reserve
          && (!part->may_overflow
              || (!is_inside && is_resummed (planned, part))))
        continue;
      tree reserve = emit_copy (
          reduction_identity (REDUCE_ADD, type_of (part->variable)));
      part->reserve = reserve;
      PUSH (state->open, *part);
      PUSH (*parts, partial_of (reserve, REDUCE_ADD));
    }
}

void
reserves_close (struct kernel *kernel, partial_list parts)
{
  FOR_EACH_AT (part, parts)
    if (part->reserve)
      {
        reserve_fill (part->variable, part->reserve);
        kernel->reserves->open.count--;
      }
}

int
reserves_count (struct kernel *kernel)
{
  return STATE (kernel, reserves)->open.count;
}

void
reserves_end (struct kernel *kernel, int count)
{
  STATE (kernel, reserves)->open.count = count;
}

move_list
reserves_save (struct kernel *kernel)
{
  const struct reserves *state = STATE (kernel, reserves);
  move_list moves = { 0 };
  FOR_EACH_AT (part, state->open)
    PUSH (moves, (struct move){ part->reserve, emit_copy (part->reserve) });
  return moves;
}

void
reserves_avoid_branches (struct kernel *kernel, bool avoids)
{
  STATE (kernel, reserves)->avoids_branches = avoids;
}

void
reserve_settle (const struct partial *part, tree before)
{
  if (part->reserve && part->outer_reserve)
    add_to (part->outer_reserve, part->reserve);
  else if (part->reserve)
    reserve_drain (before, part->reserve);
  reserve_fill (before, part->outer_reserve);
}

void
reserve_settle_element (struct kernel *kernel, int head,
                        const struct partial *part, tree kept, tree is_writer)
{
  const struct section *reserves = section_reserves (kernel, part->access);
  if (kept && (!part->reserve || part->outer_reserve || !reserves))
    return reserve_settle (part, kept);
  if (!part->reserve)
    return;
  tree none = zero_of (type_of (part->reserve));
  EMIT_IF (bit_and (is_writer, compare (OP_NE, part->reserve, none)))
    {
      tree memory = element_memory (kernel, part->access, head);
      if (reserves)
        add_to (section_reserve_of (reserves, memory), part->reserve);
      else
        reserve_drain (memory, part->reserve);
    }
}

/* Move the huge SUM to the reserve of the element that ACCESS loads.  */
static void
fill_in_memory (struct kernel *kernel, tree sum, int access)
{
  const struct statement *stmt = kernel->current;
  const struct code_access *load = &kernel->source->accesses.at[access];
  kernel->current = load->stmt;
  tree memory = reference_in (kernel->copier, load->ref);
  for_each_part (sum,
                 section_reserve_of (section_reserves (kernel, access), memory),
                 fill_part);
  kernel->current = stmt;
}

void
reserves_before (struct kernel *kernel, const struct statement *stmt)
{
  const struct source *source = kernel->source;
  tree name = stmt->running_sum;
  int access = stmt->sum_load;
  if (!name)
    return;
  tree reserve = reserve_of (kernel, name, access);
  /* What a copy holds in memory was seen to when it was stored.  */
  if (!reserve
      && (access < 0 || !section_reserves (kernel, access)
          || (statement_defining (source, name)
                  == source->accesses.at[access].stmt
              && !element_variable (kernel, access, stmt->loop))))
    return;
  if (reserve && kernel->reserves->avoids_branches)
    return for_each_part (variable (kernel, name), reserve, fill_part);

  tree like = reserve ? reserve : source->accesses.at[access].ref,
       any = num (0);
  FOR_COPIES_OF (kernel, name)
    any = bit_or (any, is_huge (variable (kernel, name), like));
  /* Of threads that run the same code, one stores.  */
  unsigned group = reserve ? 0 : free_levels (kernel, stmt->loop);
  EMIT_IF (any)
    FOR_COPIES_OF (kernel, name)
      EMIT_IF (bit_and (is_present (kernel), is_leader (kernel->team, group)))
        {
          if (reserve)
            for_each_part (variable (kernel, name), reserve, fill_part);
          else
            fill_in_memory (kernel, variable (kernel, name), access);
        }
}

void
reserves_after_store (struct kernel *kernel, int access, tree memory)
{
  const struct section *reserves = section_reserves (kernel, access);
  if (!reserves)
    return;
  tree sum = emit_copy (memory);
  EMIT_IF (is_huge (sum, sum))
    {
      for_each_part (sum, section_reserve_of (reserves, memory), fill_part);
      emit_assign (memory, sum);
    }
}

/* Whether RUN's part INDEX, which came to TOTAL, has to be taken again.  */
static tree
is_doubtful (const struct band_run *run, int index, tree total)
{
  tree type = type_of (total);
  if (!is_resummed (&run->kernel->plan->loops[run->head],
                    &run->parts.at[index]))
    return num (0);
  return compare (OP_UNGE, operation_of (OP_ABS, type, total, NULL),
                  reduction_identity (REDUCE_MIN, type));
}

/* A NaN stays, so the first ends the search.  */
static tree
any_is_open (const struct band_run *run, value_list totals)
{
  tree any = num (0);
  for (int index = 0; index < totals.count; index++)
    {
      tree doubt = is_doubtful (run, index, totals.at[index]);
      tree sum = run->parts.at[index].variable;
      if (!num_is (doubt, 0))
        any = bit_or (any, bit_and (doubt, compare (OP_ORDERED, sum, sum)));
    }
  return any;
}

void
resum (const struct band_run *run)
{
  struct kernel *kernel = run->kernel;
  const struct partial *parts = run->parts.at;
  tree any = num (0);
  for (int index = 0; index < run->parts.count; index++)
    any = bit_or (any, is_doubtful (run, index, parts[index].variable));
  EMIT_IF (any)
    {
      value_list totals = { 0 };
      for (int index = 0; index < run->incoming.count; index++)
        {
          PUSH (totals, emit_copy (parts[index].variable));
          emit_assign (parts[index].variable, run->incoming.at[index]);
        }
      tree iteration = emit_copy (num (0));
      kernel->positions[run->head]
          = (struct position){ .count = run->head_count,
                               .iteration = iteration };
      EMIT_WHILE (bit_and (any_is_open (run, totals),
                           less (iteration, run->head_count)))
        {
          team_keep_rolled (kernel->team);
          band_run_body (run);
          emit_add (iteration, 1);
        }
      kernel->positions[run->head] = (struct position){ 0 };
      for (int index = 0; index < totals.count; index++)
        emit_assign (parts[index].variable,
                     choose (is_doubtful (run, index, totals.at[index]),
                             parts[index].variable, totals.at[index]));
    }
}
