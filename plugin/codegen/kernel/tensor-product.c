/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Match a staged loop's statements against a product.  */

#include "codegen/kernel/tensor-product.h"
#include "codegen/kernel/elements.h"

enum
{
  BOTH_SIDES = 3
};

/* The statement that computes VALUE by the operation CODE, or null.  */
static const struct statement *
operation_behind (const struct source *source, tree value, int code)
{
  const struct statement *stmt = statement_defining (source, value);
  return stmt && stmt->kind == IS_OPERATION && stmt->code == code ? stmt : NULL;
}

int
load_of (const struct source *source, tree value)
{
  const struct statement *stmt = statement_defining (source, value);
  return stmt && stmt->is_load ? stmt->access : -1;
}

/* A bit for each of the band's two loops that moves VALUE; both unless it is
   arithmetic on staged values and on those that the nest does not change.  */
static unsigned
sides_of (const struct source *source, const struct kernel_plan *plan,
          tree value, int depth)
{
  if (!varies_in (source, value, plan->top))
    return 0;
  int access = load_of (source, value),
      first = plan->loops[plan->top].band.loops[0];
  if (access >= 0 && plan->accesses[access].kind == ACCESS_STAGED)
    return plan->accesses[access].partner == first ? 1 : 2;
  const struct statement *stmt = statement_defining (source, value);
  if (!stmt || !depth || stmt->kind != IS_OPERATION || stmt->operands.count > 2
      || sort_of (type_of (value)) != SORT_REAL)
    return BOTH_SIDES;
  unsigned sides = 0;
  FOR_EACH (operand, stmt->operands)
    sides |= sides_of (source, plan, operand, depth - 1);
  return sides;
}

/* Whether the loop INDEX has no branch, and no loop but the band's.  */
static bool
is_straight (const struct source *source, const struct kernel_plan *plan,
             int index)
{
  FOR_EACH (block, source->loops[index].blocks)
    {
      edge exit = source->loops[block->loop].exit;
      if ((block->loop != index && !plan->loops[block->loop].in_band)
          || (block->out.count != 1
              && !(exit && edge_from (source, exit) == block)))
        return false;
    }
  return source->loops[index].top_tested;
}

static bool
is_induction (const struct source *source, const struct statement *phi)
{
  FOR_EACH_AT (each, source->loops[phi->loop].inductions)
    if (each->phi == phi)
      return true;
  return false;
}

/* The one value other than inductions that the loop INDEX leaves for its next
   iteration, or null.  *SUM gets the PHI that takes it, unless it is stored. */
static tree
only_update (const struct source *source, const struct kernel_plan *plan,
             int index, tree *sum)
{
  const struct code_loop *loop = &source->loops[index];
  const struct loop_plan *planned = &plan->loops[index];
  tree update = NULL;
  FOR_EACH (stmt, loop->statements)
    {
      if (stmt->kind == IS_PHI
              ? stmt->operands.count == 1 || is_induction (source, stmt)
              : !stmt->has_effect)
        continue;
      if (update)
        return NULL;
      if (stmt->kind == IS_PHI && stmt->block == loop->header)
        {
          *sum = stmt->name;
          update = phi_argument (stmt, loop->back);
        }
      else if (stmt->kind == IS_MOVE && planned->element_count == 1
               && source->accesses.at[planned->elements[0]].stmt == stmt)
        update = stmt->operands.at[0];
      else
        return NULL;
    }
  return update;
}

/* Whether VALUE is the old value of FOUND's sum.  */
static bool
is_sum (const struct source *source, const struct kernel_plan *plan,
        const struct tensor_product *found, tree value)
{
  int access = load_of (source, value);
  if (found->sum || access < 0)
    return value == found->sum;
  return is_same_element (source->model, access,
                          plan->loops[found->loop].elements[0])
         && encloses (source, found->loop,
                      source->model->accesses[access].loop);
}

struct tensor_product
tensor_product_find (const struct source *source,
                     const struct kernel_plan *plan)
{
  struct tensor_product none = { 0 },
                        found = { .loop = source->loop_count - 1 };
  while (found.loop > 0 && !plan->loops[found.loop].chunk)
    found.loop--;
  if (!found.loop || !plan->may_use_tensors || !may_contract ()
      || !is_straight (source, plan, found.loop))
    return none;
  tree updated = only_update (source, plan, found.loop, &found.sum);
  if (!updated || !type_is_double (type_of (updated)))
    return none;
  const struct statement *update = operation_behind (source, updated, OP_MINUS);
  found.subtracts = update;
  if (!update && !(update = operation_behind (source, updated, OP_PLUS)))
    return none;

  const tree *terms = update->operands.at;
  int old = !found.subtracts && !is_sum (source, plan, &found, terms[0]);
  const struct statement *product
      = operation_behind (source, terms[!old], OP_MULT);
  if (!product || !is_sum (source, plan, &found, terms[old]))
    return none;
  FOR_EACH (factor, product->operands)
    {
      unsigned sides = sides_of (source, plan, factor, TENSOR_DEPTH);
      if (sides && sides != BOTH_SIDES)
        found.factors[sides - 1] = factor;
    }
  return found.factors[0] && found.factors[1] ? found : none;
}
