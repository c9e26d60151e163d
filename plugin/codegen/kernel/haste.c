/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The first, hasty run of a loop.  */

#include "codegen/kernel/haste.h"
#include "codegen/kernel/reserves.h"

struct haste
{
  tree doubt; /* In a hasty run: whether it has met a NaN.  */
};

void
run_hastily (struct flow *piece, int loop)
{
  struct kernel *kernel = piece->copier->kernel;
  const struct code_loop *real = &kernel->source->loops[loop];
  struct haste *state = STATE (kernel, haste);
  if (state->doubt)
    return;
  tree doubt = state->doubt = emit_copy (zero_of (TRUTH_TYPE));
  move_list reserves = reserves_save (kernel);
  copy_between (kernel->copier, real->entry, real->exit);
  state->doubt = NULL;
  EMIT_IF (equal (doubt, 0))
    flow_follow (piece, real->exit);
  emit_moves (&reserves);
}

/* The part LEFT of STMT's first factor, times the part RIGHT of its second.  */
static tree
product (struct kernel *kernel, const struct statement *stmt, int left,
         int right)
{
  tree type = type_of (plain_type (type_of (stmt->name)));
  return operation_of (
      OP_MULT, type,
      operation_of (left, type, value (kernel, stmt->operands.at[0]), NULL),
      operation_of (right, type, value (kernel, stmt->operands.at[1]), NULL));
}

bool
copy_hasty_product (struct kernel *kernel, const struct statement *stmt)
{
  tree doubt = STATE (kernel, haste)->doubt;
  if (!doubt || !stmt->is_careful_product)
    return false;
  tree result = variable (kernel, stmt->name),
       type = type_of (type_of (result));
  tree real = emit_value (operation_of (
      OP_MINUS, type, product (kernel, stmt, OP_REALPART, OP_REALPART),
      product (kernel, stmt, OP_IMAGPART, OP_IMAGPART)));
  tree imaginary = emit_value (operation_of (
      OP_PLUS, type, product (kernel, stmt, OP_REALPART, OP_IMAGPART),
      product (kernel, stmt, OP_IMAGPART, OP_REALPART)));
  tree is_nan = operation_of (OP_UNORDERED, TRUTH_TYPE, real, imaginary);
  emit_assign (doubt, operation_of (OP_BIT_IOR, TRUTH_TYPE, doubt, is_nan));
  emit_assign (result,
               operation_of (OP_COMPLEX, type_of (result), real, imaginary));
  return true;
}
