/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep an array's element in a register while a loop updates it.  */

#include "codegen/kernel/elements.h"
#include "codegen/kernel/positions.h"
#include "codegen/kernel/reserves.h"

struct elements
{
  struct memo variables; /* By buffer and copy.  */
};

bool
is_same_element (const struct model *model, int first, int second)
{
  return model->accesses[first].base == model->accesses[second].base
         && model->accesses[first].offset == model->accesses[second].offset;
}

tree
element_variable (struct kernel *kernel, int access, int loop)
{
  const struct source *source = kernel->source;
  for (; loop > 0 && is_in_nest (kernel, loop);
       loop = source->loops[loop].parent)
    FOR_EACH_ELEMENT (kept, kernel->plan->tree->sequences[loop])
      {
        if (!is_same_element (kernel->model, kept->item, access))
          continue;
        tree *known = &MEMO (STATE (kernel, elements)->variables, kept,
                             kernel->copier->copy);
        if (!*known)
          *known = new_variable (type_of (source->accesses.at[kept->item].ref));
        return *known;
      }
  return NULL;
}

tree
element_memory (struct kernel *kernel, int access, int loop)
{
  const struct code_access *real = &kernel->source->accesses.at[access];
  const struct loop_plan *loops = kernel->plan->loops;
  /* One that lies in a loop of the band is found by the counters.  */
  bool is_inner = loops[kernel->model->accesses[access].loop].in_band
                  && !loops[loop].in_band;
  if (is_inner)
    kernel->current = real->stmt;
  return reference_before (kernel->copier, is_inner ? 0 : loop, real->ref);
}

static void
move_element (struct kernel *kernel, const struct plan_node *kept, bool inwards)
{
  tree memory = element_memory (kernel, kept->item, kept->loop);
  tree element = element_variable (kernel, kept->item, kept->loop);
  if (inwards)
    return emit_assign (element, memory);
  EMIT_IF (is_present (kernel))
    {
      emit_assign (memory, element);
      reserves_after_store (kernel, kept->item, memory);
    }
}

void
elements_move (struct kernel *kernel, const struct plan_node *sequence,
               bool inwards)
{
  /* They come first among its buffers.  */
  const struct plan_node *first = plan_next (sequence->children, NODE_BUFFER);
  if (!first || first->use != BUFFER_ELEMENT)
    return;
  /* A variable that only some paths set would take a register throughout.  */
  FOR_EACH_ELEMENT (kept, sequence)
    FOR_ALL_COPIES (kernel)
      {
        tree element = element_variable (kernel, kept->item, kept->loop);
        if (inwards)
          emit_assign (element, zero_of (type_of (element)));
      }
  tree count = kernel->source->loops[sequence->loop].count;
  EMIT_IF (less (0, value_before (kernel->copier, sequence->loop, count)))
    FOR_EACH_ELEMENT (kept, sequence)
      FOR_ALL_COPIES (kernel)
        move_element (kernel, kept, inwards);
}

bool
copy_element (struct kernel *kernel, const struct statement *stmt)
{
  if (!element_variable (kernel, stmt->access, stmt->loop))
    return false;
  FOR_ALL_COPIES (kernel)
    {
      tree element = element_variable (kernel, stmt->access, stmt->loop);
      if (stmt->name)
        emit_assign (variable (kernel, stmt->name), element);
      else
        emit_assign (element, value (kernel, stmt->operands.at[0]));
    }
  return true;
}
