/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell the assembler how many registers a kernel may take.

   Left to itself it saves registers by issuing each load just before its use.
   A small kernel that has several loads to overlap runs faster with fewer
   threads that issue them all at once.  */

#include "schedule/planner.h"

enum
{
  /* A larger kernel might not fit, and would spill.  */
  SMALL_BODY = 100,
  SMALL_UNROLLED = 400,
  /* So would more partial sums.  */
  MOST_SUM_BYTES = 64
};

/* Whether a thread has a loop of its own, and nothing in it to load ahead.  */
static bool
is_arithmetic (const struct planner *planner)
{
  const struct kernel_plan *plan = planner->plan;
  for (int index = 0; index < plan->access_count; index++)
    if (plan->accesses[index].kind == ACCESS_EARLY)
      return false;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    if (!plan->loops[loop].in_band && !plan->loops[loop].is_unrolled_whole
        && planner->model->loops[loop].count)
      return true;
  return false;
}

static int
unrolled_size (const struct planner *planner, int loop)
{
  int size = own_size (planner, loop);
  for (int child = planner->schedule->first_child[loop]; child;
       child = planner->schedule->next_sibling[child])
    size += unrolled_size (planner, child);
  const struct loop_plan *planned = &planner->plan->loops[loop];
  return planned->is_unrolled_whole ? size * planned->unroll : size;
}

int
roomy_threads (void)
{
  return machine.registers / (machine.most_registers + 1);
}

void
registers_plan (struct planner *planner)
{
  struct kernel_plan *plan = planner->plan;
  const struct loop_facts *facts = &planner->facts[plan->top];
  plan->is_large = unrolled_size (planner, plan->top) > SMALL_UNROLLED;
  if (plan->registers || !planner->schedule->in.is_enabled ("registers")
      || !facts->may_vectorise || facts->size > SMALL_BODY || plan->is_large)
    return;
  bool interleaves = false, is_staged = false;
  for (int loop = plan->top; loop_is_inside (planner, loop, plan->top); loop++)
    {
      /* Rows of unknown length are mostly too short to interleave.  */
      interleaves
          |= plan->loops[loop].jam > 1
             && plan->loops[loop].jam * planner->facts[loop].carried_bytes
                    <= MOST_SUM_BYTES
             && !loop_encloses (planner->model, plan->top,
                                planner->facts[loop].count_loop);
      is_staged |= plan->loops[loop].chunk != 0;
    }
  if (is_staged)
    plan->registers
        = widest_access (planner) <= 4 ? machine.product_registers : 0;
  else if (interleaves && plan->style == STYLE_ROWS)
    plan->registers = facts->has_long_division ? machine.division_registers
                                               : machine.load_registers;
  else if (plan->style == STYLE_FLAT && facts->has_long_division
           && is_arithmetic (planner))
    plan->registers = machine.division_registers;
}
